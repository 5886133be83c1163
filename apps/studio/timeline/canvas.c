#include "timeline/canvas.h"

#include <math.h>

#define DRAG_PIXELS 3

typedef struct canvas {
    st_canvas_def def;
    GtkWidget *widget;
    st_touch pressed;
    bool is_held, has_moved, is_second;
    /// Listens on the window for Escape, while the button is held.
    GtkEventController *keys;
} canvas;

static void free_canvas(gpointer data) {
    canvas *self = data;
    if (self->def.destroy) {
        self->def.destroy(self->def.user);
    }
    g_free(self);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data) {
    const canvas *self = data;
    st_painter painter = st_begin_painting(GTK_WIDGET(area), cairo, width, height);
    self->def.paint(self->def.user, &painter);
    st_end_painting(&painter);
}

static void redraw(void *user, unsigned what) {
    (void)what;
    gtk_widget_queue_draw(user);
}

static st_touch touch_of(gpointer controller, double x, double y) {
    return (st_touch){x, y, gtk_event_controller_get_current_event_state(controller)};
}

static void let_go(canvas *self, st_release how) {
    if (self->is_held) {
        self->is_held = false;
        self->def.release(self->def.user, how);
        gtk_widget_queue_draw(self->widget);
    }
}

static gboolean key_pressed(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, gpointer data) {
    (void)keys, (void)code, (void)state;
    canvas *self = data;
    // Other keys wait too: an undo or a Delete would take away what is being dragged.
    const bool is_dragging = self->is_held && self->has_moved;
    if (key == GDK_KEY_Escape) {
        let_go(self, ST_CANCELLED);
    }
    return is_dragging;
}

static void stop_listening(canvas *self) {
    if (self->keys) {
        gtk_widget_remove_controller(gtk_event_controller_get_widget(self->keys), self->keys);
        self->keys = NULL;
    }
}

static void listen_for_escape(canvas *self) {
    GtkEventController *keys = gtk_event_controller_key_new();
    stop_listening(self);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(key_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(self->widget)), keys);
    self->keys = keys;
}

static void clicked(GtkGestureClick *click, int count, double x, double y, gpointer data) {
    canvas *self = data;
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click));
    const st_touch touch = touch_of(click, x, y);
    if (button == GDK_BUTTON_SECONDARY && self->def.menu && !self->is_held) {
        self->def.menu(self->def.user, touch);
    } else if (button == GDK_BUTTON_PRIMARY) {
        self->pressed = touch;
        self->is_held = true;
        self->has_moved = false;
        self->is_second = count == 2;
        listen_for_escape(self);
        self->def.press(self->def.user, touch);
    }
    gtk_widget_queue_draw(self->widget);
}

static void dragged(GtkGestureDrag *drag, double dx, double dy, gpointer data) {
    canvas *self = data;
    self->has_moved |= hypot(dx, dy) >= DRAG_PIXELS;
    if (self->is_held && self->has_moved) {
        self->def.drag(self->def.user, touch_of(drag, self->pressed.x + dx, self->pressed.y + dy));
        gtk_widget_queue_draw(self->widget);
    }
}

static void drag_ended(canvas *self) {
    const bool is_double = self->is_held && self->is_second && !self->has_moved;
    let_go(self, self->has_moved ? ST_DROPPED : ST_CLICKED);
    stop_listening(self);
    if (is_double && self->def.double_click) {
        self->def.double_click(self->def.user, self->pressed);
    }
}

static void drag_cancelled(canvas *self) {
    let_go(self, ST_CANCELLED);
    stop_listening(self);
}

static void hovered(GtkEventControllerMotion *motion, double x, double y, gpointer data) {
    (void)motion;
    const canvas *self = data;
    if (!self->is_held) {
        const char *name = self->def.cursor(self->def.user, x, y);
        GdkCursor *shown = gtk_widget_get_cursor(self->widget);
        if (g_strcmp0(name, shown ? gdk_cursor_get_name(shown) : NULL) != 0) {
            gtk_widget_set_cursor_from_name(self->widget, name);
        }
    }
}

GtkWidget *st_canvas_new(const st_canvas_def *def) {
    canvas *self = g_new(canvas, 1);
    *self = (canvas){.def = *def, .widget = gtk_drawing_area_new()};
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->widget), draw, self, NULL);
    g_object_set_data_full(G_OBJECT(self->widget), "canvas", self, free_canvas);
    st_named(self->widget, def->name, NULL);
    st_describe_with(self->widget, def->describe, def->user);
    st_watch(def->changes, def->redraw_on | ST_SETTINGS_CHANGED, redraw, self->widget, G_OBJECT(self->widget));
    g_signal_connect_swapped(self->widget, "unmap", G_CALLBACK(drag_cancelled), self);

    GtkGesture *click = gtk_gesture_click_new(), *drag = gtk_gesture_drag_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    g_signal_connect(click, "pressed", G_CALLBACK(clicked), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(dragged), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_ended), self);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(drag_cancelled), self);
    g_signal_connect(motion, "motion", G_CALLBACK(hovered), self);
    gtk_widget_add_controller(self->widget, GTK_EVENT_CONTROLLER(click));
    gtk_widget_add_controller(self->widget, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(self->widget, motion);
    return self->widget;
}
