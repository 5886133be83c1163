// A composition, as authored: layers of blocks on a timeline. Each block holds one node.
#ifndef LB_AUTHOR_COMPOSITION_COMPOSITION_H
#define LB_AUTHOR_COMPOSITION_COMPOSITION_H

#include "author/assets/asset.h"
#include "author/composition/nodes/defs.h"
#include "core/ramp.h"

#define LB_MOST_COMP_LAYERS 256
#define LB_MOST_COMP_OBJECTS 1024
/// In all layers together.
#define LB_MOST_COMP_BLOCKS 10000
/// Times that are nearer than this are one: a block's end and the next one's start may differ in their last bits.
#define LB_SAME_TIME 1e-9

typedef enum lb_layer_mode {
    LB_LAYER_OVERRIDES,
    LB_LAYER_ADDS
} lb_layer_mode;

/// It has a member and a flag for each kind of node, such as `clip` and `has_clip`, of which one is given.
typedef struct lb_comp_block {
    /// Unique in the composition. Operations, errors and effect overrides know the block by it.
    const char *name;
    /// Seconds. A block of no duration is a moment, which only an effect may be.
    double start, duration;
    double transition_in, transition_out;
    /// Seconds of each transition that lie outside the block, as after a split.
    double cut_in, cut_out;
    /// Multiplies `weight`, over the block from 0 to 1.
    lb_ramp weight_curve;
    /// A reference, or "". It multiplies the layer's.
    const char *mask;
    lb_carried_list carried;
    lb_easing easing_in, easing_out;
    float weight;
    bool mute;
#define LB_NODE(key, def, type, table) def key;
#include "author/composition/nodes/list.h"
#undef LB_NODE
#define LB_NODE(key, def, type, table) bool has_##key;
#include "author/composition/nodes/list.h"
#undef LB_NODE
} lb_comp_block;

typedef struct lb_comp_layer {
    const char *name;
    /// A reference, or "".
    const char *mask;
    /// In any order. Clips lie under other nodes, and otherwise the one that starts later lies on top.
    lb_comp_block *blocks;
    lb_carried_list carried;
    int32_t block_count;
    lb_layer_mode mode;
    float weight;
    bool mute, solo;
} lb_comp_layer;

typedef struct lb_comp_marker {
    const char *name;
    double time;
} lb_comp_marker;

/// Something in the world: ground to stand on, or a thing to look at, lock to or snap to.
typedef struct lb_comp_object {
    const char *name;
    /// A reference, or "" for a bare point. With a clip, which loops, the object moves as the model's root does.
    const char *model, *clip;
    lb_vec3 position, scale;
    lb_quat rotation;
    /// The bits that rays meet its triangles by; 0 for none.
    int32_t layers;
} lb_comp_object;

typedef struct lb_doc_composition {
    const char *name;
    /// References. Without a model, that of the first clip is used. The rig gives chains and their solvers' settings;
    /// without one, those that "limber rig" would find are used.
    const char *model, *rig;
    double frame_rate;
    /// Where it is not given, the end of the last block or marker.
    double duration;
    /// From the bottom up.
    lb_comp_layer *layers;
    lb_comp_marker *markers;
    lb_comp_object *objects;
    /// Embedded clips, which nodes refer to as "#NAME".
    lb_doc_clip *clips;
    /// Holds only what lb_bake_def_table describes.
    lb_bake_def bake;
    lb_carried_list carried;
    int32_t layer_count, marker_count, object_count, clip_count;
    /// For all variance.
    int32_t seed;
    bool has_duration;
} lb_doc_composition;

extern const lb_table lb_composition_table, lb_comp_layer_table, lb_comp_block_table, lb_comp_marker_table,
    lb_comp_object_table;

/// See node.h.
typedef struct lb_node_type lb_node_type;

/// The composition of a document that is one's file, or NULL.
const lb_doc_composition *lb_composition_of(const lb_document *document);

static inline double lb_block_end(const lb_comp_block *block) {
    return block->start + block->duration;
}

double lb_composition_duration(const lb_doc_composition *composition);

/// The rows of lb_comp_block_table that are kinds of node.
const lb_field *lb_node_rows(size_t *count);

/// The row of the node that the block gives, or NULL.
const lb_field *lb_block_node(const lb_comp_block *block);

/// The type of the block's node, or NULL.
const lb_node_type *lb_block_node_type(const lb_comp_block *block);

/// The definition of the node that the block gives, which it must.
static inline const void *lb_block_node_def(const lb_comp_block *block) {
    return (const char *)block + lb_block_node(block)->offset;
}

/// The embedded clip of this name, or NULL.
const lb_doc_clip *lb_find_embedded_clip(const lb_doc_composition *composition, const char *name);

/// Puts the layer's and the block's names before an error, and the JSON Pointer of the block's node before the pointer
/// that it begins with. Returns false.
bool lb_fail_in_node(const lb_doc_composition *composition, const lb_comp_layer *layer, const lb_comp_block *block,
                     lb_error *error);

/// The block's own weight at a time of the composition, with its transitions and its curve. It is 0 outside the block,
/// and both ends are inside.
float lb_block_weight(const lb_comp_block *block, double time);

/// Its three factors, which also have values outside the block: the weight with its curve, and the two transitions.
float lb_block_level(const lb_comp_block *block, double time);
float lb_block_rise(const lb_comp_block *block, double time);
float lb_block_fall(const lb_comp_block *block, double time);

#endif
