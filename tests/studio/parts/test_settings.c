// Settings outlast a run, and a damaged or newer file loses nothing.
#include "base/messages.h"
#include "settings/settings.h"
#include "support/check.h"
#include "support/files.h"

static char complaint[512];

static void complain(const char *heading G_GNUC_UNUSED, const char *cause) {
    g_strlcpy(complaint, cause, sizeof complaint);
}

static void load(const char *path) {
    complaint[0] = '\0';
    st_load_settings(path);
    while (g_main_context_iteration(NULL, false)) {
    }
}

static void assert_file_has(const char *path, const char *part) {
    g_autofree char *text = NULL;
    require(g_file_get_contents(path, &text, NULL, NULL));
    assert_contains(text, part);
}

static void move_from_default(const lb_field *field, void *value) {
    if (field->type == LB_FIELD_BOOL) {
        *(bool *)value = !*(bool *)value;
    } else if (field->type == LB_FIELD_CHOICE) {
        *(int *)value = !*(int *)value;
    } else if (field->type == LB_FIELD_INT) {
        *(int32_t *)value = (int32_t)field->high;
    } else if (field->type == LB_FIELD_DOUBLE) {
        *(double *)value = (field->low + (field->high - field->low) / 3) * lb_unit_factor(field->unit);
    }
}

static void every_setting_comes_back(void **state G_GNUC_UNUSED) {
    const char *path = scratch_path("new/folder/studio.json");
    load(path);
    st_all_settings changed = *st_settings();
    for (size_t i = 0; i < st_settings_table.field_count; i++) {
        const lb_field *category = &st_settings_table.fields[i];
        for (size_t j = 0; j < category->table->field_count; j++) {
            const lb_field *field = &category->table->fields[j];
            move_from_default(field, (char *)&changed + category->offset + field->offset);
        }
    }
    lb_arena *arena = lb_arena_create(NULL, NULL);
    require(arena && lb_table_own(&st_settings_table, &changed, arena, NULL));
    st_set_settings(&changed);
    load(scratch_path("none.json"));
    assert_int_equal(st_settings()->history.max_steps, 200);
    load(path);
    assert_string_equal(complaint, "");
    assert_true(lb_table_equal(&st_settings_table, &changed, st_settings()));
    lb_arena_release(arena);
}

static void what_is_not_understood_stays(void **state G_GNUC_UNUSED) {
    const char *path = scratch_text("newer.json", "\xef\xbb\xbf{\"sound\": {\"volume\": 3},\r\n\"general\": "
                                                  "{\"theme\": \"sepia\", \"ripple_delete\": true, \"tips\": 7}}");
    load(path);
    assert_contains(complaint, "/general/theme");
    assert_int_equal(st_settings()->general.theme, ST_THEME_SYSTEM);
    assert_true(st_settings()->general.ripple_delete);
    ST_SET(general.default_frame_rate, 24);
    st_flush_settings();
    assert_file_has(path, "\"volume\": 3");
    assert_file_has(path, "\"sepia\"");
    assert_file_has(path, "\"tips\": 7");
    assert_file_has(path, "\"default_frame_rate\": 24");
}

static void another_runs_change_stays(void **state G_GNUC_UNUSED) {
    const char *path = scratch_text("shared.json", "");
    load(path);
    ST_SET(history.max_steps, 5);
    scratch_text("shared.json", "{\"general\": {\"theme\": \"dark\"}}");
    load(path);
    assert_int_equal(st_settings()->history.max_steps, 5);
    assert_int_equal(st_settings()->general.theme, ST_THEME_DARK);
}

static void a_damaged_file_is_set_aside(void **state G_GNUC_UNUSED) {
    for (int round = 0; round < 2; round++) {
        load(scratch_text("torn.json", round ? "[2]" : "{\"general\": {\"the"));
        assert_contains(complaint, round ? "not a JSON object" : "line 1");
        ST_SET(history.max_steps, 5);
        st_flush_settings();
    }
    assert_file_has(scratch_path("torn.json.damaged"), "{\"the");
    assert_file_has(scratch_path("torn.json.damaged-2"), "[2]");
    assert_file_has(scratch_path("torn.json"), "\"max_steps\": 5");
}

static void refusals_give_their_cause(void **state G_GNUC_UNUSED) {
    scratch_text("plain", "");
    load(scratch_path("plain/studio.json"));
    ST_SET(history.max_steps, 0);
    assert_contains(complaint, "/history/max_steps");
    ST_SET(history.max_steps, 5);
    st_flush_settings();
    assert_contains(complaint, "cannot create");
    assert_int_equal(st_settings()->history.max_steps, 5);
}

int main(void) {
    static const st_messenger messenger = {.complain = complain};
    st_set_messenger(&messenger);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_comes_back),  cmocka_unit_test(what_is_not_understood_stays),
        cmocka_unit_test(another_runs_change_stays), cmocka_unit_test(a_damaged_file_is_set_aside),
        cmocka_unit_test(refusals_give_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
