// The inside of the foot solver. Up is the model's Y.
//
// A sole is three points. Rays under it give one plane to stand on, and the foot is as far over that as the clip has it
// over the floor. Where the plane jumps, `lift` takes up the difference and dies away, so an even slope has no lag.
// A lock holds the sole's lowest point, and passes from point to point as the foot rolls.
#ifndef LB_RUNTIME_RIG_FEET_FEET_H
#define LB_RUNTIME_RIG_FEET_FEET_H

#include "limber/feet.h"
#include "runtime/rig/solver.h"
#include "runtime/rig/two_bone.h"

#define LB_UP ((lb_vec3){0, 1, 0})
/// Metres.
#define LB_LONGEST_FEET_SETTING 1000

extern const lb_table lb_leg_table;

enum {
    LB_SOLE_HEEL,
    LB_SOLE_BALL,
    LB_SOLE_TIP,
    LB_SOLE_POINTS
};

typedef struct lb_leg_setup {
    /// `toe` is the foot where there is none, and `hint` may be LB_NONE.
    lb_joint_id hip, knee, foot, toe, hint;
    /// Whether the foot hangs from outside the leg.
    bool is_loose;
    /// Whether the sole's height is known, and its roll. What is only guessed is left as the clip has it.
    bool knows_height, knows_roll;
    /// Each point is the bottom of a circle. In the space of its joint: the circle's centre, and a radius that points
    /// up from a flat foot. Then how far before the back of the heel it is, and the sole's whole length.
    lb_joint_id sole_joints[LB_SOLE_POINTS];
    lb_vec3 centres[LB_SOLE_POINTS], radii[LB_SOLE_POINTS];
    float along[LB_SOLE_POINTS], sole_length;
    /// The sole's left in the spaces of the heel's joint and of the toe, negated if they mirror; and the knee's hinge.
    lb_vec3 left, toe_left, hinge;
    float length;
} lb_leg_setup;

typedef struct lb_feet_setup {
    /// With `scale` worked in, and no names.
    lb_feet_def def;
    lb_joint_id pelvis;
    lb_leg_setup legs[LB_MAX_FEET];
} lb_feet_setup;

typedef enum lb_foot_flag {
    LB_FOOT_HAS_GROUND = 1,
    LB_FOOT_IS_PLANTED = 2,
    LB_FOOT_IS_ANCHORED = 4,
    /// Anchored, and come to rest.
    LB_FOOT_IS_LOCKED = 8,
    /// It was pulled off its anchor, and takes no other until it is back where the clip has it.
    LB_FOOT_IS_RETURNING = 16,
    /// The ways that it has shuffled in this lock. It never turns round, so it cannot dither.
    LB_FOOT_WENT_FORWARD = 32,
    LB_FOOT_WENT_BACK = 64,
    LB_FOOT_WENT_LEFT = 128,
    LB_FOOT_WENT_RIGHT = 256,
    LB_FOOT_SHUFFLES = LB_FOOT_WENT_FORWARD | LB_FOOT_WENT_BACK | LB_FOOT_WENT_LEFT | LB_FOOT_WENT_RIGHT,
    LB_FOOT_ALL_FLAGS = 511
} lb_foot_flag;

typedef struct lb_foot_state {
    /// The plane that it stands on, and the normal that the sole is turned to.
    lb_vec3 ground, normal, tilt;
    /// Where the heel would be with the foot flat, and which way the foot points. An anchor holds both.
    lb_vec3 footprint, heading;
    /// While it is anchored: where its sole was. The point `pivot` is held there.
    lb_vec3 held[LB_SOLE_POINTS];
    /// How far it is moved along the floor, and turned about Y, from where the clip has it.
    lb_vec3 slide;
    float twist;
    /// The sole as the clip last had it, and its height over the floor.
    lb_vec3 sole[LB_SOLE_POINTS];
    float clearance;
    /// What is added to its height, and how fast that changes.
    float lift, lift_speed;
    /// From 0 to 1: how far a lock has pressed it onto the ground, flat from side to side and with its toes straight.
    float grip;
    uint32_t flags, pivot;
} lb_foot_state;

/// In model space as it lay at `placement`.
typedef struct lb_feet_state {
    lb_placement placement;
    lb_foot_state feet[LB_MAX_FEET];
    /// What is added to the pelvis's height, and how fast that changes.
    float rise, rise_speed;
    /// The slopes along X and Z that the body leans with, and how fast they change.
    float lean[2], lean_speed[2];
    /// Without this, all is zeros.
    uint32_t is_known, spare;
} lb_feet_state;

/// A leg as the clip has it.
typedef struct lb_posed_leg {
    lb_vec3 hip, ankle, sole[LB_SOLE_POINTS], heading;
    /// The circles that the sole's points come from.
    lb_vec3 centres[LB_SOLE_POINTS], radii[LB_SOLE_POINTS];
    /// The sine of the angle by which the sole's left edge is raised.
    float roll;
    /// The toe joint, and the turn about it that takes any sideways bend, twist or lift out of the toes.
    lb_vec3 toe;
    lb_quat straightening;
    /// The height of the sole's lowest point, and whether that can be relied on.
    float clearance;
    bool knows_height;
    /// Its bones' length; and the farthest that it reaches without easing off, which is no less than it now does.
    float length, easy_reach;
} lb_posed_leg;

/// Where a foot is to be.
typedef struct lb_foot_goal {
    lb_vec3 ankle, sole[LB_SOLE_POINTS], slide;
    /// From how the clip has them, in model space. The toes turn first.
    lb_quat turn, toe_turn;
    float twist;
    /// Each point's height over the ground, and the lowest point.
    float gaps[LB_SOLE_POINTS];
    uint32_t lowest;
} lb_foot_goal;

/// What rays found under a footprint.
typedef struct lb_footing {
    lb_vec3 ground, normal;
    /// Those of LB_FOOT_SHUFFLES that would make the foot stand better.
    uint32_t shuffles;
    bool is_found;
} lb_footing;

/// The body's lean: a turn about the middle of the hips.
typedef struct lb_lean {
    lb_vec3 centre;
    lb_quat turn;
} lb_lean;

static inline lb_vec3 lb_level(lb_vec3 v) {
    return (lb_vec3){v.x, 0, v.z};
}

static inline lb_vec3 lb_vec3_step(lb_vec3 from, lb_vec3 direction, float distance) {
    return lb_vec3_add(from, lb_vec3_scale(direction, distance));
}

static inline lb_vec3 lb_turn_about(lb_vec3 centre, lb_quat turn, lb_vec3 point) {
    return lb_vec3_add(centre, lb_quat_rotate(turn, lb_vec3_subtract(point, centre)));
}

static inline lb_quat lb_share_of_turn(lb_quat turn, float share) {
    return share >= 1 ? turn : share > 0 ? lb_quat_slerp(LB_QUAT_IDENTITY, turn, share) : LB_QUAT_IDENTITY;
}

/// -1 for a matrix that mirrors, and otherwise 1.
static inline float lb_handedness(const lb_matrix *matrix) {
    return lb_matrix_determinant(matrix) < 0 ? -1.0f : 1.0f;
}

/// How far a plane rises over a move. One that is nearly a wall counts as less steep.
static inline float lb_rise_over(lb_vec3 normal, lb_vec3 move) {
    return -(normal.x * move.x + normal.z * move.z) / (normal.y > 0.1f ? normal.y : 0.1f);
}

/// The height of a foot's plane under a point.
static inline float lb_ground_under(const lb_foot_state *foot, lb_vec3 point) {
    return foot->ground.y + lb_rise_over(foot->normal, lb_vec3_subtract(point, foot->ground));
}

// link_feet.c, calibrate.c

bool lb_link_feet(lb_solver *solver, const void *def, const lb_skeleton *skeleton, lb_arena *arena, lb_error *error);

/// Measures the soles and the hinges of legs whose joints are known.
void lb_calibrate_feet(lb_feet_setup *setup, const lb_leg_def *given, lb_rig_pose *rest);

// feet_state.c

/// Puts a state in the model space of another placement. False if it is unknown, or too far away to be of use.
bool lb_move_feet_state(lb_feet_state *state, const lb_feet_setup *setup, const lb_placement *placement);

/// Zeroes a state that a snapshot could not hold, as after a pose of absurd size.
void lb_check_feet_state(lb_feet_state *state);

void lb_describe_feet(lb_snapshot *snapshot, const lb_solver *solver, void *state);

// footing.c

/// Casts a ray down through a point, between the step limits.
bool lb_find_ground(const lb_solver_call *call, lb_vec3 point, lb_vec3 *ground, lb_vec3 *normal);

lb_footing lb_feel_footing(const lb_solver_call *call, const lb_leg_setup *leg, const lb_foot_state *foot);

// foot_goal.c

lb_posed_leg lb_read_leg(const lb_solver_call *call, const lb_leg_setup *leg);

lb_foot_goal lb_place_foot(const lb_feet_def *def, const lb_posed_leg *leg, const lb_foot_state *foot);

/// The leg for the two-bone solver, ending at `ankle`, in model space.
lb_limb lb_leg_limb(lb_rig_pose *pose, const lb_leg_setup *leg, lb_vec3 ankle);

// pelvis.c

lb_lean lb_body_lean(const lb_feet_def *def, const lb_feet_state *state, const lb_posed_leg *legs, float weight);

/// The most that the pelvis may rise, or the least that it must drop, for a leg to reach a point with ease.
float lb_highest_pelvis(const lb_lean *lean, const lb_posed_leg *leg, lb_vec3 ankle);

/// `ahead` is, by foot, how much higher the ground is where it is going.
void lb_step_pelvis(const lb_feet_def *def, lb_feet_state *state, const lb_posed_leg *legs, const float *ahead,
                    double seconds);

// step_feet.c, apply_feet.c

void lb_step_feet(const lb_solver_call *call, void *state, double seconds);

lb_reach lb_apply_feet(const lb_solver_call *call, const void *state);

#endif
