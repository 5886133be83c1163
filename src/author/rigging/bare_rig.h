// A runtime rig on a model, for tools that solve with it.
#ifndef LB_AUTHOR_RIGGING_BARE_RIG_H
#define LB_AUTHOR_RIGGING_BARE_RIG_H

#include "author/model.h"
#include "limber/rig.h"

/// A rig with no constraints, and its skeleton, which has no clips' curves. Both live as long as `arena`.
lb_rig *lb_new_bare_rig(const lb_model *model, lb_arena *arena, const lb_skeleton **skeleton, lb_error *error);

#endif
