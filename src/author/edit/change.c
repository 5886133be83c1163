#include "author/edit/change.h"

#include "author/assets/asset.h"

#include <string.h>

/// The items of a list that differ lie between `head` equal ones at its start and `tail` at its end.
typedef struct ends {
    int32_t head, tail;
} ends;

typedef struct changed_item {
    int32_t index;
    void *value;
} changed_item;

/// Those between the ends that are not listed stay where they were.
typedef struct list_change {
    int32_t count;
    ends same;
    changed_item *items;
    int32_t item_count;
} list_change;

/// A clip's lists: its events, its tracks and what it carries.
#define LIST_COUNT 3

typedef struct clip_change {
    /// The clip itself, where it takes no other's place. Otherwise NULL, and the rest is set.
    const lb_doc_clip *whole;
    /// Has empty lists.
    lb_doc_clip heading;
    list_change lists[LIST_COUNT];
} clip_change;

struct lb_change {
    lb_arena *arena;
    /// The format goes with the model: it tells, for one, whether the nodes have a pose.
    const lb_model *model;
    const char *format;
    int32_t clip_count;
    ends same;
    /// For the clips between the ends.
    clip_change *clips;
    /// All of the assets, or NULL if none differs.
    lb_doc_asset *assets;
    int32_t asset_count;
};

static const lb_field *list_field(size_t list) {
    static const char *const names[LIST_COUNT] = {"events", "tracks", "carried"};
    return lb_table_find(&lb_clip_table, names[list]);
}

static void set_list(lb_doc_clip *clip, const lb_field *field, const void *items, int32_t count) {
    memcpy((char *)clip + field->offset, &items, sizeof items);
    memcpy((char *)clip + field->count_offset, &count, sizeof count);
}

static const void *item_at(const lb_field *field, const void *items, int32_t index) {
    return (const char *)items + (size_t)index * field->table->struct_size;
}

static bool compare_list(const lb_field *field, const lb_doc_clip *from, const lb_doc_clip *to, lb_arena *arena,
                         list_change *change, lb_error *error) {
    int32_t old_count;
    const void *old = lb_field_values(field, from, &old_count), *items = lb_field_values(field, to, &change->count);
    int32_t count = change->count, fewer = count < old_count ? count : old_count;
    ends *same = &change->same;
    while (same->head < fewer &&
           lb_table_equal(field->table, item_at(field, old, same->head), item_at(field, items, same->head))) {
        same->head++;
    }
    while (same->head + same->tail < fewer &&
           lb_table_equal(field->table, item_at(field, old, old_count - same->tail - 1),
                          item_at(field, items, count - same->tail - 1))) {
        same->tail++;
    }
    for (int32_t i = same->head; i < count - same->tail; i++) {
        if (i < old_count && lb_table_equal(field->table, item_at(field, old, i), item_at(field, items, i))) {
            continue;
        }
        void *value = lb_arena_copy(arena, item_at(field, items, i), 1, field->table->struct_size, error);
        change->items =
            value ? lb_arena_grow(arena, change->items, (size_t)change->item_count, sizeof(changed_item), error) : NULL;
        if (!change->items || !lb_table_own(field->table, value, arena, error)) {
            return false;
        }
        change->items[change->item_count++] = (changed_item){i, value};
    }
    return true;
}

static bool compare_clip(const lb_doc_clip *from, const lb_doc_clip *to, lb_arena *arena, clip_change *change,
                         lb_error *error) {
    change->heading = *to;
    change->heading.arena = NULL;
    for (size_t list = 0; list < LIST_COUNT; list++) {
        set_list(&change->heading, list_field(list), NULL, 0);
        if (!compare_list(list_field(list), from, to, arena, &change->lists[list], error)) {
            return false;
        }
    }
    return lb_table_own(&lb_clip_table, &change->heading, arena, error);
}

static bool is_same_clip(const lb_doc_clip *a, const lb_doc_clip *b) {
    return a == b || lb_table_equal(&lb_clip_table, a, b);
}

static bool compare_documents(lb_change *change, const lb_document *from, const lb_document *to, lb_error *error) {
    int32_t count = to->clip_count, fewer = count < from->clip_count ? count : from->clip_count;
    ends *same = &change->same;
    while (same->head < fewer && is_same_clip(from->clips[same->head], to->clips[same->head])) {
        same->head++;
    }
    while (same->head + same->tail < fewer &&
           is_same_clip(from->clips[from->clip_count - same->tail - 1], to->clips[count - same->tail - 1])) {
        same->tail++;
    }
    change->clips = LB_NEW(change->arena, clip_change, (size_t)(count - same->head - same->tail), error);
    bool succeeded = change->clips && lb_arena_hold(change->arena, to->model->arena, error);
    for (int32_t i = same->head; succeeded && i < count - same->tail; i++) {
        clip_change *clip = &change->clips[i - same->head];
        if (i < from->clip_count - same->tail) {
            succeeded = compare_clip(from->clips[i], to->clips[i], change->arena, clip, error);
        } else {
            clip->whole = to->clips[i];
            succeeded = lb_arena_hold(change->arena, clip->whole->arena, error);
        }
    }
    return succeeded;
}

static bool has_same_assets(const lb_document *a, const lb_document *b) {
    bool is_same = a->asset_count == b->asset_count;
    for (int32_t i = 0; is_same && i < a->asset_count; i++) {
        const lb_doc_asset *one = &a->assets[i], *other = &b->assets[i];
        is_same = one->type == other->type && strcmp(one->stem, other->stem) == 0 &&
                  lb_table_equal(one->type->own, one->value, other->value);
    }
    return is_same;
}

// Assets are small but for their curves, which the copy shares.
static bool own_asset(lb_doc_asset *asset, lb_arena *arena, lb_error *error) {
    asset->path = lb_arena_string(arena, asset->path, error);
    asset->stem = asset->path ? lb_arena_string(arena, asset->stem, error) : NULL;
    asset->value = asset->stem ? lb_copy_asset_value(asset, arena, error) : NULL;
    return asset->value != NULL;
}

static bool compare_assets(lb_change *change, const lb_document *from, const lb_document *to, lb_error *error) {
    if (has_same_assets(from, to)) {
        return true;
    }
    change->asset_count = to->asset_count;
    change->assets = LB_NEW(change->arena, lb_doc_asset, (size_t)to->asset_count, error);
    bool succeeded = change->assets != NULL;
    for (int32_t i = 0; succeeded && i < to->asset_count; i++) {
        change->assets[i] = to->assets[i];
        succeeded = own_asset(&change->assets[i], change->arena, error);
    }
    return succeeded;
}

lb_change *lb_change_between(const lb_document *from, const lb_document *to, const lb_allocator *allocator,
                             lb_error *error) {
    lb_arena *arena = lb_arena_create(allocator, error);
    lb_change *change = arena ? LB_NEW(arena, lb_change, 1, error) : NULL;
    if (change) {
        *change = (lb_change){.arena = arena, .model = to->model, .format = to->format, .clip_count = to->clip_count};
    }
    if (!change || !compare_documents(change, from, to, error) || !compare_assets(change, from, to, error)) {
        lb_arena_release(arena);
        return NULL;
    }
    return change;
}

void lb_change_destroy(lb_change *change) {
    lb_arena_release(change ? change->arena : NULL);
}

static bool apply_list(const list_change *change, const lb_field *field, const lb_doc_clip *from, lb_doc_clip *to,
                       lb_arena *scratch, lb_error *error) {
    size_t size = field->table->struct_size;
    char *items = lb_arena_allocate(scratch, (size_t)change->count, size, error);
    int32_t old_count, next = 0;
    const void *old = lb_field_values(field, from, &old_count);
    for (int32_t i = 0; items && i < change->count; i++) {
        bool is_listed = next < change->item_count && change->items[next].index == i;
        int32_t old_index = i < change->count - change->same.tail ? i : i - change->count + old_count;
        memcpy(items + (size_t)i * size, is_listed ? change->items[next++].value : item_at(field, old, old_index),
               size);
    }
    set_list(to, field, items, change->count);
    return items != NULL;
}

static const lb_doc_clip *apply_clip(const clip_change *change, const lb_doc_clip *from, lb_arena *scratch,
                                     lb_error *error) {
    lb_doc_clip borrowed = change->heading;
    for (size_t list = 0; list < LIST_COUNT; list++) {
        if (!apply_list(&change->lists[list], list_field(list), from, &borrowed, scratch, error)) {
            return NULL;
        }
    }
    return lb_doc_clip_copy(scratch, &borrowed, error);
}

static bool copy_assets(lb_document *document, const lb_doc_asset *assets, int32_t count, lb_error *error) {
    bool succeeded = true;
    for (int32_t i = 0; succeeded && i < count; i++) {
        lb_doc_asset copy = assets[i];
        succeeded = own_asset(&copy, document->arena, error) && lb_document_add_asset(document, copy, error);
    }
    return succeeded;
}

static bool own_gaps(lb_origin *origin, lb_arena *arena, lb_error *error) {
    origin->gaps = lb_arena_copy(arena, origin->gaps, (size_t)origin->gap_count, sizeof(lb_gap), error);
    bool succeeded = origin->gaps != NULL;
    for (int32_t i = 0; succeeded && i < origin->gap_count; i++) {
        lb_gap *gap = &origin->gaps[i];
        gap->clip = lb_arena_string(arena, gap->clip, error);
        gap->joint = lb_arena_string(arena, gap->joint, error);
        succeeded = gap->clip && gap->joint;
    }
    return succeeded;
}

// A document with the model, assets and origin of `other`, and no clips.
static lb_document *begin_document(const lb_document *other, const lb_allocator *allocator, lb_error *error) {
    lb_document *document = lb_document_create(allocator, error);
    if (!document) {
        return NULL;
    }
    document->model = other->model;
    document->format = other->format;
    lb_origin *origin = &document->origin;
    *origin = other->origin;
    origin->path = origin->path ? lb_arena_string(document->arena, origin->path, error) : NULL;
    origin->stem = origin->stem ? lb_arena_string(document->arena, origin->stem, error) : NULL;
    if (!origin->path != !other->origin.path || !origin->stem != !other->origin.stem ||
        !own_gaps(origin, document->arena, error) || !lb_arena_hold(document->arena, other->model->arena, error) ||
        !copy_assets(document, other->assets, other->asset_count, error)) {
        lb_destroy_document(document);
        return NULL;
    }
    return document;
}

lb_document *lb_change_apply(const lb_change *change, const lb_document *from, lb_error *error) {
    lb_arena *scratch = lb_arena_create(lb_arena_allocator(change->arena), error);
    lb_document heading = *from;
    heading.model = change->model;
    heading.format = change->format;
    if (change->assets) {
        heading.assets = change->assets;
        heading.asset_count = change->asset_count;
    }
    lb_document *document = scratch ? begin_document(&heading, lb_arena_allocator(scratch), error) : NULL;
    for (int32_t i = 0; document && i < change->clip_count; i++) {
        const lb_doc_clip *clip;
        if (i < change->same.head) {
            clip = from->clips[i];
        } else if (i >= change->clip_count - change->same.tail) {
            clip = from->clips[i - change->clip_count + from->clip_count];
        } else {
            const clip_change *changed = &change->clips[i - change->same.head];
            clip = changed->whole ? changed->whole : apply_clip(changed, from->clips[i], scratch, error);
        }
        if (!clip || !lb_document_add_clip(document, clip, error)) {
            lb_destroy_document(document);
            document = NULL;
        }
    }
    lb_arena_release(scratch);
    return document;
}

lb_document *lb_document_snapshot(const lb_document *other, const lb_allocator *allocator, lb_error *error) {
    lb_document *document = begin_document(other, allocator, error);
    for (int32_t i = 0; document && i < other->clip_count; i++) {
        if (!lb_document_add_clip(document, other->clips[i], error)) {
            lb_destroy_document(document);
            document = NULL;
        }
    }
    return document;
}

bool lb_documents_equal(const lb_document *a, const lb_document *b) {
    bool is_same = a->model == b->model && a->clip_count == b->clip_count && has_same_assets(a, b);
    for (int32_t i = 0; is_same && i < a->clip_count; i++) {
        is_same = is_same_clip(a->clips[i], b->clips[i]);
    }
    return is_same;
}
