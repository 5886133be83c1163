// Baking a composition whose references are files.
#include "author/assets/types.h"
#include "author/bake/bake.h"
#include "author/bake/settings.h"
#include "author/composition/effect_blocks.h"
#include "core/definition.h"
#include "io/file_loader.h"
#include "runtime/effects/manifest.h"

typedef struct job {
    const lb_doc_asset *asset;
    lb_bake_def def;
    lb_load_def load;
    lb_context context;
    lb_arena *arena;
    lb_document *baked, *manifest;
} job;

static bool check_files(const job *self, const lb_evaluator *evaluator) {
    const lb_doc_composition *composition = self->asset->value;
    bool succeeded = true;
    for (int32_t i = 0; i < composition->layer_count; i++) {
        const lb_comp_layer *layer = &composition->layers[i];
        for (int32_t j = 0; succeeded && j < layer->block_count; j++) {
            const lb_comp_block *block = &layer->blocks[j];
            succeeded = !lb_is_effect_block(block) || !lb_evaluator_plays(evaluator, block) ||
                        lb_check_block_files(composition, self->asset->path, layer, block, self->arena, &self->context);
        }
    }
    return succeeded;
}

// Its files are as the composition names them, so it is the composition's file that they are seen from.
static bool make_manifest(job *self, const lb_evaluator *evaluator, const char *name) {
    const lb_doc_composition *composition = self->asset->value;
    lb_error *error = self->context.error;
    lb_manifest_file file = {.name = "", .seed = composition->seed};
    double start, end;
    if (!lb_bake_range(composition, &self->def, &start, &end, error) || !check_files(self, evaluator) ||
        !lb_compile_effects(evaluator, start, end, self->arena, &file.effects, &file.effect_count, error)) {
        return false;
    }
    if (file.effect_count == 0) {
        return true;
    }
    self->manifest = lb_document_create(&self->def.allocator, error);
    lb_manifest_file *value =
        self->manifest ? lb_document_begin_asset(self->manifest, &lb_manifest_asset, self->asset->path, name, error)
                       : NULL;
    if (value) {
        *value = file;
    }
    return value && lb_table_own(&lb_manifest_table, value, self->manifest->arena, error) &&
           lb_check_manifest(value, self->arena, error);
}

static bool read_options(job *self, const lb_document *composition, const lb_bake_def *def, lb_error *error) {
    self->def = lb_default_bake_def();
    self->load = lb_default_load_def();
    lb_read_bake_settings(composition, &self->def);
    if (!lb_definition_read(&self->def, sizeof self->def, def, error) ||
        !lb_definition_read(&self->load, sizeof self->load, self->def.load, error)) {
        return false;
    }
    if (!self->def.name || !self->def.root_joint || !self->def.mask) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "a string of the bake's definition is NULL; \"\" stands for none");
    }
    self->load.allocator = self->def.allocator;
    self->load.listener = self->def.listener;
    self->context = (lb_context){self->def.allocator, self->def.listener, error, self->asset->path};
    return lb_table_validate(&lb_bake_def_table, &self->def, error);
}

static bool bake(job *self, const lb_document *composition, bool wants_manifest) {
    const lb_evaluator_def playing = {.loader = lb_file_loader(&self->load), .model = self->def.model};
    const char *name = self->def.name[0] ? self->def.name : lb_asset_name(self->asset);
    self->arena = lb_arena_create(&self->def.allocator, self->context.error);
    lb_evaluator *evaluator =
        self->arena ? lb_create_evaluator(self->arena, composition, &playing, &self->context) : NULL;
    if (!evaluator) {
        return false;
    }
    if (!wants_manifest || !self->def.manifest || make_manifest(self, evaluator, name)) {
        self->baked = lb_bake_clip(evaluator, &self->def, name, &self->context);
    }
    return self->baked || lb_fail_in(self->context.error, "%s", self->asset->path);
}

lb_result lb_bake_document(const lb_document *composition, const lb_bake_def *def, lb_document **baked,
                           lb_document **manifest, lb_error *error) {
    lb_error failure = {0};
    job self = {.asset = composition && lb_composition_of(composition) ? composition->assets : NULL};
    if (!self.asset || !baked) {
        lb_error_set(&failure, LB_ERROR_ARGUMENT,
                     "a bake needs a composition (.comp.json), and a place for its result");
    } else if (!read_options(&self, composition, def, &failure) || !bake(&self, composition, manifest != NULL)) {
        lb_destroy_document(self.manifest);
        self.manifest = NULL;
    }
    lb_arena_release(self.arena);
    if (baked) {
        *baked = self.baked;
    }
    if (manifest) {
        *manifest = self.manifest;
    }
    return lb_report(self.baked != NULL, &failure, error);
}
