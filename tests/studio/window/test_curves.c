// The curve view and its two panels, used with the mouse.
#include "author/document.h"
#include "studio/curve_clip.h"
#include "studio/harness/studio.h"

#include <glib.h>
#include <math.h>

#define DEGREE (G_PI / 180)

static void start(void) {
    require(g_file_set_contents(studio_path("bend.clip.json"), curve_clip, -1, NULL));
    studio_start("bend.clip.json");
    studio_key("g");
}

static lb_document *saved(void) {
    lb_document *document = NULL;
    lb_error error = {0};
    studio_save(studio_path("bend.clip.json"));
    require_success(lb_load_document(studio_path("bend.clip.json"), NULL, &document, &error) == LB_OK, &error);
    return document;
}

static void a_dragged_tangent_is_saved(void **state) {
    (void)state;
    start();
    studio_click_at(studio_find("Curve view @ Arm rotation.x: click*"), 1, 2);
    const studio_point first = studio_find("Curve view @ Key of Arm rotation.x at 0f*");
    const studio_point last = studio_find("Curve view @ Key of Arm rotation.x at 20f*");
    studio_click("Curve view @ Key of Arm rotation.x at 10f*");

    // The key at 1 s and 40 degrees aims at the one at 2 s and 90 degrees.
    studio_drag(studio_find("Curve view @ Out tangent of Arm rotation.x*"), last);
    lb_document *document = saved();
    lb_key_shape shape = lb_curve_key(document->clips[0]->tracks[SWING_TRACK].curves[0], 1).shape;
    assert_near(shape.out_slope, 50 * DEGREE, 2 * DEGREE);
    assert_true(shape.in_slope == shape.out_slope && !shape.broken);
    const float out_slope = shape.out_slope;
    lb_destroy_document(document);

    // The other handle alone aims at the start.
    studio_move(studio_find("Curve view @ In tangent of Arm rotation.x*"));
    studio_hold("shift", true);
    studio_press(1);
    studio_move(first);
    studio_release(1);
    studio_hold("shift", false);
    document = saved();
    const lb_curve *curve = document->clips[0]->tracks[SWING_TRACK].curves[0];
    shape = lb_curve_key(curve, 1).shape;
    assert_near(shape.in_slope, 40 * DEGREE, 2 * DEGREE);
    assert_near(shape.out_slope, out_slope, 1e-6);
    // Halfway along a cubic of one second: the mean of its ends, and an eighth of the slopes' difference.
    assert_near(lb_curve_evaluate(curve, 1.5), (65 + 50.0 / 8) * DEGREE, 0.3 * DEGREE);
    assert_true(shape.broken);
    lb_destroy_document(document);
}

static void the_menu_and_the_panels_change_keys(void **state) {
    (void)state;
    start();
    studio_click_at(studio_find("Curve view @ Key of Arm rotation.x at 10f*"), 3, 1);
    studio_click("Auto Tangents");
    studio_click("Key Panel");
    studio_fill("Value", "12.5");
    studio_click("Curves Panel");
    studio_fill("Search Curves", "sprite");
    studio_click("Curve List > Head sprite");
    studio_click("Key List > calm");
    studio_click("Pick Reference");
    studio_click("Names > <grin> & co");
    studio_wait_until_gone("Key List > calm");
    assert_string_equal(studio_unlabelled(), "");

    lb_document *document = saved();
    const lb_track *tracks = document->clips[0]->tracks;
    const lb_key key = lb_curve_key(tracks[SWING_TRACK].curves[0], 1);
    assert_near(key.value, 12.5 * DEGREE, 1e-6);
    assert_near(key.shape.out_slope, 45 * DEGREE, 1e-6);
    assert_string_equal(tracks[SPRITE_TRACK].references[(int)lb_curve_key(tracks[SPRITE_TRACK].curves[0], 0).value],
                        "<grin> & co");
    lb_destroy_document(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {studio_test(a_dragged_tangent_is_saved),
                                       studio_test(the_menu_and_the_panels_change_keys)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
