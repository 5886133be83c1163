// Applying a clip's stretch metadata. A level of detail is a step: one of these, or how many frames each value holds.
#ifndef LB_RUNTIME_POSE_STRETCH_H
#define LB_RUNTIME_POSE_STRETCH_H

#include "limber/stretch.h"
#include "runtime/pose/clip.h"
#include "runtime/pose/skeleton.h"

#define LB_STRETCH_IN_FULL 0
#define LB_STRETCH_AT_REST (-1)

/// False, changing nothing, if the definition or the distance is not valid.
bool lb_choose_stretch_step(const lb_stretch_def *def, float distance, int32_t *step);

/// Brings all of a view into `rows`, and applies the metadata there.
lb_pose_view lb_stretch_view(const lb_skeleton *skeleton, lb_pose_view view, const lb_stretch_frames *stretch,
                             double time, int32_t step, float *rows);

/// lb_clip_sample(), with the metadata of `stretching`.
static inline lb_pose_view lb_sample_stretched(const lb_skeleton *skeleton, const lb_clip *clip,
                                               const lb_clip *stretching, double time, int32_t step, float *rows) {
    lb_pose_view view = lb_clip_sample(clip, skeleton->kernels, time, rows);
    return stretching->stretch.channel_count == 0 || clip->additive
               ? view
               : lb_stretch_view(skeleton, view, &stretching->stretch, time, step, rows);
}

#endif
