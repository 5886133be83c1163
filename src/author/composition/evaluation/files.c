// The files and the clips that a composition refers to.
#include "author/bake/bake.h"
#include "author/clip_choice.h"
#include "author/composition/evaluation/parts.h"
#include "platform/path.h"

#include <string.h>

static const lb_document *load(lb_evaluator *evaluator, const char *path, lb_error *error) {
    const lb_loader loader = evaluator->def.loader;
    if (!loader.load) {
        lb_error_set(error, LB_ERROR_UNSUPPORTED, "%s: there is no loader to open it with", path);
        return NULL;
    }
    lb_document *document = NULL;
    bool succeeded = loader.load(loader.user, path, &document, error) == LB_OK &&
                     lb_arena_hold(evaluator->arena, document->arena, error);
    lb_destroy_document(document);
    return succeeded ? document : NULL;
}

// It keeps the files of the compositions within it too, so that each is opened and recorded once.
static lb_evaluator *outermost(lb_evaluator *evaluator) {
    while (evaluator->def.outer) {
        evaluator = evaluator->def.outer;
    }
    return evaluator;
}

// The file's index, or LB_NONE.
static int32_t open_file(lb_evaluator *evaluator, const char *reference, lb_error *error) {
    if (reference[0] == '#' || !reference[0]) {
        lb_error_set(error, LB_ERROR_INVALID, "\"%.200s\" is not a file", reference);
        return LB_NONE;
    }
    lb_evaluator *keeper = outermost(evaluator);
    lb_arena *arena = keeper->arena;
    const char *relative = lb_arena_text(arena, reference, lb_reference_file_length(reference), error);
    const char *path = relative ? lb_resolve_reference(arena, evaluator->path, relative, error) : NULL;
    const char *real = path ? lb_real_path(arena, path, error) : NULL;
    int32_t *index = real ? lb_name_map_slot(&keeper->file_indices, real, error) : NULL;
    if (!index || *index != LB_NONE) {
        return index ? *index : LB_NONE;
    }
    const lb_document *document = load(keeper, path, error);
    lb_open_file *files =
        document ? lb_arena_grow(arena, keeper->files, (size_t)keeper->file_count, sizeof *files, error) : NULL;
    if (files) {
        keeper->files = files;
        *index = keeper->file_count++;
        files[*index] = (lb_open_file){document, NULL};
    }
    return *index;
}

const lb_document *lb_open_reference(lb_evaluator *evaluator, const char *reference, const lb_context *context) {
    int32_t index = open_file(evaluator, reference, context->error);
    return index == LB_NONE ? NULL : outermost(evaluator)->files[index].document;
}

const lb_document *lb_link_document(const lb_node_linking *linking, const char *reference) {
    return lb_open_reference(linking->evaluator, reference, linking->context);
}

static const lb_document *take_of(lb_evaluator *evaluator, const lb_document *model, const lb_doc_clip *clip,
                                  const lb_context *context) {
    lb_document *take = lb_document_of_model(&context->allocator, model, context->error);
    bool succeeded = take && lb_arena_hold(evaluator->arena, take->arena, context->error) &&
                     lb_document_add_clip(take, clip, context->error);
    if (take) {
        take->asset_count = 0;
    }
    lb_destroy_document(take);
    return succeeded ? take : NULL;
}

static const lb_document *open_embedded(lb_evaluator *evaluator, const char *name, const lb_document *model,
                                        const lb_context *context) {
    const lb_doc_clip *clip = lb_find_embedded_clip(evaluator->composition, name);
    if (!clip || !model) {
        lb_error_set(context->error, LB_ERROR_INVALID,
                     clip ? "the embedded clip \"%.200s\" needs a \"model\" to play on"
                          : "there is no embedded clip \"%.200s\"",
                     name);
        return NULL;
    }
    return take_of(evaluator, model, clip, context);
}

static const lb_document *record(lb_evaluator *evaluator, const lb_document *file, const lb_document *model,
                                 lb_arena *owner, const lb_context *context) {
    const lb_evaluator_def def = {evaluator->def.loader, lb_composition_of(file)->model[0] ? NULL : model,
                                  .outer = evaluator};
    lb_arena *scratch = lb_arena_create(&context->allocator, context->error);
    lb_evaluator *inner = scratch ? lb_create_evaluator(scratch, file, &def, context) : NULL;
    lb_document *recorded = inner ? lb_record_composition(inner, file, context) : NULL;
    bool succeeded = recorded && lb_arena_hold(owner, recorded->arena, context->error);
    lb_destroy_document(recorded);
    lb_arena_release(scratch);
    return succeeded ? recorded : NULL;
}

static const lb_document *open_composition(lb_evaluator *evaluator, int32_t index, const lb_document *model,
                                           const lb_context *context) {
    lb_evaluator *keeper = outermost(evaluator);
    if (!keeper->files[index].recorded) {
        const lb_document *recorded = record(evaluator, keeper->files[index].document, model, keeper->arena, context);
        keeper->files[index].recorded = recorded;
    }
    return keeper->files[index].recorded;
}

const lb_document *lb_open_clip(lb_evaluator *evaluator, const char *reference, const lb_document *model,
                                const lb_context *context) {
    if (reference[0] == '#') {
        return open_embedded(evaluator, reference + 1, model, context);
    }
    int32_t index = open_file(evaluator, reference, context->error);
    const lb_document *file = index == LB_NONE ? NULL : outermost(evaluator)->files[index].document;
    if (file && lb_composition_of(file)) {
        return open_composition(evaluator, index, model, context);
    }
    const char *mark = reference + lb_reference_file_length(reference);
    return file && lb_choose_referred_clip(file, lb_reference_name(mark), &index, context->error)
               ? take_of(evaluator, file, file->clips[index], context)
               : NULL;
}

bool lb_add_bound_clip(lb_document *character, const lb_document *take, const lb_context *context) {
    if (take->model == character->model || lb_doc_clip_is_empty(take->clips[0])) {
        return lb_document_add_clip(character, take->clips[0], context->error);
    }
    lb_merge_def def = lb_default_merge_def();
    def.allocator = context->allocator;
    def.listener = context->listener;
    def.model = character;
    def.keep_names = true;
    lb_document *bound = NULL;
    bool succeeded = lb_merge_documents(&take, 1, &def, &bound, context->error) == LB_OK &&
                     lb_document_add_clip(character, bound->clips[0], context->error);
    lb_destroy_document(bound);
    return succeeded;
}

const lb_document *lb_open_lone_clip(lb_arena *arena, const lb_doc_composition *composition, const char *file,
                                     const char *reference, lb_loader loader, const lb_context *context) {
    lb_error *error = context->error;
    lb_evaluator opener = {arena, {.loader = loader}, composition, .path = file, .file_indices = {.arena = arena}};
    opener.real_path = lb_real_path(arena, file, error);
    if (!opener.real_path || !composition->model[0]) {
        return opener.real_path ? lb_open_clip(&opener, reference, NULL, context) : NULL;
    }
    const lb_document *model = lb_open_reference(&opener, composition->model, context);
    lb_document *character = model ? lb_document_of_model(&context->allocator, model, error) : NULL;
    if (character) {
        character->asset_count = 0;
    }
    bool is_held = character && lb_arena_hold(arena, character->arena, error);
    const lb_document *take = is_held ? lb_open_clip(&opener, reference, character, context) : NULL;
    bool succeeded = take && lb_add_bound_clip(character, take, context);
    lb_destroy_document(character);
    return succeeded ? character : NULL;
}

static void close_pack(void *pack) {
    lb_close_pack(pack);
}

const lb_pack *lb_view_for(lb_evaluator *evaluator, const lb_document *document, const lb_context *context) {
    lb_pack_def def = lb_default_pack_def();
    def.allocator = context->allocator;
    lb_pack *pack;
    return lb_view_document(document, &def, &context->listener, &pack, context->error) == LB_OK &&
                   lb_arena_defer(evaluator->arena, close_pack, pack, context->error)
               ? pack
               : NULL;
}
