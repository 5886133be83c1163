#include "shell/window.h"

#include "shell/actions.h"
#include "shell/drop.h"
#include "shell/keys.h"
#include "shell/menus.h"
#include "shell/recent.h"
#include "shell/start.h"
#include "shell/state.h"
#include "shell/status.h"
#include "widgets/pieces.h"

/// Pixels of a tab beside its title: margins and the close button.
#define TAB_TRIMMINGS 72

static struct {
    GtkWindow *window;
    GtkWidget *menus, *body, *start;
    /// One tab fits beside the menus. More get a row of their own.
    GtkWidget *lone_tab, *tab_row;
    /// The kind of page that the menus were made for.
    const st_page_kind *kind;
} shell;

GtkWindow *st_window(void) {
    return shell.window;
}

void st_rest_focus(void) {
    if (shell.window) {
        gtk_window_set_focus(shell.window, adw_window_get_content(ADW_WINDOW(shell.window)));
    }
}

static void show_menus(void) {
    g_autoptr(GMenuModel) model = st_menu_bar_model();
    gtk_popover_menu_bar_set_menu_model(GTK_POPOVER_MENU_BAR(shell.menus), model);
}

static void follow_tabs(void) {
    if (!shell.window) {
        return;
    }
    const st_page *page = st_current_page();
    const st_page_kind *kind = page ? page->kind : NULL;
    // A file on the command line gets no flash of the start page.
    if (!page && !shell.start && !st_is_opening_file()) {
        shell.start = st_create_start_page();
        gtk_stack_add_named(GTK_STACK(shell.body), shell.start, "start");
    }
    gtk_stack_set_visible_child_name(GTK_STACK(shell.body), !page && shell.start ? "start" : "tabs");
    gtk_widget_set_visible(shell.lone_tab, !st_page_at(1));
    gtk_widget_queue_resize(shell.lone_tab);
    gtk_widget_set_visible(shell.tab_row, st_page_at(1) != NULL);
    if (kind != shell.kind) {
        shell.kind = kind;
        show_menus();
    }
    g_autofree char *name = page ? g_utf8_make_valid(st_session_title(page->session), -1) : NULL;
    g_autofree char *title =
        page ? g_strdup_printf("%s%s – Limber Studio", st_session_is_modified(page->session) ? "• " : "", name) : NULL;
    gtk_window_set_title(shell.window, page ? title : "Limber Studio");
}

static void finish_quitting(void *unused, bool is_done) {
    (void)unused;
    if (!is_done) {
        return;
    }
    int width = 0, height = 0;
    gtk_window_get_default_size(shell.window, &width, &height);
    st_remember_number("width", width);
    st_remember_number("height", height);
    st_remember_number("maximized", gtk_window_is_maximized(shell.window));
    st_save_state();
    gtk_window_destroy(g_steal_pointer(&shell.window));
}

static gboolean ask_to_quit(void) {
    st_close_all_tabs(finish_quitting, NULL);
    return GDK_EVENT_STOP;
}

static GtkWidget *create_tab_bar(AdwTabView *tabs) {
    GtkWidget *bar =
        g_object_new(ADW_TYPE_TAB_BAR, "view", tabs, "autohide", FALSE, "expand-tabs", FALSE, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(bar, "inline");
    return st_named(bar, "Tabs", "The open documents.");
}

// A tab bar asks for one width whatever its titles are. This asks for the lone tab's whole title.
static void measure_lone_tab(GtkWidget *holder, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                             int *minimum_baseline, int *natural_baseline) {
    GtkWidget *bar = gtk_widget_get_first_child(holder);
    gtk_widget_measure(bar, orientation, for_size, minimum, natural, minimum_baseline, natural_baseline);
    AdwTabView *tabs = adw_tab_bar_get_view(ADW_TAB_BAR(bar));
    AdwTabPage *tab = tabs ? adw_tab_view_get_selected_page(tabs) : NULL;
    if (tab && orientation == GTK_ORIENTATION_HORIZONTAL) {
        g_autoptr(PangoLayout) title = gtk_widget_create_pango_layout(bar, adw_tab_page_get_title(tab));
        pango_layout_get_pixel_size(title, natural, NULL);
        *natural = MAX(*minimum, *natural + TAB_TRIMMINGS);
    }
}

static void place_lone_tab(GtkWidget *holder, int width, int height, int baseline) {
    gtk_widget_allocate(gtk_widget_get_first_child(holder), width, height, baseline, NULL);
}

static GtkWidget *create_lone_tab(AdwTabView *tabs) {
    GtkWidget *bar = create_tab_bar(tabs);
    adw_tab_bar_set_expand_tabs(ADW_TAB_BAR(bar), TRUE);
    GtkWidget *holder = g_object_new(ADW_TYPE_BIN, "child", bar, "hexpand", FALSE, NULL);
    gtk_widget_set_layout_manager(holder, gtk_custom_layout_new(NULL, measure_lone_tab, place_lone_tab));
    return holder;
}

static GtkWidget *create_header(AdwTabView *tabs) {
    AdwHeaderBar *header = ADW_HEADER_BAR(adw_header_bar_new());
    g_autoptr(GMenuModel) model = st_menu_bar_model();
    shell.menus = gtk_popover_menu_bar_new_from_model(model);
    gtk_widget_set_valign(shell.menus, GTK_ALIGN_CENTER);
    shell.lone_tab = create_lone_tab(tabs);
    adw_header_bar_pack_start(header, shell.menus);
    adw_header_bar_set_title_widget(header, shell.lone_tab);
    adw_header_bar_pack_end(header, st_action_icon("help.palette"));
    adw_header_bar_pack_end(header, st_action_icon("file.save"));
    adw_header_bar_pack_end(header, st_action_icon("edit.redo"));
    adw_header_bar_pack_end(header, st_action_icon("edit.undo"));
    return GTK_WIDGET(header);
}

static void restore_size(GtkWindow *window) {
    GdkRectangle screen = {0, 0, 1280, 800};
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    if (monitor) {
        gdk_monitor_get_geometry(monitor, &screen);
    }
    gtk_window_set_default_size(window, st_recall_number("width", MIN(screen.width, 1920), 320, screen.width),
                                st_recall_number("height", MIN(screen.height, 1080), 240, screen.height));
    if (st_recall_number("maximized", 0, 0, 1)) {
        gtk_window_maximize(window);
    }
}

void st_create_window(void) {
    GtkWidget *window = adw_window_new();
    shell.window = GTK_WINDOW(window);
    gtk_widget_add_css_class(window, "studio");
    gtk_window_set_default_icon_name("limber-studio");
    st_offer_actions(NULL, NULL);
    st_attach_actions(window);
    st_attach_keys(window);
    st_attach_recent_files(window);
    AdwTabView *tabs = st_create_tabs(follow_tabs);
    shell.body = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    gtk_stack_add_named(GTK_STACK(shell.body), GTK_WIDGET(tabs), "tabs");
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(column), create_header(tabs));
    shell.tab_row = create_tab_bar(tabs);
    gtk_widget_add_css_class(shell.tab_row, "tab-row");
    gtk_box_append(GTK_BOX(column), shell.tab_row);
    gtk_box_append(GTK_BOX(column), shell.body);
    gtk_box_append(GTK_BOX(column), st_create_status_bar());
    // With no focus at all, GTK would give it to the first control, which may be an entry.
    gtk_widget_set_focusable(column, TRUE);
    st_accept_drops(column);
    adw_window_set_content(ADW_WINDOW(window), column);
    g_signal_connect(window, "close-request", G_CALLBACK(ask_to_quit), NULL);
}

void st_show_window(void) {
    follow_tabs();
    restore_size(shell.window);
    gtk_window_present(shell.window);
    st_rest_focus();
}
