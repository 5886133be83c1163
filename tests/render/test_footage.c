// Framing footage, of two squares that move at even paces.
#include "core/matrix.h"
#include "core/trig.h"
#include "props.h"
#include "render/film/footage_framing.h"
#include "support/dice.h"

#define SECONDS 4

typedef struct pair {
    lb_player players[2];
    lb_place starts[2], velocities[2];
    lb_matrix model;
    lb_footage footage;
} pair;

static bool show(void *user, double time, lb_footage_view *view, lb_error *error) {
    (void)view;
    (void)error;
    pair *self = user;
    for (int i = 0; i < 2; i++) {
        self->players[i].origin = lb_place_add(self->starts[i], self->velocities[i], time);
    }
    return true;
}

static const lb_footage_framing *frame(pair *self, const prop *made, const lb_pack *pack, const lb_framing_def *def,
                                       int framed_count) {
    self->model = LB_MATRIX_IDENTITY;
    for (int i = 0; i < 2; i++) {
        self->players[i] = (lb_player){pack, i < framed_count, &self->model, .is_shown = true};
    }
    self->footage = (lb_footage){"pair", SECONDS, 60, self->players, 2, show, .user = self};
    lb_error error;
    const lb_footage_framing *framing =
        lb_frame_footage(made->arena, &self->footage, 0, SECONDS, def, &(lb_context){.error = &error});
    require_success(framing, &error);
    return framing;
}

// How far from the picture's centre the framed squares get, where 1 is the edge.
static double farthest_in_view(pair *self, const lb_footage_framing *framing, double aspect) {
    double farthest = 0, radius;
    for (int step = 0; step <= 97; step++) {
        double time = SECONDS * step / 97.0;
        show(self, time, NULL, NULL);
        lb_camera camera = lb_footage_camera(framing, time, &(lb_footage_view){0}, &radius);
        for (int corner = 0; corner < 8 && self->players[corner / 4].is_framed; corner++) {
            lb_vec3 offset = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0};
            lb_vec3 seen = lb_camera_project(&camera, aspect, lb_place_move(self->players[corner / 4].origin, offset));
            require(seen.z > 0);
            farthest = fmax(farthest, 2 * fmax(fabs(seen.x - 0.5), fabs(seen.y - 0.5)));
        }
    }
    return farthest;
}

static void those_that_are_framed_fill_the_view_and_stay_in_it(void **state) {
    (void)state;
    prop made = begin_prop(1);
    add_square(&made, 0);
    const lb_pack *pack = finish_prop(&made);
    dice d = {9};
    for (int round = 0; round < 40; round++) {
        pair two = {0};
        for (int i = 0; i < 2; i++) {
            two.starts[i] = (lb_place){roll(&d, -5, 5), 1, roll(&d, -5, 5)};
            two.velocities[i] = (lb_place){roll(&d, -9, 9), 0, roll(&d, -9, 9)};
        }
        lb_framing_def def = {.zoom = 1, .shows_meshes = true};
        def.yaw = roll(&d, -3, 3);
        def.pitch = roll(&d, 0, 1);
        def.aspect = roll(&d, 0.5, 2);
        const lb_footage_framing *framing = frame(&two, &made, pack, &def, 1 + round % 2);
        assert_near(farthest_in_view(&two, framing, def.aspect), 0.8, 0.15);
        assert_true(round % 2 || framing->camera.distance < 16);
    }
    lb_destroy_document(made.document);
}

static void a_view_replaces_the_parts_of_the_camera_that_it_has(void **state) {
    (void)state;
    prop made = begin_prop(1);
    add_square(&made, 0);
    pair two = {.starts = {{0, 1, 0}}};
    const lb_framing_def def = {.aspect = 1, .zoom = 1, .shows_meshes = true};
    const lb_footage_framing *framing = frame(&two, &made, finish_prop(&made), &def, 1);
    double radius;
    lb_footage_view view = {.position = {6, 9, 0}, .has_position = true};
    lb_camera camera = lb_footage_camera(framing, 1, &view, &radius);
    assert_vec3_near(lb_camera_project(&camera, 1, two.starts[0]), 0.5, 0.5, 10, 1e-4);

    // A quarter turn to the left looks along -X, and a right angle of view has its top at 45 degrees.
    view.rotation = lb_quat_from_axis_angle((lb_vec3){0, 1, 0}, LB_PI / 2);
    view.field_of_view = LB_PI / 2;
    view.has_rotation = view.has_field_of_view = true;
    camera = lb_footage_camera(framing, 1, &view, &radius);
    assert_vec3_near(lb_camera_project(&camera, 1, (lb_place){2, 13, -2}), 0.75, 0, 4, 1e-4);
    lb_destroy_document(made.document);
}

static void a_shake_fades_with_the_distance_to_the_camera(void **state) {
    (void)state;
    const lb_shake shake = {{0, 0, 0}, {0, 1, 0}, 10};
    assert_near(lb_shake_camera((lb_camera){.distance = 5}, &shake, 1).target.y, 0.75, 1e-6);
    assert_near(lb_shake_camera((lb_camera){.distance = 10.1}, &shake, 1).target.y, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shake_fades_with_the_distance_to_the_camera),
        cmocka_unit_test(those_that_are_framed_fill_the_view_and_stay_in_it),
        cmocka_unit_test(a_view_replaces_the_parts_of_the_camera_that_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
