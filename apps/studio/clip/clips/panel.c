#include "clip/clips/clips.h"

#include "clip/forms.h"
#include "widgets/form.h"
#include "widgets/name_picker.h"
#include "widgets/pieces.h"
#include "widgets/row_list.h"

#include <math.h>

typedef struct clip_values {
    const char *name, *root_joint;
    double frame_rate, error;
    bool looping, additive, has_error, x, y, z, root_yaw;
} clip_values;

static const lb_field fields[] = {
    {LB_FIELD(clip_values, name, STRING), .required = true, .help = "What the game knows the clip by."},
    {LB_FIELD(clip_values, frame_rate, DOUBLE), .unit = LB_UNIT_HERTZ, .low = 1, .high = 1000, .initial = "30",
     .help = "The frames that stepping, snapping and baking use. No key moves."},
    {LB_FIELD(clip_values, looping, BOOL), .help = "Whether the clip is a cycle."},
    {LB_FIELD(clip_values, additive, BOOL), .help = "Whether it is packed as its difference from the rest pose."},
    {LB_OPTIONAL(clip_values, error, has_error, DOUBLE), .unit = LB_UNIT_METRES, .high = 1,
     .help = "How far compression may let it stray, such as 0.1mm. Leave it empty for the pack's bound."},
    {LB_FIELD(clip_values, x, BOOL), .help = "Whether movement along X leaves the pose as travel."},
    {LB_FIELD(clip_values, y, BOOL), .help = "Whether rising and falling leave the pose as travel."},
    {LB_FIELD(clip_values, z, BOOL), .help = "Whether movement along Z leaves the pose as travel."},
    {LB_FIELD(clip_values, root_yaw, BOOL), .help = "Whether turning about the vertical leaves the pose."},
    {LB_FIELD(clip_values, root_joint, STRING), .help = "The joint that travels. Empty is the topmost that moves."},
};

static const lb_table table = LB_TABLE("clip", clip_values, fields, "How a clip is played and packed.");

static const st_field_look looks[] = {
    {"error", "Error bound", .placeholder = "The pack's", .step = 0.0001},
    {"x", .label = "Travel along X"},
    {"y", .label = "Travel along Y"},
    {"z", .label = "Travel along Z"},
    {"root_yaw", .label = "Turn about Y"},
    {"root_joint", "Joint", .placeholder = "Topmost"},
    {0},
};

typedef struct clip_panel {
    st_clip_editor *editor;
    GtkWidget *chooser, *name, *summary, *settings, *forms[2];
} clip_panel;

static void set_setting(st_edit *edit, const char *name, const clip_values *values) {
    st_edit_add(edit, "set-clip");
    if (g_str_equal(name, "looping") || g_str_equal(name, "additive")) {
        bool is_on = g_str_equal(name, "looping") ? values->looping : values->additive;
        st_edit_set(edit, name, "%s", is_on ? "true" : "false");
    } else if (g_str_equal(name, "error") && values->has_error) {
        st_edit_set(edit, name, "%.17g", values->error);
    } else if (g_str_equal(name, "error")) {
        st_edit_set(edit, "pack-error", "true");
    } else if (g_str_equal(name, "root_joint")) {
        st_edit_set(edit, "root-joint", "%s", values->root_joint);
    } else {
        st_edit_set(edit, "root-motion", "%s%s%s%s", values->x ? "x" : "", values->y ? "y" : "", values->z ? "z" : "",
                    values->x || values->y || values->z ? "" : "none");
        st_edit_set(edit, "root-yaw", "%s", values->root_yaw ? "true" : "false");
    }
}

static void on_changed(void *user, const lb_field *field, const void *object, bool is_final) {
    const clip_values *values = object;
    st_edit *edit = NULL;
    if (!is_final) {
        return;
    }
    if (g_str_equal(field->name, "name")) {
        edit = st_edit_new("Rename clip to %s", values->name);
        st_edit_add(edit, "rename-clip");
        st_edit_set(edit, "name", "%s", values->name);
    } else if (g_str_equal(field->name, "frame_rate")) {
        edit = st_edit_new("Set frame rate");
        st_edit_add(edit, "frame-rate");
        st_edit_set(edit, "rate", "%.17g", values->frame_rate);
        st_edit_set(edit, "mode", "keep-keys");
    } else {
        edit = st_edit_new("Change clip settings");
        set_setting(edit, field->name, values);
    }
    st_apply_from_form(user, edit);
}

static char **suggest(void *user, const lb_field *field) {
    return g_str_equal(field->name, "root_joint") ? st_bone_names(user) : NULL;
}

static void show(void *user, unsigned what G_GNUC_UNUSED) {
    clip_panel *panel = user;
    const lb_doc_clip *clip = st_session_clip(panel->editor->session);
    gtk_widget_set_visible(panel->chooser, clip != NULL);
    gtk_widget_set_visible(panel->settings, clip != NULL);
    if (!clip) {
        gtk_label_set_text(GTK_LABEL(panel->summary), "This document has no clips. Add one from a file, or paste one.");
        return;
    }
    st_set_cell(panel->name, clip->name);
    g_autofree char *summary =
        g_strdup_printf("%.2f s · %.0f frames · %d %s", clip->duration, round(clip->duration * clip->frame_rate),
                        clip->track_count, clip->track_count == 1 ? "track" : "tracks");
    gtk_label_set_text(GTK_LABEL(panel->summary), summary);
    const lb_clip_settings *settings = &clip->settings;
    const lb_root_motion *root = &settings->root_motion;
    const clip_values values = {
        clip->name,          root->joint, clip->frame_rate, settings->error, settings->looping, settings->additive,
        settings->has_error, root->x,     root->y,          root->z,         root->yaw};
    for (size_t i = 0; i < G_N_ELEMENTS(panel->forms); i++) {
        st_form_show(panel->forms[i], &values);
    }
}

// A name that is empty, or was had before, is told apart by its clip's number.
static char **list_clips(void *session) {
    const lb_document *document = st_session_document(session);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int32_t i = 0; i < document->clip_count; i++) {
        const char *name = document->clips[i]->name;
        g_autofree char *numbered = g_strdup_printf("%s (%d)", name, i + 1);
        g_strv_builder_add(names, *name && g_hash_table_add(seen, (char *)name) ? name : numbered);
    }
    return g_strv_builder_end(names);
}

static void pick_clip(void *session, const char *name) {
    g_auto(GStrv) names = list_clips(session);
    for (int32_t i = 0; names[i]; i++) {
        if (g_str_equal(names[i], name)) {
            st_session_set_clip(session, i);
            break;
        }
    }
}

static GtkWidget *create_chooser(clip_panel *panel) {
    GtkWidget *picker =
        st_name_picker_new("Clip", &(st_name_picker_def){list_clips, pick_clip, panel->editor->session});
    panel->name = st_label("", NULL);
    g_object_set(panel->name, "max-width-chars", 1, "hexpand", TRUE, NULL);
    g_object_set(picker, "child", panel->name, "always-show-arrow", TRUE, "hexpand", TRUE, NULL);
    gtk_widget_set_halign(gtk_widget_get_parent(panel->name), GTK_ALIGN_FILL);
    panel->chooser = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_box_append(GTK_BOX(panel->chooser), st_named(picker, "Current clip", "The clip that is shown and edited."));
    gtk_box_append(GTK_BOX(panel->chooser), st_action_icon("clip.previous"));
    gtk_box_append(GTK_BOX(panel->chooser), st_action_icon("clip.next"));
    return panel->chooser;
}

static GtkWidget *add_form(clip_panel *panel, const char *const *shown) {
    GtkWidget *form = st_form_new(&(st_form_def){&table, shown, on_changed, suggest, panel->editor, looks});
    gtk_box_append(GTK_BOX(panel->settings), form);
    return form;
}

static GtkWidget *create(void *editor) {
    static const char *const general[] = {"name", "frame_rate", "looping", "additive", "error", NULL};
    static const char *const root[] = {"x", "y", "z", "root_yaw", "root_joint", NULL};
    GtkWidget *column = st_column();
    clip_panel *panel = g_new0(clip_panel, 1);
    g_object_set_data_full(G_OBJECT(column), "panel", panel, g_free);
    panel->editor = editor;
    gtk_box_append(GTK_BOX(column), create_chooser(panel));
    gtk_box_append(GTK_BOX(column), panel->summary = st_hint(""));
    gtk_box_append(GTK_BOX(column), panel->settings = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    panel->forms[0] = add_form(panel, general);
    st_add_heading(panel->settings, "Root Motion");
    panel->forms[1] = add_form(panel, root);
    st_add_heading(column, "Clips");
    st_add_buttons(column, (const char *[]){"clip.duplicate", "clip.delete", "clip.copy", "clip.cut", "clip.paste-new",
                                            "clip.replace", NULL});
    st_add_heading(column, "Files");
    st_add_buttons(column, (const char *[]){"clip.load", "file.save", "clip.editable-copy", "clip.export-pose", NULL});
    st_watch(panel->editor->changes, ST_FORM_CHANGES, show, panel, G_OBJECT(column));
    show(panel, 0);
    return column;
}

const st_panel st_clip_panel = {"clip", "Clip", "limber-clip-symbolic", create, ST_RIGHT_SIDE, false};
