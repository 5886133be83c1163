#include "scene/host.h"

#include "core/hash.h"
#include "core/scalar.h"
#include "limber/rollback.h"
#include "scene/effects.h"
#include "scene/objects.h"
#include "scene/orders.h"
#include "scene/rigs.h"
#include "scene/sequences.h"

#include <stdlib.h>

/// A time that is this share of a tick past one still counts as on it.
#define TICK_SLACK 1e-6

static void free_buffer(void *buffer) {
    lb_buffer_free(buffer);
}

int64_t lb_host_tick_at(const lb_host *host, double seconds) {
    return (int64_t)ceil(seconds * host->tick_rate - TICK_SLACK);
}

void lb_host_report(lb_host *host, lb_happening happening) {
    happening.serial = (int32_t)(host->happenings.size / sizeof happening);
    lb_buffer_append(&host->happenings, &happening, sizeof happening);
}

const lb_happening *lb_host_happenings(const lb_host *host, int32_t *count) {
    *count = (int32_t)(host->happenings.size / sizeof(lb_happening));
    return (const lb_happening *)host->happenings.data;
}

static int compare_happenings(const void *left, const void *right) {
    const lb_happening *a = left, *b = right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : a->serial - b->serial;
}

static void ease_parameters(const lb_object *object, double time) {
    for (int32_t i = 0; i < object->parameter_count; i++) {
        lb_host_parameter *change = &object->parameters[i];
        if (change->seconds > 0) {
            double share = lb_min((time - change->start) / change->seconds, 1);
            lb_animator_set_float(object->animator, change->id,
                                  (float)(change->from * (1 - share) + change->to * share));
            change->seconds = share < 1 ? change->seconds : 0;
        }
    }
}

// What is done between ticks, so that a picture of this time shows it.
static bool end_tick(lb_host *host, lb_error *error) {
    const lb_doc_scene *scene = host->cast->scene;
    for (int32_t i = 0; i < scene->character_count; i++) {
        ease_parameters(&host->objects[i], lb_host_time(host));
    }
    lb_apply_sequences(host);
    int32_t first = host->next_order;
    while (host->next_order < scene->order_count &&
           lb_host_tick_at(host, scene->timeline[host->next_order].time) <= host->tick) {
        lb_carry_out(host, &host->timeline[host->next_order++]);
    }
    if (host->next_order > first) {
        lb_apply_sequences(host);
    }
    size_t count = host->happenings.size / sizeof(lb_happening);
    if (count > 1) {
        qsort(host->happenings.data, count, sizeof(lb_happening), compare_happenings);
    }
    return lb_buffer_check(&host->happenings, error);
}

// A transition comes just before the exit that it causes, and so after the other events of its time.
static void report_events(lb_host *host, const lb_object *object, lb_result result) {
    double start = lb_host_time(host), end = (double)(host->tick + 1) / host->tick_rate;
    int32_t count, verdict_count = 0, next = 0;
    const lb_trace_entry *trace = object->animator ? lb_animator_trace(object->animator, &verdict_count) : NULL;
    const lb_fired_event *events = object->animator ? lb_animator_events(object->animator, &count)
                                                    : lb_property_player_events(object->player, &count);
    for (int32_t i = 0; i <= count; i++) {
        double until = i == count ? INFINITY : events[i].kind == LB_EVENT_EXITED ? events[i].offset : -1;
        for (; next < verdict_count && trace[next].offset <= until; next++) {
            lb_host_report(host, (lb_happening){LB_HAPPENING_TRANSITION, lb_min(start + trace[next].offset, end),
                                                object, .transition = trace[next]});
        }
        if (i < count) {
            lb_host_report(host, (lb_happening){LB_HAPPENING_EVENT, lb_min(start + events[i].offset, end), object,
                                                .event = events[i]});
        }
    }
    if (result == LB_ERROR_LIMIT) {
        lb_host_report(host,
                       (lb_happening){.kind = LB_HAPPENING_LOSS, .time = end, .object = object, .lost = "events"});
    }
}

bool lb_host_step(lb_host *host, lb_error *error) {
    double seconds = 1 / host->tick_rate;
    lb_buffer_truncate(&host->happenings, 0);
    lb_advance_sequences(host);
    for (lb_object *object = host->objects; object < host->objects + host->cast->object_count; object++) {
        object->before = object->now;
        if (object->rig) {
            lb_ready_rig(object, (double)(host->tick + 1) / host->tick_rate);
        }
        if (object->animator) {
            report_events(host, object, lb_animator_advance(object->animator, seconds));
            object->now.placement = lb_animator_placement(object->animator);
        } else if (object->player) {
            report_events(host, object, lb_property_player_advance(object->player, seconds));
        }
        if (object->effects) {
            lb_report_effects(host, object);
        }
    }
    host->tick++;
    lb_play_late_cues(host);
    return end_tick(host, error);
}

static bool start(lb_host *host, lb_error *error) {
    const lb_cast *cast = host->cast;
    host->objects = LB_NEW(host->arena, lb_object, (size_t)cast->object_count, error);
    host->timeline = host->objects ? LB_NEW(host->arena, lb_order, (size_t)cast->scene->order_count, error) : NULL;
    bool succeeded = host->timeline && lb_arena_defer(host->arena, free_buffer, &host->happenings, error) &&
                     lb_start_sequences(host, error);
    for (int32_t i = 0; succeeded && i < cast->object_count; i++) {
        succeeded = lb_start_object(host, i, error);
    }
    for (int32_t i = 0; succeeded && i < cast->scene->order_count; i++) {
        const char *member = "";
        succeeded = lb_prepare_order(host, &cast->scene->timeline[i], &host->timeline[i], &member, error) ||
                    lb_fail_in(error, "/timeline/%d%s", i, member);
    }
    succeeded = succeeded && end_tick(host, error);
    for (int32_t i = 0; succeeded && i < cast->object_count; i++) {
        lb_settle_rig(&host->objects[i]);
    }
    return succeeded;
}

lb_host *lb_create_host(const lb_cast *cast, double tick_rate, const lb_allocator *allocator, lb_error *error) {
    lb_arena *arena = lb_arena_create(allocator, error);
    lb_host *host = arena ? LB_NEW(arena, lb_host, 1, error) : NULL;
    if (host) {
        *host = (lb_host){arena, cast, .tick_rate = tick_rate, .happenings = lb_buffer_make(allocator)};
    }
    if (!host || !start(host, error)) {
        lb_error_prefix(error, "%s", cast->path);
        lb_arena_release(arena);
        return NULL;
    }
    return host;
}

void lb_destroy_host(lb_host *host) {
    lb_arena_release(host ? host->arena : NULL);
}

uint64_t lb_host_hash(const lb_host *host) {
    uint64_t hash = lb_hash(&host->tick, sizeof host->tick, host->sequencer ? lb_sequencer_hash(host->sequencer) : 0);
    for (const lb_object *object = host->objects; object < host->objects + host->cast->object_count; object++) {
        const uint64_t own[] = {object->animator ? lb_animator_hash(object->animator)
                                : object->player ? lb_property_player_hash(object->player)
                                                 : 0,
                                object->now.is_shown};
        hash = lb_hash(own, sizeof own, hash);
        hash = lb_hash(&object->now.placement, sizeof object->now.placement, hash);
        hash = lb_hash(&object->now.scale, sizeof object->now.scale, hash);
    }
    return hash;
}

bool lb_check_scene(const lb_document *document, const lb_load_def *load, const lb_context *context) {
    lb_arena *arena = lb_arena_create(&context->allocator, context->error);
    const lb_cast *cast = arena ? lb_load_cast(document, load, arena, context) : NULL;
    lb_host *host = cast ? lb_create_host(cast, cast->scene->tick_rate, &context->allocator, context->error) : NULL;
    lb_showing *showing = host ? lb_create_showing(arena, load, context) : NULL;
    bool succeeded = showing && lb_prepare_cast_effects(cast, showing, context->error);
    lb_destroy_host(host);
    lb_arena_release(arena);
    return succeeded;
}
