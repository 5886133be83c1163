// The inside of the gizmo: its parts' shapes, and what dragging each does.
#ifndef ST_VIEWPORT_HANDLES_GIZMO_PARTS_H
#define ST_VIEWPORT_HANDLES_GIZMO_PARTS_H

#include "viewport/handles/gizmo.h"
#include "viewport/handles/ink.h"

/// The pixels of an arrow's length and a ring's radius.
#define ST_GIZMO_SIZE 72.0

typedef enum st_gizmo_part {
    /// Arrows or rings.
    ST_PART_X,
    ST_PART_Y,
    ST_PART_Z,
    /// For moving: each is square to the axis that it leaves out.
    ST_PART_YZ,
    ST_PART_XZ,
    ST_PART_XY,
    /// The centre, or for rotating the outer ring.
    ST_PART_VIEW,
    /// For rotating: all inside the rings.
    ST_PART_BALL,
    ST_PART_NONE
} st_gizmo_part;

/// The unit vector of a part up to ST_PART_XY. That of any other points at the camera.
lb_vec3 st_gizmo_axis(const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part part);

st_gizmo_part st_gizmo_part_at(const st_gizmo *gizmo, const st_lens *lens, double x, double y);

/// With `is_alone`, only the hot part shows.
void st_draw_gizmo(cairo_t *cairo, const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part hot, bool is_alone);

typedef struct st_gizmo_drag {
    /// As it was at the press.
    st_gizmo gizmo;
    st_gizmo_part part;
    st_grip grip;
    /// For a ring: the unit vector to where it was taken, and the radians so far, before snapping and after.
    lb_vec3 spoke;
    double raw_angle, angle;
    st_motion motion;
    char read_out[96];
} st_gizmo_drag;

st_gizmo_drag st_begin_gizmo_drag(const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part part, st_pointer pointer);
void st_follow_gizmo_drag(st_gizmo_drag *drag, const st_lens *lens, st_pointer pointer);

/// The gizmo as the drag has it, with how far it has come.
void st_draw_gizmo_drag(cairo_t *cairo, const st_gizmo_drag *drag, const st_lens *lens);

/// The unit vector from the centre to the point of a ring's near half that shows closest to a pixel.
lb_vec3 st_gizmo_spoke(const st_gizmo *gizmo, const st_lens *lens, st_gizmo_part part, double x, double y);

/// The pixel of a point at `offset` from the centre, in units of the gizmo's size.
lb_vec3 st_gizmo_pixel(const st_gizmo *gizmo, const st_lens *lens, lb_vec3 offset);

#endif
