// The nodes that a character's travel goes on, when it becomes part of a pose.
#ifndef LB_AUTHOR_CARRIERS_H
#define LB_AUTHOR_CARRIERS_H

#include "author/document.h"
#include "author/keying/overwrite.h"
#include "limber/animator.h"

/// By node: whether it moves with the character, and no node above it does. `chosen`, unless it is LB_NONE, is one.
/// `root`, which may be NULL, is set to that, or else to the one with most under it. NULL on failure.
const bool *lb_find_carriers(const lb_document *character, int32_t chosen, int32_t *root, lb_arena *arena,
                             lb_error *error);

/// Moves the nodes that `carries` marks in model space, by one move for each time. None may be above another.
bool lb_carry_nodes(lb_doc_clip *clip, const lb_model *model, const bool *carries, lb_sample_times times,
                    const lb_placement *moves, lb_arena *scratch, lb_error *error);

#endif
