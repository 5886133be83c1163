#include "studio/harness/takes.h"

static void settings_reach_the_file(void **state) {
    (void)state;
    const char *path = write_take("take.glb");
    studio_start(path);
    studio_panel("Clip");
    studio_fill("Name", "<b>Run</b> & *go*");
    studio_click("Looping");
    studio_click("Turn about Y");
    studio_click("Travel along Z");
    studio_fill("Error bound", "2mm");

    const lb_doc_clip *clip = save_and_read(path)->clips[0];
    const lb_root_motion *root = &clip->settings.root_motion;
    assert_string_equal(clip->name, "<b>Run</b> & *go*");
    assert_true(clip->settings.looping && clip->settings.has_error);
    assert_near(clip->settings.error, 0.002, 1e-9);
    assert_true(!root->x && !root->y && root->z && root->yaw);
}

static void clips_are_duplicated_pasted_and_deleted(void **state) {
    (void)state;
    const char *path = write_take("take.glb");
    studio_start(path);
    studio_panel("Clip");
    studio_click("Duplicate Clip");
    studio_wait_for_value("Current clip", "take Copy");
    studio_click("Copy Clip");
    studio_click("Paste as Clip");
    studio_wait_for_value("Current clip", "take Copy 2");
    studio_choose("Current clip", "take");
    studio_click("Delete Clip…");
    studio_click("Cancel");
    studio_wait_for_value("Current clip", "take");
    studio_click("Delete Clip…");
    studio_click("Delete");

    const lb_document *saved = save_and_read(path);
    assert_int_equal(saved->clip_count, 2);
    assert_string_equal(saved->clips[0]->name, "take Copy");
    assert_string_equal(saved->clips[1]->name, "take Copy 2");
}

static void a_pose_is_exported_and_the_document_stays(void **state) {
    (void)state;
    studio_start(write_take("take.glb"));
    studio_panel("Clip");
    studio_key("End");
    studio_click("Export Pose…");
    studio_give_path(studio_path("pose.glb"));
    studio_wait_for_file(studio_path("pose.glb"));

    const lb_document *pose = read_back(studio_path("pose.glb"));
    assert_int_equal(pose->clip_count, 1);
    assert_near(pose->clips[0]->duration, 0, 0);
    assert_vec3_near(hips_at_frame(pose, 0), 0.6, 1, 0, 1e-5);
    studio_key("ctrl+q");
    studio_wait_for_exit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(settings_reach_the_file),
        studio_test(clips_are_duplicated_pasted_and_deleted),
        studio_test(a_pose_is_exported_and_the_document_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
