#include "author/edit/selection.h"

#include "author/edit/curve_choice.h"
#include "author/keying/split.h"
#include "core/scalar.h"

#include <stdlib.h>
#include <string.h>

static const lb_field range_fields[] = {
    {LB_OPTIONAL(lb_selection, start, has_start, MOMENT),
     .help = "Where the range begins; the clip's start by default."},
    {LB_OPTIONAL(lb_selection, end, has_end, MOMENT), .help = "Where the range ends; the clip's end by default."},
};

static const lb_field key_fields[] = {
    {LB_LIST(lb_selection, keys, key_count, STRING),
     .help = "Chosen keys, in place of a range: 12f, 0.5..0.8, or on some curves alone, Hips:translation.y@12f."},
};

static const lb_field curve_fields[] = {
    {LB_LIST(lb_selection, curves, curve_count, STRING),
     .help = "Only these curves: a name such as Hips:translation.y or rotation, one with * and ?, or a part of one."},
    {LB_LIST(lb_selection, bones, bone_count, STRING),
     .help = "Only this bone: a name or a path, which may have * and ?."},
    {LB_LIST(lb_selection, branches, branch_count, STRING), .help = "Only this bone and all below it."},
};

const lb_table lb_range_table = LB_TABLE("range", lb_selection, range_fields, "The time that is acted on.");
const lb_table lb_key_choice_table = LB_TABLE("key_choice", lb_selection, key_fields, "The keys that are acted on.");
const lb_table lb_curve_choice_table =
    LB_TABLE("curve_choice", lb_selection, curve_fields, "The curves that are acted on.");

bool lb_selection_pick_curve(lb_selection *selection, lb_picked_curve curve, lb_arena *arena, lb_error *error) {
    bool has_keys = curve.times.count > 0;
    lb_picked_curve **list = has_keys ? &selection->picked_keys : &selection->picked_curves;
    int32_t *count = has_keys ? &selection->picked_key_count : &selection->picked_curve_count;
    curve.path = lb_arena_string(arena, curve.path, error);
    curve.property = lb_arena_string(arena, curve.property, error);
    curve.times.items = lb_arena_copy(arena, curve.times.items, (size_t)curve.times.count, sizeof(lb_interval), error);
    lb_picked_curve *items = lb_arena_grow(arena, *list, (size_t)*count, sizeof curve, error);
    if (!curve.path || !curve.property || !curve.times.items || !items) {
        return false;
    }
    items[(*count)++] = curve;
    *list = items;
    return true;
}

bool lb_selection_pick_bone(lb_selection *selection, const char *path, lb_arena *arena, lb_error *error) {
    const char *copy = lb_arena_string(arena, path, error);
    size_t count = (size_t)selection->picked_bone_count;
    const char **paths = copy ? lb_arena_grow(arena, selection->picked_bones, count, sizeof copy, error) : NULL;
    if (paths) {
        paths[selection->picked_bone_count++] = copy;
        selection->picked_bones = paths;
    }
    return paths != NULL;
}

typedef struct resolver {
    const lb_selection *selection;
    const lb_model *model;
    const lb_doc_clip *clip;
    lb_arena *arena;
    lb_scope *scope;
    lb_error *error;
} resolver;

// People type times to the millisecond.
static double typing_slack(const lb_doc_clip *clip) {
    return lb_min(5.1e-4, 0.25 / clip->frame_rate);
}

bool lb_time_in_clip(const lb_doc_clip *clip, lb_moment moment, const char *flag, double *seconds, lb_error *error) {
    double time = lb_moment_seconds(moment, clip->frame_rate);
    if (time < 0 || time > clip->duration + typing_slack(clip)) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "%s %g%s is outside the clip, which runs from 0 to %.6g s (%.6gf)",
                       flag, moment.amount, moment.in_frames ? "f" : "", clip->duration,
                       clip->duration * clip->frame_rate);
    }
    *seconds = time > clip->duration || lb_is_at(clip->duration, time) ? clip->duration : time;
    return true;
}

static bool resolve_range(const resolver *work) {
    const lb_selection *selection = work->selection;
    lb_scope *scope = work->scope;
    scope->end = work->clip->duration;
    scope->has_chosen_keys = selection->key_count + selection->picked_key_count > 0;
    if ((selection->has_start || selection->has_end) && scope->has_chosen_keys) {
        return lb_fail(work->error, LB_ERROR_ARGUMENT, "choose either a range or keys; --keys A..B is a range of keys");
    }
    if ((selection->has_start &&
         !lb_time_in_clip(work->clip, selection->start, "--start", &scope->start, work->error)) ||
        (selection->has_end && !lb_time_in_clip(work->clip, selection->end, "--end", &scope->end, work->error))) {
        return false;
    }
    scope->is_whole_clip = !scope->has_chosen_keys && scope->start == 0 && scope->end == work->clip->duration;
    return scope->start <= scope->end ||
           lb_fail(work->error, LB_ERROR_ARGUMENT, "the range ends at %g s, before it starts at %g s", scope->end,
                   scope->start);
}

static bool choose_by_patterns(const resolver *work, unsigned *by_pattern, bool *by_bone) {
    const lb_selection *selection = work->selection;
    bool succeeded = true;
    for (int32_t i = 0; succeeded && i < selection->curve_count; i++) {
        succeeded = lb_choose_curves(work->clip, selection->curves[i], by_pattern, work->error);
    }
    for (int32_t i = 0; succeeded && i < selection->bone_count + selection->branch_count; i++) {
        bool is_branch = i >= selection->bone_count;
        const char *name = is_branch ? selection->branches[i - selection->bone_count] : selection->bones[i];
        succeeded = lb_choose_bones(work->model, work->clip, name, is_branch, work->scope->nodes, by_bone, work->error);
    }
    return succeeded;
}

// Earlier steps may have added or removed tracks, so the search spreads out from where the track was.
static bool find_picked(const resolver *work, const lb_picked_curve *picked, int32_t *found) {
    int32_t count = work->clip->track_count;
    int32_t start = picked->track > 0 && picked->track < count ? picked->track : 0;
    for (int32_t i = 0; i < 2 * count; i++) {
        *found = i % 2 ? start - i / 2 - 1 : start + i / 2;
        const lb_track *track = *found >= 0 && *found < count ? &work->clip->tracks[*found] : NULL;
        if (track && strcmp(track->path, picked->path) == 0 && strcmp(track->property, picked->property) == 0 &&
            picked->component >= 0 && picked->component < track->curve_count) {
            return true;
        }
    }
    return lb_fail(work->error, LB_ERROR_ARGUMENT, "a chosen curve of %.200s:%.100s is not in the clip", picked->path,
                   picked->property);
}

static bool choose_picked_curves(const resolver *work, unsigned *components) {
    for (int32_t i = 0; i < work->selection->picked_curve_count; i++) {
        const lb_picked_curve *picked = &work->selection->picked_curves[i];
        int32_t t;
        if (!find_picked(work, picked, &t)) {
            return false;
        }
        components[t] |= work->clip->tracks[t].type == LB_TRACK_QUATERNION ? 15u : 1u << picked->component;
    }
    return true;
}

static bool choose_picked_bones(const resolver *work, bool *by_bone) {
    for (int32_t i = 0; i < work->selection->picked_bone_count; i++) {
        int32_t node;
        if (!lb_choose_node(work->model, work->selection->picked_bones[i], &node, work->error)) {
            return false;
        }
        work->scope->nodes[node] = true;
    }
    for (int32_t t = 0; work->selection->picked_bone_count > 0 && t < work->clip->track_count; t++) {
        int32_t node = lb_model_find_node(work->model, work->clip->tracks[t].path);
        by_bone[t] |= node != LB_NONE && work->scope->nodes[node];
    }
    return true;
}

static bool resolve_curves(const resolver *work) {
    size_t count = (size_t)work->clip->track_count;
    unsigned *by_pattern = LB_NEW(work->arena, unsigned, count, work->error);
    bool *by_bone = by_pattern ? LB_NEW(work->arena, bool, count, work->error) : NULL;
    if (!by_bone || !choose_by_patterns(work, by_pattern, by_bone) || !choose_picked_curves(work, by_pattern) ||
        !choose_picked_bones(work, by_bone)) {
        return false;
    }
    const lb_selection *selection = work->selection;
    bool has_patterns = selection->curve_count + selection->picked_curve_count > 0;
    bool has_bones = selection->bone_count + selection->branch_count + selection->picked_bone_count > 0;
    unsigned any = 0;
    for (size_t t = 0; t < count; t++) {
        unsigned components = has_patterns ? by_pattern[t] : (1u << work->clip->tracks[t].curve_count) - 1;
        any |= work->scope->tracks[t].components = !has_bones || by_bone[t] ? components : 0;
    }
    work->scope->is_every_curve = !has_patterns && !has_bones;
    work->scope->has_whole_bones = !has_patterns;
    return any || !has_patterns ||
           lb_fail(work->error, LB_ERROR_ARGUMENT, "none of the chosen curves belongs to a chosen bone");
}

static bool choose_range(const resolver *work) {
    lb_scope *scope = work->scope;
    lb_interval *range = LB_NEW(work->arena, lb_interval, 1, work->error);
    if (!range) {
        return false;
    }
    *range = scope->is_whole_clip ? (lb_interval){-INFINITY, INFINITY} : (lb_interval){scope->start, scope->end};
    for (lb_track_scope *track = scope->tracks; track < scope->tracks + scope->track_count; track++) {
        for (int c = 0; c < 4; c++) {
            track->times[c] = (lb_intervals){range, (int32_t)(track->components >> c & 1)};
        }
    }
    return true;
}

static bool parse_time(const resolver *work, const char *text, size_t length, double *seconds) {
    static const lb_field field = {.name = "keys", .type = LB_FIELD_MOMENT};
    const char *alone = lb_arena_text(work->arena, text, length, work->error);
    lb_moment moment;
    if (!alone || !lb_field_parse(&field, alone, &moment, work->error)) {
        return false;
    }
    *seconds = lb_moment_seconds(moment, work->clip->frame_rate);
    return true;
}

// Adds the span of the keys that `source` has within `typed` to a curve's times. False only if memory runs out.
static bool add_keys(const resolver *work, const lb_curve *source, lb_interval typed, lb_intervals *times,
                     bool *found) {
    const lb_keys *keys = lb_curve_keys(source);
    int32_t first, last;
    lb_keys_within(keys, typed, &first, &last);
    if (first > last) {
        return true;
    }
    lb_interval *items =
        lb_arena_grow(work->arena, (lb_interval *)times->items, (size_t)times->count, sizeof *items, work->error);
    if (items) {
        items[times->count++] = (lb_interval){lb_keys_at(keys, first).time, lb_keys_at(keys, last).time};
        times->items = items;
        *found = true;
    }
    return items != NULL;
}

// `components` is room for one set of bits for each track.
static bool choose_keys(const resolver *work, const char *typed, unsigned *components) {
    const char *mark = strrchr(typed, '@'), *times = mark ? mark + 1 : typed, *dots = strstr(times, "..");
    const char *pattern = lb_arena_text(work->arena, typed, mark ? (size_t)(mark - typed) : 0, work->error);
    const char *end = dots ? dots + 2 : times;
    lb_interval span;
    memset(components, mark ? 0 : 0xff, (size_t)work->clip->track_count * sizeof *components);
    if (!pattern || !parse_time(work, times, dots ? (size_t)(dots - times) : strlen(times), &span.start) ||
        !parse_time(work, end, strlen(end), &span.end) ||
        (mark && !lb_choose_curves(work->clip, pattern, components, work->error))) {
        return false;
    }
    span = (lb_interval){span.start - typing_slack(work->clip), span.end + typing_slack(work->clip)};
    bool found = false;
    for (int32_t t = 0; t < work->clip->track_count; t++) {
        const lb_track *track = &work->clip->tracks[t];
        lb_track_scope *chosen = &work->scope->tracks[t];
        for (int32_t c = 0; c < track->curve_count; c++) {
            lb_intervals *times_of = &chosen->times[track->type == LB_TRACK_QUATERNION ? 0 : c];
            if ((components[t] & chosen->components) >> c & 1 && track->curves[c] &&
                !add_keys(work, track->curves[c], span, times_of, &found)) {
                return false;
            }
        }
    }
    return found || lb_fail(work->error, LB_ERROR_ARGUMENT,
                            "no chosen curve has a key there; the clip runs from 0 to %.6g s (%.6gf)",
                            work->clip->duration, work->clip->duration * work->clip->frame_rate);
}

static bool choose_picked_keys(const resolver *work) {
    bool found = work->selection->picked_key_count == 0;
    for (int32_t i = 0; i < work->selection->picked_key_count; i++) {
        const lb_picked_curve *picked = &work->selection->picked_keys[i];
        int32_t t;
        if (!find_picked(work, picked, &t)) {
            return false;
        }
        const lb_track *track = &work->clip->tracks[t];
        lb_track_scope *chosen = &work->scope->tracks[t];
        bool is_quaternion = track->type == LB_TRACK_QUATERNION;
        for (int32_t c = 0; c < track->curve_count; c++) {
            bool is_meant = (is_quaternion || c == picked->component) && chosen->components >> c & 1;
            for (int32_t s = 0; is_meant && track->curves[c] && s < picked->times.count; s++) {
                if (!add_keys(work, track->curves[c], picked->times.items[s], &chosen->times[is_quaternion ? 0 : c],
                              &found)) {
                    return false;
                }
            }
        }
        work->scope->is_every_curve = work->scope->has_whole_bones = false;
    }
    return found || lb_fail(work->error, LB_ERROR_ARGUMENT, "the chosen keys are not in the clip");
}

static int compare_starts(const void *a, const void *b) {
    double first = ((const lb_interval *)a)->start, second = ((const lb_interval *)b)->start;
    return (first > second) - (first < second);
}

static void unite(lb_intervals *times) {
    lb_interval *items = (lb_interval *)times->items;
    qsort(items, (size_t)times->count, sizeof *items, compare_starts);
    int32_t last = 0;
    for (int32_t i = 1; i < times->count; i++) {
        if (items[i].start <= items[last].end) {
            items[last].end = lb_max(items[last].end, items[i].end);
        } else {
            items[++last] = items[i];
        }
    }
    times->count = last + 1;
}

// Leaves chosen only the curves that have chosen keys, and finds the span of those.
static void settle_keys(const resolver *work) {
    lb_scope *scope = work->scope;
    lb_interval span = {INFINITY, -INFINITY};
    for (int32_t t = 0; t < scope->track_count; t++) {
        lb_track_scope *chosen = &scope->tracks[t];
        chosen->components = 0;
        for (int32_t c = 0; c < 4; c++) {
            lb_intervals *times = &chosen->times[c];
            *times = work->clip->tracks[t].type == LB_TRACK_QUATERNION ? chosen->times[0] : *times;
            if (times->count > 0) {
                unite(times);
                span = (lb_interval){lb_min(span.start, times->items[0].start),
                                     lb_max(span.end, times->items[times->count - 1].end)};
                chosen->components |= 1u << c;
            }
        }
    }
    scope->start = lb_clamp(span.start, 0, work->clip->duration);
    scope->end = lb_clamp(span.end, 0, work->clip->duration);
}

static bool resolve_keys(const resolver *work) {
    unsigned *components = LB_NEW(work->arena, unsigned, (size_t)work->clip->track_count, work->error);
    for (int32_t i = 0; components && i < work->selection->key_count; i++) {
        const char *typed = work->selection->keys[i];
        if (!choose_keys(work, typed, components)) {
            return lb_fail_in(work->error, "--keys %.100s", typed);
        }
        work->scope->is_every_curve &= !strchr(typed, '@');
        work->scope->has_whole_bones &= !strchr(typed, '@');
    }
    if (!components || !choose_picked_keys(work)) {
        return false;
    }
    settle_keys(work);
    return true;
}

static void mark_nodes(const resolver *work) {
    lb_scope *scope = work->scope;
    if (scope->is_every_curve || !scope->has_whole_bones || scope->has_chosen_keys) {
        memset(scope->nodes, scope->is_every_curve, (size_t)work->model->node_count * sizeof(bool));
    }
    for (int32_t t = 0; t < scope->track_count && !scope->is_every_curve; t++) {
        int32_t node =
            scope->tracks[t].components ? lb_model_find_node(work->model, work->clip->tracks[t].path) : LB_NONE;
        if (node != LB_NONE) {
            scope->nodes[node] = true;
        }
    }
}

bool lb_resolve_selection(const lb_selection *selection, const lb_model *model, const lb_doc_clip *clip,
                          lb_arena *arena, lb_scope *scope, lb_error *error) {
    *scope = (lb_scope){.track_count = clip->track_count};
    scope->tracks = LB_NEW(arena, lb_track_scope, (size_t)clip->track_count, error);
    scope->nodes = scope->tracks ? LB_NEW(arena, bool, (size_t)model->node_count, error) : NULL;
    const resolver work = {selection, model, clip, arena, scope, error};
    if (!scope->nodes || !resolve_range(&work) || !resolve_curves(&work) ||
        !(scope->has_chosen_keys ? resolve_keys(&work) : choose_range(&work))) {
        return false;
    }
    mark_nodes(&work);
    return true;
}

bool lb_intervals_contain(lb_intervals intervals, double time) {
    int32_t low = 0;
    for (int32_t high = intervals.count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (intervals.items[middle].end < time && !lb_is_at(time, intervals.items[middle].end)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < intervals.count && (intervals.items[low].start <= time || lb_is_at(time, intervals.items[low].start));
}

void lb_keys_within(const lb_keys *keys, lb_interval span, int32_t *first, int32_t *last) {
    *first = lb_keys_find(keys, span.start) + 1;
    *last = lb_keys_find(keys, span.end);
    *first -= *first > 0 && lb_is_at(lb_keys_at(keys, *first - 1).time, span.start);
    bool has_end = *last >= 0 && lb_keys_at(keys, *last).time == span.end;
    *last += !has_end && *last + 1 < keys->count && lb_is_at(lb_keys_at(keys, *last + 1).time, span.end);
}
