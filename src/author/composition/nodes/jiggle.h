// The jiggle node: the runtime's jiggle, with its time curves on the block's clock.
#ifndef LB_AUTHOR_COMPOSITION_NODES_JIGGLE_H
#define LB_AUTHOR_COMPOSITION_NODES_JIGGLE_H

#include "author/composition/solving/overrides.h"
#include "limber/jiggle.h"

typedef struct lb_jiggle_node_def {
    LB_OVERRIDES(lb_jiggle_def);
    /// Of the rig. With "", all its jiggles, unless the node has joints of its own.
    const char *constraint;
    /// The seconds of the time curves at the block's start, and how many pass in a second.
    double curve_start, curve_speed;
} lb_jiggle_node_def;

#endif
