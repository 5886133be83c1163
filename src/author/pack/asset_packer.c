#include "author/pack/asset_packer.h"

#include "author/assets/overrides.h"
#include "author/assets/types.h"
#include "author/pack/field_writer.h"
#include "core/names.h"
#include "runtime/playback/linker.h"
#include "runtime/sequencer/create.h"

#include <string.h>

lb_stored_asset lb_begin_asset_section(lb_asset_packer *packer, size_t head_size) {
    lb_begin_section(packer->writer, head_size);
    return (lb_stored_asset){.name = lb_write_text(packer->writer, lb_asset_name(packer->asset))};
}

lb_span lb_write_reference(lb_asset_packer *packer, const char *reference) {
    return lb_write_text(packer->writer, lb_reference_name(reference));
}

bool lb_end_asset_section(lb_asset_packer *packer, const void *head, size_t head_size) {
    lb_end_section(packer->writer, (lb_section_kind)packer->asset->type->section, head, head_size);
    return true;
}

bool lb_pack_described(lb_asset_packer *packer, const void *value) {
    lb_stored_described head;
    head.asset = lb_begin_asset_section(packer, sizeof head);
    head.fields = lb_write_fields(packer->writer, packer->asset->type->own, value);
    return lb_end_asset_section(packer, &head, sizeof head);
}

bool lb_find_earlier_skeleton(const lb_pack *const *packs, int32_t count, const lb_skeleton **skeleton,
                              lb_error *error) {
    *skeleton = NULL;
    bool is_whole = count >= 0;
    for (int32_t i = 0; is_whole && i < count; i++) {
        is_whole = packs && packs[i];
        *skeleton = is_whole && !*skeleton ? packs[i]->skeleton : *skeleton;
    }
    return is_whole || lb_fail(error, LB_ERROR_ARGUMENT, "the count of earlier packs is negative, or one is NULL");
}

size_t lb_count_assets(const lb_document *const *documents, int32_t count) {
    size_t sum = 0;
    for (int32_t i = 0; i < count; i++) {
        sum += (size_t)documents[i]->asset_count;
    }
    return sum;
}

/// The names of one kind that references may lead to.
typedef struct name_list {
    lb_name_map map;
    const char **names;
    int32_t count;
} name_list;

typedef struct catalog {
    lb_arena *arena;
    lb_error *error;
    name_list kinds[LB_SECTION_KIND_COUNT];
    /// The clips that override sets stand in for, and those that any asset refers to.
    lb_name_map replaced, wanted;
    /// The documents' assets, which come first among the names of their kinds.
    const lb_doc_asset **assets[LB_SECTION_KIND_COUNT];
} catalog;

static bool mark(lb_name_map *map, const char *name, lb_error *error) {
    int32_t *slot = lb_name_map_slot(map, name, error);
    if (slot) {
        *slot = 0;
    }
    return slot != NULL;
}

static bool enter(catalog *known, int kind, const char *name) {
    name_list *list = &known->kinds[kind];
    list->map.arena = known->arena;
    list->names = lb_arena_grow(known->arena, list->names, (size_t)list->count, sizeof(char *), known->error);
    int32_t *slot = list->names ? lb_name_map_slot(&list->map, name, known->error) : NULL;
    if (slot) {
        list->names[list->count] = name;
        *slot = list->count++;
    }
    return slot != NULL;
}

// An unnamed clip goes by its index, as in a library.
static bool enter_clip(catalog *known, const char *name, int32_t index) {
    name = name[0] ? name : lb_arena_format(known->arena, known->error, "%d", index);
    return name && enter(known, LB_SECTION_CLIP, name);
}

static bool enter_asset(catalog *known, const lb_doc_asset *asset) {
    const char *name = lb_asset_name(asset), *type = asset->type->own->name;
    int kind = asset->type->section;
    if (!asset->type->pack) {
        return lb_fail(known->error, LB_ERROR_UNSUPPORTED, "%s: a pack does not hold a %s", asset->path, type);
    }
    if (!name[0]) {
        return lb_fail(known->error, LB_ERROR_INVALID, "%s: it needs a \"name\", since its file has none", asset->path);
    }
    size_t count = (size_t)known->kinds[kind].count;
    int32_t twin = lb_name_map_find(&known->kinds[kind].map, name);
    if (twin != LB_NONE) {
        return lb_fail(known->error, LB_ERROR_INVALID,
                       "%s: the %s in %s is named \"%.200s\" too; give either a \"name\"", asset->path, type,
                       known->assets[kind][twin]->path, name);
    }
    known->assets[kind] = lb_arena_grow(known->arena, known->assets[kind], count, sizeof(void *), known->error);
    if (!known->assets[kind]) {
        return false;
    }
    known->assets[kind][count] = asset;
    const lb_doc_overrides *set = asset->type == &lb_overrides_asset ? asset->value : NULL;
    for (int32_t i = 0; set && i < set->clip_count; i++) {
        if (!mark(&known->replaced, lb_reference_name(set->clips[i].from), known->error)) {
            return false;
        }
    }
    return enter(known, kind, name);
}

static bool enter_packed_asset(catalog *known, const lb_packed_asset *asset) {
    lb_span span =
        asset->kind == LB_SECTION_OVERRIDES ? ((const lb_stored_overrides *)asset->head)->swaps : (lb_span){0};
    const lb_stored_swap *swaps = lb_asset_array(asset, span);
    for (uint32_t i = 0; i < span.count; i++) {
        if (!mark(&known->replaced, lb_asset_text(asset, swaps[i].from), known->error)) {
            return false;
        }
    }
    return enter(known, (int)asset->kind, asset->name);
}

static bool fill_catalog(catalog *known, const lb_asset_batch *batch) {
    bool succeeded = true;
    for (int32_t d = 0, index = 0; d < batch->document_count; d++) {
        const lb_document *document = batch->documents[d];
        for (int32_t i = 0; succeeded && i < document->clip_count; i++) {
            succeeded = enter_clip(known, document->clips[i]->name, index++);
        }
        for (int32_t i = 0; succeeded && i < document->asset_count; i++) {
            succeeded = enter_asset(known, &document->assets[i]);
        }
    }
    for (int32_t p = 0; p < batch->earlier_pack_count; p++) {
        const lb_pack *pack = batch->earlier_packs[p];
        for (int32_t i = 0; succeeded && i < pack->clip_count; i++) {
            succeeded = enter_clip(known, pack->clips[i].name, i);
        }
        for (int32_t i = 0; succeeded && i < pack->asset_count; i++) {
            succeeded = enter_packed_asset(known, &pack->assets[i]);
        }
    }
    return succeeded;
}

static const char *nearest_name(const name_list *list, const char *name) {
    lb_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; i < list->count; i++) {
        lb_suggestion_offer(&suggestion, list->names[i]);
    }
    return suggestion.best;
}

static bool check_reference(void *user, const lb_reference *reference) {
    catalog *known = user;
    const char *text = *reference->text, *name = lb_reference_name(text);
    if (text[0] != '#') {
        return lb_fail(known->error, LB_ERROR_ARGUMENT,
                       "\"%.200s\" is a file, which lb_gather_documents() must read first", text);
    }
    const lb_asset_type *type = lb_playback_asset_type(reference->refers_to);
    bool is_clip = strcmp(reference->refers_to, "clip") == 0;
    const name_list *list = &known->kinds[type ? type->section : is_clip ? LB_SECTION_CLIP : LB_SECTION_SKELETON];
    if (lb_name_map_find(&list->map, name) != LB_NONE ||
        (is_clip && lb_name_map_find(&known->replaced, name) != LB_NONE)) {
        return !is_clip || mark(&known->wanted, name, known->error);
    }
    const char *best = nearest_name(list, name);
    return lb_fail(known->error, LB_ERROR_INVALID, "there is no %s \"%.200s\" in the pack%s%.200s%s",
                   reference->refers_to, name, best ? "; did you mean \"" : "", best ? best : "", best ? "\"?" : "");
}

// It is no error, since the clip may be in a pack that is not at hand.
static void warn_of_idle_swaps(const catalog *known, const lb_doc_asset *asset, const lb_context *context) {
    const lb_doc_overrides *set = asset->value;
    const name_list *clips = &known->kinds[LB_SECTION_CLIP];
    for (int32_t i = 0; i < set->clip_count; i++) {
        const char *from = lb_reference_name(set->clips[i].from);
        if (lb_name_map_find(&clips->map, from) == LB_NONE && lb_name_map_find(&known->wanted, from) == LB_NONE) {
            const char *best = nearest_name(clips, from);
            lb_note(context, LB_NOTE_WARNING, "/clips/%d/from: there is no clip \"%.200s\" here to replace%s%.200s%s",
                    i, from, best ? "; did you mean \"" : "", best ? best : "", best ? "\"?" : "");
            return;
        }
    }
}

static bool write_asset(lb_pack_writer *writer, const catalog *known, const lb_binding *binding,
                        const lb_doc_asset *asset, lb_context context) {
    context.subject = asset->path;
    if (asset->type == &lb_overrides_asset) {
        warn_of_idle_swaps(known, asset, &context);
    }
    lb_asset_packer packer = {writer, binding, lb_arena_create(&context.allocator, context.error), &context, asset};
    bool succeeded = packer.scratch && asset->type->pack(&packer, asset->value);
    lb_arena_release(packer.scratch);
    return succeeded;
}

bool lb_write_asset_sections(lb_pack_writer *writer, const lb_asset_batch *batch, const lb_context *context) {
    lb_arena *arena = lb_arena_create(&context->allocator, context->error);
    catalog known = {arena, context->error, .replaced = {.arena = arena}, .wanted = {.arena = arena}};
    bool succeeded = arena && fill_catalog(&known, batch);
    for (int is_writing = 0; is_writing < 2; is_writing++) {
        for (int32_t d = 0; d < batch->document_count; d++) {
            for (int32_t i = 0; succeeded && i < batch->documents[d]->asset_count; i++) {
                const lb_doc_asset *asset = &batch->documents[d]->assets[i];
                succeeded =
                    (is_writing ? write_asset(writer, &known, batch->binding, asset, *context)
                                : lb_visit_references(asset->type, asset->value, check_reference, &known, context)) ||
                    lb_fail_in(context->error, "%s", asset->path);
            }
        }
    }
    lb_arena_release(arena);
    return succeeded;
}

static bool fail_in_file(const lb_asset_batch *batch, const lb_packed_asset *culprit, lb_error *error) {
    for (int32_t d = 0; d < batch->document_count; d++) {
        for (int32_t i = 0; i < batch->documents[d]->asset_count; i++) {
            const lb_doc_asset *asset = &batch->documents[d]->assets[i];
            if (asset->type->section == (int)culprit->kind && strcmp(lb_asset_name(asset), culprit->name) == 0) {
                return lb_fail_in(error, "%s", asset->path);
            }
        }
    }
    return lb_fail_in(error, "%s \"%.200s\"", lb_section_name(culprit->kind), culprit->name);
}

static bool try_library(const lb_library_def *def, const lb_asset_batch *batch, lb_error *error) {
    lb_packed_asset culprit;
    lb_library *library = lb_link_library(def, &culprit, error);
    bool succeeded = library != NULL;
    lb_destroy_library(library);
    return succeeded || (culprit.name && fail_in_file(batch, &culprit, error));
}

// An earlier pack may have left clips to its override sets, and then no library can be made without one.
static bool try_earlier_sets(lb_library_def def, const lb_asset_batch *batch, lb_error *error) {
    for (int32_t p = 0; p < batch->earlier_pack_count; p++) {
        const lb_pack *pack = batch->earlier_packs[p];
        for (int32_t i = 0; i < pack->asset_count && error->code == LB_ERROR_INVALID; i++) {
            def.overrides = pack->assets[i].id;
            if (pack->assets[i].kind == LB_SECTION_OVERRIDES && try_library(&def, batch, error)) {
                return true;
            }
        }
    }
    return false;
}

static bool try_sequencer(const lb_library_def *library, const lb_asset_batch *batch, lb_error *error) {
    lb_sequencer_def def = lb_default_sequencer_def();
    def.allocator = library->allocator;
    lb_packed_asset culprit;
    lb_sequencer *sequencer = lb_link_sequencer(library->packs, library->pack_count, &def, &culprit, error);
    bool succeeded = sequencer != NULL;
    lb_destroy_sequencer(sequencer);
    return succeeded || (culprit.name && fail_in_file(batch, &culprit, error));
}

bool lb_check_assets_link(const lb_pack *pack, const lb_asset_batch *batch, const lb_context *context) {
    lb_library_def def = lb_default_library_def();
    const lb_pack **packs =
        lb_allocate(&context->allocator, (size_t)batch->earlier_pack_count + 2, sizeof(void *), context->error);
    if (!packs) {
        return false;
    }
    const lb_pack skeleton_alone = {.skeleton = (lb_skeleton *)batch->binding->skeleton};
    packs[def.pack_count++] = &skeleton_alone;
    packs[def.pack_count++] = pack;
    for (int32_t i = 0; i < batch->earlier_pack_count; i++) {
        packs[def.pack_count++] = batch->earlier_packs[i];
    }
    def.allocator = context->allocator;
    def.packs = packs;
    // A pack with override sets may leave its graphs' clips to them.
    bool succeeded = true;
    for (int32_t i = 0; succeeded && i < pack->asset_count; i++) {
        if (pack->assets[i].kind == LB_SECTION_OVERRIDES) {
            def.overrides = pack->assets[i].id;
            succeeded = try_library(&def, batch, context->error);
        }
    }
    succeeded = succeeded && (def.overrides || try_library(&def, batch, context->error) ||
                              try_earlier_sets(def, batch, context->error));
    // Of two names that clash, the later is blamed.
    packs[1] = packs[def.pack_count - 1];
    packs[def.pack_count - 1] = pack;
    succeeded = succeeded && try_sequencer(&def, batch, context->error);
    lb_release(&context->allocator, (void *)packs);
    return succeeded;
}
