// Linking a state's pose nodes, and the blend spaces among them.
#ifndef LB_RUNTIME_PLAYBACK_LINK_NODES_H
#define LB_RUNTIME_PLAYBACK_LINK_NODES_H

#include "runtime/pack/graph_format.h"
#include "runtime/playback/linker.h"

/// What a node comes to with all that is under it.
typedef struct lb_linked_node {
    const lb_pose_node *node;
    /// Its nodes, its depth, and the most clips that it blends at once.
    int32_t size, depth, leaves;
    bool is_additive;
    /// Whether any of its clips has a manifest.
    bool has_effects;
    /// Of the clips that share its phase: whether any is a cycle, and how many have strides.
    bool has_cycle;
    int32_t striding_count;
    /// Of those, the ones with the fewest and the most markers in a stride, or NULL.
    const lb_clip *fewest_markers, *most_markers;
} lb_linked_node;

/// Links a state's nodes, and describes the last. A state with none gives zeros. `graph` has its parameters, and
/// `place` is the state's JSON Pointer, which begins an error.
bool lb_link_nodes(lb_linker *linker, const lb_packed_asset *asset, const lb_graph *graph, lb_span nodes,
                   const char *place, lb_linked_node *output);

#endif
