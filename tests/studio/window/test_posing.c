// Posing with the mouse, judged by the saved file. From the front, the figure's plane maps evenly to pixels.
#include "studio/harness/studio.h"
#include "studio/posing_figure.h"

#include <glib.h>

static void open_figure(void) {
    require(g_file_set_contents(studio_path("figure.bvh"), posing_figure, -1, NULL));
    studio_start("figure.bvh");
    studio_wait_for("Viewport @ IK handle: Left arm");
    studio_key("1 Right Right");
}

static lb_vec3 saved_place(const char *name, double time) {
    lb_error error = {0};
    lb_document *document = NULL;
    require_success(lb_load_document(studio_path("figure.bvh"), NULL, &document, &error) == LB_OK, &error);
    const lb_vec3 place = place_in(document, name, time);
    lb_destroy_document(document);
    return place;
}

static double saved_duration(void) {
    lb_error error = {0};
    lb_document *document = NULL;
    require_success(lb_load_document(studio_path("figure.bvh"), NULL, &document, &error) == LB_OK, &error);
    const double duration = document->clips[0]->duration;
    lb_destroy_document(document);
    return duration;
}

static studio_point beside(studio_point point, double right, double up) {
    return (studio_point){point.x + (int)lround(right), point.y - (int)lround(up)};
}

static void an_arm_is_rotated_with_auto_key_and_undone(void **state) {
    (void)state;
    open_figure();
    studio_click("Auto-Key");
    studio_click("Snap Gizmos");
    studio_click("IK Handles");
    studio_click("Viewport @ Bone LeftArm");
    studio_key("r");
    const studio_point centre = studio_find("Viewport @ Scale evenly");
    studio_key("e");
    studio_drag(beside(centre, 51, 51), beside(centre, -51, 51));
    studio_save(studio_path("figure.bvh"));
    assert_vec3_near(saved_place("LeftHand", 0.2), 0.5, 1.7, 0, 1e-4);
    assert_vec3_near(saved_place("LeftForeArm", 0.2), 0.2, 1.7, 0, 1e-4);
    assert_vec3_near(saved_place("LeftHand", 0.1), 0.5, 1.1, 0, 1e-4);
    assert_vec3_near(saved_place("LeftHand", 0.3), 0.5, 1.1, 0, 1e-4);
    studio_key("ctrl+z");
    studio_save(studio_path("figure.bvh"));
    assert_vec3_near(saved_place("LeftHand", 0.2), 0.5, 1.1, 0, 1e-4);
}

static void a_hand_follows_its_ik_handle(void **state) {
    (void)state;
    open_figure();
    const studio_point hand = studio_find("Viewport @ IK handle: Left arm");
    const double metre = hand.x - studio_find("Viewport @ IK handle: Right arm").x;
    studio_move(hand);
    studio_press(1);
    studio_move(beside(hand, 0, -0.3 * metre));
    studio_key("Escape");
    studio_release(1);
    assert_false(studio_shows("Not keyed*"));
    studio_drag(hand, beside(hand, 0.2 * metre, 0.2 * metre));
    studio_wait_for("Not keyed*");
    studio_key("k");
    studio_wait_until_gone("Not keyed*");
    studio_save(studio_path("figure.bvh"));
    const lb_vec3 wrist = saved_place("LeftHand", 0.2);
    assert_vec3_near(wrist, 0.7, 1.3, 0, 2 / metre);
    assert_near(lb_vec3_distance(saved_place("LeftForeArm", 0.2), wrist), 0.3, 1e-4);
    assert_vec3_near(saved_place("LeftArm", 0.2), 0.2, 1.4, 0, 1e-4);
    assert_vec3_near(saved_place("LeftHand", 0.3), 0.5, 1.1, 0, 1e-4);
    assert_vec3_near(saved_place("RightHand", 0.2), -0.5, 1.1, 0, 1e-4);
}

static void the_hierarchy_and_the_viewport_share_one_choice(void **state) {
    (void)state;
    open_figure();
    studio_drag(studio_find("Viewport % 0.51 0.02"), studio_find("Viewport % 0.98 0.98"));
    studio_wait_for("Viewport @ Rotate about the view");
    studio_click_at(studio_find("Viewport % 0.05 0.9"), 1, 1);
    studio_wait_until_gone("Viewport @ Rotate about the view");
    if (!studio_shows("Search Bones")) {
        studio_click("Bones Panel");
    }
    studio_click("Fold Spine");
    studio_wait_until_gone("Hierarchy > Chest");
    studio_click("Viewport @ Bone RightForeArm");
    studio_wait_for("Hierarchy > RightForeArm");
    studio_wait_for("Transform of RightForeArm");
    studio_fill("Search Bones", "FORE left");
    studio_wait_for("Transform of LeftForeArm");
    studio_click("Transform");
    studio_fill("Rotation Z", "90");
    studio_key("Escape k");
    studio_save(studio_path("figure.bvh"));
    assert_vec3_near(saved_place("LeftHand", 0.2), 0.8, 1.4, 0, 1e-4);
    assert_string_equal(studio_unlabelled(), "");
}

static void a_pose_past_the_end_is_keyed_on_quitting_and_lengthens_the_clip(void **state) {
    (void)state;
    open_figure();
    studio_key("End shift+Right");
    if (!studio_shows("Search Bones")) {
        studio_click("Bones Panel");
    }
    studio_fill("Search Bones", "FORE left");
    studio_click("Transform");
    studio_fill("Rotation Z", "90");
    studio_key("Escape ctrl+s");
    studio_wait_for("*The unkeyed pose is not in it*");
    const double end = saved_duration();
    studio_key("ctrl+q");
    studio_click("Key and Save");
    studio_wait_for_exit();
    assert_near(saved_duration(), end + 1, 1e-4);
    assert_vec3_near(saved_place("LeftHand", end), 0.5, 1.1, 0, 1e-4);
    assert_vec3_near(saved_place("LeftHand", end + 1), 0.8, 1.4, 0, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_pose_past_the_end_is_keyed_on_quitting_and_lengthens_the_clip),
        studio_test(an_arm_is_rotated_with_auto_key_and_undone),
        studio_test(a_hand_follows_its_ik_handle),
        studio_test(the_hierarchy_and_the_viewport_share_one_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
