// A page: a session, its editor, and the editor's widgets laid out for a tab.
#ifndef ST_SHELL_LAYOUT_H
#define ST_SHELL_LAYOUT_H

#include "shell/side.h"

typedef struct st_page {
    const st_page_kind *kind;
    st_session *session;
    void *editor;
    /// `bottom` may be NULL.
    GtkWidget *root, *bottom;
    /// By st_side.
    st_sidebar sides[2];
} st_page;

/// Takes the session, and puts the page's actions on offer. NULL, with the session left to the caller, if no kind of
/// page takes its document.
st_page *st_page_new(st_session *session);

/// The page whose `root` this is.
st_page *st_page_of(GtkWidget *root);

/// Frees the editor and the session once the widgets, which must be leaving the window, have gone.
void st_page_close(st_page *page);

/// Does that now for every closed page.
void st_free_closed_pages(void);

#endif
