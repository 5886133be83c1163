// The rules of a composition that its tables cannot say, from the file alone.
#ifndef LB_AUTHOR_COMPOSITION_COMPOSITION_CHECK_H
#define LB_AUTHOR_COMPOSITION_COMPOSITION_CHECK_H

#include "author/context.h"
#include "core/arena.h"

/// `value` is an lb_doc_composition.
bool lb_check_composition(const void *value, lb_arena *scratch, const lb_context *context);

#endif
