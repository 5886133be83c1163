// All of the curve view but its lines: the value axis, the legend, keys, handles and the drag.
#include "clip/curves/picture.h"

#include "core/number.h"
#include "core/scalar.h"
#include "timeline/plot.h"

/// In pixels.
#define AXIS_WIDTH 54
#define LEAST_TICK 30
#define LEGEND_TOP 4
#define LEGEND_ROW 17
#define FAR_OUTSIDE 20000

// The unit that all the curves share, or "".
static const char *axis_unit(const st_graph *graph) {
    const char *unit = st_shown_unit(st_graph_curve_at(graph, 0)->track);
    for (guint i = 1; *unit && i < graph->curves->len; i++) {
        unit = strcmp(unit, st_shown_unit(st_graph_curve_at(graph, i)->track)) == 0 ? unit : "";
    }
    return graph->is_normalised ? "" : unit;
}

static void paint_values(const st_painter *painter, const st_graph *graph) {
    const double per_pixel = (graph->high - graph->low) / graph->height, least = LEAST_TICK * per_pixel;
    const double decade = pow(10, floor(log10(least)));
    const double step = decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
    const char *unit = axis_unit(graph);
    for (int64_t i = (int64_t)ceil(graph->low / step); (double)i * step <= graph->high; i++) {
        double y = floor((graph->high - (double)i * step) / per_pixel);
        char number[LB_NUMBER_CAPACITY], label[LB_NUMBER_CAPACITY + 8];
        st_use_ink(painter, painter->inks.text, i == 0 ? 0.22 : 0.08);
        st_paint_box(painter, graph->axis.left - 4, y, painter->width, y + 1);
        lb_format_fixed((double)i * step, (int)lb_clamp(ceil(-log10(decade) - 0.01), 0, 12), number);
        g_snprintf(label, sizeof label, "%s%s", number, unit);
        if (y > 6 && y < graph->height - 6) {
            st_use_ink(painter, painter->inks.text, 0.62);
            st_paint_text(painter, graph->axis.left - 7 - st_lay_text(painter, label, AXIS_WIDTH + 4), y);
        }
    }
}

// Where not all fit, the last row says how many more there are.
static guint legend_rows(const st_graph *graph) {
    guint room = (guint)lb_max((graph->height - LEGEND_TOP) / LEGEND_ROW, 1);
    return graph->curves->len <= room ? graph->curves->len : room - 1;
}

const st_graph_curve *st_legend_at(const st_graph *graph, double x, double y) {
    double row = floor((y - LEGEND_TOP) / LEGEND_ROW);
    bool is_inside = x < graph->axis.left - AXIS_WIDTH && row >= 0 && row < legend_rows(graph);
    return is_inside ? st_graph_curve_at(graph, (guint)row) : NULL;
}

static void paint_legend(const st_painter *painter, const st_graph *graph) {
    const guint rows = legend_rows(graph);
    const double room = graph->axis.left - AXIS_WIDTH - 22;
    char text[160];
    for (guint i = 0; i < rows; i++) {
        const st_graph_curve *shown = st_graph_curve_at(graph, i);
        double y = LEGEND_TOP + (i + 0.5) * LEGEND_ROW;
        bool has_chosen = st_chosen_keys(graph->editor->choice, shown->curve).count > 0;
        st_use_ink(painter, st_curve_color(&painter->inks, st_curve_ink(shown->track, shown->curve.component)), 1);
        st_paint_box(painter, 7, y - 1.5, 16, y + 1.5);
        st_name_curve(graph->clip, shown->curve, text, sizeof text);
        st_use_ink(painter, has_chosen ? painter->inks.chosen : painter->inks.text, has_chosen ? 1 : 0.85);
        st_lay_text(painter, text, room);
        st_paint_text(painter, 21, y);
    }
    if (rows < graph->curves->len) {
        g_snprintf(text, sizeof text, graph->left_out ? "%u more; %d not drawn" : "and %u more",
                   graph->curves->len - rows, graph->left_out);
        st_use_ink(painter, painter->inks.text, 0.55);
        st_lay_text(painter, text, room);
        st_paint_text(painter, 21, LEGEND_TOP + (rows + 0.5) * LEGEND_ROW);
    }
}

typedef struct dots {
    double seconds, down, radius;
} dots;

static void paint_dots(const st_painter *painter, const st_graph *graph, const st_graph_curve *shown,
                       st_key_range range, dots how) {
    for (int32_t k = range.first; k < range.end; k++) {
        lb_key key = lb_keys_at(shown->keys, k);
        double x = floor(st_axis_x(&graph->axis, key.time + how.seconds));
        double y = floor(st_graph_y(graph, shown, key.value) + how.down);
        st_paint_box(painter, x - how.radius, y - how.radius, x + how.radius + 1, y + how.radius + 1);
    }
}

static void paint_keys(const st_painter *painter, const st_graph *graph) {
    for (guint i = 0; i < graph->curves->len; i++) {
        const st_graph_curve *shown = st_graph_curve_at(graph, i);
        st_key_range range = st_keys_within(shown->keys, graph->axis.span);
        if (st_are_keys_apart(graph, range.end - range.first)) {
            st_use_ink(painter, st_curve_color(&painter->inks, st_curve_ink(shown->track, shown->curve.component)), 1);
            paint_dots(painter, graph, shown, range, (dots){0, 0, graph->curves->len > 16 ? 1 : 2});
        }
    }
}

// All of the spans, or none if their keys are too many for dots.
static int32_t dotted_spans(const st_graph *graph, const st_graph_curve *shown, lb_intervals spans, lb_interval view) {
    int64_t count = 0;
    for (int32_t s = 0; s < spans.count && st_are_keys_apart(graph, count); s++) {
        st_key_range range = st_keys_in_both(shown->keys, spans.items[s], view);
        count += range.end - range.first;
    }
    return st_are_keys_apart(graph, count) ? spans.count : 0;
}

// While they are dragged, chosen keys follow the pointer without waiting for the preview.
static void paint_chosen_keys(const st_painter *painter, const st_graph *graph, const st_graph_drag *drag) {
    const GArray *curves = drag->clip ? drag->curves : graph->curves;
    const lb_interval view = {graph->axis.span.start - drag->seconds, graph->axis.span.end - drag->seconds};
    st_use_ink(painter, painter->inks.chosen, 1);
    for (guint i = 0; i < curves->len; i++) {
        const st_graph_curve *shown = &g_array_index(curves, st_graph_curve, i);
        lb_intervals spans = st_chosen_keys(graph->editor->choice, shown->curve);
        bool is_lifted = drag->down != 0 && st_drag_lifts(drag, shown);
        bool is_turned = drag->down != 0 && !is_lifted && shown->curve.track == drag->grabbed.on.curve.track;
        for (int32_t s = 0, count = is_turned ? 0 : dotted_spans(graph, shown, spans, view); s < count; s++) {
            paint_dots(painter, graph, shown, st_keys_in_both(shown->keys, spans.items[s], view),
                       (dots){drag->seconds, is_lifted ? drag->down : 0, 3});
        }
    }
}

// A broken handle has a dashed stem, and a weighted one a solid end.
static void paint_handle(const st_painter *painter, const st_graph *graph, const st_spot *spot) {
    double x = st_axis_x(&graph->axis, spot->key.time), y = st_graph_y(graph, &spot->on, spot->key.value);
    if (fabs(y) > FAR_OUTSIDE) {
        return;
    }
    double share = lb_min(FAR_OUTSIDE / lb_max(hypot(spot->x - x, spot->y - y), 1), 1);
    double end_x = x + (spot->x - x) * share, end_y = y + (spot->y - y) * share;
    st_use_ink(painter, painter->inks.text, 0.7);
    cairo_set_line_width(painter->cairo, 1);
    cairo_set_dash(painter->cairo, (const double[]){3, 2}, spot->key.shape.broken ? 2 : 0, 0);
    cairo_move_to(painter->cairo, x, y);
    cairo_line_to(painter->cairo, end_x, end_y);
    cairo_stroke(painter->cairo);
    cairo_set_dash(painter->cairo, NULL, 0, 0);
    cairo_arc(painter->cairo, end_x, end_y, 3.5, 0, 2 * G_PI);
    st_use_ink(painter, spot->handle.is_weighted ? painter->inks.text : painter->inks.background, 1);
    cairo_fill_preserve(painter->cairo);
    st_use_ink(painter, painter->inks.text, 1);
    cairo_stroke(painter->cairo);
}

static void paint_handles(const st_painter *painter, const st_graph *graph, const st_graph_drag *drag) {
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(st_spot));
    if (!drag->has_previewed || drag->grabbed.kind != ST_ON_KEY) {
        st_graph_handles(graph, spots);
    }
    for (guint i = 0; i < spots->len; i++) {
        paint_handle(painter, graph, &g_array_index(spots, st_spot, i));
    }
}

static void paint_drag(const st_painter *painter, const st_graph *graph, const st_graph_drag *drag) {
    if (drag->has_previewed) {
        char text[320];
        st_describe_spot(graph, &drag->moved, text, sizeof text);
        double width = st_lay_text(painter, text, graph->axis.right - graph->axis.left - 24);
        st_use_ink(painter, painter->inks.panel, 0.92);
        st_paint_box(painter, graph->axis.left + 6, 5, graph->axis.left + 18 + width, 25);
        st_use_ink(painter, painter->inks.text, 1);
        st_paint_text(painter, graph->axis.left + 12, 15);
    } else if (drag->has_moved) {
        cairo_rectangle(painter->cairo, round(drag->from.x) + 0.5, round(drag->from.y) + 0.5,
                        round(drag->to.x - drag->from.x), round(drag->to.y - drag->from.y));
        st_use_ink(painter, painter->inks.accent, 0.14);
        cairo_fill_preserve(painter->cairo);
        st_use_ink(painter, painter->inks.accent, 0.9);
        cairo_set_line_width(painter->cairo, 1);
        cairo_stroke(painter->cairo);
    }
}

static void paint_hint(const st_painter *painter, const st_graph *graph) {
    const char *hint =
        !graph->clip                    ? "This file has no clip"
        : graph->clip->track_count == 0 ? "This clip has no curves yet"
        : st_chosen_curve_count(graph->editor->choice) > 0
            ? "The selected curves are hidden by the search, or are references, which the Key panel edits"
        : st_active_bone(graph->editor->choice) != LB_NONE
            ? "The selected bones have no curves to show"
            : "No listed curve moves. Select a curve or a bone to see it";
    double room = painter->width - graph->axis.left;
    st_use_ink(painter, painter->inks.text, 0.55);
    st_paint_text(painter, graph->axis.left + (room - st_lay_text(painter, hint, room - 20)) / 2, graph->height / 2);
}

void st_paint_graph(st_picture *picture, const st_painter *painter, const st_graph *graph, const st_graph_drag *drag) {
    st_paint_backdrop(painter, &graph->editor->transport);
    if (graph->curves->len > 0) {
        paint_values(painter, graph);
        paint_legend(painter, graph);
    } else {
        paint_hint(painter, graph);
    }
    cairo_save(painter->cairo);
    cairo_rectangle(painter->cairo, graph->axis.left, 0, painter->width - graph->axis.left, graph->height);
    cairo_clip(painter->cairo);
    st_paint_lines(picture, painter, graph);
    paint_keys(painter, graph);
    paint_handles(painter, graph, drag);
    paint_chosen_keys(painter, graph, drag);
    paint_drag(painter, graph, drag);
    cairo_restore(painter->cairo);
}
