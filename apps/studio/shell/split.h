// A pane beside the main one, whose size the user drags and the window remembers.
#ifndef ST_SHELL_SPLIT_H
#define ST_SHELL_SPLIT_H

#include <gtk/gtk.h>

/// `name` is static, and names the size in the window's state. `size` is its first size.
GtkWidget *st_split(GtkWidget *middle, GtkWidget *pane, GtkPositionType place, const char *name, int size);

#endif
