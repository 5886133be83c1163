// Widgets made from a field table: a labelled row for each field, with its unit, range and help.
#ifndef ST_WIDGETS_FORM_H
#define ST_WIDGETS_FORM_H

#include "widgets/field_look.h"

#include <gtk/gtk.h>

typedef struct st_form_def {
    const lb_table *table;
    /// The fields to show, in order, ending in NULL. NULL shows all.
    const char *const *fields;
    /// The user has set `field`, or something inside it, to a valid value in `object`, which is the form's own copy.
    /// `is_final` is false while a slider or a number is still being dragged.
    void (*changed)(void *user, const lb_field *field, const void *object, bool is_final);
    /// Names to offer for a string, as a vector that the form frees, or NULL for none. May be NULL.
    char **(*suggest)(void *user, const lb_field *field);
    void *user;
    /// Ends in a zeroed look, and outlives the form, as the table does. May be NULL.
    const st_field_look *looks;
} st_form_def;

/// Starts from the table's defaults.
GtkWidget *st_form_new(const st_form_def *def);

/// The same for a wide window: each field's help stands under its label.
GtkWidget *st_roomy_form_new(const st_form_def *def);

/// Shows a copy of `object`, and does not call `changed`. A row that is being typed in is left alone.
void st_form_show(GtkWidget *form, const void *object);

/// The form's copy, valid until it next changes.
const void *st_form_object(GtkWidget *form);

/// Hides or shows the rows of one of the table's own fields.
void st_form_reveal(GtkWidget *form, const char *field, bool is_shown);

/// The rate at which moments in frames are read and shown.
void st_form_set_frame_rate(GtkWidget *form, double frame_rate);

#endif
