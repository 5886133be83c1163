// What lies at a point of the graph, or in a box.
#include "clip/curves/graph.h"

#include "author/keying/draft.h"
#include "core/number.h"
#include "core/scalar.h"

/// In pixels: how near a pointer must be; the length of a handle that has no weight; the least segment that has one.
#define REACH 7.0
#define HANDLE_LENGTH 44.0
#define LEAST_SEGMENT 18.0
/// Such a handle is shortened to this share of its segment, so that it keeps clear of the next key's.
#define MOST_SHARE 0.4
#define MOST_KEYS_WITH_HANDLES 256
/// Where keys are denser than this many within reach of a pointer, only some are tried.
#define MOST_KEYS_TRIED 32

void st_graph_place_handle(const st_graph *graph, st_spot *spot) {
    double seconds = spot->handle.span * spot->handle.weight, y = st_graph_y(graph, &spot->on, spot->key.value);
    double across = seconds * graph->axis.pixels_per_second;
    double down = st_graph_y(graph, &spot->on, spot->key.value + spot->handle.slope * seconds) - y;
    double scale =
        spot->handle.is_weighted ? 1 : lb_min(HANDLE_LENGTH / hypot(across, down), MOST_SHARE / spot->handle.weight);
    spot->x = st_axis_x(&graph->axis, spot->key.time) + across * scale;
    spot->y = y + down * scale;
}

static void add_handles(const st_graph *graph, const st_graph_curve *shown, int32_t index, GArray *spots) {
    for (st_spot_kind kind = ST_ON_IN_HANDLE; kind <= ST_ON_OUT_HANDLE; kind++) {
        st_spot spot = {.kind = kind, .on = *shown, .key = lb_keys_at(shown->keys, index)};
        if (lb_key_handle(shown->keys, index, kind == ST_ON_OUT_HANDLE, &spot.handle) &&
            fabs(spot.handle.span) * graph->axis.pixels_per_second >= LEAST_SEGMENT) {
            st_graph_place_handle(graph, &spot);
            g_array_append_val(spots, spot);
        }
    }
}

void st_graph_handles(const st_graph *graph, GArray *spots) {
    int64_t count = 0;
    for (guint i = 0; i < graph->curves->len; i++) {
        const st_graph_curve *shown = st_graph_curve_at(graph, i);
        lb_intervals spans = st_chosen_keys(graph->editor->choice, shown->curve);
        for (int32_t s = 0; s < spans.count && !lb_track_is_discrete(shown->track); s++) {
            st_key_range range = st_keys_in_both(shown->keys, spans.items[s], graph->axis.span);
            count += range.end - range.first;
            if (count > MOST_KEYS_WITH_HANDLES) {
                g_array_set_size(spots, 0);
                return;
            }
            for (int32_t k = range.first; k < range.end; k++) {
                add_handles(graph, shown, k, spots);
            }
        }
    }
}

typedef struct picking {
    double x, y, distance;
    st_spot best;
} picking;

static void offer(picking *pick, const st_spot *spot, double favour) {
    double distance = hypot(spot->x - pick->x, spot->y - pick->y);
    if (distance <= REACH && distance - favour < pick->distance) {
        pick->distance = distance - favour;
        pick->best = *spot;
    }
}

// Of keys that coincide, a chosen one wins.
static void offer_keys(const st_graph *graph, const st_graph_curve *shown, picking *pick) {
    st_key_range range = st_keys_within(shown->keys, (lb_interval){st_axis_time(&graph->axis, pick->x - REACH),
                                                                   st_axis_time(&graph->axis, pick->x + REACH)});
    lb_intervals chosen = st_chosen_keys(graph->editor->choice, shown->curve);
    for (int32_t k = range.first; k < range.end; k += 1 + (range.end - range.first) / MOST_KEYS_TRIED) {
        lb_key key = lb_keys_at(shown->keys, k);
        double y = st_graph_y(graph, shown, key.value);
        if (fabs(y - pick->y) <= REACH) {
            const st_spot spot = {ST_ON_KEY, *shown, key, .x = st_axis_x(&graph->axis, key.time), .y = y};
            offer(pick, &spot, lb_intervals_contain(chosen, key.time) ? 1 : 0);
        }
    }
}

static void offer_line(const st_graph *graph, const st_graph_curve *shown, picking *pick) {
    const double time = st_axis_time(&graph->axis, pick->x), near = 2 / graph->axis.pixels_per_second;
    const double value = lb_keys_evaluate(shown->keys, time);
    const double before = st_graph_y(graph, shown, lb_keys_evaluate(shown->keys, time - near));
    const double after = st_graph_y(graph, shown, lb_keys_evaluate(shown->keys, time + near));
    const st_spot spot = {ST_ON_LINE,
                          *shown,
                          {.time = time, .value = (float)value},
                          .x = pick->x,
                          .y = lb_clamp(pick->y, lb_min(before, after), lb_max(before, after))};
    offer(pick, &spot, 0);
}

st_spot st_graph_pick(const st_graph *graph, double x, double y) {
    picking pick = {x, y, INFINITY, {0}};
    if (x < graph->axis.left) {
        return pick.best;
    }
    g_autoptr(GArray) handles = g_array_new(FALSE, FALSE, sizeof(st_spot));
    st_graph_handles(graph, handles);
    for (guint i = 0; i < handles->len; i++) {
        offer(&pick, &g_array_index(handles, st_spot, i), 0.5);
    }
    for (guint i = 0; i < graph->curves->len; i++) {
        offer_keys(graph, st_graph_curve_at(graph, i), &pick);
    }
    for (guint i = 0; pick.best.kind <= ST_ON_LINE && i < graph->curves->len; i++) {
        offer_line(graph, st_graph_curve_at(graph, i), &pick);
    }
    return pick.best;
}

static void choose_range(const st_graph *graph, const st_graph_curve *shown, int32_t first, int32_t end,
                         bool is_chosen) {
    if (first != LB_NONE) {
        lb_interval span = {lb_keys_at(shown->keys, first).time, lb_keys_at(shown->keys, end - 1).time};
        st_choose_keys(graph->editor->choice, shown->curve, span, is_chosen);
    }
}

// A block that lies wholly inside or outside is not read.
static void choose_between(const st_graph *graph, const st_graph_curve *shown, st_key_range range, double low,
                           double high, bool is_chosen) {
    const lb_keys *keys = shown->keys;
    int32_t first = LB_NONE;
    for (int32_t k = range.first, r = lb_keys_run_of(keys, k); k < range.end; r++) {
        const lb_key_run *run = &keys->runs[r];
        int32_t end = MIN(range.end, run->first + run->count);
        bool is_alike = (run->low >= low && run->high <= high) || run->low > high || run->high < low;
        for (; k < end; k = is_alike ? end : k + 1) {
            float value = run->values[k - run->first];
            if (value >= low && value <= high) {
                first = first == LB_NONE ? k : first;
            } else {
                choose_range(graph, shown, first, k, is_chosen);
                first = LB_NONE;
            }
        }
    }
    choose_range(graph, shown, first, range.end, is_chosen);
}

void st_graph_choose_box(const st_graph *graph, double x0, double y0, double x1, double y1, bool is_chosen) {
    const lb_interval span = {st_axis_time(&graph->axis, lb_min(x0, x1)), st_axis_time(&graph->axis, lb_max(x0, x1))};
    for (guint i = 0; i < graph->curves->len; i++) {
        const st_graph_curve *shown = st_graph_curve_at(graph, i);
        choose_between(graph, shown, st_keys_within(shown->keys, span), st_graph_value(graph, shown, lb_max(y0, y1)),
                       st_graph_value(graph, shown, lb_min(y0, y1)), is_chosen);
    }
}

void st_describe_spot(const st_graph *graph, const st_spot *spot, char *text, size_t capacity) {
    static const char *const kinds[] = {"", "Curve", "Key", "In tangent", "Out tangent"};
    char name[160], time[48], value[96], weight[LB_NUMBER_CAPACITY];
    bool is_handle = spot->kind >= ST_ON_IN_HANDLE, has_weight = is_handle && spot->handle.is_weighted;
    st_name_curve(graph->clip, spot->on.curve, name, sizeof name);
    st_format_time(&graph->editor->transport, spot->key.time, time, sizeof time);
    st_spell_value(spot->on.track, is_handle ? spot->handle.slope : spot->key.value, value, sizeof value);
    lb_format_fixed(spot->handle.weight, 2, weight);
    g_snprintf(text, capacity, "%s of %s at %s: %s%s%s%s", kinds[spot->kind], name, time, value, is_handle ? "/s" : "",
               has_weight ? ", weight " : "", has_weight ? weight : "");
}
