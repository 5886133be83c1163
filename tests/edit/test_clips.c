#include "author/edit/change.h"
#include "support/editing.h"
#include "support/files.h"
#include "support/random_motion.h"
#include "support/random_rig.h"

static lb_document *three_clips(double bone_length) {
    lb_document *document =
        make_rig((rig_recipe){.seed = 1, .joint_count = 4, .bone_length = bone_length, .vertex_count = 9});
    for (uint64_t seed = 0; seed < 3; seed++) {
        add_motion(document, (motion_recipe){.seed = seed, .duration = 1, .swing = 0.5, .travel = 1, .key_count = 31});
    }
    return document;
}

static void clips_are_duplicated_renamed_replaced_and_deleted(void **state) {
    (void)state;
    lb_document *document = three_clips(0);
    lb_editor *editor = editor_of(document);
    apply(editor, "duplicate --name twin");
    assert_edit_refused(editor, "rename-clip --name clip1", "already");
    apply(editor, "rename-clip --name other");
    apply(editor, "replace --from #clip2");
    assert_string_equal(edited_clip(editor)->name, "other");
    assert_ptr_equal(edited_clip(editor)->tracks[0].curves[0], document->clips[2]->tracks[0].curves[0]);
    apply(editor, "copy");
    for (int i = 0; i < 4; i++) {
        apply(editor, "delete-clip");
    }
    assert_edit_refused(editor, "reverse", "no clip");
    apply(editor, "paste-new");
    assert_string_equal(edited_clip(editor)->name, "other");
    apply(editor, "paste-new");
    assert_string_equal(edited_clip(editor)->name, "other_2");
    while (lb_editor_undo(editor, NULL) == LB_OK) {
    }
    assert_true(lb_documents_equal(lb_editor_document(editor), document));
    lb_destroy_editor(editor);
    lb_destroy_document(document);
}

static void a_new_clip_counts_frames_at_its_own_rate(void **state) {
    (void)state;
    lb_document *document = three_clips(0);
    lb_editor *editor = editor_of(document);
    assert_edit_refused(editor, "new-clip --name clip1", "already");
    assert_edit_refused(editor, "new-clip --name short --duration -1", "duration");
    for (int i = 0; i < 3; i++) {
        apply(editor, "delete-clip");
    }
    apply(editor, "new-clip --name nod --duration 36f --rate 24");
    assert_near(edited_clip(editor)->duration, 1.5, 0);
    assert_near(edited_clip(editor)->frame_rate, 24, 0);
    assert_int_equal(edited_clip(editor)->track_count, 0);
    lb_destroy_editor(editor);
    lb_destroy_document(document);
}

static void settings_change_only_where_given(void **state) {
    (void)state;
    lb_document *document = three_clips(0);
    lb_editor *editor = editor_of(document);
    apply(editor, "set-clip --looping --root-motion xz --error 2mm");
    apply(editor, "set-clip --root-joint joint0");
    const lb_clip_settings *settings = &edited_clip(editor)->settings;
    assert_true(settings->looping && settings->root_motion.x && !settings->root_motion.y && settings->root_motion.z);
    assert_true(settings->has_error && settings->error == 0.002);
    assert_string_equal(settings->root_motion.joint, "stage/joint0");
    apply(editor, "set-clip --pack-error --root-motion none");
    settings = &edited_clip(editor)->settings;
    assert_true(settings->looping && !settings->has_error && !settings->root_motion.x);
    assert_edit_refused(editor, "set-clip --root-motion up", "x, y and z");
    assert_edit_refused(editor, "set-clip", "--looping");
    lb_destroy_editor(editor);
    lb_destroy_document(document);
}

static void an_exported_pose_is_the_moment_alone(void **state) {
    (void)state;
    lb_document *document = varied_document(2);
    lb_editor *editor = editor_of(document);
    for (int32_t clip = 0; clip < document->clip_count; clip++) {
        lb_editor_set_clip(editor, clip);
        apply(editor, "export-pose --at 0.77 --name pose%d", clip);
        const lb_doc_clip *pose = edited_clip(editor);
        assert_true(pose->duration == 0 && pose->event_count == 0 &&
                    lb_curve_key_count(pose->tracks[0].curves[0]) == 1);
        assert_near(clip_gap(document->model, pose, 0, document->clips[clip], 0.77), 0, 1e-5);
    }
    lb_destroy_editor(editor);
    lb_destroy_document(document);
}

static lb_result load_giant(void *user, const char *reference, lb_document **document, lb_error *error) {
    (void)user, (void)reference, (void)error;
    *document = three_clips(0.3);
    return LB_OK;
}

static void a_clip_of_a_larger_model_is_fitted_to_this_one(void **state) {
    (void)state;
    lb_document *document = three_clips(0.15);
    lb_editor_def def = lb_default_editor_def();
    def.loader.load = load_giant;
    lb_editor *editor;
    require(lb_create_editor(document, &def, &editor, NULL) == LB_OK);
    apply(editor, "paste-new --from giant.glb --name step");
    // Both go one unit along X, which on a model of half the size is half as far.
    const lb_curve *own = track_of(document->clips[0], "joint0", LB_TRANSLATION)->curves[0];
    const lb_curve *fitted = track_of(edited_clip(editor), "joint0", LB_TRANSLATION)->curves[0];
    assert_near(lb_curve_evaluate(fitted, 1) - lb_curve_evaluate(fitted, 0),
                (lb_curve_evaluate(own, 1) - lb_curve_evaluate(own, 0)) / 2, 0.05);
    lb_destroy_editor(editor);
    lb_destroy_document(document);
}

static lb_document *saved_and_read(const lb_document *document, const char *name) {
    lb_document *read;
    require_success(lb_save_document(document, scratch_path(name), NULL, &heard.error) == LB_OK &&
                        lb_load_document(scratch_path(name), NULL, &read, &heard.error) == LB_OK,
                    &heard.error);
    return read;
}

static void expect_same_model(const lb_model *model, const lb_model *old, double tolerance) {
    require(model->node_count == old->node_count && model->mesh_count == old->mesh_count);
    for (int32_t i = 0; i < old->node_count; i++) {
        assert_string_equal(model->nodes[i].path, old->nodes[i].path);
        assert_near(lb_vec3_distance(model->nodes[i].rest.translation, old->nodes[i].rest.translation), 0, 1e-6);
        assert_rotation_near(model->nodes[i].rest.rotation, old->nodes[i].rest.rotation, 1e-6);
    }
    for (int32_t i = 0; i < old->mesh_count; i++) {
        const lb_mesh_part *part = model->meshes[i].parts, *old_part = old->meshes[i].parts;
        require(part->vertex_count == old_part->vertex_count &&
                model->meshes[i].morph_count == old->meshes[i].morph_count);
        for (int32_t v = 0; v < part->vertex_count; v++) {
            assert_near(lb_vec3_distance(part->positions[v], old_part->positions[v]), 0, tolerance);
        }
    }
}

static void editing_one_clip_of_a_file_leaves_the_rest(void **state) {
    (void)state;
    lb_document *made = three_clips(0);
    for (int i = 0; i < 2; i++) {
        lb_document *before = saved_and_read(made, i ? "hero.fbx" : "hero.glb");
        lb_editor *editor = editor_of(before);
        lb_editor_set_clip(editor, 1);
        apply(editor, "cut --start 0.2 --end 0.7 --ripple");
        lb_document *after = saved_and_read(lb_editor_document(editor), i ? "hero.fbx" : "hero.glb");
        require(after->clip_count == 3);
        assert_near(after->clips[1]->duration, 0.5, 1e-6);
        // An FBX is written anew, in other units, which may round a float.
        expect_same_model(after->model, before->model, i ? 1e-7 : 0);
        for (int32_t clip = 0; clip < 3; clip += 2) {
            const lb_doc_clip *kept = after->clips[clip], *old = before->clips[clip];
            assert_string_equal(kept->name, old->name);
            assert_true(kept->duration == old->duration && kept->track_count == old->track_count);
            assert_true(lb_field_equal(lb_table_find(&lb_clip_table, "events"), kept, old));
            for (int step = 0; step <= 70; step++) {
                assert_near(clip_gap(before->model, kept, step / 70.0, old, step / 70.0), 0, 1e-6);
            }
        }
        lb_destroy_document(after);
        lb_destroy_editor(editor);
        lb_destroy_document(before);
    }
    lb_destroy_document(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_are_duplicated_renamed_replaced_and_deleted),
        cmocka_unit_test(a_new_clip_counts_frames_at_its_own_rate),
        cmocka_unit_test(settings_change_only_where_given),
        cmocka_unit_test(an_exported_pose_is_the_moment_alone),
        cmocka_unit_test(a_clip_of_a_larger_model_is_fitted_to_this_one),
        cmocka_unit_test(editing_one_clip_of_a_file_leaves_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
