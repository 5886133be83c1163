#include "program.h"

#include "author/stretch.h"
#include "platform/file.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const files[] = {"all/a.glb",  "all/b.gltf", "all/c.fbx",
                                    "all/d.anim", "all/f.bvh",  "all/g.clip.json"};

/// The demo's walk, in whose first second the left shin grows to 1.5 times its length and the thigh to twice its width.
static int make_files(void **state) {
    (void)state;
    run_well("demo", "-o", "hero.glb");
    run_well("convert", "hero.glb#Walk", "plain.glb");
    lb_error error;
    lb_document *document;
    require_success(lb_load_document(scratch_path("plain.glb"), NULL, &document, &error) == LB_OK, &error);
    lb_doc_clip *clip = lb_doc_clip_copy(document->arena, document->clips[0], &error);
    require(clip);
    for (int i = 0; i < 2; i++) {
        const lb_node *node =
            &document->model->nodes[lb_model_find_node(document->model, i ? "LeftFoot" : "LeftUpLeg")];
        lb_transform locals[2] = {node->rest, node->rest};
        locals[1].translation = lb_vec3_scale(node->rest.translation, i ? 1.5f : 1);
        locals[1].scale.x *= i ? 1 : 2;
        const lb_stretch_samples samples = {node->path, node->rest, 2, (const double[]){0, 1}, locals, 1};
        require_success(lb_add_stretch(clip, &samples, &error), &error);
    }
    require_success(lb_doc_clip_finish(clip, &error), &error);
    document->clips[0] = clip;
    require_success(lb_save_document(document, scratch_path("long.glb"), NULL, &error) == LB_OK, &error);
    lb_destroy_document(document);
    require(mkdir(scratch_path("all"), 0777) == 0);
    for (size_t i = 0; i < LB_COUNT_OF(files); i++) {
        run_well("convert", "long.glb", files[i]);
    }
    run_well("convert", "plain.glb", "all/plain.glb");
    return 0;
}

static void assert_all_listed(bool hidden) {
    const json_t *list = run_json("metadata", "all");
    assert_int_equal(count_in(list, "clips"), LB_COUNT_OF(files));
    for (size_t i = 0; i < LB_COUNT_OF(files); i++) {
        assert_contains(string_in(item_in(list, "clips", i), "file"), files[i]);
        assert_int_equal(number_in(item_in(list, "clips", i), "joints"), 2);
        assert_int_equal(json_is_true(json_object_get(item_in(list, "clips", i), "hidden")), hidden);
    }
}

static void assert_all_play_as(const char *expected) {
    for (size_t i = 0; i < LB_COUNT_OF(files); i++) {
        run_well("convert", files[i], "back.glb", "--model", "plain.glb");
        run_well("diff", "back.glb", expected, "--tolerance", "1mm");
    }
}

static void every_format_and_a_pack_keep_it(void **state) {
    (void)state;
    assert_all_listed(true);
    run_expecting(1, "diff", "long.glb", "plain.glb", "--tolerance", "100mm");
    assert_all_play_as("long.glb");
    run_well("pack", "long.glb", "-o", "long.lbp");
    run_well("diff", "long.lbp", "long.glb", "--tolerance", "0.3mm");
    run_well("edit", "long.glb", "-o", "muscles.anim", "to-muscles");
    assert_int_equal(count_in(run_json("metadata", "muscles.anim"), "clips"), 1);
}

static void shown_it_is_listed_and_it_plays_the_same(void **state) {
    (void)state;
    assert_null(strstr(run_well("info", "all/a.glb", "--curves").out, "stretch_length"));
    run_well("metadata", "all", "--show");
    assert_all_listed(false);
    assert_contains(run_well("info", "all/a.glb", "--curves").out, "stretch_length");
    assert_all_play_as("long.glb");
    run_well("metadata", "all", "--hide");
    assert_all_listed(true);
}

static void retargeting_leaves_it_out(void **state) {
    (void)state;
    assert_contains(run_well("retarget", "long.glb", "hero.glb", "-o", "moved.glb").err, "_stretch_");
    assert_int_equal(count_in(run_json("metadata", "moved.glb"), "clips"), 0);
}

static void answer(const char *text) {
    require(freopen(scratch_text("answer", text), "r", stdin));
}

static void deleting_asks_first(void **state) {
    (void)state;
    answer("");
    assert_contains(run_expecting(1, "metadata", "all", "--delete").err, "6 clips for good?");
    answer("no\n");
    run_expecting(1, "metadata", "all", "--delete");
    assert_all_listed(true);
    answer("y\n");
    run_well("metadata", "all", "--delete");
    assert_int_equal(count_in(run_json("metadata", "all"), "clips"), 0);
    assert_all_play_as("plain.glb");
}

static void a_file_beside_follows_its_clip(void **state) {
    (void)state;
    require(mkdir(scratch_path("some"), 0777) == 0);
    run_well("convert", "long.glb", "some/gone.bvh");
    run_well("convert", "long.glb", "some/kept.bvh");
    assert_int_equal(unlink(scratch_path("some/gone.bvh")), 0);
    scratch_text("some/broken.clip.json", "{\"stretch_");
    outcome result = run_expecting(1, "metadata", "some", "--orphans", "--delete", "--yes");
    assert_contains(result.err, "broken.clip.json");
    assert_false(lb_file_exists(scratch_path("some/gone.bvh.stretch.json")));
    assert_int_equal(number_in(item_in(run_json("metadata", "some/kept.bvh"), "clips", 0), "joints"), 2);
    run_well("convert", "plain.glb", "some/kept.bvh");
    run_well("diff", "some/kept.bvh", "plain.glb", "--tolerance", "1mm");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_and_a_pack_keep_it), cmocka_unit_test(shown_it_is_listed_and_it_plays_the_same),
        cmocka_unit_test(retargeting_leaves_it_out),       cmocka_unit_test(deleting_asks_first),
        cmocka_unit_test(a_file_beside_follows_its_clip),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
