// One change of pose, from press to release. It shows on the character, and keys nothing. It needs no display.
#ifndef ST_CLIP_POSING_DRAG_H
#define ST_CLIP_POSING_DRAG_H

#include "clip/editor.h"
#include "viewport/handles/motion.h"

typedef struct st_pose_drag st_pose_drag;

/// Starts from the character as it is. With `uses_pins`, pinned chains stay where they are.
st_pose_drag *st_pose_drag_new(st_clip_editor *editor, bool uses_pins);

/// Accepts NULL. The character stays as it is.
void st_pose_drag_free(st_pose_drag *drag);

/// Each of these four replaces what the drag has done so far, and does nothing once the model has changed.
/// Every chosen bone turns about itself: with `is_local` about its own axes, as the active one does about its own.
/// Only the topmost move or scale.
void st_drag_bones(st_pose_drag *drag, const st_motion *motion, bool is_local);

/// Moves a chain's end, or its pole, by an offset in the world.
void st_drag_chain(st_pose_drag *drag, int32_t chain, bool is_pole, lb_vec3 shift);
void st_drag_to_local(st_pose_drag *drag, int32_t node, lb_transform local);

/// Takes the chosen bones to their stored transforms.
void st_drag_to_rest(st_pose_drag *drag);

/// Shows the result again, in case an edit that has finished meanwhile has taken it off the character.
void st_show_pose_drag(st_pose_drag *drag);
void st_cancel_pose_drag(st_pose_drag *drag);

/// Solves the dragged chain again, with its present settings. Does nothing if the drag was of bones.
void st_solve_pose_drag(st_pose_drag *drag);

/// As bits of lb_channel: those that differ by more than rounding.
unsigned st_differing_channels(const lb_transform *a, const lb_transform *b);

#endif
