// Creating a player, and giving it overrides.
#include "runtime/effects/player.h"

#include "core/definition.h"
#include "runtime/pose/skeleton.h"

#define LARGEST_CAPACITY 4096
#define LONGEST_ROLLBACK (1 << 20)
/// The plays that have ended and keep their overrides, for their effects' stops and for a rollback.
#define SPARE_PLAYS 16

void lb_init_effect_player_def(lb_effect_player_def *def, uint32_t size) {
    const lb_effect_player_def defaults = {.capacity = 32, .change_capacity = 32, .rollback_ticks = 64};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

static bool check_def(const lb_animator *animator, const lb_effect_player_def *def, lb_error *error) {
    if (animator->effects) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the animator has a player of effects already");
    }
    if (def->capacity < 1 || def->capacity > LARGEST_CAPACITY || def->change_capacity < 0 ||
        def->change_capacity > LARGEST_CAPACITY) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the capacity takes 1 to %d, and that for changes 0 to %d",
                       LARGEST_CAPACITY, LARGEST_CAPACITY);
    }
    if (def->rollback_ticks < 0 || def->rollback_ticks > LONGEST_ROLLBACK) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "a rollback takes 0 to %d ticks", LONGEST_ROLLBACK);
    }
    return !def->registry || lb_library_registry(animator->library, def->registry) ||
           lb_fail(error, LB_ERROR_ARGUMENT, "none of the packs has a registry with the id %08x", def->registry);
}

static bool make_list_room(lb_list_room *room, size_t size, const lb_effect_player *player, lb_error *error) {
    room->capacity = player->def.change_capacity;
    room->items = lb_arena_allocate(player->arena, (size_t)room->capacity, size, error);
    room->keys = room->items ? LB_NEW(player->arena, lb_id, (size_t)room->capacity, error) : NULL;
    return room->keys != NULL;
}

// A run has a start or a resumption, and an update or a stop.
static bool make_room(lb_effect_player *player, lb_error *error) {
    lb_arena *arena = player->arena;
    size_t capacity = (size_t)player->def.capacity, commands = 2 * capacity + (size_t)player->def.change_capacity;
    player->play_capacity = 2 * player->animator->layer_count + SPARE_PLAYS;
    player->runs = LB_NEW(arena, lb_effect_run, capacity, error);
    player->slots = player->runs ? LB_NEW(arena, lb_effect_slot, capacity, error) : NULL;
    player->overridden = player->slots ? LB_NEW(arena, lb_linked_effect, capacity, error) : NULL;
    player->commands = player->overridden ? LB_NEW(arena, lb_effect_command, commands, error) : NULL;
    player->plays = player->commands ? LB_NEW(arena, lb_play_overrides, (size_t)player->play_capacity, error) : NULL;
    return player->plays && make_list_room(&player->room.values, sizeof(lb_effect_value), player, error) &&
           make_list_room(&player->room.changes, sizeof(lb_effect_change), player, error);
}

static lb_effect_player *create(lb_animator *animator, const lb_effect_player_def *def, lb_error *error) {
    lb_arena *arena = check_def(animator, def, error) ? lb_arena_create(&animator->def.allocator, error) : NULL;
    lb_effect_player *player = arena ? LB_NEW(arena, lb_effect_player, 1, error) : NULL;
    if (player) {
        *player = (lb_effect_player){arena, animator, *def,
                                     .registry = lb_library_registry(animator->library, def->registry)};
    }
    if (!player || !make_room(player, error)) {
        lb_arena_release(arena);
        return NULL;
    }
    animator->effects = player;
    return player;
}

lb_result lb_animator_add_effects(lb_animator *animator, const lb_effect_player_def *def, lb_effect_player **player,
                                  lb_error *error) {
    lb_error failure;
    lb_effect_player_def whole = lb_default_effect_player_def();
    *player = lb_definition_read(&whole, sizeof whole, def, &failure) ? create(animator, &whole, &failure) : NULL;
    return lb_report(*player != NULL, &failure, error);
}

void lb_destroy_effect_player(lb_effect_player *player) {
    lb_arena_release(player ? player->arena : NULL);
}

lb_effect_player *lb_animator_effects(const lb_animator *animator) {
    return animator->effects;
}

void lb_effect_player_set_muted(lb_effect_player *player, bool muted) {
    player->is_muted = muted;
}

static bool fits(const lb_effect_player *player, const lb_effect_overrides *set) {
    return set && lb_same_skeleton(set->skeleton, player->animator->skeleton);
}

lb_result lb_effect_player_add_overrides(lb_effect_player *player, const lb_effect_overrides *set) {
    if (!fits(player, set)) {
        return LB_ERROR_ARGUMENT;
    }
    // One that is there already moves to the top.
    int32_t kept = 0;
    for (int32_t i = 0; i < player->set_count; i++) {
        player->sets[kept] = player->sets[i];
        kept += player->sets[i] != set;
    }
    if (kept == LB_MAX_OVERRIDE_SETS) {
        return LB_ERROR_LIMIT;
    }
    player->sets[kept] = set;
    player->set_count = kept + 1;
    return LB_OK;
}

// It replaces any that the play has. For room, the oldest play that has ended gives way.
static bool bind_play(lb_effect_player *player, int32_t layer, uint32_t serial, const lb_effect_overrides *set) {
    lb_play_overrides *end = player->plays + player->play_count, *old = player->plays;
    while (old < end && (old->serial != serial || old->layer != layer)) {
        old++;
    }
    if (old == end && player->play_count == player->play_capacity) {
        for (old = player->plays; old < end && lb_find_live_play(player->animator, old->layer, old->serial);) {
            old++;
        }
        if (old == end) {
            return false;
        }
    }
    if (old < end) {
        memmove(old, old + 1, (size_t)(end - old - 1) * sizeof *old);
        player->play_count--;
    }
    player->plays[player->play_count++] = (lb_play_overrides){set, serial, player->animator->state->tick, layer};
    return true;
}

lb_result lb_effect_player_override_play(lb_effect_player *player, lb_id action, const lb_effect_overrides *set) {
    int32_t layer = fits(player, set) ? lb_animator_find_action(player->animator, action) : LB_NONE;
    const lb_stack *stack =
        layer == LB_NONE ? NULL : &lb_state_layers(player->animator->state)[layer].stacks[LB_ACTIONS];
    for (int32_t i = stack ? stack->count - 1 : -1; i >= 0; i--) {
        if (stack->plays[i].source == action && stack->plays[i].flags & LB_PLAY_IS_LIVE) {
            return bind_play(player, layer, stack->plays[i].serial, set) ? LB_OK : LB_ERROR_LIMIT;
        }
    }
    return LB_ERROR_ARGUMENT;
}

void lb_renumber_play(lb_effect_player *player, int32_t layer, uint32_t serial, uint32_t new_serial) {
    for (int32_t i = 0; i < player->play_count; i++) {
        if (player->plays[i].serial == serial && player->plays[i].layer == layer) {
            bind_play(player, layer, new_serial, player->plays[i].set);
            return;
        }
    }
}

void lb_effect_player_remove_overrides(lb_effect_player *player, const lb_effect_overrides *set) {
    int32_t sets = 0, plays = 0;
    for (int32_t i = 0; set && i < player->set_count; i++) {
        player->sets[sets] = player->sets[i];
        sets += player->sets[i] != set;
    }
    for (int32_t i = 0; set && i < player->play_count; i++) {
        player->plays[plays] = player->plays[i];
        plays += player->plays[i].set != set;
    }
    player->set_count = sets;
    player->play_count = plays;
}
