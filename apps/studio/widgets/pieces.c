#include "widgets/pieces.h"

#include "shell/page.h"

enum {
    SPACING = 6,
    LABEL_WIDTH = 96
};

GtkWidget *st_column(void) {
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING);
    gtk_widget_add_css_class(column, "panel-column");
    return column;
}

GtkWidget *st_label(const char *text, const char *style) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GtkWidget *label = gtk_label_new(valid);
    gtk_label_set_xalign(GTK_LABEL(label), 0);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    if (style) {
        gtk_widget_add_css_class(label, style);
    }
    return label;
}

GtkWidget *st_paragraph(const char *text, const char *style) {
    GtkWidget *label = st_label(text, style);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_NONE);
    gtk_label_set_wrap(GTK_LABEL(label), TRUE);
    gtk_label_set_wrap_mode(GTK_LABEL(label), PANGO_WRAP_WORD_CHAR);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    return label;
}

void st_add_heading(GtkWidget *column, const char *title) {
    gtk_box_append(GTK_BOX(column), st_label(title, "panel-heading"));
}

void st_add_named_row(GtkWidget *column, const char *label, const char *help, GtkWidget *control) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    GtkWidget *title = st_paragraph(label, NULL);
    bool is_small = GTK_IS_SWITCH(control) || GTK_IS_CHECK_BUTTON(control);
    gtk_widget_set_size_request(title, LABEL_WIDTH, -1);
    gtk_widget_set_tooltip_text(title, help);
    gtk_widget_set_hexpand(title, is_small);
    gtk_widget_set_hexpand(control, !is_small);
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(row), title);
    gtk_box_append(GTK_BOX(row), control);
    gtk_box_append(GTK_BOX(column), row);
}

void st_add_row(GtkWidget *column, const char *label, const char *help, GtkWidget *control) {
    st_add_named_row(column, label, help, st_named(control, label, help));
}

void st_add_buttons(GtkWidget *column, const char *const *names) {
    GtkWidget *grid = gtk_grid_new();
    gtk_grid_set_column_homogeneous(GTK_GRID(grid), TRUE);
    gtk_grid_set_column_spacing(GTK_GRID(grid), 4);
    gtk_grid_set_row_spacing(GTK_GRID(grid), 4);
    for (int i = 0; names[i]; i++) {
        GtkWidget *button = st_action_button(names[i]);
        GtkLabel *label = GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)));
        gtk_label_set_wrap(label, TRUE);
        gtk_label_set_justify(label, GTK_JUSTIFY_CENTER);
        bool is_alone = i % 2 == 0 && !names[i + 1];
        gtk_grid_attach(GTK_GRID(grid), button, i % 2, i / 2, is_alone ? 2 : 1, 1);
    }
    gtk_box_append(GTK_BOX(column), grid);
}

GtkWidget *st_hint(const char *text) {
    return st_paragraph(text, "dim-label");
}

GtkWidget *st_named(GtkWidget *widget, const char *name, const char *help) {
    g_autofree char *valid_name = g_utf8_make_valid(name, -1);
    g_autofree char *valid_help = g_utf8_make_valid(help ? help : name, -1);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, valid_name, -1);
    gtk_widget_set_tooltip_text(widget, valid_help);
    return widget;
}

typedef struct description {
    st_describer *describer;
    void *user;
} description;

static gboolean describe(GtkWidget *canvas, int x, int y, gboolean is_by_keyboard, GtkTooltip *tooltip, gpointer data) {
    (void)canvas;
    const description *source = data;
    char text[512] = "";
    if (is_by_keyboard || !source->describer(source->user, x, y, text, sizeof text)) {
        return FALSE;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_tooltip_set_text(tooltip, valid);
    return TRUE;
}

void st_describe_with(GtkWidget *canvas, st_describer *describer, void *user) {
    description *source = g_new(description, 1);
    *source = (description){describer, user};
    g_object_set_data_full(G_OBJECT(canvas), "st-description", source, g_free);
    gtk_widget_set_has_tooltip(canvas, TRUE);
    g_signal_connect(canvas, "query-tooltip", G_CALLBACK(describe), source);
}

bool st_describe(GtkWidget *canvas, double x, double y, char *text, size_t capacity) {
    const description *source = g_object_get_data(G_OBJECT(canvas), "st-description");
    return source && source->describer(source->user, x, y, text, capacity);
}
