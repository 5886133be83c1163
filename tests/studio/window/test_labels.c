// Every control has an accessible name and a tooltip.
#include "studio/harness/takes.h"

#include <glib.h>

static void note_unlabelled(const char *place, GString *faults) {
    const char *lines = studio_unlabelled();
    if (*lines) {
        g_string_append_printf(faults, "In %s:\n%s", place, lines);
    }
}

static void require_none(GString *faults) {
    g_autofree char *text = g_string_free(faults, FALSE);
    assert_string_equal(text, "");
}

static void on_the_start_page(void **state) {
    (void)state;
    studio_start(NULL);
    assert_string_equal(studio_unlabelled(), "");
    // The check can fail: GTK's own file dialog has buttons with no tooltip.
    studio_key("ctrl+o");
    studio_wait_for("Cancel");
    assert_contains(studio_unlabelled(), "has no tooltip");
}

// The panels are found on the rails, so a new one is checked too. With things chosen, they show their controls.
static void on_every_panel(void **state) {
    (void)state;
    studio_start(write_take("take.glb"));
    studio_key("ctrl+a");
    studio_panel("Events");
    studio_click("Add Event");
    studio_click("Add to Parameters");
    studio_click("value");
    GString *faults = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(studio_list(""), "\n", -1);
    int count = 0;
    for (char **line = lines; *line; line++) {
        char *end = strstr(*line, " Panel = ");
        if (end && g_str_has_prefix(*line, "GtkToggleButton: ")) {
            *end = 0;
            const char *title = strchr(*line, ' ') + 1;
            studio_panel(title);
            note_unlabelled(title, faults);
            count++;
        }
    }
    assert_true(count >= 12);
    studio_click("Curve View");
    note_unlabelled("the curve view", faults);
    studio_key("ctrl+comma");
    static const char *const categories[] = {"General", "Timeline*", "Interaction", "Undo*", "Viewport"};
    for (size_t i = 0; i < G_N_ELEMENTS(categories); i++) {
        g_autofree char *target = g_strconcat("Categories > ", categories[i], NULL);
        studio_click(target);
        note_unlabelled(target, faults);
    }
    require_none(faults);
}

int main(void) {
    const struct CMUnitTest tests[] = {studio_test(on_the_start_page), studio_test(on_every_panel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
