// Finding what an operation on a composition acts on. A failure lists or suggests what there is.
#ifndef LB_AUTHOR_EDIT_TIMELINE_PLACES_H
#define LB_AUTHOR_EDIT_TIMELINE_PLACES_H

#include "author/composition/composition.h"
#include "author/edit/operation.h"

/// lb_edit_asset() for a document that is a composition's file.
lb_doc_composition *lb_edit_composition(lb_edit *edit);

/// The block of this name in that copy. Sets `layer` to its layer, unless that is NULL.
lb_comp_block *lb_edit_block(lb_edit *edit, const char *name, lb_comp_layer **layer);

#endif
