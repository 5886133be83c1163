#include "timeline/trace.h"

#include "core/scalar.h"

#include <math.h>

/// How many places an extent samples, between keys that are few enough for that to matter.
#define EXTENT_SAMPLES 128

typedef struct tracing {
    st_extent *columns;
    int32_t count;
    lb_interval span;
    double columns_per_second;
} tracing;

static inline void widen(st_extent *extent, float low, float high) {
    extent->low = low < extent->low ? low : extent->low;
    extent->high = high > extent->high ? high : extent->high;
}

static inline int32_t column_at(const tracing *trace, double time) {
    return (int32_t)lb_clamp((time - trace->span.start) * trace->columns_per_second, 0, trace->count - 1);
}

st_key_range st_keys_within(const lb_keys *keys, lb_interval span) {
    int32_t first, last;
    lb_keys_within(keys, span, &first, &last);
    return (st_key_range){first, last < first ? first : last + 1};
}

st_key_range st_keys_in_both(const lb_keys *keys, lb_interval one, lb_interval other) {
    const lb_interval both = {lb_max(one.start, other.start), lb_min(one.end, other.end)};
    return both.start <= both.end ? st_keys_within(keys, both) : (st_key_range){0};
}

static void read_keys(const tracing *trace, const lb_key_run *run, st_key_range range) {
    for (int32_t i = range.first; i < range.end; i++) {
        widen(&trace->columns[column_at(trace, run->times[i])], run->values[i], run->values[i]);
    }
}

// Takes the keys to be evenly spaced, and so reads no times.
static void skim_keys(const tracing *trace, const lb_key_run *run, st_key_range range, int32_t left, int32_t right) {
    double step = (range.end - 1 - range.first) / (double)(right - left);
    for (int32_t column = left; column <= right; column++) {
        float value = run->values[range.first + (int32_t)((column - left) * step)];
        widen(&trace->columns[column], value, value);
    }
}

static void read_run(const tracing *trace, const lb_key_run *run, st_key_range range, bool is_draft) {
    int32_t left = column_at(trace, run->times[range.first]), right = column_at(trace, run->times[range.end - 1]);
    int32_t count = range.end - range.first;
    if (count == run->count && count > 8 && right - left <= (is_draft ? 3 : 1)) {
        for (int32_t column = left; column <= right; column++) {
            widen(&trace->columns[column], run->low, run->high);
        }
    } else if (is_draft && right > left && count > right - left) {
        skim_keys(trace, run, range, left, right);
    } else {
        read_keys(trace, run, range);
    }
}

// The part of a range that lies in one run, as that run counts.
static st_key_range part_in(const lb_key_run *run, st_key_range range) {
    return (st_key_range){range.first > run->first ? range.first - run->first : 0,
                          range.end < run->first + run->count ? range.end - run->first : run->count};
}

static void add_edges(const tracing *trace, const lb_keys *keys) {
    float before = (float)lb_keys_evaluate(keys, trace->span.start);
    for (int32_t column = 0; column < trace->count; column++) {
        float after = (float)lb_keys_evaluate(keys, trace->span.start + (column + 1) / trace->columns_per_second);
        widen(&trace->columns[column], before, before);
        widen(&trace->columns[column], after, after);
        before = after;
    }
}

// Evaluates where there is no key. Between keys that are far apart, every few columns will do.
static void fill_gaps(const tracing *trace, const lb_keys *keys) {
    enum {
        STRIDE = 4
    };
    st_extent *columns = trace->columns;
    for (int32_t column = 0; column < trace->count; column++) {
        int32_t last = column;
        while (last < trace->count && last - column < STRIDE && columns[last].low > columns[last].high) {
            last++;
        }
        if (last > column) {
            float to = (float)lb_keys_evaluate(keys, trace->span.start + (last - 0.5) / trace->columns_per_second);
            float from = column > 0 ? columns[column - 1].low / 2 + columns[column - 1].high / 2 : to;
            for (int32_t i = column; i < last; i++) {
                columns[i].low = columns[i].high =
                    from + (to - from) * (float)(i + 1 - column) / (float)(last - column);
            }
            column = last - 1;
        }
    }
    for (int32_t column = 0; column + 1 < trace->count; column++) {
        widen(&columns[column], columns[column + 1].high, columns[column + 1].low);
    }
}

void st_trace(const lb_keys *keys, lb_interval span, bool is_draft, st_extent *columns, int32_t count) {
    const tracing trace = {columns, count, span, count / (span.end - span.start)};
    for (int32_t column = 0; column < count; column++) {
        columns[column] = (st_extent){INFINITY, -INFINITY};
    }
    st_key_range range = st_keys_within(keys, span);
    for (int32_t r = lb_keys_run_of(keys, range.first);
         range.first < range.end && r < keys->run_count && keys->runs[r].first < range.end; r++) {
        read_run(&trace, &keys->runs[r], part_in(&keys->runs[r], range), is_draft);
    }
    if (is_draft) {
        fill_gaps(&trace, keys);
    } else {
        add_edges(&trace, keys);
    }
}

int64_t st_trace_cost(const lb_keys *keys, lb_interval span, int32_t count) {
    st_key_range range = st_keys_within(keys, span);
    int64_t within = range.end - range.first, blocks = within * keys->run_count / keys->count;
    return blocks > count ? blocks * 4 : within;
}

st_extent st_curve_extent(const lb_keys *keys, lb_interval span) {
    st_extent extent = {INFINITY, -INFINITY};
    st_key_range range = st_keys_within(keys, span);
    for (int32_t r = lb_keys_run_of(keys, range.first);
         range.first < range.end && r < keys->run_count && keys->runs[r].first < range.end; r++) {
        const lb_key_run *run = &keys->runs[r];
        st_key_range part = part_in(run, range);
        if (part.end - part.first == run->count) {
            widen(&extent, run->low, run->high);
            continue;
        }
        for (int32_t i = part.first; i < part.end; i++) {
            widen(&extent, run->values[i], run->values[i]);
        }
    }
    int32_t steps = range.end - range.first < EXTENT_SAMPLES / 2 ? EXTENT_SAMPLES : 1;
    for (int32_t i = 0; i <= steps; i++) {
        float value = (float)lb_keys_evaluate(keys, span.start + (span.end - span.start) * i / steps);
        widen(&extent, value, value);
    }
    return extent;
}
