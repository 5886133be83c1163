// A number with its unit: click to type it, drag sideways to change it, or step it with Up and Down.
#ifndef ST_WIDGETS_NUMBER_H
#define ST_WIDGETS_NUMBER_H

#include "widgets/field_text.h"

#include <gtk/gtk.h>

typedef struct st_number_def {
    /// `amount` is valid, and in the unit shown. `is_final` is false during a drag.
    void (*changed)(void *user, double amount, bool is_final);
    /// The user has emptied it. With NULL, that is refused.
    void (*cleared)(void *user);
    void *user;
} st_number_def;

/// Returns a GtkEntry. Show an amount before it is used.
GtkWidget *st_number_new(const st_number_def *def);

/// One that is not given shows its placeholder, and a drag starts from `amount`.
void st_number_show(GtkWidget *entry, const st_measure *measure, double amount, bool is_given);

#endif
