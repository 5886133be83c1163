#include "author/waveform.h"

#include "core/scalar.h"

/// The most places at which the speed is taken for one level.
#define MOST_STEPS 7

static double change_of(const lb_track *track, double from, double to, bool of_rotations) {
    if (track->type == LB_TRACK_QUATERNION || track->type == LB_TRACK_EULER) {
        return of_rotations ? lb_quat_angle(lb_track_rotation(track, from), lb_track_rotation(track, to)) : 0;
    }
    double change = 0;
    for (int32_t i = 0; !of_rotations && i < track->curve_count; i++) {
        const lb_curve *curve = track->curves[i];
        change += curve ? fabs(lb_curve_evaluate(curve, to) - lb_curve_evaluate(curve, from)) : 0;
    }
    return change;
}

/// The greatest level that is less than `bound`, or 0.
static float greatest_below(const float *levels, int32_t count, float bound) {
    float greatest = 0;
    for (int32_t i = 0; i < count; i++) {
        greatest = levels[i] < bound && levels[i] > greatest ? levels[i] : greatest;
    }
    return greatest;
}

/// Returns the greatest.
static float measure_changes(const lb_doc_clip *clip, bool of_rotations, float *levels, int32_t count) {
    // A longer step than a few frames would miss a swing that comes back.
    const double length = clip->duration / count, longest_step = 4 / clip->frame_rate;
    const int32_t steps = (int32_t)lb_clamp(ceil(length / longest_step), 1, MOST_STEPS);
    const double reach = lb_min(length / steps, longest_step) / 2;
    for (int32_t i = 0; i < count; i++) {
        double change = 0;
        for (int32_t track = 0; track < clip->track_count; track++) {
            for (int32_t step = 0; step < steps; step++) {
                const double time = length * (i + (step + 0.5) / steps);
                change += change_of(&clip->tracks[track], time - reach, time + reach, of_rotations);
            }
        }
        levels[i] = (float)lb_min(change, 1e30);
    }
    return greatest_below(levels, count, INFINITY);
}

void lb_clip_energy(const lb_doc_clip *clip, float *levels, int32_t count) {
    float peak = measure_changes(clip, true, levels, count);
    if (peak == 0) {
        peak = measure_changes(clip, false, levels, count);
    }
    for (int32_t i = 0; i < count / 50 && greatest_below(levels, count, peak) > 0; i++) {
        peak = greatest_below(levels, count, peak);
    }
    for (int32_t i = 0; peak > 0 && i < count; i++) {
        levels[i] = (float)lb_min(levels[i] / peak, 1);
    }
}

static const lb_curve *first_moving_curve(const lb_doc_clip *clip, double *low, double *high) {
    for (const lb_track *track = clip->tracks; track && track < clip->tracks + clip->track_count; track++) {
        for (int32_t i = 0; i < track->curve_count; i++) {
            const lb_keys *keys = track->curves[i] ? lb_curve_keys(track->curves[i]) : NULL;
            *low = INFINITY;
            *high = -INFINITY;
            for (int32_t run = 0; keys && run < keys->run_count; run++) {
                *low = lb_min(*low, keys->runs[run].low);
                *high = lb_max(*high, keys->runs[run].high);
            }
            if (*high > *low) {
                return track->curves[i];
            }
        }
    }
    return NULL;
}

void lb_clip_first_curve(const lb_doc_clip *clip, float *levels, int32_t count) {
    double low = 0, high = 0;
    const lb_curve *curve = first_moving_curve(clip, &low, &high);
    for (int32_t i = 0; i < count; i++) {
        const double time = clip->duration * (i + 0.5) / count;
        const double level = curve ? (lb_curve_evaluate(curve, time) - low) / (high - low) : 0.5;
        levels[i] = (float)lb_clamp(level, 0, 1);
    }
}
