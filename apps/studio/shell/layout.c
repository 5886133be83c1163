#include "shell/layout.h"

#include "shell/actions.h"
#include "shell/kinds.h"
#include "shell/split.h"

enum {
    SIDE_WIDTH = 280,
    BOTTOM_HEIGHT = 270
};

static GSList *closed;

static GtkWidget *create_middle(const st_page *page) {
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    if (page->kind->create_toolbar) {
        GtkWidget *toolbar = page->kind->create_toolbar(page->editor);
        gtk_widget_add_css_class(toolbar, "page-toolbar");
        // It scrolls, so that it never makes the window wider.
        gtk_box_append(GTK_BOX(column), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", toolbar, "hscrollbar-policy",
                                                     GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, NULL));
    }
    GtkWidget *middle = page->kind->create_middle(page->editor);
    gtk_widget_set_vexpand(middle, TRUE);
    gtk_box_append(GTK_BOX(column), middle);
    return column;
}

static GtkWidget *create_upper(st_page *page) {
    st_sidebar *left = &page->sides[ST_LEFT_SIDE], *right = &page->sides[ST_RIGHT_SIDE];
    GtkWidget *middle = create_middle(page);
    st_sidebar_init(left, ST_LEFT_SIDE, page->kind->panels, page->editor);
    st_sidebar_init(right, ST_RIGHT_SIDE, page->kind->panels, page->editor);
    middle = st_split(middle, right->pane, GTK_POS_RIGHT, "right-width", SIDE_WIDTH);
    middle = st_split(middle, left->pane, GTK_POS_LEFT, "left-width", SIDE_WIDTH);
    GtkWidget *upper = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(upper), left->rail);
    gtk_box_append(GTK_BOX(upper), middle);
    gtk_box_append(GTK_BOX(upper), right->rail);
    return upper;
}

static void lay_out(st_page *page) {
    page->root = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_widget_add_css_class(page->root, "page");
    g_object_set_data(G_OBJECT(page->root), "st-page", page);
    GtkWidget *body = create_upper(page);
    if (page->kind->create_bottom) {
        page->bottom = page->kind->create_bottom(page->editor);
        body = st_split(body, page->bottom, GTK_POS_BOTTOM, "bottom-height", BOTTOM_HEIGHT);
    }
    gtk_widget_set_vexpand(body, TRUE);
    gtk_box_append(GTK_BOX(page->root), body);
}

st_page *st_page_new(st_session *session) {
    const st_page_kind *const *kind = st_page_kinds;
    while (*kind && !(*kind)->takes(st_session_document(session))) {
        kind++;
    }
    if (!*kind) {
        return NULL;
    }
    st_page *page = g_new0(st_page, 1);
    page->kind = *kind;
    page->session = session;
    page->editor = page->kind->create_editor(session);
    st_offer_actions(page->kind, page->editor);
    lay_out(page);
    return page;
}

st_page *st_page_of(GtkWidget *root) {
    return g_object_get_data(G_OBJECT(root), "st-page");
}

static void free_page(gpointer data) {
    st_page *page = data;
    g_object_run_dispose(G_OBJECT(page->root));
    g_object_unref(page->root);
    page->kind->destroy_editor(page->editor);
    st_session_free(page->session);
    g_free(page);
}

void st_free_closed_pages(void) {
    g_slist_free_full(g_steal_pointer(&closed), free_page);
}

static gboolean free_when_idle(gpointer unused) {
    (void)unused;
    st_free_closed_pages();
    return G_SOURCE_REMOVE;
}

void st_page_close(st_page *page) {
    closed = g_slist_prepend(closed, page);
    g_idle_add(free_when_idle, NULL);
}
