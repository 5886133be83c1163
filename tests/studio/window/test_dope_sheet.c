// Keys in the dope sheet, moved and added with the mouse.
#include "author/document.h"
#include "studio/curve_clip.h"
#include "studio/harness/studio.h"

#include <glib.h>

#define CLIP "bend.clip.json"

static void open_clip(void) {
    require(g_file_set_contents(studio_path(CLIP), curve_clip, -1, NULL));
    studio_start(CLIP);
}

/// On a key's row, above another time.
static studio_point at(studio_point key, const char *ruler_target) {
    return (studio_point){studio_find(ruler_target).x, key.y};
}

/// Requires the saved curve to have these keys, as "frame=value".
static void assert_saved(int32_t track, int32_t component, const char *expected) {
    lb_document *document;
    lb_error error;
    require_success(lb_load_document(studio_path(CLIP), NULL, &document, &error) == LB_OK, &error);
    const lb_track *saved = &document->clips[0]->tracks[track];
    g_autoptr(GString) keys = g_string_new("");
    for (int32_t i = 0; i < lb_curve_key_count(saved->curves[component]); i++) {
        const lb_key key = lb_curve_key(saved->curves[component], i);
        g_string_append_printf(keys, "%s%.9g=%.4g", i ? " " : "", key.time * 10,
                               key.value * (saved->type == LB_TRACK_EULER ? 180 / G_PI : 1));
    }
    lb_destroy_document(document);
    assert_string_equal(keys->str, expected);
}

static void a_dragged_key_lands_on_a_frame_as_one_undo_step(void **state) {
    (void)state;
    open_clip();
    const studio_point key = studio_find("Dope sheet @ Key of Arm at 8f");
    studio_point to = at(key, "Ruler @ Ruler at 13f");
    to.x += 11;
    studio_drag(key, to);
    studio_save(studio_path(CLIP));
    assert_saved(SLIDE_TRACK, 1, "2=3 13=5 16=4");
    assert_saved(SWING_TRACK, 0, "0=0 10=40 20=90");

    // It is still the chosen one.
    studio_key("Delete");
    studio_wait_until_gone("Dope sheet @ Key of Arm at 13f");
    studio_key("ctrl+z ctrl+z");
    studio_save(studio_path(CLIP));
    assert_saved(SLIDE_TRACK, 1, "2=3 8=5 16=4");
}

static void a_box_of_keys_moves_together_and_escape_cancels(void **state) {
    (void)state;
    open_clip();
    const studio_point arm = studio_find("Dope sheet @ Key of Arm at 8f");
    const studio_point head = studio_find("Dope sheet @ Key of Head at 12f");
    const studio_point later = at(head, "Ruler @ Ruler at 14f"), earlier = at(arm, "Ruler @ Ruler at 5f");
    studio_drag(earlier, later);
    studio_move(head);
    studio_press(1);
    studio_move(later);
    studio_key("Escape");
    studio_release(1);
    studio_drag(arm, earlier);
    studio_save(studio_path(CLIP));
    assert_saved(SLIDE_TRACK, 1, "2=3 5=5 16=4");
    assert_saved(SWING_TRACK, 0, "0=0 7=40 20=90");
    assert_saved(TURN_TRACK, 3, "0=1 9=0.8 20=1");
    assert_saved(SPRITE_TRACK, 0, "0=0 7=1");
}

static void a_double_click_keys_one_curve_and_keeps_its_shape(void **state) {
    (void)state;
    open_clip();
    studio_click("Dope sheet @ Expand Arm");
    const studio_point key = studio_find("Dope sheet @ Key of Arm translation.y at 8f");
    studio_click_at(at(key, "Ruler @ Ruler at 5f"), 1, 2);
    studio_save(studio_path(CLIP));
    assert_saved(SLIDE_TRACK, 1, "2=3 5=4 8=5 16=4");
    assert_saved(SWING_TRACK, 0, "0=0 10=40 20=90");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_dragged_key_lands_on_a_frame_as_one_undo_step),
        studio_test(a_box_of_keys_moves_together_and_escape_cancels),
        studio_test(a_double_click_keys_one_curve_and_keeps_its_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
