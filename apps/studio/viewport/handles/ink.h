// Drawing and measuring handles in pixels. Each has a dark edge, so that it shows on any scene and in either theme.
#ifndef ST_VIEWPORT_HANDLES_INK_H
#define ST_VIEWPORT_HANDLES_INK_H

#include "viewport/viewport.h"

/// The pixels that a press must travel to be a drag.
#define ST_DRAG_THRESHOLD 3

/// Of whatever is under the pointer.
#define ST_HOT_COLOR ((GdkRGBA){1, 0.85f, 0.25f, 1})

/// These use up the path.
void st_ink_stroke(cairo_t *cairo, GdkRGBA color, double width);
void st_ink_fill(cairo_t *cairo, GdkRGBA color);

/// Text on a plate beside a point, and inside the view.
void st_ink_label(cairo_t *cairo, const st_lens *lens, double x, double y, const char *text);

/// From a point to the line between two that st_lens_project() gave. Infinite if either is behind the camera.
double st_distance_to_line(lb_vec3 from, lb_vec3 to, double x, double y);

/// Where a pixel's ray meets a plane, from `place`, which lies in it. False if that is not in front of the camera.
bool st_meet_plane(const st_lens *lens, double x, double y, lb_place place, lb_vec3 normal, lb_vec3 *offset);

/// A press, which becomes a drag once it has travelled. With Shift, the point follows the pointer at a tenth of its
/// speed.
typedef struct st_grip {
    st_pointer pressed, latest;
    double x, y;
    bool is_drag;
} st_grip;

st_grip st_grip_at(st_pointer pointer);
void st_grip_follow(st_grip *grip, st_pointer pointer);

/// Such as "12.5 cm".
void st_format_length(double metres, char *text, size_t capacity);

#endif
