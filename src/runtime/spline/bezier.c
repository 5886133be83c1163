#include "runtime/spline/bezier.h"

#include "core/scalar.h"
#include "core/vector.h"

enum {
    PIECES = 8,
    MOST_BREAKS = PIECES + 7,
    MOST_STEPS = 40
};

// The derivative, as a t^2 + b t + c on each axis.
typedef struct hodograph {
    double a[3], b[3], c[3];
} hodograph;

static hodograph hodograph_of(const lb_bezier *bezier) {
    const double chord[3] = {(double)bezier->end.x - bezier->start.x, (double)bezier->end.y - bezier->start.y,
                             (double)bezier->end.z - bezier->start.z};
    const double out[3] = {bezier->out.x, bezier->out.y, bezier->out.z};
    const double in[3] = {bezier->in.x, bezier->in.y, bezier->in.z};
    hodograph result;
    for (int axis = 0; axis < 3; axis++) {
        double middle = chord[axis] + in[axis] - out[axis];
        result.a[axis] = 3 * (out[axis] - 2 * middle - in[axis]);
        result.b[axis] = 6 * (middle - out[axis]);
        result.c[axis] = 3 * out[axis];
    }
    return result;
}

static double rate_along(const hodograph *rates, int axis, double t) {
    return (rates->a[axis] * t + rates->b[axis]) * t + rates->c[axis];
}

static double speed_at(const hodograph *rates, double t) {
    double x = rate_along(rates, 0, t), y = rate_along(rates, 1, t), z = rate_along(rates, 2, t);
    return sqrt(x * x + y * y + z * z);
}

// Five-point Gauss-Legendre quadrature.
static double length_between(const hodograph *rates, double from, double to) {
    double half = (to - from) / 2, middle = from + half;
    double inner = 0.5384693101056831 * half, outer = 0.9061798459386640 * half;
    return half * (0.5688888888888889 * speed_at(rates, middle) +
                   0.4786286704993665 * (speed_at(rates, middle - inner) + speed_at(rates, middle + inner)) +
                   0.2369268850561891 * (speed_at(rates, middle - outer) + speed_at(rates, middle + outer)));
}

static int add_break(double *breaks, int count, double t) {
    if (!(t > 0 && t < 1)) {
        return count;
    }
    int place = count;
    for (; place > 0 && breaks[place - 1] > t; place--) {
        breaks[place] = breaks[place - 1];
    }
    breaks[place] = t;
    return count + 1;
}

// The ends of the pieces to integrate over. The speed has a kink at a cusp, which quadrature must not straddle, and a
// cusp is a root on every axis.
static int find_breaks(const hodograph *rates, double *breaks) {
    int count = 0;
    for (; count <= PIECES; count++) {
        breaks[count] = (double)count / PIECES;
    }
    for (int axis = 0; axis < 3; axis++) {
        double a = rates->a[axis], b = rates->b[axis], c = rates->c[axis];
        double root = sqrt(lb_max(b * b - 4 * a * c, 0));
        double q = -(b + (b < 0 ? -root : root)) / 2;
        count = a != 0 ? add_break(breaks, count, q / a) : count;
        count = q != 0 && root > 0 ? add_break(breaks, count, c / q) : count;
    }
    return count;
}

double lb_bezier_length(const lb_bezier *bezier) {
    hodograph rates = hodograph_of(bezier);
    double breaks[MOST_BREAKS], length = 0;
    int count = find_breaks(&rates, breaks);
    for (int i = 1; i < count; i++) {
        length += length_between(&rates, breaks[i - 1], breaks[i]);
    }
    return length;
}

// Newton's method, with bisection wherever a step would leave the bracket.
static double solve_piece(const hodograph *rates, double from, double to, double distance, double length) {
    double low = from, high = to, t = from + (to - from) * (distance / length);
    for (int step = 0; step < MOST_STEPS; step++) {
        double excess = length_between(rates, from, t) - distance;
        if (fabs(excess) <= 1e-10 * length) {
            break;
        }
        *(excess > 0 ? &high : &low) = t;
        double speed = speed_at(rates, t);
        double next = speed > 0 ? t - excess / speed : low;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

double lb_bezier_parameter_at(const lb_bezier *bezier, double distance) {
    if (!(distance > 0)) {
        return 0;
    }
    hodograph rates = hodograph_of(bezier);
    double breaks[MOST_BREAKS];
    int count = find_breaks(&rates, breaks);
    for (int i = 1; i < count; i++) {
        double length = length_between(&rates, breaks[i - 1], breaks[i]);
        if (distance < length) {
            return solve_piece(&rates, breaks[i - 1], breaks[i], distance, length);
        }
        distance -= length;
    }
    return 1;
}

static float blend(float start, float out, float in, float end, double t) {
    double left = 1 - t;
    double share = t * t * (3 - 2 * t);
    return (float)(start + ((double)end - start) * share + 3 * t * left * (left * out + t * in));
}

lb_vec3 lb_bezier_position(const lb_bezier *bezier, double parameter) {
    return (lb_vec3){blend(bezier->start.x, bezier->out.x, bezier->in.x, bezier->end.x, parameter),
                     blend(bezier->start.y, bezier->out.y, bezier->in.y, bezier->end.y, parameter),
                     blend(bezier->start.z, bezier->out.z, bezier->in.z, bezier->end.z, parameter)};
}

lb_vec3 lb_bezier_velocity(const lb_bezier *bezier, double parameter) {
    hodograph rates = hodograph_of(bezier);
    return (lb_vec3){(float)rate_along(&rates, 0, parameter), (float)rate_along(&rates, 1, parameter),
                     (float)rate_along(&rates, 2, parameter)};
}

lb_vec3 lb_bezier_acceleration(const lb_bezier *bezier, double parameter) {
    hodograph rates = hodograph_of(bezier);
    return (lb_vec3){(float)(2 * rates.a[0] * parameter + rates.b[0]), (float)(2 * rates.a[1] * parameter + rates.b[1]),
                     (float)(2 * rates.a[2] * parameter + rates.b[2])};
}

// A cubic is fixed by its ends and its derivatives there, so this is what de Casteljau's subdivision gives.
lb_bezier lb_bezier_part(const lb_bezier *bezier, double from, double to) {
    float third = (float)((to - from) / 3);
    return (lb_bezier){lb_bezier_position(bezier, from), lb_vec3_scale(lb_bezier_velocity(bezier, from), third),
                       lb_vec3_scale(lb_bezier_velocity(bezier, to), -third), lb_bezier_position(bezier, to)};
}
