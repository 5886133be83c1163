// Drawing on the timeline's canvases, in the theme's colours. It needs no display.
#ifndef ST_TIMELINE_PAINT_H
#define ST_TIMELINE_PAINT_H

#include "timeline/axis.h"

#include <gtk/gtk.h>

typedef struct st_inks {
    /// `panel` lies behind the ruler and the gutter.
    GdkRGBA background, panel, text, accent;
    GdkRGBA key, reference_key, chosen, event, playhead, loop;
} st_inks;

/// With no widget, those of the dark theme.
st_inks st_inks_of(GtkWidget *widget);

typedef struct st_painter {
    cairo_t *cairo;
    PangoLayout *layout;
    st_inks inks;
    double width, height;
    /// The screen's pixels to one of those.
    int32_t scale;
} st_painter;

/// `widget` gives the colours and the font, and may be NULL.
st_painter st_begin_painting(GtkWidget *widget, cairo_t *cairo, double width, double height);
void st_end_painting(st_painter *painter);

void st_use_ink(const st_painter *painter, GdkRGBA ink, double opacity);

/// Fills a rectangle on whole pixels. Any of it may lie far outside the canvas.
void st_paint_box(const st_painter *painter, double left, double top, double right, double bottom);

/// Adds a diamond to the path.
void st_trace_diamond(const st_painter *painter, double x, double y, double radius);

/// Lays out one line of any text, cut short to fit `most` pixels, and returns its width.
double st_lay_text(const st_painter *painter, const char *text, double most);

/// Draws what was laid out, from x on, and centred on y.
void st_paint_text(const st_painter *painter, double x, double y);

/// Fills a pane: the gutter, lines under the ruler's labels, and a shade outside the clip.
void st_paint_backdrop(const st_painter *painter, const st_transport *transport);

#endif
