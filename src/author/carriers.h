// The nodes that a character's travel goes on, when it becomes part of a pose.
#ifndef LB_AUTHOR_CARRIERS_H
#define LB_AUTHOR_CARRIERS_H

#include "author/document.h"

/// By node: whether it moves with the character, and no node above it does. `chosen`, unless it is LB_NONE, is one.
/// `root`, which may be NULL, is set to that, or else to the one with most under it. NULL on failure.
const bool *lb_find_carriers(const lb_document *character, int32_t chosen, int32_t *root, lb_arena *arena,
                             lb_error *error);

#endif
