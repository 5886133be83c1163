// A drawing area with the pointer's gestures, as the timeline's canvases need them.
#ifndef ST_TIMELINE_CANVAS_H
#define ST_TIMELINE_CANVAS_H

#include "timeline/paint.h"
#include "widgets/pieces.h"

typedef struct st_touch {
    double x, y;
    GdkModifierType modifiers;
} st_touch;

typedef enum st_release {
    ST_CLICKED,
    ST_DROPPED,
    /// By Escape, or by the loss of the pointer.
    ST_CANCELLED
} st_release;

/// Every function is given `user`, and all but the last three are needed.
typedef struct st_canvas_def {
    const char *name;
    void *user;
    /// It is drawn again after these changes, and after the settings'.
    st_changes *changes;
    unsigned redraw_on;
    void (*paint)(void *user, const st_painter *painter);
    st_describer *describe;
    /// The name of the pointer's shape at a point, or NULL.
    const char *(*cursor)(void *user, double x, double y);
    /// The primary button. `drag` begins once the pointer has moved a little.
    void (*press)(void *user, st_touch touch);
    void (*drag)(void *user, st_touch touch);
    void (*release)(void *user, st_release how);
    /// Follows the second release, so that a drag may begin soon after a click.
    void (*double_click)(void *user, st_touch touch);
    void (*menu)(void *user, st_touch touch);
    GDestroyNotify destroy;
} st_canvas_def;

GtkWidget *st_canvas_new(const st_canvas_def *def);

#endif
