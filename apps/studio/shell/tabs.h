// The open documents, one to a tab.
#ifndef ST_SHELL_TABS_H
#define ST_SHELL_TABS_H

#include "session/files.h"
#include "shell/layout.h"

#include <adwaita.h>

/// `changed` is called when another page becomes current, a title changes, or a file fails to open.
AdwTabView *st_create_tabs(void (*changed)(void));

/// NULL with no tab open.
st_page *st_current_page(void);

/// The open pages in turn, from 0. NULL past the last.
st_page *st_page_at(int index);

/// The current page. Where there is none, it says so and returns NULL.
st_page *st_need_page(void);

/// Opens FILE or FILE#CLIP, or goes to its tab if it has one.
void st_open_in_tab(const char *reference);
bool st_is_opening_file(void);

/// As st_show_session(), but takes the place of a tab of the same file in which nothing has been done.
void st_show_recovered(void *unused, st_session *session);

/// Goes that many tabs along, and wraps.
void st_step_tab(int steps);

/// These ask about unsaved work. The second asks about every tab before it closes any.
void st_close_current_tab(void);
void st_close_all_tabs(st_finished *finished, void *user);

#endif
