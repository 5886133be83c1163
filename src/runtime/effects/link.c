// A library's manifests and registries.
#include "runtime/effects/overrides.h"
#include "runtime/pack/stored_fields.h"
#include "runtime/playback/linker.h"

// The linked asset has copies of all that it needs, so the file lives in the scratch arena that this returns.
static lb_arena *load(lb_linker *linker, const lb_packed_asset *asset, const lb_table *table, void *file) {
    lb_arena *scratch = lb_arena_create(lb_arena_allocator(linker->arena), linker->error);
    const lb_stored_described *stored = asset->head;
    if (scratch && !lb_load_stored_fields(asset, stored->fields, table, file, scratch, linker->error)) {
        lb_arena_release(scratch);
        return NULL;
    }
    return scratch;
}

const void *lb_link_manifest(lb_linker *linker, const lb_packed_asset *asset) {
    lb_manifest_file file;
    lb_arena *scratch = load(linker, asset, &lb_manifest_table, &file);
    const void *made =
        scratch ? lb_make_manifest(&file, linker->library->skeleton, linker->arena, linker->error) : NULL;
    lb_arena_release(scratch);
    return made;
}

const void *lb_link_registry(lb_linker *linker, const lb_packed_asset *asset) {
    lb_registry_file file;
    lb_arena *scratch = load(linker, asset, &lb_registry_table, &file);
    const void *made =
        scratch ? lb_make_overrides(&file, linker->library->skeleton, linker->arena, linker->error) : NULL;
    lb_arena_release(scratch);
    return made;
}

const lb_manifest *lb_library_manifest(const lb_library *library, lb_id manifest) {
    return lb_library_find(library, LB_SECTION_MANIFEST, manifest);
}

const lb_effect_overrides *lb_library_registry(const lb_library *library, lb_id registry) {
    return lb_library_find(library, LB_SECTION_REGISTRY, registry);
}
