// Clicks and drags in the curve view, the Key panel's fields, and the actions on keys.
#include "base/jobs.h"
#include "clip/curves/curves.h"
#include "clip/curves/drag.h"
#include "clip/curves/key_fields.h"
#include "studio/curve_clip.h"
#include "support/check.h"
#include "support/text_documents.h"

#define DEGREE (G_PI / 180)

static const st_curve swing = {SWING_TRACK, 0}, slide = {SLIDE_TRACK, 1}, turn_x = {TURN_TRACK, 0},
                      turn_w = {TURN_TRACK, 3}, sprite = {SPRITE_TRACK, 0};
static st_clip_editor *editor;
static st_graph_drag drag;

static st_graph *settle(void) {
    do {
        st_finish_jobs();
    } while (g_main_context_iteration(NULL, FALSE));
    st_graph *graph = st_graph_of(editor);
    st_graph_resize(graph, 1234, 400);
    return graph;
}

static int open_clip(void **state) {
    (void)state;
    editor = st_clip_editor_new(st_session_new(read_text("bend.clip.json", curve_clip, NULL), NULL));
    st_transport_set_span(&editor->transport, (lb_interval){-0.1, 2.1});
    settle();
    return 0;
}

static int close_clip(void **state) {
    (void)state;
    st_session *session = editor->session;
    st_clip_editor_free(editor);
    st_session_free(session);
    st_finish_jobs();
    return 0;
}

static const lb_keys *keys_of(st_curve curve) {
    return st_keys_of(st_session_document_clip(editor->session), curve);
}

static lb_key key_of(st_curve curve, int32_t index) {
    return lb_keys_at(keys_of(curve), index);
}

static st_graph_pointer at(st_curve curve, double time, double value) {
    const st_graph *graph = settle();
    for (guint i = 0;; i++) {
        require(i < graph->curves->len);
        const st_graph_curve *shown = st_graph_curve_at(graph, i);
        if (shown->curve.track == curve.track && shown->curve.component == curve.component) {
            return (st_graph_pointer){.x = st_axis_x(&graph->axis, time), .y = st_graph_y(graph, shown, value)};
        }
    }
}

// Goes by way of another point, whose preview must leave no trace.
static void drag_between(st_graph_pointer from, st_graph_pointer to, bool is_cancelled) {
    st_graph_press(settle(), &drag, from);
    st_graph_move(settle(), &drag, (st_graph_pointer){.x = from.x + 90, .y = from.y + 20});
    st_graph_move(settle(), &drag, to);
    st_graph_release(settle(), &drag, is_cancelled);
    settle();
}

static st_graph_pointer handle_of(st_curve curve, double time, st_spot_kind kind) {
    st_choose_only_key(editor, curve, time);
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(st_spot));
    st_graph_handles(settle(), spots);
    for (guint i = 0;; i++) {
        require(i < spots->len);
        const st_spot *spot = &g_array_index(spots, st_spot, i);
        if (spot->kind == kind && spot->on.curve.component == curve.component) {
            return (st_graph_pointer){.x = spot->x, .y = spot->y};
        }
    }
}

static void run(const st_action_group *group, const char *name) {
    const st_action *action = group->actions;
    for (; strcmp(action->name, name) != 0; action++) {
        require(action[1].name);
    }
    action->run(editor, action);
}

static void a_key_is_dragged_to_a_frame_and_a_value_in_one_step(void **state) {
    (void)state;
    drag_between(at(swing, 1, 40 * DEGREE), at(swing, 1.42, 60 * DEGREE), true);
    assert_false(st_session_is_modified(editor->session) || st_session_is_previewing(editor->session));
    drag_between(at(swing, 1, 40 * DEGREE), at(swing, 1.42, 60 * DEGREE), false);
    assert_near(key_of(swing, 1).time, 1.4, 1e-9);
    assert_near(key_of(swing, 1).value, 60 * DEGREE, 1e-5);
    assert_int_equal(st_first_chosen_key(editor, swing), 1);
    st_session_undo(editor->session);
    settle();
    assert_false(st_session_is_modified(editor->session));
}

static void boxed_keys_of_normalised_curves_each_move_in_their_own_unit(void **state) {
    (void)state;
    st_choose_keys(editor->choice, turn_x, (lb_interval){0, 2}, true);
    st_choose_curve(editor->choice, swing, true);
    st_choose_curve(editor->choice, slide, true);
    st_graph_normalise(settle(), true);
    st_graph_pointer from = at(slide, 0.1, 5.1);
    from.shift = true;
    drag_between(from, at(slide, 1.3, 3.5), false);
    // Half of each curve's range is one unit of the axis: 1 m, and 45 degrees.
    drag_between(at(slide, 0.8, 5), at(slide, 0.6, 4.5), false);
    assert_near(key_of(slide, 1).value, 4.5, 1e-5);
    assert_near(key_of(swing, 1).value, 17.5 * DEGREE, 1e-5);
    assert_near(key_of(swing, 1).time, 0.8, 1e-9);
    assert_true(key_of(slide, 0).time == 0.2 && key_of(slide, 0).value == 3 && key_of(turn_x, 1).time == 1.2);
}

static void keys_stop_at_the_start(void **state) {
    (void)state;
    st_choose_curve(editor->choice, slide, true);
    st_choose_keys(editor->choice, slide, (lb_interval){0, 2}, true);
    st_graph_pointer to = at(slide, 0.1, 4.9);
    to.shift = true;
    drag_between(at(slide, 0.8, 5), to, false);
    assert_true(key_of(slide, 0).time == 0 && key_of(slide, 1).value == 5);
    assert_near(key_of(slide, 2).time, 1.4, 1e-9);
}

static void handles_move_together_apart_and_by_weight(void **state) {
    (void)state;
    drag_between(handle_of(swing, 1, ST_ON_OUT_HANDLE), at(swing, 1.5, 55 * DEGREE), false);
    assert_near(key_of(swing, 1).shape.in_slope, 30 * DEGREE, 1e-5);
    assert_near(key_of(swing, 1).shape.out_slope, 30 * DEGREE, 1e-5);
    st_graph_pointer to = at(swing, 0.25, 70 * DEGREE);
    to.shift = to.control = true;
    drag_between(handle_of(swing, 1, ST_ON_IN_HANDLE), to, false);
    const lb_key_shape shape = key_of(swing, 1).shape;
    assert_near(shape.in_slope, -40 * DEGREE, 1e-5);
    assert_near(shape.in_weight, 0.75, 1e-6);
    assert_near(shape.out_slope, 30 * DEGREE, 1e-5);
    assert_true(shape.broken && key_of(swing, 0).shape.segment == LB_SEGMENT_WEIGHTED &&
                shape.segment == LB_SEGMENT_HERMITE);
}

static void a_quaternion_follows_its_dragged_component(void **state) {
    (void)state;
    st_choose_curve(editor->choice, turn_x, true);
    drag_between(at(turn_x, 1.2, 0.6), at(turn_x, 1.2, 0.28), false);
    assert_near(key_of(turn_x, 1).value, 0.28, 1e-5);
    assert_near(key_of(turn_w, 1).value, 0.96, 1e-5);
    drag_between(handle_of(turn_x, 1.2, ST_ON_OUT_HANDLE), at(turn_x, 1.7, 0.52), false);
    assert_near(key_of(turn_x, 1).shape.out_slope, 0.48, 1e-4);
    assert_near(key_of(turn_w, 1).shape.out_slope, -0.14, 1e-4);
}

static void a_double_click_keys_the_line_or_the_point(void **state) {
    (void)state;
    st_choose_curve(editor->choice, slide, true);
    st_graph_pointer near = at(slide, 0.5, 4);
    near.y += 4;
    st_graph_add_key(settle(), near);
    st_graph_pointer away = at(slide, 1.22, 3.25);
    st_graph_add_key(settle(), away);
    settle();
    assert_near(key_of(slide, 1).value, 4, 1e-6);
    assert_near(key_of(slide, 3).time, 1.2, 1e-9);
    assert_near(key_of(slide, 3).value, 3.25, 1e-5);
    assert_int_equal(st_first_chosen_key(editor, slide), 3);
}

static void set_field(st_curve curve, int32_t index, const char *name, const char *text) {
    const lb_doc_clip *clip = st_session_document_clip(editor->session);
    const lb_field *field = lb_table_find(&st_key_table, name);
    st_key_fields typed, read;
    lb_error error = {0};
    double landing;
    require(st_read_key(clip, curve, index, &typed) >> (field - st_key_table.fields) & 1);
    require_success(lb_field_parse(field, text, &typed, &error), &error);
    st_session_apply(editor->session, st_key_field_edit(clip, curve, index, field, &typed, &landing));
    settle();
    st_read_key(st_session_document_clip(editor->session), curve, index, &read);
    assert_near(read.time, landing, 1e-9);
    assert_true(field->type != LB_FIELD_CHOICE || lb_field_equal(field, &typed, &read));
}

static void each_field_of_a_key_sets_it(void **state) {
    (void)state;
    set_field(swing, 1, "frame", "12f");
    set_field(swing, 1, "angle", "-15");
    set_field(swing, 1, "interpolation", "weighted");
    set_field(swing, 1, "out_weight", "0.5");
    set_field(swing, 1, "tangents", "broken");
    set_field(swing, 1, "in_slope", "90");
    set_field(swing, 2, "after", "ping-pong");
    const lb_key key = key_of(swing, 1);
    assert_near(key.time, 1.2, 1e-9);
    assert_near(key.value, -15 * DEGREE, 1e-6);
    assert_near(key.shape.in_slope, G_PI / 2, 1e-6);
    assert_true(key.shape.out_slope == 0 && key.shape.out_weight == 0.5 &&
                keys_of(swing)->after == LB_EXTRAPOLATE_PING_PONG);
    set_field(slide, 0, "length", "25cm");
    assert_true(key_of(slide, 0).value == 0.25);
    set_field(turn_w, 1, "angles", "60,0,0");
    set_field(turn_w, 1, "out_rates", "90,0,0");
    assert_near(key_of(turn_x, 1).value, 0.5, 1e-6);
    assert_near(key_of(turn_x, 1).shape.out_slope, cos(G_PI / 6) * G_PI / 4, 1e-5);
    set_field(sprite, 0, "reference", "<grin> & co");
    assert_true(key_of(sprite, 0).value == 1);
}

static void long_references_are_spelled_by_what_tells_them_apart(void **state) {
    (void)state;
    const char *references[] = {"{fileID: 100, guid: 5a0c, type: 3}", "", "{fileID: 200, guid: 5a0c, type: 3}"};
    const lb_track track = {.type = LB_TRACK_REFERENCE, .references = references, .reference_count = 3};
    char text[64];
    st_spell_value(&track, 2, text, sizeof text);
    assert_string_equal(text, "{fileID: 200…");
    st_spell_value(&track, 1, text, sizeof text);
    assert_string_equal(text, "none");
}

static void quick_nudges_add_up_and_a_deleted_key_comes_back_chosen(void **state) {
    (void)state;
    st_choose_curve(editor->choice, slide, true);
    st_transport_seek(&editor->transport, 1.1);
    run(&st_key_actions, "keys.nearest");
    for (int i = 0; i < 4; i++) {
        run(&st_key_actions, i == 2 ? "keys.earlier" : "keys.later");
    }
    settle();
    assert_near(key_of(slide, 1).time, 1, 1e-9);
    run(&st_key_actions, "keys.delete");
    settle();
    assert_int_equal(keys_of(slide)->count, 2);
    st_session_undo(editor->session);
    settle();
    assert_int_equal(st_first_chosen_key(editor, slide), 1);
    run(&st_key_actions, "keys.add");
    settle();
    assert_near(key_of(slide, 2).value, 5 - 1.0 / 6, 1e-6);
    run(&st_key_actions, "keys.delete-current");
    settle();
    assert_true(keys_of(slide)->count == 3 && keys_of(swing)->count == 3);
}

static void every_mode_has_its_action(void **state) {
    (void)state;
    static const lb_segment segments[] = {LB_SEGMENT_HOLD, LB_SEGMENT_HOLD_NEXT, LB_SEGMENT_LINEAR, LB_SEGMENT_HERMITE,
                                          LB_SEGMENT_WEIGHTED};
    static const lb_tangent_mode modes[] = {LB_TANGENT_AUTO,   LB_TANGENT_CLAMPED_AUTO, LB_TANGENT_FLAT,
                                            LB_TANGENT_LINEAR, LB_TANGENT_FREE,         LB_TANGENT_FREE};
    st_choose_only_key(editor, slide, 0.8);
    for (size_t i = 0; i < G_N_ELEMENTS(segments); i++) {
        run(&st_interpolation_actions, st_interpolation_actions.actions[i].name);
        settle();
        assert_int_equal(key_of(slide, 1).shape.segment, segments[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        run(&st_tangent_actions, st_tangent_actions.actions[i].name);
        settle();
        assert_int_equal(key_of(slide, 1).shape.out_mode, modes[i]);
    }
    for (int i = 0; i < 2 * LB_EXTRAPOLATION_COUNT; i++) {
        run(&st_extrapolation_actions, st_extrapolation_actions.actions[i].name);
        settle();
        assert_int_equal(i < LB_EXTRAPOLATION_COUNT ? keys_of(slide)->before : keys_of(slide)->after,
                         i % LB_EXTRAPOLATION_COUNT);
    }
    assert_int_equal(keys_of(swing)->after, LB_EXTRAPOLATE_HOLD);
}

static void bones_are_cleared_exactly_and_with_their_muscles(void **state) {
#define JOINT(name) "JOINT " name "\n{\nOFFSET 0 1 0\nCHANNELS 3 Xrotation Yrotation Zrotation\n"
#define TIP "End Site\n{\nOFFSET 0 1 0\n}\n}\n"
    static const char take[] = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 1 0\nCHANNELS 0\n" JOINT("Left*") TIP JOINT("LeftArm")
        JOINT("Tip") TIP "}\n}\nMOTION\nFrames: 2\nFrame Time: 1\n0 0 0 0 0 0 0 0 0\n1 2 3 4 5 6 7 8 9\n";
    close_clip(state);
    editor = st_clip_editor_new(st_session_new(read_text("take.bvh", take, NULL), NULL));
    st_edit *edit = st_edit_new("Add a Muscle");
    st_edit_add(edit, "add-curve");
    st_edit_set(edit, "property", "Left Arm Down-Up");
    st_session_apply(editor->session, edit);
    assert_int_equal(settle()->clip->track_count, 4);
    const lb_model *model = st_session_document(editor->session)->model;
    st_choose_bone(editor->choice, lb_model_find_node(model, "Hips/LeftArm"), true);
    run(&st_curve_actions, "curves.clear-bones");
    assert_int_equal(settle()->clip->track_count, 2);
    st_session_undo(editor->session);
    settle();
    run(&st_curve_actions, "curves.clear-branches");
    assert_int_equal(settle()->clip->track_count, 1);
    st_session_undo(editor->session);
    st_clear_bones(editor->choice);
    st_choose_bone(editor->choice, 1, true);
    settle();
    run(&st_curve_actions, "curves.clear-branches");
    assert_int_equal(settle()->clip->track_count, 3);
}

#define clip_test(test) cmocka_unit_test_setup_teardown(test, open_clip, close_clip)

int main(void) {
    const struct CMUnitTest tests[] = {clip_test(a_key_is_dragged_to_a_frame_and_a_value_in_one_step),
                                       clip_test(boxed_keys_of_normalised_curves_each_move_in_their_own_unit),
                                       clip_test(keys_stop_at_the_start),
                                       clip_test(handles_move_together_apart_and_by_weight),
                                       clip_test(a_quaternion_follows_its_dragged_component),
                                       clip_test(a_double_click_keys_the_line_or_the_point),
                                       clip_test(each_field_of_a_key_sets_it),
                                       clip_test(quick_nudges_add_up_and_a_deleted_key_comes_back_chosen),
                                       clip_test(every_mode_has_its_action),
                                       cmocka_unit_test(long_references_are_spelled_by_what_tells_them_apart),
                                       clip_test(bones_are_cleared_exactly_and_with_their_muscles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
