#include "widgets/name_picker.h"

#include "widgets/pieces.h"

typedef struct picker {
    st_name_picker_def def;
    GtkWidget *popover, *search;
    char **names;
    /// The names that fit the search, which the list owns.
    GtkStringList *found;
} picker;

static void free_picker(void *user) {
    picker *state = user;
    g_strfreev(state->names);
    g_free(state);
}

static char *folded(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_casefold(valid, -1);
}

static void search(picker *state) {
    g_autofree char *wanted = folded(gtk_editable_get_text(GTK_EDITABLE(state->search)));
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    for (char **name = state->names; name && *name; name++) {
        g_autofree char *candidate = wanted[0] ? folded(*name) : NULL;
        if (!candidate || strstr(candidate, wanted)) {
            g_ptr_array_add(fitting, *name);
        }
    }
    g_ptr_array_add(fitting, NULL);
    gtk_string_list_splice(state->found, 0, g_list_model_get_n_items(G_LIST_MODEL(state->found)),
                           (const char *const *)fitting->pdata);
}

static void on_open(picker *state) {
    g_strfreev(state->names);
    state->names = state->def.names(state->def.user);
    gtk_editable_set_text(GTK_EDITABLE(state->search), "");
    search(state);
}

static void pick(picker *state, guint position) {
    g_autofree char *name = g_strdup(gtk_string_list_get_string(state->found, position));
    if (name) {
        gtk_popover_popdown(GTK_POPOVER(state->popover));
        state->def.picked(state->def.user, name);
    }
}

static void pick_first(picker *state) {
    pick(state, 0);
}

static void bind_name(void *factory G_GNUC_UNUSED, GtkListItem *item) {
    if (!gtk_list_item_get_child(item)) {
        gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START,
                                                   "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 2,
                                                   "margin-top", 3, "margin-bottom", 3, "max-width-chars", 30, NULL));
    }
    g_autofree char *valid = g_utf8_make_valid(gtk_string_object_get_string(gtk_list_item_get_item(item)), -1);
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)), valid);
}

static GtkWidget *create_list(picker *state) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "bind", G_CALLBACK(bind_name), NULL);
    state->found = gtk_string_list_new(NULL);
    GtkWidget *list = gtk_list_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(state->found))), factory);
    gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(list), true);
    gtk_widget_add_css_class(list, "navigation-sidebar");
    g_signal_connect_swapped(list, "activate", G_CALLBACK(pick), state);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", st_named(list, "Names", "Click a name to pick it."),
                        "hscrollbar-policy", GTK_POLICY_NEVER, "width-request", 280, "height-request", 260, NULL);
}

GtkWidget *st_name_picker_new(const char *subject, const st_name_picker_def *def) {
    picker *state = g_new0(picker, 1);
    state->def = *def;
    state->search = st_named(gtk_search_entry_new(), "Search Names", "Narrows the list. Enter picks the first.");
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_box_append(GTK_BOX(column), state->search);
    gtk_box_append(GTK_BOX(column), create_list(state));
    state->popover = g_object_new(GTK_TYPE_POPOVER, "child", column, NULL);
    g_signal_connect_swapped(state->popover, "show", G_CALLBACK(on_open), state);
    g_signal_connect_swapped(state->search, "changed", G_CALLBACK(search), state);
    g_signal_connect_swapped(state->search, "activate", G_CALLBACK(pick_first), state);
    g_signal_connect_swapped(state->search, "stop-search", G_CALLBACK(gtk_popover_popdown), state->popover);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "popover", state->popover, NULL);
    g_object_set_data_full(G_OBJECT(button), "st-picker", state, free_picker);
    g_autofree char *name = g_strconcat("Pick ", subject, NULL);
    return st_named(button, name, "Picks a name from a list.");
}
