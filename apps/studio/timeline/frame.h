// What the pieces of a timeline's frame share.
#ifndef ST_TIMELINE_FRAME_H
#define ST_TIMELINE_FRAME_H

#include "timeline/timeline.h"

/// The ruler's lanes, by where each ends.
#define ST_SCALE_BOTTOM 24
#define ST_RANGE_BOTTOM 40
#define ST_RULER_HEIGHT 58

typedef struct st_frame {
    st_time_source source;
    st_transport *transport;
    /// `body` holds the ruler and the stack of panes.
    GtkWidget *widget, *body, *stack, *switcher, *tools, *overview, *time_entry;
    /// Of st_pane, and of float.
    GArray *panes, *levels;
    /// Whether the opening zoom waits for a width.
    bool is_opening;
} st_frame;

/// NULL if the editor has no timeline.
st_frame *st_frame_of(const void *editor);

st_axis st_frame_axis(const st_frame *frame);

/// Fits all, or else the chosen things, the range or all: the first that there is.
void st_frame_fit(st_frame *frame, bool is_all);

/// Gives the shared keys to the actions on the range.
void st_favour_range(const st_frame *frame);

/// NULL if there is none.
const st_pane *st_frame_pane(const st_frame *frame);

GtkWidget *st_transport_bar_new(st_frame *frame);
GtkWidget *st_overview_new(st_frame *frame);
GtkWidget *st_ruler_new(st_frame *frame);

/// Lies over the body, and takes no input.
GtkWidget *st_playhead_new(st_frame *frame);

/// Has the wheel and the middle button zoom and pan.
void st_add_navigation(st_frame *frame);

/// Runs the transport on the window's frame clock while it plays, and keeps the playhead in sight.
void st_add_playback(st_frame *frame);

#endif
