// The definitions of the nodes in list.h.
#ifndef LB_AUTHOR_COMPOSITION_NODES_DEFS_H
#define LB_AUTHOR_COMPOSITION_NODES_DEFS_H

// Nodes that play clips.
#include "author/composition/nodes/clip.h"
#include "author/composition/nodes/pose.h"
#include "author/composition/nodes/transform.h"

// Nodes that solve.
#include "author/composition/nodes/foot_ik.h"
#include "author/composition/nodes/ik.h"
#include "author/composition/nodes/jiggle.h"
#include "author/composition/nodes/look_at.h"

// Nodes that steer.
#include "author/composition/nodes/trajectory.h"

// Effects.
#include "author/composition/nodes/effect.h"

#endif
