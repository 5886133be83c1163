// The bytes of a pack. docs/packs.md describes them.
#ifndef LB_RUNTIME_PACK_FORMAT_H
#define LB_RUNTIME_PACK_FORMAT_H

#include "core/joint_mirror.h"
#include "core/keys.h"
#include "core/morph_ramp.h"
#include "runtime/kernels/kernels.h"
#include "runtime/pack/container.h"

#define LB_PACK_MAX_JOINTS 65535
#define LB_PACK_MAX_CURVES 65535
#define LB_PACK_MAX_INFLUENCES 256
/// Seconds. Far past any clip, and far short of where the arithmetic on times would overflow.
#define LB_PACK_LATEST_TIME 1e12
/// Meshes and their morph targets, counted at each place where they are used.
#define LB_PACK_MAX_PLACED (1 << 20)

typedef struct lb_stored_joint {
    lb_span name;
    int32_t source_index;
    uint32_t is_bone;
} lb_stored_joint;

/// An lb_socket.
typedef struct lb_stored_socket {
    lb_span name;
    int32_t bone, joint;
    /// 1 if the joint is the socket's own node.
    uint32_t is_own_joint;
    lb_matrix offset;
} lb_stored_socket;

typedef struct lb_stored_skeleton {
    /// Of lb_stored_joint, int32_t, lb_span, the floats of a pose, and lb_stored_socket.
    lb_span joints, parents, curve_names, rest, sockets;
} lb_stored_skeleton;

/// An lb_joint_mirror for each joint of the skeleton, and an lb_curve_mirror for each curve. Sources are mutual.
typedef struct lb_stored_mirror {
    lb_span joints, curves;
} lb_stored_mirror;

typedef struct lb_stored_skin {
    lb_span name, joints, inverse_binds;
} lb_stored_skin;

typedef struct lb_stored_image {
    lb_span name, media_type, bytes;
} lb_stored_image;

typedef struct lb_stored_material {
    lb_span name;
    float color[4], metallic, roughness, uv_transform[6], alpha_cutoff;
    int32_t image;
    uint8_t wrap_u, wrap_v, alpha_mode, nearest, double_sided, unlit, spare[2];
} lb_stored_material;

/// One use of a mesh's vertices. Its main morphs have consecutive curves, which no other use shares.
typedef struct lb_stored_placement {
    int32_t joint, skin, first_curve;
} lb_stored_placement;

typedef struct lb_stored_morph {
    lb_span name, vertices, positions, normals;
    lb_morph_ramp ramp;
    /// 1 if it shares the curve of the morph before it.
    uint32_t is_in_between;
} lb_stored_morph;

/// The arrays are those of lb_mesh. One that is absent has a count of 0.
typedef struct lb_stored_mesh {
    lb_span name, placements, positions, normals, uvs, colors, joints, weights, dual_quaternion_shares, indices, morphs;
    int32_t material, influence_count;
} lb_stored_mesh;

/// The arrays of an lb_key_run. With no times, there are no keys.
typedef struct lb_stored_keys {
    lb_span times, values, shapes;
    uint8_t segment, before, after, spare;
} lb_stored_keys;

/// An lb_keyed_track.
typedef struct lb_stored_track {
    lb_span keys;
    uint32_t offset;
    uint16_t kind, order;
    lb_quat pre_rotation, post_rotation;
} lb_stored_track;

/// An lb_event_value.
typedef struct lb_stored_value {
    lb_span name, target, text;
    double number;
    uint32_t type, spare;
} lb_stored_value;

/// An lb_event, with lists of lb_stored_value.
typedef struct lb_stored_event {
    lb_span name, socket, parameters, overrides;
    double time, duration, blend_in, blend_out;
    lb_transform offset;
    int32_t joint;
    uint32_t spare;
} lb_stored_event;

/// An lb_stride.
typedef struct lb_stored_stride {
    lb_span fractions;
    int32_t per_stride, first[2];
    uint32_t spare;
} lb_stored_stride;

/// An lb_travel_track, with all its lists of keys.
typedef struct lb_stored_travel {
    double to_travel[3][4], to_local[3][4];
    lb_matrix to_parent;
    lb_vec3 up;
    int32_t joint;
    lb_span keys;
    uint32_t is_off_axis, spare;
} lb_stored_travel;

typedef struct lb_stored_clip {
    uint64_t signature;
    double duration, frame_rate;
    int32_t joint_count, curve_count;
    uint32_t layout;
    uint16_t looping, additive;
    uint32_t block_counts[LB_BLOCK_KIND_COUNT], spare;
    /// `travel` has one item or none.
    lb_span name, base, frame_times, frames, block_offsets, block_steps, tracks, events, markers, travel;
    lb_stored_stride stride;
    /// As lb_stretch_frames.
    lb_span stretch_channels, stretch_times, stretch_values;
} lb_stored_clip;

_Static_assert(sizeof(lb_stored_header) == 32 && sizeof(lb_stored_section) == 24 && sizeof(lb_stored_material) == 72 &&
                   sizeof(lb_stored_mesh) == 96 && sizeof(lb_stored_morph) == 52 && sizeof(lb_stored_keys) == 28 &&
                   sizeof(lb_stored_track) == 48 && sizeof(lb_stored_event) == 112 && sizeof(lb_stored_value) == 40 &&
                   sizeof(lb_stored_socket) == 68 && sizeof(lb_stored_travel) == 272 && sizeof(lb_stored_clip) == 184 &&
                   sizeof(lb_key_shape) == 20 && sizeof(lb_joint_mirror) == 100,
               "the stored structs must have the same layout everywhere");

/// The hash of the bytes after the header, seeded with the hash of those before the checksum.
uint64_t lb_pack_checksum(const void *bytes, size_t size);

#endif
