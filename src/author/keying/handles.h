// What a curve editor drags: a key's tangent handles, and one component of a quaternion.
#ifndef LB_AUTHOR_KEYING_HANDLES_H
#define LB_AUTHOR_KEYING_HANDLES_H

#include "author/track.h"

/// One side of a key, as a point of its segment's Bezier.
typedef struct lb_handle {
    /// Seconds from the key to its neighbour on this side: below 0 for the one before.
    double span;
    /// Value per second, and the share of the span that it reaches.
    double slope, weight;
    bool is_weighted;
} lb_handle;

/// The handle that leaves or enters a key. That of a straight segment lies on it. False where there is no segment on
/// that side, or one that holds.
bool lb_key_handle(const lb_keys *keys, int32_t index, bool is_out, lb_handle *handle);

/// The handle aimed at a point `seconds` and `rise` from its key. It stays on its side of the key, and within the
/// segment. Its weight changes only if it is weighted.
lb_handle lb_aim_handle(lb_handle handle, double seconds, double rise);

/// The least turn about its own axes that gives a quaternion track's component `value` at a key's time.
lb_quat lb_turn_to_component(const lb_track *track, double time, int32_t component, double value);

/// The rates of turn about its own axes, in radians a second, on one side of a quaternion track's key.
lb_vec3 lb_key_turn_rates(const lb_track *track, double time, bool is_out);

/// The nearest rates to those at which the component has this slope. A component at 1 or -1 can have none but 0.
lb_vec3 lb_turn_rates_for_slope(const lb_track *track, double time, bool is_out, int32_t component, double slope);

#endif
