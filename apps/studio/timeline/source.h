// What a page gives its timeline, and where drags snap among it. It needs no display.
#ifndef ST_TIMELINE_SOURCE_H
#define ST_TIMELINE_SOURCE_H

#include "timeline/axis.h"

/// Something on the ruler, such as an event.
typedef struct st_marker {
    const char *name;
    /// Such as "Event".
    const char *kind;
    double time, duration;
    bool is_hollow, is_chosen;
} st_marker;

/// Every function is needed, and is given `editor`.
typedef struct st_time_source {
    /// The page's.
    void *editor;
    st_transport *transport;
    /// The name of the markers' lane.
    const char *marker_title;
    /// Markers are in order of time. False past the last.
    bool (*marker)(void *editor, int32_t index, st_marker *marker);
    /// LB_NONE chooses none.
    void (*choose_marker)(void *editor, int32_t index);
    /// Must call `then` once, when the marker has moved or will not.
    void (*move_marker)(void *editor, int32_t index, double time, void (*then)(void *user, bool is_moved), void *user);
    /// Pops up on the ruler, and on a marker. Each ends in NULL.
    const char *const *ruler_menu, *const *marker_menu;
    /// Those that take the shared keys, such as Delete, once a range has been selected. It ends in NULL.
    const char *const *range_actions;
    /// The action that a double click in the markers' lane runs, with the playhead there.
    const char *add_marker_action;
    /// The time that the chosen things cover. False if there are none.
    bool (*chosen_stretch)(void *editor, lb_interval *stretch);
} st_time_source;

/// Where something that is dragged to `time` lands, as the settings say. It is not drawn to what lies at `own`, which
/// is where it is now, or NAN.
double st_snap(const st_time_source *source, const st_axis *axis, double time, double own);

#endif
