// Files that are dropped on the window.
#ifndef ST_SHELL_DROP_H
#define ST_SHELL_DROP_H

#include <gtk/gtk.h>

void st_accept_drops(GtkWidget *widget);

/// Browses a folder, or opens FILE or FILE#CLIP.
void st_open_anything(const char *reference);

#endif
