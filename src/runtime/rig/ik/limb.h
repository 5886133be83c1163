// A two-bone limb, linked to a skeleton.
#ifndef LB_RUNTIME_RIG_IK_LIMB_H
#define LB_RUNTIME_RIG_IK_LIMB_H

#include "runtime/rig/ik/chain.h"

#define LB_MOST_ROLL_BONES 32

typedef struct lb_limb_roll {
    lb_joint_id joint;
    /// Its child on the way to the limb's end, or LB_NONE if it is off that way.
    lb_joint_id onward;
    /// 0 for the upper bone, and 1 for the lower.
    int bone;
    float share;
    /// At rest, relative to the joint at the top of its bone.
    lb_quat rest;
} lb_limb_roll;

typedef struct lb_limb_bone {
    /// Its unit direction at rest in its top joint's space, and the axis that it stretches along.
    lb_vec3 direction;
    int axis;
    /// The next joint's rotation at rest, relative to the top one.
    lb_quat next_rest;
} lb_limb_bone;

typedef struct lb_limb_setup {
    /// Without what it points to.
    lb_limb_def def;
    lb_joint_id joints[3];
    lb_limb_bone bones[2];
    lb_quat start_rest;
    /// The unit hinge that a straight limb bends about, in the middle joint's space.
    lb_vec3 natural_hinge;
    /// Multiplies the limb's length, as a stretch does. It is 1 once linked, and a tool may change it in a copy.
    float lengthening;
    bool has_scales;
    /// Parents first.
    const lb_limb_roll *rolls;
    int32_t roll_count;
} lb_limb_setup;

/// Only a limb with a swivel speed has one.
typedef struct lb_limb_state {
    /// In the space of the start's parent: the unit line from the start to the end, and the hinge across it.
    lb_vec3 line, hinge;
    /// Radians by which the middle is behind where it is wanted.
    float lag;
} lb_limb_state;

extern const lb_table lb_limb_table, lb_roll_bone_table;
/// By lb_stretch_axis, ending in NULL.
extern const char *const lb_stretch_axis_names[];

bool lb_link_limb(lb_solver *solver, const void *definition, const lb_skeleton *skeleton, lb_arena *arena,
                  lb_error *error);

/// Fills in the setup's rolls, once it has its joints.
bool lb_link_rolls(lb_limb_setup *setup, const lb_limb_def *def, const lb_skeleton *skeleton, lb_arena *arena,
                   lb_error *error);

/// Turns the roll bones to their share of the twist. The limb's own joints stay as they are in model space.
void lb_spread_twist(lb_rig_pose *view, const lb_limb_setup *setup, float weight);

/// How a solved limb is to change size.
typedef struct lb_limb_resize {
    /// Of each joint, in its own axes.
    lb_vec3 scales[3];
    float stretch;
    /// Where the middle and the end lie in model space before the stretch.
    lb_vec3 mid, end;
} lb_limb_resize;

void lb_resize_limb(lb_rig_pose *view, const lb_limb_setup *setup, const lb_limb_resize *resize);

#endif
