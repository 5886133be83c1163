// Any number of curves as one picture. A line costs the same however tall or tangled it is. Safe on any thread.
#ifndef ST_TIMELINE_PLOT_H
#define ST_TIMELINE_PLOT_H

#include "timeline/trace.h"

#include <glib.h>

#define ST_PLOT_INKS 4

/// More lines than this could overflow a pixel's count.
#define ST_MOST_PLOT_LINES 4000

typedef struct st_plot_line {
    const lb_keys *keys;
    /// A value lies `value * scale + shift` pixels from the top.
    double scale, shift;
    /// These stretches get the last ink, over all else.
    lb_intervals marked;
    int32_t ink;
} st_plot_line;

typedef struct st_plot {
    const st_plot_line *lines;
    int32_t line_count;
    lb_interval span;
    int32_t width, height;
    /// In pixels.
    double thickness;
    /// Each 0xRRGGBB.
    uint32_t inks[ST_PLOT_INKS + 1];
} st_plot;

/// How finely to draw.
typedef struct st_plot_grain {
    /// The picture's width. A draft's may be less than the plot's, to be stretched.
    int32_t width;
    /// Columns to a pixel: 1 or 3.
    int32_t samples;
    bool is_draft;
} st_plot_grain;

/// The finest grain that takes a small part of a frame; and the finest, at any cost.
st_plot_grain st_quick_grain(const st_plot *plot);
st_plot_grain st_finest_grain(const st_plot *plot);

/// Returns `grain.width` by `plot->height` pixels of premultiplied ARGB, for g_free(). With a context, which may be
/// NULL, it returns NULL once that is cancelled.
uint32_t *st_draw_plot(const st_plot *plot, st_plot_grain grain, const lb_context *context);

/// In pixels. The right and the bottom are just outside.
typedef struct st_plot_box {
    int32_t left, top, right, bottom;
} st_plot_box;

/// Boxes that do not overlap, outside which a picture is clear. Returns an array of st_plot_box, for g_array_unref().
GArray *st_inked_boxes(const uint32_t *pixels, int32_t width, int32_t height);

#endif
