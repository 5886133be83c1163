// A clip's waveforms, against motion whose speed is known.
#include "author/waveform.h"
#include "support/check.h"
#include "support/text_documents.h"

#include <stdio.h>

/// The clip lasts 4 s, and its first track never moves.
static lb_document *clip_with(const char *property, const char *type, const char *keys) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"limber\": 1, \"type\": \"clip\", \"name\": \"A\", \"duration\": 4, \"frame_rate\": 100, \"tracks\": ["
             "{\"path\": \"\", \"property\": \"still\", \"type\": \"float\", \"curves\": [{\"keys\": [{\"time\": 0, "
             "\"value\": 7}]}]}, {\"path\": \"Arm\", \"property\": \"%s\", \"type\": \"%s\", \"curves\": [null, "
             "{\"keys\": [%s]}, null]}]}",
             property, type, keys);
    return read_text("a.clip.json", text, NULL);
}

#define KEY(time, value) "{\"time\": " #time ", \"value\": " #value "}"
#define FAST_SLOW_STILL_BACK KEY(0, 0) "," KEY(1, 80) "," KEY(2, 100) "," KEY(3, 100) "," KEY(4, 60)

static void energy_follows_the_speed_of_turning_or_else_of_anything(void **state) {
    (void)state;
    for (int turns = 0; turns < 2; turns++) {
        lb_document *document =
            clip_with(turns ? "rotation" : "translation", turns ? "euler" : "vector", FAST_SLOW_STILL_BACK);
        const double expected[] = {1, 0.25, 0, 0.5};
        float levels[4];
        lb_clip_energy(document->clips[0], levels, 4);
        for (int i = 0; i < 4; i++) {
            assert_near(levels[i], expected[i], 1e-4);
        }
        lb_destroy_document(document);
    }
}

static void one_pop_does_not_flatten_the_energy(void **state) {
    (void)state;
    lb_document *document =
        clip_with("rotation", "euler", KEY(0, 0) "," KEY(2.01, 20.1) "," KEY(2.02, 110.2) "," KEY(4, 130));
    float levels[100];
    lb_clip_energy(document->clips[0], levels, 100);
    for (int i = 0; i < 100; i++) {
        assert_near(levels[i], 1, 1e-3);
    }
    lb_destroy_document(document);
}

static void the_first_curve_is_the_first_that_moves(void **state) {
    (void)state;
    lb_document *moving = clip_with("translation", "vector", FAST_SLOW_STILL_BACK);
    lb_document *still = clip_with("translation", "vector", KEY(0, 3));
    const double expected[] = {0.4, 0.9, 1, 0.8};
    float levels[4], flat[4], energy[4];
    lb_clip_first_curve(moving->clips[0], levels, 4);
    lb_clip_first_curve(still->clips[0], flat, 4);
    lb_clip_energy(still->clips[0], energy, 4);
    for (int i = 0; i < 4; i++) {
        assert_near(levels[i], expected[i], 1e-6);
        assert_near(flat[i], 0.5, 0);
        assert_near(energy[i], 0, 0);
    }
    lb_destroy_document(moving);
    lb_destroy_document(still);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(energy_follows_the_speed_of_turning_or_else_of_anything),
        cmocka_unit_test(one_pop_does_not_flatten_the_energy),
        cmocka_unit_test(the_first_curve_is_the_first_that_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
