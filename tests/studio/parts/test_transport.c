// The page's clock, the ruler's marks, times as text, and snapping.
#include "settings/settings.h"
#include "support/check.h"
#include "support/dice.h"
#include "timeline/source.h"

#include <math.h>

static st_transport transport;

/// Four seconds at 25 frames a second.
static int set_up(void **state) {
    (void)state;
    ST_SET(timeline.time_format, ST_TIME_FRAMES);
    st_transport_init(&transport, st_changes_new());
    st_transport_set_length(&transport, 4, 25);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    st_changes_free(transport.changes);
    return 0;
}

static void playing_wraps_in_the_loop_region_and_counts_cycles(void **state) {
    (void)state;
    st_transport_set_loop(&transport, &(lb_interval){3, 1});
    st_transport_set_speed(&transport, 2);
    st_transport_play(&transport, true);
    assert_near(transport.time, 1, 0);
    st_transport_advance(&transport, 2.255);
    assert_near(transport.time, 1.51, 1e-12);
    assert_int_equal(transport.cycles, 2);
    st_transport_play(&transport, false);
    assert_near(transport.time, 1.52, 1e-12);
    assert_int_equal(transport.cycles, 2);
    st_transport_seek(&transport, 1.52);
    assert_int_equal(transport.cycles, 0);
}

static void playing_once_stops_at_the_end_and_starts_again_from_there(void **state) {
    (void)state;
    st_transport_set_looping(&transport, false, true);
    st_transport_play(&transport, true);
    st_transport_advance(&transport, 9);
    assert_true(!transport.is_playing && transport.time == 4);
    st_transport_play(&transport, true);
    assert_true(transport.is_playing && transport.time == 0);
}

static void steps_land_on_frames_from_zero_on(void **state) {
    (void)state;
    static const struct {
        double from;
        int32_t by;
        double to;
    } steps[] = {{10.3, 1, 11}, {10.3, -1, 10}, {10, -1, 9}, {9.99999, 1, 11}, {3, -10, 0}, {100, 1, 101}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        st_transport_seek(&transport, steps[i].from / 25);
        st_transport_step(&transport, steps[i].by);
        assert_near(transport.time * 25, steps[i].to, 1e-9);
    }
}

static void a_length_on_trial_leaves_the_range_whole(void **state) {
    (void)state;
    st_transport_set_range(&transport, &(lb_interval){3.5, 1});
    st_transport_try_length(&transport, 2, 25);
    st_transport_set_length(&transport, 4, 25);
    assert_true(transport.range.start == 1 && transport.range.end == 3.5);
    st_transport_try_length(&transport, 2, 25);
    st_transport_set_length(&transport, 2, 25);
    assert_true(transport.range.start == 1 && transport.range.end == 2);
    st_transport_set_length(&transport, 0.5, 25);
    assert_false(transport.has_range);
}

static void zooming_keeps_its_point_and_never_loses_the_clip(void **state) {
    (void)state;
    const st_axis before = st_axis_of(&transport, 1000);
    st_transport_zoom(&transport, 3, 1.5);
    const st_axis after = st_axis_of(&transport, 1000);
    assert_near(st_axis_x(&after, 1.5), st_axis_x(&before, 1.5), 1e-9);
    assert_near(after.pixels_per_second / before.pixels_per_second, 3, 1e-12);
    dice d = {1};
    for (int i = 0; i < 3000; i++) {
        ST_SET(timeline.time_format, (st_time_format)(i % 3));
        st_transport_set_length(&transport, i % 50 ? exp(roll(&d, -4, 11)) : 0, roll(&d, 1, 1000));
        st_transport_zoom(&transport, exp(roll(&d, -12, 12)), roll(&d, -1, 2) * transport.duration);
        st_transport_pan(&transport, roll(&d, -1, 1) * transport.duration);
        assert_true(transport.span.start < transport.duration && transport.span.end > 0);
        const st_axis axis = st_axis_of(&transport, roll(&d, 0, 4000));
        const st_ticks ticks = st_axis_ticks(&axis, &transport);
        assert_true(ticks.seconds * axis.pixels_per_second >= 8 - 1e-9);
        assert_true(ticks.seconds * ticks.per_label * axis.pixels_per_second >= 70 - 1e-9);
        assert_true(i % 3 == ST_TIME_SECONDS || fabs(remainder(ticks.seconds * transport.frame_rate, 1)) < 1e-6);
    }
}

static void assert_written(st_time_format format, double time, const char *whole, const char *brief) {
    char text[32];
    double read;
    ST_SET(timeline.time_format, format);
    st_format_time(&transport, time, text, sizeof text);
    assert_string_equal(text, whole);
    st_format_label(&transport, time, text, sizeof text);
    assert_string_equal(text, brief);
    require(st_parse_time(&transport, whole, &read));
    assert_near(read, time, 1e-6);
    require(st_parse_time(&transport, brief, &read));
    assert_near(read, time, 1e-6);
}

static void times_read_back_as_they_are_written(void **state) {
    (void)state;
    assert_written(ST_TIME_FRAMES, 0.5, "12.5f", "12.5");
    assert_written(ST_TIME_FRAMES, -1e-9, "0f", "0");
    assert_written(ST_TIME_SECONDS, 61.2, "61.200s", "61.2s");
    assert_written(ST_TIME_SMPTE, 61.2, "00:01:01:05", "01:01:05");
    assert_written(ST_TIME_SMPTE, 3600.96, "01:00:00:24", "01:00:00:24");
    st_transport_set_length(&transport, 4, 30000.0 / 1001);
    assert_written(ST_TIME_SMPTE, 60.06, "00:01:00:00", "01:00:00");

    double time;
    require(st_parse_time(&transport, " 1,5 S ", &time));
    assert_near(time, 1.5, 0);
    const char *const wrong[] = {"", "f", "12 frames", "nan", "1e999", "0x1f", "1:", "1:-2", "1:2:3:4:5", "1.2.3"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        assert_false(st_parse_time(&transport, wrong[i], &time));
    }
}

static bool one_marker(void *editor, int32_t index, st_marker *marker) {
    (void)editor;
    *marker = (st_marker){.time = 1.01, .duration = 0.5};
    return index == 0;
}

static void drags_snap_as_the_settings_say(void **state) {
    (void)state;
    // At 100 pixels a second, the tolerance of 8 pixels is 0.08 s.
    static const struct {
        st_snap_mode mode;
        double time, own, lands;
    } drags[] = {
        {ST_SNAP_NONE, 1.05, NAN, 1.05},    {ST_SNAP_FRAMES, 1.05, NAN, 1.04},   {ST_SNAP_EDGES, 1.05, NAN, 1.05},
        {ST_SNAP_EDGES, 2.07, NAN, 2.01},   {ST_SNAP_EDGES, 2.1, NAN, 2.1},      {ST_SNAP_EDGES, 3.95, NAN, 4},
        {ST_SNAP_MARKERS, 0.95, NAN, 1.01}, {ST_SNAP_MARKERS, 1.55, NAN, 1.51},  {ST_SNAP_MARKERS, 3.45, NAN, 3.5},
        {ST_SNAP_MARKERS, 2.07, NAN, 2.07}, {ST_SNAP_MARKERS, 1.05, 1.01, 1.05}, {ST_SNAP_ALL, 1.05, NAN, 1.01},
        {ST_SNAP_ALL, 2.5, NAN, 2.52},
    };
    const st_time_source source = {.transport = &transport, .marker = one_marker};
    const st_axis axis = {{0, 4}, 0, 400, 100};
    st_transport_set_range(&transport, &(lb_interval){2.01, 3});
    st_transport_seek(&transport, 3.5);
    for (size_t i = 0; i < G_N_ELEMENTS(drags); i++) {
        ST_SET(interaction.snap_mode, drags[i].mode);
        assert_near(st_snap(&source, &axis, drags[i].time, drags[i].own), drags[i].lands, 1e-12);
    }
}

#define transport_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        transport_test(playing_wraps_in_the_loop_region_and_counts_cycles),
        transport_test(playing_once_stops_at_the_end_and_starts_again_from_there),
        transport_test(steps_land_on_frames_from_zero_on),
        transport_test(a_length_on_trial_leaves_the_range_whole),
        transport_test(zooming_keeps_its_point_and_never_loses_the_clip),
        transport_test(times_read_back_as_they_are_written),
        transport_test(drags_snap_as_the_settings_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
