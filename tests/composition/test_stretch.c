#include "author/stretch.h"
#include "limber/limber.h"
#include "support/check.h"
#include "support/packs.h"
#include "support/playback.h"

#include <math.h>

static const lb_library *library;
static const lb_pack *pack;
static lb_pose *pose;

// Over its two seconds at 10 frames a second, "Long" takes the head from 1 to 3 times its 0.5 m, and from 1 to 2 times
// its height. "Plain" has no metadata. In both the tracks alone leave the head at rest.
static int make_library(void **state) {
    (void)state;
    const clip_sketch clips[] = {{.name = "Long", .duration = 2}, {.name = "Plain", .duration = 2}};
    lb_document *document = sketched_document(clips, LB_COUNT_OF(clips));
    lb_error error;
    lb_doc_clip *clip = lb_doc_clip_copy(document->arena, document->clips[0], &error);
    const lb_node *head = &document->model->nodes[lb_model_find_node(document->model, "Head")];
    lb_transform locals[2] = {head->rest, head->rest};
    locals[1].translation.y *= 3;
    locals[1].scale.y *= 2;
    const lb_stretch_samples samples = {head->path, head->rest, 2, (const double[]){0, 2}, locals, 1};
    require(clip);
    clip->frame_rate = 10;
    require_success(lb_add_stretch(clip, &samples, &error) && lb_doc_clip_finish(clip, &error), &error);
    document->clips[0] = clip;
    add_asset_text(document, "own.action.json", "'clip': '#Long', 'fade_in': 0, 'fade_out': 0");
    add_asset_text(document, "lent.action.json", "'clip': '#Plain', 'stretch': '#Long', 'fade_in': 0, 'fade_out': 0");
    add_asset_text(document, "fade.action.json", "'clip': '#Plain', 'fade_in': 1, 'fade_out': 0");
    add_asset_text(document, "own.graph.json", "'layers': [{'name': 'a', 'states': [{'name': 'a', 'clip': '#Long'}]}]");
    add_asset_text(document, "lent.graph.json",
                   "'layers': [{'name': 'a', 'states': [{'name': 'a', 'clip': '#Plain', 'stretch': '#Long'}]}]");
    pack = lasting_pack(document, NULL);
    library = lasting_library(pack, NULL, 0);
    pose = create_pose(pack);
    return 0;
}

static int free_pose(void **state) {
    (void)state;
    lb_destroy_pose(pose);
    return 0;
}

static void assert_stretched_as_at(double time) {
    lb_transform head = lb_pose_local(pose, lb_skeleton_find_joint(lb_pack_skeleton(pack), "Head"));
    assert_near(head.translation.y, 0.5 * (1 + time), 1e-5);
    assert_near(head.scale.y, 1 + time / 2, 1e-5);
    assert_near(head.scale.x, 1, 1e-6);
}

static lb_animator *playing(const char *action, float seconds) {
    lb_animator *animator = lasting_animator(library, NULL);
    assert_int_equal(lb_animator_play(animator, lb_id_of(action)), LB_OK);
    lb_animator_advance(animator, seconds);
    return animator;
}

static void each_level_gives_its_own_values(void **state) {
    (void)state;
    lb_stretch_def def = lb_default_stretch_def();
    def.near_distance = 5;
    def.far_distance = 25;
    def.mid_frames = 4;
    const lb_clip *clip = lb_library_clip(library, lb_id_of("Long"));
    for (int i = 0; i < 19; i++) {
        float time = 0.03f + 0.1f * (float)i;
        const double levels[][2] = {{5, time}, {5.1, 0.4 * floor(time / 0.4)}, {25.1, 0}};
        lb_animator *animator = playing(i % 2 ? "own" : "lent", time);
        assert_int_equal(lb_pose_sample(pose, clip, time), LB_OK);
        assert_stretched_as_at(time);
        for (size_t level = 0; level < LB_COUNT_OF(levels); level++) {
            assert_int_equal(lb_pose_set_stretch(pose, clip, time, &def, (float)levels[level][0]), LB_OK);
            assert_stretched_as_at(levels[level][1]);
            assert_int_equal(lb_animator_set_stretch(animator, &def, (float)levels[level][0]), LB_OK);
            assert_int_equal(lb_animator_pose(animator, pose), LB_OK);
            assert_stretched_as_at(levels[level][1]);
        }
    }
}

static void it_fades_with_its_clip(void **state) {
    (void)state;
    lb_animator *animator = playing("own", 0.5f);
    assert_int_equal(lb_animator_cross_fade(animator, lb_id_of("fade"), LB_OWN_FADE), LB_OK);
    lb_animator_advance(animator, 0.5f);
    assert_int_equal(lb_animator_pose(animator, pose), LB_OK);
    assert_stretched_as_at(0.5);
}

static void a_state_plays_with_its_own_metadata_or_another_clips(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        lb_animator_def def = lb_default_animator_def();
        def.graph = lb_id_of(i ? "own" : "lent");
        lb_animator *animator = lasting_animator(library, &def);
        lb_animator_advance(animator, 0.75);
        assert_int_equal(lb_animator_pose(animator, pose), LB_OK);
        assert_stretched_as_at(0.75);
    }
}

static void the_level_outlasts_bad_calls_and_a_new_library(void **state) {
    (void)state;
    lb_animator *animator = playing("own", 1);
    lb_stretch_def def = lb_default_stretch_def();
    def.mid_frames = 0;
    assert_int_equal(lb_animator_set_stretch(animator, NULL, 100), LB_OK);
    assert_int_equal(lb_animator_set_stretch(animator, &def, 1), LB_ERROR_ARGUMENT);
    assert_int_equal(lb_animator_set_stretch(animator, NULL, NAN), LB_ERROR_ARGUMENT);
    assert_int_equal(lb_animator_rebind(animator, lasting_library(pack, NULL, 0), 0, NULL), LB_OK);
    assert_int_equal(lb_animator_pose(animator, pose), LB_OK);
    assert_stretched_as_at(0);
}

static void hidden_metadata_leaves_the_skeleton_as_it_is(void **state) {
    (void)state;
    assert_int_equal(lb_skeleton_curve_count(lb_pack_skeleton(pack)), 0);
    assert_true(lb_clip_has_stretch(lb_library_clip(library, lb_id_of("Long"))));
    assert_false(lb_clip_has_stretch(lb_library_clip(library, lb_id_of("Plain"))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_gives_its_own_values),
        cmocka_unit_test(it_fades_with_its_clip),
        cmocka_unit_test(a_state_plays_with_its_own_metadata_or_another_clips),
        cmocka_unit_test(the_level_outlasts_bad_calls_and_a_new_library),
        cmocka_unit_test(hidden_metadata_leaves_the_skeleton_as_it_is),
    };
    return cmocka_run_group_tests(tests, make_library, free_pose);
}
