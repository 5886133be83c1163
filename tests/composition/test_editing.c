// A composition's file, and the operations on its timeline and on any asset's fields.
#include "author/assets/motion.h"
#include "support/composing.h"
#include "support/counting_allocator.h"
#include "support/dice.h"
#include "support/editing.h"

#include <stdio.h>
#include <string.h>

#define CLOSE 1e-4
#define CLIP(name) "'clip': {'clip': 'hero.glb#" name "'}"
#define ONE_LAYER(blocks) "'layers': [{'name': 'Base', 'blocks': [" blocks "]}]"
#define ONE_OF(d, ...) ((const char *[]){__VA_ARGS__}[roll_index(d, LB_COUNT_OF(((const char *[]){__VA_ARGS__})))])

/// A cross-fades to B and B to C, with D after a gap; above them, a clip with curves and a transform.
static const char timeline[] =
    "'markers': [{'name': 'hit', 'time': 7}], 'objects': [{'name': 'Lamp'}], 'layers': [{'name': 'Base', 'blocks': ["
    "{'name': 'A', 'duration': 2, " CLIP(
        "Walk") "},"
                "{'name': 'B', 'start': 1.5, 'duration': 2.5, 'transition_in': 0.5, 'easing_in': 'smooth', " CLIP(
                    "Rise") "},"
                            "{'name': 'C', 'start': 3.5, 'duration': 1.5, 'transition_in': 0.5, 'transition_out': "
                            "0.75, " CLIP("Walk") "},"
                                                  "{'name': 'D', 'start': 6, 'duration': 1, 'pose': {'clip': "
                                                  "'hero.glb#Rise', 'time': 1}}]},"
                                                  "{'name': 'Top', 'weight': 0.5, 'blocks': [{'name': 'E', 'start': 1, "
                                                  "'duration': 4, 'transition_in': 3,"
                                                  " 'transition_out': 2, 'easing_out': 'ease_in', 'weight_curve': "
                                                  "[{'at': 0, 'value': 0.2, 'easing': 'ease_out'},"
                                                  " {'at': 1, 'value': 1}], 'clip': {'clip': 'hero.glb#Rise', "
                                                  "'extrapolation': 'ping_pong', 'speed_curve':"
                                                  " [{'at': 0, 'value': 0.5}, {'at': 1, 'value': 2}]}}]}]";

static int offer_hero(void **state) {
    static const clip_sketch clips[] = {{"Rise", 2, .from = 0, .to = 2},
                                        {"Walk", 1, .looping = true, .travel = {0, 0, 2}}};
    (void)state;
    offer_file("hero.glb", sketched_document(clips, LB_COUNT_OF(clips)));
    return 0;
}

static lb_editor *open_asset(const char *name, const char *members) {
    lb_editor_def def = lb_default_editor_def();
    def.loader = offered_files();
    lb_editor *editor;
    require_success(lb_create_editor(offer_asset(name, members), &def, &editor, &heard.error) == LB_OK, &heard.error);
    return editor;
}

static lb_editor *open_timeline(void) {
    return open_asset("main.comp.json", timeline);
}

static const lb_doc_composition *composition_in(const lb_editor *editor) {
    return lb_composition_of(lb_editor_document(editor));
}

static const lb_comp_block *block_in(const lb_editor *editor, int32_t layer, const char *name) {
    const lb_comp_layer *holder = &composition_in(editor)->layers[layer];
    for (int32_t i = 0; i < holder->block_count; i++) {
        if (strcmp(holder->blocks[i].name, name) == 0) {
            return &holder->blocks[i];
        }
    }
    fail_at(__FILE__, __LINE__, "layer %d has no block %s", layer, name);
}

#define assert_span(editor, layer, name, from, to)                                                                     \
    (assert_near(block_in(editor, layer, name)->start, from, 1e-12),                                                   \
     assert_near(lb_block_end(block_in(editor, layer, name)), to, 1e-12))

static lb_evaluator *playing(const lb_editor *editor) {
    lb_evaluator *evaluator = try_evaluator(lb_editor_document(editor));
    require_success(evaluator, &heard.error);
    return evaluator;
}

static void assert_same_place(lb_evaluator *a, double a_time, lb_evaluator *b, double b_time) {
    lb_vec3 expected = place_at(b, "Head", b_time);
    assert_vec3_near(place_at(a, "Head", a_time), expected.x, expected.y, expected.z, CLOSE);
}

// Whether its file holds the text, in which ' stands for ".
static bool file_holds(const lb_editor *editor, const char *part) {
    const lb_document *document = lb_editor_document(editor);
    lb_buffer text = write_text(document, document->assets->path);
    for (size_t i = 0; i < text.size; i++) {
        text.data[i] = text.data[i] == '"' ? '\'' : text.data[i];
    }
    bool holds = strstr(lb_buffer_string(&text), part) != NULL;
    lb_buffer_free(&text);
    return holds;
}

static void a_faulty_file_is_refused_by_layer_and_block(void **state) {
    static const char *const cases[][2] = {
        {ONE_LAYER("{'name': 'A', 'duration': 1}"), "layer \"Base\", block \"A\": /layers/0/blocks/0: it needs a node"},
        {ONE_LAYER("{'name': 'A', 'duration': 1, 'shake': {}, " CLIP("Walk") "}"), "has \"clip\" and \"shake\""},
        {ONE_LAYER("{'name': 'A', " CLIP("Walk") "}"), "/layers/0/blocks/0/duration: it must be above 0"},
        {ONE_LAYER("{'name': 'A', 'shake': {}}, {'name': 'A', 'shake': {}}"), "/blocks/1/name: \"A\" is listed twice"},
        {ONE_LAYER("{'name': 'A', 'shake': {}, 'weight_curve': [{'at': 0, 'value': 2}]}"), "/weight_curve/0/value"},
        {"'layers': [{'name': ''}]", "/layers/0/name: it is empty"},
        {"'clips': [{'name': 'a', 'duration': 1}, {'name': 'a', 'duration': 1}]", "/clips/1/name"},
    };
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        assert_refused("a.comp.json", asset_text("a.comp.json", cases[i][0]), LB_ERROR_INVALID, cases[i][1]);
    }
}

static void a_blocks_weight_has_its_transitions_and_its_curve(void **state) {
    (void)state;
    const lb_ramp_point points[] = {{0, 1, 0}, {1, 0.5f, 0}};
    const lb_comp_block block = {.start = 1,
                                 .duration = 4,
                                 .weight = 0.5f,
                                 .weight_curve = {points, 2},
                                 .transition_in = 2,
                                 .easing_in = LB_EASE_IN,
                                 .transition_out = 1};
    assert_near(lb_block_weight(&block, 2), 0.5 * 0.875 * 0.25, 1e-7);
    assert_near(lb_block_weight(&block, 3), 0.5 * 0.75, 1e-7);
    assert_near(lb_block_weight(&block, 4.5), 0.5 * 0.5625 * 0.5, 1e-7);
    assert_near(lb_block_weight(&block, 0.9), 0, 0);
    assert_near(lb_block_weight(&block, 5.1), 0, 0);
}

static void blocks_are_added_after_the_last_with_their_clips_length(void **state) {
    (void)state;
    lb_editor *editor = open_asset("main.comp.json", "'model': 'hero.glb'");
    apply(editor, "add-block --node clip --set clip=hero.glb#Rise --set speed=4");
    apply(editor, "add-block --node shake --start 9 --duration 0");
    apply(editor, "add-block --node clip --set clip=hero.glb#Rise --fade 3f --set weight=0.5");
    assert_span(editor, 0, "Rise", 0, 0.5);
    assert_span(editor, 0, "shake", 9, 9);
    assert_true(
        file_holds(editor, "{'name': 'Rise_2', 'start': 0.4, 'duration': 2, 'weight': 0.5, 'transition_in': 0.1"));
    assert_edit_refused(editor, "add-block", "it needs a clip");
    assert_edit_refused(editor, "add-block --clip #Run", "has no embedded clip \"Run\"");
    assert_edit_refused(editor, "add-block --node pose --set clip=hero.glb#Rose", "Rose");
    assert_edit_refused(editor, "add-block --node shake --layer Bass", "did you mean \"Base\"");
    assert_edit_refused(editor, "add-block --node shake --name Rise", "\"Rise\" is listed twice");
    assert_edit_refused(editor, "set-block --block Rise --set sped=2", "did you mean \"speed\"");
    lb_destroy_editor(editor);
}

static void blocks_move_snap_and_are_duplicated(void **state) {
    (void)state;
    lb_editor *editor = open_timeline();
    apply(editor, "move-blocks --block D --by -0.95 --snap blocks");
    assert_span(editor, 0, "D", 5, 6);
    apply(editor, "move-blocks --block D --to 5.93 --snap all");
    assert_span(editor, 0, "D", 6, 7);
    apply(editor, "move-blocks --block D --to 5.79 --snap all");
    assert_span(editor, 0, "D", 5.8, 6.8);
    apply(editor, "move-blocks --block A --block C --block E --by 15f --layer Top");
    assert_span(editor, 1, "A", 0.5, 2.5);
    assert_span(editor, 1, "C", 4, 5.5);
    assert_span(editor, 1, "E", 1.5, 5.5);
    assert_int_equal(composition_in(editor)->layers[0].block_count, 2);
    apply(editor, "duplicate-blocks --block A --block B");
    assert_span(editor, 1, "A_2", 4, 6);
    assert_span(editor, 0, "B_2", 5, 7.5);
    apply(editor, "duplicate-blocks --block A_2 --layer Base");
    assert_span(editor, 0, "A_3", 4, 6);
    assert_edit_refused(editor, "move-blocks --block A --by -1", "before 0");
    assert_edit_refused(editor, "move-blocks --block A --block Z --by 1", "has no block \"Z\"");
    lb_destroy_editor(editor);
}

static void a_ripple_closes_the_gap_and_keeps_the_cross_fade(void **state) {
    (void)state;
    lb_editor *editor = open_timeline();
    apply(editor, "delete-blocks --block B --ripple");
    assert_span(editor, 0, "C", 1.5, 3);
    assert_span(editor, 0, "D", 4, 5);
    assert_span(editor, 1, "E", 1, 5);
    require(lb_editor_undo(editor, NULL) == LB_OK);
    apply(editor, "delete-blocks --block A --block C --ripple");
    assert_span(editor, 0, "B", 0, 2.5);
    assert_span(editor, 0, "D", 3, 4);
    apply(editor, "trim-block --block B --end 2 --ripple");
    assert_span(editor, 0, "D", 2.5, 3.5);
    apply(editor, "delete-blocks --block B");
    assert_span(editor, 0, "D", 2.5, 3.5);
    lb_destroy_editor(editor);
}

static void trimming_keeps_the_motion_and_scaling_stretches_it(void **state) {
    (void)state;
    lb_editor *editor = open_timeline();
    apply(editor, "set-field --field /layers/Top --set solo=true");
    lb_evaluator *faded = playing(editor);
    apply(editor, "scale-block --block E --start 0.5 --factor 1.5");
    assert_span(editor, 1, "E", 0.5, 6.5);
    lb_evaluator *scaled = playing(editor);
    require(lb_editor_undo(editor, NULL) == LB_OK);
    apply(editor, "set-block --block E --set transition_in=0 --set transition_out=0");
    lb_evaluator *whole = playing(editor);
    apply(editor, "trim-block --block E --start 2 --end 4.5");
    lb_evaluator *trimmed = playing(editor);
    for (int i = 0; i < 25; i++) {
        assert_same_place(scaled, 0.5 + 0.24 * i, faded, 1 + 0.16 * i);
        assert_same_place(trimmed, 2 + 0.1 * i, whole, 2 + 0.1 * i);
    }
    assert_vec3_near(place_at(trimmed, "Head", 1.9), 0, 1.75, 0, CLOSE);
    assert_edit_refused(editor, "trim-block --block E --start 5", "cannot run from 5 to 4.5");
    assert_edit_refused(editor, "trim-block --block E --end 2", "it must be above 0");
    lb_destroy_editor(editor);
}

static void splitting_anywhere_changes_no_pose(void **state) {
    (void)state;
    dice d = {11};
    for (int round = 0; round < 30; round++) {
        lb_editor *editor = open_timeline();
        lb_evaluator *whole = playing(editor);
        for (int i = 0; i < 3; i++) {
            apply(editor, "split-blocks --at %.17g", roll(&d, 0.1, 4.9));
        }
        lb_evaluator *parts = playing(editor);
        for (int i = 0; i <= 70; i++) {
            assert_same_place(parts, i / 10.0, whole, i / 10.0);
        }
        assert_edit_refused(editor, "split-blocks --at 5.5", "no block lies across");
        assert_edit_refused(editor, "split-blocks --at 1 --block D", "runs from 6 to 7");
        lb_destroy_editor(editor);
    }
}

static void an_embedded_clip_plays_the_same_and_comes_out_again(void **state) {
    (void)state;
    lb_editor *editor = open_timeline();
    lb_evaluator *linked = playing(editor);
    assert_edit_refused(editor, "embed-clip --name One", "the blocks play several");
    apply(editor, "embed-clip");
    assert_int_equal(composition_in(editor)->clip_count, 2);
    assert_string_equal(composition_in(editor)->model, "hero.glb");
    assert_false(file_holds(editor, "hero.glb#"));
    lb_buffer text = write_text(lb_editor_document(editor), "main.comp.json");
    lb_document *saved = read_text("main.comp.json", lb_buffer_string(&text), NULL);
    lb_evaluator *embedded = try_evaluator(saved);
    require_success(embedded, &heard.error);
    for (int i = 0; i <= 70; i++) {
        assert_same_place(embedded, i / 10.0, linked, i / 10.0);
    }
    apply(editor, "extract-clip --name Rise");
    assert_near(position_of(lb_editor_document(editor), "Hips", 0.5).y, 1.5, CLOSE);
    require(lb_editor_undo(editor, NULL) == LB_OK);
    assert_string_equal(block_in(editor, 0, "D")->pose.clip, "#Rise");
    lb_destroy_document(saved);
    lb_buffer_free(&text);
    lb_destroy_editor(editor);
}

static void nodes_follow_what_they_name(void **state) {
    (void)state;
    lb_editor *editor = open_timeline();
    apply(editor, "add-block --node look_at --set targets/0/object=Lamp");
    apply(editor, "rename-object --name Lamp --to Sun");
    assert_string_equal(block_in(editor, 1, "look_at")->look_at.targets[0].object, "Sun");
    assert_edit_refused(editor, "delete-object --name Sun", "block \"look_at\"");
    apply(editor, "add-block --node spawn --layer Base");
    apply(editor, "set-block --block look_at --set targets/1/effect=spawn");
    apply(editor, "set-block --block spawn --set name=Ball");
    assert_string_equal(block_in(editor, 1, "look_at")->look_at.targets[1].effect, "Ball");
    assert_edit_refused(editor, "delete-blocks --block Ball", "still uses \"Ball\"");
    assert_edit_refused(editor, "delete-layer --name Base", "still uses \"Ball\"");
    apply(editor, "delete-layer --name Top");
    apply(editor, "delete-object --name Sun");
    assert_int_equal(composition_in(editor)->object_count, 0);
    lb_destroy_editor(editor);
}

static void pointers_reach_items_components_and_optional_members(void **state) {
    (void)state;
    lb_editor *editor = open_asset("main.comp.json", "'markers': [{'name': 'a/b', 'time': 1, 'note': 'first'},"
                                                     "{'name': 'c', 'time': 2, 'note': 'second'}]");
    apply(editor, "set-field --field /markers/a~1b/time --value 250ms");
    apply(editor, "add-item --field /markers/0 --set name=new --set time=3");
    apply(editor, "move-item --field /markers/c --to 0");
    apply(editor, "remove-field --field /markers/1");
    assert_true(file_holds(editor, "{'name': 'c', 'time': 2, 'note': 'second'},\n"
                                   "    {'name': 'a/b', 'time': 0.25, 'note': 'first'}\n"));
    apply(editor, "remove-field --field /markers/c");
    assert_false(file_holds(editor, "second"));
    apply(editor, "set-field --set objects/-/name=Lamp --set objects/0/position/y=20cm --set duration=4");
    assert_true(file_holds(editor, "{'name': 'Lamp', 'position': [0, 0.2, 0]}"));
    assert_near(lb_composition_duration(composition_in(editor)), 4, 0);
    apply(editor, "remove-field --field /duration");
    assert_near(lb_composition_duration(composition_in(editor)), 0.25, 0);
    static const char *const refused[][2] = {
        {"set-field --field /frame_rate --value 900", "/frame_rate: \"900\" is not a number from 1 to 240"},
        {"set-field --field /markers/5/time --value 1", "the list's length is 1"},
        {"set-field --field /objects/0 --value 1", "it is an object"},
        {"set-field --field /objects/0/position/w --value 1", "has no part"},
        {"set-field --set seed", "is not FIELD=VALUE"},
        {"set-field --field /carried/0/name --value x", "has no field"},
        {"add-item --field /objects", "/objects/1/name: it is empty"},
        {"add-item --field /seed", "is no list"},
        {"remove-field --field /objects/0/name", "it is required"},
        {"remove-field --field /objects/1", "the list's length is 1"},
        {"move-item --field /objects/0 --to 1", "it cannot go to 1"},
    };
    for (size_t i = 0; i < LB_COUNT_OF(refused); i++) {
        assert_edit_refused(editor, refused[i][0], refused[i][1]);
    }
    lb_destroy_editor(editor);
}

static void pointers_edit_other_assets_and_their_curves(void **state) {
    (void)state;
    lb_document *clips = varied_document(1);
    lb_editor *editor = editor_of(clips);
    lb_destroy_document(clips);
    assert_edit_refused(editor, "set-field --set name=a", "this is for an asset's file");
    assert_edit_refused(editor, "new-asset --type action", "/clip: it names no clip");
    apply(editor, "new-asset --type motion --set duration=2");
    apply(editor, "add-item --field /position/z/keys --set time=2 --set value=4");
    apply(editor, "add-item --field /position/z/keys/0 --set time=1 --set value=2");
    apply(editor, "set-field --field /position/z/keys/1/value --value 6");
    const lb_curve *curve = *lb_motion_curve((lb_doc_motion *)lb_editor_document(editor)->assets->value, 2);
    assert_near(lb_curve_key(curve, 0).value, 2, 0);
    assert_near(lb_curve_key(curve, 1).value, 6, 0);
    assert_edit_refused(editor, "set-field --field /position/z/keys/1/time --value 0.5", "/position/z/keys/1/time");
    assert_edit_refused(editor, "add-layer --name A", "this is for a .comp.json");
    apply(editor, "remove-field --field /position/z/keys/0");
    apply(editor, "remove-field --field /position/z/keys/0");
    assert_false(file_holds(editor, "position"));
    while (lb_editor_undo_count(editor) > 0) {
        require(lb_editor_undo(editor, NULL) == LB_OK);
    }
    assert_true(lb_editor_document(editor)->clip_count > 0 && lb_editor_document(editor)->asset_count == 0);
    lb_destroy_editor(editor);
}

static void edit_at_random(lb_editor *editor, dice *d) {
    const char *block = ONE_OF(d, "A", "B", "C", "D", "E", "A_2", "E_2", "Rise", "shake");
    const char *layer = ONE_OF(d, "Base", "Top", "New"), *flag = ONE_OF(d, "--ripple", "--snap all", "");
    const char *pointer =
        ONE_OF(d, "weight", "weight_curve/0", "weight_curve/-/at", "clip/speed_curve", "clip", "name");
    double time = roll(d, -0.5, 8);
    int32_t index = roll_index(d, 3);
    char lines[18][200];
    size_t count = 0;
#define OFFER(...) snprintf(lines[count++], sizeof *lines, __VA_ARGS__)
    OFFER("add-block --node %s --layer %s --start %g --set clip=hero.glb#Rise", index ? "clip" : "pose", layer, time);
    OFFER("add-block --node shake --duration %d", index);
    OFFER("move-blocks --block %s --to %g --layer %s", block, time, layer);
    OFFER("trim-block --block %s --%s %g %s", block, index ? "end" : "start", time, flag);
    OFFER("scale-block --block %s --%s %g %s", block, index ? "end" : "start", time, flag);
    OFFER("split-blocks --at %g", time);
    OFFER("duplicate-blocks --block %s --block B", block);
    OFFER("delete-blocks --block %s %s", block, flag);
    OFFER("add-layer --name %s --to %d", layer, index);
    OFFER("move-layer --name %s --to %d", layer, index);
    OFFER("%s-marker --name %s --at %g --snap frames", index ? "add" : "move", layer, time);
    OFFER("delete-%s --name %s", index ? "marker" : "layer", layer);
    OFFER("embed-clip --block %s", block);
    OFFER("set-field --field /layers/%s/blocks/%d/%s --value %g", layer, index, pointer, time / 8);
    OFFER("add-item --field /layers/%s/blocks/%d/%s", layer, index, pointer);
    OFFER("remove-field --field /layers/%s/blocks/%d/%s", layer, index, pointer);
    OFFER("move-item --field /layers/%s/blocks/%s --to %d", layer, block, index);
    lb_result result = try_edit(editor, LB_MERGE_NONE, "%s", lines[roll_index(d, (int32_t)count)]);
    require_success(result == LB_OK || result == LB_ERROR_ARGUMENT, &heard.error);
}

#define STEP_COUNT 40

static void random_edits_read_back_play_and_are_undone(void **state) {
    (void)state;
    int32_t made = 0;
    for (uint64_t seed = 0; seed < 25; seed++) {
        dice d = {seed};
        lb_editor *editor = open_timeline();
        apply(editor, "set-field --set model=hero.glb");
        lb_editor_clear_history(editor);
        lb_buffer texts[STEP_COUNT + 1] = {write_text(lb_editor_document(editor), "main.comp.json")};
        int32_t count = 0;
        for (int i = 0; i < STEP_COUNT; i++) {
            edit_at_random(editor, &d);
            if (lb_editor_undo_count(editor) > count) {
                texts[++count] = write_text(lb_editor_document(editor), "main.comp.json");
            }
        }
        made += count;
        assert_true(isfinite(place_at(playing(editor), "Head", roll(&d, 0, 7)).y));
        for (; count >= 0; count--) {
            lb_document *read = read_text("main.comp.json", lb_buffer_string(&texts[count]), NULL);
            lb_buffer again = write_text(read, "main.comp.json");
            lb_buffer undone = write_text(lb_editor_document(editor), "main.comp.json");
            assert_string_equal(lb_buffer_string(&again), lb_buffer_string(&texts[count]));
            assert_string_equal(lb_buffer_string(&undone), lb_buffer_string(&texts[count]));
            assert_int_equal(lb_editor_undo(editor, NULL) == LB_OK, count > 0);
            lb_buffer_free(&again);
            lb_buffer_free(&undone);
            lb_buffer_free(&texts[count]);
            lb_destroy_document(read);
        }
        lb_destroy_editor(editor);
    }
    assert_true(made > 25 * STEP_COUNT / 4);
}

static bool edit_with(const lb_allocator *allocator, void *document, lb_error *error) {
    static const struct {
        const char *operation;
        lb_argument arguments[2];
    } steps[] = {
        {"split-blocks", {{"at", "1.75"}, {"layer", "Top"}}},
        {"duplicate-blocks", {{"block", "A"}, {"layer", "Top"}}},
        {"delete-blocks", {{"block", "B"}, {"ripple", "true"}}},
        {"add-block", {{"node", "clip"}, {"set", "clip=hero.glb#Rise"}}},
        {"add-item", {{"field", "/objects/0"}, {"set", "name=Sun"}}},
        {"embed-clip", {{"block", "A"}, {"name", "Own"}}},
    };
    lb_editor_def def = lb_default_editor_def();
    def.allocator = *allocator;
    def.loader = offered_files();
    lb_editor *editor;
    bool succeeded = lb_create_editor(document, &def, &editor, error) == LB_OK;
    for (size_t i = 0; succeeded && i < LB_COUNT_OF(steps); i++) {
        succeeded = lb_editor_apply(editor, steps[i].operation, steps[i].arguments, 2, LB_MERGE_NONE, error) == LB_OK;
    }
    lb_destroy_editor(editor);
    return succeeded;
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    fail_each_allocation(edit_with, (void *)offer_asset("main.comp.json", timeline));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faulty_file_is_refused_by_layer_and_block),
        cmocka_unit_test(a_blocks_weight_has_its_transitions_and_its_curve),
        cmocka_unit_test(blocks_are_added_after_the_last_with_their_clips_length),
        cmocka_unit_test(blocks_move_snap_and_are_duplicated),
        cmocka_unit_test(a_ripple_closes_the_gap_and_keeps_the_cross_fade),
        cmocka_unit_test(trimming_keeps_the_motion_and_scaling_stretches_it),
        cmocka_unit_test(splitting_anywhere_changes_no_pose),
        cmocka_unit_test(an_embedded_clip_plays_the_same_and_comes_out_again),
        cmocka_unit_test(nodes_follow_what_they_name),
        cmocka_unit_test(pointers_reach_items_components_and_optional_members),
        cmocka_unit_test(pointers_edit_other_assets_and_their_curves),
        cmocka_unit_test(random_edits_read_back_play_and_are_undone),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, offer_hero, NULL);
}
