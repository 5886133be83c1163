#include "runtime/effects/moment.h"

#include "core/hash.h"
#include "core/matrix.h"
#include "core/scalar.h"
#include "core/trig.h"
#include "runtime/playback/placement.h"
#include "runtime/pose/skeleton.h"

#define LOWEST_PITCH 0.01
/// A curve's values are kept within this, so that no product of them overflows.
#define LARGEST_FACTOR 1e6

static lb_matrix joint_matrix(const lb_effect_scene *scene, lb_joint_id joint) {
    return scene->model && joint != LB_NONE ? scene->model[joint] : LB_MATRIX_IDENTITY;
}

lb_effect_origin lb_begin_effect(const lb_manifest *manifest, const lb_linked_effect *effect, uint64_t variation,
                                 bool mirrored, const lb_effect_scene *scene) {
    const uint32_t identity[] = {(uint32_t)manifest->seed, effect->id};
    lb_effect_origin origin = {.placement = scene->placement,
                               .anchor = effect->anchor,
                               .space = effect->def.space,
                               .seed = (uint32_t)lb_hash(identity, sizeof identity, variation)};
    lb_matrix within;
    if (origin.space == LB_EFFECT_IN_WORLD) {
        origin.anchor = (lb_effect_anchor){LB_NONE, LB_MATRIX_IDENTITY};
    } else if (mirrored && lb_reflect_joint(manifest->skeleton, &origin.anchor.joint, &within)) {
        origin.anchor.offset = lb_matrix_multiply(&within, &origin.anchor.offset);
        origin.is_reflected = true;
    }
    origin.joint_matrix = joint_matrix(scene, origin.anchor.joint);
    return origin;
}

static float factor_at(lb_ramp curve, float progress) {
    return (float)lb_clamp(lb_ramp_value(curve, progress, 1), 0, LARGEST_FACTOR);
}

// Fades that overlap meet below 1.
static float weight_at(const lb_effect_def *def, double age) {
    if (def->duration == 0 && !lb_is_endless(def)) {
        return 1;
    }
    double rising = def->fade_in > 0 ? age / def->fade_in : 1;
    double falling = def->fade_out > 0 && def->duration > 0 ? (def->duration - age) / def->fade_out : 1;
    return (float)lb_clamp(lb_min(rising, falling), 0, 1);
}

// With no roll.
static lb_quat facing(lb_vec3 way) {
    double pitch = lb_atan2(-way.y, sqrt((double)way.x * way.x + (double)way.z * way.z));
    return lb_quat_multiply(lb_yaw_turn(lb_atan2(way.x, way.z)), lb_quat_from_axis_angle((lb_vec3){1, 0, 0}, pitch));
}

// In its joint's space, without its own scale.
static lb_matrix local_place(const lb_linked_effect *effect, const lb_effect_origin *origin, float progress) {
    const lb_effect_def *def = &effect->def;
    lb_transform own = {def->position, def->rotation, {origin->is_reflected ? -1 : 1, 1, 1}};
    if (def->path.count > 0) {
        const lb_spline_sample along = lb_sample_spline(&def->path, effect->distances, progress);
        own.translation = lb_vec3_add(own.translation, lb_quat_rotate(def->rotation, along.position));
        own.rotation = def->faces_path ? lb_quat_multiply(def->rotation, facing(along.direction)) : own.rotation;
    }
    const lb_matrix matrix = lb_matrix_from_transform(&own);
    return lb_matrix_multiply(&origin->anchor.offset, &matrix);
}

// Its own scale comes last, since one of 0 would leave no rotation to find.
static void place(lb_effect *result, const lb_linked_effect *effect, const lb_effect_origin *origin,
                  const lb_effect_scene *scene) {
    const lb_effect_def *def = &effect->def;
    bool follows = origin->space == LB_EFFECT_FOLLOWS;
    const lb_placement character = follows                             ? scene->placement
                                   : origin->space == LB_EFFECT_STANDS ? origin->placement
                                                                       : (lb_placement){.rotation.w = 1};
    const lb_matrix joint = follows ? joint_matrix(scene, origin->anchor.joint) : origin->joint_matrix;
    const lb_matrix local = local_place(effect, origin, result->progress), whole = lb_matrix_multiply(&joint, &local);
    const lb_transform in_model = lb_matrix_to_transform(&whole);
    const lb_vec3 at = in_model.translation;
    lb_transform scaling = LB_TRANSFORM_IDENTITY;
    scaling.scale = lb_vec3_scale(def->scale, def->scale_multiplier * factor_at(def->scale_curve, result->progress));
    const lb_matrix scale = lb_matrix_from_unit_transform(&scaling);
    result->placement = lb_placement_moved(character, (lb_placement){{at.x, at.y, at.z}, in_model.rotation});
    result->scale = lb_vec3_multiply(in_model.scale, scaling.scale);
    result->joint = origin->anchor.joint;
    result->local = lb_matrix_multiply(&local, &scale);
}

lb_effect lb_effect_moment(const lb_linked_effect *effect, const lb_effect_origin *origin, double age,
                           const lb_effect_scene *scene) {
    const lb_effect_def *def = &effect->def;
    float progress = def->duration > 0 ? (float)lb_clamp(age / def->duration, 0, 1) : 0, weight = weight_at(def, age);
    double variance = def->pitch_variance * (origin->seed * 0x1p-31 - 1);
    const lb_vec3 direction = lb_vec3_normalize(def->direction, (lb_vec3){0, 1, 0});
    lb_effect result = {
        .def = def,
        .seed = origin->seed,
        .age = (float)age,
        .progress = progress,
        .weight = weight,
        .volume = def->volume * factor_at(def->volume_curve, progress) * weight,
        .pitch = (float)lb_max(def->pitch * (1 + variance) * factor_at(def->pitch_curve, progress), LOWEST_PITCH),
        .amplitude = def->amplitude * factor_at(def->amplitude_curve, progress) * weight,
        .frequency = def->frequency * factor_at(def->frequency_curve, progress),
        .direction = def->turns_with_character ? lb_quat_rotate(origin->placement.rotation, direction) : direction,
        .emission = factor_at(def->emission_curve, progress) * weight,
        .property = lb_ramp_value(def->property_curve, progress, 1)};
    place(&result, effect, origin, scene);
    return result;
}
