// What the solvers of chains share: measuring at rest, turning the last joint, and reporting.
#ifndef LB_RUNTIME_RIG_IK_CHAIN_H
#define LB_RUNTIME_RIG_IK_CHAIN_H

#include "runtime/rig/solver.h"
#include "runtime/rig/two_bone.h"

/// Metres. An end that is this near to its target has reached it.
#define LB_REACHED_WITHIN 1e-3f

/// The names of lb_end_rotation's values.
extern const char *const lb_end_rotation_names[];

/// Rows of a table: `{LB_SOFTNESS_FIELD(ROW)}`, where ROW(member, kind) begins one.
#define LB_SOFTNESS_FIELD(row)                                                                                         \
    row(softness, FLOAT), .high = LB_MOST_SOFTNESS, .help = "The share of its length over which reaching eases off."
#define LB_END_ROTATION_FIELD(row)                                                                                     \
    row(end_rotation, CHOICE),                                                                                         \
        .choices = lb_end_rotation_names, .initial = "match",                                                          \
        .help =                                                                                                        \
            "Whether the end turns with the rest, keeps its rotation in the model, or takes any that the target has."

/// What becomes of a chain's last joint.
typedef struct lb_chain_end {
    lb_joint_id joint;
    lb_end_rotation mode;
    lb_matrix axes;
} lb_chain_end;

/// lb_link_joint() for a field of a definition. Unless `above` is LB_NONE, the joint must lie below it.
bool lb_link_field(const lb_skeleton *skeleton, const char *field, const char *name, lb_joint_id above,
                   lb_joint_id *joint, lb_error *error);

/// The product at rest of the transforms from below `top`, which may be LB_NONE, down to and with `joint`.
lb_matrix lb_rest_between(const lb_skeleton *skeleton, lb_joint_id top, lb_joint_id joint);

/// The same in a pose.
lb_matrix lb_posed_between(const lb_rig_pose *view, lb_joint_id top, lb_joint_id joint);

/// Says of a solver that it takes `end` to its one target.
void lb_link_reach(lb_solver *solver, lb_joint_id start, lb_joint_id end, float length);

/// The weight of the constraint and of its one target.
static inline float lb_drive_weight(const lb_solver_drive *drive) {
    return drive->weight * drive->targets[0].weight;
}

/// The first notes the joint's rotation before the chain is solved, and the second turns it afterwards.
lb_chain_end lb_hold_chain_end(const lb_solver_call *call, lb_joint_id joint, lb_end_rotation mode);
void lb_turn_chain_end(const lb_solver_call *call, const lb_chain_end *end);

/// Draws the chain and its target, and measures the miss.
lb_reach lb_report_chain(const lb_solver_call *call, float reached_within);

/// `error` need not be finite.
lb_reach lb_reach_of(float error, float reached_within);

lb_vec3 lb_axis_lengths(const lb_matrix *matrix);

/// The unit direction, before a joint's rotation, to a child at `offset`; or 0 for a bone of no length.
static inline lb_vec3 lb_bone_direction(lb_vec3 scale, lb_vec3 offset) {
    return lb_vec3_normalize(lb_vec3_multiply(scale, offset), (lb_vec3){0, 0, 0});
}

/// The angle about a unit axis from one vector to another, as seen along it.
double lb_angle_about(lb_vec3 axis, lb_vec3 from, lb_vec3 to);

/// The angle by which a rotation twists about a unit axis, from -pi to pi.
double lb_twist_about(lb_vec3 axis, lb_quat rotation);

#endif
