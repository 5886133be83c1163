#include "render/film/framing.h"

#include "core/scalar.h"
#include "core/trig.h"
#include <stdlib.h>

#define FOLLOW_TAPS 8

typedef struct framed_subject {
    lb_reel *reel;
    lb_outline outline;
    lb_sight sight;
} framed_subject;

// Points farther than `reach` from the character's middle are left out.
static lb_extent measure(const framed_subject *subject, const lb_reel_moment *moment, lb_place from, double reach) {
    lb_point_region region = {lb_place_offset(lb_reel_centre(subject->reel, moment), moment->origin), (float)reach,
                              lb_place_add(moment->origin, from, -1)};
    return lb_measure_outline(&subject->outline, &subject->sight, moment->model, moment->curves, &region);
}

static lb_place centre_at(lb_reel *reel, double time) {
    lb_reel_moment moment = lb_reel_at(reel, time);
    return lb_reel_centre(reel, &moment);
}

// Beyond the reel's ends the path repeats if it loops, and otherwise is reflected so as to keep its velocity.
static lb_place path_at(lb_reel *reel, double time) {
    double duration = lb_reel_duration(reel), inside = lb_clamp(time, 0, duration);
    if (time == inside || duration <= 0) {
        return centre_at(reel, inside);
    }
    if (lb_reel_loops(reel)) {
        double laps = floor(time / duration);
        return lb_place_add(centre_at(reel, time - laps * duration), lb_reel_stride(reel), laps);
    }
    lb_place edge = centre_at(reel, inside);
    return lb_place_add(edge, lb_place_add(edge, centre_at(reel, 2 * inside - time), -1), 1);
}

static lb_place followed_place(const lb_framing *framing, double time) {
    lb_place sum = {0};
    if (!framing->follows || framing->is_steady) {
        return framing->follows ? lb_reel_course(framing->reel, time) : sum;
    }
    double deviation = lb_reel_loops(framing->reel) ? LB_FOLLOW_SECONDS
                                                    : lb_min(LB_FOLLOW_SECONDS, lb_reel_duration(framing->reel) / 3);
    double total = 0;
    for (int tap = -FOLLOW_TAPS; tap <= FOLLOW_TAPS; tap++) {
        double deviations = 2.6 * tap / FOLLOW_TAPS, weight = lb_exp(-deviations * deviations / 2);
        sum = lb_place_add(sum, path_at(framing->reel, time + deviations * deviation), weight);
        total += weight;
    }
    return (lb_place){sum.x / total, framing->climbs ? sum.y / total : 0, sum.z / total};
}

lb_camera lb_framed_camera(const lb_framing *framing, double time) {
    lb_camera camera = framing->camera;
    camera.target = lb_place_add(camera.target, followed_place(framing, time), 1);
    return camera;
}

static double ground_span(const lb_extent *path) {
    return hypot(path->along[LB_HIGH_X] + path->along[LB_LOW_X], path->along[LB_HIGH_Z] + path->along[LB_LOW_Z]);
}

static void choose_following(lb_framing *framing, const framed_subject *subject, int32_t sample_count, double size) {
    lb_extent path = lb_empty_extent(), off_course = lb_empty_extent();
    for (int32_t i = 0; i < sample_count; i++) {
        double time = lb_reel_duration(subject->reel) * i / (sample_count - 1);
        lb_place centre = centre_at(subject->reel, time);
        lb_include_place(&path, &subject->sight, centre, 0);
        lb_include_place(&off_course, &subject->sight, lb_place_add(centre, lb_reel_course(subject->reel, time), -1),
                         0);
    }
    lb_place stride = lb_reel_stride(subject->reel);
    framing->climbs = path.along[LB_HIGH_Y] + path.along[LB_LOW_Y] > 1.5 * size;
    framing->follows = framing->climbs || ground_span(&path) > 0.6 * size ||
                       (lb_reel_loops(subject->reel) && hypot(stride.x, stride.z) > 0.01 * size);
    framing->is_steady = !framing->climbs && ground_span(&off_course) < 0.6 * size;
}

// A round spacing, stretched so that a loop's stride is whole cells and the ground too ends as it began.
static void choose_grid(lb_ground *ground, const lb_reel *reel, double size) {
    double spacing = lb_grid_spacing(size);
    lb_place stride = lb_reel_loops(reel) ? lb_reel_stride(reel) : (lb_place){0};
    const double lengths[] = {fabs(stride.x), fabs(stride.z)};
    int longer = lengths[1] > lengths[0];
    for (int axis = longer, i = 0; i < 2; axis = 1 - axis, i++) {
        spacing = lengths[axis] > spacing / 2 ? lengths[axis] / floor(lengths[axis] / spacing + 0.5) : spacing;
        ground->spacing[axis] = spacing;
    }
}

static void frame_subject(const framed_subject *subject, const lb_framing_def *def, lb_framing *framing) {
    lb_reel_moment moment = lb_reel_at_rest(subject->reel);
    lb_extent rest = measure(subject, &moment, (lb_place){0}, INFINITY);
    moment = lb_reel_at(subject->reel, 0);
    lb_extent first = measure(subject, &moment, (lb_place){0}, INFINITY);
    double size = lb_max(lb_extent_diagonal(&first), lb_extent_diagonal(&rest));
    size = size > 0 ? size : 1;
    int32_t count = lb_count_framing_samples(lb_reel_duration(subject->reel),
                                             (2.0 * FOLLOW_TAPS + 2) *
                                                     lb_skeleton_joint_count(lb_pack_skeleton(subject->outline.pack)) +
                                                 subject->outline.vertex_count);
    choose_following(framing, subject, count, size);

    lb_extent bounds = lb_empty_extent();
    double lowest[LB_MAX_FRAMING_SAMPLES + 1];
    for (int32_t i = 0; i <= count; i++) {
        double time = i < count ? lb_reel_duration(subject->reel) * i / (count - 1) : def->key_time;
        lb_place followed = followed_place(framing, time);
        moment = lb_reel_at(subject->reel, time);
        // A camera that follows lets go of scenery that is left behind.
        lb_extent now = measure(subject, &moment, followed, framing->follows ? 2 * size : INFINITY);
        lowest[i] = followed.y - now.along[LB_LOW_Y];
        lb_join_extent(&bounds, &subject->sight, &now, (lb_place){0});
    }
    if (!isfinite(bounds.along[LB_NEAR])) {
        lb_include_place(&bounds, &subject->sight, (lb_place){0}, size);
    }
    framing->ground =
        (lb_ground){.is_shown = true, .height = lb_ground_height(lowest, count, -rest.along[LB_LOW_Y], size)};
    choose_grid(&framing->ground, subject->reel, size);
    if (!framing->climbs) {
        lb_place under = lb_extent_centre(&bounds);
        under.y = framing->ground.height;
        lb_include_place(&bounds, &subject->sight, under, 0);
    }
    framing->camera = lb_fit_camera(&bounds, &subject->sight, size, &framing->radius);
}

bool lb_frame_reel(lb_reel *reel, const lb_pack *pack, const lb_framing_def *def, const lb_allocator *allocator,
                   lb_framing *framing, lb_error *error) {
    lb_arena *arena = lb_arena_create(allocator, error);
    framed_subject subject = {.reel = reel, .sight = lb_sight_of(def)};
    bool is_ready = arena && lb_create_outline(arena, pack, def, &subject.outline, error);
    if (is_ready) {
        *framing = (lb_framing){.reel = reel};
        frame_subject(&subject, def, framing);
    }
    lb_arena_release(arena);
    return is_ready;
}
