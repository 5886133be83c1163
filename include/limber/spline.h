// Paths through space: cubic Bézier splines, travelled by arc length.
#ifndef LIMBER_SPLINE_H
#define LIMBER_SPLINE_H

#include "limber/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most points that a path has.
#define LB_MAX_SPLINE_POINTS 4096

/// Where a point's handles come from.
typedef enum lb_spline_tangents {
    LB_SPLINE_AUTO = 0, ///< From its neighbours, so that the path is smooth there.
    LB_SPLINE_SPLIT = 1 ///< Its own `in` and `out`, which may make a corner.
} lb_spline_tangents;

/// A point that a path goes through.
typedef struct lb_spline_point {
    lb_vec3 position;
    /// The handles before and after it, as offsets from `position`.
    lb_vec3 in, out;
    /// The progress, from 0 to 1, at which it is reached. Times never fall along a path. Where the last point's is 0,
    /// the path has no times, and progress is a share of its length.
    float time;
    lb_spline_tangents tangents;
} lb_spline_point;

/// A path. With no points it stays at the origin. Between two points it is travelled at a steady speed.
typedef struct lb_spline {
    /// Whether it goes on from the last point to the first, which it reaches at a progress of 1.
    bool closed;
    int32_t count;
    const lb_spline_point *points;
} lb_spline;

/// A place on a path.
typedef struct lb_spline_sample {
    lb_vec3 position;
    /// The way that the path goes, of unit length. +Z where it goes nowhere.
    lb_vec3 direction;
    /// Toward the centre of the bend, with a length of one over its radius.
    lb_vec3 curvature;
    /// The point that it follows, and the Bézier parameter from there to the next, from 0 to 1.
    int32_t segment;
    float parameter;
} lb_spline_sample;

/// The path's length. `distances` may be NULL; otherwise it gets `count` + 1 numbers: how far along each point lies,
/// and then the length. Thread-safe.
LB_API double lb_measure_spline(const lb_spline *spline, double *distances);

/// The place at a progress, which is kept from 0 to 1. `distances` is from lb_measure_spline(). With NULL the result
/// has the same bits, but a path with no times is measured anew. Allocates nothing. Thread-safe.
LB_API lb_spline_sample lb_sample_spline(const lb_spline *spline, const double *distances, double progress);

#ifdef __cplusplus
}
#endif

#endif
