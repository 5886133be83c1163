#include "shell/side.h"

#include "shell/actions.h"
#include "shell/state.h"
#include "widgets/pieces.h"

enum {
    LEAST_WIDTH = 260
};

static const char *state_name(const st_sidebar *bar) {
    return bar->side == ST_LEFT_SIDE ? "left-panel" : "right-panel";
}

static const st_panel *panel_of(GtkWidget *button) {
    return g_object_get_data(G_OBJECT(button), "st-panel");
}

static GtkWidget *create_panel(const st_panel *panel, void *editor) {
    GtkWidget *content = panel->create(editor);
    if (panel->fills) {
        return content;
    }
    GtkWidget *scroller = gtk_scrolled_window_new();
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scroller), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), content);
    gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(gtk_widget_get_parent(content)), TRUE);
    return scroller;
}

bool st_sidebar_is_open(const st_sidebar *bar) {
    return gtk_widget_get_visible(bar->pane);
}

void st_sidebar_show(st_sidebar *bar, const st_panel *panel) {
    if (panel) {
        GtkStack *stack = GTK_STACK(bar->stack);
        if (!gtk_stack_get_child_by_name(stack, panel->name)) {
            gtk_stack_add_named(stack, create_panel(panel, bar->editor), panel->name);
        }
        gtk_stack_set_visible_child_name(stack, panel->name);
        gtk_label_set_text(GTK_LABEL(bar->title), panel->title);
        bar->open = panel;
    }
    gtk_widget_set_visible(bar->pane, panel != NULL);
    for (GtkWidget *button = gtk_widget_get_first_child(bar->rail); button;
         button = gtk_widget_get_next_sibling(button)) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), panel_of(button) == panel);
    }
    st_remember_text(state_name(bar), panel ? panel->name : "");
}

static void choose_panel(GtkWidget *button, st_sidebar *bar) {
    const st_panel *panel = panel_of(button);
    st_sidebar_show(bar, panel == bar->open && st_sidebar_is_open(bar) ? NULL : panel);
    st_refresh_toggles();
}

static GtkWidget *create_rail_button(st_sidebar *bar, const st_panel *panel) {
    GtkWidget *button = gtk_toggle_button_new();
    g_autofree char *name = g_strconcat(panel->title, " Panel", NULL);
    gtk_button_set_icon_name(GTK_BUTTON(button), panel->icon);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_focus_on_click(button, FALSE);
    g_object_set_data(G_OBJECT(button), "st-panel", (gpointer)panel);
    g_signal_connect_after(button, "clicked", G_CALLBACK(choose_panel), bar);
    return st_named(button, name, name);
}

void st_sidebar_init(st_sidebar *bar, st_side side, const st_panel *const *panels, void *editor) {
    *bar = (st_sidebar){.rail = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2),
                        .pane = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
                        .title = st_label("", "panel-title"),
                        .stack = gtk_stack_new(),
                        .editor = editor,
                        .side = side};
    gtk_widget_add_css_class(bar->rail, "rail");
    gtk_widget_add_css_class(bar->rail, side == ST_LEFT_SIDE ? "left" : "right");
    gtk_widget_set_size_request(bar->pane, LEAST_WIDTH, -1);
    g_object_set(bar->stack, "vexpand", TRUE, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    gtk_box_append(GTK_BOX(bar->pane), bar->title);
    gtk_box_append(GTK_BOX(bar->pane), bar->stack);
    g_autofree char *last = st_recall_text(state_name(bar));
    for (; *panels; panels++) {
        if ((*panels)->side == side) {
            gtk_box_append(GTK_BOX(bar->rail), create_rail_button(bar, *panels));
            bar->open = !bar->open || g_strcmp0(last, (*panels)->name) == 0 ? *panels : bar->open;
        }
    }
    gtk_widget_set_visible(bar->rail, bar->open != NULL);
    if (bar->open) {
        st_sidebar_show(bar, last && !*last ? NULL : bar->open);
    } else {
        gtk_widget_hide(bar->pane);
    }
}
