#include "author/composition/paths/survey.h"

#include "author/composition/paths/draft.h"
#include "core/scalar.h"
#include "core/vector.h"

static double progress_at_share(const lb_journey *journey, double share) {
    double progress =
        journey->progress.count ? lb_ramp_value(journey->progress, (float)share, 0) : lb_clamp(share, 0, 1);
    return journey->path.closed ? progress : lb_clamp(progress, 0, 1);
}

double lb_journey_progress(const lb_journey *journey, double seconds) {
    return progress_at_share(journey, journey->duration > 0 ? seconds / journey->duration : 0);
}

lb_spline_sample lb_journey_place(const lb_journey *journey, const double *distances, double progress) {
    return lb_sample_spline(&journey->path, distances, journey->path.closed ? progress - floor(progress) : progress);
}

// The shares of the journey between which its progress goes only one way: 0, the ramp's points, and 1.
static double turning_share(const lb_journey *journey, int32_t index) {
    if (index == 0 || index > journey->progress.count) {
        return index > 0;
    }
    return lb_clamp(journey->progress.points[index - 1].at, 0, 1);
}

// The progress as it comes to one of those, which differs from that at it where the ramp steps.
static double turning_progress(const lb_journey *journey, int32_t index) {
    double share = turning_share(journey, index);
    if (index == 0 || index > journey->progress.count || share <= 0 || share < journey->progress.points[index - 1].at) {
        return progress_at_share(journey, share);
    }
    double value = journey->progress.points[index - 1].value;
    return journey->path.closed ? value : lb_clamp(value, 0, 1);
}

void lb_journey_extent(const lb_journey *journey, double *least, double *greatest) {
    *least = *greatest = turning_progress(journey, 0);
    for (int32_t i = 1; i <= journey->progress.count + 1; i++) {
        *least = lb_min(*least, turning_progress(journey, i));
        *greatest = lb_max(*greatest, turning_progress(journey, i));
    }
}

// The share of the journey at which it first has this progress in any lap, or -1. The end of a closed path is not its
// start.
static double first_share(const lb_journey *journey, double progress) {
    for (int32_t i = 0; i <= journey->progress.count; i++) {
        double from = turning_progress(journey, i), to = turning_progress(journey, i + 1), wanted = progress;
        if (journey->path.closed) {
            wanted += to >= from ? ceil(from - progress) : floor(from - progress);
            wanted += progress == 1 && wanted == from && to >= from && from == turning_progress(journey, 0);
        }
        double low = turning_share(journey, i), high = turning_share(journey, i + 1);
        if (wanted < lb_min(from, to) || wanted > lb_max(from, to)) {
            continue;
        }
        if (wanted == from || wanted == to) {
            return wanted == from ? low : high;
        }
        for (int step = 0; step < 26; step++) {
            double middle = (low + high) / 2;
            *((progress_at_share(journey, middle) < wanted) == (from < to) ? &low : &high) = middle;
        }
        return high;
    }
    return -1;
}

// `pace` is the metres that the vertex's segment covers in a progress of 1.
static void time_vertex(const lb_journey *journey, double progress, double pace, lb_survey_vertex *vertex) {
    double share = first_share(journey, progress);
    vertex->progress = (float)progress;
    vertex->time = share < 0 ? -1 : (float)(share * journey->duration);
    if (share >= 0 && journey->duration > 0) {
        double before = lb_max(share - 1e-3, 0), after = lb_min(share + 1e-3, 1);
        double rate = (progress_at_share(journey, after) - progress_at_share(journey, before)) / (after - before);
        vertex->speed = (float)(fabs(rate) * pace / journey->duration);
    }
}

static void find_heat(lb_path_survey *survey) {
    double slowest = INFINITY, fastest = 0;
    for (int32_t i = 0; i < survey->vertex_count; i++) {
        if (survey->vertices[i].time >= 0) {
            slowest = lb_min(slowest, survey->vertices[i].speed);
            fastest = lb_max(fastest, survey->vertices[i].speed);
        }
    }
    for (int32_t i = 0; fastest - slowest > 0.01 * fastest && i < survey->vertex_count; i++) {
        survey->vertices[i].heat = (float)lb_max((survey->vertices[i].speed - slowest) / (fastest - slowest), 0);
    }
}

static void survey_segment(const lb_journey *journey, const double *distances, int32_t segment,
                           lb_survey_vertex *vertices) {
    lb_bezier bezier = lb_spline_segment(&journey->path, segment);
    double length = distances[segment + 1] - distances[segment];
    double from = lb_spline_progress_of(&journey->path, distances, segment);
    double to = lb_spline_progress_of(&journey->path, distances, segment + 1);
    for (int32_t step = 0; step <= LB_SURVEY_STEPS; step++) {
        double share = (double)step / LB_SURVEY_STEPS;
        double parameter = step < LB_SURVEY_STEPS ? lb_bezier_parameter_at(&bezier, length * share) : 1;
        vertices[step] = (lb_survey_vertex){.position = lb_bezier_position(&bezier, parameter)};
        time_vertex(journey, from * (1 - share) + to * share, to > from ? length / (to - from) : 0, &vertices[step]);
    }
}

bool lb_survey_path(const lb_journey *journey, lb_arena *arena, lb_path_survey *survey, lb_error *error) {
    const lb_spline *path = &journey->path;
    int32_t segments = lb_spline_segment_count(path);
    *survey =
        (lb_path_survey){.point_count = path->count, .vertex_count = segments * LB_SURVEY_STEPS + (path->count > 0)};
    const double *distances = lb_spline_distances(path, arena, error);
    survey->points = LB_NEW(arena, lb_spline_point, (size_t)path->count, error);
    survey->vertices = LB_NEW(arena, lb_survey_vertex, (size_t)survey->vertex_count, error);
    if (!distances || !survey->points || !survey->vertices) {
        return false;
    }
    survey->length = distances[path->count];
    for (int32_t i = 0; i < path->count; i++) {
        survey->points[i] = lb_spline_resolve(path, i);
        survey->vertices[(size_t)i * LB_SURVEY_STEPS].position = path->points[i].position;
    }
    for (int32_t i = 0; i < segments; i++) {
        survey_segment(journey, distances, i, &survey->vertices[(size_t)i * LB_SURVEY_STEPS]);
    }
    find_heat(survey);
    return true;
}

double lb_survey_nearest(const lb_path_survey *survey, lb_vec3 origin, lb_vec3 direction, float *distance) {
    lb_vec3 axis = lb_vec3_normalize(direction, (lb_vec3){0, 0, 0});
    double progress = 0;
    *distance = INFINITY;
    for (int32_t i = 0; i < survey->vertex_count; i++) {
        const lb_survey_vertex *from = &survey->vertices[i], *to = from + (i + 1 < survey->vertex_count);
        lb_vec3 start = lb_vec3_across(lb_vec3_subtract(from->position, origin), axis);
        lb_vec3 way = lb_vec3_across(lb_vec3_subtract(to->position, from->position), axis);
        float squared = lb_vec3_dot(way, way);
        double share = squared > 0 ? lb_clamp(-lb_vec3_dot(start, way) / squared, 0, 1) : 0;
        float gap = lb_vec3_length(lb_vec3_add(start, lb_vec3_scale(way, (float)share)));
        if (gap < *distance) {
            *distance = gap;
            progress = from->progress + (to->progress - from->progress) * share;
        }
    }
    return progress;
}
