// Moving an animator to another library. A second one is made there from the same definition, takes the state over by
// name, and changes places with the first. Nothing changes until it has been made, and nothing fails after that.
#include "limber/rollback.h"

#include "core/scalar.h"
#include "runtime/effects/schedule.h"
#include "runtime/playback/animator.h"
#include "runtime/playback/rigging.h"
#include "runtime/pose/clip.h"
#include "runtime/pose/pose.h"

#include <string.h>

// Whether the event is the same in the new library's clip of that name.
static bool is_span_kept(const lb_animator *old, const lb_library *library, const lb_open_span *span) {
    const lb_clip *was = lb_library_clip(old->library, span->clip), *is = lb_library_clip(library, span->clip);
    if (!is || span->event >= is->event_count || is->duration != was->duration) {
        return false;
    }
    const lb_event *before = &was->events[span->event], *after = &is->events[span->event];
    return before->time == after->time && before->duration == after->duration && strcmp(before->name, after->name) == 0;
}

// Only the old library knows what these events were, so their ends cannot wait for the next update.
static void end_changed_spans(lb_animator *old, lb_animator *fresh) {
    old->event_count = 0;
    old->clock = 0;
    for (int32_t i = 0; i < old->state->span_count; i++) {
        old->spans_seen |= is_span_kept(old, fresh->library, &old->state->spans[i]) ? 1u << i : 0;
    }
    lb_end_abandoned_spans(old, 0);
    fresh->event_count = old->event_count;
    memcpy(fresh->events, old->events, (size_t)old->event_count * sizeof *old->events);
}

static void carry_value(const lb_animator *old, const lb_graph_parameter *parameter, lb_value *value) {
    for (const lb_used_graph *used = old->graphs; used < old->graphs + old->graph_count; used++) {
        for (int32_t i = 0; i < used->graph->parameter_count; i++) {
            if (used->graph->parameters[i].id == parameter->id && used->graph->parameters[i].type == parameter->type) {
                *value = lb_state_values(old, old->state)[used->first_value + i];
                value->eased =
                    parameter->half_life > 0 ? value->eased : (float)lb_value_number(*value, parameter->type);
                return;
            }
        }
    }
}

static void carry_values(const lb_animator *old, lb_animator *fresh) {
    for (const lb_used_graph *used = fresh->graphs; used < fresh->graphs + fresh->graph_count; used++) {
        for (int32_t i = 0; i < used->graph->parameter_count; i++) {
            carry_value(old, &used->graph->parameters[i], &lb_state_values(fresh, fresh->state)[used->first_value + i]);
        }
    }
}

// The new layer's state of the same name, or LB_NONE. Of several, one in a machine of the same name comes first.
static int32_t find_state(const lb_layer *was, const lb_layer *is, uint32_t index) {
    const lb_graph_state *wanted = &was->graph->states[index];
    int32_t found = LB_NONE;
    for (int32_t i = is->setup.machine + 1; i < is->setup.state_end; i++) {
        const lb_graph_state *state = &is->graph->states[i];
        if (state->start == i && state->playable.id == wanted->playable.id &&
            (found == LB_NONE ||
             is->graph->states[state->parent].playable.id == was->graph->states[wanted->parent].playable.id)) {
            found = i;
        }
    }
    return found;
}

// Whether the new layer has the state that is playing, or an idle clip as the old one did.
static bool renumber_ground(const lb_layer *was, const lb_layer *is, lb_stack *stack) {
    if (was->setup.machine == LB_NONE || is->setup.machine == LB_NONE) {
        return was->setup.machine == is->setup.machine && stack->count == (is->idle.node != NULL);
    }
    int32_t top = find_state(was, is, lb_stack_top(stack)->source);
    for (lb_play *play = stack->plays; top != LB_NONE && play < stack->plays + stack->count; play++) {
        // One that is gone was only fading out. The state that is playing stands in for it.
        int32_t index = find_state(was, is, play->source);
        play->source = (uint32_t)(index == LB_NONE ? top : index);
    }
    return top != LB_NONE;
}

static void carry_ground(const lb_animator *old, lb_animator *fresh, int32_t layer) {
    const lb_layer *was = &old->layers[layer];
    lb_stack *stack = &lb_state_layers(fresh->state)[layer].stacks[LB_GROUND];
    if (renumber_ground(was, &fresh->layers[layer], stack)) {
        return;
    }
    if (was->setup.machine != LB_NONE) {
        const lb_play *top = lb_stack_top(stack);
        lb_announce(fresh, LB_EVENT_EXITED, layer, was->graph->states[top->source].playable.id, top->serial);
    }
    *stack = (lb_stack){0};
    lb_start_ground(fresh, layer);
}

static void carry_actions(lb_animator *fresh, int32_t layer) {
    lb_layer_state *own = &lb_state_layers(fresh->state)[layer];
    lb_stack *stack = &own->stacks[LB_ACTIONS];
    own->queued = lb_find_playable_action(fresh, own->queued) ? own->queued : 0;
    for (lb_play *play = stack->plays; play < stack->plays + stack->count; play++) {
        const lb_action *action = lb_find_playable_action(fresh, play->source);
        if (action && action->layer == layer) {
            double duration = action->playable.node->clip->duration;
            play->fade_out = duration > 0 ? (float)lb_min(play->fade_out, duration) : play->fade_out;
            continue;
        }
        if ((play->flags & (LB_PLAY_IS_LIVE | LB_PLAY_HAS_COMPLETED)) == LB_PLAY_IS_LIVE) {
            lb_announce(fresh, LB_EVENT_STOPPED, layer, play->source, play->serial);
        }
        own->queued = play == lb_stack_top(stack) ? 0 : own->queued;
        *play = (lb_play){.fade = play->fade, .fade_rate = play->fade_rate, .flags = LB_PLAY_IS_EMPTY};
    }
    lb_trim_stack(stack);
}

// What looped and no longer does keeps its place in the cycle.
static void keep_within_clips(lb_animator *fresh, int32_t layer) {
    for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
        lb_stack *stack = &lb_state_layers(fresh->state)[layer].stacks[kind];
        for (lb_play *play = stack->plays; play < stack->plays + stack->count; play++) {
            const lb_playable *playable = lb_playable_of(fresh, layer, kind, play);
            if (playable && !lb_loop_wraps(playable->loop) && (play->phase < 0 || play->phase > 1)) {
                play->phase -= floor(play->phase);
            }
        }
    }
}

static void carry_state(const lb_animator *old, lb_animator *fresh) {
    lb_animator_state *state = fresh->state;
    *state = *old->state;
    memcpy(lb_state_layers(state), lb_state_layers(old->state), (size_t)old->layer_count * sizeof(lb_layer_state));
    memcpy(lb_state_offsets(fresh, state), lb_state_offsets(old, old->state), old->inertia_floats * sizeof(float));
    carry_values(old, fresh);
    for (int32_t layer = 0; layer < old->layer_count; layer++) {
        carry_ground(old, fresh, layer);
        carry_actions(fresh, layer);
        keep_within_clips(fresh, layer);
    }
    for (int32_t i = state->motion_count - 1; i >= 0; i--) {
        if (!lb_library_motion(fresh->library, state->motions[i].motion)) {
            lb_animator_stop_motion(fresh, state->motions[i].handle);
        }
    }
    lb_drop_closed_warps(fresh);
}

static void ease_change(lb_animator *old, lb_animator *fresh, float seconds) {
    if (seconds > 0 && lb_begin_cut(old)) {
        for (int i = 0; i < 2; i++) {
            memcpy(fresh->poses[i]->rows, old->poses[i]->rows, old->skeleton->shape.size * sizeof(float));
        }
        fresh->cut_velocity = old->cut_velocity;
        lb_end_cut(fresh, seconds);
    }
}

static lb_animator *create_twin(const lb_animator *old, const lb_library *library, lb_error *error) {
    lb_animator *fresh = lb_make_animator(library, &old->def, old->layer_count, error);
    if (!fresh) {
        return NULL;
    }
    if (!lb_skeleton_matches(old->skeleton, fresh->skeleton->signature, &fresh->skeleton->shape)) {
        lb_error_set(error, LB_ERROR_ARGUMENT, "the library is for another skeleton than the animator's");
    } else if (old->def.graph && fresh->graphs[0].graph->layer_count != old->graphs[0].graph->layer_count) {
        lb_error_set(error, LB_ERROR_ARGUMENT, "the animator's graph has %d layers, and would have %d in this library",
                     old->graphs[0].graph->layer_count, fresh->graphs[0].graph->layer_count);
    } else if (!old->rigging || lb_carry_rigging(old, fresh, error)) {
        return fresh;
    }
    lb_destroy_animator(fresh);
    return NULL;
}

lb_result lb_animator_rebind(lb_animator *animator, const lb_library *library, float seconds, lb_error *error) {
    lb_error failure;
    bool is_time = isfinite(seconds) || lb_fail(&failure, LB_ERROR_ARGUMENT, "the easing time is not finite");
    lb_animator *fresh = is_time ? create_twin(animator, library, &failure) : NULL;
    if (!fresh) {
        return lb_report(false, &failure, error);
    }
    *lb_workspace_stretch_step(fresh->workspace) = *lb_workspace_stretch_step(animator->workspace);
    end_changed_spans(animator, fresh);
    carry_state(animator, fresh);
    ease_change(animator, fresh, seconds);
    lb_forget_last_tick(fresh);
    if (animator->rigging) {
        lb_exchange_rigs(animator, fresh);
    }
    fresh->movement = animator->movement;
    const lb_animator old = *animator;
    *animator = *fresh;
    *fresh = old;
    if (old.effects) {
        animator->effects = old.effects;
        fresh->effects = NULL;
        lb_rebind_effects(animator->effects);
    }
    lb_destroy_animator(fresh);
    return LB_OK;
}
