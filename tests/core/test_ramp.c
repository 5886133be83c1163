#include "core/ramp.h"
#include "support/check.h"
#include "support/dice.h"

static void the_easings_have_their_formulas(void **state) {
    static const double at_a_quarter[] = {0.25, 0.0625, 0.4375, 0.125, 0.15625};
    static const double at_three_quarters[] = {0.75, 0.5625, 0.9375, 0.875, 0.84375};
    (void)state;
    for (lb_easing easing = LB_EASE_LINEAR; easing <= LB_EASE_SMOOTH; easing++) {
        assert_near(lb_ease(easing, 0.25f), at_a_quarter[easing], 0);
        assert_near(lb_ease(easing, 0.75f), at_three_quarters[easing], 0);
        assert_near(lb_ease(easing, -1), 0, 0);
        assert_near(lb_ease(easing, NAN), 0, 0);
        assert_near(lb_ease(easing, 2), 1, 0);
    }
}

static void a_ramp_holds_its_ends_and_steps_at_a_double_point(void **state) {
    (void)state;
    const lb_ramp_point points[] = {{0, 1, LB_EASE_IN}, {2, 5, 0}, {2, -1, 0}, {4, 0, 0}};
    const lb_ramp ramp = {points, 4};
    static const float cases[][2] = {{-1, 1}, {1, 2}, {2, -1}, {3, -0.5f}, {9, 0}};
    for (size_t i = 0; i < LB_COUNT_OF(cases); i++) {
        assert_near(lb_ramp_value(ramp, cases[i][0], 7), cases[i][1], 0);
    }
    assert_near(lb_ramp_value((lb_ramp){0}, 1, 7), 7, 0);
    lb_error error;
    assert_true(lb_ramp_check(ramp, &error));
    assert_false(lb_ramp_check((lb_ramp){(const lb_ramp_point[]){{1, 0, 0}, {0, 0, 0}}, 2}, &error));
    assert_contains(error.message, "/1/at");
}

static void a_trimmed_ramp_is_that_part_of_the_whole(void **state) {
    (void)state;
    dice d = {3};
    lb_arena *arena = lb_arena_create(NULL, NULL);
    for (int round = 0; round < 200; round++) {
        lb_ramp_point points[4];
        for (int i = 0; i < 4; i++) {
            points[i] = (lb_ramp_point){(float)(0.25 * i + roll(&d, 0, 0.2)), (float)roll(&d, 0, 1),
                                        (lb_easing)roll_index(&d, 5)};
        }
        lb_ramp whole = {points, 4}, part = whole;
        double start = roll(&d, -0.5, 0.8), length = roll(&d, 0.05, 1), share = roll(&d, 0, 1);
        require(lb_ramp_trim(&part, start, start + length, arena, NULL));
        assert_near(lb_ramp_value(part, (float)share, 0), lb_ramp_value(whole, (float)(start + share * length), 0),
                    1e-5);
    }
    lb_arena_release(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_easings_have_their_formulas),
        cmocka_unit_test(a_ramp_holds_its_ends_and_steps_at_a_double_point),
        cmocka_unit_test(a_trimmed_ramp_is_that_part_of_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
