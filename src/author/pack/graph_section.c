#include "author/pack/graph_writer.h"

#include "limber/animator.h"

#include <stdio.h>
#include <string.h>

/// A layer whose states are being written.
typedef struct layer_writer {
    const lb_graph_writer *work;
    const lb_doc_layer *layer;
    const char *place;
    lb_named_items names;
    lb_stored_state *states;
} layer_writer;

static bool write_parameters(lb_graph_writer *work, lb_span *span) {
    const lb_doc_graph *graph = work->graph;
    *span = lb_reserve_array(work->packer->writer, (size_t)graph->parameter_count, sizeof(lb_stored_parameter));
    for (int32_t i = 0; i < graph->parameter_count; i++) {
        const lb_doc_parameter *own = &graph->parameters[i];
        char place[LB_PLACE_CAPACITY];
        (void)snprintf(place, sizeof place, "/parameters/%d", i);
        if (!lb_name_next_item(&work->parameters, true, place, work->error)) {
            return false;
        }
        if (!lb_value_fits(own->initial, own->type)) {
            return lb_fail(work->error, LB_ERROR_INVALID, "%s/initial: a parameter of type %s cannot have that value",
                           place, lb_value_type_names[own->type]);
        }
        if (own->half_life > 0 && own->type != LB_VALUE_FLOAT) {
            return lb_fail(work->error, LB_ERROR_INVALID, "%s/half_life: only a float has one", place);
        }
        const lb_stored_parameter stored = {lb_write_text(work->packer->writer, own->name), own->initial, own->type,
                                            own->half_life};
        lb_write_item(work->packer->writer, *span, (size_t)i, &stored, sizeof stored);
    }
    return true;
}

static bool name_state(layer_writer *self, int32_t index, const char *place) {
    self->states[index].start = LB_NONE;
    if (strcmp(self->layer->states[index].name, LB_ANY_STATE) == 0) {
        return lb_fail(self->work->error, LB_ERROR_INVALID, "%s/name: \"" LB_ANY_STATE "\" stands for any state",
                       place);
    }
    return lb_name_next_item(&self->names, true, place, self->work->error);
}

// A machine starts in the first of its states, until choose_start() says otherwise.
static bool find_parent(layer_writer *self, int32_t index, const char *place) {
    const char *name = self->layer->states[index].parent;
    int32_t *parent = &self->states[index].parent;
    *parent = LB_NONE;
    if (name[0] && !lb_find_item(&self->names, name, place, "/parent", parent, self->work->error)) {
        return false;
    }
    if (*parent != LB_NONE && self->states[*parent].start == LB_NONE) {
        self->states[*parent].start = index;
    }
    return true;
}

static bool check_nesting(layer_writer *self, int32_t index, const char *place) {
    int32_t above = self->states[index].parent;
    for (int32_t depth = 1; depth < LB_MOST_NESTING && above != LB_NONE && above != index; depth++) {
        above = self->states[above].parent;
    }
    if (above == index) {
        return lb_fail(self->work->error, LB_ERROR_INVALID, "%s/parent: the state lies inside itself", place);
    }
    return above == LB_NONE ||
           lb_fail(self->work->error, LB_ERROR_LIMIT, "%s/parent: states nest up to %d deep", place, LB_MOST_NESTING);
}

// `machine` is LB_NONE for the layer.
static bool choose_start(const layer_writer *self, int32_t machine, const char *name, const char *place,
                         int32_t *start) {
    if (!name[0]) {
        return true;
    }
    return lb_find_item(&self->names, name, place, "/start", start, self->work->error) &&
           (self->states[*start].parent == machine ||
            lb_fail(self->work->error, LB_ERROR_INVALID, "%s/start: \"%.200s\" %s", place, name,
                    machine == LB_NONE ? "lies in a machine; name that, and give it this \"start\""
                                       : "does not have this state as its \"parent\""));
}

static bool has_settings(const lb_doc_state *state) {
    return state->mask[0] || state->motion[0] || state->speed_parameter[0] || state->speed != 1 ||
           state->loop != LB_LOOP_AS_CLIP || state->mirrored || !state->uses_markers;
}

static bool write_state(layer_writer *self, int32_t index, const char *place) {
    const lb_graph_writer *work = self->work;
    const lb_doc_state *state = &self->layer->states[index];
    lb_stored_state *stored = &self->states[index];
    if (!choose_start(self, index, state->start, place, &stored->start) ||
        !lb_find_driver(work, state->speed_parameter, place, "/speed_parameter", &stored->speed_parameter) ||
        !lb_write_state_nodes(work, state, place, &stored->nodes)) {
        return false;
    }
    if (stored->start != LB_NONE && (stored->nodes.count > 0 || has_settings(state))) {
        return lb_fail(
            work->error, LB_ERROR_INVALID,
            "%s: it is the parent of \"%.200s\", and a machine takes only \"name\", \"parent\" and \"start\"", place,
            self->layer->states[stored->start].name);
    }
    if (state->stretch[0] && !state->source.clip[0]) {
        return lb_fail(work->error, LB_ERROR_INVALID,
                       "%s/stretch: it goes with a \"clip\"; the clips of a blend have their own metadata", place);
    }
    stored->name = lb_write_text(work->packer->writer, state->name);
    stored->mask = lb_write_reference(work->packer, state->mask);
    stored->motion = lb_write_reference(work->packer, state->motion);
    stored->stretch = lb_write_reference(work->packer, state->stretch);
    stored->speed = state->speed;
    stored->loop = (uint8_t)state->loop;
    stored->uses_markers = state->uses_markers;
    return true;
}

static bool write_states(layer_writer *self, lb_stored_layer *stored) {
    // Each step needs the one before it to be done for every state.
    static bool (*const steps[])(layer_writer * self, int32_t index, const char *place) = {name_state, find_parent,
                                                                                           check_nesting, write_state};
    const int32_t count = self->layer->state_count;
    for (size_t step = 0; step < LB_COUNT_OF(steps); step++) {
        for (int32_t i = 0; i < count; i++) {
            char place[LB_PLACE_CAPACITY];
            (void)snprintf(place, sizeof place, "%.30s/states/%d", self->place, i);
            if (!steps[step](self, i, place)) {
                return false;
            }
        }
    }
    stored->start = LB_NONE;
    for (int32_t i = count - 1; i >= 0; i--) {
        stored->start = self->states[i].parent == LB_NONE ? i : stored->start;
    }
    stored->states = LB_WRITE_ARRAY(self->work->packer->writer, self->states, count, lb_stored_state);
    return choose_start(self, LB_NONE, self->layer->start, self->place, &stored->start);
}

static bool check_transition(const lb_doc_transition *transition, const char *place, lb_error *error) {
    const char *fault = NULL;
    if (transition->each_cycle && transition->exit_time == 0) {
        fault = "/each_cycle: it needs an \"exit_time\" above 0; 1 is the end of each cycle";
    } else if (transition->synced && transition->target_start > 0) {
        fault = "/target_start: a synced transition starts where the state that it leaves is";
    } else if (transition->inertial && !transition->interruptible) {
        fault = "/interruptible: an inertial transition is over at once; give those that follow it an \"exit_time\"";
    }
    return !fault || lb_fail(error, LB_ERROR_INVALID, "%s%s", place, fault);
}

static bool write_transitions(const layer_writer *self, lb_span *span) {
    const lb_graph_writer *work = self->work;
    *span = lb_reserve_array(work->packer->writer, (size_t)self->layer->transition_count, sizeof(lb_stored_transition));
    for (int32_t i = 0; i < self->layer->transition_count; i++) {
        const lb_doc_transition *own = &self->layer->transitions[i];
        lb_stored_transition stored = {.exit_time = own->exit_time,
                                       .from = LB_NONE,
                                       .priority = own->priority,
                                       .blend_time = own->blend_time,
                                       .target_start = own->target_start,
                                       .each_cycle = own->each_cycle,
                                       .synced = own->synced,
                                       .inertial = own->inertial,
                                       .interruptible = own->interruptible,
                                       .may_restart = own->may_restart};
        char place[LB_PLACE_CAPACITY];
        (void)snprintf(place, sizeof place, "%.30s/transitions/%d", self->place, i);
        if ((strcmp(own->from, LB_ANY_STATE) != 0 &&
             !lb_find_item(&self->names, own->from, place, "/from", &stored.from, work->error)) ||
            !lb_find_item(&self->names, own->to, place, "/to", &stored.to, work->error) ||
            !check_transition(own, place, work->error) || !lb_write_conditions(work, own, place, &stored.conditions)) {
            return false;
        }
        lb_write_item(work->packer->writer, *span, (size_t)i, &stored, sizeof stored);
    }
    return true;
}

static bool write_layer(const lb_graph_writer *work, const lb_doc_layer *layer, const char *place,
                        lb_stored_layer *stored) {
    lb_asset_packer *packer = work->packer;
    if (!lb_check_count(layer->state_count, LB_MOST_STATES, place, "/states", work->error) ||
        !lb_check_count(layer->transition_count, LB_MOST_TRANSITIONS, place, "/transitions", work->error)) {
        return false;
    }
    *stored =
        (lb_stored_layer){.weight = layer->weight, .additive = layer->additive, .model_space = layer->model_space};
    stored->name = lb_write_text(packer->writer, layer->name);
    stored->mask = lb_write_reference(packer, layer->mask);
    stored->idle = lb_write_reference(packer, layer->idle);
    layer_writer self = {work,
                         layer,
                         place,
                         {"state", layer->states, sizeof(lb_doc_state), .map.arena = packer->scratch},
                         LB_NEW(packer->scratch, lb_stored_state, (size_t)layer->state_count, work->error)};
    return self.states && write_states(&self, stored) && write_transitions(&self, &stored->transitions);
}

// All of the section but its head, in which it sets the spans.
static bool write_lists(lb_asset_packer *packer, const lb_doc_graph *graph, lb_stored_graph *head) {
    lb_error *error = packer->context->error;
    lb_graph_writer work = {
        packer, error, graph, {"parameter", graph->parameters, sizeof(lb_doc_parameter), .map.arena = packer->scratch}};
    if (graph->layer_count == 0) {
        return lb_fail(error, LB_ERROR_INVALID, "/layers: a graph needs at least one");
    }
    if (!lb_check_count(graph->parameter_count, LB_MOST_PARAMETERS, "", "/parameters", error) ||
        !lb_check_count(graph->layer_count, LB_MAX_LAYERS, "", "/layers", error) ||
        !write_parameters(&work, &head->parameters)) {
        return false;
    }
    lb_named_items names = {"layer", graph->layers, sizeof(lb_doc_layer), .map.arena = packer->scratch};
    lb_stored_layer layers[LB_MAX_LAYERS];
    for (int32_t i = 0; i < graph->layer_count; i++) {
        char place[LB_PLACE_CAPACITY];
        (void)snprintf(place, sizeof place, "/layers/%d", i);
        if (!lb_name_next_item(&names, true, place, error) ||
            !write_layer(&work, &graph->layers[i], place, &layers[i])) {
            return false;
        }
    }
    head->layers = LB_WRITE_ARRAY(packer->writer, layers, graph->layer_count, lb_stored_layer);
    return true;
}

// Writing finds every fault that the file alone can show, so a check writes, and drops the bytes.
bool lb_check_graph(const void *value, lb_arena *scratch, const lb_context *context) {
    lb_buffer bytes = lb_buffer_make(&context->allocator);
    lb_pack_writer writer = lb_pack_writer_begin(&bytes, 0);
    lb_asset_packer packer = {.writer = &writer, .scratch = scratch, .context = context};
    lb_stored_graph head;
    bool succeeded = write_lists(&packer, value, &head) && lb_buffer_check(&bytes, context->error);
    lb_buffer_free(&bytes);
    return succeeded;
}

bool lb_pack_graph(lb_asset_packer *packer, const void *value) {
    lb_stored_graph head;
    head.asset = lb_begin_asset_section(packer, sizeof head);
    return write_lists(packer, value, &head) && lb_end_asset_section(packer, &head, sizeof head);
}
