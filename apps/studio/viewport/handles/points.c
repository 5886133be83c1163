#include "viewport/handles/points.h"

#include "viewport/handles/ink.h"

/// Pixels.
#define RADIUS 9.0
#define REACH 12.0

typedef struct points_layer {
    st_points_def def;
    GArray *points;
    int32_t hot;
    bool has_hot;
    /// The point that was pressed and the lens, as they were then; and how far it has come.
    st_point taken;
    st_lens lens;
    st_grip grip;
    lb_vec3 shift;
} points_layer;

static void refresh(const points_layer *layer) {
    g_array_set_size(layer->points, 0);
    layer->def.list(layer->def.user, layer->points);
}

static const st_point *point_at(const points_layer *layer, const st_lens *lens, double x, double y) {
    const st_point *best = NULL;
    double least = REACH;
    refresh(layer);
    for (guint i = 0; i < layer->points->len; i++) {
        const st_point *point = &g_array_index(layer->points, st_point, i);
        const lb_vec3 pixel = st_lens_project(lens, point->place);
        const double distance = st_distance_to_line(pixel, pixel, x, y);
        if (distance < least) {
            least = distance;
            best = point;
        }
    }
    return best;
}

static void draw_point(cairo_t *cairo, const st_lens *lens, const st_point *point, bool is_hot) {
    const lb_vec3 at = st_lens_project(lens, point->place), anchor = st_lens_project(lens, point->anchor);
    const GdkRGBA color = is_hot ? ST_HOT_COLOR : point->color;
    if (!(at.z > 0)) {
        return;
    }
    cairo_new_path(cairo);
    if (point->has_anchor && anchor.z > 0) {
        cairo_move_to(cairo, at.x, at.y);
        cairo_line_to(cairo, anchor.x, anchor.y);
        cairo_set_dash(cairo, (const double[]){3, 5}, 2, 0);
        st_ink_stroke(cairo, color, 1);
        cairo_set_dash(cairo, NULL, 0, 0);
    }
    if (point->shape == ST_POINT_RING) {
        cairo_arc(cairo, at.x, at.y, RADIUS, 0, 2 * G_PI);
    } else {
        const bool is_square = point->shape == ST_POINT_SQUARE;
        const double radius = is_square ? 1.2 * RADIUS : 0.8 * RADIUS;
        for (int i = 0; i < 4; i++) {
            const double angle = (i + (is_square ? 0.5 : 0)) * G_PI / 2;
            cairo_line_to(cairo, at.x + radius * cos(angle), at.y + radius * sin(angle));
        }
    }
    cairo_close_path(cairo);
    cairo_set_source_rgba(cairo, color.red, color.green, color.blue, point->is_filled ? 0.6 : 0.15);
    cairo_fill_preserve(cairo);
    st_ink_stroke(cairo, color, 2);
}

static void draw(void *user, cairo_t *cairo, const st_lens *lens) {
    const points_layer *layer = user;
    const bool is_drag = layer->grip.is_drag;
    refresh(layer);
    for (guint i = 0; i < layer->points->len; i++) {
        st_point point = g_array_index(layer->points, st_point, i);
        const bool is_taken = is_drag && point.id == layer->taken.id;
        if (is_taken) {
            // What lags behind its handle stays tied to it.
            point.anchor = point.has_anchor ? point.anchor : point.place;
            point.has_anchor = true;
            point.place = lb_place_move(layer->taken.place, layer->shift);
        }
        draw_point(cairo, lens, &point, is_drag ? is_taken : layer->has_hot && point.id == layer->hot);
    }
    if (is_drag) {
        char length[40];
        st_format_length(lb_vec3_length(layer->shift), length, sizeof length);
        st_ink_label(cairo, lens, layer->grip.latest.x, layer->grip.latest.y, length);
    }
}

static bool press(void *user, const st_lens *lens, st_pointer pointer) {
    points_layer *layer = user;
    const st_point *point = point_at(layer, lens, pointer.x, pointer.y);
    if (point) {
        layer->taken = *point;
        layer->lens = *lens;
        layer->grip = st_grip_at(pointer);
        layer->shift = (lb_vec3){0, 0, 0};
    }
    return point != NULL;
}

// A camera that follows what is dragged would carry the drag on by itself, so the lens is the press's.
static void drag(void *user, const st_lens *lens, st_pointer pointer) {
    (void)lens;
    points_layer *layer = user;
    st_grip *grip = &layer->grip;
    const bool was_drag = grip->is_drag;
    st_grip_follow(grip, pointer);
    if (!grip->is_drag) {
        return;
    }
    if (!was_drag) {
        layer->def.begin(layer->def.user, layer->taken.id);
    }
    const lb_vec3 normal = lb_axes_at(layer->lens.camera.yaw, layer->lens.camera.pitch).back;
    lb_vec3 from, to;
    if (st_meet_plane(&layer->lens, grip->pressed.x, grip->pressed.y, layer->taken.place, normal, &from) &&
        st_meet_plane(&layer->lens, grip->x, grip->y, layer->taken.place, normal, &to)) {
        layer->shift = lb_vec3_subtract(to, from);
    }
    layer->def.move(layer->def.user, layer->taken.id, layer->shift);
}

static void release(void *user, bool is_cancelled) {
    points_layer *layer = user;
    if (layer->grip.is_drag) {
        layer->grip.is_drag = false;
        layer->def.end(layer->def.user, is_cancelled);
    } else if (!is_cancelled && layer->def.click) {
        layer->def.click(layer->def.user, layer->taken.id, layer->grip.pressed);
    }
}

static bool hover(void *user, const st_lens *lens, st_pointer pointer) {
    points_layer *layer = user;
    const st_point *point = point_at(layer, lens, pointer.x, pointer.y);
    const bool differs = point ? !layer->has_hot || point->id != layer->hot : layer->has_hot;
    layer->has_hot = point != NULL;
    layer->hot = point ? point->id : 0;
    return differs;
}

static bool describe(void *user, const st_lens *lens, double x, double y, char *text, size_t capacity) {
    const st_point *point = point_at(user, lens, x, y);
    return point && g_strlcpy(text, point->name, capacity) > 0;
}

static void destroy(void *user) {
    points_layer *layer = user;
    g_array_unref(layer->points);
    g_free(layer);
}

st_layer st_points_layer(const st_points_def *def) {
    points_layer *layer = g_new0(points_layer, 1);
    layer->def = *def;
    layer->points = g_array_new(false, false, sizeof(st_point));
    return (st_layer){.draw = draw,
                      .press = press,
                      .drag = drag,
                      .release = release,
                      .hover = hover,
                      .describe = describe,
                      .destroy = destroy,
                      .user = layer};
}
