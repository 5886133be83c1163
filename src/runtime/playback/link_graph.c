// A library's graphs: their parameters, layers, states and transitions.
#include "runtime/playback/link_nodes.h"

#include "runtime/pose/clip_motion.h"

#include <stdio.h>
#include <stdlib.h>

#define PLACE_CAPACITY 48

typedef struct graph_linker {
    lb_linker *linker;
    const lb_packed_asset *asset;
    lb_graph *graph;
    lb_graph_state *states;
} graph_linker;

static bool link_name(const graph_linker *work, lb_span name, lb_id *id) {
    return lb_link_label(work->linker, lb_asset_text(work->asset, name), id);
}

static bool link_member(const graph_linker *work, lb_section_kind kind, lb_span name, const char *place,
                        const char *member, const void **value) {
    return lb_link_reference(work->linker, kind, lb_asset_text(work->asset, name), value) ||
           lb_fail_in(work->linker->error, "%s/%s", place, member);
}

static bool link_parameters(const graph_linker *work, lb_span span) {
    const lb_stored_parameter *stored = lb_asset_array(work->asset, span);
    lb_graph_parameter *parameters = LB_NEW(work->linker->arena, lb_graph_parameter, span.count, work->linker->error);
    for (uint32_t i = 0; parameters && i < span.count; i++) {
        parameters[i] = (lb_graph_parameter){0, (lb_value_type)stored[i].type, stored[i].initial, stored[i].half_life};
        if (!link_name(work, stored[i].name, &parameters[i].id)) {
            return false;
        }
    }
    work->graph->parameters = parameters;
    work->graph->parameter_count = (int32_t)span.count;
    return parameters != NULL;
}

static bool check_mode(const graph_linker *work, const lb_graph_layer *layer, bool is_additive, const char *place,
                       const char *member) {
    return is_additive == layer->additive ||
           lb_fail(work->linker->error, LB_ERROR_INVALID, "%s%s: %s", place, member,
                   is_additive ? "it is additive, and its layer is not" : "its layer is additive, and it is not");
}

// Markers have work to do where two clips that have them share a repeating phase.
static bool choose_phase(const graph_linker *work, const lb_stored_state *stored, const lb_linked_node *output,
                         const char *place, lb_playable *playable) {
    bool repeats = stored->loop == LB_LOOP_AS_CLIP && output->has_cycle;
    playable->loop = repeats ? LB_LOOP_REPEAT : stored->loop < LB_LOOP_HOLD ? LB_LOOP_HOLD : (lb_loop)stored->loop;
    playable->by_markers = stored->uses_markers && playable->loop == LB_LOOP_REPEAT && output->striding_count > 1;
    int32_t fewest = playable->by_markers ? lb_clip_stride(output->fewest_markers)->per_stride : 0,
            most = playable->by_markers ? lb_clip_stride(output->most_markers)->per_stride : 0;
    return fewest == most ||
           lb_fail(work->linker->error, LB_ERROR_INVALID,
                   "%s: a stride of \"%.80s\" has %d markers and one of \"%.80s\" has %d; match them, or turn "
                   "\"uses_markers\" off",
                   place, output->most_markers->name, most, output->fewest_markers->name, fewest);
}

static bool link_playable(const graph_linker *work, const lb_graph_layer *layer, const lb_stored_state *stored,
                          const char *place, lb_playable *playable) {
    lb_linked_node output;
    const void *mask, *motion, *stretch;
    if (!lb_link_nodes(work->linker, work->asset, work->graph, stored->nodes, place, &output) ||
        !link_member(work, LB_SECTION_MASK, stored->mask, place, "mask", &mask) ||
        !link_member(work, LB_SECTION_MOTION, stored->motion, place, "motion", &motion) ||
        !link_member(work, LB_SECTION_CLIP, stored->stretch, place, "stretch", &stretch)) {
        return false;
    }
    *playable = (lb_playable){.node = output.node,
                              .mask = mask,
                              .motion = motion,
                              .stretch = stretch,
                              .speed = stored->speed,
                              .speed_parameter = stored->speed_parameter,
                              .has_effects = output.has_effects};
    return link_name(work, stored->name, &playable->id) && choose_phase(work, stored, &output, place, playable) &&
           (!output.node || check_mode(work, layer, output.is_additive, place, ""));
}

// The state that entering `index` leads to.
static int32_t first_inside(const lb_stored_state *states, int32_t index) {
    while (states[index].start != LB_NONE) {
        index = states[index].start;
    }
    return index;
}

// A stored index of LB_NONE, which is -1, comes to the layer's own machine.
static bool link_states(const graph_linker *work, const lb_stored_layer *stored, const lb_graph_layer *layer,
                        const char *place) {
    const lb_stored_state *states = lb_asset_array(work->asset, stored->states);
    const int32_t first = layer->machine + 1;
    work->states[layer->machine] = (lb_graph_state){.playable = {.loop = LB_LOOP_HOLD, .speed_parameter = LB_NONE},
                                                    .parent = LB_NONE,
                                                    .start = first + first_inside(states, stored->start)};
    for (int32_t i = 0; i < layer->state_end - first; i++) {
        char inner[PLACE_CAPACITY];
        (void)snprintf(inner, sizeof inner, "%.20s/states/%d", place, i);
        lb_graph_state *state = &work->states[first + i];
        *state = (lb_graph_state){.parent = first + states[i].parent, .start = first + first_inside(states, i)};
        if (!link_playable(work, layer, &states[i], inner, &state->playable)) {
            return false;
        }
    }
    return true;
}

static const lb_condition *link_conditions(const graph_linker *work, lb_span span) {
    const lb_stored_condition *stored = lb_asset_array(work->asset, span);
    lb_condition *conditions = LB_NEW(work->linker->arena, lb_condition, span.count, work->linker->error);
    for (uint32_t i = 0; conditions && i < span.count; i++) {
        bool is_float = work->graph->parameters[stored[i].parameter].type == LB_VALUE_FLOAT;
        conditions[i] = (lb_condition){stored[i].parameter, (lb_comparison)stored[i].comparison,
                                       is_float ? (float)stored[i].threshold : stored[i].threshold};
    }
    return conditions;
}

// Each state gets a run of one array, in the order of the source.
static bool link_transitions(const graph_linker *work, lb_span span, const lb_graph_layer *layer) {
    const lb_stored_transition *stored = lb_asset_array(work->asset, span);
    lb_transition *all = LB_NEW(work->linker->arena, lb_transition, span.count, work->linker->error);
    const int32_t first = layer->machine + 1;
    for (uint32_t i = 0; i < span.count; i++) {
        work->states[first + stored[i].from].transition_count++;
    }
    for (int32_t i = layer->machine, used = 0; all && i < layer->state_end; i++) {
        work->states[i].transitions = all + used;
        used += work->states[i].transition_count;
        work->states[i].transition_count = 0;
    }
    for (uint32_t i = 0; all && i < span.count; i++) {
        const lb_stored_transition *own = &stored[i];
        lb_graph_state *owner = &work->states[first + own->from];
        const lb_condition *conditions = link_conditions(work, own->conditions);
        if (!conditions) {
            return false;
        }
        all[owner->transitions - all + owner->transition_count++] =
            (lb_transition){.index = (int32_t)i,
                            .target = first + own->to,
                            .priority = own->priority,
                            .condition_count = (int32_t)own->conditions.count,
                            .conditions = conditions,
                            .exit_time = own->exit_time,
                            .each_cycle = own->each_cycle,
                            .blend_time = own->blend_time,
                            .target_start = own->target_start,
                            .synced = own->synced,
                            .inertial = own->inertial,
                            .interruptible = own->interruptible,
                            .may_restart = own->may_restart};
    }
    return all != NULL;
}

static bool link_layer(const graph_linker *work, const lb_stored_layer *stored, const char *place,
                       lb_graph_layer *layer) {
    const void *idle, *mask;
    if (!link_member(work, LB_SECTION_ACTION, stored->idle, place, "idle", &idle) ||
        !link_member(work, LB_SECTION_MASK, stored->mask, place, "mask", &mask)) {
        return false;
    }
    *layer = (lb_graph_layer){0, LB_NONE, 0, idle, mask, stored->weight, stored->additive, stored->model_space};
    if (!link_name(work, stored->name, &layer->id) ||
        (idle && !check_mode(work, layer, layer->idle->playable.node->clip->additive, place, "/idle"))) {
        return false;
    }
    if (stored->states.count == 0) {
        return true;
    }
    layer->machine = work->graph->state_count;
    layer->state_end = work->graph->state_count += 1 + (int32_t)stored->states.count;
    return link_states(work, stored, layer, place) && link_transitions(work, stored->transitions, layer);
}

static int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

// Each item begins with its id. `keys` is room for as many.
static bool check_ids(const void *items, int32_t count, size_t size, uint64_t *keys, const char *list,
                      lb_error *error) {
    for (int32_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)(*(const lb_id *)((const char *)items + (size_t)i * size)) << 32 | (uint32_t)i;
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int32_t i = 1; i < count; i++) {
        if (keys[i] >> 32 == keys[i - 1] >> 32) {
            return lb_fail(error, LB_ERROR_INVALID, "%s/%u/name: its id is also that of %s/%u; rename either", list,
                           (uint32_t)keys[i], list, (uint32_t)keys[i - 1]);
        }
    }
    return true;
}

static bool check_all_ids(const lb_graph *graph, const lb_allocator *allocator, lb_error *error) {
    lb_arena *scratch = lb_arena_create(allocator, error);
    size_t room = (size_t)graph->parameter_count + (size_t)graph->layer_count + (size_t)graph->state_count;
    uint64_t *keys = scratch ? LB_NEW(scratch, uint64_t, room, error) : NULL;
    bool are_unique =
        keys &&
        check_ids(graph->parameters, graph->parameter_count, sizeof(lb_graph_parameter), keys, "/parameters", error) &&
        check_ids(graph->layers, graph->layer_count, sizeof(lb_graph_layer), keys, "/layers", error);
    for (int32_t i = 0; are_unique && i < graph->layer_count; i++) {
        const lb_graph_layer *layer = &graph->layers[i];
        char list[PLACE_CAPACITY];
        (void)snprintf(list, sizeof list, "/layers/%d/states", i);
        are_unique = check_ids(graph->states + (layer->machine + 1), layer->state_end - layer->machine - 1,
                               sizeof(lb_graph_state), keys, list, error);
    }
    lb_arena_release(scratch);
    return are_unique;
}

const void *lb_link_graph(lb_linker *linker, const lb_packed_asset *asset) {
    const lb_stored_graph *stored = asset->head;
    const lb_stored_layer *stored_layers = lb_asset_array(asset, stored->layers);
    size_t state_count = 0;
    for (uint32_t i = 0; i < stored->layers.count; i++) {
        state_count += 1 + stored_layers[i].states.count;
    }
    lb_graph *graph = LB_NEW(linker->arena, lb_graph, 1, linker->error);
    lb_graph_layer *layers = graph ? LB_NEW(linker->arena, lb_graph_layer, stored->layers.count, linker->error) : NULL;
    lb_graph_state *states = layers ? LB_NEW(linker->arena, lb_graph_state, state_count, linker->error) : NULL;
    if (!states) {
        return NULL;
    }
    *graph = (lb_graph){asset->id, .layer_count = (int32_t)stored->layers.count, .states = states, .layers = layers};
    const graph_linker work = {linker, asset, graph, states};
    bool succeeded = link_parameters(&work, stored->parameters);
    for (int32_t i = 0; succeeded && i < graph->layer_count; i++) {
        char place[PLACE_CAPACITY];
        (void)snprintf(place, sizeof place, "/layers/%d", i);
        succeeded = link_layer(&work, &stored_layers[i], place, &layers[i]);
    }
    return succeeded && check_all_ids(graph, lb_arena_allocator(linker->arena), linker->error) ? graph : NULL;
}
