// Running an operation on a private copy of a document.
#include "author/edit/operation.h"

#include "author/assets/asset.h"
#include "author/bind/bind.h"
#include "author/clip_choice.h"
#include "author/muscles/muscle_clips.h"

#include <string.h>

static void drop_empty_tracks(lb_doc_clip *clip) {
    int32_t kept = 0;
    for (int32_t t = 0; t < clip->track_count; t++) {
        bool has_curve = false;
        for (int32_t c = 0; c < clip->tracks[t].curve_count; c++) {
            has_curve |= clip->tracks[t].curves[c] != NULL;
        }
        clip->tracks[kept] = clip->tracks[t];
        kept += has_curve;
    }
    clip->track_count = kept;
}

bool lb_edit_close_clip(lb_edit *edit) {
    lb_doc_clip *clip = edit->clip;
    edit->clip = NULL;
    if (!clip || lb_table_equal(&lb_clip_table, clip, edit->source)) {
        return true;
    }
    drop_empty_tracks(clip);
    edit->source = edit->document->clips[edit->clip_index] = clip;
    return lb_doc_clip_finish(clip, edit->error);
}

bool lb_edit_open_clip(lb_edit *edit, int32_t index) {
    edit->clip_index = index;
    edit->source = edit->document->clips[index];
    edit->clip = lb_doc_clip_copy(edit->document->arena, edit->source, edit->error);
    return edit->clip != NULL;
}

bool lb_edit_check_clip_name(const lb_edit *edit, const char *name) {
    const lb_document *document = edit->document;
    for (int32_t i = 0; i < document->clip_count; i++) {
        if (strcmp(document->clips[i]->name, name) == 0) {
            return lb_fail(edit->error, LB_ERROR_ARGUMENT, "there is a clip \"%s\" already; choose another name", name);
        }
    }
    return true;
}

bool lb_edit_add_clip(lb_edit *edit, lb_doc_clip *clip, const char *name) {
    lb_document *document = edit->document;
    clip->name = lb_edit_check_clip_name(edit, name) ? lb_arena_string(clip->arena, name, edit->error) : NULL;
    return clip->name && lb_edit_close_clip(edit) && lb_doc_clip_finish(clip, edit->error) &&
           lb_document_add_clip(document, clip, edit->error) && lb_edit_open_clip(edit, document->clip_count - 1);
}

void *lb_edit_asset(lb_edit *edit) {
    if (!lb_lone_asset(edit->document)) {
        lb_error_set(edit->error, LB_ERROR_ARGUMENT,
                     "this is for an asset's file, such as a .comp.json or a .graph.json");
        return NULL;
    }
    edit->asset =
        edit->asset ? edit->asset : lb_copy_asset_value(edit->document->assets, edit->document->arena, edit->error);
    return edit->asset;
}

static bool accept_reference(void *user, const lb_reference *reference) {
    (void)user, (void)reference;
    return true;
}

static bool close_asset(lb_edit *edit) {
    void *value = edit->asset;
    edit->asset = NULL;
    if (!value) {
        return true;
    }
    const lb_asset_type *type = edit->document->assets->type;
    edit->document->assets->value = value;
    bool is_sound = lb_table_validate(type->own, value, edit->error) &&
                    (!type->finish || type->finish(value, edit->document->arena, edit->error)) &&
                    lb_visit_references(type, value, accept_reference, NULL, edit->context) &&
                    (!type->check || type->check(value, edit->scratch, edit->context));
    if (!is_sound && edit->error->code == LB_ERROR_INVALID) {
        edit->error->code = LB_ERROR_ARGUMENT;
    }
    return is_sound;
}

static bool check_scope(const lb_edit *edit, unsigned traits) {
    const lb_scope *scope = &edit->scope;
    if (traits & LB_NEEDS_MODEL && edit->document->model->node_count == 0) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT,
                       "this needs the skeleton, and the file has clips alone; add --model");
    }
    if (traits & LB_NEEDS_SPAN && scope->start == scope->end) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT,
                       "the range at %g s has no length; the clip runs from 0 to %.6g s", scope->start,
                       edit->source->duration);
    }
    unsigned any = 0;
    for (int32_t t = 0; t < scope->track_count; t++) {
        any |= scope->tracks[t].components;
    }
    return any || scope->is_every_curve || traits & LB_ADDS_CURVES ||
           lb_fail(edit->error, LB_ERROR_ARGUMENT, "the chosen bones have no curves in this clip");
}

static bool apply_step(lb_edit *edit, const lb_step *step) {
    const lb_operation *operation = step->operation;
    if (!lb_table_validate(&operation->table, step->options, edit->error)) {
        return false;
    }
    if (edit->document->clip_count == 0) {
        return operation->traits & LB_NEEDS_NO_CLIP
                   ? operation->apply(step->options, edit) && lb_edit_close_clip(edit)
                   : lb_fail(edit->error, LB_ERROR_ARGUMENT, "there is no clip to change");
    }
    if (!lb_edit_close_clip(edit) || !lb_edit_open_clip(edit, edit->clip_index)) {
        return false;
    }
    if (step->as && step->as[0]) {
        lb_doc_clip *copy = edit->clip;
        edit->clip = NULL;
        if (!lb_edit_add_clip(edit, copy, step->as)) {
            return false;
        }
    }
    return lb_resolve_selection(&step->selection, edit->document->model, edit->source, edit->scratch, &edit->scope,
                                edit->error) &&
           check_scope(edit, operation->traits) && operation->apply(step->options, edit) && lb_edit_close_clip(edit);
}

bool lb_edit_apply(lb_edit *edit, const lb_step *step) {
    return (apply_step(edit, step) && close_asset(edit)) || lb_fail_in(edit->error, "%s", step->operation->table.name);
}

bool lb_edit_run(lb_edit *edit, const lb_step *step) {
    return lb_edit_apply(edit, step) && lb_edit_open_clip(edit, edit->clip_index);
}

const lb_document *lb_edit_other_document(lb_edit *edit, const char *reference) {
    if (!edit->loader.load) {
        lb_error_set(edit->error, LB_ERROR_UNSUPPORTED, "%s: this editor was given no way to open other files",
                     reference);
        return NULL;
    }
    lb_document *loaded;
    if (edit->loader.load(edit->loader.user, reference, &loaded, edit->error) != LB_OK) {
        return NULL;
    }
    bool is_held = lb_arena_hold(edit->scratch, loaded->arena, edit->error);
    lb_destroy_document(loaded);
    return is_held ? loaded : NULL;
}

static bool find_other(lb_edit *edit, const char *reference, const lb_doc_clip **clip, const lb_document **holder) {
    int32_t index = 0;
    const lb_document *document = !reference[0]         ? edit->clipboard
                                  : reference[0] == '#' ? edit->document
                                                        : lb_edit_other_document(edit, reference);
    if (!document && !reference[0]) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT,
                       "the clipboard is empty; copy first, or name a clip with --from");
    }
    if (!document || (reference[0] == '#' && !lb_choose_document_clip(document, reference + 1, &index, edit->error))) {
        return false;
    }
    if (document->clip_count == 0) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "%s: there is no clip in it", reference);
    }
    *clip = document->clips[index];
    *holder = document;
    return true;
}

bool lb_edit_other_clip(lb_edit *edit, const char *reference, const lb_doc_clip **clip, const lb_model **model) {
    const lb_document *holder;
    if (!find_other(edit, reference, clip, &holder)) {
        return false;
    }
    *model = holder->model;
    return true;
}

bool lb_edit_bound_clip(lb_edit *edit, const char *reference, const lb_doc_clip **clip) {
    const lb_document *holder;
    if (!find_other(edit, reference, clip, &holder)) {
        return false;
    }
    if (holder->model == edit->document->model || !lb_document_has_pose(edit->document)) {
        return true;
    }
    lb_document single = *holder;
    single.clips = clip;
    single.clip_count = 1;
    lb_document *bound = lb_document_of_model(&edit->context->allocator, edit->document, edit->error);
    bool succeeded = bound && lb_bind_clips(bound, &single, edit->context) &&
                     lb_play_muscles(bound, 0, edit->document, edit->context) &&
                     lb_arena_hold(edit->scratch, bound->clips[0]->arena, edit->error);
    *clip = succeeded ? bound->clips[0] : NULL;
    // A clip that does not fit the model is a wrong choice, and not bad data.
    if (!succeeded && edit->error->code == LB_ERROR_INVALID) {
        edit->error->code = LB_ERROR_ARGUMENT;
    }
    lb_destroy_document(bound);
    return succeeded;
}
