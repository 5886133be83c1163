// Running actions from the keyboard.
#ifndef ST_SHELL_KEYS_H
#define ST_SHELL_KEYS_H

#include <gtk/gtk.h>

void st_attach_keys(GtkWidget *window);

#endif
