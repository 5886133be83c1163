#include "core/error.h"
#include "runtime/spline/spline.h"

#include <math.h>

#define FARTHEST 1e6f

const char *const lb_spline_tangent_names[] = {"auto", "split", NULL};

static const lb_field point_fields[] = {
    {LB_FIELD(lb_spline_point, position, VEC3), .unit = LB_UNIT_METRES, .help = "Where it lies."},
    {LB_FIELD(lb_spline_point, time, FLOAT), .high = 1,
     .help = "The progress at which it is reached; where the last point's is 0, progress is a share of the length."},
    {LB_FIELD(lb_spline_point, tangents, CHOICE), .choices = lb_spline_tangent_names,
     .help = "Whether its handles come from its neighbours, or are `in` and `out`."},
    {LB_FIELD(lb_spline_point, in, VEC3), .unit = LB_UNIT_METRES, .help = "The split handle before it, as an offset."},
    {LB_FIELD(lb_spline_point, out, VEC3), .unit = LB_UNIT_METRES, .help = "The split handle after it, as an offset."},
};
const lb_table lb_spline_point_table =
    LB_TABLE("path_point", lb_spline_point, point_fields, "A point that a path goes through.");

static const lb_field spline_fields[] = {
    {LB_LIST(lb_spline, points, count, STRUCT), .table = &lb_spline_point_table, .help = "In order, up to 4096."},
    {LB_FIELD(lb_spline, closed, BOOL), .help = "Goes on from the last point to the first."},
};
const lb_table lb_spline_table = LB_TABLE("path", lb_spline, spline_fields, "A Bézier path, travelled by arc length.");

static bool is_near(lb_vec3 v) {
    return fabsf(v.x) <= FARTHEST && fabsf(v.y) <= FARTHEST && fabsf(v.z) <= FARTHEST;
}

bool lb_spline_check(const lb_spline *spline, lb_error *error) {
    if (spline->count > LB_MAX_SPLINE_POINTS) {
        lb_error_set(error, LB_ERROR_LIMIT, "a path has at most %d points, and this has %d", LB_MAX_SPLINE_POINTS,
                     spline->count);
        return lb_fail_in(error, "/points");
    }
    for (int32_t i = 0; i < spline->count; i++) {
        const lb_spline_point *point = &spline->points[i];
        if (!is_near(point->position) || !is_near(point->in) || !is_near(point->out)) {
            lb_error_set(error, LB_ERROR_LIMIT, "a position or a handle is at most 1000 km on each axis");
            return lb_fail_in(error, "/points/%d", i);
        }
        if (i > 0 && point->time < point[-1].time) {
            lb_error_set(error, LB_ERROR_INVALID, "it is before the point above it; give all points times, or none");
            return lb_fail_in(error, "/points/%d/time", i);
        }
    }
    return true;
}
