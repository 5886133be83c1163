#include "io/assets/asset_type.h"
#include "author/assets/types.h"
#include "io/json/table.h"
#include <string.h>

const lb_asset_type *const lb_asset_types[] = {&lb_clip_asset,
                                               &lb_skeleton_asset,
                                               &lb_import_asset,
                                               &lb_recipe_asset,
                                               &lb_queue_asset,
                                               &lb_stretch_asset,
                                               LB_PLAYBACK_ASSET_TYPES(LB_LIST_ASSET_TYPE) NULL};

lb_table lb_asset_table(const lb_asset_type *type, lb_field rows[LB_MAX_ASSET_FIELDS]) {
    lb_table table = *type->own;
    table.fields = rows;
    memcpy(rows, type->own->fields, table.field_count * sizeof *rows);
    for (size_t i = 0; type->base && i < type->base->field_count && table.field_count < LB_MAX_ASSET_FIELDS; i++) {
        rows[table.field_count++] = type->base->fields[i];
    }
    return table;
}

static bool check_heading(const json_t *root, const char *expected, lb_error *error) {
    const json_t *version = json_object_get(root, "limber");
    const char *type = json_string_value(json_object_get(root, "type"));
    if (!version) {
        return lb_fail(error, LB_ERROR_INVALID, "not a Limber asset, which is an object with \"limber\": %d",
                       LB_ASSET_VERSION);
    }
    if (json_number_value(version) > LB_ASSET_VERSION) {
        return lb_fail(error, LB_ERROR_UNSUPPORTED,
                       "/limber: a newer Limber wrote this file; this one reads version %d", LB_ASSET_VERSION);
    }
    if (json_number_value(version) != LB_ASSET_VERSION) {
        return lb_fail(error, LB_ERROR_INVALID, "/limber: expected the number %d", LB_ASSET_VERSION);
    }
    if (!type) {
        return lb_fail(error, LB_ERROR_INVALID, "/type: expected \"%s\"", expected);
    }
    return strcmp(type, expected) == 0 ||
           lb_fail(error, LB_ERROR_INVALID, "/type: expected \"%s\", but found \"%.80s\"", expected, type);
}

json_t *lb_parse_asset(const lb_asset_type *type, lb_bytes file, lb_arena *arena, lb_error *error) {
    json_t *root = lb_json_parse(file, arena, error);
    if (!root || !check_heading(root, type->own->name, error)) {
        return NULL;
    }
    json_object_del(root, "limber");
    json_object_del(root, "type");
    return root;
}

bool lb_read_asset(const lb_asset_type *type, lb_bytes file, void *object, lb_arena *arena, const lb_context *context) {
    lb_arena *scratch = lb_arena_create(&context->allocator, context->error);
    json_t *root = scratch ? lb_parse_asset(type, file, scratch, context->error) : NULL;
    lb_field rows[LB_MAX_ASSET_FIELDS];
    lb_table table = lb_asset_table(type, rows);
    bool done = root && lb_json_read_table(root, "", &table, object, arena, context);
    lb_arena_release(scratch);
    return done;
}

lb_json_writer lb_begin_asset(const lb_asset_type *type, lb_buffer *out) {
    lb_json_writer writer = lb_json_writer_make(out, true);
    lb_json_begin_object(&writer, LB_JSON_BLOCK);
    lb_json_int(lb_json_key(&writer, "limber"), LB_ASSET_VERSION);
    lb_json_string(lb_json_key(&writer, "type"), type->own->name);
    return writer;
}

void lb_write_asset(const lb_asset_type *type, const void *object, lb_buffer *out) {
    lb_field rows[LB_MAX_ASSET_FIELDS];
    lb_table table = lb_asset_table(type, rows);
    lb_json_writer writer = lb_begin_asset(type, out);
    lb_json_write_fields(&writer, &table, object);
    lb_json_end_object(&writer);
}
