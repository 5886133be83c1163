// Walking a struct by its table: defaults, validation and copies.
#include "core/fields.h"

#include "core/curve.h"
#include "core/hash.h"
#include "core/matrix.h"

#include <stdio.h>
#include <string.h>

#define POINTER_CAPACITY 256

size_t lb_field_value_size(const lb_field *field) {
    static const size_t sizes[] = {
        [LB_FIELD_BOOL] = sizeof(bool),        [LB_FIELD_INT] = sizeof(int32_t),
        [LB_FIELD_FLOAT] = sizeof(float),      [LB_FIELD_DOUBLE] = sizeof(double),
        [LB_FIELD_STRING] = sizeof(char *),    [LB_FIELD_CHOICE] = sizeof(lb_unit),
        [LB_FIELD_VEC3] = sizeof(lb_vec3),     [LB_FIELD_QUAT] = sizeof(lb_quat),
        [LB_FIELD_MOMENT] = sizeof(lb_moment), [LB_FIELD_MATRIX] = sizeof(lb_matrix),
        [LB_FIELD_BYTES] = sizeof(lb_bytes),   [LB_FIELD_CURVE] = sizeof(void *),
    };
    return field->type == LB_FIELD_STRUCT ? field->table->struct_size : sizes[field->type];
}

const void *lb_field_values(const lb_field *field, const void *object, int32_t *count) {
    const void *values = (const char *)object + field->offset;
    *count = 1;
    if (field->is_list) {
        memcpy(count, (const char *)object + field->count_offset, sizeof *count);
        memcpy(&values, values, sizeof values);
    }
    return values;
}

void lb_field_init_value(const lb_field *field, void *value) {
    if (field->type == LB_FIELD_STRUCT) {
        lb_table_init(field->table, value);
        return;
    }
    memset(value, 0, lb_field_value_size(field));
    if (field->initial) {
        lb_field alone = *field;
        alone.offset = 0;
        alone.is_list = alone.is_optional = false;
        lb_field_parse(&alone, field->initial, value, NULL);
    } else if (field->type == LB_FIELD_STRING) {
        *(const char **)value = "";
    } else if (field->type == LB_FIELD_QUAT) {
        *(lb_quat *)value = LB_QUAT_IDENTITY;
    } else if (field->type == LB_FIELD_MATRIX) {
        *(lb_matrix *)value = LB_MATRIX_IDENTITY;
    }
}

void lb_table_init(const lb_table *table, void *object) {
    char *base = object;
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (field->is_list) {
            memset(base + field->offset, 0, sizeof(void *));
            memset(base + field->count_offset, 0, sizeof(int32_t));
        } else {
            lb_field_init_value(field, base + field->offset);
        }
        if (field->is_optional) {
            *(bool *)(base + field->given_offset) = false;
        }
    }
}

const lb_field *lb_table_find(const lb_table *table, const char *name) {
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        size_t i = 0;
        while (name[i] && (name[i] == field->name[i] || (name[i] == '-' && field->name[i] == '_'))) {
            i++;
        }
        if (!name[i] && !field->name[i]) {
            return field;
        }
    }
    return NULL;
}

static bool is_same_value(const lb_field *field, const void *a, const void *b) {
    switch (field->type) {
    case LB_FIELD_STRUCT:
        return lb_table_equal(field->table, a, b);
    case LB_FIELD_STRING:
        return strcmp(*(const char *const *)a, *(const char *const *)b) == 0;
    case LB_FIELD_BYTES: {
        const lb_bytes *first = a, *second = b;
        return first->size == second->size && (first->size == 0 || memcmp(first->data, second->data, first->size) == 0);
    }
    case LB_FIELD_MOMENT:
        return ((const lb_moment *)a)->amount == ((const lb_moment *)b)->amount &&
               ((const lb_moment *)a)->in_frames == ((const lb_moment *)b)->in_frames;
    default:
        return memcmp(a, b, lb_field_value_size(field)) == 0;
    }
}

bool lb_field_equal(const lb_field *field, const void *a, const void *b) {
    int32_t count, other_count;
    const char *values = lb_field_values(field, a, &count), *others = lb_field_values(field, b, &other_count);
    bool is_same = count == other_count && lb_field_is_given(field, a) == lb_field_is_given(field, b);
    for (size_t i = 0, size = lb_field_value_size(field); is_same && i < (size_t)count; i++) {
        is_same = is_same_value(field, values + i * size, others + i * size);
    }
    return is_same;
}

bool lb_table_equal(const lb_table *table, const void *a, const void *b) {
    size_t i = 0;
    while (i < table->field_count && lb_field_equal(&table->fields[i], a, b)) {
        i++;
    }
    return i == table->field_count;
}

static uint64_t hash_value(const lb_field *field, const void *value, uint64_t hash) {
    switch (field->type) {
    case LB_FIELD_STRUCT:
        return lb_table_hash(field->table, value, hash);
    case LB_FIELD_STRING:
        return lb_hash(*(const char *const *)value, strlen(*(const char *const *)value) + 1, hash);
    default:
        return lb_hash(value, lb_field_value_size(field), hash);
    }
}

uint64_t lb_table_hash(const lb_table *table, const void *object, uint64_t hash) {
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        int32_t count;
        const char *values = lb_field_values(field, object, &count);
        count = lb_field_is_given(field, object) ? count : 0;
        hash = lb_hash(&count, sizeof count, hash);
        for (int32_t i = 0; i < count; i++) {
            hash = hash_value(field, values + (size_t)i * lb_field_value_size(field), hash);
        }
    }
    return hash;
}

bool lb_field_is_default(const lb_field *field, const void *object) {
    int32_t count;
    const void *value = lb_field_values(field, object, &count);
    if (field->is_list || field->is_optional) {
        return count == 0 || !lb_field_is_given(field, object);
    }
    if (field->type == LB_FIELD_STRUCT) {
        size_t i = 0;
        while (i < field->table->field_count && lb_field_is_default(&field->table->fields[i], value)) {
            i++;
        }
        return i == field->table->field_count;
    }
    union {
        lb_matrix largest;
        lb_moment moment;
        const char *string;
    } initial;
    lb_field_init_value(field, &initial);
    return is_same_value(field, value, &initial);
}

// Puts one more step before the JSON Pointer of a failure, on the way out from it.
static bool fail_under(const lb_field *field, int32_t index, char pointer[POINTER_CAPACITY]) {
    char inner[POINTER_CAPACITY];
    memcpy(inner, pointer, sizeof inner);
    if (field->is_list) {
        snprintf(pointer, POINTER_CAPACITY, "/%.40s/%d%.200s", field->name, index, inner);
    } else {
        snprintf(pointer, POINTER_CAPACITY, "/%.40s%.200s", field->name, inner);
    }
    return false;
}

static bool validate(const lb_table *table, const void *object, char pointer[POINTER_CAPACITY], lb_error *error) {
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        int32_t count;
        const char *values = lb_field_values(field, object, &count);
        if (count < 0 || (count > 0 && !values)) {
            lb_error_set(error, LB_ERROR_ARGUMENT, "the list has a count of %d, but no such items", count);
            return fail_under(field, 0, pointer);
        }
        for (int32_t i = 0; i < count && lb_field_is_given(field, object); i++) {
            const void *value = values + (size_t)i * lb_field_value_size(field);
            if (field->type == LB_FIELD_STRUCT ? !validate(field->table, value, pointer, error)
                                               : !lb_field_check_value(field, value, error)) {
                return fail_under(field, i, pointer);
            }
        }
    }
    return true;
}

bool lb_table_validate(const lb_table *table, const void *object, lb_error *error) {
    char pointer[POINTER_CAPACITY] = "";
    return validate(table, object, pointer, error) || lb_fail_in(error, "%s", pointer);
}

static bool own_value(const lb_field *field, void *value, lb_arena *arena, lb_error *error) {
    switch (field->type) {
    case LB_FIELD_STRING: {
        const char **string = value;
        *string = lb_arena_string(arena, *string, error);
        return *string != NULL;
    }
    case LB_FIELD_BYTES: {
        lb_bytes *bytes = value;
        bytes->data = (const uint8_t *)lb_arena_text(arena, (const char *)bytes->data, bytes->size, error);
        return bytes->data != NULL;
    }
    case LB_FIELD_CURVE: {
        const lb_curve *curve = *(const lb_curve **)value;
        return !curve || lb_curve_share(arena, curve, error);
    }
    case LB_FIELD_STRUCT:
        return lb_table_own(field->table, value, arena, error);
    default:
        return true;
    }
}

// Copies a list with the spare room that lb_arena_grow() expects.
static char *copy_list(const void *items, size_t count, size_t size, lb_arena *arena, lb_error *error) {
    size_t capacity = 1;
    while (capacity < count) {
        capacity *= 2;
    }
    char *copy = lb_arena_allocate(arena, capacity, size, error);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

bool lb_table_own(const lb_table *table, void *object, lb_arena *arena, lb_error *error) {
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        int32_t count;
        const void *items = lb_field_values(field, object, &count);
        size_t size = lb_field_value_size(field);
        char *values = (char *)object + field->offset;
        if (field->is_list) {
            values = count > 0 ? copy_list(items, (size_t)count, size, arena, error) : NULL;
            if (count > 0 && !values) {
                return false;
            }
            memcpy((char *)object + field->offset, &values, sizeof values);
        }
        for (int32_t i = 0; i < count; i++) {
            if (!own_value(field, values + (size_t)i * size, arena, error)) {
                return false;
            }
        }
    }
    return true;
}
