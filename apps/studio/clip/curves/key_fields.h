// One key as the fields of a form, and the edit that a change to each makes. It needs no display.
#ifndef ST_CLIP_CURVES_KEY_FIELDS_H
#define ST_CLIP_CURVES_KEY_FIELDS_H

#include "clip/curves/in_hand.h"

/// The first five are those of lb_tangent_mode.
typedef enum st_tangents {
    ST_TANGENTS_SMOOTH = LB_TANGENT_FREE,
    ST_TANGENTS_BROKEN = LB_TANGENT_MODE_COUNT
} st_tangents;

typedef struct st_key_fields {
    lb_moment frame;
    double time;
    /// The value is the one of these that suits the track.
    double number, length, angle;
    lb_vec3 angles;
    bool on;
    const char *reference;
    lb_segment interpolation;
    st_tangents tangents;
    /// In the units that are typed, a second. A quaternion has rates of turn instead.
    double in_slope, out_slope;
    lb_vec3 in_rates, out_rates;
    double in_weight, out_weight;
    lb_extrapolation before, after;
} st_key_fields;

extern const lb_table st_key_table;

/// Reads a key of a curve that is present. Returns the fields that apply to it, as bits by their place in the table.
unsigned st_read_key(const lb_doc_clip *clip, st_curve curve, int32_t index, st_key_fields *fields);

/// The edit that gives the key that field's value. `landing` gets the time that the key will then have.
st_edit *st_key_field_edit(const lb_doc_clip *clip, st_curve curve, int32_t index, const lb_field *field,
                           const st_key_fields *fields, double *landing);

#endif
