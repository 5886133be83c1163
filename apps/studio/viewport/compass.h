// The world's axes in a viewport's corner. A click on one looks along it.
#ifndef ST_VIEWPORT_COMPASS_H
#define ST_VIEWPORT_COMPASS_H

#include "viewport/viewport.h"

/// The sides of a character that faces +Z.
typedef enum st_viewpoint {
    ST_FROM_LEFT,
    ST_FROM_TOP,
    ST_FROM_FRONT,
    ST_FROM_RIGHT,
    ST_FROM_BOTTOM,
    ST_FROM_BACK,
    ST_FROM_CORNER
} st_viewpoint;

void st_look_from(GtkWidget *viewport, st_viewpoint viewpoint);

void st_add_compass(GtkWidget *viewport);

#endif
