#include "studio/harness/takes.h"

#include <math.h>

static const char *start_with_an_event(void) {
    const char *path = write_take("take.glb");
    studio_start(path);
    studio_panel("Events");
    studio_click("Add Event");
    studio_wait_for_value("Name", "Event");
    return path;
}

static void an_event_is_filled_in(void **state) {
    (void)state;
    const char *path = start_with_an_event();
    studio_fill("Name", "dust <1>");
    studio_fill("Duration", "6f");
    studio_fill("Bone", "Head");
    studio_fill("Rotation Y", "90");
    studio_click("Add to Parameters");
    studio_click("value");
    studio_fill("Value", "2.75");
    studio_choose("Type", "Int");
    studio_wait_for_value("Value", "3");

    const lb_doc_clip *clip = save_and_read(path)->clips[0];
    assert_int_equal(clip->event_count, 1);
    const lb_doc_event *event = &clip->events[0];
    assert_string_equal(event->name, "dust <1>");
    assert_string_equal(event->socket, "Head");
    assert_near(event->duration, 0.2, 1e-6);
    assert_rotation_near(event->rotation, ((lb_quat){0, sqrtf(0.5F), 0, sqrtf(0.5F)}), 1e-5);
    assert_int_equal(event->parameter_count, 1);
    assert_int_equal(event->parameters[0].type, LB_PARAMETER_INT);
    assert_near(event->parameters[0].number, 3, 0);
}

static void an_event_stays_chosen_as_it_passes_another(void **state) {
    (void)state;
    const char *path = start_with_an_event();
    studio_fill("Time", "10f");
    studio_click("Add Event");
    studio_wait_for_value("Time", "0f");
    studio_fill("Time", "30f");
    studio_fill("Name", "late");
    studio_click("List of events > Event");
    studio_wait_for_value("Time", "10f");
    studio_key("Delete");

    const lb_doc_clip *clip = save_and_read(path)->clips[0];
    assert_int_equal(clip->event_count, 1);
    assert_string_equal(clip->events[0].name, "late");
    assert_near(clip->events[0].time, 1, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(an_event_is_filled_in),
        studio_test(an_event_stays_chosen_as_it_passes_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
