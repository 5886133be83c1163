// The actions that choose a tool, and that key a pose.
#include "clip/posing/parts.h"

#include "base/messages.h"
#include "clip/posing/posing.h"

typedef enum toggle {
    LOCAL_AXES,
    SNAPPING,
    IK_HANDLES,
    AUTO_KEY,
    OFFSET_MODE
} toggle;

static void choose_tool(void *editor, const st_action *action) {
    st_posing *posing = st_posing_of(editor);
    if (!posing->is_dragging) {
        posing->tool = (st_tool)action->value;
        st_announce(posing->editor->changes, ST_MODE_CHANGED);
    }
}

static bool is_tool(void *editor, const st_action *action) {
    return st_posing_of(editor)->tool == (st_tool)action->value;
}

static bool *flag_of(st_clip_editor *editor, const st_action *action) {
    st_posing *posing = st_posing_of(editor);
    bool *const flags[] = {[LOCAL_AXES] = &posing->is_local,
                           [SNAPPING] = &posing->snaps,
                           [IK_HANDLES] = &posing->uses_ik,
                           [AUTO_KEY] = &editor->auto_key,
                           [OFFSET_MODE] = &editor->offset_mode};
    return flags[action->value];
}

static void flip(void *editor, const st_action *action) {
    *flag_of(editor, action) = !*flag_of(editor, action);
    st_announce(((st_clip_editor *)editor)->changes, ST_MODE_CHANGED);
}

static bool is_set(void *editor, const st_action *action) {
    return *flag_of(editor, action);
}

const st_action_group st_pose_tool_actions = {
    "Pose", "Gizmos",
    (const st_action[]){
        {"pose.move", "Move", "Move the selected bones.", choose_tool, "w", "limber-move-symbolic", is_tool,
         ST_TOOL_MOVE},
        {"pose.rotate", "Rotate", "Rotate the selected bones.", choose_tool, "e", "limber-rotate-symbolic", is_tool,
         ST_TOOL_ROTATE},
        {"pose.scale", "Scale", "Scale the selected bones along their own axes.", choose_tool, "r",
         "limber-scale-symbolic", is_tool, ST_TOOL_SCALE},
        {"pose.local", "Local Axes", "Move and rotate along the bone's own axes, and not the world's.", flip, "x",
         "limber-world-symbolic", is_set, LOCAL_AXES},
        {"pose.snap", "Snap Gizmos", "Drag gizmos in steps. Ctrl does the opposite during a drag.", flip, "<Shift>x",
         "limber-snap-symbolic", is_set, SNAPPING},
        {"pose.ik", "IK Handles", "Show handles that pose a whole limb by its end.", flip, "h", "limber-ik-symbolic",
         is_set, IK_HANDLES},
        {0},
    }};

static void reset_to_rest(st_posing *posing) {
    if (st_active_bone(posing->editor->choice) == LB_NONE) {
        st_say("Select the bones to reset.");
        return;
    }
    st_drag_to_rest(st_begin_posing(posing));
    st_end_posing(posing, "Reset", NULL);
}

static void run_command(void *editor, const st_action *action) {
    static void (*const commands[])(st_posing * posing) = {st_key_pose, st_key_whole_pose, st_revert_pose,
                                                           st_restore_pose, reset_to_rest};
    st_posing *posing = st_posing_of(editor);
    if (posing->is_dragging) {
        st_say("Finish the drag first.");
    } else {
        commands[action->value](posing);
    }
}

const st_action_group st_pose_key_actions = {
    "Pose", "Posing",
    (const st_action[]){
        {"pose.auto-key", "Auto-Key", "Key a pose as soon as its handle is released.", flip, "<Shift>a",
         "limber-auto-key-symbolic", is_set, AUTO_KEY},
        {"pose.offset", "Offset Mode", "Keying a pose shifts its whole curves by the change, and adds no key.", flip,
         "<Shift>o", "limber-offset-symbolic", is_set, OFFSET_MODE},
        {"pose.key", "Key Pose", "Key the unkeyed pose, or else the selected bones, at the playhead.", run_command, "k",
         "limber-key-symbolic", .value = 0},
        {"pose.key-all", "Key Whole Pose", "Key every curve at the playhead.", run_command, "<Control>k", .value = 1},
        {"pose.revert", "Revert Unkeyed Pose", "Put the character back as the clip has it.", run_command, "BackSpace",
         .value = 2},
        {"pose.restore", "Restore Unkeyed Pose", "Bring back the last pose that was made by hand, at the playhead.",
         run_command, "<Shift>BackSpace", .value = 3},
        {"pose.reset", "Reset to Rest", "Give the selected bones the transforms that the model stores.", run_command,
         "<Shift>r", .value = 4},
        {0},
    }};
