// The actions on ranges and on whole clips, as the menus run them. The hips are at x = t, but for a spike.
#include "author/edit/change.h"
#include "clip/clips/clips.h"
#include "clip/curves/in_hand.h"
#include "clip/range/range.h"
#include "studio/parts/sessions.h"
#include "studio/spiked_clip.h"

#define SPIKE_TIME (SPIKE_FRAME / 30.0)

static st_session *session;
static st_clip_editor *editor;

static void settle(void) {
    do {
        st_finish_jobs();
    } while (g_main_context_iteration(NULL, false));
}

static int set_up(void **state G_GNUC_UNUSED) {
    session = st_session_new(lb_document_snapshot(spiked_document(), NULL, NULL), NULL);
    editor = st_clip_editor_new(session);
    will_answer(.path = NULL);
    return 0;
}

static int tear_down(void **state G_GNUC_UNUSED) {
    st_clip_editor_free(editor);
    close_session(session);
    return 0;
}

static void run(const char *name) {
    const st_action_group *const groups[] = {&st_range_actions, &st_clip_actions, &st_clip_file_actions};
    const st_action *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        for (const st_action *action = groups[i]->actions; action->name; action++) {
            found = strcmp(action->name, name) == 0 ? action : found;
        }
    }
    require(found);
    found->run(editor, found);
    settle();
    if (talk.complaint_count > 0 || strstr(talk.said, "failed")) {
        fail_at(__FILE__, __LINE__, "%s", talk.said);
    }
}

static void mark(double start, double end, double time) {
    st_transport_set_range(&editor->transport, end > start ? &(lb_interval){start, end} : NULL);
    st_transport_seek(&editor->transport, time);
    settle();
}

static void go_to(int32_t place) {
    st_history_go(session, place);
    settle();
}

static const lb_curve *travel_of(const lb_doc_clip *clip) {
    require(clip);
    return track_of(clip, "Hips", LB_TRANSLATION)->curves[0];
}

static double x_at(double time) {
    return lb_curve_evaluate(travel_of(st_session_clip(session)), time);
}

static void assert_range(double start, double end) {
    assert_int_equal(editor->transport.has_range, end > start);
    assert_near(editor->transport.range.start, start, 1e-9);
    assert_near(editor->transport.range.end, end, 1e-9);
}

static void assert_file_has(const char *path, double duration, double time, double x) {
    lb_document *document = NULL;
    lb_error error;
    require_success(lb_load_document(path, NULL, &document, &error) == LB_OK, &error);
    assert_int_equal(document->clip_count, 1);
    assert_near(document->clips[0]->duration, duration, 1e-6);
    assert_near(lb_curve_evaluate(travel_of(document->clips[0]), time), x, 1e-5);
    lb_destroy_document(document);
}

static void undoing_a_crop_brings_back_the_range_and_the_playhead(void **state G_GNUC_UNUSED) {
    st_transport_set_loop(&editor->transport, &(lb_interval){1.2, 1.9});
    mark(1, 1.5, 1.4);
    run("range.crop");
    assert_range(0, 0);
    assert_near(editor->transport.time, 0.4, 1e-9);
    mark(0.1, 0.3, 0.2);
    run("range.reverse");
    mark(0.2, 0.4, 0.1);
    go_to(1);
    assert_range(0.2, 0.4);
    assert_near(editor->transport.time, 0.1, 0);
    go_to(0);
    assert_range(1, 1.5);
    assert_near(editor->transport.time, 1.4, 0);
    assert_near(editor->transport.loop.start, 1.2, 0);
    go_to(2);
    assert_range(0, 0);
    // The steps that a new edit replaces have no say.
    go_to(0);
    mark(0.2, 0.9, 0.8);
    run("range.crop");
    go_to(0);
    assert_range(0.2, 0.9);
    assert_near(editor->transport.time, 0.8, 0);
}

static void a_nudge_before_the_start_is_refused_in_passing(void **state G_GNUC_UNUSED) {
    st_choose_only_key(editor, (st_curve){0, 0}, 0);
    st_nudge_keys(editor, -1);
    settle();
    assert_int_equal(talk.complaint_count, 0);
    assert_contains(talk.said, "Nudge Keys failed: ");
    assert_null(strstr(talk.said, "nudge-keys"));
    assert_int_equal(st_history_length(session), 0);
}

static void trimming_goes_by_the_range_or_else_the_playhead(void **state G_GNUC_UNUSED) {
    mark(1, 1.5, 0);
    run("range.trim-head");
    assert_near(duration_of(session), 1, 1e-9);
    assert_near(x_at(0), 1, 1e-6);
    assert_range(0, 0.5);
    run("range.trim-tail");
    assert_near(duration_of(session), 0.5, 1e-9);
    assert_range(0, 0.5);
    mark(0, 0, 0.1);
    run("range.trim-head");
    assert_near(x_at(0), 1.1, 1e-6);
    // The playhead stays on its pose, so a second trim takes no more.
    assert_near(editor->transport.time, 0, 1e-9);
    mark(0, 0, 0.2);
    run("range.trim-tail");
    assert_near(duration_of(session), 0.2, 1e-9);
    assert_near(x_at(0.2), 1.3, 1e-6);
    assert_range(0, 0);
}

static void a_range_is_shifted_snapped_and_baked(void **state G_GNUC_UNUSED) {
    mark(0.5, 1, 0);
    st_range_options_of(editor)->by = (lb_moment){0.04, false};
    run("range.shift");
    assert_range(0.54, 1.04);
    assert_near(x_at(SPIKE_TIME + 0.04), SPIKE_TIME + SPIKE_HEIGHT, 1e-5);
    run("range.snap");
    assert_near(x_at(SPIKE_TIME + 1 / 30.0), SPIKE_TIME + SPIKE_HEIGHT, 1e-5);
    go_to(0);
    assert_range(0.5, 1);
    edit_with(session, "reduce");
    assert_int_equal(lb_curve_key_count(travel_of(st_session_clip(session))), 5);
    mark(1, 1.5, 0);
    run("range.bake");
    assert_int_equal(lb_curve_key_count(travel_of(st_session_clip(session))), 5 + 16);
    assert_near(x_at(1.2), 1.2, 1e-5);
}

static void a_range_becomes_a_clip_or_a_file(void **state G_GNUC_UNUSED) {
    run("range.export");
    assert_contains(talk.said, "Select a range");
    mark(1, 1.5, 0);
    will_answer(.path = scratch_path("part.glb"));
    run("range.export");
    assert_contains(talk.said, "_part.glb");
    assert_file_has(talk.path, 0.5, 0.2, 1.2);
    mark(0.5, 1, 0);
    will_answer(.path = scratch_path("bridged.glb"));
    run("range.export-bridged");
    assert_file_has(talk.path, 2, SPIKE_TIME, SPIKE_TIME);
    assert_int_equal(st_history_length(session), 0);
    mark(1, 1.5, 0);
    run("range.extract");
    assert_int_equal(st_session_document(session)->clip_count, 2);
    assert_contains(st_session_clip(session)->name, " Part");
    assert_near(duration_of(session), 0.5, 1e-9);
    assert_near(x_at(0.2), 1.2, 1e-6);
    go_to(0);
    assert_range(1, 1.5);
}

static void an_editable_copy_holds_one_clip_and_can_be_added(void **state G_GNUC_UNUSED) {
    run("clip.duplicate");
    edit_with(session, "stretch factor=2");
    const char *path = scratch_path("copy.glb");
    will_answer(.path = path);
    run("clip.editable-copy");
    assert_file_has(path, 4, 3, 1.5);
    assert_null(st_session_path(session));
    will_answer(.path = NULL);
    run("clip.load");
    assert_int_equal(st_session_document(session)->clip_count, 2);
    // Its clip's name is taken here.
    will_answer(.path = path);
    run("clip.load");
    assert_int_equal(st_session_document(session)->clip_count, 3);
    assert_int_equal(st_session_clip_index(session), 2);
    assert_string_not_equal(st_session_clip(session)->name, st_session_document(session)->clips[1]->name);
    assert_near(x_at(3), 1.5, 1e-5);
}

static void cutting_and_replacing_ask_first(void **state G_GNUC_UNUSED) {
    g_autofree char *name = g_strdup(st_session_clip(session)->name);
    run("clip.replace");
    assert_contains(talk.said, "Copy a clip");
    run("clip.duplicate");
    edit_with(session, "stretch factor=2");
    will_answer(.answers = {NULL, "Cut", NULL, "Replace"});
    run("clip.cut");
    assert_int_equal(st_session_document(session)->clip_count, 2);
    run("clip.cut");
    assert_int_equal(st_session_document(session)->clip_count, 1);
    run("clip.replace");
    assert_near(duration_of(session), 2, 0);
    run("clip.replace");
    assert_near(duration_of(session), 4, 1e-9);
    assert_near(x_at(3), 1.5, 1e-6);
    assert_string_equal(st_session_clip(session)->name, name);
    will_answer(.answers = {"Cut"});
    run("clip.cut");
    assert_null(st_session_clip(session));
    run("range.trim-head");
    assert_contains(talk.said, "no clip");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(undoing_a_crop_brings_back_the_range_and_the_playhead),
        TEST(a_nudge_before_the_start_is_refused_in_passing),
        TEST(trimming_goes_by_the_range_or_else_the_playhead),
        TEST(a_range_is_shifted_snapped_and_baked),
        TEST(a_range_becomes_a_clip_or_a_file),
        TEST(an_editable_copy_holds_one_clip_and_can_be_added),
        TEST(cutting_and_replacing_ask_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
