// Opening, saving, closing and deleting, and files that change on disk.
#include "author/bind/bind.h"
#include "clip/problems/checker.h"
#include "platform/file.h"
#include "studio/parts/sessions.h"

#include <stdio.h>

#define UNITY_TEXT(stop)                                                                                               \
    "%YAML 1.1\r\n%TAG !u! tag:unity3d.com,2011:\r\n--- !u!74 &7400000\r\nAnimationClip:\r\n  m_Name: Nod\r\n"         \
    "  serializedVersion: 6\r\n  m_OwnField: kept\r\n  m_PositionCurves:\r\n  - curve:\r\n"                            \
    "      serializedVersion: 2\r\n      m_Curve:\r\n"                                                                 \
    "      - serializedVersion: 2\r\n        time: 0\r\n        value: {x: 0, y: 1, z: 0}\r\n"                         \
    "        inSlope: {x: 0, y: 0, z: 0}\r\n        outSlope: {x: 0, y: 0, z: 0}\r\n        tangentMode: 0\r\n"        \
    "      - serializedVersion: 2\r\n        time: " stop "\r\n        value: {x: 0.5, y: 1, z: 0}\r\n"                \
    "        inSlope: {x: 0, y: 0, z: 0}\r\n        outSlope: {x: 0, y: 0, z: 0}\r\n        tangentMode: 0\r\n"        \
    "      m_PreInfinity: 2\r\n      m_PostInfinity: 2\r\n    path: Head\r\n  m_SampleRate: 30\r\n"                    \
    "  m_AnimationClipSettings:\r\n    m_StartTime: 0\r\n    m_StopTime: " stop "\r\n    m_LoopTime: 0\r\n"            \
    "  m_Events: []\r\n"

static double duration_in(const char *path) {
    lb_document *document = NULL;
    lb_error error;
    require_success(lb_load_document(path, NULL, &document, &error) == LB_OK, &error);
    double duration = document->clips[0]->duration;
    lb_destroy_document(document);
    return duration;
}

static void assert_file_holds(const char *path, const char *text) {
    g_autofree char *contents = contents_of(path);
    assert_string_equal(contents, text);
}

static void wait_to_hear(const char *words) {
    while (!strstr(talk.said, words)) {
        require(talk.complaint_count == 0);
        g_main_context_iteration(NULL, TRUE);
    }
    st_finish_jobs();
}

static void a_bad_file_shows_its_cause(void **state) {
    (void)state;
    st_session *session = (st_session *)&session;
    will_answer(.path = NULL);
    st_open_file(scratch_text("bad.bvh", "HIERARCHY\nROOT"), keep_session, (void *)&session);
    st_finish_jobs();
    assert_null(session);
    assert_contains(talk.said, "Cannot open bad.bvh\n");
}

static void a_lossy_save_asks_once_before_it_replaces(void **state) {
    (void)state;
    st_session *session = open_take("lossy.bvh");
    edit_with(session, "add-event name=step at=1f");
    assert_false(save_session(session, false));
    assert_contains(talk.said, "Events left out");
    assert_file_holds(scratch_path("lossy.bvh"), TAKE_TEXT);
    assert_true(st_session_is_modified(session));
    will_answer(.answers = {"Replace"});
    assert_true(save_session(session, false));
    edit_with(session, "crop end=2f");
    assert_true(save_session(session, false));
    assert_int_equal(talk.question_count, 1);
    assert_near(duration_in(scratch_path("lossy.bvh")), 0.2, 1e-6);
    close_session(session);
}

static void clips_that_a_format_cannot_hold_stay_unsaved(void **state) {
    (void)state;
    st_session *session = open_take("two.bvh");
    edit_with(session, "duplicate name=Second");
    edit_with(session, "crop end=1f");
    will_answer(.answers = {"Save", "Replace"});
    int outcome = -1;
    st_confirm_close(session, keep_outcome, &outcome);
    st_finish_jobs();
    assert_int_equal(outcome, false);
    assert_int_equal(talk.question_count, 3);
    assert_near(duration_in(scratch_path("two.bvh")), 0.1, 1e-6);
    will_answer(.path = scratch_path("both.glb"));
    assert_true(save_session(session, true));
    assert_false(st_session_is_modified(session));
    assert_string_equal(st_session_title(session), "both.glb");
    close_session(session);
}

static void a_failed_save_keeps_the_work_and_the_tab(void **state) {
    (void)state;
    st_session *session = NULL;
    st_open_demo(keep_session, (void *)&session);
    st_finish_jobs();
    require(session);
    will_answer(.answers = {"Save"}, .path = scratch_path("absent/demo.glb"));
    int outcome = -1;
    st_session_apply(session, edit_of("reverse"));
    st_confirm_close(session, keep_outcome, &outcome);
    st_finish_jobs();
    assert_int_equal(outcome, false);
    assert_contains(talk.said, "Demo.glb\nCannot save demo.glb\n");
    assert_true(st_session_is_modified(session));
    assert_null(st_session_path(session));
    will_answer(.answers = {"Discard"});
    st_confirm_close(session, keep_outcome, &outcome);
    assert_int_equal(outcome, true);
    close_session(session);
}

static void a_failed_save_offers_another_place(void **state) {
    (void)state;
    const char *path = scratch_text("blocked.bvh", TAKE_TEXT);
    st_session *session = open_session(path);
    st_session_apply(session, edit_of("crop start=0 end=0.2"));
    st_finish_jobs();
    require(remove(path) == 0 && g_mkdir_with_parents(path, 0700) == 0);
    will_answer(.answers = {"Save As…"}, .path = scratch_path("elsewhere.bvh"));
    assert_true(save_session(session, false));
    assert_contains(talk.said, "Cannot save blocked.bvh\n");
    assert_near(duration_in(scratch_path("elsewhere.bvh")), 0.2, 1e-6);
    assert_false(st_session_is_modified(session));
    require(remove(path) == 0);
    close_session(session);
}

static void a_save_says_that_it_lacks_the_preview(void **state) {
    (void)state;
    st_session *session = open_take("previewed.bvh");
    st_session_preview(session, edit_of("stretch factor=2"));
    st_finish_jobs();
    assert_true(save_session(session, false));
    assert_contains(talk.said, "without the preview");
    assert_near(duration_in(scratch_path("previewed.bvh")), 0.4, 1e-6);
    close_session(session);
}

static void a_unity_clip_changes_only_where_it_was_edited(void **state) {
    (void)state;
    for (int is_lent = 0; is_lent < 2; is_lent++) {
        const char *path = scratch_text("nod.anim", UNITY_TEXT("1"));
        st_session *session = open_session(path);
        if (is_lent) {
            st_lend_model(session, scratch_text("model.bvh", TAKE_TEXT));
            st_session_undo(session);
            st_finish_jobs();
            assert_false(lb_document_has_pose(st_session_document(session)));
            st_session_redo(session);
            st_finish_jobs();
        }
        assert_int_equal(lb_document_has_pose(st_session_document(session)), is_lent);
        assert_false(st_session_is_modified(session));
        edit_with(session, "stretch factor=2");
        assert_true(save_session(session, false));
        assert_file_holds(path, UNITY_TEXT("2"));
        st_revert(session);
        st_finish_jobs();
        assert_int_equal(lb_document_has_pose(st_session_document(session)), is_lent);
        close_session(session);
    }
}

static void muscles_are_measured_anew_only_after_a_joint_is_edited(void **state) {
    (void)state;
    st_session *session = NULL;
    st_open_demo(keep_session, (void *)&session);
    st_finish_jobs();
    require(session);
    const char *model = scratch_path("human.glb"), *path = scratch_path("muscles.anim");
    will_answer(.path = model);
    assert_true(save_session(session, true));
    edit_with(session, "to-muscles");
    will_answer(.path = path);
    assert_true(save_session(session, true));
    close_session(session);
    g_autofree char *original = contents_of(path);
    session = open_session(path);
    st_lend_model(session, model);
    assert_true(save_session(session, false));
    assert_true(lb_document_has_pose(st_session_document(session)));
    assert_file_holds(path, original);
    edit_with(session, "offset-curves curves=Head:rotation by=0,1,0");
    assert_false(save_session(session, false));
    assert_contains(talk.said, "as muscles again");
    close_session(session);
}

static void a_changed_file_is_reloaded_as_a_step(void **state) {
    (void)state;
    st_session *session = open_session(scratch_text("changed.anim", UNITY_TEXT("1")));
    scratch_text("changed.anim", UNITY_TEXT("2.5"));
    wait_to_hear("Reloaded");
    assert_near(duration_of(session), 2.5, 0);
    assert_false(st_session_is_modified(session));
    st_session_undo(session);
    st_finish_jobs();
    assert_near(duration_of(session), 1, 0);
    assert_true(st_session_is_modified(session));
    close_session(session);
}

static void neither_side_of_a_conflict_is_lost_unasked(void **state) {
    (void)state;
    const char *path = scratch_text("conflict.anim", UNITY_TEXT("1"));
    st_session *session = open_session(path);
    edit_with(session, "stretch factor=2");
    will_answer(.answers = {"Keep Mine", NULL, "Replace"});
    scratch_text("conflict.anim", UNITY_TEXT("2.5"));
    wait_to_hear("has changed on disk");
    assert_near(duration_of(session), 2, 0);
    assert_false(save_session(session, false));
    assert_contains(talk.said, "Another program");
    assert_file_holds(path, UNITY_TEXT("2.5"));
    assert_true(save_session(session, false));
    assert_file_holds(path, UNITY_TEXT("2"));
    close_session(session);
}

static void a_deleted_file_goes_to_the_trash_and_its_session_stays(void **state) {
    (void)state;
    const char *path = scratch_path("deleted.bvh");
    st_session *session = open_take("deleted.bvh");
    int outcome = -1;
    st_delete_file(path, keep_outcome, &outcome);
    st_finish_jobs();
    assert_true(outcome == false && lb_file_exists(path));
    will_answer(.answers = {"Move to Trash"});
    st_delete_file(path, keep_outcome, &outcome);
    wait_to_hear("moved or deleted");
    assert_file_holds(scratch_path("Trash/files/deleted.bvh"), TAKE_TEXT);
    assert_true(st_session_is_modified(session));
    assert_true(save_session(session, false));
    assert_near(duration_in(path), 0.4, 1e-6);
    close_session(session);
}

static void edits_to_a_lent_skeleton_are_named_as_lost(void **state) {
    (void)state;
    st_session *session = open_session(scratch_text("lent.anim", UNITY_TEXT("1")));
    st_lend_model(session, scratch_text("model.bvh", TAKE_TEXT));
    edit_with(session, "set-bone bone=Hips translation=0,2,0");
    assert_contains(talk.said, "only lent");
    assert_false(save_session(session, false));
    assert_contains(talk.said, "lent model's skeleton");
    st_session_undo(session);
    assert_true(save_session(session, false));
    close_session(session);
}

static void values_that_are_not_finite_are_a_problem_until_the_file_is_saved(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new(TAKE_TEXT);
    g_string_replace(text, "\n2 0 0", "\nnan 0 0", 1);
    st_session *session = open_session(scratch_text("gap.bvh", text->str));
    st_clip_editor *editor = st_clip_editor_new(session);
    st_checker *checker = st_checker_of(editor);
    st_checker_watch(checker, true);
    for (int expected = 1; expected >= 0; expected--) {
        do {
            st_finish_jobs();
        } while (g_main_context_iteration(NULL, FALSE));
        const lb_findings *findings = st_checker_findings(checker);
        require(findings);
        int count = 0;
        for (int32_t i = 0; i < findings->count; i++) {
            count += findings->items[i].kind == LB_FAULT_NON_FINITE;
        }
        assert_int_equal(count, expected);
        will_answer(.answers = {"Replace"});
        assert_true(save_session(session, false));
    }
    st_clip_editor_free(editor);
    close_session(session);
}

int main(void) {
    g_setenv("HOME", scratch_path(""), TRUE);
    g_setenv("XDG_DATA_HOME", scratch_path(""), TRUE);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_that_are_not_finite_are_a_problem_until_the_file_is_saved),
        cmocka_unit_test(edits_to_a_lent_skeleton_are_named_as_lost),
        cmocka_unit_test(a_bad_file_shows_its_cause),
        cmocka_unit_test(a_lossy_save_asks_once_before_it_replaces),
        cmocka_unit_test(clips_that_a_format_cannot_hold_stay_unsaved),
        cmocka_unit_test(a_failed_save_keeps_the_work_and_the_tab),
        cmocka_unit_test(a_failed_save_offers_another_place),
        cmocka_unit_test(a_save_says_that_it_lacks_the_preview),
        cmocka_unit_test(a_unity_clip_changes_only_where_it_was_edited),
        cmocka_unit_test(muscles_are_measured_anew_only_after_a_joint_is_edited),
        cmocka_unit_test(a_changed_file_is_reloaded_as_a_step),
        cmocka_unit_test(neither_side_of_a_conflict_is_lost_unasked),
        cmocka_unit_test(a_deleted_file_goes_to_the_trash_and_its_session_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
