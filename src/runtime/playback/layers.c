// What a host sets and asks of a layer.
#include "runtime/playback/animator.h"

#include "core/scalar.h"
#include "runtime/effects/schedule.h"
#include "runtime/pose/clip.h"

#define FASTEST 1000

lb_result lb_animator_set_paused(lb_animator *animator, int32_t layer, bool paused) {
    for (int32_t i = 0; i < animator->layer_count; i++) {
        if (layer == i || layer == LB_ALL_LAYERS) {
            lb_state_layers(animator->state)[i].is_paused = paused;
        }
    }
    return layer == LB_ALL_LAYERS || lb_has_layer(animator, layer) ? LB_OK : LB_ERROR_ARGUMENT;
}

lb_result lb_animator_set_speed(lb_animator *animator, int32_t layer, float speed) {
    if (!isfinite(speed) || !(layer == LB_ALL_LAYERS || lb_has_layer(animator, layer))) {
        return LB_ERROR_ARGUMENT;
    }
    float *stored = layer == LB_ALL_LAYERS ? &animator->state->speed : &lb_state_layers(animator->state)[layer].speed;
    *stored = (float)lb_clamp(speed, -FASTEST, FASTEST);
    return LB_OK;
}

lb_result lb_animator_fade_layer(lb_animator *animator, int32_t layer, float weight, float seconds) {
    if (!lb_has_layer(animator, layer) || !isfinite(weight) || !isfinite(seconds)) {
        return LB_ERROR_ARGUMENT;
    }
    lb_layer_state *own = &lb_state_layers(animator->state)[layer];
    own->target_weight = (float)lb_clamp(weight, 0, 1);
    own->weight_rate = seconds >= LB_SHORTEST_FADE ? fabsf(own->target_weight - own->weight) / seconds : 0;
    own->weight = own->weight_rate > 0 ? own->weight : own->target_weight;
    return LB_OK;
}

lb_result lb_animator_seek(lb_animator *animator, int32_t layer, double seconds) {
    lb_layer_state *own =
        lb_has_layer(animator, layer) && isfinite(seconds) ? &lb_state_layers(animator->state)[layer] : NULL;
    lb_stack_kind kind = own ? lb_shown_stack(own) : LB_STACK_KIND_COUNT;
    if (kind == LB_STACK_KIND_COUNT) {
        return LB_ERROR_ARGUMENT;
    }
    lb_pace_layer(animator, animator->state, layer, &animator->paces[layer]);
    const lb_pace *pace = &animator->paces[layer].plays[kind][own->stacks[kind].count - 1];
    lb_play *play = lb_stack_top(&own->stacks[kind]);
    const lb_clip *clip = pace->leaves.count > 0 ? pace->leaves.items[pace->leaves.leader].node->clip : NULL;
    play->played = clip ? lb_position_of_time(clip, pace->playable->loop, seconds) : 0;
    play->seconds = clip ? play->played * clip->duration : 0;
    play->phase = lb_phase_of_position(pace->playable, &pace->leaves, play->played);
    if (kind == LB_GROUND) {
        // Exit times count from the end at which a state starts.
        bool is_backwards = pace->rate != 0 ? pace->rate < 0 : lb_heads_backwards(animator, layer, pace->playable);
        play->played = fabs(play->phase - lb_phase_of_position(pace->playable, &pace->leaves, is_backwards));
    }
    play->presence = lb_presence_at(play, pace->playable, lb_heads_backwards(animator, layer, pace->playable));
    // The events from here on are new ones, and the spans that were open end.
    bool has_fired = (play->flags & (LB_PLAY_IS_FRESH | LB_PLAY_HAS_COMPLETED)) != LB_PLAY_IS_FRESH;
    uint32_t serial = has_fired ? play->serial * 31 + lb_new_play(animator, layer, 0, 0).serial : play->serial;
    if (animator->effects && has_fired) {
        lb_renumber_play(animator->effects, layer, play->serial, serial);
    }
    play->serial = serial;
    play->flags =
        (play->flags | LB_PLAY_IS_FRESH) & ~(uint32_t)(LB_PLAY_MAY_TURN | LB_PLAY_HAS_COMPLETED | LB_PLAY_PLACE_FLAGS);
    return LB_OK;
}

static void describe_play(const lb_play *play, const lb_pace *pace, bool is_backwards, lb_layer_status *status) {
    const lb_leaf *leader = &pace->leaves.items[pace->leaves.leader];
    double position = lb_leaf_position(pace->playable, leader, play->phase);
    double along = is_backwards ? -play->phase : play->phase;
    double left = lb_loop_wraps(pace->playable->loop) ? floor(along) + 1 - along : !is_backwards - along;
    status->clip = leader->node->clip;
    status->duration = status->clip->duration;
    status->time = lb_position_time(status->clip, pace->playable->loop, position);
    status->progress = status->duration > 0 ? status->time / status->duration : 0;
    status->cycles = play->played;
    status->remaining = left == 0 ? 0 : pace->rate != 0 ? left / fabs(pace->rate) : INFINITY;
    status->effective_speed = (float)pace->speed;
}

// `index` is a play of that stack, or LB_NONE.
static lb_layer_status describe_layer(const lb_animator *animator, int32_t layer, lb_stack_kind shown, int32_t index) {
    const lb_layer *setup = &animator->layers[layer];
    const lb_layer_state *own = &lb_state_layers(animator->state)[layer];
    lb_layer_status status = {.queued = own->queued,
                              .weight = own->weight,
                              .speed = own->speed,
                              .paused = own->is_paused,
                              .fading = own->weight != own->target_weight};
    lb_layer_pace pace = {0};
    lb_pace_layer(animator, animator->state, layer, &pace);
    for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
        const lb_play *top = lb_stack_top(&own->stacks[kind]);
        status.fading |= top && top->fade < 1;
    }
    status.state = setup->setup.machine == LB_NONE
                       ? 0
                       : setup->graph->states[lb_stack_top(&own->stacks[LB_GROUND])->source].playable.id;
    if (index == LB_NONE) {
        return status;
    }
    const lb_play *play = &own->stacks[shown].plays[index];
    const lb_pace *moving = &pace.plays[shown][index];
    if (shown == LB_ACTIONS) {
        const lb_playable *playables[LB_MOST_PLAYS] = {0};
        float weights[LB_MOST_PLAYS];
        playables[index] = moving->playable;
        lb_stack_weights(&own->stacks[shown], playables, weights);
        status.action = play->source;
        status.action_weight = weights[index];
        status.fading |= weights[index] < 1;
    }
    if (moving->leaves.count > 0) {
        bool is_backwards =
            moving->rate != 0 ? moving->rate < 0 : lb_heads_backwards(animator, layer, moving->playable);
        describe_play(play, moving, is_backwards, &status);
    }
    return status;
}

lb_layer_status lb_animator_layer(const lb_animator *animator, int32_t layer) {
    if (!lb_has_layer(animator, layer)) {
        return (lb_layer_status){0};
    }
    const lb_layer_state *own = &lb_state_layers(animator->state)[layer];
    lb_stack_kind kind = lb_shown_stack(own);
    return describe_layer(animator, layer, kind, kind == LB_STACK_KIND_COUNT ? LB_NONE : own->stacks[kind].count - 1);
}

// The index of its newest live play, or LB_NONE. `action` may be NULL.
static int32_t find_live_play(const lb_animator *animator, const lb_action *action) {
    const lb_stack *stack = action ? &lb_state_layers(animator->state)[action->layer].stacks[LB_ACTIONS] : NULL;
    for (int32_t i = stack ? stack->count - 1 : LB_NONE; i >= 0; i--) {
        if (stack->plays[i].flags & LB_PLAY_IS_LIVE && stack->plays[i].source == action->playable.id) {
            return i;
        }
    }
    return LB_NONE;
}

int32_t lb_animator_find_action(const lb_animator *animator, lb_id id) {
    const lb_action *action = lb_find_playable_action(animator, id);
    return find_live_play(animator, action) != LB_NONE ? action->layer : LB_NONE;
}

lb_layer_status lb_animator_action(const lb_animator *animator, lb_id id) {
    const lb_action *action = lb_find_playable_action(animator, id);
    int32_t index = find_live_play(animator, action);
    return index != LB_NONE ? describe_layer(animator, action->layer, LB_ACTIONS, index) : (lb_layer_status){0};
}

int32_t lb_animator_layer_count(const lb_animator *animator) {
    return animator->layer_count;
}

int32_t lb_animator_find_layer(const lb_animator *animator, lb_id name) {
    for (int32_t layer = 0; name && layer < animator->layer_count; layer++) {
        if (animator->layers[layer].setup.id == name) {
            return layer;
        }
    }
    return LB_NONE;
}
