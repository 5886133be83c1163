// Seeded input for an animator of the scenario's assets, by the public interface alone. The same with every compiler.
#ifndef LB_TESTS_SUPPORT_RANDOM_INPUT_H
#define LB_TESTS_SUPPORT_RANDOM_INPUT_H

#include "limber/limber.h"
#include "support/dice.h"

/// The scenario's richest graph with a further layer over it, root motion and interpolation.
lb_animator_def workout_def(void);

/// Gives an animator of the scenario a player of effects, with the scenario's registry. NULL on failure.
lb_effect_player *add_workout_effects(lb_animator *animator);

/// Makes one call of any kind, and another to any rig.
void give_random_input(lb_animator *animator, dice *d);

/// Makes any few, and then an update of any length. Returns what the update does.
lb_result play_random_frame(lb_animator *animator, dice *d);

/// The scenario's two-layer locomotion graph, with root motion.
lb_animator_def locomotion_def(void);

/// One tick's input for it. Speeds, states and actions change often, so that fades pile up on both layers.
void steer_locomotion(lb_animator *animator, dice *d);

#endif
