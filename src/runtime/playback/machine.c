// State machines: which transition fires, and why the others do not.
#include "runtime/playback/animator.h"

#include "core/scalar.h"

#include <math.h>
#include <string.h>

/// Marks a trigger that a transition has taken, while the other layers still see it.
#define SPENT 2
/// The most transitions that a layer takes at one moment, through states that play nothing.
#define MOST_ROUNDS 8

typedef struct machine {
    lb_animator *animator;
    int32_t layer;
    const lb_graph *graph;
    lb_value *values;
    lb_stack *stack;
    /// The state that is playing. Until the first is entered, it is blank, and no part of the stack.
    lb_play *play;
} machine;

static machine machine_of(const lb_animator *animator, int32_t layer) {
    const lb_layer *own = &animator->layers[layer];
    lb_stack *stack = &lb_state_layers(animator->state)[layer].stacks[LB_GROUND];
    return (machine){(lb_animator *)animator,
                     layer,
                     own->setup.machine == LB_NONE ? NULL : own->graph,
                     lb_state_values(animator, animator->state) + own->first_value,
                     stack,
                     &stack->plays[stack->count > 0 ? stack->count - 1 : 0]};
}

static double number_of(const machine *m, int32_t parameter) {
    return lb_value_number(m->values[parameter], m->graph->parameters[parameter].type);
}

static inline bool holds(const machine *m, const lb_condition *condition) {
    double value = number_of(m, condition->parameter), threshold = condition->threshold;
    // For each comparison, a bit for whether it holds below the threshold, at it and above it.
    static const uint8_t outcomes[LB_COMPARISON_COUNT] = {[LB_EQUALS] = 2,   [LB_DIFFERS] = 5,     [LB_IS_ABOVE] = 4,
                                                          [LB_IS_BELOW] = 1, [LB_IS_AT_LEAST] = 6, [LB_IS_AT_MOST] = 3};
    return outcomes[condition->comparison] >> ((value >= threshold) + (value > threshold)) & 1;
}

// NULL if all its conditions hold.
static inline const lb_condition *first_failed(const machine *m, const lb_transition *transition) {
    for (int32_t i = 0; i < transition->condition_count; i++) {
        if (!holds(m, &transition->conditions[i])) {
            return &transition->conditions[i];
        }
    }
    return NULL;
}

// Whether a transition of a machine leads to a state inside it that is playing, or to a machine around that state.
static bool is_there(const machine *m, int32_t owner, int32_t target) {
    int32_t at = (int32_t)m->play->source;
    while (at != owner && at != target) {
        at = m->graph->states[at].parent;
    }
    return at == target && owner != (int32_t)m->play->source;
}

// All but the exit time and the priority. `failed` gets the condition that does not hold.
static lb_verdict judge(const machine *m, int32_t owner, const lb_transition *transition, const lb_condition **failed) {
    *failed = first_failed(m, transition);
    if (*failed) {
        return LB_VERDICT_CONDITION;
    }
    if (!transition->may_restart && is_there(m, owner, transition->target)) {
        return LB_VERDICT_THERE;
    }
    return m->play->flags & LB_PLAY_IS_LOCKED && m->play->fade < 1 ? LB_VERDICT_BLENDING : LB_VERDICT_FIRED;
}

// The cycles to play until its exit time allows it, which are 0 while it does.
static double cycles_to_wait(const machine *m, const lb_transition *transition) {
    double ahead = transition->exit_time - m->play->played;
    double slack = LB_PHASE_SLACK + m->play->played * 4 * DBL_EPSILON;
    ahead += transition->each_cycle && ahead < -slack ? ceil(-ahead - slack) : 0;
    return ahead > slack ? ahead : 0;
}

bool lb_conditions_bar_all(const lb_animator *animator, int32_t layer) {
    const machine m = machine_of(animator, layer);
    for (int32_t owner = m.graph ? (int32_t)m.play->source : LB_NONE; owner != LB_NONE;
         owner = m.graph->states[owner].parent) {
        const lb_graph_state *state = &m.graph->states[owner];
        for (int32_t i = 0; i < state->transition_count; i++) {
            if (!first_failed(&m, &state->transitions[i])) {
                return false;
            }
        }
    }
    return true;
}

double lb_next_exit_time(const lb_animator *animator, int32_t layer, const lb_layer_pace *pace) {
    const machine m = machine_of(animator, layer);
    double soonest = INFINITY;
    for (int32_t owner = m.graph ? (int32_t)m.play->source : LB_NONE; owner != LB_NONE;
         owner = m.graph->states[owner].parent) {
        const lb_graph_state *state = &m.graph->states[owner];
        for (int32_t i = 0; i < state->transition_count; i++) {
            const lb_transition *transition = &state->transitions[i];
            const lb_condition *failed;
            double wait = cycles_to_wait(&m, transition);
            wait = wait == 0 && transition->each_cycle ? 1 : wait;
            if (wait > 0 && judge(&m, owner, transition, &failed) == LB_VERDICT_FIRED) {
                soonest = lb_min(soonest, wait);
            }
        }
    }
    double rate = isinf(soonest) ? 0 : fabs(pace->plays[LB_GROUND][m.stack->count - 1].rate);
    return rate > 0 ? soonest / rate : INFINITY;
}

static void record(const machine *m, const lb_transition *transition, lb_verdict verdict, const lb_condition *failed) {
    lb_animator *animator = m->animator;
    if (animator->trace_count < animator->trace_capacity) {
        animator->trace[animator->trace_count++] = (lb_trace_entry){
            .offset = animator->clock,
            .layer = m->layer,
            .transition = transition->index,
            .from = m->graph->states[m->play->source].playable.id,
            .to = m->graph->states[transition->target].playable.id,
            .verdict = verdict,
            .parameter = failed ? m->graph->parameters[failed->parameter].id : 0,
            .value = failed ? number_of(m, failed->parameter) : m->play->played,
            .threshold = failed ? failed->threshold : transition->exit_time,
        };
    }
}

// Marks its entry, which is at `first` or later. In a full trace it takes the place of the last one that did not fire.
static void record_firing(const machine *m, const lb_transition *transition, int32_t first) {
    lb_animator *animator = m->animator;
    lb_trace_entry *trace = animator->trace;
    for (int32_t i = first; i < animator->trace_count; i++) {
        if (trace[i].transition == transition->index) {
            trace[i].verdict = LB_VERDICT_FIRED;
            return;
        }
    }
    for (int32_t i = animator->trace_count - 1; i >= 0; i--) {
        if (trace[i].verdict != LB_VERDICT_FIRED) {
            memmove(&trace[i], &trace[i + 1], (size_t)(--animator->trace_count - i) * sizeof *trace);
            record(m, transition, LB_VERDICT_FIRED, NULL);
            return;
        }
    }
}

// The transition that may fire and comes first, or NULL.
static const lb_transition *choose(const machine *m) {
    lb_animator *animator = m->animator;
    const lb_transition *best = NULL;
    int32_t best_owner = LB_NONE, first_entry = animator->trace_count;
    for (int32_t owner = (int32_t)m->play->source; owner != LB_NONE; owner = m->graph->states[owner].parent) {
        const lb_graph_state *state = &m->graph->states[owner];
        for (int32_t i = 0; i < state->transition_count; i++) {
            const lb_transition *transition = &state->transitions[i];
            const lb_condition *failed = NULL;
            lb_verdict verdict = judge(m, owner, transition, &failed);
            verdict = verdict != LB_VERDICT_FIRED          ? verdict
                      : cycles_to_wait(m, transition) == 0 ? LB_VERDICT_OUTRANKED
                                                           : LB_VERDICT_EXIT_TIME;
            record(m, transition, verdict, failed);
            if (verdict == LB_VERDICT_OUTRANKED && (!best || transition->priority < best->priority ||
                                                    (transition->priority == best->priority && owner != best_owner))) {
                best = transition;
                best_owner = owner;
            }
        }
    }
    if (best) {
        record_firing(m, best, first_entry);
    }
    return best;
}

static bool heads_backwards(const machine *m, const lb_playable *playable) {
    bool is_turned = playable->speed_parameter != LB_NONE && m->values[playable->speed_parameter].eased < 0;
    return lb_heads_backwards(m->animator, m->layer, playable) != is_turned;
}

// What a play plays, without its rate.
static void gather_play(const machine *m, const lb_play *play, lb_pace *pace) {
    pace->playable = lb_playable_of(m->animator, m->layer, LB_GROUND, play);
    lb_gather_leaves(pace->playable->node, m->values, false, &pace->leaves);
}

// What it skips counts as played, so that an exit time is a place in the state however that was entered.
static void place_play(const machine *m, const lb_transition *transition, lb_play *play) {
    lb_pace leaving, arriving;
    gather_play(m, play, &arriving);
    const lb_playable *target = arriving.playable;
    bool is_backwards = heads_backwards(m, target);
    if (transition->synced) {
        gather_play(m, m->play, &leaving);
        play->phase = lb_phase_in_step(&leaving, m->play->phase, &arriving);
        play->flags |= LB_PLAY_TAKES_OVER | (m->play->flags & LB_PLAY_HAS_STEPPED);
    } else {
        double start = is_backwards ? 1 - transition->target_start : transition->target_start;
        play->phase = lb_phase_of_position(target, &arriving.leaves, start);
    }
    double skipped =
        (play->phase - lb_phase_of_position(target, &arriving.leaves, is_backwards)) * (is_backwards ? -1 : 1);
    play->played = transition->synced && lb_loop_wraps(target->loop) ? skipped - floor(skipped) : fabs(skipped);
    play->flags &= transition->synced || skipped != 0 ? ~(uint32_t)LB_PLAY_MAY_TURN : ~0u;
}

static void enter(const machine *m, const lb_transition *transition) {
    int32_t state = m->graph->states[transition->target].start;
    lb_id id = m->graph->states[state].playable.id;
    lb_play play = lb_new_play(m->animator, m->layer, (uint32_t)state, id);
    place_play(m, transition, &play);
    play.flags |= (transition->synced ? LB_PLAY_IS_SYNCED : 0) | (transition->interruptible ? 0 : LB_PLAY_IS_LOCKED);
    if (m->stack->count > 0) {
        m->play->flags &= ~(uint32_t)LB_PLAY_IS_LIVE;
        lb_announce(m->animator, LB_EVENT_EXITED, m->layer, m->graph->states[m->play->source].playable.id,
                    m->play->serial);
    }
    lb_push_play(m->animator, m->layer, LB_GROUND, play, (lb_entrance){transition->blend_time, transition->inertial});
    lb_announce(m->animator, LB_EVENT_ENTERED, m->layer, id, play.serial);
}

static void spend_triggers(const machine *m, const lb_transition *transition) {
    for (int32_t i = 0; i < transition->condition_count; i++) {
        int32_t parameter = transition->conditions[i].parameter;
        if (m->graph->parameters[parameter].type == LB_VALUE_TRIGGER && m->values[parameter].bits) {
            m->values[parameter].bits = SPENT;
        }
    }
}

static void clear_spent_triggers(lb_animator *animator) {
    lb_value *values = lb_state_values(animator, animator->state);
    for (const lb_used_graph *used = animator->graphs; used < animator->graphs + animator->graph_count; used++) {
        for (int32_t i = 0; i < used->graph->parameter_count; i++) {
            if (used->graph->parameters[i].type == LB_VALUE_TRIGGER && values[used->first_value + i].bits == SPENT) {
                lb_animator_set_bool(animator, used->graph->parameters[i].id, false);
            }
        }
    }
}

// A state that has not moved yet starts from its end if its speed has turned negative since.
static void face_start(const machine *m) {
    const lb_playable *playable =
        m->play->flags & LB_PLAY_MAY_TURN ? &m->graph->states[m->play->source].playable : NULL;
    if (playable && playable->node && playable->loop == LB_LOOP_HOLD) {
        m->play->phase = heads_backwards(m, playable);
    }
}

// One transition on each of the layers, which have a bit each. Leaves the bits of those that came to a state that plays
// nothing.
static bool take_round(lb_animator *animator, uint32_t *layers) {
    bool took_any = false;
    for (int32_t layer = 0; layer < animator->layer_count; layer++) {
        const machine m = machine_of(animator, layer);
        const lb_transition *transition = NULL;
        if (m.graph && *layers >> layer & 1 && !lb_state_layers(animator->state)[layer].is_paused) {
            face_start(&m);
            transition = choose(&m);
        }
        if (transition) {
            spend_triggers(&m, transition);
            enter(&m, transition);
            took_any = true;
        }
        if (!transition || m.graph->states[m.graph->states[transition->target].start].playable.node) {
            *layers &= ~(1u << layer);
        }
    }
    return took_any;
}

bool lb_take_transitions(lb_animator *animator) {
    uint32_t layers = UINT32_MAX;
    int32_t rounds = 0;
    while (rounds < MOST_ROUNDS && take_round(animator, &layers)) {
        clear_spent_triggers(animator);
        rounds++;
    }
    return rounds > 0;
}

void lb_start_ground(lb_animator *animator, int32_t layer) {
    const lb_layer *own = &animator->layers[layer];
    const machine m = machine_of(animator, layer);
    if (m.graph) {
        enter(&m, &(lb_transition){.target = own->setup.machine});
    } else if (own->idle.node) {
        m.stack->plays[m.stack->count++] = lb_new_play(animator, layer, 0, own->idle.id);
    }
}

lb_result lb_animator_go_to(lb_animator *animator, int32_t layer, lb_id state, float seconds) {
    const machine m = lb_has_layer(animator, layer) && isfinite(seconds) ? machine_of(animator, layer) : (machine){0};
    const lb_graph_layer *setup = m.graph ? &animator->layers[layer].setup : NULL;
    for (int32_t i = setup ? setup->machine + 1 : 0; setup && i < setup->state_end; i++) {
        if (m.graph->states[i].playable.id == state) {
            enter(&m, &(lb_transition){.target = i, .blend_time = seconds, .interruptible = true});
            return LB_OK;
        }
    }
    return LB_ERROR_ARGUMENT;
}

bool lb_animator_is_in(const lb_animator *animator, int32_t layer, lb_id state) {
    const machine m = lb_has_layer(animator, layer) ? machine_of(animator, layer) : (machine){0};
    int32_t at = m.graph ? (int32_t)m.play->source : LB_NONE;
    while (at != LB_NONE && m.graph->states[at].playable.id != state) {
        at = m.graph->states[at].parent;
    }
    return at != LB_NONE && state != 0;
}
