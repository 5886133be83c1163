// The clip node: a clip on the timeline, with its own clock and its rules for events.
#ifndef LB_AUTHOR_COMPOSITION_NODES_CLIP_H
#define LB_AUTHOR_COMPOSITION_NODES_CLIP_H

#include "core/ramp.h"

/// What a block does beyond its clip's ends.
typedef enum lb_beyond {
    LB_BEYOND_AUTO,
    LB_BEYOND_STAY,
    LB_BEYOND_LOOP,
    LB_BEYOND_PING_PONG,
    LB_BEYOND_NONE
} lb_beyond;

/// What becomes of a clip's movement over the ground.
typedef enum lb_block_travel {
    LB_TRAVEL_AUTO,
    LB_TRAVEL_TURNING,
    LB_TRAVEL_IN_PLACE,
    LB_TRAVEL_IN_POSE
} lb_block_travel;

/// What an additive layer takes a plain clip's difference from.
typedef enum lb_additive_base {
    LB_BASE_FIRST_FRAME,
    LB_BASE_REST
} lb_additive_base;

extern const char *const lb_additive_base_names[];

typedef struct lb_clip_node_def {
    const char *clip;
    double offset, speed;
    lb_ramp speed_curve;
    double event_offset, event_loop_delay;
    int32_t event_start_loop, event_max_loops;
    lb_beyond extrapolation;
    lb_block_travel travel;
    lb_additive_base additive_base;
    bool reverse, mute_events;
} lb_clip_node_def;

/// Whether the clip plays from its end.
static inline bool lb_clip_node_is_reversed(const lb_clip_node_def *def) {
    return def->reverse != (def->speed < 0);
}

/// The seconds of the clip that lie behind it, loops included, `since` seconds into a block of that duration. They
/// count from the end that it plays from.
double lb_clip_node_progress(const lb_clip_node_def *def, double duration, double since);

#endif
