// Checking a composition against the files that it refers to, by linking it as playing would.
#include "io/assets/reference.h"

#include "author/composition/effect_blocks.h"
#include "io/file_loader.h"

typedef struct checker {
    const char *path;
    lb_arena *arena;
    const lb_context *context;
} checker;

static bool check_block(const checker *self, const lb_evaluator *evaluator, const lb_comp_layer *layer,
                        const lb_comp_block *block) {
    const lb_doc_composition *composition = lb_evaluator_composition(evaluator);
    lb_error *error = self->context->error;
    if (composition->has_duration && block->start > composition->duration) {
        lb_note(self->context, LB_NOTE_WARNING,
                "layer \"%.80s\", block \"%.80s\": it starts after the duration of %g s", layer->name, block->name,
                composition->duration);
    }
    lb_effect_def effect;
    return (!lb_is_effect_block(block) || lb_compile_effect(evaluator, layer, block, self->arena, &effect, error)) &&
           lb_check_block_files(composition, self->path, layer, block, self->arena, self->context);
}

bool lb_check_composition_files(const lb_document *document, const lb_gather_def *options, lb_error *error) {
    const lb_doc_composition *composition = lb_composition_of(document);
    const lb_context context = {options->allocator, options->listener, error, document->assets->path};
    checker self = {document->assets->path, lb_arena_create(&options->allocator, error), &context};
    lb_load_def load = options->load ? *options->load : lb_default_load_def();
    load.listener = options->listener;
    const lb_evaluator_def def = {.loader = lb_file_loader(&load), .model = options->model};
    const lb_evaluator *evaluator = self.arena ? lb_create_evaluator(self.arena, document, &def, &context) : NULL;
    bool succeeded = evaluator != NULL;
    for (int32_t i = 0; succeeded && i < composition->layer_count; i++) {
        const lb_comp_layer *layer = &composition->layers[i];
        for (int32_t j = 0; succeeded && j < layer->block_count; j++) {
            succeeded = check_block(&self, evaluator, layer, &layer->blocks[j]) || lb_fail_in(error, "%s", self.path);
        }
    }
    lb_arena_release(self.arena);
    return succeeded;
}
