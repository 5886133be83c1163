// Posing a model's chains by their ends, one moment at a time, with the runtime's solvers.
#ifndef LB_AUTHOR_RIGGING_REACHER_H
#define LB_AUTHOR_RIGGING_REACHER_H

#include "author/anatomy/sides.h"
#include "author/assets/rig.h"
#include "author/poser.h"

typedef struct lb_reach_settings {
    /// From 0, the pose as it is, to 1, the solution.
    float blend;
    /// These two are as in lb_limb_def, and are for limbs alone.
    float max_stretch, preserve_volume;
    /// Whether a stretch scales the bones, or only moves the joints apart.
    bool scale_bones;
    /// Whether the end keeps its rotation in model space, or turns with the chain.
    bool keep_rotation;
} lb_reach_settings;

extern const lb_table lb_reach_settings_table;

typedef struct lb_reach_chain {
    const char *name;
    /// Nodes. `mid` is LB_NONE unless it is a limb of two bones. A limb's end may be a foot that hangs from the root.
    int32_t start, mid, end;
    lb_side side;
    /// The caller may change these.
    lb_reach_settings settings;
    /// The solver's own. Its end is `tip`: the chain's, or a node on the shin that stands for a loose foot.
    lb_doc_constraint constraint;
    int32_t tip;
} lb_reach_chain;

typedef struct lb_reacher {
    lb_arena *arena;
    /// The model without its meshes, and with further nodes after its own.
    const lb_model *model;
    /// The caller sets the locals of the model's own nodes, and calls lb_begin_reach(). Reaching changes them.
    lb_poser *poser;
    lb_reach_chain *chains;
    int32_t chain_count;
    lb_rig *rig;
    lb_pose *pose;
} lb_reacher;

/// The chains are the limbs and FABRIK chains of `rig`, or with NULL the body's arms, legs, tails and other limbs.
/// There may be none. The result lives in `arena`, and needs neither the model nor the rig afterwards.
lb_reacher *lb_make_reacher(const lb_model *model, const lb_doc_rig *rig, lb_arena *arena, lb_error *error);

/// Adds the chain from `start` down to `end`, in place of any with that end. Two bones make a limb.
bool lb_add_reach_chain(lb_reacher *reacher, int32_t start, int32_t end, const char *name, lb_error *error);

/// The first such chain, or LB_NONE.
int32_t lb_reach_chain_ending_at(const lb_reacher *reacher, int32_t node);

/// Updates the poser's worlds, and measures each shin to its loose foot. Between this and reaching, the caller may move
/// the body and update the worlds again.
void lb_begin_reach(lb_reacher *reacher);

/// Where a chain's end is to go, in model space.
typedef struct lb_reach_goal {
    lb_vec3 position, pole;
    bool has_pole;
    /// Where it is given, the end takes it whatever the settings say.
    lb_quat rotation;
    bool has_rotation;
} lb_reach_goal;

bool lb_reach_for(lb_reacher *reacher, int32_t chain, const lb_reach_goal *goal, lb_error *error);

/// A point out from a limb's knee or elbow, which as a pole keeps the way that it bends. The pose stays.
bool lb_find_pole(lb_reacher *reacher, int32_t chain, lb_vec3 *pole, lb_error *error);

/// Gives the rig this chain as its one constraint, and returns its id, or 0.
lb_id lb_register_reach_chain(lb_reacher *reacher, const lb_reach_chain *chain, bool matches_rotation, lb_error *error);

#endif
