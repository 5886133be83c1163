// How far two poses or clips are apart.
#ifndef LB_AUTHOR_DIFFERENCE_H
#define LB_AUTHOR_DIFFERENCE_H

#include "author/context.h"
#include "limber/pose.h"

/// Error is measured at points this many metres from each joint.
#define LB_ERROR_SHELL 0.03

/// See composition/live_motion.h.
typedef struct lb_live_motion lb_live_motion;

/// A clip of a pack that has a skeleton. With no clip, the rest pose.
typedef struct lb_motion {
    const lb_skeleton *skeleton;
    const lb_clip *clip;
    /// A composition that plays in the clip's place, or NULL.
    lb_live_motion *live;
} lb_motion;

typedef struct lb_difference {
    /// Metres, over all matched joints and all compared times.
    double largest, mean;
    /// Where the largest is. The joint is the first motion's, or LB_NONE if none matched.
    lb_joint_id joint;
    double time;
    int32_t matched_count, sample_count;
    /// Joints with no partner, in each motion, and the first of each or LB_NONE.
    int32_t unmatched_counts[2];
    lb_joint_id first_unmatched[2];
} lb_difference;

/// Compares two motions in world space, travel included, at their frames and at quarter points between them, over the
/// longer one's duration. Joints are matched as tracks are bound: by path, then by name.
bool lb_compare_motions(const lb_motion *a, const lb_motion *b, const lb_context *context, lb_difference *difference);

/// Puts back into a blend of clips the heading that was taken out of them, so that only their travel is missing.
void lb_restore_heading(lb_pose *pose, const lb_blend_input *inputs, int32_t count);

/// Sets `moved[joint]` to whether the clip's travel applies to the joint. `clip` may be NULL.
void lb_mark_travelling_joints(const lb_skeleton *skeleton, const lb_clip *clip, bool *moved);

#endif
