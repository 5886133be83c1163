// Tangent handles, and changing one component of a quaternion.
#include "author/keying/handles.h"
#include "support/check.h"
#include "support/made_parts.h"

static void handles_follow_their_segments(void **state) {
    (void)state;
    lb_key keys[] = {plain_key(0, 1, LB_SEGMENT_LINEAR), plain_key(2, 5, LB_SEGMENT_WEIGHTED),
                     plain_key(3, 0, LB_SEGMENT_HOLD), plain_key(4, 0, LB_SEGMENT_LINEAR)};
    keys[1].shape.out_slope = -3;
    keys[1].shape.out_weight = 0.75f;
    const lb_keys *curve = lb_curve_keys(made_curve(keys, 4, LB_EXTRAPOLATE_HOLD));
    lb_handle handle;
    assert_false(lb_key_handle(curve, 0, false, &handle) || lb_key_handle(curve, 3, true, &handle));
    assert_false(lb_key_handle(curve, 2, true, &handle) || lb_key_handle(curve, 3, false, &handle));
    require(lb_key_handle(curve, 1, false, &handle));
    assert_true(handle.span == -2 && handle.slope == 2 && !handle.is_weighted);
    handle = lb_aim_handle(handle, -0.5, 2);
    assert_true(handle.slope == -4 && handle.weight == LB_NEUTRAL_WEIGHT);

    require(lb_key_handle(curve, 1, true, &handle));
    assert_true(handle.span == 1 && handle.slope == -3 && handle.weight == 0.75 && handle.is_weighted);
    assert_true(lb_aim_handle(handle, 0.25, 1).weight == 0.25 && lb_aim_handle(handle, 0.25, 1).slope == 4);
    assert_true(lb_aim_handle(handle, 2, 1).weight == 1 && lb_aim_handle(handle, 2, 1).slope == 0.5);
    handle = lb_aim_handle(handle, -1, 1);
    assert_true(handle.weight > 0 && handle.slope > 100 && isfinite(handle.slope));
}

static float component_of(lb_quat rotation, int32_t component) {
    return (const float[]){rotation.x, rotation.y, rotation.z, rotation.w}[component];
}

static void a_turn_gives_a_component_its_value_and_its_slope(void **state) {
    (void)state;
    dice d = {7};
    for (int round = 0; round < 200; round++) {
        const lb_quat from = round < 4 ? LB_QUAT_IDENTITY : roll_rotation(&d), to = roll_rotation(&d);
        const lb_curve *curves[4];
        for (int32_t c = 0; c < 4; c++) {
            curves[c] = made_ramp(component_of(from, c), component_of(to, c), 1);
        }
        const lb_track track = {.type = LB_TRACK_QUATERNION, .curves = curves, .curve_count = 4};
        const int32_t component = round % 4;
        const double value = roll(&d, -1, 1), slope = roll(&d, -2, 2), own = component_of(from, component);
        const lb_quat turn = lb_turn_to_component(&track, 0, component, value);
        assert_near(component_of(lb_quat_multiply(from, turn), component), value, 1e-5);
        // The least turn moves along one meridian of the sphere of quaternions.
        assert_near(turn.w, cos(asin(value) - asin(own)), 1e-4);

        const lb_vec3 rates = lb_turn_rates_for_slope(&track, 0, true, component, slope);
        const lb_quat change = lb_quat_multiply(from, (lb_quat){rates.x / 2, rates.y / 2, rates.z / 2, 0});
        assert_near(component_of(change, component), own == 1 ? 0 : slope, 1e-3);
    }
}

static void rates_of_turn_take_the_shorter_arc(void **state) {
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        const lb_curve *curves[] = {made_ramp(0, sign * sin(0.01), 0.1), made_ramp(0, 0, 0.1), made_ramp(0, 0, 0.1),
                                    made_ramp(1, sign * cos(0.01), 0.1)};
        const lb_track track = {.type = LB_TRACK_QUATERNION, .curves = curves, .curve_count = 4};
        assert_vec3_near(lb_key_turn_rates(&track, 0, true), 0.2, 0, 0, 1e-4);
        assert_vec3_near(lb_key_turn_rates(&track, 0.1, false), 0.2, 0, 0, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(handles_follow_their_segments),
                                       cmocka_unit_test(rates_of_turn_take_the_shorter_arc),
                                       cmocka_unit_test(a_turn_gives_a_component_its_value_and_its_slope)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
