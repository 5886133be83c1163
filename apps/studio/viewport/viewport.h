// A 3D view with a camera to orbit, pan and zoom. Pages fill it with layers.
#ifndef ST_VIEWPORT_VIEWPORT_H
#define ST_VIEWPORT_VIEWPORT_H

#include "render/scene.h"

#include <gtk/gtk.h>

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

typedef struct st_pointer {
    double x, y;
    GdkModifierType modifiers;
} st_pointer;

/// Something drawn over the scene, which may take the primary button. Any function may be NULL.
typedef struct st_layer {
    void (*draw)(void *user, cairo_t *cairo, const st_lens *lens);
    /// Layers are asked from the top down. The one that returns true gets the drag, and then `release`.
    bool (*press)(void *user, const st_lens *lens, st_pointer pointer);
    void (*drag)(void *user, const st_lens *lens, st_pointer pointer);
    /// Escape cancels a drag.
    void (*release)(void *user, bool is_cancelled);
    /// Returns whether the layer now looks different.
    bool (*hover)(void *user, const st_lens *lens, st_pointer pointer);
    /// As st_describer.
    bool (*describe)(void *user, const st_lens *lens, double x, double y, char *text, size_t capacity);
    /// Called when the viewport goes.
    void (*destroy)(void *user);
    void *user;
} st_layer;

/// Later layers lie on top.
void st_viewport_add_layer(GtkWidget *viewport, const st_layer *layer);

/// The second draws only the layers again, which is cheaper.
void st_viewport_redraw(GtkWidget *viewport);
void st_viewport_redraw_layers(GtkWidget *viewport);

#endif
