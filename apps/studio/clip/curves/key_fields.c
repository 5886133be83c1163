#include "clip/curves/key_fields.h"

#include "author/edit/keys/typed_value.h"
#include "author/keying/draft.h"
#include "author/keying/handles.h"

enum {
    FRAME,
    TIME,
    NUMBER,
    LENGTH,
    ANGLE,
    ANGLES,
    ON,
    REFERENCE,
    INTERPOLATION,
    TANGENTS,
    IN_SLOPE,
    OUT_SLOPE,
    IN_RATES,
    OUT_RATES,
    IN_WEIGHT,
    OUT_WEIGHT,
    BEFORE,
    AFTER
};

static const char *const tangent_names[] = {"smooth", "auto", "clamped-auto", "flat", "linear", "broken", NULL};

static const lb_field key_fields[] = {
    [FRAME] = {LB_FIELD(st_key_fields, frame, MOMENT), .initial = "0f", .help = "The key's time, in frames."},
    [TIME] = {LB_FIELD(st_key_fields, time, DOUBLE), .unit = LB_UNIT_SECONDS, .help = "The key's time, in seconds."},
    [NUMBER] = {LB_FIELD(st_key_fields, number, DOUBLE), .help = "The key's value."},
    [LENGTH] = {LB_FIELD(st_key_fields, length, DOUBLE), .unit = LB_UNIT_METRES, .help = "The key's value."},
    [ANGLE] = {LB_FIELD(st_key_fields, angle, DOUBLE), .unit = LB_UNIT_ANGLE, .help = "The key's value."},
    [ANGLES] = {LB_FIELD(st_key_fields, angles, VEC3), .unit = LB_UNIT_ANGLE,
                .help = "The key's rotation, as angles that apply in the order Z, X, Y."},
    [ON] = {LB_FIELD(st_key_fields, on, BOOL), .help = "Whether the switch is on from this key."},
    [REFERENCE] = {LB_FIELD(st_key_fields, reference, STRING),
                   .help = "What is referred to from this key. Pick one from the file or its folder, or type another."},
    [INTERPOLATION] = {LB_FIELD(st_key_fields, interpolation, CHOICE), .choices = lb_typed_segment_names,
                       .help = "How the value gets to the next key."},
    [TANGENTS] = {LB_FIELD(st_key_fields, tangents, CHOICE), .choices = tangent_names,
                  .help = "Smooth has one slope and broken two, set by hand. The rest follow the keys."},
    [IN_SLOPE] = {LB_FIELD(st_key_fields, in_slope, DOUBLE),
                  .help = "How fast the value arrives, in its unit a second."},
    [OUT_SLOPE] = {LB_FIELD(st_key_fields, out_slope, DOUBLE),
                   .help = "How fast the value leaves, in its unit a second."},
    [IN_RATES] = {LB_FIELD(st_key_fields, in_rates, VEC3), .unit = LB_UNIT_ANGLE,
                  .help = "How fast it turns about its own axes as it arrives, in degrees a second."},
    [OUT_RATES] = {LB_FIELD(st_key_fields, out_rates, VEC3), .unit = LB_UNIT_ANGLE,
                   .help = "How fast it turns about its own axes as it leaves, in degrees a second."},
    [IN_WEIGHT] = {LB_FIELD(st_key_fields, in_weight, DOUBLE), .high = 1,
                   .help = "How far the handle reaches toward the key before. A third is neutral."},
    [OUT_WEIGHT] = {LB_FIELD(st_key_fields, out_weight, DOUBLE), .high = 1,
                    .help = "How far the handle reaches toward the key after. A third is neutral."},
    [BEFORE] = {LB_FIELD(st_key_fields, before, CHOICE), .choices = lb_typed_extrapolation_names,
                .help = "What the curve does before its first key."},
    [AFTER] = {LB_FIELD(st_key_fields, after, CHOICE), .choices = lb_typed_extrapolation_names,
               .help = "What the curve does after its last key."},
};

const lb_table st_key_table = LB_TABLE("key", st_key_fields, key_fields, "A key.");

static unsigned read_value(const lb_track *track, lb_key key, st_key_fields *fields) {
    double angles[3] = {0};
    fields->number = fields->length = fields->angle = key.value;
    fields->on = key.value != 0;
    switch (track->type) {
    case LB_TRACK_QUATERNION:
        lb_euler_follow(angles, lb_track_rotation(track, key.time), LB_TYPED_EULER_ORDER);
        fields->angles = (lb_vec3){(float)angles[0], (float)angles[1], (float)angles[2]};
        return 1u << ANGLES;
    case LB_TRACK_REFERENCE:
        fields->reference = track->references[(int32_t)key.value];
        return 1u << REFERENCE;
    case LB_TRACK_SWITCH:
        return 1u << ON;
    default:
        return 1u << (track->type == LB_TRACK_EULER ? ANGLE : lb_track_unit(track) == LB_UNIT_METRES ? LENGTH : NUMBER);
    }
}

static unsigned read_tangents(const lb_track *track, const lb_keys *keys, int32_t index, st_key_fields *fields) {
    const lb_key key = lb_keys_at(keys, index);
    lb_handle in = {0}, out = {0};
    const bool has_in = lb_key_handle(keys, index, false, &in), has_out = lb_key_handle(keys, index, true, &out);
    const bool is_quaternion = track->type == LB_TRACK_QUATERNION;
    unsigned in_mode = has_in && lb_keys_at(keys, index - 1).shape.segment == LB_SEGMENT_LINEAR ? LB_TANGENT_LINEAR
                                                                                                : key.shape.in_mode;
    unsigned out_mode = key.shape.segment == LB_SEGMENT_LINEAR ? LB_TANGENT_LINEAR : key.shape.out_mode;
    unsigned mode = has_out ? out_mode : in_mode;
    bool is_broken = (has_in && has_out && in_mode != out_mode) || (mode == LB_TANGENT_FREE && key.shape.broken);
    fields->interpolation = (lb_segment)key.shape.segment;
    fields->tangents = is_broken ? ST_TANGENTS_BROKEN : (st_tangents)mode;
    fields->in_slope = in.slope * st_shown_factor(track);
    fields->out_slope = out.slope * st_shown_factor(track);
    fields->in_weight = in.weight;
    fields->out_weight = out.weight;
    if (is_quaternion) {
        fields->in_rates = lb_key_turn_rates(track, key.time, false);
        fields->out_rates = lb_key_turn_rates(track, key.time, true);
    }
    return 1u << INTERPOLATION | (unsigned)(has_in || has_out) << TANGENTS |
           (unsigned)has_in << (is_quaternion ? IN_RATES : IN_SLOPE) |
           (unsigned)has_out << (is_quaternion ? OUT_RATES : OUT_SLOPE) | (unsigned)in.is_weighted << IN_WEIGHT |
           (unsigned)out.is_weighted << OUT_WEIGHT;
}

unsigned st_read_key(const lb_doc_clip *clip, st_curve curve, int32_t index, st_key_fields *fields) {
    const lb_track *track = &clip->tracks[curve.track];
    const lb_keys *keys = st_keys_of(clip, curve);
    const lb_key key = lb_keys_at(keys, index);
    double frame = key.time * clip->frame_rate;
    frame = lb_is_at(key.time, round(frame) / clip->frame_rate) ? round(frame) : frame;
    *fields = (st_key_fields){{frame, true}, key.time, .reference = "", .before = keys->before, .after = keys->after};
    return 1u << FRAME | 1u << TIME | read_value(track, key, fields) |
           (lb_track_is_discrete(track) ? 0 : read_tangents(track, keys, index, fields)) |
           (unsigned)(index == 0) << BEFORE | (unsigned)(index == keys->count - 1) << AFTER;
}

static void set_angles(st_edit *edit, const char *flag, lb_vec3 angles) {
    const double radians = lb_unit_factor(LB_UNIT_ANGLE);
    st_edit_set(edit, flag, "%.9g,%.9g,%.9g", angles.x / radians, angles.y / radians, angles.z / radians);
}

static void set_value(st_edit *edit, ptrdiff_t which, const st_key_fields *fields) {
    if (which == ANGLES) {
        set_angles(edit, "value", fields->angles);
    } else if (which == ON || which == REFERENCE) {
        st_edit_set(edit, "value", "%s", which == REFERENCE ? fields->reference : fields->on ? "on" : "off");
    } else {
        st_edit_set(edit, "value", "%.17g",
                    which == ANGLE    ? fields->angle / lb_unit_factor(LB_UNIT_ANGLE)
                    : which == LENGTH ? fields->length
                                      : fields->number);
    }
}

static void set_tangent(st_edit *edit, ptrdiff_t which, const st_key_fields *fields, bool is_broken) {
    bool is_out = which == OUT_SLOPE || which == OUT_RATES || which == OUT_WEIGHT;
    if (which == TANGENTS) {
        st_edit_set(edit, "mode", "%s", tangent_names[fields->tangents]);
        return;
    }
    st_edit_set(edit, "side", "%s", !is_broken && which < IN_WEIGHT ? "both" : is_out ? "out" : "in");
    if (which >= IN_WEIGHT) {
        st_edit_set(edit, "weight", "%.17g", is_out ? fields->out_weight : fields->in_weight);
    } else if (which >= IN_RATES) {
        set_angles(edit, "slope", is_out ? fields->out_rates : fields->in_rates);
    } else {
        st_edit_set(edit, "slope", "%.17g", is_out ? fields->out_slope : fields->in_slope);
    }
}

st_edit *st_key_field_edit(const lb_doc_clip *clip, st_curve curve, int32_t index, const lb_field *field,
                           const st_key_fields *fields, double *landing) {
    const ptrdiff_t which = field - key_fields;
    const lb_key key = lb_keys_at(st_keys_of(clip, curve), index);
    st_edit *edit = NULL;
    *landing = which == FRAME  ? lb_moment_seconds(fields->frame, clip->frame_rate)
               : which == TIME ? fields->time
                               : key.time;
    if (which <= TIME) {
        edit = st_key_edit(clip, curve, key.time, "Move Key", "move-keys");
        st_edit_set(edit, "by", "%.17g", *landing - key.time);
    } else if (which <= REFERENCE) {
        edit = st_key_edit(clip, curve, key.time, "Set Key", "set-keys");
        set_value(edit, which, fields);
    } else if (which == INTERPOLATION) {
        edit = st_key_edit(clip, curve, key.time, "Set Interpolation", "set-interpolation");
        st_edit_set(edit, "type", "%s", lb_typed_segment_names[fields->interpolation]);
    } else if (which < BEFORE) {
        edit = st_key_edit(clip, curve, key.time, "Set Tangents", "set-tangents");
        set_tangent(edit, which, fields, key.shape.broken);
    } else {
        edit = st_edit_new("Set Extrapolation");
        st_edit_add(edit, "set-extrapolation");
        st_edit_curve(edit, clip, curve);
        st_edit_set(edit, field->name, "%s",
                    lb_typed_extrapolation_names[which == BEFORE ? fields->before : fields->after]);
    }
    return edit;
}
