#include "author/muscles/follow_timing.h"

#include "author/keying/overwrite.h"

#include <math.h>
#include <string.h>

/// A curve moves if it varies by more than this, and fits another if it stays within this share of how it varies.
#define LEAST_MOTION 1e-3
#define FITTING_SHARE 0.02

/// The original's time is `start` and `rate` times the edited clip's.
typedef struct timing {
    double start, rate;
} timing;

/// 1 if the curve moves as the old one does under the timing, -1 if it does not, and 0 if neither moves.
static int vote_of(const lb_curve *curve, const lb_curve *old, timing guess, lb_sample_times times) {
    double low = INFINITY, high = -INFINITY, miss = 0;
    for (int32_t i = 0; i < times.count; i++) {
        double value = lb_curve_evaluate(curve, times.times[i]);
        double expected = lb_curve_evaluate(old, guess.start + guess.rate * times.times[i]);
        low = fmin(low, expected);
        high = fmax(high, expected);
        miss = fmax(miss, fabs(value - expected));
    }
    if (high - low < LEAST_MOTION) {
        return miss < LEAST_MOTION ? 0 : -1;
    }
    return miss < FITTING_SHARE * (high - low) ? 1 : -1;
}

static bool fits(const lb_doc_clip *played, const lb_doc_clip *edited, timing guess, lb_sample_times times) {
    int32_t votes = 0;
    for (const lb_track *old = played->tracks; old < played->tracks + played->track_count; old++) {
        for (const lb_track *track = edited->tracks; track < edited->tracks + edited->track_count; track++) {
            bool is_same = track->type == LB_TRACK_QUATERNION && old->type == track->type &&
                           strcmp(track->path, old->path) == 0 && strcmp(track->property, old->property) == 0;
            for (int32_t c = 0; is_same && c < track->curve_count; c++) {
                votes +=
                    track->curves[c] && old->curves[c] ? vote_of(track->curves[c], old->curves[c], guess, times) : 0;
            }
        }
    }
    return votes > 0;
}

static bool add_sampled(lb_doc_clip *clip, const lb_track *old, timing found, lb_sample_times times, float *values,
                        lb_error *error) {
    lb_curve_source keys = {.count = 1, .times = times.times, .values = values, .value_stride = 1};
    for (int32_t i = 0; i < times.count; i++) {
        values[i] = (float)lb_curve_evaluate(old->curves[0], found.start + found.rate * times.times[i]);
        keys.count = values[i] == values[0] ? keys.count : times.count;
    }
    lb_track *track = lb_doc_clip_add_track(clip, "", old->property, LB_TRACK_FLOAT, 1, error);
    return track && lb_track_set_curves(track, clip->arena, &keys, error);
}

const lb_doc_clip *lb_follow_timing(const lb_doc_clip *original, const lb_doc_clip *played, const lb_doc_clip *edited,
                                    lb_arena *arena, lb_error *error) {
    lb_sample_times times;
    if (!lb_frame_times(0, edited->duration, edited->frame_rate, arena, &times, error)) {
        return NULL;
    }
    timing found = {edited->source_start - original->source_start, 1};
    if (!fits(played, edited, found, times)) {
        found = (timing){0, edited->duration > 0 ? original->duration / edited->duration : 1};
        if (!fits(played, edited, found, times)) {
            return original;
        }
    }
    lb_doc_clip draft = *edited;
    draft.track_count = 0;
    float *values = LB_NEW(arena, float, (size_t)times.count, error);
    lb_doc_clip *clip = values ? lb_doc_clip_copy(arena, &draft, error) : NULL;
    for (const lb_track *old = original->tracks; clip && old < original->tracks + original->track_count; old++) {
        if (!old->path[0] && old->type == LB_TRACK_FLOAT && old->curves[0] &&
            !add_sampled(clip, old, found, times, values, error)) {
            return NULL;
        }
    }
    return clip && lb_doc_clip_finish(clip, error) ? clip : NULL;
}
