#include "render/camera.h"

#include "core/trig.h"

// The clipping planes, as multiples of the distance to the target.
#define NEAR_SHARE 0.05
#define FAR_SHARE 200.0

lb_camera_axes lb_axes_at(double yaw, double pitch) {
    double level = lb_cos(pitch);
    lb_vec3 back = {(float)(lb_sin(yaw) * level), (float)lb_sin(pitch), (float)(lb_cos(yaw) * level)};
    lb_vec3 right = {(float)lb_cos(yaw), 0, (float)-lb_sin(yaw)};
    return (lb_camera_axes){right, lb_vec3_cross(back, right), back};
}

lb_place lb_camera_eye(const lb_camera *camera) {
    lb_vec3 back = lb_axes_at(camera->yaw, camera->pitch).back;
    return lb_place_add(camera->target, (lb_place){back.x, back.y, back.z}, camera->distance);
}

lb_camera lb_shake_camera(lb_camera camera, const lb_shake *shakes, int32_t count) {
    const lb_place eye = lb_camera_eye(&camera);
    for (int32_t i = 0; i < count; i++) {
        float share = lb_vec3_length(lb_place_offset(shakes[i].position, eye)) / shakes[i].radius;
        if (share < 1) {
            camera.target = lb_place_move(camera.target, lb_vec3_scale(shakes[i].offset, 1 - share * share));
        }
    }
    return camera;
}

static void set_row(float columns[16], int row, lb_vec3 axis, double factor, double constant) {
    columns[row] = (float)(axis.x * factor);
    columns[row + 4] = (float)(axis.y * factor);
    columns[row + 8] = (float)(axis.z * factor);
    columns[row + 12] = (float)constant;
}

void lb_camera_matrix(const lb_camera *camera, double aspect, float columns[16]) {
    lb_camera_axes axes = lb_axes_at(camera->yaw, camera->pitch);
    // Dividing through by the distance keeps clip space near 1 for a scene of any size.
    double unit = 1 / camera->distance;
    double slope = (FAR_SHARE + NEAR_SHARE) / (FAR_SHARE - NEAR_SHARE);
    double shift = 2 * FAR_SHARE * NEAR_SHARE / (FAR_SHARE - NEAR_SHARE);
    set_row(columns, 0, axes.right, unit / (camera->spread * aspect), 0);
    set_row(columns, 1, axes.up, unit / camera->spread, 0);
    set_row(columns, 2, axes.back, -unit * slope, slope - shift);
    set_row(columns, 3, axes.back, -unit, 1);
}

lb_vec3 lb_camera_project(const lb_camera *camera, double aspect, lb_place place) {
    lb_camera_axes axes = lb_axes_at(camera->yaw, camera->pitch);
    lb_vec3 offset = lb_place_offset(place, camera->target);
    double depth = camera->distance - lb_vec3_dot(offset, axes.back);
    double height = 2 * depth * camera->spread;
    return (lb_vec3){(float)(0.5 + lb_vec3_dot(offset, axes.right) / (height * aspect)),
                     (float)(0.5 - lb_vec3_dot(offset, axes.up) / height), (float)depth};
}
