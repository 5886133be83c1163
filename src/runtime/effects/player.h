// The inside of a player. Advancing keeps a list of runs as the simulation has them; an update compares each with what
// the host has been told, and tells the difference. A rollback then needs no more than to put the first side back.
#ifndef LB_RUNTIME_EFFECTS_PLAYER_H
#define LB_RUNTIME_EFFECTS_PLAYER_H

#include "runtime/effects/moment.h"
#include "runtime/effects/overrides.h"
#include "runtime/effects/schedule.h"

/// A run as the simulation has it.
typedef enum lb_run_state {
    LB_RUN_ALIVE,
    LB_RUN_ENDED,
    /// A rollback went back past its start, and it has not come again.
    LB_RUN_UNDONE
} lb_run_state;

/// And as the host has.
typedef enum lb_run_news {
    LB_TOLD_NOTHING,
    LB_TOLD_START,
    LB_TOLD_STOP,
    LB_TOLD_RELEASE
} lb_run_news;

/// The clip of a play that an effect goes with.
typedef struct lb_effect_source {
    lb_leaf leaf;
    /// Tells it from the play's other clips. 0 if it is the play's clip whatever the parameters are.
    uint32_t key;
    /// Whether it follows the play's phase, and not its seconds; and whether that phase counts strides.
    bool is_on_phase, by_markers;
} lb_effect_source;

/// One passing of one effect.
typedef struct lb_effect_run {
    lb_run_state state;
    lb_run_news told;
    /// Its play's, as it began.
    uint32_t serial, turns;
    int32_t layer, index;
    lb_id action;
    lb_effect_source source;
    /// The advance in which it began, and that in which it ended; until then, the one after its last move.
    uint32_t first_tick, last_tick;
    int32_t slot;
    const lb_manifest *manifest;
    uint64_t id;
    /// The cycle that it lies in, the position at which it is entered, and the clip's seconds.
    double cycle, entry, clip_duration;
    /// Seconds: its age when it began, and now.
    double first_age, age;
    /// Seconds from the end at which it was entered: the most that it has reached, and that its changes are told for.
    double reached, reported;
    /// As a command's: of its start, and of its last move.
    double first_offset, last_offset;
    float play_weight;
    /// Of what it made.
    lb_id asset;
    /// Whether its cycle is a ping-pong's way back, and whether it was entered at its end.
    bool is_returning, is_reversed;
    /// Whether it came to its own end or its play's; while it is alive, whether the last move reached the play's.
    bool has_finished;
    /// Whether the move under way has met it, and whether its clip is the heaviest in that move.
    bool is_met, is_leading;
    /// Whether `action` is a state of its layer's graph.
    bool is_of_state;
    /// Whether its manifest is in a library that the animator has left.
    bool is_stale;
    /// Set when the host is told of its start.
    lb_effect_origin origin;
} lb_effect_run;

/// What the host has in a slot.
typedef struct lb_effect_slot {
    lb_id asset;
    lb_effect_kind kind;
    bool is_busy, has_object;
} lb_effect_slot;

typedef struct lb_play_overrides {
    const lb_effect_overrides *set;
    uint32_t serial, tick;
    int32_t layer;
} lb_play_overrides;

struct lb_effect_player {
    lb_arena *arena;
    lb_animator *animator;
    lb_effect_player_def def;
    /// In the order in which they began.
    lb_effect_run *runs;
    int32_t run_count;
    /// The seconds advanced since the last update.
    double elapsed;
    bool is_muted, has_lost;

    const lb_effect_overrides *registry, *sets[LB_MAX_OVERRIDE_SETS];
    /// Oldest first.
    lb_play_overrides *plays;
    int32_t set_count, play_count, play_capacity;

    /// The last update's results, and what they point to.
    lb_effect_command *commands;
    int32_t command_count, change_count, overridden_count;
    lb_linked_effect *overridden;
    lb_override_room room;
    lb_effect_slot *slots;
};

/// Whether one tick is another or comes after it, though they wrap.
static inline bool lb_is_tick_since(uint32_t tick, uint32_t other) {
    return tick - other < 0x80000000u;
}

/// Whether nothing more is to be told of it, unless there is a rollback.
static inline bool lb_is_history(const lb_effect_run *run) {
    return run->state == LB_RUN_ENDED && run->told >= LB_TOLD_STOP;
}

/// An age as seconds from the end at which the run was entered.
static inline double lb_way_into(const lb_effect_run *run, double age) {
    return run->is_reversed ? run->manifest->effects[run->index].def.duration - age : age;
}

/// The live play of a layer that has this serial, or NULL.
const lb_play *lb_find_live_play(const lb_animator *animator, int32_t layer, uint32_t serial);

/// Ends the runs whose plays have ended.
void lb_end_orphaned_runs(lb_effect_player *player);

/// Calls the listeners of a script event's command.
void lb_publish_effect(lb_effect_bus *bus, lb_id tag, void *owner, const lb_effect_command *command);

#endif
