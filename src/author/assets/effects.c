// Manifests and registries as assets. Their structs and their tables are the runtime's.
#include "author/assets/types.h"
#include "author/pack/asset_packer.h"
#include "runtime/effects/overrides.h"

static bool check_manifest(const void *value, lb_arena *scratch, const lb_context *context) {
    return lb_check_manifest(value, scratch, context->error);
}

static bool check_registry(const void *value, lb_arena *scratch, const lb_context *context) {
    (void)scratch;
    return lb_check_registry(value, context->error);
}

const lb_asset_type lb_manifest_asset = {
    .own = &lb_manifest_table, .check = check_manifest, .pack = lb_pack_described, .section = LB_SECTION_MANIFEST};

const lb_asset_type lb_registry_asset = {
    .own = &lb_registry_table, .check = check_registry, .pack = lb_pack_described, .section = LB_SECTION_REGISTRY};
