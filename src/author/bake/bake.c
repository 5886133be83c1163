#include "author/bake/bakery.h"
#include "author/composition/effect_blocks.h"
#include "author/edit/editor.h"
#include "core/scalar.h"

/// Seconds by which a range may pass the end, as when that is typed.
#define END_SLACK 1e-4

bool lb_bake_range(const lb_doc_composition *composition, const lb_bake_def *def, double *start, double *end,
                   lb_error *error) {
    double duration = lb_composition_duration(composition), last = def->has_end ? def->end : duration;
    if (lb_max(def->start, last) > duration + END_SLACK) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the range reaches %g s, but the composition ends at %g s",
                       lb_max(def->start, last), duration);
    }
    if (def->has_end && def->start > last) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the range starts at %g s, after its end at %g s", def->start, last);
    }
    *start = lb_min(def->start, duration);
    *end = lb_min(last, duration);
    return true;
}

bool lb_bakery_run(lb_bakery *work, const char *operation, const lb_argument *arguments, int32_t count) {
    const lb_step *step = lb_step_from_arguments(operation, arguments, count, work->scratch, work->error);
    lb_edit_result result = {0};
    bool succeeded =
        step && lb_doc_clip_finish(work->clip, work->error) &&
        lb_run_steps(&(lb_edit_state){.document = work->document}, &step, 1, (lb_loader){0}, work->context, &result);
    lb_destroy_document(result.clipboard);
    lb_destroy_document(work->document);
    work->document = result.document;
    work->clip = succeeded ? lb_doc_clip_copy(result.document->arena, result.document->clips[0], work->error) : NULL;
    if (work->clip) {
        work->document->clips[0] = work->clip;
    }
    return work->clip != NULL;
}

static bool begin_result(lb_bakery *work, const char *name, double frame_rate) {
    work->document = lb_document_of_model(&work->context->allocator, lb_evaluator_model(work->evaluator), work->error);
    work->clip = work->document ? lb_doc_clip_create(work->document->arena, name, work->error) : NULL;
    if (!work->clip) {
        return false;
    }
    work->document->origin = (lb_origin){0};
    work->clip->duration = work->end - work->start;
    work->clip->frame_rate = frame_rate;
    work->clip->settings.looping = work->def->looping;
    work->clip->has_chosen_name = true;
    return lb_document_add_clip(work->document, work->clip, work->error);
}

static bool begin(lb_bakery *work, const char *name) {
    const lb_doc_composition *composition = lb_evaluator_composition(work->evaluator);
    const lb_document *character = lb_evaluator_model(work->evaluator);
    const lb_build_def whole = lb_default_build_def();
    double frame_rate = work->def->has_frame_rate ? work->def->frame_rate : composition->frame_rate;
    if (!lb_bake_range(composition, work->def, &work->start, &work->end, work->error) ||
        !lb_plan_skeleton(&work->plan, character->model, &character, 1, &whole, work->scratch, work->error)) {
        return false;
    }
    double frames = ceil((work->end - work->start) * frame_rate) + 1;
    int32_t width = work->plan.joint_count + work->plan.curve_count;
    if (frames * width > LB_MOST_BAKED_KEYS) {
        return lb_fail(work->error, LB_ERROR_LIMIT,
                       "%.0f frames of %d joints and curves are more keys than the limit of %d; bake it in ranges",
                       frames, width, LB_MOST_BAKED_KEYS);
    }
    return lb_frame_times(0, work->end - work->start, frame_rate, work->scratch, &work->frames, work->error) &&
           begin_result(work, name, frame_rate);
}

// An effect that outlasts the clips makes the composition longer, which is easy to miss.
static void warn_of_bare_end(const lb_bakery *work) {
    const lb_doc_composition *composition = lb_evaluator_composition(work->evaluator);
    double last = 0;
    for (int32_t i = 0; i < composition->layer_count; i++) {
        for (int32_t j = 0; j < composition->layers[i].block_count; j++) {
            const lb_comp_block *block = &composition->layers[i].blocks[j];
            bool poses = (block->has_clip || block->has_pose) && lb_evaluator_plays(work->evaluator, block);
            last = poses ? lb_max(last, lb_block_end(block)) : last;
        }
    }
    if (last > 0 && work->end > last + END_SLACK) {
        lb_note(work->context, LB_NOTE_WARNING,
                "no clip plays from %g s to the end at %g s, so the rest pose shows; lengthen the last block, or end "
                "the bake there",
                last, work->end);
    }
}

lb_document *lb_bake_clip(lb_evaluator *evaluator, const lb_bake_def *def, const char *name,
                          const lb_context *context) {
    lb_bakery work = {evaluator, def, context, context->error,
                      .scratch = lb_arena_create(&context->allocator, context->error)};
    bool succeeded = work.scratch && begin(&work, name) && lb_bake_poses(&work) && lb_bake_travel(&work) &&
                     (!def->muscles || lb_bakery_run(&work, "to-muscles", NULL, 0)) && lb_filter_baked_tracks(&work) &&
                     lb_shape_baked_keys(&work) && lb_bake_events(&work) && lb_doc_clip_finish(work.clip, work.error);
    lb_arena_release(work.scratch);
    if (succeeded) {
        warn_of_bare_end(&work);
    } else {
        lb_destroy_document(work.document);
    }
    return succeeded ? work.document : NULL;
}

static void note_effects(const lb_evaluator *evaluator, const char *path, lb_context context) {
    const lb_doc_composition *composition = lb_evaluator_composition(evaluator);
    context.subject = path;
    for (int32_t i = 0; i < composition->layer_count; i++) {
        for (int32_t j = 0; j < composition->layers[i].block_count; j++) {
            const lb_comp_block *block = &composition->layers[i].blocks[j];
            if (lb_is_effect_block(block) && lb_evaluator_plays(evaluator, block)) {
                lb_note(&context, LB_NOTE_DROPPED,
                        "its effects, such as \"%.80s\", which no clip holds; a bake writes their manifest",
                        block->name);
                return;
            }
        }
    }
}

lb_document *lb_record_composition(lb_evaluator *evaluator, const lb_document *file, const lb_context *context) {
    double own_rate = lb_evaluator_composition(evaluator)->frame_rate;
    lb_bake_def def = lb_default_bake_def();
    def.frame_rate = own_rate * ceil(LB_STEP_RATE / own_rate - 0.01);
    def.has_frame_rate = true;
    const lb_doc_asset *asset = lb_lone_asset(file);
    lb_document *recorded = lb_bake_clip(evaluator, &def, lb_asset_name(asset), context);
    if (!recorded || !lb_arena_hold(recorded->arena, file->arena, context->error)) {
        lb_destroy_document(recorded);
        lb_error_prefix(context->error, "%s", asset->path);
        return NULL;
    }
    note_effects(evaluator, asset->path, *context);
    recorded->origin = (lb_origin){.path = asset->path, .stem = asset->stem, .take_count = 1};
    return recorded;
}
