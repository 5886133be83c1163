// An IK override's effectors: their chains, their spaces, and their paths. Editors draw them with these too.
#ifndef LB_AUTHOR_COMPOSITION_SOLVING_EFFECTOR_H
#define LB_AUTHOR_COMPOSITION_SOLVING_EFFECTOR_H

#include "author/assets/rig.h"
#include "author/composition/node.h"

/// The solver of an effector or a lock.
typedef struct lb_ik_chain {
    /// One of the two is used.
    lb_limb_def limb;
    lb_fabrik_def fabrik;
    bool is_limb;
} lb_ik_chain;

/// Whether one of the rig's limbs, FABRIK chains or legs ends at this joint. If so, it sets `chain`.
bool lb_find_chain_ending_at(const lb_doc_rig *rig, const char *joint, lb_ik_chain *chain);

/// The rig's chain that an effector names, with the effector's settings. An error begins with a JSON Pointer.
bool lb_link_effector_chain(const lb_ik_effector *effector, const lb_node_linking *linking, lb_ik_chain *chain);

/// Where the space of keys or of a lock lies in the world. `object` may be LB_NONE.
lb_placement lb_ik_frame(lb_evaluator *evaluator, lb_ik_space space, int32_t object, lb_placement character,
                         double time);

/// The path at a time from 0 to 1 over the block, in its own space. It holds beyond its first and last keys, of which
/// it needs one. The rotation and the pole go through those keys that have them.
lb_ik_key lb_sample_effector(const lb_ik_effector *effector, double time);

#endif
