// The Key panel: the current curve's keys, and the numbers of one.
#include "clip/curves/curves.h"

#include "base/jobs.h"
#include "browser/assets.h"
#include "clip/curves/key_fields.h"
#include "clip/timeline/sheet_rows.h"
#include "widgets/form.h"
#include "widgets/pieces.h"
#include "widgets/row_list.h"

#define USUAL_WINDOW_HEIGHT 800
#define LIST_HEIGHT 90

typedef struct panel {
    st_clip_editor *editor;
    GtkWidget *column, *hint, *body, *title, *list, *note, *form;
    /// The track is LB_NONE where there is no current curve, and `index` where it has no chosen key.
    st_curve curve;
    int32_t index;
    /// While a number is dragged, the preview must not change which key is meant.
    bool is_dragging;
    /// Those round the file at `searched`, once `search` has found them. Each may be NULL.
    st_assets *assets;
    char *searched;
    st_job *search;
} panel;

typedef struct asset_search {
    panel *self;
    char *path;
    st_assets *found;
} asset_search;

static const lb_doc_clip *clip_of(const panel *self) {
    return st_session_clip(self->editor->session);
}

// False past the end, which the list may ask about before it has heard of an edit.
static bool key_at(const panel *self, guint row, lb_key *key) {
    const lb_keys *keys = st_keys_of(clip_of(self), self->curve);
    bool is_there = keys && row < (guint)keys->count;
    *key = is_there ? lb_keys_at(keys, (int32_t)row) : (lb_key){0};
    return is_there;
}

static GtkWidget *create_row(void) {
    static const int widths[] = {5, 9, 6};
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    for (int i = 0; i < 3; i++) {
        GtkWidget *cell = st_label("", i == 0 ? "dim-label" : NULL);
        g_object_set(cell, "width-chars", widths[i], "hexpand", i == 2, "ellipsize", PANGO_ELLIPSIZE_START, "xalign",
                     i == 2 ? 1.0 : 0.0, NULL);
        gtk_widget_add_css_class(cell, "numeric");
        gtk_box_append(GTK_BOX(row), cell);
    }
    return row;
}

static void fill_row(void *user, guint row, GtkWidget *widget) {
    const panel *self = user;
    lb_key key;
    if (key_at(self, row, &key)) {
        char text[256];
        g_snprintf(text, sizeof text, "%u", row);
        st_set_cell(gtk_widget_get_first_child(widget), text);
        st_format_time(&self->editor->transport, key.time, text, sizeof text);
        st_set_cell(gtk_widget_get_next_sibling(gtk_widget_get_first_child(widget)), text);
        const lb_track *track = &clip_of(self)->tracks[self->curve.track];
        const char *reference = track->type == LB_TRACK_REFERENCE ? track->references[(int32_t)key.value] : "";
        const char *name = st_asset_name(self->assets, reference);
        st_spell_value(track, key.value, text, sizeof text);
        st_set_cell(gtk_widget_get_last_child(widget), name == reference ? text : name);
    }
}

static bool is_selected(void *user, guint row) {
    const panel *self = user;
    lb_key key;
    return key_at(self, row, &key) && lb_intervals_contain(st_chosen_keys(self->editor->choice, self->curve), key.time);
}

static void select_rows(void *user, guint first, guint last, bool is_on) {
    const panel *self = user;
    lb_key from, to;
    if (key_at(self, first, &from) && key_at(self, last, &to)) {
        st_choose_keys(self->editor->choice, self->curve, (lb_interval){from.time, to.time}, is_on);
        st_point_at_curve(self->editor, self->curve);
    }
}

static void select_none(void *user) {
    st_clear_keys(((panel *)user)->editor->choice);
}

static void go_to_key(void *user, guint row) {
    const panel *self = user;
    lb_key key;
    if (key_at(self, row, &key)) {
        st_transport_seek(&self->editor->transport, key.time);
        st_transport_reveal(&self->editor->transport, key.time);
    }
}

static void on_changed(void *user, const lb_field *field, const void *object, bool is_final) {
    panel *self = user;
    st_session *session = self->editor->session;
    const lb_doc_clip *clip = st_session_document_clip(session);
    const lb_keys *keys = st_keys_of(clip, self->curve);
    self->is_dragging = !is_final;
    if (!keys || self->index == LB_NONE || self->index >= keys->count) {
        return;
    }
    double landing;
    st_key_fields fields = *(const st_key_fields *)object;
    fields.reference = fields.reference ? st_asset_reference(self->assets, fields.reference) : NULL;
    st_edit *edit = st_key_field_edit(clip, self->curve, self->index, field, &fields, &landing);
    if (is_final) {
        st_edit_allow_grouping(edit);
        st_apply_choosing_key(self->editor, edit, self->curve, landing);
    } else {
        st_session_preview(session, edit);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// What any clip of the document gives this property, and then the assets round the file.
static char **suggest_references(void *user, const lb_field *field) {
    (void)field;
    const panel *self = user;
    const lb_document *document = st_session_shown(self->editor->session);
    const char *property =
        st_keys_of(clip_of(self), self->curve) ? clip_of(self)->tracks[self->curve.track].property : "";
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *names = g_ptr_array_new();
    for (int32_t c = 0; c < document->clip_count; c++) {
        for (int32_t t = 0; t < document->clips[c]->track_count; t++) {
            const lb_track *track = &document->clips[c]->tracks[t];
            for (int32_t r = 0; r < track->reference_count && strcmp(track->property, property) == 0; r++) {
                const char *name = st_asset_name(self->assets, track->references[r]);
                if (*name && g_hash_table_add(seen, (void *)name)) {
                    g_ptr_array_add(names, g_strdup(name));
                }
            }
        }
    }
    g_ptr_array_sort(names, compare_names);
    const guint used = names->len;
    g_autoptr(GHashTable) offered = g_hash_table_new(g_str_hash, g_str_equal);
    st_offer_assets(self->assets, offered);
    GHashTableIter each;
    g_hash_table_iter_init(&each, offered);
    for (gpointer name; g_hash_table_iter_next(&each, &name, NULL);) {
        if (!g_hash_table_contains(seen, name)) {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_add(names, NULL);
    qsort((void *)(names->pdata + used), names->len - 1 - used, sizeof *names->pdata, compare_names);
    return (char **)g_ptr_array_free(names, FALSE);
}

static void refresh(void *user, unsigned what);

static bool find_assets(void *user, const lb_context *context) {
    asset_search *work = user;
    work->found = st_find_assets(work->path, context);
    return true;
}

static void take_assets(void *user, const lb_error *error) {
    g_autofree asset_search *work = user;
    g_free(work->path);
    if (error) {
        st_assets_free(work->found);
        return;
    }
    st_assets_free(work->self->assets);
    work->self->assets = work->found;
    work->self->search = NULL;
    refresh(work->self, 0);
}

static void search_for_assets(panel *self) {
    const char *path = st_session_path(self->editor->session);
    if (path && g_strcmp0(path, self->searched) != 0) {
        g_free(self->searched);
        self->searched = g_strdup(path);
        st_cancel_job(self->search);
        const asset_search work = {self, g_strdup(path), NULL};
        self->search = st_start_job(&(st_job_def){NULL, find_assets, take_assets, g_memdup2(&work, sizeof work)});
    }
}

static void show_key(const panel *self) {
    int64_t count = st_chosen_key_count(self->editor->choice);

    st_set_cell(self->note, self->index == LB_NONE
                                ? "Select a key to change it."
                                : "Several keys are selected. These fields change only this curve's first.");
    gtk_widget_set_visible(self->note, self->index == LB_NONE || count > 1);
    gtk_widget_set_visible(self->form, self->index != LB_NONE);
    if (self->index != LB_NONE) {
        st_key_fields fields;
        unsigned shown = st_read_key(clip_of(self), self->curve, self->index, &fields);
        fields.reference = fields.reference ? st_asset_name(self->assets, fields.reference) : NULL;
        st_form_set_frame_rate(self->form, clip_of(self)->frame_rate);
        st_form_show(self->form, &fields);
        for (size_t i = 0; i < st_key_table.field_count; i++) {
            st_form_reveal(self->form, st_key_table.fields[i].name, shown >> i & 1);
        }
    }
}

static void refresh(void *user, unsigned what) {
    panel *self = user;
    self->is_dragging &= st_session_is_previewing(self->editor->session) || !(what & ST_KEYS_CHOSEN);
    if (self->is_dragging || st_are_keys_moving(self->editor) || st_sheet_of(self->editor)->is_previewing ||
        !gtk_widget_get_mapped(self->column)) {
        return;
    }
    const panel before = *self;
    bool has_curve = st_current_curve(self->editor, &self->curve);
    self->curve.track = has_curve ? self->curve.track : LB_NONE;
    self->index = st_first_chosen_key(self->editor, self->curve);
    // A tool's preview may have fewer keys.
    self->index = key_at(self, (guint)self->index, &(lb_key){0}) ? self->index : LB_NONE;
    gtk_widget_set_visible(self->hint, !has_curve);
    gtk_widget_set_visible(self->body, has_curve);
    st_row_list_refresh(self->list, has_curve ? (guint)st_keys_of(clip_of(self), self->curve)->count : 0);
    if (has_curve) {
        char name[256];
        st_name_curve(clip_of(self), self->curve, name, sizeof name);
        st_set_cell(self->title, name);
        show_key(self);
        if (clip_of(self)->tracks[self->curve.track].type == LB_TRACK_REFERENCE) {
            search_for_assets(self);
        }
    }
    if (self->index != LB_NONE && (self->index != before.index || self->curve.track != before.curve.track)) {
        st_row_list_reveal(self->list, (guint)self->index);
    }
}

static void free_panel(void *user) {
    panel *self = user;
    st_cancel_job(self->search);
    st_assets_free(self->assets);
    g_free(self->searched);
    g_free(self);
}

// The list is longer in a tall window. It does not take up the slack, since the buttons would then move under a click.
static void on_map(panel *self) {
    int spare = gtk_widget_get_height(GTK_WIDGET(st_window())) - USUAL_WINDOW_HEIGHT;
    gtk_widget_set_size_request(self->list, -1, LIST_HEIGHT + MAX(spare, 0) / 2);
    // The folder may have changed since the panel was last on show.
    g_clear_pointer(&self->searched, g_free);
    refresh(self, 0);
}

static const st_field_look looks[] = {
    {"number", .label = "Value"},
    {"length", .label = "Value"},
    {"angle", .label = "Value"},
    {"angles", .label = "Rotation"},
    {"reference", "Reference", .placeholder = "None"},
    {"in_rates", .label = "In slope, per second"},
    {"out_rates", .label = "Out slope, per second"},
    {"before", .label = "Before this key"},
    {"after", .label = "After this key"},
    {0},
};

static GtkWidget *create_buttons(void) {
    static const char *const names[] = {"keys.earlier", "keys.later",          "keys.nearest",
                                        "keys.add",     "keys.delete-current", "keys.delete"};
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        gtk_box_append(GTK_BOX(line), st_action_icon(names[i]));
    }
    return line;
}

static GtkWidget *create_panel(void *editor) {
    static const char *const claims[] = {"keys.delete", NULL};
    panel *self = g_new(panel, 1);
    *self = (panel){.editor = editor, .column = st_column(), .curve = {LB_NONE, 0}, .index = LB_NONE};
    g_object_set_data_full(G_OBJECT(self->column), "st-key-panel", self, free_panel);
    self->hint = st_hint("Select a key in the timeline, or a curve or a bone, to see its keys here.");
    self->body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    self->title = st_label("", "panel-heading");
    self->note = st_hint("");
    self->list = st_row_list_new(
        &(st_row_list_def){"Key List", "Each key's index, time and value. Double-click to go there.", create_row,
                           fill_row, is_selected, select_rows, select_none, go_to_key, self});
    self->form = st_form_new(&(st_form_def){&st_key_table, NULL, on_changed, suggest_references, self, looks});
    st_claim_keys(self->list, claims);
    GtkWidget *parts[] = {self->title, self->list, create_buttons(), self->note, self->form};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        gtk_box_append(GTK_BOX(self->body), parts[i]);
    }
    gtk_box_append(GTK_BOX(self->column), self->hint);
    gtk_box_append(GTK_BOX(self->column), self->body);
    g_signal_connect_swapped(self->column, "map", G_CALLBACK(on_map), self);
    st_watch(self->editor->changes,
             ST_DOCUMENT_CHANGED | ST_KEYS_CHOSEN | ST_CURVES_CHOSEN | ST_BONES_CHOSEN | ST_SETTINGS_CHANGED, refresh,
             self, G_OBJECT(self->column));
    return self->column;
}

const st_panel st_key_panel = {"key", "Key", "limber-key-symbolic", create_panel, ST_RIGHT_SIDE, false};
