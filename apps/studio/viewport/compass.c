#include "viewport/compass.h"

#include "core/trig.h"

// In pixels: from the corner to the middle, from there to a knob, and a knob's radius.
#define INSET 44
#define ARM 26
#define KNOB 8.5
#define KNOB_COUNT 6

static const struct {
    const char *name;
    double yaw, pitch;
} viewpoints[] = {[ST_FROM_LEFT] = {"left side, +X", LB_PI / 2, 0},
                  [ST_FROM_TOP] = {"top, +Y", 0, LB_PI / 2},
                  [ST_FROM_FRONT] = {"front, +Z", 0, 0},
                  [ST_FROM_RIGHT] = {"right side, -X", -LB_PI / 2, 0},
                  [ST_FROM_BOTTOM] = {"bottom, -Y", 0, -LB_PI / 2},
                  [ST_FROM_BACK] = {"back, -Z", LB_PI, 0},
                  [ST_FROM_CORNER] = {"corner", ST_HOME_YAW, ST_HOME_PITCH}};

void st_look_from(GtkWidget *viewport, st_viewpoint viewpoint) {
    st_viewport_look_from(viewport, viewpoints[viewpoint].yaw, viewpoints[viewpoint].pitch);
}

// z grows toward the camera, from -1 to 1.
static lb_vec3 knob_at(const st_lens *lens, int knob) {
    lb_camera_axes axes = lb_axes_at(lens->camera.yaw, lens->camera.pitch);
    lb_vec3 way = lb_axes_at(viewpoints[knob].yaw, viewpoints[knob].pitch).back;
    return (lb_vec3){(float)lens->width - INSET + ARM * lb_vec3_dot(way, axes.right),
                     INSET - ARM * lb_vec3_dot(way, axes.up), lb_vec3_dot(way, axes.back)};
}

// The nearest under the point, or -1. One that faces the camera already stands for its opposite.
static int find_knob(const st_lens *lens, double x, double y) {
    int found = -1;
    for (int knob = 0; knob < KNOB_COUNT; knob++) {
        lb_vec3 at = knob_at(lens, knob);
        if (hypot(at.x - x, at.y - y) <= KNOB + 1 && (found < 0 || at.z > knob_at(lens, found).z)) {
            found = knob;
        }
    }
    return found >= 0 && knob_at(lens, found).z > 0.9999f ? (found + 3) % KNOB_COUNT : found;
}

static void trace_letter(cairo_t *cairo, int axis, double x, double y) {
    static const double strokes[3][3][4] = {{{-1, -1, 1, 1}, {-1, 1, 1, -1}, {0, 0, 0, 0}},
                                            {{-1, -1, 0, 0}, {1, -1, 0, 0}, {0, 0, 0, 1}},
                                            {{-1, -1, 1, -1}, {1, -1, -1, 1}, {-1, 1, 1, 1}}};
    for (int i = 0; i < 3; i++) {
        const double *stroke = strokes[axis][i];
        cairo_move_to(cairo, x + 2.7 * stroke[0], y + 3.5 * stroke[1]);
        cairo_line_to(cairo, x + 2.7 * stroke[2], y + 3.5 * stroke[3]);
    }
}

static void use_color(cairo_t *cairo, int knob) {
    static const double colors[3][3] = {{0.94, 0.36, 0.33}, {0.42, 0.78, 0.32}, {0.36, 0.58, 0.96}};
    const double *color = colors[knob % 3];
    cairo_set_source_rgba(cairo, color[0], color[1], color[2], knob < 3 ? 1 : 0.4);
}

static void draw_knob(cairo_t *cairo, const st_lens *lens, int knob) {
    lb_vec3 at = knob_at(lens, knob);
    bool is_positive = knob < 3;
    use_color(cairo, knob);
    cairo_arc(cairo, at.x, at.y, is_positive ? KNOB : KNOB - 2, 0, 2 * LB_PI);
    cairo_fill(cairo);
    if (is_positive) {
        cairo_set_source_rgb(cairo, 0.08, 0.09, 0.1);
        trace_letter(cairo, knob, at.x, at.y);
        cairo_stroke(cairo);
    }
}

static void draw(void *user, cairo_t *cairo, const st_lens *lens) {
    (void)user;
    cairo_set_line_width(cairo, 1.5);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    for (int knob = 0; knob < 3; knob++) {
        lb_vec3 at = knob_at(lens, knob);
        use_color(cairo, knob);
        cairo_move_to(cairo, lens->width - INSET, INSET);
        cairo_line_to(cairo, at.x, at.y);
        cairo_stroke(cairo);
    }
    for (int is_near = 0; is_near < 2; is_near++) {
        for (int knob = 0; knob < KNOB_COUNT; knob++) {
            if ((knob_at(lens, knob).z > 0) == is_near) {
                draw_knob(cairo, lens, knob);
            }
        }
    }
}

static bool press(void *viewport, const st_lens *lens, st_pointer pointer) {
    int knob = find_knob(lens, pointer.x, pointer.y);
    if (knob >= 0) {
        st_look_from(viewport, (st_viewpoint)knob);
    }
    return knob >= 0;
}

static bool describe(void *user, const st_lens *lens, double x, double y, char *text, size_t capacity) {
    (void)user;
    int knob = find_knob(lens, x, y);
    if (knob >= 0) {
        g_snprintf(text, capacity, "Look from the %s", viewpoints[knob].name);
    }
    return knob >= 0;
}

void st_add_compass(GtkWidget *viewport) {
    st_viewport_add_layer(
        viewport,
        &(st_layer){.draw = draw, .press = press, .describe = describe, .user = viewport, .stays_on_top = true});
}
