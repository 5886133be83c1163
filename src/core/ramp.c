#include "core/ramp.h"

#include "core/error.h"

const char *const lb_easing_names[] = {"linear", "ease_in", "ease_out", "ease_in_out", "smooth", NULL};

static const lb_field point_fields[] = {
    {LB_FIELD(lb_ramp_point, at, FLOAT), .low = -1e9, .high = 1e9, .required = true, .help = "Where it lies."},
    {LB_FIELD(lb_ramp_point, value, FLOAT), .low = -1e9, .high = 1e9, .required = true, .help = "The value there."},
    {LB_FIELD(lb_ramp_point, easing, CHOICE), .choices = lb_easing_names, .help = "Of the way to the next point."},
};
const lb_table lb_ramp_point_table = LB_TABLE("ramp_point", lb_ramp_point, point_fields, "One point of a small curve.");

float lb_ease(lb_easing easing, float t) {
    t = t > 0 ? (t < 1 ? t : 1) : 0;
    float left = 1 - t;
    switch (easing) {
    case LB_EASE_IN:
        return t * t;
    case LB_EASE_OUT:
        return 1 - left * left;
    case LB_EASE_IN_OUT:
        return t < 0.5f ? 2 * t * t : 1 - 2 * left * left;
    case LB_EASE_SMOOTH:
        return t * t * (3 - 2 * t);
    default:
        return t;
    }
}

float lb_ramp_value(lb_ramp ramp, float at, float otherwise) {
    if (ramp.count <= 0) {
        return otherwise;
    }
    int32_t next = 0;
    for (int32_t end = ramp.count; next < end;) {
        int32_t middle = next + (end - next) / 2;
        if (ramp.points[middle].at <= at) {
            next = middle + 1;
        } else {
            end = middle;
        }
    }
    if (next == 0 || next == ramp.count) {
        return ramp.points[next ? next - 1 : 0].value;
    }
    const lb_ramp_point *from = &ramp.points[next - 1], *to = &ramp.points[next];
    return from->value + (to->value - from->value) * lb_ease(from->easing, (at - from->at) / (to->at - from->at));
}

bool lb_ramp_check(lb_ramp ramp, lb_error *error) {
    for (int32_t i = 1; i < ramp.count; i++) {
        if (ramp.points[i].at < ramp.points[i - 1].at) {
            lb_error_set(error, LB_ERROR_INVALID, "it lies before the point above it");
            return lb_fail_in(error, "/%d/at", i);
        }
    }
    return true;
}

bool lb_ramp_trim(lb_ramp *ramp, double start, double end, lb_arena *arena, lb_error *error) {
    if (ramp->count == 0) {
        return true;
    }
    lb_ramp_point *points = lb_arena_allocate(arena, (size_t)ramp->count, sizeof *points, error);
    if (!points) {
        return false;
    }
    for (int32_t i = 0; i < ramp->count; i++) {
        points[i] = ramp->points[i];
        points[i].at = (float)((points[i].at - start) / (end - start));
    }
    ramp->points = points;
    return true;
}
