// The camera under real mouse and keys, as the compass and the bones show it.
#include "author/demo/demo.h"
#include "studio/harness/studio.h"

#define FRONT "Viewport @ Look from the front*"
#define BACK "Viewport @ Look from the back*"
#define LEFT "Viewport @ Look from the left*"
#define KNEE "Viewport @ Bone LeftLeg"
#define TOP "Viewport @ Look from the top*"

static void start_with_demo(const char *variable) {
    lb_error error;
    lb_document *demo = lb_create_demo(NULL, &error);
    require_success(demo && lb_save_document(demo, studio_path("demo.glb"), NULL, &error) == LB_OK, &error);
    lb_destroy_document(demo);
    studio_start_with(&(studio_options){.arguments = {"demo.glb"}, .environment = {variable}});
}

static void drag_with(int button, int right, int down) {
    studio_point from = studio_find("Viewport % 0.15 0.5");
    studio_move(from);
    studio_press(button);
    studio_move((studio_point){from.x + right, from.y + down});
    studio_release(button);
}

static void keys_the_compass_and_drags_turn_the_camera(void **state) {
    (void)state;
    start_with_demo(NULL);
    studio_wait_for(TOP);
    // From the front, +X is to the right of +Y; and from +X, +Z is to the left.
    studio_key("1");
    studio_point top = studio_find(TOP);
    assert_true(studio_find(LEFT).x > top.x + 20);
    studio_click(LEFT);
    assert_true(studio_find(FRONT).x < top.x - 20);
    // A quarter turn is 224 pixels, and the scene follows the pointer.
    drag_with(3, 112, 0);
    assert_near(studio_find(FRONT).x, top.x - 26 * 0.707, 4);
    studio_hold("alt", true);
    drag_with(1, 336, 0);
    studio_hold("alt", false);
    assert_near(studio_find(FRONT).x, top.x + 26, 4);
    assert_near(studio_find(BACK).x, top.x - 26, 4);
}

static void the_camera_pans_zooms_and_frames(void **state) {
    (void)state;
    start_with_demo(NULL);
    studio_wait_for(KNEE);
    studio_key("1 a");
    const studio_point knee = studio_find(KNEE), middle = studio_find("Viewport % 0.5 0.5");
    drag_with(2, 90, -40);
    studio_point moved = studio_find(KNEE);
    assert_near(moved.x - knee.x, 90, 8);
    assert_near(moved.y - knee.y, -40, 8);
    // Three notches bring it 1.15 cubed times as far from the pointer.
    studio_click_at(middle, 4, 3);
    assert_near(studio_find(KNEE).x - middle.x, 1.52 * (moved.x - middle.x), 10);
    studio_key("a");
    assert_near(studio_find(KNEE).x, knee.x, 2);
    studio_click(KNEE);
    studio_key("f");
    assert_near(studio_find(KNEE).x, middle.x, 60);
    assert_false(studio_shows("Viewport @ Bone Head"));
}

static void a_preview_model_comes_and_goes(void **state) {
    (void)state;
    start_with_demo(NULL);
    studio_click("View Panel");
    studio_click("Use Mannequin");
    studio_wait_for("Shown on the mannequin");
    studio_click("Use Own Model");
    studio_wait_for("Shown on its own model");
}

static void without_opengl_it_says_what_is_missing_and_goes_on(void **state) {
    (void)state;
    start_with_demo("MESA_GL_VERSION_OVERRIDE=2.1");
    studio_wait_for("The 3D view cannot be drawn*OpenGL 3.3*");
    studio_click("Onion Skins");
    studio_wait_for_value("Onion Skins", "on");
    studio_key("ctrl+q");
    studio_wait_for_exit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(keys_the_compass_and_drags_turn_the_camera),
        studio_test(the_camera_pans_zooms_and_frames),
        studio_test(a_preview_model_comes_and_goes),
        studio_test(without_opengl_it_says_what_is_missing_and_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
