// Changing a local transform by a motion that is given in the space above its parent.
#ifndef LB_AUTHOR_LOCAL_MOTION_H
#define LB_AUTHOR_LOCAL_MOTION_H

#include "author/model.h"

/// The local transform after the node turns about itself, and then moves. `parent` may mirror. The turn is exact unless
/// the parent's scale is uneven.
lb_transform lb_move_under(const lb_matrix *parent, lb_transform local, lb_quat turn, lb_vec3 shift);

/// The matrix that takes a node from `local` to `world`. False, and unchanged, if the node has no size.
bool lb_matrix_above(const lb_matrix *world, const lb_matrix *local, lb_matrix *above);

/// Whether `node` is `top` or lies under it, and so moves with it.
bool lb_hangs_from(const lb_model *model, int32_t node, int32_t top);

#endif
