#include "clip/view/view.h"

#include "clip/view/preview_model.h"
#include "settings/settings.h"
#include "widgets/form.h"
#include "widgets/pieces.h"

static void apply(void *user, const lb_field *field, const void *object, bool is_final) {
    (void)user;
    (void)field;
    (void)is_final;
    ST_SET(viewport, *(const st_viewport_settings *)object);
}

static void show_settings(void *form, unsigned what) {
    (void)what;
    st_form_show(form, &st_settings()->viewport);
}

static void add_section(GtkWidget *column, st_clip_editor *editor, const char *title, const char *const *fields) {
    GtkWidget *form = st_form_new(&(st_form_def){.table = &st_viewport_table, .fields = fields, .changed = apply});
    st_add_heading(column, title);
    gtk_box_append(GTK_BOX(column), form);
    st_watch(editor->changes, ST_SETTINGS_CHANGED, show_settings, form, G_OBJECT(form));
    show_settings(form, 0);
}

static void show_model(void *label, unsigned what) {
    (void)what;
    const char *name = st_preview_model_name(g_object_get_data(label, "editor"));
    g_autofree char *text = g_strdup_printf("Shown on %s", name ? name : "its own model");
    gtk_label_set_text(label, text);
}

static void add_model(GtkWidget *column, st_clip_editor *editor) {
    static const char *const buttons[] = {"view.choose-model", "view.mannequin", "view.own-model", NULL};
    GtkWidget *label = st_label("", NULL);
    st_add_heading(column, "Preview model");
    gtk_box_append(GTK_BOX(column), label);
    st_add_buttons(column, buttons);
    g_object_set_data(G_OBJECT(label), "editor", editor);
    st_watch(editor->changes, ST_MODE_CHANGED | ST_MODEL_CHANGED, show_model, label, G_OBJECT(label));
    show_model(label, 0);
}

static GtkWidget *create(void *editor) {
    static const char *const scene[] = {"show_character", "show_ground", "follow", NULL};
    static const char *const bones[] = {"show_bones", "x_ray",      "animated_only", "show_names", "show_axes",
                                        "bone_shape", "joint_size", "bone_width",    NULL};
    static const char *const motion[] = {"onion_skins",  "onion_count", "onion_spacing", "trails",
                                         "trail_length", "root_path",   "contacts",      NULL};
    static const char *const colors[] = {"bone_colors", "plain_color", "animated_color", "chosen_color", NULL};
    GtkWidget *column = st_column();
    add_model(column, editor);
    add_section(column, editor, "Bones", bones);
    add_section(column, editor, "Motion", motion);
    add_section(column, editor, "Scene", scene);
    add_section(column, editor, "Colors", colors);
    gtk_box_append(GTK_BOX(column), st_hint("Drag with the right button, or with Alt, to orbit. The middle button "
                                            "pans, and so does Shift. The wheel zooms."));
    return column;
}

const st_panel st_view_panel = {"view", "View", "limber-view-symbolic", create, ST_RIGHT_SIDE, false};
