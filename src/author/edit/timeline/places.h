// Finding what an operation on a composition acts on. A failure lists or suggests what there is.
#ifndef LB_AUTHOR_EDIT_TIMELINE_PLACES_H
#define LB_AUTHOR_EDIT_TIMELINE_PLACES_H

#include "author/composition/composition.h"
#include "author/edit/assets/items.h"
#include "author/edit/operation.h"

/// lb_edit_asset() for a document that is a composition's file.
lb_doc_composition *lb_edit_composition(lb_edit *edit);

/// The block of this name in that copy. Sets `layer` to its layer, unless that is NULL.
lb_comp_block *lb_edit_block(lb_edit *edit, const char *name, lb_comp_layer **layer);

/// The same with its layer, for several.
typedef struct lb_placed_block {
    lb_comp_layer *layer;
    lb_comp_block *block;
} lb_placed_block;

/// The blocks of these names, each once, in the composition's order. The list is in the edit's scratch.
lb_placed_block *lb_edit_blocks(lb_edit *edit, const char *const *names, int32_t name_count, int32_t *count);

/// A list of that copy, such as "layers". Its object is NULL on failure.
lb_member lb_edit_list(lb_edit *edit, const char *name);

/// The index in such a list of the item with this name, or LB_NONE. `kind` is what an error calls an item.
int32_t lb_edit_find(lb_edit *edit, const lb_member *list, const char *kind, const char *name);

/// The layer of this name.
lb_comp_layer *lb_edit_layer(lb_edit *edit, const char *name);

/// Appends a block with its defaults. Pointers to the layer's other blocks are then no longer valid.
lb_comp_block *lb_edit_append_block(lb_edit *edit, lb_comp_layer *layer);

/// lb_open_lone_clip() for that copy. It lasts as long as the edit's scratch.
const lb_document *lb_edit_lone_clip(lb_edit *edit, const char *reference);

/// The member that names the clip of a block that plays one, or NULL.
const char **lb_block_clip(lb_comp_block *block);

/// The blocks' names, to make further ones with.
bool lb_edit_block_names(lb_edit *edit, lb_name_map *names);

/// Enters a name, which is not copied, as taken.
bool lb_edit_take_name(lb_edit *edit, lb_name_map *names, const char *name);

/// `wanted`, or if that is taken the like of "Walk_2", which it enters. The result is in the document's arena.
const char *lb_edit_free_name(lb_edit *edit, lb_name_map *names, const char *wanted);

#endif
