// Chains in a solver's fields. "@arm[0]" is a chain's first joint, and "@arm[-1]" its last. "@arm" is all of them in a
// list, and elsewhere fills its field and those after it that are left out; a start and an end get its two ends.
#ifndef LB_AUTHOR_ASSETS_RIG_CHAINS_H
#define LB_AUTHOR_ASSETS_RIG_CHAINS_H

#include "author/assets/rig.h"

/// Gives a shallow copy of a rig constraints of its own, in `arena`, with joints in place of every chain's name.
/// An error begins with a JSON Pointer.
bool lb_write_out_chains(lb_doc_rig *rig, lb_arena *arena, lb_error *error);

/// The same for one struct, which becomes a copy of its own. Every string that `table` describes names a joint.
bool lb_write_out_joints(const lb_doc_rig *rig, const lb_table *table, void *object, lb_arena *arena, lb_error *error);

#endif
