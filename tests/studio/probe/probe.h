// A library that the harness preloads into the studio. It says what is on show and where; input comes from outside.
#ifndef LB_TESTS_STUDIO_PROBE_PROBE_H
#define LB_TESTS_STUDIO_PROBE_PROBE_H

#include <gtk/gtk.h>
#include <stdbool.h>

/// What a target names.
typedef struct probe_spot {
    GtkWidget *widget;
    graphene_point_t point;
    /// What a canvas says there, or empty.
    char description[512];
} probe_spot;

/// The widgets on show within `scope`, or in every window for NULL, in reading order.
GPtrArray *probe_widgets(GtkWidget *scope);
bool probe_find(const char *target, probe_spot *spot);

/// The dialog that takes the input, else the newest window. NULL if none is on show.
GtkWindow *probe_top_window(void);

/// These return text to free, or NULL for none.
char *probe_name(GtkWidget *widget);
char *probe_value(GtkWidget *widget);

void probe_list(GtkWidget *scope, GString *lines);
void probe_list_unlabelled(GString *lines);

/// A canvas is a widget that gives different tooltips at different points.
bool probe_is_canvas(GtkWidget *widget);

/// Valid until the next call. NULL for nothing.
const char *probe_describe(GtkWidget *canvas, int x, int y);
bool probe_find_on_canvas(GtkWidget *canvas, const char *pattern, probe_spot *spot);
void probe_list_canvas(GtkWidget *canvas, GString *lines);

/// Runs the main loop until the studio has nothing left to do.
void probe_settle(void);

#endif
