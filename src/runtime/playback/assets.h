// Playback assets as a library holds them: checked, with every reference resolved. All are immutable.
#ifndef LB_RUNTIME_PLAYBACK_ASSETS_H
#define LB_RUNTIME_PLAYBACK_ASSETS_H

#include "limber/library.h"

#include <float.h>
#include <math.h>

/// The most clips that one state blends at once, and how deep its nodes and its machines nest.
#define LB_MOST_LEAVES 16
#define LB_MOST_NESTING 16
/// Of an additive node.
#define LB_LARGEST_AMOUNT 100

typedef struct lb_motion_curves lb_motion_curves;
typedef struct lb_pose_node lb_pose_node;

/// Samples on a line or a plane. See blend_space.h.
typedef struct lb_blend_space lb_blend_space;

typedef enum lb_pose_node_kind {
    LB_NODE_CLIP,
    /// Of `space`, by one parameter or two.
    LB_NODE_SPACE,
    /// From the first input to the second, by the amount. Both share the state's phase.
    LB_NODE_BLEND,
    /// The second input, which is additive, on top of the first, by the amount and the mask.
    LB_NODE_ADDITIVE,
    /// The second input in place of the first, by the amount and the mask.
    LB_NODE_MASK,
    /// The first input, mirrored while the amount is above a half.
    LB_NODE_MIRROR,
    LB_NODE_KIND_COUNT
} lb_pose_node_kind;

static inline int32_t lb_node_input_count(lb_pose_node_kind kind) {
    return kind == LB_NODE_CLIP || kind == LB_NODE_SPACE ? 0 : kind == LB_NODE_MIRROR ? 1 : 2;
}

/// A node of a state's pose graph, which is a tree. The second input of an additive or a mask node is an overlay: it
/// gives no root motion, and each of its clips runs on its own time unless `shares_phase` is set.
struct lb_pose_node {
    lb_pose_node_kind kind;
    /// Indices among the graph's parameters, or LB_NONE. The first is the amount, where there is no space.
    int32_t parameters[2];
    /// The amount where no parameter gives it.
    float amount;
    /// For a clip: above 0, and how much faster it plays than authored.
    float rate;
    /// For a clip.
    bool mirrored;
    bool model_space, shares_phase;
    /// The id by which the library gives the clip, which an override set may have swapped.
    lb_id clip_id;
    const lb_clip *clip;
    /// For a clip. May be NULL.
    const lb_manifest *manifest;
    const lb_blend_space *space;
    /// May be NULL.
    const lb_mask *mask;
    const lb_pose_node *inputs[2];
};

/// What an action and a state have in common.
typedef struct lb_playable {
    lb_id id;
    /// Never LB_LOOP_AS_CLIP, and for a state never LB_LOOP_ONCE.
    lb_loop loop;
    /// NULL for a state that plays nothing, through which what lies below shows.
    const lb_pose_node *node;
    /// Either may be NULL.
    const lb_mask *mask;
    const lb_motion_curves *motion;
    /// The clip whose stretch metadata it plays with, or NULL for each clip's own.
    const lb_clip *stretch;
    float speed;
    /// Multiplies the speed, or LB_NONE.
    int32_t speed_parameter;
    /// Whether its phase counts strides between sync markers, and not cycles. It then repeats, and every clip on its
    /// phase that has a duration has a stride of the same number of markers.
    bool by_markers;
    /// Whether any of its clips has a manifest that is to be played.
    bool has_effects;
} lb_playable;

typedef struct lb_action {
    /// Its node is a clip.
    lb_playable playable;
    int32_t layer;
    /// Seconds, with automatic fades worked out.
    float start_time, fade_in, fade_out;
    bool inertial;
    const lb_slot_def *slots;
    int32_t slot_count;
} lb_action;

typedef enum lb_value_type {
    LB_VALUE_FLOAT,
    LB_VALUE_INT,
    LB_VALUE_BOOL,
    LB_VALUE_TRIGGER,
    LB_VALUE_TYPE_COUNT
} lb_value_type;

/// Whether a parameter of this type can have the value.
static inline bool lb_value_fits(double value, lb_value_type type) {
    return type == LB_VALUE_FLOAT ? fabs(value) <= FLT_MAX
           : type == LB_VALUE_INT ? value >= INT32_MIN && value <= INT32_MAX && value == floor(value)
                                  : value == 0 || value == 1;
}

typedef struct lb_graph_parameter {
    lb_id id;
    lb_value_type type;
    /// Fits the type.
    double initial;
    /// For a float: the seconds in which blends cover half the way to a new value. Conditions see it at once.
    float half_life;
} lb_graph_parameter;

typedef enum lb_comparison {
    LB_EQUALS,
    LB_DIFFERS,
    LB_IS_ABOVE,
    LB_IS_BELOW,
    LB_IS_AT_LEAST,
    LB_IS_AT_MOST,
    LB_COMPARISON_COUNT
} lb_comparison;

/// A bool or a trigger is 0 or 1. A float's threshold has been rounded to a float.
typedef struct lb_condition {
    int32_t parameter;
    lb_comparison comparison;
    double threshold;
} lb_condition;

typedef struct lb_transition {
    /// Its place as authored, for the trace.
    int32_t index;
    /// A state or a machine.
    int32_t target;
    /// The lowest goes first; among equals, that of an outer machine, and then the earlier.
    int32_t priority;
    int32_t condition_count;
    const lb_condition *conditions;
    /// The cycles that the state must have played; 0 for no wait.
    double exit_time;
    /// Whether it fires only at that time, or whole cycles later.
    bool each_cycle;
    /// Seconds; and the share of the target at which it starts.
    float blend_time, target_start;
    /// Whether the target starts in step with the state that is left, and both keep in step while they blend.
    bool synced;
    bool inertial, interruptible;
    /// Whether one that belongs to a machine may lead to the state that is playing, and so start it again.
    bool may_restart;
} lb_transition;

/// A state, or a machine of states. A machine's transitions apply in all the states inside it, and Any State is the
/// layer's own machine.
typedef struct lb_graph_state {
    lb_playable playable;
    /// LB_NONE for a layer's machine.
    int32_t parent;
    /// The state, itself no machine, that entering it leads to: its own index if it is no machine.
    int32_t start;
    const lb_transition *transitions;
    int32_t transition_count;
} lb_graph_state;

typedef struct lb_graph_layer {
    lb_id id;
    /// Its machine among the graph's states, or LB_NONE for a layer of actions alone. The states inside it follow it,
    /// up to `state_end`.
    int32_t machine, state_end;
    /// Either may be NULL.
    const lb_action *idle;
    const lb_mask *mask;
    float weight;
    bool additive, model_space;
} lb_graph_layer;

typedef struct lb_graph {
    lb_id id;
    int32_t parameter_count, state_count, layer_count;
    const lb_graph_parameter *parameters;
    const lb_graph_state *states;
    /// There is at least one.
    const lb_graph_layer *layers;
} lb_graph;

/// These give NULL for an unknown id. They search by halves, and compare no strings.
const lb_action *lb_library_action(const lb_library *library, lb_id id);
const lb_graph *lb_library_graph(const lb_library *library, lb_id id);
const lb_motion_curves *lb_library_motion(const lb_library *library, lb_id id);

/// A hash of all in the library that an animator's state depends on, whatever the order of its packs.
uint64_t lb_library_signature(const lb_library *library);

#endif
