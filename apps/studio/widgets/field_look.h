// How a form shows one field, where its table does not say enough. It needs no display.
#ifndef ST_WIDGETS_FIELD_LOOK_H
#define ST_WIDGETS_FIELD_LOOK_H

#include "core/fields.h"

#include <string.h>

/// Zero keeps what the form would do.
typedef struct st_field_look {
    /// The field's name, in the table or any inner one.
    const char *name;
    const char *label;
    /// Stands in an empty text, or for an optional value that is not given.
    const char *placeholder;
    /// What a drag or an arrow key adds to a number, in the unit shown.
    double step;
    /// Where these differ, a slider under the number spans them. They lie within its range.
    double slider_low, slider_high;
} st_field_look;

/// `looks` ends in a zeroed look, and may be NULL. The result is never NULL.
static inline const st_field_look *st_find_look(const st_field_look *looks, const lb_field *field) {
    static const st_field_look plain = {0};
    while (looks && looks->name && strcmp(looks->name, field->name) != 0) {
        looks++;
    }
    return looks && looks->name ? looks : &plain;
}

#endif
