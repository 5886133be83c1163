#include "clip/posing/bone_rows.h"

G_DECLARE_FINAL_TYPE(StBoneRows, st_bone_rows, ST, BONE_ROWS, GObject)

struct _StBoneRows { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    GObject parent;
    st_clip_editor *editor;
    /// Held.
    const lb_model *model;
    /// Of st_bone_row.
    GArray *rows;
    /// By node.
    bool *is_folded;
    /// In folded case. NULL for no search.
    char **words;
    int32_t active;
};

static const st_bone_row *row_at(const StBoneRows *self, guint position) {
    return &g_array_index(self->rows, st_bone_row, position);
}

static GType item_type(GListModel *list) {
    (void)list;
    return G_TYPE_OBJECT;
}

static guint item_count(GListModel *list) {
    return ST_BONE_ROWS(list)->rows->len;
}

static gpointer item_at(GListModel *list, guint position) {
    if (position >= item_count(list)) {
        return NULL;
    }
    GObject *item = g_object_new(G_TYPE_OBJECT, NULL);
    g_object_set_data_full(item, "row", g_memdup2(row_at(ST_BONE_ROWS(list), position), sizeof(st_bone_row)), g_free);
    return item;
}

static void init_list(GListModelInterface *interface) {
    interface->get_item_type = item_type;
    interface->get_n_items = item_count;
    interface->get_item = item_at;
}

static gboolean is_selected(GtkSelectionModel *rows, guint position) {
    const StBoneRows *self = ST_BONE_ROWS(rows);
    return position < self->rows->len && st_is_bone_chosen(self->editor->choice, row_at(self, position)->node);
}

static gboolean set_selection(GtkSelectionModel *rows, GtkBitset *selected, GtkBitset *mask) {
    const StBoneRows *self = ST_BONE_ROWS(rows);
    st_choice *choice = self->editor->choice;
    for (guint i = 0; i < self->rows->len; i++) {
        if (gtk_bitset_contains(mask, i) && (gtk_bitset_contains(selected, i) || is_selected(rows, i))) {
            st_choose_bone(choice, row_at(self, i)->node, gtk_bitset_contains(selected, i));
        }
    }
    return TRUE;
}

// Replacing the choice also drops the bones that have no row.
static gboolean select_range(GtkSelectionModel *rows, guint first, guint count, gboolean replaces) {
    const StBoneRows *self = ST_BONE_ROWS(rows);
    if (replaces) {
        st_clear_bones(self->editor->choice);
    }
    for (guint i = first; i < self->rows->len && i - first < count; i++) {
        st_choose_bone(self->editor->choice, row_at(self, i)->node, true);
    }
    return TRUE;
}

static gboolean select_item(GtkSelectionModel *rows, guint position, gboolean replaces) {
    return select_range(rows, position, 1, replaces);
}

static void init_selection(GtkSelectionModelInterface *interface) {
    interface->is_selected = is_selected;
    interface->select_item = select_item;
    interface->select_range = select_range;
    interface->set_selection = set_selection;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr,bugprone-casting-through-void)
G_DEFINE_TYPE_WITH_CODE(StBoneRows, st_bone_rows, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_list)
                            G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, init_selection))

static void finalize(GObject *object) {
    StBoneRows *self = ST_BONE_ROWS(object);
    lb_arena_release(self->model->arena);
    g_array_unref(self->rows);
    g_free(self->is_folded);
    g_strfreev(self->words);
    G_OBJECT_CLASS(st_bone_rows_parent_class)->finalize(object);
}

static void st_bone_rows_class_init(StBoneRowsClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void st_bone_rows_init(StBoneRows *self) {
    self->rows = g_array_new(false, false, sizeof(st_bone_row));
    self->active = LB_NONE;
}

static bool fits(char *const *words, const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    while (*words && strstr(folded, *words)) {
        words++;
    }
    return !*words;
}

// Rows that stay are left alone, so that the list keeps its place.
static void tell_changes(StBoneRows *self, const GArray *before, bool is_new_model) {
    guint same = 0;
    for (; !is_new_model && same < MIN(before->len, self->rows->len); same++) {
        const st_bone_row *was = &g_array_index(before, st_bone_row, same), *now = row_at(self, same);
        if (was->node != now->node || was->depth != now->depth || was->has_children != now->has_children ||
            was->is_folded != now->is_folded) {
            break;
        }
    }
    g_list_model_items_changed(G_LIST_MODEL(self), same, before->len - same, self->rows->len - same);
}

static void list_rows(StBoneRows *self, bool is_new_model) {
    const lb_model *model = self->model;
    const int32_t top = model->node_count;
    g_autoptr(GArray) before = self->rows;
    self->rows = g_array_new(false, false, sizeof(st_bone_row));
    // The roots are the children of `top`.
    int32_t *first_child = g_new(int32_t, (size_t)top + 1);
    int32_t *next_sibling = g_new(int32_t, (size_t)top + 1);
    memset(first_child, 0xff, ((size_t)top + 1) * sizeof *first_child);
    for (int32_t node = top - 1; node >= 0; node--) {
        const int32_t parent = model->nodes[node].parent == LB_NONE ? top : model->nodes[node].parent;
        next_sibling[node] = first_child[parent];
        first_child[parent] = node;
    }
    for (int32_t node = first_child[top], depth = 0; node != LB_NONE;) {
        const bool has_children = first_child[node] != LB_NONE, is_flat = self->words != NULL;
        const st_bone_row row = {node, is_flat ? 0 : depth, has_children && !is_flat, self->is_folded[node]};
        if (!is_flat || fits(self->words, model->nodes[node].name)) {
            g_array_append_val(self->rows, row);
        }
        if (has_children && (is_flat || !row.is_folded)) {
            node = first_child[node];
            depth++;
            continue;
        }
        for (; next_sibling[node] == LB_NONE && depth > 0; depth--) {
            node = model->nodes[node].parent;
        }
        node = next_sibling[node];
    }
    g_free(first_child);
    g_free(next_sibling);
    tell_changes(self, before, is_new_model);
}

static bool take_model(StBoneRows *self) {
    const lb_model *model = st_session_shown(self->editor->session)->model;
    if (model == self->model) {
        return false;
    }
    lb_arena_retain(model->arena);
    lb_arena_release(self->model ? self->model->arena : NULL);
    self->model = model;
    g_free(self->is_folded);
    self->is_folded = g_new0(bool, (size_t)model->node_count + 1);
    return true;
}

static void follow(void *user, unsigned what) {
    (void)what;
    StBoneRows *self = user;
    const bool is_new_model = take_model(self);
    bool is_stale = is_new_model;
    const int32_t active = st_active_bone(self->editor->choice);
    if (active != self->active && active != LB_NONE) {
        for (int32_t node = self->model->nodes[active].parent; node != LB_NONE;
             node = self->model->nodes[node].parent) {
            is_stale |= self->is_folded[node];
            self->is_folded[node] = false;
        }
    }
    self->active = active;
    if (is_stale) {
        list_rows(self, is_new_model);
    }
    if (self->rows->len > 0) {
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->rows->len);
    }
}

GtkSelectionModel *st_bone_rows_new(st_clip_editor *editor) {
    StBoneRows *self = g_object_new(st_bone_rows_get_type(), NULL);
    self->editor = editor;
    st_watch(editor->changes, ST_MODEL_CHANGED | ST_BONES_CHOSEN, follow, self, G_OBJECT(self));
    follow(self, 0);
    return GTK_SELECTION_MODEL(self);
}

const st_bone_row *st_bone_row_of(gpointer item) {
    return g_object_get_data(item, "row");
}

const lb_model *st_bone_rows_model(GtkSelectionModel *rows) {
    return ST_BONE_ROWS(rows)->model;
}

void st_search_bone_rows(GtkSelectionModel *rows, const char *text) {
    StBoneRows *self = ST_BONE_ROWS(rows);
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_strfreev(self->words);
    self->words = g_strstrip(folded)[0] ? g_strsplit(folded, " ", -1) : NULL;
    list_rows(self, false);
}

void st_fold_bone_row(GtkSelectionModel *rows, int32_t node, bool is_folded) {
    ST_BONE_ROWS(rows)->is_folded[node] = is_folded;
    list_rows(ST_BONE_ROWS(rows), false);
}

guint st_bone_row_position(GtkSelectionModel *rows, int32_t node) {
    const StBoneRows *self = ST_BONE_ROWS(rows);
    for (guint i = 0; i < self->rows->len; i++) {
        if (row_at(self, i)->node == node) {
            return i;
        }
    }
    return GTK_INVALID_LIST_POSITION;
}
