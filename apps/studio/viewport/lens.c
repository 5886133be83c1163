#include "viewport/lens.h"

#include "core/scalar.h"
#include "core/trig.h"
#include "render/film/extent.h"

#define RADIANS_PER_PIXEL 0.007
#define NEAREST 1e-5
#define FARTHEST 1e7
// Framing leaves room for the handles.
#define MARGIN 1.14

static double pixel_size_at(const st_lens *lens, double depth) {
    return 2 * depth * lens->camera.spread / lens->height;
}

static lb_camera_axes axes_of(const st_lens *lens) {
    return lb_axes_at(lens->camera.yaw, lens->camera.pitch);
}

lb_vec3 st_lens_project(const st_lens *lens, lb_place place) {
    lb_vec3 shown = lb_camera_project(&lens->camera, lens->width / lens->height, place);
    return (lb_vec3){(float)(shown.x * lens->width), (float)(shown.y * lens->height), shown.z};
}

// At the depth that a pixel spans `size` metres.
static lb_vec3 across(const st_lens *lens, double right, double down, double size) {
    lb_camera_axes axes = axes_of(lens);
    return lb_vec3_subtract(lb_vec3_scale(axes.right, (float)(right * size)),
                            lb_vec3_scale(axes.up, (float)(down * size)));
}

void st_lens_ray(const st_lens *lens, double x, double y, lb_place *origin, lb_vec3 *direction) {
    lb_vec3 back = axes_of(lens).back;
    lb_vec3 aside = across(lens, x - lens->width / 2, y - lens->height / 2, pixel_size_at(lens, 1));
    *origin = lb_place_add(lens->camera.target, (lb_place){back.x, back.y, back.z}, lens->camera.distance);
    *direction = lb_vec3_normalize(lb_vec3_subtract(aside, back), back);
}

double st_lens_pixel_size(const st_lens *lens, lb_place place) {
    return pixel_size_at(lens, fabsf(st_lens_project(lens, place).z));
}

void st_lens_orbit(st_lens *lens, double right, double down) {
    lens->camera.yaw = remainder(lens->camera.yaw - right * RADIANS_PER_PIXEL, 2 * LB_PI);
    lens->camera.pitch = lb_clamp(lens->camera.pitch + down * RADIANS_PER_PIXEL, -LB_PI / 2, LB_PI / 2);
}

void st_lens_pan(st_lens *lens, double right, double down) {
    lb_vec3 step = across(lens, -right, -down, pixel_size_at(lens, lens->camera.distance));
    lens->camera.target = lb_place_move(lens->camera.target, step);
}

void st_lens_zoom(st_lens *lens, double factor, double x, double y) {
    st_lens_pan(lens, lens->width / 2 - x, lens->height / 2 - y);
    lens->camera.distance = lb_clamp(lens->camera.distance * factor, NEAREST, FARTHEST);
    st_lens_pan(lens, x - lens->width / 2, y - lens->height / 2);
}

void st_lens_frame(st_lens *lens, const lb_place *places, size_t count, double least) {
    const lb_framing_def def = {lens->camera.yaw, lens->camera.pitch, lens->width / lens->height, .zoom = 1};
    lb_sight sight = lb_sight_of(&def);
    lb_extent bounds = lb_empty_extent();
    for (size_t i = 0; i < count; i++) {
        if (isfinite(places[i].x + places[i].y + places[i].z)) {
            lb_include_place(&bounds, &sight, places[i], 0);
        }
    }
    lb_place centre = isfinite(bounds.along[LB_HIGH_X]) ? lb_extent_centre(&bounds) : (lb_place){0};
    lb_include_place(&bounds, &sight, centre, least / 2);
    double radius = 0;
    lens->camera = lb_fit_camera(&bounds, &sight, least, &radius);
    lens->camera.distance = lb_clamp(lens->camera.distance * MARGIN, NEAREST, FARTHEST);
}
