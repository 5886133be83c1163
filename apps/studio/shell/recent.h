// The files that were open lately, as a menu and as a list of buttons.
#ifndef ST_SHELL_RECENT_H
#define ST_SHELL_RECENT_H

#include <gtk/gtk.h>

/// Lets both of those open files from inside the window.
void st_attach_recent_files(GtkWidget *window);

/// Puts a file first, and brings the menu up to date. NULL forgets them all.
void st_note_recent_file(const char *path);

/// It stays up to date. Do not free it.
GMenuModel *st_recent_menu(void);

/// It is brought up to date whenever it comes on show, and is empty with no recent files.
GtkWidget *st_recent_list(void);

#endif
