// One side of a page: a rail of icons, and the one panel that is open.
#ifndef ST_SHELL_SIDE_H
#define ST_SHELL_SIDE_H

#include "shell/page.h"

typedef struct st_sidebar {
    GtkWidget *rail, *pane, *title, *stack;
    void *editor;
    /// The panel on show, or the last one if the side is collapsed.
    const st_panel *open;
    st_side side;
} st_sidebar;

/// Makes `rail` and `pane` for the caller to place, and opens the panel that was open last.
void st_sidebar_init(st_sidebar *bar, st_side side, const st_panel *const *panels, void *editor);

/// NULL collapses it.
void st_sidebar_show(st_sidebar *bar, const st_panel *panel);
bool st_sidebar_is_open(const st_sidebar *bar);

#endif
