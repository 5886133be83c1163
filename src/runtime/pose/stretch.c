#include "runtime/pose/stretch.h"

#include "core/definition.h"
#include "core/scalar.h"
#include "runtime/pose/pose.h"

void lb_init_stretch_def(lb_stretch_def *def, uint32_t size) {
    const lb_stretch_def defaults = {.near_distance = 15, .far_distance = 60, .mid_frames = 2};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

bool lb_clip_has_stretch(const lb_clip *clip) {
    return clip->stretch.channel_count > 0;
}

bool lb_choose_stretch_step(const lb_stretch_def *def, float distance, int32_t *step) {
    lb_stretch_def own = lb_default_stretch_def();
    lb_error unused;
    if (!lb_definition_read(&own, sizeof own, def, &unused) || isnan(distance) || own.mid_frames < 1 ||
        !(own.near_distance >= 0 && own.far_distance >= own.near_distance)) {
        return false;
    }
    *step = distance <= own.near_distance  ? LB_STRETCH_IN_FULL
            : distance <= own.far_distance ? own.mid_frames
                                           : LB_STRETCH_AT_REST;
    return true;
}

static float length_at(const float *x) {
    return lb_vec3_length((lb_vec3){x[0], x[LB_LANES], x[2 * LB_LANES]});
}

// A value too large for a float leaves the joint as it is.
static void set_channel(const lb_skeleton *skeleton, lb_stretch_channel channel, float multiple, float *rows) {
    if (channel.axis != LB_STRETCH_OF_LENGTH) {
        size_t offset = lb_scale_offset(&skeleton->shape, channel.joint) + channel.axis * LB_LANES;
        float scale = skeleton->rest[offset] * multiple;
        rows[offset] = isfinite(scale) ? scale : rows[offset];
        return;
    }
    size_t offset = lb_translation_offset(&skeleton->shape, channel.joint);
    float length = length_at(rows + offset), wanted = length_at(skeleton->rest + offset) * multiple;
    float factor = length > 0 ? wanted / length : 1;
    for (size_t axis = 0; isfinite(factor) && axis < 3; axis++) {
        rows[offset + axis * LB_LANES] *= factor;
    }
}

static void apply(const lb_skeleton *skeleton, const lb_stretch_frames *stretch, double time, int32_t step,
                  float *rows) {
    int32_t frame = step == LB_STRETCH_AT_REST ? 0 : lb_find_time(stretch->times, stretch->frame_count, time);
    frame -= step > 0 ? frame % step : 0;
    const double *times = stretch->times + frame;
    bool is_between = step == LB_STRETCH_IN_FULL && frame + 1 < stretch->frame_count && time > times[0];
    float share = is_between ? (float)((time - times[0]) / (times[1] - times[0])) : 0;
    const float *values = stretch->values + (size_t)frame * (size_t)stretch->channel_count;
    for (int32_t i = 0; i < stretch->channel_count; i++) {
        float multiple = step == LB_STRETCH_AT_REST ? 1 : values[i];
        multiple += is_between ? (values[i + stretch->channel_count] - multiple) * share : 0;
        set_channel(skeleton, stretch->channels[i], multiple, rows);
    }
}

lb_pose_view lb_stretch_view(const lb_skeleton *skeleton, lb_pose_view view, const lb_stretch_frames *stretch,
                             double time, int32_t step, float *rows) {
    skeleton->kernels->gather(&skeleton->shape, &view, rows);
    apply(skeleton, stretch, time, step, rows);
    return (lb_pose_view){{rows, rows}, skeleton->one_part};
}

lb_result lb_pose_set_stretch(lb_pose *pose, const lb_clip *clip, double time, const lb_stretch_def *def,
                              float distance) {
    int32_t step;
    if (!lb_skeleton_matches(pose->skeleton, clip->signature, &clip->shape) ||
        !lb_choose_stretch_step(def, distance, &step)) {
        return LB_ERROR_ARGUMENT;
    }
    if (lb_clip_has_stretch(clip)) {
        apply(pose->skeleton, &clip->stretch, lb_clamp(time, 0, clip->duration), step, pose->rows);
    }
    return LB_OK;
}
