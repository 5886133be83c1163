#include "author/poser.h"
#include "core/tangents.h"
#include "core/trig.h"
#include "support/editing.h"
#include "support/made_parts.h"

#define DEGREE LB_RADIANS_PER_DEGREE

// A clip of four seconds, with a curve "Grip" whose keys are 0, 1, 4, 9 and 16, a second apart.
static lb_editor *editor_of_squares(void) {
    lb_error error;
    lb_model *model = made_model(lasting_arena(), (const char *[]){"Hips", "LeftArm", "LeftHand"},
                                 (int32_t[]){LB_NONE, 0, 1}, 3, &error);
    require_success(model && lb_model_finish(model, &error), &error);
    lb_document *document = made_document(model, "Hips", LB_TRANSLATION, made_ramp(0, 4, 4), 4);
    lb_editor *editor = editor_of(document);
    apply(editor, "add-curve --property Grip");
    for (int i = 1; i <= 4; i++) {
        apply(editor, "add-key --curves Grip --at %d --value %d", i, i * i);
    }
    return editor;
}

static const lb_curve *grip(const lb_editor *editor) {
    return track_of(edited_clip(editor), "", "Grip")->curves[0];
}

static void keying_the_pose_keeps_every_kind_of_motion(void **state) {
    (void)state;
    dice d = {9};
    for (uint64_t seed = 1; seed <= 5; seed++) {
        lb_document *document = varied_document(seed);
        for (int32_t clip = 0; clip < document->clip_count; clip++) {
            lb_editor *editor = editor_of(document);
            lb_editor_set_clip(editor, clip);
            apply(editor, "add-key --at %.6f", roll(&d, 0, 2));
            apply(editor, "key-pose --at %.6f", roll(&d, 0, 0.1));
            assert_int_equal(lb_editor_undo_count(editor), 2);
            for (int i = 0; i < 40; i++) {
                double time = roll(&d, 0, 2);
                assert_near(clip_gap(document->model, edited_clip(editor), time, document->clips[clip], time), 0, 1e-3);
            }
            lb_destroy_editor(editor);
        }
        lb_destroy_document(document);
    }
}

static void expect_slopes_in_step(const lb_curve *curve) {
    lb_key keys[256];
    int32_t count = lb_curve_key_count(curve);
    require(count <= 256);
    lb_keys_copy(lb_curve_keys(curve), 0, count, keys);
    lb_set_slopes_from_modes(keys, count);
    for (int32_t i = 0; i < count; i++) {
        assert_near(lb_curve_key(curve, i).shape.in_slope, keys[i].shape.in_slope, 1e-4);
        assert_near(lb_curve_key(curve, i).shape.out_slope, keys[i].shape.out_slope, 1e-4);
    }
}

static void slopes_follow_their_modes_through_any_edits(void **state) {
    (void)state;
    static const char *const modes[] = {"auto", "clamped-auto", "flat", "linear", "smooth", "broken"};
    dice d = {2};
    lb_editor *editor = editor_of_squares();
    apply(editor, "set-interpolation --type cubic");
    for (int step = 0; step < 400; step++) {
        int32_t count = lb_curve_key_count(grip(editor));
        double key = lb_curve_key(grip(editor), (int32_t)roll(&d, 0, count - 0.01)).time;
        int frame = (int)roll(&d, 0, 120);
        switch (step % 8) {
        case 0:
            apply(editor, "add-key --curves Grip --at %df", frame);
            break;
        case 1:
        case 2:
            apply(editor, "add-key --curves Grip --at %df --value %g", frame, roll(&d, -1, 1));
            break;
        case 3:
            apply(editor, "move-keys --keys Grip@%.9f --to %df --offset 0.5", key, frame);
            break;
        case 4:
            apply(editor, "delete-keys --keys Grip@%.9f", key);
            break;
        case 5:
            apply(editor, "set-tangents --keys Grip@%.9f --weight %g", key, roll(&d, 0.1, 0.5));
            break;
        default:
            apply(editor, "set-tangents --keys Grip@%.9f --mode %s", key, modes[frame % 6]);
        }
        expect_slopes_in_step(grip(editor));
    }
    lb_destroy_editor(editor);
}

static void tangents_give_the_curves_that_they_say(void **state) {
    (void)state;
    lb_editor *editor = editor_of_squares();
    apply(editor, "set-tangents --curves Grip --mode auto");
    assert_near(lb_curve_evaluate(grip(editor), 1.5), 2.25, 1e-6);
    apply(editor, "set-tangents --keys Grip@2 --slope 0 --side out");
    assert_near(lb_curve_evaluate(grip(editor), 1.5), 2.25, 1e-6);
    assert_near(lb_curve_evaluate(grip(editor), 2.5), 6.5 - 6.0 / 8, 1e-6);
    apply(editor, "set-tangents --keys Grip@2 --mode smooth");
    assert_near(lb_curve_key(grip(editor), 2).shape.in_slope, 2, 1e-6);
    apply(editor, "set-interpolation --curves Grip --start 1 --end 2 --type constant");
    assert_near(lb_curve_evaluate(grip(editor), 1.9), 1, 0);
    assert_true(lb_curve_evaluate(grip(editor), 2.5) > 5);
    apply(editor, "set-extrapolation --curves Grip --after cycle-offset");
    assert_near(lb_curve_evaluate(grip(editor), 6), 20, 1e-6);
    lb_destroy_editor(editor);
}

static void a_quaternions_slope_is_a_rate_of_turn(void **state) {
    (void)state;
    lb_editor *editor = editor_of_squares();
    apply(editor, "set-pose --bone LeftArm --at 2 --rotation 40,10,0");
    apply(editor, "set-tangents --keys LeftArm:rotation@2 --slope 0,0,30");
    const lb_track *track = track_of(edited_clip(editor), "LeftArm", LB_ROTATION);
    lb_quat step = lb_quat_multiply(lb_quat_inverse(lb_track_rotation(track, 1.998)), lb_track_rotation(track, 2));
    assert_near(2 * step.z / 0.002, 30 * DEGREE, 0.01);
    assert_near(2 * step.x / 0.002, 0, 0.01);
    lb_destroy_editor(editor);
}

static void keys_pass_their_neighbours_and_replace_those_they_land_on(void **state) {
    (void)state;
    lb_editor *editor = editor_of_squares();
    const lb_curve *other = edited_clip(editor)->tracks[0].curves[0];
    apply(editor, "move-keys --keys Grip@1 --by 1.5");
    assert_near(lb_curve_evaluate(grip(editor), 1), 2, 1e-6);
    assert_near(lb_curve_evaluate(grip(editor), 2.5), 1, 0);
    apply(editor, "nudge-keys --keys Grip@2.5 --frames 15");
    assert_int_equal(lb_curve_key_count(grip(editor)), 4);
    assert_near(lb_curve_evaluate(grip(editor), 3), 1, 0);
    apply(editor, "move-keys --keys Grip@4 --to 5");
    assert_near(edited_clip(editor)->duration, 5, 0);
    apply(editor, "unkey-pose --at 3.01 --curves Grip");
    assert_near(lb_curve_evaluate(grip(editor), 3), 8, 1e-6);
    assert_ptr_equal(edited_clip(editor)->tracks[0].curves[0], other);
    assert_edit_refused(editor, "nudge-keys --keys Grip@0 --frames -1", "may land from 0");
    assert_edit_refused(editor, "delete-keys --start 0.2 --end 0.3", "no chosen curve has a key");
    assert_edit_refused(editor, "set-keys --value 1", "one value cannot suit both");
    assert_edit_refused(editor, "set-keys --curves Grip --value 1,2", "it takes one number");
    lb_destroy_editor(editor);
}

static void switches_and_references_hold(void **state) {
    (void)state;
    lb_editor *editor = editor_of_squares();
    apply(editor, "add-curve --property Weapon --bone LeftHand --type reference --value sword");
    apply(editor, "add-curve --property Shown --type switch");
    apply(editor, "add-key --curves Weapon --at 2 --value axe");
    apply(editor, "add-key --curves Shown --at 1 --value on");
    apply(editor, "move-keys --keys Weapon@0 --to 3");
    apply(editor, "set-interpolation --type cubic");
    const lb_track *weapon = track_of(edited_clip(editor), "LeftHand", "Weapon");
    assert_string_equal(weapon->references[(int)lb_curve_evaluate(weapon->curves[0], 2.9)], "axe");
    assert_string_equal(weapon->references[(int)lb_curve_evaluate(weapon->curves[0], 3)], "sword");
    assert_near(lb_curve_evaluate(track_of(edited_clip(editor), "", "Shown")->curves[0], 0.9), 0, 0);
    assert_edit_refused(editor, "set-keys --curves Shown --value 0.5", "on or off");
    assert_edit_refused(editor, "add-curve --property Shown", "already");
    lb_destroy_editor(editor);
}

static void a_dragged_tween_is_one_step_and_may_overshoot(void **state) {
    (void)state;
    for (int is_euler = 0; is_euler < 2; is_euler++) {
        lb_editor *editor = editor_of_squares();
        apply(editor, "set-pose --bone LeftArm --at 4 --rotation 0.3,0.4,0,0.8660254");
        if (is_euler) {
            apply(editor, "to-euler --tolerance 10");
        }
        lb_editor_clear_history(editor);
        for (int i = 1; i <= 3; i++) {
            assert_int_equal(try_edit(editor, LB_MERGE_REPLACE, "tween --at 2 --amount %g", i * 0.5), LB_OK);
        }
        assert_int_equal(lb_editor_undo_count(editor), 1);
        assert_near(lb_curve_evaluate(grip(editor), 2), 13, 1e-6);
        lb_quat expected = lb_quat_from_axis_angle((lb_vec3){0.6f, 0.8f, 0}, 90 * DEGREE);
        assert_near(
            lb_quat_angle(lb_track_rotation(track_of(edited_clip(editor), "LeftArm", LB_ROTATION), 2), expected), 0,
            1e-5);
        apply(editor, "tween --keys 1..3 --amount 0.25");
        assert_near(lb_curve_evaluate(grip(editor), 2.5), 4, 1e-6);
        expected = lb_quat_from_axis_angle((lb_vec3){0.6f, 0.8f, 0}, 15 * DEGREE);
        assert_near(
            lb_quat_angle(lb_track_rotation(track_of(edited_clip(editor), "LeftArm", LB_ROTATION), 2), expected), 0,
            1e-5);
        assert_edit_refused(editor, "tween --at 0", "both sides");
        lb_destroy_editor(editor);
    }
}

static lb_transform place_of(const lb_editor *editor, int32_t node, double time) {
    lb_poser *poser =
        lb_poser_create(lb_editor_document(editor)->model, edited_clip(editor), NULL, lasting_arena(), &heard.error);
    lb_poser_evaluate(poser, time);
    return lb_matrix_to_transform(&poser->worlds[node]);
}

static void bones_reach_their_places_in_model_space(void **state) {
    (void)state;
    for (int trial = 0; trial < 8; trial++) {
        lb_editor *editor = editor_of_squares();
        apply(editor, "set-pose --bone Hips --at 0 --rotation 20,70,-30 --scale %s", trial & 4 ? "2,-2,2" : "0.01");
        apply(editor, "set-pose --bone LeftArm --bone LeftHand --at 3 --rotation 10,20,30");
        if (trial & 1) {
            apply(editor, "to-euler --order yzx --pre-rotation 0.6,0,0,0.8");
        }
        apply(editor,
              "set-pose --bone LeftHand --bone LeftArm --at 1 --space model --translation 1,2,3 "
              "--translation 0,50cm,0 --rotation 0,90,0 --rotation 45,0,0 %s",
              trial & 2 ? "--offset" : "");
        assert_near(lb_vec3_distance(place_of(editor, 2, 1).translation, (lb_vec3){1, 2, 3}), 0, 2e-3);
        assert_near(lb_vec3_distance(place_of(editor, 1, 1).translation, (lb_vec3){0, 0.5f, 0}), 0, 1e-4);
        assert_near(
            lb_quat_angle(place_of(editor, 2, 1).rotation, lb_quat_from_axis_angle((lb_vec3){0, 1, 0}, LB_PI / 2)), 0,
            1e-3);
        lb_destroy_editor(editor);
    }
}

static void an_offset_is_composed_with_every_rotation(void **state) {
    (void)state;
    dice d = {5};
    lb_document *document = varied_document(2);
    lb_quat turn = lb_quat_from_euler((double[]){10 * DEGREE, 20 * DEGREE, 30 * DEGREE}, LB_EULER_ZXY);
    for (int32_t clip = 0; clip < document->clip_count; clip++) {
        lb_editor *editor = editor_of(document);
        lb_editor_set_clip(editor, clip);
        apply(editor, "offset-curves --curves rotation --by 10,20,30 --axes %s", clip % 2 ? "own" : "parent");
        for (int32_t t = 0; t < document->clips[clip]->track_count; t++) {
            const lb_track *old = &document->clips[clip]->tracks[t], *track = &edited_clip(editor)->tracks[t];
            assert_int_equal(track->type, old->type);
            for (int i = 0; i < 20 && (old->type == LB_TRACK_EULER || old->type == LB_TRACK_QUATERNION); i++) {
                double time = roll(&d, 0, 2);
                lb_quat was = lb_track_rotation(old, time);
                lb_quat expected = clip % 2 ? lb_quat_multiply(was, turn) : lb_quat_multiply(turn, was);
                assert_near(lb_quat_angle(lb_track_rotation(track, time), expected), 0, 1e-3);
            }
        }
        lb_destroy_editor(editor);
    }
    lb_destroy_document(document);
}

static void a_key_past_the_end_lengthens_the_clip(void **state) {
    (void)state;
    lb_editor *editor = editor_of_squares();
    apply(editor, "add-key --curves Grip --at 6 --value 20");
    assert_near(edited_clip(editor)->duration, 6, 0);
    assert_near(lb_curve_evaluate(grip(editor), 4), 16, 1e-6);
    assert_near(lb_curve_evaluate(grip(editor), 6), 20, 1e-6);
    apply(editor, "key-pose --at 7");
    assert_near(edited_clip(editor)->duration, 7, 0);
    assert_near(lb_curve_evaluate(grip(editor), 7), 20, 1e-6);
    assert_edit_refused(editor, "add-key --at 86401", "outside the clip");
    lb_destroy_editor(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_past_the_end_lengthens_the_clip),
        cmocka_unit_test(keying_the_pose_keeps_every_kind_of_motion),
        cmocka_unit_test(slopes_follow_their_modes_through_any_edits),
        cmocka_unit_test(tangents_give_the_curves_that_they_say),
        cmocka_unit_test(a_quaternions_slope_is_a_rate_of_turn),
        cmocka_unit_test(keys_pass_their_neighbours_and_replace_those_they_land_on),
        cmocka_unit_test(switches_and_references_hold),
        cmocka_unit_test(a_dragged_tween_is_one_step_and_may_overshoot),
        cmocka_unit_test(bones_reach_their_places_in_model_space),
        cmocka_unit_test(an_offset_is_composed_with_every_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
