// The changes to a path that cut its segments and keep their shape.
#include "author/composition/paths/draft.h"

#include "core/scalar.h"

#include <math.h>

// Sets the ends of a piece. They become split, since automatic handles would follow their new neighbours.
static void put_piece(lb_spline_point *start, lb_spline_point *end, const lb_bezier *bezier, double from, double to) {
    lb_bezier piece = from == 0 && to == 1 ? *bezier : lb_bezier_part(bezier, from, to);
    start->position = piece.start;
    start->out = piece.out;
    end->position = piece.end;
    end->in = piece.in;
    start->tangents = end->tangents = LB_SPLINE_SPLIT;
}

static bool require_segment(const lb_path_draft *draft) {
    return draft->path.count >= 2 ||
           lb_fail(draft->error, LB_ERROR_ARGUMENT, "this needs a path of two points or more, and it has %d",
                   draft->path.count);
}

bool lb_path_draft_insert(lb_path_draft *draft, double progress, int32_t *index) {
    lb_spline old = draft->path;
    lb_spline_point *points = require_segment(draft) ? lb_path_draft_points(draft, old.count + 1) : NULL;
    if (!points) {
        return false;
    }
    lb_spline_sample place = lb_sample_spline(&old, NULL, progress);
    if (place.parameter < 1e-6f || place.parameter > 1 - 1e-6f) {
        return lb_fail(draft->error, LB_ERROR_ARGUMENT, "the path has a point at a progress of %g already", progress);
    }
    int32_t before = place.segment, added = before + 1, after = (added + 1) % draft->path.count;
    for (int32_t i = added; i < old.count; i++) {
        points[i + 1] = old.points[i];
    }
    points[before] = lb_spline_resolve(&old, before);
    points[after] = lb_spline_resolve(&old, added % old.count);
    points[added].time = lb_spline_is_timed(&old) ? (float)progress : 0;
    lb_bezier bezier = lb_spline_segment(&old, before);
    put_piece(&points[before], &points[added], &bezier, 0, place.parameter);
    put_piece(&points[added], &points[after], &bezier, place.parameter, 1);
    *index = added;
    return true;
}

bool lb_path_draft_subdivide(lb_path_draft *draft, int32_t parts) {
    lb_spline old = draft->path;
    int32_t segments = lb_spline_segment_count(&old);
    int64_t count = (int64_t)segments * parts + !old.closed;
    lb_spline_point *points = require_segment(draft) ? lb_path_draft_points(draft, count) : NULL;
    if (!points) {
        return false;
    }
    points[count - 1] = old.points[old.count - 1];
    for (int32_t segment = 0; segment < segments; segment++) {
        lb_bezier bezier = lb_spline_segment(&old, segment);
        double length = lb_bezier_length(&bezier), from = 0, start = old.points[segment].time;
        double end = lb_spline_is_timed(&old) ? lb_spline_progress_of(&old, NULL, segment + 1) : 0;
        for (int32_t part = 0; part < parts; part++) {
            int32_t index = segment * parts + part;
            double to = part + 1 < parts ? lb_bezier_parameter_at(&bezier, length * (part + 1) / parts) : 1;
            put_piece(&points[index], &points[(index + 1) % count], &bezier, from, to);
            points[index].time = (float)(start + (end - start) * part / parts);
            from = to;
        }
    }
    return true;
}

typedef struct extraction {
    lb_spline source;
    const double *distances;
    double from, to;
    lb_spline_point *points;
    int32_t count;
} extraction;

// Adds what the range has of one segment, in one lap.
static void extract_segment(extraction *job, int32_t segment, double lap) {
    double start = lap + lb_spline_progress_of(&job->source, job->distances, segment);
    double end = lap + lb_spline_progress_of(&job->source, job->distances, segment + 1);
    double first = lb_max(start, job->from), last = lb_min(end, job->to);
    // A segment that takes no time counts only inside the range; a sliver at either end does not.
    if (start < end ? last - first <= 1e-7 * (end - start) : start <= job->from || start > job->to) {
        return;
    }
    lb_bezier bezier = lb_spline_segment(&job->source, segment);
    double length = lb_bezier_length(&bezier), span = job->to - job->from;
    double from = first > start ? lb_bezier_parameter_at(&bezier, length * (first - start) / (end - start)) : 0;
    double to = last < end ? lb_bezier_parameter_at(&bezier, length * (last - start) / (end - start)) : 1;
    // Where a closed path waits at its first point, that point is there twice.
    bool follows = job->count > 0 && !(segment == 0 && start > lap);
    job->count += follows ? 1 : 2;
    lb_spline_point *piece = &job->points[job->count - 2];
    put_piece(&piece[0], &piece[1], &bezier, from, to);
    if (lb_spline_is_timed(&job->source)) {
        piece[0].time = (float)((first - job->from) / span);
        piece[1].time = (float)((last - job->from) / span);
    }
}

bool lb_path_draft_extract(lb_path_draft *draft, double from, double to) {
    if (!require_segment(draft)) {
        return false;
    }
    double laps = draft->path.closed ? floor(from) : 0;
    extraction job = {.source = draft->path, .from = from - laps, .to = to - laps};
    if (!(from < to) || job.from < 0 || job.to > (job.source.closed ? job.from + 1 + 1e-6 : 1)) {
        return lb_fail(draft->error, LB_ERROR_ARGUMENT, "%g to %g is not a part of the path, which goes %s", from, to,
                       job.source.closed ? "round in 1" : "from 0 to 1");
    }
    job.distances = lb_spline_distances(&job.source, draft->arena, draft->error);
    job.points =
        job.distances ? LB_NEW(draft->arena, lb_spline_point, 2 * (size_t)job.source.count + 4, draft->error) : NULL;
    if (!job.points) {
        return false;
    }
    for (int lap = 0; lap <= job.source.closed; lap++) {
        for (int32_t segment = 0; segment < lb_spline_segment_count(&job.source); segment++) {
            extract_segment(&job, segment, lap);
        }
    }
    if (job.count == 0) {
        job.points[job.count++].position = lb_sample_spline(&job.source, job.distances, job.from).position;
    }
    draft->path = (lb_spline){.count = job.count, .points = job.points};
    return lb_path_draft_points(draft, job.count) != NULL;
}
