// Layers, cross-fades, travel, events and the nodes that need no solver, against what can be worked out by hand.
#include "author/composition/node.h"
#include "core/trig.h"
#include "support/check.h"
#include "support/composing.h"

#include <math.h>
#include <stdio.h>

#define CLOSE 1e-5
#define LAYER(name, members, blocks) "{'name': '" name "', " members "'blocks': [" blocks "]}"
#define BLOCK(name, start, duration, members)                                                                          \
    "{'name': '" name "', 'start': " #start ", 'duration': " #duration ", " members "}"
#define CLIP(name, members) "'clip': {'clip': 'hero.glb#" name "'" members "}"
#define TRAJECTORY "'trajectory': {'path': {'points': [{'position': [0, 0, 0]}, {'position': [4, 0, 0]}]}}"
#define ONE_LAYER(blocks) "'model': 'hero.glb', 'layers': [" LAYER("Base", "", blocks) "]"

static int offer_hero(void **state) {
    static const clip_sketch clips[] = {
        {"Low", 1, .from = 1, .to = 1},
        {"High", 1, .from = 3, .to = 3},
        {"Rise", 2, .from = 0, .to = 2, .events = {{"first", .time = 0}, {"half", .time = 0.5}, {"last", .time = 2}}},
        {"Walk", 1, .looping = true, .travel = {0, 0, 2}, .events = {{"step", .time = 0.25}}},
        {"Run", 1, .looping = true, .travel = {0, 0, 6}},
        {"Turn", 1, .turn = LB_PI / 2},
        {"Nudge", 1, .from = 0.5, .to = 0.5, .additive = true},
        {"Swing", 1, .events = {{"blade", 0.25, .duration = 0.5}}},
    };
    (void)state;
    offer_file("hero.glb", sketched_document(clips, LB_COUNT_OF(clips)));
    offer_asset("arm.mask.json", "'other_joints': 0, 'joints': [{'path': 'LeftArm', 'weight': 0.5}]");
    return 0;
}

static double lift_at(lb_evaluator *evaluator, const char *name, double time) {
    const lb_skeleton *skeleton = lb_pack_skeleton(lb_evaluator_pack(evaluator));
    lb_joint_id joint = lb_skeleton_find_joint(skeleton, name);
    return lb_pose_local(lb_evaluate(evaluator, time).pose, joint).translation.y -
           lb_skeleton_joint(skeleton, joint).rest.translation.y;
}

static void a_clip_block_has_its_own_clock(void **state) {
    static const struct {
        const char *members;
        double time, clip_time;
    } cases[] = {
        {"", 1.5, 0.5},
        {", 'offset': 0.25, 'speed': 2", 1.5, 1.25},
        {", 'reverse': true", 1.5, 1.5},
        {", 'speed': -0.5", 2, 1.5},
        {", 'speed': -1, 'reverse': true", 1.5, 0.5},
        {"", 4.5, 2},
        {", 'extrapolation': 'loop'", 3.5, 0.5},
        {", 'extrapolation': 'loop'", 5, 2},
        {", 'extrapolation': 'loop', 'reverse': true", 3.5, 1.5},
        {", 'extrapolation': 'ping_pong'", 3.5, 1.5},
        {", 'extrapolation': 'none'", 3.5, 0},
        // The speed is t / 4, so the clip is at t * t / 8; then (t / 4)^2, for t^3 / 48.
        {", 'speed_curve': [{'at': 0, 'value': 0}, {'at': 1, 'value': 1}]", 3, 0.5},
        {", 'speed_curve': [{'at': 0, 'value': 0, 'easing': 'ease_in'}, {'at': 1, 'value': 1}]", 4, 27.0 / 48},
        {", 'speed_curve': [{'at': 0.25, 'value': 1}, {'at': 0.25, 'value': -1}]", 2.25, 0.75},
    };
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        lb_evaluator *evaluator = composed(ONE_LAYER(BLOCK("A", 1, 4, CLIP("Rise", "%s"))), cases[i].members);
        assert_near(lift_at(evaluator, "Hips", cases[i].time), cases[i].clip_time, CLOSE);
        assert_near(lift_at(evaluator, "Hips", 0.5), 0, 0);
    }
    lb_evaluator *held = composed(ONE_LAYER(BLOCK("A", 0, 4, "'pose': {'clip': 'hero.glb#Rise', 'time': 0.75}")));
    assert_near(lift_at(held, "Hips", 3), 0.75, CLOSE);
}

static void a_speed_curve_is_summed_exactly_for_every_easing(void **state) {
    (void)state;
    for (lb_easing easing = LB_EASE_LINEAR; easing <= LB_EASE_SMOOTH; easing++) {
        const lb_ramp_point points[] = {{0.1f, 2, easing}, {0.7f, -1, easing}, {0.9f, 3, easing}};
        const lb_clip_node_def def = {.speed = 1, .speed_curve = {points, 3}};
        double sum = 0;
        for (int i = 0; i < 10000; i++) {
            sum += lb_ramp_value(def.speed_curve, ((float)i + 0.5f) / 10000, 1) / 10000.0;
            assert_near(lb_clip_node_progress(&def, 1, (i + 1) / 10000.0), sum, CLOSE);
        }
    }
}

static void layers_override_add_and_are_masked(void **state) {
    static const struct {
        const char *layer, *block;
        double hips, arm;
    } cases[] = {
        {"", CLIP("High", ""), 3, 3},
        {"'weight': 0.5, ", "'weight': 0.5, " CLIP("High", ""), 1.5, 1.5},
        {"'mask': 'arm.mask.json', ", CLIP("High", ""), 1, 2},
        {"'mask': 'arm.mask.json', ", "'mask': 'arm.mask.json', " CLIP("High", ""), 1, 1.5},
        {"'mute': true, ", CLIP("High", ""), 1, 1},
        {"", "'mute': true, " CLIP("High", ""), 1, 1},
        {"'solo': true, 'weight': 0.5, ", CLIP("High", ""), 1.5, 1.5},
        {"", "'weight_curve': [{'at': 0, 'value': 0}, {'at': 1, 'value': 0.5}], " CLIP("High", ""), 1.5, 1.5},
        {"'mode': 'additive', ", CLIP("Nudge", ""), 1.5, 1.5},
        {"", CLIP("Nudge", ""), 1.5, 1.5},
        {"'mode': 'additive', ", CLIP("High", ""), 1, 1},
        {"'mode': 'additive', 'weight': 0.5, ", CLIP("High", ", 'additive_base': 'rest'"), 2.5, 2.5},
        {"'mode': 'additive', ", CLIP("Rise", ""), 1.5, 1.5},
    };
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        lb_evaluator *evaluator =
            composed("'layers': [" LAYER("Base", "", BLOCK("A", 0, 1, CLIP("Low", ""))) ", " LAYER(
                         "Top", "%s", BLOCK("B", 0, 1, "%s")) "]",
                     cases[i].layer, cases[i].block);
        assert_near(lift_at(evaluator, "Hips", 0.5), cases[i].hips, CLOSE);
        assert_near(lift_at(evaluator, "LeftArm", 0.5), cases[i].arm, CLOSE);
    }
}

static void clips_fade_into_one_another_with_no_dip(void **state) {
    static const struct {
        const char *leaving, *coming;
        double start, fade_start;
    } cases[] = {
        {"'transition_out': 1, ", "'transition_in': 1, ", 1, 1},
        {"'transition_out': 2, 'easing_out': 'ease_out', ", "'transition_in': 1, ", 1, 1},
        {"'transition_out': 1, ", "", 1, 1},
        {"", "'transition_in': 1, ", 2, 2},
        {"'transition_out': 1, ", "'transition_in': 1, ", 2, 2},
        {"'transition_out': 1, ", "", 2, 1},
    };
    (void)state;
    for (size_t i = 0; i < 3 * LB_COUNT_OF(cases); i++) {
        size_t row = i / 3;
        double layer = i % 3 == 1 ? 0.5 : 1, block = i % 3 == 2 ? 0.5 : 1;
        lb_evaluator *evaluator = composed(
            "'layers': [" LAYER("Base", "'weight': %g, ",
                                "{'name': 'B', 'start': %g, 'duration': 3, 'weight': %g, %s" CLIP(
                                    "High", "") "}, " BLOCK("A", 0, 2, "'weight': %g, %s" CLIP("Low", ""))) "]",
            layer, cases[row].start, block, cases[row].coming, block, cases[row].leaving);
        for (int step = -4; step <= 12; step++) {
            double share = step < 0 ? 0 : step > 8 ? 1 : step / 8.0;
            assert_near(lift_at(evaluator, "Hips", cases[row].fade_start + step / 8.0), layer * block * (1 + 2 * share),
                        CLOSE);
        }
    }
}

static void travel_goes_on_through_loops_turns_and_blocks(void **state) {
    (void)state;
    lb_evaluator *evaluator =
        composed(ONE_LAYER(BLOCK("A", 0, 2.5, CLIP("Walk", "")) ", " BLOCK("B", 2.5, 1, CLIP("Turn", "")) ", " BLOCK(
            "C", 4.01, 1,
            CLIP("Run",
                 ", 'offset': 0.3")) ", " BLOCK("D", 5.01, 1,
                                                CLIP("Walk",
                                                     ", 'reverse': true")) ", " BLOCK("E", 6.01, 1,
                                                                                      CLIP("Run",
                                                                                           ", 'travel': 'in_place'"))));
    assert_vec3_near(place_at(evaluator, "Root", 2.25), 0, 0, 4.5, CLOSE);
    assert_vec3_near(place_at(evaluator, "Root", 3.9), 0, 0, 5, CLOSE);
    assert_vec3_near(place_at(evaluator, "Root", 5.01), 6, 0, 5, CLOSE);
    assert_vec3_near(place_at(evaluator, "Root", 7), 4, 0, 5, CLOSE);
    // Over the cross-fade, the speed rises evenly from 2 to 6.
    evaluator = composed(
        ONE_LAYER(BLOCK("A", 0, 2, CLIP("Walk", "")) ", " BLOCK("B", 1, 2, "'transition_in': 1, " CLIP("Run", ""))));
    assert_vec3_near(place_at(evaluator, "Root", 1.505), 0, 0, 2 + 2 * 0.505 + 2 * 0.505 * 0.505, CLOSE);
    assert_vec3_near(place_at(evaluator, "Root", 3), 0, 0, 12, CLOSE);
    evaluator = composed("'layers': [" LAYER("Base", "", BLOCK("A", 0, 3, CLIP("Walk", ""))) ", " LAYER(
        "Arm", "'mask': 'arm.mask.json', ",
        BLOCK("B", 0, 3, CLIP("Run", ""))) ", " LAYER("Stop", "'weight': 0.5, ",
                                                      BLOCK("C", 2, 1, CLIP("Low", ""))) "]");
    assert_vec3_near(place_at(evaluator, "Root", 3), 0, 0, 5, CLOSE);
}

static void a_clip_with_no_root_motion_travels_unless_told_not_to(void **state) {
    (void)state;
    const clip_sketch sketch = {"Walk", 1, .looping = true, .travel = {0, 0, 2}};
    lb_document *plain = sketched_document(&sketch, 1);
    ((lb_doc_clip *)plain->clips[0])->settings.root_motion = (lb_root_motion){.joint = ""};
    offer_file("plain.glb", plain);
    const char *travels[] = {"auto", "in_pose", "in_place"};
    const double places[] = {5, 1, 0};
    for (size_t i = 0; i < LB_COUNT_OF(travels); i++) {
        lb_evaluator *evaluator =
            composed(ONE_LAYER(BLOCK("A", 0, 3, "'clip': {'clip': 'plain.glb', 'travel': '%s'}")), travels[i]);
        assert_vec3_near(place_at(evaluator, "Root", 2.5), 0, 0, places[i], CLOSE);
    }
}

// Each take goes 2 m straight ahead while it turns by 10 degrees, and the second begins facing +X.
static void turning_takes_go_on_in_the_direction_that_the_last_one_left(void **state) {
    static const char *const takes[][2] = {{"north.bvh", "0 1 0 0 0 0\n0 1 2 10 0 0\n"},
                                           {"east.bvh", "5 1 5 90 0 0\n7 1 5 100 0 0\n"}};
    (void)state;
    lb_load_def load = lb_default_load_def();
    load.keep_space = true;
    for (size_t i = 0; i < LB_COUNT_OF(takes); i++) {
        char text[512];
        (void)snprintf(
            text, sizeof text,
            "HIERARCHY\nROOT Hips {\nOFFSET 0 1 0\nCHANNELS 6 Xposition Yposition Zposition Yrotation Xrotation "
            "Zrotation\nJOINT Foot {\nOFFSET 0 -1 1\nCHANNELS 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 1\n%s",
            takes[i][1]);
        lb_document *take = read_text(takes[i][0], text, &load);
        offer_file(takes[i][0], take);
        lb_destroy_document(take);
    }
    lb_evaluator *evaluator =
        composed("'layers': [" LAYER("Base", "",
                                     BLOCK("A", 0, 1, "'clip': {'clip': 'north.bvh', 'travel': 'turning'}") ", " BLOCK(
                                         "B", 1, 1, "'clip': {'clip': 'east.bvh', 'travel': 'turning'}")) "]");
    double turn = LB_PI / 18;
    lb_vec3 foot = place_at(evaluator, "Foot", 2);
    assert_near(foot.x, 2 * sin(turn) + sin(2 * turn), 1e-4);
    assert_near(foot.z, 2 + 2 * cos(turn) + cos(2 * turn), 1e-4);
}

static void the_character_goes_on_from_where_a_path_left_it(void **state) {
    (void)state;
    lb_evaluator *evaluator = composed("'layers': [" LAYER("Base", "", BLOCK("A", 0, 4, CLIP("Walk", ""))) ", " LAYER(
        "Path", "", BLOCK("B", 1, 2, TRAJECTORY)) "]");
    assert_vec3_near(place_at(evaluator, "Root", 2), 2, 0, 2, 1e-3);
    assert_vec3_near(place_at(evaluator, "Root", 4), 6, 0, 2, 1e-3);
}

static const char *events_of(lb_evaluator *evaluator) {
    static char text[512];
    lb_arena *arena = lb_arena_create(NULL, NULL);
    lb_doc_event *events;
    int32_t count;
    require(lb_evaluator_events(evaluator, arena, &events, &count, &heard.error));
    text[0] = '\0';
    for (int32_t i = 0, used = 0; i < count; i++) {
        used +=
            snprintf(text + used, sizeof text - (size_t)used, events[i].duration > 0 ? "%s%s %.5g+%.5g" : "%s%s %.5g",
                     i ? ", " : "", events[i].name, events[i].time, events[i].duration);
    }
    lb_arena_release(arena);
    return text;
}

static void events_follow_the_clock_and_the_five_rules(void **state) {
    static const char *const cases[][2] = {
        {CLIP("Walk", ""), "step 1.25, step 2.25, step 3.25, step 4.25"},
        {CLIP("Walk", ", 'mute_events': true"), ""},
        {CLIP("Walk", ", 'event_max_loops': 2"), "step 1.25, step 2.25"},
        {CLIP("Walk", ", 'event_start_loop': 1, 'event_max_loops': 2"), "step 2.25, step 3.25"},
        {CLIP("Walk", ", 'event_offset': -0.5"), "step 0.75, step 1.75, step 2.75, step 3.75"},
        {CLIP("Walk", ", 'event_loop_delay': 0.5"), "step 1.25, step 2.75, step 4.25"},
        {CLIP("Walk", ", 'speed': -0.5"), "step 2.5, step 4.5"},
        {CLIP("Rise", ""), "first 1, half 1.5, last 3"},
        {CLIP("Rise", ", 'speed': 0.5"), "first 1, half 2, last 5"},
        {CLIP("Rise", ", 'extrapolation': 'loop'"), "first 1, half 1.5, last 3, first 3, half 3.5, last 5"},
        {CLIP("Rise", ", 'extrapolation': 'ping_pong'"), "first 1, half 1.5, last 3, half 4.5, first 5"},
        {CLIP("Rise", ", 'speed_curve': [{'at': 0, 'value': 0}, {'at': 1, 'value': 1}]"), "first 1, half 3, last 5"},
        // The clip is at t - t * t / 4, which is 0.5 at 2 less and 2 more than the root of 2.
        {CLIP("Rise", ", 'speed_curve': [{'at': 0, 'value': 1}, {'at': 1, 'value': -1}]"),
         "first 1, half 1.5858, half 4.4142, first 5"},
        {CLIP("Swing", ", 'speed': -0.5"), "blade 1.5+1"},
    };
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        assert_string_equal(events_of(composed(ONE_LAYER(BLOCK("A", 1, 4, "%s")), cases[i][0])), cases[i][1]);
    }
    lb_evaluator *cut_on_an_event = composed(
        ONE_LAYER(BLOCK("A", 0, 0.5, CLIP("Rise", "")) ", " BLOCK("B", 0.5, 1.5, CLIP("Rise", ", 'offset': 0.5"))));
    assert_string_equal(events_of(cut_on_an_event), "first 0, half 0.5, last 2");
}

static void a_transform_node_takes_a_joint_to_its_target(void **state) {
    static const struct {
        const char *layer, *members;
        double time;
        lb_vec3 head;
    } cases[] = {
        {"", "'position': [1, 0.25, 0]", 1.5, {0.25f, 1.75f, 3}},
        {"", "'position': [1, 0.25, 0]", 3.5, {0, 1.75f, 7}},
        {"", "'position': [1, 0.25, 0], 'keep': true", 3.5, {1, 1.75f, 7}},
        {"", "'position': [1, 0.25, 0], 'mode': 'snap'", 1, {1, 1.75f, 2}},
        {"", "'position': [1, 0.25, 0], 'position_curve': [{'at': 0, 'value': 2}]", 1.5, {2, 1.75f, 3}},
        {"", "'position': [1, 2, 0], 'mode': 'snap', 'space': 'model'", 2, {1, 2.5f, 4}},
        {"", "'position': [1, 2, 0], 'mode': 'snap', 'space': 'world'", 2, {1, 2.5f, 0}},
        {"", "'rotation': [180, 0, 0], 'rotation_curve': [{'at': 0, 'value': 0}]", 2, {0, 1.75f, 4}},
        {"", "'rotation': [0, 0, -90], 'mode': 'snap', 'space': 'world'", 2, {0.5f, 1.25f, 4}},
        {"", "'scale': [3, 3, 3]", 2, {0, 2.25f, 4}},
        {"'mode': 'additive', ", "'position': [0, 1, 0], 'space': 'world'", 2, {0, 2.25f, 4}},
        {"'mask': 'arm.mask.json', ", "'scale': [3, 3, 3]", 2, {0, 1.75f, 4}},
    };
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        lb_evaluator *evaluator =
            composed("'layers': [" LAYER("Base", "", BLOCK("A", 0, 4, CLIP("Walk", ""))) ", " LAYER(
                         "Top", "%s", BLOCK("B", 1, 2, "'transform': {'bone': 'Spine', %s}")) "]",
                     cases[i].layer, cases[i].members);
        lb_vec3 head = cases[i].head;
        assert_vec3_near(place_at(evaluator, "Head", cases[i].time), head.x, head.y, head.z, CLOSE);
    }
}

static void an_object_moves_with_its_clip(void **state) {
    (void)state;
    lb_evaluator *evaluator = composed("'model': 'hero.glb', 'objects': [{'name': 'Cart', 'clip': 'hero.glb#Walk', "
                                       "'position': [1, 0, 0], 'scale': [2, 2, 2]}]");
    assert_vec3_near(lb_evaluator_object(evaluator, 0, 1.25).translation, 1, 0, 1, CLOSE);
}

static void what_is_missing_is_named_with_its_block(void **state) {
    static const char *const cases[][2] = {
        {CLIP("Wlak", ""), "\"Walk\""},
        {"'clip': {'clip': 'gone.glb#Walk'}", "/layers/0/blocks/0/clip/clip: gone.glb"},
        {"'clip': {'clip': 'hero.glb'}", "has 8 clips"},
        {"'mute': true, 'transform': {'bone': 'Spin', 'scale': [1, 1, 1]}", "\"Spine\""},
        {"'mask': 'gone.mask.json', " CLIP("Walk", ""), "/layers/0/blocks/0/mask: gone.mask.json"},
        {"'clip': {'clip': 'main.comp.json'}", "circular"},
        {"'clip': {'clip': 'back.comp.json'}", "circular"},
    };
    (void)state;
    offer_asset("back.comp.json", ONE_LAYER(BLOCK("Back", 0, 1, "'pose': {'clip': 'main.comp.json'}")));
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        char members[512];
        (void)snprintf(members, sizeof members, ONE_LAYER(BLOCK("A", 0, 1, "%s")), cases[i][0]);
        assert_null(try_evaluator(offer_asset("main.comp.json", members)));
        assert_contains(heard.error.message, "layer \"Base\", block \"A\"");
        assert_contains(heard.error.message, cases[i][1]);
    }
}

static void a_composition_plays_as_a_clip(void **state) {
    (void)state;
    offer_asset("inner.comp.json",
                ONE_LAYER(BLOCK("A", 0, 1, CLIP("Walk", "")) ", " BLOCK("B", 1, 1, CLIP("Turn", ""))));
    lb_evaluator *evaluator =
        composed(ONE_LAYER(BLOCK("A", 0, 3, "'clip': {'clip': 'inner.comp.json', 'extrapolation': 'loop'}")));
    assert_vec3_near(place_at(evaluator, "Root", 3), 2, 0, 2, 1e-4);
    assert_string_equal(events_of(evaluator), "step 0.25, step 2.25");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_block_has_its_own_clock),
        cmocka_unit_test(a_speed_curve_is_summed_exactly_for_every_easing),
        cmocka_unit_test(layers_override_add_and_are_masked),
        cmocka_unit_test(clips_fade_into_one_another_with_no_dip),
        cmocka_unit_test(travel_goes_on_through_loops_turns_and_blocks),
        cmocka_unit_test(a_clip_with_no_root_motion_travels_unless_told_not_to),
        cmocka_unit_test(turning_takes_go_on_in_the_direction_that_the_last_one_left),
        cmocka_unit_test(the_character_goes_on_from_where_a_path_left_it),
        cmocka_unit_test(events_follow_the_clock_and_the_five_rules),
        cmocka_unit_test(a_transform_node_takes_a_joint_to_its_target),
        cmocka_unit_test(an_object_moves_with_its_clip),
        cmocka_unit_test(what_is_missing_is_named_with_its_block),
        cmocka_unit_test(a_composition_plays_as_a_clip),
    };
    return cmocka_run_group_tests(tests, offer_hero, NULL);
}
