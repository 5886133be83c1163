// What is chosen reaches operations exactly, and follows edits.
#include "clip/choice.h"
#include "studio/parts/sessions.h"
#include "support/dice.h"

#define KEY_COUNT 3000

// As patterns, each of these would mean another as well, or nothing.
static const char *const odd_names[] = {"*", "a", "A", "a?", "ab", "a@1..2", "x:a", "a.x", "<b>&\xff"};
#define ODD_COUNT ((int32_t)LB_COUNT_OF(odd_names))

// A float curve for each name, whose keys are a tenth of a millisecond apart and have their indices as values.
static st_session *open_odd_curves(void) {
    lb_document *document = read_text("odd.bvh", TAKE_TEXT, NULL);
    lb_error error;
    lb_doc_clip *clip = lb_doc_clip_create(document->arena, "odd", &error);
    require(clip);
    static double times[KEY_COUNT];
    static float values[KEY_COUNT];
    for (int32_t i = 0; i < KEY_COUNT; i++) {
        times[i] = i * 1e-4;
        values[i] = (float)i;
    }
    const lb_curve_source source = {KEY_COUNT, times, .values = values};
    for (int32_t t = 0; t < ODD_COUNT; t++) {
        lb_track *track = lb_doc_clip_add_track(clip, "", odd_names[t], LB_TRACK_FLOAT, 1, &error);
        require(track && lb_track_set_curves(track, clip->arena, &source, &error));
    }
    clip->duration = 1;
    require_success(lb_doc_clip_finish(clip, &error), &error);
    document->clips[0] = clip;
    will_answer(.path = NULL);
    return st_session_new(document, NULL);
}

static void undo(st_session *session) {
    st_session_undo(session);
    st_finish_jobs();
}

static st_curve curve_of(const st_session *session, const char *node, const char *property) {
    const lb_doc_clip *clip = st_session_clip(session);
    return (st_curve){(int32_t)(track_of(clip, node, property) - clip->tracks), 0};
}

static void odd_names_mean_themselves_alone(void **state) {
    (void)state;
    st_session *session = open_odd_curves();
    st_choice *choice = st_choice_new(session);
    st_choose_curve(choice, (st_curve){ODD_COUNT - 1, 0}, true);
    for (int32_t t = 0; t + 1 < ODD_COUNT; t++) {
        st_edit *edit = edit_of("delete-curves");
        st_edit_curve(edit, st_session_clip(session), (st_curve){0, 0});
        run_edit(session, edit);
        assert_int_equal(st_session_clip(session)->track_count, ODD_COUNT - t - 1);
        assert_string_equal(st_session_clip(session)->tracks[0].property, odd_names[t + 1]);
        assert_true(st_is_curve_chosen(choice, (st_curve){ODD_COUNT - t - 2, 0}));
        assert_int_equal(st_chosen_curve_count(choice), 1);
    }
    char name[6];
    st_name_curve(st_session_clip(session), (st_curve){0, 0}, name, sizeof name);
    assert_string_equal(name, "<b>&");
    st_choice_free(choice);
    close_session(session);
}

static void random_spans_choose_exactly_their_keys(void **state) {
    (void)state;
    st_session *session = open_odd_curves();
    st_choice *choice = st_choice_new(session);
    static bool is_chosen[KEY_COUNT];
    dice d = {11};
    for (int turn = 0; turn < 3000; turn++) {
        int32_t first = roll_index(&d, KEY_COUNT - 4), last = first + roll_index(&d, 4);
        bool chooses = roll_index(&d, 2);
        double slack = roll_index(&d, 2) * 4e-5;
        st_choose_keys(choice, (st_curve){1, 0}, (lb_interval){first * 1e-4 - slack, last * 1e-4 + slack}, chooses);
        memset(is_chosen + first, chooses, (size_t)last - (size_t)first + 1);
    }
    st_edit *edit = edit_of("set-keys value=-1"), *copy = st_edit_new("Copy");
    assert_true(st_edit_chosen_keys(edit, choice));
    st_edit_add_step(copy, st_edit_step(edit));
    st_edit_free(edit);
    run_edit(session, copy);
    int64_t count = 0;
    for (int32_t i = 0; i < KEY_COUNT; i++) {
        assert_near(lb_curve_key(st_session_clip(session)->tracks[1].curves[0], i).value, is_chosen[i] ? -1 : i, 0);
        assert_near(lb_curve_key(st_session_clip(session)->tracks[2].curves[0], i).value, i, 0);
        count += is_chosen[i];
    }
    assert_int_equal(st_chosen_key_count(choice), count);
    st_choice_free(choice);
    close_session(session);
}

static void keys_follow_a_move_and_its_undo(void **state) {
    (void)state;
    st_session *session = open_take("keys.bvh");
    st_choice *choice = st_choice_new(session);
    st_curve curve = curve_of(session, "Hips", LB_TRANSLATION);
    st_edit *edit = edit_of("move-keys by=0.05");
    assert_false(st_edit_chosen_keys(edit, choice));
    assert_contains(talk.said, "a key first");
    st_choose_keys(choice, curve, (lb_interval){0.06, 0.14}, true);
    assert_true(st_edit_chosen_keys(edit, choice));
    run_edit(session, edit);
    st_shift_chosen_keys(choice, 0.05);
    assert_int_equal(st_chosen_key_count(choice), 1);
    undo(session);
    assert_near(st_chosen_keys(choice, curve).items[0].start, 0.1, 1e-9);
    st_session_redo(session);
    st_finish_jobs();
    assert_near(st_chosen_keys(choice, curve).items[0].end, 0.15, 1e-9);
    edit_with(session, "duplicate name=Other");
    assert_int_equal(st_chosen_key_count(choice), 0);
    st_choice_free(choice);
    close_session(session);
}

static void keys_that_others_move_among_stay_unchosen(void **state) {
    (void)state;
    st_session *session = open_take("among.bvh");
    st_choice *choice = st_choice_new(session);
    st_curve curve = curve_of(session, "Hips", LB_TRANSLATION);
    st_choose_keys(choice, curve, (lb_interval){0, 0.2}, true);
    st_edit *edit = edit_of("move-keys by=0.25");
    assert_true(st_edit_chosen_keys(edit, choice));
    run_edit(session, edit);
    st_shift_chosen_keys(choice, 0.25);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(lb_intervals_contain(st_chosen_keys(choice, curve), 0.25 + 0.05 * i), i % 2 == 0);
    }
    st_choice_free(choice);
    close_session(session);
}

static void bones_follow_the_model_and_narrow_the_list(void **state) {
    (void)state;
    st_session *session = open_take("bones.bvh");
    st_choice *choice = st_choice_new(session);
    st_choose_bone(choice, 1, true);
    st_choose_bone(choice, 0, true);
    st_choose_bone(choice, 0, false);
    edit_with(session, "rename-bone bone=Head name=*");
    assert_int_equal(st_active_bone(choice), 1);
    int32_t count;
    st_search_curves(choice, "ROTATION.x hips");
    assert_int_equal(st_listed_tracks(choice, &count)[0], curve_of(session, "Hips", LB_ROTATION).track);
    assert_int_equal(count, 1);
    st_list_by_bones(choice, true);
    st_listed_tracks(choice, &count);
    assert_int_equal(count, 0);
    st_edit *edit = edit_of("clear-bones");
    assert_true(st_edit_chosen_bones(edit, choice));
    run_edit(session, edit);
    assert_int_equal(st_session_clip(session)->track_count, 2);
    assert_string_equal(st_session_clip(session)->tracks[1].path, "Hips");
    st_choice_free(choice);
    close_session(session);
}

static void an_event_stays_chosen_as_it_passes_another(void **state) {
    (void)state;
    st_session *session = open_take("events.bvh");
    st_choice *choice = st_choice_new(session);
    edit_with(session, "add-event name=step at=1f");
    edit_with(session, "add-event name=step at=2f");
    st_choose_event(choice, 0);
    edit_with(session, "move-events index=0 to=3f");
    assert_int_equal(st_chosen_event(choice), 1);
    undo(session);
    assert_int_equal(st_chosen_event(choice), 0);
    edit_with(session, "delete-events index=0");
    assert_int_equal(st_chosen_event(choice), LB_NONE);
    st_choice_free(choice);
    close_session(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_names_mean_themselves_alone),
        cmocka_unit_test(random_spans_choose_exactly_their_keys),
        cmocka_unit_test(keys_follow_a_move_and_its_undo),
        cmocka_unit_test(keys_that_others_move_among_stay_unchosen),
        cmocka_unit_test(bones_follow_the_model_and_narrow_the_list),
        cmocka_unit_test(an_event_stays_chosen_as_it_passes_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
