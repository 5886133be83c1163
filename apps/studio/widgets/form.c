#include "widgets/form.h"

#include "base/changes.h"
#include "settings/settings.h"
#include "widgets/form/rows.h"

#define FORM_KEY "st-form"
#define FIELD_KEY "st-field"

static st_form *form_of(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), FORM_KEY);
}

static void free_form(void *user) {
    st_form *form = user;
    lb_arena_release(form->arena);
    g_free(form);
}

static void add_field(st_form *form, const lb_field *field) {
    g_return_if_fail(field);
    GtkWidget *rows = st_field_rows(&(st_slot){.form = form, .field = field, .index = LB_NONE});
    g_object_set_data(G_OBJECT(rows), FIELD_KEY, (void *)field);
    gtk_box_append(GTK_BOX(form->widget), rows);
}

// Moments are shown in the settings' format.
static void on_settings(void *user, unsigned what G_GNUC_UNUSED) {
    st_form *form = user;
    st_form_refresh(form, form->widget);
}

static GtkWidget *create_form(const st_form_def *def, bool is_roomy) {
    st_form *form = g_new(st_form, 1);
    *form = (st_form){.def = *def,
                      .widget = st_rows_new(),
                      .frame_rate = st_settings()->general.default_frame_rate,
                      .is_roomy = is_roomy};
    g_object_set_data_full(G_OBJECT(form->widget), FORM_KEY, form, free_form);
    gtk_widget_add_css_class(form->widget, "form");
    g_autofree void *defaults = g_malloc0(def->table->struct_size + 1);
    lb_table_init(def->table, defaults);
    st_form_take(form, defaults);
    for (size_t i = 0; def->fields ? def->fields[i] != NULL : i < def->table->field_count; i++) {
        add_field(form, def->fields ? lb_table_find(def->table, def->fields[i]) : &def->table->fields[i]);
    }
    st_form_refresh(form, form->widget);
    st_watch_settings(on_settings, form, G_OBJECT(form->widget));
    return form->widget;
}

GtkWidget *st_form_new(const st_form_def *def) {
    return create_form(def, false);
}

GtkWidget *st_roomy_form_new(const st_form_def *def) {
    return create_form(def, true);
}

void st_form_show(GtkWidget *form, const void *object) {
    st_form_take(form_of(form), object);
}

const void *st_form_object(GtkWidget *form) {
    return form_of(form)->object;
}

void st_form_reveal(GtkWidget *form, const char *field, bool is_shown) {
    const lb_field *wanted = lb_table_find(form_of(form)->def.table, field);
    for (GtkWidget *rows = gtk_widget_get_first_child(form); rows; rows = gtk_widget_get_next_sibling(rows)) {
        if (g_object_get_data(G_OBJECT(rows), FIELD_KEY) == wanted) {
            gtk_widget_set_visible(rows, is_shown);
        }
    }
}

void st_form_set_frame_rate(GtkWidget *form, double frame_rate) {
    st_form *state = form_of(form);
    if (frame_rate > 0 && frame_rate != state->frame_rate) {
        state->frame_rate = frame_rate;
        st_form_refresh(state, form);
    }
}
