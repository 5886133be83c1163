// Checking an asset by packing it in memory, with all that it refers to.
#include "io/assets/reference.h"

#include "author/assets/types.h"

static bool find_names(void *has_names, const lb_reference *reference) {
    *(bool *)has_names |= (*reference->text)[0] == '#';
    return true;
}

// A pack only keeps the paths of sounds and models, so packing does not look for them.
static bool check_effect_files(const lb_document *gathered, const lb_context *context) {
    for (int32_t i = 0; i < gathered->asset_count; i++) {
        const lb_doc_asset *asset = &gathered->assets[i];
        if ((asset->type == &lb_manifest_asset || asset->type == &lb_registry_asset) &&
            !lb_check_host_files(asset->type->own, asset->value, asset->path, gathered->arena, context)) {
            return lb_fail_in(context->error, "%s", asset->path);
        }
    }
    return true;
}

bool lb_check_asset(const lb_document *document, const lb_gather_def *options, lb_error *error) {
    const lb_doc_asset *asset = document->assets;
    if (asset->type == &lb_composition_asset) {
        return lb_check_composition_files(document, options, error);
    }
    const lb_context context = {options->allocator, options->listener, error, asset->path};
    lb_document *gathered;
    if (lb_gather_documents(&document, 1, options, &gathered, error) != LB_OK) {
        return false;
    }
    bool needs_model = false;
    bool succeeded = lb_visit_references(asset->type, asset->value, find_names, &needs_model, &context);
    lb_build_def def = lb_default_build_def();
    def.allocator = options->allocator;
    def.listener.note = options->listener.note;
    def.listener.user = options->listener.user;
    def.layout = LB_LAYOUT_CURVES;
    def.meshes = false;
    def.earlier_packs = options->earlier_packs;
    def.earlier_pack_count = options->earlier_pack_count;
    for (int32_t i = 0; i < gathered->asset_count; i++) {
        needs_model = needs_model || gathered->assets[i].type == &lb_mask_asset;
    }
    lb_build *build = NULL;
    if (needs_model && gathered->model->node_count == 0) {
        lb_note(&context, LB_NOTE_INFO, "checked by itself; --model checks it against a model or a pack too");
    } else {
        succeeded = succeeded && lb_build_pack(&(const lb_document *){gathered}, 1, &def, &build, error) == LB_OK;
    }
    succeeded = succeeded && check_effect_files(gathered, &context);
    lb_destroy_build(build);
    lb_destroy_document(gathered);
    return succeeded;
}
