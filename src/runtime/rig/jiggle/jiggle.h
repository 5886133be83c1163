// The inside of the jiggle solver. Each bone's end is a particle. All of them are kept in the model space of the latest
// update, which stands still while that update's steps run.
#ifndef LB_RUNTIME_RIG_JIGGLE_JIGGLE_H
#define LB_RUNTIME_RIG_JIGGLE_JIGGLE_H

#include "core/trig.h"
#include "limber/jiggle.h"
#include "runtime/rig/solver.h"

/// The radians per second at which a stiffness of 1 swings a mass of 1. A damping of 1 is twice this, per second.
#define LB_JIGGLE_UNIT_RATE (10 * LB_PI)
/// The most seconds that one update simulates.
#define LB_JIGGLE_LONGEST_UPDATE 0.25
/// Metres. A shorter bone has no direction, and does not swing.
#define LB_JIGGLE_SHORTEST_BONE 1e-5f
#define LB_JIGGLE_MOST_SETTING 1000
#define LB_JIGGLE_LEAST_MASS 0.01

extern const lb_table lb_jiggle_point_table, lb_jiggle_bone_table, lb_jiggle_collider_table;

/// The numbers that a host may set.
typedef enum lb_jiggle_value {
    LB_JIGGLE_STIFFNESS,
    LB_JIGGLE_DAMPING,
    LB_JIGGLE_GRAVITY,
    LB_JIGGLE_WIND_X,
    LB_JIGGLE_WIND_Y,
    LB_JIGGLE_WIND_Z,
    LB_JIGGLE_TIME,
    LB_JIGGLE_VALUE_COUNT
} lb_jiggle_value;

typedef struct lb_linked_bone {
    lb_joint_id joint;
    /// The nearest bone above, which comes earlier, or LB_NONE; and the anchor that its chain hangs from.
    int32_t parent, anchor;
    /// It ends amid these joints, or with none at `end`, in its own space.
    const lb_joint_id *ends;
    int32_t end_count;
    lb_vec3 end;
    /// Whether it starts just where its parent ends, and whether a bone below needs to know how it has turned.
    bool continues, passes_turn;
    /// These three are already divided by the mass; the first is per second squared, and the others per second.
    float spring, damping, drag;
    float mass, radius;
    /// The share of the forces on it that its parent feels.
    float reaction;
    /// Metres at rest from the model's origin, by way of its chain: where it lies among the gusts.
    float way;
    lb_vec3 gravity;
} lb_linked_bone;

/// Its lengths are in its joints' own units.
typedef struct lb_linked_collider {
    lb_jiggle_collider def;
    lb_joint_id joint, end_joint;
    int32_t target;
    /// Its joint's scale at rest.
    float rest_scale;
} lb_linked_collider;

typedef struct lb_jiggle_setup {
    lb_jiggle_def def;
    lb_linked_bone *bones;
    lb_linked_collider *colliders;
    /// The joints that chains hang from. One may be LB_NONE.
    lb_joint_id *anchors;
    int32_t bone_count, collider_count, anchor_count;
    lb_joint_id centre;
    /// Of the greatest angle.
    float cosine, sine;
    lb_id value_names[LB_JIGGLE_VALUE_COUNT];
    float values[LB_JIGGLE_VALUE_COUNT];
} lb_jiggle_setup;

// Inputs are what the animation and the host say at one moment. They and the particles consist of floats.

typedef struct lb_jiggle_frame {
    lb_vec3 position;
    lb_quat rotation;
} lb_jiggle_frame;

typedef struct lb_bone_input {
    /// Its start, and the way from there to its end.
    lb_vec3 head, along;
} lb_bone_input;

typedef struct lb_collider_input {
    /// A capsule's axis, or a plane's normal.
    lb_vec3 position, along;
    lb_quat rotation;
    /// 0 while it does not exist.
    float scale;
} lb_collider_input;

typedef struct lb_jiggle_inputs {
    lb_bone_input *bones;
    lb_collider_input *colliders;
    lb_jiggle_frame *anchors;
} lb_jiggle_inputs;

typedef struct lb_particle {
    /// Its velocity is in metres per step. The goal is where the animation had it at the last step.
    lb_vec3 position, velocity, goal;
    /// How its bone differed from the animated one, at the step before the last and at the last.
    lb_vec3 offsets[2];
} lb_particle;

typedef enum lb_jiggle_stage {
    LB_JIGGLE_UNKNOWN,
    /// The particles lie on the animation, and take its velocity at their first step.
    LB_JIGGLE_PLACED,
    LB_JIGGLE_RUNNING
} lb_jiggle_stage;

/// The particles follow it, and then the latest inputs.
typedef struct lb_jiggle_state {
    /// Where the character stood.
    lb_travel place;
    /// The seconds since it came on, and the share of a step that has passed since the last.
    double clock, phase;
    uint32_t stage;
    /// From here on all is floats: the character's rotation, and the centre in model space.
    lb_quat facing;
    lb_jiggle_frame centre;
} lb_jiggle_state;

/// A bone as one pass over the chains leaves it.
typedef struct lb_swung_bone {
    lb_vec3 head, along;
    /// The animated bone at this moment.
    lb_bone_input input;
    float length;
    /// From the animated bone to this one, and the ratio of their lengths. Only for one that `passes_turn`.
    lb_quat turn;
    float stretch;
} lb_swung_bone;

/// A call's scratch.
typedef struct lb_jiggle_room {
    lb_jiggle_inputs now;
    lb_swung_bone *swung;
    /// At the moment of the step.
    lb_collider_input *colliders;
    /// By anchor, in radians per second.
    lb_vec3 *spins;
} lb_jiggle_room;

static inline lb_particle *lb_jiggle_particles(const lb_jiggle_state *state) {
    return (lb_particle *)(state + 1);
}

static inline lb_vec3 lb_vec3_add_scaled(lb_vec3 a, lb_vec3 b, float factor) {
    return lb_vec3_add(a, lb_vec3_scale(b, factor));
}

// fields.c

extern const lb_table lb_jiggle_table;

/// A curve's value; 1 if it has no points.
float lb_jiggle_curve(const lb_jiggle_point *points, int32_t count, double at);

// link.c, link_bones.c

bool lb_link_jiggle(lb_solver *solver, const void *def, const lb_skeleton *skeleton, lb_arena *arena, lb_error *error);
bool lb_link_jiggle_bones(lb_jiggle_setup *setup, lb_rig_pose *rest, lb_arena *arena, lb_arena *scratch,
                          lb_error *error);

/// Takes metres along a joint's axes to its own units.
lb_vec3 lb_in_joint_units(const lb_matrix *rest, lb_vec3 metres);

// inputs.c

size_t lb_jiggle_state_size(const lb_jiggle_setup *setup);
size_t lb_jiggle_room_size(const lb_jiggle_setup *setup);
lb_jiggle_inputs lb_jiggle_latest_inputs(const lb_jiggle_setup *setup, const lb_jiggle_state *state);

/// Lays out a call's scratch, and reads the bones and the colliders into it.
lb_jiggle_room lb_read_jiggle_inputs(const lb_solver_call *call);

lb_vec3 lb_jiggle_bone_end(lb_rig_pose *pose, const lb_linked_bone *bone);

/// A matrix's greatest scale.
float lb_widest_axis(const lb_matrix *matrix);

// swing.c

/// Sets where a bone starts, below those before it, and returns the animated bone as they have turned it.
lb_vec3 lb_hang_bone(const lb_jiggle_setup *setup, lb_swung_bone *swung, int32_t index);

/// Makes a bone as near to `along` as its length and its angle from `hung` allow.
void lb_limit_bone(const lb_jiggle_setup *setup, lb_swung_bone *bone, lb_vec3 hung, lb_vec3 along);

/// Works out what the bones below need of a finished one.
void lb_pass_turn(const lb_jiggle_setup *setup, lb_swung_bone *swung, int32_t index, lb_vec3 hung);

// collide.c

/// Turns a bone so that its end is clear of the colliders, and returns how far they pushed along their normals.
lb_vec3 lb_collide_bone(const lb_jiggle_setup *setup, const lb_collider_input *colliders, float radius,
                        lb_swung_bone *bone);

/// Pushes apart the particles of bones that have come too near.
void lb_collide_bones_together(const lb_jiggle_setup *setup, const lb_swung_bone *swung, lb_particle *particles);

// simulate.c

/// One step, at a share of the way from the state's inputs to the room's, and at a time on the state's clock.
void lb_simulate_jiggle(const lb_solver_call *call, lb_jiggle_state *state, const lb_jiggle_room *room, float share,
                        double clock);

// apply.c, draw.c

lb_reach lb_apply_jiggle(const lb_solver_call *call, const void *state);
void lb_draw_jiggle(const lb_solver_call *call, const lb_jiggle_room *room);

#endif
