// Documents to and from the file system: references on the way in, and files that belong together on the way out.
#include "core/definition.h"
#include "io/assets/import_asset.h"
#include "io/formats.h"
#include "platform/file.h"
#include <string.h>

/// A file that is being read or written, and those beside it.
typedef struct folder {
    const char *path;
    lb_arena *arena;
    lb_pending_file **pending;
    size_t pending_count;
    /// May be NULL.
    lb_saved_files *saved;
} folder;

static const char *resolve(const folder *place, const char *relative, lb_error *error) {
    return lb_resolve_reference(place->arena, place->path, relative, error);
}

static bool read_reference(const void *user, const char *relative, lb_buffer *contents, lb_error *error) {
    const char *path = resolve(user, relative, error);
    return path && lb_read_file(path, contents, error);
}

/// Points the folder at the file's import asset, if it has one.
static bool choose_file(folder *place, const lb_load_def *options, lb_error *error) {
    const char *asset = NULL;
    if (options->use_import && !lb_find_import_asset(place->path, place->arena, &asset, error)) {
        return lb_fail_in(error, "%s: its import asset, which --no-import ignores, cannot be read", place->path);
    }
    if (asset) {
        lb_note(&(lb_context){options->allocator, options->listener, error, place->path}, LB_NOTE_INFO,
                "read as %s says; --no-import reads it as it is", lb_path_name(asset));
        place->path = asset;
    }
    return true;
}

static bool load(const char *path, const lb_load_def *def, lb_document **document, lb_error *error) {
    if (!path || !document) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "lb_load_document needs a path and a place for the document");
    }
    *document = NULL;
    lb_load_def options = lb_default_load_def();
    if (!lb_definition_read(&options, sizeof options, def, error) || !lb_format_to_read(path, error)) {
        return false;
    }
    folder place = {.path = path, .arena = lb_arena_create(&options.allocator, error)};
    if (!place.arena) {
        return lb_fail_in(error, "%s", path);
    }
    lb_buffer contents = lb_buffer_make(&options.allocator);
    if (choose_file(&place, &options, error) && lb_read_file(place.path, &contents, error)) {
        lb_source source = {
            .bytes = lb_buffer_bytes(&contents), .options = &options, .read_reference = read_reference, .user = &place};
        *document = lb_read_document(place.path, &source, error);
    }
    lb_buffer_free(&contents);
    lb_arena_release(place.arena);
    return *document != NULL;
}

lb_result lb_load_document(const char *path, const lb_load_def *def, lb_document **document, lb_error *error) {
    lb_error failure = {0};
    return lb_report(load(path, def, document, &failure), &failure, error);
}

static bool list_saved(lb_saved_files *saved, const char *path, size_t size, lb_pending_file *file, lb_error *error) {
    const char *copy = lb_arena_string(saved->arena, path, error);
    lb_saved_file *items =
        copy ? lb_arena_grow(saved->arena, saved->items, (size_t)saved->count, sizeof *items, error) : NULL;
    if (items) {
        saved->items = items;
        items[saved->count++] = (lb_saved_file){copy, size, file};
    }
    return items != NULL;
}

static bool stage(folder *place, const char *path, lb_bytes contents, lb_error *error) {
    lb_pending_file **pending =
        lb_arena_grow(place->arena, place->pending, place->pending_count, sizeof(lb_pending_file *), error);
    lb_pending_file *file = pending ? lb_pending_file_begin(place->arena, path, error) : NULL;
    if (!file) {
        return false;
    }
    place->pending = pending;
    pending[place->pending_count++] = file;
    return lb_pending_file_write(file, contents, error) &&
           (!place->saved || list_saved(place->saved, path, contents.size, file, error));
}

static bool add_file(void *user, const char *name, lb_bytes contents, lb_error *error) {
    // Files are only ever written in the output's own folder, whatever names a source held.
    if (!name[0] || strchr(name, '/')) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "\"%.200s\" is not the name of a file in the same folder", name);
    }
    folder *place = user;
    const char *path = lb_path_beside(place->arena, place->path, name, error);
    return path && stage(place, path, contents, error);
}

static bool read_existing(void *user, const char *relative, lb_buffer *contents, bool *exists, lb_error *error) {
    const char *path = resolve(user, relative, error);
    *exists = path && lb_file_exists(path);
    return path && (!*exists || lb_read_old_output(path, contents, error));
}

bool lb_save_files(const lb_document *document, const char *path, const lb_save_def *def, lb_saved_files *saved,
                   lb_error *error) {
    if (!path || !document) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "lb_save_document needs a document and a path");
    }
    lb_save_def options = lb_default_save_def();
    if (!lb_definition_read(&options, sizeof options, def, error)) {
        return false;
    }
    folder place = {.path = path, .arena = lb_arena_create(&options.allocator, error), .saved = saved};
    if (!place.arena) {
        return lb_fail_in(error, "%s", path);
    }
    lb_buffer contents = lb_buffer_make(&options.allocator);
    lb_sink sink = {.contents = &contents,
                    .options = &options,
                    .add_file = add_file,
                    .read_existing = read_existing,
                    .user = &place};
    bool done =
        lb_write_document(document, path, &sink, error) && stage(&place, path, lb_buffer_bytes(&contents), error);
    // Nothing is replaced until all is on disk, and the file that refers to the others comes last.
    bool waits = saved && saved->waiting;
    done = done && (!waits || lb_arena_hold(saved->waiting, place.arena, error));
    for (size_t i = 0; done && !waits && i < place.pending_count; i++) {
        done = lb_pending_file_commit(place.pending[i], error);
    }
    lb_buffer_free(&contents);
    lb_arena_release(place.arena);
    return done;
}

lb_result lb_save_document(const lb_document *document, const char *path, const lb_save_def *def, lb_error *error) {
    lb_error failure = {0};
    return lb_report(lb_save_files(document, path, def, NULL, &failure), &failure, error);
}
