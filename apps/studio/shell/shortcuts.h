// The window that lists every key, and what the mouse does.
#ifndef ST_SHELL_SHORTCUTS_H
#define ST_SHELL_SHORTCUTS_H

void st_show_shortcuts(void);

#endif
