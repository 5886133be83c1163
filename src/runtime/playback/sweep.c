// Which of a clip's events a play passes in one stretch.
#include "runtime/playback/animator.h"

#include "core/scalar.h"
#include "runtime/effects/schedule.h"
#include "runtime/playback/crossing.h"

typedef struct sweep {
    lb_animator *animator;
    const lb_passage *passage;
    const lb_leaf *leaf;
    /// The play's, varied for an overlay so that it may play the same clip.
    uint32_t serial;
    /// Its share of the play.
    float weight;
    lb_clip_move move;
    /// Whether its markers are a state's steps, which another clip or state may take over.
    bool is_striding;
} sweep;

static lb_fired_event event_at(const sweep *work, lb_event_kind kind, double position) {
    double share = lb_clamp((position - work->move.from) / (work->move.to - work->move.from), 0, 1);
    const float *weights = work->passage->weights;
    return (lb_fired_event){.offset = work->animator->clock + share * work->passage->seconds,
                            .clip = work->leaf->node->clip,
                            .kind = kind,
                            .weight = work->weight * (float)(weights[0] + (weights[1] - weights[0]) * share)};
}

static lb_open_span identify(const sweep *work, int32_t index, double cycle) {
    return (lb_open_span){.serial = work->serial,
                          .source = work->passage->pace->playable->id,
                          .clip = work->leaf->node->clip_id,
                          .layer = (uint16_t)work->passage->layer,
                          .is_mirrored = work->leaf->mirrored,
                          .turns = work->passage->after->turns,
                          .event = index,
                          .cycle = (uint32_t)(int64_t)fmod(cycle, 0x1p32)};
}

static bool owns(const sweep *work, const lb_open_span *span) {
    return span->serial == work->serial && span->clip == work->leaf->node->clip_id;
}

static int32_t find_open(const sweep *work, const lb_open_span *what) {
    const lb_animator_state *state = work->animator->state;
    for (int32_t i = 0; i < state->span_count; i++) {
        if (owns(work, &state->spans[i]) && state->spans[i].event == what->event &&
            state->spans[i].cycle == what->cycle) {
            return i;
        }
    }
    return LB_NONE;
}

static void pass_span(const sweep *work, int32_t index, double cycle, const lb_placed_span *at) {
    // One that the sweep is clear of is not open, or has been jumped out of and is abandoned.
    if (lb_is_before(&work->move, at->exit, work->move.from) || lb_is_before(&work->move, work->move.to, at->entry)) {
        return;
    }
    lb_open_span what = identify(work, index, cycle);
    int32_t open = find_open(work, &what);
    if (open == LB_NONE &&
        (at->entry == at->exit ? lb_passes_instant(&work->move, at) : lb_overlaps_span(&work->move, at))) {
        // A clip that becomes the heaviest again may begin one span twice in a cycle. The tick tells the two apart.
        bool joins_late = lb_is_before(&work->move, at->entry, work->move.from) && !work->move.is_fresh;
        what.turns += joins_late ? work->animator->state->tick * 0x9e3779b1u : 0;
        lb_fire_event(work->animator, &what, event_at(work, LB_EVENT_BEGIN, at->entry));
        open = find_open(work, &what);
    }
    if (open != LB_NONE && lb_is_before(&work->move, work->move.to, at->exit)) {
        work->animator->spans_seen |= 1u << open;
    } else if (open != LB_NONE) {
        lb_end_span(work->animator, open, event_at(work, LB_EVENT_END, at->exit));
    }
}

static bool is_at(const lb_clip_move *move, double a, double b) {
    return !lb_is_before(move, a, b) && !lb_is_before(move, b, a);
}

// Markers at both ends of a clip are two steps in one place, which keep to the rules of a wrap.
static bool is_on_marker(const lb_clip *clip, double time) {
    bool is_found = false, opens = false, closes = false;
    for (int32_t i = 0; i < lb_clip_marker_count(clip); i++) {
        double marker = lb_clip_marker(clip, i)->time;
        is_found |= marker == time;
        opens |= marker <= LB_PHASE_SLACK * clip->duration;
        closes |= marker >= (1 - LB_PHASE_SLACK) * clip->duration;
    }
    return is_found && !(opens && closes);
}

// An event on a marker fires on being left if it opens a cycle, and otherwise on being reached. So that a change of
// clip or of state just there neither doubles a step nor loses it, the play remembers whether it has been given.
static bool passes_instant(const sweep *work, double time, const lb_placed_span *at) {
    const lb_clip_move *move = &work->move;
    const lb_play *before = work->passage->before;
    bool passes = lb_passes_instant(move, at);
    bool is_left = is_at(move, at->entry, move->from), is_reached = is_at(move, at->entry, move->to);
    if (!work->is_striding || !(is_left || is_reached) || !is_on_marker(work->leaf->node->clip, time)) {
        return passes;
    }
    bool has_stepped = is_left && before->flags & LB_PLAY_HAS_STEPPED;
    bool takes_over = before->flags & LB_PLAY_TAKES_OVER;
    bool carries_on = takes_over || (!move->is_fresh && before->turns == work->passage->after->turns);
    if (is_left && carries_on) {
        // A state that began at the start of its clip has not come by a marker at the end.
        bool has_come = takes_over || before->played > LB_PHASE_SLACK || !at->closes_cycle;
        passes = has_come && !has_stepped && (passes || !is_reached);
    }
    if (is_reached && (passes || has_stepped)) {
        lb_stack *states = &lb_state_layers(work->animator->state)[work->passage->layer].stacks[LB_GROUND];
        lb_stack_top(states)->flags |= LB_PLAY_HAS_STEPPED;
    }
    return passes;
}

static void sweep_cycle(const sweep *work, double cycle) {
    const lb_clip *clip = work->leaf->node->clip;
    bool is_turned = lb_is_returning(&work->move, cycle), is_ascending = (work->move.direction > 0) != is_turned;
    for (int32_t i = 0; i < clip->event_count; i++) {
        int32_t index = is_ascending ? i : clip->event_count - 1 - i;
        lb_placed_span at;
        if (!lb_place_span(&work->move, clip->events[index].time, clip->events[index].duration, cycle, is_turned,
                           &at)) {
            continue;
        }
        if (clip->events[index].duration > 0) {
            pass_span(work, index, cycle, &at);
        } else if (passes_instant(work, clip->events[index].time, &at)) {
            const lb_open_span what = identify(work, index, cycle);
            lb_fire_event(work->animator, &what, event_at(work, LB_EVENT_INSTANT, at.entry));
        }
    }
}

static void sweep_clip(const sweep *work) {
    lb_animator *animator = work->animator;
    if (work->move.to == work->move.from) {
        for (int32_t i = 0; i < animator->state->span_count; i++) {
            animator->spans_seen |= (uint32_t)owns(work, &animator->state->spans[i]) << i;
        }
        return;
    }
    double cycles[2];
    lb_cycles_of_move(&work->move, cycles);
    // Several cycles in a row fire nothing only if the buffer is full or all the events lie outside the clip.
    const int32_t most_quiet = 4;
    for (int32_t i = 0, quiet = 0; i <= cycles[1] - cycles[0] && quiet < most_quiet; i++) {
        int32_t known = animator->event_count;
        sweep_cycle(work, work->move.direction > 0 ? cycles[0] + i : cycles[1] - i);
        quiet = animator->event_count == known ? quiet + 1 : 0;
    }
}

static void sweep_leader(sweep work, const lb_leaves *leaves, bool is_on_phase) {
    const lb_passage *passage = work.passage;
    const lb_playable *playable = passage->pace->playable;
    const lb_leaf *leaf = &leaves->items[leaves->leader];
    if (leaves->count > 0 && work.animator->effects && playable->has_effects && leaf->node->manifest) {
        lb_pass_effects(work.animator->effects, passage, leaf, work.serial - passage->before->serial, is_on_phase);
    }
    if (leaves->count == 0 || leaf->node->clip->event_count == 0) {
        return;
    }
    work.leaf = leaf;
    lb_loop loop = playable->loop;
    double from = is_on_phase ? lb_leaf_position(playable, leaf, passage->before->phase)
                              : lb_overlay_position(leaf->node, passage->before->seconds, &loop);
    double to = is_on_phase ? lb_leaf_position(playable, leaf, passage->after->phase)
                            : lb_overlay_position(leaf->node, passage->after->seconds, &loop);
    work.move = lb_move_through(leaf->node->clip, loop, from, to, passage->before);
    const lb_stack *states = &lb_state_layers(work.animator->state)[passage->layer].stacks[LB_GROUND];
    work.is_striding =
        leaves == &passage->pace->leaves && loop == LB_LOOP_REPEAT && passage->after == lb_stack_top(states);
    sweep_clip(&work);
}

// The sweep of one of a node's inputs.
static sweep branch(sweep work, uint32_t input, float weight) {
    work.serial = work.serial * 0x9e3779b1u + input + 1;
    work.weight *= weight;
    return work;
}

static void sweep_overlays(sweep work, const lb_pose_node *node, bool mirrored) {
    if (!node || node->kind == LB_NODE_CLIP || node->kind == LB_NODE_SPACE || !(work.weight > 0)) {
        return;
    }
    float amount = lb_node_amount(node, work.passage->values), share = (float)lb_min(amount, 1);
    mirrored = mirrored != (node->kind == LB_NODE_MIRROR && amount > 0.5f);
    sweep_overlays(branch(work, 0, node->kind == LB_NODE_BLEND ? 1 - share : 1), node->inputs[0], mirrored);
    sweep_overlays(branch(work, 1, share), node->inputs[1], mirrored);
    if (amount > 0 && (node->kind == LB_NODE_ADDITIVE || node->kind == LB_NODE_MASK)) {
        lb_leaves leaves;
        lb_gather_leaves(node->inputs[1], work.passage->values, mirrored, &leaves);
        sweep_leader(branch(work, 1, share), &leaves, node->shares_phase);
    }
}

void lb_fire_events(lb_animator *animator, const lb_passage *passage) {
    const sweep work = {animator, passage, .serial = passage->before->serial, .weight = 1};
    sweep_leader(work, &passage->pace->leaves, true);
    sweep_overlays(work, passage->pace->playable->node, false);
    if (animator->effects && passage->pace->playable->has_effects) {
        lb_end_effects_passage(animator->effects, passage);
    }
}

// The bit of the span that a play has open for an event, or 0.
static uint32_t open_bit(const lb_animator_state *state, uint32_t serial, lb_id clip, int32_t event, double cycle) {
    for (int32_t i = 0; i < state->span_count; i++) {
        const lb_open_span *span = &state->spans[i];
        if (span->serial == serial && span->clip == clip && span->event == event &&
            span->cycle == (uint32_t)(int64_t)cycle) {
            return 1u << i;
        }
    }
    return 0;
}

bool lb_find_quiet(lb_animator *animator, uint32_t serial, lb_pace *pace, double low, double high) {
    const lb_pose_node *node = pace->leaves.items[pace->leaves.leader].node;
    const lb_clip *clip = node->clip;
    double cycle = lb_floor(low), duration = clip->duration, gap[] = {0, duration};
    double start = (low - cycle - LB_END_SLACK) * duration, end = (high - cycle + LB_END_SLACK) * duration;
    if (!(start > 0 && end < duration)) {
        return false;
    }
    uint32_t seen = 0;
    for (int32_t i = 0; i < clip->event_count; i++) {
        double first = clip->events[i].time, last = first + clip->events[i].duration;
        // It may also last from the cycle before into this one.
        double behind = last < start ? last : last - duration;
        bool is_apart = last < start || first > end;
        uint32_t bit = first < start && last > end ? open_bit(animator->state, serial, node->clip_id, i, cycle) : 0;
        if (behind >= start || !(is_apart || bit)) {
            return false;
        }
        seen |= bit;
        gap[0] = lb_max(gap[0], behind);
        gap[1] = first > end ? lb_min(gap[1], first) : gap[1];
    }
    animator->spans_seen |= seen;
    if (!seen) {
        pace->quiet_clip = clip;
        pace->quiet[0] = cycle + gap[0] / duration + LB_END_SLACK;
        pace->quiet[1] = cycle + gap[1] / duration - LB_END_SLACK;
    }
    return true;
}
