#include "widgets/number.h"

#include "widgets/typed.h"

#include <math.h>

#define STATE_KEY "st-number"
/// Pixels that the pointer moves before a click becomes a drag.
#define DRAG_THRESHOLD 4
/// A drag crosses a range of few steps in about so many pixels.
#define RANGE_PIXELS 200
#define MOST_PIXELS_A_STEP 16

typedef struct number {
    st_number_def def;
    GtkWidget *entry;
    st_measure measure;
    double amount, amount_at_press;
    bool is_pressed, is_dragging;
} number;

static void show_amount(number *state, double amount) {
    char text[ST_AMOUNT_CAPACITY];
    state->amount = amount;
    st_spell_amount(&state->measure, amount, text);
    st_typed_show(state->entry, text);
}

void st_number_show(GtkWidget *entry, const st_measure *measure, double amount, bool is_given) {
    number *state = g_object_get_data(G_OBJECT(entry), STATE_KEY);
    if (state->is_dragging) {
        return;
    }
    state->measure = *measure;
    if (is_given) {
        show_amount(state, amount);
    } else {
        state->amount = amount;
        st_typed_show(entry, "");
    }
}

static void change(number *state, double amount, bool is_final) {
    show_amount(state, amount);
    state->def.changed(state->def.user, amount, is_final);
}

static bool take_text(void *user, const char *text, lb_error *error) {
    number *state = user;
    if (state->def.cleared && !text[strspn(text, " ")]) {
        state->def.cleared(state->def.user);
        return true;
    }
    double amount;
    if (!st_read_amount(&state->measure, text, &amount, error)) {
        return false;
    }
    change(state, amount, true);
    return true;
}

static void on_press(GtkGesture *gesture, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED, number *state) {
    state->is_pressed = !(gtk_widget_get_state_flags(state->entry) & GTK_STATE_FLAG_FOCUS_WITHIN);
    state->amount_at_press = state->amount;
    gtk_gesture_set_state(gesture, state->is_pressed ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

static void on_drag(GtkEventController *gesture, double x, double y G_GNUC_UNUSED, number *state) {
    state->is_dragging |= state->is_pressed && fabs(x) >= DRAG_THRESHOLD;
    if (!state->is_dragging) {
        return;
    }
    const st_measure *measure = &state->measure;
    double pixels = CLAMP(RANGE_PIXELS * measure->step / (measure->high - measure->low), 2, MOST_PIXELS_A_STEP);
    double speed = gtk_event_controller_get_current_event_state(gesture) & GDK_SHIFT_MASK ? 10 : 1;
    double amount = st_step_amount(measure, state->amount_at_press, speed * x / pixels);
    if (amount != state->amount) {
        change(state, amount, false);
    }
}

static void on_release(number *state) {
    bool was_click = state->is_pressed && !state->is_dragging, was_drag = state->is_dragging;
    state->is_pressed = state->is_dragging = false;
    if (was_drag) {
        change(state, state->amount, true);
    } else if (was_click) {
        gtk_widget_grab_focus(state->entry);
    }
}

static gboolean on_key(number *state, guint key, guint code G_GNUC_UNUSED, GdkModifierType modifiers) {
    if (key != GDK_KEY_Up && key != GDK_KEY_Down) {
        return false;
    }
    double steps = (key == GDK_KEY_Up ? 1 : -1) * (modifiers & GDK_SHIFT_MASK ? 10 : 1);
    change(state, st_step_amount(&state->measure, state->amount, steps), true);
    return true;
}

static void show_cursor(number *state) {
    bool is_typing = gtk_widget_get_state_flags(state->entry) & GTK_STATE_FLAG_FOCUS_WITHIN;
    GtkEditable *text = gtk_editable_get_delegate(GTK_EDITABLE(state->entry));
    if (text) {
        gtk_widget_set_cursor_from_name(GTK_WIDGET(text), is_typing ? "text" : "ew-resize");
    }
}

GtkWidget *st_number_new(const st_number_def *def) {
    number *state = g_new0(number, 1);
    state->def = *def;
    GtkWidget *entry = state->entry = st_typed_new(take_text, state);
    g_object_set_data_full(G_OBJECT(entry), STATE_KEY, state, g_free);
    gtk_widget_add_css_class(entry, "numeric");
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new()), *keys = gtk_event_controller_key_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_press), state);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), state);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_release), state);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), state);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(show_cursor), state);
    gtk_widget_add_controller(entry, drag);
    gtk_widget_add_controller(entry, keys);
    gtk_widget_add_controller(entry, motion);
    return entry;
}
