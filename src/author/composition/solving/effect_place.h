// Where the effect of a block is, for a node that follows it.
#ifndef LB_AUTHOR_COMPOSITION_SOLVING_EFFECT_PLACE_H
#define LB_AUTHOR_COMPOSITION_SOLVING_EFFECT_PLACE_H

#include "author/composition/node.h"

typedef struct lb_effect_place {
    /// Of this one effect.
    lb_manifest *manifest;
    /// The seconds between which it exists. Either may be infinite.
    double from, until;
    /// For one that stands: the character at its start.
    const lb_matrix *model;
    lb_placement placement;
} lb_effect_place;

/// Finds the effect block of this name. Its socket is posed by what lies below the node that is being linked.
bool lb_link_effect_place(lb_effect_place *place, const char *name, const lb_node_linking *linking);

/// In the world, at the call's time. It works out the matrices of the call's pose.
lb_placement lb_effect_placement(const lb_effect_place *place, const lb_node_call *call);

#endif
