#include "studio/harness/takes.h"

#include <glib.h>

static bool has_journal(const void *unused) {
    (void)unused;
    g_autoptr(GDir) folder = g_dir_open(studio_path(".local/state/limber/recovery"), 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (g_str_has_suffix(name, ".journal")) {
            return true;
        }
    }
    return false;
}

static bool has_no_journal(const void *unused) {
    return !has_journal(unused);
}

// Leaves frames 40 to 60 of the take unsaved.
static const char *edit_and_crash(void) {
    const char *path = write_take("take.glb");
    studio_start(path);
    studio_panel("Range");
    studio_fill("Start", "40f");
    studio_click("Crop");
    studio_wait_until(has_journal, NULL, "the work to be kept");
    studio_kill();
    assert_near(read_back(path)->clips[0]->duration, 2, 1e-5);
    return path;
}

static void work_outlives_crashes_until_it_is_saved(void **state) {
    (void)state;
    const char *path = edit_and_crash();
    for (int crash = 0; crash < 2; crash++) {
        studio_kill();
        studio_start(NULL);
        studio_click("Recover");
        studio_wait_for("• take.glb");
    }

    const lb_document *saved = save_and_read(path);
    assert_near(saved->clips[0]->duration * 30, 20, 1e-3);
    assert_vec3_near(hips_at_frame(saved, 0), 0.4, 1, 0, 1e-5);
    assert_vec3_near(hips_at_frame(saved, 20), 0.6, 1, 0, 1e-5);
    studio_key("ctrl+q");
    studio_wait_for_exit();
    assert_false(has_journal(NULL));
}

static void work_is_offered_until_it_is_discarded(void **state) {
    (void)state;
    const char *path = edit_and_crash();
    studio_start(NULL);
    studio_click("Cancel");
    studio_key("ctrl+q");
    studio_wait_for_exit();

    studio_start(NULL);
    studio_click("Discard");
    studio_wait_until(has_no_journal, NULL, "the work to be discarded");
    assert_near(read_back(path)->clips[0]->duration, 2, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(work_outlives_crashes_until_it_is_saved),
        studio_test(work_is_offered_until_it_is_discarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
