// The actions on whole curves: choosing, listing, deleting and converting them, and what they do beyond their keys.
#include "clip/curves/curves.h"

#include "base/messages.h"
#include "clip/curves/graph.h"

static void choose_listed(void *user, const st_action *action) {
    (void)action;
    st_clip_editor *editor = user;
    g_autoptr(GArray) curves = g_array_new(FALSE, FALSE, sizeof(st_curve));
    st_list_curves(editor, curves);
    if (curves->len == 0) {
        st_say("No curves are listed.");
    }
    for (guint i = 0; i < curves->len; i++) {
        st_choose_curve(editor->choice, g_array_index(curves, st_curve, i), true);
    }
}

static void choose_none(void *user, const st_action *action) {
    (void)action;
    st_clip_editor *editor = user;
    if (st_chosen_curve_count(editor->choice) == 0) {
        st_say("No curves are selected.");
    }
    st_clear_curves(editor->choice);
}

static bool is_by_bones(void *user, const st_action *action) {
    (void)action;
    return st_is_listed_by_bones(((st_clip_editor *)user)->choice);
}

static void toggle_by_bones(void *user, const st_action *action) {
    st_list_by_bones(((st_clip_editor *)user)->choice, !is_by_bones(user, action));
}

static bool is_only_chosen(void *user, const st_action *action) {
    (void)action;
    return ((st_clip_editor *)user)->only_chosen_curves;
}

static void toggle_only_chosen(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    editor->only_chosen_curves = !is_only_chosen(editor, action);
    st_announce(editor->changes, ST_MODE_CHANGED);
}

static bool is_normalised(void *editor, const st_action *action) {
    (void)action;
    return st_graph_is_normalised(editor);
}

static void toggle_normalised(void *editor, const st_action *action) {
    st_graph_normalise(st_graph_of(editor), !is_normalised(editor, action));
}

static void delete_curves(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit = st_edit_new("%s", action->label);
    st_edit_add(edit, "delete-curves");
    if (st_need_clip(editor) && st_edit_chosen_curves(edit, editor->choice)) {
        st_session_apply(editor->session, edit);
    } else {
        st_edit_free(edit);
    }
}

static void clear_bones(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    if (!st_need_clip(editor)) {
        return;
    }
    if (st_active_bone(editor->choice) == LB_NONE) {
        st_say("Select a bone first.");
        return;
    }
    const lb_model *model = st_session_shown(editor->session)->model;
    st_edit *edit = st_edit_new("%s", action->label);
    st_edit_add(edit, "clear-bones");
    bool *goes = g_new0(bool, (size_t)model->node_count);
    for (int32_t i = 0; i < model->node_count && st_edit_step(edit); i++) {
        const int32_t node = model->order[i], parent = model->nodes[node].parent;
        goes[node] = st_is_bone_chosen(editor->choice, node) || (action->value && parent != LB_NONE && goes[parent]);
        if (goes[node]) {
            lb_selection_pick_bone(&st_edit_step(edit)->selection, model->nodes[node].path, st_edit_arena(edit),
                                   st_edit_mistake(edit));
        }
    }
    g_free(goes);
    st_session_apply(editor->session, edit);
}

static void respell(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit =
        st_need_clip(editor) ? st_edit_of_curves(editor, action->label, strchr(action->name, '.') + 1) : NULL;
    if (edit) {
        st_session_apply(editor->session, edit);
    }
}

static const st_action curve_actions[] = {
    {"curves.select-all", "Select All Curves", "Selects every curve that is listed.", choose_listed,
     .keys = "<Control>a"},
    {"curves.select-none", "Deselect Curves", "Selects no curve.", .run = choose_none},
    {"curves.by-bones", "Selected Bones' Curves",
     "Lists only the curves of the selected bones, here and in the timeline.", toggle_by_bones,
     .icon = "limber-bone-symbolic", .is_on = is_by_bones},
    {"curves.only-selected", "Act on Selected Curves Only",
     "Has range operations and tools leave all other curves alone.", toggle_only_chosen, .is_on = is_only_chosen},
    {"curves.normalise", "Normalise Curves", "Shows each curve from -1 to 1, whatever its size. No value changes.",
     toggle_normalised, .icon = "limber-normalise-symbolic", .is_on = is_normalised},
    {"curves.delete", "Delete Curves", "Deletes the selected curves. What they moved returns to rest.", delete_curves,
     "Delete", .icon = "user-trash-symbolic"},
    {"curves.clear-bones", "Clear Bones", "Deletes all the curves of the selected bones.", .run = clear_bones},
    {"curves.clear-branches", "Clear Branches",
     "Deletes all the curves of the selected bones, and of those below them.", clear_bones, .value = 1},
    {"curves.to-euler", "Convert to Angles",
     "Turns the selected rotations into three curves of degrees, which are easier to shape.", .run = respell},
    {"curves.to-quaternion", "Convert to Quaternions", "Turns the selected rotations into quaternions.",
     .run = respell},
    {"curves.euler-filter", "Unwind Angles",
     "Takes jumps of whole turns, and gimbal flips, out of the selected angles.", .run = respell},
    {"curves.align-quaternions", "Align Quaternions",
     "Takes changes of sign out of the selected quaternions. No pose changes.", .run = respell},
    {0},
};

const st_action_group st_curve_actions = {"Keys/Curves", "Curves", curve_actions};

// An action's name is the operation's flag and its value.
static void extrapolate(void *user, const st_action *action) {
    st_clip_editor *editor = user;
    st_edit *edit = st_need_clip(editor) ? st_edit_of_curves(editor, action->label, "set-extrapolation") : NULL;
    if (edit) {
        st_edit_set(edit, g_str_has_prefix(action->name, "before") ? "before" : "after", "%s",
                    strchr(action->name, '.') + 1);
        st_session_apply(editor->session, edit);
    }
}

static const st_action extrapolation_actions[] = {
    {"before.hold", "Hold Before First Key", "Holds the first value.", .run = extrapolate},
    {"before.linear", "Run On Before First Key", "Comes in along the first slope.", .run = extrapolate},
    {"before.cycle", "Cycle Before First Key", "Repeats the keys.", .run = extrapolate},
    {"before.cycle-offset", "Cycle With Offset Before First Key",
     "Repeats the keys, each cycle ending where the next starts.", .run = extrapolate},
    {"before.ping-pong", "Ping-Pong Before First Key", "Repeats the keys, to and fro.", .run = extrapolate},
    {"after.hold", "Hold After Last Key", "Holds the last value.", .run = extrapolate},
    {"after.linear", "Run On After Last Key", "Goes on along the last slope.", .run = extrapolate},
    {"after.cycle", "Cycle After Last Key", "Repeats the keys.", .run = extrapolate},
    {"after.cycle-offset", "Cycle With Offset After Last Key",
     "Repeats the keys, each cycle starting where the last ended.", .run = extrapolate},
    {"after.ping-pong", "Ping-Pong After Last Key", "Repeats the keys, to and fro.", .run = extrapolate},
    {0},
};

const st_action_group st_extrapolation_actions = {"Keys/Extrapolation", "Extrapolation", extrapolation_actions};
