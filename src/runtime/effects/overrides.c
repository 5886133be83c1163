#include "runtime/effects/overrides.h"

#include "core/definition.h"
#include "core/ramp.h"
#include "runtime/spline/spline.h"

#include <stdlib.h>
#include <string.h>

// The definition comes first in an entry, so its offsets serve for both.
#define FIELD(member, type, ...)                                                                                       \
    {LB_FIELD(lb_effect_def, member, type), .is_optional = true,                                                       \
     .given_offset = offsetof(lb_override_entry, given.member), __VA_ARGS__},
#define LIST(member, count, ...) {LB_LIST(lb_effect_def, member, count, STRUCT), __VA_ARGS__},
#define CURVE(member, sentence) {LB_RAMP_FIELD(lb_effect_def, member), .help = (sentence)},

static const lb_field entry_fields[] = {{LB_FIELD(lb_override_entry, effect, STRING), .required = true,
                                         .help = "The name of an effect, or of a group of them, in any manifest."},
                                        LB_EFFECT_PARAMETERS(FIELD, LIST, CURVE)};
static const lb_table entry_table = LB_TABLE("effect_override", lb_override_entry, entry_fields,
                                             "Fields that an effect has in place of its own. It keeps the others.");
_Static_assert(LB_COUNT_OF(entry_fields) <= 64, "an override has a bit for each field");

static const lb_field fields[] = {
    {LB_FIELD(lb_registry_file, name, STRING), .help = "What the game knows it by. Without it, the NAME of its file."},
    {LB_LIST(lb_registry_file, overrides, override_count, STRUCT), .table = &entry_table,
     .help = "Of two that give one field, the later counts, and one for an effect comes after any for its group."},
};
const lb_table lb_registry_table =
    LB_TABLE("registry", lb_registry_file, fields, "Overrides for the effects of every manifest.");

static bool check_entry(const lb_override_entry *entry, lb_error *error) {
    return lb_table_validate(&entry_table, entry, error) && lb_check_effect_parts(&entry->def, error) &&
           (entry->effect[0] || lb_fail(error, LB_ERROR_INVALID, "/effect: it names none"));
}

bool lb_check_registry(const lb_registry_file *file, lb_error *error) {
    if (file->override_count > LB_MOST_EFFECTS) {
        return lb_fail(error, LB_ERROR_LIMIT, "/overrides: there are at most %d", LB_MOST_EFFECTS);
    }
    for (int32_t i = 0; i < file->override_count; i++) {
        if (!check_entry(&file->overrides[i], error)) {
            return lb_fail_under(error, "/overrides/%d", i);
        }
    }
    return true;
}

static uint64_t bit_of(const lb_field *field) {
    return (uint64_t)1 << (field - entry_fields);
}

static uint64_t given_fields(const lb_override_entry *entry) {
    uint64_t given = 0;
    for (const lb_field *field = entry_fields + 1; field < entry_fields + LB_COUNT_OF(entry_fields); field++) {
        given |= lb_field_is_default(field, entry) ? 0 : bit_of(field);
    }
    return given;
}

static bool link_entry(lb_linked_override *linked, const lb_override_entry *entry, const lb_skeleton *skeleton,
                       lb_arena *arena, lb_error *error) {
    static const char *const asset_fields[] = {"sound", "source", "system", "graph", "model", "tag"};
    lb_effect_def def = entry->def;
    def.name = def.group = "";
    def.kind = LB_EFFECT_AUDIO;
    linked->target = lb_id_of(entry->effect);
    linked->fields |= given_fields(entry);
    for (lb_effect_kind kind = 0; kind < LB_EFFECT_KIND_COUNT; kind++) {
        linked->gives_asset[kind] = linked->fields & bit_of(lb_table_find(&entry_table, asset_fields[kind]));
        linked->assets[kind] = lb_id_of(lb_effect_asset(&def, kind));
    }
    return lb_link_effect(&linked->values, &def, skeleton, arena, error);
}

static int compare_targets(const void *a, const void *b) {
    const lb_linked_override *first = a, *second = b;
    return first->target != second->target ? (first->target > second->target ? 1 : -1) : first->order - second->order;
}

// `items` may have fields already: lists that are given empty.
static lb_effect_overrides *link_set(const lb_registry_file *file, lb_linked_override *items,
                                     const lb_skeleton *skeleton, lb_arena *arena, lb_error *error) {
    lb_effect_overrides *set = lb_check_registry(file, error) ? LB_NEW(arena, lb_effect_overrides, 1, error) : NULL;
    if (!set) {
        return NULL;
    }
    for (int32_t i = 0; i < file->override_count; i++) {
        items[i].order = i;
        if (!link_entry(&items[i], &file->overrides[i], skeleton, arena, error)) {
            lb_error_prefix_pointer(error, "/overrides/%d", i);
            return NULL;
        }
    }
    qsort(items, (size_t)file->override_count, sizeof *items, compare_targets);
    *set = (lb_effect_overrides){NULL, skeleton, items, file->override_count};
    return set;
}

lb_effect_overrides *lb_make_overrides(const lb_registry_file *file, const lb_skeleton *skeleton, lb_arena *arena,
                                       lb_error *error) {
    lb_linked_override *items = LB_NEW(arena, lb_linked_override, (size_t)file->override_count, error);
    return items ? link_set(file, items, skeleton, arena, error) : NULL;
}

static bool read_defined(const lb_effect_override *def, lb_override_entry *entry, uint64_t *given, lb_error *error) {
    lb_effect_def values = lb_default_effect_def();
    if (!def->effect || !def->fields || !def->values) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "its effect, its fields or its values are NULL");
    }
    if (!lb_definition_read(&values, sizeof values, def->values, error)) {
        return false;
    }
    lb_table_init(&entry_table, entry);
    entry->effect = def->effect;
    for (const char *word = def->fields + strspn(def->fields, " ,"); *word; word += strspn(word, " ,")) {
        char name[64] = "";
        size_t length = strcspn(word, " ,");
        memcpy(name, word, length < sizeof name ? length : sizeof name - 1);
        const lb_field *field = lb_table_find(&entry_table, name);
        if (!field || field == entry_fields) {
            return lb_fail(error, LB_ERROR_ARGUMENT, "an effect has no field \"%s\" that can be overridden", name);
        }
        lb_copy_effect_field(field, entry, &values);
        if (field->is_optional) {
            *(bool *)((char *)entry + field->given_offset) = true;
        }
        *given |= bit_of(field);
        word += length;
    }
    return true;
}

static lb_effect_overrides *make_defined(const lb_skeleton *skeleton, const lb_effect_override *overrides,
                                         int32_t count, lb_arena *arena, lb_error *error) {
    if (!skeleton || count < 0 || count > LB_MOST_EFFECTS || (count > 0 && !overrides)) {
        lb_error_set(error, LB_ERROR_ARGUMENT, "a set takes a skeleton, and up to %d overrides", LB_MOST_EFFECTS);
        return NULL;
    }
    const lb_registry_file file = {"", LB_NEW(arena, lb_override_entry, (size_t)count, error), count};
    lb_linked_override *items = file.overrides ? LB_NEW(arena, lb_linked_override, (size_t)count, error) : NULL;
    for (int32_t i = 0; items && i < count; i++) {
        if (!read_defined(&overrides[i], &file.overrides[i], &items[i].fields, error)) {
            lb_error_prefix(error, "/overrides/%d", i);
            return NULL;
        }
    }
    return items ? link_set(&file, items, skeleton, arena, error) : NULL;
}

lb_result lb_create_effect_overrides(const lb_skeleton *skeleton, const lb_effect_override *overrides, int32_t count,
                                     const lb_allocator *allocator, lb_effect_overrides **set, lb_error *error) {
    lb_error failure;
    lb_arena *arena = lb_arena_create(allocator, &failure);
    *set = arena ? make_defined(skeleton, overrides, count, arena, &failure) : NULL;
    if (*set) {
        (*set)->arena = arena;
    } else {
        lb_arena_release(arena);
    }
    return lb_report(*set != NULL, &failure, error);
}

void lb_destroy_effect_overrides(lb_effect_overrides *set) {
    lb_arena_release(set ? set->arena : NULL);
}

/// Values or changes.
typedef struct keyed_list {
    const void *items;
    const lb_id *keys;
    int32_t count;
} keyed_list;

// An item of `over` gives its value, which lies `value_offset` into it, to those of `own` that have its key. If none
// has, it is added.
static bool merge_list(keyed_list *own, keyed_list over, size_t size, size_t value_offset, lb_list_room *room) {
    if (own->count == 0 || over.count == 0) {
        *own = over;
        return true;
    }
    if (room->used + own->count + over.count > room->capacity) {
        return false;
    }
    char *items = memcpy(room->items + (size_t)room->used * size, own->items, (size_t)own->count * size);
    lb_id *keys = memcpy(room->keys + room->used, own->keys, (size_t)own->count * sizeof *keys);
    size_t count = (size_t)own->count;
    for (size_t i = 0; i < (size_t)over.count; i++) {
        const char *item = (const char *)over.items + i * size;
        bool is_known = false;
        for (size_t at = 0; at < (size_t)own->count; at++) {
            if (keys[at] == over.keys[i]) {
                memcpy(items + at * size + value_offset, item + value_offset, sizeof(lb_effect_value));
                is_known = true;
            }
        }
        if (!is_known) {
            memcpy(items + count * size, item, size);
            keys[count++] = over.keys[i];
        }
    }
    *own = (keyed_list){items, keys, (int32_t)count};
    room->used += own->count;
    return true;
}

static void merge_values(lb_linked_effect *effect, const lb_linked_effect *over, lb_override_room *room) {
    keyed_list list = {effect->def.values, effect->value_keys, effect->def.value_count};
    room->overflowed |= !merge_list(&list, (keyed_list){over->def.values, over->value_keys, over->def.value_count},
                                    sizeof(lb_effect_value), 0, &room->values);
    effect->def.values = list.items;
    effect->value_keys = list.keys;
    effect->def.value_count = list.count;
}

static void merge_changes(lb_linked_effect *effect, const lb_linked_effect *over, lb_override_room *room) {
    keyed_list list = {effect->def.changes, effect->change_keys, effect->def.change_count};
    room->overflowed |= !merge_list(&list, (keyed_list){over->def.changes, over->change_keys, over->def.change_count},
                                    sizeof(lb_effect_change), offsetof(lb_effect_change, value), &room->changes);
    effect->def.changes = list.items;
    effect->change_keys = list.keys;
    effect->def.change_count = list.count;
}

static void apply(const lb_linked_override *override, lb_linked_effect *effect, lb_override_room *room) {
    const lb_linked_effect *over = &override->values;
    const lb_field *field = entry_fields;
    for (uint64_t bits = override->fields; bits; bits >>= 1, field++) {
        if (!(bits & 1)) {
            continue;
        }
        if (field->offset == offsetof(lb_effect_def, values)) {
            merge_values(effect, over, room);
        } else if (field->offset == offsetof(lb_effect_def, changes)) {
            merge_changes(effect, over, room);
        } else {
            lb_copy_effect_field(field, &effect->def, &over->def);
        }
        effect->anchor = field->offset == offsetof(lb_effect_def, socket) ? over->anchor : effect->anchor;
        effect->distances = field->offset == offsetof(lb_effect_def, path) ? over->distances : effect->distances;
    }
    lb_effect_def *def = &effect->def;
    effect->asset = override->gives_asset[def->kind] ? override->assets[def->kind] : effect->asset;
    def->max_distance = def->max_distance < def->min_distance ? def->min_distance : def->max_distance;
}

static int32_t first_for(const lb_effect_overrides *set, lb_id target) {
    int32_t low = 0, high = set->count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        low = set->items[middle].target < target ? middle + 1 : low;
        high = set->items[middle].target < target ? high : middle;
    }
    return low;
}

const lb_linked_effect *lb_apply_overrides(const lb_effect_overrides *set, const lb_linked_effect *effect,
                                           lb_linked_effect *copy, lb_override_room *room) {
    const lb_id targets[] = {effect->group == effect->id ? 0 : effect->group, effect->id};
    for (int which = !targets[0]; set && which < 2; which++) {
        for (int32_t i = first_for(set, targets[which]); i < set->count && set->items[i].target == targets[which];
             i++) {
            if (effect != copy) {
                *copy = *effect;
                effect = copy;
            }
            apply(&set->items[i], copy, room);
        }
    }
    return effect;
}
