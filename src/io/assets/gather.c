// Following the references of assets to their files.
#include "io/assets/gathering.h"

#include "author/bake/bake.h"
#include "author/pack/asset_packer.h"
#include "core/definition.h"
#include "io/assets/reference.h"
#include "io/file_loader.h"
#include "platform/path.h"
#include "runtime/pack/pack.h"

#include <string.h>

void lb_init_gather_def(lb_gather_def *def, uint32_t size) {
    const lb_gather_def defaults = {0};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

static bool set_document(lb_gathering *work, lb_gathered_file *file, const lb_document *document) {
    lb_error *error = work->context.error;
    file->document = document;
    file->clip_indices = (lb_name_map){.arena = work->scratch};
    file->clips = LB_NEW(work->scratch, lb_gathered_clip, (size_t)document->clip_count, error);
    for (int32_t i = document->clip_count - 1; file->clips && i >= 0; i--) {
        int32_t *slot = lb_name_map_slot(&file->clip_indices, document->clips[i]->name, error);
        if (!slot) {
            return false;
        }
        *slot = i;
    }
    return file->clips != NULL;
}

/// Where the file's index is kept, until the next call.
static int32_t *file_slot(lb_gathering *work, const char *path) {
    const char *real = lb_real_path(work->scratch, path, work->context.error);
    return real ? lb_name_map_slot(&work->file_indices, real, work->context.error) : NULL;
}

static bool add_file(lb_gathering *work, const lb_document *document, int32_t *index) {
    work->files =
        lb_arena_grow(work->scratch, work->files, (size_t)work->file_count, sizeof *work->files, work->context.error);
    if (!work->files) {
        return false;
    }
    *index = work->file_count++;
    work->files[*index] = (lb_gathered_file){0};
    return set_document(work, &work->files[*index], document);
}

// Replaces a composition with the clip that it plays.
static bool record(const lb_gathering *work, const lb_load_def *load, lb_document **document) {
    const lb_evaluator_def def = {.loader = lb_file_loader(load)};
    lb_arena *arena = lb_arena_create(&work->context.allocator, work->context.error);
    lb_evaluator *evaluator = arena ? lb_create_evaluator(arena, *document, &def, &work->context) : NULL;
    lb_document *recorded = evaluator ? lb_record_composition(evaluator, *document, &work->context) : NULL;
    lb_arena_release(arena);
    lb_destroy_document(*document);
    *document = recorded;
    return recorded != NULL;
}

static const lb_document *load(lb_gathering *work, const char *path) {
    lb_load_def def = lb_default_load_def();
    lb_document *document = NULL;
    bool succeeded = lb_definition_read(&def, sizeof def, work->def->load, work->context.error);
    def.allocator = work->def->allocator;
    def.listener = work->def->listener;
    succeeded = succeeded && lb_load_document(path, &def, &document, work->context.error) == LB_OK &&
                (!lb_composition_of(document) || record(work, &def, &document)) &&
                lb_arena_hold(work->scratch, document->arena, work->context.error);
    lb_destroy_document(document);
    return succeeded ? document : NULL;
}

// The caller may have given some of a file's clips only, and a reference may mean any.
static bool make_whole(lb_gathering *work, lb_gathered_file *file, const char *path) {
    int32_t take_count = 0;
    for (int32_t i = 0; i < file->document->clip_count; i++) {
        take_count += !lb_doc_clip_is_empty(file->document->clips[i]);
    }
    if (take_count >= file->document->origin.take_count) {
        return true;
    }
    const lb_gathered_file part = *file;
    const lb_document *whole = load(work, path);
    if (!whole || !set_document(work, file, whole)) {
        return false;
    }
    for (int32_t i = 0; i < whole->clip_count; i++) {
        int32_t given = lb_name_map_find(&part.clip_indices, whole->clips[i]->name);
        file->clips[i].is_wanted = given != LB_NONE && part.clips[given].is_wanted;
    }
    return true;
}

static bool take_asset(lb_gathering *work, const lb_document *owner, const lb_doc_asset *asset) {
    lb_error *error = work->context.error;
    lb_doc_asset copy = *asset;
    copy.value = lb_copy_asset_value(asset, work->result->arena, error);
    return copy.value && lb_arena_hold(work->result->arena, owner->arena, error) &&
           lb_document_add_asset(work->result, copy, error);
}

static const char *asset_key(lb_gathering *work, int kind, const char *name) {
    return lb_arena_format(work->scratch, work->context.error, "%d:%s", kind, name);
}

static bool take_asset_file(lb_gathering *work, lb_gathered_file *file) {
    const lb_doc_asset *asset = file->document->assets;
    const char *name = lb_asset_name(asset), *key = asset_key(work, asset->type->section, name);
    file->reference = key ? lb_arena_format(work->result->arena, work->context.error, "#%s", name) : NULL;
    if (file->reference && !file->is_given && lb_name_map_find(&work->earlier_assets, key) != LB_NONE) {
        lb_note(&work->context, LB_NOTE_INFO, "%s: an earlier pack has the %s \"%s\", which is used in its place",
                asset->path, asset->type->own->name, name);
        return true;
    }
    return file->reference && take_asset(work, file->document, asset);
}

static bool add_use(lb_gathering *work, lb_clip_use use) {
    work->uses = lb_arena_grow(work->scratch, work->uses, (size_t)work->use_count, sizeof use, work->context.error);
    if (work->uses) {
        work->uses[work->use_count++] = use;
    }
    return work->uses != NULL;
}

static bool choose_clip(const lb_gathered_file *file, const char *name, int32_t *index, lb_error *error) {
    *index = name[0] ? lb_name_map_find(&file->clip_indices, name) : LB_NONE;
    return *index != LB_NONE || lb_choose_referred_clip(file->document, name, index, error);
}

typedef struct follower {
    lb_gathering *work;
    const char *holder;
} follower;

static bool follow(void *user, const lb_reference *reference) {
    lb_gathering *work = ((const follower *)user)->work;
    const char *holder = ((const follower *)user)->holder;
    lb_error *error = work->context.error;
    bool is_clip = strcmp(reference->refers_to, "clip") == 0;
    lb_referent target;
    if (!lb_parse_reference(holder, reference, work->scratch, &target, error)) {
        return false;
    }
    if (!target.path) {
        return !is_clip || add_use(work, (lb_clip_use){reference->text, LB_NONE, LB_NONE});
    }
    if (target.is_pack) {
        return lb_fail(error, LB_ERROR_INVALID,
                       "%s is a pack, which only a scene can name; write #NAME, and give the pack as --model or --with",
                       target.path);
    }
    int32_t *index = file_slot(work, target.path);
    const lb_document *document = index && *index == LB_NONE ? load(work, target.path) : NULL;
    if (!index || (*index == LB_NONE && (!document || !add_file(work, document, index)))) {
        return false;
    }
    lb_gathered_file *file = &work->files[*index];
    if (!file->referrer) {
        file->referrer = lb_arena_format(work->scratch, error, "%s: %s", holder, reference->pointer);
    }
    if (!file->referrer || strcmp(reference->refers_to, "model") == 0) {
        return file->referrer != NULL;
    }
    if (is_clip) {
        lb_clip_use use = {reference->text, *index, LB_NONE};
        return make_whole(work, file, target.path) && choose_clip(file, target.name, &use.clip, error) &&
               add_use(work, use);
    }
    const lb_doc_asset *asset = lb_lone_asset(file->document);
    if (!asset || strcmp(asset->type->own->name, reference->refers_to) != 0) {
        return lb_fail(error, LB_ERROR_INVALID, "%s is no %s", target.path, reference->refers_to);
    }
    if (!file->reference && !take_asset_file(work, file)) {
        return false;
    }
    *reference->text = file->reference;
    return true;
}

// An asset's file that is given twice counts once. A file of clips may be given in parts.
static bool add_given(lb_gathering *work, const lb_document *document) {
    int32_t unlisted = LB_NONE;
    int32_t *index = document->origin.path ? file_slot(work, document->origin.path) : &unlisted;
    bool is_asset = lb_lone_asset(document) != NULL;
    if (!index || (is_asset && *index != LB_NONE && work->files[*index].reference)) {
        return index != NULL;
    }
    if (!add_file(work, document, index)) {
        return false;
    }
    lb_gathered_file *file = &work->files[*index];
    file->is_given = true;
    for (int32_t i = 0; i < document->clip_count; i++) {
        file->clips[i].is_wanted = !lb_doc_clip_is_empty(document->clips[i]);
    }
    bool succeeded = !is_asset || take_asset_file(work, file);
    for (int32_t i = 0; succeeded && !is_asset && i < document->asset_count; i++) {
        succeeded = take_asset(work, document, &document->assets[i]);
    }
    return succeeded;
}

static bool add_model(lb_gathering *work, const lb_document *model) {
    int32_t unlisted = LB_NONE;
    int32_t *index = model->origin.path ? file_slot(work, model->origin.path) : &unlisted;
    if (!index || (*index == LB_NONE && !add_file(work, model, index))) {
        return false;
    }
    work->model_file = *index;
    return true;
}

static bool list_earlier_assets(lb_gathering *work) {
    for (int32_t p = 0; p < work->def->earlier_pack_count; p++) {
        const lb_pack *pack = work->def->earlier_packs[p];
        for (int32_t i = 0; i < pack->asset_count; i++) {
            const char *key = asset_key(work, (int)pack->assets[i].kind, pack->assets[i].name);
            int32_t *slot = key ? lb_name_map_slot(&work->earlier_assets, key, work->context.error) : NULL;
            if (!slot) {
                return false;
            }
            *slot = p;
        }
    }
    return true;
}

static bool gather(lb_gathering *work, const lb_document *const *documents, int32_t count) {
    const lb_gather_def *def = work->def;
    lb_error *error = work->context.error;
    bool succeeded = lb_find_earlier_skeleton(def->earlier_packs, def->earlier_pack_count, &work->skeleton, error) &&
                     list_earlier_assets(work);
    for (int32_t i = 0; succeeded && i < count; i++) {
        succeeded = add_given(work, documents[i]);
    }
    succeeded = succeeded && (!def->model || add_model(work, def->model));
    // The list grows as it is walked, and each file enters it once, so references may run in circles.
    for (int32_t i = 0; succeeded && i < work->result->asset_count; i++) {
        const lb_doc_asset asset = work->result->assets[i];
        succeeded =
            lb_visit_references(asset.type, asset.value, follow, &(follower){work, asset.path}, &work->context) ||
            lb_fail_in(error, "%s", asset.path);
        if (!succeeded && error->code == LB_ERROR_ARGUMENT) {
            error->code = LB_ERROR_INVALID;
        }
    }
    return succeeded && lb_gather_clips(work);
}

lb_result lb_gather_documents(const lb_document *const *documents, int32_t count, const lb_gather_def *def,
                              lb_document **gathered, lb_error *error) {
    lb_error failure = {0};
    bool is_whole = documents && count > 0 && gathered;
    for (int32_t i = 0; is_whole && i < count; i++) {
        is_whole = documents[i] != NULL;
    }
    if (!is_whole) {
        lb_error_set(&failure, LB_ERROR_ARGUMENT, "lb_gather_documents needs documents and a place for the result");
        return lb_report(false, &failure, error);
    }
    lb_gather_def options = lb_default_gather_def();
    lb_gathering work = {.def = &options, .model_file = LB_NONE};
    if (lb_definition_read(&options, sizeof options, def, &failure)) {
        work.context = (lb_context){options.allocator, options.listener, &failure, NULL};
        work.scratch = work.file_indices.arena = work.earlier_assets.arena =
            lb_arena_create(&options.allocator, &failure);
        work.result = work.scratch ? lb_document_create(&options.allocator, &failure) : NULL;
    }
    bool succeeded = work.result && gather(&work, documents, count);
    lb_arena_release(work.scratch);
    if (!succeeded) {
        lb_destroy_document(work.result);
    }
    *gathered = succeeded ? work.result : NULL;
    return lb_report(succeeded, &failure, error);
}
