// The ruler and the transport: events, the range, scrubbing, playing and zooming.
#include "author/document.h"
#include "studio/harness/studio.h"

#include <glib.h>

#define CLIP "step.clip.json"

static void open_clip(void) {
    const char *text =
        "{\"limber\": 1, \"type\": \"clip\", \"name\": \"Step\", \"duration\": 2, \"frame_rate\": 10, \"events\": ["
        "{\"name\": \"<dust>\", \"time\": 0.3, \"duration\": 0.2}, {\"name\": \"<dust>\", \"time\": 0.9}], \"tracks\": "
        "["
        "{\"path\": \"\", \"property\": \"glow\", \"type\": \"float\", \"curves\": [{\"keys\": ["
        "{\"time\": 0, \"value\": 0}, {\"time\": 0.7, \"value\": 1}, {\"time\": 2, \"value\": 0}]}]}]}";
    require(g_file_set_contents(studio_path(CLIP), text, -1, NULL));
    studio_start(CLIP);
}

static void a_dragged_event_passes_its_namesake(void **state) {
    (void)state;
    open_clip();
    const studio_point lane = studio_find("Ruler @ Events lane at 14f");
    studio_drag((studio_point){studio_find("Ruler @ Ruler at 3f").x, lane.y}, lane);
    studio_wait_for_value("Playhead", "14f");
    studio_save(studio_path(CLIP));
    lb_document *document;
    lb_error error;
    require_success(lb_load_document(studio_path(CLIP), NULL, &document, &error) == LB_OK, &error);
    const lb_doc_event *events = document->clips[0]->events;
    require(document->clips[0]->event_count == 2);
    assert_true(events[0].time == 0.9 && events[0].duration == 0 && events[1].time == 1.4 && events[1].duration == 0.2);
    lb_destroy_document(document);

    studio_key("Delete");
    studio_wait_until_gone("Ruler @ Event <dust> at 14f");
    studio_wait_for("Ruler @ Event <dust> at 9f");
}

static void a_range_is_drawn_resized_moved_and_played_once(void **state) {
    (void)state;
    open_clip();
    const studio_point from = studio_find("Ruler @ Range lane at 4f"), to = studio_find("Ruler @ Range lane at 8f");
    studio_drag(to, from);
    studio_drag(studio_find("Ruler @ Range end at 8f"), studio_find("Ruler @ Range lane at 10f"));
    const studio_point middle = studio_find("Ruler @ Range from 4f to 10f");
    studio_drag(middle, (studio_point){middle.x + to.x - from.x, middle.y});
    studio_wait_for("Ruler @ Range from 8f to 14f");
    studio_key("shift+l l space");
    studio_wait_for_value("Playhead", "14f");
    studio_wait_for_value("Play", "off");
    studio_click_at(from, 1, 1);
    assert_false(studio_shows("Ruler @ Range from *"));
    studio_wait_for("Ruler @ Loop start at 8f");
}

static void keys_and_typing_move_the_playhead(void **state) {
    (void)state;
    open_clip();
    studio_drag(studio_find("Ruler @ Ruler at 2f"), studio_find("Ruler @ Ruler at 11f"));
    studio_wait_for_value("Playhead", "11f");
    studio_key("Up Right");
    studio_wait_for_value("Playhead", "8f");
    studio_fill("Playhead", "soon");
    studio_wait_for("\"soon\" is not a time*");
    studio_fill("Playhead", "1,5s");
    studio_key("Left");
    studio_run("Time in SMPTE Timecode");
    studio_wait_for_value("Playhead", "00:00:01:04");
}

static void the_wheel_zooms_around_the_pointer_and_playing_turns_the_page(void **state) {
    (void)state;
    open_clip();
    const studio_point early = studio_find("Ruler @ Ruler at 2f"), late = studio_find("Ruler @ Ruler at 19f");
    studio_click_at(early, 4, 6);
    assert_in_range(studio_find("Ruler @ Ruler at 2f").x, early.x - 6, early.x + 6);
    assert_false(studio_shows("Ruler @ Ruler at 19f"));
    studio_key("l space");
    studio_wait_for_value("Playhead", "20f");
    studio_wait_for("Ruler @ Ruler at 20f");
    studio_key("a");
    assert_int_equal(studio_find("Ruler @ Ruler at 19f").x, late.x);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_dragged_event_passes_its_namesake),
        studio_test(a_range_is_drawn_resized_moved_and_played_once),
        studio_test(keys_and_typing_move_the_playhead),
        studio_test(the_wheel_zooms_around_the_pointer_and_playing_turns_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
