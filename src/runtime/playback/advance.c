// An update. It is cut into stretches at every moment when something changes, so that its result does not depend on the
// size of its step.
#include "runtime/playback/animator.h"

#include "core/quaternion.h"
#include "core/scalar.h"
#include "runtime/effects/schedule.h"
#include "runtime/playback/rigging.h"

#define LONGEST_STEP 86400
/// Past this many, the rest of the step is one stretch.
#define MOST_STRETCHES 256
/// Seconds. A moment that rounding puts this far past the step's end belongs to it.
#define MOMENT_SLACK 1e-10

#if defined(__GNUC__)
#define LB_PREFETCH(address) __builtin_prefetch(address)
#else
#define LB_PREFETCH(address) ((void)(address))
#endif

static inline double next_moment_of_play(const lb_play *play, const lb_pace *pace) {
    double soonest = play->fade < 1 && play->fade_rate > 0
                         ? lb_min(pace->lasts, (1 - (double)play->fade) / play->fade_rate)
                         : pace->lasts;
    if (pace->rate != 0 && pace->playable->by_markers) {
        double marker = lb_next_marker_phase(pace->playable, &pace->leaves, play->phase, pace->rate < 0);
        return lb_min(soonest, (marker - play->phase) / pace->rate);
    }
    bool has_end = pace->rate != 0 && !lb_loop_wraps(pace->playable->loop) && play->phase != (pace->rate > 0);
    return has_end ? lb_min(soonest, ((pace->rate > 0) - play->phase) / pace->rate) : soonest;
}

static double next_moment_of_stack(const lb_stack *stack, const lb_pace *paces) {
    double soonest = INFINITY;
    for (int32_t i = 0; i < stack->count; i++) {
        soonest = lb_min(soonest, next_moment_of_play(&stack->plays[i], &paces[i]));
    }
    return soonest;
}

static double next_moment(const lb_animator *animator, int32_t layer) {
    const lb_layer_state *own = &lb_state_layers(animator->state)[layer];
    const lb_layer_pace *pace = &animator->paces[layer];
    if (own->is_paused) {
        return INFINITY;
    }
    double soonest = own->weight != own->target_weight
                         ? fabs((double)own->target_weight - own->weight) / own->weight_rate
                         : INFINITY;
    if (own->stacks[LB_GROUND].count > 0) {
        soonest = lb_min(soonest, next_moment_of_stack(&own->stacks[LB_GROUND], pace->plays[LB_GROUND]));
        soonest = lb_min(soonest, lb_next_exit_time(animator, layer, pace));
    }
    if (own->stacks[LB_ACTIONS].count > 0) {
        soonest = lb_min(soonest, next_moment_of_stack(&own->stacks[LB_ACTIONS], pace->plays[LB_ACTIONS]));
        soonest = lb_min(soonest, lb_next_action_moment(animator, layer, pace));
    }
    return soonest;
}

static void pace_layers(lb_animator *animator) {
    for (int32_t layer = 0; layer < animator->layer_count; layer++) {
        lb_layer_state *own = &lb_state_layers(animator->state)[layer];
        if (!lb_is_idle(own)) {
            lb_trim_stack(&own->stacks[LB_GROUND]);
            lb_trim_stack(&own->stacks[LB_ACTIONS]);
            lb_pace_layer(animator, animator->state, layer, &animator->paces[layer]);
        }
    }
}

// Does what is due now, and leaves every layer's pace as it then is.
static void settle(lb_animator *animator, bool takes_transitions) {
    pace_layers(animator);
    for (int32_t layer = 0; layer < animator->layer_count; layer++) {
        while (lb_settle_actions(animator, layer)) {
            pace_layers(animator);
        }
    }
    if (takes_transitions && lb_take_transitions(animator)) {
        pace_layers(animator);
    }
    lb_drop_closed_warps(animator);
}

// The last stretch passes many markers, and the pace between two of them would not do for all.
static void even_out_strides(lb_animator *animator) {
    for (int32_t layer = 0; layer < animator->layer_count; layer++) {
        for (int32_t i = 0; i < lb_state_layers(animator->state)[layer].stacks[LB_GROUND].count; i++) {
            lb_pace *pace = &animator->paces[layer].plays[LB_GROUND][i];
            pace->rate = pace->playable->by_markers ? pace->speed / lb_mean_stride_seconds(&pace->leaves) : pace->rate;
        }
    }
}

static void take_stretch(lb_animator *animator, double seconds) {
    if (animator->rigging) {
        lb_move_slots(animator, seconds);
    }
    lb_move_stretch(animator, seconds);
}

static void run_stretches(lb_animator *animator, double seconds) {
    for (int32_t stretch = 1;; stretch++) {
        double left = lb_max(seconds - animator->clock, 0);
        double soonest = stretch < MOST_STRETCHES ? lb_next_warp_moment(animator) : INFINITY;
        for (int32_t layer = 0; stretch < MOST_STRETCHES && layer < animator->layer_count; layer++) {
            soonest = lb_min(soonest, next_moment(animator, layer));
        }
        bool is_reached = soonest <= left + MOMENT_SLACK;
        double length = is_reached ? lb_max(soonest, 0) : left;
        if (stretch == MOST_STRETCHES) {
            even_out_strides(animator);
        }
        take_stretch(animator, length);
        if (is_reached || stretch == MOST_STRETCHES) {
            settle(animator, length > 0);
        }
        if (!is_reached) {
            return;
        }
    }
}

// Paces a layer that has one play, if that is under way and nothing comes due for it in the step. Sets
// `may_transit` unless its transitions are known not to fire.
static bool pace_plain_layer(lb_animator *animator, int32_t layer, double seconds, bool *may_transit) {
    const lb_layer_state *own = &lb_state_layers(animator->state)[layer];
    lb_stack_kind kind = lb_lone_stack(own);
    const lb_play *play = own->stacks[kind].plays;
    const uint32_t harmless = LB_PLAY_IS_FRESH | LB_PLAY_IS_LOCKED | LB_PLAY_IS_SYNCED | LB_PLAY_HAS_COMPLETED |
                              LB_PLAY_MAY_TURN | LB_PLAY_PLACE_FLAGS;
    if (own->is_paused || own->queued || (play->flags & ~harmless) != LB_PLAY_IS_LIVE) {
        return false;
    }
    lb_layer_pace *paces = &animator->paces[layer];
    lb_pace *pace = paces->plays[kind];
    lb_pace_play(lb_playable_of(animator, layer, kind, play), play,
                 lb_state_values(animator, animator->state) + animator->layers[layer].first_value,
                 (double)animator->state->speed * own->speed, pace);
    if (play->flags & LB_PLAY_MAY_TURN && (kind == LB_GROUND || pace->rate < 0 || play->phase != 0)) {
        return false;
    }
    if (kind == LB_ACTIONS && play->fade == 1 && !pace->playable->by_markers &&
        lb_is_far_from_ending(play, pace, seconds + MOMENT_SLACK)) {
        return true;
    }
    double own_moment = kind == LB_ACTIONS ? lb_next_action_moment(animator, layer, paces) : INFINITY;
    if (kind == LB_GROUND && !lb_conditions_bar_all(animator, layer)) {
        own_moment = lb_next_exit_time(animator, layer, paces);
        *may_transit = true;
    }
    return lb_min(own_moment, next_moment_of_play(play, pace)) > seconds + MOMENT_SLACK &&
           (pace->rate == 0 || fabs(pace->rate) * seconds > LB_PHASE_SLACK);
}

// Most steps are plain: no layer has more than one play, and nothing comes due. Such a step is one stretch.
static bool pace_plain_step(lb_animator *animator, double seconds, bool *may_transit) {
    bool is_plain = seconds > 0 && animator->state->warp_count == 0;
    for (int32_t layer = 0; is_plain && layer < animator->layer_count; layer++) {
        const lb_layer_state *own = &lb_state_layers(animator->state)[layer];
        int32_t plays = lb_play_count(own);
        is_plain = own->weight == own->target_weight &&
                   (plays == 0 || (plays == 1 && pace_plain_layer(animator, layer, seconds, may_transit)));
    }
    return is_plain;
}

// In a crowd an animator has left the cache since its last update. Asked for together, its lines arrive together.
static void prefetch(const lb_animator *animator) {
    LB_PREFETCH(animator->state);
    LB_PREFETCH(&animator->state->span_count);
    LB_PREFETCH(animator->jobs);
    LB_PREFETCH(animator->jobs + 2);
    LB_PREFETCH(animator->workspace);
    for (int32_t layer = 0; layer < animator->layer_count; layer++) {
        const lb_layer_state *own = &lb_state_layers(animator->state)[layer];
        LB_PREFETCH(&animator->layers[layer]);
        for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
            LB_PREFETCH(own->stacks[kind].plays);
            LB_PREFETCH(&own->stacks[kind].count);
            LB_PREFETCH(animator->paces[layer].plays[kind]);
            LB_PREFETCH(animator->paces[layer].plays[kind][0].leaves.items + 1);
        }
    }
}

lb_result lb_animator_advance(lb_animator *animator, double seconds) {
    prefetch(animator);
    animator->event_count = animator->trace_count = 0;
    animator->movement = (lb_placement){.rotation = LB_QUAT_IDENTITY};
    if (!(seconds >= 0) || isinf(seconds)) {
        return LB_ERROR_ARGUMENT;
    }
    lb_begin_tick(animator);
    seconds = lb_min(seconds, LONGEST_STEP);
    animator->is_advancing = true;
    animator->clock = 0;
    animator->lost_events = false;
    if (animator->state->notice_count > 0 || animator->state->lost_notice) {
        lb_begin_events(animator);
    }
    if (animator->eases_values) {
        lb_ease_parameters(animator, lb_is_wholly_paused(animator) ? 0 : seconds);
    }
    bool considers_transitions = animator->trace_capacity > 0;
    bool is_plain = !animator->avoids_shortcuts && pace_plain_step(animator, seconds, &considers_transitions);
    if (is_plain && !(considers_transitions && lb_take_transitions(animator))) {
        take_stretch(animator, seconds);
    } else {
        settle(animator, !is_plain);
        run_stretches(animator, seconds);
    }
    lb_apply_movement(animator);
    animator->state->tick++;
    animator->is_advancing = false;
    if (animator->rigging) {
        lb_advance_rigging(animator, seconds);
    }
    if (animator->effects) {
        lb_end_effects_tick(animator->effects, seconds);
    }
    lb_end_tick(animator);
    return animator->lost_events ? LB_ERROR_LIMIT : LB_OK;
}

const lb_trace_entry *lb_animator_trace(const lb_animator *animator, int32_t *count) {
    *count = animator->trace_count;
    return animator->trace;
}
