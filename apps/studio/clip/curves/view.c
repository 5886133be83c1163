// The curve view as a pane of the timeline.
#include "clip/curves/curves.h"

#include "clip/curves/picture.h"
#include "widgets/pieces.h"

/// How much one step of the wheel magnifies the values.
#define WHEEL_ZOOM 1.2

typedef struct view {
    st_clip_editor *editor;
    GtkWidget *canvas;
    st_picture *picture;
    st_graph_drag drag;
    /// Where the pointer is, and how far down the middle button has dragged.
    double x, y, panned;
} view;

static st_graph *graph_of(const view *self) {
    st_graph *graph = st_graph_of(self->editor);
    st_graph_resize(graph, gtk_widget_get_width(self->canvas), gtk_widget_get_height(self->canvas));
    return graph;
}

static st_graph_pointer pointer_of(void *controller, double x, double y) {
    GdkModifierType held = gtk_event_controller_get_current_event_state(controller);
    return (st_graph_pointer){x, y, held & GDK_SHIFT_MASK, held & GDK_CONTROL_MASK, held & GDK_ALT_MASK};
}

static void redraw(void *user) {
    gtk_widget_queue_draw(((view *)user)->canvas);
}

static void on_change(void *user, unsigned what) {
    (void)what;
    redraw(user);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    view *self = user;
    st_painter painter = st_begin_painting(GTK_WIDGET(area), cairo, width, height);
    st_picture_set_scale(self->picture, gtk_widget_get_scale_factor(self->canvas));
    st_paint_graph(self->picture, &painter, graph_of(self), &self->drag);
    st_end_painting(&painter);
}

static bool describe(void *user, double x, double y, char *text, size_t capacity) {
    const view *self = user;
    const st_graph *graph = graph_of(self);
    const st_graph_curve *named = st_legend_at(graph, x, y);
    st_spot spot = self->drag.clip ? (st_spot){0} : st_graph_pick(graph, x, y);
    if (named) {
        st_name_curve(graph->clip, named->curve, text, capacity);
        g_strlcat(text, "\nClick to select its keys; double-click to show it alone", capacity);
    } else if (spot.kind != ST_ON_NOTHING) {
        st_describe_spot(graph, &spot, text, capacity);
    } else if (x < graph->axis.left) {
        g_strlcpy(text, "Values: turn the wheel here to zoom them, or drag to pan", capacity);
    }
    return named || spot.kind != ST_ON_NOTHING || x < graph->axis.left;
}

static void click_legend(const view *self, st_curve curve, int presses, bool extends) {
    st_choice *choice = self->editor->choice;
    if (!extends) {
        st_clear_keys(choice);
    }
    if (presses == 2) {
        bool was_alone = st_graph_of(self->editor)->curves->len == 1;
        st_clear_curves(choice);
        st_choose_curve(choice, curve, !was_alone);
    } else {
        st_choose_keys(choice, curve, (lb_interval){-INFINITY, INFINITY}, true);
    }
    st_point_at_curve(self->editor, curve);
}

static void on_click(GtkGestureClick *click, int presses, double x, double y, view *self) {
    st_graph *graph = graph_of(self);
    const st_graph_pointer pointer = pointer_of(click, x, y);
    const st_graph_curve *named = st_legend_at(graph, x, y);
    if (named) {
        click_legend(self, named->curve, presses, pointer.shift || pointer.control);
    } else if (presses == 2 && x >= graph->axis.left && !self->drag.has_moved) {
        st_graph_release(graph, &self->drag, true);
        st_graph_add_key(graph, pointer);
    }
}

static void on_menu(GtkGestureClick *click, int presses, double x, double y, view *self) {
    // clang-format off
    static const char *const on_keys[] = {
        "interpolation.constant", "interpolation.linear", "interpolation.cubic", "interpolation.weighted", "",
        "tangents.auto", "tangents.clamped-auto", "tangents.flat", "tangents.linear", "tangents.smooth", "tangents.broken", "",
        "keys.delete", NULL};
    static const char *const on_curves[] = {
        "keys.add", "keys.delete-current", "keys.select-all", "",
        "after.hold", "after.linear", "after.cycle", "after.cycle-offset", "after.ping-pong", "",
        "curves.to-euler", "curves.normalise", NULL};
    // clang-format on
    (void)click, (void)presses;
    const st_graph *graph = graph_of(self);
    st_spot spot = st_graph_pick(graph, x, y);
    if (self->drag.clip) {
        st_graph_release(graph_of(self), &self->drag, true);
        redraw(self);
        return;
    }
    if (spot.kind == ST_ON_KEY &&
        !lb_intervals_contain(st_chosen_keys(self->editor->choice, spot.on.curve), spot.key.time)) {
        st_choose_only_key(self->editor, spot.on.curve, spot.key.time);
    }
    st_popup_actions(self->canvas, x, y, st_chosen_key_count(self->editor->choice) > 0 ? on_keys : on_curves);
}

static bool is_panning(GtkGestureDrag *gesture, const view *self) {
    double x = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, NULL);
    return gtk_gesture_single_get_button(GTK_GESTURE_SINGLE(gesture)) == GDK_BUTTON_MIDDLE ||
           x < graph_of(self)->axis.left;
}

static void on_begin(GtkGestureDrag *gesture, double x, double y, view *self) {
    self->panned = 0;
    gtk_widget_grab_focus(self->canvas);
    if (!is_panning(gesture, self)) {
        st_graph_press(graph_of(self), &self->drag, pointer_of(gesture, x, y));
    }
}

static void on_update(GtkGestureDrag *gesture, double across, double down, view *self) {
    if (is_panning(gesture, self)) {
        st_graph_zoom(graph_of(self), 0, 1, down - self->panned);
        self->panned = down;
    } else {
        const st_graph_pointer from = self->drag.from;
        st_graph_move(graph_of(self), &self->drag, pointer_of(gesture, from.x + across, from.y + down));
    }
    redraw(self);
}

static void on_end(view *self) {
    st_graph_release(graph_of(self), &self->drag, false);
    redraw(self);
}

static void on_cancel(view *self) {
    if (self->drag.clip) {
        st_graph_release(graph_of(self), &self->drag, true);
        redraw(self);
    }
}

static gboolean on_key(view *self, guint key) {
    bool cancels = key == GDK_KEY_Escape && self->drag.clip;
    if (cancels) {
        on_cancel(self);
    }
    return cancels;
}

static void on_motion(view *self, double x, double y) {
    self->x = x;
    self->y = y;
}

static gboolean on_wheel(GtkEventControllerScroll *wheel, double across, double down, view *self) {
    const st_graph_pointer pointer = pointer_of(wheel, self->x, self->y);
    st_graph *graph = graph_of(self);
    if (self->drag.clip) {
        return TRUE;
    }
    if (pointer.x >= graph->axis.left && !(pointer.control && pointer.shift)) {
        return FALSE;
    }
    st_graph_zoom(graph, pointer.y, pow(WHEEL_ZOOM, -(down + across)), 0);
    redraw(self);
    return TRUE;
}

static void fit(GtkWidget *canvas, bool is_all) {
    view *self = g_object_get_data(G_OBJECT(canvas), "st-curve-view");
    st_graph_fit(graph_of(self), !is_all);
    redraw(self);
}

static void *add_controller(const view *self, void *controller) {
    gtk_widget_add_controller(self->canvas, controller);
    return controller;
}

static void *add_gesture(const view *self, GtkGesture *gesture, guint button) {
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(gesture), button);
    return add_controller(self, gesture);
}

// Controllers that are added later hear of an event first: a drag has begun when a double click is seen.
static void listen_to_input(view *self) {
    g_signal_connect(add_gesture(self, gtk_gesture_click_new(), GDK_BUTTON_PRIMARY), "pressed", G_CALLBACK(on_click),
                     self);
    g_signal_connect(add_gesture(self, gtk_gesture_click_new(), GDK_BUTTON_SECONDARY), "pressed", G_CALLBACK(on_menu),
                     self);
    for (guint button = GDK_BUTTON_PRIMARY; button <= GDK_BUTTON_MIDDLE; button++) {
        GtkGesture *drag = add_gesture(self, gtk_gesture_drag_new(), button);
        g_signal_connect(drag, "drag-begin", G_CALLBACK(on_begin), self);
        g_signal_connect(drag, "drag-update", G_CALLBACK(on_update), self);
        g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_end), self);
        g_signal_connect_swapped(drag, "cancel", G_CALLBACK(on_cancel), self);
    }
    g_signal_connect_swapped(add_controller(self, gtk_event_controller_key_new()), "key-pressed", G_CALLBACK(on_key),
                             self);
    void *motion = add_controller(self, gtk_event_controller_motion_new());
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect(add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
                     "scroll", G_CALLBACK(on_wheel), self);
    g_signal_connect_swapped(self->canvas, "unmap", G_CALLBACK(on_cancel), self);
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
    view *self = g_new(view, 1);
    *self = (view){.editor = editor, .canvas = gtk_drawing_area_new(), .picture = st_picture_new(redraw, self)};
    g_object_set_data_full(G_OBJECT(self->canvas), "st-curve-view", self, free_view);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->canvas), draw, self, NULL);
    gtk_widget_set_focusable(self->canvas, TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL, "Curve view", -1);
    st_describe_with(self->canvas, describe, self);
    st_claim_keys(self->canvas, st_key_claims);
    listen_to_input(self);
    st_watch(editor->changes,
             ST_DOCUMENT_CHANGED | ST_TRANSPORT_CHANGED | ST_SPAN_CHANGED | ST_BONES_CHOSEN | ST_CURVES_CHOSEN |
                 ST_KEYS_CHOSEN | ST_MODE_CHANGED | ST_SETTINGS_CHANGED,
             on_change, self, G_OBJECT(self->canvas));
    return (st_pane){"curves", self->canvas, create_tools(), fit, "Curve View", "Shows values over time."};
}
