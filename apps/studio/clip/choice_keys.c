// Chosen keys, as spans of time in order and apart.
#include "clip/choice_inside.h"

#include <math.h>

/// How many states of the history have their chosen keys remembered, for undo to bring back.
#define MOST_REMEMBERED 64

typedef struct remembered_curve {
    st_track_choice *track;
    int32_t slot;
    GArray *spans;
} remembered_curve;

typedef struct remembered_state {
    uint64_t state;
    GArray *curves;
} remembered_state;

static lb_interval *span_at(GArray *spans, guint index) {
    return &g_array_index(spans, lb_interval, index);
}

// Twice what lb_is_at() lets a time be off by.
static double margin(double time) {
    return isfinite(time) ? 2e-9 + fabs(time) * 0x1p-22 : 0;
}

// From the first key within `span` to the last, in any of the slot's curves. It ends before it starts if there is none.
static lb_interval tighten(const lb_track *track, int32_t slot, lb_interval span) {
    lb_interval tight = {INFINITY, -INFINITY};
    for (int32_t c = 0; track && span.start <= span.end && c < track->curve_count; c++) {
        if (st_span_slot(track, c) == slot && track->curves[c]) {
            const lb_keys *keys = lb_curve_keys(track->curves[c]);
            int32_t first, last;
            lb_keys_within(keys, span, &first, &last);
            if (first <= last) {
                tight.start = fmin(tight.start, lb_keys_at(keys, first).time);
                tight.end = fmax(tight.end, lb_keys_at(keys, last).time);
            }
        }
    }
    return tight;
}

// Removes the spans that touch `span`. Returns where they were, and sets `covered` to all that they covered.
static guint take_out(GArray *spans, lb_interval span, lb_interval *covered) {
    guint first = 0;
    for (guint high = spans->len; first < high;) {
        guint middle = first + (high - first) / 2;
        if (span_at(spans, middle)->end < span.start) {
            first = middle + 1;
        } else {
            high = middle;
        }
    }
    guint end = first;
    while (end < spans->len && span_at(spans, end)->start <= span.end) {
        end++;
    }
    *covered = span;
    if (end > first) {
        *covered =
            (lb_interval){fmin(span.start, span_at(spans, first)->start), fmax(span.end, span_at(spans, end - 1)->end)};
        g_array_remove_range(spans, first, end - first);
    }
    return first;
}

static void subtract(GArray *spans, const lb_track *track, int32_t slot, lb_interval span) {
    lb_interval wide = {span.start - margin(span.start), span.end + margin(span.end)}, covered;
    guint place = take_out(spans, wide, &covered);
    const lb_interval rests[2] = {{covered.start, wide.start}, {wide.end, covered.end}};
    for (int i = 0; i < 2; i++) {
        lb_interval rest = tighten(track, slot, rests[i]);
        if (rests[i].start < rests[i].end && rest.start <= rest.end) {
            g_array_insert_val(spans, place++, rest);
        }
    }
}

void st_choose_keys(st_choice *choice, st_curve curve, lb_interval span, bool is_chosen) {
    st_track_choice *entry = st_track_choice_of(choice, curve, is_chosen);
    if (!entry || !(span.start <= span.end)) {
        return;
    }
    int32_t slot = st_span_slot(entry->shown, curve.component);
    GArray *spans = entry->spans[slot] ? entry->spans[slot] : g_array_new(FALSE, FALSE, sizeof(lb_interval));
    entry->spans[slot] = spans;
    lb_interval tight = tighten(entry->stored, slot, span), covered;
    if (!is_chosen) {
        subtract(spans, entry->stored, slot, span);
    } else if (tight.start <= tight.end || span.start == span.end) {
        // One moment is kept even with no key, since an edit that is still running may put one there.
        guint place = take_out(spans, tight.start <= tight.end ? tight : span, &covered);
        g_array_insert_val(spans, place, covered);
    }
    st_announce(st_session_changes(choice->session), ST_KEYS_CHOSEN);
}

lb_intervals st_chosen_keys(st_choice *choice, st_curve curve) {
    const st_track_choice *entry = st_track_choice_of(choice, curve, false);
    GArray *spans = entry ? entry->spans[st_span_slot(entry->shown, curve.component)] : NULL;
    return spans && spans->len > 0 ? (lb_intervals){span_at(spans, 0), (int32_t)spans->len} : (lb_intervals){0};
}

static int64_t count_keys(const lb_curve *curve, GArray *spans) {
    int64_t count = 0;
    for (guint i = 0; curve && spans && i < spans->len; i++) {
        int32_t first, last;
        lb_keys_within(lb_curve_keys(curve), *span_at(spans, i), &first, &last);
        count += MAX(last - first + 1, 0);
    }
    return count;
}

int64_t st_chosen_key_count(st_choice *choice) {
    st_choice_follow(choice);
    int64_t count = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, choice->tracks);
    for (gpointer data; g_hash_table_iter_next(&iterator, &data, NULL);) {
        const st_track_choice *entry = data;
        int64_t counts[4] = {0};
        for (int32_t c = 0; entry->stored && c < entry->stored->curve_count; c++) {
            int32_t slot = st_span_slot(entry->stored, c);
            int64_t own = count_keys(entry->stored->curves[c], entry->spans[slot]);
            counts[slot] = MAX(counts[slot], own);
        }
        count += counts[0] + counts[1] + counts[2] + counts[3];
    }
    return count;
}

// Lists every curve that has spans, which stay the choice's.
static GArray *list_curves(const st_choice *choice) {
    GArray *curves = g_array_new(FALSE, FALSE, sizeof(remembered_curve));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, choice->tracks);
    for (gpointer data; g_hash_table_iter_next(&iterator, &data, NULL);) {
        st_track_choice *entry = data;
        for (int32_t slot = 0; slot < 4; slot++) {
            const remembered_curve curve = {entry, slot, entry->spans[slot]};
            g_array_append_vals(curves, &curve, curve.spans != NULL);
        }
    }
    return curves;
}

void st_choice_forget_keys(st_choice *choice) {
    g_autoptr(GArray) curves = list_curves(choice);
    for (guint i = 0; i < curves->len; i++) {
        const remembered_curve *curve = &g_array_index(curves, remembered_curve, i);
        g_clear_pointer(&curve->track->spans[curve->slot], g_array_unref);
    }
}

void st_clear_keys(st_choice *choice) {
    st_choice_follow(choice);
    st_choice_forget_keys(choice);
    st_announce(st_session_changes(choice->session), ST_KEYS_CHOSEN);
}

static bool had_chosen_key(const lb_keys *keys, GArray *spans, double time) {
    int32_t first, last;
    lb_keys_within(keys, (lb_interval){time, time}, &first, &last);
    return first <= last && lb_intervals_contain((lb_intervals){span_at(spans, 0), (int32_t)spans->len}, time);
}

// Moved spans may have come to cover keys that stayed where they were, and that no moved key replaced.
static void leave_out_bystanders(const remembered_curve *curve, const lb_track *earlier, GArray *before,
                                 double seconds) {
    const lb_track *track = curve->track->stored;
    int32_t slot = curve->slot;
    if (slot >= earlier->curve_count || slot >= track->curve_count || !earlier->curves[slot] ||
        count_keys(track->curves[slot], curve->spans) <= count_keys(earlier->curves[slot], before)) {
        return;
    }
    const lb_keys *keys = lb_curve_keys(earlier->curves[slot]);
    g_autoptr(GArray) entered = g_array_copy(curve->spans);
    for (guint s = 0; s < before->len; s++) {
        subtract(entered, earlier, slot, *span_at(before, s));
    }
    for (guint s = 0; s < entered->len; s++) {
        int32_t first, last;
        lb_keys_within(keys, *span_at(entered, s), &first, &last);
        for (int32_t i = first; i <= last; i++) {
            double time = lb_keys_at(keys, i).time;
            if (!had_chosen_key(keys, before, time - seconds)) {
                subtract(curve->spans, track, slot, (lb_interval){time, time});
            }
        }
    }
}

void st_shift_chosen_keys(st_choice *choice, double seconds) {
    st_choice_follow(choice);
    g_autoptr(GArray) curves = list_curves(choice);
    for (guint i = 0; i < curves->len; i++) {
        const remembered_curve *curve = &g_array_index(curves, remembered_curve, i);
        g_autoptr(GArray) before = g_array_copy(curve->spans);
        for (guint s = 0; s < curve->spans->len; s++) {
            span_at(curve->spans, s)->start += seconds;
            span_at(curve->spans, s)->end += seconds;
        }
        const lb_track *track = curve->track->stored;
        const lb_track *earlier =
            track ? st_same_track(choice->earlier_clip, track, (int32_t)(track - choice->stored_clip->tracks)) : NULL;
        if (earlier) {
            leave_out_bystanders(curve, earlier, before, seconds);
        }
    }
    st_announce(st_session_changes(choice->session), ST_KEYS_CHOSEN);
}

static void free_state(gpointer data) {
    remembered_state *remembered = data;
    for (guint i = 0; i < remembered->curves->len; i++) {
        g_array_unref(g_array_index(remembered->curves, remembered_curve, i).spans);
    }
    g_array_unref(remembered->curves);
    g_free(remembered);
}

void st_choice_forget_states(st_choice *choice) {
    g_queue_clear_full(&choice->remembered, free_state);
}

static void bring_back(st_choice *choice, remembered_state *remembered) {
    st_choice_forget_keys(choice);
    for (guint i = 0; i < remembered->curves->len; i++) {
        const remembered_curve *curve = &g_array_index(remembered->curves, remembered_curve, i);
        curve->track->spans[curve->slot] = g_array_ref(curve->spans);
    }
    g_queue_remove(&choice->remembered, remembered);
    free_state(remembered);
}

void st_choice_move_keys_to(st_choice *choice, uint64_t state) {
    if (state == choice->state) {
        return;
    }
    const remembered_state left = {choice->state, list_curves(choice)};
    for (guint i = 0; i < left.curves->len; i++) {
        remembered_curve *curve = &g_array_index(left.curves, remembered_curve, i);
        curve->spans = g_array_copy(curve->spans);
    }
    g_queue_push_head(&choice->remembered, g_memdup2(&left, sizeof left));
    for (GList *item = choice->remembered.head; item; item = item->next) {
        if (((remembered_state *)item->data)->state == state) {
            bring_back(choice, item->data);
            break;
        }
    }
    if (choice->remembered.length > MOST_REMEMBERED) {
        free_state(g_queue_pop_tail(&choice->remembered));
    }
}
