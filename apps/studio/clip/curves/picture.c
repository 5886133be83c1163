#include "clip/curves/picture.h"

#include "base/jobs.h"
#include "timeline/plot.h"

/// How long the view must rest before a draft is drawn again exactly.
#define REST_MILLISECONDS 80
/// A larger picture is first drawn without the screen's finer pixels.
#define MOST_QUICK_PIXELS 1000000

/// A plot that stands alone, so that another thread may draw it.
typedef struct order {
    st_picture *picture;
    st_plot plot;
    lb_arena *clip_arena;
    GArray *lines, *marks;
    uint32_t *pixels;
} order;

struct st_picture {
    void (*sharpened)(void *user);
    void *user;
    cairo_surface_t *surface;
    /// Of st_plot_box: the parts of the surface that are not clear.
    GArray *inked;
    /// What the surface was drawn for.
    uint64_t revision;
    double scale;
    uint32_t first_ink;
    /// The exact picture is waiting for the timer, or being drawn.
    order *waiting;
    guint timer;
    st_job *job;
};

int32_t st_curve_ink(const lb_track *track, int32_t component) {
    return track->curve_count > 1 ? component : 3;
}

GdkRGBA st_curve_color(const st_inks *inks, int32_t ink) {
    static const GdkRGBA colors[2][ST_PLOT_INKS] = {
        {{0.82f, 0.2f, 0.27f, 1}, {0.16f, 0.58f, 0.24f, 1}, {0.14f, 0.42f, 0.86f, 1}, {0.45f, 0.44f, 0.52f, 1}},
        {{0.96f, 0.42f, 0.45f, 1}, {0.47f, 0.82f, 0.42f, 1}, {0.4f, 0.64f, 1, 1}, {0.72f, 0.71f, 0.78f, 1}}};
    return ink < ST_PLOT_INKS ? colors[inks->background.green < 0.5f][ink] : inks->chosen;
}

static uint32_t packed(GdkRGBA color) {
    return (uint32_t)(color.red * 255) << 16 | (uint32_t)(color.green * 255) << 8 | (uint32_t)(color.blue * 255);
}

bool st_are_keys_apart(const st_graph *graph, int64_t count) {
    enum {
        LEAST_PIXELS = 6,
        MOST_IN_VIEW = 1600
    };
    return (double)count * LEAST_PIXELS <= graph->axis.right - graph->axis.left &&
           count * graph->curves->len <= MOST_IN_VIEW;
}

static void free_order(order *work) {
    if (work) {
        lb_arena_release(work->clip_arena);
        g_array_unref(work->lines);
        g_array_unref(work->marks);
        g_free(work->pixels);
        g_free(work);
    }
}

// Chosen keys that are too close for dots light up their line. Spans within a pixel of each other join.
static int32_t add_marks(order *work, const st_graph *graph, const st_graph_curve *shown) {
    lb_intervals spans = st_chosen_keys(graph->editor->choice, shown->curve);
    st_key_range range = spans.count > 0 ? st_keys_within(shown->keys, work->plot.span) : (st_key_range){0};
    guint first = work->marks->len;
    for (int32_t i = 0; !graph->is_held && !st_are_keys_apart(graph, range.end - range.first) && i < spans.count; i++) {
        lb_interval span = spans.items[i];
        lb_interval *last =
            work->marks->len > first ? &g_array_index(work->marks, lb_interval, work->marks->len - 1) : NULL;
        if (last && (span.start - last->end) * graph->axis.pixels_per_second < 1) {
            last->end = span.end;
        } else if (span.end >= work->plot.span.start && span.start <= work->plot.span.end) {
            g_array_append_val(work->marks, span);
        }
    }
    return (int32_t)(work->marks->len - first);
}

static order *new_order(st_picture *picture, const st_painter *painter, const st_graph *graph, double scale) {
    order *work = g_new(order, 1);
    *work = (order){picture,
                    {.line_count = (int32_t)graph->curves->len,
                     .span = {graph->axis.span.start, st_axis_time(&graph->axis, painter->width)},
                     .width = (int32_t)((painter->width - graph->axis.left) * scale),
                     .height = (int32_t)(graph->height * scale),
                     .thickness = (graph->curves->len > 16 ? 1 : 1.4) * scale},
                    graph->clip->arena,
                    g_array_new(FALSE, FALSE, sizeof(st_plot_line)),
                    g_array_new(FALSE, FALSE, sizeof(lb_interval)),
                    NULL};
    lb_arena_retain(work->clip_arena);
    for (int32_t ink = 0; ink <= ST_PLOT_INKS; ink++) {
        work->plot.inks[ink] = packed(st_curve_color(&painter->inks, ink));
    }
    for (guint i = 0; i < graph->curves->len; i++) {
        const st_graph_curve *shown = st_graph_curve_at(graph, i);
        st_plot_line line = {shown->keys,
                             -shown->factor * work->plot.height / (graph->high - graph->low),
                             st_graph_y(graph, shown, 0) * scale,
                             {NULL, add_marks(work, graph, shown)},
                             st_curve_ink(shown->track, shown->curve.component)};
        g_array_append_val(work->lines, line);
    }
    for (guint i = 0, first = 0; first < work->marks->len; i++) {
        lb_intervals *marked = &g_array_index(work->lines, st_plot_line, i).marked;
        marked->items = &g_array_index(work->marks, lb_interval, first);
        first += (guint)marked->count;
    }
    work->plot.lines = &g_array_index(work->lines, st_plot_line, 0);
    return work;
}

static void take_pixels(st_picture *picture, uint32_t *pixels, int32_t width, int32_t height) {
    static const cairo_user_data_key_t owner;
    g_clear_pointer(&picture->surface, cairo_surface_destroy);
    g_clear_pointer(&picture->inked, g_array_unref);
    picture->inked = st_inked_boxes(pixels, width, height);
    picture->surface =
        cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_ARGB32, width, height, width * 4);
    if (cairo_surface_set_user_data(picture->surface, &owner, pixels, g_free) != CAIRO_STATUS_SUCCESS) {
        g_clear_pointer(&picture->surface, cairo_surface_destroy);
        g_free(pixels);
    }
}

static bool draw_exactly(void *user, const lb_context *context) {
    order *work = user;
    work->pixels = st_draw_plot(&work->plot, st_finest_grain(&work->plot), context);
    return work->pixels != NULL;
}

static void show_exact(void *user, const lb_error *error) {
    order *work = user;
    if (!error) {
        work->picture->job = NULL;
        take_pixels(work->picture, g_steal_pointer(&work->pixels), work->plot.width, work->plot.height);
        work->picture->sharpened(work->picture->user);
    }
    free_order(work);
}

static gboolean start_exact(void *user) {
    st_picture *picture = user;
    picture->timer = 0;
    picture->job = st_start_job(&(st_job_def){NULL, draw_exactly, show_exact, g_steal_pointer(&picture->waiting)});
    return G_SOURCE_REMOVE;
}

static void forget(st_picture *picture) {
    st_cancel_job(g_steal_pointer(&picture->job));
    g_clear_handle_id(&picture->timer, g_source_remove);
    g_clear_pointer(&picture->waiting, free_order);
    g_clear_pointer(&picture->surface, cairo_surface_destroy);
    g_clear_pointer(&picture->inked, g_array_unref);
}

st_picture *st_picture_new(void (*sharpened)(void *user), void *user) {
    st_picture *picture = g_new(st_picture, 1);
    *picture = (st_picture){.sharpened = sharpened, .user = user};
    return picture;
}

void st_picture_free(st_picture *picture) {
    forget(picture);
    g_free(picture);
}

static void draw_quickly(st_picture *picture, const st_painter *painter, const st_graph *graph) {
    const double pixels = (painter->width - graph->axis.left) * graph->height * picture->scale * picture->scale;
    const double scale = pixels > MOST_QUICK_PIXELS ? 1 : picture->scale;
    order *work = new_order(picture, painter, graph, scale);
    st_plot_grain grain = st_quick_grain(&work->plot);
    take_pixels(picture, st_draw_plot(&work->plot, grain, NULL), grain.width, work->plot.height);
    if (grain.is_draft || grain.samples < st_finest_grain(&work->plot).samples || scale < picture->scale) {
        picture->waiting = new_order(picture, painter, graph, picture->scale);
        picture->timer = g_timeout_add(REST_MILLISECONDS, start_exact, picture);
    }
    free_order(work);
}

// Most of a picture is clear, and that would cost as much to blend as the rest.
static void blend_lines(const st_picture *picture, cairo_t *cairo, double width, double height) {
    const double across = width / cairo_image_surface_get_width(picture->surface);
    const double down = height / cairo_image_surface_get_height(picture->surface);
    for (guint i = 0; i < picture->inked->len; i++) {
        const st_plot_box box = g_array_index(picture->inked, st_plot_box, i);
        const double left = floor(box.left * across), top = floor(box.top * down);
        cairo_rectangle(cairo, left, top, ceil(box.right * across) - left, ceil(box.bottom * down) - top);
    }
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    cairo_clip(cairo);
    cairo_scale(cairo, across, down);
    cairo_set_source_surface(cairo, picture->surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
}

void st_paint_lines(st_picture *picture, const st_painter *painter, const st_graph *graph) {
    double width = painter->width - graph->axis.left, scale = painter->scale;
    uint32_t first_ink = packed(st_curve_color(&painter->inks, 0));
    if (graph->curves->len == 0 || width < 1) {
        forget(picture);
        return;
    }
    if (!picture->surface || picture->revision != graph->revision || picture->scale != scale ||
        picture->first_ink != first_ink) {
        forget(picture);
        picture->revision = graph->revision;
        picture->scale = scale;
        picture->first_ink = first_ink;
        draw_quickly(picture, painter, graph);
    }
    if (picture->surface) {
        cairo_save(painter->cairo);
        cairo_translate(painter->cairo, graph->axis.left, 0);
        blend_lines(picture, painter->cairo, width, graph->height);
        cairo_restore(painter->cairo);
    }
}
