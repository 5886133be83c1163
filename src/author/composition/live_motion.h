// A composition where a clip is expected: evaluated at each time, with its travel on the joints that a bake gives it.
#ifndef LB_AUTHOR_COMPOSITION_LIVE_MOTION_H
#define LB_AUTHOR_COMPOSITION_LIVE_MOTION_H

#include "author/composition/evaluator.h"
#include "author/world_pose.h"

/// It lives as long as `arena`, which the evaluator must outlive.
lb_live_motion *lb_create_live_motion(lb_evaluator *evaluator, const char *name, lb_arena *arena, lb_error *error);

/// The evaluator's pack, with one clip of the rest pose that has the composition's name, duration and frame rate.
const lb_pack *lb_live_motion_pack(const lb_live_motion *live);

/// Valid until the next call.
lb_world_pose lb_live_motion_at(lb_live_motion *live, double time);

#endif
