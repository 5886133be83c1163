// The order of blocks, and how a layer's clips give way to one another with nothing showing through.
#include "author/composition/evaluation/parts.h"
#include "core/scalar.h"

#include <stdlib.h>

// A block's partner is sought among so many before it.
#define MOST_OVERLAPS 64
// Seconds of a clip. A split's speed curve is moved in floats.
#define SAME_PROGRESS 1e-5

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_starts(const lb_comp_block *a, const lb_comp_block *b) {
    return a->start != b->start ? compare_numbers(a->start, b->start) : (a > b) - (a < b);
}

// In a layer, the clips lie under the other nodes.
static int compare_blocks(const void *first, const void *second) {
    const lb_live_block *a = *(lb_live_block *const *)first, *b = *(lb_live_block *const *)second;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    if (a->type->plays_clip != b->type->plays_clip) {
        return a->type->plays_clip ? -1 : 1;
    }
    return a->clip.first != b->clip.first ? compare_starts(a->clip.first->block, b->clip.first->block)
                                          : compare_starts(a->block, b->block);
}

static bool are_peers(const lb_live_block *a, const lb_live_block *b) {
    return a->layer == b->layer && a->type->plays_clip && a->plays && a->own_mask == b->own_mask &&
           a->clip.adds == b->clip.adds;
}

static bool continues(const lb_live_block *before, const lb_live_block *live) {
    const lb_comp_block *a = before->block, *b = live->block;
    bool is_cut = (a->transition_out == 0 || a->cut_out > 0) && (b->transition_in == 0 || b->cut_in > 0);
    return is_cut && !before->clip.next && before->clip.view == live->clip.view &&
           fabs(lb_block_end(a) - b->start) < LB_SAME_TIME &&
           fabs(lb_clip_node_progress(&before->clip.def, a->duration, a->duration) - live->clip.def.offset) <
               SAME_PROGRESS;
}

static bool fades_to(const lb_live_block *before, const lb_live_block *live) {
    const lb_comp_block *leaving = before->clip.last->block;
    return before == before->clip.first && live == live->clip.first && !before->clip.after && !live->clip.adds &&
           (leaving->transition_out > leaving->cut_out || live->block->transition_in > live->block->cut_in) &&
           lb_block_end(leaving) + LB_SAME_TIME > live->block->start &&
           lb_block_end(leaving) <= lb_block_end(live->clip.last->block) + LB_SAME_TIME;
}

static lb_live_block *find_before(lb_block_list order, int32_t index,
                                  bool (*fits)(const lb_live_block *before, const lb_live_block *live)) {
    const lb_live_block *live = order.items[index];
    for (int32_t i = index - 1; live->type->plays_clip && live->plays && i >= 0 && i >= index - MOST_OVERLAPS; i--) {
        if (are_peers(order.items[i], live) && fits(order.items[i], live)) {
            return order.items[i];
        }
    }
    return NULL;
}

static bool rises(const lb_comp_block *block) {
    return block->transition_in > block->cut_in;
}

// The later block's rise sets the pace, and the earlier one plays on until it is over. With no rise, the earlier one's
// fall does, and the later one begins early for it.
static void join(lb_live_block *before, lb_live_block *live) {
    lb_live_block *leaving = before->clip.last;
    const lb_comp_block *a = leaving->block, *b = live->block;
    before->clip.after = live;
    live->clip.before = before;
    if (rises(b)) {
        leaving->until =
            lb_max(leaving->until, lb_min(b->start - b->cut_in + b->transition_in, live->clip.last->until));
    } else {
        live->from = lb_min(live->from, lb_max(lb_block_end(a) + a->cut_out - a->transition_out, before->block->start));
    }
}

void lb_order_blocks(lb_evaluator *evaluator) {
    const lb_block_list order = evaluator->order;
    qsort((void *)order.items, (size_t)order.count, sizeof(void *), compare_blocks);
    for (int32_t i = 0; i < order.count; i++) {
        lb_live_block *before = find_before(order, i, continues), *live = order.items[i];
        if (before) {
            before->clip.next = live;
            live->clip.first = before->clip.first;
            live->clip.first->clip.last = live;
        }
    }
    for (int32_t i = 0; i < order.count; i++) {
        order.items[i]->clip.last = order.items[i]->clip.first->clip.last;
    }
    qsort((void *)order.items, (size_t)order.count, sizeof(void *), compare_blocks);
    for (int32_t i = 0; i < order.count; i++) {
        lb_live_block *before = find_before(order, i, fades_to);
        if (before) {
            join(before, order.items[i]);
        }
    }
}

// How far the cross-fade to a run has come.
static float arrival(const lb_live_block *first, double time) {
    if (time + LB_SAME_TIME < first->from) {
        return 0;
    }
    return rises(first->block) ? lb_block_rise(first->block, time)
                               : 1 - lb_block_fall(first->clip.before->clip.last->block, time);
}

static float run_level(const lb_live_block *live, double time) {
    while (live->clip.next && time >= live->until) {
        live = live->clip.next;
    }
    return lb_clip_is_present(live, time) ? lb_block_level(live->block, time) : 0;
}

float lb_clip_share(const lb_live_block *live, double time) {
    const lb_live_block *first = live->clip.first, *after = first->clip.after;
    float share = lb_block_level(live->block, time) *
                  (first->clip.before ? arrival(first, time) : lb_block_rise(live->block, time));
    if (!after) {
        return share * lb_block_fall(live->block, time);
    }
    // The next run will cover a part of this one, and what it leaves must come to the rest of the cross-fade.
    float arrived = arrival(after, time), uncovered = 1 - arrived * run_level(after, time);
    return uncovered > 0 ? share * (1 - arrived) / uncovered : 0;
}
