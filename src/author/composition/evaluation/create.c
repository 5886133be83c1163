// Making an evaluator: every block is put in its place and linked.
#include "author/composition/evaluation/parts.h"
#include "core/scalar.h"
#include "platform/path.h"
#include "runtime/rig/rig_pose.h"

#include <stdlib.h>
#include <string.h>

#define SPAN_SECONDS 0.25
#define MOST_SPANS 4096
#define MOST_DEPTH 16

static bool check_nesting(const lb_evaluator *evaluator, lb_error *error) {
    int depth = 0;
    for (const lb_evaluator *outer = evaluator->def.outer; outer; outer = outer->def.outer) {
        if (strcmp(outer->real_path, evaluator->real_path) == 0) {
            return lb_fail(error, LB_ERROR_INVALID, "the reference is circular: this composition is within itself");
        }
        depth++;
    }
    return depth < MOST_DEPTH ||
           lb_fail(error, LB_ERROR_LIMIT, "compositions lie up to %d deep within one another", MOST_DEPTH);
}

static lb_live_block make_live(const lb_evaluator *evaluator, const lb_comp_layer *layer, const lb_comp_block *block) {
    lb_live_block live = {layer, block, lb_block_node_type(block), .from = block->start, .until = lb_block_end(block)};
    live.plays = !block->mute && !layer->mute && (layer->solo || !evaluator->has_solo);
    if (live.until + LB_SAME_TIME >= evaluator->duration) {
        live.until = INFINITY;
    }
    if (live.type->plays_clip) {
        live.clip.def = block->has_pose ? lb_pose_node_as_clip(&block->pose) : block->clip;
    }
    return live;
}

static bool list_blocks(lb_evaluator *evaluator, lb_error *error) {
    const lb_doc_composition *composition = evaluator->composition;
    size_t count = 0;
    for (int32_t i = 0; i < composition->layer_count; i++) {
        count += (size_t)composition->layers[i].block_count;
        evaluator->has_solo |= composition->layers[i].solo;
    }
    lb_block_list *order = &evaluator->order;
    evaluator->blocks = LB_NEW(evaluator->arena, lb_live_block, count, error);
    order->items = evaluator->blocks ? LB_NEW(evaluator->arena, lb_live_block *, 2 * count, error) : NULL;
    if (!order->items) {
        return false;
    }
    evaluator->steering.items = order->items + count;
    for (int32_t i = 0; i < composition->layer_count; i++) {
        const lb_comp_layer *layer = &composition->layers[i];
        for (int32_t j = 0; j < layer->block_count; j++) {
            lb_live_block *live = &evaluator->blocks[order->count];
            *live = make_live(evaluator, layer, &layer->blocks[j]);
            order->items[order->count++] = live->clip.first = live->clip.last = live;
        }
    }
    return true;
}

const lb_live_block *lb_find_live_block(const lb_evaluator *evaluator, const lb_comp_block *block) {
    const lb_live_block *first = evaluator->blocks;
    for (int32_t i = 0; i < evaluator->composition->layer_count; i++) {
        const lb_comp_layer *layer = &evaluator->composition->layers[i];
        size_t index = ((uintptr_t)block - (uintptr_t)layer->blocks) / sizeof *block;
        if (index < (size_t)layer->block_count) {
            return first + index;
        }
        first += layer->block_count;
    }
    return NULL;
}

static int32_t span_at(const lb_evaluator *evaluator, double time) {
    double share = evaluator->duration > 0 ? time / evaluator->duration : 0;
    return (int32_t)lb_clamp(share * evaluator->span_count, 0, evaluator->span_count - 1);
}

lb_block_list lb_blocks_near(const lb_evaluator *evaluator, double time) {
    return evaluator->spans[span_at(evaluator, time)];
}

// Each list stays in order of rank.
static bool enter_in_spans(lb_evaluator *evaluator, lb_live_block *live, lb_error *error) {
    for (int32_t i = span_at(evaluator, live->from - 2 * LB_SAME_TIME); i <= span_at(evaluator, live->until); i++) {
        lb_block_list *span = &evaluator->spans[i];
        span->items = lb_arena_grow(evaluator->arena, (void *)span->items, (size_t)span->count, sizeof(void *), error);
        if (!span->items) {
            return false;
        }
        int32_t at = span->count++;
        for (; at > 0 && span->items[at - 1]->rank > live->rank; at--) {
            span->items[at] = span->items[at - 1];
        }
        span->items[at] = live;
    }
    return true;
}

static bool lay_clips(lb_evaluator *evaluator, lb_error *error) {
    lb_order_blocks(evaluator);
    evaluator->span_count = (int32_t)lb_clamp(evaluator->duration / SPAN_SECONDS, 1, MOST_SPANS);
    evaluator->spans = LB_NEW(evaluator->arena, lb_block_list, (size_t)evaluator->span_count, error);
    bool succeeded = evaluator->spans != NULL;
    for (int32_t i = 0; succeeded && i < evaluator->order.count; i++) {
        lb_live_block *live = evaluator->order.items[i];
        live->rank = i;
        succeeded = !live->plays || !live->type->plays_clip || enter_in_spans(evaluator, live, error);
    }
    return succeeded && lb_lay_travel(evaluator, error);
}

static bool make_room(lb_evaluator *evaluator, lb_error *error) {
    lb_pose **poses[] = {&evaluator->pose, &evaluator->layer_pose, &evaluator->difference};
    for (size_t i = 0; i < LB_COUNT_OF(poses); i++) {
        *poses[i] = lb_new_pose(evaluator->skeleton, evaluator->arena, error);
        if (!*poses[i]) {
            return false;
        }
    }
    evaluator->lines = LB_NEW(evaluator->arena, lb_debug_line, (size_t)evaluator->def.line_capacity, error);
    return evaluator->lines != NULL;
}

// A block that does not play is linked too, so that muting hides no fault.
static bool link_node(lb_evaluator *evaluator, lb_live_block *live, const lb_context *context) {
    const lb_node_linking linking = {evaluator,           live->layer,      live->block,
                                     evaluator->skeleton, evaluator->arena, context};
    bool succeeded = !live->type->link || live->type->link(&live->node, lb_block_node_def(live->block), &linking);
    if (succeeded && live->plays && live->type->steer) {
        lb_add_steering(evaluator, live);
    }
    if (succeeded && live->plays && live->type->apply) {
        live->until = live->node.lasts ? INFINITY : live->until;
        succeeded = (live->node.state_size == 0 || lb_add_simulation(evaluator, live, context->error)) &&
                    enter_in_spans(evaluator, live, context->error);
    }
    return succeeded || lb_fail_in_node(evaluator->composition, live->layer, live->block, context->error);
}

static int compare_steering(const void *first, const void *second) {
    const lb_live_block *a = *(lb_live_block *const *)first, *b = *(lb_live_block *const *)second;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from) : a->rank - b->rank;
}

// Steering comes first, and the rest from the bottom up, so that a node may evaluate what lies below it as it links.
static bool link_nodes(lb_evaluator *evaluator, const lb_context *context) {
    const lb_block_list order = evaluator->order;
    lb_live_block **steering = evaluator->steering.items;
    size_t count = 0;
    for (int32_t i = 0; i < order.count; i++) {
        if (order.items[i]->type->steer) {
            steering[count++] = order.items[i];
        }
    }
    qsort((void *)steering, count, sizeof(void *), compare_steering);
    bool succeeded = true;
    for (size_t i = 0; succeeded && i < count; i++) {
        succeeded = link_node(evaluator, steering[i], context);
    }
    for (int32_t i = 0; succeeded && i < order.count; i++) {
        succeeded = order.items[i]->type->steer || link_node(evaluator, order.items[i], context);
    }
    return succeeded;
}

lb_evaluator *lb_create_evaluator(lb_arena *arena, const lb_document *composition, const lb_evaluator_def *def,
                                  const lb_context *context) {
    lb_error *error = context->error;
    const lb_doc_composition *value = lb_composition_of(composition);
    if (!value) {
        lb_error_set(error, LB_ERROR_ARGUMENT, "it is not a composition");
        return NULL;
    }
    lb_evaluator *evaluator = LB_NEW(arena, lb_evaluator, 1, error);
    if (!evaluator || !lb_arena_hold(arena, composition->arena, error)) {
        return NULL;
    }
    const char *path = lb_lone_asset(composition)->path;
    *evaluator = (lb_evaluator){arena,
                                *def,
                                value,
                                .path = path ? path : "",
                                .duration = lb_composition_duration(value),
                                .file_indices = {.arena = arena},
                                .step = -1,
                                .farthest_step = -1};
    evaluator->real_path = lb_real_path(arena, evaluator->path, error);
    bool succeeded = evaluator->real_path && check_nesting(evaluator, error) && list_blocks(evaluator, error) &&
                     lb_link_character(evaluator, context) && lb_link_objects(evaluator, context) &&
                     make_room(evaluator, error) && lay_clips(evaluator, error) && link_nodes(evaluator, context);
    if (!succeeded && evaluator->path[0]) {
        lb_error_prefix(error, "%s", evaluator->path);
    }
    return succeeded ? evaluator : NULL;
}

const lb_doc_composition *lb_evaluator_composition(const lb_evaluator *evaluator) {
    return evaluator->composition;
}

const lb_document *lb_evaluator_model(const lb_evaluator *evaluator) {
    return evaluator->character;
}

const lb_pack *lb_evaluator_pack(const lb_evaluator *evaluator) {
    return evaluator->pack;
}

bool lb_evaluator_plays(const lb_evaluator *evaluator, const lb_comp_block *block) {
    const lb_live_block *live = lb_find_live_block(evaluator, block);
    return live && live->plays;
}
