// What the evaluator asks of a kind of node. The evaluator owns order, weights, masks, steps and kept states; a node
// owns its maths, and one field table.
#ifndef LB_AUTHOR_COMPOSITION_NODE_H
#define LB_AUTHOR_COMPOSITION_NODE_H

#include "author/composition/evaluator.h"
#include "runtime/rig/solver.h"

typedef struct lb_node_linking {
    /// Its model, pack, world and objects are ready. A node that does not steer may use lb_evaluate_below().
    lb_evaluator *evaluator;
    const lb_comp_layer *layer;
    const lb_comp_block *block;
    const lb_skeleton *skeleton;
    /// Lives as long as the evaluator.
    lb_arena *arena;
    const lb_context *context;
} lb_node_linking;

/// The file that a member of the composition refers to. It lives as long as the evaluator.
const lb_document *lb_link_document(const lb_node_linking *linking, const char *reference);

/// A block's node, linked to the character.
typedef struct lb_linked_node {
    /// The node's own. It may hold scratch, such as an lb_rig, but nothing in it that one call leaves to the next.
    void *setup;
    /// The bytes of its simulation, or 0 for a node that is a function of time. They are zeros at the block's start.
    size_t state_size;
    /// Whether `apply` is also called after the block's end, with a time past it and the weight that it had there
    /// without its transition out.
    bool lasts;
} lb_linked_node;

typedef struct lb_node_call {
    lb_evaluator *evaluator;
    const lb_comp_block *block;
    void *setup, *state;
    /// Seconds: of the composition, and since `state` was written. The second is 0 at the block's start.
    double time, elapsed;
    /// As the layers and blocks below left it.
    lb_pose *pose;
    /// Final, since all travel is worked out before any pose.
    lb_placement placement;
    /// From 0 to 1, of the layer and the block. `mask` may be NULL.
    float weight;
    const lb_mask *mask;
    /// The moment's lines in model space, for a solver to add to. NULL unless they are wanted.
    lb_line_list *lines;
} lb_node_call;

struct lb_node_type {
    /// Checks what the table cannot say, from the file alone. May be NULL. An error of this or `link` begins with the
    /// JSON Pointer of the field at fault.
    bool (*check)(const void *def, const lb_comp_block *block, lb_error *error);
    bool (*link)(lb_linked_node *node, const void *def, const lb_node_linking *linking);
    /// Changes the pose by the call's weight and mask, and moves the state on. NULL for a node that changes no pose.
    void (*apply)(const lb_node_call *call);
    /// For a node that steers: where it has the character at a time within its block. `start` is where the character
    /// is as the block begins, and `below` where it would be now without the node. The evaluator blends the two by the
    /// weight, and goes on from the result after the block. May be NULL.
    lb_placement (*steer)(void *setup, double time, const lb_placement *start, const lb_placement *below);
    /// Changes a copy of the definition so that a block from `start` to `end`, in seconds of the block as it is, does
    /// what that part of it did. Either may lie outside the block. For trimming and splitting. May be NULL.
    bool (*trim)(void *def, const lb_comp_block *block, double start, double end, lb_arena *arena, lb_error *error);
    /// The same, for a block that does all that it did in `factor` times as long. May be NULL.
    void (*scale)(void *def, double factor);
    /// The evaluator plays these nodes itself, since they fade into one another and carry the character.
    bool plays_clip;
};

#endif
