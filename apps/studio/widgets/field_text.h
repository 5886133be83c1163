// Fields' names and numbers, as a form shows and reads them. It needs no display.
#ifndef ST_WIDGETS_FIELD_TEXT_H
#define ST_WIDGETS_FIELD_TEXT_H

#include "core/fields.h"

/// "smooth_heading" becomes "Smooth heading", and "xz" "XZ". Free it with g_free().
char *st_label_of(const char *name);

/// How a field's numbers are shown. A field keeps one unit, so that a bare number always means the same.
typedef struct st_measure {
    /// Follows the number, such as " mm".
    const char *suffix;
    /// The struct's value for one of those.
    double size;
    /// In the unit shown. The range is infinite where the field has none.
    double low, high, step;
    lb_unit unit;
    bool is_whole;
    /// For a moment, which is then measured in seconds: frames a second. Otherwise 0.
    double frame_rate;
    bool in_frames;
    /// Whether whole frames are spelled as the timeline spells them, which may be as a timecode.
    bool as_timeline;
} st_measure;

/// `frame_rate` and `in_frames` are for a moment.
st_measure st_measure_of(const lb_field *field, double frame_rate, bool in_frames);

#define ST_AMOUNT_CAPACITY 48

/// `amount` is in the unit shown.
void st_spell_amount(const st_measure *measure, double amount, char text[ST_AMOUNT_CAPACITY]);

/// Reads a number with a point or a comma, in the unit shown or with any suffix that a flag takes, and checks it.
bool st_read_amount(const st_measure *measure, const char *text, double *amount, lb_error *error);

/// `amount` after so many steps, on the steps' grid and within the range.
double st_step_amount(const st_measure *measure, double amount, double steps);

#endif
