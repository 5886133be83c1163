// Paths in field tables, and the segments that they are made of.
#ifndef LB_RUNTIME_SPLINE_SPLINE_H
#define LB_RUNTIME_SPLINE_SPLINE_H

#include "core/fields.h"
#include "limber/spline.h"
#include "runtime/spline/bezier.h"

/// A path is a row `{LB_FIELD(owner, path, STRUCT), .table = &lb_spline_table}`. The path operations find it by that.
extern const lb_table lb_spline_table, lb_spline_point_table;

/// By lb_spline_tangents, ending in NULL.
extern const char *const lb_spline_tangent_names[];

/// Checks what the table cannot say. The error begins with a JSON Pointer into the path.
bool lb_spline_check(const lb_spline *spline, lb_error *error);

static inline bool lb_spline_is_timed(const lb_spline *spline) {
    return spline->count > 0 && spline->points[spline->count - 1].time > 0;
}

static inline int32_t lb_spline_segment_count(const lb_spline *spline) {
    return spline->closed || spline->count == 0 ? spline->count : spline->count - 1;
}

/// A point, with `in` and `out` as they are used: worked out, if its tangents are automatic.
lb_spline_point lb_spline_resolve(const lb_spline *spline, int32_t point);

/// From a point to the next.
lb_bezier lb_spline_segment(const lb_spline *spline, int32_t segment);

/// The progress at which a point is reached. `count` stands for the end. `distances` is from lb_measure_spline().
double lb_spline_progress_of(const lb_spline *spline, const double *distances, int32_t point);

#endif
