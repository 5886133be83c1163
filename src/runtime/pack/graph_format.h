// The bytes of a pack's graphs and blend spaces. They follow their source's order, so that an error can name its place.
#ifndef LB_RUNTIME_PACK_GRAPH_FORMAT_H
#define LB_RUNTIME_PACK_GRAPH_FORMAT_H

#include "runtime/pack/asset_format.h"

#define LB_MOST_PARAMETERS 256
/// In one layer.
#define LB_MOST_STATES 4096
#define LB_MOST_TRANSITIONS 16384
/// Of one transition.
#define LB_MOST_CONDITIONS 32
/// In one state, counting a node each time that it is used.
#define LB_MOST_NODES 64
#define LB_LOWEST_RATE 0.001
#define LB_LATEST_EXIT 1000000

typedef struct lb_stored_sample {
    lb_span clip, manifest;
    float position[2], rate;
    uint32_t mirrored;
} lb_stored_sample;

typedef struct lb_stored_axis {
    lb_span name;
    float low, high;
} lb_stored_axis;

typedef struct lb_stored_blend {
    lb_stored_asset asset;
    lb_span axes, samples;
} lb_stored_blend;

/// As lb_pose_node. A space node has either the name of a blend space, or samples of its own.
typedef struct lb_stored_node {
    lb_span clip, manifest, space, samples, mask;
    /// Its place among its state's nodes in the source, or LB_NONE if the state's own members describe it.
    int32_t index;
    /// LB_NONE for none. Inputs are earlier nodes of its state.
    int32_t parameters[2], inputs[2];
    float amount, rate;
    uint8_t kind, mirrored, model_space, shares_phase;
} lb_stored_node;

/// Indices of states count within the layer.
typedef struct lb_stored_state {
    /// The last node gives the pose.
    lb_span name, mask, motion, stretch, nodes;
    /// The machine that it lies in, and for a machine the first of its own states. Otherwise LB_NONE.
    int32_t parent, start;
    int32_t speed_parameter;
    float speed;
    uint8_t loop, uses_markers, spare[2];
} lb_stored_state;

typedef struct lb_stored_condition {
    double threshold;
    int32_t parameter;
    uint32_t comparison;
} lb_stored_condition;

/// As lb_transition.
typedef struct lb_stored_transition {
    double exit_time;
    lb_span conditions;
    /// `from` is LB_NONE for any state.
    int32_t from, to, priority;
    float blend_time, target_start;
    uint8_t each_cycle, synced, inertial, interruptible, may_restart, spare[7];
} lb_stored_transition;

typedef struct lb_stored_layer {
    lb_span name, mask, idle, states, transitions;
    /// LB_NONE if it has no states.
    int32_t start;
    float weight;
    uint8_t additive, model_space, spare[2];
} lb_stored_layer;

typedef struct lb_stored_parameter {
    lb_span name;
    double initial;
    uint32_t type;
    float half_life;
} lb_stored_parameter;

typedef struct lb_stored_graph {
    lb_stored_asset asset;
    lb_span parameters, layers;
} lb_stored_graph;

_Static_assert(sizeof(lb_stored_sample) == 32 && sizeof(lb_stored_axis) == 16 && sizeof(lb_stored_blend) == 32 &&
                   sizeof(lb_stored_node) == 72 && sizeof(lb_stored_state) == 60 && sizeof(lb_stored_condition) == 16 &&
                   sizeof(lb_stored_transition) == 48 && sizeof(lb_stored_layer) == 52 &&
                   sizeof(lb_stored_parameter) == 24 && sizeof(lb_stored_graph) == 32,
               "the stored structs must have the same layout everywhere");

#endif
