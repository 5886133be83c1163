// Posing the character by hand: the tool, the change that is under way, and keying it. It needs no display.
#ifndef ST_CLIP_POSING_POSING_H
#define ST_CLIP_POSING_POSING_H

#include "clip/posing/drag.h"

typedef struct st_posing {
    st_clip_editor *editor;
    /// Whoever changes these four announces ST_MODE_CHANGED.
    st_tool tool;
    bool is_local, snaps, uses_ik;
    bool is_dragging;
    /// The one under way, or else the last that was left unkeyed. May be NULL.
    st_pose_drag *drag;
    /// The last pose that was left unkeyed, by paths; and whether it is still on the character.
    GArray *unkeyed;
    bool is_unkeyed;
    /// Its watch lasts as long as this.
    GObject *owner;
} st_posing;

st_posing *st_posing_of(st_clip_editor *editor);

/// Stops playing, and returns the drag. Ends any that is under way.
st_pose_drag *st_begin_posing(st_posing *posing);

/// With auto-key, keys the result as one step, such as "Rotate LeftArm". `subject` may be NULL for the chosen bones.
void st_end_posing(st_posing *posing, const char *verb, const char *subject);
void st_cancel_posing(st_posing *posing);

/// After a chain's settings have changed: an unkeyed pose that its handle made follows them.
void st_solve_posing(st_posing *posing);

/// Keys the unkeyed pose, or with none the chosen bones as they are.
void st_key_pose(st_posing *posing);

/// Keys every curve, and the unkeyed pose.
void st_key_whole_pose(st_posing *posing);

/// Takes the unkeyed pose off the character, and puts the last one back, at whatever time.
void st_revert_pose(st_posing *posing);
void st_restore_pose(st_posing *posing);

int32_t st_chosen_bone_count(const st_clip_editor *editor);

/// A node's name as valid text, or its number if it has none. Free it with g_free().
char *st_bone_label(const lb_model *model, int32_t node);

#endif
