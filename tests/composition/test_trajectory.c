#include "author/composition/evaluator.h"
#include "author/composition/paths/block_path.h"
#include "author/demo/demo.h"
#include "author/edit/change.h"
#include "core/heading.h"
#include "support/dice.h"
#include "support/editing.h"

#include <stdio.h>
#include <string.h>

#define LINE "\"path\": {\"points\": [{}, {\"position\": [6, 0, 0]}]}"

static lb_error error;
static lb_arena *arena;
static lb_document *hero;

// The slope is y = x / 4 + 1, under a roof at 20 m.
static lb_result load(void *user, const char *reference, lb_document **document, lb_error *failure) {
    (void)user;
    const char *slope = "v -40 -9 -40\nv -40 -9 40\nv 40 11 40\nv 40 11 -40\nf 1 2 3 4\n";
    const char *roof = "v -40 20 -40\nv -40 20 40\nv 40 20 40\nv 40 20 -40\nf 1 2 3 4\n";
    *document = strstr(reference, ".obj") ? read_text("ground.obj", strstr(reference, "roof") ? roof : slope, NULL)
                                          : lb_document_snapshot(hero, &(lb_allocator){0}, failure);
    return *document ? LB_OK : failure->code;
}

// A walk of 6 s, and the block "route" from 1 to 5 s.
static lb_editor *open_route(const char *trajectory) {
    char text[2048];
    snprintf(text, sizeof text,
             "{\"limber\": 1, \"type\": \"comp\", \"model\": \"hero.glb\", \"objects\": ["
             "{\"name\": \"slope\", \"model\": \"slope.obj\", \"layers\": 1},"
             "{\"name\": \"roof\", \"model\": \"roof.obj\", \"layers\": 2}], \"layers\": ["
             "{\"name\": \"legs\", \"blocks\": [{\"name\": \"walk\", \"duration\": 6, \"clip\": {\"clip\": "
             "\"hero.glb#Walk\"}}]},"
             "{\"name\": \"way\", \"blocks\": [{\"name\": \"route\", \"start\": 1, \"duration\": 4, \"trajectory\": "
             "{%s}}]}]}",
             trajectory);
    lb_document *document = read_text("route.comp.json", text, NULL);
    lb_editor *editor = editor_of(document);
    lb_destroy_document(document);
    return editor;
}

static lb_evaluator *play(const lb_editor *editor) {
    lb_context context = {.error = &error};
    lb_evaluator *evaluator =
        lb_create_evaluator(arena, lb_editor_document(editor), &(lb_evaluator_def){.loader = {load, NULL}}, &context);
    require_success(evaluator, &error);
    return evaluator;
}

static lb_evaluator *play_route(const char *trajectory, const char *edit) {
    lb_editor *editor = open_route(trajectory);
    if (edit) {
        apply(editor, "%s --block route", edit);
    }
    lb_evaluator *evaluator = play(editor);
    lb_destroy_editor(editor);
    return evaluator;
}

static lb_vec3 where(const lb_evaluator *evaluator, double time) {
    lb_travel position = lb_evaluator_placement(evaluator, time).position;
    return (lb_vec3){(float)position.x, (float)position.y, (float)position.z};
}

static lb_vec3 axis(const lb_evaluator *evaluator, double time, float y, float z) {
    return lb_quat_rotate(lb_evaluator_placement(evaluator, time).rotation, (lb_vec3){0, y, z});
}

static const lb_spline *path_of(const lb_editor *editor) {
    return lb_block_path(lb_composition_of(lb_editor_document(editor))->layers[1].blocks);
}

static void assert_same_travel(const lb_evaluator *a, const lb_evaluator *b, double from, double to) {
    for (int step = 0; step <= 40; step++) {
        double time = from + (to - from) * step / 40;
        assert_near(lb_vec3_distance(where(a, time), where(b, time)), 0, 2e-4);
        assert_rotation_near(lb_evaluator_placement(a, time).rotation, lb_evaluator_placement(b, time).rotation, 1e-3);
    }
}

static void a_path_is_relative_or_absolute_and_travel_goes_on_from_its_end(void **state) {
    (void)state;
    const lb_evaluator *plain = play_route("", NULL), *relative = play_route(LINE, NULL);
    lb_vec3 start = where(plain, 1), last = lb_vec3_subtract(where(plain, 6), where(plain, 5));
    assert_true(start.z > 1);
    assert_vec3_near(where(relative, 2), start.x + 1.5, 0, start.z, 1e-5);
    assert_vec3_near(axis(relative, 2, 0, 1), 1, 0, 0, 1e-6);
    assert_vec3_near(where(relative, 6), start.x + 6 + last.z, 0, start.z - last.x, 1e-5);
    const lb_evaluator *absolute =
        play_route(LINE ", \"space\": \"absolute\", \"facing\": 0.5, \"progress\": "
                        "[{\"at\": 0, \"value\": 0, \"easing\": \"ease_in\"}, {\"at\": 1, \"value\": 1}]",
                   NULL);
    assert_vec3_near(where(absolute, 3), 1.5, 0, 0, 1e-5);
    assert_vec3_near(axis(absolute, 3, 0, 1), sqrt(0.5), 0, sqrt(0.5), 1e-6);
    assert_vec3_near(axis(play_route(LINE ", \"keep_heading\": true", NULL), 3, 0, 1), 0, 0, 1, 1e-6);
}

static void laps_turn_smoothly_and_lean_to_the_centre(void **state) {
    (void)state;
    const char *circle = "path-preset --shape circle --width 8";
    const lb_evaluator *half =
        play_route("\"facing\": 0.5, \"progress\": [{\"at\": 0, \"value\": 0}, {\"at\": 1, \"value\": 2}]", circle);
    for (int step = 0; step <= 32; step++) {
        double heading = 2 * LB_PI * step / 32;
        assert_vec3_near(axis(half, 1 + step / 8.0, 0, 1), sin(heading), 0, cos(heading), 1e-4);
    }
    // Half way round, the centre is toward -X, and the acceleration is (pi / 2)^2 r.
    double lean = atan(LB_PI * LB_PI / 9.80665);
    assert_vec3_near(axis(play_route("\"bank\": 1, \"max_bank\": 90, \"bank_time\": 0.1", circle), 3, 1, 0), -sin(lean),
                     cos(lean), 0, 2e-3);
    assert_vec3_near(axis(play_route("\"bank\": 1, \"max_bank\": 30", circle), 3, 1, 0), -0.5, sqrt(0.75), 0, 1e-4);
    // The arc leaves at 45 degrees.
    assert_vec3_near(axis(play_route("\"pitch\": 1", "path-preset --shape arc"), 1, 0, 1), 0, sqrt(0.5), sqrt(0.5),
                     1e-5);
}

static void it_stands_on_the_ground_that_is_chosen(void **state) {
    (void)state;
#define SNAPS LINE ", \"space\": \"absolute\", \"snap_to_ground\": true"
    const lb_evaluator *aligned =
        play_route(SNAPS ", \"ground_layers\": 1, \"ground_offset\": 0.1, \"align_to_ground\": 1", NULL);
    assert_vec3_near(where(aligned, 3), 3, 1.85, 0, 1e-4);
    assert_vec3_near(axis(aligned, 3, 1, 0), -1 / sqrt(17), 4 / sqrt(17), 0, 1e-4);
    assert_vec3_near(axis(aligned, 3, 0, 1), 4 / sqrt(17), 1 / sqrt(17), 0, 1e-4);
    assert_vec3_near(axis(aligned, 6, 1, 0), 0, 1, 0, 1e-6);
    assert_near(where(play_route(SNAPS, NULL), 3).y, 20, 1e-4);
    assert_near(where(play_route(SNAPS ", \"ground_above\": 5", NULL), 3).y, 1.75, 1e-4);
}

static void splitting_changes_no_travel(void **state) {
    (void)state;
    static const char *const shapes[] = {"circle", "figure_8", "helix", "sine", "lasso", "spiral"};
    dice d = {3};
    for (int round = 0; round < 24; round++) {
        char settings[512];
        snprintf(
            settings, sizeof settings,
            "\"space\": \"%s\", \"facing\": %g, \"bank\": %d, \"pitch\": %d, \"ground_layers\": 1, \"snap_to_ground\": "
            "%s, "
            "\"align_to_ground\": 0.5%s",
            round % 2 ? "absolute" : "relative", roll_index(&d, 3) / 2.0, roll_index(&d, 2), roll_index(&d, 2),
            roll_index(&d, 2) ? "true" : "false",
            roll_index(&d, 2)
                ? ""
                : ", \"progress\": [{\"at\": 0, \"value\": 0, \"easing\": \"smooth\"}, {\"at\": 1, \"value\": 1}]");
        lb_editor *editor = open_route(settings);
        apply(editor, "path-preset --block route --shape %s", shapes[roll_index(&d, LB_COUNT_OF(shapes))]);
        const lb_evaluator *whole = play(editor);
        apply(editor, "split-blocks --block route --at %g", roll(&d, 3, 4.5));
        apply(editor, "split-blocks --block route --at %g", roll(&d, 1.5, 2.5));
        assert_same_travel(play(editor), whole, 0, 6);
        lb_destroy_editor(editor);
    }
}

static void extracting_drops_what_a_trimmed_block_does_not_travel(void **state) {
    (void)state;
    lb_editor *editor = open_route("\"space\": \"absolute\"");
    apply(editor, "path-preset --block route --shape circle");
    assert_edit_refused(editor, "path-extract --block route", "travels all of its path");
    const lb_evaluator *whole = play(editor);
    apply(editor, "trim-block --block route --start 1.7 --end 3.7");
    apply(editor, "path-extract --block route");
    assert_near(lb_measure_spline(path_of(editor), NULL), LB_PI, 1e-4);
    assert_same_travel(play(editor), whole, 1.7, 3.7);
    lb_destroy_editor(editor);
}

static void points_are_added_set_and_deleted(void **state) {
    (void)state;
    lb_editor *editor = open_route(LINE);
    apply(editor, "path-add --block route --at 2");
    assert_vec3_near(path_of(editor)->points[1].position, 1.5, 0, 0, 1e-6);
    apply(editor, "path-set --block route --point 1 --at 4 --out 0,0,2 --aligned");
    assert_vec3_near(path_of(editor)->points[1].in, 0, 0, -0.5, 1e-6);
    assert_near(where(play(editor), 4).x - where(play(editor), 1).x, 1.5, 1e-5);
    assert_edit_refused(editor, "path-set --block route --point 0 --progress 0.9",
                        "between its neighbours', 0 and 0.75");
    assert_edit_refused(editor, "path-set --block route --point 3 --position 0,0,0", "has points 0 to 2");
    assert_edit_refused(editor, "path-set --block route --point 1 --position 1e30,0,0", "1000 km");
    assert_edit_refused(editor, "path-add --block route --at 9", "lasts from 1 to 5 s");
    assert_edit_refused(editor, "path-smooth --block walk", "neither a trajectory nor an effect");
    assert_edit_refused(editor, "path-preset --block route --shape circle --turns 2", "takes no --turns");
    apply(editor, "path-smooth --block route");
    apply(editor, "path-add --block route --position 12,0,0");
    assert_near(path_of(editor)->points[1].time, 0.375, 1e-6);
    apply(editor, "path-close --block route");
    assert_near(path_of(editor)->points[3].time, 0.5, 1e-6);
    apply(editor, "path-close --block route --open");
    apply(editor, "path-delete --block route --point 3");
    assert_near(path_of(editor)->points[2].time, 1, 0);
    apply(editor, "path-timing --block route --by even");
    assert_near(path_of(editor)->points[1].time, 0.5, 0);
    apply(editor, "path-timing --block route --by length");
    assert_near(path_of(editor)->points[1].time, 0.25, 1e-6);
    apply(editor, "path-mirror --block route");
    apply(editor, "path-transform --block route --scale 2,1,1 --turn 90 --move 0,1,0");
    apply(editor, "path-reverse --block route");
    assert_vec3_near(path_of(editor)->points[0].position, 0, 1, 12, 1e-5);
    apply(editor, "path-subdivide --block route --parts 64");
    assert_edit_refused(editor, "path-subdivide --block route --parts 64", "at most 4096 points");
    while (lb_editor_undo(editor, NULL) == LB_OK) {
    }
    assert_int_equal(path_of(editor)->count, 2);
    assert_vec3_near(path_of(editor)->points[1].position, 6, 0, 0, 0);
    lb_destroy_editor(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_relative_or_absolute_and_travel_goes_on_from_its_end),
        cmocka_unit_test(laps_turn_smoothly_and_lean_to_the_centre),
        cmocka_unit_test(it_stands_on_the_ground_that_is_chosen),
        cmocka_unit_test(splitting_changes_no_travel),
        cmocka_unit_test(extracting_drops_what_a_trimmed_block_does_not_travel),
        cmocka_unit_test(points_are_added_set_and_deleted),
    };
    arena = lb_arena_create(&(lb_allocator){0}, &error);
    hero = lb_create_demo(&(lb_allocator){0}, &error);
    require(arena && hero);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    lb_arena_release(arena);
    lb_destroy_document(hero);
    return failed;
}
