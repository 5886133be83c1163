// The definitions of the nodes in list.h.
#ifndef LB_AUTHOR_COMPOSITION_NODES_DEFS_H
#define LB_AUTHOR_COMPOSITION_NODES_DEFS_H

// Nodes that play clips.

// Nodes that solve.

// Nodes that steer.
#include "author/composition/nodes/trajectory.h"

// Effects.

#endif
