// Stretch metadata: the lengths and scales that a baked clip gives its joints, and how finely they are applied.
// Sampling a clip applies it in full. These calls choose a coarser level for a character that is far from the viewer.
#ifndef LIMBER_STRETCH_H
#define LIMBER_STRETCH_H

#include "limber/animator.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The three levels of detail. Start from lb_default_stretch_def().
typedef struct lb_stretch_def {
    uint32_t size;
    /// Metres. Up to here stretch is interpolated: the near level. At least 0; 15 by default.
    float near_distance;
    /// Metres. Beyond here the joints have their rest lengths and scales: the far level. 60 by default.
    float far_distance;
    /// Between the two, stretch is held for this many of the clip's frames at a time. At least 1; 2 by default.
    int32_t mid_frames;
} lb_stretch_def;

/// Sets the defaults in a definition of `size` bytes. Thread-safe.
LB_API void lb_init_stretch_def(lb_stretch_def *def, uint32_t size);

/// The defaults. Thread-safe.
static inline lb_stretch_def lb_default_stretch_def(void) {
    lb_stretch_def def;
    lb_init_stretch_def(&def, sizeof def);
    return def;
}

/// Whether the clip has stretch metadata. Thread-safe.
LB_API bool lb_clip_has_stretch(const lb_clip *clip);

/// Sets the level for the animator's later poses, by its distance from the viewer in metres. `def` may be NULL. The
/// level is no part of the animator's state, but solvers that keep state see the pose: peers that compare hashes of a
/// rigged animator must choose alike. Fails, changing nothing, for a definition out of range or a distance that is NaN.
LB_API lb_result lb_animator_set_stretch(lb_animator *animator, const lb_stretch_def *def, float distance);

/// For a pose that was sampled without an animator: sets the lengths and scales that the clip's metadata has at a time
/// in seconds, at the level for that distance. Fails as above, and for a clip of another skeleton.
LB_API lb_result lb_pose_set_stretch(lb_pose *pose, const lb_clip *clip, double time, const lb_stretch_def *def,
                                     float distance);

#ifdef __cplusplus
}
#endif

#endif
