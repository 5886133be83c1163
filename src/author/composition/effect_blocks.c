#include "author/composition/effect_blocks.h"

#include "author/anatomy/find_humanoid.h"
#include "author/composition/node.h"
#include "core/names.h"
#include "core/scalar.h"
#include "limber/attachments.h"

#include <stdlib.h>
#include <string.h>

/// Straight pieces for each stretch over which a weight and a curve are both smooth.
#define PIECES 8
/// A point this near to the line between its neighbours adds nothing.
#define STRAIGHT 1e-5f
/// Seconds within which a start counts as on a range's end.
#define SLACK 1e-6

extern const lb_node_type lb_effect_node;

bool lb_is_effect_block(const lb_comp_block *block) {
    return lb_block_node_type(block) == &lb_effect_node;
}

lb_effect_def lb_block_effect(const lb_comp_block *block) {
    const lb_table *table = lb_block_node(block)->table;
    int kind = 0;
    while (kind < LB_EFFECT_KIND_COUNT - 1 && lb_effect_kind_tables[kind] != table) {
        kind++;
    }
    lb_effect_def effect = lb_complete_effect((lb_effect_kind)kind, lb_block_node_def(block));
    effect.name = block->name;
    effect.start = (float)block->start;
    effect.duration = (float)block->duration;
    return effect;
}

static bool resolve_bone(const char **name, const lb_evaluator *evaluator, lb_arena *arena, lb_error *error) {
    const lb_skeleton *skeleton = lb_pack_skeleton(lb_evaluator_pack(evaluator));
    if (!(*name)[0] || lb_skeleton_find_socket(skeleton, *name) || lb_skeleton_find_joint(skeleton, *name) != LB_NONE) {
        return true;
    }
    const lb_model *model = lb_evaluator_model(evaluator)->model;
    for (int bone = LB_HUMAN_HIPS; bone < LB_HUMAN_BONE_COUNT; bone++) {
        lb_humanoid humanoid;
        if (strcmp(lb_human_bone_names[bone], *name) != 0) {
            continue;
        }
        if (!lb_find_humanoid(model, arena, &humanoid, error)) {
            return false;
        }
        if (humanoid.nodes[bone] != LB_NONE) {
            *name = model->nodes[humanoid.nodes[bone]].name;
            return true;
        }
    }
    lb_suggestion suggestion = {.typed = *name};
    for (int32_t node = 0; node < model->node_count; node++) {
        lb_suggestion_offer(&suggestion, model->nodes[node].name);
    }
    const char *best = suggestion.best;
    return lb_fail(error, LB_ERROR_INVALID, "the character has no bone or socket \"%.200s\"%s%.200s%s", *name,
                   best ? "; did you mean \"" : "", best ? best : "", best ? "\"?" : "");
}

bool lb_resolve_effect_bones(lb_effect_def *effect, const lb_evaluator *evaluator, lb_arena *arena, lb_error *error) {
    lb_effect_change *changes = LB_NEW(arena, lb_effect_change, (size_t)effect->change_count, error);
    if (!changes) {
        return false;
    }
    for (int32_t i = 0; i < effect->change_count; i++) {
        changes[i] = effect->changes[i];
        if (!resolve_bone(&changes[i].bone, evaluator, arena, error)) {
            return lb_fail_in(error, "/changes/%d/bone", i);
        }
    }
    effect->changes = changes;
    return resolve_bone(&effect->socket, evaluator, arena, error) || lb_fail_in(error, "/socket");
}

static int compare_places(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// The places from 0 to 1, in order, between which the curve and the block's weight are smooth.
static double *list_corners(const lb_comp_block *block, lb_ramp curve, lb_arena *arena, size_t *count,
                            lb_error *error) {
    *count = 4 + (size_t)curve.count + (size_t)block->weight_curve.count;
    double *corners = LB_NEW(arena, double, *count, error), *next = corners;
    if (!corners) {
        return NULL;
    }
    *next++ = 0;
    *next++ = 1;
    *next++ = (block->transition_in - block->cut_in) / block->duration;
    *next++ = 1 - (block->transition_out - block->cut_out) / block->duration;
    for (int32_t i = 0; i < curve.count; i++) {
        *next++ = curve.points[i].at;
    }
    for (int32_t i = 0; i < block->weight_curve.count; i++) {
        *next++ = block->weight_curve.points[i].at;
    }
    for (size_t i = 0; i < *count; i++) {
        corners[i] = lb_clamp(corners[i], 0, 1);
    }
    qsort(corners, *count, sizeof *corners, compare_places);
    return corners;
}

// Appends a point, in place of the last if that lies on the way to it.
static void extend(lb_ramp_point *points, int32_t *count, float at, float value) {
    if (*count >= 2) {
        const lb_ramp_point *before = &points[*count - 2], *last = &points[*count - 1];
        float share = at > before->at ? (last->at - before->at) / (at - before->at) : 0;
        *count -= fabsf(before->value + (value - before->value) * share - last->value) <= STRAIGHT;
    }
    points[(*count)++] = (lb_ramp_point){at, value, LB_EASE_LINEAR};
}

static bool weigh_by_time(lb_ramp *curve, float weight, const lb_comp_block *block, lb_arena *arena, lb_error *error) {
    size_t corner_count;
    const double *corners = list_corners(block, *curve, arena, &corner_count, error);
    lb_ramp_point *points = corners ? LB_NEW(arena, lb_ramp_point, corner_count * (PIECES + 1), error) : NULL;
    int32_t count = 0;
    for (size_t i = 1; points && i < corner_count; i++) {
        for (int piece = 0; piece <= PIECES && corners[i] > corners[i - 1]; piece++) {
            double at = piece < PIECES ? corners[i - 1] + (corners[i] - corners[i - 1]) * piece / PIECES : corners[i];
            // A step at the stretch's end belongs to the next.
            double inside = piece < PIECES ? at : lb_max(at - 1e-7, 0);
            float value = weight * lb_block_weight(block, block->start + inside * block->duration);
            extend(points, &count, (float)at, value * lb_ramp_value(*curve, (float)inside, 1));
        }
    }
    *curve = (lb_ramp){points, count};
    return points != NULL;
}

static bool weigh(lb_ramp *curve, const lb_comp_layer *layer, const lb_comp_block *block, lb_arena *arena,
                  lb_error *error) {
    if (block->duration > 0 && (block->transition_in > 0 || block->transition_out > 0 || block->weight_curve.count)) {
        return weigh_by_time(curve, layer->weight, block, arena, error);
    }
    float weight = layer->weight * block->weight * lb_ramp_value(block->weight_curve, 0, 1);
    if (weight == 1) {
        return true;
    }
    const lb_ramp whole = curve->count ? *curve : (lb_ramp){&(const lb_ramp_point){0, 1, LB_EASE_LINEAR}, 1};
    lb_ramp_point *points = LB_NEW(arena, lb_ramp_point, (size_t)whole.count, error);
    for (int32_t i = 0; points && i < whole.count; i++) {
        points[i] = whole.points[i];
        points[i].value *= weight;
    }
    *curve = (lb_ramp){points, whole.count};
    return points != NULL;
}

bool lb_compile_effect(const lb_evaluator *evaluator, const lb_comp_layer *layer, const lb_comp_block *block,
                       lb_arena *arena, lb_effect_def *effect, lb_error *error) {
    *effect = lb_block_effect(block);
    lb_ramp *const strengths[LB_EFFECT_KIND_COUNT] = {&effect->volume_curve,   &effect->amplitude_curve,
                                                      &effect->emission_curve, &effect->scale_curve,
                                                      &effect->scale_curve,    NULL};
    if (!lb_resolve_effect_bones(effect, evaluator, arena, error)) {
        return lb_fail_in_node(lb_evaluator_composition(evaluator), layer, block, error);
    }
    return !strengths[effect->kind] || weigh(strengths[effect->kind], layer, block, arena, error);
}

// Whether it can be taken up midway, without doing again what only its start does.
static bool is_sustained(const lb_effect_def *effect) {
    bool happens_once = effect->kind == LB_EFFECT_AUDIO || (effect->kind == LB_EFFECT_PARTICLES && !effect->continuous);
    return effect->kind != LB_EFFECT_SCRIPT && (effect->loop || !happens_once);
}

// What begins just as a range ends belongs to the next, unless it is a moment.
static bool lies_in_range(const lb_comp_block *block, double start, double end) {
    if (block->start >= start - SLACK) {
        return block->start <= (block->duration > 0 ? end - SLACK : end + SLACK);
    }
    const lb_effect_def effect = lb_block_effect(block);
    bool stays = (effect.loop && block->duration == 0) ||
                 (effect.kind == LB_EFFECT_SPAWN && (block->duration == 0 || !effect.stop_at_end));
    return is_sustained(&effect) && (stays || block->start + block->duration > start + SLACK);
}

static bool cut_to_range(lb_effect_def *effect, const lb_comp_block *block, double start, double end, lb_arena *arena,
                         lb_error *error) {
    // A spawned model that was left standing before the range is as it was at its end.
    double from = lb_clamp(start - block->start, 0, lb_max(block->duration - SLACK, 0));
    double to = lb_clamp(end - block->start, from, block->duration);
    effect->start = (float)lb_max(block->start - start, 0);
    effect->duration = (float)(to - from);
    return to - from >= block->duration - SLACK || lb_trim_effect(effect, block->duration, from, to, arena, error);
}

static int compare_starts(const void *a, const void *b) {
    const lb_effect_def *first = a, *second = b;
    return first->start != second->start ? (first->start > second->start ? 1 : -1) : strcmp(first->name, second->name);
}

bool lb_compile_effects(const lb_evaluator *evaluator, double start, double end, lb_arena *arena,
                        lb_effect_def **effects, int32_t *count, lb_error *error) {
    const lb_doc_composition *composition = lb_evaluator_composition(evaluator);
    const lb_comp_layer *layers = composition->layers;
    size_t most = 0;
    for (int32_t i = 0; i < composition->layer_count; i++) {
        for (int32_t j = 0; j < layers[i].block_count; j++) {
            most += lb_is_effect_block(&layers[i].blocks[j]);
        }
    }
    *effects = LB_NEW(arena, lb_effect_def, most, error);
    *count = 0;
    if (!*effects) {
        return false;
    }
    for (int32_t i = 0; i < composition->layer_count; i++) {
        for (int32_t j = 0; j < layers[i].block_count; j++) {
            const lb_comp_block *block = &layers[i].blocks[j];
            if (!lb_is_effect_block(block) || !lb_evaluator_plays(evaluator, block) ||
                layers[i].weight * block->weight == 0 || !lies_in_range(block, start, end)) {
                continue;
            }
            lb_effect_def *effect = &(*effects)[(*count)++];
            if (!lb_compile_effect(evaluator, &layers[i], block, arena, effect, error) ||
                !cut_to_range(effect, block, start, end, arena, error)) {
                return false;
            }
        }
    }
    qsort(*effects, (size_t)*count, sizeof **effects, compare_starts);
    return true;
}

bool lb_check_block_files(const lb_doc_composition *composition, const char *path, const lb_comp_layer *layer,
                          const lb_comp_block *block, lb_arena *scratch, const lb_context *context) {
    return lb_check_host_files(lb_block_node(block)->table, lb_block_node_def(block), path, scratch, context) ||
           lb_fail_in_node(composition, layer, block, context->error);
}
