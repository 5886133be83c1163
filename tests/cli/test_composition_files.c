// Making, listing and checking compositions on the command line.
#include "cli/program.h"

#include <sys/stat.h>

static int make_files(void **state) {
    (void)state;
    require(mkdir(scratch_path("art"), 0700) == 0 && mkdir(scratch_path("shots"), 0700) == 0);
    run_well("demo", "-o", "demo.glb");
    run_well("convert", "demo.glb", "art/hero.glb", "--no-meshes");
    scratch_text("art/step.wav", "a sound");
    run_well("edit", "art/hero.glb", "-o", "shots/a.comp.json", "--save-recipe", "shots/a.recipe.json",
             "new-composition", "then", "add-block", "--clip", "art/hero.glb#Walk", "--duration", "2", "then",
             "add-layer", "--name", "FX", "then", "add-block", "--node", "audio", "--name", "Step", "--start", "15f",
             "--file", "art/step.wav");
    return 0;
}

static const char *text_of(const char *name) {
    return (const char *)contents_of(name).data;
}

static void references_stay_right_wherever_it_is_saved(void **state) {
    (void)state;
    assert_contains(text_of("shots/a.comp.json"), "\"clip\": \"../art/hero.glb#Walk\"");
    assert_contains(text_of("shots/a.comp.json"), "\"sound\": \"../art/step.wav\"");
    run_well("edit", "shots/a.comp.json", "-o", "art/b.comp.json", "add-block", "--node", "audio", "--set",
             "sound=event:/ui/click.1");
    assert_contains(text_of("art/b.comp.json"), "\"model\": \"hero.glb\"");
    assert_contains(text_of("art/b.comp.json"), "\"sound\": \"step.wav\"");
    assert_contains(text_of("art/b.comp.json"), "\"sound\": \"event:/ui/click.1\"");
    run_well("check", "shots/a.comp.json", "art/b.comp.json");
    run_well("edit", "art/hero.glb", "-o", "shots/again.comp.json", "--recipe", "shots/a.recipe.json");
    assert_string_equal(text_of("shots/again.comp.json"), text_of("shots/a.comp.json"));
}

static void info_lists_the_timeline(void **state) {
    (void)state;
    const char *listing = run_well("info", "shots/a.comp.json").out;
    assert_contains(listing, "Layer 1, FX: override");
    assert_contains(listing, "audio  0.500 s  1.500 s");
    const json_t *info = run_json("info", "shots/a.comp.json");
    assert_near(number_in(info, "duration"), 2, 0);
    assert_string_equal(string_in(item_in(info, "references", 2), "target"), "../art/step.wav");
}

static void check_names_what_is_missing_with_its_block(void **state) {
    static const char *const cases[][4] = {
        {"Step", "sound=gone.wav", "layer \"FX\", block \"Step\"", "shots/gone.wav"},
        {"Step", "socket=Tail", "layer \"FX\", block \"Step\"", "Tail"},
        {"Walk", "clip=../art/hero.glb#Swim", "layer \"Base\", block \"Walk\"", "Swim"},
        {"Walk", "clip=bad.comp.json", "layer \"Base\", block \"Walk\"", "circular"},
    };
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        run_well("edit", "shots/a.comp.json", "-o", "shots/bad.comp.json", "set-block", "--block", cases[i][0], "--set",
                 cases[i][1]);
        const char *verdict = run_expecting(1, "check", "shots/bad.comp.json").out;
        assert_contains(verdict, cases[i][2]);
        assert_contains(verdict, cases[i][3]);
    }
    const outcome refused = run_expecting(1, "edit", "shots/a.comp.json", "-o", "shots/bad.comp.json", "set-block",
                                          "--block", "Walk", "--set", "mask=notes.txt");
    assert_contains(refused.err, "is no mask");
}

static void a_clip_is_embedded_extracted_and_linked(void **state) {
    (void)state;
    run_well("edit", "shots/a.comp.json", "-o", "own.comp.json", "embed-clip");
    assert_contains(text_of("own.comp.json"), "\"clip\": \"#Walk\"");
    run_well("edit", "own.comp.json", "-o", "art/walk.clip.json", "extract-clip", "--name", "Walk");
    assert_contains(run_well("diff", "art/walk.clip.json", "art/hero.glb#Walk").out, "Largest error: 0 mm");
    run_well("edit", "own.comp.json", "-o", "own.comp.json", "embed-clip", "--from", "art/hero.glb#Run", "--name",
             "Walk");
    run_well("edit", "own.comp.json", "-o", "art/run.clip.json", "extract-clip", "--name", "Walk");
    assert_contains(run_well("diff", "art/run.clip.json", "art/hero.glb#Run").out, "Largest error: 0 mm");
    run_well("edit", "own.comp.json", "-o", "own.comp.json", "link-clip", "--name", "Walk", "--to",
             "art/walk.clip.json");
    assert_contains(text_of("own.comp.json"), "\"clip\": \"art/walk.clip.json\"");
    assert_null(json_object_get(parse_json(text_of("own.comp.json")), "clips"));
    run_well("check", "own.comp.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(references_stay_right_wherever_it_is_saved),
        cmocka_unit_test(info_lists_the_timeline),
        cmocka_unit_test(check_names_what_is_missing_with_its_block),
        cmocka_unit_test(a_clip_is_embedded_extracted_and_linked),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
