// The inside of a skeleton.
#ifndef LB_RUNTIME_POSE_SKELETON_H
#define LB_RUNTIME_POSE_SKELETON_H

#include "limber/attachments.h"
#include "runtime/pack/format.h"

struct lb_skeleton {
    lb_pose_shape shape;
    const lb_kernels *kernels;
    uint64_t signature;
    const int32_t *parents;
    const float *rest;
    /// A zero for each unit: the `part` of a pose that is all in one piece.
    const uint8_t *one_part;
    const lb_stored_joint *joints;
    const lb_span *curve_names;
    /// The start of the section, from which the names' offsets count.
    const char *text;
    const lb_socket *sockets;
    int32_t socket_count;
    /// By joint: the socket that it is, or LB_NONE.
    const int32_t *socket_of_joint;
    /// All NULL in a pack with no mirror section.
    const lb_joint_mirror *joint_mirrors;
    const lb_curve_mirror *curve_mirrors;
    lb_mirror_rows mirror;
};

static inline bool lb_skeleton_has_joint(const lb_skeleton *skeleton, lb_joint_id joint) {
    return joint >= 0 && joint < skeleton->shape.joint_count;
}

static inline bool lb_skeleton_has_curve(const lb_skeleton *skeleton, lb_curve_id curve) {
    return curve >= 0 && curve < skeleton->shape.curve_count;
}

/// Whether poses of one can stand for poses of the other. Signatures alone could be forged.
static inline bool lb_skeleton_matches(const lb_skeleton *skeleton, uint64_t signature, const lb_pose_shape *shape) {
    return skeleton->signature == signature && skeleton->shape.joint_count == shape->joint_count &&
           skeleton->shape.curve_count == shape->curve_count;
}

/// The same of two, either of which may be NULL.
static inline bool lb_same_skeleton(const lb_skeleton *a, const lb_skeleton *b) {
    return a && b && lb_skeleton_matches(a, b->signature, &b->shape);
}

/// A joint's model-space matrix in the rest pose.
lb_matrix lb_rest_matrix(const lb_skeleton *skeleton, lb_joint_id joint);

/// Changes a joint, or LB_NONE for the origin, to its opposite, and sets where its reflection lies in that one's space.
/// False for one that stays on its side when a pose is mirrored.
bool lb_reflect_joint(const lb_skeleton *skeleton, lb_joint_id *joint, lb_matrix *within);

/// Sets a flag for each joint: whether it is `top`, which may be LB_NONE, or under it.
void lb_skeleton_mark_branch(const lb_skeleton *skeleton, lb_joint_id top, bool *in_branch);

#endif
