// Libraries: the assets of several packs, with their references resolved, for animators to share.
#ifndef LIMBER_LIBRARY_H
#define LIMBER_LIBRARY_H

#include "limber/pack.h"
#include "limber/pose.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Clips, actions, graphs and the other assets of one skeleton, found by id. Immutable, so every call that takes a
/// const one is thread-safe. Its packs must stay open while it lives, and it must outlive the animators that use it.
/// So to unload a pack: make a library without it, lb_animator_rebind() each animator to that and read its events,
/// destroy the old library, and only then close the pack.
typedef struct lb_library lb_library;

/// The effects of one clip, in order of their starts: see effects.h. Immutable, so every call that takes a const one is
/// thread-safe.
typedef struct lb_manifest lb_manifest;

/// The fade that an action has unless it is given one: a tenth of its clip.
#define LB_AUTOMATIC_FADE (-1.0f)

/// The most constraints that one action drives.
#define LB_MAX_ACTION_SLOTS 16

/// What an action asks of a constraint of whatever rig its animator has. Start from lb_default_slot_def().
typedef struct lb_slot_def {
    uint32_t size;
    /// A rig that lacks it is left alone.
    lb_id constraint;
    /// From 0 to 1, the default.
    float weight;
    /// Seconds from the action's start, at its speed, until it fades in; and real seconds from when the action begins
    /// to go until it fades out.
    float delay_in, delay_out;
    /// Seconds; or LB_AUTOMATIC_FADE, the default, for the fade that the action comes or goes with.
    float fade_in, fade_out;
    /// Whether it adds to the constraint's own weight and that from lower layers, up to 1. Otherwise it replaces them.
    bool additive;
} lb_slot_def;

/// An action made in code, as an .action.json makes one. Start from lb_default_action_def().
typedef struct lb_action_def {
    uint32_t size;
    /// The layer that it plays on.
    int32_t layer;
    /// Copied. It hides a packed action, or a clip's own action, of the same name.
    const char *name;
    /// `mask` and `motion` may be 0, for the whole body and for no motion curves.
    lb_id clip, mask, motion;
    /// Its effects, or 0.
    lb_id manifest;
    /// The clip whose stretch metadata it plays with, or 0 for its own clip's.
    lb_id stretch;
    lb_loop loop;
    /// 1 is as authored; negative plays backwards, from the end.
    float speed;
    /// Seconds of the clip at which it starts. Past the end, it wraps in a loop.
    float start_time;
    /// Seconds, or LB_AUTOMATIC_FADE. 0 is a cut. The fade-out is the clip's last seconds, so it follows the speed.
    float fade_in, fade_out;
    bool mirrored;
    /// Whether fading into it cuts, and then eases the difference in pose and velocity away.
    bool inertial;
    int32_t slot_count;
    /// Copied. Each is for another constraint.
    const lb_slot_def *const *slots;
    /// One from lb_create_manifest(), in place of `manifest`; or NULL. It must outlive the library.
    const lb_manifest *own_manifest;
} lb_action_def;

/// What a library is made from. Start from lb_default_library_def().
typedef struct lb_library_def {
    uint32_t size;
    /// The override set that swaps clips, or 0.
    lb_id overrides;
    lb_allocator allocator;
    /// In any order. The first that has a skeleton gives it; assets for another skeleton are refused.
    const lb_pack *const *packs;
    int32_t pack_count;
    int32_t action_count;
    const lb_action_def *const *actions;
} lb_library_def;

/// Fills the first `size` bytes of a definition with the defaults. C and C++ call lb_default_slot_def() instead.
LB_API void lb_init_slot_def(lb_slot_def *def, uint32_t size);

/// The default definition: full weight, in and out with its action.
static inline lb_slot_def lb_default_slot_def(void) {
    lb_slot_def def;
    lb_init_slot_def(&def, sizeof def);
    return def;
}

/// Fills the first `size` bytes of a definition with the defaults. C and C++ call lb_default_action_def() instead.
LB_API void lb_init_action_def(lb_action_def *def, uint32_t size);

/// The default definition: layer 0, the clip's own looping, and automatic fades.
static inline lb_action_def lb_default_action_def(void) {
    lb_action_def def;
    lb_init_action_def(&def, sizeof def);
    return def;
}

/// Fills the first `size` bytes of a definition with the defaults. C and C++ call lb_default_library_def() instead.
LB_API void lb_init_library_def(lb_library_def *def, uint32_t size);

/// The default definition, of no packs.
static inline lb_library_def lb_default_library_def(void) {
    lb_library_def def;
    lb_init_library_def(&def, sizeof def);
    return def;
}

/// Creates a library. Fails, naming the asset, if one refers to what no pack holds, or if two different ones of a kind
/// have one name. Every clip is also an action of its name, on layer 0. Thread-safe.
LB_API lb_result lb_create_library(const lb_library_def *def, lb_library **library, lb_error *error);

/// Frees a library. Accepts NULL.
LB_API void lb_destroy_library(lb_library *library);

/// The skeleton that its assets are for.
LB_API const lb_skeleton *lb_library_skeleton(const lb_library *library);

/// The clip with this id, after overrides, or NULL.
LB_API const lb_clip *lb_library_clip(const lb_library *library, lb_id clip);

/// The mask with this id, or NULL. Owned by the library.
LB_API const lb_mask *lb_library_mask(const lb_library *library, lb_id mask);

/// The clip named "idle" in any case, or else the first whose name holds that, or else the first. 0 if there is none.
LB_API lb_id lb_library_default_clip(const lb_library *library);

/// The name of any asset, layer, state or parameter in it, or "". For logs and tools.
LB_API const char *lb_library_name(const lb_library *library, lb_id id);

#ifdef __cplusplus
}
#endif

#endif
