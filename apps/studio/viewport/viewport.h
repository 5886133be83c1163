// A 3D view with a camera to orbit, pan and zoom. Pages fill it with layers.
#ifndef ST_VIEWPORT_VIEWPORT_H
#define ST_VIEWPORT_VIEWPORT_H

#include "base/changes.h"
#include "viewport/shot.h"

#include <gtk/gtk.h>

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
    /// Whether it stays above layers that are added later.
    bool stays_on_top;
} st_layer;

typedef struct st_viewport_def {
    /// For the settings.
    st_changes *changes;
    /// Adds what is to be seen.
    void (*fill)(void *user, st_shot *shot);
    /// Appends the lb_place values that framing takes in: with `only_chosen`, those of what is chosen, if anything is.
    void (*outline)(void *user, bool only_chosen, GArray *places);
    void *user;
} st_viewport_def;

/// It frames its outline when it is first drawn.
GtkWidget *st_viewport_new(const st_viewport_def *def);

/// With `has_travelled`, a camera that follows goes along. An edit that moves the subject should leave it still.
void st_viewport_set_subject(GtkWidget *viewport, const st_subject *subject, bool has_travelled);

void st_viewport_frame(GtkWidget *viewport, bool only_chosen);

/// The side that a new viewport looks from.
#define ST_HOME_YAW 0.6
#define ST_HOME_PITCH 0.2

/// As in lb_camera.
void st_viewport_look_from(GtkWidget *viewport, double yaw, double pitch);

/// Lays a widget over the view, where its alignment and margins put it.
void st_viewport_add_control(GtkWidget *viewport, GtkWidget *control);

/// Later layers lie on top.
void st_viewport_add_layer(GtkWidget *viewport, const st_layer *layer);

/// The second draws only the layers again, which is cheaper.
void st_viewport_redraw(GtkWidget *viewport);
void st_viewport_redraw_layers(GtkWidget *viewport);

#endif
