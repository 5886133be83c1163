// Muscles as a pose and back, and clips of them through files.
#include "author/demo/demo.h"
#include "author/muscles/muscle_clips.h"
#include "author/muscles/steady_twists.h"
#include "core/trig.h"
#include "support/editing.h"
#include "support/people.h"

#include <string.h>

static lb_error error;
static lb_avatar *avatar;
static lb_human_figure figure;

static void use_model(const lb_model *model) {
    avatar = lb_avatar_create(model, NULL, 0, lasting_arena(), &error);
    require_success(avatar && lb_make_human_figure(model, &avatar->humanoid, NULL, lasting_arena(), &figure, &error),
                    &error);
}

static void use_person(person_def def) {
    use_model(made_person(def).model);
}

/// From the T-pose, sets one muscle, and gives the direction from a bone to another.
static lb_vec3 direction_with(const char *name, float value, int from, int to) {
    lb_muscle_pose pose = lb_muscles_at_rest(avatar);
    int found = 0;
    for (int i = 0; i < LB_HUMAN_BONE_COUNT * LB_MUSCLES_PER_BONE; i++) {
        if (strcmp(avatar->table.muscles[i / 3][i % 3].name, name) == 0) {
            pose.muscles[i / 3][i % 3] = value;
            found++;
        }
    }
    assert_int_equal(found, 1);
    lb_pose_by_muscles(avatar, &pose, &figure);
    return lb_bone_direction(&figure, from, to);
}

#define SINE(degrees) lb_sin((degrees)*LB_RADIANS_PER_DEGREE)

static void each_muscle_turns_the_way_that_its_name_says(void **state) {
    (void)state;
    dice d = {1};
    use_person((person_def){NAMES_UNREAL, 3, 0.01f, .droop = 0.7, .heading = 2, .axes = &d});
    lb_vec3 way = direction_with("Left Upper Leg Front-Back", -1, LB_HUMAN_LEFT_UPPER_LEG, LB_HUMAN_LEFT_FOOT);
    assert_vec3_near(way, 0, SINE(30), SINE(120), 1e-3);
    way = direction_with("Right Lower Leg Stretch", 0, LB_HUMAN_RIGHT_LOWER_LEG, LB_HUMAN_RIGHT_FOOT);
    assert_vec3_near(way, 0, -SINE(10), -SINE(80), 1e-3);
    way = direction_with("Right Forearm Stretch", 0, LB_HUMAN_RIGHT_LOWER_ARM, LB_HUMAN_RIGHT_HAND);
    assert_vec3_near(way, -SINE(10), 0, SINE(80), 1e-3);
    way = direction_with("Neck Nod Down-Up", -1, LB_HUMAN_NECK, LB_HUMAN_HEAD);
    assert_vec3_near(way, 0, SINE(50), SINE(40), 1e-3);
    way = direction_with("Neck Tilt Left-Right", 0.5f, LB_HUMAN_NECK, LB_HUMAN_HEAD);
    assert_vec3_near(way, -SINE(20), SINE(70), 0, 1e-3);
    way = direction_with("Left Forearm Twist In-Out", 1, LB_HUMAN_LEFT_LITTLE_PROXIMAL, LB_HUMAN_LEFT_INDEX_PROXIMAL);
    assert_vec3_near(way, 0, 1, 0, 1e-3);
    way = direction_with("RightHand.Index.2 Stretched", -1, LB_HUMAN_RIGHT_INDEX_INTERMEDIATE,
                         LB_HUMAN_RIGHT_INDEX_DISTAL);
    assert_vec3_near(way, -SINE(8.5), -SINE(81.5), 0, 1e-3);
    assert_true(direction_with("Left Arm Down-Up", -1, LB_HUMAN_LEFT_UPPER_ARM, LB_HUMAN_LEFT_HAND).y < -0.9);
    assert_true(direction_with("Right Upper Leg In-Out", 1, LB_HUMAN_RIGHT_UPPER_LEG, LB_HUMAN_RIGHT_FOOT).x < -0.8);
}

static void the_body_is_in_unitys_axes_and_heights(void **state) {
    (void)state;
    use_person((person_def){NAMES_DAZ, 3, .unit = 1});
    lb_muscle_pose pose = lb_muscles_at_rest(avatar);
    // A step to its right, and a quarter turn to its right.
    memcpy(pose.places[LB_BODY_PLACE], (const float[]){1, 1, 0, 0, 0.70710678f, 0, 0.70710678f}, sizeof pose.places[0]);
    lb_pose_by_muscles(avatar, &pose, &figure);
    assert_vec3_near(lb_centre_of_mass(&figure), -avatar->height, avatar->height, 0, 1e-5);
    // A standing person's is at 55 to 57% of their height.
    assert_near(avatar->height / 1.79, 0.56, 0.02);
    assert_vec3_near(lb_bone_direction(&figure, LB_HUMAN_RIGHT_HAND, LB_HUMAN_LEFT_HAND), 0, 0, 1, 1e-4);
}

static void muscles_come_back_from_the_pose_that_they_give(void **state) {
    (void)state;
    dice d = {2};
    for (int round = 0; round < 40; round++) {
        use_person((person_def){NAMES_MIXAMO, 3 + round % 3, 0.01f, round % 4 == 0, round % 4 == 1, .droop = 1,
                                .bend = 0.4, .axes = &d});
        lb_muscle_pose given = lb_muscles_at_rest(avatar), found = given;
        for (int i = 0; i < LB_HUMAN_BONE_COUNT * LB_MUSCLES_PER_BONE; i++) {
            bool is_there = avatar->table.muscles[i / 3][i % 3].name[0] && figure.nodes[i / 3] != LB_NONE;
            // A straight limb does not show where its hinge is.
            given.muscles[i / 3][i % 3] = is_there ? (float)roll(&d, -0.9, 0.8) : given.muscles[i / 3][i % 3];
        }
        lb_quat turn = roll_rotation(&d);
        turn = lb_quat_align(turn, LB_QUAT_IDENTITY);
        memcpy(given.places[0], (const float[]){2, 0.5f, -3, turn.x, turn.y, turn.z, turn.w}, sizeof given.places[0]);
        lb_pose_by_muscles(avatar, &given, &figure);
        lb_measure_muscles(avatar, &figure, &found);
        for (int i = 0; i < LB_HUMAN_BONE_COUNT * LB_MUSCLES_PER_BONE; i++) {
            assert_near(found.muscles[i / 3][i % 3], given.muscles[i / 3][i % 3], 2e-3);
        }
        for (int i = 0; i < 7; i++) {
            assert_near(found.places[0][i], given.places[0][i], 1e-4);
        }
    }
}

static void a_stored_retarget_pose_stands_for_the_t_pose(void **state) {
    (void)state;
    person plain = made_person((person_def){NAMES_MIXAMO, 3, .unit = 1});
    const lb_model *drooping = made_person((person_def){NAMES_MIXAMO, 3, 1, .droop = 0.3}).model;
    lb_model *model = lb_model_derive(lasting_arena(), plain.model, 0, &error);
    require_success(model, &error);
    for (int32_t node = 0; node < model->node_count; node++) {
        model->nodes[node].has_retarget = true;
        model->nodes[node].retarget = drooping->nodes[node].rest;
    }
    require_success(lb_model_finish(model, &error), &error);
    use_model(model);
    lb_vec3 way = direction_with("Left Arm Down-Up", 0.4f, LB_HUMAN_LEFT_UPPER_ARM, LB_HUMAN_LEFT_HAND);
    assert_vec3_near(way, lb_cos(0.3), -lb_sin(0.3), 0, 1e-3);

    lb_muscle_pose given = lb_muscles_at_rest(avatar), found = given;
    float(*arm)[LB_MUSCLES_PER_BONE] = &given.muscles[LB_HUMAN_LEFT_UPPER_ARM];
    arm[0][LB_BEND] = -0.3f;
    arm[0][LB_TWIST] = arm[1][LB_TWIST] = arm[1][LB_BEND] = 0.25f;
    lb_pose_by_muscles(avatar, &given, &figure);
    lb_measure_muscles(avatar, &figure, &found);
    for (int i = 0; i < LB_HUMAN_BONE_COUNT * LB_MUSCLES_PER_BONE; i++) {
        assert_near(found.muscles[i / 3][i % 3], given.muscles[i / 3][i % 3], 2e-3);
    }
}

/// An arm's twists reach to 90 degrees either way, so 2 is half a turn; its elbow is straight at 1.
static void a_twist_that_flips_for_a_frame_is_steadied_and_no_joint_moves(void **state) {
    (void)state;
    use_person((person_def){NAMES_MIXAMO, 3, .unit = 1});
    lb_muscle_pose poses[9];
    for (int i = 0; i < 9; i++) {
        poses[i] = lb_muscles_at_rest(avatar);
        float(*arm)[LB_MUSCLES_PER_BONE] = &poses[i].muscles[LB_HUMAN_RIGHT_UPPER_ARM];
        arm[0][LB_TWIST] = 0.1f * (float)i - (i == 4 ? 2.0f : 0.0f);
        arm[1][LB_TWIST] = i == 4 ? -1.5f : 0.5f;
        arm[1][LB_BEND] = i == 4 ? 1.2f : 0.8f;
    }
    lb_pose_by_muscles(avatar, &poses[4], &figure);
    lb_vec3 before = lb_bone_place(&figure, LB_HUMAN_RIGHT_INDEX_DISTAL);
    require_success(lb_steady_twists(&avatar->table, poses, 9, 30, lasting_arena(), &error), &error);
    for (int i = 0; i < 9; i++) {
        assert_near(poses[i].muscles[LB_HUMAN_RIGHT_UPPER_ARM][LB_TWIST], 0.1 * i, 1e-5);
        assert_near(poses[i].muscles[LB_HUMAN_RIGHT_LOWER_ARM][LB_TWIST], 0.5, 1e-5);
        assert_near(poses[i].muscles[LB_HUMAN_RIGHT_LOWER_ARM][LB_BEND], 0.8, 1e-5);
    }
    lb_pose_by_muscles(avatar, &poses[4], &figure);
    assert_vec3_near(lb_bone_place(&figure, LB_HUMAN_RIGHT_INDEX_DISTAL), before.x, before.y, before.z, 1e-4);
}

static lb_document *through_anim(const lb_document *document) {
    lb_buffer text = write_text(document, "a.anim");
    lb_document *read = read_text("a.anim", lb_buffer_string(&text), NULL);
    lb_buffer_free(&text);
    return read;
}

static void assert_only_muscles_move(const lb_document *document) {
    assert_true(lb_clip_has_muscles(document->clips[0]));
    for (int32_t i = 0; i < document->clips[0]->track_count; i++) {
        assert_int_equal(document->clips[0]->tracks[i].type, LB_TRACK_FLOAT);
    }
}

static lb_result put_on(const lb_document *clips, const lb_document *model, lb_document **merged) {
    lb_merge_def def = lb_default_merge_def();
    def.model = model;
    return lb_merge_documents(&clips, 1, &def, merged, &error);
}

static void a_head_that_flies_off_is_noted_as_dropped(void **state) {
    (void)state;
    lb_document *demo = lb_create_demo(NULL, &error);
    require_success(demo, &error);
    lb_editor *editor = editor_of(demo);
    apply(editor, "set-pose --bone Head --at 0 --translation 0,0.1,0");
    apply(editor, "set-pose --bone Head --at 1 --translation 0,0.6,0");
    apply(editor, "to-muscles");
    assert_non_null(strstr(heard.notes, "up to 0.50 m, at \"Head\""));
    lb_destroy_editor(editor);
    lb_destroy_document(demo);
}

static void a_walk_survives_a_humanoid_anim_which_stays_one(void **state) {
    (void)state;
    lb_document *demo = lb_create_demo(NULL, &error), *played;
    require_success(demo, &error);
    demo->clips[0] = demo->clips[1];
    demo->clip_count = 1;
    lb_editor *editor = editor_of(demo);
    assert_edit_refused(editor, "from-muscles", "has no muscle curves");
    apply(editor, "to-muscles");
    assert_null(strstr(heard.notes, "stretching"));
    assert_edit_refused(editor, "to-muscles", "has muscle curves already");
    lb_document *anim = through_anim(lb_editor_document(editor));
    assert_only_muscles_move(anim);
    require_success(put_on(anim, demo, &played) == LB_OK, &error);
    assert_false(lb_clip_has_muscles(played->clips[0]));
    lb_humanoid humanoid;
    require_success(lb_require_humanoid(demo->model, demo->arena, &humanoid, &error), &error);
    for (int i = 0; i < 10 * LB_HUMAN_LEFT_THUMB_METACARPAL; i++) {
        int32_t node = humanoid.nodes[i / 10];
        double time = i % 10 * 3 / demo->clips[0]->frame_rate;
        if (node != LB_NONE) {
            lb_vec3 place = position_of(demo, demo->model->nodes[node].name, time);
            assert_vec3_near(position_of(played, demo->model->nodes[node].name, time), place.x, place.y, place.z, 0.01);
        }
    }
    lb_document *again = through_anim(played);
    assert_only_muscles_move(again);
    lb_destroy_document(again);
    lb_destroy_document(played);
    lb_destroy_document(anim);
    lb_destroy_editor(editor);
    lb_destroy_document(demo);
}

static lb_document *muscle_document(const char *muscle, double duration) {
    lb_document *document = lb_document_create(NULL, &error);
    lb_model *model = document ? lb_model_create(document->arena, &error) : NULL;
    lb_doc_clip *clip = model ? lb_doc_clip_create(document->arena, "gesture", &error) : NULL;
    lb_track *track = clip ? lb_doc_clip_add_track(clip, "", muscle, LB_TRACK_FLOAT, 1, &error) : NULL;
    require_success(track, &error);
    track->curves[0] = made_ramp(1, -1, 1);
    clip->duration = duration;
    document->model = model;
    require_success(lb_model_finish(model, &error) && lb_doc_clip_finish(clip, &error) &&
                        lb_document_add_clip(document, clip, &error),
                    &error);
    return document;
}

static const lb_curve *muscle_of(const lb_document *document, const char *name) {
    const lb_doc_clip *clip = document->clips[0];
    for (int32_t i = 0; i < clip->track_count; i++) {
        if (strcmp(clip->tracks[i].property, name) == 0) {
            return clip->tracks[i].curves[0];
        }
    }
    return NULL;
}

/// A .anim in which each muscle goes from 0 to 0.5 in a second, and an eye stays still.
static lb_document *ramps_of(const char *const *muscles) {
    lb_document *made = muscle_document("RootT.y", 1);
    lb_doc_clip *clip = lb_doc_clip_copy(made->arena, made->clips[0], &error);
    require_success(clip, &error);
    for (bool is_last = false; !is_last; muscles++) {
        is_last = !*muscles;
        lb_track *track =
            lb_doc_clip_add_track(clip, "", is_last ? "Left Eye In-Out" : *muscles, LB_TRACK_FLOAT, 1, &error);
        require_success(track, &error);
        track->curves[0] = is_last ? made_ramp(0.25, 0.25, 1) : made_ramp(0, 0.5, 1);
    }
    require_success(lb_doc_clip_finish(clip, &error), &error);
    made->clips[0] = clip;
    lb_document *anim = through_anim(made);
    lb_destroy_document(made);
    return anim;
}

static void assert_jaw_after(const lb_document *played, const char *line, double time, double value) {
    lb_editor *editor = editor_of(played);
    apply(editor, "%s", line);
    lb_document *saved = through_anim(lb_editor_document(editor));
    require(muscle_of(saved, "Jaw Close"));
    assert_near(lb_curve_evaluate(muscle_of(saved, "Jaw Close"), time), value, 1e-5);
    lb_destroy_document(saved);
    lb_destroy_editor(editor);
}

static void an_edit_on_a_model_keeps_the_muscles_that_it_did_not_reach(void **state) {
    (void)state;
    // A spine of one bone has no chest.
    const lb_model *model = made_person((person_def){NAMES_MIXAMO, 1, .unit = 1}).model;
    const lb_document *body = made_document(model, "Root", LB_TRANSLATION, made_ramp(0, 0, 1), 1);
    use_model(model);
    require(figure.nodes[LB_HUMAN_CHEST] == LB_NONE && figure.nodes[LB_HUMAN_JAW] == LB_NONE);
    static const char *const kept[] = {"Jaw Close", "Chest Front-Back", "Left Upper Leg In-Out", "Right Arm Down-Up",
                                       NULL};
    lb_document *anim = ramps_of(kept), *played;
    require_success(put_on(anim, body, &played) == LB_OK, &error);
    lb_editor *editor = editor_of(played);
    apply(editor, "offset-curves --curves LeftShoulder:rotation --by 0,0,20");
    lb_document *saved = through_anim(lb_editor_document(editor)), *again;
    for (const char *const *name = kept; *name; name++) {
        require(muscle_of(saved, *name));
        assert_int_equal(lb_curve_key_count(muscle_of(saved, *name)), 2);
        assert_near(lb_curve_evaluate(muscle_of(saved, *name), 0.5), 0.25, 1e-6);
    }
    // The chest's turn must not come twice: from its own curve, and from the arm that was measured under it.
    require_success(put_on(saved, body, &again) == LB_OK, &error);
    for (int bone = LB_HUMAN_HIPS; bone < LB_HUMAN_BONE_COUNT; bone++) {
        if (figure.nodes[bone] != LB_NONE) {
            const char *name = model->nodes[figure.nodes[bone]].name;
            lb_vec3 place = position_of(lb_editor_document(editor), name, 0.8);
            assert_vec3_near(position_of(again, name, 0.8), place.x, place.y, place.z, 1e-3);
        }
    }
    assert_jaw_after(played, "crop --start 0.2 --end 0.6", 0.2, 0.2);
    assert_jaw_after(played, "trim-tail --at 0.5", 0.4, 0.2);
    assert_jaw_after(played, "stretch --factor 2", 1.2, 0.3);
    apply(editor, "delete --start 0.2 --end 0.7 --ripple");
    lb_document *shorter = through_anim(lb_editor_document(editor));
    assert_near(shorter->clips[0]->duration, 0.5, 1e-6);
    assert_null(muscle_of(shorter, "Jaw Close"));
    require(muscle_of(shorter, "Left Eye In-Out"));
    assert_near(lb_curve_evaluate(muscle_of(shorter, "Left Eye In-Out"), 0.3), 0.25, 0);
    lb_destroy_editor(editor);
    lb_document *const all[] = {shorter, again, saved, played, anim};
    for (size_t i = 0; i < LB_COUNT_OF(all); i++) {
        lb_destroy_document(all[i]);
    }
}

static void a_gesture_moves_its_own_bones_and_needs_a_humanoid(void **state) {
    (void)state;
    const lb_model *model = made_person((person_def){NAMES_UNREAL, 3, 1, .droop = 1}).model;
    const lb_document *body = made_document(model, "Root", LB_TRANSLATION, made_ramp(0, 0, 1), 1);
    lb_document *gesture = muscle_document("LeftHand.Ring.2 Stretched", 1), *day = muscle_document("Jaw Close", 86400),
                *played;
    require_success(put_on(gesture, body, &played) == LB_OK, &error);
    assert_int_equal(played->clips[0]->track_count, 1);
    assert_non_null(track_of(played->clips[0], "ring_02_l", LB_ROTATION));
    lb_destroy_document(played);

    lb_document *bite = muscle_document("Jaw Close", 1);
    assert_int_equal(put_on(bite, body, &played), LB_ERROR_INVALID);
    assert_contains(error.message, "none of the bones that its muscles move");
    lb_destroy_document(bite);
    assert_int_equal(put_on(day, body, &played), LB_ERROR_LIMIT);
    lb_document *other = varied_document(1);
    assert_int_equal(put_on(gesture, other, &played), LB_ERROR_ARGUMENT);
    assert_contains(error.message, "has muscle curves, but the model is not a humanoid; it has no ");
    lb_destroy_document(other);
    lb_destroy_document(day);
    lb_destroy_document(gesture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_muscle_turns_the_way_that_its_name_says),
        cmocka_unit_test(the_body_is_in_unitys_axes_and_heights),
        cmocka_unit_test(muscles_come_back_from_the_pose_that_they_give),
        cmocka_unit_test(a_stored_retarget_pose_stands_for_the_t_pose),
        cmocka_unit_test(a_twist_that_flips_for_a_frame_is_steadied_and_no_joint_moves),
        cmocka_unit_test(a_head_that_flies_off_is_noted_as_dropped),
        cmocka_unit_test(a_walk_survives_a_humanoid_anim_which_stays_one),
        cmocka_unit_test(an_edit_on_a_model_keeps_the_muscles_that_it_did_not_reach),
        cmocka_unit_test(a_gesture_moves_its_own_bones_and_needs_a_humanoid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
