#include "settings/settings.h"
#include "timeline/frame.h"

#include <math.h>

#define ZOOM_PER_CLICK 1.25
#define PIXELS_PER_CLICK 60.0

typedef struct navigation {
    st_frame *frame;
    double pointer_x;
    /// As a drag or a pinch found it.
    st_axis held;
} navigation;

static void pointer_moved(GtkEventControllerMotion *motion, double x, double y, gpointer data) {
    (void)motion, (void)y;
    ((navigation *)data)->pointer_x = x;
}

static gboolean scrolled(GtkEventControllerScroll *scroll, double dx, double dy, gpointer data) {
    const navigation *state = data;
    st_transport *transport = state->frame->transport;
    const st_axis axis = st_frame_axis(state->frame);
    const double clicks =
        gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL ? 1 : 1 / PIXELS_PER_CLICK;
    const bool is_shifted = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll)) & GDK_SHIFT_MASK;
    if (is_shifted || fabs(dx) > fabs(dy)) {
        const double pixels = (dx + dy) * clicks * PIXELS_PER_CLICK * st_settings()->timeline.scroll_sensitivity;
        st_transport_pan(transport, pixels / axis.pixels_per_second);
    } else {
        st_transport_zoom(transport, pow(ZOOM_PER_CLICK, -dy * clicks),
                          st_axis_time(&axis, fmax(state->pointer_x, axis.left)));
    }
    st_favour_action("timeline.fit");
    st_favour_action("timeline.fit-all");
    return TRUE;
}

static void hold_axis(navigation *state) {
    state->held = st_frame_axis(state->frame);
}

static void dragged(GtkGestureDrag *drag, double dx, double dy, gpointer data) {
    (void)drag, (void)dy;
    const navigation *state = data;
    const double shift = -dx / state->held.pixels_per_second;
    st_transport_set_span(state->frame->transport,
                          (lb_interval){state->held.span.start + shift, state->held.span.end + shift});
}

static void pinched(GtkGestureZoom *pinch, double scale, gpointer data) {
    (void)pinch;
    const navigation *state = data;
    const st_axis axis = st_frame_axis(state->frame);
    st_transport_zoom(state->frame->transport, scale * state->held.pixels_per_second / axis.pixels_per_second,
                      st_axis_time(&axis, state->pointer_x));
}

void st_add_navigation(st_frame *frame) {
    navigation *state = g_new0(navigation, 1);
    state->frame = frame;
    g_object_set_data_full(G_OBJECT(frame->body), "navigation", state, g_free);

    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_event_controller_set_propagation_phase(motion, GTK_PHASE_CAPTURE);
    g_signal_connect(motion, "enter", G_CALLBACK(pointer_moved), state);
    g_signal_connect(motion, "motion", G_CALLBACK(pointer_moved), state);
    gtk_widget_add_controller(frame->body, motion);

    GtkEventController *scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect(scroll, "scroll", G_CALLBACK(scrolled), state);
    gtk_widget_add_controller(frame->body, scroll);

    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), GDK_BUTTON_MIDDLE);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drag), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(hold_axis), state);
    g_signal_connect(drag, "drag-update", G_CALLBACK(dragged), state);
    gtk_widget_add_controller(frame->body, GTK_EVENT_CONTROLLER(drag));

    GtkGesture *pinch = gtk_gesture_zoom_new();
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(hold_axis), state);
    g_signal_connect(pinch, "scale-changed", G_CALLBACK(pinched), state);
    gtk_widget_add_controller(frame->body, GTK_EVENT_CONTROLLER(pinch));
}
