#include "author/composition/paths/draft.h"

#include "core/quaternion.h"
#include "core/scalar.h"

#include <string.h>

lb_spline_point *lb_path_draft_points(lb_path_draft *draft, int64_t count) {
    if (count > LB_MAX_SPLINE_POINTS) {
        lb_error_set(draft->error, LB_ERROR_LIMIT, "a path has at most %d points, and this would have %lld",
                     LB_MAX_SPLINE_POINTS, (long long)count);
        return NULL;
    }
    lb_spline_point *points = LB_NEW(draft->arena, lb_spline_point, (size_t)count, draft->error);
    if (!points) {
        return NULL;
    }
    for (int32_t i = 0; i < count && i < draft->path.count; i++) {
        points[i] = draft->path.points[i];
    }
    draft->path.points = points;
    draft->path.count = (int32_t)count;
    return points;
}

double *lb_spline_distances(const lb_spline *path, lb_arena *arena, lb_error *error) {
    double *distances = LB_NEW(arena, double, (size_t)path->count + 1, error);
    if (distances) {
        lb_measure_spline(path, distances);
    }
    return distances;
}

// Scales the times by the share that the old way has of the new. Without that, a new end
// would be reached in no time.
static void shrink_times(lb_spline_point *points, int32_t count, double old_length, double new_length) {
    double share = old_length > 0 && new_length > old_length ? old_length / new_length : 0.5;
    for (int32_t i = 0; i < count; i++) {
        points[i].time = (float)(points[i].time * share);
    }
}

bool lb_path_draft_append(lb_path_draft *draft, lb_vec3 position) {
    lb_spline old = draft->path;
    lb_spline_point *points = lb_path_draft_points(draft, old.count + 1);
    if (!points) {
        return false;
    }
    points[old.count].position = position;
    if (lb_spline_is_timed(&old) && old.closed) {
        points[old.count].time = (points[old.count - 1].time + 1) / 2;
    } else if (lb_spline_is_timed(&old)) {
        points[old.count].time = points[old.count - 1].time;
        shrink_times(points, old.count, lb_measure_spline(&old, NULL), lb_measure_spline(&draft->path, NULL));
    }
    return true;
}

bool lb_path_draft_delete(lb_path_draft *draft, int32_t point) {
    lb_spline old = draft->path;
    lb_spline_point *points = lb_path_draft_points(draft, old.count - 1);
    if (!points) {
        return false;
    }
    memcpy(points + point, old.points + point + 1, (size_t)(old.count - 1 - point) * sizeof *points);
    // A new end takes the old one's time, so that the path fills as long as it did.
    if (old.count > 2 && point == 0) {
        points[0].time = old.points[0].time;
    } else if (old.count > 2 && point == old.count - 1 && !old.closed) {
        points[point - 1].time = old.points[point].time;
    }
    return true;
}

bool lb_path_draft_close(lb_path_draft *draft, bool closed) {
    lb_spline old = draft->path;
    lb_spline_point *points = lb_path_draft_points(draft, old.count);
    if (!points) {
        return false;
    }
    draft->path.closed = closed;
    if (closed == old.closed || !lb_spline_is_timed(&old)) {
        return true;
    }
    if (closed) {
        shrink_times(points, old.count, lb_measure_spline(&old, NULL), lb_measure_spline(&draft->path, NULL));
        return true;
    }
    for (int32_t i = 0; i < old.count; i++) {
        points[i].time /= old.points[old.count - 1].time;
    }
    return true;
}

// A closed path keeps its first point, so that it still begins there.
bool lb_path_draft_reverse(lb_path_draft *draft) {
    lb_spline old = draft->path;
    bool timed = lb_spline_is_timed(&old);
    // One that waits before it leaves must now wait after it arrives, at a point of its own.
    bool waits = timed && old.closed && old.points[0].time > 0;
    lb_spline_point *points = lb_path_draft_points(draft, old.count + waits);
    for (int32_t i = 0; points && i < draft->path.count; i++) {
        int32_t source = old.closed ? (old.count - i) % old.count : old.count - 1 - i;
        lb_spline_point point = waits ? lb_spline_resolve(&old, source) : old.points[source];
        points[i] = (lb_spline_point){point.position, point.out, point.in, 0, waits ? LB_SPLINE_SPLIT : point.tangents};
        points[i].time = timed && !(old.closed && i == 0) ? 1 - point.time : 0;
    }
    if (points && waits) {
        points[0].in = points[old.count].out = (lb_vec3){0, 0, 0};
    }
    return points != NULL;
}

static lb_vec3 carry(lb_vec3 v, lb_vec3 scale, lb_quat rotation) {
    // Adding zero turns -0 into 0, which files would show.
    return lb_vec3_add(lb_quat_rotate(rotation, lb_vec3_multiply(v, scale)), (lb_vec3){0, 0, 0});
}

bool lb_path_draft_transform(lb_path_draft *draft, lb_vec3 offset, lb_vec3 scale, lb_quat rotation) {
    lb_spline_point *points = lb_path_draft_points(draft, draft->path.count);
    for (int32_t i = 0; points && i < draft->path.count; i++) {
        points[i].position = carry(lb_vec3_add(points[i].position, offset), scale, rotation);
        points[i].in = carry(points[i].in, scale, rotation);
        points[i].out = carry(points[i].out, scale, rotation);
    }
    return points != NULL;
}

bool lb_path_draft_time(lb_path_draft *draft, lb_path_timing timing) {
    const double *distances = lb_spline_distances(&draft->path, draft->arena, draft->error);
    lb_spline_point *points = distances ? lb_path_draft_points(draft, draft->path.count) : NULL;
    if (!points) {
        return false;
    }
    double length = distances[draft->path.count], segments = lb_max(lb_spline_segment_count(&draft->path), 1);
    for (int32_t i = 0; i < draft->path.count; i++) {
        double share = timing == LB_TIMING_LENGTH && length > 0 ? distances[i] / length : i / segments;
        points[i].time = timing == LB_TIMING_STEADY ? 0 : (float)share;
    }
    return true;
}
