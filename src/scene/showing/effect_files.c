#include "scene/showing/effect_files.h"

#include "author/document.h"
#include "core/matrix.h"
#include "io/pack_file.h"
#include "platform/file.h"
#include "platform/path.h"
#include "runtime/rig/rig_pose.h"

#include <math.h>

static void close_pack(void *pack) {
    lb_close_pack(pack);
}

static const lb_pack *view_model(const lb_effect_files *files, const char *path) {
    const lb_context *context = files->context;
    lb_document *document;
    if (lb_load_document(path, &files->load, &document, context->error) != LB_OK) {
        return NULL;
    }
    lb_document *bare = lb_document_of_model(&context->allocator, document, context->error);
    int32_t first = 0;
    while (first < document->clip_count && document->clips[first]->settings.additive) {
        first++;
    }
    bool is_ready =
        bare && (first == document->clip_count || lb_document_add_clip(bare, document->clips[first], context->error));
    lb_pack_def def = lb_default_pack_def();
    def.allocator = context->allocator;
    lb_pack *pack = NULL;
    bool succeeded = is_ready && lb_view_document(bare, &def, &context->listener, &pack, context->error) == LB_OK &&
                     lb_arena_defer(files->indices.arena, close_pack, pack, context->error);
    lb_destroy_document(bare);
    lb_destroy_document(document);
    return succeeded ? pack : NULL;
}

bool lb_make_still_model(const lb_pack *pack, lb_arena *arena, lb_still_model *model, lb_error *error) {
    const lb_skeleton *skeleton = lb_pack_skeleton(pack);
    lb_pose *pose = lb_new_pose(skeleton, arena, error);
    if (pose) {
        *model =
            (lb_still_model){pack, lb_pose_to_model(pose), lb_pose_curves(pose), lb_skeleton_joint_count(skeleton)};
    }
    return pose != NULL;
}

static bool read_model(lb_effect_files *files, lb_effect_file *file) {
    lb_arena *arena = files->indices.arena;
    lb_error *error = files->context->error;
    const lb_pack *pack =
        lb_is_pack_path(file->path) ? lb_load_pack(file->path, arena, error) : view_model(files, file->path);
    const lb_skeleton *skeleton = pack ? lb_pack_skeleton(pack) : NULL;
    if (!skeleton) {
        return pack && lb_fail(error, LB_ERROR_INVALID, "%s has no skeleton and no meshes", file->path);
    }
    for (int32_t i = 0; !file->clip && i < lb_pack_clip_count(pack); i++) {
        file->clip = lb_clip_is_additive(lb_pack_clip(pack, i)) ? NULL : lb_pack_clip(pack, i);
    }
    file->pose = file->clip ? lb_new_pose(skeleton, arena, error) : NULL;
    return (!file->clip || file->pose) && lb_make_still_model(pack, arena, &file->model, error);
}

lb_still_model lb_spawned_model_at(const lb_effect_file *file, double seconds, bool loops) {
    lb_still_model model = file->model;
    if (file->clip) {
        double duration = lb_clip_duration(file->clip);
        bool wraps = duration > 0 && (loops || lb_clip_is_looping(file->clip));
        lb_pose_sample(file->pose, file->clip, wraps ? fmod(seconds, duration) : seconds);
        model.joints = lb_pose_to_model(file->pose);
        model.curves = lb_pose_curves(file->pose);
    }
    return model;
}

static bool list_sound(lb_effect_files *files, lb_effect_file *file) {
    lb_error *error = files->context->error;
    if (!lb_file_exists(file->path)) {
        return lb_fail(error, LB_ERROR_INVALID, "the sound %s is missing", file->path);
    }
    const char **sounds =
        lb_arena_grow(files->indices.arena, files->sounds, (size_t)files->sound_count, sizeof *sounds, error);
    if (sounds) {
        sounds[files->sound_count++] = file->path;
        files->sounds = sounds;
    }
    return sounds != NULL;
}

static const lb_effect_file *add_file(lb_effect_files *files, const char *key, const char *path, bool is_model) {
    lb_arena *arena = files->indices.arena;
    lb_error *error = files->context->error;
    lb_effect_file file = {.path = path};
    const char *kept =
        path && (is_model ? read_model : list_sound)(files, &file) ? lb_arena_string(arena, key, error) : NULL;
    lb_effect_file *grown =
        kept ? lb_arena_grow(arena, files->files, (size_t)files->file_count, sizeof file, error) : NULL;
    int32_t *index = grown ? lb_name_map_slot(&files->indices, kept, error) : NULL;
    if (!index) {
        return NULL;
    }
    files->files = grown;
    *index = files->file_count++;
    grown[*index] = file;
    return &grown[*index];
}

static const lb_effect_file *find_file(lb_effect_files *files, const char *holder, const char *relative,
                                       bool is_model) {
    lb_error *error = files->context->error;
    lb_buffer key = lb_buffer_make(&files->context->allocator);
    lb_buffer_printf(&key, "%d%.*s%s", is_model, (int)(lb_path_name(holder) - holder), holder, relative);
    const lb_effect_file *file = NULL;
    if (lb_buffer_check(&key, error)) {
        int32_t index = lb_name_map_find(&files->indices, lb_buffer_string(&key));
        file = index != LB_NONE
                   ? &files->files[index]
                   : add_file(files, lb_buffer_string(&key),
                              lb_resolve_reference(files->indices.arena, holder, relative, error), is_model);
    }
    lb_buffer_free(&key);
    return file;
}

const lb_effect_file *lb_find_sound_file(lb_effect_files *files, const char *holder, const char *relative) {
    return find_file(files, holder, relative, false);
}

const lb_effect_file *lb_find_model_file(lb_effect_files *files, const char *holder, const char *relative) {
    return find_file(files, holder, relative, true);
}

lb_player lb_place_still_model(const lb_still_model *model, const lb_matrix *frame, lb_travel origin,
                               lb_matrix *joints) {
    for (lb_joint_id joint = 0; joint < model->joint_count; joint++) {
        joints[joint] = lb_matrix_multiply(frame, &model->joints[joint]);
    }
    return (lb_player){model->pack, .model = joints, .curves = model->curves, .origin = origin, .is_shown = true};
}
