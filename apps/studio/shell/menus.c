#include "shell/menus.h"

#include "shell/actions.h"
#include "shell/recent.h"

#include <adwaita.h>

static void append_action(GMenu *menu, const st_action *action) {
    g_autofree char *name = st_gtk_action_name(action);
    g_autofree char *key = st_first_key(action);
    g_autoptr(GMenuItem) item = g_menu_item_new(action->label, name);
    if (key) {
        g_menu_item_set_attribute(item, "accel", "s", key);
    }
    g_menu_append_item(menu, item);
}

/// The bar that is being filled. Making its widgets takes long enough to hold up the first picture of a document.
static struct {
    /// Each menu by its path, such as "Edit/Tangents".
    GHashTable *menus;
    int next_group;
    guint source;
} filling;

static GMenu *find_menu(const char *path) {
    GMenu *menu = g_hash_table_lookup(filling.menus, path);
    if (menu) {
        return menu;
    }
    menu = g_menu_new();
    g_hash_table_insert(filling.menus, g_strdup(path), menu);
    const char *slash = strrchr(path, '/');
    if (slash) {
        g_autofree char *parent = g_strndup(path, (gsize)(slash - path));
        g_menu_append_submenu(find_menu(parent), slash + 1, G_MENU_MODEL(menu));
    }
    return menu;
}

static gboolean add_next_group(gpointer unused) {
    (void)unused;
    const st_action_group *group = st_group_at(filling.next_group++);
    if (!group) {
        filling.source = 0;
        return G_SOURCE_REMOVE;
    }
    if (group->menu) {
        g_autoptr(GMenu) section = g_menu_new();
        for (const st_action *action = group->actions; action->name; action++) {
            append_action(section, action);
            if (strcmp(action->name, "file.open") == 0) {
                g_menu_append_submenu(section, "Open Recent", st_recent_menu());
            }
        }
        g_menu_append_section(find_menu(group->menu), NULL, G_MENU_MODEL(section));
    }
    return G_SOURCE_CONTINUE;
}

static int rank(const char *title) {
    static const char *const order[] = {"File", "Edit", NULL, "View", "Window", "Help"};
    for (int i = 0; i < (int)G_N_ELEMENTS(order); i++) {
        if (g_strcmp0(order[i], title) == 0) {
            return i;
        }
    }
    return 2;
}

static gint compare_titles(gconstpointer a, gconstpointer b) {
    return rank(*(const char *const *)a) - rank(*(const char *const *)b);
}

GMenuModel *st_menu_bar_model(void) {
    g_clear_pointer(&filling.menus, g_hash_table_unref);
    g_clear_handle_id(&filling.source, g_source_remove);
    filling.menus = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    filling.next_group = 0;
    filling.source = g_idle_add_full(G_PRIORITY_LOW, add_next_group, NULL, NULL);
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; st_group_at(i); i++) {
        const char *path = st_group_at(i)->menu;
        g_autofree char *title = path ? g_strndup(path, strcspn(path, "/")) : NULL;
        if (title && !g_ptr_array_find_with_equal_func(titles, title, g_str_equal, NULL)) {
            g_ptr_array_add(titles, g_steal_pointer(&title));
        }
    }
    g_ptr_array_sort(titles, compare_titles);
    GMenu *bar = g_menu_new();
    for (guint i = 0; i < titles->len; i++) {
        g_menu_append_submenu(bar, titles->pdata[i], G_MENU_MODEL(find_menu(titles->pdata[i])));
    }
    return G_MENU_MODEL(bar);
}

static gboolean remove_popup(gpointer popup) {
    if (gtk_widget_get_parent(popup)) {
        gtk_widget_unparent(popup);
    }
    return G_SOURCE_REMOVE;
}

/// A menu closes before it runs its action, which needs it still in the window.
static void remove_popup_later(GtkPopover *popup) {
    GtkWidget *focus = g_object_get_data(G_OBJECT(popup), "st-earlier-focus");
    if (focus && gtk_widget_get_mapped(focus)) {
        gtk_window_set_focus(st_window(), focus);
    } else {
        st_rest_focus();
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, remove_popup, g_object_ref(popup), g_object_unref);
}

void st_pop_up_once(GtkWidget *popup, GtkWidget *widget, double x, double y) {
    // A box lays out the popups that it holds, which a canvas or a list's row may not, and this one outlives every
    // page.
    GtkWidget *holder = adw_window_get_content(ADW_WINDOW(st_window()));
    gtk_widget_translate_coordinates(widget, holder, x, y, &x, &y);
    gtk_widget_set_parent(popup, holder);
    gtk_popover_set_has_arrow(GTK_POPOVER(popup), FALSE);
    gtk_popover_set_pointing_to(GTK_POPOVER(popup), &(GdkRectangle){(int)x, (int)y, 1, 1});
    GtkWidget *focus = gtk_window_get_focus(st_window());
    if (focus) {
        g_object_set_data_full(G_OBJECT(popup), "st-earlier-focus", g_object_ref(focus), g_object_unref);
    }
    g_signal_connect(popup, "closed", G_CALLBACK(remove_popup_later), NULL);
    gtk_popover_popup(GTK_POPOVER(popup));
}

void st_popup_actions(GtkWidget *widget, double x, double y, const char *const *names) {
    g_autoptr(GMenu) menu = g_menu_new();
    GMenu *section = NULL;
    for (; *names; names++) {
        if (!section || !**names) {
            section = g_menu_new();
            g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
            g_object_unref(section);
        }
        const st_action *action = st_find_action(*names);
        if (action) {
            append_action(section, action);
        }
    }
    GtkWidget *popup = gtk_popover_menu_new_from_model_full(G_MENU_MODEL(menu), GTK_POPOVER_MENU_NESTED);
    gtk_widget_set_halign(popup, GTK_ALIGN_START);
    st_pop_up_once(popup, widget, x, y);
}
