// One cubic Bézier segment in space.
#ifndef LB_RUNTIME_SPLINE_BEZIER_H
#define LB_RUNTIME_SPLINE_BEZIER_H

#include "limber/base.h"

/// `out` is an offset from `start`, and `in` one from `end`.
typedef struct lb_bezier {
    lb_vec3 start, out, in, end;
} lb_bezier;

/// The position at a parameter from 0 to 1, and its first and second derivatives.
lb_vec3 lb_bezier_position(const lb_bezier *bezier, double parameter);
lb_vec3 lb_bezier_velocity(const lb_bezier *bezier, double parameter);
lb_vec3 lb_bezier_acceleration(const lb_bezier *bezier, double parameter);

double lb_bezier_length(const lb_bezier *bezier);

/// The parameter at a distance along it.
double lb_bezier_parameter_at(const lb_bezier *bezier, double distance);

/// The segment that has the shape of this one between two parameters.
lb_bezier lb_bezier_part(const lb_bezier *bezier, double from, double to);

#endif
