// Each part of the gizmo is one outline in pixels, which is both drawn and hit.
#include "viewport/handles/gizmo_parts.h"

#include "core/scalar.h"

enum {
    RING_STEPS = 96
};

/// Pixels.
#define REACH 6.0
#define CENTRE_RADIUS 7.0
/// In units of the gizmo's size.
#define OUTER_RING 1.2f
#define SHAFT_START 0.22f
#define PLANE_START 0.32f
#define PLANE_END 0.54f
/// Cosines to the line of sight, past which an arrow or a plane is too foreshortened to drag.
#define END_ON 0.985f
#define EDGE_ON 0.25f

typedef struct outline {
    /// From the centre, in units of the gizmo's size; and in pixels.
    lb_vec3 offsets[RING_STEPS + 1], pixels[RING_STEPS + 1];
    int count;
} outline;

lb_vec3 st_gizmo_axis(const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part part) {
    if (part <= ST_PART_XY) {
        static const lb_vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        return lb_quat_rotate(gizmo->axes, units[part % 3]);
    }
    const lb_vec3 centre = st_lens_project(lens, gizmo->place);
    lb_place origin;
    lb_vec3 sight;
    st_lens_ray(lens, centre.x, centre.y, &origin, &sight);
    return lb_vec3_scale(sight, -1);
}

lb_vec3 st_gizmo_pixel(const st_gizmo *gizmo, const st_lens *lens, lb_vec3 offset) {
    const double size = ST_GIZMO_SIZE * st_lens_pixel_size(lens, gizmo->place);
    return st_lens_project(lens, lb_place_move(gizmo->place, lb_vec3_scale(offset, (float)size)));
}

// A ring shows its near half, and more as it comes to face the camera.
static void trace_ring(outline *shape, lb_vec3 axis, lb_vec3 toward, float radius) {
    const lb_vec3 any = lb_quat_rotate(lb_quat_between((lb_vec3){0, 0, 1}, axis), (lb_vec3){1, 0, 0});
    const lb_vec3 flat = lb_vec3_across(toward, axis);
    const float tilt = lb_vec3_length(flat);
    const lb_vec3 near = tilt > 1e-3f ? lb_vec3_scale(flat, 1 / tilt) : any, side = lb_vec3_cross(axis, near);
    const double half = tilt > 0.2f ? acos(-0.2 / tilt) : G_PI;
    for (int i = 0; i <= RING_STEPS; i++) {
        const double angle = half * (2.0 * i / RING_STEPS - 1);
        shape->offsets[shape->count++] = lb_vec3_add(lb_vec3_scale(near, radius * (float)cos(angle)),
                                                     lb_vec3_scale(side, radius * (float)sin(angle)));
    }
}

static void trace_plane(outline *shape, lb_vec3 first, lb_vec3 second) {
    for (int i = 0; i < 5; i++) {
        shape->offsets[shape->count++] = lb_vec3_add(lb_vec3_scale(first, i == 1 || i == 2 ? PLANE_END : PLANE_START),
                                                     lb_vec3_scale(second, i == 2 || i == 3 ? PLANE_END : PLANE_START));
    }
}

// It is empty for a part that does not show.
static void trace(outline *shape, const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part part) {
    const lb_vec3 axis = st_gizmo_axis(gizmo, lens, part), toward = st_gizmo_axis(gizmo, lens, ST_PART_VIEW);
    const float facing = fabsf(lb_vec3_dot(axis, toward));
    shape->count = 0;
    if (gizmo->tool == ST_TOOL_ROTATE) {
        if (part <= ST_PART_Z || part >= ST_PART_VIEW) {
            trace_ring(shape, axis, toward, part == ST_PART_VIEW ? OUTER_RING : 1);
        }
    } else if (part <= ST_PART_Z && facing < END_ON) {
        shape->offsets[shape->count++] = lb_vec3_scale(axis, SHAFT_START);
        shape->offsets[shape->count++] = axis;
    } else if (part >= ST_PART_YZ && part <= ST_PART_XY && gizmo->tool == ST_TOOL_MOVE && facing > EDGE_ON) {
        trace_plane(shape, st_gizmo_axis(gizmo, lens, (part + 1) % 3), st_gizmo_axis(gizmo, lens, (part + 2) % 3));
    } else if (part == ST_PART_VIEW) {
        trace_ring(shape, axis, toward, (float)(CENTRE_RADIUS / ST_GIZMO_SIZE));
    }
    for (int i = 0; i < shape->count; i++) {
        shape->pixels[i] = st_gizmo_pixel(gizmo, lens, shape->offsets[i]);
    }
}

static double distance_to(const outline *shape, double x, double y, int *nearest) {
    double least = INFINITY;
    for (int i = 0; i + 1 < shape->count; i++) {
        const double distance = st_distance_to_line(shape->pixels[i], shape->pixels[i + 1], x, y);
        *nearest = distance < least ? i : *nearest;
        least = lb_min(distance, least);
    }
    return least;
}

static bool encloses(const outline *shape, double x, double y) {
    bool is_inside = false;
    for (int i = 0; i + 1 < shape->count; i++) {
        const lb_vec3 a = shape->pixels[i], b = shape->pixels[i + 1];
        is_inside ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

st_gizmo_part st_gizmo_part_at(const st_gizmo *gizmo, const st_lens *lens, double x, double y) {
    const lb_vec3 centre = st_lens_project(lens, gizmo->place);
    if (st_distance_to_line(centre, centre, x, y) > 2 * ST_GIZMO_SIZE) {
        return ST_PART_NONE;
    }
    st_gizmo_part best = ST_PART_NONE;
    double least = REACH;
    outline shape;
    for (st_gizmo_part part = ST_PART_X; part < ST_PART_BALL; part++) {
        int nearest = 0;
        trace(&shape, gizmo, lens, part);
        const bool is_inside = gizmo->tool != ST_TOOL_ROTATE && part > ST_PART_Z && encloses(&shape, x, y);
        const double distance = is_inside ? 0 : distance_to(&shape, x, y, &nearest);
        best = distance <= least ? part : best;
        least = lb_min(distance, least);
    }
    trace(&shape, gizmo, lens, ST_PART_BALL);
    return best == ST_PART_NONE && encloses(&shape, x, y) ? ST_PART_BALL : best;
}

lb_vec3 st_gizmo_spoke(const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part part, double x, double y) {
    outline shape;
    int nearest = 0;
    trace(&shape, gizmo, lens, part);
    distance_to(&shape, x, y, &nearest);
    const lb_vec3 none = {1, 0, 0};
    return shape.count > 0 ? lb_vec3_normalize(shape.offsets[nearest], none) : none;
}

static void draw_tip(cairo_t *cairo, const outline *shaft, st_tool tool, GdkRGBA color) {
    const lb_vec3 from = shaft->pixels[0], tip = shaft->pixels[1];
    cairo_save(cairo);
    cairo_translate(cairo, tip.x, tip.y);
    cairo_rotate(cairo, atan2f(tip.y - from.y, tip.x - from.x));
    if (tool == ST_TOOL_SCALE) {
        cairo_rectangle(cairo, -4.5, -4.5, 9, 9);
    } else {
        cairo_move_to(cairo, 7, 0);
        cairo_line_to(cairo, -7, 5.5);
        cairo_line_to(cairo, -7, -5.5);
        cairo_close_path(cairo);
    }
    cairo_restore(cairo);
    st_ink_fill(cairo, color);
}

static void draw_part(cairo_t *cairo, const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part part, bool is_hot) {
    static const GdkRGBA colors[] = {{0.96f, 0.3f, 0.33f, 1}, {0.45f, 0.82f, 0.2f, 1}, {0.26f, 0.56f, 1, 1}};
    outline shape;
    trace(&shape, gizmo, lens, part);
    const GdkRGBA color = is_hot ? ST_HOT_COLOR : part <= ST_PART_XY ? colors[part % 3] : (GdkRGBA){1, 1, 1, 0.9f};
    cairo_new_path(cairo);
    for (int i = 0; i < shape.count; i++) {
        cairo_line_to(cairo, shape.pixels[i].x, shape.pixels[i].y);
    }
    if (part == ST_PART_BALL) {
        cairo_set_source_rgba(cairo, 0.55, 0.55, 0.55, is_hot ? 0.22 : 0.08);
        cairo_fill(cairo);
        return;
    }
    if (part > ST_PART_Z && gizmo->tool != ST_TOOL_ROTATE) {
        cairo_set_source_rgba(cairo, color.red, color.green, color.blue, 0.4);
        cairo_fill_preserve(cairo);
    }
    st_ink_stroke(cairo, color, (part <= ST_PART_Z ? 2.25 : 1.25) + (is_hot ? 0.75 : 0));
    if (shape.count == 2) {
        draw_tip(cairo, &shape, gizmo->tool, color);
    }
}

void st_draw_gizmo(cairo_t *cairo, const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part hot, bool is_alone) {
    if (!(st_lens_project(lens, gizmo->place).z > 0)) {
        return;
    }
    for (int part = ST_PART_BALL; part >= ST_PART_X; part--) {
        if (!is_alone || part == (int)hot) {
            draw_part(cairo, gizmo, lens, (st_gizmo_part)part, part == (int)hot);
        }
    }
}

static void draw_sector(cairo_t *cairo, const st_gizmo_drag *drag, const st_lens *lens) {
    const lb_vec3 axis = st_gizmo_axis(&drag->gizmo, lens, drag->part);
    const lb_vec3 centre = st_lens_project(lens, drag->gizmo.place);
    const lb_vec3 spoke = lb_vec3_scale(drag->spoke, drag->part == ST_PART_VIEW ? OUTER_RING : 1);
    cairo_move_to(cairo, centre.x, centre.y);
    for (int i = 0; i <= RING_STEPS; i++) {
        const lb_quat turn = lb_quat_from_axis_angle(axis, fmod(drag->angle, 2 * G_PI) * i / RING_STEPS);
        const lb_vec3 pixel = st_gizmo_pixel(&drag->gizmo, lens, lb_quat_rotate(turn, spoke));
        cairo_line_to(cairo, pixel.x, pixel.y);
    }
    cairo_close_path(cairo);
    const GdkRGBA color = ST_HOT_COLOR;
    cairo_set_source_rgba(cairo, color.red, color.green, color.blue, 0.25);
    cairo_fill_preserve(cairo);
    st_ink_stroke(cairo, color, 1);
}

void st_draw_gizmo_drag(cairo_t *cairo, const st_gizmo_drag *drag, const st_lens *lens) {
    st_gizmo now = drag->gizmo;
    now.place = lb_place_move(now.place, drag->motion.shift);
    const lb_vec3 from = st_lens_project(lens, drag->gizmo.place), to = st_lens_project(lens, now.place);
    if (now.tool == ST_TOOL_ROTATE && drag->part != ST_PART_BALL) {
        draw_sector(cairo, drag, lens);
    } else if (now.tool == ST_TOOL_MOVE && from.z > 0 && to.z > 0) {
        cairo_move_to(cairo, from.x, from.y);
        cairo_line_to(cairo, to.x, to.y);
        st_ink_stroke(cairo, (GdkRGBA){1, 1, 1, 0.7f}, 1);
    }
    st_draw_gizmo(cairo, &now, lens, drag->part, true);
    st_ink_label(cairo, lens, drag->grip.latest.x, drag->grip.latest.y, drag->read_out);
}
