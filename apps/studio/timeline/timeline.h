// The frame that a page's views of time share: the transport bar, the ruler, the playhead and the overview.
#ifndef ST_TIMELINE_TIMELINE_H
#define ST_TIMELINE_TIMELINE_H

#include "timeline/paint.h"

/// A view that lies below the ruler, across the whole width: map time with st_axis_of() and its own width, and start
/// drawing with st_paint_backdrop(). The frame draws the playhead and the range over it, so it redraws for neither.
/// The frame also takes what the pane leaves of the wheel (to zoom and pan in time) and sees every middle-button drag
/// (to pan in time) without claiming it. A click gives the pane the focus.
typedef struct st_pane {
    const char *name;
    GtkWidget *widget;
    /// Buttons that the transport bar shows with it. May be NULL.
    GtkWidget *tools;
    /// Called after time has been fitted to all, or to what is chosen, for the pane's other axis. May be NULL.
    void (*fit)(GtkWidget *widget, bool is_all);
} st_pane;

GtkWidget *st_timeline_new(st_transport *transport);

/// The first shows at first.
void st_timeline_add_pane(GtkWidget *timeline, const st_pane *pane);

#endif
