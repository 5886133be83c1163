// What the window remembers between runs. It needs no display.
#ifndef ST_SHELL_STATE_H
#define ST_SHELL_STATE_H

#include <glib.h>

/// `fallback` stands in for a value that is missing, damaged or outside `least` to `most`.
int st_recall_number(const char *name, int fallback, int least, int most);
void st_remember_number(const char *name, int value);

/// Any bytes, such as a path's. NULL if there is none. Free it.
char *st_recall_text(const char *name);
void st_remember_text(const char *name, const char *text);

/// The latest first. Free it with g_strfreev().
char **st_recent_files(void);
void st_add_recent_file(const char *path);
void st_clear_recent_files(void);

/// Writes what was remembered. The next call reads the file again.
void st_save_state(void);

#endif
