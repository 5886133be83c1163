// The look-at node: the runtime's aim, at objects, effects and places near the character.
#ifndef LB_AUTHOR_COMPOSITION_NODES_LOOK_AT_H
#define LB_AUTHOR_COMPOSITION_NODES_LOOK_AT_H

#include "author/composition/solving/overrides.h"
#include "limber/aim.h"

#define LB_MOST_LOOK_TARGETS 64

typedef struct lb_look_target {
    /// An object, or an effect's block. With neither, the character.
    const char *object, *effect;
    /// Metres, along its axes.
    lb_vec3 offset;
    float weight;
    /// The seconds that it takes to count once its effect begins, and to stop counting once that ends.
    float fade;
} lb_look_target;

typedef struct lb_look_at_def {
    LB_OVERRIDES(lb_aim_def);
    /// Of the rig. With "", its first aim, unless the node has joints of its own.
    const char *constraint;
    lb_look_target *targets;
    int32_t target_count;
    /// These multiply the turns of the chain's last two joints, and of those before them.
    float head_weight, spine_weight;
} lb_look_at_def;

#endif
