#include "widgets/typed.h"

#include "base/messages.h"

#define STATE_KEY "st-typed"

typedef struct typed {
    GtkWidget *entry;
    st_text_taker *take;
    void *user;
    char *shown;
    bool is_typing, is_setting;
} typed;

static void free_typed(void *user) {
    typed *state = user;
    g_free(state->shown);
    g_free(state);
}

static void put_back(typed *state) {
    state->is_typing = false;
    gtk_widget_remove_css_class(state->entry, "error");
    if (strcmp(gtk_editable_get_text(GTK_EDITABLE(state->entry)), state->shown) != 0) {
        state->is_setting = true;
        gtk_editable_set_text(GTK_EDITABLE(state->entry), state->shown);
        state->is_setting = false;
    }
}

void st_typed_show(GtkWidget *entry, const char *text) {
    typed *state = g_object_get_data(G_OBJECT(entry), STATE_KEY);
    g_free(state->shown);
    state->shown = g_utf8_make_valid(text, -1);
    if (!state->is_typing) {
        put_back(state);
    }
}

static bool enter(typed *state) {
    if (!state->is_typing) {
        return true;
    }
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(state->entry)));
    lb_error error;
    state->is_typing = false;
    if (state->take(state->user, text, &error)) {
        put_back(state);
        return true;
    }
    state->is_typing = true;
    gtk_widget_add_css_class(state->entry, "error");
    st_say("%s", error.message);
    return false;
}

// Space and Ctrl+Z then act on the page again, and Tab still goes on from here.
static void hand_keys_back(GtkWidget *entry) {
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, 0);
    GtkWidget *parent = gtk_widget_get_parent(entry);
    if (parent) {
        bool was_focusable = gtk_widget_get_focusable(parent);
        gtk_widget_set_focusable(parent, true);
        gtk_widget_grab_focus(parent);
        gtk_widget_set_focusable(parent, was_focusable);
    }
}

static void on_activate(GtkWidget *entry, typed *state) {
    g_autoptr(GtkWidget) kept = g_object_ref(entry);
    if (enter(state)) {
        hand_keys_back(kept);
    }
}

static void on_leave(typed *state) {
    g_autoptr(GtkWidget) kept = g_object_ref(state->entry);
    if (!gtk_widget_get_mapped(kept) || !enter(state)) {
        put_back(state);
    }
}

static void on_changed(typed *state) {
    state->is_typing |= !state->is_setting;
}

static gboolean on_escape(GtkWidget *entry, GVariant *arguments G_GNUC_UNUSED, void *user) {
    typed *state = user;
    bool was_typing = state->is_typing;
    put_back(state);
    hand_keys_back(entry);
    return was_typing;
}

GtkWidget *st_typed_new(st_text_taker *take, void *user) {
    GtkWidget *entry = gtk_entry_new();
    typed *state = g_new(typed, 1);
    *state = (typed){.entry = entry, .take = take, .user = user, .shown = g_strdup("")};
    g_object_set_data_full(G_OBJECT(entry), STATE_KEY, state, free_typed);
    gtk_editable_set_width_chars(GTK_EDITABLE(entry), 3);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(entry), 8);
    gtk_widget_set_hexpand(entry, true);
    g_signal_connect(entry, "activate", G_CALLBACK(on_activate), state);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_changed), state);
    GtkEventController *focus = gtk_event_controller_focus_new(), *keys = gtk_shortcut_controller_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_leave), state);
    gtk_widget_add_controller(entry, focus);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0), gtk_callback_action_new(on_escape, state, NULL)));
    gtk_widget_add_controller(entry, keys);
    return entry;
}
