// The line at the foot of the window: the last message, the list of all, and the progress of long work.
#ifndef ST_SHELL_STATUS_H
#define ST_SHELL_STATUS_H

#include <gtk/gtk.h>

/// The window is the messenger for as long as this lives.
GtkWidget *st_create_status_bar(void);

void st_show_messages(void);

#endif
