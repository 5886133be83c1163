// The Curves panel: the clip's curves, to search and to choose from.
#include "clip/curves/curves.h"

#include "clip/curves/picture.h"
#include "widgets/pieces.h"
#include "widgets/row_list.h"

typedef struct panel {
    st_clip_editor *editor;
    GtkWidget *list, *summary;
    /// Of st_curve: one for each row.
    GArray *curves;
} panel;

static st_curve curve_at(const panel *self, guint row) {
    return row < self->curves->len ? g_array_index(self->curves, st_curve, row) : (st_curve){LB_NONE, 0};
}

static bool is_present(const panel *self, guint row) {
    return st_keys_of(st_session_clip(self->editor->session), curve_at(self, row)) != NULL;
}

static GtkWidget *create_row(void) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6), *name = st_label("", NULL);
    gtk_label_set_ellipsize(GTK_LABEL(name), PANGO_ELLIPSIZE_MIDDLE);
    gtk_widget_set_hexpand(name, TRUE);
    gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                              "width-request", 12, NULL));
    gtk_box_append(GTK_BOX(row), name);
    gtk_box_append(GTK_BOX(row), gtk_label_new(NULL));
    gtk_widget_set_css_classes(gtk_widget_get_last_child(row), (const char *[]){"dim-label", "numeric", NULL});
    return row;
}

static void fill_row(void *user, guint row, GtkWidget *widget) {
    const panel *self = user;
    const lb_doc_clip *clip = st_session_clip(self->editor->session);
    const st_curve curve = curve_at(self, row);
    const lb_keys *keys = st_keys_of(clip, curve);
    if (!keys) {
        return;
    }
    const lb_track *track = &clip->tracks[curve.track];
    GtkWidget *swatch = gtk_widget_get_first_child(widget);
    char text[256];
    g_snprintf(text, sizeof text, "curve-ink-%d", st_curve_ink(track, curve.component));
    if (!gtk_widget_has_css_class(swatch, text)) {
        gtk_widget_set_css_classes(swatch, (const char *[]){text, NULL});
    }
    st_set_cell(swatch, track->type == LB_TRACK_REFERENCE ? "◆" : "●");
    st_name_curve(clip, curve, text, sizeof text);
    st_set_cell(gtk_widget_get_next_sibling(swatch), text);
    g_snprintf(text, sizeof text, "%d", keys->count);
    st_set_cell(gtk_widget_get_last_child(widget), text);
}

static bool is_selected(void *user, guint row) {
    const panel *self = user;
    return is_present(self, row) && st_is_curve_chosen(self->editor->choice, curve_at(self, row));
}

static void select_rows(void *user, guint first, guint last, bool is_on) {
    const panel *self = user;
    for (guint row = first; row <= last && is_present(self, row); row++) {
        st_choose_curve(self->editor->choice, curve_at(self, row), is_on);
    }
    st_point_at_curve(self->editor, curve_at(self, first));
}

// Keys of the curves that were chosen before would keep the Key panel on those.
static void select_none(void *user) {
    st_clear_curves(((panel *)user)->editor->choice);
    st_clear_keys(((panel *)user)->editor->choice);
}

static void show_keys(void *user, guint row) {
    (void)user, (void)row;
    st_show_panel(st_key_panel.name);
}

static void refresh(void *user, unsigned what) {
    (void)what;
    panel *self = user;
    g_array_set_size(self->curves, 0);
    st_list_curves(self->editor, self->curves);
    st_row_list_refresh(self->list, self->curves->len);
    bool needs_bone = st_is_listed_by_bones(self->editor->choice) && st_active_bone(self->editor->choice) == LB_NONE;
    g_autofree char *counts =
        g_strdup_printf("%u listed, %d selected", self->curves->len, st_chosen_curve_count(self->editor->choice));
    st_set_cell(self->summary, needs_bone && self->curves->len == 0 ? "Select a bone to list its curves" : counts);
}

static void search(GtkEditable *entry, panel *self) {
    st_search_curves(self->editor->choice, gtk_editable_get_text(entry));
}

static void free_panel(void *user) {
    g_array_unref(((panel *)user)->curves);
    g_free(user);
}

static GtkWidget *create_search(panel *self) {
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Search curves", "hexpand", TRUE, NULL);
    g_signal_connect(entry, "changed", G_CALLBACK(search), self);
    gtk_box_append(GTK_BOX(line), st_named(entry, "Search Curves",
                                           "Lists only the curves whose names hold this, here and in the timeline."));
    gtk_box_append(GTK_BOX(line), st_action_icon("curves.by-bones"));
    return line;
}

static GtkWidget *create_panel(void *editor) {
    static const char *const claims[] = {"curves.delete", "curves.select-all", NULL};
    GtkWidget *column = st_column(), *foot = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    panel *self = g_new(panel, 1);
    *self = (panel){editor, NULL, st_label("", "dim-label"), g_array_new(FALSE, FALSE, sizeof(st_curve))};
    g_object_set_data_full(G_OBJECT(column), "st-curves-panel", self, free_panel);
    self->list = st_row_list_new(&(st_row_list_def){
        "Curve List", "Each curve, and how many keys it has. The curve view shows those that are selected.", create_row,
        fill_row, is_selected, select_rows, select_none, show_keys, self});
    gtk_widget_set_vexpand(self->list, TRUE);
    gtk_widget_set_hexpand(self->summary, TRUE);
    st_claim_keys(self->list, claims);
    gtk_box_append(GTK_BOX(foot), self->summary);
    gtk_box_append(GTK_BOX(foot), st_action_icon("curves.delete"));
    gtk_box_append(GTK_BOX(column), create_search(self));
    gtk_box_append(GTK_BOX(column), self->list);
    gtk_box_append(GTK_BOX(column), foot);
    st_add_buttons(column, (const char *[]){"curves.select-all", "curves.select-none", "curves.clear-bones",
                                            "curves.clear-branches", "curves.only-selected", NULL});
    st_watch(self->editor->changes, ST_DOCUMENT_CHANGED | ST_CURVES_CHOSEN | ST_BONES_CHOSEN, refresh, self,
             G_OBJECT(column));
    refresh(self, 0);
    return column;
}

const st_panel st_curves_panel = {"curves", "Curves", "limber-curves-symbolic", create_panel, ST_LEFT_SIDE, true};
