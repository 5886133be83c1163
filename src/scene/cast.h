// A scene with all that it refers to, read from files and ready to play. Immutable, so any number of hosts may share
// it.
#ifndef LB_SCENE_CAST_H
#define LB_SCENE_CAST_H

#include "author/assets/scene.h"
#include "author/document.h"
#include "core/name_map.h"
#include "limber/collision.h"
#include "limber/effect_player.h"
#include "limber/properties.h"
#include "limber/sequencer.h"
#include "scene/shelf.h"

/// A manifest, and the file that its paths are seen from: its own, or its pack.
typedef struct lb_effect_home {
    const lb_manifest *manifest;
    const char *path;
} lb_effect_home;

/// What one object plays with. Objects that name the same files share these.
typedef struct lb_kit {
    /// The skeleton and the meshes. NULL for a prop with no model.
    const lb_pack *pack;
    /// For a character: its assets, and a character whose references are their names there.
    const lb_library *library;
    const lb_doc_character *names;
    /// For a character: its manifests, and its registry, which may be NULL.
    lb_effect_home *homes;
    int32_t home_count;
    const lb_effect_overrides *registry;
    const char *registry_home;
    /// For a prop. May be NULL.
    const lb_property_clip *clip;
} lb_kit;

/// A piece of ground, as it is drawn.
typedef struct lb_ground_piece {
    const lb_pack *pack;
    /// Its joints have the world's axes, and are measured from `origin`.
    const lb_matrix *joints;
    const float *curves;
    lb_travel origin;
} lb_ground_piece;

typedef struct lb_cast {
    const char *path;
    const lb_doc_scene *scene;
    /// By object, and the objects by name.
    lb_kit *kits;
    int32_t object_count;
    lb_name_map indices;
    /// The packs of its scene clips and cutscenes.
    lb_pack_list sequences;
    /// As many as the scene has; and all their triangles, or NULL with none.
    lb_ground_piece *ground;
    const lb_collision_mesh *ground_mesh;
} lb_cast;

/// `document` is a scene's. The cast lives as long as `arena`. `load` may be NULL. An error names the file and the
/// place.
const lb_cast *lb_load_cast(const lb_document *document, const lb_load_def *load, lb_arena *arena,
                            const lb_context *context);

/// Sets the index of the object with this name.
bool lb_cast_find(const lb_cast *cast, const char *name, int32_t *index, lb_error *error);

#endif
