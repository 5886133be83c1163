// The fields of a composition, and what follows from them directly.
#include "author/composition/composition.h"

#include "author/assets/types.h"
#include "author/bake/settings.h"
#include "author/composition/composition_check.h"
#include "author/composition/node.h"
#include "author/limits.h"
#include "core/scalar.h"

#include <string.h>

#define LB_NODE(key, def, type, table)                                                                                 \
    extern const lb_node_type type;                                                                                    \
    extern const lb_table table;
#include "author/composition/nodes/list.h"
#undef LB_NODE

#define SECONDS(owner, member) LB_FIELD(owner, member, DOUBLE), .unit = LB_UNIT_SECONDS, .high = LB_MAX_CLIP_SECONDS

static const lb_field block_fields[] = {
    {LB_FIELD(lb_comp_block, name, STRING), .required = true, .help = "Unique among the composition's blocks."},
    {SECONDS(lb_comp_block, start), .help = "When it begins."},
    {SECONDS(lb_comp_block, duration), .help = "How long it lasts. Only an effect may have none."},
    {LB_FIELD(lb_comp_block, weight, FLOAT), .high = 1, .initial = "1", .help = "How much it counts."},
    {LB_RAMP_FIELD(lb_comp_block, weight_curve), .help = "Multiplies the weight, over the block from 0 to 1."},
    {SECONDS(lb_comp_block, transition_in), .help = "How long its weight takes to rise."},
    {LB_FIELD(lb_comp_block, easing_in, CHOICE), .choices = lb_easing_names, .help = "The shape of the rise."},
    {SECONDS(lb_comp_block, cut_in), .help = "How much of the rise lies before its start, as after a split."},
    {SECONDS(lb_comp_block, transition_out), .help = "How long its weight takes to fall."},
    {LB_FIELD(lb_comp_block, easing_out, CHOICE), .choices = lb_easing_names, .help = "The shape of the fall."},
    {SECONDS(lb_comp_block, cut_out), .help = "How much of the fall lies after its end, as after a split."},
    {LB_FIELD(lb_comp_block, mask, STRING), .refers_to = "mask", .help = "Multiplies the layer's mask."},
    {LB_FIELD(lb_comp_block, mute, BOOL), .help = "Whether it is left out."},
    LB_CARRIED_FIELD(lb_comp_block),
#define LB_NODE(key, def, type, node_table)                                                                            \
    {LB_OPTIONAL(lb_comp_block, key, has_##key, STRUCT), .table = &(node_table),                                       \
     .help = "Its node, if it is of this kind."},
#include "author/composition/nodes/list.h"
#undef LB_NODE
};
const lb_table lb_comp_block_table =
    LB_TABLE("block", lb_comp_block, block_fields, "A stretch of a layer, which holds exactly one node.");

/// In the order of their rows, which end the block's table.
static const lb_node_type *const node_types[] = {
#define LB_NODE(key, def, type, table) &(type),
#include "author/composition/nodes/list.h"
#undef LB_NODE
    NULL};
#define FIRST_NODE_ROW (LB_COUNT_OF(block_fields) + 1 - LB_COUNT_OF(node_types))

static const char *const mode_names[] = {"override", "additive", NULL};

static const lb_field layer_fields[] = {
    {LB_FIELD(lb_comp_layer, name, STRING), .required = true, .help = "Unique among the layers."},
    {LB_FIELD(lb_comp_layer, mode, CHOICE), .choices = mode_names,
     .help = "Whether it replaces the pose of the layers below, or adds to it."},
    {LB_FIELD(lb_comp_layer, weight, FLOAT), .high = 1, .initial = "1", .help = "How much it counts."},
    {LB_FIELD(lb_comp_layer, mask, STRING), .refers_to = "mask", .help = "The joints that it moves. Without one, all."},
    {LB_FIELD(lb_comp_layer, mute, BOOL), .help = "Whether it is left out."},
    {LB_FIELD(lb_comp_layer, solo, BOOL), .help = "If any layer is solo, only those that are play."},
    {LB_LIST(lb_comp_layer, blocks, block_count, STRUCT), .table = &lb_comp_block_table,
     .help = "In any order. Clips lie under other nodes, and otherwise the one that starts later lies on top."},
    LB_CARRIED_FIELD(lb_comp_layer),
};
const lb_table lb_comp_layer_table = LB_TABLE("comp_layer", lb_comp_layer, layer_fields, "One row of the timeline.");

static const lb_field marker_fields[] = {
    {LB_FIELD(lb_comp_marker, name, STRING), .required = true, .help = "Unique among the markers."},
    {SECONDS(lb_comp_marker, time), .required = true, .help = "When it is."},
};
const lb_table lb_comp_marker_table = LB_TABLE("comp_marker", lb_comp_marker, marker_fields, "A named moment.");

static const lb_field object_fields[] = {
    {LB_FIELD(lb_comp_object, name, STRING), .required = true, .help = "What nodes know it by."},
    {LB_FIELD(lb_comp_object, model, STRING), .refers_to = "model", .help = "Its meshes. Without one, it is a point."},
    {LB_FIELD(lb_comp_object, clip, STRING), .refers_to = "clip",
     .help = "A clip that loops, and moves it as it moves the model's root."},
    {LB_FIELD(lb_comp_object, position, VEC3), .unit = LB_UNIT_METRES, .help = "Where it is."},
    {LB_FIELD(lb_comp_object, rotation, QUAT), .help = "How it is turned."},
    {LB_FIELD(lb_comp_object, scale, VEC3), .initial = "1,1,1", .help = "Multiplies its size."},
    {LB_FIELD(lb_comp_object, layers, INT), .initial = "1",
     .help = "The bits that rays meet its triangles by; 0 for none."},
};
const lb_table lb_comp_object_table = LB_TABLE("comp_object", lb_comp_object, object_fields,
                                               "Ground to stand on, or a thing to look at, lock to or snap to.");

static const lb_field fields[] = {
    LB_ASSET_NAME_FIELD(lb_doc_composition),
    {LB_FIELD(lb_doc_composition, model, STRING), .refers_to = "model",
     .help = "The character. Without it, the model of the first clip."},
    {LB_FIELD(lb_doc_composition, rig, STRING), .refers_to = "rig",
     .help = "Gives chains and their solvers' settings. Without it, they are found."},
    {LB_FIELD(lb_doc_composition, frame_rate, DOUBLE), .unit = LB_UNIT_HERTZ, .low = 1, .high = 240, .initial = "30",
     .help = "The frames that it is edited on."},
    {LB_OPTIONAL(lb_doc_composition, duration, has_duration, DOUBLE), .unit = LB_UNIT_SECONDS,
     .high = LB_MAX_CLIP_SECONDS, .help = "Its length. Without it, to the end of the last block or marker."},
    {LB_FIELD(lb_doc_composition, seed, INT), .help = "Decides all variance."},
    {LB_LIST(lb_doc_composition, objects, object_count, STRUCT), .table = &lb_comp_object_table,
     .help = "What is in the world."},
    {LB_LIST(lb_doc_composition, markers, marker_count, STRUCT), .table = &lb_comp_marker_table,
     .help = "Its named moments."},
    {LB_LIST(lb_doc_composition, layers, layer_count, STRUCT), .table = &lb_comp_layer_table,
     .help = "From the bottom up."},
    {LB_FIELD(lb_doc_composition, bake, STRUCT), .table = &lb_bake_def_table, .help = "How it is baked."},
    {LB_LIST(lb_doc_composition, clips, clip_count, STRUCT), .table = &lb_clip_table,
     .help = "Embedded clips, which nodes refer to as #NAME."},
    LB_CARRIED_FIELD(lb_doc_composition),
};
const lb_table lb_composition_table =
    LB_TABLE("comp", lb_doc_composition, fields, "Clips, procedural nodes and effects in layers on a timeline.");

static bool finish(void *value, lb_arena *arena, lb_error *error) {
    lb_doc_composition *composition = value;
    for (int32_t i = 0; i < composition->clip_count; i++) {
        lb_doc_clip *clip = &composition->clips[i];
        clip->arena = arena;
        clip->has_chosen_name = true;
        if (!lb_doc_clip_finish(clip, error)) {
            return lb_fail_under(error, "/clips/%d", i);
        }
    }
    return true;
}

const lb_asset_type lb_composition_asset = {
    .own = &lb_composition_table, .finish = finish, .check = lb_check_composition};

const lb_doc_composition *lb_composition_of(const lb_document *document) {
    const lb_doc_asset *asset = lb_lone_asset(document);
    return asset && asset->type == &lb_composition_asset ? asset->value : NULL;
}

double lb_composition_duration(const lb_doc_composition *composition) {
    if (composition->has_duration) {
        return composition->duration;
    }
    double end = 0;
    for (int32_t i = 0; i < composition->layer_count; i++) {
        const lb_comp_layer *layer = &composition->layers[i];
        for (int32_t j = 0; j < layer->block_count; j++) {
            end = lb_max(end, layer->blocks[j].start + layer->blocks[j].duration);
        }
    }
    for (int32_t i = 0; i < composition->marker_count; i++) {
        end = lb_max(end, composition->markers[i].time);
    }
    return end;
}

const lb_field *lb_node_rows(size_t *count) {
    *count = LB_COUNT_OF(block_fields) - FIRST_NODE_ROW;
    return block_fields + FIRST_NODE_ROW;
}

const lb_field *lb_block_node(const lb_comp_block *block) {
    for (size_t i = FIRST_NODE_ROW; i < LB_COUNT_OF(block_fields); i++) {
        if (lb_field_is_given(&block_fields[i], block)) {
            return &block_fields[i];
        }
    }
    return NULL;
}

const lb_node_type *lb_block_node_type(const lb_comp_block *block) {
    const lb_field *row = lb_block_node(block);
    return row ? node_types[row - (block_fields + FIRST_NODE_ROW)] : NULL;
}

const lb_doc_clip *lb_find_embedded_clip(const lb_doc_composition *composition, const char *name) {
    for (int32_t i = 0; i < composition->clip_count; i++) {
        if (strcmp(composition->clips[i].name, name) == 0) {
            return &composition->clips[i];
        }
    }
    return NULL;
}

bool lb_fail_in_node(const lb_doc_composition *composition, const lb_comp_layer *layer, const lb_comp_block *block,
                     lb_error *error) {
    lb_error_prefix_pointer(error, "/layers/%d/blocks/%d/%s", (int)(layer - composition->layers),
                            (int)(block - layer->blocks), lb_block_node(block)->name);
    return lb_fail_in(error, "layer \"%.80s\", block \"%.80s\"", layer->name, block->name);
}

float lb_block_level(const lb_comp_block *block, double time) {
    double share = block->duration > 0 ? lb_clamp((time - block->start) / block->duration, 0, 1) : 0;
    return block->weight * lb_ramp_value(block->weight_curve, (float)share, 1);
}

float lb_block_rise(const lb_comp_block *block, double time) {
    double since = time - block->start + block->cut_in;
    return block->transition_in > 0 ? lb_ease(block->easing_in, (float)(since / block->transition_in)) : 1;
}

// A fall and a rise of one shape, over the same time, sum to 1.
float lb_block_fall(const lb_comp_block *block, double time) {
    double left = block->start + block->duration - time + block->cut_out;
    return block->transition_out > 0 ? 1 - lb_ease(block->easing_out, (float)(1 - left / block->transition_out)) : 1;
}

float lb_block_weight(const lb_comp_block *block, double time) {
    return time < block->start || time > block->start + block->duration
               ? 0
               : lb_block_level(block, time) * lb_block_rise(block, time) * lb_block_fall(block, time);
}
