#include "curve_listing.h"

#include "author/edit/curve_choice.h"
#include "author/edit/keys/typed_value.h"
#include "author/keying/slopes.h"
#include "author/stretch.h"
#include "core/scalar.h"
#include "core/trig.h"
#include "io/json/writer.h"
#include "text.h"

#include <string.h>

/// One curve, with what its values are multiplied by to be as they are typed.
typedef struct listed_curve {
    const lb_doc_clip *clip;
    const lb_track *track;
    const lb_keys *keys;
    lb_intervals times;
    char name[LB_CURVE_NAME_CAPACITY];
    double factor;
} listed_curve;

typedef struct lister {
    lb_buffer *out;
    lb_json_writer json;
    lb_columns columns;
    bool with_keys;
} lister;

static const char *mode_name(uint8_t mode, bool is_broken) {
    static const char *const names[] = {"smooth", "auto", "clamped-auto", "flat", "linear"};
    return mode == LB_TANGENT_FREE && is_broken ? "broken" : names[mode];
}

static const char *unit_of(const lb_track *track) {
    return track->type == LB_TRACK_QUATERNION ? "" : lb_unit_name(lb_track_unit(track));
}

static void measure(const listed_curve *curve, double *low, double *high) {
    *low = INFINITY;
    *high = -INFINITY;
    for (int32_t r = 0; r < curve->keys->run_count; r++) {
        *low = lb_min(*low, curve->keys->runs[r].low * curve->factor);
        *high = lb_max(*high, curve->keys->runs[r].high * curve->factor);
    }
}

static const char *interpolation_of(const lb_keys *keys) {
    unsigned kinds = lb_keys_segment_kinds(keys);
    for (unsigned segment = 0; segment < LB_SEGMENT_COUNT; segment++) {
        if (kinds == 1u << segment) {
            return lb_typed_segment_names[segment];
        }
    }
    return kinds ? "mixed" : "none";
}

// A quaternion's key as the three angles that would set it.
static void typed_angles(const lb_track *track, double time, double degrees[3]) {
    memset(degrees, 0, 3 * sizeof *degrees);
    lb_euler_follow(degrees, lb_track_rotation(track, time), LB_TYPED_EULER_ORDER);
    for (int axis = 0; axis < 3; axis++) {
        degrees[axis] /= LB_RADIANS_PER_DEGREE;
    }
}

static void write_key_json(const listed_curve *curve, lb_key key, lb_json_writer *json) {
    lb_json_begin_object(json, LB_JSON_INLINE);
    lb_json_double(lb_json_key(json, "time"), key.time);
    lb_json_float(lb_json_key(json, "frame"), (float)(key.time * curve->clip->frame_rate));
    if (curve->track->type == LB_TRACK_REFERENCE) {
        lb_json_string(lb_json_key(json, "value"), curve->track->references[(int32_t)key.value]);
    } else {
        lb_json_float(lb_json_key(json, "value"), (float)(key.value * curve->factor));
    }
    if (curve->track->type == LB_TRACK_QUATERNION) {
        double degrees[3];
        typed_angles(curve->track, key.time, degrees);
        lb_json_begin_array(lb_json_key(json, "angles"), LB_JSON_INLINE);
        for (int axis = 0; axis < 3; axis++) {
            lb_json_float(json, (float)degrees[axis]);
        }
        lb_json_end_array(json);
    }
    lb_json_string(lb_json_key(json, "interpolation"), lb_typed_segment_names[key.shape.segment]);
    lb_json_float(lb_json_key(json, "in_slope"), (float)(key.shape.in_slope * curve->factor));
    lb_json_float(lb_json_key(json, "out_slope"), (float)(key.shape.out_slope * curve->factor));
    lb_json_float(lb_json_key(json, "in_weight"), key.shape.in_weight);
    lb_json_float(lb_json_key(json, "out_weight"), key.shape.out_weight);
    lb_json_string(lb_json_key(json, "in_mode"), mode_name(key.shape.in_mode, key.shape.broken));
    lb_json_string(lb_json_key(json, "out_mode"), mode_name(key.shape.out_mode, key.shape.broken));
    lb_json_end_object(json);
}

static void write_curve_json(const listed_curve *curve, lister *work) {
    lb_json_writer *json = &work->json;
    double low, high;
    measure(curve, &low, &high);
    lb_json_begin_object(json, work->with_keys ? LB_JSON_BLOCK : LB_JSON_INLINE);
    lb_json_string(lb_json_key(json, "name"), curve->name);
    lb_json_string(lb_json_key(json, "path"), curve->track->path);
    lb_json_string(lb_json_key(json, "property"), curve->track->property);
    lb_json_string(lb_json_key(json, "type"), lb_track_type_names[curve->track->type]);
    if (curve->track->type == LB_TRACK_EULER) {
        lb_json_string(lb_json_key(json, "order"), lb_euler_order_names[curve->track->order]);
    }
    lb_json_string(lb_json_key(json, "unit"), unit_of(curve->track));
    lb_json_int(lb_json_key(json, "key_count"), curve->keys->count);
    lb_json_float(lb_json_key(json, "low"), (float)low);
    lb_json_float(lb_json_key(json, "high"), (float)high);
    lb_json_string(lb_json_key(json, "interpolation"), interpolation_of(curve->keys));
    lb_json_string(lb_json_key(json, "before"), lb_typed_extrapolation_names[curve->keys->before]);
    lb_json_string(lb_json_key(json, "after"), lb_typed_extrapolation_names[curve->keys->after]);
    if (work->with_keys) {
        lb_json_begin_array(lb_json_key(json, "keys"), LB_JSON_BLOCK);
        for (int32_t i = 0; i < curve->keys->count; i++) {
            if (lb_intervals_contain(curve->times, lb_keys_at(curve->keys, i).time)) {
                write_key_json(curve, lb_keys_at(curve->keys, i), json);
            }
        }
        lb_json_end_array(json);
    }
    lb_json_end_object(json);
}

static void add_curve_row(const listed_curve *curve, lister *work) {
    lb_columns *columns = &work->columns;
    const lb_track *track = curve->track;
    double low, high;
    measure(curve, &low, &high);
    lb_columns_add(columns, "%s", curve->name);
    lb_columns_add(columns, "%s %s", lb_track_type_names[track->type],
                   track->type == LB_TRACK_EULER ? lb_euler_order_names[track->order] : "");
    lb_columns_add(columns, "%d", curve->keys->count);
    lb_columns_add(columns, "%s", interpolation_of(curve->keys));
    lb_columns_add(columns, "%s", lb_number_phrase(low, 4).text);
    lb_columns_add(columns, "%s", lb_number_phrase(high, 4).text);
    lb_columns_add(columns, "%s", unit_of(track));
    bool holds = curve->keys->before == LB_EXTRAPOLATE_HOLD && curve->keys->after == LB_EXTRAPOLATE_HOLD;
    lb_columns_add(columns, "%s%s%s", lb_typed_extrapolation_names[curve->keys->before], holds ? "" : ", ",
                   holds ? "" : lb_typed_extrapolation_names[curve->keys->after]);
}

// `segment` is the one that the tangent belongs to.
static void add_tangent(lb_columns *columns, uint8_t segment, double slope, float weight, const char *mode) {
    if (segment == LB_SEGMENT_WEIGHTED) {
        lb_columns_add(columns, "%s %s, weight %.3g", lb_number_phrase(slope, 4).text, mode, (double)weight);
    } else if (segment == LB_SEGMENT_HERMITE) {
        lb_columns_add(columns, "%s %s", lb_number_phrase(slope, 4).text, mode);
    } else {
        lb_columns_add(columns, "%s", "");
    }
}

static void add_value(const listed_curve *curve, lb_key key, lb_columns *columns) {
    const lb_track *track = curve->track;
    if (track->type == LB_TRACK_QUATERNION) {
        double degrees[3];
        typed_angles(track, key.time, degrees);
        lb_columns_add(columns, "%s (%s,%s,%s)", lb_number_phrase(key.value, 5).text,
                       lb_number_phrase(degrees[0], 2).text, lb_number_phrase(degrees[1], 2).text,
                       lb_number_phrase(degrees[2], 2).text);
    } else if (lb_track_is_discrete(track)) {
        lb_columns_add(columns, "%s",
                       track->type == LB_TRACK_REFERENCE ? track->references[(int32_t)key.value]
                       : key.value > 0                   ? "on"
                                                         : "off");
    } else {
        lb_columns_add(columns, "%s", lb_number_phrase(key.value * curve->factor, 5).text);
    }
}

static void write_keys_text(const listed_curve *curve, lister *work) {
    const char *unit = curve->track->type == LB_TRACK_QUATERNION ? "the rotation in degrees" : unit_of(curve->track);
    lb_buffer_append_string(work->out, "\n");
    lb_write_line(work->out, unit[0] ? "%s (%s)" : "%s%s", curve->name, unit);
    lb_columns columns = lb_columns_make("rrrlll", "Frame|Time|Value|Then|In|Out");
    uint8_t arriving = LB_SEGMENT_HOLD;
    for (int32_t i = 0; i < curve->keys->count; i++) {
        lb_key key = lb_keys_at(curve->keys, i);
        const lb_key_shape *shape = &key.shape;
        bool is_last = i + 1 == curve->keys->count;
        if (lb_intervals_contain(curve->times, key.time)) {
            lb_columns_add(&columns, "%sf", lb_number_phrase(key.time * curve->clip->frame_rate, 3).text);
            lb_columns_add(&columns, "%.4f s", key.time);
            add_value(curve, key, &columns);
            lb_columns_add(&columns, "%s", is_last ? "" : lb_typed_segment_names[shape->segment]);
            add_tangent(&columns, arriving, shape->in_slope * curve->factor, shape->in_weight,
                        mode_name(shape->in_mode, shape->broken));
            add_tangent(&columns, is_last ? (uint8_t)LB_SEGMENT_HOLD : shape->segment, shape->out_slope * curve->factor,
                        shape->out_weight, mode_name(shape->out_mode, shape->broken));
        }
        arriving = shape->segment;
    }
    lb_columns_finish(&columns, "  ", work->out);
}

static void visit_curves(const lb_doc_clip *clip, const lb_scope *scope, lister *work,
                         void (*visit)(const listed_curve *curve, lister *work)) {
    for (int32_t t = 0; t < clip->track_count; t++) {
        const lb_track *track = &clip->tracks[t];
        for (int32_t c = 0; c < track->curve_count; c++) {
            if (track->curves[c] && !lb_is_hidden_stretch(track) && scope->tracks[t].components >> c & 1) {
                listed_curve curve = {clip, track, lb_curve_keys(track->curves[c]), scope->tracks[t].times[c],
                                      .factor = track->type == LB_TRACK_EULER ? 1 / LB_RADIANS_PER_DEGREE : 1};
                lb_spell_curve_name(track, c, curve.name);
                visit(&curve, work);
            }
        }
    }
}

static bool choose(const lb_document *document, const lb_doc_clip *clip, const lb_curve_listing *listing,
                   lb_scope *scope, lb_invocation *call) {
    lb_selection selection = {.key_count = listing->key_count};
    selection.keys = LB_NEW(call->arena, const char *, (size_t)listing->key_count, call->error);
    bool has_times = false;
    for (int32_t i = 0; i < listing->key_count; i++) {
        has_times |= strchr(listing->keys[i], '@') != NULL;
    }
    for (int32_t i = 0; selection.keys && i < listing->key_count; i++) {
        const char *typed = listing->keys[i];
        selection.keys[i] =
            strchr(typed, '@') ? typed : lb_arena_format(call->arena, call->error, "%s@-1e9..1e9", typed);
        selection.keys = selection.keys[i] ? selection.keys : NULL;
    }
    const lb_selection whole_curves = {.curves = listing->keys, .curve_count = listing->key_count};
    return selection.keys && lb_resolve_selection(has_times ? &selection : &whole_curves, document->model, clip,
                                                  call->arena, scope, call->error);
}

bool lb_list_curves(const lb_input *input, int32_t index, const lb_curve_listing *listing, lb_invocation *call) {
    const lb_document *document = input->document;
    if (!document || document->clip_count == 0) {
        return lb_fail(call->error, LB_ERROR_ARGUMENT,
                       document ? "%s: there is no clip in it" : "%s: a pack has no keys to edit; name its source",
                       input->path);
    }
    const lb_doc_clip *clip = document->clips[index == LB_NONE ? 0 : index];
    lb_scope scope;
    if (!choose(document, clip, listing, &scope, call)) {
        return false;
    }
    lister work = {&call->out, lb_json_writer_make(&call->out, true), .with_keys = listing->key_count > 0};
    if (listing->json) {
        lb_json_begin_object(&work.json, LB_JSON_BLOCK);
        lb_json_string(lb_json_key(&work.json, "clip"), clip->name);
        lb_json_double(lb_json_key(&work.json, "duration"), clip->duration);
        lb_json_double(lb_json_key(&work.json, "frame_rate"), clip->frame_rate);
        lb_json_begin_array(lb_json_key(&work.json, "curves"), LB_JSON_BLOCK);
        visit_curves(clip, &scope, &work, write_curve_json);
        lb_json_end_array(&work.json);
        lb_json_end_object(&work.json);
        return true;
    }
    lb_write_line(work.out, "%s: %.3f s at %s fps", lb_shown_name(clip->name), clip->duration,
                  lb_number_phrase(clip->frame_rate, 2).text);
    if (work.with_keys) {
        visit_curves(clip, &scope, &work, write_keys_text);
        return true;
    }
    work.columns = lb_columns_make("llrlrrll", "Curve|Type|Keys|Between|Low|High|Unit|Beyond");
    visit_curves(clip, &scope, &work, add_curve_row);
    lb_buffer_append_string(work.out, "\n");
    lb_columns_finish(&work.columns, "  ", work.out);
    return true;
}
