// The authoring library (limber::tools): open a source file, save it in another format, play it, pack it.
#ifndef LIMBER_DOCUMENT_H
#define LIMBER_DOCUMENT_H

#include "limber/pack.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A model and its clips as authored, or an asset such as a graph, or all of those. Any number of threads may read one.
typedef struct lb_document lb_document;

/// What a note is about.
typedef enum lb_note_kind {
    LB_NOTE_INFO = 0,      ///< A choice that was made, such as a file's units.
    LB_NOTE_WARNING = 1,   ///< Something wrong with the input that did not stop the work.
    LB_NOTE_RESAMPLED = 2, ///< Motion that the result holds with other keys than the source's.
    LB_NOTE_DROPPED = 3    ///< Something that the result lacks.
} lb_note_kind;

/// Hears about long or lossy work, on the thread that started it. Either function may be NULL.
typedef struct lb_listener {
    /// `message` is one line of UTF-8, valid during the call.
    void (*note)(void *user, lb_note_kind kind, const char *message);
    /// `done` runs from 0 to 1 for each activity. Return false to cancel.
    bool (*progress)(void *user, const char *activity, double done);
    void *user;
} lb_listener;

/// The axis that points up in a file that does not say.
typedef enum lb_up_axis {
    LB_UP_AUTO = 0, ///< Inferred from the figure.
    LB_UP_Y = 1,
    LB_UP_Z = 2
} lb_up_axis;

/// What a BVH position channel does to its joint's offset. Programs disagree.
typedef enum lb_bvh_positions {
    LB_BVH_POSITIONS_REPLACE = 0,
    LB_BVH_POSITIONS_ADD = 1
} lb_bvh_positions;

/// How to read a file. Start from lb_default_load_def().
typedef struct lb_load_def {
    uint32_t size;
    lb_allocator allocator;
    lb_listener listener;
    /// Leaves the source's units and axes as they are. Otherwise it becomes metres and Y up.
    bool keep_space;
    /// Whether `scale` is used in place of the file's own or inferred unit.
    bool has_scale;
    /// Metres per unit of the file.
    double scale;
    lb_up_axis up;
    lb_bvh_positions bvh_positions;
    /// Moves each clip's first key to time 0, so that a late start is no pause in a loop.
    bool trim_start;
    /// Applies the import asset (.import.json) that lies beside the file, if one does. On by default.
    bool use_import;
    /// Bridges key values that are not finite, with a warning. Otherwise the file is refused.
    bool repair;
} lb_load_def;

/// The game engine that a file is written for.
typedef enum lb_engine {
    LB_ENGINE_NONE = 0,
    LB_ENGINE_UNITY = 1,
    LB_ENGINE_GODOT = 2,
    LB_ENGINE_UNREAL = 3
} lb_engine;

/// How to write a file. Start from lb_default_save_def().
typedef struct lb_save_def {
    uint32_t size;
    lb_allocator allocator;
    lb_listener listener;
    /// The one clip to write, or LB_NONE (the default) for as many as the format holds.
    int32_t clip;
    /// Sets units, axes, rest pose, path root and loop naming for this engine, and writes the events that its importer
    /// would drop to PATH.events.json. The document must be in metres and Y up. Fails for a format that it cannot read.
    lb_engine engine;
    /// Whether to write meshes, morph targets, materials and images. On by default. Nodes are written either way.
    bool meshes;
} lb_save_def;

/// How to merge documents. Start from lb_default_merge_def().
typedef struct lb_merge_def {
    uint32_t size;
    lb_allocator allocator;
    lb_listener listener;
    /// The document whose model the clips go on. With NULL, it is the first with a mesh, or else the first with nodes.
    const lb_document *model;
    /// Whether clips keep their takes' names. Otherwise each is named after its file, and its take if that has several.
    bool keep_names;
} lb_merge_def;

/// How to gather what assets refer to. Start from lb_default_gather_def().
typedef struct lb_gather_def {
    uint32_t size;
    lb_allocator allocator;
    lb_listener listener;
    /// How to read the files that are referred to. May be NULL. Its allocator and listener are not used.
    const lb_load_def *load;
    /// The document whose model the clips go on. With NULL, it is that of the earlier packs' skeleton, or else the best
    /// among the documents, or else among the files that are referred to.
    const lb_document *model;
    /// As in lb_build_def. What they hold already is not gathered again.
    const lb_pack *const *earlier_packs;
    int32_t earlier_pack_count;
    /// As in lb_merge_def.
    bool keep_names;
} lb_gather_def;

/// How to retarget. Start from lb_default_retarget_def().
typedef struct lb_retarget_def {
    uint32_t size;
    lb_allocator allocator;
    lb_listener listener;
    /// The document of a retarget map (.retarget.json). With NULL, both must be human figures, and give their own.
    const lb_document *map;
} lb_retarget_def;

/// What a bake keeps of the character's travel.
typedef enum lb_bake_root {
    LB_BAKE_ROOT_STANDARD = 0,    ///< All of it.
    LB_BAKE_ROOT_IN_PLACE_XZ = 1, ///< Its height and its turning.
    LB_BAKE_ROOT_IN_PLACE = 2     ///< None.
} lb_bake_root;

/// What a baked clip's root follows.
typedef enum lb_bake_driver {
    LB_BAKE_BY_TRAVEL = 0, ///< The clips' root motion, and trajectories.
    LB_BAKE_BY_HIPS = 1    ///< The hips, over the ground. A skeleton with no bone above them gains one.
} lb_bake_driver;

/// How a baked value gets from key to key.
typedef enum lb_bake_tangents {
    LB_BAKE_LINEAR = 0,
    LB_BAKE_AUTO = 1,        ///< Smoothly.
    LB_BAKE_CLAMPED_AUTO = 2 ///< Smoothly, and never beyond a key.
} lb_bake_tangents;

/// How to bake a composition. Start from lb_default_bake_def(); lb_read_bake_settings() gives a composition's own.
typedef struct lb_bake_def {
    uint32_t size;
    lb_bake_root root_mode;
    lb_allocator allocator;
    lb_listener listener;
    /// How to read the files that are referred to. May be NULL. Its allocator and listener are not used.
    const lb_load_def *load;
    /// Used in place of the composition's own model. May be NULL.
    const lb_document *model;
    lb_bake_driver root_driver;
    lb_bake_tangents tangents;
    /// The decimal places of metres, degrees and other values, from 1 to 9.
    int32_t decimals;
    /// Whether the member of that name is given.
    bool has_decimals, has_frame_rate, has_end, has_error, has_position_error, has_rotation_error, has_scale_error;
    /// Whether the clip is marked as a cycle.
    bool looping;
    /// Whether a humanoid's joints become Unity's muscle curves.
    bool muscles;
    /// Each takes one more part out of the travel than `root_mode` does. What is taken out is 0.
    bool strip_x, strip_y, strip_z, strip_yaw;
    /// On by default. Otherwise the character begins at the origin, facing +Z.
    bool world_space;
    /// Whether each is written. On by default.
    bool positions, rotations, scales;
    /// Whether rotations are angles, and not quaternions.
    bool euler;
    /// Whether keys are removed within 1 mm, where no bound is given.
    bool reduce;
    /// Whether the clip has its clips' events, which is the default; an event for each marker; and one for each effect.
    bool events, markers, effect_triggers;
    /// Whether what solvers and transforms do to joints' lengths and scales is also kept as metadata. On by default.
    bool stretch;
    /// Whether a manifest of the effects is made, which is the default; and whether "limber bake" writes an action.
    bool manifest, action;
    /// The clip's name, or "" for the composition's. No string may be NULL.
    const char *name;
    /// The bone that carries the travel, or "" for the topmost.
    const char *root_joint;
    /// A mask's file, as seen from the composition's, or "". What it gives no weight is left out.
    const char *mask;
    /// From 1 to 240, and seconds. Without them, the composition's rate, and its end.
    double frame_rate, start, end;
    /// Keys are removed within those that are given: for a point 3 cm from any joint, in metres; and for a bone on its
    /// parent, in metres, radians and scale.
    double error, position_error, rotation_error, scale_error;
} lb_bake_def;

/// How to build a pack. Start from lb_default_build_def().
typedef struct lb_build_def {
    uint32_t size;
    lb_allocator allocator;
    lb_listener listener;
    /// The most that a point 3 cm from any joint may stray, in metres of model space, at keys and between them.
    /// 0.0001 by default. A clip's own bound wins.
    double error;
    lb_layout layout;
    /// Whether to hold meshes, morph targets, materials and images. On by default.
    bool meshes;
    /// Whether to leave out nodes that are not bones, and hold neither a bone nor a packed mesh.
    bool strip_nodes;
    /// With a skeleton from another pack, the new pack holds clips and assets alone, bound to that skeleton.
    const lb_skeleton *skeleton;
    /// The packs that the game loads with the new one, whose clips and assets it may refer to. Where `skeleton` is
    /// NULL, the first that has one gives it.
    const lb_pack *const *earlier_packs;
    int32_t earlier_pack_count;
} lb_build_def;

/// The bytes of a new pack, and what building it measured. Any number of threads may read one.
typedef struct lb_build lb_build;

/// These fill the first `size` bytes of a definition with the defaults. C and C++ call lb_default_x_def() instead.
LB_API void lb_init_load_def(lb_load_def *def, uint32_t size);
LB_API void lb_init_save_def(lb_save_def *def, uint32_t size);
LB_API void lb_init_merge_def(lb_merge_def *def, uint32_t size);
LB_API void lb_init_gather_def(lb_gather_def *def, uint32_t size);
LB_API void lb_init_retarget_def(lb_retarget_def *def, uint32_t size);
LB_API void lb_init_bake_def(lb_bake_def *def, uint32_t size);
LB_API void lb_init_build_def(lb_build_def *def, uint32_t size);

/// The default definition for reading.
static inline lb_load_def lb_default_load_def(void) {
    lb_load_def def;
    lb_init_load_def(&def, sizeof def);
    return def;
}

/// The default definition for writing.
static inline lb_save_def lb_default_save_def(void) {
    lb_save_def def;
    lb_init_save_def(&def, sizeof def);
    return def;
}

/// The default definition for merging.
static inline lb_merge_def lb_default_merge_def(void) {
    lb_merge_def def;
    lb_init_merge_def(&def, sizeof def);
    return def;
}

/// The default definition for gathering.
static inline lb_gather_def lb_default_gather_def(void) {
    lb_gather_def def;
    lb_init_gather_def(&def, sizeof def);
    return def;
}

/// The default definition for retargeting.
static inline lb_retarget_def lb_default_retarget_def(void) {
    lb_retarget_def def;
    lb_init_retarget_def(&def, sizeof def);
    return def;
}

/// The default definition for baking.
static inline lb_bake_def lb_default_bake_def(void) {
    lb_bake_def def;
    lb_init_bake_def(&def, sizeof def);
    return def;
}

/// The default definition for building a pack.
static inline lb_build_def lb_default_build_def(void) {
    lb_build_def def;
    lb_init_build_def(&def, sizeof def);
    return def;
}

/// Reads a file, choosing the format by its extension. `def` may be NULL. Thread-safe.
LB_API lb_result lb_load_document(const char *path, const lb_load_def *def, lb_document **document, lb_error *error);

/// Writes a file, choosing the format by its extension. An existing file is replaced whole or left as it was.
/// `def` may be NULL. Thread-safe.
LB_API lb_result lb_save_document(const lb_document *document, const char *path, const lb_save_def *def,
                                  lb_error *error);

/// Makes a document of one model and all the documents' clips, with unique names and without the empty ones. Tracks
/// bind by path, then by name; the listener hears of those that do not, and a document of which none does is an error.
/// The result does not need the documents afterwards. `def` may be NULL. Thread-safe.
LB_API lb_result lb_merge_documents(const lb_document *const *documents, int32_t count, const lb_merge_def *def,
                                    lb_document **merged, lb_error *error);

/// Merges documents, some of which are assets (.graph.json, .action.json and so on), together with every asset and clip
/// that those refer to, which it reads from their files. The result is ready for lb_build_pack() or lb_view_document(),
/// and does not need the documents afterwards. An error names the asset and the place in it. `def` may be NULL.
/// Thread-safe.
LB_API lb_result lb_gather_documents(const lb_document *const *documents, int32_t count, const lb_gather_def *def,
                                     lb_document **gathered, lb_error *error);

/// Makes the document of the map that lb_retarget_document() would use, to save or to pack. It is named "map" until it
/// is saved and read again. The error for a figure that cannot be mapped lists its missing bones. `def` may be NULL.
/// Thread-safe.
LB_API lb_result lb_make_retarget_map(const lb_document *source, const lb_document *target, const lb_retarget_def *def,
                                      lb_document **map, lb_error *error);

/// Makes a document of the target's model and the source's clips, each played through lb_retarget_next_pose() and keyed
/// at its frames, with its events, morph weights and custom values. The result needs neither document afterwards.
/// `def` may be NULL. Thread-safe.
LB_API lb_result lb_retarget_document(const lb_document *source, const lb_document *target, const lb_retarget_def *def,
                                      lb_document **result, lb_error *error);

/// Sets a definition's options to those that a composition (.comp.json) keeps, which owns their strings. Any other
/// document changes nothing. Thread-safe.
LB_API void lb_read_bake_settings(const lb_document *composition, lb_bake_def *def);

/// Plays a composition, reading the files that it refers to, and makes a document of its model and one clip.
/// `manifest`, which may be NULL, gets the document of its effects (.manifest.json), or NULL if it has none or none is
/// asked for. Neither needs the composition afterwards. With `def` NULL, its own settings are used. Thread-safe.
LB_API lb_result lb_bake_document(const lb_document *composition, const lb_bake_def *def, lb_document **baked,
                                  lb_document **manifest, lb_error *error);

/// Frees a document. Accepts NULL.
LB_API void lb_destroy_document(lb_document *document);

/// Opens a document as a pack whose clips have the curves layout: the runtime plays the keys themselves, shared and
/// not copied. The pack does not need the document afterwards. Free it with lb_close_pack(). `def` may be NULL.
/// `listener`, which may be NULL, hears of tracks that bind to nothing. Thread-safe.
LB_API lb_result lb_view_document(const lb_document *document, const lb_pack_def *def, const lb_listener *listener,
                                  lb_pack **pack, lb_error *error);

/// Builds a pack of every document's clips and assets, and the first of their models that has nodes. Assets that refer
/// to files must have been gathered. Fails for an asset that a library would refuse. `def` may be NULL. Thread-safe.
LB_API lb_result lb_build_pack(const lb_document *const *documents, int32_t count, const lb_build_def *def,
                               lb_build **build, lb_error *error);

/// Frees a build and its bytes. Accepts NULL.
LB_API void lb_destroy_build(lb_build *build);

/// The pack, aligned for lb_open_pack() and ready to be written to a file. Owned by the build.
LB_API const void *lb_build_bytes(const lb_build *build);

/// The pack's size in bytes.
LB_API size_t lb_build_size(const lb_build *build);

/// The bytes that a clip takes in the pack, by its index there. 0 for an unknown index.
LB_API size_t lb_build_clip_size(const lb_build *build, int32_t clip);

/// The largest error measured in a clip, in metres. 0 for an unknown index.
LB_API double lb_build_clip_error(const lb_build *build, int32_t clip);

#ifdef __cplusplus
}
#endif

#endif
