// The dope sheet's rows, and what it draws of them.
#include "base/jobs.h"
#include "clip/timeline/key_columns.h"
#include "clip/timeline/sheet_edits.h"
#include "clip/timeline/sheet_paint.h"
#include "studio/curve_clip.h"
#include "studio/font_leaks.h"
#include "support/check.h"
#include "support/dice.h"
#include "support/text_documents.h"

#include <math.h>

enum {
    ARM_ROW = 1,
    HEAD_ROW,
    MOST_COLUMNS = 500
};

static void settle(void) {
    do {
        st_finish_jobs();
    } while (g_main_context_iteration(NULL, FALSE));
}

static st_sheet *open_sheet(const char *text) {
    return st_sheet_of(st_clip_editor_new(st_session_new(read_text("a.clip.json", text, NULL), NULL)));
}

static void close_sheet(st_sheet *sheet) {
    st_session *session = sheet->editor->session;
    st_clip_editor_free(sheet->editor);
    st_session_free(session);
    settle();
}

static void assert_rows(const st_sheet *sheet, const char *expected) {
    g_autoptr(GString) names = g_string_new("");
    for (int32_t i = 0; i < (int32_t)sheet->rows->len; i++) {
        char name[64];
        st_name_row(sheet, st_sheet_row_at(sheet, i), false, name, sizeof name);
        g_string_append_printf(names, "%s%s", i ? " " : "", name);
    }
    assert_string_equal(names->str, expected);
}

static void bones_open_into_curves_and_stay_open_through_a_search(void **state) {
    (void)state;
    st_sheet *sheet = open_sheet(curve_clip);
    assert_rows(sheet, "Summary Arm Head");
    st_open_row(sheet, HEAD_ROW, true);
    assert_rows(sheet, "Summary Arm Head rotation sprite");
    st_search_curves(sheet->editor->choice, "nothing");
    settle();
    assert_rows(sheet, "");
    st_search_curves(sheet->editor->choice, "rotation");
    settle();
    st_open_row(sheet, 0, true);
    assert_rows(sheet, "Summary Arm rotation.x Head rotation");
    close_sheet(sheet);
}

static void keys_are_found_across_a_rows_curves(void **state) {
    (void)state;
    st_sheet *sheet = open_sheet(curve_clip);
    const st_sheet_row *arm = st_sheet_row_at(sheet, ARM_ROW), *all = st_sheet_row_at(sheet, 0);
    assert_near(st_row_key_near(sheet, arm, 1.25), 1, 0);
    assert_near(st_row_key_near(sheet, all, 1.25), 1.2, 0);
    assert_near(st_row_key_beside(sheet, arm, (float)0.8, -1), 0.2, 0);
    assert_near(st_row_key_beside(sheet, arm, (float)0.2, 1), 0.8, 0);
    assert_true(isinf(st_row_key_beside(sheet, arm, 2, 1)));
    lb_interval stretch;
    st_choose_row_keys(sheet, arm, (lb_interval){0.1, 1.3}, true);
    require(st_chosen_stretch(sheet->editor, &stretch));
    assert_true(stretch.start == 0.2 && stretch.end == 1 && st_chosen_key_count(sheet->editor->choice) == 3);
    assert_true(st_is_row_key_chosen(sheet, all, 1) && !st_is_row_key_chosen(sheet, all, 1.2));
    close_sheet(sheet);
}

static void a_page_may_close_while_its_keys_move(void **state) {
    (void)state;
    st_sheet *sheet = open_sheet(curve_clip);
    st_choose_row_keys(sheet, st_sheet_row_at(sheet, HEAD_ROW), (lb_interval){1.2, 1.2}, true);
    sheet->shift = 0.3;
    st_move_sheet_keys(sheet);
    settle();
    assert_true(sheet->shift == 0 && st_is_row_key_chosen(sheet, st_sheet_row_at(sheet, HEAD_ROW), 1.5));
    sheet->shift = 0.1;
    st_move_sheet_keys(sheet);
    close_sheet(sheet);
}

/// Curves of up to 1,500 keys, in bursts with gaps between.
static char *roll_clip(dice *d) {
    GString *text =
        g_string_new("{\"limber\": 1, \"type\": \"clip\", \"name\": \"A\", \"duration\": 100, \"tracks\": [");
    for (int track = 0; track < 4; track++) {
        g_string_append_printf(
            text, "%s{\"path\": \"\", \"property\": \"p%d\", \"type\": \"float\", \"curves\": [{\"keys\": [",
            track ? "," : "", track);
        for (int key = 0, count = 1 + roll_index(d, 1500), time = 0; key < count; key++) {
            time += 1 + roll_index(d, roll_index(d, 60) ? 30 : 4000);
            g_string_append_printf(text, "%s{\"time\": %de-3, \"value\": 0}", key ? "," : "", time);
        }
        g_string_append(text, "]}]}");
    }
    return g_string_free(g_string_append(text, "]}"), FALSE);
}

static void visit_every_key(const st_sheet *sheet, const st_key_columns *columns, uint8_t *kinds) {
    for (st_row_curve at = {0}; st_next_curve(sheet, st_sheet_row_at(sheet, 0), &at);) {
        const lb_intervals spans = st_chosen_keys(sheet->editor->choice, at.curve);
        for (int32_t i = 0; i < at.keys->count; i++) {
            const double time = lb_keys_at(at.keys, i).time;
            const bool is_chosen = lb_intervals_contain(spans, time);
            const double place = (time + (is_chosen ? sheet->shift : 0) - columns->start) * columns->columns_per_second;
            if (place >= 0 && place < columns->count) {
                kinds[(int32_t)place] |= is_chosen ? ST_CHOSEN_KEY : ST_PLAIN_KEY;
            }
        }
    }
}

static void columns_are_those_of_a_visit_to_every_key(void **state) {
    (void)state;
    dice d = {7};
    for (int clip = 0; clip < 6; clip++) {
        g_autofree char *text = roll_clip(&d);
        st_sheet *sheet = open_sheet(text);
        st_open_row(sheet, 0, true);
        for (int view = 0; view < 80; view++) {
            const double from = roll(&d, 0, 60);
            st_choose_row_keys(sheet, st_sheet_row_at(sheet, roll_index(&d, 6)),
                               (lb_interval){from, from + exp(roll(&d, -3, 3))}, view % 3 != 2);
            sheet->shift = view % 2 ? roll(&d, -5, 5) : 0;
            uint8_t found[MOST_COLUMNS], expected[MOST_COLUMNS] = {0};
            const st_key_columns columns = {roll(&d, -5, 50), exp(roll(&d, -1, 7)), found,
                                            1 + roll_index(&d, MOST_COLUMNS)};
            st_find_key_columns(sheet, st_sheet_row_at(sheet, 0), &columns);
            visit_every_key(sheet, &columns, expected);
            assert_memory_equal(found, expected, (size_t)columns.count);
        }
        close_sheet(sheet);
    }
}

/// Whether the middle of the row has that colour at that time.
static bool shows(cairo_surface_t *picture, const st_axis *axis, int32_t row, double time, GdkRGBA ink) {
    double scale;
    cairo_surface_get_device_scale(picture, &scale, &scale);
    const ptrdiff_t x = (ptrdiff_t)(st_axis_x(axis, time) * scale),
                    y = (ptrdiff_t)((row + 0.5) * ST_ROW_HEIGHT * scale);
    uint32_t pixel;
    memcpy(&pixel, cairo_image_surface_get_data(picture) + y * cairo_image_surface_get_stride(picture) + 4 * x, 4);
    return labs((long)(pixel >> 16 & 255) - lroundf(ink.red * 255)) <= 1 &&
           labs((long)(pixel & 255) - lroundf(ink.blue * 255)) <= 1;
}

static void keys_are_drawn_at_their_times_in_their_colours_at_any_scale(void **state) {
    (void)state;
    st_sheet *sheet = open_sheet(curve_clip);
    const st_axis axis = st_axis_of(&sheet->editor->transport, 800);
    st_choose_row_keys(sheet, st_sheet_row_at(sheet, ARM_ROW), (lb_interval){0.8, 0.8}, true);
    sheet->shift = -0.25;
    for (int32_t scale = 1; scale <= 2; scale++) {
        cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 800 * scale, 100 * scale);
        cairo_surface_set_device_scale(picture, scale, scale);
        cairo_t *cairo = cairo_create(picture);
        st_painter painter = st_begin_painting(NULL, cairo, 800, 100);
        painter.scale = scale;
        st_paint_sheet(&painter, sheet, 0);
        cairo_surface_flush(picture);
        assert_true(shows(picture, &axis, ARM_ROW, 0.2, painter.inks.key));
        assert_true(shows(picture, &axis, ARM_ROW, 0.55, painter.inks.chosen));
        assert_true(shows(picture, &axis, ARM_ROW, 0.81, painter.inks.background));
        assert_true(shows(picture, &axis, HEAD_ROW, 1, painter.inks.reference_key));
        assert_true(shows(picture, &axis, 0, 1.2, painter.inks.key));
        st_end_painting(&painter);
        cairo_destroy(cairo);
        cairo_surface_destroy(picture);
    }
    close_sheet(sheet);
}

static void a_drag_is_previewed_while_the_sheet_keeps_its_keys(void **state) {
    (void)state;
    st_sheet *sheet = open_sheet(curve_clip);
    st_session *session = sheet->editor->session;
    st_choose_row_keys(sheet, st_sheet_row_at(sheet, ARM_ROW), (lb_interval){0.8, 0.8}, true);
    static const double shifts[] = {0.1, 0.5, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(shifts); i++) {
        st_shift_sheet_keys(sheet, shifts[i]);
        settle();
        assert_near(lb_curve_key(st_session_clip(session)->tracks[SLIDE_TRACK].curves[1], 1).time, 0.8 + shifts[i],
                    1e-6);
        assert_near(st_row_key_near(sheet, st_sheet_row_at(sheet, ARM_ROW), 0.81), 0.8, 1e-6);
    }
    assert_false(st_session_is_previewing(session) || st_session_is_modified(session));
    close_sheet(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_is_previewed_while_the_sheet_keeps_its_keys),
        cmocka_unit_test(bones_open_into_curves_and_stay_open_through_a_search),
        cmocka_unit_test(keys_are_found_across_a_rows_curves),
        cmocka_unit_test(a_page_may_close_while_its_keys_move),
        cmocka_unit_test(columns_are_those_of_a_visit_to_every_key),
        cmocka_unit_test(keys_are_drawn_at_their_times_in_their_colours_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
