// The foot IK node: the runtime's foot solver, on the triangles of the composition's objects.
#ifndef LB_AUTHOR_COMPOSITION_NODES_FOOT_IK_H
#define LB_AUTHOR_COMPOSITION_NODES_FOOT_IK_H

#include "author/composition/solving/overrides.h"
#include "limber/feet.h"

typedef struct lb_foot_ik_def {
    LB_OVERRIDES(lb_feet_def);
    /// Of the rig. With "", its first feet, unless the node has legs of its own.
    const char *constraint;
    /// Whether it also stands the character on the ground, as a game does for the solver.
    bool follow_ground;
} lb_foot_ik_def;

#endif
