// Inside a form: controls laid out in rows, with inner structs and lists as sections.
#ifndef ST_WIDGETS_FORM_ROWS_H
#define ST_WIDGETS_FORM_ROWS_H

#include "widgets/form/slot.h"

/// A column with no margins.
GtkWidget *st_rows_new(void);

/// A label on a line of its own.
GtkWidget *st_field_label(const st_slot *place);

/// All the rows of one field, in one widget.
GtkWidget *st_field_rows(const st_slot *place);

/// One value with no label beside it. A struct is a section that opens, and is filled only then.
GtkWidget *st_value_control(const st_slot *place);

/// A list, a page at a time, with buttons to add, move and remove items.
GtkWidget *st_list_rows(const st_slot *place);

#endif
