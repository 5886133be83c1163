#include "author/difference.h"
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/made_parts.h"

static void close_pack(void *pack) {
    lb_close_pack(pack);
}

// A root with a tip 1 m along Y. The curve is the X of the root's property.
static lb_motion motion_of(const char *tip, const char *property, const lb_curve *curve, double duration) {
    lb_model *model = made_model(lasting_arena(), (const char *[]){"Root", tip}, (int32_t[]){-1, 0}, 2, NULL);
    model->nodes[1].rest.translation.y = 1;
    lb_error error = {0};
    require_success(lb_model_finish(model, &error), &error);
    lb_pack *pack = NULL;
    require_success(
        lb_view_document(made_document(model, "Root", property, curve, duration), NULL, NULL, &pack, &error) == LB_OK,
        &error);
    require(lb_arena_defer(lasting_arena(), close_pack, pack, NULL));
    return (lb_motion){lb_pack_skeleton(pack), .clip = lb_pack_clip(pack, 0)};
}

static lb_difference compare(lb_motion a, lb_motion b) {
    lb_error error = {0};
    lb_difference difference;
    require_success(lb_compare_motions(&a, &b, &(lb_context){.error = &error}, &difference), &error);
    return difference;
}

static void a_slide_differs_by_its_distance_over_the_longer_clip(void **state) {
    (void)state;
    lb_motion still = motion_of("Tip", LB_TRANSLATION, made_ramp(0, 0, 1), 1);
    lb_motion slide = motion_of("rig:Tip", LB_TRANSLATION, made_ramp(0, 0.5, 2), 2);
    assert_near(compare(slide, slide).largest, 0, 0);
    lb_difference difference = compare(still, slide);
    assert_near(difference.largest, 0.5, 1e-6);
    assert_near(difference.mean, 0.25, 1e-6);
    assert_near(difference.time, 2, 0);
    assert_int_equal(difference.matched_count, 2);
    assert_int_equal(difference.sample_count, 2 * 30 * 4 + 1);
}

static void a_turn_between_frames_differs_by_the_chord_beyond_the_tip(void **state) {
    (void)state;
    const lb_key keys[] = {plain_key(0, 0, LB_SEGMENT_LINEAR), plain_key(1.0 / 60, 0.5, LB_SEGMENT_LINEAR),
                           plain_key(1.0 / 30, 0, LB_SEGMENT_LINEAR)};
    lb_motion twitch = motion_of("Tip", LB_ROTATION, made_curve(keys, 3, LB_EXTRAPOLATE_HOLD), 1);
    lb_difference difference = compare(twitch, (lb_motion){.skeleton = twitch.skeleton});
    assert_near(difference.largest, 2 * sin(0.25) * 1.03, 1e-5);
    assert_near(difference.time, 1.0 / 60, 1e-12);
    assert_int_equal(difference.joint, 1);
}

static bool compare_strangers(const lb_allocator *allocator, void *user, lb_error *error) {
    const lb_motion *motions = user;
    lb_difference difference;
    if (!lb_compare_motions(&motions[0], &motions[1], &(lb_context){.allocator = *allocator, .error = error},
                            &difference)) {
        return false;
    }
    assert_true(difference.matched_count == 1 && difference.unmatched_counts[0] == 1 &&
                difference.unmatched_counts[1] == 1);
    assert_true(difference.first_unmatched[0] == 1 && difference.first_unmatched[1] == 1);
    return true;
}

static void joints_with_no_partner_are_counted(void **state) {
    (void)state;
    lb_motion motions[] = {motion_of("Tip", LB_SCALE, made_ramp(1, 2, 1), 1),
                           motion_of("Tail", LB_SCALE, made_ramp(1, 2, 1), 1)};
    fail_each_allocation(compare_strangers, motions);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slide_differs_by_its_distance_over_the_longer_clip),
        cmocka_unit_test(a_turn_between_frames_differs_by_the_chord_beyond_the_tip),
        cmocka_unit_test(joints_with_no_partner_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
