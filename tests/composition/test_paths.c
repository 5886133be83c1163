#include "author/composition/paths/presets.h"
#include "author/composition/paths/survey.h"
#include "core/scalar.h"
#include "core/trig.h"
#include "support/check.h"
#include "support/dice.h"

static lb_error error;
static lb_arena *arena;

static lb_vec3 at(const lb_spline *path, double progress) {
    return lb_sample_spline(path, NULL, progress).position;
}

static lb_path_draft draft_of(lb_spline path) {
    return (lb_path_draft){path, arena, &error};
}

static lb_spline shape(lb_path_shape kind, lb_path_size size) {
    lb_path_draft draft = draft_of((lb_spline){0});
    require_success(lb_path_draft_shape(&draft, kind, size), &error);
    return draft.path;
}

// Of either kind of tangent, with handles of no length, waits, and times or none.
static lb_spline random_path(dice *d) {
    lb_path_draft draft = draft_of((lb_spline){.closed = roll_index(d, 2)});
    int32_t count = 2 + roll_index(d, 5);
    lb_spline_point *points = lb_path_draft_points(&draft, count);
    require(points);
    bool timed = roll_index(d, 2);
    for (int32_t i = 0; i < count; i++) {
        points[i].position = i > 1 && roll_index(d, 8) == 0 ? points[i - 1].position : roll_vec3(d, -3, 3);
        points[i].tangents = (lb_spline_tangents)roll_index(d, 2);
        points[i].in = lb_vec3_scale(roll_vec3(d, -2, 2), roll_index(d, 4) ? 1.0f : 0.0f);
        points[i].out = lb_vec3_scale(roll_vec3(d, -2, 2), roll_index(d, 4) ? 1.0f : 0.0f);
        points[i].time = timed && (i > 0 || roll_index(d, 2)) ? (float)((i + roll(d, 0.2, 0.8)) / count) : 0;
    }
    require_success(lb_spline_check(&draft.path, &error), &error);
    return draft.path;
}

// `changed` is, from 0 to 1, where `path` is from `from` to `to`.
static void assert_follows(const lb_spline *changed, const lb_spline *path, double from, double to) {
    require_success(lb_spline_check(changed, &error) && lb_table_validate(&lb_spline_table, changed, &error), &error);
    for (int step = 0; step <= 20; step++) {
        double progress = from + (to - from) * step / 20;
        assert_near(lb_vec3_distance(at(changed, step / 20.0), at(path, progress > 1 ? progress - 1 : progress)), 0,
                    1e-4);
    }
}

static void lengths_are_those_of_geometry(void **state) {
    (void)state;
    // The parabola y = z (1 - z / 4) has a length of 2 (sqrt 2 + asinh 1).
    lb_spline arc = shape(LB_SHAPE_ARC, (lb_path_size){4, 0, 1, 0});
    assert_near(lb_measure_spline(&arc, NULL), 2 * (sqrt(2) + asinh(1)), 1e-5);
    lb_spline circle = shape(LB_SHAPE_CIRCLE, (lb_path_size){0, 6, 0, 0});
    assert_near(lb_measure_spline(&circle, NULL), 6 * LB_PI, 1e-4);
    lb_spline helix = shape(LB_SHAPE_HELIX, (lb_path_size){0, 2, 5, 3});
    assert_near(lb_measure_spline(&helix, NULL), hypot(6 * LB_PI, 5), 0.02);
    // z = 6 t (1 - t)^2 goes out to 8/9 and back, through a cusp at a third.
    const lb_spline_point back[] = {{.out = {0, 0, 2}, .tangents = LB_SPLINE_SPLIT}, {.tangents = LB_SPLINE_SPLIT}};
    lb_spline cusp = {.count = 2, .points = back};
    assert_near(lb_measure_spline(&cusp, NULL), 16.0 / 9, 1e-9);
    assert_vec3_near(at(&cusp, 0.75), 0, 0, 4.0 / 9, 1e-6);
}

static void a_circle_is_travelled_at_a_steady_rate(void **state) {
    (void)state;
    lb_spline circle = shape(LB_SHAPE_CIRCLE, (lb_path_size){0, 4, 0, 0});
    for (int step = 0; step <= 50; step++) {
        double angle = 2 * LB_PI * step / 50;
        lb_spline_sample place = lb_sample_spline(&circle, NULL, step / 50.0);
        assert_vec3_near(place.position, 2 - 2 * cos(angle), 0, 2 * sin(angle), 3e-5);
        assert_vec3_near(place.direction, sin(angle), 0, cos(angle), 1e-4);
        assert_vec3_near(place.curvature, cos(angle) / 2, 0, -sin(angle) / 2, 2e-3);
    }
}

static void times_pace_a_path_and_waits_keep_its_direction(void **state) {
    (void)state;
    const lb_spline_point points[] = {{.time = 0},
                                      {.position = {1, 0, 0}, .time = 0.5f},
                                      {.position = {1, 0, 0}, .time = 0.75f},
                                      {.position = {9, 0, 0}, .time = 1}};
    lb_spline path = {.count = 4, .points = points};
    assert_vec3_near(at(&path, 0.25), 0.5, 0, 0, 1e-6);
    assert_vec3_near(at(&path, 0.6), 1, 0, 0, 0);
    assert_vec3_near(lb_sample_spline(&path, NULL, 0.6).direction, 1, 0, 0, 1e-6);
    assert_vec3_near(at(&path, 0.875), 5, 0, 0, 1e-6);
    assert_vec3_near(at(&path, NAN), 0, 0, 0, 0);
    assert_vec3_near(at(&(lb_spline){0}, 0.5), 0, 0, 0, 0);
    assert_vec3_near(at(&(lb_spline){true, 1, points + 1}, 0.5), 1, 0, 0, 0);
}

static void any_path_is_as_long_as_its_chords_and_needs_no_distances(void **state) {
    (void)state;
    dice d = {1};
    for (int round = 0; round < 60; round++) {
        lb_spline path = random_path(&d);
        double distances[8], length = lb_measure_spline(&path, distances), chords = 0;
        for (int32_t segment = 0; segment < lb_spline_segment_count(&path); segment++) {
            lb_bezier bezier = lb_spline_segment(&path, segment);
            for (int i = 0; i < 1000; i++) {
                chords +=
                    lb_vec3_distance(lb_bezier_position(&bezier, i / 1e3), lb_bezier_position(&bezier, (i + 1) / 1e3));
            }
        }
        assert_near(length, chords, 1e-5 * length);
        double progress = roll(&d, 0, 1);
        lb_spline_sample with = lb_sample_spline(&path, distances, progress),
                         without = lb_sample_spline(&path, NULL, progress);
        assert_memory_equal(&with, &without, sizeof with);
        assert_near(lb_vec3_length(with.direction), 1, 1e-5);
    }
}

static void cuts_keep_shape_and_timing(void **state) {
    (void)state;
    dice d = {2};
    for (int round = 0; round < 150; round++) {
        lb_spline path = random_path(&d);
        lb_path_draft cut = draft_of(path);
        require_success(lb_path_draft_subdivide(&cut, 2 + roll_index(&d, 3)), &error);
        assert_follows(&cut.path, &path, 0, 1);

        cut = draft_of(path);
        int32_t index;
        double progress = roll(&d, 0, 1);
        if (lb_path_draft_insert(&cut, progress, &index)) {
            assert_follows(&cut.path, &path, 0, 1);
            assert_near(lb_vec3_distance(cut.path.points[index].position, at(&path, progress)), 0, 1e-4);
        } else {
            assert_true(lb_spline_is_timed(&path));
        }

        cut = draft_of(path);
        double from = roll(&d, 0, 0.45), to = path.closed ? from + roll(&d, 0.55, 1) : roll(&d, 0.55, 1);
        require_success(lb_path_draft_extract(&cut, from, to), &error);
        assert_follows(&cut.path, &path, from, to);

        cut = draft_of(path);
        require_success(lb_path_draft_reverse(&cut), &error);
        assert_follows(&cut.path, &path, 1, 0);
    }
}

static void presets_fill_their_sizes(void **state) {
    (void)state;
    // The extent along X, Y and Z at a length of 8, a width of 2, a height of 3, and 2 turns; -1 where it is no round
    // figure.
    static const double extents[LB_SHAPE_COUNT][3] = {
        [LB_SHAPE_LINE] = {0, 0, 8},     [LB_SHAPE_ARC] = {0, 3, 8},      [LB_SHAPE_BOUNCE] = {0, 3, 8},
        [LB_SHAPE_ZIGZAG] = {2, 0, 8},   [LB_SHAPE_RIBBON] = {-1, -1, 8}, [LB_SHAPE_LASSO] = {2, 0, 9},
        [LB_SHAPE_CIRCLE] = {2, 0, 2},   [LB_SHAPE_ELLIPSE] = {2, 0, 8},  [LB_SHAPE_HELIX] = {2, 3, 2},
        [LB_SHAPE_FIGURE_8] = {2, 0, 8}, [LB_SHAPE_SPIRAL] = {-1, 0, -1}, [LB_SHAPE_SINE] = {2, 0, 8},
        [LB_SHAPE_SPRING] = {2, 2, 8}};
    for (int kind = 0; kind < LB_SHAPE_COUNT; kind++) {
        lb_journey journey = {.path = shape((lb_path_shape)kind, (lb_path_size){8, 2, 3, 2}), .duration = 1};
        lb_path_survey survey;
        require_success(lb_survey_path(&journey, arena, &survey, &error), &error);
        assert_vec3_near(survey.vertices[0].position, 0, 0, 0, 0);
        for (int axis = 0; axis < 3; axis++) {
            double low = 0, high = 0;
            for (int32_t i = 0; i < survey.vertex_count; i++) {
                lb_vec3 p = survey.vertices[i].position;
                double value = ((const float[]){p.x, p.y, p.z})[axis];
                low = lb_min(low, value);
                high = lb_max(high, value);
            }
            double extent = extents[kind][axis];
            assert_near(high - low, extent < 0 ? 1.75 : extent, extent < 0 ? 1.25 : 1e-3);
        }
    }
    lb_spline spiral = shape(LB_SHAPE_SPIRAL, (lb_path_size){0, 2, 0, 2});
    double angle = 4 * LB_PI;
    assert_near(lb_measure_spline(&spiral, NULL), (angle * hypot(1, angle) + asinh(angle)) / (2 * angle), 0.01);
}

static void a_survey_gives_times_and_speeds(void **state) {
    (void)state;
    const lb_spline_point points[] = {{.time = 0}, {.position = {0, 0, 2}}, {.position = {0, 0, 8}}};
    const lb_ramp_point squared[] = {{0, 0, LB_EASE_IN}, {1, 1, LB_EASE_LINEAR}};
    // z = 8 (t / 4)^2, so the speed is t.
    lb_journey journey = {{false, 3, points}, {squared, 2}, 4};
    lb_path_survey survey;
    require_success(lb_survey_path(&journey, arena, &survey, &error), &error);
    assert_near(survey.length, 8, 1e-6);
    for (int32_t i = 0; i < survey.vertex_count; i++) {
        const lb_survey_vertex *vertex = &survey.vertices[i];
        assert_near(vertex->time, sqrt(2.0 * vertex->position.z), 1e-4);
        assert_near(vertex->speed, vertex->time, 0.005);
        assert_near(vertex->heat, vertex->time / 4, 0.005);
    }
    float distance;
    assert_near(lb_survey_nearest(&survey, (lb_vec3){0.5f, 9, 3}, (lb_vec3){0, -2, 0}, &distance), 3.0 / 8, 1e-6);
    assert_near(distance, 0.5, 1e-6);

    const lb_ramp_point laps[] = {{0, 0, LB_EASE_LINEAR}, {1, 2, LB_EASE_LINEAR}};
    journey = (lb_journey){shape(LB_SHAPE_CIRCLE, (lb_path_size){0, 2, 0, 0}), {laps, 2}, 4};
    require_success(lb_survey_path(&journey, arena, &survey, &error), &error);
    assert_near(survey.vertices[survey.vertex_count - 1].time, 2, 1e-5);
    assert_near(survey.vertices[5].speed, LB_PI, 1e-3);
    assert_near(survey.vertices[5].heat, 0, 0);

    const lb_ramp_point half[] = {{0, 0, LB_EASE_LINEAR}, {2, 1, LB_EASE_LINEAR}};
    journey = (lb_journey){{false, 3, points}, {half, 2}, 4};
    require_success(lb_survey_path(&journey, arena, &survey, &error), &error);
    assert_near(survey.vertices[LB_SURVEY_STEPS].time, 2, 1e-5);
    assert_near(survey.vertices[survey.vertex_count - 1].time, -1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_are_those_of_geometry),
        cmocka_unit_test(a_circle_is_travelled_at_a_steady_rate),
        cmocka_unit_test(times_pace_a_path_and_waits_keep_its_direction),
        cmocka_unit_test(any_path_is_as_long_as_its_chords_and_needs_no_distances),
        cmocka_unit_test(cuts_keep_shape_and_timing),
        cmocka_unit_test(presets_fill_their_sizes),
        cmocka_unit_test(a_survey_gives_times_and_speeds),
    };
    arena = lb_arena_create(&(lb_allocator){0}, &error);
    require(arena);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    lb_arena_release(arena);
    return failed;
}
