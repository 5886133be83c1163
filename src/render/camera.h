// A perspective camera that orbits a point.
#ifndef LB_RENDER_CAMERA_H
#define LB_RENDER_CAMERA_H

#include "core/vector.h"
#include "limber/clip.h"

/// A point of the world. It has doubles, and the GPU sees only differences of places, so distance costs no precision.
typedef lb_travel lb_place;

static inline lb_place lb_place_add(lb_place place, lb_place step, double times) {
    return (lb_place){place.x + step.x * times, place.y + step.y * times, place.z + step.z * times};
}

static inline lb_place lb_place_move(lb_place place, lb_vec3 offset) {
    return (lb_place){place.x + offset.x, place.y + offset.y, place.z + offset.z};
}

static inline lb_vec3 lb_place_offset(lb_place place, lb_place from) {
    return (lb_vec3){(float)(place.x - from.x), (float)(place.y - from.y), (float)(place.z - from.z)};
}

typedef struct lb_camera {
    lb_place target;
    /// Radians. At 0 the camera is on the target's +Z side; yaw takes it toward +X, and pitch upward.
    double yaw, pitch;
    double distance;
    /// Half the picture's height at a distance of 1.
    double spread;
} lb_camera;

/// A push that cameras get: all of `offset` at `position`, and none from `radius` metres away.
typedef struct lb_shake {
    lb_place position;
    lb_vec3 offset;
    float radius;
} lb_shake;

/// Unit vectors. `back` points from the target to the camera.
typedef struct lb_camera_axes {
    lb_vec3 right, up, back;
} lb_camera_axes;

lb_camera_axes lb_axes_at(double yaw, double pitch);

/// Where the camera itself is.
lb_place lb_camera_eye(const lb_camera *camera);

lb_camera lb_shake_camera(lb_camera camera, const lb_shake *shakes, int32_t count);

/// Writes the column-major matrix from positions relative to the target to clip space. `aspect` is width over height.
void lb_camera_matrix(const lb_camera *camera, double aspect, float columns[16]);

/// Where a place shows: x and y run from 0 at the picture's top left to 1, and z is the depth in front of the camera.
lb_vec3 lb_camera_project(const lb_camera *camera, double aspect, lb_place place);

#endif
