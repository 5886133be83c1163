// Widgets by their names and values.
#include "studio/probe/probe.h"

enum {
    NO_FIT = 1000
};

static void gather(GtkWidget *widget, GPtrArray *all) {
    if (!gtk_widget_get_mapped(widget)) {
        return;
    }
    g_ptr_array_add(all, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        if (!g_str_equal(G_OBJECT_TYPE_NAME(child), "GtkTooltipWindow")) {
            gather(child, all);
        }
    }
}

GPtrArray *probe_widgets(GtkWidget *scope) {
    GPtrArray *all = g_ptr_array_new();
    if (scope) {
        gather(scope, all);
        return all;
    }
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        gather(window, all);
    }
    return all;
}

GtkWindow *probe_top_window(void) {
    GtkWindow *top = NULL;
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        if (gtk_widget_get_mapped(GTK_WIDGET(window)) &&
            (!top || gtk_window_get_modal(window) || !gtk_window_get_modal(top))) {
            top = window;
        }
    }
    return top;
}

// GTK has no getter. Its check returns the real value where that differs.
char *probe_name(GtkWidget *widget) {
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    if (!gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL)) {
        return NULL;
    }
    return gtk_test_accessible_check_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "");
}

static char *on_or_off(gboolean is_on) {
    return g_strdup(is_on ? "on" : "off");
}

char *probe_value(GtkWidget *widget) {
    if (GTK_IS_EDITABLE(widget)) {
        return g_strdup(gtk_editable_get_text(GTK_EDITABLE(widget)));
    }
    if (GTK_IS_LABEL(widget)) {
        return g_strdup(gtk_label_get_text(GTK_LABEL(widget)));
    }
    if (GTK_IS_SWITCH(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_TOGGLE_BUTTON(widget)) {
        gboolean is_on = FALSE;
        g_object_get(widget, "active", &is_on, NULL);
        return on_or_off(is_on);
    }
    if (GTK_IS_RANGE(widget)) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        return g_strdup(g_ascii_formatd(text, sizeof text, "%g", gtk_range_get_value(GTK_RANGE(widget))));
    }
    if (GTK_IS_MENU_BUTTON(widget)) {
        GtkWidget *child = gtk_menu_button_get_child(GTK_MENU_BUTTON(widget));
        return GTK_IS_LABEL(child) ? g_strdup(gtk_label_get_text(GTK_LABEL(child))) : NULL;
    }
    if (GTK_IS_DROP_DOWN(widget)) {
        gpointer item = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(widget));
        return GTK_IS_STRING_OBJECT(item) ? g_strdup(gtk_string_object_get_string(item)) : NULL;
    }
    return GTK_IS_WINDOW(widget) ? g_strdup(gtk_window_get_title(GTK_WINDOW(widget))) : NULL;
}

static bool fits(const char *pattern, const char *text) {
    return text && g_pattern_match_simple(pattern, text);
}

static bool is_control(GtkWidget *widget) {
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SWITCH(widget) || GTK_IS_EDITABLE(widget) ||
           GTK_IS_RANGE(widget) || GTK_IS_DROP_DOWN(widget) || GTK_IS_MENU_BUTTON(widget) ||
           GTK_IS_COLOR_BUTTON(widget) || GTK_IS_DRAWING_AREA(widget) || probe_is_canvas(widget);
}

/// Lower is better: what lies on top, then controls before labels, and names before tooltips.
static int rank(GtkWidget *widget, const char *pattern, bool is_scope) {
    g_autofree char *name = probe_name(widget);
    int layer = gtk_widget_get_root(widget) == (GtkRoot *)probe_top_window() ? 10 : 20;
    layer -= GTK_IS_POPOVER(gtk_widget_get_native(widget)) ? 10 : 0;
    if (GTK_IS_LABEL(widget) && fits(pattern, gtk_label_get_text(GTK_LABEL(widget)))) {
        return layer + (gtk_widget_get_ancestor(widget, GTK_TYPE_BUTTON) ? 2 : 3);
    }
    if (fits(pattern, name) || (GTK_IS_WINDOW(widget) && fits(pattern, gtk_window_get_title(GTK_WINDOW(widget))))) {
        return layer + (is_control(widget) != is_scope ? 0 : 1);
    }
    return fits(pattern, gtk_widget_get_tooltip_text(widget)) ? layer + 4 : NO_FIT;
}

static GtkWidget *find_within(GtkWidget *scope, char *pattern, bool is_scope) {
    char *mark = g_strrstr(pattern, " #");
    long skipped = 0;
    if (mark && g_ascii_isdigit(mark[2])) {
        skipped = strtol(mark + 2, NULL, 10) - 1;
        *mark = 0;
    }
    g_autoptr(GPtrArray) all = probe_widgets(scope);
    g_autoptr(GPtrArray) equals = g_ptr_array_new();
    int best = NO_FIT - 1;
    for (guint i = scope ? 1 : 0; i < all->len; i++) {
        int own = rank(all->pdata[i], pattern, is_scope);
        if (own < best) {
            best = own;
            g_ptr_array_set_size(equals, 0);
        }
        if (own == best) {
            g_ptr_array_add(equals, all->pdata[i]);
        }
    }
    return skipped >= 0 && skipped < equals->len ? equals->pdata[skipped] : NULL;
}

static GtkWidget *find_by_path(const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, " > ", -1);
    GtkWidget *widget = NULL;
    for (char **step = steps; *step && (widget || step == steps); step++) {
        widget = find_within(widget, *step, step[1] != NULL);
    }
    return widget;
}

static bool find_described(GtkWidget *scope, const char *pattern, probe_spot *spot) {
    g_autoptr(GPtrArray) all = probe_widgets(scope);
    for (guint i = 0; i < all->len; i++) {
        if (probe_is_canvas(all->pdata[i]) && probe_find_on_canvas(all->pdata[i], pattern, spot)) {
            return true;
        }
    }
    return false;
}

bool probe_find(const char *target, probe_spot *spot) {
    if (g_str_has_prefix(target, "@ ")) {
        return find_described(NULL, target + 2, spot);
    }
    const char *described = strstr(target, " @ ");
    const char *shares = described ? NULL : strstr(target, " % ");
    const char *end = described ? described : shares;
    g_autofree char *path = end ? g_strndup(target, (gsize)(end - target)) : g_strdup(target);
    GtkWidget *widget = find_by_path(path);
    if (!widget || described) {
        return widget && find_described(widget, described + 3, spot);
    }
    // A spin button's middle may be one of its arrows.
    char *rest = NULL;
    double across = shares ? g_ascii_strtod(shares + 3, &rest) : GTK_IS_SPIN_BUTTON(widget) ? 0.15 : 0.5;
    double down = shares ? g_ascii_strtod(rest, NULL) : 0.5;
    int x = (int)(across * gtk_widget_get_width(widget));
    int y = (int)(down * gtk_widget_get_height(widget));
    *spot = (probe_spot){.widget = widget, .point = {(float)x, (float)y}};
    const char *text = probe_is_canvas(widget) ? probe_describe(widget, x, y) : NULL;
    g_strlcpy(spot->description, text ? text : "", sizeof spot->description);
    return true;
}

void probe_list(GtkWidget *scope, GString *lines) {
    g_autoptr(GPtrArray) all = probe_widgets(scope);
    for (guint i = 0; i < all->len; i++) {
        GtkWidget *widget = all->pdata[i];
        g_autofree char *name = GTK_IS_LABEL(widget) ? NULL : probe_name(widget);
        g_autofree char *value = GTK_IS_TEXT(widget) ? NULL : probe_value(widget);
        if (name || (value && *value)) {
            g_string_append_printf(lines, "%s: %s%s%s\n", G_OBJECT_TYPE_NAME(widget), name ? name : "",
                                   name && value ? " = " : "", value ? value : "");
        }
        if (scope && probe_is_canvas(widget)) {
            probe_list_canvas(widget, lines);
        }
    }
}

// The parts of GTK's own compound widgets are GTK's to name.
static bool is_inner_part(GtkWidget *widget) {
    for (GtkWidget *outer = gtk_widget_get_parent(widget); outer && !GTK_IS_NATIVE(outer);
         outer = gtk_widget_get_parent(outer)) {
        if (is_control(outer) || GTK_IS_SCROLLBAR(outer) || GTK_IS_WINDOW_CONTROLS(outer) ||
            g_str_equal(G_OBJECT_TYPE_NAME(outer), "AdwTab") ||
            g_str_equal(G_OBJECT_TYPE_NAME(outer), "AdwToastWidget")) {
            return true;
        }
    }
    return false;
}

static const char *own_label(GtkWidget *widget) {
    if (GTK_IS_CHECK_BUTTON(widget)) {
        return gtk_check_button_get_label(GTK_CHECK_BUTTON(widget));
    }
    return GTK_IS_BUTTON(widget) ? gtk_button_get_label(GTK_BUTTON(widget)) : NULL;
}

void probe_list_unlabelled(GString *lines) {
    g_autoptr(GPtrArray) all = probe_widgets(NULL);
    const char *last_label = "the start";
    for (guint i = 0; i < all->len; i++) {
        GtkWidget *widget = all->pdata[i];
        last_label = GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : last_label;
        if (!is_control(widget) || is_inner_part(widget)) {
            continue;
        }
        g_autofree char *name = probe_name(widget);
        const char *known = name ? name : own_label(widget);
        if (!known) {
            g_string_append_printf(lines, "%s after \"%s\" has no name\n", G_OBJECT_TYPE_NAME(widget), last_label);
        } else if (!gtk_widget_get_has_tooltip(widget)) {
            g_string_append_printf(lines, "%s \"%s\" has no tooltip\n", G_OBJECT_TYPE_NAME(widget), known);
        }
    }
}
