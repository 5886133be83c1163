// The curve view as a pane of the timeline.
#include "clip/curves/curves.h"

#include "clip/curves/picture.h"
#include "timeline/canvas.h"

/// How much one click of the wheel magnifies the values, and the pixels of a touchpad that count as one.
#define WHEEL_ZOOM 1.2
#define PIXELS_PER_CLICK 60.0

typedef struct view {
    st_clip_editor *editor;
    GtkWidget *canvas;
    st_picture *picture;
    st_graph_drag drag;
    /// Where the pointer is, and the height from which panning goes on.
    double x, y, panned;
    bool is_panning;
} view;

static st_graph *graph_of(const view *self) {
    st_graph *graph = st_graph_of(self->editor);
    st_graph_resize(graph, gtk_widget_get_width(self->canvas), gtk_widget_get_height(self->canvas));
    return graph;
}

static st_graph_pointer pointer_of(st_touch touch) {
    return (st_graph_pointer){touch.x, touch.y, touch.modifiers & GDK_SHIFT_MASK, touch.modifiers & GDK_CONTROL_MASK,
                              touch.modifiers & GDK_ALT_MASK};
}

static void redraw(void *user) {
    gtk_widget_queue_draw(((view *)user)->canvas);
}

static void paint(void *user, const st_painter *painter) {
    view *self = user;
    st_paint_graph(self->picture, painter, graph_of(self), &self->drag);
}

static bool describe(void *user, double x, double y, char *text, size_t capacity) {
    const view *self = user;
    const st_graph *graph = graph_of(self);
    const st_graph_curve *named = st_legend_at(graph, x, y);
    st_spot spot = self->drag.clip ? (st_spot){0} : st_graph_pick(graph, x, y);
    if (named) {
        st_name_curve(graph->clip, named->curve, text, capacity);
        g_strlcat(text, ": click to select its keys, or double-click to show it alone", capacity);
    } else if (spot.kind != ST_ON_NOTHING) {
        st_describe_spot(graph, &spot, text, capacity);
    } else if (x < graph->axis.left) {
        g_strlcpy(text, "Values: turn the wheel here to zoom them, or drag to pan", capacity);
    }
    return named || spot.kind != ST_ON_NOTHING || x < graph->axis.left;
}

static const char *cursor(void *user, double x, double y) {
    const st_graph *graph = graph_of(user);
    if (x < graph->axis.left) {
        return st_legend_at(graph, x, y) ? NULL : "ns-resize";
    }
    return st_graph_pick(graph, x, y).kind >= ST_ON_KEY ? "move" : NULL;
}

static void press(void *user, st_touch touch) {
    view *self = user;
    st_graph *graph = graph_of(self);
    const st_graph_curve *named = st_legend_at(graph, touch.x, touch.y);
    self->is_panning = !named && touch.x < graph->axis.left;
    self->panned = touch.y;
    if (named) {
        if (!(touch.modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK))) {
            st_clear_keys(self->editor->choice);
        }
        st_choose_keys(self->editor->choice, named->curve, (lb_interval){-INFINITY, INFINITY}, true);
        st_point_at_curve(self->editor, named->curve);
    } else if (!self->is_panning) {
        st_graph_press(graph, &self->drag, pointer_of(touch));
    }
}

static void pan_to(view *self, double y) {
    st_graph_zoom(graph_of(self), 0, 1, y - self->panned);
    self->panned = y;
    redraw(self);
}

static void drag(void *user, st_touch touch) {
    view *self = user;
    if (self->is_panning) {
        pan_to(self, touch.y);
    } else {
        st_graph_move(graph_of(self), &self->drag, pointer_of(touch));
    }
}

static void release(void *user, st_release how) {
    view *self = user;
    st_graph_release(graph_of(self), &self->drag, how == ST_CANCELLED);
}

static void double_click(void *user, st_touch touch) {
    const view *self = user;
    st_graph *graph = graph_of(self);
    const st_graph_curve *named = st_legend_at(graph, touch.x, touch.y);
    if (named) {
        bool was_alone =
            st_is_curve_chosen(self->editor->choice, named->curve) &&
            st_chosen_curve_count(self->editor->choice) <= (named->track->type == LB_TRACK_QUATERNION ? 4 : 1);
        st_clear_keys(self->editor->choice);
        st_clear_curves(self->editor->choice);
        st_choose_curve(self->editor->choice, named->curve, !was_alone);
    } else if (touch.x < graph->axis.left) {
        st_graph_fit(graph, false);
    } else {
        st_graph_add_key(graph, pointer_of(touch));
    }
}

static void menu(void *user, st_touch touch) {
    // clang-format off
    static const char *const on_keys[] = {
        "interpolation.constant", "interpolation.linear", "interpolation.cubic", "interpolation.weighted", "",
        "tangents.auto", "tangents.clamped-auto", "tangents.flat", "tangents.linear", "tangents.smooth",
        "tangents.broken", "", "keys.delete", NULL};
    static const char *const on_curves[] = {
        "keys.add", "keys.delete-current", "keys.select-all", "",
        "after.hold", "after.linear", "after.cycle", "after.cycle-offset", "after.ping-pong", "",
        "curves.to-euler", "curves.align-quaternions", "curves.normalise", NULL};
    // clang-format on
    const view *self = user;
    st_choice *choice = self->editor->choice;
    st_spot spot = st_graph_pick(graph_of(self), touch.x, touch.y);
    if (spot.kind == ST_ON_KEY && !lb_intervals_contain(st_chosen_keys(choice, spot.on.curve), spot.key.time)) {
        st_choose_only_key(self->editor, spot.on.curve, spot.key.time);
    }
    st_popup_actions(self->canvas, touch.x, touch.y, st_chosen_key_count(choice) > 0 ? on_keys : on_curves);
}

static void on_middle_press(view *self) {
    self->panned = 0;
}

static void on_middle_drag(view *self, double across, double down) {
    (void)across;
    pan_to(self, down);
}

static void on_motion(view *self, double x, double y) {
    self->x = x;
    self->y = y;
}

static gboolean on_wheel(GtkEventControllerScroll *wheel, double across, double down, view *self) {
    const GdkModifierType both = GDK_CONTROL_MASK | GDK_SHIFT_MASK;
    st_graph *graph = graph_of(self);
    if (self->drag.clip) {
        return TRUE;
    }
    if (self->x >= graph->axis.left &&
        (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(wheel)) & both) != both) {
        return FALSE;
    }
    double clicks = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL ? 1 : 1 / PIXELS_PER_CLICK;
    st_graph_zoom(graph, self->y, pow(WHEEL_ZOOM, -(down + across) * clicks), 0);
    redraw(self);
    return TRUE;
}

static void fit(GtkWidget *canvas, bool is_all) {
    view *self = g_object_get_data(G_OBJECT(canvas), "st-curve-view");
    st_graph_fit(graph_of(self), !is_all);
    redraw(self);
}

// The timeline pans and zooms time; these do so for the values.
static void add_navigation(view *self) {
    GtkGesture *middle = gtk_gesture_drag_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(middle), GDK_BUTTON_MIDDLE);
    g_signal_connect_swapped(middle, "drag-begin", G_CALLBACK(on_middle_press), self);
    g_signal_connect_swapped(middle, "drag-update", G_CALLBACK(on_middle_drag), self);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect(wheel, "scroll", G_CALLBACK(on_wheel), self);
    gtk_widget_add_controller(self->canvas, GTK_EVENT_CONTROLLER(middle));
    gtk_widget_add_controller(self->canvas, motion);
    gtk_widget_add_controller(self->canvas, wheel);
}

static void free_view(void *user) {
    st_picture_free(((view *)user)->picture);
    g_free(user);
}

static GtkWidget *create_tools(void) {
    static const char *const names[] = {"tangents.clamped-auto",  "tangents.flat",   "interpolation.linear",
                                        "interpolation.constant", "tangents.broken", "curves.normalise"};
    GtkWidget *tools = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        gtk_box_append(GTK_BOX(tools), st_action_icon(names[i]));
    }
    return tools;
}

st_pane st_curve_pane(st_clip_editor *editor) {
    const unsigned redraw_on = ST_DOCUMENT_CHANGED | ST_TRANSPORT_CHANGED | ST_SPAN_CHANGED | ST_BONES_CHOSEN |
                               ST_CURVES_CHOSEN | ST_KEYS_CHOSEN | ST_MODE_CHANGED;
    view *self = g_new(view, 1);
    *self = (view){.editor = editor, .picture = st_picture_new(redraw, self)};
    self->canvas = st_canvas_new(&(st_canvas_def){.name = "Curve view",
                                                  .user = self,
                                                  .changes = editor->changes,
                                                  .redraw_on = redraw_on,
                                                  .paint = paint,
                                                  .describe = describe,
                                                  .cursor = cursor,
                                                  .press = press,
                                                  .drag = drag,
                                                  .release = release,
                                                  .double_click = double_click,
                                                  .menu = menu,
                                                  .destroy = free_view});
    g_object_set_data(G_OBJECT(self->canvas), "st-curve-view", self);
    st_claim_keys(self->canvas, st_key_claims);
    add_navigation(self);
    return (st_pane){"curves", self->canvas, create_tools(), fit, "Curve View", "Shows values over time."};
}
