#include "author/composition/solving/effect_place.h"

#include "author/composition/effect_blocks.h"
#include "core/names.h"

#include <math.h>
#include <string.h>

typedef struct stage {
    const lb_effect_place *place;
    const lb_node_call *call;
} stage;

static const lb_comp_block *find_effect(const lb_doc_composition *composition, const char *name, lb_error *error) {
    lb_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; i < composition->layer_count; i++) {
        for (int32_t j = 0; j < composition->layers[i].block_count; j++) {
            const lb_comp_block *block = &composition->layers[i].blocks[j];
            if (!lb_is_effect_block(block)) {
                continue;
            }
            if (strcmp(block->name, name) == 0) {
                return block;
            }
            lb_suggestion_offer(&suggestion, block->name);
        }
    }
    lb_report_unknown(&suggestion, "the composition", "effect", error);
    return NULL;
}

static void destroy_manifest(void *manifest) {
    lb_destroy_manifest(manifest);
}

bool lb_link_effect_place(lb_effect_place *place, const char *name, const lb_node_linking *linking) {
    lb_error *error = linking->context->error;
    const lb_doc_composition *composition = lb_evaluator_composition(linking->evaluator);
    const lb_comp_block *block = find_effect(composition, name, error);
    if (!block) {
        return false;
    }
    lb_effect_def effect = lb_block_effect(block);
    const lb_effect_def *effects = &effect;
    lb_manifest_def def = lb_default_manifest_def();
    def.seed = composition->seed;
    def.allocator = *lb_arena_allocator(linking->arena);
    def.skeleton = linking->skeleton;
    def.effects = &effects;
    def.effect_count = 1;
    if (!lb_resolve_effect_bones(&effect, linking->evaluator, linking->arena, error) ||
        lb_create_manifest(&def, &place->manifest, error) != LB_OK ||
        !lb_arena_defer(linking->arena, destroy_manifest, place->manifest, error)) {
        return lb_fail_in(error, "the effect \"%.80s\"", name);
    }
    bool stays = block->duration > 0 ? effect.kind == LB_EFFECT_SPAWN && !effect.stop_at_end
                                     : effect.kind == LB_EFFECT_SPAWN || effect.loop;
    place->from = lb_evaluator_plays(linking->evaluator, block) ? block->start : INFINITY;
    place->until = stays ? INFINITY : block->start + block->duration;
    if (effect.space != LB_EFFECT_STANDS) {
        return true;
    }
    const lb_composed start = lb_evaluate_below(linking->evaluator, linking->block, block->start);
    place->placement = start.placement;
    place->model = lb_arena_copy(linking->arena, lb_pose_to_model(start.pose),
                                 (size_t)linking->skeleton->shape.joint_count, sizeof(lb_matrix), error);
    return place->model != NULL;
}

static const lb_matrix *pose_at(void *user, double time, lb_placement *placement) {
    (void)time;
    const stage *own = user;
    *placement = own->place->model ? own->place->placement : own->call->placement;
    return own->place->model ? own->place->model : lb_pose_to_model(own->call->pose);
}

lb_placement lb_effect_placement(const lb_effect_place *place, const lb_node_call *call) {
    stage own = {place, call};
    return lb_manifest_effect_at(place->manifest, 0, call->time, (lb_effect_stage){pose_at, &own}).placement;
}
