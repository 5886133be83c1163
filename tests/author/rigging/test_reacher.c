// Posing chains by their ends. What is expected comes from geometry.
#include "author/local_motion.h"
#include "author/rigging/reacher.h"
#include "support/check.h"
#include "support/people.h"

static lb_error error;

static lb_reacher *reacher_of(const lb_model *model, const lb_doc_rig *rig) {
    lb_reacher *reacher = lb_make_reacher(model, rig, lasting_arena(), &error);
    require_success(reacher, &error);
    lb_begin_reach(reacher);
    return reacher;
}

static lb_vec3 place_of(const lb_reacher *reacher, int32_t node) {
    return lb_matrix_column(&reacher->poser->worlds[node], 3);
}

static void rest(lb_reacher *reacher) {
    for (int32_t i = 0; i < reacher->model->node_count; i++) {
        reacher->poser->locals[i] = reacher->model->nodes[i].rest;
    }
    lb_begin_reach(reacher);
}

static void reach(lb_reacher *reacher, int32_t chain, lb_reach_goal goal) {
    require_success(lb_reach_for(reacher, chain, &goal, &error), &error);
}

// Five joints a metre apart along X, all of one name but for the second skeleton's.
static const lb_model *rod(bool has_names) {
    static const char *const same[] = {"a", "a", "a", "a", "a"}, *const own[] = {"a", "b", "c", "d", "e"};
    lb_model *model = made_model(lasting_arena(), has_names ? own : same, (int32_t[]){-1, 0, 1, 2, 3}, 5, &error);
    require_success(model, &error);
    for (int i = 1; i < 5; i++) {
        model->nodes[i].rest.translation.x = 1;
    }
    require_success(lb_model_finish(model, &error), &error);
    return model;
}

static void limbs_meet_their_targets_whatever_the_build(void **state) {
    (void)state;
    dice d = {7};
    for (int round = 0; round < 8; round++) {
        person body = made_person((person_def){NAMES_MIXAMO, 3, round % 4 == 3 ? 0.01f : 1, round & 1, round & 2,
                                               .bend = roll(&d, 0, 0.6), .axes = &d});
        lb_reacher *reacher = reacher_of(body.model, NULL);
        assert_int_equal(reacher->chain_count, 4);
        for (int32_t i = 0; i < 4; i++) {
            rest(reacher);
            const lb_reach_chain *chain = &reacher->chains[i];
            const lb_vec3 start = place_of(reacher, chain->start), end = place_of(reacher, chain->end);
            const float length = lb_vec3_distance(start, end);
            const float shin = lb_vec3_distance(place_of(reacher, chain->mid), end);
            const lb_quat was = lb_matrix_to_transform(&reacher->poser->worlds[chain->end]).rotation;
            const lb_vec3 way = lb_quat_rotate(roll_rotation(&d), (lb_vec3){0.7f * length, 0, 0});
            const lb_vec3 target = lb_vec3_add(start, way);
            reach(reacher, i, (lb_reach_goal){.position = target});
            assert_vec3_near(place_of(reacher, chain->end), target.x, target.y, target.z, 1e-3 * length);
            assert_near(lb_vec3_distance(place_of(reacher, chain->mid), target), shin, 1e-3 * length);
            assert_rotation_near(lb_matrix_to_transform(&reacher->poser->worlds[chain->end]).rotation, was, 1e-3);
        }
    }
}

static void a_pole_turns_the_elbow_and_is_found_again(void **state) {
    (void)state;
    lb_reacher *reacher = reacher_of(rod(false), NULL);
    require_success(lb_add_reach_chain(reacher, 0, 2, "arm", &error), &error);
    int32_t chain = lb_reach_chain_ending_at(reacher, 2);
    reach(reacher, chain, (lb_reach_goal){.position = {1.2f, 0, 0}, .pole = {0, 5, 0}, .has_pole = true});
    assert_vec3_near(place_of(reacher, 1), 0.6, 0.8, 0, 1e-4);
    lb_vec3 pole;
    require_success(lb_find_pole(reacher, chain, &pole, &error), &error);
    assert_vec3_near(pole, 0.6, 2, 0, 1e-3);
    assert_vec3_near(place_of(reacher, 2), 1.2, 0, 0, 1e-4);
}

static void stretch_and_blend_follow_the_settings(void **state) {
    (void)state;
    lb_reacher *reacher = reacher_of(rod(false), NULL);
    require_success(lb_add_reach_chain(reacher, 0, 2, "arm", &error), &error);
    int32_t chain = lb_reach_chain_ending_at(reacher, 2);
    lb_reach_settings *settings = &reacher->chains[chain].settings;
    settings->max_stretch = 1.5f;
    for (int scales = 0; scales < 2; scales++) {
        rest(reacher);
        settings->scale_bones = scales;
        reach(reacher, chain, (lb_reach_goal){.position = {0, 9, 0}});
        assert_vec3_near(place_of(reacher, 2), 0, 3, 0, 2e-3);
        assert_near(reacher->poser->locals[0].scale.x, scales ? 1.5 : 1, 1e-4);
    }
    rest(reacher);
    *settings = (lb_reach_settings){.blend = 0.5f, .max_stretch = 1};
    reach(reacher, chain, (lb_reach_goal){.position = {0, 9, 0}});
    assert_vec3_near(place_of(reacher, 2), sqrt(2), sqrt(2), 0, 2e-3);
}

static void a_long_chain_reaches_and_a_backward_one_is_refused(void **state) {
    (void)state;
    lb_reacher *reacher = reacher_of(rod(false), NULL);
    assert_false(lb_add_reach_chain(reacher, 3, 1, "back", &(lb_error){0}));
    require_success(lb_add_reach_chain(reacher, 0, 4, "tail", &error), &error);
    reach(reacher, lb_reach_chain_ending_at(reacher, 4), (lb_reach_goal){.position = {2, 2, 1}});
    assert_vec3_near(place_of(reacher, 4), 2, 2, 1, 1e-3);
}

static void a_rig_gives_its_chains_or_names_what_is_missing(void **state) {
    (void)state;
    lb_doc_constraint constraint;
    lb_table_init(&lb_doc_constraint_table, &constraint);
    constraint.def.name = "arm";
    constraint.has_two_bone = true;
    constraint.two_bone.start = "b";
    constraint.two_bone.mid = "c";
    constraint.two_bone.end = "d";
    constraint.two_bone.max_stretch = 2;
    const lb_doc_rig rig = {.name = "rig", .constraints = &constraint, .constraint_count = 1};
    lb_reacher *reacher = reacher_of(rod(true), &rig);
    assert_int_equal(reacher->chain_count, 1);
    reach(reacher, 0, (lb_reach_goal){.position = {1, 3, 0}});
    assert_vec3_near(place_of(reacher, 3), 1, 3, 0, 2e-3);
    constraint.two_bone.end = "paw";
    lb_error failure = {0};
    assert_null(lb_make_reacher(rod(true), &rig, lasting_arena(), &failure));
    assert_contains(failure.message, "paw");
}

static void a_motion_is_the_same_under_any_even_parent(void **state) {
    (void)state;
    dice d = {3};
    for (int round = 0; round < 100; round++) {
        const float size = (float)roll(&d, 0.1, 3);
        const lb_transform above = {roll_vec3(&d, -1, 1), roll_rotation(&d), {round & 1 ? -size : size, size, size}};
        const lb_transform local = {roll_vec3(&d, -1, 1), roll_rotation(&d), {1, 1, 1}};
        const lb_quat turn = roll_rotation(&d);
        const lb_vec3 shift = roll_vec3(&d, -1, 1), point = roll_vec3(&d, -1, 1);
        const lb_matrix parent = lb_matrix_from_transform(&above), before = lb_matrix_from_transform(&local);
        const lb_transform moved = lb_move_under(&parent, local, turn, shift);
        const lb_matrix after = lb_matrix_from_transform(&moved);
        const lb_matrix was = lb_matrix_multiply(&parent, &before), now = lb_matrix_multiply(&parent, &after);
        const lb_vec3 expected = lb_vec3_add(lb_vec3_add(lb_matrix_column(&was, 3), shift),
                                             lb_quat_rotate(turn, lb_matrix_direction(&was, point)));
        assert_vec3_near(lb_matrix_point(&now, point), expected.x, expected.y, expected.z, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limbs_meet_their_targets_whatever_the_build),
        cmocka_unit_test(a_pole_turns_the_elbow_and_is_found_again),
        cmocka_unit_test(stretch_and_blend_follow_the_settings),
        cmocka_unit_test(a_long_chain_reaches_and_a_backward_one_is_refused),
        cmocka_unit_test(a_rig_gives_its_chains_or_names_what_is_missing),
        cmocka_unit_test(a_motion_is_the_same_under_any_even_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
