// From the pointer's path to a motion. Where it can, the point that was taken stays under the pointer.
#include "viewport/handles/gizmo_parts.h"

#include "core/number.h"
#include "core/scalar.h"
#include "core/trig.h"
#include "settings/settings.h"

/// A ring whose cosine to the line of sight is less than this is pushed along, and not circled.
#define FACING 0.35f
#define LEAST_FACTOR 0.01

static const char *const axis_names[] = {"X", "Y", "Z"};

static double snap(const st_gizmo_drag *drag, double amount, double step) {
    const bool is_inverted = (drag->grip.latest.modifiers & GDK_CONTROL_MASK) != 0;
    return drag->gizmo.snaps != is_inverted ? round(amount / step) * step : amount;
}

// From where the press meets a plane through the centre to where the grip now does.
static bool sweep(const st_gizmo_drag *drag, const st_lens *lens, lb_vec3 normal, lb_vec3 *from, lb_vec3 *to) {
    const st_grip *grip = &drag->grip;
    return st_meet_plane(lens, grip->pressed.x, grip->pressed.y, drag->gizmo.place, normal, from) &&
           st_meet_plane(lens, grip->x, grip->y, drag->gizmo.place, normal, to);
}

// The plane that a part slides in: for an arrow, the one along it that faces the camera most.
static lb_vec3 sliding_normal(const st_gizmo_drag *drag, const st_lens *lens) {
    const lb_vec3 axis = st_gizmo_axis(&drag->gizmo, lens, drag->part);
    const lb_vec3 toward = st_gizmo_axis(&drag->gizmo, lens, ST_PART_VIEW);
    return drag->part <= ST_PART_Z ? lb_vec3_normalize(lb_vec3_across(toward, axis), toward) : axis;
}

static void follow_move(st_gizmo_drag *drag, const st_lens *lens) {
    lb_vec3 from, to;
    if (!sweep(drag, lens, sliding_normal(drag, lens), &from, &to)) {
        return;
    }
    drag->motion.shift = (lb_vec3){0, 0, 0};
    drag->read_out[0] = 0;
    for (st_gizmo_part i = ST_PART_X; i <= ST_PART_Z; i++) {
        if (drag->part <= ST_PART_Z ? i != drag->part : drag->part == ST_PART_YZ + i) {
            continue;
        }
        const lb_vec3 axis = st_gizmo_axis(&drag->gizmo, lens, i);
        const double metres =
            snap(drag, lb_vec3_dot(lb_vec3_subtract(to, from), axis), st_settings()->interaction.move_step);
        drag->motion.shift = lb_vec3_add(drag->motion.shift, lb_vec3_scale(axis, (float)metres));
        char length[40];
        st_format_length(metres, length, sizeof length);
        const size_t used = strlen(drag->read_out);
        g_snprintf(drag->read_out + used, sizeof drag->read_out - used, "%s%s %s", used ? "   " : "", axis_names[i],
                   length);
    }
}

static void follow_scale(st_gizmo_drag *drag, const st_lens *lens) {
    const st_grip *grip = &drag->grip;
    const bool is_even = drag->part == ST_PART_VIEW;
    double factor = exp2((grip->x - grip->pressed.x + grip->pressed.y - grip->y) / (2 * ST_GIZMO_SIZE));
    if (!is_even) {
        const lb_vec3 axis = st_gizmo_axis(&drag->gizmo, lens, drag->part);
        lb_vec3 from, to;
        if (!sweep(drag, lens, sliding_normal(drag, lens), &from, &to)) {
            return;
        }
        const double size = ST_GIZMO_SIZE * st_lens_pixel_size(lens, drag->gizmo.place);
        factor = 1 + lb_vec3_dot(lb_vec3_subtract(to, from), axis) / size;
    }
    factor = lb_clamp(1 + snap(drag, factor - 1, st_settings()->interaction.scale_step), LEAST_FACTOR, 100);
    const float by = (float)factor;
    drag->motion.factors = is_even ? (lb_vec3){by, by, by}
                                   : (lb_vec3){drag->part == ST_PART_X ? by : 1, drag->part == ST_PART_Y ? by : 1,
                                               drag->part == ST_PART_Z ? by : 1};
    char number[LB_NUMBER_CAPACITY];
    lb_format_fixed(factor, 3, number);
    g_snprintf(drag->read_out, sizeof drag->read_out, "%s%s× %s", is_even ? "" : axis_names[drag->part % 3],
               is_even ? "" : " ", number);
}

static double ring_angle(const st_gizmo_drag *drag, const st_lens *lens, lb_vec3 axis) {
    const st_gizmo *gizmo = &drag->gizmo;
    const st_grip *grip = &drag->grip;
    const lb_vec3 toward = st_gizmo_axis(gizmo, lens, ST_PART_VIEW);
    if (fabsf(lb_vec3_dot(axis, toward)) < FACING) {
        const lb_vec3 centre = st_lens_project(lens, gizmo->place);
        const lb_vec3 way = st_gizmo_pixel(gizmo, lens, lb_vec3_normalize(lb_vec3_cross(axis, toward), axis));
        const double along =
            (grip->x - grip->pressed.x) * (way.x - centre.x) + (grip->y - grip->pressed.y) * (way.y - centre.y);
        return along / (ST_GIZMO_SIZE * ST_GIZMO_SIZE);
    }
    lb_vec3 from, to;
    if (!sweep(drag, lens, axis, &from, &to)) {
        return drag->raw_angle;
    }
    const double angle = atan2f(lb_vec3_dot(lb_vec3_cross(from, to), axis), lb_vec3_dot(from, to));
    return drag->raw_angle + remainder(angle - drag->raw_angle, 2 * LB_PI);
}

static void follow_rotation(st_gizmo_drag *drag, const st_lens *lens) {
    lb_vec3 axis = st_gizmo_axis(&drag->gizmo, lens, drag->part);
    if (drag->part == ST_PART_BALL) {
        const lb_camera_axes view = lb_axes_at(lens->camera.yaw, lens->camera.pitch);
        const double across = drag->grip.x - drag->grip.pressed.x, down = drag->grip.y - drag->grip.pressed.y;
        axis = lb_vec3_normalize(
            lb_vec3_add(lb_vec3_scale(view.up, (float)across), lb_vec3_scale(view.right, (float)down)), axis);
        drag->raw_angle = hypot(across, down) / ST_GIZMO_SIZE;
    } else {
        drag->raw_angle = ring_angle(drag, lens, axis);
    }
    drag->angle = snap(drag, drag->raw_angle, st_settings()->interaction.rotate_step);
    drag->motion.turn = lb_quat_from_axis_angle(axis, drag->angle);
    char number[LB_NUMBER_CAPACITY];
    lb_format_fixed(drag->angle / LB_RADIANS_PER_DEGREE, 1, number);
    const bool has_axis = drag->part <= ST_PART_Z;
    g_snprintf(drag->read_out, sizeof drag->read_out, "%s%s%s°", has_axis ? axis_names[drag->part] : "",
               has_axis ? " " : "", number);
}

st_gizmo_drag st_begin_gizmo_drag(const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part part, st_pointer pointer) {
    return (st_gizmo_drag){*gizmo, part, st_grip_at(pointer), st_gizmo_spoke(gizmo, lens, part, pointer.x, pointer.y),
                           .motion = ST_NO_MOTION};
}

void st_follow_gizmo_drag(st_gizmo_drag *drag, const st_lens *lens, st_pointer pointer) {
    st_grip_follow(&drag->grip, pointer);
    if (drag->grip.is_drag) {
        const st_tool tool = drag->gizmo.tool;
        (tool == ST_TOOL_MOVE ? follow_move : tool == ST_TOOL_ROTATE ? follow_rotation : follow_scale)(drag, lens);
    }
}
