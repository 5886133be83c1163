// Particles: their size, their order, and what hides them.
#include "darkroom.h"
#include "support/check.h"

static void particles_are_sorted_and_hidden_by_what_is_nearer(void **state) {
    darkroom *room = *state;
    prop made = begin_prop(1);
    add_square(&made, 0);
    set_scene(room, made.document, finish_prop(&made));
    const lb_particle particles[] = {// The nearer of these two comes first.
                                     {{-1.5, 0, 0.01}, 0.4f, {1, 0, 0, 1}, 0},
                                     {{-1.5, 0, -0.01}, 0.4f, {0, 0, 1, 1}, 0},
                                     // One that glows adds to what is behind it.
                                     {{1.5, 0, 0.01}, 0.4f, {1, 0, 0, 1}, 1},
                                     {{1.5, 0, -0.01}, 0.4f, {0, 0, 1, 1}, 0},
                                     {{0, 0, -1}, 0.4f, {0, 1, 0, 1}, 0},
                                     {{NAN, 0, 0}, 0.4f, {0, 1, 0, 1}, 0}};
    develop(room);
    uint32_t square = color_at(room, 0, 0);
    room->scene.particles = particles;
    room->scene.particle_count = LB_COUNT_OF(particles);
    develop(room);
    uint32_t covering = color_at(room, -1.5, 0), glowing = color_at(room, 1.5, 0);
    require(covering >> 16 > 245 && (covering & 0xff) < 40);
    require(glowing >> 16 > 245 && (glowing & 0xff) > 245);
    require(color_at(room, -1.5, 0.3) != 0);
    assert_color(room, -1.5, 0.45, 0);
    assert_color(room, 0, 0, square);
}

int main(void) {
    skip_without_gl();
    const struct CMUnitTest tests[] = {cmocka_unit_test(particles_are_sorted_and_hidden_by_what_is_nearer)};
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}
