// What a reader did not understand, kept so that saving in the same format loses nothing.
#ifndef LB_AUTHOR_CARRIED_H
#define LB_AUTHOR_CARRIED_H

#include "core/fields.h"

typedef struct lb_carried {
    /// Begins with its format, as in "gltf.json". Only that format's reader and writer look inside.
    const char *name;
    lb_bytes data;
} lb_carried;

typedef struct lb_carried_list {
    lb_carried *items;
    int32_t count;
} lb_carried_list;

/// Members that no field describes are carried by the nearest struct that has a `carried` field, as one JSON object
/// named this and the JSON Pointer from that struct to their owner. Writing puts them back.
#define LB_UNKNOWN_MEMBERS "json:"

extern const lb_table lb_carried_table;

/// The row for a member `lb_carried_list carried`.
#define LB_CARRIED_FIELD(owner)                                                                                        \
    {                                                                                                                  \
        .name = "carried", .type = LB_FIELD_STRUCT, .offset = offsetof(owner, carried.items), .is_list = true,         \
        .count_offset = offsetof(owner, carried.count), .table = &lb_carried_table,                                    \
        .help = "Data of the source's format that Limber keeps without reading."                                       \
    }

/// Copies the name and the bytes to `arena`, with a zero byte after them, and lists them.
bool lb_carry(lb_carried_list *list, lb_arena *arena, const char *name, lb_bytes data, lb_error *error);

/// The data of this name. Its pointer is NULL if there is none.
lb_bytes lb_carried_find(const lb_carried_list *list, const char *name);

#endif
