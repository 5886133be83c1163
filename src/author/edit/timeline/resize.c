// Trimming, scaling and splitting blocks.
#include "author/edit/timeline/timeline.h"

#include "author/composition/node.h"
#include "author/edit/timeline/times.h"
#include "core/scalar.h"

typedef struct resize_options {
    const char *block;
    lb_moment start, end;
    lb_snapping snapping;
    double factor;
    bool has_start, has_end, has_factor, ripple;
} resize_options;

static void *node_of(lb_comp_block *block) {
    return (char *)block + lb_block_node(block)->offset;
}

// A transition that an edge cuts through keeps its place in time. Once it lies wholly outside, it is gone.
static void cut_transition(double *transition, double *cut, double by) {
    *cut = lb_tidy_time(lb_max(*cut + by, 0));
    if (*cut >= *transition) {
        *transition = *cut = 0;
    }
}

// What lies between two times of the composition stays as it was, but for the transitions.
static bool keep_between(lb_comp_block *block, double start, double end, lb_edit *edit) {
    const lb_node_type *type = lb_block_node_type(block);
    const lb_comp_block before = *block;
    lb_arena *arena = edit->document->arena;
    double from = lb_tidy_time(start - before.start), to = lb_tidy_time(end - before.start);
    block->start = start;
    block->duration = lb_tidy_time(end - start);
    if (before.duration == 0 || block->duration == 0) {
        return true;
    }
    return (lb_ramp_trim(&block->weight_curve, from / before.duration, to / before.duration, arena, edit->error) &&
            (!type->trim || type->trim(node_of(block), &before, from, to, arena, edit->error))) ||
           lb_fail_in(edit->error, "block \"%.80s\"", block->name);
}

static double edge_time(const resize_options *options, lb_placed_block placed, double time, const lb_edit *edit) {
    return lb_snap_stretch(edit->asset, options->snapping, (lb_in_hand){&placed, 1, NULL}, time, 0);
}

static bool find_edges(const resize_options *options, lb_edit *edit, lb_placed_block *placed, double edges[2]) {
    const lb_comp_block *block = placed->block = lb_edit_block(edit, options->block, &placed->layer);
    if (!block) {
        return false;
    }
    if (!options->has_start && !options->has_end && !options->has_factor) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "it needs a new start or a new end");
    }
    if (options->has_factor && options->has_end) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "give either a factor or an end, and not both");
    }
    double rate = ((const lb_doc_composition *)edit->asset)->frame_rate;
    edges[0] =
        options->has_start ? edge_time(options, *placed, lb_moment_seconds(options->start, rate), edit) : block->start;
    double end =
        options->has_factor ? edges[0] + block->duration * options->factor : lb_moment_seconds(options->end, rate);
    edges[1] = options->has_end || options->has_factor ? edge_time(options, *placed, end, edit) : lb_block_end(block);
    return (edges[0] >= 0 && edges[1] >= edges[0]) ||
           lb_fail(edit->error, LB_ERROR_ARGUMENT, "block \"%.80s\" cannot run from %g to %g s", block->name, edges[0],
                   edges[1]);
}

// Those that start after it did keep their distance from its end.
static void ripple(const resize_options *options, lb_placed_block placed, double end) {
    if (options->ripple) {
        lb_ripple_blocks(placed.layer, placed.block->start + 2 * LB_SAME_TIME, end - lb_block_end(placed.block),
                         placed.block);
    }
}

static bool trim_block(const void *flags, lb_edit *edit) {
    lb_placed_block placed;
    double edges[2];
    if (!find_edges(flags, edit, &placed, edges)) {
        return false;
    }
    lb_comp_block *block = placed.block;
    ripple(flags, placed, edges[1]);
    if (block->cut_in > 0) {
        cut_transition(&block->transition_in, &block->cut_in, edges[0] - block->start);
    }
    if (block->cut_out > 0) {
        cut_transition(&block->transition_out, &block->cut_out, lb_block_end(block) - edges[1]);
    }
    return keep_between(block, edges[0], edges[1], edit);
}

// clang-format off
#define EDGE_FIELDS                                                                                                    \
    {LB_FIELD(resize_options, block, STRING), .required = true, .help = "The block's name."},                          \
    {LB_OPTIONAL(resize_options, start, has_start, MOMENT), .help = "Its new start, on the timeline."},                \
    {LB_OPTIONAL(resize_options, end, has_end, MOMENT), .help = "Its new end, on the timeline."},                      \
    {LB_FIELD(resize_options, ripple, BOOL), .help = "Moves the layer's later blocks as far as the end moves."}
// clang-format on

static const lb_field trim_fields[] = {EDGE_FIELDS, LB_SNAPPING_FIELDS(resize_options)};

const lb_operation lb_trim_block_operation = {
    .table = LB_TABLE("trim-block", resize_options, trim_fields, "Moves a block's edges, to show more or less of it."),
    .details =
        "Its clip, curves, keys and path keep their speed and their place in time. Transitions go with the edges.",
    .example = "trim-block --block Walk --end 24f --ripple",
    .traits = LB_EDITS_ASSET,
    .apply = trim_block,
};

static bool scale_block(const void *flags, lb_edit *edit) {
    lb_placed_block placed;
    double edges[2];
    if (!find_edges(flags, edit, &placed, edges)) {
        return false;
    }
    lb_comp_block *block = placed.block;
    double duration = lb_tidy_time(edges[1] - edges[0]);
    if (block->duration == 0 || duration == 0) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "block \"%.80s\" cannot be scaled to or from no duration",
                       block->name);
    }
    ripple(flags, placed, edges[1]);
    double factor = duration / block->duration;
    double *const lengths[] = {&block->transition_in, &block->transition_out, &block->cut_in, &block->cut_out};
    for (size_t i = 0; i < LB_COUNT_OF(lengths); i++) {
        *lengths[i] = lb_tidy_time(*lengths[i] * factor);
    }
    const lb_node_type *type = lb_block_node_type(block);
    if (type->scale) {
        type->scale(node_of(block), factor);
    }
    block->start = edges[0];
    block->duration = duration;
    return true;
}

static const lb_field scale_fields[] = {
    EDGE_FIELDS,
    {LB_OPTIONAL(resize_options, factor, has_factor, DOUBLE), .low = 0.001, .high = 1000,
     .help = "Multiplies its duration, in place of an end."},
    LB_SNAPPING_FIELDS(resize_options),
};

const lb_operation lb_scale_block_operation = {
    .table = LB_TABLE("scale-block", resize_options, scale_fields, "Makes a block do the same in more or less time."),
    .details = "Its speed, keys and transitions follow.",
    .example = "scale-block --block Run --factor 1.5",
    .traits = LB_EDITS_ASSET,
    .apply = scale_block,
};

typedef struct split_options {
    const char **block;
    const char *layer;
    lb_moment at;
    lb_snapping snapping;
    int32_t block_count;
} split_options;

static bool is_within(const lb_comp_block *block, double time) {
    return time > block->start + LB_SAME_TIME && time < lb_block_end(block) - LB_SAME_TIME;
}

static bool split_block(lb_comp_layer *layer, int32_t index, double at, lb_name_map *names, lb_edit *edit) {
    lb_comp_block *later = lb_edit_append_block(edit, layer);
    if (!later) {
        return false;
    }
    lb_comp_block *earlier = &layer->blocks[index];
    double end = lb_block_end(earlier);
    *later = *earlier;
    later->name = lb_edit_free_name(edit, names, earlier->name);
    cut_transition(&later->transition_in, &later->cut_in, at - earlier->start);
    cut_transition(&earlier->transition_out, &earlier->cut_out, end - at);
    return later->name && lb_table_own(&lb_comp_block_table, later, edit->document->arena, edit->error) &&
           keep_between(later, at, end, edit) && keep_between(earlier, earlier->start, at, edit);
}

// Enters the names of the blocks that were named, each of which must lie across the time.
static bool list_named(const split_options *options, double at, lb_name_map *named, lb_edit *edit) {
    int32_t count;
    const lb_placed_block *blocks = lb_edit_blocks(edit, options->block, options->block_count, &count);
    for (int32_t i = 0; blocks && i < count; i++) {
        const lb_comp_block *block = blocks[i].block;
        if (!is_within(block, at)) {
            return lb_fail(edit->error, LB_ERROR_ARGUMENT, "block \"%.80s\" runs from %g to %g s, and not across %g s",
                           block->name, block->start, lb_block_end(block), at);
        }
        if (!lb_list_once(named, block->name, edit->error)) {
            return false;
        }
    }
    return blocks != NULL;
}

static bool split_blocks(const void *flags, lb_edit *edit) {
    const split_options *options = flags;
    lb_doc_composition *composition = lb_edit_composition(edit);
    const lb_comp_layer *only = composition && options->layer[0] ? lb_edit_layer(edit, options->layer) : NULL;
    if (!composition || (options->layer[0] && !only)) {
        return false;
    }
    double at = lb_snap_stretch(composition, options->snapping, (lb_in_hand){0},
                                lb_moment_seconds(options->at, composition->frame_rate), 0);
    lb_name_map names, named = {.arena = edit->scratch};
    bool succeeded = list_named(options, at, &named, edit) && lb_edit_block_names(edit, &names), has_split = false;
    for (int32_t i = 0; succeeded && i < composition->layer_count; i++) {
        lb_comp_layer *layer = &composition->layers[i];
        for (int32_t j = 0, count = layer->block_count; succeeded && j < count; j++) {
            bool is_chosen = layer == only || lb_name_map_find(&named, layer->blocks[j].name) != LB_NONE ||
                             (!only && named.count == 0);
            if (is_chosen && is_within(&layer->blocks[j], at)) {
                has_split = succeeded = split_block(layer, j, at, &names, edit);
            }
        }
    }
    return succeeded && (has_split || lb_fail(edit->error, LB_ERROR_ARGUMENT, "no block lies across %g s", at));
}

static const lb_field split_fields[] = {
    {LB_FIELD(split_options, at, MOMENT), .required = true, .help = "Where to split, on the timeline."},
    {LB_LIST(split_options, block, block_count, STRING), .help = "A block's name."},
    {LB_FIELD(split_options, layer, STRING), .help = "A layer, for its blocks. With neither, every block there."},
    LB_SNAPPING_FIELDS(split_options),
};

const lb_operation lb_split_blocks_operation = {
    .table = LB_TABLE("split-blocks", split_options, split_fields, "Splits blocks in two at a time."),
    .details = "The later part of Walk is Walk_2. The motion stays as it was, even within a transition, but a "
               "simulation or an effect starts again there.",
    .example = "split-blocks --at 0.5 --layer Base",
    .traits = LB_EDITS_ASSET,
    .apply = split_blocks,
};
