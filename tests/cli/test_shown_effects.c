// Effects of scenes and compositions, as `run` and `render` trace, draw and mix them.
#include "cli/arm.h"
#include "cli/program.h"
#include "core/trig.h"
#include "support/playback.h"

#include <string.h>
#include <sys/stat.h>

#define SMALL "--width", "160", "--height", "120", "--no-ground"
#define RATE 48000
#define HEADER_SIZE 44
#define TONE_FRAMES 4800
#define SOUND "'sound': 'tone.wav', 'spatial_blend': 0, 'pan': 1, 'pitch': 2"
#define ARM "'characters': [{'name': 'arm', 'model': 'arm.gltf', 'actions': ['fx/a.action.json']"
#define PLAY "'duration': 1, 'timeline': [{'time': 0.2, 'do': 'play', 'name': 'a'}]"

static void write_asset(const char *path, const char *members) {
    scratch_text(path, asset_text(strchr(path, '/') ? strchr(path, '/') + 1 : path, members));
}

// A tenth of a second of a cosine, whose period is so many frames.
static void write_tone(const char *name, int period) {
    static uint8_t file[HEADER_SIZE + 2 * TONE_FRAMES] =
        "RIFF\xa4\x25\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xbb\0\0\0\x77\1\0\2\0\x10\0data\x80\x25\0";
    for (int i = 0; i < TONE_FRAMES; i++) {
        uint16_t sample = (uint16_t)lround(16000 * cos(2 * LB_PI * i / period));
        file[HEADER_SIZE + 2 * i] = (uint8_t)sample;
        file[HEADER_SIZE + 2 * i + 1] = (uint8_t)(sample >> 8);
    }
    scratch_file(name, file, sizeof file);
}

static int write_files(void **state) {
    write_arm(state);
    require(mkdir(scratch_path("fx"), 0700) == 0);
    write_tone("fx/tone.wav", 96);
    write_tone("tone.wav", 192);
    scratch_text("fx/chip.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_asset("fx/a.action.json", "'clip': '#Raise', 'manifest': 'a.manifest.json', 'fade_in': 0, 'loop': 'hold'");
    return 0;
}

static void write_scene(const char *effects) {
    write_asset("fx/a.manifest.json", effects);
    write_asset("a.scene.json", ARM "}], " PLAY);
}

/// One side of a soundtrack: seconds to its first loud sample, or -1, and how many times it falls through 0 from there.
typedef struct heard {
    double onset;
    int cycles;
} heard;

static heard hear(const char *name, size_t side) {
    const lb_bytes file = contents_of(name);
    heard result = {-1, 0};
    bool is_high = false;
    for (size_t at = HEADER_SIZE + 2 * side; at + 1 < file.size; at += 4) {
        int sample = (int16_t)(file.data[at] | file.data[at + 1] << 8);
        size_t frame = (at - HEADER_SIZE) / 4;
        result.onset = result.onset < 0 && abs(sample) > 500 ? (double)frame / RATE : result.onset;
        result.cycles += is_high && sample < -500;
        is_high = abs(sample) > 500 ? sample > 0 : is_high;
    }
    return result;
}

static void the_trace_has_each_step_with_its_place_and_values(void **state) {
    (void)state;
    write_scene("'effects': [{'name': 'hit', 'kind': 'script', 'start': 0.5, 'duration': 0.2, 'socket': 'Hand', "
                "'values': [{'name': 'damage', 'type': 'int', 'integer': 7}], "
                "'changes': [{'at': 0.5, 'target': 'root', 'value': {'name': 'glow', 'number': 2}}]}]");
    const json_t *report = run_json("run", "a.scene.json", "--headless", "--tick-rate", "10");
    const char *const steps[] = {"start", "change", "stop"};
    size_t count = 0;
    for (size_t i = 0; i < count_in(report, "trace"); i++) {
        const json_t *entry = item_in(report, "trace", i);
        if (strcmp(string_in(entry, "kind"), "effect") != 0) {
            continue;
        }
        require(count < 3);
        assert_string_equal(string_in(entry, "step"), steps[count]);
        assert_near(number_in(entry, "time"), 0.7 + 0.1 * (double)count, 1e-6);
        if (count++ == 0) {
            assert_near(json_number_value(item_in(entry, "position", 1)), HALF_ROOT_TWO, 1e-5);
            assert_near(number_in(json_object_get(entry, "values"), "damage"), 7, 0);
        }
    }
    assert_int_equal(count, 3);
    assert_contains(run_well("run", "a.scene.json", "--headless").out, "sets glow to 2");
}

static void a_scene_sounds_on_time_at_any_tick_rate(void **state) {
    (void)state;
    write_scene("'effects': [{'name': 'ring', 'start': 0.1234, " SOUND "}]");
    const char *const rates[] = {"15", "60", "240"};
    for (size_t i = 0; i < LB_COUNT_OF(rates); i++) {
        run_well("run", "a.scene.json", "-o", "a.wav", "--tick-rate", rates[i]);
        assert_int_equal(contents_of("a.wav").size, HEADER_SIZE + 4 * RATE);
        assert_near(hear("a.wav", 1).onset, 0.3234, 1.5 / RATE);
        assert_int_equal(hear("a.wav", 1).cycles, TONE_FRAMES / 96);
        assert_near(hear("a.wav", 0).onset, -1, 0);
    }
    // At twice the pitch, half of it has gone by.
    run_well("run", "a.scene.json", "-o", "a.wav", "--start", "0.3484");
    assert_int_equal(hear("a.wav", 1).cycles, TONE_FRAMES / 96 / 2);
}

static void a_file_is_seen_from_the_registry_or_the_pack_that_names_it(void **state) {
    (void)state;
    write_scene("'effects': [{'name': 'ring', " SOUND "}]");
    write_asset("b.registry.json", "'overrides': [{'effect': 'ring', 'sound': 'tone.wav'}]");
    write_asset("b.scene.json", ARM ", 'registry': 'b.registry.json'}], " PLAY);
    run_well("run", "b.scene.json", "-o", "a.wav");
    assert_int_equal(hear("a.wav", 1).cycles, TONE_FRAMES / 192);
    run_well("pack", "arm.gltf", "fx/a.action.json", "-o", "fx/game.lbp");
    write_asset("b.scene.json", "'characters': [{'name': 'arm', 'model': 'fx/game.lbp'}], " PLAY);
    run_well("run", "b.scene.json", "-o", "a.wav");
    assert_int_equal(hear("a.wav", 1).cycles, TONE_FRAMES / 96);
}

static void a_bad_sound_is_named_and_leaves_no_file(void **state) {
    (void)state;
    write_scene("'effects': [{'name': 'ring', 'sound': 'lost.wav'}]");
    assert_contains(run_expecting(1, "run", "a.scene.json", "-o", "b.wav").err,
                    "effect \"ring\": the sound fx/lost.wav");
    run_expecting(1, "check", "a.scene.json");
    write_scene("'effects': [{'name': 'ring', 'sound': 'chip.obj'}]");
    int file_count = count_scratch_files();
    assert_contains(run_expecting(1, "run", "a.scene.json", "-o", "b.wav").err,
                    "chip.obj: it cannot be read as a sound");
    assert_int_equal(count_scratch_files(), file_count);
}

static void a_state_has_its_sound(void **state) {
    (void)state;
    write_scene("'effects': [{'name': 'ring', 'start': 0.25, " SOUND "}]");
    write_asset("b.graph.json", "'layers': [{'name': 'a', 'states': [{'name': 'up', 'clip': '#Raise', "
                                "'manifest': 'fx/a.manifest.json'}]}]");
    write_asset("b.scene.json",
                "'characters': [{'name': 'arm', 'model': 'arm.gltf', 'graph': 'b.graph.json'}], 'duration': 1");
    run_well("run", "b.scene.json", "-o", "a.wav");
    assert_near(hear("a.wav", 1).onset, 0.25, 1.5 / RATE);
    assert_int_equal(hear("a.wav", 1).cycles, TONE_FRAMES / 96);
}

static void check_looks_for_the_files_of_a_manifest_or_a_registry(void **state) {
    (void)state;
    write_scene("'effects': [{'name': 'a', " SOUND "}, {'name': 'b', 'kind': 'spawn', 'model': 'chip.obj'},"
                "{'name': 'c', 'sound': 'event:/steps/wet'}]");
    run_well("check", "fx/a.manifest.json");
    write_scene("'effects': [{'name': 'a', " SOUND "}, {'name': 'b', 'kind': 'spawn', 'model': 'lost.obj'}]");
    assert_contains(run_expecting(1, "check", "fx/a.manifest.json").out, "/effects/1/model: fx/lost.obj");
    assert_contains(run_expecting(1, "check", "fx/a.action.json").out, "/effects/1/model: fx/lost.obj");
    write_asset("b.registry.json", "'overrides': [{'effect': 'a', 'sound': 'tone.wav'}, {'effect': 'b', 'pitch': 2}]");
    run_well("check", "b.registry.json");
    write_asset("b.registry.json", "'overrides': [{'effect': 'a', 'sound': 'lost.wav'}]");
    assert_contains(run_expecting(1, "check", "b.registry.json").out, "/overrides/0/sound: lost.wav");
}

static bool are_equal(lb_bytes a, lb_bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static lb_bytes picture_of_scene(const char *effects, const char *time) {
    write_scene(effects);
    run_well("run", "a.scene.json", "-o", "a.png", "--time", time, SMALL);
    return contents_of("a.png");
}

#define SEEN(members) "'effects': [{'name': 'a', 'start': 0.2, 'duration': 0.3, 'socket': 'Hand', " members "}]"

static void each_kind_shows_while_it_lasts(void **state) {
    (void)state;
    const char *const kinds[] = {SEEN("'kind': 'particles', 'wait_for_completion': false"),
                                 SEEN("'kind': 'spawn', 'model': 'chip.obj', 'position': [0, 0, 0.2]"),
                                 SEEN("'kind': 'shake'")};
    const lb_bytes during = picture_of_scene("'effects': []", "0.51"),
                   after = picture_of_scene("'effects': []", "0.71");
    for (size_t i = 0; i < LB_COUNT_OF(kinds); i++) {
        assert_false(are_equal(during, picture_of_scene(kinds[i], "0.51")));
        assert_true(are_equal(after, picture_of_scene(kinds[i], "0.71")));
    }
}

// The character holds its last pose from 1 s on, so only the spawned arm, whose clip takes a second, can move.
static void a_spawned_model_plays_its_clip(void **state) {
    (void)state;
    const char *const times[] = {"1.5", "2", "2.5", "3"};
    for (int loops = 0; loops < 2; loops++) {
        write_asset(
            "fx/a.manifest.json",
            loops ? "'effects': [{'name': 'a', 'kind': 'spawn', 'model': '../arm.gltf', 'start': 0.75, 'loop': true}]"
                  : "'effects': [{'name': 'a', 'kind': 'spawn', 'model': '../arm.gltf', 'start': 0.75}]");
        write_asset("a.scene.json", ARM "}], 'duration': 3, 'timeline': [{'time': 0, 'do': 'play', 'name': 'a'}]");
        lb_bytes pictures[LB_COUNT_OF(times)];
        for (size_t i = 0; i < LB_COUNT_OF(times); i++) {
            run_well("run", "a.scene.json", "-o", "a.png", "--time", times[i], SMALL);
            pictures[i] = contents_of("a.png");
        }
        assert_false(are_equal(pictures[0], pictures[1]));
        assert_int_equal(are_equal(pictures[0], pictures[2]), loops);
        assert_int_equal(are_equal(pictures[2], pictures[3]), !loops);
    }
}

static void write_composition(const char *block, const char *objects) {
    lb_buffer text = lb_buffer_make(NULL);
    lb_buffer_printf(&text,
                     "{\"limber\": 1, \"type\": \"comp\", \"model\": \"arm.gltf\", \"duration\": 1, \"objects\": [%s],"
                     " \"layers\": [{\"name\": \"fx\", \"blocks\": [{\"name\": \"one\", \"start\": 0.25, %s}]}]}",
                     objects, block);
    for (char *mark = strchr((char *)text.data, '\''); mark; mark = strchr(mark, '\'')) {
        *mark = '"';
    }
    scratch_text("a.comp.json", lb_buffer_string(&text));
    lb_buffer_free(&text);
}

static lb_bytes picture_of_composition(const char *block, const char *objects) {
    write_composition(block, objects);
    run_well("render", "a.comp.json", "-o", "a.png", "--time", "0.5", SMALL);
    return contents_of("a.png");
}

static void a_composition_has_its_objects_its_effects_and_its_sound(void **state) {
    (void)state;
    const lb_bytes bare = picture_of_composition("'audio': {" SOUND "}", "");
    run_well("render", "a.comp.json", "-o", "a.wav");
    assert_near(hear("a.wav", 1).onset, 0.25, 1.5 / RATE);
    assert_int_equal(hear("a.wav", 1).cycles, TONE_FRAMES / 192);
    assert_false(are_equal(bare, picture_of_composition("'vfx': {'graph': 'Aura', 'socket': 'Hand'}", "")));
    assert_true(
        are_equal(bare, picture_of_composition("'mute': true, 'vfx': {'graph': 'Aura', 'socket': 'Hand'}", "")));
    // The same model at the same place looks the same, whether it is an object or is spawned.
    const lb_bytes object = picture_of_composition("'script': {}", "{'name': 'a', 'model': 'fx/chip.obj'}");
    assert_false(are_equal(bare, object));
    assert_true(are_equal(object, picture_of_composition("'spawn': {'model': 'fx/chip.obj'}", "")));
    run_expecting(2, "render", "a.comp.json", "-o", "a.gif", "--cycles", "2");
    run_expecting(2, "render", "arm.gltf", "-o", "a.wav");
}

static void a_video_is_given_the_soundtrack(void **state) {
    (void)state;
    // It keeps its second input as the film.
    const char *path = scratch_text("ffmpeg", "#!/bin/sh\ncat >/dev/null\n"
                                              "for last; do [ \"$flag\" != -i ] || input=$last; flag=$last; done\n"
                                              "cp \"${input#file:}\" \"${last#file:}\"\n");
    lb_buffer folders = lb_buffer_make(NULL);
    lb_buffer_printf(&folders, "%s:/usr/bin:/bin", scratch_path("."));
    require(chmod(path, 0700) == 0 && setenv("PATH", lb_buffer_string(&folders), 1) == 0);
    lb_buffer_free(&folders);
    write_composition("'audio': {" SOUND "}", "");
    int file_count = count_scratch_files();
    run_well("render", "a.comp.json", "-o", "a.mp4", "--fps", "2", "--start", "0.1", SMALL);
    assert_near(hear("a.mp4", 1).onset, 0.15, 1.5 / RATE);
    assert_int_equal(count_scratch_files(), file_count + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trace_has_each_step_with_its_place_and_values),
        cmocka_unit_test(a_scene_sounds_on_time_at_any_tick_rate),
        cmocka_unit_test(a_file_is_seen_from_the_registry_or_the_pack_that_names_it),
        cmocka_unit_test(a_bad_sound_is_named_and_leaves_no_file),
        cmocka_unit_test(a_state_has_its_sound),
        cmocka_unit_test(check_looks_for_the_files_of_a_manifest_or_a_registry),
        cmocka_unit_test(each_kind_shows_while_it_lasts),
        cmocka_unit_test(a_spawned_model_plays_its_clip),
        cmocka_unit_test(a_composition_has_its_objects_its_effects_and_its_sound),
        cmocka_unit_test(a_video_is_given_the_soundtrack),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
