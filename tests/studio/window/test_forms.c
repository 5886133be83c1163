// Forms made from field tables: each type of field sets its value, in the struct's units.
#include "studio/harness/studio.h"

#include <glib.h>

#define TOLD "The last change."

// The gallery tells the changed field as JSON, after the long list's length.
#define assert_told(json) assert_string_equal(studio_value(TOLD), "final 65000 {" json "}")

static void start_gallery(void) {
    studio_start_with(&(studio_options){.program = FORM_GALLERY});
}

static void plain_values_are_set_and_cleared(void **state G_GNUC_UNUSED) {
    start_gallery();
    assert_string_equal(studio_unlabelled(), "");
    studio_click("Is on");
    assert_told("\"is_on\":true");
    studio_choose("Maybe", "Off");
    assert_told("\"maybe\":false");
    studio_choose("Mood", "Very wild");
    assert_told("\"mood\":\"very-wild\"");
    studio_fill("Reach", "2,5cm");
    assert_told("\"reach\":0.025");
    assert_string_equal(studio_value("Reach"), "25 mm");
    studio_fill("Reach", " ");
    assert_told("");
    studio_fill("When", "0.5s");
    assert_told("\"when\":\"12f\"");
    studio_fill("Place Y", "50cm");
    assert_told("\"place\":[0,0.5,0]");
    // A third of a turn about X is (sin 60, 0, 0, cos 60), and stays as typed though it has other spellings.
    studio_fill("Turn X", "120");
    studio_wait_for_value(TOLD, "*[0.866025*,0,0,0.5]}");
    assert_string_equal(studio_value("Turn X"), "120°");
    studio_click("Pick Bone");
    studio_type("arm");
    studio_key("Return");
    assert_told("\"bone\":\"<b>&_Arm\"");
}

static void numbers_are_checked_dragged_and_stepped(void **state G_GNUC_UNUSED) {
    start_gallery();
    studio_fill("Count", "12");
    assert_string_equal(studio_value("The last message."), "\"12\" is not from 1 to 9");
    assert_string_equal(studio_value(TOLD), "Nothing");
    studio_key("Escape");
    assert_string_equal(studio_value("Count"), "3");
    studio_point from = studio_find("Count");
    studio_move(from);
    studio_press(1);
    studio_move((studio_point){from.x + 400, from.y});
    assert_string_equal(studio_value(TOLD), "passing 65000 {\"count\":9}");
    studio_release(1);
    assert_told("\"count\":9");
    studio_click("Count");
    studio_key("Down Down");
    assert_told("\"count\":7");
    studio_key("ctrl+a 4 Tab");
    assert_told("\"count\":4");
    studio_move(studio_find("Share slider"));
    studio_press(1);
    studio_move(studio_find(TOLD " % 0.5 0.5"));
    assert_string_equal(studio_value(TOLD), "passing 65000 {\"share\":1}");
    studio_release(1);
    assert_told("\"share\":1");
}

static void structs_and_lists_nest_and_page(void **state G_GNUC_UNUSED) {
    start_gallery();
    studio_fill("Swing", "90");
    assert_told("\"limits\":{\"swing\":90}");
    studio_click("Set Limits");
    assert_told("");
    studio_click("Add to Branches");
    studio_click("Add to Branches");
    studio_click("Branches 2");
    studio_fill("Title", "b");
    studio_click("Add to Twigs");
    assert_told("\"branches\":[{},{\"title\":\"b\",\"twigs\":[{}]}]");
    studio_click("Raise Branches 2");
    assert_told("\"branches\":[{\"title\":\"b\",\"twigs\":[{}]},{}]");
    studio_click("Remove Branches 1");
    assert_told("\"branches\":[{}]");
    studio_click("Later Numbers");
    studio_click("Remove Numbers 21");
    studio_wait_for_value(TOLD, "final 64999 *,18,19,21,22]}");
    studio_wait_for("Numbers 21–40 of 64999");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(plain_values_are_set_and_cleared),
        studio_test(numbers_are_checked_dragged_and_stepped),
        studio_test(structs_and_lists_nest_and_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
