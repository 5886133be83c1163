// Effects: sounds, shakes, particles, VFX graphs, spawned models and script events that go with a clip. Limber says
// when, where and with what parameters; the host shows them. effect_player.h plays them with an animator.
#ifndef LIMBER_EFFECTS_H
#define LIMBER_EFFECTS_H

#include "limber/animator.h"
#include "limber/ramp.h"
#include "limber/spline.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What an effect is.
typedef enum lb_effect_kind {
    LB_EFFECT_AUDIO = 0,
    LB_EFFECT_SHAKE = 1,
    LB_EFFECT_PARTICLES = 2,
    LB_EFFECT_VFX = 3,
    LB_EFFECT_SPAWN = 4,
    LB_EFFECT_SCRIPT = 5
} lb_effect_kind;

/// What an effect's offset and path are measured from.
typedef enum lb_effect_space {
    LB_EFFECT_FOLLOWS = 0, ///< Its socket, as that moves.
    LB_EFFECT_STANDS = 1,  ///< Its socket, where that was at the effect's start.
    LB_EFFECT_IN_WORLD = 2 ///< The world's origin.
} lb_effect_space;

/// Which member of an lb_effect_value holds it.
typedef enum lb_effect_value_type {
    LB_EFFECT_FLOAT = 0,    ///< `number`
    LB_EFFECT_INT = 1,      ///< `integer`
    LB_EFFECT_BOOL = 2,     ///< `flag`
    LB_EFFECT_STRING = 3,   ///< `text`, which may name a value of one of the host's enums.
    LB_EFFECT_VECTOR = 4,   ///< `vector`
    LB_EFFECT_COLOR = 5,    ///< `vector`, as linear RGB, and `alpha`.
    LB_EFFECT_REFERENCE = 6 ///< `text`, which names one of the game's own assets.
} lb_effect_value_type;

/// A named, typed value: a VFX graph's parameter, a part of a script event's payload, or a method's argument.
typedef struct lb_effect_value {
    const char *name, *text;
    lb_effect_value_type type;
    float number;
    int32_t integer;
    lb_vec3 vector;
    float alpha;
    bool flag;
} lb_effect_value;

/// Whom a change is for.
typedef enum lb_change_target {
    LB_CHANGE_SPAWNED = 0, ///< What the effect made.
    LB_CHANGE_ROOT = 1,    ///< The character.
    LB_CHANGE_BONE = 2     ///< One of its bones or sockets.
} lb_change_target;

/// A property that the host is to set, or a method that it is to call, at a moment of an effect.
typedef struct lb_effect_change {
    /// The part of the target that has the member, such as "Light", or "" for the whole.
    const char *component;
    /// For LB_CHANGE_BONE.
    const char *bone;
    /// Its name is the property's or the method's. It is the new value, or the argument.
    lb_effect_value value;
    lb_change_target target;
    /// From 0 to 1 through the effect; or, with `in_seconds`, seconds from its start. It is kept within the effect.
    float at;
    bool in_seconds;
    /// Whether it calls a method, and whether that takes no argument.
    bool calls, no_argument;
} lb_effect_change;

/// An effect. Start from lb_default_effect_def(). Each kind has the first group of members and its own. A curve runs
/// from 0 to 1 through the effect and multiplies what it is named for; one with no points is 1.
typedef struct lb_effect_def {
    uint32_t size;
    lb_effect_kind kind;
    /// Unique in its manifest. Overrides know the effect by it, or by its group, which effects may share.
    const char *name, *group;
    /// Seconds of the clip. With no duration it is a moment, which the host plays out; or, if it loops, it lasts to the
    /// end of the play.
    float start, duration;
    /// A bone or a socket, or "" for the character's origin.
    const char *socket;
    lb_effect_space space;
    /// Its offset in that space.
    lb_vec3 position;
    lb_quat rotation;
    lb_vec3 scale;
    /// Seconds at each end over which its weight rises and falls.
    float fade_in, fade_out;
    /// Whether the sound, the burst or the graph repeats while the effect lasts.
    bool loop;
    /// Whether what it made goes at its end. Otherwise that is left to the host.
    bool stop_at_end;
    /// Whether what it made is kept for the next effect with the same asset.
    bool pooled;
    /// Whether its +Z turns along its path.
    bool faces_path;
    /// From its offset, over its duration. May have no points.
    lb_spline path;
    const lb_effect_change *changes;
    int32_t change_count;

    /// Audio. The sound's file, as seen from the manifest's. Each start multiplies the pitch by up to `pitch_variance`
    /// more or less than 1. `pan` is from -1, left, to 1, and counts as far as `spatial_blend` is below 1. The sound is
    /// whole within `min_distance` metres, and silent beyond `max_distance`.
    float volume, pitch, pitch_variance, pan, spatial_blend, min_distance, max_distance;
    const char *sound;
    lb_ramp volume_curve, pitch_curve;

    /// Shake. `source` names a shake of the host's own, or is "". Metres, hertz, and the metres within which a camera
    /// is shaken. `direction` is in the world or, with `turns_with_character`, in the character's space at the start.
    const char *source;
    float amplitude, frequency, radius;
    lb_vec3 direction;
    lb_ramp amplitude_curve, frequency_curve;
    bool turns_with_character;

    /// Particles. `system` names one of the host's own, or is "". They come `rate` a second if `continuous`, and
    /// otherwise in one burst of `count`. With `wait_for_completion`, those alive at the end live out their time.
    bool continuous, wait_for_completion;
    int32_t count;
    const char *system;
    float rate;
    /// For a host with no such system: seconds, metres across, metres a second along the effect's +Y, radians from
    /// that, metres a second squared downwards, linear RGB, and opacity.
    float lifetime, particle_size, speed, spread, gravity;
    lb_vec3 color;
    float opacity;
    lb_ramp emission_curve;

    /// Particles, VFX and spawn. They multiply `scale`.
    lb_ramp scale_curve;
    float scale_multiplier;

    /// VFX and script: the graph's parameters, or the event's payload.
    int32_t value_count;
    const lb_effect_value *values;

    /// VFX. The host's graph, and a float parameter of it, or "", whose value `property_curve` gives.
    const char *graph, *property;
    lb_ramp property_curve;

    /// Spawn. The model's file, as seen from the manifest's.
    const char *model;

    /// Script. What listeners know the event by, and a method to call on the socket's owner, or "".
    const char *tag, *method;
} lb_effect_def;

/// An effect at one moment, with all that overrides, fades, curves, variance and its path make of it.
typedef struct lb_effect {
    /// Tells this run from every other, and is the same when a rollback repeats it.
    uint64_t id;
    /// With overrides. Valid until the next update or query.
    const lb_effect_def *def;
    /// In the world.
    lb_placement placement;
    lb_vec3 scale;
    /// Its index in its manifest.
    int32_t index;
    /// The joint that it follows, or LB_NONE for the character's origin, and its place in that joint's space. With
    /// these a host can carry on what is left to it.
    lb_joint_id joint;
    lb_matrix local;
    /// For the host's own variance, such as its particles'.
    uint32_t seed;
    /// Seconds of the clip since its start; from 0 to 1 through its duration; and what its fades leave of it.
    float age, progress, weight;
    /// Audio. The volume has the weight in it.
    float volume, pitch;
    /// Shake. The amplitude has the weight in it, and the direction is a unit vector in the world.
    float amplitude, frequency;
    lb_vec3 direction;
    /// Particles: what multiplies `rate` or `count`, with the weight in it. For VFX, the weight.
    float emission;
    /// VFX: the value of `property`.
    float property;
    /// Whether it has ended.
    bool is_over;
} lb_effect;

/// What the host is to do.
typedef enum lb_effect_step {
    LB_EFFECT_START = 0,  ///< Make it. Its age is 0 unless the play came into it late. A stop always follows.
    LB_EFFECT_UPDATE = 1, ///< Give it its new place and parameters.
    LB_EFFECT_CHANGE = 2, ///< Set a property, or call a method.
    LB_EFFECT_STOP = 3,
    /// A rollback has undone its stop: make it again, but repeat nothing that only its start does, such as a burst.
    LB_EFFECT_RESUME = 4
} lb_effect_step;

/// Why an effect stops.
typedef enum lb_effect_ending {
    LB_EFFECT_FINISHED = 0,    ///< It reached its end. Take it away.
    LB_EFFECT_RELEASED = 1,    ///< It is a moment, or does not stop at its end. Let it play out, or stay.
    LB_EFFECT_INTERRUPTED = 2, ///< Its play was stopped, replaced or sought. Take it away, over its `fade_out`.
    /// A rollback has undone its start. Take it away at once. This may follow a release, with the same id and no slot.
    LB_EFFECT_CANCELLED = 3
} lb_effect_ending;

/// One thing that the host is told.
typedef struct lb_effect_command {
    lb_effect effect;
    /// For LB_EFFECT_CHANGE. Otherwise NULL.
    const lb_effect_change *change;
    lb_effect_step step;
    /// For LB_EFFECT_STOP.
    lb_effect_ending ending;
    /// When it happened, in seconds that the animator has advanced since the player's last update or a restore.
    float offset;
    /// From 0 to the player's capacity, and the effect's alone from its start to its stop: an index for the host's own
    /// array. LB_NONE for what concerns an effect that has stopped.
    int32_t slot;
    /// The action or the graph's state that it came from, and its layer.
    lb_id action;
    int32_t layer;
    /// How much of its layer's part in the pose that play had when the effect last moved, from 0 to 1.
    float play_weight;
    /// For a start or a resumption: the slot still has an object of the same asset, so use that; otherwise destroy any
    /// that it has. For a stop: hide the object, and leave it in the slot.
    bool pools;
    /// The manifest in which `effect.index` counts.
    const lb_manifest *manifest;
} lb_effect_command;

/// The number of effects.
LB_API int32_t lb_manifest_effect_count(const lb_manifest *manifest);

/// An effect as it was authored, or NULL for an unknown index. Owned by the manifest.
LB_API const lb_effect_def *lb_manifest_effect(const lb_manifest *manifest, int32_t index);

/// Fills the first `size` bytes of a definition with the defaults. C and C++ call lb_default_effect_def() instead.
LB_API void lb_init_effect_def(lb_effect_def *def, uint32_t size);

/// The default definition: a moment of audio, at the character's origin.
static inline lb_effect_def lb_default_effect_def(void) {
    lb_effect_def def;
    lb_init_effect_def(&def, sizeof def);
    return def;
}

/// What a manifest is made from. Start from lb_default_manifest_def().
typedef struct lb_manifest_def {
    uint32_t size;
    /// For all variance.
    int32_t seed;
    lb_allocator allocator;
    /// Has the sockets. It must outlive the manifest.
    const lb_skeleton *skeleton;
    /// Copied. At most 65,535, in any order.
    const lb_effect_def *const *effects;
    size_t effect_count;
} lb_manifest_def;

/// Fills the first `size` bytes of a definition with the defaults. C and C++ call lb_default_manifest_def() instead.
LB_API void lb_init_manifest_def(lb_manifest_def *def, uint32_t size);

/// The default definition, of no effects.
static inline lb_manifest_def lb_default_manifest_def(void) {
    lb_manifest_def def;
    lb_init_manifest_def(&def, sizeof def);
    return def;
}

/// Creates a manifest in code. Fails, naming the effect, for a bad value or a missing socket. Thread-safe.
LB_API lb_result lb_create_manifest(const lb_manifest_def *def, lb_manifest **manifest, lb_error *error);

/// Frees one that lb_create_manifest() made. Accepts NULL.
LB_API void lb_destroy_manifest(lb_manifest *manifest);

/// The manifest with this id, or NULL. Owned by the library.
LB_API const lb_manifest *lb_library_manifest(const lb_library *library, lb_id manifest);

/// Where a character is at any time of its clip, for asking about effects without playing them.
typedef struct lb_effect_stage {
    /// Sets the character's placement, and returns its lb_pose_to_model(), which is read before the next call. NULL is
    /// as if every joint were at the origin.
    const lb_matrix *(*pose_at)(void *user, double time, lb_placement *placement);
    void *user;
} lb_effect_stage;

/// One effect at a time of its clip, as a player gives it but for its id and seed. A time outside the effect gives its
/// nearer end, but for the age. It asks the stage for that time, or for the effect's start. Does not allocate.
LB_API lb_effect lb_manifest_effect_at(const lb_manifest *manifest, int32_t index, double time, lb_effect_stage stage);

/// The effects that are alive at a time, with those that ended at most `linger` seconds before, which are `is_over`.
/// Writes as many as fit, and returns how many there are. Does not allocate.
LB_API int32_t lb_manifest_effects_at(const lb_manifest *manifest, double time, double linger, lb_effect_stage stage,
                                      lb_effect *effects, int32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
