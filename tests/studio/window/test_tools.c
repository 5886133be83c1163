// The Tools and Problems panels and the settings window, from the mouse to the saved file.
#include "studio/harness/studio.h"
#include "studio/spiked_clip.h"

#include <glib.h>

#define STATUS "What the tool would do*"
#define TAKE "spiked.glb"

static void start(void) {
    lb_error error;
    require_success(lb_save_document(spiked_document(), studio_path(TAKE), NULL, &error) == LB_OK, &error);
    studio_start(TAKE);
}

static double saved_off_course(int frame) {
    studio_save(studio_path(TAKE));
    lb_error error;
    lb_document *document;
    require_success(lb_load_document(studio_path(TAKE), NULL, &document, &error) == LB_OK, &error);
    double distance = off_course(document, frame);
    lb_destroy_document(document);
    return distance;
}

static void a_cancelled_tool_changes_nothing_and_an_applied_one_is_saved(void **state G_GNUC_UNUSED) {
    start();
    studio_panel("Tools");
    studio_click("Reduce");
    studio_wait_for_value(STATUS, "*Keys: *");
    studio_click("Cancel");
    studio_click("Smooth");
    studio_choose("Filter", "Average");
    studio_fill("Window", "4");
    studio_wait_for_value(STATUS, "*odd*");
    studio_fill("Window", "3");
    assert_string_equal(studio_unlabelled(), "");
    studio_click("Apply");
    assert_near(saved_off_course(SPIKE_FRAME + 1), SPIKE_HEIGHT / 3, 1e-5);
    studio_run("Operation: Offset Curves…");
    studio_wait_for_value(STATUS, "Fill in “By”.");
    studio_click("By");
    studio_type("25cm,0,0");
    studio_key("ctrl+Return");
    assert_near(saved_off_course(0), 0.25, 1e-5);
}

static void a_problem_is_found_and_fixed(void **state G_GNUC_UNUSED) {
    start();
    studio_panel("Problems");
    studio_click("Fix Spike: Hips");
    studio_wait_for("No problems");
    studio_key("ctrl+z");
    studio_wait_for("1 problem");
    studio_click("Fix All");
    studio_wait_for("No problems");
    assert_near(saved_off_course(SPIKE_FRAME), 0, 1e-4);
}

static void a_setting_acts_at_once_and_outlasts_the_run(void **state G_GNUC_UNUSED) {
    start();
    studio_panel("Problems");
    studio_key("ctrl+comma");
    studio_click("Timeline and Playback");
    studio_choose("Time format", "Seconds");
    assert_string_equal(studio_unlabelled(), "");
    studio_key("Escape");
    studio_wait_until_gone("Time format");
    studio_wait_for("Findings > 0.6*s · 30 cm");
    studio_click("Spike: Hips");
    studio_key("ctrl+q");
    studio_wait_for_exit();
    studio_start(TAKE);
    studio_key("ctrl+comma");
    studio_click("Timeline and Playback");
    assert_string_equal(studio_value("Time format"), "Seconds");
}

static void a_new_clip_has_the_default_frame_rate(void **state G_GNUC_UNUSED) {
    start();
    studio_key("ctrl+comma");
    studio_fill("Default frame rate", "24");
    studio_key("Escape");
    studio_wait_until_gone("Default frame rate");
    studio_run("New Clip");
    studio_panel("Clip");
    studio_wait_for_value("Frame rate", "24 Hz");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_cancelled_tool_changes_nothing_and_an_applied_one_is_saved),
        studio_test(a_problem_is_found_and_fixed),
        studio_test(a_setting_acts_at_once_and_outlasts_the_run),
        studio_test(a_new_clip_has_the_default_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
