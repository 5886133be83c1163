// Adding, moving and removing the items of a list that a field describes.
#ifndef LB_AUTHOR_EDIT_ASSETS_ITEMS_H
#define LB_AUTHOR_EDIT_ASSETS_ITEMS_H

#include "author/carried.h"

/// A member of a copy from lb_table_own().
typedef struct lb_member {
    const lb_field *field;
    void *object;
    lb_arena *arena;
    /// What holds the unknown keys of its items, or NULL; and the member's name there, as LB_UNKNOWN_MEMBERS has it.
    lb_carried_list *carrier;
    const char *carried_name;
} lb_member;

int32_t lb_item_count(const lb_member *list);

/// Of a member that is no list, index 0 is its value.
void *lb_item_at(const lb_member *list, int32_t index);

/// The index of the first item whose "name" this is, or LB_NONE.
int32_t lb_find_named_item(const lb_member *list, const char *name);

/// The item's "name", or NULL if its table has none.
const char *lb_item_name(const lb_member *list, int32_t index);

/// Appends an item with its defaults.
bool lb_append_item(const lb_member *list, lb_error *error);

bool lb_move_item(const lb_member *list, int32_t from, int32_t to, lb_error *error);
bool lb_remove_item(const lb_member *list, int32_t index, lb_error *error);

/// Gives the member its default.
void lb_reset_member(const lb_member *member);

#endif
