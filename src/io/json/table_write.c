#include "author/carried.h"
#include "author/stored_curve.h"
#include "core/name_map.h"
#include "core/number.h"
#include "io/json/table.h"
#include <string.h>

/// In a carrier's map, a place that has no unknown members itself, but has some further in.
#define ON_THE_WAY (-2)

/// The unknown members that the nearest struct with a `carried` field holds, by their owner's JSON Pointer from it.
typedef struct carrier {
    const lb_carried *items;
    /// Its arena is NULL if there are none.
    lb_name_map places;
    lb_buffer pointer;
} carrier;

static void write_members(lb_json_writer *out, const lb_table *table, const void *object, carrier *unknown);

static bool holds_unknown_members(const lb_carried *item) {
    return strncmp(item->name, LB_UNKNOWN_MEMBERS, strlen(LB_UNKNOWN_MEMBERS)) == 0;
}

static bool list_places(carrier *unknown, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!holds_unknown_members(&unknown->items[i])) {
            continue;
        }
        if (!unknown->places.arena) {
            unknown->places.arena = lb_arena_create(&unknown->pointer.allocator, NULL);
        }
        const char *place = unknown->items[i].name + strlen(LB_UNKNOWN_MEMBERS);
        // No table nests so deep that a real pointer passes this length.
        for (size_t length = 0; length < 256; length++) {
            if (place[length] && place[length] != '/') {
                continue;
            }
            char *part = unknown->places.arena ? lb_arena_text(unknown->places.arena, place, length, NULL) : NULL;
            int32_t *slot = part ? lb_name_map_slot(&unknown->places, part, NULL) : NULL;
            if (!slot) {
                return false;
            }
            if (!place[length]) {
                *slot = i;
                break;
            }
            *slot = *slot == LB_NONE ? ON_THE_WAY : *slot;
        }
    }
    return true;
}

/// Extends the carrier's pointer by a name or, if that is NULL, an index. Returns its size before.
static size_t enter(carrier *unknown, const char *name, int32_t index) {
    size_t size = unknown->pointer.size;
    if (unknown->places.arena && name) {
        lb_buffer_printf(&unknown->pointer, "/%s", name);
    } else if (unknown->places.arena) {
        lb_buffer_printf(&unknown->pointer, "/%d", index);
    }
    return size;
}

static int32_t find_here(const carrier *unknown) {
    return unknown->places.arena ? lb_name_map_find(&unknown->places, lb_buffer_string(&unknown->pointer)) : LB_NONE;
}

static void write_unknown_members(lb_json_writer *out, const lb_table *table, const carrier *unknown) {
    int32_t index = find_here(unknown);
    if (index < 0) {
        return;
    }
    lb_error error = {0};
    json_t *members = lb_json_parse(unknown->items[index].data, unknown->places.arena, &error);
    out->out->failed |= !members && error.code == LB_ERROR_MEMORY;
    const char *key;
    json_t *value;
    json_object_foreach(members, key, value) {
        const lb_field *field = lb_table_find(table, key);
        if (!field || strcmp(field->name, key) != 0) {
            lb_json_tree(lb_json_key(out, key), value);
        }
    }
}

/// A struct takes one line unless it, or a struct in it, holds curves, blocks or lists.
static lb_json_style choose_style(const lb_table *table, const void *object) {
    for (size_t i = 0; i < table->field_count; i++) {
        const lb_field *field = &table->fields[i];
        bool is_long = field->is_list || field->type == LB_FIELD_CURVE || field->type == LB_FIELD_BYTES;
        is_long = is_long || (field->type == LB_FIELD_STRUCT && !lb_field_is_default(field, object) &&
                              choose_style(field->table, (const char *)object + field->offset) == LB_JSON_BLOCK);
        if (is_long && field->table != &lb_carried_table && !lb_field_is_default(field, object)) {
            return LB_JSON_BLOCK;
        }
    }
    return LB_JSON_INLINE;
}

static void write_struct(lb_json_writer *out, const lb_table *table, const void *object, carrier *unknown) {
    lb_json_begin_object(out, choose_style(table, object));
    write_members(out, table, object, unknown);
    lb_json_end_object(out);
}

static void write_curve(lb_json_writer *out, const lb_curve *curve, lb_curve_place *place, carrier *unknown) {
    if (!curve) {
        lb_json_null(out);
        return;
    }
    size_t size = enter(unknown, "keys", 0);
    bool as_text = find_here(unknown) != LB_NONE;
    lb_buffer_truncate(&unknown->pointer, size);
    lb_arena *scratch = lb_arena_create(&out->out->allocator, NULL);
    lb_stored_curve stored;
    if (scratch && lb_store_curve(curve, *place, as_text, scratch, &stored, NULL)) {
        write_struct(out, &lb_stored_curve_table, &stored, unknown);
    } else {
        out->out->failed = true;
    }
    lb_arena_release(scratch);
    place->sibling = curve;
}

static void write_moment(lb_json_writer *out, lb_moment moment) {
    if (!moment.in_frames) {
        lb_json_double(out, moment.amount);
        return;
    }
    char text[LB_NUMBER_CAPACITY];
    size_t length = lb_format_double(moment.amount, text);
    text[length] = 'f';
    lb_json_text(out, text, length + 1);
}

static void write_floats(lb_json_writer *out, const float *values, size_t count, double factor) {
    lb_json_begin_array(out, LB_JSON_INLINE);
    for (size_t i = 0; i < count; i++) {
        lb_json_double(out, lb_shortest_in_unit(values[i], factor, true));
    }
    lb_json_end_array(out);
}

static void write_value(lb_json_writer *out, const lb_field *field, const void *value, lb_curve_place *place,
                        carrier *unknown) {
    double factor = lb_unit_factor(field->unit);
    float floats[16];
    switch (field->type) {
    case LB_FIELD_BOOL:
        lb_json_bool(out, *(const bool *)value);
        break;
    case LB_FIELD_INT:
        lb_json_int(out, *(const int32_t *)value);
        break;
    case LB_FIELD_FLOAT:
        lb_json_double(out, lb_shortest_in_unit(*(const float *)value, factor, true));
        break;
    case LB_FIELD_DOUBLE:
        lb_json_double(out, lb_shortest_in_unit(*(const double *)value, factor, false));
        break;
    case LB_FIELD_STRING:
        lb_json_string(out, *(const char *const *)value);
        break;
    case LB_FIELD_CHOICE:
        lb_json_string(out, field->choices[*(const int *)value]);
        break;
    case LB_FIELD_VEC3:
    case LB_FIELD_QUAT:
        memcpy(floats, value, lb_field_value_size(field));
        write_floats(out, floats, field->type == LB_FIELD_VEC3 ? 3 : 4, factor);
        break;
    case LB_FIELD_MOMENT:
        write_moment(out, *(const lb_moment *)value);
        break;
    case LB_FIELD_MATRIX:
        lb_matrix_to_columns(value, floats);
        lb_json_floats(out, floats, 16);
        break;
    case LB_FIELD_BYTES:
        lb_json_base64(out, "", *(const lb_bytes *)value);
        break;
    case LB_FIELD_CURVE:
        write_curve(out, *(const lb_curve *const *)value, place, unknown);
        break;
    case LB_FIELD_STRUCT:
        write_struct(out, field->table, value, unknown);
        break;
    }
}

static void write_list(lb_json_writer *out, const lb_field *field, const void *object, lb_curve_place *place,
                       carrier *unknown) {
    int32_t count;
    const char *item = lb_field_values(field, object, &count);
    lb_json_begin_array(out, field->type <= LB_FIELD_CHOICE ? LB_JSON_INLINE : LB_JSON_BLOCK);
    for (int32_t i = 0; i < count; i++, item += lb_field_value_size(field)) {
        if (field->table != &lb_carried_table || !holds_unknown_members((const lb_carried *)item)) {
            size_t size = enter(unknown, NULL, i);
            write_value(out, field, item, place, unknown);
            lb_buffer_truncate(&unknown->pointer, size);
        }
    }
    lb_json_end_array(out);
}

static bool is_worth_writing(const lb_field *field, const void *object, const carrier *unknown) {
    if (field->table == &lb_carried_table) {
        int32_t count;
        const lb_carried *items = lb_field_values(field, object, &count);
        while (count > 0 && holds_unknown_members(&items[count - 1])) {
            count--;
        }
        return count > 0;
    }
    bool has_unknown_members = field->type == LB_FIELD_STRUCT && find_here(unknown) != LB_NONE;
    return field->required || has_unknown_members || !lb_field_is_default(field, object);
}

static void write_described_members(lb_json_writer *out, const lb_table *table, const void *object, carrier *unknown) {
    for (size_t i = 0; i < table->field_count; i++) {
        const lb_field *field = &table->fields[i];
        size_t size = enter(unknown, field->name, 0);
        if (is_worth_writing(field, object, unknown)) {
            lb_curve_place place = {.unit = lb_curve_field_unit(table, field, object)};
            lb_json_key(out, field->name);
            if (field->is_list) {
                write_list(out, field, object, &place, unknown);
            } else {
                write_value(out, field, (const char *)object + field->offset, &place, unknown);
            }
        }
        lb_buffer_truncate(&unknown->pointer, size);
    }
    write_unknown_members(out, table, unknown);
}

static void write_members(lb_json_writer *out, const lb_table *table, const void *object, carrier *unknown) {
    const lb_field *carried = lb_table_find(table, "carried");
    if (!carried) {
        write_described_members(out, table, object, unknown);
        return;
    }
    int32_t count;
    carrier own = {.items = lb_field_values(carried, object, &count), .pointer = lb_buffer_make(&out->out->allocator)};
    bool listed = list_places(&own, count);
    write_described_members(out, table, object, &own);
    out->out->failed |= !listed || own.pointer.failed;
    lb_buffer_free(&own.pointer);
    lb_arena_release(own.places.arena);
}

void lb_json_write_fields(lb_json_writer *writer, const lb_table *table, const void *object) {
    write_members(writer, table, object, &(carrier){0});
}

void lb_json_write_value(lb_json_writer *writer, const lb_field *field, const void *value) {
    write_value(writer, field, value, &(lb_curve_place){.unit = field->unit}, &(carrier){0});
}
