// Moving, duplicating and deleting blocks.
#include "author/edit/timeline/timeline.h"

#include "author/edit/timeline/times.h"
#include "author/edit/timeline/uses.h"
#include "core/scalar.h"

#include <stdlib.h>

typedef struct arrange_options {
    const char **block;
    const char *layer;
    lb_moment to, by;
    lb_snapping snapping;
    int32_t block_count;
    bool has_to, has_by, ripple;
} arrange_options;

/// The chosen blocks, and the stretch that they cover.
typedef struct choice {
    lb_placed_block *blocks;
    int32_t count;
    double start, end;
    /// Where they go, or NULL if each keeps to its own.
    lb_comp_layer *layer;
} choice;

static bool choose(const arrange_options *options, lb_edit *edit, choice *chosen) {
    *chosen = (choice){.start = INFINITY};
    chosen->blocks = lb_edit_blocks(edit, options->block, options->block_count, &chosen->count);
    if (!chosen->blocks || chosen->count == 0) {
        return chosen->blocks && lb_fail(edit->error, LB_ERROR_ARGUMENT, "no block is named");
    }
    for (int32_t i = 0; i < chosen->count; i++) {
        chosen->start = lb_min(chosen->start, chosen->blocks[i].block->start);
        chosen->end = lb_max(chosen->end, lb_block_end(chosen->blocks[i].block));
    }
    bool names_layer = options->layer && options->layer[0];
    chosen->layer = names_layer ? lb_edit_layer(edit, options->layer) : NULL;
    return !names_layer || chosen->layer;
}

// How far they go. `usual` is where they start if no time is given.
static bool find_shift(const arrange_options *options, const choice *chosen, lb_in_hand held, double usual,
                       lb_edit *edit, double *shift) {
    const lb_doc_composition *composition = edit->asset;
    if (options->has_to && options->has_by) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "give either where they go or how far, and not both");
    }
    double start = options->has_to   ? lb_moment_seconds(options->to, composition->frame_rate)
                   : options->has_by ? chosen->start + lb_moment_seconds(options->by, composition->frame_rate)
                                     : usual;
    start = lb_snap_stretch(composition, options->snapping, held, start, chosen->end - chosen->start);
    *shift = start - chosen->start;
    return start >= 0 || lb_fail(edit->error, LB_ERROR_ARGUMENT, "a block would start at %g s, before 0", start);
}

// Copies that stand alone, since the layers' lists may move as they grow.
static lb_comp_block *lift(const choice *chosen, double shift, lb_edit *edit) {
    lb_comp_block *copies = LB_NEW(edit->scratch, lb_comp_block, (size_t)chosen->count, edit->error);
    for (int32_t i = 0; copies && i < chosen->count; i++) {
        copies[i] = *chosen->blocks[i].block;
        copies[i].start = lb_tidy_time(copies[i].start + shift);
        if (!lb_table_own(&lb_comp_block_table, &copies[i], edit->document->arena, edit->error)) {
            return NULL;
        }
    }
    return copies;
}

static bool put_down(const choice *chosen, const lb_comp_block *copies, lb_edit *edit) {
    for (int32_t i = 0; i < chosen->count; i++) {
        lb_comp_block *block = lb_edit_append_block(edit, chosen->layer ? chosen->layer : chosen->blocks[i].layer);
        if (!block) {
            return false;
        }
        *block = copies[i];
    }
    return true;
}

static void remove_chosen(const choice *chosen) {
    for (int32_t next = 0; next < chosen->count;) {
        lb_comp_layer *layer = chosen->blocks[next].layer;
        int32_t kept = 0;
        for (int32_t i = 0; i < layer->block_count; i++) {
            if (next < chosen->count && chosen->blocks[next].block == &layer->blocks[i]) {
                next++;
            } else {
                layer->blocks[kept++] = layer->blocks[i];
            }
        }
        layer->block_count = kept;
    }
}

static bool move_blocks(const void *flags, lb_edit *edit) {
    const arrange_options *options = flags;
    choice chosen;
    double shift;
    if (!choose(options, edit, &chosen) ||
        !find_shift(options, &chosen, (lb_in_hand){chosen.blocks, chosen.count, NULL}, chosen.start, edit, &shift)) {
        return false;
    }
    int32_t leaving = 0;
    for (int32_t i = 0; i < chosen.count; i++) {
        lb_placed_block placed = chosen.blocks[i];
        placed.block->start = lb_tidy_time(placed.block->start + shift);
        chosen.blocks[leaving] = placed;
        leaving += chosen.layer && placed.layer != chosen.layer;
    }
    chosen.count = leaving;
    const lb_comp_block *copies = lift(&chosen, 0, edit);
    remove_chosen(&chosen);
    return copies && put_down(&chosen, copies, edit);
}

#define BLOCKS_FIELD                                                                                                   \
    { LB_LIST(arrange_options, block, block_count, STRING), .required = true, .help = "A block's name." }

static const lb_field fields[] = {
    BLOCKS_FIELD,
    {LB_OPTIONAL(arrange_options, to, has_to, MOMENT), .help = "Where the earliest is to start."},
    {LB_OPTIONAL(arrange_options, by, has_by, MOMENT), .help = "How far they go; below 0 is earlier."},
    {LB_FIELD(arrange_options, layer, STRING), .help = "The layer that they go to; each one's own by default."},
    LB_SNAPPING_FIELDS(arrange_options),
};

const lb_operation lb_move_blocks_operation = {
    .table = LB_TABLE("move-blocks", arrange_options, fields, "Moves blocks in time, or to another layer."),
    .details = "They keep their spacing, and snap by the first start or the last end, whichever is nearer.",
    .example = "move-blocks --block Run --by 0.48 --snap frames",
    .traits = LB_EDITS_ASSET,
    .apply = move_blocks,
};

static bool duplicate_blocks(const void *flags, lb_edit *edit) {
    const arrange_options *options = flags;
    choice chosen;
    double shift;
    lb_name_map names;
    if (!choose(options, edit, &chosen) || !lb_edit_block_names(edit, &names) ||
        !find_shift(options, &chosen, (lb_in_hand){0}, chosen.layer ? chosen.start : chosen.end, edit, &shift)) {
        return false;
    }
    lb_comp_block *copies = lift(&chosen, shift, edit);
    for (int32_t i = 0; copies && i < chosen.count; i++) {
        copies[i].name = lb_edit_free_name(edit, &names, copies[i].name);
        copies = copies[i].name ? copies : NULL;
    }
    return copies && put_down(&chosen, copies, edit);
}

const lb_operation lb_duplicate_blocks_operation = {
    .table = LB_TABLE("duplicate-blocks", arrange_options, fields, "Adds copies of blocks."),
    .details = "The copy of Walk is Walk_2. Given no time, the copies follow the last of the blocks, or on another "
               "layer lie at the same time.",
    .example = "duplicate-blocks --block Walk --block Run",
    .traits = LB_EDITS_ASSET,
    .apply = duplicate_blocks,
};

// The next block comes no further than to where this one began, so that a cross-fade into this one leads into that.
static void close_gap(lb_placed_block gone) {
    double start = gone.block->start, next = INFINITY;
    for (int32_t i = 0; i < gone.layer->block_count; i++) {
        double other = gone.layer->blocks[i].start;
        next = other > start + LB_SAME_TIME ? lb_min(next, other) : next;
    }
    lb_ripple_blocks(gone.layer, next, -lb_min(gone.block->duration, next - start), gone.block);
}

static int compare_later_first(const void *a, const void *b) {
    const lb_comp_block *one = ((const lb_placed_block *)a)->block, *other = ((const lb_placed_block *)b)->block;
    return one->start != other->start ? (one->start < other->start) - (one->start > other->start)
                                      : (one->duration < other->duration) - (one->duration > other->duration);
}

// From the end backwards, so that each gap is closed where it was.
static bool close_gaps(const choice *chosen, lb_edit *edit) {
    lb_placed_block *ordered =
        lb_arena_copy(edit->scratch, chosen->blocks, (size_t)chosen->count, sizeof *ordered, edit->error);
    if (!ordered) {
        return false;
    }
    qsort(ordered, (size_t)chosen->count, sizeof *ordered, compare_later_first);
    for (int32_t i = 0; i < chosen->count; i++) {
        close_gap(ordered[i]);
        ordered[i].block->start = INFINITY;
    }
    return true;
}

static bool delete_blocks(const void *flags, lb_edit *edit) {
    const arrange_options *options = flags;
    choice chosen;
    if (!choose(options, edit, &chosen) || (options->ripple && !close_gaps(&chosen, edit))) {
        return false;
    }
    remove_chosen(&chosen);
    lb_name_map gone = {.arena = edit->scratch};
    bool succeeded = true;
    for (int32_t i = 0; succeeded && i < options->block_count; i++) {
        succeeded = lb_edit_take_name(edit, &gone, options->block[i]);
    }
    return succeeded && lb_check_unused(edit, lb_names_block, &gone);
}

static const lb_field delete_fields[] = {
    BLOCKS_FIELD,
    {LB_FIELD(arrange_options, ripple, BOOL), .help = "Moves the later blocks of the layer, to close the gap."},
};

const lb_operation lb_delete_blocks_operation = {
    .table = LB_TABLE("delete-blocks", arrange_options, delete_fields, "Deletes blocks."),
    .details = "With ripple, later blocks move by the block's duration, less any overlap with the next. Other layers "
               "and markers stay.",
    .example = "delete-blocks --block Walk --ripple",
    .traits = LB_EDITS_ASSET,
    .apply = delete_blocks,
};
