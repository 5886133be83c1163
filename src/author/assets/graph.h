// A graph, as authored: its parts refer to one another by name. graph.c's tables say what each member means.
#ifndef LB_AUTHOR_ASSETS_GRAPH_H
#define LB_AUTHOR_ASSETS_GRAPH_H

#include "author/assets/blend.h"
#include "runtime/playback/assets.h"

/// What a transition from Any State has as `from`.
#define LB_ANY_STATE "*"

typedef struct lb_doc_parameter {
    const char *name;
    lb_value_type type;
    float half_life;
    double initial;
} lb_doc_parameter;

/// A clip or a blend space, as a state or a node spells it.
typedef struct lb_doc_source {
    const char *clip, *manifest, *space;
    lb_doc_sample *samples;
    const char **parameters;
    int32_t sample_count, parameter_count;
} lb_doc_source;

typedef struct lb_doc_node {
    const char *name, *mask, *amount_parameter;
    lb_doc_source source;
    const char **inputs;
    int32_t input_count;
    lb_pose_node_kind kind;
    float amount, rate;
    bool has_kind, has_amount, has_rate, mirrored, model_space, shares_phase;
} lb_doc_node;

typedef struct lb_doc_state {
    const char *name, *parent, *start, *mask, *motion, *stretch, *speed_parameter;
    lb_doc_source source;
    lb_doc_node *nodes;
    int32_t node_count;
    lb_loop loop;
    float speed;
    bool mirrored, uses_markers;
} lb_doc_state;

typedef struct lb_doc_transition {
    const char *from, *to;
    const char **conditions;
    double exit_time;
    int32_t condition_count, priority;
    float blend_time, target_start;
    bool each_cycle, synced, inertial, interruptible, may_restart;
} lb_doc_transition;

typedef struct lb_doc_layer {
    const char *name, *mask, *idle, *start;
    lb_doc_state *states;
    lb_doc_transition *transitions;
    int32_t state_count, transition_count;
    float weight;
    bool additive, model_space;
} lb_doc_layer;

typedef struct lb_doc_graph {
    const char *name;
    lb_doc_parameter *parameters;
    lb_doc_layer *layers;
    int32_t parameter_count, layer_count;
    lb_carried_list carried;
} lb_doc_graph;

/// These are by their enums, as files spell them, and end in NULL.
extern const char *const lb_value_type_names[], *const lb_node_kind_names[];

#endif
