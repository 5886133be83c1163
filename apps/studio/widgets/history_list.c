#include "widgets/history_list.h"

#include "session/history.h"
#include "widgets/pieces.h"

#include <string.h>

/// A row's string is two of these marks and then its label, so that a row whose look changes is another string.
enum {
    PLAIN = '-',
    UNDONE = 'u',
    SAVED = 's'
};

typedef struct history_list {
    st_session *session;
    GtkStringList *rows;
    GtkSingleSelection *selection;
    GtkWidget *view, *hint;
    bool is_showing;
} history_list;

static void create_row(GtkListItemFactory *factory, GtkListItem *row) {
    (void)factory;
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6), *label = st_label("", NULL);
    GtkWidget *mark = gtk_label_new("Saved");
    gtk_widget_add_css_class(mark, "saved-mark");
    gtk_widget_set_valign(mark, GTK_ALIGN_CENTER);
    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(GTK_BOX(line), label);
    gtk_box_append(GTK_BOX(line), mark);
    gtk_list_item_set_child(row, line);
}

static void fill_row(GtkListItemFactory *factory, GtkListItem *row) {
    (void)factory;
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(row));
    GtkWidget *line = gtk_list_item_get_child(row), *label = gtk_widget_get_first_child(line);
    gtk_label_set_text(GTK_LABEL(label), text + 2);
    (text[0] == UNDONE ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(label, "undone");
    gtk_widget_set_visible(gtk_widget_get_last_child(line), text[1] == SAVED);
    g_autofree char *tooltip = g_strconcat(text + 2, text[0] == UNDONE ? " (undone)" : "", NULL);
    gtk_widget_set_tooltip_text(line, tooltip);
}

// Only rows that differ are replaced, so that the list keeps its place and the focus.
static void show_history(void *user, unsigned what) {
    (void)what;
    history_list *list = user;
    int32_t length = st_history_length(list->session), current = st_history_place(list->session);
    list->is_showing = true;
    for (int32_t place = 0; place <= length; place++) {
        g_autofree char *text = g_strdup_printf("%c%c%s", place > current ? UNDONE : PLAIN,
                                                st_history_is_saved(list->session, place) ? SAVED : PLAIN,
                                                st_history_label(list->session, place));
        const char *old = gtk_string_list_get_string(list->rows, (guint)place);
        if (g_strcmp0(old, text) != 0) {
            gtk_string_list_splice(list->rows, (guint)place, old != NULL, (const char *const[]){text, NULL});
        }
    }
    guint count = (guint)length + 1;
    gtk_string_list_splice(list->rows, count, g_list_model_get_n_items(G_LIST_MODEL(list->rows)) - count, NULL);
    gtk_single_selection_set_selected(list->selection, (guint)current);
    list->is_showing = false;
    gtk_widget_set_visible(list->hint, length == 0);
    gtk_widget_activate_action(list->view, "list.scroll-to-item", "u", (guint)current);
}

static void go_to_selected(history_list *list) {
    guint place = gtk_single_selection_get_selected(list->selection);
    if (!list->is_showing && place != GTK_INVALID_LIST_POSITION) {
        st_history_go(list->session, (int32_t)place);
    }
}

GtkWidget *st_history_list_new(st_session *session) {
    history_list *list = g_new0(history_list, 1);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(create_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(fill_row), NULL);
    list->session = session;
    list->rows = gtk_string_list_new(NULL);
    list->selection = gtk_single_selection_new(G_LIST_MODEL(list->rows));
    list->view = gtk_list_view_new(GTK_SELECTION_MODEL(list->selection), factory);
    gtk_widget_add_css_class(list->view, "history");
    st_named(list->view, "History Steps", "Click a step to go back or forward to it.");
    list->hint = st_column();
    gtk_box_append(GTK_BOX(list->hint), st_hint("Each edit is listed here. Click one to go back to it."));
    GtkWidget *root = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(root), list->hint);
    gtk_box_append(GTK_BOX(root), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list->view, "hscrollbar-policy",
                                               GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
    g_object_set_data_full(G_OBJECT(root), "st-history-list", list, g_free);
    g_signal_connect_swapped(list->selection, "selection-changed", G_CALLBACK(go_to_selected), list);
    st_watch(st_session_changes(session), ST_HISTORY_CHANGED, show_history, list, G_OBJECT(root));
    show_history(list, 0);
    return root;
}
