#include "viewport/handles/ink.h"

#include "core/number.h"
#include "core/scalar.h"

#define FINE_SPEED 0.1

void st_ink_stroke(cairo_t *cairo, GdkRGBA color, double width) {
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.45 * color.alpha);
    cairo_set_line_width(cairo, width + 1.5);
    cairo_stroke_preserve(cairo);
    gdk_cairo_set_source_rgba(cairo, &color);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

void st_ink_fill(cairo_t *cairo, GdkRGBA color) {
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.45 * color.alpha);
    cairo_set_line_width(cairo, 1.5);
    cairo_stroke_preserve(cairo);
    gdk_cairo_set_source_rgba(cairo, &color);
    cairo_fill(cairo);
}

void st_ink_label(cairo_t *cairo, const st_lens *lens, double x, double y, const char *text) {
    const double gap = 16, padding = 6;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    PangoLayout *layout = pango_cairo_create_layout(cairo);
    PangoFontDescription *font = pango_font_description_from_string("Sans 9");
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_text(layout, valid, -1);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    const double left = round(lb_max(lb_min(x + gap, lens->width - width - 3 * padding), padding));
    const double top = round(lb_max(lb_min(y + gap, lens->height - height - 2 * padding), padding));
    cairo_set_source_rgba(cairo, 0.08, 0.08, 0.1, 0.85);
    cairo_rectangle(cairo, left, top, width + 2 * padding, height + padding);
    cairo_fill(cairo);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_move_to(cairo, left + padding, top + padding / 2);
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
    g_object_unref(layout);
}

double st_distance_to_line(lb_vec3 from, lb_vec3 to, double x, double y) {
    if (!(from.z > 0 && to.z > 0)) {
        return INFINITY;
    }
    const double across = to.x - from.x, down = to.y - from.y, square = across * across + down * down;
    const double share = square > 0 ? lb_clamp(((x - from.x) * across + (y - from.y) * down) / square, 0, 1) : 0;
    return hypot(from.x + share * across - x, from.y + share * down - y);
}

bool st_meet_plane(const st_lens *lens, double x, double y, lb_place place, lb_vec3 normal, lb_vec3 *offset) {
    lb_place origin;
    lb_vec3 direction;
    st_lens_ray(lens, x, y, &origin, &direction);
    const lb_vec3 eye = lb_place_offset(origin, place);
    const float slope = lb_vec3_dot(direction, normal);
    // Near the horizon, a pixel would be miles.
    if (fabsf(slope) < 0.01f || !(lb_vec3_dot(eye, normal) / slope < 0)) {
        return false;
    }
    *offset = lb_vec3_add(eye, lb_vec3_scale(direction, -lb_vec3_dot(eye, normal) / slope));
    return true;
}

st_grip st_grip_at(st_pointer pointer) {
    return (st_grip){pointer, pointer, pointer.x, pointer.y, false};
}

void st_grip_follow(st_grip *grip, st_pointer pointer) {
    const double speed = pointer.modifiers & GDK_SHIFT_MASK ? FINE_SPEED : 1;
    grip->x += (pointer.x - grip->latest.x) * speed;
    grip->y += (pointer.y - grip->latest.y) * speed;
    grip->latest = pointer;
    grip->is_drag |= hypot(pointer.x - grip->pressed.x, pointer.y - grip->pressed.y) >= ST_DRAG_THRESHOLD;
}

void st_format_length(double metres, char *text, size_t capacity) {
    char number[LB_NUMBER_CAPACITY];
    const bool is_long = fabs(metres) >= 1;
    lb_format_fixed(is_long ? metres : metres * 100, is_long ? 3 : 1, number);
    g_snprintf(text, capacity, "%s %s", number, is_long ? "m" : "cm");
}
