// The bytes of a pack's playback assets. docs/packs.md describes them.
#ifndef LB_RUNTIME_PACK_ASSET_FORMAT_H
#define LB_RUNTIME_PACK_ASSET_FORMAT_H

#include "runtime/pack/format.h"

#define LB_LONGEST_FADE 3600
#define LB_LATEST_START 1000000
#define LB_HIGHEST_SPEED 1000

typedef struct lb_stored_mask {
    lb_stored_asset asset;
    /// A float from 0 to 1 for each.
    lb_span joints, curves;
} lb_stored_mask;

/// As lb_slot_def.
typedef struct lb_stored_slot {
    lb_span constraint;
    float weight, delay_in, delay_out, fade_in, fade_out;
    uint32_t additive;
} lb_stored_slot;

/// As lb_action_def.
typedef struct lb_stored_action {
    lb_stored_asset asset;
    lb_span clip, stretch, mask, motion, manifest, slots;
    int32_t layer;
    float speed, start_time, fade_in, fade_out;
    uint8_t loop, mirrored, inertial, spare;
} lb_stored_action;

typedef struct lb_stored_swap {
    lb_span from, to;
} lb_stored_swap;

typedef struct lb_stored_overrides {
    lb_stored_asset asset;
    lb_span swaps;
} lb_stored_overrides;

/// The most metres or degrees a second that a motion's key may have, and its longest duration in seconds.
#define LB_FASTEST_MOTION 1e6
#define LB_LONGEST_MOTION 86400
#define LB_MOTION_CURVE_COUNT 6

typedef struct lb_stored_motion {
    lb_stored_asset asset;
    double duration;
    /// Six lb_stored_keys: metres a second along X, Y and Z, and degrees a second about them. Any may be empty.
    lb_span keys;
} lb_stored_motion;

typedef struct lb_stored_constraint {
    /// The name of its solver's table; and the lb_stored_field of the constraint, and of that solver.
    lb_span kind, settings, solver;
} lb_stored_constraint;

typedef struct lb_stored_rig {
    lb_stored_asset asset;
    lb_span constraints;
} lb_stored_rig;

/// A retarget map, a manifest or a registry.
typedef struct lb_stored_described {
    lb_stored_asset asset;
    /// The lb_stored_field of its table.
    lb_span fields;
} lb_stored_described;

_Static_assert(sizeof(lb_stored_motion) == 32 && sizeof(lb_stored_rig) == 24 && sizeof(lb_stored_described) == 24,
               "the stored structs must have the same layout everywhere");
_Static_assert(sizeof(lb_stored_asset) == 16 && sizeof(lb_stored_mask) == 32 && sizeof(lb_stored_action) == 88 &&
                   sizeof(lb_stored_overrides) == 24,
               "the stored structs must have the same layout everywhere");

#endif
