// Plays that fade over one another: their pace, their weights, and how they come and go.
#include "runtime/playback/animator.h"

#include "core/hash.h"
#include "core/scalar.h"
#include "runtime/pose/clip.h"

#include <string.h>

/// A fade this near its end has ended.
#define FADE_SLACK 1e-6
/// The least seconds over which a play that had to leave a full stack is eased away.
#define LEAST_EASING 0.1f
#define FASTEST_PARAMETER 1000

void lb_pace_play(const lb_playable *playable, const lb_play *play, const lb_value *values, double speed,
                  lb_pace *pace) {
    bool is_known = lb_pace_has_leaves(pace, playable, values);
    pace->playable = playable;
    pace->rate = pace->speed = 0;
    pace->lasts = INFINITY;
    const lb_pose_node *node = playable ? playable->node : NULL;
    if (!is_known && node && node->kind == LB_NODE_SPACE) {
        lb_node_point(node, values, pace->point);
        lb_gather_samples(node->space, pace->point, &pace->leaves);
    } else if (!is_known) {
        lb_gather_leaves(node, values, false, &pace->leaves);
    }
    if (playable) {
        bool is_driven = playable->speed_parameter != LB_NONE;
        double driven =
            is_driven ? lb_clamp(values[playable->speed_parameter].eased, -FASTEST_PARAMETER, FASTEST_PARAMETER) : 1;
        pace->speed = speed * playable->speed * driven;
        pace->unit_rate = is_known && !playable->by_markers
                              ? pace->unit_rate
                              : lb_phase_rate(playable, &pace->leaves, play->phase, pace->speed < 0);
        pace->rate = pace->speed * pace->unit_rate;
    }
}

void lb_pace_layer(const lb_animator *animator, const lb_animator_state *state, int32_t layer, lb_layer_pace *pace) {
    const lb_layer_state *own = &lb_state_layers(state)[layer];
    const lb_value *values = lb_state_values(animator, state) + animator->layers[layer].first_value;
    double speed = own->is_paused ? 0 : (double)state->speed * own->speed;
    for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
        const lb_stack *stack = &own->stacks[kind];
        for (int32_t i = 0; i < stack->count; i++) {
            const lb_play *play = &stack->plays[i];
            lb_pace_play(lb_playable_of(animator, layer, kind, play), play, values, speed, &pace->plays[kind][i]);
        }
    }
    if (own->stacks[LB_GROUND].count > 1) {
        lb_keep_in_step(&own->stacks[LB_GROUND], pace->plays[LB_GROUND]);
    }
}

void lb_stack_weights(const lb_stack *stack, const lb_playable *const playables[LB_MOST_PLAYS],
                      float weights[LB_MOST_PLAYS]) {
    float uncovered = 1;
    for (int32_t i = stack->count - 1; i >= 0; i--) {
        const lb_play *play = &stack->plays[i];
        weights[i] = lb_play_share(play, playables[i], uncovered);
        uncovered *= 1 - play->fade;
    }
}

static bool is_taken(const lb_animator_state *state, int32_t layer, uint32_t serial) {
    bool found = false;
    for (int32_t i = 0; i < state->notice_count; i++) {
        found |= state->notices[i].serial == serial;
    }
    for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
        const lb_stack *stack = &lb_state_layers(state)[layer].stacks[kind];
        for (int32_t i = 0; i < stack->count; i++) {
            found |= stack->plays[i].serial == serial;
        }
    }
    return found;
}

// An action that starts at its end is gone at once, and may start again in the same moment.
static uint32_t count_starts_now(const lb_animator *animator, lb_id id) {
    uint32_t starts = 0;
    for (int32_t i = animator->event_count - 1; i >= 0 && animator->events[i].offset > animator->clock - 1e-7; i--) {
        starts += animator->events[i].kind == LB_EVENT_STARTED && animator->events[i].source == id;
    }
    return starts;
}

lb_play lb_new_play(const lb_animator *animator, int32_t layer, uint32_t source, lb_id id) {
    // One thing may begin again and again in a long update, or between two.
    const uint32_t identity[] = {animator->state->tick, (uint32_t)layer, id};
    uint64_t moment = animator->is_advancing ? 1 + (uint64_t)(animator->clock * 1e7 + 0.5) : 0;
    moment += animator->is_advancing ? (uint64_t)count_starts_now(animator, id) << 48 : 0;
    uint32_t serial = (uint32_t)lb_hash(identity, sizeof identity, moment);
    while (is_taken(animator->state, layer, serial)) {
        serial++;
    }
    return (lb_play){.source = source,
                     .serial = serial,
                     .fade = 1,
                     .presence = 1,
                     .flags = LB_PLAY_IS_LIVE | LB_PLAY_IS_FRESH | LB_PLAY_MAY_TURN};
}

double lb_position_of_time(const lb_clip *clip, lb_loop loop, double seconds) {
    if (!(clip->duration > 0)) {
        return 0;
    }
    double period = loop == LB_LOOP_PING_PONG ? 2 * clip->duration : clip->duration;
    double time = lb_loop_wraps(loop) ? fmod(seconds, period) : lb_clamp(seconds, 0, period);
    return (time < 0 ? time + period : time + 0) / clip->duration;
}

bool lb_heads_backwards(const lb_animator *animator, int32_t layer, const lb_playable *playable) {
    double own = lb_state_layers(animator->state)[layer].speed, overall = animator->state->speed;
    return playable->speed * (own != 0 ? own : 1) * (overall != 0 ? overall : 1) < 0;
}

static void remove_plays(lb_stack *stack, int32_t count) {
    stack->count -= count;
    memmove(stack->plays, stack->plays + count, (size_t)stack->count * sizeof(lb_play));
    memset(stack->plays + stack->count, 0, (size_t)count * sizeof(lb_play));
    stack->plays[0].flags &= count > 0 ? ~(uint32_t)LB_PLAY_IS_SYNCED : ~0u;
}

void lb_trim_stack(lb_stack *stack) {
    int32_t hidden = 0;
    for (int32_t i = 1; i < stack->count && !(stack->plays[i - 1].flags & LB_PLAY_IS_LIVE); i++) {
        hidden = stack->plays[i].fade >= 1 ? i : hidden;
    }
    while (hidden < stack->count && stack->plays[hidden].flags & LB_PLAY_IS_EMPTY) {
        hidden++;
    }
    if (hidden > 0) {
        remove_plays(stack, hidden);
    }
}

// Call before the first `count` plays leave. One that still lives is an action that is handing over.
static void stop_oldest(lb_animator *animator, int32_t layer, lb_stack *stack, int32_t count) {
    for (lb_play *play = stack->plays; play < stack->plays + count; play++) {
        if (play->flags & LB_PLAY_IS_LIVE) {
            lb_retire_action(animator, layer, play, LB_EVENT_STOPPED);
        }
    }
}

// The oldest play leaves, and the next takes its share.
static void make_room(lb_animator *animator, int32_t layer, lb_stack *stack, float easing) {
    stop_oldest(animator, layer, stack, 1);
    bool is_hidden = lb_begin_cut(animator);
    stack->plays[1].fade = 1 - (1 - stack->plays[0].fade) * (1 - stack->plays[1].fade);
    stack->plays[1].fade_rate = (float)lb_max(stack->plays[0].fade_rate, stack->plays[1].fade_rate);
    remove_plays(stack, 1);
    if (is_hidden) {
        lb_end_cut(animator, (float)lb_max(easing, LEAST_EASING));
    }
}

void lb_push_play(lb_animator *animator, int32_t layer, lb_stack_kind kind, lb_play play, lb_entrance entrance) {
    lb_stack *stack = &lb_state_layers(animator->state)[layer].stacks[kind];
    bool fades = entrance.fade >= LB_SHORTEST_FADE;
    bool is_eased = fades && entrance.inertial && lb_begin_cut(animator);
    if (!fades || is_eased) {
        stop_oldest(animator, layer, stack, stack->count);
        remove_plays(stack, stack->count);
        play.flags &= ~(uint32_t)(LB_PLAY_IS_SYNCED | LB_PLAY_IS_LOCKED);
    } else {
        play.fade = 0;
        play.fade_rate = 1 / entrance.fade;
        // One that has not begun to show is simply replaced.
        const lb_play *top = lb_stack_top(stack);
        stack->count -= top && top->fade == 0 && !(top->flags & LB_PLAY_IS_LIVE);
    }
    if (stack->count == LB_MOST_PLAYS) {
        make_room(animator, layer, stack, entrance.fade);
    }
    stack->plays[stack->count++] = play;
    lb_trim_stack(stack);
    if (is_eased) {
        lb_end_cut(animator, entrance.fade);
    }
}

static void move_phase(lb_play *play, const lb_pace *pace, double step) {
    double slope = play->fade_out > 0 ? lb_presence_slope(play, pace) : 0;
    if (slope != 0) {
        double presence = play->presence + slope * fabs(step);
        play->presence = presence < FADE_SLACK ? 0 : presence < 1 - FADE_SLACK ? (float)presence : 1;
    }
    double phase = play->phase + step, whole = lb_nearest_whole(phase);
    phase = fabs(phase - whole) < LB_PHASE_SLACK && fabs(play->phase - whole) >= LB_PHASE_SLACK ? whole : phase;
    phase = lb_loop_wraps(pace->playable->loop) ? phase : lb_clamp(phase, 0, 1);
    play->flags &= ~(uint32_t)(LB_PLAY_IS_FRESH | (phase != play->phase ? LB_PLAY_HAS_COMPLETED : 0));
    play->flags &= fabs(step) > LB_PHASE_SLACK ? ~(uint32_t)LB_PLAY_PLACE_FLAGS : ~0u;
    play->phase = phase;
    play->played += fabs(step);
    play->turns += (step < 0) != (play->turns & 1);
}

void lb_move_play(lb_play *play, const lb_pace *pace, double seconds) {
    if (pace->rate * seconds != 0) {
        move_phase(play, pace, pace->rate * seconds);
    }
    play->seconds += pace->speed * seconds;
    play->flags &= ~(uint32_t)LB_PLAY_MAY_TURN;
    if (play->fade < 1) {
        double fade = play->fade + play->fade_rate * seconds;
        play->fade = fade < 1 - FADE_SLACK ? (float)fade : 1;
    }
}

static void move_stack(lb_stack *stack, const lb_pace *paces, double seconds, lb_stack_move *move) {
    float uncovered[] = {1, 1};
    move->cover[0] = move->cover[1] = 0;
    for (int32_t i = stack->count - 1; i >= 0; i--) {
        lb_play *play = &stack->plays[i];
        const lb_playable *playable = paces[i].playable;
        move->before[i] = *play;
        if (seconds != 0) {
            lb_move_play(play, &paces[i], seconds);
        }
        for (int end = 0; end < 2; end++) {
            const lb_play *at = end ? play : &move->before[i];
            move->shares[i][end] = lb_play_share(at, playable, uncovered[end]);
            move->cover[end] += playable && !playable->mask ? move->shares[i][end] : 0;
            uncovered[end] *= 1 - at->fade;
        }
    }
}

void lb_move_layer(lb_layer_state *layer, const lb_layer_pace *pace, double seconds, lb_layer_move *move) {
    seconds = layer->is_paused ? 0 : seconds;
    for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
        move_stack(&layer->stacks[kind], pace->plays[kind], seconds, &move->stacks[kind]);
    }
    move->weights[0] = layer->weight;
    if (layer->weight != layer->target_weight && seconds != 0) {
        double left = layer->target_weight - layer->weight, step = layer->weight_rate * seconds;
        layer->weight =
            fabs(left) <= step + FADE_SLACK ? layer->target_weight : (float)(layer->weight + (left < 0 ? -step : step));
    }
    move->weights[1] = layer->weight;
}
