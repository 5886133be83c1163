// How a shake effect moves a camera.
#ifndef LB_SCENE_SHOWING_SHAKE_H
#define LB_SCENE_SHOWING_SHAKE_H

#include "scene/showing/run.h"

/// Seconds over which a shake dies away if it is left to play out, and has no `fade_out`.
#define LB_SHAKE_TAIL 0.5

/// A sine along its direction, with a smaller and slower one across that.
lb_shake lb_shake_at(const lb_effect_run *run, double time);

#endif
