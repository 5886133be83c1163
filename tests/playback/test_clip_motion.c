// Root motion as one clip gives it: what leaves the pose, and the steps that it adds up to.
#include "author/poser.h"
#include "author/shell_error.h"
#include "author/world_pose.h"
#include "core/heading.h"
#include "support/dice.h"
#include "support/editing.h"
#include "support/exact.h"
#include "support/packs.h"
#include "support/playback.h"
#include "support/random_motion.h"
#include "support/random_rig.h"
#include "support/sampled_clips.h"

#define BOUND 1e-4

static const lb_clip *sketched_clip(clip_sketch sketch) {
    sketch.name = "clip";
    return lb_pack_clip(lasting_pack(sketched_document(&sketch, 1), NULL), 0);
}

static void assert_step(lb_root_step actual, lb_root_step expected, double tolerance) {
    assert_near(actual.x, expected.x, tolerance);
    assert_near(actual.y, expected.y, tolerance);
    assert_near(actual.z, expected.z, tolerance);
    assert_near(actual.yaw, expected.yaw, tolerance);
}

static lb_root_step then(lb_root_step a, lb_root_step b) {
    return (lb_root_step){a.x + cos(a.yaw) * b.x + sin(a.yaw) * b.z, a.y + b.y,
                          a.z - sin(a.yaw) * b.x + cos(a.yaw) * b.z, a.yaw + b.yaw};
}

static lb_root_step undone(lb_root_step a) {
    return then((lb_root_step){.yaw = -a.yaw}, (lb_root_step){-a.x, -a.y, -a.z, 0});
}

// Where a sketch has the character after `position` cycles, walked one cycle at a time.
static lb_root_step walked(const clip_sketch *sketch, lb_loop loop, double position) {
    const lb_root_step cycle = {sketch->travel.x, sketch->travel.y, sketch->travel.z, sketch->turn};
    lb_root_step place = {0};
    int wraps = (int)floor(position);
    double share = position - wraps;
    for (int i = 0; loop == LB_LOOP_REPEAT && i < abs(wraps); i++) {
        place = then(place, wraps > 0 ? cycle : undone(cycle));
    }
    share = loop == LB_LOOP_PING_PONG && wraps % 2 != 0 ? 1 - share : share;
    share = loop == LB_LOOP_ONCE ? lb_clamp(position, 0, 1) : share;
    return then(place, (lb_root_step){cycle.x * share, cycle.y * share, cycle.z * share, cycle.yaw * share});
}

static void a_metre_a_cycle_adds_up_at_any_step_size(void **state) {
    (void)state;
    const lb_clip *clip = sketched_clip((clip_sketch){.duration = 1, .looping = true, .travel = {0, 0, 1}});
    const int counts[] = {450, 25, 3, 1};
    for (size_t i = 0; i < LB_COUNT_OF(counts); i++) {
        double looped = 0, once = 0, bounced = 0;
        for (int step = 0; step < counts[i]; step++) {
            double from = 7.5 * step / counts[i], to = 7.5 * (step + 1) / counts[i];
            looped += lb_clip_root_step(clip, LB_LOOP_AS_CLIP, from, to).z;
            once += lb_clip_root_step(clip, LB_LOOP_ONCE, from, to).z;
            bounced += lb_clip_root_step(clip, LB_LOOP_PING_PONG, from, to).z;
        }
        assert_near(looped, 7.5, 1e-12);
        assert_near(once, 1, 1e-12);
        assert_near(bounced, 0.5, 1e-12);
    }
    assert_step(lb_clip_root_step(clip, LB_LOOP_REPEAT, 0.25, -1e9), (lb_root_step){0, 0, -1e9 - 0.25, 0}, 0);
    assert_step(lb_clip_root_step(clip, LB_LOOP_REPEAT, 0, NAN), (lb_root_step){0}, 0);
    assert_step(lb_clip_root_step(clip, LB_LOOP_REPEAT, -INFINITY, 0), (lb_root_step){0}, 0);
}

static void quarter_turns_walk_round_a_square(void **state) {
    (void)state;
    const lb_clip *clip = sketched_clip((clip_sketch){.duration = 2, .travel = {0, 0.5, 1}, .turn = LB_PI / 2});
    assert_step(lb_clip_root_step(clip, LB_LOOP_REPEAT, 0, 2), (lb_root_step){1, 1, 1, LB_PI}, 1e-5);
    assert_step(lb_clip_root_step(clip, LB_LOOP_REPEAT, 0.3, 4.3), (lb_root_step){0, 2, 0, 2 * LB_PI}, 1e-5);
    assert_step(lb_clip_root_step(clip, LB_LOOP_REPEAT, 0, -1), (lb_root_step){1, -0.5, 0, -LB_PI / 2}, 1e-5);
    assert_step(lb_clip_root_step(clip, LB_LOOP_AS_CLIP, 0, 9), (lb_root_step){0, 0.5, 1, LB_PI / 2}, 1e-5);
}

static void any_step_is_that_of_walking_cycle_by_cycle(void **state) {
    (void)state;
    const double turns[] = {0, 1e-5, 0.3, -2, LB_PI, -LB_PI, 2 * LB_PI, -4 * LB_PI, 11};
    const lb_loop loops[] = {LB_LOOP_ONCE, LB_LOOP_REPEAT, LB_LOOP_PING_PONG};
    dice d = {1};
    for (size_t i = 0; i < LB_COUNT_OF(turns); i++) {
        lb_vec3 way = roll_vec3(&d, -2, 2);
        clip_sketch sketch = {.duration = roll(&d, 0.2, 3), .travel = {way.x, way.y, way.z}, .turn = turns[i]};
        const lb_clip *clip = sketched_clip(sketch);
        for (int trial = 0; trial < 300; trial++) {
            lb_loop loop = loops[trial % 3];
            double span = trial % 4 == 0 ? 12 : 1.5, from = roll(&d, -span, span), to = roll(&d, -span, span);
            from = trial % 5 == 0 ? floor(from) : from;
            to = trial % 7 == 0 ? floor(to) : to;
            // The heading's keys are floats, and each cycle swings all that follows by their rounding.
            assert_step(lb_clip_root_step(clip, loop, from, to),
                        then(undone(walked(&sketch, loop, from)), walked(&sketch, loop, to)), 4e-6 * span * span);
        }
    }
}

static void a_million_wraps_are_the_sum_of_their_parts(void **state) {
    (void)state;
    const lb_clip *clip = sketched_clip((clip_sketch){.duration = 1, .travel = {0.25, 0, 1}, .turn = 0.01});
    lb_root_step sum = {0};
    for (int part = 0; part < 1000; part++) {
        sum = then(sum, lb_clip_root_step(clip, LB_LOOP_REPEAT, part * 1000.25, (part + 1) * 1000.25));
    }
    assert_step(lb_clip_root_step(clip, LB_LOOP_REPEAT, 0, 1000250), sum, 1e-6);
}

// The farthest that a pack's world motion is from the keys, which the poser reads with no regard for the settings.
static double world_stray(const lb_document *document, const lb_pack *pack) {
    lb_error error;
    const lb_motion motion = {lb_pack_skeleton(pack), .clip = lb_pack_clip(pack, 0)};
    lb_arena *arena = lb_arena_create(NULL, &error);
    lb_poser *poser = lb_poser_create(document->model, document->clips[0], NULL, arena, &error);
    require_success(poser, &error);
    double largest = 0;
    for (int i = 0; i <= 97; i++) {
        double time = document->clips[0]->duration * i / 97;
        lb_world_pose world;
        require_success(lb_evaluate_world_pose(&motion, time, arena, &world, &error), &error);
        lb_poser_evaluate(poser, time);
        for (lb_joint_id joint = 0; joint < lb_skeleton_joint_count(motion.skeleton); joint++) {
            const lb_matrix *truth = &poser->worlds[lb_skeleton_joint(motion.skeleton, joint).source_index];
            lb_travel travel = world.travels[joint] ? world.travel : (lb_travel){0};
            largest = lb_max(largest, lb_shell_error(truth, &world.model[joint], travel, lb_least_scale(truth)));
        }
    }
    lb_arena_release(arena);
    return largest;
}

// The same for the recipe that the header gives a host.
static double recipe_stray(const lb_document *document, const lb_pack *pack, const char *bone, double time) {
    lb_error error;
    const lb_clip *clip = lb_pack_clip(pack, 0);
    lb_poser *poser = lb_poser_create(document->model, document->clips[0], NULL, document->arena, &error);
    require_success(poser, &error);
    lb_poser_evaluate(poser, time);
    lb_pose *pose = create_pose(pack);
    lb_pose_sample(pose, clip, time);
    lb_vec3 at = lb_matrix_column(&lb_pose_to_model(pose)[lb_skeleton_find_joint(lb_pack_skeleton(pack), bone)], 3);
    lb_destroy_pose(pose);
    lb_travel travel = lb_clip_travel(clip, time);
    lb_root_step whole = then((lb_root_step){travel.x, travel.y, travel.z, lb_clip_heading(clip, time)},
                              (lb_root_step){at.x, at.y, at.z, 0});
    lb_vec3 truth = lb_matrix_column(&poser->worlds[lb_model_find_node(document->model, bone)], 3);
    return exact_distance((exact_vector){{whole.x, whole.y, whole.z}}, exact_from_vec3(truth));
}

static void whatever_is_taken_out_the_world_motion_stays(void **state) {
    (void)state;
    static const char *const bones[] = {"", "joint0", "joint1", "joint3"};
    for (uint64_t seed = 0; seed < 64; seed++) {
        dice d = {seed};
        const double stage_scales[] = {0, 2, 0.5};
        lb_document *document = make_rig((rig_recipe){seed, 6, .stage_scale = stage_scales[seed % 3]});
        motion_recipe motion = {.seed = seed, .duration = 1, .swing = 0.8, .travel = 2, .euler = seed % 5 < 2};
        motion.spin = motion.euler ? roll(&d, -9, 9) : 0;
        motion.key_count = 2 + roll_index(&d, 12);
        motion.segment = (lb_segment)roll_index(&d, LB_SEGMENT_WEIGHTED);
        motion.settings.root_motion = (lb_root_motion){bones[seed / 16], seed & 1, seed & 2, seed & 4, seed & 8};
        add_motion(document, motion);
        for (lb_layout layout = LB_LAYOUT_CURVES; layout <= LB_LAYOUT_FAST; layout++) {
            lb_build_def def = lb_default_build_def();
            def.layout = layout;
            lb_build *build = build_pack(document, &def);
            lb_pack *pack = open_pack(build, LB_SIMD_BEST);
            double allowed = layout == LB_LAYOUT_FAST ? BOUND : BOUND / 10;
            assert_int_equal(lb_clip_travel_joint(lb_pack_clip(pack, 0)) != LB_NONE, seed % 16 != 0);
            assert_near(world_stray(document, pack), 0, allowed);
            assert_near(recipe_stray(document, pack, "joint5", roll(&d, 0, 1)), 0, allowed);
            lb_close_pack(pack);
            lb_destroy_build(build);
        }
        lb_destroy_document(document);
    }
}

// The sketch's rig, with no root-motion settings, and tracks for the hips.
static lb_document *with_hips(double turn, void (*position)(double, float *), void (*angles)(double, float *),
                              const char *settings) {
    lb_error error;
    lb_document *document = sketched_document(NULL, 0);
    lb_doc_clip *clip = lb_doc_clip_create(document->arena, "clip", &error);
    require_success(clip, &error);
    clip->duration = 1;
    add_formula_track(clip, "Root/Hips", LB_TRANSLATION, LB_TRACK_VECTOR, 3, position);
    add_formula_track(clip, "Root/Hips", LB_ROTATION, LB_TRACK_EULER, 3, angles)->pre_rotation = lb_yaw(turn);
    require_success(lb_doc_clip_finish(clip, &error) && lb_document_add_clip(document, clip, &error), &error);
    lb_editor *editor = editor_of(document);
    apply(editor, "set-clip %s", settings);
    document->clips[0] = lb_doc_clip_copy(document->arena, edited_clip(editor), &error);
    lb_destroy_editor(editor);
    return document;
}

static lb_matrix posed(const lb_pack *pack, const char *joint, double time) {
    lb_pose *pose = create_pose(pack);
    lb_pose_sample(pose, lb_pack_clip(pack, 0), time);
    lb_matrix matrix = lb_pose_to_model(pose)[lb_skeleton_find_joint(lb_pack_skeleton(pack), joint)];
    lb_destroy_pose(pose);
    return matrix;
}

static void climbing(double time, float *values) {
    values[0] = 3;
    values[1] = (float)(0.75 + 2 * time);
    values[2] = (float)time;
}

static void striding(double time, float *values) {
    values[0] = 0;
    values[1] = 1;
    values[2] = (float)(4 * time);
}

static void spinning(double time, float *values) {
    values[0] = 0.25f;
    values[1] = (float)(-5 * LB_PI * time);
    values[2] = 0;
}

static void somersaulting(double time, float *values) {
    values[0] = (float)(2 * LB_PI * time);
    values[1] = values[2] = 0;
}

static void hips_keep_the_height_and_heading_that_they_start_with(void **state) {
    (void)state;
    const lb_pack *pack = lasting_pack(with_hips(0.5, climbing, spinning, "--root-motion xyz --root-yaw"), NULL);
    assert_step(lb_clip_root_step(lb_pack_clip(pack, 0), LB_LOOP_ONCE, 0, 1), (lb_root_step){0, 2, 1, -5 * LB_PI},
                1e-5);
    const lb_quat stance = lb_quat_multiply(lb_yaw(0.5), lb_quat_from_axis_angle((lb_vec3){1, 0, 0}, 0.25));
    for (int i = 0; i <= 7; i++) {
        lb_matrix hips = posed(pack, "Hips", i / 7.0);
        assert_vec3_near(lb_matrix_column(&hips, 3), 0, 0.75, 0, 1e-5);
        assert_rotation_near(lb_matrix_to_transform(&hips).rotation, stance, 1e-5);
    }
}

static void a_somersault_is_no_turn(void **state) {
    (void)state;
    const lb_pack *pack = lasting_pack(with_hips(1, climbing, somersaulting, "--root-motion xz --root-yaw"), NULL);
    for (int i = 0; i <= 20; i++) {
        assert_near(lb_clip_heading(lb_pack_clip(pack, 0), i / 20.0), 0, 1e-5);
    }
}

static void travel_is_read_from_a_bone_under_one_that_moves(void **state) {
    (void)state;
    lb_error error;
    lb_document *document = with_hips(0, climbing, spinning, "--root-motion xz --root-yaw --root-joint Hips");
    lb_doc_clip *clip = lb_doc_clip_copy(document->arena, document->clips[0], &error);
    require_success(clip, &error);
    add_formula_track(clip, "Root", LB_TRANSLATION, LB_TRACK_VECTOR, 3, climbing);
    document->clips[0] = clip;
    const lb_pack *pack = lasting_pack(document, NULL);
    assert_step(lb_clip_root_step(lb_pack_clip(pack, 0), LB_LOOP_ONCE, 0, 1), (lb_root_step){0, 0, 2, -5 * LB_PI},
                1e-5);
    lb_matrix hips = posed(pack, "Hips", 0.4);
    assert_vec3_near(lb_matrix_column(&hips, 3), 0, 3.1, 0, 1e-5);
    assert_rotation_near(lb_matrix_to_transform(&hips).rotation, lb_quat_from_axis_angle((lb_vec3){1, 0, 0}, 0.25),
                         1e-5);
    assert_near(world_stray(document, pack), 0, BOUND / 10);
}

static void a_root_goes_back_to_rest_wherever_it_starts(void **state) {
    (void)state;
    lb_error error;
    lb_document *document = sketched_document(NULL, 0);
    lb_doc_clip *clip = lb_doc_clip_create(document->arena, "clip", &error);
    require_success(clip, &error);
    clip->duration = 1;
    clip->settings.root_motion = (lb_root_motion){"", true, true, true, true};
    add_formula_track(clip, "Root", LB_TRANSLATION, LB_TRACK_VECTOR, 3, climbing);
    // No angles: it faces +X throughout.
    lb_track *facing = lb_doc_clip_add_track(clip, "Root", LB_ROTATION, LB_TRACK_EULER, 3, &error);
    require_success(facing, &error);
    facing->pre_rotation = lb_yaw(LB_PI / 2);
    require_success(lb_document_add_clip(document, clip, &error), &error);
    const lb_pack *pack = lasting_pack(document, NULL);
    lb_matrix arm = posed(pack, "LeftArm", 0.5);
    assert_vec3_near(lb_matrix_column(&arm, 3), 0.25, 1.5, 0, 1e-5);
    assert_step(lb_clip_root_step(lb_pack_clip(pack, 0), LB_LOOP_ONCE, 0, 1), (lb_root_step){-1, 2, 0, 0}, 1e-5);
    assert_near(world_stray(document, pack), 0, BOUND / 10);
}

static void a_limb_that_turns_or_slides_is_not_taken_for_the_root(void **state) {
    (void)state;
    lb_error error;
    lb_document *document = sketched_document(NULL, 0);
    lb_doc_clip *clip = lb_doc_clip_create(document->arena, "wave", &error);
    require_success(clip, &error);
    clip->duration = 1;
    clip->settings.root_motion = (lb_root_motion){"", true, true, true, true};
    add_formula_track(clip, "Root/Hips/LeftLeg", LB_TRANSLATION, LB_TRACK_VECTOR, 3, climbing);
    add_formula_track(clip, "Root/Hips/Spine", LB_ROTATION, LB_TRACK_EULER, 3, spinning);
    require_success(lb_document_add_clip(document, clip, &error), &error);
    assert_int_equal(lb_clip_travel_joint(lb_pack_clip(lasting_pack(document, NULL), 0)), LB_NONE);
}

// What packing says of hips that stride and spin beside the left leg, when the joint at `path` strides too.
static const char *notes_with(const char *path, const char *line) {
    lb_error error;
    lb_document *document = with_hips(0, striding, spinning, "--root-motion xz --root-yaw --root-joint Hips");
    lb_model *model = lb_model_derive(document->arena, document->model, 0, &error);
    require_success(model, &error);
    model->nodes[lb_model_find_node(model, "LeftLeg")].parent = lb_model_find_node(model, "Root");
    require_success(lb_model_finish(model, &error), &error);
    document->model = model;
    lb_doc_clip *clip = lb_doc_clip_copy(document->arena, document->clips[0], &error);
    require_success(clip, &error);
    add_formula_track(clip, path, LB_TRANSLATION, LB_TRACK_VECTOR, 3, striding);
    require_success(lb_doc_clip_finish(clip, &error), &error);
    document->clips[0] = clip;
    lb_editor *editor = editor_of(document);
    apply(editor, "%s", line);
    lb_build_def def = lb_default_build_def();
    def.listener = start_listening();
    lb_destroy_build(build_pack(lb_editor_document(editor), &def));
    lb_destroy_editor(editor);
    return heard.notes;
}

static void a_rig_that_would_slip_gets_a_warning_whose_advice_works(void **state) {
    (void)state;
    assert_contains(notes_with("Root/LeftLeg", "set-clip --looping"), "\"LeftLeg\" is not under \"Hips\"");
    assert_contains(notes_with("Root", "set-clip --looping"), "\"Hips\" goes far from \"Root\"");
    assert_string_equal(notes_with("Root/LeftLeg", "extract-root --bone Hips"), "");
    assert_string_equal(notes_with("Root", "extract-root --bone Hips"), "");
    assert_string_equal(notes_with("Root/Hips/Spine", "set-clip --looping"), "");
}

static void operations_keep_the_yaw_setting_true_to_the_keys(void **state) {
    (void)state;
    lb_editor *editor = editor_of(with_hips(0, climbing, spinning, "--root-motion none"));
    const struct {
        const char *line;
        bool yaw;
    } steps[] = {{"extract-root", true},
                 {"in-place --keep-turning", true},
                 {"apply-root", false},
                 {"extract-root --rotation none", false},
                 {"set-clip --root-yaw", true},
                 {"set-clip --root-motion z", true},
                 {"in-place", false},
                 {"set-clip --root-motion none --root-yaw", true},
                 {"set-clip --root-motion none", false}};
    for (size_t i = 0; i < LB_COUNT_OF(steps); i++) {
        apply(editor, "%s", steps[i].line);
        assert_int_equal(edited_clip(editor)->settings.root_motion.yaw, steps[i].yaw);
    }
    lb_destroy_editor(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_metre_a_cycle_adds_up_at_any_step_size),
        cmocka_unit_test(quarter_turns_walk_round_a_square),
        cmocka_unit_test(any_step_is_that_of_walking_cycle_by_cycle),
        cmocka_unit_test(a_million_wraps_are_the_sum_of_their_parts),
        cmocka_unit_test(whatever_is_taken_out_the_world_motion_stays),
        cmocka_unit_test(hips_keep_the_height_and_heading_that_they_start_with),
        cmocka_unit_test(a_somersault_is_no_turn),
        cmocka_unit_test(travel_is_read_from_a_bone_under_one_that_moves),
        cmocka_unit_test(a_root_goes_back_to_rest_wherever_it_starts),
        cmocka_unit_test(a_limb_that_turns_or_slides_is_not_taken_for_the_root),
        cmocka_unit_test(a_rig_that_would_slip_gets_a_warning_whose_advice_works),
        cmocka_unit_test(operations_keep_the_yaw_setting_true_to_the_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
