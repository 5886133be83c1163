#include "session/journal/coder.h"

#include "core/hash.h"

#include <string.h>

/// From this size on an array is a piece of its own, so that equal ones are stored once.
#define LEAST_PIECE_SIZE 256
/// Tables may hold themselves.
#define DEEPEST_TABLE 6

static lb_bytes take(st_coder *coder, lb_bytes *from, size_t size) {
    if (st_is_sound(coder) && (!from->data || from->size < size)) {
        lb_error_set(coder->error, LB_ERROR_INVALID, "it is damaged");
    }
    if (!st_is_sound(coder)) {
        return (lb_bytes){0};
    }
    lb_bytes taken = {from->data, size};
    *from = (lb_bytes){from->data + size, from->size - size};
    return taken;
}

void st_code_bytes(st_coder *coder, void *data, size_t size) {
    if (!st_is_reading(coder)) {
        lb_buffer_append(&coder->piece, data, size);
        return;
    }
    lb_bytes taken = take(coder, &coder->rest, size);
    if (taken.data) {
        memcpy(data, taken.data, size);
    } else {
        memset(data, 0, size);
    }
}

lb_bytes st_code_span(st_coder *coder, lb_bytes bytes) {
    if (bytes.size < LEAST_PIECE_SIZE && st_is_reading(coder)) {
        return take(coder, &coder->rest, bytes.size);
    }
    if (bytes.size < LEAST_PIECE_SIZE) {
        lb_buffer_append(&coder->piece, bytes.data, bytes.size);
        return bytes;
    }
    uint64_t place = st_is_reading(coder) ? 0 : st_store_put(coder->store, bytes);
    st_code_bytes(coder, &place, sizeof place);
    lb_bytes piece = st_store_piece(coder->file, place);
    return st_is_reading(coder) ? take(coder, &piece, bytes.size) : bytes;
}

size_t st_code_array(st_coder *coder, const void *pointer, int64_t count, size_t size) {
    const uint8_t *items;
    memcpy(&items, pointer, sizeof items);
    if (!items || count < 0) {
        return 0;
    }
    lb_bytes bytes = st_code_span(coder, (lb_bytes){items, (size_t)count * size});
    if (st_is_reading(coder)) {
        // Carried data and strings are followed by a zero byte.
        items =
            bytes.data ? (void *)lb_arena_text(coder->arena, (const char *)bytes.data, bytes.size, coder->error) : NULL;
        memcpy((void *)pointer, &items, sizeof items);
    }
    return items ? (size_t)count : 0;
}

void st_code_string(st_coder *coder, const char *const *string) {
    int64_t length = st_is_reading(coder) || !*string ? -1 : (int64_t)strlen(*string);
    st_code_bytes(coder, &length, sizeof length);
    if (st_is_reading(coder)) {
        *(const char **)string = length < 0 ? NULL : "";
    }
    st_code_array(coder, string, length, 1);
}

static void code_value(st_coder *coder, const lb_field *field, const void *value) {
    if (field->type == LB_FIELD_STRING) {
        st_code_string(coder, value);
    } else if (field->type == LB_FIELD_BYTES) {
        const lb_bytes *bytes = value;
        ST_CODE_ARRAY(coder, bytes->data, (int64_t)bytes->size);
    } else if (field->type == LB_FIELD_STRUCT) {
        st_code_fields(coder, field->table, value);
    } else if (field->type == LB_FIELD_CURVE && *(const lb_curve *const *)value) {
        const lb_curve *curve = st_code_shared(coder, *(const lb_curve *const *)value, st_code_curve);
        if (st_is_reading(coder)) {
            *(const lb_curve **)value = curve;
        }
    }
}

void st_code_fields(st_coder *coder, const lb_table *table, const void *object) {
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        int32_t count;
        size_t size = lb_field_value_size(field);
        lb_field_values(field, object, &count);
        size_t coded = field->is_list ? st_code_array(coder, (const char *)object + field->offset, count, size) : 1;
        const char *values = lb_field_values(field, object, &count);
        for (size_t i = 0; i < coded && st_is_sound(coder); i++) {
            code_value(coder, field, values + i * size);
        }
    }
}

static uint64_t hash_layout(const lb_table *table, int depth, uint64_t hash) {
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        const uint64_t facts[] = {table->struct_size, field->offset, field->type, field->count_offset};
        hash = lb_hash(facts, sizeof facts, lb_hash(field->name, strlen(field->name), hash));
        hash = field->type == LB_FIELD_STRUCT && depth > 0 ? hash_layout(field->table, depth - 1, hash) : hash;
    }
    return hash;
}

uint64_t st_layout_of(const lb_table *table) {
    return hash_layout(table, DEEPEST_TABLE, 0);
}

void st_code_layout(st_coder *coder, uint64_t layout) {
    uint64_t stored = layout;
    st_code_bytes(coder, &stored, sizeof stored);
    if (st_is_sound(coder) && stored != layout) {
        lb_error_set(coder->error, LB_ERROR_UNSUPPORTED, "another version of the studio wrote it, and can recover it");
    }
}

static const void *read_shared(st_coder *coder, const void *(*code)(st_coder *, const void *)) {
    uint64_t place;
    st_code_bytes(coder, &place, sizeof place);
    lb_bytes rest = coder->rest;
    lb_arena *arena = coder->arena;
    coder->rest = st_store_piece(coder->file, place);
    const void *object = st_is_sound(coder) ? code(coder, NULL) : NULL;
    coder->rest = rest;
    coder->arena = arena;
    return st_is_sound(coder) ? object : NULL;
}

const void *st_code_shared(st_coder *coder, const void *object, const void *(*code)(st_coder *, const void *)) {
    if (st_is_reading(coder)) {
        return read_shared(coder, code);
    }
    const uint64_t *known = g_hash_table_lookup(coder->earlier, object);
    uint64_t place = known ? *known : 0;
    if (!known && st_is_sound(coder)) {
        lb_buffer outer = coder->piece;
        coder->piece = lb_buffer_make(NULL);
        code(coder, object);
        place = lb_buffer_check(&coder->piece, coder->error)
                    ? st_store_put(coder->store, lb_buffer_bytes(&coder->piece))
                    : 0;
        lb_buffer_free(&coder->piece);
        coder->piece = outer;
    }
    g_hash_table_insert(coder->places, (void *)object, g_memdup2(&place, sizeof place));
    st_code_bytes(coder, &place, sizeof place);
    return object;
}
