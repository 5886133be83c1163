// An effect at one moment: its place and its parameters. Players and queries both come here.
#ifndef LB_RUNTIME_EFFECTS_MOMENT_H
#define LB_RUNTIME_EFFECTS_MOMENT_H

#include "runtime/effects/manifest.h"

/// A character at one moment. `model` may be NULL.
typedef struct lb_effect_scene {
    lb_placement placement;
    const lb_matrix *model;
} lb_effect_scene;

/// What is settled when an effect starts.
typedef struct lb_effect_origin {
    /// The character's, and the anchor's joint in its space.
    lb_placement placement;
    lb_matrix joint_matrix;
    /// On the other side, if it is mirrored.
    lb_effect_anchor anchor;
    lb_effect_space space;
    uint32_t seed;
    /// Whether the anchor is a reflection, which the effect's own X must undo.
    bool is_reflected;
} lb_effect_origin;

/// `variation` tells one run from another.
lb_effect_origin lb_begin_effect(const lb_manifest *manifest, const lb_linked_effect *effect, uint64_t variation,
                                 bool mirrored, const lb_effect_scene *scene);

/// All but its id and its index. Only an effect that follows its socket reads `scene`.
lb_effect lb_effect_moment(const lb_linked_effect *effect, const lb_effect_origin *origin, double age,
                           const lb_effect_scene *scene);

#endif
