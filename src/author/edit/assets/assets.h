// Operations on any asset that a table describes.
#ifndef LB_AUTHOR_EDIT_ASSETS_ASSETS_H
#define LB_AUTHOR_EDIT_ASSETS_ASSETS_H

#include "author/assets/asset.h"
#include "author/edit/assets/pointers.h"
#include "author/edit/operation.h"

extern const lb_operation lb_new_asset_operation, lb_set_field_operation, lb_add_item_operation, lb_move_item_operation,
    lb_remove_field_operation;

/// The row for members `const char **set` and `int32_t set_count`.
#define LB_SETTINGS_FIELD(owner, whose)                                                                                \
    {                                                                                                                  \
        LB_LIST(owner, set, set_count, STRING),                                                                        \
            .help = "FIELD=VALUE, for a field of " whose " or a JSON Pointer into it."                                 \
    }

/// lb_edit_asset(), for pointers. Its object is NULL on failure.
lb_pointer_root lb_edit_root(lb_edit *edit);

/// Makes the document an asset's, which lies beside the document's own file. Returns lb_edit_asset().
void *lb_edit_new_asset(lb_edit *edit, const lb_asset_type *type);

/// A reference as typed, from the working folder, as the asset must hold it. "" and "#NAME" stay as they are, and
/// any other file must be there. The result is in the document's arena.
const char *lb_edit_stored_reference(lb_edit *edit, const char *typed);

#endif
