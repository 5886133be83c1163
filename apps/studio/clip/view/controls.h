// What lies over the clip editor's viewport: its toggles, and a notice where there is no model to show.
#ifndef ST_CLIP_VIEW_CONTROLS_H
#define ST_CLIP_VIEW_CONTROLS_H

#include "clip/editor.h"

#include <gtk/gtk.h>

void st_add_view_controls(GtkWidget *viewport, st_clip_editor *editor);

#endif
