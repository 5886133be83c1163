#include "clip/timeline/key_columns.h"

#include <string.h>

/// How many keys are passed one by one before a search is quicker.
#define SHORT_WALK 3

/// The run of a key that is in `run` or after it.
static const lb_key_run *run_of(const lb_keys *keys, const lb_key_run *run, int32_t index) {
    if (index < run->first + run->count) {
        return run;
    }
    return index < run[1].first + run[1].count ? run + 1 : &keys->runs[lb_keys_run_of(keys, index)];
}

/// A key from `index` on that lies in `column`, or else one just before it. Even spacing saves the search.
static int32_t leap(const lb_keys *keys, const lb_key_run *run, int32_t index, int32_t end, lb_interval column) {
    const double density = (run->count - 1) / (run->times[run->count - 1] - run->times[0] + 1e-12);
    const double guess = run->first + ((column.start + column.end) / 2 - run->times[0]) * density;
    if (guess >= index && guess < end) {
        run = run_of(keys, run, (int32_t)guess);
        const double time = run->times[(int32_t)guess - run->first];
        if (time > column.start && time < column.end) {
            return (int32_t)guess;
        }
    }
    const int32_t found = lb_keys_find(keys, column.start);
    return MAX(index, found);
}

/// Marks the keys from index `first` up to `end`. It leaps over the keys of columns that are marked already.
static void mark(const st_key_columns *columns, const lb_keys *keys, int32_t first, int32_t end, double shift,
                 uint8_t kind) {
    const double start = columns->start - shift, rate = columns->columns_per_second, width = 1 / rate;
    const lb_key_run *run = keys->runs;
    int32_t index = first, unmarked = 0, passed = 0;
    while (index < end) {
        run = run_of(keys, run, index);
        const double place = (run->times[index - run->first] - start) * rate;
        if (place >= columns->count) {
            return;
        }
        index++;
        if (place >= unmarked) {
            unmarked = (int32_t)place;
            columns->kinds[unmarked] |= kind;
            while (unmarked < columns->count && (columns->kinds[unmarked] & kind)) {
                unmarked++;
            }
            passed = 0;
        } else if (++passed == SHORT_WALK) {
            index =
                leap(keys, run, index, end, (lb_interval){start + unmarked * width, start + (unmarked + 1) * width});
            passed = 0;
        }
    }
}

/// The first span that ends at `time` or later.
static int32_t first_span_from(lb_intervals spans, double time) {
    int32_t low = 0, high = spans.count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (spans.items[middle].end < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void mark_curve(const st_key_columns *columns, const lb_keys *keys, lb_intervals spans, double shift,
                       uint8_t kind) {
    const double start = columns->start, end = start + columns->count / columns->columns_per_second;
    int32_t next = 0;
    for (int32_t i = first_span_from(spans, start); i < spans.count && spans.items[i].start <= end; i++) {
        mark(columns, keys, next, st_first_key_from(keys, spans.items[i].start), 0, kind);
        next = st_first_key_after(keys, spans.items[i].end);
    }
    mark(columns, keys, next, keys->count, 0, kind);
    for (int32_t i = first_span_from(spans, start - shift); i < spans.count && spans.items[i].start <= end - shift;
         i++) {
        mark(columns, keys, st_first_key_from(keys, spans.items[i].start), st_first_key_after(keys, spans.items[i].end),
             shift, ST_CHOSEN_KEY);
    }
}

/// Unlike lb_keys_same_times(), it never reads the times themselves.
static bool share_times(const lb_keys *a, const lb_keys *b) {
    bool is_shared = a->run_count == b->run_count && a->count == b->count;
    for (int32_t i = 0; is_shared && i < a->run_count; i++) {
        is_shared = a->runs[i].times == b->runs[i].times && a->runs[i].count == b->runs[i].count;
    }
    return is_shared;
}

static bool are_same_spans(lb_intervals a, lb_intervals b) {
    bool are_same = a.count == b.count;
    for (int32_t i = 0; are_same && i < a.count; i++) {
        are_same = a.items[i].start == b.items[i].start && a.items[i].end == b.items[i].end;
    }
    return are_same;
}

void st_find_key_columns(const st_sheet *sheet, const st_sheet_row *row, const st_key_columns *columns) {
    memset(columns->kinds, 0, (size_t)columns->count);
    st_row_curve last = {0};
    lb_intervals last_spans = {0};
    for (st_row_curve at = {0}; st_next_curve(sheet, row, &at); last = at) {
        const lb_intervals spans = st_chosen_keys(sheet->editor->choice, at.curve);
        const bool is_reference = at.track->type == LB_TRACK_REFERENCE;
        if (!last.track || is_reference != (last.track->type == LB_TRACK_REFERENCE) ||
            !are_same_spans(spans, last_spans) || !share_times(at.keys, last.keys)) {
            mark_curve(columns, at.keys, spans, sheet->shift, is_reference ? ST_REFERENCE_KEY : ST_PLAIN_KEY);
        }
        last_spans = spans;
    }
}
