// The playhead's line and the range's tint, as plain rectangles over the panes, which need not redraw for them.
#include "timeline/frame.h"

#include <math.h>

G_DECLARE_FINAL_TYPE(StPlayhead, st_playhead, ST, PLAYHEAD, GtkWidget)

struct _StPlayhead { // NOLINT(bugprone-reserved-identifier): GObject's macros need this name.
    GtkWidget parent;
    st_frame *frame;
};

G_DEFINE_TYPE(StPlayhead, st_playhead, GTK_TYPE_WIDGET) // NOLINT(performance-no-int-to-ptr)

static void tint(GtkWidget *widget, GtkSnapshot *snapshot, GdkRGBA ink, float opacity, lb_interval pixels, float top) {
    const float left = (float)round(fmax(pixels.start, ST_GUTTER_WIDTH));
    const float right = (float)round(fmin(pixels.end, gtk_widget_get_width(widget)));
    ink.alpha *= opacity;
    if (right > left) {
        gtk_snapshot_append_color(
            snapshot, &ink, &GRAPHENE_RECT_INIT(left, top, right - left, (float)gtk_widget_get_height(widget) - top));
    }
}

static void draw(GtkWidget *widget, GtkSnapshot *snapshot) {
    const st_transport *transport = ST_PLAYHEAD(widget)->frame->transport;
    const st_axis axis = st_axis_of(transport, gtk_widget_get_width(widget));
    const st_inks inks = st_inks_of(widget);
    if (transport->has_range) {
        const double left = floor(st_axis_x(&axis, transport->range.start));
        const double right = floor(st_axis_x(&axis, transport->range.end));
        tint(widget, snapshot, inks.accent, 0.12f, (lb_interval){left, right}, ST_RANGE_BOTTOM);
        tint(widget, snapshot, inks.accent, 0.6f, (lb_interval){left, left + 1}, ST_RANGE_BOTTOM);
        tint(widget, snapshot, inks.accent, 0.6f, (lb_interval){right, right + 1}, ST_RANGE_BOTTOM);
    }
    const double x = floor(st_axis_x(&axis, transport->time));
    tint(widget, snapshot, inks.playhead, 1, (lb_interval){x, x + 1}, ST_RULER_HEIGHT);
}

static void st_playhead_class_init(StPlayheadClass *class) {
    GTK_WIDGET_CLASS(class)->snapshot = draw;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void st_playhead_init(StPlayhead *playhead) {
    gtk_widget_set_can_target(GTK_WIDGET(playhead), FALSE);
}

static void redraw(void *user, unsigned what) {
    (void)what;
    gtk_widget_queue_draw(user);
}

GtkWidget *st_playhead_new(st_frame *frame) {
    StPlayhead *playhead = g_object_new(st_playhead_get_type(), NULL);
    playhead->frame = frame;
    st_watch(frame->transport->changes, ST_TIME_CHANGED | ST_RANGE_CHANGED | ST_SPAN_CHANGED | ST_SETTINGS_CHANGED,
             redraw, playhead, G_OBJECT(playhead));
    return GTK_WIDGET(playhead);
}
