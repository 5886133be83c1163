// A curve as JSON holds it: a few keys as text, or many as blocks of little-endian numbers.
#ifndef LB_AUTHOR_STORED_CURVE_H
#define LB_AUTHOR_STORED_CURVE_H

#include "core/curve.h"
#include "core/fields.h"

/// The value and the slopes are in the file's unit.
typedef struct lb_stored_key {
    double time, value;
    double in_slope, out_slope;
    float in_weight, out_weight;
    lb_tangent_mode in_mode, out_mode;
    lb_segment segment;
    bool has_segment, has_in_slope, has_out_slope;
    bool broken;
} lb_stored_key;

typedef struct lb_stored_curve {
    lb_segment segment;
    lb_extrapolation before, after;
    lb_stored_key *keys;
    int32_t key_count;
    double rate;
    lb_bytes times, values, slopes, weights, modes;
} lb_stored_curve;

extern const lb_table lb_stored_curve_table;

/// What a curve's place in the file says about it.
typedef struct lb_curve_place {
    lb_unit unit;
    /// The nearest earlier curve of the same list, whose times need not be stored again. May be NULL.
    const lb_curve *sibling;
} lb_curve_place;

/// The unit of the curves that `field` holds in `object`.
lb_unit lb_curve_field_unit(const lb_table *table, const lb_field *field, const void *object);

/// The shortest number that gives `value` when it is multiplied by `factor` and, with `is_float`, rounded to a float.
double lb_shortest_in_unit(double value, double factor, bool is_float);

/// Fills `stored` with memory from `scratch`. `as_text` asks for keys however many there are.
bool lb_store_curve(const lb_curve *curve, lb_curve_place place, bool as_text, lb_arena *scratch,
                    lb_stored_curve *stored, lb_error *error);

/// Creates the curve, which `owner` keeps alive. It shares equal times with its sibling, or else with `times_like`.
const lb_curve *lb_restore_curve(const lb_stored_curve *stored, lb_curve_place place, const lb_curve *times_like,
                                 lb_arena *scratch, lb_arena *owner, lb_error *error);

#endif
