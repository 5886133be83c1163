// Numbers in forms read back as they are shown, in any unit that is typed.
#include "widgets/field_text.h"

#include "author/edit/operation.h"
#include "settings/settings.h"
#include "support/check.h"

#include <math.h>

static double read_as(const st_measure *measure, const char *text) {
    lb_error error;
    double amount;
    require_success(st_read_amount(measure, text, &amount, &error), &error);
    return amount;
}

static void units_convert_and_nonsense_is_refused(void **state G_GNUC_UNUSED) {
    st_measure length =
        st_measure_of(&(lb_field){.type = LB_FIELD_DOUBLE, .unit = LB_UNIT_METRES, .high = 1}, 0, false);
    assert_near(read_as(&length, " 1,5 "), 1.5, 0);
    assert_near(read_as(&length, "2 CM"), 20, 1e-12);
    assert_near(read_as(&length, "1m"), 1000, 0);
    static const char *const bad[] = {"", "mm", "1 s", "nan", "1e999", "-1", "1001", "1.2.3", "\xff"};
    for (size_t i = 0; i < LB_COUNT_OF(bad); i++) {
        double amount;
        assert_false(st_read_amount(&length, bad[i], &amount, NULL));
    }
}

static void times_take_frames_seconds_and_timecodes(void **state G_GNUC_UNUSED) {
    const lb_field field = {.type = LB_FIELD_MOMENT};
    st_measure frames = st_measure_of(&field, 24, true), seconds = st_measure_of(&field, 24, false);
    assert_near(read_as(&frames, "500ms"), 12, 1e-12);
    assert_near(read_as(&frames, "00:01:02:03"), 62 * 24 + 3, 0);
    assert_near(read_as(&seconds, "6f"), 0.25, 0);
    ST_SET(timeline.time_format, ST_TIME_SMPTE);
    frames.as_timeline = true;
    char text[ST_AMOUNT_CAPACITY];
    st_spell_amount(&frames, 62 * 24 + 3, text);
    assert_string_equal(text, "00:01:02:03");
    st_spell_amount(&frames, -1.5, text);
    assert_string_equal(text, "-1.5f");
}

static void check_field(const lb_field *field, GRand *dice) {
    st_measure measure = st_measure_of(field, 30, false);
    for (int i = 0; i < 20; i++) {
        double steps = i == 0 ? -1e5 : i == 1 ? 1e5 : g_rand_double_range(dice, -300, 300);
        double amount = st_step_amount(&measure, 0, steps), stored = amount * measure.size;
        char text[ST_AMOUNT_CAPACITY];
        st_spell_amount(&measure, amount, text);
        assert_near(read_as(&measure, text), amount, 1e-5 * fabs(amount));
        assert_true(field->type != LB_FIELD_DOUBLE || lb_field_check_value(field, &stored, NULL));
    }
}

static void what_a_drag_reaches_is_valid_and_reads_back(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    for (size_t i = 0; lb_operation_at(i); i++) {
        const lb_table *table = &lb_operation_at(i)->table;
        for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
            if (field->type == LB_FIELD_INT || field->type == LB_FIELD_DOUBLE) {
                check_field(field, dice);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_convert_and_nonsense_is_refused),
        cmocka_unit_test(times_take_frames_seconds_and_timecodes),
        cmocka_unit_test(what_a_drag_reaches_is_valid_and_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
