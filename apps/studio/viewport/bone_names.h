// Bones' names, written beside their joints.
#ifndef ST_VIEWPORT_BONE_NAMES_H
#define ST_VIEWPORT_BONE_NAMES_H

#include "viewport/skeleton.h"

#include <gtk/gtk.h>

/// A name that would cover another is left out, and those of chosen bones go first. `widget` gives the font.
void st_draw_bone_names(GtkWidget *widget, cairo_t *cairo, const st_lens *lens, const st_skeleton *skeleton);

#endif
