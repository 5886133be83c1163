// Structs to and from JSON, by their field tables.
#ifndef LB_IO_JSON_TABLE_H
#define LB_IO_JSON_TABLE_H

#include "author/carried.h"
#include "author/context.h"
#include "core/fields.h"
#include "io/json/tree.h"

/// Sets the fields that `json` has in `object`, which already holds its defaults, and checks them. Strings, lists and
/// curves go to `arena`. `pointer` is the JSON Pointer of `json`, with which errors begin. An unknown key is
/// a warning.
bool lb_json_read_table(const json_t *json, const char *pointer, const lb_table *table, void *object, lb_arena *arena,
                        const lb_context *context);

/// Writes the fields that are required or differ from their defaults, as members of the open object.
void lb_json_write_fields(lb_json_writer *writer, const lb_table *table, const void *object);

/// Writes one value of a field, in the unit that text uses.
void lb_json_write_value(lb_json_writer *writer, const lb_field *field, const void *value);

#endif
