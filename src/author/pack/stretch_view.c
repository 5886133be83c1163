#include "author/pack/stretch_view.h"

#include "author/stretch.h"
#include "core/scalar.h"

#include <stdlib.h>

#define HIGHEST_RATE 240
#define MOST_VALUES (1 << 27)
/// Times nearer than this share of a frame are one.
#define SAME_TIME 1e-3

typedef struct columns {
    lb_stretch_channel *channels;
    const lb_curve **curves;
    int32_t count;
} columns;

static bool find_columns(const lb_doc_clip *clip, const lb_binding *binding, const lb_clip *view, lb_arena *arena,
                         columns *all, lb_error *error) {
    size_t most = (size_t)clip->track_count;
    all->channels = LB_NEW(arena, lb_stretch_channel, most, error);
    all->curves = all->channels ? LB_NEW(arena, const lb_curve *, most, error) : NULL;
    for (int32_t t = 0; all->curves && t < clip->track_count; t++) {
        const lb_track *track = &clip->tracks[t];
        int32_t axis = track->curves[0] ? lb_stretch_track_axis(track) : LB_NONE;
        int32_t node = axis == LB_NONE ? LB_NONE : lb_model_find_node(binding->model, track->path);
        lb_joint_id joint = node == LB_NONE ? LB_NONE : binding->joint_of_node[node];
        // What the travelling joint keeps of its translation is no bone's length.
        if (joint != LB_NONE && !(axis == LB_STRETCH_OF_LENGTH && view->travel && view->travel->joint == joint)) {
            all->channels[all->count] = (lb_stretch_channel){joint, (uint32_t)axis};
            all->curves[all->count++] = track->curves[0];
        }
    }
    return all->curves != NULL;
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static bool repeats_times(const columns *all, int32_t index) {
    return index > 0 && lb_curve_same_times(all->curves[index], all->curves[index - 1]);
}

static bool choose_times(const lb_doc_clip *clip, const columns *all, lb_arena *arena, lb_stretch_frames *frames,
                         lb_error *error) {
    double rate = lb_min(clip->frame_rate, HIGHEST_RATE);
    size_t grid = (size_t)ceil(clip->duration * rate) + 1, most = grid, count = 0;
    for (int32_t i = 0; i < all->count; i++) {
        most += repeats_times(all, i) ? 0 : (size_t)lb_curve_key_count(all->curves[i]);
    }
    if (most > MOST_VALUES / (size_t)all->count) {
        return lb_fail(error, LB_ERROR_LIMIT, "its stretch metadata has more values than the limit of %d", MOST_VALUES);
    }
    double *times = LB_NEW(arena, double, most, error);
    if (!times) {
        return false;
    }
    for (; count < grid; count++) {
        times[count] = lb_min((double)count / rate, clip->duration);
    }
    for (int32_t i = 0; i < all->count; i++) {
        for (int32_t k = repeats_times(all, i) ? 0 : lb_curve_key_count(all->curves[i]); k > 0; k--) {
            times[count++] = lb_clamp(lb_curve_key(all->curves[i], k - 1).time, 0, clip->duration);
        }
    }
    qsort(times, count, sizeof *times, compare_times);
    frames->times = times;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || times[i] - times[frames->frame_count - 1] > SAME_TIME / rate) {
            times[frames->frame_count++] = times[i];
        }
    }
    return true;
}

bool lb_view_stretch(const lb_doc_clip *clip, const lb_binding *binding, lb_arena *arena, lb_clip *view,
                     lb_error *error) {
    columns all = {0};
    if (lb_has_stretch(clip) && !find_columns(clip, binding, view, arena, &all, error)) {
        return false;
    }
    if (all.count == 0) {
        return true;
    }
    lb_stretch_frames frames = {.channels = all.channels, .channel_count = all.count};
    float *values = choose_times(clip, &all, arena, &frames, error)
                        ? LB_NEW(arena, float, (size_t)frames.frame_count *(size_t)all.count, error)
                        : NULL;
    frames.values = values;
    for (int32_t frame = 0; values && frame < frames.frame_count; frame++) {
        for (int32_t i = 0; i < all.count; i++, values++) {
            *values = (float)lb_curve_evaluate(all.curves[i], frames.times[frame]);
            if (!isfinite(*values)) {
                return lb_fail(error, LB_ERROR_INVALID, "its stretch metadata reaches values too large for a float");
            }
        }
    }
    view->stretch = frames;
    return values != NULL;
}
