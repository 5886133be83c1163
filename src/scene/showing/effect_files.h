// The sounds and models that effects name, each looked for once.
#ifndef LB_SCENE_SHOWING_EFFECT_FILES_H
#define LB_SCENE_SHOWING_EFFECT_FILES_H

#include "author/context.h"
#include "core/buffer.h"
#include "core/name_map.h"
#include "render/footage.h"

/// A model that is drawn whole, in one pose.
typedef struct lb_still_model {
    const lb_pack *pack;
    const lb_matrix *joints;
    const float *curves;
    int32_t joint_count;
} lb_still_model;

typedef struct lb_effect_file {
    /// As seen from the working folder.
    const char *path;
    /// Its pack is NULL for a sound.
    lb_still_model model;
    /// The clip that the model plays and a pose to sample it into, or both NULL.
    const lb_clip *clip;
    lb_pose *pose;
} lb_effect_file;

/// Start from the first three, with `indices.arena` for all that it keeps.
typedef struct lb_effect_files {
    const lb_context *context;
    lb_load_def load;
    lb_name_map indices;
    lb_effect_file *files;
    const char **sounds;
    int32_t file_count, sound_count;
} lb_effect_files;

/// These take a path as seen from the file `holder`. The result is valid until the next call, and its parts for good.
const lb_effect_file *lb_find_sound_file(lb_effect_files *files, const char *holder, const char *relative);
const lb_effect_file *lb_find_model_file(lb_effect_files *files, const char *holder, const char *relative);

/// The pack has a skeleton.
bool lb_make_still_model(const lb_pack *pack, lb_arena *arena, lb_still_model *model, lb_error *error);

/// The file's model, so many seconds into its clip if it has one. It is valid until the next call for that file.
lb_still_model lb_spawned_model_at(const lb_effect_file *file, double seconds, bool loops);

/// Writes the model's joints as `frame` places them, and returns a player of those.
lb_player lb_place_still_model(const lb_still_model *model, const lb_matrix *frame, lb_travel origin,
                               lb_matrix *joints);

#endif
