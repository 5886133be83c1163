// Sampling and blending into a pose.
#include "core/matrix.h"
#include "runtime/pose/clip.h"
#include "runtime/pose/pose.h"
#include "runtime/pose/stretch.h"

// Keeps every sum of weights finite.
#define HEAVIEST_WEIGHT 1e18f

static bool shares_skeleton(const lb_pose *pose, const lb_skeleton *other) {
    return lb_skeleton_matches(pose->skeleton, other->signature, &other->shape);
}

static bool is_valid(const lb_pose *pose, const lb_blend_input *input, bool is_first) {
    if ((unsigned)input->mode > LB_BLEND_ADD || (input->mask && !shares_skeleton(pose, input->mask->skeleton))) {
        return false;
    }
    if (input->clip) {
        return lb_skeleton_matches(pose->skeleton, input->clip->signature, &input->clip->shape);
    }
    return input->pose && shares_skeleton(pose, input->pose->skeleton) && (input->pose != pose || is_first);
}

static float weight_of(const lb_blend_input *input) {
    return input->weight < HEAVIEST_WEIGHT ? input->weight : HEAVIEST_WEIGHT;
}

static lb_pose_view whole(const lb_pose *pose, const float *rows) {
    return (lb_pose_view){{rows, rows}, pose->skeleton->one_part};
}

// A clip's varying units go to `room`.
static lb_pose_view view_input(const lb_pose *pose, const lb_blend_input *input, float *room) {
    if (!input->clip) {
        return whole(pose, input->pose->rows);
    }
    return lb_sample_stretched(pose->skeleton, input->clip, input->clip, input->time, LB_STRETCH_IN_FULL, room);
}

// Each input takes its part of the weight so far, which leaves the weighted average.
static lb_shares join_total(const lb_pose *pose, const lb_blend_input *input) {
    float weight = weight_of(input);
    const float *mask = input->mask ? input->mask->weights : NULL;
    for (size_t i = 0; i < pose->skeleton->shape.weight_count; i++) {
        float own = mask ? weight * mask[i] : weight;
        pose->totals[i] += own;
        pose->shares[i] = own > 0 ? own / pose->totals[i] : 0;
    }
    return (lb_shares){pose->shares, 0};
}

static bool is_mixed(const lb_blend_input *input) {
    return input->mode == LB_BLEND_MIX && input->weight > 0;
}

// Returns the average of the mixed inputs, of which the last is at `last`. It need not be in the pose's rows yet.
static lb_pose_view average(lb_pose *pose, const lb_blend_input *inputs, int32_t last, bool has_masks) {
    const lb_skeleton *skeleton = pose->skeleton;
    lb_pose_view result = whole(pose, skeleton->rest);
    for (size_t i = 0; has_masks && i < skeleton->shape.weight_count; i++) {
        pose->totals[i] = 0;
    }
    float total = 0;
    for (int32_t i = 0; i <= last; i++) {
        const lb_blend_input *input = &inputs[i];
        if (!is_mixed(input)) {
            continue;
        }
        bool replaces = total == 0 && !input->mask;
        total += weight_of(input);
        lb_shares shares = has_masks ? join_total(pose, input) : (lb_shares){NULL, weight_of(input) / total};
        if (replaces) {
            result = view_input(pose, input, pose->rows);
        } else {
            lb_pose_view next = view_input(pose, input, pose->scratch);
            skeleton->kernels->mix(&skeleton->shape, &result, &next, shares, i == last, pose->rows);
            result = whole(pose, pose->rows);
        }
    }
    return result;
}

static lb_shares layer_shares(const lb_pose *pose, const lb_blend_input *input) {
    float weight = input->mode == LB_BLEND_OVERRIDE && input->weight > 1 ? 1 : weight_of(input);
    return (lb_shares){input->mask ? lb_scale_weights(input->mask, weight, pose->shares) : NULL, weight};
}

static void apply_layer(lb_pose *pose, const lb_blend_input *input) {
    const lb_skeleton *skeleton = pose->skeleton;
    lb_pose_view layer = view_input(pose, input, pose->scratch);
    if (input->mode == LB_BLEND_ADD) {
        skeleton->kernels->add(&skeleton->shape, &layer, layer_shares(pose, input), pose->rows);
    } else {
        lb_pose_view below = whole(pose, pose->rows);
        skeleton->kernels->mix(&skeleton->shape, &below, &layer, layer_shares(pose, input), true, pose->rows);
    }
}

lb_result lb_pose_blend(lb_pose *pose, const lb_blend_input *inputs, int32_t count) {
    int32_t last_mixed = LB_NONE;
    bool has_masks = false;
    bool has_layers = false;
    for (int32_t i = 0; i < count; i++) {
        if (!(inputs[i].weight > 0)) {
            continue;
        }
        if (!is_valid(pose, &inputs[i], i == 0 && inputs[i].mode == LB_BLEND_MIX)) {
            return LB_ERROR_ARGUMENT;
        }
        last_mixed = is_mixed(&inputs[i]) ? i : last_mixed;
        has_masks |= is_mixed(&inputs[i]) && inputs[i].mask;
        has_layers |= !is_mixed(&inputs[i]);
    }
    lb_pose_view result = average(pose, inputs, last_mixed, has_masks);
    if (result.rows[0] != pose->rows) {
        pose->skeleton->kernels->gather(&pose->skeleton->shape, &result, pose->rows);
    }
    for (int32_t i = 0; has_layers && i < count; i++) {
        if (inputs[i].weight > 0 && !is_mixed(&inputs[i])) {
            apply_layer(pose, &inputs[i]);
        }
    }
    return LB_OK;
}

lb_result lb_pose_sample(lb_pose *pose, const lb_clip *clip, double time) {
    const lb_blend_input input = {.clip = clip, .time = time, .weight = 1};
    return lb_pose_blend(pose, &input, 1);
}

static float scale_ratio(float scale, float reference) {
    return isfinite(scale / reference) ? scale / reference : 1;
}

lb_result lb_pose_subtract(lb_pose *pose, const lb_pose *reference) {
    if (!shares_skeleton(pose, reference->skeleton)) {
        return LB_ERROR_ARGUMENT;
    }
    const lb_pose_shape *shape = &pose->skeleton->shape;
    for (lb_joint_id joint = 0; joint < shape->joint_count; joint++) {
        lb_transform own = lb_rows_get(shape, pose->rows, joint);
        lb_transform base = lb_rows_get(shape, reference->rows, joint);
        lb_transform difference = {
            lb_vec3_subtract(own.translation, base.translation),
            lb_quat_normalize(lb_quat_multiply(lb_quat_inverse(base.rotation), own.rotation)),
            {scale_ratio(own.scale.x, base.scale.x), scale_ratio(own.scale.y, base.scale.y),
             scale_ratio(own.scale.z, base.scale.z)},
        };
        lb_rows_set(shape, pose->rows, joint, &difference);
    }
    for (size_t i = shape->curves; i < shape->size; i++) {
        pose->rows[i] -= reference->rows[i];
    }
    return LB_OK;
}
