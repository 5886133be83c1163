#include "cli/program.h"

static void with_no_display_the_studio_says_so(void **state) {
    (void)state;
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    assert_contains(run_expecting(1, "studio", "--", "-walk.glb").err, "needs a display, and neither DISPLAY nor");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(with_no_display_the_studio_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
