#include "clip/editor.h"

#include "base/messages.h"
#include "clip/marks.h"
#include "settings/settings.h"

typedef struct whole_editor {
    st_clip_editor shared;
    /// The editor's watcher lasts as long as this.
    GObject *life;
    /// The parts' names, newest first, since a part may use an older one until it goes.
    GSList *names;
    st_marks *marks;
} whole_editor;

static void follow_clip(void *user, unsigned what) {
    (void)what;
    st_clip_editor *editor = user;
    const lb_doc_clip *clip = st_session_clip(editor->session);
    double duration = clip ? clip->duration : 0;
    double frame_rate = clip ? clip->frame_rate : st_settings()->general.default_frame_rate;
    if (st_session_is_previewing(editor->session)) {
        st_transport_try_length(&editor->transport, duration, frame_rate);
    } else {
        st_transport_set_length(&editor->transport, duration, frame_rate);
    }
}

static void follow_marks(void *marks, unsigned what) {
    (void)what;
    st_marks_follow(marks);
}

st_clip_editor *st_clip_editor_new(st_session *session) {
    whole_editor *whole = g_new0(whole_editor, 1);
    st_clip_editor *editor = &whole->shared;
    whole->life = g_object_new(G_TYPE_OBJECT, NULL);
    editor->session = session;
    editor->changes = st_session_changes(session);
    g_datalist_init(&editor->parts);
    st_transport_init(&editor->transport, editor->changes);
    follow_clip(editor, 0);
    st_watch(editor->changes, ST_DOCUMENT_CHANGED | ST_SETTINGS_CHANGED, follow_clip, editor, whole->life);
    whole->marks = st_marks_new(session, &editor->transport);
    st_watch(editor->changes, ST_DOCUMENT_CHANGED | ST_TIME_CHANGED | ST_RANGE_CHANGED | ST_TRANSPORT_CHANGED,
             follow_marks, whole->marks, whole->life);
    editor->choice = st_choice_new(session);
    editor->character = st_character_new(session, &editor->transport);
    return editor;
}

void st_clip_editor_free(st_clip_editor *editor) {
    whole_editor *whole = (whole_editor *)editor;
    while (whole->names) {
        GQuark name = GPOINTER_TO_UINT(whole->names->data);
        whole->names = g_slist_delete_link(whole->names, whole->names);
        g_datalist_id_remove_data(&editor->parts, name);
    }
    g_datalist_clear(&editor->parts);
    st_character_free(editor->character);
    st_choice_free(editor->choice);
    g_object_unref(whole->life);
    st_marks_free(whole->marks);
    g_free(whole);
}

void *st_clip_editor_part(st_clip_editor *editor, const char *name, void *(*create)(st_clip_editor *editor),
                          GDestroyNotify destroy) {
    whole_editor *whole = (whole_editor *)editor;
    GQuark quark = g_quark_from_string(name);
    void *part = g_datalist_id_get_data(&editor->parts, quark);
    if (!part) {
        part = create(editor);
        g_datalist_id_set_data_full(&editor->parts, quark, part, destroy);
        whole->names = g_slist_prepend(whole->names, GUINT_TO_POINTER(quark));
    }
    return part;
}

const lb_doc_clip *st_need_clip(st_clip_editor *editor) {
    const lb_doc_clip *clip = st_session_clip(editor->session);
    if (!clip) {
        st_say("This file has no clip.");
    }
    return clip;
}

bool st_edit_range(st_edit *edit, st_clip_editor *editor) {
    if (!editor->transport.has_range) {
        st_say("Select a range on the timeline first.");
        return false;
    }
    lb_step *step = st_edit_step(edit);
    if (!step) {
        return true;
    }
    step->selection.start = (lb_moment){editor->transport.range.start, false};
    step->selection.end = (lb_moment){editor->transport.range.end, false};
    step->selection.has_start = step->selection.has_end = true;
    return !editor->only_chosen_curves || !(step->operation->traits & LB_TAKES_CURVES) ||
           st_edit_chosen_curves(edit, editor->choice);
}
