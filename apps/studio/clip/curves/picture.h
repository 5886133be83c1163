// Drawing the curve view. It needs no display.
#ifndef ST_CLIP_CURVES_PICTURE_H
#define ST_CLIP_CURVES_PICTURE_H

#include "clip/curves/drag.h"
#include "timeline/paint.h"

/// The lines as they were last drawn. Where they are too many for one frame, that is a draft, and the exact picture
/// follows from another thread once the view rests.
typedef struct st_picture st_picture;

/// `sharpened` is called when such a picture arrives.
st_picture *st_picture_new(void (*sharpened)(void *user), void *user);
void st_picture_free(st_picture *picture);

/// Draws the lines alone.
void st_paint_lines(st_picture *picture, const st_painter *painter, const st_graph *graph);

/// Draws the whole view, for which the graph must have been sized.
void st_paint_graph(st_picture *picture, const st_painter *painter, const st_graph *graph, const st_graph_drag *drag);

/// Red, green and blue for x, y and z, and grey for the rest: an index into the plot's inks, and its colour.
int32_t st_curve_ink(const lb_track *track, int32_t component);
GdkRGBA st_curve_color(const st_inks *inks, int32_t ink);

/// Whether a curve's keys in view are far enough apart to be drawn one by one.
bool st_are_keys_apart(const st_graph *graph, int64_t count);

/// The curve whose name is at a point of the gutter, or NULL.
const st_graph_curve *st_legend_at(const st_graph *graph, double x, double y);

#endif
