// The pieces that panels are built from, so that all look alike.
#ifndef ST_WIDGETS_PIECES_H
#define ST_WIDGETS_PIECES_H

#include <gtk/gtk.h>
#include <stdbool.h>

/// A panel's column, with its margins and spacing.
GtkWidget *st_column(void);

/// Plain text from the left, which may be broken UTF-8. A label is cut short, and a paragraph wraps to the width that
/// it is given. `style` is a CSS class, or NULL.
GtkWidget *st_label(const char *text, const char *style);
GtkWidget *st_paragraph(const char *text, const char *style);

/// Appends a heading to a column.
void st_add_heading(GtkWidget *column, const char *title);

/// Appends a label and a control, and names the control after it.
void st_add_row(GtkWidget *column, const char *label, const char *help, GtkWidget *control);

/// The same for a control, or a box of them, that has its own name.
void st_add_named_row(GtkWidget *column, const char *label, const char *help, GtkWidget *control);

/// Appends buttons for these actions, two to a line. `names` ends in NULL.
void st_add_buttons(GtkWidget *column, const char *const *names);

/// Dim, wrapping text: what to do where there is nothing to show.
GtkWidget *st_hint(const char *text);

/// Gives a control its accessible name and its tooltip. Returns it.
GtkWidget *st_named(GtkWidget *widget, const char *name, const char *help);

/// Writes what lies at a point of a canvas, such as "Key of LeftArm rotation.x at 12f". False for nothing.
typedef bool st_describer(void *user, double x, double y, char *text, size_t capacity);

/// Has the describer give a canvas its tooltips. It is called often, and must be quick.
void st_describe_with(GtkWidget *canvas, st_describer *describer, void *user);

/// Asks a canvas's describer. False for a widget that has none.
bool st_describe(GtkWidget *canvas, double x, double y, char *text, size_t capacity);

#endif
