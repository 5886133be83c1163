// The bus of script events, and reading their payloads.
#include "runtime/effects/player.h"

#define LARGEST_CAPACITY 65536

/// A seat that is left stays where it is, so that listeners may come and go while an event is being told.
typedef struct seat {
    lb_effect_listener listener;
    lb_id tag;
    bool is_taken;
} seat;

struct lb_effect_bus {
    lb_arena *arena;
    seat *seats;
    /// Those that have ever been taken, and all.
    int32_t count, capacity;
};

static lb_effect_bus *create(int32_t capacity, const lb_allocator *allocator, lb_error *error) {
    if (capacity < 1 || capacity > LARGEST_CAPACITY) {
        lb_error_set(error, LB_ERROR_ARGUMENT, "a bus's capacity takes 1 to %d", LARGEST_CAPACITY);
        return NULL;
    }
    lb_arena *arena = lb_arena_create(allocator, error);
    seat *seats = arena ? LB_NEW(arena, seat, (size_t)capacity, error) : NULL;
    lb_effect_bus *bus = seats ? LB_NEW(arena, lb_effect_bus, 1, error) : NULL;
    if (!bus) {
        lb_arena_release(arena);
        return NULL;
    }
    *bus = (lb_effect_bus){arena, seats, 0, capacity};
    return bus;
}

lb_result lb_create_effect_bus(int32_t capacity, const lb_allocator *allocator, lb_effect_bus **bus, lb_error *error) {
    lb_error failure;
    *bus = create(capacity, allocator, &failure);
    return lb_report(*bus != NULL, &failure, error);
}

void lb_destroy_effect_bus(lb_effect_bus *bus) {
    lb_arena_release(bus ? bus->arena : NULL);
}

lb_result lb_effect_bus_listen(lb_effect_bus *bus, lb_id tag, const lb_effect_listener *listener) {
    int32_t at = 0;
    while (at < bus->count && bus->seats[at].is_taken) {
        at++;
    }
    if (!listener || at == bus->capacity) {
        return listener ? LB_ERROR_LIMIT : LB_ERROR_ARGUMENT;
    }
    bus->seats[at] = (seat){*listener, tag, true};
    bus->count += at == bus->count;
    return LB_OK;
}

void lb_effect_bus_forget(lb_effect_bus *bus, const void *user) {
    for (seat *own = bus->seats; own < bus->seats + bus->count; own++) {
        own->is_taken = own->is_taken && own->listener.user != user;
    }
}

void lb_publish_effect(lb_effect_bus *bus, lb_id tag, void *owner, const lb_effect_command *command) {
    bool stops = command->step == LB_EFFECT_STOP &&
                 (command->effect.def->duration > 0 || command->ending == LB_EFFECT_CANCELLED);
    for (int32_t i = 0, count = bus->count; i < count; i++) {
        const seat own = bus->seats[i];
        void (*hear)(void *, void *, const lb_effect_command *) = command->step == LB_EFFECT_START ? own.listener.start
                                                                  : command->step == LB_EFFECT_RESUME
                                                                      ? own.listener.resume
                                                                  : stops ? own.listener.stop
                                                                          : NULL;
        if (hear && own.is_taken && (!own.tag || own.tag == tag)) {
            hear(own.listener.user, owner, command);
        }
    }
}

const lb_effect_value *lb_effect_find_value(const lb_effect_def *def, const char *name) {
    for (int32_t i = 0; name && i < def->value_count; i++) {
        if (strcmp(def->values[i].name, name) == 0) {
            return &def->values[i];
        }
    }
    return NULL;
}

float lb_effect_float(const lb_effect_def *def, const char *name, float otherwise) {
    const lb_effect_value *value = lb_effect_find_value(def, name);
    return value && value->type == LB_EFFECT_FLOAT ? value->number
           : value && value->type == LB_EFFECT_INT ? (float)value->integer
                                                   : otherwise;
}

int32_t lb_effect_int(const lb_effect_def *def, const char *name, int32_t otherwise) {
    const lb_effect_value *value = lb_effect_find_value(def, name);
    return value && value->type == LB_EFFECT_INT ? value->integer : otherwise;
}

bool lb_effect_bool(const lb_effect_def *def, const char *name, bool otherwise) {
    const lb_effect_value *value = lb_effect_find_value(def, name);
    return value && value->type == LB_EFFECT_BOOL ? value->flag : otherwise;
}

const char *lb_effect_string(const lb_effect_def *def, const char *name, const char *otherwise) {
    const lb_effect_value *value = lb_effect_find_value(def, name);
    return value && (value->type == LB_EFFECT_STRING || value->type == LB_EFFECT_REFERENCE) ? value->text : otherwise;
}
