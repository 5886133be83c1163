// Sockets, and the places of events.
#include "core/matrix.h"
#include "runtime/pose/skeleton.h"

#include <string.h>

static const lb_matrix flip_x = {{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

int32_t lb_skeleton_socket_count(const lb_skeleton *skeleton) {
    return skeleton->socket_count;
}

const lb_socket *lb_skeleton_socket(const lb_skeleton *skeleton, int32_t index) {
    return index >= 0 && index < skeleton->socket_count ? &skeleton->sockets[index] : NULL;
}

const lb_socket *lb_skeleton_find_socket(const lb_skeleton *skeleton, const char *name) {
    for (int32_t i = 0; i < skeleton->socket_count; i++) {
        if (strcmp(skeleton->sockets[i].name, name) == 0) {
            return &skeleton->sockets[i];
        }
    }
    return NULL;
}

lb_matrix lb_socket_matrix(const lb_socket *socket, const lb_matrix *model) {
    return lb_matrix_multiply(&model[socket->joint], &socket->offset);
}

// A joint's model-space matrix in the rest pose, or in its mirror image.
static lb_matrix rest_matrix(const lb_skeleton *skeleton, lb_joint_id joint, bool mirrored) {
    lb_matrix matrix = LB_MATRIX_IDENTITY;
    for (; joint != LB_NONE; joint = skeleton->parents[joint]) {
        const lb_joint_mirror *mirror = &skeleton->joint_mirrors[joint];
        lb_transform rest = lb_rows_get(&skeleton->shape, skeleton->rest, mirrored ? mirror->source : joint);
        rest = mirrored ? lb_joint_mirror_apply(mirror, &rest) : rest;
        lb_matrix local = lb_matrix_from_transform(&rest);
        matrix = lb_matrix_multiply(&local, &matrix);
    }
    return matrix;
}

// A joint on one side with no opposite, such as a sword's, stays on its side when the pose is mirrored.
static bool has_mirror_image(const lb_skeleton *skeleton, lb_joint_id joint) {
    const lb_joint_mirror *mirror = skeleton->joint_mirrors ? &skeleton->joint_mirrors[joint] : NULL;
    return mirror && (mirror->source != joint || lb_matrix_determinant(&mirror->translation) < 0);
}

lb_matrix lb_rest_matrix(const lb_skeleton *skeleton, lb_joint_id joint) {
    return rest_matrix(skeleton, joint, false);
}

// A joint's reflection lies the same way in its opposite's space whatever the pose, so the rest pose tells how.
bool lb_reflect_joint(const lb_skeleton *skeleton, lb_joint_id *joint, lb_matrix *within) {
    *within = flip_x;
    if (*joint == LB_NONE || !has_mirror_image(skeleton, *joint)) {
        return *joint == LB_NONE;
    }
    lb_joint_id opposite = skeleton->joint_mirrors[*joint].source;
    lb_matrix rest = rest_matrix(skeleton, *joint, false), image = rest_matrix(skeleton, opposite, true), into_image;
    lb_matrix_invert(&image, &into_image);
    lb_matrix reflected = lb_matrix_multiply(&flip_x, &rest);
    *within = lb_matrix_multiply(&into_image, &reflected);
    *joint = opposite;
    return true;
}

lb_matrix lb_event_matrix(const lb_event *event, const lb_skeleton *skeleton, const lb_matrix *model, bool mirrored) {
    lb_matrix offset = lb_matrix_from_transform(&event->offset), holder;
    lb_joint_id joint = lb_skeleton_has_joint(skeleton, event->joint) ? event->joint : LB_NONE;
    if (!mirrored || !lb_reflect_joint(skeleton, &joint, &holder)) {
        return joint != LB_NONE ? lb_matrix_multiply(&model[joint], &offset) : offset;
    }
    // Its own X flips too, so that what is spawned there is not inside out.
    holder = joint != LB_NONE ? lb_matrix_multiply(&model[joint], &holder) : holder;
    offset = lb_matrix_multiply(&offset, &flip_x);
    return lb_matrix_multiply(&holder, &offset);
}
