// An effector's path between its keys: Hermite curves in time, so that trimming, scaling and reversing keep its shape.
#include "author/composition/solving/effector.h"

#include "core/quaternion.h"
#include "core/scalar.h"

typedef enum key_part {
    PART_POSITION,
    PART_POLE,
    PART_ROTATION
} key_part;

/// The keys with one part on each side of a time, which beyond the ends are one; and the eased share of the way.
typedef struct key_span {
    const lb_ik_key *from, *to;
    float share;
} key_span;

/// The first key that has the part, from `index` on in a direction; or NULL.
static const lb_ik_key *seek(const lb_ik_effector *effector, key_part part, ptrdiff_t index, int direction) {
    for (; index >= 0 && index < effector->key_count; index += direction) {
        const lb_ik_key *key = &effector->keys[index];
        if (part == PART_POSITION || (part == PART_POLE ? key->has_pole : key->has_rotation)) {
            return key;
        }
    }
    return NULL;
}

static key_span span_of(const lb_ik_effector *effector, key_part part, int32_t next, double time) {
    const lb_ik_key *from = seek(effector, part, next - 1, -1), *to = seek(effector, part, next, 1);
    if (!from || !to) {
        return (key_span){from ? from : to, from ? from : to, 0};
    }
    return (key_span){from, to, lb_ease(from->easing, (float)((time - from->time) / (to->time - from->time)))};
}

static lb_vec3 point_of(const lb_ik_key *key, key_part part) {
    return part == PART_POLE ? key->pole : key->position;
}

// The velocity at `near` towards `far`, in spans. It is that of a parabola through three keys, but at most three times
// that of the slower side, so that a path neither leaves a key that it holds nor loops past one.
static lb_vec3 tangent_at(const lb_ik_effector *effector, key_part part, const lb_ik_key *near, const lb_ik_key *far) {
    int away = far > near ? -1 : 1;
    const lb_ik_key *outer = seek(effector, part, near - effector->keys + away, away);
    const lb_vec3 chord = lb_vec3_subtract(point_of(far, part), point_of(near, part));
    if (!outer || outer->time == near->time) {
        return chord;
    }
    double ratio = lb_min((far->time - near->time) / (near->time - outer->time), 1e6);
    const lb_vec3 before = lb_vec3_scale(lb_vec3_subtract(point_of(near, part), point_of(outer, part)), (float)ratio);
    const lb_vec3 tangent = lb_vec3_lerp(before, chord, (float)(1 / (1 + ratio)));
    float length = lb_vec3_length(tangent), most = 3 * (float)lb_min(lb_vec3_length(before), lb_vec3_length(chord));
    return length > most ? lb_vec3_scale(tangent, most / length) : tangent;
}

static lb_vec3 point_in(const lb_ik_effector *effector, key_part part, key_span span) {
    const lb_vec3 from = point_of(span.from, part), to = point_of(span.to, part);
    const float t = span.share, left = 1 - t;
    if (!effector->smooth || span.from == span.to) {
        return lb_vec3_lerp(from, to, t);
    }
    const lb_vec3 leaving = lb_vec3_scale(tangent_at(effector, part, span.from, span.to), t * left * left);
    const lb_vec3 arriving = lb_vec3_scale(tangent_at(effector, part, span.to, span.from), t * t * left);
    return lb_vec3_add(lb_vec3_lerp(from, to, t * t * (3 - 2 * t)), lb_vec3_add(leaving, arriving));
}

lb_ik_key lb_sample_effector(const lb_ik_effector *effector, double time) {
    int32_t next = 0;
    for (int32_t end = effector->key_count; next < end;) {
        int32_t middle = next + (end - next) / 2;
        if (effector->keys[middle].time <= time) {
            next = middle + 1;
        } else {
            end = middle;
        }
    }
    lb_ik_key sample = {.time = time, .rotation = LB_QUAT_IDENTITY, .stretch = 1};
    key_span span = span_of(effector, PART_POSITION, next, time);
    if (span.from) {
        sample.position = point_in(effector, PART_POSITION, span);
        sample.stretch = span.from->stretch + (span.to->stretch - span.from->stretch) * span.share;
    }
    span = span_of(effector, PART_POLE, next, time);
    if (span.from) {
        sample.has_pole = true;
        sample.pole = point_in(effector, PART_POLE, span);
    }
    span = span_of(effector, PART_ROTATION, next, time);
    if (span.from) {
        sample.has_rotation = true;
        sample.rotation =
            lb_quat_slerp(lb_quat_normalize(span.from->rotation), lb_quat_normalize(span.to->rotation), span.share);
    }
    return sample;
}
