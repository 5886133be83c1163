#include "support/check.h"
#include "viewport/lens.h"

#include <glib.h>

#define ROUNDS 200

static GRand *dice;

static double roll(double low, double high) {
    return g_rand_double_range(dice, low, high);
}

// Far from the origin, where floats alone would not do.
static st_lens roll_lens(void) {
    return (st_lens){
        {{roll(-1e6, 1e6), roll(-5, 5), roll(-1e6, 1e6)}, roll(-3, 3), roll(-1.57, 1.57), roll(1, 20), 0.25},
        roll(300, 1900),
        roll(200, 1000)};
}

static lb_place at_target_depth(const st_lens *lens, double x, double y) {
    lb_place eye;
    lb_vec3 way;
    st_lens_ray(lens, x, y, &eye, &way);
    double slant = -lb_vec3_dot(way, lb_axes_at(lens->camera.yaw, lens->camera.pitch).back);
    return lb_place_add(eye, (lb_place){way.x, way.y, way.z}, lens->camera.distance / slant);
}

static void a_known_view_has_known_pixels(void **state) {
    (void)state;
    // At the target it spans 2 m from top to bottom, in 400 pixels.
    const st_lens lens = {{{0, 1, 0}, .distance = 4, .spread = 0.25}, 600, 400};
    assert_vec3_near(st_lens_project(&lens, (lb_place){1, 1.5, 0}), 500, 100, 4, 1e-3);
    assert_vec3_near(st_lens_project(&lens, (lb_place){1, 1.5, -4}), 400, 150, 8, 1e-3);
    assert_near(st_lens_pixel_size(&lens, (lb_place){1, 1.5, -4}), 0.01, 1e-8);
}

static void a_ray_goes_through_its_pixel(void **state) {
    (void)state;
    for (int i = 0; i < ROUNDS; i++) {
        st_lens lens = roll_lens();
        double x = roll(0, lens.width), y = roll(0, lens.height);
        assert_vec3_near(st_lens_project(&lens, at_target_depth(&lens, x, y)), x, y, lens.camera.distance, 0.01);
    }
}

static void panning_and_zooming_keep_a_point_under_the_pointer(void **state) {
    (void)state;
    for (int i = 0; i < ROUNDS; i++) {
        st_lens lens = roll_lens();
        double x = roll(0, lens.width), y = roll(0, lens.height), right = roll(-99, 99), down = roll(-99, 99);
        double distance = lens.camera.distance, factor = roll(0.5, 2);
        lb_place held = at_target_depth(&lens, x, y);
        st_lens_pan(&lens, right, down);
        st_lens_zoom(&lens, factor, x + right, y + down);
        assert_vec3_near(st_lens_project(&lens, held), x + right, y + down, distance * factor, 0.02);
    }
}

static void framing_fills_the_view_and_leaves_nothing_out(void **state) {
    (void)state;
    for (int i = 0; i < ROUNDS; i++) {
        st_lens lens = roll_lens();
        lb_place places[20] = {{NAN, 0, 0}};
        for (size_t p = 1; p < G_N_ELEMENTS(places); p++) {
            places[p] = (lb_place){100 + roll(-1, 1), roll(0, 2), roll(-1, 1)};
        }
        st_lens_frame(&lens, places, G_N_ELEMENTS(places), 0.1);
        double farthest = 0;
        for (size_t p = 1; p < G_N_ELEMENTS(places); p++) {
            lb_vec3 at = st_lens_project(&lens, places[p]);
            farthest = fmax(farthest, fmax(fabs(at.x / lens.width - 0.5), fabs(at.y / lens.height - 0.5)));
        }
        assert_near(farthest, 0.4, 0.05);
    }
}

int main(void) {
    dice = g_rand_new_with_seed(7);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_view_has_known_pixels),
        cmocka_unit_test(a_ray_goes_through_its_pixel),
        cmocka_unit_test(panning_and_zooming_keep_a_point_under_the_pointer),
        cmocka_unit_test(framing_fills_the_view_and_leaves_nothing_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
