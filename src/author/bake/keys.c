// The form of a baked clip's keys: angles or quaternions, tangents, fewer keys, and rounded values.
#include "author/bake/bakery.h"
#include "core/number.h"
#include "core/trig.h"

static bool reduce(lb_bakery *work) {
    const lb_bake_def *def = work->def;
    const struct {
        const char *name;
        double value;
        bool is_given;
    } bounds[] = {{"error", def->error, def->has_error},
                  {"position", def->position_error, def->has_position_error},
                  {"rotation", def->rotation_error / LB_RADIANS_PER_DEGREE, def->has_rotation_error},
                  {"scale", def->scale_error, def->has_scale_error}};
    lb_argument arguments[LB_COUNT_OF(bounds)];
    char texts[LB_COUNT_OF(bounds)][LB_NUMBER_CAPACITY];
    int32_t count = 0;
    for (size_t i = 0; i < LB_COUNT_OF(bounds); i++) {
        if (bounds[i].is_given) {
            lb_format_float((float)bounds[i].value, texts[i]);
            arguments[count++] = (lb_argument){bounds[i].name, texts[i]};
        }
    }
    return (!def->reduce && count == 0) || lb_bakery_run(work, "reduce", arguments, count);
}

static const lb_curve *rounded(const lb_bakery *work, const lb_curve *curve, double step, lb_key *keys) {
    int32_t count = lb_curve_key_count(curve);
    lb_keys_copy(lb_curve_keys(curve), 0, count, keys);
    for (int32_t i = 0; i < count; i++) {
        keys[i].value = (float)(round(keys[i].value / step) * step + 0.0);
    }
    return lb_curve_from_keys(work->clip->arena, keys, count, curve, work->error);
}

static bool round_values(const lb_bakery *work) {
    double step = 1;
    for (int32_t i = 0; i < work->def->decimals; i++) {
        step /= 10;
    }
    for (int32_t t = 0; t < work->clip->track_count; t++) {
        const lb_track *track = &work->clip->tracks[t];
        double unit = track->type == LB_TRACK_EULER ? LB_RADIANS_PER_DEGREE : 1;
        for (int32_t c = 0; c < track->curve_count; c++) {
            const lb_curve *curve = track->curves[c];
            if (!curve) {
                continue;
            }
            const lb_allocator *allocator = &work->context->allocator;
            lb_key *keys = lb_allocate(allocator, (size_t)lb_curve_key_count(curve), sizeof *keys, work->error);
            curve = keys ? rounded(work, curve, step * unit, keys) : NULL;
            lb_release(allocator, keys);
            if (!curve) {
                return false;
            }
            track->curves[c] = curve;
        }
    }
    return true;
}

static bool has_rotation(const lb_doc_clip *clip) {
    bool found = false;
    for (int32_t i = 0; i < clip->track_count; i++) {
        found |= clip->tracks[i].type == LB_TRACK_QUATERNION;
    }
    return found;
}

// Tangents come before reducing, so that its bound holds for the curves as they will be.
bool lb_shape_baked_keys(lb_bakery *work) {
    const lb_bake_def *def = work->def;
    const lb_argument mode = {"mode", def->tangents == LB_BAKE_AUTO ? "auto" : "clamped-auto"};
    return work->clip->track_count == 0 ||
           ((!def->euler || !has_rotation(work->clip) || lb_bakery_run(work, "to-euler", NULL, 0)) &&
            (def->tangents == LB_BAKE_LINEAR || lb_bakery_run(work, "set-tangents", &mode, 1)) && reduce(work) &&
            (!def->has_decimals || round_values(work)));
}
