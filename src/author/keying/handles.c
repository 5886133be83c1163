#include "author/keying/handles.h"

#include "author/keying/slopes.h"
#include "core/scalar.h"

/// A handle with no reach would have no slope.
#define LEAST_WEIGHT 0.002
/// A component whose square is within this of 1 leaves the others no direction.
#define LEAST_ROOM 1e-6

bool lb_key_handle(const lb_keys *keys, int32_t index, bool is_out, lb_handle *handle) {
    int32_t beside = is_out ? index + 1 : index - 1;
    if (beside < 0 || beside >= keys->count) {
        return false;
    }
    lb_key key = lb_keys_at(keys, index), other = lb_keys_at(keys, beside);
    unsigned segment = is_out ? key.shape.segment : other.shape.segment;
    *handle = (lb_handle){.span = other.time - key.time,
                          .slope = is_out ? key.shape.out_slope : key.shape.in_slope,
                          .weight = LB_NEUTRAL_WEIGHT,
                          .is_weighted = segment == LB_SEGMENT_WEIGHTED};
    if (segment == LB_SEGMENT_LINEAR) {
        handle->slope = ((double)other.value - key.value) / handle->span;
    }
    if (handle->is_weighted) {
        handle->weight = is_out ? key.shape.out_weight : key.shape.in_weight;
    }
    return segment == LB_SEGMENT_LINEAR || lb_segment_is_cubic(segment);
}

lb_handle lb_aim_handle(lb_handle handle, double seconds, double rise) {
    double share = lb_max(seconds / handle.span, LEAST_WEIGHT);
    handle.slope = rise / (share * handle.span);
    handle.weight = handle.is_weighted ? lb_min(share, 1) : handle.weight;
    return handle;
}

// The four numbers with the signs that the keys have, at unit length.
static lb_quat stored_rotation(const lb_track *track, double time, double numbers[4]) {
    for (int32_t c = 0; c < 4; c++) {
        numbers[c] = lb_curve_evaluate(track->curves[c], time);
    }
    lb_quat unit = lb_quat_unit(numbers[0], numbers[1], numbers[2], numbers[3]);
    numbers[0] = unit.x;
    numbers[1] = unit.y;
    numbers[2] = unit.z;
    numbers[3] = unit.w;
    return unit;
}

lb_quat lb_turn_to_component(const lb_track *track, double time, int32_t component, double value) {
    double numbers[4], others = 0;
    lb_quat from = stored_rotation(track, time, numbers);
    for (int32_t c = 0; c < 4; c++) {
        others += c == component ? 0 : numbers[c] * numbers[c];
    }
    if (others < LEAST_ROOM) {
        numbers[component == 3 ? 1 : 3] = others = 1;
    }
    value = lb_clamp(value, -1, 1);
    for (int32_t c = 0; c < 4; c++) {
        numbers[c] = c == component ? value : numbers[c] * sqrt((1 - value * value) / others);
    }
    return lb_quat_multiply(lb_quat_inverse(from), lb_quat_unit(numbers[0], numbers[1], numbers[2], numbers[3]));
}

// Straight keys take the shorter arc, so a neighbour of the other sign counts as its negative.
static void read_slopes(const lb_track *track, double time, bool is_out, double slopes[4]) {
    double mirrored[4] = {0}, agreement = 0;
    for (int32_t c = 0; c < 4; c++) {
        const lb_keys *keys = lb_curve_keys(track->curves[c]);
        int32_t index = lb_keys_find(keys, time);
        lb_handle handle;
        slopes[c] = 0;
        if (index != LB_NONE && lb_key_handle(keys, index, is_out, &handle)) {
            double value = lb_keys_at(keys, index).value;
            bool is_straight = lb_keys_at(keys, is_out ? index : index - 1).shape.segment == LB_SEGMENT_LINEAR;
            slopes[c] = handle.slope;
            mirrored[c] = -handle.slope - 2 * value / handle.span;
            agreement += is_straight ? value * (value + handle.slope * handle.span) : 0;
        }
    }
    for (int32_t c = 0; agreement < 0 && c < 4; c++) {
        slopes[c] = mirrored[c];
    }
}

// A rotation q that changes by s turns at the rate 2 q* s about its own axes.
static lb_vec3 rates_of(lb_quat rotation, const double slopes[4]) {
    lb_quat change = {(float)slopes[0], (float)slopes[1], (float)slopes[2], (float)slopes[3]};
    lb_quat half = lb_quat_multiply(lb_quat_inverse(rotation), change);
    return (lb_vec3){2 * half.x, 2 * half.y, 2 * half.z};
}

lb_vec3 lb_key_turn_rates(const lb_track *track, double time, bool is_out) {
    double numbers[4], slopes[4];
    read_slopes(track, time, is_out, slopes);
    return rates_of(stored_rotation(track, time, numbers), slopes);
}

lb_vec3 lb_turn_rates_for_slope(const lb_track *track, double time, bool is_out, int32_t component, double slope) {
    double numbers[4], slopes[4], outward = 0;
    lb_quat rotation = stored_rotation(track, time, numbers);
    read_slopes(track, time, is_out, slopes);
    for (int32_t c = 0; c < 4; c++) {
        outward += slopes[c] * numbers[c];
    }
    // Only the part of a change that keeps the length turns anything.
    double own = numbers[component], room = 1 - own * own;
    slopes[component] += room < LEAST_ROOM ? 0 : (slope - (slopes[component] - outward * own)) / room;
    return rates_of(rotation, slopes);
}
