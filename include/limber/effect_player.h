// Playing effects with an animator: what the host is to start, update and stop; overrides; and the bus of script
// events.
#ifndef LIMBER_EFFECT_PLAYER_H
#define LIMBER_EFFECT_PLAYER_H

#include "limber/effects.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Follows the manifests of an animator's actions, and remembers what the host has been told. That is no part of the
/// animator's snapshots: it is what a rollback is compared with. No call but its creation allocates. One thread at a
/// time may use it, with its animator.
typedef struct lb_effect_player lb_effect_player;

/// Takes script events from any number of players to those who listen. One thread at a time may use it, and so update
/// those players.
typedef struct lb_effect_bus lb_effect_bus;

/// A set of overrides. Immutable, so any number of players on any threads may share one.
typedef struct lb_effect_overrides lb_effect_overrides;

/// The most sets that a player has at once from lb_effect_player_add_overrides().
#define LB_MAX_OVERRIDE_SETS 8

/// How to create a player. Start from lb_default_effect_player_def().
typedef struct lb_effect_player_def {
    uint32_t size;
    /// The library's registry whose overrides apply, or 0.
    lb_id registry;
    /// May be NULL. It must outlive the player.
    lb_effect_bus *bus;
    /// The host's own, such as its entity, which listeners are given.
    void *owner;
    /// The most effects between two updates, from 1 to 4,096; 32 by default. Slots are below it. Those that have ended
    /// are remembered in what room is left, so that a rollback does not repeat them.
    int32_t capacity;
    /// The most changes that one update tells, and that overrides alter; the same for values. Up to 4,096; 32 by
    /// default.
    int32_t change_capacity;
    /// The most advances that a rollback undoes; 64 by default.
    int32_t rollback_ticks;
    /// Varies all variance, so that characters which move as one do not sound as one.
    int32_t seed;
} lb_effect_player_def;

/// Fills the first `size` bytes of a definition with the defaults. C and C++ call lb_default_effect_player_def()
/// instead.
LB_API void lb_init_effect_player_def(lb_effect_player_def *def, uint32_t size);

/// The default definition.
static inline lb_effect_player_def lb_default_effect_player_def(void) {
    lb_effect_player_def def;
    lb_init_effect_player_def(&def, sizeof def);
    return def;
}

/// Gives an animator a player, once. The animator owns it. `def` may be NULL. It allocates.
LB_API lb_result lb_animator_add_effects(lb_animator *animator, const lb_effect_player_def *def,
                                         lb_effect_player **player, lb_error *error);

/// An animator's player, or NULL. It stays the same through lb_animator_rebind(), after which it must be updated before
/// the old library is destroyed: effects whose manifest has changed then stop.
LB_API lb_effect_player *lb_animator_effects(const lb_animator *animator);

/// Works out what the host is to do for all the advances since the last call, and calls the bus's listeners. `model` is
/// the lb_pose_to_model() of the pose that is shown, or NULL on a server. `placement` may be NULL, for the animator's.
/// After lb_animator_restore(), call it once the resimulation is done: what has not come again by then is cancelled.
/// LB_ERROR_LIMIT says that a start or a change was lost for want of room; stops never are.
LB_API lb_result lb_effect_player_update(lb_effect_player *player, const lb_matrix *model,
                                         const lb_placement *placement);

/// The last update's commands, in order of time. An effect that is alive has an update among
/// them, even if it has just started. Valid until the next update.
LB_API const lb_effect_command *lb_effect_player_commands(const lb_effect_player *player, int32_t *count);

/// While it is muted none starts, and the next update stops them all. Afterwards, those that last start part of the way
/// through. For a character that is far off, or about to be destroyed.
LB_API void lb_effect_player_set_muted(lb_effect_player *player, bool muted);

/// Some fields of an effect, in place of its own.
typedef struct lb_effect_override {
    /// The name of an effect or of a group, in any manifest.
    const char *effect;
    /// The members of `values` that count, between spaces: "sound volume". Any but the kind, name, group, start and
    /// duration. `values` and `changes` replace the values of those with the same names and add the rest; with no items
    /// they remove all.
    const char *fields;
    const lb_effect_def *values;
} lb_effect_override;

/// Creates a set, for players of this skeleton. All is copied. `allocator` may be NULL. Thread-safe.
LB_API lb_result lb_create_effect_overrides(const lb_skeleton *skeleton, const lb_effect_override *overrides,
                                            int32_t count, const lb_allocator *allocator, lb_effect_overrides **set,
                                            lb_error *error);

/// Frees one that lb_create_effect_overrides() made, and that no player has. Accepts NULL.
LB_API void lb_destroy_effect_overrides(lb_effect_overrides *set);

/// The registry with this id, or NULL. Owned by the library. It may be used as any other set. Thread-safe.
LB_API const lb_effect_overrides *lb_library_registry(const lb_library *library, lb_id registry);

/// Lays a set over the registry and the sets that were added before. It is not copied. It applies at once, even to
/// effects that are alive, though they keep their socket and space. Fails for another skeleton's, and past the limit.
LB_API lb_result lb_effect_player_add_overrides(lb_effect_player *player, const lb_effect_overrides *set);

/// Lays a set over all others for one play: that of an action which has just been started. It is not copied. Fails if
/// the action is not playing.
LB_API lb_result lb_effect_player_override_play(lb_effect_player *player, lb_id action, const lb_effect_overrides *set);

/// Takes a set away from both of those uses; or every set, for NULL. The registry stays.
LB_API void lb_effect_player_remove_overrides(lb_effect_player *player, const lb_effect_overrides *set);

/// Hears script events. The functions are called from lb_effect_player_update(), with the player's `owner`. They may
/// control any animator and change who listens, but not update a player that is being updated.
typedef struct lb_effect_listener {
    /// When an event starts. May be NULL.
    void (*start)(void *user, void *owner, const lb_effect_command *command);
    /// When one that lasts stops, and when a rollback cancels any. May be NULL.
    void (*stop)(void *user, void *owner, const lb_effect_command *command);
    /// When a rollback undoes a stop. May be NULL.
    void (*resume)(void *user, void *owner, const lb_effect_command *command);
    void *user;
} lb_effect_listener;

/// Creates a bus for `capacity` listeners, from 1 to 65,536. `allocator` may be NULL. Thread-safe.
LB_API lb_result lb_create_effect_bus(int32_t capacity, const lb_allocator *allocator, lb_effect_bus **bus,
                                      lb_error *error);

/// Frees a bus. Accepts NULL.
LB_API void lb_destroy_effect_bus(lb_effect_bus *bus);

/// Adds a listener for the lb_id_of() a tag, or for every tag with 0. LB_ERROR_LIMIT if the bus is full.
LB_API lb_result lb_effect_bus_listen(lb_effect_bus *bus, lb_id tag, const lb_effect_listener *listener);

/// Removes every listener that has this `user`.
LB_API void lb_effect_bus_forget(lb_effect_bus *bus, const void *user);

/// One of an effect's values by name, or NULL. Compares strings, as the four below do. Thread-safe.
LB_API const lb_effect_value *lb_effect_find_value(const lb_effect_def *def, const char *name);

/// A float or an int, as a float; or `otherwise`.
LB_API float lb_effect_float(const lb_effect_def *def, const char *name, float otherwise);

/// An int, or `otherwise`.
LB_API int32_t lb_effect_int(const lb_effect_def *def, const char *name, int32_t otherwise);

/// A bool, or `otherwise`.
LB_API bool lb_effect_bool(const lb_effect_def *def, const char *name, bool otherwise);

/// A string or a reference, or `otherwise`.
LB_API const char *lb_effect_string(const lb_effect_def *def, const char *name, const char *otherwise);

#ifdef __cplusplus
}
#endif

#endif
