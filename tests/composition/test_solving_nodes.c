// Foot IK, look-at, jiggle and IK override in compositions, against geometry and against a game's rig.
#include "author/composition/solving/effector.h"
#include "core/trig.h"
#include "runtime/pose/pose.h"
#include "support/check.h"
#include "support/dice.h"
#include "support/solving.h"

#include <string.h>

#define CLOSE 1e-4
#define DEGREE (LB_PI / 180)
#define RAMP "'objects': [{'name': 'ramp', 'model': 'ramp.obj', 'layers': 2}],"
#define BALL "'objects': [{'name': 'ball', 'position': [1, 1.8, 3], 'rotation': [0, 0.70710678, 0, 0.70710678]}],"
#define HAND(members, keys) "'ik': {'effectors': [{'chain': 'left_arm', " members "'keys': [" keys "]}]}"
#define GLANCE "'look_at': {'targets': [{'offset': [1000, 0, 0]}], 'smoothing': 0%s}"
#define FAR_HAND "'ik': {%s 'effectors': [{'chain': 'left_arm', 'keys': [{'position': [0.2, 1.3, 1.2]}]}]}"
#define SOLVED(...) composed("%s", over_clip(__VA_ARGS__))
#define PLAIN(clip) SOLVED(clip, "", "'ik': {}")

static void assert_same_place(lb_vec3 actual, lb_vec3 expected) {
    assert_vec3_near(actual, expected.x, expected.y, expected.z, CLOSE);
}

static double span(lb_evaluator *evaluator, const char *from, const char *to, double time) {
    return lb_vec3_distance(place_at(evaluator, from, time), place_at(evaluator, to, time));
}

/// Radians between where the head faces and the way to a point.
static double gaze_error(lb_evaluator *evaluator, double time, lb_vec3 point) {
    const lb_placement head = joint_at(evaluator, "Head", time);
    const lb_vec3 way = lb_vec3_subtract(point, lb_placement_point(head));
    const lb_vec3 gaze = lb_quat_rotate(head.rotation, (lb_vec3){0, 0, 1});
    return lb_atan2(lb_vec3_length(lb_vec3_cross(way, gaze)), lb_vec3_dot(way, gaze));
}

static void feet_stand_on_an_object(void **state) {
    (void)state;
    lb_evaluator *plain = PLAIN("Idle"), *planted = SOLVED("Idle", RAMP, "'foot_ik': {}");
    lb_evaluator *raised = SOLVED("Idle", RAMP, "'foot_ik': {'height_offset': '3cm'}");
    lb_evaluator *elsewhere = SOLVED("Idle", RAMP, "'foot_ik': {'layers': 1}");
    const lb_vec3 before = place_at(plain, "LeftFoot", 2.5), after = place_at(planted, "LeftFoot", 2.5);
    // The ankle is as far from the slope as it was from the floor.
    assert_near((after.y - 0.1 - 0.2 * after.z) / sqrt(1.04), before.y, 0.003);
    assert_near(lb_quat_angle(joint_at(plain, "LeftFoot", 2.5).rotation, joint_at(planted, "LeftFoot", 2.5).rotation),
                lb_atan2(0.2, 1), 0.5 * DEGREE);
    assert_near(place_at(raised, "LeftFoot", 2.5).y - after.y, 0.03, 0.002);
    assert_near(place_at(elsewhere, "LeftFoot", 2.5).y, before.y, 0.003);
    assert_same_place(place_at(planted, "LeftFoot", 3.5), place_at(plain, "LeftFoot", 3.5));
}

static void the_character_may_climb_with_the_ground(void **state) {
    (void)state;
    lb_evaluator *plain = PLAIN("Walk"), *climbing = SOLVED("Walk", RAMP, "'foot_ik': {'follow_ground': true}");
    for (int i = 0; i < 19; i++) {
        const double time = 1.03 + i / 10.0, z = place_at(plain, "Root", time).z;
        assert_vec3_near(place_at(climbing, "Root", time), 0, 0.1 + 0.2 * z, z, CLOSE);
        const lb_vec3 toe = place_at(climbing, "LeftToeBase", time);
        assert_near(toe.y - 0.1 - 0.2 * toe.z, place_at(plain, "LeftToeBase", time).y, 0.02);
    }
}

static void stairs_are_climbed_without_a_jolt(void **state) {
    (void)state;
    // The ramp's plane, laid level, is a step of 17 cm that begins 2.3 m ahead.
    lb_evaluator *climbing = SOLVED("Walk",
                                    "'objects': [{'name': 'step', 'model': 'ramp.obj', 'position': [0, 0.17, 12.3], "
                                    "'scale': [1, 0.0001, 1]}],",
                                    "'foot_ik': {'follow_ground': true}");
    for (int i = 61; i < 179; i++) {
        const double from = i / 60.0, to = (i + 1) / 60.0;
        assert_near(place_at(climbing, "Root", to).y, place_at(climbing, "Root", from).y, 0.04);
        assert_near(place_at(climbing, "LeftFoot", to).y, place_at(climbing, "LeftFoot", from).y, 0.05);
        assert_near(place_at(climbing, "RightFoot", to).y, place_at(climbing, "RightFoot", from).y, 0.05);
    }
    assert_near(place_at(climbing, "Root", 1.1).y, 0, CLOSE);
    assert_near(place_at(climbing, "Root", 2.9).y, 0.17, 0.001);
}

static void the_head_faces_objects_and_offsets(void **state) {
    (void)state;
    lb_evaluator *look = SOLVED("Idle", BALL, "'look_at': {'targets': [{'object': 'ball'}], 'smoothing': 0}");
    assert_near(gaze_error(look, 2, (lb_vec3){1, 1.8f, 3}), 0, 0.2 * DEGREE);
    look = SOLVED("Idle", BALL, "'look_at': {'targets': [{'object': 'ball', 'offset': [1, 0, 0]}], 'smoothing': 0}");
    assert_near(gaze_error(look, 2, (lb_vec3){1, 1.8f, 2}), 0, 0.2 * DEGREE);
    look = SOLVED("Walk", "", "'look_at': {'targets': [{'offset': [-1, 1, 2]}], 'smoothing': 0}");
    const lb_placement character = lb_evaluate(look, 2.5).placement;
    assert_true(character.position.z > 2);
    assert_near(gaze_error(look, 2.5, lb_point_from(character, (lb_vec3){-1, 1, 2})), 0, 0.2 * DEGREE);
    look = SOLVED("Idle", "",
                  "'look_at': {'targets': [{'offset': [500, 1, 1000]}, {'offset': [-1000, 1, 2000]}], 'smoothing': 0}");
    assert_near(gaze_error(look, 2, (lb_vec3){0, 1, 1000}), 0, 0.2 * DEGREE);
}

static void the_head_follows_an_effect_while_it_lasts(void **state) {
    static const char *const spaces[] = {"follow", "stand", "world"};
    (void)state;
    lb_evaluator *plain = PLAIN("Walk");
    for (int i = 0; i < 3; i++) {
        lb_evaluator *look = SOLVED("Walk", "",
                                    "'look_at': {'targets': [{'effect': 'Orb'}], 'smoothing': 0}}, "
                                    "{'name': 'Orb', 'start': 1.5, 'duration': 1, 'spawn': {'model': 'ramp.obj', "
                                    "'socket': 'Hips', 'space': '%s', "
                                    "'position': [1, 1, 6], 'path': {'points': [{}, {'position': [-4, 0, 0]}]}}",
                                    spaces[i]);
        const lb_placement frame = i == 2 ? LB_NO_MOVE : joint_at(plain, "Hips", i == 0 ? 2 : 1.5);
        assert_near(gaze_error(look, 2, lb_point_from(frame, (lb_vec3){-1, 1, 6})), 0, 0.2 * DEGREE);
        assert_rotation_near(joint_at(look, "Head", 1.4).rotation, joint_at(plain, "Head", 1.4).rotation, 1e-3);
        assert_rotation_near(joint_at(look, "Head", 1.5).rotation, joint_at(plain, "Head", 1.5).rotation, 1e-3);
        assert_rotation_near(joint_at(look, "Head", 2.7).rotation, joint_at(plain, "Head", 2.7).rotation, 1e-3);
    }
}

static double turn_of(lb_evaluator *evaluator, const char *joint) {
    return lb_quat_angle(joint_at(PLAIN("Idle"), joint, 2).rotation, joint_at(evaluator, joint, 2).rotation);
}

static void the_spine_and_the_head_have_their_own_weights(void **state) {
    static const struct {
        const char *members;
        double spine, head;
    } cases[] = {{"", 3.0 / 9, 1},
                 {", 'spine_weight': 0", 0, 1},
                 {", 'head_weight': 0", 3.0 / 9, 3.0 / 9},
                 {", 'head_weight': 0.5, 'spine_weight': 0.5", 1.0 / 6, 7.0 / 12},
                 {", 'head_weight': 0, 'spine_weight': 0", 0, 0},
                 {", 'joints': ['@spine[2]', 'Head']", 0.5, 1}};
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        lb_evaluator *look = SOLVED("Idle", "",
                                    "'look_at': {'targets': [{'offset': [1000, 0, 0]}], 'max_turn': 45, "
                                    "'max_tilt': 0, 'smoothing': 0%s}",
                                    cases[i].members);
        assert_near(turn_of(look, "Spine2"), cases[i].spine * 45 * DEGREE, 0.3 * DEGREE);
        assert_near(turn_of(look, "Head"), cases[i].head * 45 * DEGREE, 0.3 * DEGREE);
    }
}

static void a_node_overrides_the_rig_even_with_a_default(void **state) {
    (void)state;
    offer_asset("own.rig.json", "'constraints': [{'name': 'glance', 'aim': {'joints': ['Head'], 'max_turn': 10, "
                                "'max_tilt': 0}}]");
    assert_near(turn_of(SOLVED("Idle", "'rig': 'own.rig.json',", GLANCE, ""), "Head"), 10 * DEGREE, 0.1 * DEGREE);
    assert_near(turn_of(SOLVED("Idle", "'rig': 'own.rig.json',", GLANCE, ", 'max_turn': 60"), "Head"), 60 * DEGREE,
                0.1 * DEGREE);
}

static void jiggle_is_what_a_game_would_show(void **state) {
    (void)state;
    lb_evaluator *plain = PLAIN("Run");
    lb_evaluator *swung =
        SOLVED("Run", BALL,
               "'jiggle': {'joints': ['@left_arm'], 'stiffness': 0.05, 'curve_start': 0.5, "
               "'curve_speed': 2, 'damping_over_time': [{'at': 1, 'value': 0}, {'at': 3, 'value': 4}]}");
    lb_jiggle_def jiggle = lb_default_jiggle_def();
    jiggle.joints = (const char *const[]){"LeftArm", "LeftForeArm", "LeftHand"};
    jiggle.joint_count = 3;
    jiggle.stiffness = 0.05f;
    jiggle.damping_over_time = (const lb_jiggle_point[]){{1, 0}, {3, 4}};
    jiggle.damping_over_time_count = 2;
    lb_constraint_def constraint = lb_default_constraint_def();
    constraint.name = "arm";
    constraint.kind = LB_SOLVER_JIGGLE;
    constraint.solver = &jiggle;
    const lb_skeleton *skeleton = lb_pack_skeleton(lb_evaluator_pack(plain));
    const lb_joint_id hand = lb_skeleton_find_joint(skeleton, "LeftHand");
    lb_rig *rig;
    require(lb_create_rig(skeleton, NULL, &rig, NULL) == LB_OK && lb_rig_register(rig, &constraint, NULL) == LB_OK);
    for (int step = 0; step < 120; step++) {
        const double time = (60 + step) / 60.0;
        const lb_composed game = lb_evaluate(plain, time);
        lb_rig_set_value(rig, lb_id_of("arm"), lb_id_of("time"), (float)(0.5 + step / 30.0));
        lb_rig_update(rig, game.pose, &game.placement, step > 0 ? time - (59 + step) / 60.0 : 0);
        const lb_vec3 expected = lb_placement_point(lb_joint_placement(&game, hand));
        assert_same_place(place_at(swung, "LeftHand", time), expected);
    }
    lb_destroy_rig(rig);
    assert_true(lb_vec3_distance(place_at(swung, "LeftHand", 2), place_at(plain, "LeftHand", 2)) > 0.05);
}

static void a_collider_may_be_on_an_object(void **state) {
    (void)state;
    lb_evaluator *swung =
        SOLVED("Walk", "'objects': [{'name': 'table', 'position': [5, 1.1, 0]}],",
               "'jiggle': {'joints': ['@left_arm'], 'colliders': [{'shape': 'plane', 'target': 'table'}]}");
    assert_true(place_at(PLAIN("Walk"), "LeftHand", 2.5).y < 1);
    assert_true(place_at(swung, "LeftHand", 2.5).y > 1.1);
}

static void a_hand_follows_its_keys_in_each_space(void **state) {
    (void)state;
    lb_evaluator *reach =
        SOLVED("Idle", "",
               HAND("'smooth': false, ", "{'position': [0.3, 1.2, 0.3], 'easing': 'ease_in'}, "
                                         "{'time': 0.5, 'position': [0.1, 1.6, 0.3], 'rotation': [0, 0.6, 0, 0.8]}"));
    assert_vec3_near(place_at(reach, "LeftHand", 1.5), 0.25, 1.3, 0.3, CLOSE);
    assert_vec3_near(place_at(reach, "LeftHand", 2.5), 0.1, 1.6, 0.3, CLOSE);
    assert_rotation_near(joint_at(reach, "LeftHand", 1.5).rotation, ((lb_quat){0, 0.6f, 0, 0.8f}), 1e-3);
    reach = SOLVED("Walk", "", HAND("'space': 'root', ", "{'position': [0.3, 1.2, 0.3]}"));
    assert_vec3_near(place_at(reach, "LeftHand", 2.5), 0.3, 1.2, 0.3 + lb_evaluate(reach, 2.5).placement.position.z,
                     CLOSE);
    reach = SOLVED("Idle", BALL, HAND("'object': 'ball', ", "{'position': [2.7, -0.5, -0.75]}"));
    assert_vec3_near(place_at(reach, "LeftHand", 2), 0.25, 1.3, 0.3, CLOSE);
    reach = SOLVED("Idle", "", "'ik': {'effectors': [{'chain': 'spine', 'keys': [{'position': [0, 1.35, 0.25]}]}]}");
    assert_vec3_near(place_at(reach, "Head", 2), 0, 1.35, 0.25, 1e-3);
}

static void the_elbow_turns_to_the_pole(void **state) {
    (void)state;
    lb_evaluator *reach = SOLVED("Idle", "", HAND("", "{'position': [0.2, 1.3, 0.3], 'pole': [1, 2, 0]}"));
    const lb_vec3 shoulder = place_at(reach, "LeftArm", 2);
    const lb_vec3 line = lb_vec3_normalize(lb_vec3_subtract((lb_vec3){0.2f, 1.3f, 0.3f}, shoulder), shoulder);
    const lb_vec3 bend = lb_vec3_across(lb_vec3_subtract(place_at(reach, "LeftForeArm", 2), shoulder), line);
    const lb_vec3 pole = lb_vec3_across(lb_vec3_subtract((lb_vec3){1, 2, 0}, shoulder), line);
    assert_same_place(lb_vec3_normalize(bend, line), lb_vec3_normalize(pole, line));
}

static void limbs_stretch_squash_and_scale(void **state) {
    (void)state;
    const double upper = span(PLAIN("Idle"), "LeftArm", "LeftForeArm", 2);
    const char *const axes[] = {"auto", "none"};
    for (int i = 0; i < 4; i++) {
        const double factor = i < 2 ? 0.8 : 1.5;
        lb_evaluator *reach =
            SOLVED("Idle", "", HAND("'stretch_axis': '%s', ", "{'position': [0.3, 1.2, 0.25], 'stretch': %g}"),
                   axes[i % 2], factor);
        assert_vec3_near(place_at(reach, "LeftHand", 2), 0.3, 1.2, 0.25, CLOSE);
        assert_near(span(reach, "LeftArm", "LeftForeArm", 2), upper * factor, CLOSE);
    }
    lb_evaluator *far = SOLVED("Idle", "", HAND("'max_stretch': 2, ", "{'position': [0.3, 1.4, 0.9]}"));
    assert_vec3_near(place_at(far, "LeftHand", 2), 0.3, 1.4, 0.9, CLOSE);
    lb_evaluator *large = SOLVED("Idle", "", HAND("'end_scale': [2, 2, 2], ", ""));
    assert_near(span(large, "LeftHand", "LeftHandIndex1", 2), 2 * span(PLAIN("Idle"), "LeftHand", "LeftHandIndex1", 2),
                CLOSE);
    assert_same_place(place_at(large, "LeftHand", 2), place_at(PLAIN("Idle"), "LeftHand", 2));
}

static void locks_hold_joints(void **state) {
    (void)state;
    lb_evaluator *plain = PLAIN("Wave");
    lb_evaluator *locked =
        SOLVED("Wave", "",
               "'ik': {'locks': [{'joint': 'RightHand', 'time': 0.1}, {'joint': 'Head', 'position': false}, "
               "{'joint': 'LeftFoot'}, {'joint': 'Hips', 'at': [0, 0.85, 0], 'rotation': false}]}");
    for (int i = 0; i < 8; i++) {
        const double time = 1.1 + 0.23 * i;
        assert_same_place(place_at(locked, "RightHand", time), place_at(plain, "RightHand", 1.2));
        assert_same_place(place_at(locked, "LeftFoot", time), place_at(plain, "LeftFoot", 1));
        assert_vec3_near(place_at(locked, "Hips", time), 0, 0.85, 0, CLOSE);
        assert_rotation_near(joint_at(locked, "RightHand", time).rotation, joint_at(plain, "RightHand", 1.2).rotation,
                             1e-3);
        assert_rotation_near(joint_at(locked, "Head", time).rotation, joint_at(plain, "Head", 1).rotation, 1e-3);
    }
}

static void a_lock_goes_with_the_root_or_an_object(void **state) {
    (void)state;
    lb_evaluator *plain = PLAIN("Walk");
    const char *const spaces[] = {"'space': 'root'", "'object': 'twin'"};
    for (int i = 0; i < 2; i++) {
        lb_evaluator *locked =
            SOLVED("Walk", "'objects': [{'name': 'twin', 'clip': 'hero.glb#Walk', 'position': [2, 0, 0]}],",
                   "'ik': {'locks': [{'joint': 'Hips', %s}]}", spaces[i]);
        const double travel =
            lb_evaluate(plain, 1.05).placement.position.z - lb_evaluate(plain, 1).placement.position.z;
        assert_true(travel > 0.01);
        assert_same_place(place_at(locked, "Hips", 1.05),
                          lb_vec3_add(place_at(plain, "Hips", 1), (lb_vec3){0, 0, (float)travel}));
    }
}

// The other foot stands in for one that hangs from the root.
static void a_foot_outside_its_leg_stays_at_the_end_of_the_shin(void **state) {
    (void)state;
    offer_asset("loose.rig.json",
                "'chains': [{'name': 'leg', 'joints': ['LeftUpLeg', 'LeftLeg']}], 'constraints': "
                "[{'name': 'feet', 'feet': {'legs': [{'hip': '@leg[0]', 'knee': '@leg[1]', 'foot': 'RightFoot'}]}}]");
    static const char *const nodes[] = {"'effectors': [{'chain': 'leg', 'keys': [{'position': [0, 0.4, 0.2]}]}]",
                                        "'locks': [{'joint': 'RightFoot', 'at': [0, 0.4, 0.2]}]"};
    for (int i = 0; i < 2; i++) {
        lb_evaluator *reach = SOLVED("Idle", "'rig': 'loose.rig.json',", "'ik': {%s}", nodes[i]);
        assert_vec3_near(place_at(reach, "RightFoot", 2), 0, 0.4, 0.2, CLOSE);
        assert_near(span(reach, "LeftLeg", "RightFoot", 2), span(PLAIN("Idle"), "LeftLeg", "RightFoot", 2), CLOSE);
    }
}

static void the_body_is_pulled_by_its_hips_or_its_root(void **state) {
    (void)state;
    lb_evaluator *plain = PLAIN("Idle"), *pulled = SOLVED("Idle", "", FAR_HAND, "'full_body': true,");
    lb_evaluator *rooted = SOLVED("Idle", "", FAR_HAND, "'full_body': true, 'root_motion': true,");
    assert_same_place(place_at(SOLVED("Idle", "", FAR_HAND, ""), "Hips", 2), place_at(plain, "Hips", 2));
    assert_vec3_near(place_at(pulled, "LeftHand", 2), 0.2, 1.3, 1.2, CLOSE);
    assert_vec3_near(place_at(pulled, "Root", 2), 0, 0, 0, CLOSE);
    const lb_vec3 move = lb_vec3_subtract(place_at(pulled, "Hips", 2), place_at(plain, "Hips", 2));
    assert_true(move.z > 0.2);
    assert_vec3_near(place_at(rooted, "Root", 2), move.x, 0, move.z, CLOSE);
    assert_same_place(place_at(rooted, "Head", 2), place_at(pulled, "Head", 2));
}

static void a_mask_keeps_joints_out(void **state) {
    (void)state;
    offer_asset("head.mask.json", "'other_joints': 0, 'joints': [{'path': 'Head', 'weight': 0.5}]");
    lb_evaluator *look = SOLVED("Idle", "",
                                "'mask': 'head.mask.json', 'look_at': {'joints': ['Neck', 'Head'], "
                                "'targets': [{'offset': [1000, 0, 0]}], 'max_tilt': 0, 'smoothing': 0}");
    assert_near(turn_of(look, "Neck"), 0, 1e-3);
    assert_near(turn_of(look, "Head"), 15 * DEGREE, 0.1 * DEGREE);
}

// Through keys on a parabola in time, the middle spans are that parabola. Two equal keys hold.
static void a_smooth_path_curves_and_holds(void **state) {
    (void)state;
    lb_ik_key keys[6] = {0};
    const double times[] = {0, 0.2, 0.5, 0.6, 0.8, 1};
    for (int i = 0; i < 6; i++) {
        const double time = times[i < 5 ? i : 4];
        keys[i] = (lb_ik_key){times[i], {(float)time, (float)(time * time), 0}, .stretch = 1};
    }
    const lb_ik_effector effector = {.keys = keys, .key_count = 6, .smooth = true};
    for (int i = 20; i <= 60; i++) {
        assert_vec3_near(lb_sample_effector(&effector, i / 100.0).position, i / 100.0, i * i / 1e4, 0, 1e-6);
    }
    assert_vec3_near(lb_sample_effector(&effector, 0.87).position, 0.8, 0.64, 0, 1e-6);
}

static void scrubbing_gives_the_bits_of_playing(void **state) {
    (void)state;
    const char *members = over_clip(
        "Walk", RAMP,
        "'transition_in': 0.3, 'foot_ik': {}}, "
        "{'name': 'Look', 'start': 1.01, 'duration': 2, 'look_at': {'targets': [{'object': 'ramp'}]}}, "
        "{'name': 'Swing', 'start': 1.3, 'duration': 2, 'jiggle': {'joints': ['@right_arm']}}, "
        "{'name': 'Hold', 'start': 1.5, 'duration': 1, 'ik': {'locks': [{'joint': 'RightHand', 'space': 'root'}], "
        "'effectors': [{'chain': 'left_arm', 'swivel_speed': 90, 'keys': [{'position': [0.3, 1.2, 3]}]}]}");
    lb_evaluator *played = composed("%s", members), *scrubbed = composed("%s", members);
    dice d = {8};
    for (int frame = 0; frame < 4 * 47; frame++) {
        const lb_pose *expected = lb_evaluate(played, frame / 47.0).pose;
        lb_evaluate(scrubbed, roll(&d, 0, 4));
        assert_memory_equal(lb_evaluate(scrubbed, frame / 47.0).pose->rows, expected->rows,
                            expected->skeleton->shape.size * sizeof(float));
    }
}

static void faults_name_the_block_and_what_is_missing(void **state) {
    static const char *const cases[][2] = {
        {"'foot_ik': {'pelvis': 'Hip'}", "/foot_ik/pelvis: the skeleton has no joint \"Hip\""},
        {"'foot_ik': {'constraint': 'feat'}", "did you mean \"feet\""},
        {"'look_at': {'targets': [{'object': 'bal'}]}",
         "/look_at/targets/0/object: the composition has no object \"bal\""},
        {"'look_at': {'joints': ['@spin']}", "/look_at/joints/0: there is no chain \"spin\""},
        {"'look_at': {'targets': [{'effect': 'Clip'}]}", "/targets/0/effect: the composition has no effect \"Clip\""},
        {"'jiggle': {}", "no \"jiggle\" constraint; give the node \"joints\""},
        {"'jiggle': {'roots': ['Neck'], 'colliders': [{'target': 'wall'}]}", "/jiggle/colliders/0/target"},
        {"'ik': {'effectors': [{}]}", "/ik/effectors/0: it needs a \"chain\""},
        {"'ik': {'effectors': [{'chain': 'left_am'}]}", "did you mean \"left_arm\""},
        {"'ik': {'effectors': [{'end': 'Neck'}]}", "no limb of the rig ends at \"Neck\""},
        {"'ik': {'effectors': [{'chain': 'spine', 'max_stretch': 2}]}", "/effectors/0/max_stretch: it is for a limb"},
        {"'ik': {'locks': [{'joint': 'Paw'}]}", "/ik/locks/0/joint: the skeleton has no joint \"Paw\""},
    };
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        assert_null(try_evaluator(offer_asset("main.comp.json", over_clip("Idle", BALL, "%s", cases[i][0]))));
        assert_contains(heard.error.message, "layer \"Top\", block \"Node\"");
        assert_contains(heard.error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_stand_on_an_object),
        cmocka_unit_test(the_character_may_climb_with_the_ground),
        cmocka_unit_test(stairs_are_climbed_without_a_jolt),
        cmocka_unit_test(the_head_faces_objects_and_offsets),
        cmocka_unit_test(the_head_follows_an_effect_while_it_lasts),
        cmocka_unit_test(the_spine_and_the_head_have_their_own_weights),
        cmocka_unit_test(a_node_overrides_the_rig_even_with_a_default),
        cmocka_unit_test(jiggle_is_what_a_game_would_show),
        cmocka_unit_test(a_collider_may_be_on_an_object),
        cmocka_unit_test(a_hand_follows_its_keys_in_each_space),
        cmocka_unit_test(the_elbow_turns_to_the_pole),
        cmocka_unit_test(limbs_stretch_squash_and_scale),
        cmocka_unit_test(locks_hold_joints),
        cmocka_unit_test(a_lock_goes_with_the_root_or_an_object),
        cmocka_unit_test(a_foot_outside_its_leg_stays_at_the_end_of_the_shin),
        cmocka_unit_test(the_body_is_pulled_by_its_hips_or_its_root),
        cmocka_unit_test(a_mask_keeps_joints_out),
        cmocka_unit_test(a_smooth_path_curves_and_holds),
        cmocka_unit_test(scrubbing_gives_the_bits_of_playing),
        cmocka_unit_test(faults_name_the_block_and_what_is_missing),
    };
    return cmocka_run_group_tests(tests, offer_demo, NULL);
}
