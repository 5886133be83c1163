#include "author/carried.h"
#include "author/stored_curve.h"
#include "core/matrix.h"
#include "core/names.h"
#include "core/number.h"
#include "io/base64.h"
#include "io/json/table.h"
#include <string.h>

#define MOST_WARNINGS 20

/// The struct that keeps unknown members for itself and for the structs inside it.
typedef struct carrier {
    lb_carried_list *list;
    size_t pointer_size;
} carrier;

typedef struct reader {
    const lb_context *context;
    /// `arena` is where values go: the caller's `owner`, or a scratch arena while a curve is read.
    lb_arena *owner, *arena;
    /// The JSON Pointer of what is being read. A failure leaves it at the fault.
    lb_buffer pointer;
    carrier carrier;
    const lb_curve *last_curve;
    int warning_count;
} reader;

static bool read_struct(reader *in, const json_t *json, const lb_table *table, void *object);

static bool mismatch(const reader *in, const json_t *json, const char *expected) {
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list", [JSON_STRING] = "a string", [JSON_INTEGER] = "a number",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "true",    [JSON_FALSE] = "false",     [JSON_NULL] = "null"};
    return lb_fail(in->context->error, LB_ERROR_INVALID, "expected %s, but found %s", expected,
                   kinds[json_typeof(json)]);
}

static bool read_floats(const reader *in, const json_t *json, size_t count, double factor, float *values) {
    bool is_sound = json_array_size(json) == count;
    for (size_t i = 0; is_sound && i < count; i++) {
        is_sound = json_is_number(json_array_get(json, i));
        values[i] = (float)(json_number_value(json_array_get(json, i)) * factor);
    }
    return is_sound || lb_fail(in->context->error, LB_ERROR_INVALID, "expected a list of %zu numbers", count);
}

static bool read_geometry(const reader *in, const json_t *json, const lb_field *field, void *value) {
    float numbers[16] = {0};
    size_t count = field->type == LB_FIELD_VEC3 ? 3 : field->type == LB_FIELD_QUAT ? 4 : 16;
    if (!read_floats(in, json, count, lb_unit_factor(field->unit), numbers)) {
        return false;
    }
    if (field->type == LB_FIELD_MATRIX) {
        *(lb_matrix *)value = lb_matrix_from_columns(numbers);
    } else {
        memcpy(value, numbers, count * sizeof(float));
    }
    return true;
}

static bool read_number(const reader *in, const json_t *json, const lb_field *field, void *value) {
    if (!json_is_number(json) && !(field->takes_bool && json_is_boolean(json))) {
        return mismatch(in, json, "a number");
    }
    double number = json_is_true(json) ? 1 : json_number_value(json) * lb_unit_factor(field->unit);
    if (field->type == LB_FIELD_FLOAT) {
        *(float *)value = (float)number;
    } else if (field->type == LB_FIELD_DOUBLE) {
        *(double *)value = number;
    } else if (field->type == LB_FIELD_MOMENT) {
        *(lb_moment *)value = (lb_moment){number, false};
    } else if (number >= INT32_MIN && number <= INT32_MAX && number == floor(number)) {
        *(int32_t *)value = (int32_t)number;
    } else {
        return lb_fail(in->context->error, LB_ERROR_INVALID, "expected a whole number that fits in 32 bits");
    }
    return true;
}

static bool read_string(const reader *in, const json_t *json, const lb_field *field, void *value) {
    lb_error *error = in->context->error;
    const char *text = json_string_value(json);
    char digits[LB_NUMBER_CAPACITY];
    if (field->takes_number && json_is_number(json)) {
        lb_format_double(json_number_value(json), digits);
        text = digits;
    }
    if (!text) {
        return mismatch(in, json, field->takes_number ? "a string or a number" : "a string");
    }
    if (field->type == LB_FIELD_BYTES) {
        return lb_base64_decode(text, json_string_length(json), in->arena, value, error);
    }
    if (field->type == LB_FIELD_STRING) {
        const char *copy = lb_arena_string(in->arena, text, error);
        *(const char **)value = copy ? copy : "";
        return copy != NULL;
    }
    // Choices, frames and lengths are spelled as in flags.
    lb_field alone = *field;
    alone.offset = 0;
    alone.is_list = alone.is_optional = false;
    return lb_field_parse(&alone, text, value, error);
}

static bool read_curve(reader *in, const json_t *json, lb_curve_place *place, const lb_curve **curve) {
    *curve = NULL;
    if (json_is_null(json)) {
        return true;
    }
    lb_arena *scratch = lb_arena_create(&in->context->allocator, in->context->error);
    lb_stored_curve stored = {0};
    in->arena = scratch;
    if (scratch && read_struct(in, json, &lb_stored_curve_table, &stored)) {
        *curve = lb_restore_curve(&stored, *place, in->last_curve, scratch, in->owner, in->context->error);
    }
    in->arena = in->owner;
    lb_arena_release(scratch);
    in->last_curve = place->sibling = *curve;
    return *curve != NULL;
}

static bool read_value(reader *in, const json_t *json, const lb_field *field, lb_curve_place *place, void *value) {
    bool done = false;
    switch (field->type) {
    case LB_FIELD_STRUCT:
        return read_struct(in, json, field->table, value);
    case LB_FIELD_CURVE:
        return read_curve(in, json, place, value);
    case LB_FIELD_BOOL:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json) || mismatch(in, json, "true or false");
    case LB_FIELD_INT:
    case LB_FIELD_FLOAT:
    case LB_FIELD_DOUBLE:
    case LB_FIELD_MOMENT:
        done =
            (json_is_string(json) && lb_field_takes_suffix(field) ? read_string : read_number)(in, json, field, value);
        break;
    case LB_FIELD_STRING:
    case LB_FIELD_CHOICE:
    case LB_FIELD_BYTES:
        done = read_string(in, json, field, value);
        break;
    case LB_FIELD_VEC3:
    case LB_FIELD_QUAT:
    case LB_FIELD_MATRIX:
        done = read_geometry(in, json, field, value);
        break;
    }
    return done && lb_field_check_value(field, value, in->context->error);
}

/// A carried list grows later, which only lb_carry()'s own arrays can.
static bool carry(const reader *in, const lb_carried *item) {
    if (item->name && strncmp(item->name, LB_UNKNOWN_MEMBERS, strlen(LB_UNKNOWN_MEMBERS)) == 0) {
        return lb_fail(in->context->error, LB_ERROR_INVALID,
                       "a name that begins \"" LB_UNKNOWN_MEMBERS "\" is reserved");
    }
    return lb_carry(in->carrier.list, in->owner, item->name, item->data, in->context->error);
}

static bool read_list(reader *in, const json_t *json, const lb_field *field, lb_curve_place *place, char *object) {
    lb_error *error = in->context->error;
    if (!json_is_array(json)) {
        return mismatch(in, json, "a list");
    }
    size_t count = json_array_size(json);
    size_t size = lb_field_value_size(field);
    if (count > INT32_MAX) {
        return lb_fail(error, LB_ERROR_LIMIT, "the list has more than %d items", INT32_MAX);
    }
    char *items = lb_arena_allocate(in->arena, count, size, error);
    if (!items) {
        return false;
    }
    bool is_carried = field->table == &lb_carried_table;
    size_t pointer_size = in->pointer.size;
    for (size_t i = 0; i < count; i++) {
        lb_buffer_printf(&in->pointer, "/%zu", i);
        lb_field_init_value(field, items + i * size);
        if (!read_value(in, json_array_get(json, i), field, place, items + i * size) ||
            (is_carried && !carry(in, (const lb_carried *)(items + i * size)))) {
            return false;
        }
        lb_buffer_truncate(&in->pointer, pointer_size);
    }
    if (!is_carried) {
        memcpy(object + field->offset, &items, sizeof items);
        *(int32_t *)(object + field->count_offset) = (int32_t)count;
    }
    return true;
}

static bool read_field(reader *in, const json_t *json, const lb_table *table, const lb_field *field, char *object) {
    const json_t *member = json_object_get(json, field->name);
    if (!member || json_is_null(member)) {
        return !field->required || lb_fail(in->context->error, LB_ERROR_INVALID, "\"%s\" is missing", field->name);
    }
    size_t pointer_size = in->pointer.size;
    lb_buffer_append_string(&in->pointer, "/");
    lb_buffer_append_string(&in->pointer, field->name);
    lb_curve_place place = {.unit = lb_curve_field_unit(table, field, object)};
    if (field->is_list ? !read_list(in, member, field, &place, object)
                       : !read_value(in, member, field, &place, object + field->offset)) {
        return false;
    }
    if (field->is_optional) {
        *(bool *)(object + field->given_offset) = true;
    }
    lb_buffer_truncate(&in->pointer, pointer_size);
    return true;
}

static void warn_of_key(reader *in, const lb_table *table, const char *key) {
    if (++in->warning_count > MOST_WARNINGS) {
        return;
    }
    lb_suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < table->field_count; i++) {
        lb_suggestion_offer(&suggestion, table->fields[i].name);
    }
    const char *best = suggestion.best;
    lb_note(in->context, LB_NOTE_WARNING, "%s%sunknown key \"%.80s\" has no effect%s%s%s",
            lb_buffer_string(&in->pointer), in->pointer.size ? ": " : "", key, best ? "; did you mean \"" : "",
            best ? best : "", best ? "\"?" : "");
}

static bool keep_unknown_members(reader *in, const json_t *json, const lb_table *table) {
    lb_error *error = in->context->error;
    lb_buffer text = lb_buffer_make(&in->context->allocator);
    lb_json_writer writer = lb_json_writer_make(&text, false);
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)json, key, value) {
        const lb_field *field = lb_table_find(table, key);
        if (field && strcmp(field->name, key) == 0) {
            continue;
        }
        if (writer.depth == 0) {
            lb_json_begin_object(&writer, LB_JSON_INLINE);
        }
        lb_json_tree(lb_json_key(&writer, key), value);
        // Editors read this key to find a schema.
        if (strcmp(key, "$schema") != 0) {
            warn_of_key(in, table, key);
        }
    }
    bool done = lb_buffer_check(&in->pointer, error);
    if (done && writer.depth > 0 && in->carrier.list) {
        lb_json_end_object(&writer);
        const char *inner = lb_buffer_string(&in->pointer) + in->carrier.pointer_size;
        const char *name = lb_arena_format(in->arena, error, LB_UNKNOWN_MEMBERS "%s", inner);
        done = name && lb_buffer_check(&text, error) &&
               lb_carry(in->carrier.list, in->owner, name, lb_buffer_bytes(&text), error);
    }
    lb_buffer_free(&text);
    return done;
}

// Recursion is as deep as the tables nest, whatever the input.
static bool read_struct(reader *in, const json_t *json, const lb_table *table, void *object) {
    if (!json_is_object(json)) {
        return mismatch(in, json, "an object");
    }
    carrier outer = in->carrier;
    const lb_field *carried = lb_table_find(table, "carried");
    if (carried) {
        in->carrier = (carrier){(lb_carried_list *)((char *)object + carried->offset), in->pointer.size};
    }
    // Warnings come first, since a misspelt key explains a missing one. Curves come last, since other fields give
    // their unit.
    bool done = keep_unknown_members(in, json, table);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; done && i < table->field_count; i++) {
            const lb_field *field = &table->fields[i];
            done = (field->type == LB_FIELD_CURVE) != pass || read_field(in, json, table, field, object);
        }
    }
    in->carrier = outer;
    return done;
}

bool lb_json_read_table(const json_t *json, const char *pointer, const lb_table *table, void *object, lb_arena *arena,
                        const lb_context *context) {
    reader in = {.context = context, .owner = arena, .arena = arena, .pointer = lb_buffer_make(&context->allocator)};
    lb_buffer_append_string(&in.pointer, pointer);
    bool done = read_struct(&in, json, table, object);
    if (!lb_buffer_check(&in.pointer, context->error)) {
        done = false;
    } else if (!done) {
        if (context->error->code == LB_ERROR_ARGUMENT) {
            context->error->code = LB_ERROR_INVALID;
        }
        if (in.pointer.size) {
            lb_error_prefix(context->error, "%s", lb_buffer_string(&in.pointer));
        }
    } else if (in.warning_count > MOST_WARNINGS) {
        lb_note(context, LB_NOTE_WARNING, "%d more unknown keys have no effect", in.warning_count - MOST_WARNINGS);
    }
    lb_buffer_free(&in.pointer);
    return done;
}
