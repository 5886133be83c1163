// Point handles: a layer of marks in the world that are dragged across the view, such as targets and path points.
#ifndef ST_VIEWPORT_HANDLES_POINTS_H
#define ST_VIEWPORT_HANDLES_POINTS_H

#include "viewport/viewport.h"

typedef enum st_point_shape {
    ST_POINT_RING,
    ST_POINT_DIAMOND,
    ST_POINT_SQUARE
} st_point_shape;

typedef struct st_point {
    /// The owner's, by which the calls below know it.
    int32_t id;
    st_point_shape shape;
    lb_place place;
    GdkRGBA color;
    /// A dashed line may tie it to another place.
    lb_place anchor;
    bool has_anchor, is_filled;
    /// What its tooltip says.
    char name[96];
} st_point;

typedef struct st_points_def {
    /// Appends the points as they are now to an array of st_point.
    void (*list)(void *user, GArray *points);
    /// A drag is `begin`, at least one `move`, and `end`. `shift` is all the way since the press.
    void (*begin)(void *user, int32_t id);
    void (*move)(void *user, int32_t id, lb_vec3 shift);
    void (*end)(void *user, bool is_cancelled);
    /// A press that was no drag. May be NULL.
    void (*click)(void *user, int32_t id, st_pointer pointer);
    void *user;
} st_points_def;

/// For st_viewport_add_layer(). Its owner redraws the layers when what `list` says has changed.
st_layer st_points_layer(const st_points_def *def);

#endif
