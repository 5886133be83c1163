#include "author/stretch.h"

#include "core/vector.h"
#include "runtime/pose/clip.h"

#include <string.h>

/// A multiple this near to 1 is rounding.
#define UNCHANGED 1e-5f
#define WIDTH (LB_STRETCH_OF_LENGTH + 1)

/// By axis.
static const char *const hidden_names[WIDTH] = {"_stretch_x", "_stretch_y", "_stretch_z", "_stretch_length"};

static float multiple(float value, float rest) {
    return fabsf(rest) > 1e-9f ? value / rest : 1;
}

static bool add_if_changed(lb_doc_clip *clip, const char *path, const char *property, const lb_curve_source *source,
                           lb_error *error) {
    bool changes = false;
    for (size_t key = 0; key < (size_t)source->count; key++) {
        changes |= fabsf(source->values[key * WIDTH] - 1) > UNCHANGED;
    }
    if (!changes) {
        return true;
    }
    lb_track *track = lb_doc_clip_add_track(clip, path, property, LB_TRACK_FLOAT, 1, error);
    return track && lb_track_set_curves(track, clip->arena, source, error);
}

bool lb_add_stretch(lb_doc_clip *clip, const lb_stretch_samples *samples, lb_error *error) {
    lb_arena *scratch = lb_arena_create(lb_arena_allocator(clip->arena), error);
    float *values = scratch ? LB_NEW(scratch, float, (size_t)samples->count *WIDTH, error) : NULL;
    const lb_transform *rest = &samples->rest;
    for (size_t i = 0; values && i < (size_t)samples->count; i++) {
        const lb_transform *local = &samples->locals[i * (samples->stride ? samples->stride : 1)];
        values[i * WIDTH + LB_STRETCH_OF_LENGTH] =
            multiple(lb_vec3_length(local->translation), lb_vec3_length(rest->translation));
        values[i * WIDTH] = multiple(local->scale.x, rest->scale.x);
        values[i * WIDTH + 1] = multiple(local->scale.y, rest->scale.y);
        values[i * WIDTH + 2] = multiple(local->scale.z, rest->scale.z);
    }
    lb_curve_source source = {
        .count = samples->count, .times = samples->times, .value_stride = WIDTH, .segment = LB_SEGMENT_LINEAR};
    bool succeeded = values != NULL;
    for (int axis = 0; succeeded && axis < WIDTH; axis++) {
        source.values = values + axis;
        succeeded = add_if_changed(clip, samples->path, hidden_names[axis], &source, error);
    }
    lb_arena_release(scratch);
    return succeeded;
}

int32_t lb_stretch_track_axis(const lb_track *track) {
    for (int32_t axis = 0; track->type == LB_TRACK_FLOAT && axis < WIDTH; axis++) {
        if (strcmp(track->property + (track->property[0] == '_'), hidden_names[axis] + 1) == 0) {
            return axis;
        }
    }
    return LB_NONE;
}

bool lb_is_hidden_stretch(const lb_track *track) {
    return track->property[0] == '_' && lb_is_stretch_track(track);
}

bool lb_has_stretch(const lb_doc_clip *clip) {
    for (int32_t i = 0; i < clip->track_count; i++) {
        if (lb_is_stretch_track(&clip->tracks[i])) {
            return true;
        }
    }
    return false;
}

bool lb_change_stretch_tracks(lb_track *tracks, int32_t *count, lb_stretch_change change) {
    bool has_changed = false;
    int32_t kept = 0;
    for (int32_t i = 0; i < *count; i++) {
        lb_track track = tracks[i];
        bool is_stretch = lb_is_stretch_track(&track);
        if (is_stretch) {
            track.property = hidden_names[lb_stretch_track_axis(&track)] + (change == LB_SHOW_STRETCH);
            has_changed |= change == LB_DELETE_STRETCH || track.property[0] != tracks[i].property[0];
        }
        if (!is_stretch || change != LB_DELETE_STRETCH) {
            tracks[kept++] = track;
        }
    }
    *count = kept;
    return has_changed;
}

lb_document *lb_change_stretch(const lb_document *document, lb_stretch_change change, const lb_context *context) {
    lb_error *error = context->error;
    lb_document *changed = lb_document_of_model(&context->allocator, document, error);
    bool succeeded = changed != NULL;
    for (int32_t i = 0; succeeded && i < document->clip_count; i++) {
        const lb_doc_clip *clip = document->clips[i];
        if (lb_has_stretch(clip)) {
            lb_doc_clip *copy = lb_doc_clip_copy(changed->arena, clip, error);
            succeeded = copy && (!lb_change_stretch_tracks(copy->tracks, &copy->track_count, change) ||
                                 lb_doc_clip_finish(copy, error));
            clip = copy;
        }
        succeeded = succeeded && lb_document_add_clip(changed, clip, error);
    }
    if (!succeeded) {
        lb_destroy_document(changed);
        return NULL;
    }
    return changed;
}
