// Edits, previews, history and the clipboard.
#include "settings/settings.h"
#include "studio/parts/sessions.h"
#include "support/dice.h"

static double hips_x(const st_session *session, double time) {
    return lb_curve_evaluate(track_of(st_session_clip(session), "Hips", LB_TRANSLATION)->curves[0], time);
}

static void edits_and_undos_keep_their_order(void **state) {
    (void)state;
    st_session *session = open_take("order.bvh");
    st_session_apply(session, edit_of("stretch factor=2"));
    st_session_apply(session, edit_of("stretch factor=3"));
    st_session_undo(session);
    st_session_apply(session, edit_of("stretch factor=5"));
    st_session_redo(session);
    st_finish_jobs();
    assert_near(duration_of(session), 0.4 * 2 * 5, 1e-9);
    assert_int_equal(st_history_length(session), 2);
    assert_contains(talk.said, "nothing to redo");
    st_history_go(session, 0);
    st_finish_jobs();
    assert_near(duration_of(session), 0.4, 1e-9);
    assert_false(st_session_is_modified(session));
    close_session(session);
}

static void a_failure_or_no_change_leaves_no_step(void **state) {
    (void)state;
    st_session *session = open_take("failure.bvh");
    st_edit *edit = edit_of("stretch factor=2");
    int outcome = -1;
    st_edit_add(edit, "crop");
    st_edit_set(edit, "start", "%d", 9);
    st_edit_then(edit, keep_outcome, &outcome);
    run_edit(session, edit);
    assert_int_equal(outcome, false);
    assert_contains(talk.said, "outside the clip");
    run_edit(session, edit_of("stretch facter=2"));
    assert_contains(talk.said, "no parameter \"facter\"");
    edit_with(session, "set-clip looping=false");
    assert_contains(talk.said, "nothing changed");
    assert_int_equal(st_history_length(session), 0);
    assert_near(duration_of(session), 0.4, 1e-9);
    close_session(session);
}

static void the_latest_preview_shows_and_changes_nothing(void **state) {
    (void)state;
    st_session *session = open_take("preview.bvh");
    st_session_preview(session, edit_of("stretch factor=2"));
    st_session_preview(session, edit_of("stretch factor=3"));
    st_session_preview(session, edit_of("stretch factor=4"));
    st_finish_jobs();
    assert_near(duration_of(session), 1.6, 1e-9);
    assert_near(st_session_document(session)->clips[0]->duration, 0.4, 1e-9);
    assert_false(st_session_is_modified(session));
    st_session_apply(session, edit_of("stretch factor=5"));
    assert_near(duration_of(session), 1.6, 1e-9);
    st_finish_jobs();
    assert_near(duration_of(session), 2, 1e-9);
    assert_false(st_session_is_previewing(session));
    st_session_preview(session, edit_of("crop start=9"));
    st_finish_jobs();
    assert_contains(st_session_preview_error(session), "outside the clip");
    st_session_preview(session, edit_of("stretch factor=2"));
    st_session_preview(session, NULL);
    st_finish_jobs();
    assert_near(duration_of(session), 2, 1e-9);
    assert_null(st_session_preview_error(session));
    close_session(session);
}

static void stretch_in_group(st_session *session) {
    st_edit *edit = edit_of("stretch factor=2");
    st_edit_allow_grouping(edit);
    st_session_apply(session, edit);
}

static void grouping_stops_at_a_save_and_outside_its_window(void **state) {
    (void)state;
    ST_SET(history.grouping_window, 5);
    st_session *session = open_take("group.bvh");
    stretch_in_group(session);
    stretch_in_group(session);
    talk.path = scratch_path("group.glb");
    st_save(session, true, NULL, NULL);
    stretch_in_group(session);
    st_finish_jobs();
    assert_int_equal(st_history_length(session), 2);
    assert_true(st_history_is_saved(session, 1));
    ST_SET(history.grouping_window, 0);
    stretch_in_group(session);
    st_finish_jobs();
    assert_int_equal(st_history_length(session), 3);
    st_history_go(session, 1);
    st_session_undo(session);
    st_finish_jobs();
    assert_near(duration_of(session), 0.4, 1e-9);
    close_session(session);
}

#define LIMIT 6

static void random_walks_match_a_list_of_durations(void **state) {
    (void)state;
    ST_SET(history.max_steps, LIMIT);
    st_session *session = open_take("walk.bvh");
    double durations[LIMIT + 2] = {0.4};
    int32_t place = 0, length = 0;
    dice d = {7};
    for (int turn = 0; turn < 300; turn++) {
        int32_t kind = roll_index(&d, 4);
        if (kind < 2) {
            bool grows = durations[place] < 0.3 || (durations[place] < 5 && kind == 0);
            st_session_apply(session, edit_of(grows ? "stretch factor=2" : "stretch factor=0.5"));
            durations[place + 1] = durations[place] * (grows ? 2 : 0.5);
            if (place == LIMIT) {
                memmove(durations, durations + 1, (LIMIT + 1) * sizeof *durations);
            }
            length = place = MIN(place + 1, LIMIT);
        } else {
            (kind == 2 ? st_session_undo : st_session_redo)(session);
            place = kind == 2 ? MAX(place - 1, 0) : MIN(place + 1, length);
        }
        if (roll_index(&d, 3) == 0) {
            st_finish_jobs();
            assert_near(duration_of(session), durations[place], 1e-9);
            assert_int_equal(st_history_length(session), length);
        }
    }
    ST_SET(history.max_steps, 200);
    close_session(session);
}

static void the_clipboard_outlives_its_document(void **state) {
    (void)state;
    st_session *source = open_take("source.bvh"), *target = open_take("target.bvh");
    double last = hips_x(source, 0.4);
    edit_with(source, "copy start=3f end=4f");
    assert_string_equal(talk.said, "");
    close_session(source);
    edit_with(target, "paste at=0");
    assert_near(hips_x(target, 0), last * 3 / 4, 1e-6);
    assert_near(hips_x(target, 0.1), last, 1e-6);
    close_session(target);
}

static void an_edit_acts_on_the_clip_that_it_was_asked_for(void **state) {
    (void)state;
    st_session *session = open_take("clips.bvh");
    edit_with(session, "duplicate name=Second");
    st_session_apply(session, edit_of("stretch factor=2"));
    st_session_apply(session, edit_of("stretch factor=3"));
    st_session_set_clip(session, 0);
    st_finish_jobs();
    assert_near(duration_of(session), 0.4, 1e-9);
    st_session_undo(session);
    st_finish_jobs();
    assert_int_equal(st_session_clip_index(session), 1);
    assert_near(duration_of(session), 0.8, 1e-9);
    close_session(session);
}

static void cancelling_or_closing_ends_every_edit(void **state) {
    (void)state;
    st_session *session = open_take("cancel.bvh");
    int outcomes[3] = {-1, -1, -1};
    for (int i = 0; i < 3; i++) {
        st_edit *edit = edit_of("reverse");
        st_edit_then(edit, keep_outcome, &outcomes[i]);
        st_session_apply(session, edit);
        if (i == 0) {
            st_job_status status;
            require(st_oldest_job(&status));
            st_cancel_job(status.job);
            st_finish_jobs();
            assert_false(st_session_is_modified(session));
        }
    }
    close_session(session);
    assert_memory_equal(outcomes, ((int[3]){0}), sizeof outcomes);
    assert_int_equal(talk.complaint_count, 0);
    assert_null(strstr(talk.said, "failed"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_and_undos_keep_their_order),
        cmocka_unit_test(a_failure_or_no_change_leaves_no_step),
        cmocka_unit_test(the_latest_preview_shows_and_changes_nothing),
        cmocka_unit_test(grouping_stops_at_a_save_and_outside_its_window),
        cmocka_unit_test(random_walks_match_a_list_of_durations),
        cmocka_unit_test(the_clipboard_outlives_its_document),
        cmocka_unit_test(an_edit_acts_on_the_clip_that_it_was_asked_for),
        cmocka_unit_test(cancelling_or_closing_ends_every_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
