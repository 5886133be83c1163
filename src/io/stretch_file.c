#include "io/stretch_file.h"

#include "author/stretch.h"
#include "platform/file.h"

static const lb_field fields[] = {
    {LB_LIST(lb_stretch_file, tracks, track_count, STRUCT), .required = true, .table = &lb_track_table,
     .help = "Joints' lengths and scales, as multiples of their rest."},
};

static const lb_table table =
    LB_TABLE("stretch", lb_stretch_file, fields, "The stretch metadata of the BVH file that it is named for.");

const lb_asset_type lb_stretch_asset = {.own = &table};

bool lb_read_stretch_file(lb_bytes text, lb_stretch_file *file, lb_arena *arena, const lb_context *context) {
    *file = (lb_stretch_file){0};
    if (!lb_read_asset(&lb_stretch_asset, text, file, arena, context)) {
        return false;
    }
    for (int32_t i = 0; i < file->track_count; i++) {
        if (!lb_track_check(&file->tracks[i], context->error)) {
            return lb_fail_in(context->error, "/tracks/%d", i);
        }
        if (!lb_is_stretch_track(&file->tracks[i])) {
            return lb_fail(context->error, LB_ERROR_INVALID, "/tracks/%d: expected a length or a scale", i);
        }
    }
    return true;
}

// The "./" keeps a colon in the name from reading as a drive's.
static const char *relative_path(const lb_context *context, lb_arena *arena) {
    return lb_arena_format(arena, context->error, "./%s" LB_STRETCH_EXTENSION, lb_path_name(context->subject));
}

static bool add_tracks(lb_bytes text, const lb_context *context, lb_document *document) {
    lb_doc_clip *clip = lb_doc_clip_copy(document->arena, document->clips[0], context->error);
    lb_stretch_file file;
    if (!clip || !lb_read_stretch_file(text, &file, clip->arena, context)) {
        return false;
    }
    for (int32_t i = 0; i < file.track_count; i++) {
        lb_track *track = lb_doc_clip_add_track(clip, "", "", LB_TRACK_FLOAT, 1, context->error);
        if (!track) {
            return false;
        }
        // The format may have left out nodes above the joint.
        *track = file.tracks[i];
        int32_t node = lb_model_find_node(document->model, track->path);
        track->path = node == LB_NONE ? track->path : document->model->nodes[node].path;
    }
    if (!lb_table_own(&lb_clip_table, clip, clip->arena, context->error) || !lb_doc_clip_finish(clip, context->error)) {
        return false;
    }
    document->clips[0] = clip;
    return true;
}

bool lb_read_stretch_beside(const lb_source *source, const lb_context *context, lb_document *document) {
    if (!source->read_reference || document->clip_count == 0) {
        return true;
    }
    const char *relative = relative_path(context, document->arena);
    lb_error error = {0};
    lb_context own = *context;
    own.error = &error;
    lb_buffer text = lb_buffer_make(&context->allocator);
    bool is_there = relative && source->read_reference(source->user, relative, &text, &error);
    if (is_there && !add_tracks(lb_buffer_bytes(&text), &own, document) && error.code != LB_ERROR_MEMORY) {
        lb_note(context, LB_NOTE_WARNING, "%s is not used: %s", lb_path_name(relative), error.message);
    }
    lb_buffer_free(&text);
    if (error.code == LB_ERROR_MEMORY) {
        *context->error = error;
        return false;
    }
    return relative != NULL;
}

static bool add_file(const lb_doc_clip *clip, const lb_context *context, const lb_sink *sink, lb_arena *arena) {
    lb_error *error = context->error;
    const char *relative = relative_path(context, arena);
    lb_stretch_file file = {relative ? LB_NEW(arena, lb_track, (size_t)clip->track_count, error) : NULL, 0}, older;
    for (int32_t i = 0; file.tracks && i < clip->track_count; i++) {
        if (lb_is_stretch_track(&clip->tracks[i])) {
            file.tracks[file.track_count++] = clip->tracks[i];
        }
    }
    bool exists = false;
    lb_buffer text = lb_buffer_make(&context->allocator);
    bool done =
        file.tracks && (!sink->read_existing || sink->read_existing(sink->user, relative, &text, &exists, error));
    if (done && exists && !lb_read_stretch_file(lb_buffer_bytes(&text), &older, arena, context)) {
        done = lb_fail_in(error, "%s is in the way of its stretch metadata", lb_path_name(relative));
    }
    lb_buffer_free(&text);
    if (done && (exists || file.track_count > 0)) {
        lb_write_asset(&lb_stretch_asset, &file, &text);
        done = lb_buffer_check(&text, error) &&
               sink->add_file(sink->user, lb_path_name(relative), lb_buffer_bytes(&text), error);
        lb_buffer_free(&text);
    }
    return done;
}

const lb_document *lb_write_stretch_beside(const lb_document *document, const lb_context *context, const lb_sink *sink,
                                           lb_arena *arena) {
    if (document->clip_count == 0) {
        return document;
    }
    const lb_doc_clip *clip = document->clips[sink->options->clip == LB_NONE ? 0 : sink->options->clip];
    if (!add_file(clip, context, sink, arena)) {
        return NULL;
    }
    if (!lb_has_stretch(clip)) {
        return document;
    }
    lb_document *without = lb_change_stretch(document, LB_DELETE_STRETCH, context);
    bool is_kept = without && lb_arena_hold(arena, without->arena, context->error);
    lb_destroy_document(without);
    return is_kept ? without : NULL;
}
