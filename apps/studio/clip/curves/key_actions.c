// The actions on keys: adding, deleting, nudging and choosing them, and how the value gets from one to the next.
#include "clip/curves/curves.h"

#include "base/messages.h"
#include "clip/curves/graph.h"

const char *const st_key_claims[] = {"keys.delete", "keys.select-all", NULL};

// An edit of the chosen keys, or NULL if there are none.
static st_edit *edit_of_keys(st_clip_editor *editor, const st_action *action, const char *operation) {
    if (!st_need_clip(editor)) {
        return NULL;
    }
    st_edit *edit = st_edit_new("%s", action->label);
    st_edit_add(edit, operation);
    if (!st_edit_chosen_keys(edit, editor->choice)) {
        g_clear_pointer(&edit, st_edit_free);
    }
    return edit;
}

static void delete_keys(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit = edit_of_keys(editor, action, "delete-keys");
    if (edit) {
        st_apply_deleting_keys(editor, edit);
    }
}

static void nudge(void *user, const st_action *action) {
    st_nudge_keys(user, action->value);
}

static void at_playhead(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit = st_need_clip(editor)
                        ? st_edit_of_curves(editor, action->label, action->value ? "add-key" : "unkey-pose")
                        : NULL;
    if (edit) {
        st_edit_set(edit, "at", "%.17g", editor->transport.time);
        st_session_apply(editor->session, edit);
    }
}

static void choose_nearest(void *user, const st_action *action) {
    (void)action;
    st_clip_editor *editor = user;
    st_curve curve;
    if (!st_current_curve(editor, &curve)) {
        st_say("Select a curve or a bone first.");
        return;
    }
    const lb_keys *keys = st_keys_of(st_session_clip(editor->session), curve);
    int32_t index = lb_keys_find(keys, editor->transport.time);
    double before = lb_keys_at(keys, MAX(index, 0)).time,
           after = lb_keys_at(keys, MIN(index + 1, keys->count - 1)).time;
    st_choose_only_key(editor, curve,
                       editor->transport.time - before <= after - editor->transport.time ? before : after);
}

static void choose_all(void *user, const st_action *action) {
    (void)action;
    st_clip_editor *editor = user;
    const st_graph *graph = st_graph_of(editor);
    if (graph->curves->len == 0) {
        st_say("The curve view shows no keys to select.");
    }
    for (guint i = 0; i < graph->curves->len; i++) {
        st_choose_keys(editor->choice, st_graph_curve_at(graph, i)->curve, (lb_interval){-INFINITY, INFINITY}, true);
    }
}

static void choose_none(void *user, const st_action *action) {
    (void)action;
    st_clip_editor *editor = user;
    if (st_chosen_key_count(editor->choice) == 0) {
        st_say("No keys are selected.");
    }
    st_clear_keys(editor->choice);
}

static const st_action key_actions[] = {
    {"keys.add", "Key Current", "Keys the selected curves at the playhead, and keeps their shape.", at_playhead,
     "Insert", "list-add-symbolic", .value = 1},
    {"keys.delete-current", "Delete Current", "Deletes the selected curves' keys on the playhead's frame.", at_playhead,
     "<Alt>k", .icon = "list-remove-symbolic"},
    {"keys.delete", "Delete Keys", "Deletes the selected keys. Their neighbours join up.", delete_keys, "Delete",
     .icon = "user-trash-symbolic"},
    {"keys.earlier", "Nudge Earlier", "Moves the selected keys one frame earlier.", nudge, "<Alt>Left",
     "go-previous-symbolic", .value = -1},
    {"keys.later", "Nudge Later", "Moves the selected keys one frame later.", nudge, "<Alt>Right", "go-next-symbolic",
     .value = 1},
    {"keys.nearest", "Select Nearest", "Selects the current curve's key that is nearest to the playhead.",
     choose_nearest, "n", .icon = "find-location-symbolic"},
    {"keys.select-all", "Select Shown Curves' Keys", "Selects every key of the curves that the curve view shows.",
     choose_all, .keys = "<Control>a"},
    {"keys.select-none", "Deselect Keys", "Selects no key.", choose_none, .keys = "<Control><Shift>a"},
    {0},
};

const st_action_group st_key_actions = {"Keys", "Keys", key_actions};

// The end of an action's name is the operation's own word for it.
static void set_from_name(st_clip_editor *editor, const st_action *action, const char *operation, const char *flag) {
    st_edit *edit = edit_of_keys(editor, action, operation);
    if (edit) {
        st_edit_set(edit, flag, "%s", strchr(action->name, '.') + 1);
        st_session_apply(editor->session, edit);
    }
}

static void interpolate(void *editor, const st_action *action) {
    set_from_name(editor, action, "set-interpolation", "type");
}

static const st_action interpolation_actions[] = {
    {"interpolation.constant", "Constant Interpolation", "Holds each selected key's value until the next key.",
     interpolate, .icon = "limber-constant-symbolic"},
    {"interpolation.constant-next", "Constant-Next Interpolation",
     "Jumps to the next key's value just after each selected key.", .run = interpolate},
    {"interpolation.linear", "Linear Interpolation", "Goes straight from each selected key to the next.", interpolate,
     .icon = "limber-linear-symbolic"},
    {"interpolation.cubic", "Cubic Interpolation", "Curves from each selected key to the next, along their tangents.",
     .run = interpolate},
    {"interpolation.weighted", "Weighted Interpolation", "Curves along tangents whose handles have a length too.",
     .run = interpolate},
    {0},
};

const st_action_group st_interpolation_actions = {"Keys/Interpolation", "Interpolation", interpolation_actions};

static void set_tangents(void *editor, const st_action *action) {
    set_from_name(editor, action, "set-tangents", "mode");
}

static const st_action tangent_actions[] = {
    {"tangents.auto", "Auto Tangents", "Keeps the selected keys smooth through their neighbours.", .run = set_tangents},
    {"tangents.clamped-auto", "Clamped Auto Tangents", "Keeps the selected keys smooth, and never overshoots.",
     set_tangents, .icon = "limber-smooth-symbolic"},
    {"tangents.flat", "Flat Tangents", "Eases into and out of the selected keys.", set_tangents,
     .icon = "limber-flat-symbolic"},
    {"tangents.linear", "Linear Tangents", "Points the selected keys' tangents at their neighbours.",
     .run = set_tangents},
    {"tangents.smooth", "Join Tangents", "Gives each selected key one slope, which is set by hand.",
     .run = set_tangents},
    {"tangents.broken", "Break Tangents", "Lets each selected key's two handles move apart.", set_tangents,
     .icon = "limber-broken-symbolic"},
    {0},
};

const st_action_group st_tangent_actions = {"Keys/Tangents", "Tangents", tangent_actions};
