// Easing shapes, and ramps: small curves of a few points.
#ifndef LIMBER_RAMP_H
#define LIMBER_RAMP_H

#include "limber/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a value goes from 0 to 1 as t does.
typedef enum lb_easing {
    LB_EASE_LINEAR = 0, ///< t
    LB_EASE_IN = 1,     ///< t^2
    LB_EASE_OUT = 2,    ///< 1 - (1 - t)^2
    LB_EASE_IN_OUT = 3, ///< The last two, each over half the way.
    LB_EASE_SMOOTH = 4  ///< 3 t^2 - 2 t^3
} lb_easing;

/// A point of a ramp.
typedef struct lb_ramp_point {
    float at, value;
    /// Of the way to the next point.
    lb_easing easing;
} lb_ramp_point;

/// Points in order of `at`. Two at one place make a step, and the end values hold beyond the ends.
typedef struct lb_ramp {
    const lb_ramp_point *points;
    int32_t count;
} lb_ramp;

/// The shape's value, with `t` kept from 0 to 1. Thread-safe.
LB_API float lb_ease(lb_easing easing, float t);

/// The ramp's value at a place, or `otherwise` if it has no points. Thread-safe.
LB_API float lb_ramp_value(lb_ramp ramp, float at, float otherwise);

#ifdef __cplusplus
}
#endif

#endif
