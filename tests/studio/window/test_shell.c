// The window round the pages: the start page, tabs, the browser, the palette, and what is remembered.
#include "author/document.h"
#include "studio/harness/studio.h"

#include <glib.h>

static void write_take(const char *name) {
    const char *text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 1 0\nCHANNELS 3 Xposition Yposition Zposition\n"
                       "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 1\n0 1 0\n1 1 0\n";
    g_autofree char *folder = g_path_get_dirname(studio_path(name));
    require(g_mkdir_with_parents(folder, 0700) == 0 && g_file_set_contents(studio_path(name), text, -1, NULL));
}

static void files_open_from_the_browser_once_each(void **state) {
    (void)state;
    write_take("takes/<b>_&.bvh");
    write_take("takes/walk.bvh");
    studio_start(NULL);
    studio_click_at(studio_find("File List > takes"), 1, 2);
    studio_click_at(studio_find("File List > <b>_&.bvh"), 1, 2);
    studio_wait_for("<b>_&.bvh – Limber Studio");
    studio_drag(studio_find("File List > walk.bvh"), studio_find("Viewport"));
    studio_wait_for("walk.bvh – Limber Studio");
    studio_click_at(studio_find("File List > <b>_&.bvh"), 1, 2);
    studio_wait_for("<b>_&.bvh – Limber Studio");
    write_take("takes/new.bvh");
    studio_wait_for("File List > new.bvh");
    studio_key("ctrl+w");
    studio_wait_for("walk.bvh – Limber Studio");
    studio_key("ctrl+w");
    studio_wait_for("Open the Demo");
}

static void a_bad_file_shows_its_cause_and_the_studio_goes_on(void **state) {
    (void)state;
    require(g_file_set_contents(studio_path("torn.glb"), "glTF", -1, NULL));
    studio_start("torn.glb");
    studio_wait_for("torn.glb: *");
    studio_key("Return");
    studio_wait_until_gone("torn.glb: *");
    studio_click("File");
    studio_click("Close Tab");
    studio_wait_for("Open a file first.");
    studio_click("Open the Demo");
    studio_wait_for("Demo – Limber Studio");
}

static void a_take_that_is_cut_short_says_so_as_it_opens(void **state) {
    (void)state;
    const char *text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 1 0\nCHANNELS 3 Xposition Yposition Zposition\n"
                       "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 90\nFrame Time: 1\n0 1 0\n1 1 0\n";
    require(g_file_set_contents(studio_path("short.bvh"), text, -1, NULL));
    studio_start(NULL);
    studio_key("ctrl+o");
    studio_give_path(studio_path("short.bvh"));
    studio_wait_for("short.bvh – Limber Studio");
    studio_wait_for("*90 frames*");
}

static void typing_is_text_and_the_palette_runs_what_fits_best(void **state) {
    (void)state;
    write_take("walk.bvh");
    studio_start("walk.bvh");
    studio_click("Search Files");
    studio_type("we r k");
    assert_string_equal(studio_value("Search Files"), "we r k");
    studio_key("Escape F3");
    studio_type("panel left");
    studio_key("Return");
    studio_wait_until_gone("Search Files");
    studio_key("ctrl+p Return");
    studio_wait_for("Search Files");
    studio_key("ctrl+question");
    studio_wait_for("Shortcuts > Ctrl+Q");
}

static void sizes_and_recent_files_outlast_the_run(void **state) {
    (void)state;
    write_take("takes/walk.bvh");
    studio_start("takes/walk.bvh");
    studio_point edge = studio_find("Viewport % 0 0.8");
    studio_drag((studio_point){edge.x - 1, edge.y}, (studio_point){edge.x + 59, edge.y});
    int moved = studio_find("Viewport % 0 0.8").x;
    assert_true(moved > edge.x + 40);
    studio_key("ctrl+q");
    studio_wait_for_exit();
    studio_start(NULL);
    studio_click("walk.bvh");
    assert_int_equal(studio_find("Viewport % 0 0.8").x, moved);
}

static void quitting_asks_about_each_tab_before_it_closes_any(void **state) {
    (void)state;
    write_take("a.bvh");
    write_take("b.bvh");
    studio_start("a.bvh");
    studio_run("Duplicate Clip");
    studio_click_at(studio_find("File List > b.bvh"), 1, 2);
    studio_wait_for("b.bvh – Limber Studio");
    studio_run("Duplicate Clip");
    studio_key("ctrl+q");
    studio_wait_for("• a.bvh – Limber Studio");
    studio_click("Discard*");
    studio_wait_for("• b.bvh – Limber Studio");
    studio_click("Cancel");
    studio_key("ctrl+Tab");
    studio_wait_for("• a.bvh – Limber Studio");
    studio_key("ctrl+q");
    studio_click("Discard*");
    studio_click("Discard*");
    studio_wait_for_exit();
}

static void the_first_edit_goes_as_the_manual_says(void **state) {
    (void)state;
    studio_start(NULL);
    studio_click("Open the Demo");
    studio_wait_for("Viewport");
    studio_key("Page_Down");
    studio_click("History Panel");
    studio_click("Motion Trails");
    studio_click("Viewport @ Bone LeftForeArm");
    studio_click("Auto-Key");
    studio_click("Offset");
    studio_point ring = studio_find("Viewport @ Rotate about Y");
    studio_drag(ring, (studio_point){ring.x - 30, ring.y + 20});
    studio_wait_for("Rotate LeftForeArm (Offset)");
    studio_click("Tools");
    studio_click("Mirror…");
    studio_click("Apply");
    studio_key("ctrl+s");
    studio_wait_for("Name:");
    studio_type("hero");
    studio_key("Return");
    studio_wait_for("hero.glb – Limber Studio");
    assert_true(g_file_test(studio_path("hero.glb"), G_FILE_TEST_IS_REGULAR));
}

static void several_tabs_get_a_row_of_their_own(void **state) {
    (void)state;
    write_take("a.bvh");
    write_take("b.bvh");
    studio_start_with(&(studio_options){.arguments = {"a.bvh", "b.bvh"}});
    studio_wait_for("Tabs > a.bvh");
    studio_wait_for("Tabs > b.bvh");
    assert_true(studio_find("Tabs").y > studio_find("File").y + 20);
    studio_key("ctrl+w");
    assert_true(studio_find("Tabs").y < studio_find("File").y + 10);
}

static void a_lone_tab_is_as_wide_as_its_name(void **state) {
    (void)state;
    const char *name = "a_very_long_take_name_from_the_capture_stage_day2_take014.bvh";
    write_take(name);
    studio_start(name);
    studio_wait_for("Tabs > a_very_long_take_name…stage_day2_take014.bvh");
    // Its 44 letters take at least 7 pixels each.
    assert_true(studio_find("Tabs % 0.99 0.5").x - studio_find("Tabs % 0.01 0.5").x > 44 * 7);
}

static void a_file_is_reopened_in_another_unit(void **state) {
    (void)state;
    write_take("a.bvh");
    studio_start("a.bvh");
    studio_run("Reopen with Import Settings…");
    assert_string_equal(studio_unlabelled(), "");
    studio_fill("Metres per unit", "0.25");
    studio_click("Reopen");
    studio_key("ctrl+shift+s");
    studio_give_path(studio_path("a.glb"));
    studio_wait_for_file(studio_path("a.glb"));
    lb_document *document;
    lb_error error;
    require_success(lb_load_document(studio_path("a.glb"), NULL, &document, &error) == LB_OK, &error);
    assert_near(lb_curve_key(document->clips[0]->tracks[0].curves[0], 1).value, 0.25, 1e-6);
    lb_destroy_document(document);
}

static void an_asset_with_no_page_says_so(void **state) {
    (void)state;
    require(g_file_set_contents(studio_path("a.comp.json"), "{\"limber\": 1, \"type\": \"comp\"}", -1, NULL));
    studio_start("a.comp.json");
    studio_wait_for("a.comp.json is an asset*no page for it*");
    studio_key("Return");
    studio_wait_for("Open the Demo");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_file_is_reopened_in_another_unit),
        studio_test(an_asset_with_no_page_says_so),
        studio_test(a_lone_tab_is_as_wide_as_its_name),
        studio_test(several_tabs_get_a_row_of_their_own),
        studio_test(files_open_from_the_browser_once_each),
        studio_test(a_bad_file_shows_its_cause_and_the_studio_goes_on),
        studio_test(a_take_that_is_cut_short_says_so_as_it_opens),
        studio_test(typing_is_text_and_the_palette_runs_what_fits_best),
        studio_test(sizes_and_recent_files_outlast_the_run),
        studio_test(quitting_asks_about_each_tab_before_it_closes_any),
        studio_test(the_first_edit_goes_as_the_manual_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
