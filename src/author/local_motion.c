#include "author/local_motion.h"

lb_transform lb_move_under(const lb_matrix *parent, lb_transform local, lb_quat turn, lb_vec3 shift) {
    lb_matrix into_parent;
    lb_matrix_invert(parent, &into_parent);
    // An axis of rotation points the other way in a mirror.
    lb_vec3 axis = {turn.x, turn.y, turn.z};
    float sine = lb_vec3_length(axis) * (lb_matrix_determinant(&into_parent) < 0 ? -1.0f : 1.0f);
    axis = lb_vec3_scale(lb_vec3_normalize(lb_matrix_direction(&into_parent, axis), (lb_vec3){0}), sine);
    local.rotation = lb_quat_normalize(lb_quat_multiply((lb_quat){axis.x, axis.y, axis.z, turn.w}, local.rotation));
    local.translation = lb_vec3_add(local.translation, lb_matrix_direction(&into_parent, shift));
    return local;
}

bool lb_matrix_above(const lb_matrix *world, const lb_matrix *local, lb_matrix *above) {
    lb_matrix inverse;
    if (!lb_matrix_invert(local, &inverse)) {
        return false;
    }
    *above = lb_matrix_multiply(world, &inverse);
    return true;
}

bool lb_hangs_from(const lb_model *model, int32_t node, int32_t top) {
    while (node != LB_NONE && node != top) {
        node = model->nodes[node].parent;
    }
    return node == top;
}
