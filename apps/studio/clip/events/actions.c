#include "clip/events/events.h"

#include "base/messages.h"
#include "settings/settings.h"

const lb_doc_event *st_current_event(st_clip_editor *editor) {
    const lb_doc_clip *clip = st_session_clip(editor->session);
    int32_t event = st_chosen_event(editor->choice);
    return clip && event >= 0 && event < clip->event_count ? &clip->events[event] : NULL;
}

void st_go_to_event(st_clip_editor *editor, int32_t event) {
    st_choose_event(editor->choice, event);
    const lb_doc_event *chosen = st_current_event(editor);
    if (chosen) {
        st_transport_seek(&editor->transport, chosen->time);
        st_transport_reveal(&editor->transport, chosen->time);
        st_favour_action("event.delete");
    }
}

typedef struct added_event {
    st_clip_editor *editor;
    double time;
} added_event;

// A new event comes after the others at its time.
static void choose_added(void *user, bool is_applied) {
    g_autofree added_event *added = user;
    const lb_doc_clip *clip = is_applied ? st_session_clip(added->editor->session) : NULL;
    if (clip) {
        int32_t event = clip->event_count - 1;
        while (event > 0 && clip->events[event].time > added->time) {
            event--;
        }
        st_choose_event(added->editor->choice, event);
    }
}

static void add(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    if (!st_need_clip(editor)) {
        return;
    }
    st_edit *edit = st_edit_new("%s", action->label);
    st_edit_add(edit, "add-event");
    st_edit_set(edit, "name", "%s", action->value ? "Marker" : "Event");
    st_edit_set(edit, "at", "%.17g", editor->transport.time);
    st_edit_set(edit, "marker", "%s", action->value ? "true" : "false");
    if (st_settings()->interaction.select_new_items) {
        added_event added = {editor, editor->transport.time};
        st_edit_then(edit, choose_added, g_memdup2(&added, sizeof added));
        st_show_panel("events");
        st_favour_action("event.delete");
    }
    st_session_apply(editor->session, edit);
}

static void delete_chosen(void *user, const st_action *action G_GNUC_UNUSED) {
    st_clip_editor *editor = user;
    const lb_doc_event *event = st_current_event(editor);
    if (!event) {
        st_say("Select an event first.");
        return;
    }
    st_edit *edit = st_edit_new("Delete event %s", event->name);
    st_edit_add(edit, "delete-events");
    st_edit_set(edit, "index", "%d", st_chosen_event(editor->choice));
    st_choose_event(editor->choice, LB_NONE);
    st_session_apply(editor->session, edit);
}

// From the chosen event if the playhead is on it, so that events at one time are each visited.
static void step(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    const lb_doc_clip *clip = st_need_clip(editor);
    if (!clip) {
        return;
    }
    const lb_doc_event *chosen = st_current_event(editor);
    double now = editor->transport.time;
    int32_t next = action->value > 0 ? 0 : clip->event_count - 1;
    if (chosen && chosen->time == now) {
        next = st_chosen_event(editor->choice) + action->value;
    }
    while (next >= 0 && next < clip->event_count && (clip->events[next].time - now) * action->value < 0) {
        next += action->value;
    }
    if (next >= 0 && next < clip->event_count) {
        st_go_to_event(editor, next);
    } else {
        st_say("There is no %s event.", action->value > 0 ? "later" : "earlier");
    }
}

static const st_action actions[] = {
    {"event.add", "Add Event", "Adds an event at the playhead.", add, "m", .icon = "list-add-symbolic"},
    {"event.add-marker", "Add Sync Marker", "Names a phase of the motion at the playhead, for blends to line up.", add,
     .value = true},
    {"event.delete", "Delete Event", "Removes the selected event.", delete_chosen, "Delete",
     .icon = "user-trash-symbolic"},
    {"event.previous", "Previous Event", "Goes to the event before the playhead.", step, "bracketleft",
     "go-previous-symbolic", .value = -1},
    {"event.next", "Next Event", "Goes to the event after the playhead.", step, "bracketright", "go-next-symbolic",
     .value = 1},
    {0},
};

const st_action_group st_event_actions = {"Clip/Events", "Events", actions};
