// One stretch of an update, in which every play keeps its pace: clocks move, events fire and root motion is gathered.
#include "runtime/playback/animator.h"

#include "core/scalar.h"

/// A stretch in which clips blend is moved in pieces of at most these seconds, up to this many.
#define LONGEST_PIECE 0.0201
#define MOST_PIECES 512
/// Only an absurd speed takes a phase this far, and there a step would be lost in rounding.
#define FARTHEST_PHASE 0x1p32

// Does what lb_fire_events() does for a move from a play's phase to the phase `to`, if a quick test shows that nothing
// fires, as it does for most moves. Otherwise it does nothing, and returns false.
static inline bool pass_quietly(lb_animator *animator, const lb_play *play, lb_pace *pace, double to) {
    const lb_playable *playable = pace->playable;
    if (pace->leaves.count == 0 || playable->node->kind > LB_NODE_SPACE) {
        return !playable->node;
    }
    if (animator->effects && playable->has_effects) {
        return false;
    }
    if (to == play->phase) {
        return animator->state->span_count == 0;
    }
    const lb_leaf *leaf = &pace->leaves.items[pace->leaves.leader];
    const lb_clip *clip = leaf->node->clip;
    if (clip->event_count == 0 || playable->loop == LB_LOOP_PING_PONG) {
        return clip->event_count == 0;
    }
    double low = lb_leaf_position(playable, leaf, lb_min(play->phase, to));
    double high = lb_leaf_position(playable, leaf, lb_max(play->phase, to));
    return high - low > LB_PHASE_SLACK &&
           ((clip == pace->quiet_clip && low > pace->quiet[0] && high < pace->quiet[1]) ||
            lb_find_quiet(animator, play->serial, pace, low, high));
}

static void fire_layer(lb_animator *animator, int32_t layer, const lb_layer_move *move, double seconds) {
    const lb_value *values = lb_state_values(animator, animator->state) + animator->layers[layer].first_value;
    for (int kind = LB_ACTIONS; kind >= LB_GROUND; kind--) {
        const lb_stack *stack = &lb_state_layers(animator->state)[layer].stacks[kind];
        for (int32_t i = 0; i < stack->count; i++) {
            lb_pace *pace = &animator->paces[layer].plays[kind][i];
            const lb_play *before = &move->stacks[kind].before[i], *after = &stack->plays[i];
            if (!(after->flags & LB_PLAY_IS_LIVE) || !pace->playable ||
                (!animator->avoids_shortcuts && pass_quietly(animator, before, pace, after->phase))) {
                continue;
            }
            lb_passage passage = {layer, pace, before, after, values, seconds, {0}};
            for (int end = 0; end < 2; end++) {
                float open = kind == LB_GROUND ? (float)lb_max(1 - move->stacks[LB_ACTIONS].cover[end], 0) : 1;
                passage.weights[end] = move->weights[end] * open * move->stacks[kind].shares[i][end];
            }
            lb_fire_events(animator, &passage);
        }
    }
}

// Takes what a layer covers in a stretch from the weights of that stretch's events below it, which begin at `first`.
static void cover_events(lb_animator *animator, int32_t layer, const lb_layer_move *move, double seconds,
                         int32_t first) {
    const lb_graph_layer *setup = &animator->layers[layer].setup;
    if (first == animator->event_count || setup->additive || setup->mask) {
        return;
    }
    float covered[2];
    for (int end = 0; end < 2; end++) {
        float open = 1;
        for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
            open *= (float)lb_max(1 - move->stacks[kind].cover[end], 0);
        }
        covered[end] = move->weights[end] * (1 - open);
    }
    for (lb_fired_event *event = animator->events + first; event < animator->events + animator->event_count; event++) {
        double share = seconds > 0 ? lb_clamp((event->offset - animator->clock) / seconds, 0, 1) : 0;
        event->weight *= (float)(1 - (covered[0] + (covered[1] - covered[0]) * share));
    }
}

static void bound_phases(lb_layer_state *layer) {
    for (lb_stack *stack = layer->stacks; stack < layer->stacks + LB_STACK_KIND_COUNT; stack++) {
        for (lb_play *play = stack->plays; play < stack->plays + stack->count; play++) {
            play->phase = fabs(play->phase) < FARTHEST_PHASE ? play->phase : fmod(play->phase, 2);
        }
    }
}

static void move_layer(lb_animator *animator, int32_t layer, double seconds, int32_t first_event, lb_root_step *step) {
    lb_layer_state *own = &lb_state_layers(animator->state)[layer];
    lb_layer_move moved;
    lb_move_layer(own, &animator->paces[layer], seconds, &moved);
    cover_events(animator, layer, &moved, seconds, first_event);
    fire_layer(animator, layer, &moved, seconds);
    if (step) {
        lb_blend_root_step(animator, layer, own, &moved, step);
    }
    bound_phases(own);
}

// What move_layer() comes to for a lone play that meets no event and has no motion curves. False, with nothing done,
// for any other layer.
static bool move_quiet_play(lb_animator *animator, int32_t layer, double seconds, lb_root_step *step) {
    lb_layer_state *own = &lb_state_layers(animator->state)[layer];
    lb_stack_kind kind = lb_lone_stack(own);
    lb_play *play = own->stacks[kind].plays;
    lb_pace *pace = animator->paces[layer].plays[kind];
    if (lb_play_count(own) != 1 || own->weight != own->target_weight || own->is_paused ||
        !(play->flags & LB_PLAY_IS_LIVE) || pace->playable->motion || seconds == 0 || animator->avoids_shortcuts) {
        return false;
    }
    double from = play->phase, to = from + pace->rate * seconds;
    if (!(fabs(to) < FARTHEST_PHASE / 2) || !pass_quietly(animator, play, pace, to)) {
        return false;
    }
    if (!step || !lb_gives_root_motion(animator, layer, kind) || pace->playable->mask) {
        lb_move_play(play, pace, seconds);
        return true;
    }
    float share = lb_play_share(play, pace->playable, 1);
    lb_move_play(play, pace, seconds);
    share = (share + lb_play_share(play, pace->playable, 1)) / 2;
    if (share > 0) {
        lb_blend_lone_root_step(pace, from, play->phase, share, layer, own->weight, step);
    }
    return true;
}

static void move(lb_animator *animator, double seconds) {
    lb_animator_state *state = animator->state;
    bool has_root_motion = state->root_mode != LB_ROOT_IGNORE;
    bool may_be_bent = state->motion_count > 0 || state->warp_count > 0;
    int32_t first_event = animator->event_count;
    lb_root_step step = {0};
    for (int32_t layer = 0; layer < animator->layer_count; layer++) {
        bool is_done = lb_is_idle(&lb_state_layers(state)[layer]) ||
                       (animator->event_count == first_event &&
                        move_quiet_play(animator, layer, seconds, has_root_motion ? &step : NULL));
        if (!is_done) {
            move_layer(animator, layer, seconds, first_event, has_root_motion ? &step : NULL);
            may_be_bent = true;
        }
    }
    if (state->span_count > 0) {
        lb_end_abandoned_spans(animator, first_event);
    }
    if (state->motion_count > 0 || state->inertia_duration > 0) {
        lb_move_motion_runs(animator, seconds);
        lb_ease_cut(animator, seconds, &step);
    }
    if (has_root_motion) {
        lb_add_movement(animator, &step, seconds, may_be_bent);
    }
    animator->clock += seconds;
}

static bool is_blending(const lb_animator *animator, int32_t layer) {
    const lb_layer_state *own = &lb_state_layers(animator->state)[layer];
    bool blends = own->weight != own->target_weight || (own->weight > 0 && own->weight < 1);
    for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
        for (int32_t i = 0; i < own->stacks[kind].count; i++) {
            const lb_play *play = &own->stacks[kind].plays[i];
            const lb_pace *pace = &animator->paces[layer].plays[kind][i];
            blends |=
                play->fade < 1 || pace->leaves.count > 1 || (pace->rate != 0 && lb_presence_slope(play, pace) != 0);
        }
    }
    return blends;
}

void lb_move_stretch(lb_animator *animator, double seconds) {
    int32_t pieces = lb_motion_pieces(animator, seconds);
    for (int32_t layer = 0; seconds > pieces * LONGEST_PIECE && layer < animator->layer_count; layer++) {
        if (animator->state->inertia_duration > 0 || is_blending(animator, layer)) {
            pieces = (int32_t)lb_max(pieces, lb_min(ceil(seconds / LONGEST_PIECE), MOST_PIECES));
        }
    }
    seconds = pieces > 1 ? seconds / pieces : seconds;
    for (int32_t i = 0; i < pieces; i++) {
        move(animator, seconds);
    }
}
