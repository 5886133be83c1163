#include "author/edit/assets/items.h"

#include <stdlib.h>
#include <string.h>

static int32_t *count_of(const lb_member *list) {
    return (int32_t *)((char *)list->object + list->field->count_offset);
}

int32_t lb_item_count(const lb_member *list) {
    return *count_of(list);
}

void *lb_item_at(const lb_member *list, int32_t index) {
    int32_t count;
    return (char *)lb_field_values(list->field, list->object, &count) +
           (size_t)index * lb_field_value_size(list->field);
}

const char *lb_item_name(const lb_member *list, int32_t index) {
    const lb_field *name = list->field->table ? lb_table_find(list->field->table, "name") : NULL;
    bool has_name = name && name->type == LB_FIELD_STRING && !name->is_list;
    return has_name ? *(const char **)((char *)lb_item_at(list, index) + name->offset) : NULL;
}

int32_t lb_find_named_item(const lb_member *list, const char *name) {
    for (int32_t i = 0; i < lb_item_count(list); i++) {
        const char *own = lb_item_name(list, i);
        if (own && strcmp(own, name) == 0) {
            return i;
        }
    }
    return LB_NONE;
}

bool lb_append_item(const lb_member *list, lb_error *error) {
    int32_t count;
    size_t size = lb_field_value_size(list->field);
    char *items = (char *)lb_field_values(list->field, list->object, &count);
    items = lb_arena_grow(list->arena, items, (size_t)count, size, error);
    if (!items) {
        return false;
    }
    memcpy((char *)list->object + list->field->offset, &items, sizeof items);
    memset(items + (size_t)count * size, 0, size);
    lb_field_init_value(list->field, items + (size_t)count * size);
    ++*count_of(list);
    return true;
}

// What follows the member's own name in that of something carried, or NULL if it belongs elsewhere.
static const char *place_within(const lb_member *member, const lb_carried *carried) {
    size_t length = strlen(member->carried_name);
    bool is_within = strncmp(carried->name, member->carried_name, length) == 0 && strchr("/", carried->name[length]);
    return is_within ? carried->name + length : NULL;
}

// Drops the unknown keys of one item, or with LB_NONE of the whole member.
static void forget_unknown_keys(const lb_member *member, int32_t index) {
    lb_carried_list *carrier = member->carrier;
    if (!carrier) {
        return;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < carrier->count; i++) {
        const char *place = place_within(member, &carrier->items[i]);
        carrier->items[kept] = carrier->items[i];
        kept += !place || (index != LB_NONE && (!place[0] || strtol(place + 1, NULL, 10) != index));
    }
    carrier->count = kept;
}

static bool move_unknown_keys(const lb_member *list, int32_t from, int32_t to, lb_error *error) {
    for (int32_t i = 0; list->carrier && i < list->carrier->count; i++) {
        lb_carried *carried = &list->carrier->items[i];
        const char *place = place_within(list, carried);
        if (!place || !place[0]) {
            continue;
        }
        char *rest;
        long old = strtol(place + 1, &rest, 10);
        long index = old == from ? to : old - (old > from && old <= to) + (old < from && old >= to);
        carried->name = lb_arena_format(list->arena, error, "%s/%ld%s", list->carried_name, index, rest);
        if (!carried->name) {
            return false;
        }
    }
    return true;
}

bool lb_move_item(const lb_member *list, int32_t from, int32_t to, lb_error *error) {
    size_t size = lb_field_value_size(list->field);
    const void *moved = lb_arena_copy(list->arena, lb_item_at(list, from), 1, size, error);
    if (!moved) {
        return false;
    }
    if (from < to) {
        memmove(lb_item_at(list, from), lb_item_at(list, from + 1), (size_t)(to - from) * size);
    } else {
        memmove(lb_item_at(list, to + 1), lb_item_at(list, to), (size_t)(from - to) * size);
    }
    memcpy(lb_item_at(list, to), moved, size);
    return move_unknown_keys(list, from, to, error);
}

bool lb_remove_item(const lb_member *list, int32_t index, lb_error *error) {
    forget_unknown_keys(list, index);
    if (!lb_move_item(list, index, lb_item_count(list) - 1, error)) {
        return false;
    }
    --*count_of(list);
    return true;
}

void lb_reset_member(const lb_member *member) {
    lb_table_init(&(const lb_table){.fields = member->field, .field_count = 1}, member->object);
    forget_unknown_keys(member, LB_NONE);
}
