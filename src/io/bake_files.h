// The files that go with a baked clip: its manifest, and an action that plays both.
#ifndef LB_IO_BAKE_FILES_H
#define LB_IO_BAKE_FILES_H

#include "io/formats.h"

/// All of it lives as long as the arena that it was planned in.
typedef struct lb_bake_files {
    /// The clip's, and those of the others. A pack holds all three, and then these are NULL.
    const char *path, *manifest_path, *action_path;
    /// The clip's document, and then the manifest's and the action's, as far as there are any.
    const lb_document *documents[3];
    int32_t count;
} lb_bake_files;

/// `manifest` may be NULL. For "out/run.glb", the others are "out/run.manifest.json" and "out/run.action.json".
bool lb_plan_bake_files(const lb_document *baked, const lb_document *manifest, bool has_action, const char *path,
                        lb_arena *arena, const lb_context *context, lb_bake_files *files);

/// Writes those beside the clip's, and leaves them in `saved`, which has `waiting`, to be committed once that is saved.
bool lb_stage_bake_files(const lb_bake_files *files, const lb_context *context, lb_saved_files *saved);

#endif
