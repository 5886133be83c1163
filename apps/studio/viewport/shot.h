// All that one picture of a viewport shows, as copies that another thread may draw. It needs no display.
#ifndef ST_VIEWPORT_SHOT_H
#define ST_VIEWPORT_SHOT_H

#include "render/scene.h"
#include "viewport/lens.h"
#include "viewport/puppet.h"

#include <glib.h>

/// What the camera, the lights and the ground are set for.
typedef struct st_subject {
    lb_place centre;
    /// Its longest way across, in metres.
    double size;
    double ground_height;
} st_subject;

typedef struct st_shot {
    st_lens lens;
    lb_camera_axes axes;
    /// The picture's pixels to one of the lens's.
    double scale;
    bool is_dark;
    /// Whether the marks that are added next show through actors.
    bool is_on_top;
    /// It lacks its actors and marks, which are the arrays below.
    lb_scene scene;
    /// Each actor's model, from which the painter makes its figure.
    GPtrArray *models;
    GArray *actors, *marks, *top_marks;
} st_shot;

st_shot *st_shot_new(const st_lens *lens);

/// Accepts NULL.
void st_shot_free(st_shot *shot);

/// Adds the puppet as it is placed. The result is valid until the next is added.
lb_actor *st_shot_add_actor(st_shot *shot, const st_puppet *puppet);

/// As st_lens_pixel_size(), and quicker.
double st_shot_pixel_size(const st_shot *shot, lb_place place);

/// Colours are 0xRRGGBBAA, and widths and radii are pixels.
void st_shot_add_triangle(st_shot *shot, lb_place a, lb_place b, lb_place c, uint32_t color);
void st_shot_add_line(st_shot *shot, lb_place from, lb_place to, double width, uint32_t color);

/// It faces the camera, and lies before lines through its centre.
void st_shot_add_dot(st_shot *shot, lb_place centre, double radius, uint32_t color);

static inline uint32_t st_with_opacity(uint32_t rgb, double opacity) {
    return rgb << 8 | (uint32_t)(255 * CLAMP(opacity, 0, 1));
}

#endif
