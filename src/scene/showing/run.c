#include "scene/showing/run.h"

#include "core/hash.h"
#include "core/matrix.h"
#include "core/scalar.h"
#include "runtime/playback/placement.h"

static float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

lb_effect lb_run_at(const lb_effect_run *run, double time) {
    const lb_effect *from = &run->before.effect, *to = &run->now.effect;
    if (time >= run->now.time || time <= run->before.time) {
        return time >= run->now.time ? *to : *from;
    }
    float share = (float)((time - run->before.time) / (run->now.time - run->before.time));
    lb_effect effect = *to;
    lb_travel move = lb_travel_add(to->placement.position, from->placement.position, -1);
    effect.placement = (lb_placement){lb_travel_add(from->placement.position, move, share),
                                      lb_quat_slerp(from->placement.rotation, to->placement.rotation, share)};
    effect.scale = lb_vec3_lerp(from->scale, to->scale, share);
    effect.age = mix(from->age, to->age, share);
    effect.progress = mix(from->progress, to->progress, share);
    effect.weight = mix(from->weight, to->weight, share);
    effect.volume = mix(from->volume, to->volume, share);
    effect.pitch = mix(from->pitch, to->pitch, share);
    effect.amplitude = mix(from->amplitude, to->amplitude, share);
    effect.emission = mix(from->emission, to->emission, share);
    effect.property = mix(from->property, to->property, share);
    lb_transform first = lb_matrix_to_transform(&from->local), last = lb_matrix_to_transform(&to->local);
    effect.local = lb_matrix_from_transform(
        &(lb_transform){.translation = lb_vec3_lerp(first.translation, last.translation, share),
                        .rotation = lb_quat_slerp(first.rotation, last.rotation, share),
                        .scale = lb_vec3_lerp(first.scale, last.scale, share)});
    return effect;
}

float lb_left_after(double stop, double tail, double time) {
    return time < stop ? 1 : tail > 0 ? (float)lb_max(1 - (time - stop) / tail, 0) : 0;
}

lb_matrix lb_run_matrix(const lb_effect_run *run, double time, lb_travel *origin) {
    const lb_effect effect = lb_run_at(run, time);
    const lb_effect_owner *owner = run->owner;
    if (run->def.space == LB_EFFECT_FOLLOWS && owner->joints) {
        *origin = owner->origin;
        return lb_matrix_multiply(effect.joint == LB_NONE ? &owner->frame : &owner->joints[effect.joint],
                                  &effect.local);
    }
    *origin = effect.placement.position;
    return lb_matrix_from_transform(&(lb_transform){.rotation = effect.placement.rotation, .scale = effect.scale});
}

float lb_effect_chance(uint32_t seed, int64_t index, uint32_t purpose) {
    return (float)(lb_hash(&index, sizeof index, (uint64_t)seed << 32 | purpose) >> 40) * 0x1p-24f;
}
