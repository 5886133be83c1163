// The dope sheet's scrolling through its rows, and its buttons.
#include "clip/timeline/sheet.h"
#include "clip/timeline/sheet_paint.h"
#include "widgets/pieces.h"

#include <math.h>

#define ROWS_PER_CLICK 2

typedef struct scroller {
    st_sheet *sheet;
    GtkWidget *canvas, *bar;
    GtkAdjustment *scroll;
    double height, panned_from;
} scroller;

static void free_scroller(gpointer data) {
    g_object_unref(((scroller *)data)->scroll);
    g_free(data);
}

static void measure(const scroller *self) {
    const double length = fmax((double)self->sheet->rows->len * ST_ROW_HEIGHT, self->height);
    gtk_adjustment_configure(self->scroll, gtk_adjustment_get_value(self->scroll), 0, length, ST_ROW_HEIGHT,
                             self->height - ST_ROW_HEIGHT, self->height);
    // Hiding it while sizes are being given out would start that again.
    gtk_widget_set_opacity(self->bar, length > self->height);
    gtk_widget_set_can_target(self->bar, length > self->height);
}

static void resized(GtkDrawingArea *area, int width, int height, gpointer data) {
    (void)area, (void)width;
    ((scroller *)data)->height = fmax(height, ST_ROW_HEIGHT);
    measure(data);
}

static void reveal_bone(const scroller *self, int32_t node) {
    for (int32_t i = 0; node != LB_NONE && i < (int32_t)self->sheet->rows->len; i++) {
        if (st_sheet_row_at(self->sheet, i)->node == node) {
            gtk_adjustment_clamp_page(self->scroll, (i - 1.0) * ST_ROW_HEIGHT, (i + 1.0) * ST_ROW_HEIGHT);
            return;
        }
    }
}

static void follow_rows(void *user, unsigned what) {
    const scroller *self = user;
    measure(self);
    if (what & ST_BONES_CHOSEN) {
        reveal_bone(self, st_active_bone(self->sheet->editor->choice));
    }
}

static gboolean scrolled(GtkEventControllerScroll *wheel, double dx, double dy, gpointer data) {
    const scroller *self = data;
    const GdkModifierType modifiers = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(wheel));
    if ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SHIFT_MASK)) || fabs(dx) > fabs(dy)) {
        return FALSE;
    }
    const bool is_wheel = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL;
    gtk_adjustment_set_value(self->scroll, gtk_adjustment_get_value(self->scroll) +
                                               dy * (is_wheel ? ROWS_PER_CLICK * ST_ROW_HEIGHT : 1));
    return TRUE;
}

static void pan_began(scroller *self) {
    self->panned_from = gtk_adjustment_get_value(self->scroll);
}

static void panned(GtkGestureDrag *drag, double dx, double dy, gpointer data) {
    (void)drag, (void)dx;
    const scroller *self = data;
    gtk_adjustment_set_value(self->scroll, self->panned_from - dy);
}

static GtkWidget *create_tools(void) {
    GtkWidget *tools = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1);
    gtk_box_append(GTK_BOX(tools), st_action_icon("playback.previous-key"));
    gtk_box_append(GTK_BOX(tools), st_action_icon("playback.next-key"));
    return tools;
}

st_pane st_sheet_pane(st_clip_editor *editor) {
    static const char *const claimed[] = {"keys.delete", "sheet.select-all", "keys.select-none", NULL};
    scroller *self = g_new(scroller, 1);
    *self = (scroller){.sheet = st_sheet_of(editor),
                       .scroll = g_object_ref_sink(gtk_adjustment_new(0, 0, 0, 0, 0, 0)),
                       .height = ST_ROW_HEIGHT};
    self->canvas = st_sheet_canvas_new(editor, self->scroll);
    self->bar =
        st_named(gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, self->scroll), "Rows", "Scrolls through the rows.");
    gtk_widget_set_halign(self->bar, GTK_ALIGN_END);
    gtk_widget_set_margin_top(self->bar, ST_ROW_HEIGHT);
    gtk_widget_add_css_class(self->bar, "sheet-rows");
    gtk_widget_set_size_request(self->canvas, -1, 3 * ST_ROW_HEIGHT);
    GtkWidget *pane = gtk_overlay_new();
    gtk_overlay_set_child(GTK_OVERLAY(pane), self->canvas);
    gtk_overlay_add_overlay(GTK_OVERLAY(pane), self->bar);
    g_object_set_data_full(G_OBJECT(pane), "scroller", self, free_scroller);
    st_claim_keys(pane, claimed);
    g_signal_connect(self->canvas, "resize", G_CALLBACK(resized), self);
    g_signal_connect_object(self->scroll, "value-changed", G_CALLBACK(gtk_widget_queue_draw), self->canvas,
                            G_CONNECT_SWAPPED);
    st_watch(editor->changes, ST_DOCUMENT_CHANGED | ST_CURVES_CHOSEN | ST_BONES_CHOSEN | ST_MODE_CHANGED, follow_rows,
             self, G_OBJECT(pane));

    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkGesture *pan = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(pan), GDK_BUTTON_MIDDLE);
    g_signal_connect(wheel, "scroll", G_CALLBACK(scrolled), self);
    g_signal_connect_swapped(pan, "drag-begin", G_CALLBACK(pan_began), self);
    g_signal_connect(pan, "drag-update", G_CALLBACK(panned), self);
    gtk_widget_add_controller(self->canvas, wheel);
    gtk_widget_add_controller(self->canvas, GTK_EVENT_CONTROLLER(pan));
    return (st_pane){.name = "sheet",
                     .widget = pane,
                     .tools = create_tools(),
                     .title = "Dope Sheet",
                     .help = "Shows when each bone has keys."};
}
