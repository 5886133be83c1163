// All that an animator remembers: plain numbers, with no pointer, no padding and no NaN. A new member also
// needs its line in describe.c, which saves and checks it.
#ifndef LB_RUNTIME_PLAYBACK_STATE_H
#define LB_RUNTIME_PLAYBACK_STATE_H

#include "limber/motion.h"

/// The most plays that fade over one another in a stack.
#define LB_MOST_PLAYS 3
#define LB_MOST_OPEN_SPANS 16
/// A stop and a start on every layer.
#define LB_MOST_NOTICES (2 * LB_MAX_LAYERS)

typedef enum lb_play_flag {
    /// It has not been stopped, replaced or left, so its events fire.
    LB_PLAY_IS_LIVE = 1,
    /// It has not moved since it began or jumped, so events at its very position are still to fire.
    LB_PLAY_IS_FRESH = 2,
    /// No time has passed and it has not been sought since it began, so a negative speed starts it from its end.
    LB_PLAY_MAY_TURN = 4,
    /// It fades out by the end of this cycle, as if it played once.
    LB_PLAY_IS_ENDING = 8,
    /// Its fade-in cannot be interrupted by a transition.
    LB_PLAY_IS_LOCKED = 16,
    /// The play before it keeps in step with it.
    LB_PLAY_IS_SYNCED = 32,
    /// The next action is fading in over it, in place of its own fade-out.
    LB_PLAY_IS_HANDED_OVER = 64,
    /// It holds its last pose, and has said that it completed.
    LB_PLAY_HAS_COMPLETED = 128,
    /// It is nothing, fading in over what stops smoothly.
    LB_PLAY_IS_EMPTY = 256,
    /// Events on the sync marker at its very position have fired, from any clip, or from the state that it took over.
    LB_PLAY_HAS_STEPPED = 512,
    /// It is still where a synced transition began it, with a blend or without.
    LB_PLAY_TAKES_OVER = 1024,
    /// Those that a move or a seek ends.
    LB_PLAY_PLACE_FLAGS = LB_PLAY_HAS_STEPPED | LB_PLAY_TAKES_OVER,
    LB_PLAY_ALL_FLAGS = 2047
} lb_play_flag;

/// One run of an action, a state or an idle clip.
typedef struct lb_play {
    /// Its position, in cycles or strides from the start of its first. Without a loop, from 0 to 1.
    double phase;
    /// For a state, the cycles or strides that it has played or skipped, either way and past its end too.
    double played;
    /// Its own time, with its speed: what overlays and motion curves run on.
    double seconds;
    /// An action's id, or a state's index in its graph. 0 for an idle clip.
    uint32_t source;
    /// Tells this run from others, for events' ids. It follows from the update in which it began.
    uint32_t serial;
    /// How far it has faded in over those before it, from 0 to 1, and how much that gains in a second.
    float fade, fade_rate;
    /// For an action: the seconds of its clip that fade out.
    float fade_out;
    /// What its own fade-out has left of it, from 0 to 1.
    float presence;
    uint32_t flags;
    /// How often it has changed direction, wrapped, for events' ids. Odd if it last moved backwards.
    uint32_t turns;
} lb_play;

/// Oldest first. Under the first lies whatever is below.
typedef struct lb_stack {
    lb_play plays[LB_MOST_PLAYS];
    int32_t count;
    uint32_t spare;
} lb_stack;

/// A layer's states or idle clip, and the actions over them.
typedef enum lb_stack_kind {
    LB_GROUND,
    LB_ACTIONS,
    LB_STACK_KIND_COUNT
} lb_stack_kind;

typedef struct lb_layer_state {
    lb_stack stacks[LB_STACK_KIND_COUNT];
    /// The weight moves to its target by `weight_rate` a second.
    float weight, target_weight, weight_rate;
    float speed;
    /// The action that follows the live one, or 0.
    lb_id queued;
    uint32_t is_paused;
} lb_layer_state;

/// An event that has begun and not ended.
typedef struct lb_open_span {
    /// Its play's serial, varied for an overlay; and the action or state, the clip and the layer that it came from.
    uint32_t serial;
    lb_id source, clip;
    uint16_t layer, is_mirrored;
    /// Its play's when it began, varied by the tick if that was part of the way through.
    uint32_t turns;
    /// Its index in the clip, and the cycle that it began in, wrapped to 32 bits.
    int32_t event;
    uint32_t cycle;
} lb_open_span;

/// A start or a stop that a call made, which the next update reports.
typedef struct lb_notice {
    lb_id source;
    uint32_t serial;
    uint16_t layer, kind;
} lb_notice;

typedef struct lb_value {
    /// As it was set: the bits of a float, an int32_t, or 0 or 1.
    uint32_t bits;
    /// What blends see.
    float eased;
} lb_value;

/// Motion curves that code has started.
typedef struct lb_motion_run {
    double seconds;
    lb_id motion;
    lb_motion_handle handle;
} lb_motion_run;

typedef enum lb_warp_flag {
    LB_WARP_MATCHES_HEIGHT = 1,
    LB_WARP_MATCHES_FACING = 2,
    LB_WARP_ALL_FLAGS = 3
} lb_warp_flag;

typedef struct lb_warp {
    lb_placement target;
    /// The phases of its play at which the window opens and closes, which differ.
    double opens, closes;
    /// The radians that it has turned the character so far.
    double turned;
    lb_id name;
    /// Its play's.
    uint32_t serial, layer;
    uint32_t flags;
} lb_warp;

/// The layers' states follow it, then the parameters' values, and last the inertia's offsets.
typedef struct lb_animator_state {
    lb_placement placement;
    /// The updates so far, wrapped.
    uint32_t tick;
    float speed, root_scale;
    /// Seconds. With a duration of 0 there is no offset, and its floats mean nothing.
    float inertia_elapsed, inertia_duration;
    /// The root motion in a second that the cut took away, at an overall speed of 1: x, y, z and yaw.
    float inertia_velocity[4];
    uint32_t root_mode;
    uint16_t span_count, notice_count;
    /// Whether a notice did not fit.
    uint32_t lost_notice;
    uint16_t motion_count, warp_count;
    lb_motion_handle last_handle;
    lb_motion_run motions[LB_MAX_MOTIONS];
    lb_warp warps[LB_MAX_WARPS];
    lb_open_span spans[LB_MOST_OPEN_SPANS];
    lb_notice notices[LB_MOST_NOTICES];
} lb_animator_state;

static inline lb_layer_state *lb_state_layers(const lb_animator_state *state) {
    return (lb_layer_state *)(state + 1);
}

/// The newest play, or NULL.
static inline lb_play *lb_stack_top(const lb_stack *stack) {
    return stack->count > 0 ? (lb_play *)&stack->plays[stack->count - 1] : NULL;
}

static inline int32_t lb_play_count(const lb_layer_state *layer) {
    return layer->stacks[LB_GROUND].count + layer->stacks[LB_ACTIONS].count;
}

static inline bool lb_is_idle(const lb_layer_state *layer) {
    return lb_play_count(layer) == 0 && layer->weight == layer->target_weight;
}

/// The stack that holds the play of a layer that has only one.
static inline lb_stack_kind lb_lone_stack(const lb_layer_state *layer) {
    return layer->stacks[LB_GROUND].count > 0 ? LB_GROUND : LB_ACTIONS;
}

/// The stack whose top a layer's status is about, or LB_STACK_KIND_COUNT if nothing plays.
static inline lb_stack_kind lb_shown_stack(const lb_layer_state *layer) {
    const lb_play *action = lb_stack_top(&layer->stacks[LB_ACTIONS]);
    return action && action->flags & LB_PLAY_IS_LIVE ? LB_ACTIONS
           : layer->stacks[LB_GROUND].count > 0      ? LB_GROUND
                                                     : LB_STACK_KIND_COUNT;
}

#endif
