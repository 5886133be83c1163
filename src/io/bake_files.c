#include "io/bake_files.h"

#include "author/assets/types.h"
#include "io/pack_file.h"

#include <string.h>

typedef struct planner {
    lb_bake_files *files;
    lb_arena *arena;
    const lb_context *context;
    /// The clip's file's name, without its folder or its extension.
    const char *stem;
    bool is_pack;
} planner;

static void *add_asset(const planner *self, const lb_asset_type *type) {
    lb_error *error = self->context->error;
    lb_document *document = lb_document_create(&self->context->allocator, error);
    void *value = document && lb_arena_hold(self->arena, document->arena, error)
                      ? lb_document_begin_asset(document, type, self->files->path, self->stem, error)
                      : NULL;
    lb_destroy_document(document);
    self->files->documents[self->files->count++] = value ? document : NULL;
    return value;
}

static const char *path_for(const planner *self, const char *type) {
    const char *path = self->files->path;
    return lb_arena_format(self->arena, self->context->error, "%.*s%s.%s.json", (int)(lb_path_name(path) - path), path,
                           self->stem, type);
}

static bool add_manifest(const planner *self, const lb_doc_asset *asset) {
    void *value = add_asset(self, asset->type);
    const void *copy = value ? lb_copy_asset_value(asset, self->arena, self->context->error) : NULL;
    if (!copy) {
        return false;
    }
    memcpy(value, copy, asset->type->own->struct_size);
    self->files->manifest_path = self->is_pack ? NULL : path_for(self, "manifest");
    return (self->is_pack || self->files->manifest_path) &&
           lb_move_asset_paths(asset, value, self->files->path, self->arena, self->context);
}

static bool refer(const planner *self, void *action, const char *key, const char *name, const char *path) {
    const char *text = self->is_pack ? lb_arena_format(self->arena, self->context->error, "#%s", name)
                                     : lb_spell_reference(self->arena, lb_path_name(path), "", self->context->error);
    return text && lb_field_parse(lb_table_find(lb_action_asset.own, key), text, action, self->context->error);
}

static bool add_action(const planner *self) {
    lb_bake_files *files = self->files;
    bool has_manifest = files->count > 1;
    void *action = add_asset(self, &lb_action_asset);
    files->action_path = action && !self->is_pack ? path_for(self, "action") : NULL;
    return action && (self->is_pack || files->action_path) &&
           refer(self, action, "clip", files->documents[0]->clips[0]->name, files->path) &&
           (!has_manifest || refer(self, action, "manifest", self->stem, files->manifest_path));
}

static bool warn_of_old_manifest(const planner *self) {
    const char *path = path_for(self, "manifest");
    if (path && lb_file_exists(path)) {
        lb_note(self->context, LB_NOTE_WARNING, "%s is not of this bake, which has no manifest; it stays as it was",
                path);
    }
    return path != NULL;
}

bool lb_plan_bake_files(const lb_document *baked, const lb_document *manifest, bool has_action, const char *path,
                        lb_arena *arena, const lb_context *context, lb_bake_files *files) {
    *files = (lb_bake_files){.path = path, .documents = {baked}, .count = 1};
    planner self = {files, arena, context, .is_pack = lb_is_pack_path(path)};
    const char *name = lb_path_name(path);
    const lb_format *format = self.is_pack ? NULL : lb_format_to_write(path, context->error);
    self.stem = format         ? lb_format_stem(format, path, arena, context->error)
                : self.is_pack ? lb_arena_text(arena, name, (size_t)(strrchr(name, '.') - name), context->error)
                               : NULL;
    return self.stem &&
           (manifest ? add_manifest(&self, manifest->assets) : self.is_pack || warn_of_old_manifest(&self)) &&
           (!has_action || add_action(&self));
}

bool lb_stage_bake_files(const lb_bake_files *files, const lb_context *context, lb_saved_files *saved) {
    lb_save_def def = lb_default_save_def();
    def.allocator = context->allocator;
    def.listener = context->listener;
    return (!files->manifest_path ||
            lb_save_files(files->documents[1], files->manifest_path, &def, saved, context->error)) &&
           (!files->action_path ||
            lb_save_files(files->documents[files->count - 1], files->action_path, &def, saved, context->error));
}
