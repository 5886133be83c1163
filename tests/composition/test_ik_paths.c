// The operations on an IK override, judged by where the character's joints then are.
#include "author/composition/solving/effector.h"
#include "support/dice.h"
#include "support/editing.h"
#include "support/solving.h"

#define CLOSE 1e-4
#define THINGS                                                                                                         \
    "'objects': [{'name': 'ramp', 'model': 'ramp.obj'}, {'name': 'shelf', 'model': 'ramp.obj', 'layers': 0, "          \
    "'position': [0.3, 1.2, 0.3], 'scale': [1, 2, 1]}],"
#define WAVING                                                                                                         \
    "'transition_in': 0.4, 'ik': {'locks': [{'joint': 'RightHand', 'space': 'root', 'time': 0.1}], 'effectors': "      \
    "[{'chain': 'left_arm', 'space': 'root', 'keys': [{'position': [0.3, 1.2, 0.3], 'easing': 'ease_in', 'pole': [1, " \
    "1, 0]}, {'time': 0.3, 'position': [0.5, 1.5, 0.1], 'stretch': 1.2, 'rotation': [0, 0.6, 0, 0.8], 'pole': [1, 0, " \
    "-1]}, {'time': 0.9, 'position': [0.1, 1.4, 0.4], 'rotation': [0.6, 0, 0, 0.8], 'pole': [1, 1, 0]}]}]}"

static lb_editor *editor;

static void open_editor(const char *members) {
    lb_editor_def def = lb_default_editor_def();
    def.loader = offered_files();
    lb_destroy_editor(editor);
    require(lb_create_editor(offer_asset("main.comp.json", members), &def, &editor, NULL) == LB_OK);
}

static int close_editor(void **state) {
    (void)state;
    lb_destroy_editor(editor);
    return 0;
}

static lb_evaluator *edited(void) {
    lb_evaluator *evaluator = try_evaluator(lb_editor_document(editor));
    require_success(evaluator, &heard.error);
    return evaluator;
}

static const lb_ik_effector *effector(void) {
    return lb_composition_of(lb_editor_document(editor))->layers[1].blocks[0].ik.effectors;
}

static void assert_same_joint(lb_placement actual, lb_placement expected, double tolerance) {
    assert_vec3_near(lb_placement_point(actual), expected.position.x, expected.position.y, expected.position.z,
                     tolerance);
    assert_rotation_near(actual.rotation, expected.rotation, 20 * tolerance);
}

static void keys_are_added_moved_and_deleted(void **state) {
    (void)state;
    open_editor(over_clip("Idle", "", "'ik': {}"));
    lb_evaluator *plain = edited();
    apply(editor, "ik-key --block Node --chain left_arm --at 30f");
    assert_same_joint(joint_at(edited(), "LeftForeArm", 1), joint_at(plain, "LeftForeArm", 1), CLOSE);
    apply(editor, "ik-key --block Node --time 1 --position 0.3,1.4,0.3");
    const lb_placement midway = joint_at(edited(), "LeftHand", 2);
    apply(editor, "ik-key --block Node --at 2");
    assert_same_joint(joint_at(edited(), "LeftHand", 2), midway, CLOSE);
    apply(editor, "ik-key --block Node --at 2 --stretch 1.1");
    apply(editor, "ik-key --block Node --key 2 --time 0.25");
    assert_int_equal(effector()->key_count, 3);
    assert_vec3_near(place_at(edited(), "LeftHand", 1.5), 0.3, 1.4, 0.3, CLOSE);
    apply(editor, "ik-delete --block Node --key 0 --key 1");
    assert_int_equal(effector()->key_count, 1);
    assert_near(effector()->keys[0].stretch, 1.1f, 0);
    assert_edit_refused(editor, "ik-key --block Node --at 3.5", "outside block \"Node\"");
    assert_edit_refused(editor, "ik-key --block Node --chain left_am --at 2", "did you mean \"left_arm\"");
    assert_edit_refused(editor, "ik-key --block Node --chain spine --at 2 --pole 1,1,1", "only a limb");
    assert_edit_refused(editor, "ik-delete --block Node --key 1", "there is no key 1");
    assert_edit_refused(editor, "ik-reset --block Clip", "not an IK override");
}

static void a_baked_or_reset_path_keeps_the_animation(void **state) {
    (void)state;
    open_editor(over_clip("Run", "", "'ik': {}"));
    lb_evaluator *plain = edited();
    apply(editor, "ik-bake --block Node --chain left_leg");
    assert_int_equal(effector()->key_count, 61);
    for (int pass = 0; pass < 3; pass++) {
        lb_evaluator *baked = edited();
        for (int frame = 30; frame < 90; frame++) {
            assert_same_joint(joint_at(baked, "LeftLeg", frame / 30.0), joint_at(plain, "LeftLeg", frame / 30.0), 3e-4);
            assert_same_joint(joint_at(baked, "LeftFoot", frame / 30.0), joint_at(plain, "LeftFoot", frame / 30.0),
                              CLOSE);
        }
        apply(editor, "%s", pass == 0 ? "ik-space --block Node --space root" : "ik-reverse --block Node");
        if (pass > 0) {
            apply(editor, "ik-reset --block Node");
        }
    }
}

static void keys_snap_to_ground_meshes_and_objects(void **state) {
    const lb_vec3 normal = lb_vec3_normalize((lb_vec3){0, 1, -0.2f}, (lb_vec3){0, 0, 0});
    (void)state;
    open_editor(over_clip("Idle", THINGS, "'ik': {}"));
    lb_evaluator *rest = composed("'model': 'hero.glb'");
    const double ankle = place_at(rest, "LeftFoot", 0).y;
    const lb_vec3 sole = lb_quat_rotate(lb_quat_inverse(joint_at(rest, "LeftFoot", 0).rotation), (lb_vec3){0, 1, 0});
    apply(editor, "ik-key --block Node --chain left_leg --at 2 --position 0.1,0,0.3");
    apply(editor, "ik-snap --block Node");
    assert_vec3_near(place_at(edited(), "LeftFoot", 2), 0.1, 0.16 + ankle * sqrt(1.04), 0.3, CLOSE);
    apply(editor, "ik-align --block Node");
    assert_vec3_near(lb_quat_rotate(joint_at(edited(), "LeftFoot", 2).rotation, sole), 0, normal.y, normal.z, 1e-3);
    apply(editor, "ik-snap --block Node --pole");
    assert_near(effector()->keys[0].pole.y, 0.1 + 0.2 * effector()->keys[0].pole.z, CLOSE);
    apply(editor, "ik-snap --block Node --from 2,0.5,0 --direction 0,0,3 --height 0 --align --axis 1,0,0");
    assert_vec3_near(effector()->keys[0].position, 2, 0.5, 2, CLOSE);
    assert_vec3_near(lb_quat_rotate(effector()->keys[0].rotation, (lb_vec3){1, 0, 0}), 0, normal.y, normal.z, CLOSE);
    apply(editor, "ik-snap --block Node --object shelf");
    assert_vec3_near(effector()->keys[0].position, 0.3, 1.4, 0.3, CLOSE);
    apply(editor, "ik-space --block Node --object shelf");
    assert_vec3_near(effector()->keys[0].position, 0, 0.2, 0, CLOSE);
    apply(editor, "ik-snap --block Node --layers 2 --height 1cm");
    assert_vec3_near(effector()->keys[0].position, 0, -1.19, 0, CLOSE);
    assert_edit_refused(editor, "ik-snap --block Node --from 0,5,0 --direction 0,1,0", "meets nothing");
    assert_edit_refused(editor, "ik-snap --block Node --object shelv", "did you mean \"shelf\"");
}

static void a_mirrored_path_is_the_other_hand_in_a_mirror(void **state) {
    (void)state;
    open_editor(over_clip("Walk", "", WAVING));
    apply(editor, "remove-field --field /layers/1/blocks/0/ik/locks/0");
    lb_evaluator *left = edited();
    apply(editor, "ik-mirror --block Node --swap");
    lb_evaluator *right = edited();
    for (int i = 0; i < 6; i++) {
        const lb_vec3 thumb = place_at(left, "LeftHandThumb4", 1.5 + i / 4.0);
        assert_vec3_near(place_at(right, "RightHandThumb4", 1.5 + i / 4.0), -thumb.x, thumb.y, thumb.z, 0.02);
        const lb_vec3 hand = place_at(left, "LeftHand", 1.5 + i / 4.0);
        assert_vec3_near(place_at(right, "RightHand", 1.5 + i / 4.0), -hand.x, hand.y, hand.z, CLOSE);
    }
    open_editor(over_clip("Idle", "",
                          "'ik': {'effectors': [{'chain': 'spine', 'keys': [{'position': [3, 1, 0]}]}]}}, "
                          "{'name': 'Way', 'duration': 1, 'trajectory': {'path': {'points': [{}, "
                          "{'position': [2, 0, 0]}]}}"));
    const lb_placement character = lb_evaluate(edited(), 1).placement;
    const lb_vec3 own = lb_point_from(lb_placement_within(character, LB_NO_MOVE), (lb_vec3){3, 1, 0});
    const lb_vec3 image = lb_point_from(character, (lb_vec3){-own.x, own.y, own.z});
    assert_near(character.position.x, 2, CLOSE);
    apply(editor, "ik-mirror --block Node");
    assert_vec3_near(effector()->keys[0].position, image.x, image.y, image.z, CLOSE);
    apply(editor, "ik-mirror --block Node --plane world");
    assert_vec3_near(effector()->keys[0].position, -image.x, image.y, image.z, CLOSE);
    assert_edit_refused(editor, "ik-mirror --block Node --swap", "no side");
}

static void a_reversed_path_runs_backwards(void **state) {
    (void)state;
    open_editor(over_clip("Idle", "", WAVING));
    const lb_ik_effector forwards = lb_evaluator_composition(edited())->layers[1].blocks[0].ik.effectors[0];
    apply(editor, "ik-reverse --block Node");
    for (int i = 0; i <= 20; i++) {
        const lb_ik_key was = lb_sample_effector(&forwards, i / 20.0),
                        is = lb_sample_effector(effector(), 1 - i / 20.0);
        assert_same_joint(lb_placement_of(is.position, is.rotation), lb_placement_of(was.position, was.rotation),
                          CLOSE);
        assert_near(lb_vec3_distance(is.pole, was.pole), 0, CLOSE);
        assert_near(is.stretch, was.stretch, CLOSE);
    }
}

static void splitting_changes_no_pose(void **state) {
    (void)state;
    dice d = {3};
    for (int round = 0; round < 8; round++) {
        open_editor(over_clip("Walk", "", "%s",
                              round % 2 ? WAVING : "'look_at': {'targets': [{'offset': [2, 1, 2]}], 'smoothing': 0}"));
        lb_evaluator *whole = edited();
        apply(editor, "split-blocks --block Node --at %f", roll(&d, 1.01, 2.99));
        lb_evaluator *split = edited();
        for (int i = 0; i < 30; i++) {
            const double time = roll(&d, 0.9, 3.1);
            assert_same_joint(joint_at(split, "LeftHand", time), joint_at(whole, "LeftHand", time), CLOSE);
            assert_same_joint(joint_at(split, "RightHand", time), joint_at(whole, "RightHand", time), CLOSE);
        }
    }
}

static void a_jiggle_keeps_its_place_on_its_curves(void **state) {
    (void)state;
    open_editor(over_clip("Walk", "", "'jiggle': {'roots': ['Neck']}"));
    apply(editor, "scale-block --block Node --factor 2");
    apply(editor, "split-blocks --block Node --at 2");
    const lb_jiggle_node_def *second = &lb_composition_of(lb_editor_document(editor))->layers[1].blocks[1].jiggle;
    assert_near(second->curve_start, 0.5, 1e-9);
    assert_near(second->curve_speed, 0.5, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_added_moved_and_deleted),
        cmocka_unit_test(a_baked_or_reset_path_keeps_the_animation),
        cmocka_unit_test(keys_snap_to_ground_meshes_and_objects),
        cmocka_unit_test(a_mirrored_path_is_the_other_hand_in_a_mirror),
        cmocka_unit_test(a_reversed_path_runs_backwards),
        cmocka_unit_test(splitting_changes_no_pose),
        cmocka_unit_test(a_jiggle_keeps_its_place_on_its_curves),
    };
    return cmocka_run_group_tests(tests, offer_demo, close_editor);
}
