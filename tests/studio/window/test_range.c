#include "studio/harness/takes.h"

#define TOLERANCE 1e-4

static const char *start_with_range(const char *start, const char *end) {
    const char *path = write_take("take.glb");
    studio_start(path);
    studio_panel("Range");
    studio_fill("Start", start);
    studio_fill("End", end);
    return path;
}

static void assert_frames(const lb_document *document, double frames) {
    assert_near(document->clips[0]->duration * 30, frames, 1e-3);
}

// Both sides of the glitch go at one speed, so a bridge of any length carries that on in a straight line.
static void a_range_dragged_out_is_bridged(void **state) {
    (void)state;
    const char *path = write_take("take.glb");
    studio_start(path);
    studio_panel("Range");
    studio_click("Bridge Range");
    studio_wait_for("Select a range*");
    studio_drag(studio_find("Ruler @ Range lane at 20f"), studio_find("Ruler @ Range lane at 32f"));
    studio_wait_for_value("Start", "20f");
    studio_wait_for_value("End", "32f");
    studio_fill("Transition", "6f");
    studio_click("Bridge Range");
    studio_wait_for_value("End", "26f");
    // glTF cannot mix the bridge's cubic keys with straight ones.
    studio_save_lossy(path);

    const lb_document *saved = read_back(path);
    assert_frames(saved, 54);
    for (int frame = 0; frame <= 54; frame++) {
        assert_vec3_near(hips_at_frame(saved, frame), frame * 0.01, 1, 0, TOLERANCE);
    }
}

static void a_range_is_stretched_reversed_and_cropped(void **state) {
    (void)state;
    const char *path = start_with_range("5f", "15f");
    studio_click("Stretch");
    studio_wait_for_value("End", "25f");
    studio_click("Reverse");
    studio_click("Crop");
    studio_wait_for_value("End", "");

    const lb_document *saved = save_and_read(path);
    assert_frames(saved, 20);
    for (int frame = 1; frame < 20; frame++) {
        assert_vec3_near(hips_at_frame(saved, frame), 0.15 - frame * 0.005, 1, 0, TOLERANCE);
    }
}

static void a_range_is_cut_and_inserted_elsewhere(void **state) {
    (void)state;
    const char *path = start_with_range("20f", "30f");
    studio_click("Close the gap");
    studio_click("Cut Range");
    studio_choose("Paste mode", "Insert");
    studio_click("Paste");

    const lb_document *saved = save_and_read(path);
    assert_frames(saved, 60);
    assert_vec3_near(hips_at_frame(saved, 5), 0.25, 1.5, 0, TOLERANCE);
    assert_vec3_near(hips_at_frame(saved, 25), 0.15, 1, 0, TOLERANCE);
    assert_vec3_near(hips_at_frame(saved, 45), 0.45, 1, 0, TOLERANCE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_range_dragged_out_is_bridged),
        studio_test(a_range_is_stretched_reversed_and_cropped),
        studio_test(a_range_is_cut_and_inserted_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
