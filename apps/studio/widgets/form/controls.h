// Inside a form: the control for each type of field. Each is named, and shows its value at the next refresh.
#ifndef ST_WIDGETS_FORM_CONTROLS_H
#define ST_WIDGETS_FORM_CONTROLS_H

#include "widgets/form/slot.h"

/// For a whole number, a real one or a moment.
GtkWidget *st_number_control(const st_slot *place);
GtkWidget *st_slider_control(const st_slot *place);

/// For a vector, a matrix, or a quaternion, which is shown as angles.
GtkWidget *st_vector_control(const st_slot *place);

GtkWidget *st_switch_control(const st_slot *place);

/// For a choice, or an optional switch.
GtkWidget *st_choice_control(const st_slot *place);

/// A check button that says whether an optional value is given.
GtkWidget *st_given_control(const st_slot *place);

GtkWidget *st_text_control(const st_slot *place);

/// For bytes and curves, which are told of and not edited.
GtkWidget *st_summary_control(const st_slot *place);

/// Gives a control its slot's label as a name, with `part` after it unless that is NULL, and its field's help.
GtkWidget *st_name_control(const st_slot *slot, const char *part);

#endif
