// Creating a library, and finding things in it.
#include "runtime/playback/linker.h"

#include "core/definition.h"
#include "core/hash.h"

#include <stdlib.h>
#include <string.h>

/// In the order in which they are linked: a kind refers only to those before it.
static const struct {
    lb_section_kind kind;
    lb_link_asset *link;
} linkers[] = {
    {LB_SECTION_MASK, lb_link_mask},         {LB_SECTION_MOTION, lb_link_motion},
    {LB_SECTION_MANIFEST, lb_link_manifest}, {LB_SECTION_REGISTRY, lb_link_registry},
    {LB_SECTION_ACTION, lb_link_action},     {LB_SECTION_BLEND, lb_link_blend},
    {LB_SECTION_GRAPH, lb_link_graph},       {LB_SECTION_RIG, lb_link_rig},
};

void lb_init_library_def(lb_library_def *def, uint32_t size) {
    const lb_library_def defaults = {0};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

const void *lb_library_find(const lb_library *library, lb_section_kind kind, lb_id id) {
    const lb_library_entry *entry = lb_library_entry_of(library, kind, id);
    return entry ? entry->value : NULL;
}

bool lb_link_reference(lb_linker *linker, lb_section_kind kind, const char *name, const void **value) {
    *value = lb_library_find(linker->library, kind, lb_id_of(name));
    return *value || !name[0] ||
           lb_fail(linker->error, LB_ERROR_INVALID, "none of the packs has the %s \"%.200s\"", lb_section_name(kind),
                   name);
}

bool lb_link_label(lb_linker *linker, const char *name, lb_id *id) {
    lb_library *library = linker->library;
    lb_library_label *labels =
        lb_arena_grow(linker->arena, library->labels, library->label_count, sizeof *labels, linker->error);
    *id = lb_id_of(name);
    if (labels) {
        library->labels = labels;
        labels[library->label_count++] = (lb_library_label){*id, name};
    }
    return labels != NULL;
}

bool lb_link_mirror(lb_linker *linker) {
    const lb_skeleton *skeleton = linker->library->skeleton;
    return (skeleton && skeleton->mirror.sources) ||
           lb_fail(linker->error, LB_ERROR_UNSUPPORTED, "it mirrors, and the skeleton's pack has no mirror section");
}

static bool link_entry(lb_linker *linker, lb_library_entry *entry, lb_link_asset *link, lb_packed_asset *culprit) {
    if (entry->precedence == LB_PACKED) {
        entry->value = link(linker, &entry->asset);
        *culprit = entry->value ? *culprit : entry->asset;
        return entry->value != NULL;
    }
    lb_action_def own = lb_default_action_def();
    own.clip = entry->asset.id;
    entry->value = lb_link_defined_action(linker, entry->asset.id, entry->value ? entry->value : &own);
    return entry->value || lb_fail_in(linker->error, "action \"%.200s\"", entry->asset.name);
}

static uint64_t hash_numbers(const double *numbers, size_t count, uint64_t seed) {
    return lb_hash(numbers, count * sizeof *numbers, seed);
}

// Poses are no part of the state, so one clip hashes the same however it was compressed.
static uint64_t hash_clip(const lb_clip *clip, uint64_t hash) {
    const lb_stride *stride = lb_clip_stride(clip);
    const double numbers[] = {clip->duration, clip->looping, clip->additive, clip->event_count, stride->per_stride};
    hash = hash_numbers(numbers, LB_COUNT_OF(numbers), lb_hash(clip->name, strlen(clip->name), hash));
    for (int32_t i = 0; i < clip->event_count; i++) {
        const lb_event *event = &clip->events[i];
        hash = hash_numbers((const double[]){event->time, event->duration, event->id}, 3, hash);
    }
    return stride->count > 0 ? hash_numbers(stride->fractions, (size_t)stride->count, hash) : hash;
}

static uint64_t hash_entry(const lb_library_entry *entry, uint64_t hash) {
    hash = hash_numbers((const double[]){entry->asset.kind, entry->asset.id}, 2, hash);
    if (entry->asset.kind == LB_SECTION_CLIP) {
        return hash_clip(entry->value, hash);
    }
    if (entry->precedence == LB_MADE_IN_CODE) {
        const lb_action_def *def = entry->value;
        const double numbers[] = {def->layer,      def->clip,    def->mask,     def->motion,   def->loop,    def->speed,
                                  def->start_time, def->fade_in, def->fade_out, def->mirrored, def->inertial};
        return hash_numbers(numbers, LB_COUNT_OF(numbers), hash);
    }
    return entry->asset.head ? lb_hash(entry->asset.head, entry->asset.size, hash) : hash;
}

static int compare_ids(const void *a, const void *b) {
    const lb_library_label *first = a, *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

static bool fill_library(lb_linker *linker, const lb_library_def *def, lb_packed_asset *culprit) {
    lb_library *library = linker->library;
    for (int32_t i = def->pack_count - 1; i >= 0; i--) {
        const lb_skeleton *skeleton = def->packs[i]->skeleton;
        library->skeleton = skeleton ? skeleton : library->skeleton;
    }
    if (!lb_list_entries(linker, def, culprit)) {
        return false;
    }
    lb_library_entry *end = library->entries + library->entry_count;
    library->signature = library->skeleton ? library->skeleton->signature : 0;
    for (lb_library_entry *entry = library->entries; entry < end; entry++) {
        library->signature = hash_entry(entry, library->signature);
        if (!lb_link_label(linker, entry->asset.name, &entry->asset.id)) {
            return false;
        }
    }
    for (size_t i = 0; i < LB_COUNT_OF(linkers); i++) {
        for (lb_library_entry *entry = library->entries; entry < end; entry++) {
            if (entry->asset.kind == linkers[i].kind && !link_entry(linker, entry, linkers[i].link, culprit)) {
                return false;
            }
        }
    }
    if (library->label_count > 0) {
        qsort(library->labels, library->label_count, sizeof *library->labels, compare_ids);
    }
    return true;
}

static bool check_def(const lb_library_def *def, lb_error *error) {
    bool is_whole = def->pack_count >= 0 && def->action_count >= 0;
    for (int32_t i = 0; is_whole && i < def->pack_count; i++) {
        is_whole = def->packs && def->packs[i];
    }
    for (int32_t i = 0; is_whole && i < def->action_count; i++) {
        is_whole = def->actions && def->actions[i];
    }
    return is_whole || lb_fail(error, LB_ERROR_ARGUMENT, "a count is negative, or a pack or an action is NULL");
}

lb_library *lb_link_library(const lb_library_def *def, lb_packed_asset *culprit, lb_error *error) {
    *culprit = (lb_packed_asset){0};
    lb_arena *arena = check_def(def, error) ? lb_arena_create(&def->allocator, error) : NULL;
    lb_linker linker = {arena ? LB_NEW(arena, lb_library, 1, error) : NULL, arena, error};
    if (!linker.library || !fill_library(&linker, def, culprit)) {
        lb_arena_release(arena);
        return NULL;
    }
    linker.library->arena = arena;
    return linker.library;
}

lb_result lb_create_library(const lb_library_def *def, lb_library **library, lb_error *error) {
    lb_error failure;
    lb_library_def options = lb_default_library_def();
    lb_packed_asset culprit = {0};
    *library = lb_definition_read(&options, sizeof options, def, &failure)
                   ? lb_link_library(&options, &culprit, &failure)
                   : NULL;
    if (culprit.name) {
        lb_error_prefix(&failure, "%s \"%.200s\"", lb_section_name(culprit.kind), culprit.name);
    }
    return lb_report(*library != NULL, &failure, error);
}

void lb_destroy_library(lb_library *library) {
    if (library) {
        lb_arena_release(library->arena);
    }
}

const lb_skeleton *lb_library_skeleton(const lb_library *library) {
    return library->skeleton;
}

const lb_clip *lb_library_clip(const lb_library *library, lb_id clip) {
    return lb_library_find(library, LB_SECTION_CLIP, clip);
}

const lb_mask *lb_library_mask(const lb_library *library, lb_id mask) {
    return lb_library_find(library, LB_SECTION_MASK, mask);
}

const lb_action *lb_library_action(const lb_library *library, lb_id id) {
    return lb_library_find(library, LB_SECTION_ACTION, id);
}

const lb_graph *lb_library_graph(const lb_library *library, lb_id id) {
    return lb_library_find(library, LB_SECTION_GRAPH, id);
}

const lb_motion_curves *lb_library_motion(const lb_library *library, lb_id id) {
    return lb_library_find(library, LB_SECTION_MOTION, id);
}

lb_id lb_library_default_clip(const lb_library *library) {
    return library->default_clip;
}

const char *lb_library_name(const lb_library *library, lb_id id) {
    const lb_library_label key = {id, NULL};
    const lb_library_label *label =
        library->label_count ? bsearch(&key, library->labels, library->label_count, sizeof key, compare_ids) : NULL;
    return label ? label->name : "";
}

uint64_t lb_library_signature(const lb_library *library) {
    return library->signature;
}
