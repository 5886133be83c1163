#include "shell/keys.h"

#include "shell/actions.h"

/// Whether the user has moved the focus with Tab since the last click, and so expects Space to press what has it.
static bool is_tabbing;

static bool matches_event(GtkShortcutTrigger *trigger, void *event) {
    return gtk_shortcut_trigger_trigger(trigger, event, FALSE) == GDK_KEY_MATCH_EXACT;
}

static bool matches_in_another_layout(GtkShortcutTrigger *trigger, void *event) {
    return gtk_shortcut_trigger_trigger(trigger, event, FALSE) == GDK_KEY_MATCH_PARTIAL;
}

static GtkWidget *focus_of(GtkEventControllerKey *keys) {
    return gtk_window_get_focus(GTK_WINDOW(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(keys))));
}

static bool is_in(GtkWidget *focus, GType type) {
    GtkWidget *ancestor = focus ? gtk_widget_get_ancestor(focus, type) : NULL;
    return ancestor && gtk_widget_get_mapped(ancestor);
}

static bool is_text(GtkWidget *focus) {
    return is_in(focus, GTK_TYPE_TEXT) || is_in(focus, GTK_TYPE_TEXT_VIEW);
}

static gboolean run_key(GtkEventControllerKey *keys) {
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(keys));
    const st_action *action = st_action_for_key(matches_event, event);
    action = action ? action : st_action_for_key(matches_in_another_layout, event);
    if (action) {
        st_run_action(action->name);
    }
    return action != NULL;
}

/// Space and the arrows would otherwise press or leave whichever widget was clicked last.
static gboolean before_widgets(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType modifiers) {
    (void)code;
    GtkWidget *focus = focus_of(keys);
    bool is_tab = key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab;
    if (is_in(focus, GTK_TYPE_POPOVER)) {
        return FALSE;
    }
    if (is_tab && (modifiers & GDK_CONTROL_MASK)) {
        return run_key(keys);
    }
    is_tabbing = is_tabbing || is_tab;
    if (is_text(focus) || is_tabbing) {
        return FALSE;
    }
    bool is_vertical = key == GDK_KEY_Up || key == GDK_KEY_Down;
    bool is_in_list = is_in(focus, GTK_TYPE_LIST_VIEW) || is_in(focus, GTK_TYPE_LIST_BOX);
    bool is_playback = key == GDK_KEY_space || key == GDK_KEY_Left || key == GDK_KEY_Right || key == GDK_KEY_Home ||
                       key == GDK_KEY_End || (is_vertical && !is_in_list);
    return is_playback && run_key(keys);
}

static gboolean after_widgets(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType modifiers) {
    (void)code;
    GtkWidget *focus = focus_of(keys);
    if (is_in(focus, GTK_TYPE_POPOVER)) {
        return FALSE;
    }
    if (is_text(focus) && key == GDK_KEY_Escape) {
        st_rest_focus();
        return TRUE;
    }
    // An entry selects its text, and then lets the key go on.
    if (is_text(focus) && gdk_keyval_to_lower(key) == GDK_KEY_a && (modifiers & GDK_CONTROL_MASK)) {
        return TRUE;
    }
    bool is_command = (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) || (key >= GDK_KEY_F1 && key <= GDK_KEY_F12);
    return (is_command || !is_text(focus)) && run_key(keys);
}

/// A click outside an entry ends the typing, so that the next key is a command again.
static void notice_click(GtkGesture *click, int count, double x, double y, GtkWidget *window) {
    (void)count;
    is_tabbing = false;
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(click));
    bool is_in_popup = GDK_IS_POPUP(gdk_event_get_surface(event)) || is_in(focus, GTK_TYPE_POPOVER);
    if (!is_in_popup && is_in(focus, GTK_TYPE_TEXT)) {
        GtkWidget *entry = gtk_widget_get_parent(focus);
        GtkWidget *clicked = gtk_widget_pick(window, x, y, GTK_PICK_DEFAULT);
        if (clicked && clicked != entry && !gtk_widget_is_ancestor(clicked, entry)) {
            st_rest_focus();
        }
    }
}

static GtkGesture *watch_clicks(GtkWidget *widget) {
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
    return click;
}

static void watch_keys(GtkWidget *window, GtkPropagationPhase phase, GCallback handler) {
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, phase);
    g_signal_connect(keys, "key-pressed", handler, NULL);
    gtk_widget_add_controller(window, keys);
}

void st_attach_keys(GtkWidget *window) {
    watch_keys(window, GTK_PHASE_CAPTURE, G_CALLBACK(before_widgets));
    watch_keys(window, GTK_PHASE_BUBBLE, G_CALLBACK(after_widgets));
    g_signal_connect(watch_clicks(window), "pressed", G_CALLBACK(notice_click), window);
}

static void favour_all(const char *const *names) {
    for (; *names; names++) {
        st_favour_action(*names);
    }
}

void st_claim_keys(GtkWidget *widget, const char *const *names) {
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(favour_all), (gpointer)names);
    gtk_widget_add_controller(widget, focus);
    g_signal_connect_swapped(watch_clicks(widget), "pressed", G_CALLBACK(favour_all), (gpointer)names);
}
