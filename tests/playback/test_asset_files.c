// The files of playback assets: what every type shares, and what masks, actions and override sets become in a library.
#include "author/assets/types.h"
#include "io/json/tree.h"
#include "runtime/playback/assets.h"
#include "support/check.h"
#include "support/dice.h"
#include "support/playback.h"
#include "support/text_documents.h"

#include <stdio.h>
#include <string.h>

static const clip_sketch clips[] = {
    {"Walk", 2, 1, 1, .looping = true},
    {"Slash", 0.5, .from = 4, .to = 4},
    {"Limp", 3, 7, 7, .looping = true},
    {"Lean", 1, 1, 1, .additive = true},
};

static lb_document *hero(void) {
    return sketched_document(clips, LB_COUNT_OF(clips));
}

/// No value is a default, so that saving writes them all.
static const struct {
    const char *path, *members;
} samples[] = {
    {"a.mask.json",
     "'name': 'Upper', 'joints': [{'path': 'Spine', 'weight': 0.5, 'branch': true, 'note': [1]}], "
     "'other_joints': 0.25, 'humanoid': {'head': 0.125}, 'curves': [{'name': 'Face:smile', 'weight': 1}]"},
    {"a.action.json", "'name': '斬', 'clip': 'a#b.glb#c#d', 'layer': 31, 'mask': '../m.mask', 'loop': 'ping_pong', "
                      "'speed': -1.5, 'start_time': 0.25, 'fade_in': 0.5, 'fade_out': 0.125, 'mirrored': true, "
                      "'inertial': true, 'damage': {'fire': 3}"},
    {"a.blend.json", "'axes': [{'name': 'x', 'low': -1, 'high': 2}, {'name': 'y'}], "
                     "'samples': [{'clip': '#Walk', 'x': 1, 'y': 2, 'rate': 0.5, 'mirrored': true}]"},
    {"a.graph.json", "'parameters': [{'name': 'on', 'type': 'bool', 'initial': 1}], 'layers': [{'name': 'base', "
                     "'states': [{'name': 'A', 'at': [3, 4], 'nodes': [{'name': 'a', 'clip': 'hero.glb#Walk'}, "
                     "{'kind': 'mirror', 'inputs': ['a'], 'amount': 0}]}], "
                     "'transitions': [{'from': '*', 'to': 'A', 'conditions': ['!on'], 'blend_time': 0}]}]"},
    {"a.property_clip.json",
     "'duration': 3, 'speed': -0.5, 'loop': 'ping_pong', 'autoplay': false, 'by': 'me', "
     "'events': [{'name': 'b', 'time': 1}, {'name': 'a', 'time': 0.25}], 'tracks': [{'property': 'turn', "
     "'type': 'euler', 'curves': [null, {'keys': [{'time': 2, 'value': 90}]}, null], 'note': 1}]"},
    {"a.scene_clip.json", "'duration': 2, 'speed': 1.5, 'loop': true, 'tracks': [{'type': 'ui_size', 'target': 'A', "
                          "'keys': [{'time': 0, 'value': [1, 0.5], 'easing': 'ease_in', 'note': [1]}]}, "
                          "{'type': 'enabled', 'target': 'A', 'keys': [{'time': 0, 'on': false}]}]"},
    {"a.cutscene.json",
     "'tracks': [{'type': 'audio', 'keys': [{'time': 1, 'name': 'Wind', 'amount': 0, 'loop': true}]}]"},
    {"a.manifest.json", "'seed': 3, 'effects': [{'name': 'a', 'kind': 'vfx', 'start': 0.5, 'graph': 'Fire', 'values': "
                        "[{'name': 'n', 'type': 'int', 'integer': 2}], 'scale_curve': [{'at': 1, 'value': 2}]}]"},
    {"a.registry.json", "'overrides': [{'effect': 'a', 'volume': 1, 'loop': false, 'path': {'closed': true}}]"},
    {"a.overrides.json", "'clips': [{'from': 'Walk', 'to': 'limp.fbx'}, {'from': 'Run', 'to': '#Walk'}], 'by': 'me'"},
};

static void saving_gives_back_every_member_and_those_it_does_not_know(void **state) {
    (void)state;
    lb_arena *arena = lb_arena_create(NULL, NULL);
    for (size_t i = 0; i < LB_COUNT_OF(samples); i++) {
        const char *text = asset_text(samples[i].path, samples[i].members);
        lb_document *document = read_text(samples[i].path, text, NULL);
        lb_buffer saved = write_text(document, samples[i].path);
        if (!json_equal(lb_json_parse((lb_bytes){(const uint8_t *)text, strlen(text)}, arena, NULL),
                        lb_json_parse(lb_buffer_bytes(&saved), arena, NULL))) {
            fail_at(__FILE__, __LINE__, "%s became %s", text, lb_buffer_string(&saved));
        }
        lb_buffer_free(&saved);
        lb_destroy_document(document);
    }
    lb_arena_release(arena);
}

static void every_type_is_named_as_its_table(void **state) {
    (void)state;
#define CHECK_NAME(type, name) assert_ptr_equal(lb_playback_asset_type(name), &(type));
    LB_PLAYBACK_ASSET_TYPES(CHECK_NAME)
    assert_null(lb_playback_asset_type("clip"));
}

static const lb_library *library_of(const lb_document *document) {
    return lasting_library(lasting_pack(document, NULL), NULL, 0);
}

static void an_action_has_what_its_file_says(void **state) {
    (void)state;
    lb_document *document = hero();
    add_asset_text(document, "upper.mask.json", "");
    add_asset_text(document, "plain.action.json", "'clip': '#Walk'");
    add_asset_text(document, "x.action.json",
                   "'name': 'Cut', 'clip': '#Slash', 'layer': 2, 'mask': '#upper', 'loop': 'hold', 'speed': -2, "
                   "'start_time': 0.25, 'fade_in': 0, 'mirrored': true, 'inertial': true");
    const lb_library *library = library_of(document);
    const lb_action *cut = lb_library_action(library, lb_id_of("Cut"));
    const lb_action *plain = lb_library_action(library, lb_id_of("plain"));
    require(cut && plain && !lb_library_action(library, lb_id_of("x")));
    require(cut->playable.node->clip == lb_library_clip(library, lb_id_of("Slash")) && cut->playable.node->mirrored);
    require(cut->playable.mask && cut->playable.mask == lb_library_mask(library, lb_id_of("upper")));
    require(cut->layer == 2 && cut->playable.loop == LB_LOOP_HOLD && cut->playable.speed == -2 && cut->inertial);
    require(cut->start_time == 0.25f && cut->fade_in == 0);
    assert_near(cut->fade_out, 0.05, 1e-7);
    require(plain->playable.loop == LB_LOOP_REPEAT && plain->playable.speed == 1 && !plain->playable.mask);
    assert_near(plain->fade_in, 0.2, 1e-7);
}

static const char *const joint_names[] = {"Root",    "Hips",     "Spine",   "Head",
                                          "LeftArm", "RightArm", "LeftLeg", "RightLeg"};

// Slash lifts every joint but Root by 4, so a joint's lift through the mask shows its weight.
static void assert_weights(const char *members, const double weights[8]) {
    lb_document *document = hero();
    add_asset_text(document, "m.mask.json", members);
    const lb_library *library = library_of(document);
    const lb_skeleton *skeleton = lb_library_skeleton(library);
    const lb_blend_input input = {.clip = lb_library_clip(library, lb_id_of("Slash")),
                                  .weight = 1,
                                  .mode = LB_BLEND_OVERRIDE,
                                  .mask = lb_library_mask(library, lb_id_of("m"))};
    lb_pose *pose;
    require(lb_create_pose(skeleton, NULL, &pose, NULL) == LB_OK && lb_pose_blend(pose, &input, 1) == LB_OK);
    for (size_t i = 1; i < LB_COUNT_OF(joint_names); i++) {
        lb_joint_id joint = lb_skeleton_find_joint(skeleton, joint_names[i]);
        float rest = lb_skeleton_joint(skeleton, joint).rest.translation.y;
        assert_near(lb_pose_local(pose, joint).translation.y - rest, 4 * weights[i], 1e-5);
    }
    lb_destroy_pose(pose);
}

static void a_mask_weighs_joints_branches_and_parts_of_the_body(void **state) {
    (void)state;
    assert_weights("'other_joints': 0, 'joints': [{'path': 'Root/Hips/Spine', 'weight': 0.5}]",
                   (double[]){0, 0, 0.5, 0, 0, 0, 0, 0});
    assert_weights("'other_joints': 0.25, 'joints': [{'path': 'Head', 'weight': 0}, "
                   "{'path': 'Spine', 'weight': 1, 'branch': true}, {'path': 'Cape', 'weight': 1}]",
                   (double[]){0.25, 0.25, 1, 0, 1, 1, 0.25, 0.25});
    assert_weights("'humanoid': {'left_arm': 0, 'right_leg': 0.5, 'torso': 0.75}, "
                   "'joints': [{'path': 'RightLeg', 'weight': 0.5}]",
                   (double[]){1, 0.75, 0.75, 1, 0, 1, 1, 0.25});
}

static void a_joint_has_the_weight_of_its_entry_or_of_the_nearest_branch_above(void **state) {
    (void)state;
    static const int parents[] = {-1, 0, 1, 2, 2, 2, 1, 1};
    dice d = {5};
    for (int round = 0; round < 30; round++) {
        char members[1024] = "'other_joints': 0.5, 'joints': [{'path': '', 'weight': 0}";
        double listed[8], weights[8];
        int kinds[8];
        for (int i = 7; i >= 0; i--) {
            kinds[i] = roll_index(&d, 3);
            listed[i] = roll_index(&d, 9) / 8.0;
            size_t length = strlen(members);
            (void)snprintf(members + length, kinds[i] ? sizeof members - length : 0,
                           ", {'path': '%s', 'weight': %g, 'branch': %s}", joint_names[i], listed[i],
                           kinds[i] == 2 ? "true" : "false");
        }
        for (int i = 0; i < 8; i++) {
            int source = i;
            while (source >= 0 && kinds[source] < (source == i ? 1 : 2)) {
                source = parents[source];
            }
            weights[i] = source >= 0 ? listed[source] : 0.5;
        }
        memcpy(members + strlen(members), "]", 2);
        assert_weights(members, weights);
    }
}

static void what_is_wrong_is_named_with_its_file_and_place(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.action.json", "", "a.action.json: \"clip\" is missing"},
        {"a.action.json", "'clip': ''", "a.action.json: /clip: it names no clip"},
        {"a.action.json", "'clip': '#Wlak'",
         "a.action.json: /clip: there is no clip \"Wlak\" in the pack; did you mean \"Walk\"?"},
        {"a.action.json", "'clip': 'Walk'", "a.action.json: /clip: \"Walk\" is no clip: expected a file of clips"},
        {"a.action.json", "'clip': '#'", "a.action.json: /clip: \"#\" is no clip"},
        {"a.action.json", "'clip': 'm.mask.json'", "/clip: \"m.mask.json\" is no clip"},
        {"a.action.json", "'clip': '/hero.glb#Walk'", "/clip: \"/hero.glb\" is not a relative path"},
        {"a.action.json", "'clip': 'hero.glb#Walk'", "/clip: \"hero.glb#Walk\" is a file, which lb_gather_documents()"},
        {"a.action.json", "'clip': '#Walk', 'mask': '#Walk'", "a.action.json: /mask: there is no mask \"Walk\""},
        {"a.action.json", "'clip': '#Walk', 'mask': 'hero.glb'", "/mask: \"hero.glb\" is no mask"},
        {"a.action.json", "'clip': '#Walk', 'layer': 32", "a.action.json: /layer: "},
        {"a.action.json", "'clip': '#Walk', 'fade_in': -1", "a.action.json: /fade_in: "},
        {"a.mask.json", "'joints': [{'path': 'Tail', 'weight': 1}]",
         "a.mask.json: /joints/0/path: the skeleton has none of"},
        {"a.mask.json", "'curves': [{'name': 'smile', 'weight': 1}]",
         "a.mask.json: /curves/0/name: the skeleton has no curve"},
        {"a.overrides.json", "'clips': [{'from': 'Walk', 'to': '#Run'}]",
         "a.overrides.json: /clips/0/to: there is no clip \"Run\""},
        {"a.overrides.json", "'clips': [{'from': 'Walk', 'to': '#Lean'}]",
         "a.overrides.json: /clips/0/to: only one of"},
        {"a.overrides.json", "'clips': [{'from': 'Walk', 'to': '#Limp'}, {'from': 'Walk', 'to': '#Slash'}]",
         "a.overrides.json: /clips/1/from: \"Walk\" is listed twice"},
    };
    lb_document *document = hero();
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        assert_contains(asset_failure(document, cases[i][0], cases[i][1]), cases[i][2]);
    }
    add_asset_text(document, "one/a.mask.json", "");
    assert_contains(asset_failure(document, "two/a.mask.json", ""),
                    "two/a.mask.json: the mask in one/a.mask.json is named \"a\" too");
    assert_string_equal(asset_failure(document, "a.action.json", "'clip': '#Walk', 'mask': '#a'"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_gives_back_every_member_and_those_it_does_not_know),
        cmocka_unit_test(every_type_is_named_as_its_table),
        cmocka_unit_test(an_action_has_what_its_file_says),
        cmocka_unit_test(a_mask_weighs_joints_branches_and_parts_of_the_body),
        cmocka_unit_test(a_joint_has_the_weight_of_its_entry_or_of_the_nearest_branch_above),
        cmocka_unit_test(what_is_wrong_is_named_with_its_file_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
