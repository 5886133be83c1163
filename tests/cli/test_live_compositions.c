// The commands that take a composition where they take a clip.
#include "cli/arm.h"
#include "cli/program.h"
#include "support/playback.h"

#define CLOSE 1e-4

// The arm slides 1000 m along Z in each loop, and is then raised where it has come to.
static int write_files(void **state) {
    write_arm(state);
    scratch_text("go.comp.json",
                 asset_text("go.comp.json",
                            "'layers': [{'name': 'Base', 'blocks': ["
                            "{'name': 'A', 'duration': 1, 'clip': {'clip': 'arm.gltf#Slide', 'speed': 0.002}}, "
                            "{'name': 'B', 'start': 1, 'duration': 1, 'clip': {'clip': 'arm.gltf#Raise'}}]}]"));
    return 0;
}

static void pose_evaluates_at_the_very_time(void **state) {
    (void)state;
    assert_position(run_json("pose", "go.comp.json", "--time", "0.123"), "Hand", 1, 0, 0.246, CLOSE);
    assert_position(run_json("pose", "go.comp.json", "--time", "45f"), "Hand", HALF_ROOT_TWO, HALF_ROOT_TWO, 2, CLOSE);
    assert_position(run_json("pose", "go.comp.json", "--rest"), "Hand", 1, 0, 0, 0);
    assert_contains(run_expecting(1, "pose", "go.comp.json#Walk").err, "Walk");
}

static void what_is_converted_or_packed_plays_as_it_does(void **state) {
    (void)state;
    run_well("convert", "go.comp.json", "go.glb");
    run_well("pack", "go.comp.json", "-o", "go.lbp");
    run_well("diff", "go.comp.json", "go.glb", "--tolerance", "0.1mm");
    run_well("diff", "go.lbp", "go.comp.json", "--tolerance", "1mm");
    assert_true(number_in(run_json("diff", "go.comp.json", "arm.gltf#Raise"), "largest") >= 2 - CLOSE);
    assert_contains(run_expecting(1, "convert", "go.comp.json", "arm.gltf").err, "is an input");
    run_well("convert", "go.comp.json", "copy.comp.json");
    assert_contains((const char *)contents_of("copy.comp.json").data, "arm.gltf#Slide");
}

static void an_action_may_name_a_composition_as_its_clip(void **state) {
    (void)state;
    scratch_text("go.action.json", asset_text("go.action.json", "'clip': 'go.comp.json'"));
    run_well("pack", "go.action.json", "-o", "action.lbp");
    assert_position(run_json("pose", "action.lbp#go", "--time", "2"), "Hand", 0, 1, 2, 1e-3);
}

static void a_foot_beside_the_hips_travels_once(void **state) {
    static const char *const travels[] = {"travel=auto", "travel=turning"};
    (void)state;
    scratch_text("loose.bvh",
                 "HIERARCHY ROOT Base { OFFSET 0 0 0 CHANNELS 0\n"
                 "JOINT Hips { OFFSET 0 1 0 CHANNELS 4 Xposition Yposition Zposition Yrotation\n"
                 "JOINT Spine { OFFSET 0 0.3 0 CHANNELS 0 JOINT Head { OFFSET 0 0.4 0 CHANNELS 0 } } }\n"
                 "JOINT Foot { OFFSET 0.1 0 0 CHANNELS 3 Xposition Yposition Zposition } }\n"
                 "MOTION\nFrames: 3\nFrame Time: 0.5\n0 1 0 0 0.1 0 0\n0 1 1 0 0.1 0 0.5\n0 1 2 90 0.1 0 2\n");
    run_well("convert", "loose.bvh", "loose.glb", "--scale", "1");
    for (size_t i = 0; i < LB_COUNT_OF(travels); i++) {
        run_well("edit", "loose.glb", "-o", "loose.comp.json", "new-composition", "then", "add-block", "--clip",
                 "loose.glb", "--duration", "2", "--set", "extrapolation=loop", "--set", travels[i]);
        assert_position(run_json("pose", "loose.comp.json", "--time", "0.5"), "Foot", 0.1, 0, 0.5, CLOSE);
        assert_position(run_json("pose", "loose.comp.json", "--time", "0.75"), "Foot", 0.1, 0, 1.25, CLOSE);
        assert_position(run_json("pose", "loose.comp.json", "--time", "1.5"), "Foot", i ? 0.5 : 0.1, 0, i ? 1.9 : 2.5,
                        CLOSE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pose_evaluates_at_the_very_time),
        cmocka_unit_test(what_is_converted_or_packed_plays_as_it_does),
        cmocka_unit_test(an_action_may_name_a_composition_as_its_clip),
        cmocka_unit_test(a_foot_beside_the_hips_travels_once),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
