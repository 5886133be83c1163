#include "clip/timeline/clip_timeline.h"

double st_snap_in_clip(st_clip_editor *editor, const st_axis *axis, double time, GdkModifierType modifiers) {
    (void)axis;
    return modifiers & GDK_ALT_MASK ? time : st_transport_on_frame(&editor->transport, time);
}

GtkWidget *st_clip_timeline_new(void *user) {
    st_clip_editor *editor = user;
    GtkWidget *timeline = st_timeline_new(&editor->transport);
    // The panes: "sheet", then "curves".
    return timeline;
}
