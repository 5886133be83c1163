// The effects of a host's characters, and the files that those name.
#ifndef LB_SCENE_EFFECTS_H
#define LB_SCENE_EFFECTS_H

#include "scene/host.h"
#include "scene/showing/showing.h"

/// Notes the file that each manifest and registry of a kit's library came from: one of `packs`, or else a source that
/// `gathered` holds.
bool lb_find_effect_homes(lb_kit *kit, const lb_shelf *shelf, const lb_pack_list *packs, const lb_document *gathered,
                          lb_arena *arena, lb_error *error);

/// Gives a character's animator a player, if its kit has any effects. `index` varies its variance.
bool lb_start_effects(lb_object *object, int32_t index, lb_error *error);

/// Reports the commands of the advance that a character has just made.
void lb_report_effects(lb_host *host, lb_object *object);

/// Finds the file of every effect that the cast can play, with its registry's overrides.
bool lb_prepare_cast_effects(const lb_cast *cast, lb_showing *showing, lb_error *error);

/// Tells the showing the last tick's commands. `owners` is by object.
bool lb_show_tick_effects(const lb_host *host, lb_showing *showing, const lb_effect_owner *owners);

#endif
