#include "pipeline/stretch_files.h"

#include "core/names.h"
#include "io/formats.h"
#include "io/stretch_file.h"

#include <string.h>

// Every format spells a property's name plainly, so most files need not be parsed. UTF-16 begins with 0xFF or 0xFE.
static bool may_hold_stretch(lb_bytes file) {
    static const char word[] = "stretch_";
    for (size_t i = 0; i + strlen(word) <= file.size; i++) {
        if (file.data[i] == 's' && memcmp(file.data + i, word, strlen(word)) == 0) {
            return true;
        }
    }
    return file.size > 1 && (file.data[0] >= 0xFE || !file.data[0] || !file.data[1]);
}

static lb_document *load_as_stored(const char *path, const lb_context *context) {
    lb_load_def def = lb_default_load_def();
    def.allocator = context->allocator;
    def.keep_space = true;
    def.use_import = false;
    lb_document *document;
    return lb_load_document(path, &def, &document, context->error) == LB_OK ? document : NULL;
}

static bool add_found(lb_found_stretch found, const lb_track *tracks, int32_t count, lb_stretch_list *list,
                      lb_arena *arena, lb_error *error) {
    lb_name_map joints = {.arena = arena};
    found.is_hidden = true;
    for (const lb_track *track = tracks; count > 0 && track < tracks + count; track++) {
        if (lb_is_stretch_track(track) && !lb_name_map_slot(&joints, track->path, error)) {
            return false;
        }
        found.is_hidden &= !lb_is_stretch_track(track) || lb_is_hidden_stretch(track);
    }
    found.joint_count = (int32_t)joints.count;
    found.path = lb_arena_string(arena, found.path, error);
    found.clip = found.path ? lb_arena_string(arena, found.clip, error) : NULL;
    lb_found_stretch *items =
        found.clip ? lb_arena_grow(arena, list->items, (size_t)list->count, sizeof found, error) : NULL;
    if (items) {
        list->items = items;
        items[list->count++] = found;
    }
    return items != NULL;
}

static bool load_beside(const char *path, lb_stretch_file *file, lb_arena *arena, const lb_context *context) {
    lb_buffer text = lb_buffer_make(&context->allocator);
    bool is_read =
        lb_read_file(path, &text, context->error) &&
        (lb_read_stretch_file(lb_buffer_bytes(&text), file, arena, context) || lb_fail_in(context->error, "%s", path));
    lb_buffer_free(&text);
    return is_read;
}

static bool find_beside(const char *path, lb_stretch_list *list, lb_arena *arena, const lb_context *context) {
    lb_arena *scratch = lb_arena_create(&context->allocator, context->error);
    const char *owner =
        scratch ? lb_arena_text(scratch, path, strlen(path) - strlen(LB_STRETCH_EXTENSION), context->error) : NULL;
    lb_stretch_file file;
    bool succeeded = owner && load_beside(path, &file, scratch, context) &&
                     add_found((lb_found_stretch){path, "", .is_orphan = !lb_file_exists(owner)}, file.tracks,
                               file.track_count, list, arena, context->error);
    lb_arena_release(scratch);
    return succeeded;
}

bool lb_find_stretch_in_file(const char *path, lb_stretch_list *list, lb_arena *arena, const lb_context *context) {
    if (lb_has_ending(path, LB_STRETCH_EXTENSION)) {
        return find_beside(path, list, arena, context);
    }
    const lb_format *format = lb_format_to_read(path, NULL);
    if (!format || format->traits & (LB_FORMAT_HOLDS_NO_CLIP | LB_FORMAT_KEEPS_STRETCH_BESIDE)) {
        return true;
    }
    lb_buffer file = lb_buffer_make(&context->allocator);
    bool succeeded = lb_read_file(path, &file, context->error);
    bool may_hold = succeeded && may_hold_stretch(lb_buffer_bytes(&file));
    lb_buffer_free(&file);
    if (!may_hold) {
        return succeeded;
    }
    lb_document *document = load_as_stored(path, context);
    succeeded = document != NULL;
    for (int32_t i = 0; succeeded && i < document->clip_count; i++) {
        const lb_doc_clip *clip = document->clips[i];
        succeeded = !lb_has_stretch(clip) || add_found((lb_found_stretch){.path = path, .clip = clip->name},
                                                       clip->tracks, clip->track_count, list, arena, context->error);
    }
    lb_destroy_document(document);
    return succeeded;
}

static bool change_beside(const char *path, lb_stretch_change change, const lb_context *context) {
    lb_arena *scratch = lb_arena_create(&context->allocator, context->error);
    lb_buffer text = lb_buffer_make(&context->allocator);
    lb_stretch_file file;
    bool succeeded = scratch && load_beside(path, &file, scratch, context);
    if (succeeded && change == LB_DELETE_STRETCH) {
        succeeded = lb_remove_file(path, context->error);
    } else if (succeeded && lb_change_stretch_tracks(file.tracks, &file.track_count, change)) {
        lb_write_asset(&lb_stretch_asset, &file, &text);
        succeeded =
            lb_buffer_check(&text, context->error) && lb_write_file(path, lb_buffer_bytes(&text), context->error);
    }
    lb_buffer_free(&text);
    lb_arena_release(scratch);
    return succeeded;
}

bool lb_change_stretch_in_file(const char *path, lb_stretch_change change, const lb_context *context) {
    if (lb_has_ending(path, LB_STRETCH_EXTENSION)) {
        return change_beside(path, change, context);
    }
    lb_save_def def = lb_default_save_def();
    def.allocator = context->allocator;
    def.listener = context->listener;
    lb_document *document = load_as_stored(path, context);
    lb_document *changed = document ? lb_change_stretch(document, change, context) : NULL;
    bool succeeded = changed && lb_save_document(changed, path, &def, context->error) == LB_OK;
    lb_destroy_document(changed);
    lb_destroy_document(document);
    return succeeded;
}
