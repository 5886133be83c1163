// The frame that a page's views of time share: the transport bar, the ruler, the playhead and the overview.
#ifndef ST_TIMELINE_TIMELINE_H
#define ST_TIMELINE_TIMELINE_H

#include "shell/page.h"
#include "timeline/paint.h"
#include "timeline/source.h"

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
    /// For its button.
    const char *title, *help;
} st_pane;

/// An editor has at most one.
GtkWidget *st_timeline_new(const st_time_source *source);

/// The first shows at first.
void st_timeline_add_pane(GtkWidget *timeline, const st_pane *pane);

/// Does nothing for an editor with no timeline.
void st_timeline_show_pane(void *editor, const char *name);

/// Takes the zoom that the settings give a clip that has just been opened.
void st_timeline_open(GtkWidget *timeline);

/// Copies levels from 0 to 1, spread evenly over the duration, for the overview.
void st_timeline_set_waveform(GtkWidget *timeline, const float *levels, int32_t count);

/// For any page with a timeline.
extern const st_action_group st_playback_actions, st_speed_actions, st_ruler_range_actions, st_zoom_actions,
    st_time_format_actions, st_snap_actions;

#endif
