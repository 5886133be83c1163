// Changing a struct at a JSON Pointer, by its table. A pointer is that of the file, but its first slash may be left
// out, and an item that has a name may be called by it. Each error begins with the pointer.
#ifndef LB_AUTHOR_EDIT_ASSETS_POINTERS_H
#define LB_AUTHOR_EDIT_ASSETS_POINTERS_H

#include "core/fields.h"

/// What pointers start from. It is a copy from lb_table_own(), and gets new parts from `arena`.
typedef struct lb_pointer_root {
    const lb_table *table;
    void *object;
    lb_arena *arena;
} lb_pointer_root;

/// Sets a value from its spelling as a flag. A list of plain values takes them joined by commas. Whatever is on the way
/// is made: an optional object, a curve, and the item at "-" or at a list's length.
bool lb_set_at_pointer(lb_pointer_root root, const char *pointer, const char *text, lb_error *error);

/// Puts an item with its defaults before the one at the pointer, or at the end of the list there; or gives an optional
/// member. Each setting is "POINTER=VALUE" from the new thing, or for a plain item its value.
bool lb_add_at_pointer(lb_pointer_root root, const char *pointer, const char *const *settings, int32_t count,
                       lb_error *error);

/// Removes an item, or gives a member its default. Removing a curve's last key removes the curve.
bool lb_remove_at_pointer(lb_pointer_root root, const char *pointer, lb_error *error);

/// Moves an item so that it has this index.
bool lb_move_at_pointer(lb_pointer_root root, const char *pointer, int32_t index, lb_error *error);

/// lb_set_at_pointer() for each "POINTER=VALUE" in turn. They start from `base`, which may be "".
bool lb_apply_settings(lb_pointer_root root, const char *base, const char *const *settings, int32_t count,
                       lb_error *error);

#endif
