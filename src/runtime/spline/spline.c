#include "runtime/spline/spline.h"

#include "core/scalar.h"
#include "core/vector.h"

#define NOWHERE ((lb_vec3){0, 0, 0})

// Automatic handles bisect the two chords, and each is a third of its own chord long, so that unevenly spaced points
// make no loops. At an open end there is one chord.
lb_spline_point lb_spline_resolve(const lb_spline *spline, int32_t point) {
    lb_spline_point result = spline->points[point];
    if (result.tangents == LB_SPLINE_SPLIT) {
        return result;
    }
    int32_t last = spline->count - 1;
    int32_t before = point > 0 ? point - 1 : (spline->closed ? last : 0);
    int32_t after = point < last ? point + 1 : (spline->closed ? 0 : last);
    lb_vec3 arriving = lb_vec3_subtract(result.position, spline->points[before].position);
    lb_vec3 leaving = lb_vec3_subtract(spline->points[after].position, result.position);
    lb_vec3 sum = lb_vec3_add(lb_vec3_normalize(arriving, NOWHERE), lb_vec3_normalize(leaving, NOWHERE));
    lb_vec3 along = lb_vec3_length(sum) > 1e-4f ? lb_vec3_normalize(sum, NOWHERE) : NOWHERE;
    result.in = lb_vec3_scale(along, -lb_vec3_length(arriving) / 3);
    result.out = lb_vec3_scale(along, lb_vec3_length(leaving) / 3);
    return result;
}

lb_bezier lb_spline_segment(const lb_spline *spline, int32_t segment) {
    lb_spline_point start = lb_spline_resolve(spline, segment);
    lb_spline_point end = lb_spline_resolve(spline, (segment + 1) % spline->count);
    return (lb_bezier){start.position, start.out, end.in, end.position};
}

static double segment_length(const lb_spline *spline, int32_t segment) {
    lb_bezier bezier = lb_spline_segment(spline, segment);
    return lb_bezier_length(&bezier);
}

double lb_measure_spline(const lb_spline *spline, double *distances) {
    double length = 0;
    for (int32_t i = 0; i <= spline->count; i++) {
        if (distances) {
            distances[i] = length;
        }
        length += i < lb_spline_segment_count(spline) ? segment_length(spline, i) : 0;
    }
    return length;
}

static double time_of(const lb_spline *spline, int32_t point) {
    return point < spline->count ? spline->points[point].time : 1;
}

double lb_spline_progress_of(const lb_spline *spline, const double *distances, int32_t point) {
    if (lb_spline_is_timed(spline)) {
        return time_of(spline, point);
    }
    double length = distances[spline->count];
    return length > 0 ? distances[point] / length : (double)(point == spline->count);
}

// The last segment that begins at or before a time, or with `distances`, at or before a distance.
static int32_t find_segment(const lb_spline *spline, const double *distances, double place) {
    int32_t low = 0;
    for (int32_t high = lb_spline_segment_count(spline) - 1; low < high;) {
        int32_t middle = (low + high + 1) / 2;
        if ((distances ? distances[middle] : time_of(spline, middle)) <= place) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

// These two give the segment at a progress, and the distance along that segment.
static int32_t locate_by_time(const lb_spline *spline, double progress, double *along) {
    int32_t segment = find_segment(spline, NULL, progress);
    double from = time_of(spline, segment), to = time_of(spline, segment + 1);
    double share = to > from ? lb_clamp((progress - from) / (to - from), 0, 1) : (double)(progress >= to);
    *along = share * segment_length(spline, segment);
    return segment;
}

static int32_t locate_by_length(const lb_spline *spline, const double *distances, double progress, double *along) {
    double wanted = progress * (distances ? distances[spline->count] : lb_measure_spline(spline, NULL));
    int32_t segment = distances ? find_segment(spline, distances, wanted) : 0;
    double passed = distances ? distances[segment] : 0;
    for (; !distances && segment + 1 < lb_spline_segment_count(spline); segment++) {
        double next = passed + segment_length(spline, segment);
        if (next > wanted) {
            break;
        }
        passed = next;
    }
    *along = wanted - passed;
    return segment;
}

// A segment between two points at one place is a wait, which keeps the way that the path was going, or else will go.
static lb_vec3 direction_while_waiting(const lb_spline *spline, int32_t segment) {
    for (int32_t i = 0; i < lb_spline_segment_count(spline); i++) {
        bool earlier = i <= segment;
        lb_bezier bezier = lb_spline_segment(spline, earlier ? segment - i : i);
        lb_vec3 velocity = lb_bezier_velocity(&bezier, earlier ? 0.9999 : 0.0001);
        if (lb_vec3_length(velocity) > 1e-12f) {
            return lb_vec3_normalize(velocity, NOWHERE);
        }
    }
    return (lb_vec3){0, 0, 1};
}

static void find_bend(const lb_spline *spline, const lb_bezier *bezier, double parameter, lb_spline_sample *sample) {
    lb_vec3 velocity = lb_bezier_velocity(bezier, parameter);
    lb_vec3 acceleration = lb_bezier_acceleration(bezier, parameter);
    float speed = lb_vec3_length(velocity);
    if (speed > 1e-9f && speed > 1e-4f * lb_vec3_length(acceleration)) {
        sample->direction = lb_vec3_scale(velocity, 1 / speed);
        sample->curvature = lb_vec3_scale(lb_vec3_across(acceleration, sample->direction), 1 / (speed * speed));
        return;
    }
    // At a handle of no length, the way shows just inside the segment.
    velocity = lb_bezier_velocity(bezier, parameter + (parameter < 0.5 ? 2e-4 : -2e-4));
    sample->direction = lb_vec3_length(velocity) > 1e-12f ? lb_vec3_normalize(velocity, NOWHERE)
                                                          : direction_while_waiting(spline, sample->segment);
}

lb_spline_sample lb_sample_spline(const lb_spline *spline, const double *distances, double progress) {
    lb_spline_sample sample = {.direction = {0, 0, 1}};
    if (lb_spline_segment_count(spline) <= 0) {
        sample.position = spline->count > 0 ? spline->points[0].position : NOWHERE;
        return sample;
    }
    progress = lb_clamp(progress, 0, 1);
    double along;
    sample.segment = lb_spline_is_timed(spline) ? locate_by_time(spline, progress, &along)
                                                : locate_by_length(spline, distances, progress, &along);
    lb_bezier bezier = lb_spline_segment(spline, sample.segment);
    double parameter = progress < 1 ? lb_bezier_parameter_at(&bezier, along) : 1;
    sample.parameter = (float)parameter;
    sample.position = lb_bezier_position(&bezier, parameter);
    find_bend(spline, &bezier, parameter, &sample);
    return sample;
}
