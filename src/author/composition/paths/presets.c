#include "author/composition/paths/presets.h"

#include "core/trig.h"
#include "core/vector.h"
#include "limber/clip.h"

enum {
    SEGMENTS_PER_TURN = 8
};

// With handles of 4/3 tan(a / 4) in place of a / 3, a cubic follows an eighth of a circle to 4 parts in a million.
#define ROUND_HANDLES 1.0130523683386767
// The share of its speed that a bounce keeps.
#define RESTITUTION 0.7

const char *const lb_path_shape_names[] = {"line",    "arc",   "bounce",   "zigzag", "ribbon", "lasso",  "circle",
                                           "ellipse", "helix", "figure_8", "spiral", "sine",   "spring", NULL};

lb_path_size lb_path_shape_size(lb_path_shape shape) {
    static const lb_path_size sizes[LB_SHAPE_COUNT] = {
        [LB_SHAPE_LINE] = {4, 0, 0, 0},      [LB_SHAPE_ARC] = {4, 0, 1, 0},       [LB_SHAPE_BOUNCE] = {4, 0, 1, 3},
        [LB_SHAPE_ZIGZAG] = {4, 1, 0, 2},    [LB_SHAPE_RIBBON] = {4, 1, 0.5f, 2}, [LB_SHAPE_LASSO] = {4, 2, 0, 1},
        [LB_SHAPE_CIRCLE] = {0, 2, 0, 0},    [LB_SHAPE_ELLIPSE] = {4, 2, 0, 0},   [LB_SHAPE_HELIX] = {0, 2, 2, 3},
        [LB_SHAPE_FIGURE_8] = {4, 2, 0, 0},  [LB_SHAPE_SPIRAL] = {0, 4, 0, 3},    [LB_SHAPE_SINE] = {4, 1, 0, 2},
        [LB_SHAPE_SPRING] = {4, 0.5f, 0, 6},
    };
    return sizes[shape];
}

// To a micrometre, so that files show 0 where a sine leaves a trace.
static lb_vec3 rounded(double x, double y, double z) {
    return (lb_vec3){(float)(round(x * 1e6) / 1e6 + 0.0), (float)(round(y * 1e6) / 1e6 + 0.0),
                     (float)(round(z * 1e6) / 1e6 + 0.0)};
}

// Where a smooth shape is at a share `u` of its way.
static lb_travel trace(lb_path_shape shape, const lb_path_size *size, double u) {
    double angle = 2 * LB_PI * size->turns * u, sine = lb_sin(angle), cosine = lb_cos(angle);
    double radius = size->width / 2.0, ahead = size->length * u;
    switch (shape) {
    case LB_SHAPE_RIBBON:
        return (lb_travel){radius * sine * lb_sin(LB_PI * u), size->height * sine * cosine * lb_sin(LB_PI * u), ahead};
    case LB_SHAPE_LASSO:
        return (lb_travel){radius * (1 - cosine), 0, size->length + radius * sine};
    case LB_SHAPE_CIRCLE:
        return (lb_travel){radius * (1 - cosine), 0, radius * sine};
    case LB_SHAPE_ELLIPSE:
        return (lb_travel){radius * (1 - cosine), 0, size->length / 2.0 * sine};
    case LB_SHAPE_HELIX:
        return (lb_travel){radius * (1 - cosine), size->height * u, radius * sine};
    case LB_SHAPE_FIGURE_8:
        return (lb_travel){2 * radius * sine * cosine, 0, size->length / 2.0 * sine};
    case LB_SHAPE_SPIRAL:
        return (lb_travel){radius * u * sine, 0, radius * u * cosine};
    case LB_SHAPE_SPRING:
        return (lb_travel){radius * sine, radius * (1 - cosine), ahead};
    default:
        return (lb_travel){radius * sine, 0, ahead};
    }
}

// Hermite pieces through the shape. A lasso has the origin before them.
static bool make_smooth(lb_path_draft *draft, lb_path_shape shape, lb_path_size size) {
    bool closed = shape == LB_SHAPE_CIRCLE || shape == LB_SHAPE_ELLIPSE || shape == LB_SHAPE_FIGURE_8;
    bool circular = shape == LB_SHAPE_CIRCLE || shape == LB_SHAPE_ELLIPSE || shape == LB_SHAPE_LASSO;
    bool doubled = shape == LB_SHAPE_RIBBON || shape == LB_SHAPE_FIGURE_8;
    size.turns = closed ? 1 : size.turns;
    int32_t segments = SEGMENTS_PER_TURN * size.turns * (doubled ? 2 : 1), first = shape == LB_SHAPE_LASSO;
    lb_spline_point *points = lb_path_draft_points(draft, first + segments + !closed);
    draft->path.closed = closed;
    const double step = 1e-4;
    double gain = (circular ? ROUND_HANDLES : 1) / (6 * step);
    for (int32_t i = 0; points && first + i < draft->path.count; i++) {
        lb_travel at = trace(shape, &size, (double)i / segments);
        lb_travel before = trace(shape, &size, (i - step) / segments),
                  after = trace(shape, &size, (i + step) / segments);
        lb_travel out = {(after.x - before.x) * gain, (after.y - before.y) * gain, (after.z - before.z) * gain};
        points[first + i] = (lb_spline_point){rounded(at.x, at.y, at.z), rounded(-out.x, -out.y, -out.z),
                                              rounded(out.x, out.y, out.z), 0, LB_SPLINE_SPLIT};
    }
    if (points && first) {
        points[1].in = rounded(0, 0, -size.length / 3.0);
    }
    return points != NULL;
}

// Each hop is one cubic, which is exactly a parabola.
static bool make_hops(lb_path_draft *draft, lb_path_size size) {
    lb_spline_point *points = lb_path_draft_points(draft, size.turns + 1);
    if (!points) {
        return false;
    }
    double total = 0, speed = 1, ahead = 0;
    for (int32_t i = 0; i < size.turns; i++) {
        total = 1 + total * RESTITUTION;
    }
    for (int32_t i = 0; i < size.turns; i++) {
        double length = size.length * speed / total, lift = size.height * speed * speed * 4 / 3;
        ahead += length;
        points[i].out = rounded(0, lift, length / 3);
        points[i + 1].in = rounded(0, lift, -length / 3);
        points[i + 1].position = rounded(0, 0, ahead);
        points[i].tangents = points[i + 1].tangents = LB_SPLINE_SPLIT;
        speed *= RESTITUTION;
    }
    return true;
}

static bool make_zigzag(lb_path_draft *draft, lb_path_size size) {
    int32_t corners = 2 * size.turns;
    lb_spline_point *points = lb_path_draft_points(draft, corners + 2);
    for (int32_t i = 1; points && i <= corners + 1; i++) {
        double side = size.width * (i % 2 ? 0.5 : -0.5);
        points[i].position =
            i <= corners ? rounded(side, 0, size.length * (i - 0.5) / corners) : rounded(0, 0, size.length);
        lb_vec3 chord = lb_vec3_subtract(points[i].position, points[i - 1].position);
        points[i - 1].out = rounded(chord.x / 3.0, 0, chord.z / 3.0);
        points[i].in = rounded(chord.x / -3.0, 0, chord.z / -3.0);
        points[i - 1].tangents = points[i].tangents = LB_SPLINE_SPLIT;
    }
    return points != NULL;
}

bool lb_path_draft_shape(lb_path_draft *draft, lb_path_shape shape, lb_path_size size) {
    draft->path = (lb_spline){0};
    switch (shape) {
    case LB_SHAPE_LINE:
        return lb_path_draft_append(draft, (lb_vec3){0, 0, 0}) &&
               lb_path_draft_append(draft, (lb_vec3){0, 0, size.length});
    case LB_SHAPE_ARC:
        size.turns = 1;
        return make_hops(draft, size);
    case LB_SHAPE_BOUNCE:
        return make_hops(draft, size);
    case LB_SHAPE_ZIGZAG:
        return make_zigzag(draft, size);
    default:
        return make_smooth(draft, shape, size);
    }
}
