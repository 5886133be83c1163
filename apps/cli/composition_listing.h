// A composition's timeline, as `limber info` shows it.
#ifndef LB_CLI_COMPOSITION_LISTING_H
#define LB_CLI_COMPOSITION_LISTING_H

#include "author/composition/composition.h"

void lb_list_composition(const lb_doc_composition *composition, lb_buffer *out);

#endif
