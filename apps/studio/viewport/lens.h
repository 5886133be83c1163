// Between the world and a view's pixels, and the moves of its camera. It needs no display.
#ifndef ST_VIEWPORT_LENS_H
#define ST_VIEWPORT_LENS_H

#include "render/camera.h"

/// How the world maps to the widget's pixels.
typedef struct st_lens {
    lb_camera camera;
    double width, height;
} st_lens;

/// x and y in pixels from the top left; z is the depth, above 0 in front of the camera.
lb_vec3 st_lens_project(const st_lens *lens, lb_place place);

/// The ray through a pixel. The direction has unit length.
void st_lens_ray(const st_lens *lens, double x, double y, lb_place *origin, lb_vec3 *direction);

/// How many metres a pixel spans at that place.
double st_lens_pixel_size(const st_lens *lens, lb_place place);

/// These follow a drag of so many pixels. Panning keeps what lies at the target's depth under the pointer.
void st_lens_orbit(st_lens *lens, double right, double down);
void st_lens_pan(st_lens *lens, double right, double down);

/// Multiplies the distance, and keeps what lies at the target's depth under that pixel.
void st_lens_zoom(st_lens *lens, double factor, double x, double y);

/// Takes in all the places, from the same side. The view spans at least `least` metres.
void st_lens_frame(st_lens *lens, const lb_place *places, size_t count, double least);

#endif
