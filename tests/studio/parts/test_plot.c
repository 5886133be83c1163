// Curves traced by column, and drawn as a picture.
#include "support/check.h"
#include "support/made_parts.h"
#include "support/random_input.h"
#include "timeline/plot.h"

#include <glib.h>

#define COLUMNS 90

// Compares with a walk over every key, and with the curve's own values.
static void check_trace(const lb_keys *keys, lb_interval span) {
    st_extent columns[COLUMNS], draft[COLUMNS], whole = st_curve_extent(keys, span);
    const double step = (span.end - span.start) / COLUMNS;
    st_trace(keys, span, false, columns, COLUMNS);
    st_trace(keys, span, true, draft, COLUMNS);
    for (int32_t k = 0; k < keys->count; k++) {
        const lb_key key = lb_keys_at(keys, k);
        if (key.time > span.start && key.time < span.end) {
            const st_extent *column = &columns[(int32_t)((key.time - span.start) / step)];
            require(column->low <= key.value && key.value <= column->high);
            require(whole.low <= key.value && key.value <= whole.high);
        }
    }
    for (int32_t c = 0; c < COLUMNS; c++) {
        const double start = span.start + c * step;
        const st_extent near = st_curve_extent(keys, (lb_interval){start - 1.01 * step, start + 2.01 * step});
        require(columns[c].low >= near.low - 1e-4 && columns[c].high <= near.high + 1e-4);
        require(draft[c].low >= whole.low - 1e-4 && draft[c].high <= whole.high + 1e-4 &&
                draft[c].low <= draft[c].high);
        require(c == 0 || (columns[c].low <= columns[c - 1].high && columns[c].high >= columns[c - 1].low));
        require(c == 0 || (draft[c].low <= draft[c - 1].high && draft[c].high >= draft[c - 1].low));
    }
}

static void a_trace_holds_every_key_and_nothing_from_afar(void **state) {
    (void)state;
    dice d = {3};
    for (int32_t count = 1; count < 100000; count = count * 4 + 1) {
        g_autofree lb_key *keys = g_new(lb_key, (size_t)count);
        roll_keys(&d, keys, count, roll_index(&d, 2) ? LB_SEGMENT_LINEAR : LB_SEGMENT_HOLD);
        const lb_keys *curve = lb_curve_keys(made_curve(keys, count, LB_EXTRAPOLATE_HOLD));
        const double end = keys[count - 1].time;
        check_trace(curve, (lb_interval){-end, 2 * end});
        for (int round = 0; round < 8; round++) {
            const double start = roll(&d, -0.1, 1.1) * end;
            check_trace(curve, (lb_interval){start, start + end * pow(10, roll(&d, -3, 0))});
        }
    }
}

static void an_extent_includes_overshoot(void **state) {
    (void)state;
    lb_key keys[] = {plain_key(0, 0, LB_SEGMENT_HERMITE), plain_key(1, 0, LB_SEGMENT_HERMITE)};
    keys[0].shape.out_slope = 4;
    keys[1].shape.in_slope = -4;
    assert_near(st_curve_extent(lb_curve_keys(made_curve(keys, 2, LB_EXTRAPOLATE_HOLD)), (lb_interval){0, 1}).high, 1,
                1e-6);
}

static void lines_cover_the_pixels_that_they_cross(void **state) {
    (void)state;
    const lb_keys *level = lb_curve_keys(made_ramp(1, 1, 1));
    const st_plot_line lines[] = {{level, -2, 6.5, .ink = 0},
                                  {level, -2, 10, .ink = 1},
                                  {level, -2, 14.5, {&(lb_interval){0.5, 0.75}, 1}, 2},
                                  {level, -1e30, 5, .ink = 3}};
    const st_plot plot = {lines, 4, {0, 1}, 20, 16, 1, {0xff0000, 0x00ff00, 0x0000ff, 0xffffff, 0xff8000}};
    const st_plot_grain grains[] = {{20, 3, false}, {20, 1, false}, {20, 1, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(grains); i++) {
        g_autofree uint32_t *pixels = st_draw_plot(&plot, grains[i], NULL);
        for (int y = 0; y < 16; y++) {
            uint32_t pixel = pixels[y * 20 + 3];
            if (y == 7 || y == 8) {
                assert_true(pixel == 0x80008000 || pixel == 0x7f007f00);
            } else {
                assert_int_equal(pixel, y == 4 ? 0xffff0000 : y == 12 ? 0xff0000ff : 0);
            }
        }
        assert_int_equal(pixels[12 * 20 + 12], 0xffff8000);
        assert_int_equal(pixels[12 * 20 + 17], 0xff0000ff);
    }
}

static void the_most_lines_do_not_spill_into_another_ink(void **state) {
    (void)state;
    g_autofree st_plot_line *lines = g_new(st_plot_line, ST_MOST_PLOT_LINES);
    const lb_keys *level = lb_curve_keys(made_ramp(0, 0, 1));
    for (int i = 0; i < ST_MOST_PLOT_LINES; i++) {
        lines[i] = (st_plot_line){level, -1, 1.5, .ink = 0};
    }
    const st_plot plot = {lines, ST_MOST_PLOT_LINES, {0, 1}, 64, 3, 1, {0xff0000, 0x00ff00}};
    assert_true(st_quick_grain(&plot).is_draft);
    g_autofree uint32_t *pixels = st_draw_plot(&plot, st_finest_grain(&plot), NULL);
    assert_int_equal(pixels[64 + 9], 0xffff0000);
}

static void boxes_hold_each_inked_pixel_once_and_little_else(void **state) {
    (void)state;
    dice d = {3};
    for (int round = 0; round < 100; round++) {
        const int32_t width = 1 + roll_index(&d, 400), height = 1 + roll_index(&d, 100), dots = roll_index(&d, 12);
        g_autofree uint32_t *pixels = g_new0(uint32_t, (size_t)width * (size_t)height);
        g_autofree uint8_t *covers = g_new0(uint8_t, (size_t)width * (size_t)height);
        for (int32_t i = 0; i < dots; i++) {
            pixels[i == 1 ? width * height - 1 : roll_index(&d, width * height)] = 1u << roll_index(&d, 32);
        }
        g_autoptr(GArray) boxes = st_inked_boxes(pixels, width, height);
        int32_t area = 0;
        for (guint i = 0; i < boxes->len; i++) {
            const st_plot_box box = g_array_index(boxes, st_plot_box, i);
            assert_true(box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height);
            for (int32_t y = box.top; y < box.bottom; y++) {
                for (int32_t x = box.left; x < box.right; x++, area++) {
                    assert_int_equal(covers[y * width + x]++, 0);
                }
            }
        }
        for (int32_t i = 0; i < width * height; i++) {
            assert_true(covers[i] || !pixels[i]);
        }
        assert_true(area <= dots * 1024);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(boxes_hold_each_inked_pixel_once_and_little_else),
                                       cmocka_unit_test(a_trace_holds_every_key_and_nothing_from_afar),
                                       cmocka_unit_test(an_extent_includes_overshoot),
                                       cmocka_unit_test(lines_cover_the_pixels_that_they_cross),
                                       cmocka_unit_test(the_most_lines_do_not_spill_into_another_ink)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
