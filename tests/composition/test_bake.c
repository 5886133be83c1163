// Bakes of the composition that has every kind of node, against its live evaluation and against sums done by hand.
#include "author/composition/effect_blocks.h"
#include "author/composition/node.h"
#include "author/demo/demo.h"
#include "author/poser.h"
#include "author/stretch.h"
#include "core/heading.h"
#include "io/file_loader.h"
#include "platform/file.h"
#include "runtime/effects/manifest.h"
#include "runtime/playback/placement.h"
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/dice.h"
#include "support/files.h"
#include "support/playback.h"

#include <string.h>

/// Metres: what a format keeps of a pose, on its frames.
#define EXPORT_TOLERANCE 1e-4

static lb_arena *arena;
static lb_error error;
static const lb_document *composition;
static lb_evaluator *live;

static const lb_document *kept(lb_document *document) {
    require_success(document && lb_arena_hold(arena, document->arena, &error), &error);
    lb_destroy_document(document);
    return document;
}

static const lb_document *loaded(const char *name) {
    lb_document *document = NULL;
    require_success(lb_load_document(scratch_path(name), NULL, &document, &error) == LB_OK, &error);
    return kept(document);
}

static void save(const lb_document *document, const char *name) {
    require_success(lb_save_document(document, scratch_path(name), NULL, &error) == LB_OK, &error);
}

static void copy_in(const char *path) {
    lb_buffer contents = lb_buffer_make(NULL);
    require_success(lb_read_file(path, &contents, &error), &error);
    scratch_file(lb_path_name(path), contents.data, contents.size);
    lb_buffer_free(&contents);
}

static const lb_document *written(const char *name, const char *members) {
    scratch_text(name, asset_text(name, members));
    return loaded(name);
}

static int set_up(void **state) {
    (void)state;
    arena = lb_arena_create(NULL, &error);
    save(kept(lb_create_demo(NULL, &error)), "hero.glb");
    copy_in(LB_PROJECT_DIR "/tests/composition/every_node.comp.json");
    copy_in(LB_PROJECT_DIR "/examples/assets/hill.obj");
    copy_in(LB_PROJECT_DIR "/examples/assets/door.obj");
    copy_in(LB_PROJECT_DIR "/examples/assets/right_arm.mask.json");
    scratch_text("step.wav", "a bake does not listen");
    composition = loaded("every_node.comp.json");
    live = lb_create_evaluator(arena, composition, &(lb_evaluator_def){.loader = lb_file_loader(NULL)},
                               &(lb_context){.error = &error});
    require_success(live, &error);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    lb_arena_release(arena);
    return 0;
}

static const lb_document *baked_from(const lb_document *source, const lb_bake_def *def) {
    lb_document *document;
    require_success(lb_bake_document(source, def, &document, NULL, &error) == LB_OK, &error);
    return kept(document);
}

static const lb_manifest_file *manifest_of(const lb_document *source, const lb_bake_def *def) {
    lb_document *document, *manifest;
    require_success(lb_bake_document(source, def, &document, &manifest, &error) == LB_OK, &error);
    kept(document);
    return manifest ? kept(manifest)->assets->value : NULL;
}

static lb_poser *poser_of(const lb_document *document) {
    lb_poser *poser = lb_poser_create(document->model, document->clips[0], NULL, arena, &error);
    require_success(poser, &error);
    return poser;
}

static const lb_matrix *bone_in(const lb_poser *poser, const char *name) {
    int32_t node = lb_model_find_node(poser->model, name);
    require(node != LB_NONE);
    return &poser->worlds[node];
}

static const lb_track *track_of(const lb_document *document, const char *name, const char *property) {
    const lb_model *model = document->model;
    int32_t index = lb_find_node_track(document->clips[0], model, lb_model_find_node(model, name), property);
    return index == LB_NONE ? NULL : &document->clips[0]->tracks[index];
}

// The farthest that a point near any bone lies from where the live pose has it, if that stands at `placement`.
static double gap_to_live(const lb_poser *poser, lb_pose *pose, lb_placement placement, const char *but) {
    const lb_skeleton *skeleton = lb_pack_skeleton(lb_evaluator_pack(live));
    const lb_matrix *joints = lb_pose_to_model(pose);
    const lb_vec3 offset = {0.02f, 0.02f, 0.01f};
    double gap = 0;
    for (lb_joint_id joint = 0; joint < lb_skeleton_joint_count(skeleton); joint++) {
        const lb_joint facts = lb_skeleton_joint(skeleton, joint);
        if (facts.is_bone && strcmp(facts.name, but) != 0) {
            lb_vec3 own = lb_matrix_point(&joints[joint], offset);
            lb_vec3 found = lb_matrix_point(bone_in(poser, facts.name), offset);
            lb_travel wanted = lb_travel_rotate(placement.rotation, (lb_travel){own.x, own.y, own.z});
            wanted = lb_travel_add(wanted, placement.position, 1);
            gap = fmax(gap, lb_travel_length(lb_travel_add(wanted, (lb_travel){found.x, found.y, found.z}, -1)));
        }
    }
    return gap;
}

// Over every frame, last first, so that the simulations are not played as the bake played them.
static double largest_gap(const lb_document *document, double start, const char *but) {
    const lb_doc_clip *clip = document->clips[0];
    lb_poser *poser = poser_of(document);
    double gap = 0;
    for (int frame = (int)(clip->duration * clip->frame_rate + 1e-6); frame >= 0; frame--) {
        lb_poser_evaluate(poser, frame / clip->frame_rate);
        const lb_composed moment = lb_evaluate(live, start + frame / clip->frame_rate);
        gap = fmax(gap, gap_to_live(poser, moment.pose, moment.placement, but));
    }
    return gap;
}

static void the_composition_has_every_kind_of_node(void **state) {
    (void)state;
    const lb_doc_composition *value = lb_composition_of(composition);
    size_t count;
    const lb_field *rows = lb_node_rows(&count);
    for (const lb_field *row = rows; row < rows + count; row++) {
        bool is_used = false;
        for (const lb_comp_layer *layer = value->layers; layer < value->layers + value->layer_count; layer++) {
            for (int32_t i = 0; i < layer->block_count; i++) {
                is_used |= lb_block_node(&layer->blocks[i]) == row;
            }
        }
        if (!is_used) {
            fail_at(__FILE__, __LINE__, "every_node.comp.json has no \"%s\"", row->name);
        }
    }
}

static void a_bake_that_is_read_back_is_the_live_evaluation(void **state) {
    static const char *const names[] = {"out.glb", "out.gltf", "out.fbx", "out.clip.json"};
    (void)state;
    const lb_document *document = baked_from(composition, NULL);
    assert_string_equal(document->clips[0]->name, "every_node");
    for (size_t i = 0; i < LB_COUNT_OF(names); i++) {
        save(document, names[i]);
        const lb_document *read = loaded(names[i]);
        assert_near(read->clips[0]->duration, 4, 1e-6);
        assert_near(largest_gap(read, 0, ""), 0, EXPORT_TOLERANCE);
    }
}

static void any_rate_range_and_spelling_keeps_the_frames(void **state) {
    (void)state;
    dice rolls = {11};
    for (int round = 0; round < 8; round++) {
        lb_bake_def def = lb_default_bake_def();
        def.has_frame_rate = def.has_end = true;
        def.frame_rate = round == 0 ? 1 : round == 1 ? 240 : roll(&rolls, 1, 90);
        def.start = roll(&rolls, 0, 2.9);
        def.end = def.start + roll(&rolls, 0, 1.1);
        def.euler = round % 2;
        def.tangents = (lb_bake_tangents)(round % 3);
        def.root_joint = round % 4 == 3 ? "Hips" : "";
        const lb_document *document = baked_from(composition, &def);
        assert_near(document->clips[0]->duration, def.end - def.start, 1e-9);
        assert_near(largest_gap(document, def.start, def.root_joint[0] ? "Root" : ""), 0, EXPORT_TOLERANCE);
        assert_true(!def.root_joint[0] || !track_of(document, "Root", LB_TRANSLATION));
        assert_int_equal(track_of(document, "LeftLeg", LB_ROTATION)->type,
                         def.euler ? LB_TRACK_EULER : LB_TRACK_QUATERNION);
    }
}

static void each_part_of_the_travel_is_kept_or_zero(void **state) {
    static const struct {
        lb_bake_root mode;
        unsigned strips, gone;
    } cases[] = {{LB_BAKE_ROOT_STANDARD, 1, 1}, {LB_BAKE_ROOT_STANDARD, 2, 2},    {LB_BAKE_ROOT_STANDARD, 4, 4},
                 {LB_BAKE_ROOT_STANDARD, 8, 8}, {LB_BAKE_ROOT_IN_PLACE_XZ, 0, 5}, {LB_BAKE_ROOT_IN_PLACE_XZ, 8, 13},
                 {LB_BAKE_ROOT_IN_PLACE, 0, 15}};
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        lb_bake_def def = lb_default_bake_def();
        def.root_mode = cases[i].mode;
        def.strip_x = cases[i].strips & 1;
        def.strip_y = cases[i].strips & 2;
        def.strip_z = cases[i].strips & 4;
        def.strip_yaw = cases[i].strips & 8;
        lb_poser *poser = poser_of(baked_from(composition, &def));
        lb_poser_evaluate(poser, 2);
        const lb_composed moment = lb_evaluate(live, 2);
        lb_placement left = moment.placement;
        require(left.position.x > 0.1 && left.position.y > 0.1 && lb_yaw_of(left.rotation) > 0.1);
        left.position.x *= !(cases[i].gone & 1);
        left.position.y *= !(cases[i].gone & 2);
        left.position.z *= !(cases[i].gone & 4);
        left.rotation = lb_quat_multiply(lb_yaw(cases[i].gone & 8 ? -lb_yaw_of(left.rotation) : 0), left.rotation);
        assert_near(gap_to_live(poser, moment.pose, left, ""), 0, EXPORT_TOLERANCE);
    }
}

static void a_game_gets_the_travel_back_as_root_motion(void **state) {
    (void)state;
    lb_bake_def def = lb_default_bake_def();
    def.start = 2;
    def.world_space = false;
    lb_pack *pack;
    require_success(lb_view_document(baked_from(composition, &def), NULL, NULL, &pack, &error) == LB_OK, &error);
    const lb_placement from = lb_evaluator_placement(live, 2), to = lb_evaluator_placement(live, 4);
    const lb_travel way =
        lb_travel_rotate(lb_yaw(-lb_yaw_of(from.rotation)), lb_travel_add(to.position, from.position, -1));
    assert_near(lb_travel_length(lb_clip_travel(lb_pack_clip(pack, 0), 0)), 0, EXPORT_TOLERANCE);
    assert_near(lb_travel_length(lb_travel_add(lb_clip_travel(lb_pack_clip(pack, 0), 2), way, -1)), 0,
                EXPORT_TOLERANCE);
    lb_close_pack(pack);
}

static void a_root_that_follows_the_hips_stays_under_them(void **state) {
    (void)state;
    lb_bake_def def = lb_default_bake_def();
    def.root_driver = LB_BAKE_BY_HIPS;
    const lb_document *document = baked_from(composition, &def);
    assert_near(largest_gap(document, 0, "Root"), 0, EXPORT_TOLERANCE);
    def.root_mode = LB_BAKE_ROOT_IN_PLACE_XZ;
    lb_poser *moving = poser_of(document), *in_place = poser_of(baked_from(composition, &def));
    for (int frame = 0; frame <= 120; frame += 7) {
        lb_poser_evaluate(moving, frame / 30.0);
        lb_poser_evaluate(in_place, frame / 30.0);
        lb_vec3 hips = lb_matrix_column(bone_in(moving, "Hips"), 3),
                root = lb_matrix_column(bone_in(moving, "Root"), 3);
        assert_vec3_near(root, hips.x, root.y, hips.z, EXPORT_TOLERANCE);
        assert_vec3_near(lb_matrix_column(bone_in(in_place, "Hips"), 3), 0, hips.y, 0, EXPORT_TOLERANCE);
    }
}

static void a_mask_and_a_choice_of_properties_leave_tracks_out(void **state) {
    (void)state;
    lb_bake_def def = lb_default_bake_def();
    def.mask = "right_arm.mask.json";
    const lb_document *arm = baked_from(composition, &def);
    assert_non_null(track_of(arm, "RightForeArm", LB_ROTATION));
    for (int32_t i = 0; i < arm->clips[0]->track_count; i++) {
        assert_contains(arm->clips[0]->tracks[i].path, "Right");
    }
    assert_false(lb_root_motion_is_on(&arm->clips[0]->settings.root_motion));
    for (int gone = 0; gone < 3; gone++) {
        def = lb_default_bake_def();
        def.positions = gone != 0;
        def.rotations = gone != 1;
        def.scales = gone != 2;
        const lb_document *document = baked_from(composition, &def);
        assert_int_equal(track_of(document, "Root", LB_TRANSLATION) != NULL, def.positions);
        assert_int_equal(track_of(document, "Root", LB_ROTATION) != NULL, def.rotations);
        assert_int_equal(track_of(document, "LeftHand", LB_SCALE) != NULL, def.scales);
    }
}

static void keys_are_shaped_reduced_and_rounded(void **state) {
    (void)state;
    lb_bake_def def = lb_default_bake_def();
    def.has_error = true;
    def.error = 0.002;
    def.tangents = LB_BAKE_CLAMPED_AUTO;
    const lb_document *document = baked_from(composition, &def);
    const lb_curve *curve = track_of(document, "Root", LB_TRANSLATION)->curves[0];
    assert_in_range(lb_curve_key_count(curve), 2, 100);
    assert_int_equal(lb_curve_segment_kinds(curve), 1 << LB_SEGMENT_HERMITE);
    assert_near(largest_gap(document, 0, ""), 0, 0.002 + EXPORT_TOLERANCE);

    def = lb_default_bake_def();
    def.has_decimals = def.euler = true;
    def.decimals = 2;
    document = baked_from(composition, &def);
    for (int frame = 0; frame <= 120; frame++) {
        const lb_placement placement = lb_evaluator_placement(live, frame / 30.0);
        double metres = lb_curve_key(track_of(document, "Root", LB_TRANSLATION)->curves[2], frame).value;
        double degrees =
            lb_curve_key(track_of(document, "Root", LB_ROTATION)->curves[1], frame).value / LB_RADIANS_PER_DEGREE;
        assert_near(metres * 100, round(metres * 100), 1e-3);
        assert_near(metres, placement.position.z, 0.0051);
        assert_near(degrees * 100, round(degrees * 100), 1e-2);
    }
}

static void stretch_is_kept_as_metadata_even_with_muscles(void **state) {
    (void)state;
    lb_bake_def def = lb_default_bake_def();
    def.muscles = true;
    const lb_document *document = baked_from(composition, &def);
    assert_null(track_of(document, "LeftLeg", LB_ROTATION));
    assert_null(track_of(document, "Hips", "_stretch_length"));
    assert_near(lb_curve_evaluate(track_of(document, "LeftHand", "_stretch_x")->curves[0], 4), 1.5, 1e-5);
    // The target lies past the arm's reach, so the upper arm, which runs along X, grows by its limit.
    assert_near(lb_curve_evaluate(track_of(document, "RightArm", "_stretch_x")->curves[0], 2.6), 1.3, 1e-3);
    def.stretch = false;
    assert_false(lb_has_stretch(baked_from(composition, &def)->clips[0]));
}

static int count_events(const lb_doc_clip *clip, const char *name, double time) {
    int count = 0;
    for (int32_t i = 0; i < clip->event_count; i++) {
        count += strcmp(clip->events[i].name, name) == 0 && (time < 0 || fabs(clip->events[i].time - time) < 1e-5);
    }
    return count;
}

static void events_markers_and_triggers_are_timed_from_the_start(void **state) {
    (void)state;
    lb_bake_def def = lb_default_bake_def();
    def.start = 1.2;
    const lb_doc_clip *clip = baked_from(composition, &def)->clips[0];
    // The run's first step is at its block's start.
    assert_int_equal(count_events(clip, "Footstep", 0.3), 1);
    assert_int_equal(count_events(clip, "Footstep", -1), clip->event_count);
    def.events = false;
    def.markers = def.effect_triggers = true;
    clip = baked_from(composition, &def)->clips[0];
    assert_int_equal(clip->event_count, 6);
    assert_int_equal(count_events(clip, "sets off", 0.3), 1);
    assert_int_equal(count_events(clip, "effect", 0), 2);
    assert_int_equal(count_events(clip, "effect", 2.3), 1);
    assert_string_equal(clip->events[5].parameters[0].text, "arrive");
}

static void the_manifest_has_each_effect_with_its_blocks_weight(void **state) {
    static const char *const names[] = {"step", "prop", "rumble", "dust", "glow", "arrive"};
    (void)state;
    const lb_manifest_file *manifest = manifest_of(composition, NULL);
    require(manifest && manifest->effect_count == 6);
    assert_int_equal(manifest->seed, 7);
    for (int i = 0; i < 6; i++) {
        assert_string_equal(manifest->effects[i].name, names[i]);
    }
    assert_string_equal(manifest->effects[0].socket, "LeftFoot");
    assert_int_equal(manifest->effects[5].values[0].integer, 3);
    for (int i = 0; i <= 10; i++) {
        assert_near(lb_ramp_value(manifest->effects[2].amplitude_curve, (float)i / 10, 1), fmin(i / 10.0, 0.5), 1e-4);
    }
    lb_bake_def def = lb_default_bake_def();
    def.manifest = false;
    assert_null(manifest_of(composition, &def));
}

static void a_range_cuts_what_lasts_and_drops_what_has_happened(void **state) {
    (void)state;
    lb_bake_def def = lb_default_bake_def();
    def.start = 2;
    def.end = 2.8;
    def.has_end = true;
    const lb_manifest_file *manifest = manifest_of(composition, &def);
    require(manifest && manifest->effect_count == 3);
    const lb_effect_def *prop = &manifest->effects[2];
    assert_string_equal(prop->name, "prop");
    assert_near(prop->start, 0, 0);
    assert_near(prop->duration, 0.8, 1e-6);
    assert_vec3_near(lb_sample_spline(&prop->path, NULL, 0).position, 0, 0, 2, 1e-3);
    assert_vec3_near(lb_sample_spline(&prop->path, NULL, 1).position, 0, 0, 3.6, 1e-3);
    require(prop->change_count == 1);
    assert_string_equal(prop->changes[0].value.name, "late");
    assert_near(prop->changes[0].at, 0.625, 1e-6);
}

static void an_effect_that_is_trimmed_does_what_it_did(void **state) {
    static const lb_ramp_point curve[] = {{0, 0, LB_EASE_SMOOTH}, {1, 2, LB_EASE_LINEAR}};
    static const lb_spline_point points[] = {{.position = {0, 0, 0}}, {.position = {1, 2, 0}}, {.position = {3, 0, 1}}};
    (void)state;
    lb_effect_def whole = lb_default_effect_def();
    whole.volume_curve = (lb_ramp){curve, 2};
    whole.path = (lb_spline){false, 3, points};
    dice rolls = {5};
    for (int round = 0; round < 50; round++) {
        double start = roll(&rolls, -1, 0.9), end = roll(&rolls, 1.1, 3), share = roll(&rolls, 0, 1),
               was = (start + (end - start) * share) / 2;
        lb_effect_def part = whole;
        require_success(lb_trim_effect(&part, 2, start, end, arena, &error), &error);
        assert_near(lb_ramp_value(part.volume_curve, (float)share, 1), lb_ramp_value(whole.volume_curve, (float)was, 1),
                    1e-4);
        lb_vec3 place = lb_sample_spline(&whole.path, NULL, was).position;
        assert_vec3_near(lb_sample_spline(&part.path, NULL, share).position, place.x, place.y, place.z, 1e-3);
    }
}

#define ONE_BLOCK(layer, node)                                                                                         \
    "'model': 'hero.glb', 'duration': 1, 'layers': [{'name': 'fx', " layer "'blocks': [{'name': 'pop', " node "}]}]"

static void what_is_missing_is_named_and_what_is_muted_is_not_missed(void **state) {
    static const char *const cases[][2] = {
        {ONE_BLOCK("", "'audio': {'sound': 'gone.wav'}"), "gone.wav: there is no such file"},
        {ONE_BLOCK("", "'spawn': {'model': 'gone.glb'}"), "gone.glb: there is no such file"},
        {ONE_BLOCK("", "'particles': {'socket': 'LeftFot'}"), "\"LeftFot\"; did you mean \"LeftFoot\"?"},
        {ONE_BLOCK("", "'vfx': {'changes': [{'target': 'bone', 'bone': 'Tail', 'value': {'name': 'x'}}]}"), "\"Tail\""},
    };
    (void)state;
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        lb_document *document, *manifest;
        assert_int_not_equal(
            lb_bake_document(written("bad.comp.json", cases[i][0]), NULL, &document, &manifest, &error), LB_OK);
        assert_true(!document && !manifest);
        assert_contains(error.message, "layer \"fx\", block \"pop\"");
        assert_contains(error.message, cases[i][1]);
    }
    assert_null(
        manifest_of(written("mute.comp.json", ONE_BLOCK("'mute': true, ", "'audio': {'sound': 'gone.wav'}")), NULL));
}

static void bad_options_are_refused(void **state) {
    (void)state;
    lb_bake_def defs[6];
    static const char *const causes[] = {"ends at 4 s", "after its end", "frame_rate", "Tail", "is no mask", "NULL"};
    for (size_t i = 0; i < LB_COUNT_OF(defs); i++) {
        defs[i] = lb_default_bake_def();
    }
    defs[0].start = 5;
    defs[1].start = 2;
    defs[1].has_end = defs[2].has_frame_rate = true;
    defs[2].frame_rate = 241;
    defs[3].root_joint = "Tail";
    defs[4].mask = "hero.glb";
    defs[5].name = NULL;
    lb_document *document;
    for (size_t i = 0; i < LB_COUNT_OF(defs); i++) {
        assert_int_not_equal(lb_bake_document(composition, &defs[i], &document, NULL, &error), LB_OK);
        assert_contains(error.message, causes[i]);
    }
    const lb_document *day = written("day.comp.json", "'model': 'hero.glb', 'duration': 86400");
    assert_int_equal(lb_bake_document(day, NULL, &document, NULL, &error), LB_ERROR_LIMIT);
    assert_int_equal(lb_bake_document(loaded("hero.glb"), NULL, &document, NULL, &error), LB_ERROR_ARGUMENT);
}

static bool bake_with(const lb_allocator *allocator, void *source, lb_error *failure) {
    lb_bake_def def = lb_default_bake_def();
    def.allocator = *allocator;
    lb_read_bake_settings(source, &def);
    lb_document *document, *manifest;
    bool succeeded = lb_bake_document(source, &def, &document, &manifest, failure) == LB_OK;
    lb_destroy_document(document);
    lb_destroy_document(manifest);
    return succeeded;
}

static void running_out_of_memory_is_an_error_that_leaks_nothing(void **state) {
    (void)state;
    scratch_text("stick.bvh",
                 "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 4 Xposition Yposition Zposition Yrotation\n"
                 "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.1\n0 1 0 0\n1 1 0 9\n");
    written("all.mask.json", "'other_joints': 1");
    const lb_document *source = written(
        "small.comp.json", "'bake': {'reduce': true, 'decimals': 4, 'mask': 'all.mask.json'}, 'layers': [{'name': "
                           "'a', 'blocks': [{'name': 'go', 'duration': 0.1, 'clip': {'clip': 'stick.bvh'}}, "
                           "{'name': 'tell', 'script': {}}]}]");
    fail_each_allocation(bake_with, (void *)source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_composition_has_every_kind_of_node),
        cmocka_unit_test(a_bake_that_is_read_back_is_the_live_evaluation),
        cmocka_unit_test(any_rate_range_and_spelling_keeps_the_frames),
        cmocka_unit_test(each_part_of_the_travel_is_kept_or_zero),
        cmocka_unit_test(a_game_gets_the_travel_back_as_root_motion),
        cmocka_unit_test(a_root_that_follows_the_hips_stays_under_them),
        cmocka_unit_test(a_mask_and_a_choice_of_properties_leave_tracks_out),
        cmocka_unit_test(keys_are_shaped_reduced_and_rounded),
        cmocka_unit_test(stretch_is_kept_as_metadata_even_with_muscles),
        cmocka_unit_test(events_markers_and_triggers_are_timed_from_the_start),
        cmocka_unit_test(the_manifest_has_each_effect_with_its_blocks_weight),
        cmocka_unit_test(a_range_cuts_what_lasts_and_drops_what_has_happened),
        cmocka_unit_test(an_effect_that_is_trimmed_does_what_it_did),
        cmocka_unit_test(what_is_missing_is_named_and_what_is_muted_is_not_missed),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
