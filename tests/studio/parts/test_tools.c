// Tools preview and apply an operation on their scope, and the checker finds and mends faults.
#include "author/edit/change.h"
#include "base/jobs.h"
#include "base/messages.h"
#include "clip/problems/checker.h"
#include "clip/tools/catalogue.h"
#include "clip/tools/tool.h"
#include "clip/tools/tools.h"
#include "session/history.h"
#include "studio/spiked_clip.h"

static st_session *session;
static st_clip_editor *editor;
static st_tool *tool;
static char said[256];

static void say(const char *text) {
    g_strlcpy(said, text, sizeof said);
}

static void settle(void) {
    do {
        st_finish_jobs();
    } while (g_main_context_iteration(NULL, false));
}

static int set_up(void **state G_GNUC_UNUSED) {
    session = st_session_new(lb_document_snapshot(spiked_document(), NULL, NULL), NULL);
    editor = st_clip_editor_new(session);
    tool = st_tool_of(editor);
    said[0] = '\0';
    return 0;
}

static int tear_down(void **state G_GNUC_UNUSED) {
    st_clip_editor_free(editor);
    st_session_free(session);
    settle();
    return 0;
}

static void open_tool(const char *name) {
    st_tool_open(tool, lb_find_operation(name, NULL));
    settle();
}

static void set_option(const char *name, const char *text) {
    lb_error error;
    g_autofree lb_step *step = g_memdup2(st_tool_step(tool), st_tool_table(tool)->struct_size);
    require_success(lb_field_parse(lb_table_find(st_tool_table(tool), name), text, step, &error), &error);
    st_tool_set_step(tool, step);
    settle();
}

static void assert_status(const char *part, bool expects_problem) {
    bool is_problem;
    g_autofree char *status = st_tool_status(tool, &is_problem);
    assert_contains(status, part);
    assert_int_equal(is_problem, expects_problem);
}

// An average over n frames leaves a line alone, and spreads a spike evenly.
static void a_preview_follows_the_options_and_changes_nothing_until_applied(void **state G_GNUC_UNUSED) {
    open_tool("smooth");
    set_option("filter", "average");
    assert_near(off_course(st_session_shown(session), SPIKE_FRAME), SPIKE_HEIGHT / 5, 1e-5);
    set_option("window", "3");
    assert_near(off_course(st_session_shown(session), SPIKE_FRAME), SPIKE_HEIGHT / 3, 1e-5);
    assert_false(st_session_is_modified(session));
    st_tool_set_in_sight(tool, false);
    assert_ptr_equal(st_session_shown(session), st_session_document(session));
    st_tool_set_in_sight(tool, true);
    st_tool_apply(tool);
    settle();
    assert_int_equal(st_history_length(session), 1);
    assert_string_equal(st_history_label(session, 1), "Smooth");
    assert_near(off_course(st_session_shown(session), SPIKE_FRAME), SPIKE_HEIGHT / 3, 1e-5);
    assert_status("off", false);
    st_history_clear(session);
    settle();
    assert_int_equal(st_history_length(session), 0);
    assert_true(st_session_is_modified(session));
}

static void a_preview_that_shortens_the_clip_keeps_the_range(void **state G_GNUC_UNUSED) {
    open_tool("bridge");
    assert_status("Mark a range", true);
    st_tool_apply(tool);
    assert_contains(said, "Mark a range");
    st_transport_set_range(&editor->transport, &(lb_interval){1, 1.9});
    st_transport_seek(&editor->transport, 1.8);
    settle();
    set_option("duration", "0.1");
    assert_near(st_session_clip(session)->duration, 2 - 0.9 + 0.1, 1e-6);
    assert_status("Length: 60f → 36f", false);
    set_option("duration", "0.2");
    assert_near(st_session_clip(session)->duration, 2 - 0.9 + 0.2, 1e-6);
    st_tool_open(tool, NULL);
    settle();
    assert_near(editor->transport.range.end, 1.9, 0);
    assert_near(editor->transport.time, 1.8, 0);
}

static void an_operations_time_goes_with_the_playhead(void **state G_GNUC_UNUSED) {
    open_tool("trim-head");
    st_transport_seek(&editor->transport, 1.5);
    settle();
    assert_near(st_session_clip(session)->duration, 0.5, 1e-6);
    st_tool_apply(tool);
    settle();
    assert_near(st_session_document_clip(session)->duration, 0.5, 1e-6);
}

static void a_tween_keys_the_playhead_and_an_undo_ends_its_preview(void **state G_GNUC_UNUSED) {
    st_transport_seek(&editor->transport, (SPIKE_FRAME + 1) / 30.0);
    open_tool("tween");
    set_option("amount", "0");
    assert_near(off_course(st_session_shown(session), SPIKE_FRAME + 1), SPIKE_HEIGHT - 1 / 30.0, 1e-5);
    st_session_undo(session);
    settle();
    assert_false(st_tool_is_previewing(tool));
    assert_near(off_course(st_session_shown(session), SPIKE_FRAME + 1), 0, 1e-5);
}

static void a_scope_of_bones_leaves_the_others(void **state G_GNUC_UNUSED) {
    open_tool("reduce");
    assert_status("Keys: 61 → 5", false);
    st_tool_set_scope(tool, (st_tool_scope){ST_TOOL_WHOLE_CLIP, ST_TOOL_CHOSEN_BONES});
    assert_status("Select some bones", true);
    st_choose_bone(editor->choice, 1, true);
    settle();
    assert_int_equal(lb_curve_key_count(st_session_clip(session)->tracks[0].curves[0]), 61);
    st_choose_bone(editor->choice, 0, true);
    settle();
    assert_status("Keys: 61 → 5", false);
}

static bool is_offered(const lb_operation *operation) {
    bool is_found = st_listed_tool_of(operation) != NULL;
    for (const st_action *action = st_operation_actions.actions; action->name; action++) {
        is_found |= strcmp(strchr(action->name, '.') + 1, operation->table.name) == 0;
    }
    return is_found;
}

static void every_operation_on_clips_opens_and_speaks_without_flags(void **state G_GNUC_UNUSED) {
    st_list_operations();
    assert_true(is_offered(lb_find_operation("new-clip", NULL)));
    assert_false(is_offered(lb_find_operation("add-block", NULL)));
    for (size_t i = 0; lb_operation_at(i); i++) {
        const lb_operation *operation = lb_operation_at(i);
        if ((operation->traits & LB_EDITS_ASSET) == LB_EDITS_ASSET) {
            assert_false(is_offered(operation));
            continue;
        }
        assert_int_equal(is_offered(operation), strcmp(operation->table.name, "motion-duration") != 0);
        open_tool(operation->table.name);
        bool is_problem;
        g_autofree char *status = st_tool_status(tool, &is_problem);
        assert_null(strstr(status, " --"));
        assert_false(st_session_is_modified(session));
    }
    for (const st_listed_tool *listed = st_listed_tools; listed->operation; listed++) {
        const lb_operation *operation = lb_find_operation(listed->operation, NULL);
        require(operation);
        for (const st_field_look *look = listed->looks; look->name; look++) {
            assert_non_null(lb_table_find(&operation->table, look->name));
        }
    }
}

static void the_checker_finds_jumps_and_mends(void **state G_GNUC_UNUSED) {
    st_checker *checker = st_checker_of(editor);
    st_checker_watch(checker, true);
    st_checker_fix(checker, 0);
    assert_contains(said, "still being checked");
    settle();
    require(st_checker_findings(checker) && st_checker_findings(checker)->count == 1);
    assert_int_equal(st_checker_findings(checker)->items[0].kind, LB_FAULT_SPIKE);
    st_checker_jump(checker, 0);
    assert_near(editor->transport.time, SPIKE_FRAME / 30.0, 1e-6);
    assert_int_equal(st_active_bone(editor->choice), 0);
    st_checker_fix(checker, 0);
    settle();
    assert_near(off_course(st_session_document(session), SPIKE_FRAME), 0, 1e-4);
    assert_int_equal(st_checker_findings(checker)->count, 0);
    st_session_undo(session);
    settle();
    assert_int_equal(st_checker_findings(checker)->count, 1);
    lb_check_def def = *st_checker_def(checker);
    def.jump_distance = 4 * SPIKE_HEIGHT;
    st_checker_set_def(checker, &def);
    settle();
    st_checker_fix_all(checker);
    assert_contains(said, "no problems");
    // The editor goes while this check runs.
    def.jump_distance = 0.01;
    st_checker_set_def(checker, &def);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    static const st_messenger messenger = {.say = say};
    st_set_messenger(&messenger);
    const struct CMUnitTest tests[] = {
        TEST(a_preview_follows_the_options_and_changes_nothing_until_applied),
        TEST(a_preview_that_shortens_the_clip_keeps_the_range),
        TEST(an_operations_time_goes_with_the_playhead),
        TEST(a_tween_keys_the_playhead_and_an_undo_ends_its_preview),
        TEST(a_scope_of_bones_leaves_the_others),
        TEST(every_operation_on_clips_opens_and_speaks_without_flags),
        TEST(the_checker_finds_jumps_and_mends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
