#include "clip/timeline/clip_timeline.h"

#include "clip/curves/curves.h"
#include "clip/timeline/sheet.h"
#include "clip/timeline/sheet_rows.h"
#include "clip/timeline/waveform.h"
#include "settings/settings.h"

#include <math.h>

static bool marker_at(void *user, int32_t index, st_marker *marker) {
    const st_clip_editor *editor = user;
    const lb_doc_clip *clip = st_session_clip(editor->session);
    if (!clip || index >= clip->event_count) {
        return false;
    }
    const lb_doc_event *event = &clip->events[index];
    *marker = (st_marker){event->name,      event->is_marker ? "Sync marker" : "Event", event->time, event->duration,
                          event->is_marker, index == st_chosen_event(editor->choice)};
    return true;
}

static void choose_marker(void *editor, int32_t index) {
    st_choose_event(((st_clip_editor *)editor)->choice, index);
    if (index != LB_NONE) {
        st_favour_action("event.delete");
        st_show_panel("events");
    }
}

static void move_marker(void *user, int32_t index, double time, void (*then)(void *user, bool is_moved),
                        void *then_user) {
    const st_clip_editor *editor = user;
    st_edit *edit = st_edit_new("Move Event");
    st_edit_add(edit, "move-events");
    st_edit_set(edit, "index", "%d", index);
    st_edit_set(edit, "to", "%.17g", time);
    st_edit_then(edit, then, then_user);
    st_session_apply(editor->session, edit);
}

static bool chosen_stretch(void *editor, lb_interval *stretch) {
    return st_chosen_stretch(editor, stretch);
}

static st_time_source source_of(st_clip_editor *editor) {
    static const char *const ruler_menu[] = {"event.add",
                                             "event.add-marker",
                                             "",
                                             "timeline.range-start",
                                             "timeline.range-end",
                                             "timeline.range-clear",
                                             "playback.loop-region",
                                             "",
                                             "range.copy",
                                             "range.cut",
                                             "range.paste",
                                             "range.delete",
                                             "range.crop",
                                             "range.bridge",
                                             NULL};
    static const char *const marker_menu[] = {"event.delete", NULL};
    static const char *const range_keys[] = {"range.delete", "range.cut", "range.copy", "range.paste", NULL};
    return (st_time_source){.editor = editor,
                            .transport = &editor->transport,
                            .marker_title = "Events",
                            .marker = marker_at,
                            .choose_marker = choose_marker,
                            .move_marker = move_marker,
                            .ruler_menu = ruler_menu,
                            .marker_menu = marker_menu,
                            .range_actions = range_keys,
                            .add_marker_action = "event.add",
                            .chosen_stretch = chosen_stretch};
}

double st_snap_in_clip(st_clip_editor *editor, const st_axis *axis, double time, GdkModifierType modifiers) {
    const st_time_source source = source_of(editor);
    return modifiers & GDK_ALT_MASK ? time : st_snap(&source, axis, time, NAN);
}

/// Fits another clip when it opens, and the same one when an edit changes a length that was all on show.
typedef struct follower {
    st_clip_editor *editor;
    GtkWidget *timeline;
    int32_t clip;
    double duration;
} follower;

static void follow_clip(void *user, unsigned what) {
    (void)what;
    follower *self = user;
    st_transport *transport = &self->editor->transport;
    const int32_t clip = st_session_clip_index(self->editor->session);
    if (st_session_is_previewing(self->editor->session)) {
        return;
    }
    if (clip != self->clip) {
        st_transport_set_range(transport, NULL);
        st_transport_set_loop(transport, NULL);
        st_timeline_open(self->timeline);
    } else if (transport->duration != self->duration && transport->span.start <= 0 &&
               transport->span.end >= self->duration) {
        st_transport_fit(transport, (lb_interval){0, transport->duration});
    }
    self->clip = clip;
    self->duration = transport->duration;
}

GtkWidget *st_clip_timeline_new(void *user) {
    st_clip_editor *editor = user;
    st_transport *transport = &editor->transport;
    st_transport_set_speed(transport, st_settings()->timeline.preview_speed);
    st_transport_set_looping(transport, st_settings()->timeline.loop_on_opening, transport->resets_root);

    const st_time_source source = source_of(editor);
    GtkWidget *timeline = st_timeline_new(&source);
    const st_pane sheet = st_sheet_pane(editor), curves = st_curve_pane(editor);
    st_timeline_add_pane(timeline, &sheet);
    st_timeline_add_pane(timeline, &curves);
    st_timeline_open(timeline);
    st_keep_waveform(editor, timeline);

    follower *self = g_new(follower, 1);
    *self = (follower){editor, timeline, st_session_clip_index(editor->session), transport->duration};
    g_object_set_data_full(G_OBJECT(timeline), "follower", self, g_free);
    st_watch(editor->changes, ST_DOCUMENT_CHANGED, follow_clip, self, G_OBJECT(timeline));
    return timeline;
}
