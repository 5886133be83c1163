// The least and greatest value of a curve in each column of a picture, at a cost that follows the columns.
#ifndef ST_TIMELINE_TRACE_H
#define ST_TIMELINE_TRACE_H

#include "author/edit/selection.h"

typedef struct st_extent {
    float low, high;
} st_extent;

/// Fills `count` columns that divide the span evenly. Neighbours overlap, so they join into a line. An exact trace
/// holds every key's value, within a column of its place. A draft reads about one key for each column, and may miss a
/// spike.
void st_trace(const lb_keys *keys, lb_interval span, bool is_draft, st_extent *columns, int32_t count);

/// About how many keys an exact trace reads: those of the blocks that are wider than a column.
int64_t st_trace_cost(const lb_keys *keys, lb_interval span, int32_t count);

/// The values that the curve takes in the span: at its keys, and where cubic segments overshoot them.
st_extent st_curve_extent(const lb_keys *keys, lb_interval span);

/// The keys in a span, as indices from `first` up to `end`.
typedef struct st_key_range {
    int32_t first, end;
} st_key_range;
st_key_range st_keys_within(const lb_keys *keys, lb_interval span);
st_key_range st_keys_in_both(const lb_keys *keys, lb_interval one, lb_interval other);

#endif
