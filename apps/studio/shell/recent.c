#include "shell/recent.h"

#include "shell/state.h"
#include "shell/tabs.h"
#include "widgets/pieces.h"

enum {
    LISTED_FILES = 7
};

static GMenu *menu;

/// With "~" for the home folder.
static char *folder_label(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    size_t length = strlen(g_get_home_dir());
    bool is_at_home = g_str_has_prefix(folder, g_get_home_dir()) && (!folder[length] || folder[length] == '/');
    g_autofree char *shortened = g_strconcat(is_at_home ? "~" : "", folder + (is_at_home ? length : 0), NULL);
    return g_filename_display_name(shortened);
}

static void append_file(GMenu *files, const char *path) {
    g_autofree char *name = g_filename_display_basename(path), *folder = g_path_get_dirname(path);
    g_autofree char *folder_name = g_filename_display_basename(folder);
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, "%s  (%s)", name, folder_name);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, "recent.open", g_variant_new_bytestring(path));
    g_menu_append_item(files, item);
}

static gboolean fill_menu(gpointer unused) {
    (void)unused;
    g_auto(GStrv) paths = st_recent_files();
    g_autoptr(GMenu) files = g_menu_new(), last = g_menu_new();
    for (char **path = paths; *path; path++) {
        append_file(files, *path);
    }
    g_menu_append(last, *paths ? "Clear the List" : "No Recent Files", *paths ? "recent.clear" : "recent.none");
    g_menu_remove_all(menu);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(files));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(last));
    return G_SOURCE_REMOVE;
}

GMenuModel *st_recent_menu(void) {
    if (!menu) {
        menu = g_menu_new();
        fill_menu(NULL);
    }
    return G_MENU_MODEL(menu);
}

void st_note_recent_file(const char *path) {
    if (path) {
        st_add_recent_file(path);
    } else {
        st_clear_recent_files();
    }
    // One of the menu's own items may be running this.
    if (menu) {
        g_idle_add(fill_menu, NULL);
    }
}

static GtkWidget *create_button(const char *path) {
    g_autofree char *name = g_filename_display_basename(path), *folder = folder_label(path);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 16);
    GtkWidget *place = st_label(folder, "dim-label");
    g_object_set(place, "ellipsize", PANGO_ELLIPSIZE_START, "hexpand", TRUE, "xalign", 1.0, "max-width-chars", 1, NULL);
    gtk_box_append(GTK_BOX(line), st_label(name, NULL));
    gtk_box_append(GTK_BOX(line), place);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", line, "has-frame", FALSE, "action-target",
                                     g_variant_new_bytestring(path), "action-name", "recent.open", NULL);
    return st_named(button, name, path);
}

static void fill_list(GtkWidget *list) {
    while (gtk_widget_get_first_child(list)) {
        gtk_box_remove(GTK_BOX(list), gtk_widget_get_first_child(list));
    }
    g_auto(GStrv) paths = st_recent_files();
    if (*paths) {
        st_add_heading(list, "Recent");
    }
    for (int i = 0; paths[i] && i < LISTED_FILES; i++) {
        gtk_box_append(GTK_BOX(list), create_button(paths[i]));
    }
}

GtkWidget *st_recent_list(void) {
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_widget_add_css_class(list, "recent");
    g_signal_connect(list, "map", G_CALLBACK(fill_list), NULL);
    g_signal_connect_object(st_recent_menu(), "items-changed", G_CALLBACK(fill_list), list, G_CONNECT_SWAPPED);
    return list;
}

static void open_recent(GSimpleAction *action, GVariant *path, gpointer unused) {
    (void)action;
    (void)unused;
    st_open_in_tab(g_variant_get_bytestring(path));
}

static void clear_recent(GSimpleAction *action, GVariant *parameter, gpointer unused) {
    (void)action;
    (void)parameter;
    (void)unused;
    st_note_recent_file(NULL);
}

void st_attach_recent_files(GtkWidget *window) {
    static const GActionEntry entries[] = {{.name = "open", .activate = open_recent, .parameter_type = "ay"},
                                           {.name = "clear", .activate = clear_recent}};
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), NULL);
    gtk_widget_insert_action_group(window, "recent", G_ACTION_GROUP(actions));
}
