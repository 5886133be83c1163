#include "settings/file.h"

#include "io/json/table.h"
#include "platform/file.h"

#include <glib/gstdio.h>

static json_t *parse_object(const lb_buffer *text, lb_arena *arena, lb_error *error) {
    json_t *tree = lb_json_parse(lb_buffer_bytes(text), arena, error);
    if (tree && !json_is_object(tree)) {
        lb_error_set(error, LB_ERROR_INVALID, "the settings are not a JSON object");
        return NULL;
    }
    return tree;
}

// Reads one member alone, so that a bad value costs no other.
static bool read_member(json_t *value, const lb_field *category, const lb_field *field, st_all_settings *settings,
                        lb_arena *arena, lb_error *error) {
    g_autofree char *pointer = g_strconcat("/", category->name, NULL);
    json_t *alone = json_pack("{sO}", field->name, value);
    st_all_settings trial = *settings;
    bool is_read = lb_json_read_table(alone, pointer, category->table, (char *)&trial + category->offset, arena,
                                      &(lb_context){.error = error});
    json_decref(alone);
    if (is_read) {
        *settings = trial;
    }
    return is_read;
}

static bool read_members(const json_t *tree, st_all_settings *settings, lb_arena *arena, lb_error *error) {
    bool is_whole = true;
    for (size_t i = 0; i < st_settings_table.field_count; i++) {
        const lb_field *category = &st_settings_table.fields[i];
        for (size_t j = 0; j < category->table->field_count; j++) {
            const lb_field *field = &category->table->fields[j];
            json_t *value = json_object_get(json_object_get(tree, category->name), field->name);
            lb_error later;
            if (value && !read_member(value, category, field, settings, arena, is_whole ? error : &later)) {
                is_whole = false;
            }
        }
    }
    return is_whole;
}

bool st_read_settings(const char *path, st_all_settings *settings, lb_arena *arena, lb_error *error) {
    if (!lb_file_exists(path)) {
        return true;
    }
    lb_buffer text = lb_buffer_make(NULL);
    bool is_read = lb_read_file(path, &text, error);
    if (is_read && text.size > 0) {
        const json_t *tree = parse_object(&text, arena, error);
        is_read = (tree && read_members(tree, settings, arena, error)) || lb_fail_in(error, "%s", path);
    }
    lb_buffer_free(&text);
    return is_read;
}

static bool set_aside(const char *path, lb_error *error) {
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    for (int number = 2; lb_file_exists(aside); number++) {
        g_free(aside);
        aside = g_strdup_printf("%s.damaged-%d", path, number);
    }
    return g_rename(path, aside) == 0 || lb_fail_system(error, path, "rename");
}

static json_t *tree_to_change(const char *path, lb_arena *arena, lb_error *error) {
    lb_buffer text = lb_buffer_make(NULL);
    bool is_usable = !lb_file_exists(path) || lb_read_file(path, &text, error);
    json_t *tree = NULL;
    if (is_usable && text.size > 0) {
        tree = parse_object(&text, arena, error);
        is_usable = tree || set_aside(path, error);
    }
    lb_buffer_free(&text);
    return tree || !is_usable ? tree : lb_json_parse((lb_bytes){(const uint8_t *)"{}", 2}, arena, error);
}

static json_t *value_as_tree(const lb_field *field, const void *object, lb_arena *arena, lb_error *error) {
    lb_buffer text = lb_buffer_make(NULL);
    lb_json_writer writer = lb_json_writer_make(&text, false);
    int32_t count;
    const char *values = lb_field_values(field, object, &count);
    lb_json_begin_array(&writer, LB_JSON_INLINE);
    for (int32_t i = 0; i < count; i++) {
        lb_json_write_value(&writer, field, values + (size_t)i * lb_field_value_size(field));
    }
    lb_json_end_array(&writer);
    json_t *list = lb_json_parse(lb_buffer_bytes(&text), arena, error);
    lb_buffer_free(&text);
    return field->is_list ? list : json_array_get(list, 0);
}

static bool change_category(json_t *tree, const lb_field *category, const void *object, const void *before,
                            lb_arena *arena, lb_error *error) {
    for (size_t i = 0; i < category->table->field_count; i++) {
        const lb_field *field = &category->table->fields[i];
        if (lb_field_equal(field, object, before)) {
            continue;
        }
        if (!json_is_object(json_object_get(tree, category->name))) {
            json_object_set_new(tree, category->name, json_object());
        }
        json_t *value = value_as_tree(field, object, arena, error);
        if (!value) {
            return false;
        }
        json_object_set(json_object_get(tree, category->name), field->name, value);
    }
    return true;
}

static bool write_tree(const char *path, const json_t *tree, lb_error *error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        return lb_fail_system(error, folder, "create");
    }
    lb_buffer text = lb_buffer_make(NULL);
    lb_json_writer writer = lb_json_writer_make(&text, true);
    lb_json_tree(&writer, tree);
    bool is_written = lb_buffer_check(&text, error) && lb_write_file(path, lb_buffer_bytes(&text), error);
    lb_buffer_free(&text);
    return is_written;
}

bool st_write_settings(const char *path, const st_all_settings *settings, const st_all_settings *before,
                       lb_error *error) {
    lb_arena *arena = lb_arena_create(NULL, error);
    json_t *tree = arena ? tree_to_change(path, arena, error) : NULL;
    bool is_written = tree != NULL;
    for (size_t i = 0; is_written && i < st_settings_table.field_count; i++) {
        const lb_field *category = &st_settings_table.fields[i];
        is_written = change_category(tree, category, (const char *)settings + category->offset,
                                     (const char *)before + category->offset, arena, error);
    }
    is_written = is_written && write_tree(path, tree, error);
    lb_arena_release(arena);
    return is_written;
}
