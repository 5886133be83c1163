#include "program.h"

#include "platform/file.h"
#include "support/playback.h"

#include <string.h>
#include <sys/stat.h>

#define BLOCKS                                                                                                         \
    "'layers': [{'name': 'base', 'blocks': [{'name': 'walk', 'duration': 2, 'clip': {'clip': 'hero.glb#Walk'}},"       \
    "{'name': 'step', 'start': 0.5, 'audio': {'sound': 'step.wav'}},"                                                  \
    "{'name': 'call', 'script': {'tag': 'touch ran', 'method': '$(touch ran)'}}]}]"

static void write_asset(const char *name, const char *members) {
    scratch_text(name, asset_text(name, members));
}

static json_t *file_json(const char *name) {
    return parse_json((const char *)contents_of(name).data);
}

static json_t *clip_in(const char *name) {
    return item_in(run_json("info", name), "clips", 0);
}

static int make_files(void **state) {
    (void)state;
    run_well("demo", "-o", "hero.glb");
    scratch_text("step.wav", "a bake does not listen");
    write_asset("walk.comp.json", BLOCKS);
    return mkdir(scratch_path("out"), 0700);
}

static void the_clip_its_manifest_and_an_action_are_ready_to_pack(void **state) {
    (void)state;
    assert_string_equal(run_well("bake", "walk.comp.json", "-o", "out/go.glb", "--action").out,
                        "out/go.glb\nout/go.manifest.json\nout/go.action.json\n");
    assert_string_equal(string_in(item_in(file_json("out/go.manifest.json"), "effects", 1), "sound"), "../step.wav");
    assert_string_equal(string_in(file_json("out/go.action.json"), "manifest"), "go.manifest.json");
    run_well("pack", "out/go.action.json", "-o", "packed.lbp");
    run_well("bake", "walk.comp.json", "-o", "direct.lbp", "--action");
    run_well("diff", "packed.lbp", "direct.lbp", "--tolerance", "0.2mm");
    assert_contains(run_well("info", "direct.lbp").out, "manifest");
    assert_false(lb_file_exists(scratch_path("ran")));
}

static void flags_replace_the_kept_settings_one_by_one(void **state) {
    (void)state;
    write_asset("kept.comp.json",
                "'bake': {'name': 'Kept', 'frame_rate': 60, 'start': 0.5, 'manifest': false}, " BLOCKS);
    run_well("bake", "kept.comp.json", "-o", "kept.glb", "--frame-rate", "30", "--end", "45f");
    assert_string_equal(string_in(clip_in("kept.glb"), "name"), "Kept");
    assert_near(number_in(clip_in("kept.glb"), "frame_rate"), 30, 0);
    assert_near(number_in(clip_in("kept.glb"), "duration"), 1, 1e-6);
    assert_false(lb_file_exists(scratch_path("kept.manifest.json")));
    run_well("bake", "kept.comp.json", "-o", "kept.glb", "--defaults");
    assert_near(number_in(clip_in("kept.glb"), "duration"), 2, 1e-6);
    assert_contains(run_well("bake", "kept.comp.json", "-o", "kept.glb").err, "kept.manifest.json is not of this bake");
}

static void every_format_that_holds_a_clip_has_the_walk(void **state) {
    static const char *const names[] = {"a.gltf", "a.fbx", "a.bvh", "a.clip.json", "a.anim"};
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(names); i++) {
        run_well("bake", "walk.comp.json", "-o", names[i], "--end", "32f", "--no-manifest");
        run_well("convert", names[i], "back.glb", "--model", "hero.glb");
        run_well("diff", "hero.glb#Walk", "back.glb", "--tolerance", "0.5mm");
    }
    run_json("bake", "walk.comp.json", "-o", "human.anim", "--muscles", "--for", "unity");
    assert_contains((const char *)contents_of("human.anim").data, "Left Upper Leg Front-Back");
}

static void a_typed_mask_is_seen_from_the_working_folder(void **state) {
    (void)state;
    write_asset("out/legs.mask.json", "'other_joints': 0, 'joints': [{'path': 'LeftLeg', 'weight': 1}]");
    run_well("convert", "walk.comp.json", "out/moved.comp.json");
    run_well("bake", "out/moved.comp.json", "-o", "leg.clip.json", "--mask", "out/legs.mask.json");
    assert_int_equal(count_in(file_json("leg.clip.json"), "tracks"), 1);
    assert_string_equal(string_in(item_in(file_json("leg.manifest.json"), "effects", 1), "sound"), "step.wav");
}

static void a_bake_that_fails_writes_nothing(void **state) {
    (void)state;
    int before = count_scratch_files();
    assert_contains(run_expecting(1, "bake", "walk.comp.json", "-o", "no.vrma", "--action").err, "humanoid map");
    assert_contains(run_expecting(1, "bake", "walk.comp.json", "-o", "no.glb", "--end", "3").err, "ends at 2 s");
    run_expecting(2, "bake", "walk.comp.json", "-o", "no.obj");
    run_expecting(2, "bake", "walk.comp.json", "-o", "no.glb", "--frame-rate", "0");
    run_expecting(2, "bake", "hero.glb", "-o", "no.glb");
    assert_int_equal(count_scratch_files(), before);
}

static void a_bake_replaces_none_of_its_inputs(void **state) {
    static const char *const inputs[] = {"model.glb", "./out/../take.glb", "muted.glb", "prop.glb"};
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(inputs); i++) {
        run_well("convert", "hero.glb", inputs[i]);
    }
    write_asset("own.comp.json", "'model': 'model.glb', 'layers': [{'name': 'base', 'blocks': ["
                                 "{'name': 'walk', 'duration': 1, 'clip': {'clip': 'take.glb#Walk'}},"
                                 "{'name': 'drop', 'duration': 1, 'spawn': {'model': 'prop.glb'}}]},"
                                 "{'name': 'off', 'mute': true, 'blocks': [{'name': 'run', 'duration': 1, 'clip': "
                                 "{'clip': 'muted.glb#Run'}}]}]");
    int before = count_scratch_files();
    for (size_t i = 0; i < LB_COUNT_OF(inputs); i++) {
        assert_contains(run_expecting(1, "bake", "own.comp.json", "-o", inputs[i]).err, "is an input");
        assert_int_equal(count_in(run_json("info", inputs[i]), "clips"), 5);
    }
    assert_int_equal(count_scratch_files(), before);
    for (int again = 0; again < 2; again++) {
        run_well("bake", "own.comp.json", "-o", "again.clip.json", "--end", again ? "0.5" : "1");
        run_well("bake", "own.comp.json", "-o", "again.anim", "--for", "unity", "--end", again ? "0.5" : "1");
    }
}

static void a_frozen_clip_and_a_bare_end_are_pointed_out(void **state) {
    (void)state;
    assert_contains(run_well("edit", "walk.comp.json", "-o", "long.comp.json", "add-block", "--clip", "hero.glb#Jump",
                             "--duration", "5", "then", "add-block", "--node", "shake", "--start", "6.5")
                        .err,
                    "holds its end");
    assert_contains(run_well("bake", "long.comp.json", "-o", "long.glb").err, "from 7 s to the end at 7.5 s");
    assert_null(strstr(run_well("bake", "long.comp.json", "-o", "long.glb", "--end", "7").err, "no clip plays"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clip_its_manifest_and_an_action_are_ready_to_pack),
        cmocka_unit_test(flags_replace_the_kept_settings_one_by_one),
        cmocka_unit_test(every_format_that_holds_a_clip_has_the_walk),
        cmocka_unit_test(a_typed_mask_is_seen_from_the_working_folder),
        cmocka_unit_test(a_bake_that_fails_writes_nothing),
        cmocka_unit_test(a_bake_replaces_none_of_its_inputs),
        cmocka_unit_test(a_frozen_clip_and_a_bare_end_are_pointed_out),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
