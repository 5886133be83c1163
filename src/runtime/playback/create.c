// Creating an animator: its layers, its state and its room.
#include "runtime/playback/animator.h"

#include "core/definition.h"
#include "core/quaternion.h"
#include "core/scalar.h"
#include "runtime/effects/schedule.h"
#include "runtime/playback/inertia.h"
#include "runtime/playback/linker.h"
#include "runtime/playback/rigging.h"
#include "runtime/pose/clip.h"

#include <string.h>

#define DEFAULT_EVENT_CAPACITY 32
#define LEAST_EVENT_CAPACITY 2
#define LARGEST_EVENT_CAPACITY 4096
#define LARGEST_TRACE_CAPACITY 65536

void lb_init_layer_def(lb_layer_def *def, uint32_t size) {
    const lb_layer_def defaults = {.weight = 1};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

void lb_init_animator_def(lb_animator_def *def, uint32_t size) {
    const lb_animator_def defaults = {.event_capacity = DEFAULT_EVENT_CAPACITY, .inertia = true};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

static bool check_found(const void *asset, lb_id id, const char *kind, lb_error *error) {
    return asset || !id || lb_fail(error, LB_ERROR_ARGUMENT, "the library has no %s with the id %08x", kind, id);
}

// Where a graph's values begin, adding them if no layer has the graph yet.
static int32_t use_graph(lb_animator *animator, const lb_graph *graph) {
    for (int32_t i = 0; i < animator->graph_count; i++) {
        if (animator->graphs[i].graph == graph) {
            return animator->graphs[i].first_value;
        }
    }
    animator->graphs[animator->graph_count++] = (lb_used_graph){graph, animator->value_count};
    for (int32_t i = 0; i < graph->parameter_count; i++) {
        animator->eases_values |= graph->parameters[i].half_life > 0;
    }
    animator->value_count += graph->parameter_count;
    return animator->value_count - graph->parameter_count;
}

static bool add_layer(lb_animator *animator, const lb_graph_layer *setup, const lb_graph *graph, lb_error *error) {
    lb_layer *layer = &animator->layers[animator->layer_count];
    *layer = (lb_layer){*setup, graph, graph ? use_graph(animator, graph) : 0, {.speed_parameter = LB_NONE}};
    if (setup->idle) {
        layer->idle = setup->idle->playable;
        layer->idle.loop = layer->idle.loop == LB_LOOP_PING_PONG ? LB_LOOP_PING_PONG : LB_LOOP_REPEAT;
        if (layer->idle.node->clip->additive != setup->additive) {
            return lb_fail(error, LB_ERROR_ARGUMENT, "layer %d is %sadditive, and its idle clip \"%s\" is%s",
                           animator->layer_count, setup->additive ? "" : "not ", layer->idle.node->clip->name,
                           setup->additive ? " not" : "");
        }
    }
    animator->layer_count++;
    return true;
}

static bool add_defined_layer(lb_animator *animator, const lb_layer_def *given, lb_error *error) {
    lb_layer_def def = lb_default_layer_def();
    if (!lb_definition_read(&def, sizeof def, given, error)) {
        return false;
    }
    const lb_library *library = animator->library;
    const lb_graph *graph = lb_library_graph(library, def.graph);
    const lb_graph_layer setup = {0,
                                  graph ? graph->layers[0].machine : LB_NONE,
                                  graph ? graph->layers[0].state_end : 0,
                                  lb_library_action(library, def.idle),
                                  lb_library_mask(library, def.mask),
                                  def.weight,
                                  def.additive,
                                  def.model_space};
    if (!check_found(graph, def.graph, "graph", error) || !check_found(setup.idle, def.idle, "clip or action", error) ||
        !check_found(setup.mask, def.mask, "mask", error)) {
        return lb_fail_in(error, "layer %d", animator->layer_count);
    }
    if (!(def.weight >= 0 && def.weight <= 1)) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "layer %d: its weight must be from 0 to 1", animator->layer_count);
    }
    if (graph && graph->layers[0].additive != def.additive) {
        return lb_fail(error, LB_ERROR_ARGUMENT,
                       "layer %d: it and its graph's first layer must both be additive, or neither",
                       animator->layer_count);
    }
    return add_layer(animator, &setup, graph, error);
}

/// The layers that a library's actions name: how many, and a bit for each that has one that is additive, or is not.
typedef struct named_layers {
    int32_t count;
    uint32_t additive, plain;
} named_layers;

static named_layers find_named_layers(const lb_library *library, int32_t least) {
    named_layers named = {.count = least, .plain = 1};
    for (size_t i = 0; i < library->entry_count; i++) {
        const lb_action *action =
            library->entries[i].asset.kind == LB_SECTION_ACTION ? library->entries[i].value : NULL;
        if (action) {
            named.count = action->layer < named.count ? named.count : action->layer + 1;
            *(action->playable.node->clip->additive ? &named.additive : &named.plain) |= 1u << action->layer;
        }
    }
    return named;
}

static bool add_named_layers(lb_animator *animator, named_layers named, lb_error *error) {
    const lb_action *idle = lb_library_action(animator->library, lb_library_default_clip(animator->library));
    bool succeeded = true;
    for (int32_t i = animator->layer_count; succeeded && i < named.count; i++) {
        const lb_graph_layer setup = {.machine = LB_NONE,
                                      .idle = i == 0 ? idle : NULL,
                                      .weight = 1,
                                      .additive = (named.additive & ~named.plain) >> i & 1};
        succeeded = add_layer(animator, &setup, NULL, error);
        // Nobody asked for this idle. A baked action has its clip's name, and its effects must not outlive a stop.
        animator->layers[i].idle.has_effects = false;
    }
    return succeeded;
}

static bool add_layers(lb_animator *animator, const lb_animator_def *def, int32_t least, lb_error *error) {
    const lb_graph *graph = lb_library_graph(animator->library, def->graph);
    int32_t own = graph ? graph->layer_count : 0;
    if (!check_found(graph, def->graph, "graph", error)) {
        return false;
    }
    if (def->layer_count < 0 || def->layer_count > LB_MAX_LAYERS - own) {
        return lb_fail(error, LB_ERROR_LIMIT, "an animator has up to %d layers", LB_MAX_LAYERS);
    }
    if (def->layer_count > 0 && !def->layers) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "layer_count is %d, and layers is NULL", def->layer_count);
    }
    const named_layers named = find_named_layers(animator->library, least);
    size_t room = (size_t)(own + def->layer_count > named.count ? own + def->layer_count : named.count);
    animator->layers = LB_NEW(animator->arena, lb_layer, room, error);
    animator->graphs = animator->layers ? LB_NEW(animator->arena, lb_used_graph, room, error) : NULL;
    bool succeeded = animator->graphs != NULL;
    for (int32_t i = 0; succeeded && i < own; i++) {
        succeeded = add_layer(animator, &graph->layers[i], graph, error);
    }
    for (int32_t i = 0; succeeded && i < def->layer_count; i++) {
        succeeded = add_defined_layer(animator, def->layers[i], error);
    }
    return succeeded && add_named_layers(animator, named, error);
}

// Its layers have been read once already.
static bool keep_def(lb_animator *animator, const lb_animator_def *def, lb_error *error) {
    size_t count = (size_t)def->layer_count;
    lb_layer_def *layers = LB_NEW(animator->arena, lb_layer_def, count, error);
    const lb_layer_def **list = layers ? lb_arena_allocate(animator->arena, count, sizeof(void *), error) : NULL;
    for (size_t i = 0; list && i < count; i++) {
        layers[i] = lb_default_layer_def();
        lb_definition_read(&layers[i], sizeof layers[i], def->layers[i], error);
        list[i] = &layers[i];
    }
    animator->def = *def;
    animator->def.layers = list;
    return list != NULL;
}

static lb_animator_state *create_state(const lb_animator *animator, lb_error *error) {
    return lb_arena_allocate(animator->arena, 1, animator->state_size + animator->inertia_floats * sizeof(float),
                             error);
}

void lb_copy_state(const lb_animator *animator, lb_animator_state *to, const lb_animator_state *from) {
    memcpy(to, from,
           animator->state_size + (from->inertia_duration > 0 ? animator->inertia_floats * sizeof(float) : 0));
}

static bool allocate_room(lb_animator *animator, const lb_animator_def *def, lb_error *error) {
    lb_arena *arena = animator->arena;
    int32_t job_count, pose_count;
    lb_measure_plan(animator, &job_count, &pose_count);
    animator->state_size = sizeof(lb_animator_state) + (size_t)animator->layer_count * sizeof(lb_layer_state) +
                           (size_t)animator->value_count * sizeof(lb_value);
    animator->inertia_floats = def->inertia ? lb_inertia_floats(animator->skeleton) : 0;
    animator->state = create_state(animator, error);
    animator->paces = animator->state ? LB_NEW(arena, lb_layer_pace, (size_t)animator->layer_count, error) : NULL;
    animator->jobs = animator->paces ? LB_NEW(arena, lb_pose_job, (size_t)job_count, error) : NULL;
    animator->events = animator->jobs ? LB_NEW(arena, lb_fired_event, (size_t)def->event_capacity, error) : NULL;
    animator->trace = animator->events ? LB_NEW(arena, lb_trace_entry, (size_t)def->trace_capacity, error) : NULL;
    animator->workspace =
        animator->trace ? lb_workspace_create(animator->skeleton, pose_count, &def->allocator, error) : NULL;
    animator->previous = animator->workspace && def->interpolates ? create_state(animator, error) : NULL;
    animator->latest = animator->previous ? create_state(animator, error) : NULL;
    animator->spare =
        animator->workspace && (animator->latest || !def->interpolates) ? create_state(animator, error) : NULL;
    animator->trial = def->inertia ? animator->spare : NULL;
    bool succeeded = animator->spare != NULL;
    for (size_t i = 0; succeeded && i < (def->inertia ? LB_COUNT_OF(animator->poses) : def->interpolates); i++) {
        succeeded = lb_create_pose(animator->skeleton, &def->allocator, &animator->poses[i], error) == LB_OK;
    }
    return succeeded;
}

static void start(lb_animator *animator, const lb_animator_def *def) {
    lb_animator_state *state = animator->state;
    *state = (lb_animator_state){
        .placement.rotation = LB_QUAT_IDENTITY, .speed = 1, .root_scale = 1, .root_mode = def->root_mode};
    for (const lb_used_graph *used = animator->graphs; used < animator->graphs + animator->graph_count; used++) {
        for (int32_t i = 0; i < used->graph->parameter_count; i++) {
            const lb_graph_parameter *parameter = &used->graph->parameters[i];
            lb_state_values(animator, state)[used->first_value + i] =
                lb_value_from(parameter->initial, parameter->type);
        }
    }
    for (int32_t layer = 0; layer < animator->layer_count; layer++) {
        float weight = animator->layers[layer].setup.weight;
        lb_state_layers(state)[layer] = (lb_layer_state){.weight = weight, .target_weight = weight, .speed = 1};
        lb_start_ground(animator, layer);
        const lb_graph_layer *setup = &animator->layers[layer].setup;
        if (setup->idle && setup->machine == LB_NONE) {
            const lb_playable *idle = &animator->layers[layer].idle;
            lb_state_layers(state)[layer].stacks[LB_GROUND].plays[0].phase =
                lb_position_of_time(idle->node->clip, idle->loop, setup->idle->start_time);
        }
    }
    lb_forget_last_tick(animator);
}

static bool check_def(const lb_library *library, const lb_animator_def *def, lb_error *error) {
    if (!library || !lb_library_skeleton(library)) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "an animator needs a library that has a skeleton");
    }
    if (def->event_capacity < LEAST_EVENT_CAPACITY || def->event_capacity > LARGEST_EVENT_CAPACITY ||
        def->trace_capacity < 0 || def->trace_capacity > LARGEST_TRACE_CAPACITY) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "event_capacity takes %d to %d, and trace_capacity 0 to %d",
                       LEAST_EVENT_CAPACITY, LARGEST_EVENT_CAPACITY, LARGEST_TRACE_CAPACITY);
    }
    return (unsigned)def->root_mode <= LB_ROOT_SCRIPT ||
           lb_fail(error, LB_ERROR_ARGUMENT, "root_mode is no lb_root_mode");
}

lb_animator *lb_make_animator(const lb_library *library, const lb_animator_def *def, int32_t least_layers,
                              lb_error *error) {
    lb_arena *arena = check_def(library, def, error) ? lb_arena_create(&def->allocator, error) : NULL;
    lb_animator *animator = arena ? lb_allocate(&def->allocator, 1, sizeof *animator, error) : NULL;
    if (!animator) {
        lb_arena_release(arena);
        return NULL;
    }
    *animator = (lb_animator){arena,
                              library,
                              lb_library_skeleton(library),
                              def->mover,
                              .movement.rotation = LB_QUAT_IDENTITY,
                              .event_capacity = def->event_capacity,
                              .trace_capacity = def->trace_capacity};
    if (!add_layers(animator, def, least_layers, error) || !keep_def(animator, def, error) ||
        !allocate_room(animator, def, error)) {
        lb_destroy_animator(animator);
        return NULL;
    }
    start(animator, def);
    return animator;
}

lb_result lb_create_animator(const lb_library *library, const lb_animator_def *def, lb_animator **animator,
                             lb_error *error) {
    lb_error failure;
    lb_animator_def options = lb_default_animator_def();
    *animator = lb_definition_read(&options, sizeof options, def, &failure)
                    ? lb_make_animator(library, &options, 1, &failure)
                    : NULL;
    return lb_report(*animator != NULL, &failure, error);
}

void lb_destroy_animator(lb_animator *animator) {
    if (animator) {
        for (size_t i = 0; i < LB_COUNT_OF(animator->poses); i++) {
            lb_destroy_pose(animator->poses[i]);
        }
        lb_destroy_rig(lb_animator_rig(animator));
        lb_destroy_effect_player(animator->effects);
        lb_arena *arena = animator->arena;
        lb_release(lb_arena_allocator(arena), animator->workspace);
        lb_release(lb_arena_allocator(arena), animator);
        lb_arena_release(arena);
    }
}
