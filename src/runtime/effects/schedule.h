// What an animator tells its player of effects.
#ifndef LB_RUNTIME_EFFECTS_SCHEDULE_H
#define LB_RUNTIME_EFFECTS_SCHEDULE_H

#include "limber/effect_player.h"
#include "runtime/playback/animator.h"

/// A live play has moved, and a clip that has a manifest is its heaviest, or that of an overlay. `branch` tells the
/// overlays apart.
void lb_pass_effects(lb_effect_player *player, const lb_passage *passage, const lb_leaf *leaf, uint32_t branch,
                     bool is_on_phase);

/// Follows those calls, if any, for every move of a live play that has effects.
void lb_end_effects_passage(lb_effect_player *player, const lb_passage *passage);

/// An advance is done.
void lb_end_effects_tick(lb_effect_player *player, double seconds);

/// The animator has taken on a snapshot.
void lb_rewind_effects(lb_effect_player *player);

/// It has moved to another library, and the old one still lives.
void lb_rebind_effects(lb_effect_player *player);

/// A seek is about to give a play another serial.
void lb_renumber_play(lb_effect_player *player, int32_t layer, uint32_t serial, uint32_t new_serial);

/// Accepts NULL.
void lb_destroy_effect_player(lb_effect_player *player);

#endif
