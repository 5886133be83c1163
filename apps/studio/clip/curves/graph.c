#include "clip/curves/graph.h"

#include "core/scalar.h"
#include "timeline/plot.h"

/// The share of the height that a fit leaves free, above and below.
#define FIT_MARGIN 0.1
/// The limits of the axis's range, and the least as a share of its middle, which floats can still tell apart.
#define LEAST_RANGE 1e-7
#define MOST_RANGE 1e40
#define LEAST_RELATIVE_RANGE 1e-5
/// Among more curves than this, those that do not move are clutter.
#define FEW_CURVES 32
/// A curve of more keys than this moves only if its keys do.
#define FEW_KEYS 256

static void mark_stale(void *user, unsigned what) {
    st_graph *graph = user;
    graph->is_stale |= (what & (ST_DOCUMENT_CHANGED | ST_CURVES_CHOSEN | ST_BONES_CHOSEN)) != 0;
    graph->revision++;
}

static void *new_graph(st_clip_editor *editor) {
    st_graph *graph = g_new(st_graph, 1);
    *graph = (st_graph){.editor = editor, .low = -1, .high = 1, .height = 1, .is_stale = true};
    graph->curves = g_array_new(FALSE, FALSE, sizeof(st_graph_curve));
    graph->watcher = g_object_new(G_TYPE_OBJECT, NULL);
    st_watch(editor->changes,
             ST_DOCUMENT_CHANGED | ST_CURVES_CHOSEN | ST_BONES_CHOSEN | ST_KEYS_CHOSEN | ST_SPAN_CHANGED, mark_stale,
             graph, graph->watcher);
    return graph;
}

static void free_graph(void *user) {
    st_graph *graph = user;
    g_object_unref(graph->watcher);
    if (graph->clip) {
        lb_arena_release(graph->clip->arena);
    }
    g_array_unref(graph->curves);
    g_free(graph);
}

static lb_interval whole_span(const lb_keys *keys) {
    return (lb_interval){lb_keys_at(keys, 0).time, lb_keys_at(keys, keys->count - 1).time};
}

static void set_scale(const st_graph *graph, st_graph_curve *shown) {
    shown->factor = st_shown_factor(shown->track);
    shown->offset = 0;
    if (graph->is_normalised) {
        st_extent extent = st_curve_extent(shown->keys, whole_span(shown->keys));
        double middle = extent.low / 2.0 + extent.high / 2.0, half = extent.high - middle;
        // Rounding in a curve that does not move would otherwise fill the view.
        shown->factor = half > 1e-6 + fabs(middle) * LEAST_RELATIVE_RANGE ? 1 / half : shown->factor;
        shown->offset = -middle * shown->factor;
    }
}

static bool is_still(const lb_keys *keys) {
    const double value = keys->runs[0].values[0], tolerance = 1e-5 * (1 + fabs(value));
    for (int32_t r = 0; r < keys->run_count; r++) {
        if (keys->runs[r].high - value > tolerance || value - keys->runs[r].low > tolerance) {
            return false;
        }
    }
    return keys->count > FEW_KEYS || lb_keys_are_constant(keys, tolerance);
}

static void gather_curves(st_graph *graph) {
    st_clip_editor *editor = graph->editor;
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(st_curve));
    st_list_curves(editor, listed);
    const bool by_curves = st_chosen_curve_count(editor->choice) > 0;
    const bool by_bones = !by_curves && st_active_bone(editor->choice) != LB_NONE;
    const bool by_motion = !by_curves && !by_bones && listed->len > FEW_CURVES;
    uint64_t signature = (uint64_t)st_session_clip_index(editor->session) + 2;
    g_array_set_size(graph->curves, 0);
    graph->left_out = 0;
    for (guint i = 0; i < listed->len; i++) {
        st_curve curve = g_array_index(listed, st_curve, i);
        st_graph_curve shown = {curve, &graph->clip->tracks[curve.track], st_keys_of(graph->clip, curve), 1, 0};
        if (shown.track->type == LB_TRACK_REFERENCE || (by_curves && !st_is_curve_chosen(editor->choice, curve)) ||
            (by_bones && !st_is_of_chosen_bone(editor, curve)) || (by_motion && is_still(shown.keys))) {
            continue;
        }
        if (graph->curves->len == ST_MOST_PLOT_LINES) {
            graph->left_out++;
            continue;
        }
        set_scale(graph, &shown);
        g_array_append_val(graph->curves, shown);
        signature =
            signature * 1000003 + (uint64_t)curve.track * 32 + (uint64_t)curve.component * 8 + shown.track->type;
    }
    if (signature != graph->signature) {
        graph->signature = signature;
        st_graph_fit(graph, false);
    }
}

// The same curves at the same scale, in another version of the clip. False if one is missing there.
static bool follow_curves(st_graph *graph) {
    for (guint i = 0; i < graph->curves->len; i++) {
        st_graph_curve *shown = &g_array_index(graph->curves, st_graph_curve, i);
        shown->keys = st_keys_of(graph->clip, shown->curve);
        if (!shown->keys) {
            return false;
        }
        shown->track = &graph->clip->tracks[shown->curve.track];
    }
    return true;
}

static st_graph *part_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "graph", new_graph, free_graph);
}

bool st_graph_is_normalised(st_clip_editor *editor) {
    return part_of(editor)->is_normalised;
}

st_graph *st_graph_of(st_clip_editor *editor) {
    st_graph *graph = part_of(editor);
    const lb_doc_clip *clip = st_session_clip(editor->session), *before = graph->clip;
    if (graph->is_stale || clip != before) {
        if (clip) {
            lb_arena_retain(clip->arena);
        }
        graph->clip = clip;
        graph->is_stale = false;
        graph->revision++;
        if (!graph->is_held || !clip || !follow_curves(graph)) {
            gather_curves(graph);
        }
        if (before) {
            lb_arena_release(before->arena);
        }
    }
    return graph;
}

void st_graph_resize(st_graph *graph, double width, double height) {
    st_axis axis = st_axis_of(&graph->editor->transport, width);
    height = lb_max(height, 1);
    graph->revision += axis.right != graph->axis.right || axis.span.start != graph->axis.span.start ||
                       axis.span.end != graph->axis.span.end || height != graph->height;
    graph->axis = axis;
    graph->height = height;
}

double st_graph_y(const st_graph *graph, const st_graph_curve *curve, double value) {
    return (graph->high - (value * curve->factor + curve->offset)) / (graph->high - graph->low) * graph->height;
}

double st_graph_value(const st_graph *graph, const st_graph_curve *curve, double y) {
    return (graph->high - y / graph->height * (graph->high - graph->low) - curve->offset) / curve->factor;
}

static void set_range(st_graph *graph, double middle, double range) {
    range = lb_clamp(range, lb_max(LEAST_RANGE, fabs(middle) * LEAST_RELATIVE_RANGE), MOST_RANGE);
    graph->low = middle - range / 2;
    graph->high = middle + range / 2;
    graph->revision++;
}

void st_graph_fit(st_graph *graph, bool prefers_chosen) {
    double low = INFINITY, high = -INFINITY;
    for (guint i = 0; i < graph->curves->len; i++) {
        const st_graph_curve *shown = st_graph_curve_at(graph, i);
        lb_intervals spans = prefers_chosen ? st_chosen_keys(graph->editor->choice, shown->curve)
                                            : (lb_intervals){&graph->editor->transport.span, 1};
        if (spans.count == 0) {
            continue;
        }
        lb_interval span = {spans.items[0].start, spans.items[spans.count - 1].end};
        lb_interval limit = prefers_chosen ? whole_span(shown->keys) : (lb_interval){0, graph->clip->duration};
        span = (lb_interval){lb_clamp(span.start, limit.start, limit.end), lb_clamp(span.end, limit.start, limit.end)};
        st_extent extent = st_curve_extent(shown->keys, span);
        low = lb_min(low, extent.low * shown->factor + shown->offset);
        high = lb_max(high, extent.high * shown->factor + shown->offset);
    }
    if (low <= high && isfinite(high - low)) {
        double middle = low / 2 + high / 2;
        bool is_flat = high - low <= 1e-6 + fabs(middle) * LEAST_RELATIVE_RANGE;
        set_range(graph, middle, is_flat ? lb_max(2.5, fabs(middle) / 2) : (high - low) / (1 - 2 * FIT_MARGIN));
    } else if (prefers_chosen) {
        st_graph_fit(graph, false);
    }
}

void st_graph_zoom(st_graph *graph, double y, double magnification, double pan) {
    double range = graph->high - graph->low, pivot = graph->high - y / graph->height * range;
    range = lb_clamp(range / magnification, lb_max(LEAST_RANGE, fabs(pivot) * LEAST_RELATIVE_RANGE), MOST_RANGE);
    set_range(graph, pivot + ((y + pan) / graph->height - 0.5) * range, range);
}

void st_graph_normalise(st_graph *graph, bool is_normalised) {
    graph->is_normalised = is_normalised;
    graph->signature = 0;
    gather_curves(graph);
    st_announce(graph->editor->changes, ST_MODE_CHANGED);
}
