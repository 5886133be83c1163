// Asking about a manifest's effects at any time, with no animator.
#include "runtime/effects/moment.h"

#include "core/scalar.h"

#include <math.h>

static lb_effect_scene scene_at(lb_effect_stage stage, double time) {
    lb_effect_scene scene = {.placement.rotation.w = 1};
    scene.model = stage.pose_at ? stage.pose_at(stage.user, time, &scene.placement) : NULL;
    return scene;
}

// An effect's times are floats, so that 0.1 is to meet a start of 0.1f.
static float as_authored(double time) {
    return (float)lb_clamp(time, -1e30, 1e30);
}

static float end_of(const lb_effect_def *def) {
    return lb_is_endless(def) ? INFINITY : def->start + def->duration;
}

lb_effect lb_manifest_effect_at(const lb_manifest *manifest, int32_t index, double time, lb_effect_stage stage) {
    if (index < 0 || index >= manifest->count || !isfinite(time)) {
        return (lb_effect){.placement.rotation.w = 1, .index = LB_NONE, .joint = LB_NONE};
    }
    const lb_linked_effect *linked = &manifest->effects[index];
    const lb_effect_def *def = &linked->def;
    lb_effect_scene scene = {.placement.rotation.w = 1};
    scene = def->space == LB_EFFECT_STANDS || def->turns_with_character ? scene_at(stage, def->start) : scene;
    const lb_effect_origin origin = lb_begin_effect(manifest, linked, 0, false, &scene);
    scene = def->space == LB_EFFECT_FOLLOWS ? scene_at(stage, time) : scene;
    double age = as_authored(time) == def->start ? 0 : lb_clamp(time, -1e30, 1e30) - def->start;
    lb_effect effect = lb_effect_moment(linked, &origin, age, &scene);
    effect.id = (uint64_t)linked->id << 32 | (uint32_t)index;
    effect.index = index;
    effect.is_over = as_authored(time) >= end_of(def);
    return effect;
}

int32_t lb_manifest_effects_at(const lb_manifest *manifest, double time, double linger, lb_effect_stage stage,
                               lb_effect *effects, int32_t capacity) {
    float now = as_authored(time), earliest = as_authored(time - lb_max(linger, 0));
    int32_t range[2], count = 0;
    lb_effects_between(manifest, earliest - fabsf(earliest) * 1e-6f, now, range);
    for (int32_t i = range[0]; isfinite(time) && i < range[1]; i++) {
        if (end_of(&manifest->effects[i].def) >= earliest && count++ < capacity) {
            effects[count - 1] = lb_manifest_effect_at(manifest, i, time, stage);
        }
    }
    return count;
}
