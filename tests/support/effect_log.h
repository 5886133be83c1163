// A host for effects that writes down what it is told, and fails the test if that breaks the rules of commands.
#ifndef LB_TESTS_SUPPORT_EFFECT_LOG_H
#define LB_TESTS_SUPPORT_EFFECT_LOG_H

#include "limber/limber.h"

#define MOST_LOGGED_SLOTS 256

typedef struct effect_log {
    lb_animator *animator;
    lb_effect_player *player;
    lb_pose *pose;
    /// The seconds that have been told of.
    double clock;
    /// All but updates, to the millisecond: "0.250 +a, 0.300 a.size, 0.500 -a finished, ". A resumption is "~a".
    char text[4096];
    /// The id of the effect in each slot, or 0.
    uint64_t slots[MOST_LOGGED_SLOTS];
    const lb_effect_command *commands;
    int32_t count;
} effect_log;

/// Gives the animator a player, unless it has one. `def` may be NULL.
void open_effect_log(effect_log *log, const lb_library *library, lb_animator *animator,
                     const lb_effect_player_def *def);
void close_effect_log(effect_log *log);

/// Poses the animator and updates the player, for advances that took `seconds`.
lb_result hear_effects(effect_log *log, double seconds);

/// Advances and hears, in steps of one over `rate`.
void play_effects(effect_log *log, double seconds, double rate);

/// The last update's last command for an effect, which there must be.
const lb_effect_command *last_command(const effect_log *log, const char *name);

/// Asserts what the text is, and empties it.
#define assert_heard(log, expected)                                                                                    \
    do {                                                                                                               \
        assert_string_equal((log)->text, expected);                                                                    \
        (log)->text[0] = 0;                                                                                            \
    } while (0)

#endif
