// The inside of a clip: a base pose, overlaid by packed frames, overlaid by keyed tracks.
#ifndef LB_RUNTIME_POSE_CLIP_H
#define LB_RUNTIME_POSE_CLIP_H

#include "core/arena.h"
#include "core/euler.h"
#include "core/keys.h"
#include "core/matrix.h"
#include "runtime/kernels/kernels.h"
#include "runtime/pose/clip_motion.h"

typedef enum lb_keyed_kind {
    LB_KEYED_SCALAR,     ///< One float, from one list of keys.
    LB_KEYED_QUATERNION, ///< A rotation, from four.
    LB_KEYED_EULER,      ///< A rotation, from three, of which any may be empty.
    LB_KEYED_TRAVELLER,  ///< The translation that the travel joint keeps. It has no keys of its own.
    LB_KEYED_KIND_COUNT
} lb_keyed_kind;

/// Values that are evaluated from the source's own keys.
typedef struct lb_keyed_track {
    lb_keyed_kind kind;
    /// Where its first value goes in a pose. Each further one is LB_LANES on.
    uint32_t offset;
    const lb_keys *keys;
    lb_euler_order order;
    lb_quat pre_rotation, post_rotation;
} lb_keyed_track;

#define LB_HEADING 3
#define LB_LEAD 4
#define LB_TRAVEL_KEY_COUNT 7

/// A joint's translation keys, and the affine maps that split their value into travel and what the joint keeps.
/// Done in double, the split loses nothing however far the joint goes.
typedef struct lb_travel_track {
    lb_joint_id joint;
    /// Whether the joint keeps a place off the model's Y axis, which the heading then swings.
    bool is_off_axis;
    /// Of x, y and z; of LB_HEADING; and from LB_LEAD, of the model-space way from the joint to a bone under it that
    /// travel is read from. Any may be empty, and then counts as 0.
    lb_keys keys[LB_TRAVEL_KEY_COUNT];
    double to_travel[3][4], to_local[3][4];
    /// From model space to that of the joint's parent, and the unit axis there that headings turn about.
    lb_matrix to_parent;
    lb_vec3 up;
} lb_travel_track;

static inline bool lb_travel_turns(const lb_travel_track *travel) {
    return travel && travel->keys[LB_HEADING].count > 0;
}

/// Whether what the joint keeps of its translation follows from that translation's keys alone.
static inline bool lb_travel_is_plain(const lb_travel_track *travel) {
    const lb_keys *lead = &travel->keys[LB_LEAD];
    return !(lb_travel_turns(travel) && travel->is_off_axis) && !lead[0].count && !lead[1].count && !lead[2].count;
}

/// The travel joint's local transform after a turn of `angle` radians about the model's Y axis.
lb_transform lb_travel_turn(const lb_travel_track *travel, lb_transform local, double angle);

/// What one column of a stretch's frames is a multiple of: a joint's rest length, or its rest scale on one axis.
typedef struct lb_stretch_channel {
    lb_joint_id joint;
    /// 0 to 2, or LB_STRETCH_OF_LENGTH.
    uint32_t axis;
} lb_stretch_channel;

#define LB_STRETCH_OF_LENGTH 3

/// A clip's stretch metadata: no channels for none, and otherwise at least one frame, at increasing times.
typedef struct lb_stretch_frames {
    const lb_stretch_channel *channels;
    const double *times;
    /// For each frame, one for each channel.
    const float *values;
    int32_t channel_count, frame_count;
} lb_stretch_frames;

struct lb_clip {
    uint64_t signature;
    lb_pose_shape shape;
    double duration;
    const float *base;
    /// For each unit, 1 if a block or a keyed track writes it.
    const uint8_t *varies;

    /// None, or at least two, at increasing times. The ends hold.
    int32_t frame_count;
    const double *frame_times;
    const uint32_t *frames;
    size_t frame_words;
    /// Frames per second if they were evenly spaced, for a first guess.
    double mean_rate;
    lb_blocks blocks;

    const lb_keyed_track *tracks;
    int32_t track_count;
    /// The units that keyed tracks write a part of, and no block writes.
    const uint32_t *keyed_units;
    size_t keyed_unit_count;

    /// NULL for none.
    const lb_travel_track *travel;
    const char *name;
    double frame_rate;
    lb_layout layout;
    bool looping, additive;
    const lb_event *events, *markers;
    int32_t event_count, marker_count;
    lb_stride stride;
    lb_stretch_frames stretch;
};

/// How many lists of keys a kind of track has, and how many values it writes.
int32_t lb_keyed_key_count(lb_keyed_kind kind);
size_t lb_keyed_width(lb_keyed_kind kind);

/// Of an Euler or a quaternion track, as keyed.
lb_quat lb_keyed_rotation(const lb_keyed_track *track, double time);

/// Writes a track's values, `stride` floats apart.
void lb_keyed_track_evaluate(const lb_clip *clip, const lb_keyed_track *track, double time, float *values,
                             size_t stride);

/// Sets `varies`, `keyed_units`, `frame_words` and `mean_rate` from the rest.
bool lb_clip_prepare(lb_clip *clip, lb_arena *arena, lb_error *error);

/// Writes the units that vary to `rows`, and returns the whole pose.
lb_pose_view lb_clip_sample(const lb_clip *clip, const lb_kernels *kernels, double time, float *rows);

#endif
