// The Bones panel: the hierarchy, and the active bone's transform in numbers.
#include "clip/posing/parts.h"

#include "clip/posing/bone_rows.h"
#include "clip/posing/posing.h"
#include "widgets/form.h"
#include "widgets/pieces.h"

enum {
    /// Pixels for each level, up to a depth past which names would have no room.
    INDENT = 7,
    DEEPEST = 16
};

typedef struct panel {
    st_clip_editor *editor;
    GtkSelectionModel *rows;
    GtkWidget *list, *hint, *details, *title, *form;
    int32_t active;
} panel;

static const lb_field transform_fields[] = {
    {LB_FIELD(lb_transform, translation, VEC3), .unit = LB_UNIT_METRES, .help = "Its place, relative to its parent."},
    {LB_FIELD(lb_transform, rotation, QUAT), .help = "Its rotation, relative to its parent."},
    {LB_FIELD(lb_transform, scale, VEC3), .initial = "1,1,1", .help = "Its scale, along its own axes."},
};

static const lb_table transform_table = LB_TABLE("transform", lb_transform, transform_fields, "A bone's transform.");

static void fold(GtkWidget *button, GtkListItem *item) {
    const st_bone_row row = *st_bone_row_of(gtk_list_item_get_item(item));
    GtkListView *list = GTK_LIST_VIEW(gtk_widget_get_ancestor(button, GTK_TYPE_LIST_VIEW));
    st_fold_bone_row(gtk_list_view_get_model(list), row.node, !row.is_folded);
}

static void make_row(GtkSignalListItemFactory *factory, GtkListItem *item) {
    (void)factory;
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    GtkWidget *arrow = gtk_button_new_from_icon_name("pan-down-symbolic");
    gtk_widget_add_css_class(arrow, "flat");
    gtk_widget_set_focus_on_click(arrow, FALSE);
    g_signal_connect(arrow, "clicked", G_CALLBACK(fold), item);
    GtkWidget *label = st_label("", NULL);
    // The ends of names tell them apart, as in "mixamorig:LeftHandIndex1".
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_START);
    gtk_box_append(GTK_BOX(box), arrow);
    gtk_box_append(GTK_BOX(box), label);
    gtk_list_item_set_child(item, box);
}

static void fill_row(GtkSignalListItemFactory *factory, GtkListItem *item, GtkSelectionModel *rows) {
    (void)factory;
    const st_bone_row *row = st_bone_row_of(gtk_list_item_get_item(item));
    const lb_model *model = st_bone_rows_model(rows);
    GtkWidget *box = gtk_list_item_get_child(item);
    GtkWidget *arrow = gtk_widget_get_first_child(box), *label = gtk_widget_get_last_child(box);
    g_autofree char *name = st_bone_label(model, row->node);
    g_autofree char *folding = g_strdup_printf("%s %s", row->is_folded ? "Unfold" : "Fold", name);
    gtk_widget_set_margin_start(box, INDENT * MIN(row->depth, DEEPEST));
    gtk_button_set_icon_name(GTK_BUTTON(arrow), row->is_folded ? "pan-end-symbolic" : "pan-down-symbolic");
    gtk_widget_set_child_visible(st_named(arrow, folding, NULL), row->has_children);
    gtk_label_set_text(GTK_LABEL(label), name);
    gtk_widget_set_opacity(label, model->nodes[row->node].mesh == LB_NONE ? 1 : 0.55);
    gtk_widget_set_tooltip_text(label, name);
}

static void show_hint(const panel *self) {
    gtk_label_set_text(GTK_LABEL(self->hint), st_bone_rows_model(self->rows)->node_count == 0
                                                  ? "This file has no bones. Give it a model to pose it on."
                                                  : "No bone has such a name.");
    gtk_widget_set_visible(self->hint, g_list_model_get_n_items(G_LIST_MODEL(self->rows)) == 0);
}

static void search(GtkEditable *entry, const panel *self) {
    st_search_bone_rows(self->rows, gtk_editable_get_text(entry));
    show_hint(self);
}

static void choose_first(const panel *self) {
    gtk_selection_model_select_item(self->rows, 0, TRUE);
}

static void show_transform(const panel *self) {
    if (self->active != LB_NONE && gtk_widget_get_mapped(self->form)) {
        const lb_transform local = st_character_local(self->editor->character, self->active);
        st_form_show(self->form, &local);
    }
}

static void show(void *user, unsigned what) {
    panel *self = user;
    const int32_t was = self->active;
    self->active = st_active_bone(self->editor->choice);
    show_transform(self);
    if (what == ST_POSE_CHANGED) {
        return;
    }
    show_hint(self);
    gtk_widget_set_visible(self->form, self->active != LB_NONE);
    gtk_widget_set_sensitive(self->details, self->active != LB_NONE);
    g_autofree char *name =
        self->active == LB_NONE ? NULL : st_bone_label(st_session_shown(self->editor->session)->model, self->active);
    g_autofree char *title = name ? g_strdup_printf("Transform of %s", name) : NULL;
    gtk_label_set_text(GTK_LABEL(self->title), title ? title : "No bone is selected");
    const guint position = st_bone_row_position(self->rows, self->active);
    if (self->active != was && position != GTK_INVALID_LIST_POSITION) {
        gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", position);
    }
}

static void change_transform(void *user, const lb_field *field, const void *object, bool is_final) {
    static const char *const verbs[] = {"Move", "Rotate", "Scale"};
    const panel *self = user;
    st_posing *posing = st_posing_of(self->editor);
    const int32_t node = st_active_bone(self->editor->choice);
    if (node == LB_NONE) {
        return;
    }
    st_pose_drag *drag = posing->is_dragging ? posing->drag : st_begin_posing(posing);
    lb_transform local = st_character_local(self->editor->character, node);
    memcpy((char *)&local + field->offset, (const char *)object + field->offset, lb_field_value_size(field));
    st_drag_to_local(drag, node, local);
    if (is_final) {
        g_autofree char *name = st_bone_label(st_session_shown(self->editor->session)->model, node);
        st_end_posing(posing, verbs[field - transform_fields], name);
    }
}

static GtkWidget *create_list(panel *self) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(make_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(fill_row), self->rows);
    self->list = st_named(gtk_list_view_new(self->rows, factory), "Hierarchy", "Shift or Ctrl selects several bones.");
    gtk_widget_add_css_class(self->list, "bone-list");
    st_claim_bone_keys(self->list);
    GtkWidget *scroller = gtk_scrolled_window_new();
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scroller), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), self->list);
    gtk_widget_set_vexpand(scroller, TRUE);
    return scroller;
}

static GtkWidget *create(void *editor) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *top = st_column();
    panel *self = g_new(panel, 1);
    *self = (panel){editor,
                    st_bone_rows_new(editor),
                    .hint = st_hint(""),
                    .details = gtk_expander_new(NULL),
                    .title = st_label("", NULL),
                    .active = LB_NONE};
    g_object_set_data_full(G_OBJECT(box), "st-panel", self, g_free);
    GtkWidget *entry = st_named(gtk_search_entry_new(), "Search Bones", "List the bones whose names hold these words.");
    g_object_set(entry, "placeholder-text", "Search bones", NULL);
    g_signal_connect(entry, "changed", G_CALLBACK(search), self);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(choose_first), self);
    self->form = st_form_new(&(st_form_def){.table = &transform_table, .changed = change_transform, .user = self});
    gtk_box_append(GTK_BOX(top), entry);
    gtk_box_append(GTK_BOX(top), self->hint);
    gtk_expander_set_label_widget(GTK_EXPANDER(self->details), self->title);
    gtk_expander_set_child(GTK_EXPANDER(self->details), self->form);
    gtk_widget_add_css_class(self->details, "bone-transform");
    st_named(self->details, "Transform", "The active bone's transform, in numbers that can be typed or dragged.");
    g_signal_connect_swapped(self->form, "map", G_CALLBACK(show_transform), self);
    gtk_box_append(GTK_BOX(box), top);
    gtk_box_append(GTK_BOX(box), create_list(self));
    gtk_box_append(GTK_BOX(box), self->details);
    st_watch(self->editor->changes, ST_MODEL_CHANGED | ST_BONES_CHOSEN | ST_POSE_CHANGED, show, self, G_OBJECT(box));
    show(self, 0);
    return box;
}

const st_panel st_bones_panel = {"bones", "Bones", "limber-bone-symbolic", create, ST_LEFT_SIDE, true};
