#include "widgets/row_list.h"

#include "widgets/pieces.h"

G_DECLARE_FINAL_TYPE(StRows, st_rows, ST, ROWS, GObject)

struct _StRows { // NOLINT(bugprone-reserved-identifier): GObject's macros spell it so.
    GObject parent;
    st_row_list_def def;
    guint count;
    /// The GtkListItems that show a row.
    GHashTable *bound;
};

static GType item_type(GListModel *model) {
    (void)model;
    return G_TYPE_OBJECT;
}

static guint item_count(GListModel *model) {
    return ST_ROWS(model)->count;
}

static void *item_at(GListModel *model, guint row) {
    return row < ST_ROWS(model)->count ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static gboolean is_selected(GtkSelectionModel *model, guint row) {
    const StRows *rows = ST_ROWS(model);
    return row < rows->count && rows->def.is_selected(rows->def.user, row);
}

static void select_runs(const StRows *rows, const GtkBitset *set, bool is_on) {
    GtkBitsetIter at;
    guint row = 0;
    for (bool has_more = gtk_bitset_iter_init_first(&at, set, &row); has_more && row < rows->count;) {
        guint first = row, last = row;
        while ((has_more = gtk_bitset_iter_next(&at, &row)) && row == last + 1 && row < rows->count) {
            last = row;
        }
        rows->def.select(rows->def.user, first, last, is_on);
    }
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask) {
    const StRows *rows = ST_ROWS(model);
    GtkBitset *on = gtk_bitset_copy(mask), *off = gtk_bitset_copy(mask);
    gtk_bitset_intersect(on, selected);
    gtk_bitset_subtract(off, selected);
    if (gtk_bitset_get_size(mask) >= rows->count) {
        rows->def.select_none(rows->def.user);
    } else {
        select_runs(rows, off, false);
    }
    select_runs(rows, on, true);
    gtk_bitset_unref(on);
    gtk_bitset_unref(off);
    return TRUE;
}

static void init_list_model(GListModelInterface *model) {
    model->get_item_type = item_type;
    model->get_n_items = item_count;
    model->get_item = item_at;
}

static void init_selection_model(GtkSelectionModelInterface *model) {
    model->is_selected = is_selected;
    model->set_selection = set_selection;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr)
G_DEFINE_TYPE_WITH_CODE(StRows, st_rows, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_list_model)
                            G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, init_selection_model))

static void finalize(GObject *object) {
    g_hash_table_unref(ST_ROWS(object)->bound);
    G_OBJECT_CLASS(st_rows_parent_class)->finalize(object);
}

static void st_rows_class_init(StRowsClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void st_rows_init(StRows *self) {
    self->bound = g_hash_table_new(NULL, NULL);
}

static void fill(const StRows *rows, GtkListItem *item) {
    if (gtk_list_item_get_position(item) < rows->count) {
        rows->def.fill(rows->def.user, gtk_list_item_get_position(item), gtk_list_item_get_child(item));
    }
}

static void bind_row(StRows *rows, GtkListItem *item) {
    if (!gtk_list_item_get_child(item)) {
        gtk_list_item_set_child(item, rows->def.create());
    }
    g_hash_table_add(rows->bound, item);
    fill(rows, item);
}

static void unbind_row(StRows *rows, GtkListItem *item) {
    g_hash_table_remove(rows->bound, item);
}

static void activate_row(StRows *rows, guint row) {
    if (rows->def.activate) {
        rows->def.activate(rows->def.user, row);
    }
}

GtkWidget *st_row_list_new(const st_row_list_def *def) {
    StRows *rows = g_object_new(st_rows_get_type(), NULL);
    rows->def = *def;
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_object(factory, "bind", G_CALLBACK(bind_row), rows, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(unbind_row), rows, G_CONNECT_SWAPPED);
    GtkWidget *view = st_named(gtk_list_view_new(GTK_SELECTION_MODEL(rows), factory), def->name, def->help);
    g_signal_connect_swapped(view, "activate", G_CALLBACK(activate_row), rows);
    gtk_widget_add_css_class(view, "row-list");
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "hscrollbar-policy", GTK_POLICY_NEVER, "has-frame",
                        TRUE, NULL);
}

static GtkListView *view_of(GtkWidget *list) {
    return GTK_LIST_VIEW(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(list)));
}

void st_row_list_refresh(GtkWidget *list, guint count) {
    StRows *rows = ST_ROWS(gtk_list_view_get_model(view_of(list)));
    guint before = rows->count, kept = MIN(before, count);
    rows->count = count;
    if (count != before) {
        g_list_model_items_changed(G_LIST_MODEL(rows), kept, before - kept, count - kept);
    }
    GHashTableIter at;
    g_hash_table_iter_init(&at, rows->bound);
    for (void *item; g_hash_table_iter_next(&at, &item, NULL);) {
        fill(rows, item);
    }
    if (count > 0) {
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(rows), 0, count);
    }
}

void st_row_list_reveal(GtkWidget *list, guint row) {
    gtk_widget_activate_action(GTK_WIDGET(view_of(list)), "list.scroll-to-item", "u", row);
}

void st_set_cell(GtkWidget *label, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (strcmp(valid, gtk_label_get_text(GTK_LABEL(label))) != 0) {
        gtk_label_set_text(GTK_LABEL(label), valid);
    }
}
