// What drags of bones and chains do to the character, and what is keyed.
#include "base/jobs.h"
#include "clip/posing/bone_rows.h"
#include "clip/posing/ik.h"
#include "clip/posing/parts.h"
#include "clip/posing/picking.h"
#include "clip/posing/posing.h"
#include "studio/posing_figure.h"
#include "support/files.h"
#include "support/text_documents.h"

static st_clip_editor *editor;
static st_posing *posing;

static void settle(void) {
    do {
        st_finish_jobs();
    } while (g_main_context_iteration(NULL, FALSE));
}

static int open_figure(void **state) {
    (void)state;
    editor = st_clip_editor_new(st_session_new(read_text("figure.bvh", posing_figure, NULL), NULL));
    posing = st_posing_of(editor);
    st_ik_of(editor);
    st_transport_seek(&editor->transport, 0.2);
    settle();
    return 0;
}

static int close_figure(void **state) {
    (void)state;
    st_session *session = editor->session;
    st_clip_editor_free(editor);
    st_session_free(session);
    settle();
    return 0;
}

static int32_t node_of(const char *name) {
    return lb_model_find_node(st_session_shown(editor->session)->model, name);
}

static int32_t chain_of(const char *name) {
    return lb_reach_chain_ending_at(st_ik_reacher(st_ik_of(editor)), node_of(name));
}

static lb_vec3 shown(const char *name) {
    return lb_place_offset(st_bone_place(editor, node_of(name)), (lb_place){0});
}

static lb_vec3 keyed(const char *name, double time) {
    settle();
    return place_in(st_session_document(editor->session), name, time);
}

static void drag_bones(st_motion motion) {
    st_drag_bones(st_begin_posing(posing), &motion, posing->is_local);
    st_end_posing(posing, "Pose", NULL);
    settle();
}

static void turn(const char *name, lb_vec3 axis, double degrees) {
    st_motion motion = ST_NO_MOTION;
    motion.turn = lb_quat_from_axis_angle(axis, degrees * G_PI / 180);
    if (name) {
        st_pick_bone(editor, node_of(name), 0);
    }
    drag_bones(motion);
}

static void shift(const char *name, lb_vec3 by) {
    st_pick_bone(editor, node_of(name), 0);
    drag_bones((st_motion){by, LB_QUAT_IDENTITY, {1, 1, 1}});
}

static void an_unkeyed_pose_is_keyed_as_one_step_or_restored(void **state) {
    (void)state;
    turn("LeftArm", (lb_vec3){0, 0, 1}, 90);
    shift("Hips", (lb_vec3){0, 0, 1});
    assert_vec3_near(shown("LeftHand"), 0.5, 1.7, 1, 1e-5);
    assert_true(posing->is_unkeyed && !st_session_is_modified(editor->session));
    st_transport_seek(&editor->transport, 0.3);
    settle();
    assert_false(posing->is_unkeyed);
    assert_vec3_near(shown("LeftHand"), 0.5, 1.1, 0, 1e-5);
    st_restore_pose(posing);
    st_key_pose(posing);
    assert_vec3_near(keyed("LeftHand", 0.3), 0.5, 1.7, 1, 1e-5);
    assert_vec3_near(keyed("LeftHand", 0.2), 0.5, 1.1, 0, 1e-5);
    assert_int_equal(lb_find_node_track(st_session_clip(editor->session), st_session_shown(editor->session)->model,
                                        node_of("LeftArm"), LB_TRANSLATION),
                     LB_NONE);
    st_session_undo(editor->session);
    assert_vec3_near(keyed("LeftHand", 0.3), 0.5, 1.1, 0, 1e-5);
}

static void offset_mode_shifts_every_frame(void **state) {
    (void)state;
    editor->auto_key = editor->offset_mode = true;
    turn("LeftArm", (lb_vec3){0, 0, 1}, 90);
    drag_bones((st_motion){{0, 0, 0}, LB_QUAT_IDENTITY, {2, 1, 1}});
    for (int frame = 0; frame < 5; frame++) {
        assert_vec3_near(keyed("LeftHand", frame * 0.1), 0.5, 2, 0, 1e-5);
    }
}

static void several_bones_curl_and_only_the_topmost_move(void **state) {
    (void)state;
    turn("LeftForeArm", (lb_vec3){0, 0, 1}, 90);
    st_pick_bone(editor, node_of("LeftArm"), GDK_SHIFT_MASK);
    turn(NULL, (lb_vec3){0, 0, 1}, 90);
    assert_vec3_near(shown("LeftHand"), -0.1, 1.7, 0, 1e-5);
    drag_bones((st_motion){{0, 0, 1}, LB_QUAT_IDENTITY, {1, 1, 1}});
    assert_vec3_near(shown("LeftHand"), -0.1, 1.7, 1, 1e-5);
}

static void a_pinned_foot_stays_as_the_hips_sink(void **state) {
    (void)state;
    editor->auto_key = true;
    st_ik_pin(st_ik_of(editor), chain_of("LeftFoot"), true);
    shift("Hips", (lb_vec3){0, -0.3f, 0});
    assert_vec3_near(keyed("LeftFoot", 0.2), 0.1, 0.1, 0, 1e-4);
    assert_vec3_near(keyed("LeftLeg", 0.2), 0.1, 0.4, sqrt(0.45 * 0.45 + 0.05 * 0.05 - 0.3 * 0.3), 1e-4);
    assert_vec3_near(keyed("RightFoot", 0.2), -0.1, -0.2, 0, 1e-4);
}

static void an_unkeyed_reach_follows_its_settings(void **state) {
    (void)state;
    lb_reach_settings *settings = &st_ik_reacher(st_ik_of(editor))->chains[chain_of("LeftHand")].settings;
    st_drag_chain(st_begin_posing(posing), chain_of("LeftHand"), false, (lb_vec3){0.6f, 0.3f, 0});
    st_end_posing(posing, "Move", "Arm");
    assert_vec3_near(shown("LeftHand"), 0.8, 1.4, 0, 1e-3);
    settings->blend = 0;
    st_solve_posing(posing);
    settle();
    assert_vec3_near(shown("LeftHand"), 0.5, 1.1, 0, 1e-4);
    *settings = (lb_reach_settings){.blend = 1, .max_stretch = 2};
    st_solve_posing(posing);
    st_key_pose(posing);
    assert_vec3_near(keyed("LeftHand", 0.2), 1.1, 1.4, 0, 1e-3);
}

static void a_pole_swings_the_elbow_round_a_still_hand(void **state) {
    (void)state;
    st_drag_chain(st_begin_posing(posing), chain_of("LeftHand"), true, (lb_vec3){0, 0, -1e4f});
    assert_vec3_near(shown("LeftHand"), 0.5, 1.1, 0, 1e-4);
    assert_vec3_near(shown("LeftForeArm"), 0.35, 1.25, -0.3 / sqrt(2), 1e-3);
    st_cancel_posing(posing);
    assert_vec3_near(shown("LeftForeArm"), 0.5, 1.4, 0, 1e-6);
    assert_false(st_character_is_held(editor->character, node_of("LeftArm")));
}

static void a_drag_follows_the_world_on_a_clip_that_travels_and_turns(void **state) {
    (void)state;
    editor->auto_key = true;
    st_transport_seek(&editor->transport, 0.4);
    shift("Hips", (lb_vec3){3, 0, 0});
    turn("Hips", (lb_vec3){0, 1, 0}, 90);
    st_edit *edit = st_edit_new("Root Motion");
    st_edit_add(edit, "extract-root");
    st_session_apply(editor->session, edit);
    settle();
    assert_true(lb_root_motion_is_on(&st_session_clip(editor->session)->settings.root_motion));
    const lb_vec3 was = shown("LeftHand");
    st_drag_chain(st_begin_posing(posing), chain_of("LeftHand"), false, (lb_vec3){0.1f, 0.05f, 0});
    st_end_posing(posing, "Move", "Arm");
    shift("Hips", (lb_vec3){0, 0, 0.5f});
    assert_vec3_near(shown("LeftHand"), was.x + 0.1, was.y + 0.05, was.z + 0.5, 1e-4);
}

static void a_rig_that_does_not_fit_leaves_the_chains(void **state) {
    (void)state;
    const char *form = "{\"limber\": 1, \"type\": \"rig\", \"constraints\": [{\"name\": \"back\", \"fabrik\": "
                       "{\"start\": \"Spine\", \"end\": \"%s\"}}]}";
    st_ik *ik = st_ik_of(editor);
    for (int fits = 0; fits < 2; fits++) {
        g_auto(GStrv) halves = g_strsplit(form, "%s", 2);
        g_autofree char *text = g_strjoinv(fits ? "Head" : "Horn", halves);
        st_ik_use_rig(ik, scratch_text("back.rig.json", text));
        settle();
        assert_int_equal(st_ik_reacher(ik)->chain_count, fits ? 1 : 4);
    }
    st_drag_chain(st_begin_posing(posing), 0, false, (lb_vec3){0, -0.1f, 0.1f});
    assert_vec3_near(shown("Head"), 0, 1.5, 0.1, 1e-3);
}

static void rows_fold_search_and_select(void **state) {
    (void)state;
    GtkSelectionModel *rows = st_bone_rows_new(editor);
    st_fold_bone_row(rows, node_of("Spine"), true);
    assert_int_equal(st_bone_row_position(rows, node_of("LeftUpLeg")), 2);
    st_pick_bone(editor, node_of("Chest"), 0);
    settle();
    assert_true(gtk_selection_model_is_selected(rows, 2));
    st_search_bone_rows(rows, " arm  LEFT");
    assert_int_equal(g_list_model_get_n_items(G_LIST_MODEL(rows)), 2);
    gtk_selection_model_select_item(rows, 1, FALSE);
    assert_int_equal(st_chosen_bone_count(editor), 2);
    gtk_selection_model_select_item(rows, 0, TRUE);
    assert_int_equal(st_chosen_bone_count(editor), 1);
    assert_int_equal(st_active_bone(editor->choice), node_of("LeftArm"));
    st_search_bone_rows(rows, "chest");
    gtk_selection_model_select_item(rows, 0, FALSE);
    assert_int_equal(st_chosen_bone_count(editor), 2);
    g_object_unref(rows);
}

static void run(const st_action_group *group, const char *name) {
    const st_action *action = group->actions;
    while (strcmp(action->name, name) != 0) {
        action++;
    }
    action->run(editor, action);
    settle();
}

static void relatives_are_selected_and_made_a_chain(void **state) {
    (void)state;
    st_pick_bone(editor, node_of("LeftForeArm"), 0);
    run(&st_bone_actions, "bones.opposite");
    run(&st_bone_actions, "bones.parent");
    assert_int_equal(st_active_bone(editor->choice), node_of("RightArm"));
    run(&st_bone_actions, "bones.child");
    assert_int_equal(st_active_bone(editor->choice), node_of("RightForeArm"));
    run(&st_bone_actions, "bones.branch");
    assert_true(st_is_bone_chosen(editor->choice, node_of("RightHand")));
    st_pick_bone(editor, node_of("Head"), GDK_CONTROL_MASK);
    run(&st_ik_actions, "ik.add");
    assert_int_equal(chain_of("Head"), LB_NONE);
    st_pick_bone(editor, node_of("Head"), 0);
    st_pick_bone(editor, node_of("Spine"), GDK_SHIFT_MASK);
    run(&st_ik_actions, "ik.add");
    assert_int_equal(st_ik_reacher(st_ik_of(editor))->chains[chain_of("Head")].start, node_of("Spine"));
}

#define posing_test(test) cmocka_unit_test_setup_teardown(test, open_figure, close_figure)

int main(void) {
    const struct CMUnitTest tests[] = {
        posing_test(an_unkeyed_pose_is_keyed_as_one_step_or_restored),
        posing_test(offset_mode_shifts_every_frame),
        posing_test(several_bones_curl_and_only_the_topmost_move),
        posing_test(a_pinned_foot_stays_as_the_hips_sink),
        posing_test(an_unkeyed_reach_follows_its_settings),
        posing_test(a_pole_swings_the_elbow_round_a_still_hand),
        posing_test(a_drag_follows_the_world_on_a_clip_that_travels_and_turns),
        posing_test(a_rig_that_does_not_fit_leaves_the_chains),
        posing_test(rows_fold_search_and_select),
        posing_test(relatives_are_selected_and_made_a_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
