// What the window shows with no document open.
#ifndef ST_SHELL_START_H
#define ST_SHELL_START_H

#include <gtk/gtk.h>

GtkWidget *st_create_start_page(void);

#endif
