#include "widgets/form/rows.h"

#include "widgets/form/controls.h"
#include "widgets/pieces.h"

#define INDENT 10
#define ROOMY_CONTROL_WIDTH 140

GtkWidget *st_rows_new(void) {
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
}

// A table may hold itself, so nothing is made before it is asked for.
static void fill_section(st_slot *slot) {
    GtkExpander *section = GTK_EXPANDER(slot->widget);
    if (!gtk_expander_get_expanded(section)) {
        gtk_expander_set_child(section, NULL);
        return;
    }
    GtkWidget *rows = st_rows_new();
    g_object_set(rows, "margin-start", INDENT, "margin-top", 6, NULL);
    const lb_table *table = slot->field->table;
    for (size_t i = 0; i < table->field_count; i++) {
        const st_slot member = {.form = slot->form, .owner = slot, .field = &table->fields[i], .index = LB_NONE};
        gtk_box_append(GTK_BOX(rows), st_field_rows(&member));
    }
    gtk_expander_set_child(section, rows);
    st_form_refresh(slot->form, rows);
}

// An item goes by its first text, where it has one.
static void show_section(st_slot *slot) {
    const lb_table *table = slot->field->table;
    const char *name = "";
    for (size_t i = 0; slot->index != LB_NONE && !name[0] && i < table->field_count; i++) {
        const lb_field *field = &table->fields[i];
        if (field->type == LB_FIELD_STRING && !field->is_list) {
            name = *(const char **)((char *)st_slot_value(slot) + field->offset);
        }
    }
    g_autofree char *title = name[0] ? g_utf8_make_valid(name, -1) : st_slot_label(slot);
    gtk_label_set_text(GTK_LABEL(gtk_expander_get_label_widget(GTK_EXPANDER(slot->widget))), title);
}

static GtkWidget *create_section(const st_slot *place) {
    GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *section = g_object_new(GTK_TYPE_EXPANDER, "label-widget", title, "hexpand", true, NULL);
    gtk_widget_set_size_request(title, -1, 28);
    st_slot *slot = st_slot_attach(place, section, show_section);
    g_signal_connect_swapped(section, "notify::expanded", G_CALLBACK(fill_section), slot);
    gtk_expander_set_expanded(GTK_EXPANDER(section), place->index == LB_NONE && !place->owner);
    return st_name_control(slot, NULL);
}

GtkWidget *st_value_control(const st_slot *place) {
    switch (place->field->type) {
    case LB_FIELD_BOOL:
        return st_slot_is_optional(place) ? st_choice_control(place) : st_switch_control(place);
    case LB_FIELD_CHOICE:
        return st_choice_control(place);
    case LB_FIELD_STRING:
        return st_text_control(place);
    case LB_FIELD_VEC3:
    case LB_FIELD_QUAT:
    case LB_FIELD_MATRIX:
        return st_vector_control(place);
    case LB_FIELD_BYTES:
    case LB_FIELD_CURVE:
        return st_summary_control(place);
    case LB_FIELD_STRUCT:
        return create_section(place);
    default:
        return st_number_control(place);
    }
}

GtkWidget *st_field_label(const st_slot *place) {
    g_autofree char *text = st_slot_label(place);
    return g_object_new(GTK_TYPE_LABEL, "label", text, "tooltip-text", place->field->help, "xalign", 0.0, "hexpand",
                        true, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

// For the types that have no way of their own to say "not set".
static GtkWidget *with_given_check(const st_slot *place, GtkWidget *widget) {
    if (!st_slot_is_optional(place)) {
        return widget;
    }
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4), *check = st_given_control(place);
    gtk_widget_set_valign(check, GTK_IS_EXPANDER(widget) ? GTK_ALIGN_START : GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(line), widget);
    gtk_box_append(GTK_BOX(line), check);
    return line;
}

static void add_row(GtkWidget *rows, const st_slot *place, GtkWidget *control) {
    if (!place->form->is_roomy) {
        g_autofree char *label = st_slot_label(place);
        st_add_named_row(rows, label, place->field->help, control);
        return;
    }
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 16, "margin-bottom", 4, NULL);
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *help = st_hint(place->field->help);
    gtk_widget_add_css_class(help, "caption");
    gtk_box_append(GTK_BOX(words), st_field_label(place));
    gtk_box_append(GTK_BOX(words), help);
    g_object_set(control, "hexpand", false, "valign", GTK_ALIGN_CENTER, "width-request",
                 GTK_IS_SWITCH(control) ? -1 : ROOMY_CONTROL_WIDTH, NULL);
    gtk_box_append(GTK_BOX(line), words);
    gtk_box_append(GTK_BOX(line), control);
    gtk_box_append(GTK_BOX(rows), line);
}

GtkWidget *st_field_rows(const st_slot *place) {
    const lb_field *field = place->field;
    if (field->is_list) {
        return st_list_rows(place);
    }
    GtkWidget *control = st_value_control(place);
    if (field->type == LB_FIELD_STRUCT) {
        return with_given_check(place, control);
    }
    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    if (GTK_IS_GRID(control)) {
        gtk_box_append(GTK_BOX(rows), with_given_check(place, st_field_label(place)));
        gtk_box_append(GTK_BOX(rows), control);
        return rows;
    }
    add_row(rows, place, field->type == LB_FIELD_STRING ? with_given_check(place, control) : control);
    if (st_slot_look(place)->slider_high > st_slot_look(place)->slider_low) {
        gtk_box_append(GTK_BOX(rows), st_slider_control(place));
    }
    return rows;
}
