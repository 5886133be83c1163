// The files of the playback asset types, each of which reads as a document of one asset.
#include "io/assets/asset_type.h"
#include "io/assets/assets.h"
#include "io/assets/reference.h"
#include "io/formats.h"
#include "platform/path.h"

#include <string.h>

typedef struct reference_work {
    /// The file that the references are seen from, and the one that they are to be seen from.
    const char *holder, *destination;
    lb_arena *arena;
    lb_error *error;
} reference_work;

static bool check_spelling(void *user, const lb_reference *reference) {
    const reference_work *work = user;
    lb_referent target;
    return lb_parse_reference(work->holder, reference, work->arena, &target, work->error);
}

bool lb_read_playback_asset(const lb_source *source, const lb_context *context, lb_document *document) {
    const lb_asset_type *type = lb_playback_asset_type(document->format);
    void *value = lb_document_begin_asset(document, type, context->subject, source->stem, context->error);
    reference_work work = {.holder = context->subject, .error = context->error};
    work.arena = value ? lb_arena_create(&context->allocator, context->error) : NULL;
    bool succeeded = work.arena && lb_read_asset(type, source->bytes, value, document->arena, context) &&
                     (!type->finish || type->finish(value, document->arena, context->error)) &&
                     lb_visit_references(type, value, check_spelling, &work, context) &&
                     (!type->check || type->check(value, work.arena, context));
    lb_arena_release(work.arena);
    return succeeded;
}

static bool move_reference(void *user, const lb_reference *reference) {
    const reference_work *work = user;
    lb_referent target;
    if (!lb_parse_reference(work->holder, reference, work->arena, &target, work->error)) {
        return false;
    }
    const char *moved = target.path ? lb_path_between(work->arena, work->destination, target.path, work->error) : "";
    if (moved && moved[0]) {
        moved = lb_spell_reference(work->arena, moved, *reference->text + strlen(target.relative), work->error);
        *reference->text = moved ? moved : "";
    }
    return moved != NULL;
}

static bool write_clip_as_asset(const lb_document *document, const lb_context *context, const lb_sink *sink) {
    const lb_asset_type *type = lb_playback_asset_type(lb_format_to_write(context->subject, NULL)->name);
    lb_arena *arena = lb_arena_create(&context->allocator, context->error);
    void *value = arena ? lb_arena_allocate(arena, 1, type->own->struct_size, context->error) : NULL;
    if (value) {
        lb_table_init(type->own, value);
    }
    bool succeeded = value && type->from_clip(lb_only_clip(document, context, sink), value, arena, context);
    if (succeeded) {
        lb_write_asset(type, value, sink->contents);
    }
    lb_arena_release(arena);
    return succeeded && lb_buffer_check(sink->contents, context->error);
}

// Saved in another folder, it still refers to the same files.
bool lb_write_playback_asset(const lb_document *document, const lb_context *context, const lb_sink *sink) {
    if (document->asset_count == 0) {
        return write_clip_as_asset(document, context, sink);
    }
    const lb_doc_asset *asset = document->assets;
    reference_work work = {asset->path, context->subject, lb_arena_create(&context->allocator, context->error),
                           context->error};
    void *value = work.arena ? lb_copy_asset_value(asset, work.arena, work.error) : NULL;
    const char *way = value ? lb_path_between(work.arena, work.destination, work.holder, work.error) : NULL;
    bool succeeded = way && lb_visit_references(asset->type, value, strchr(way, '/') ? move_reference : check_spelling,
                                                &work, context);
    succeeded =
        succeeded && (!strchr(way, '/') || lb_move_asset_paths(asset, value, work.destination, work.arena, context));
    if (succeeded) {
        lb_write_asset(asset->type, value, sink->contents);
    }
    lb_arena_release(work.arena);
    return succeeded && lb_buffer_check(sink->contents, context->error);
}
