// Manifests and sets of overrides, with their names resolved. All are immutable.
#ifndef LB_RUNTIME_EFFECTS_MANIFEST_H
#define LB_RUNTIME_EFFECTS_MANIFEST_H

#include "runtime/effects/tables.h"

#define LB_MOST_EFFECTS 65535

/// A manifest as its file and its pack hold it.
typedef struct lb_manifest_file {
    const char *name;
    lb_effect_def *effects;
    int32_t effect_count, seed;
} lb_manifest_file;

extern const lb_table lb_manifest_table;

/// From the file alone. The error begins with a JSON Pointer.
bool lb_check_manifest(const lb_manifest_file *file, lb_arena *scratch, lb_error *error);

/// A socket, as a joint and a place in that joint's space whose unit is a metre at rest.
typedef struct lb_effect_anchor {
    lb_joint_id joint;
    lb_matrix offset;
} lb_effect_anchor;

typedef struct lb_linked_effect {
    lb_effect_def def;
    lb_effect_anchor anchor;
    /// Of the path's points.
    const double *distances;
    /// What overrides know each of its values and changes by.
    const lb_id *value_keys, *change_keys;
    lb_id id, group;
    /// Of its sound, source, system, graph, model or tag.
    lb_id asset;
    /// The latest end among it and those before it in its manifest.
    double reach;
} lb_linked_effect;

struct lb_manifest {
    /// NULL in a library.
    lb_arena *arena;
    /// NULL in a library that has none.
    const lb_skeleton *skeleton;
    const lb_linked_effect *effects;
    int32_t count, seed;
    /// A hash of all that it says.
    uint64_t signature;
};

/// Whether it lasts until its play ends.
static inline bool lb_is_endless(const lb_effect_def *def) {
    return def->loop && def->duration == 0 && def->kind != LB_EFFECT_SCRIPT;
}

/// The member that names what an effect of a kind plays.
const char *lb_effect_asset(const lb_effect_def *def, lb_effect_kind kind);

/// Gives an effect its own copy of `def`, and resolves its names. The error begins with a JSON Pointer.
bool lb_link_effect(lb_linked_effect *effect, const lb_effect_def *def, const lb_skeleton *skeleton, lb_arena *arena,
                    lb_error *error);

/// Checks and links a manifest, which lives in `arena` and shares nothing with `file`.
lb_manifest *lb_make_manifest(const lb_manifest_file *file, const lb_skeleton *skeleton, lb_arena *arena,
                              lb_error *error);

/// The effects from `range[0]` up to `range[1]` include all that lie at any time from `earliest` to `latest`.
void lb_effects_between(const lb_manifest *manifest, double earliest, double latest, int32_t range[2]);

#endif
