#include "io/assets/schema.h"
#include "author/stored_curve.h"
#include "core/number.h"
#include "io/json/table.h"
#include <stdio.h>
#include <string.h>

#define MOST_TABLES 256

typedef struct table_list {
    const lb_table *items[MOST_TABLES];
    size_t count;
} table_list;

const lb_asset_type *lb_find_asset_type(const char *name, lb_error *error) {
    char known[400] = "";
    for (const lb_asset_type *const *type = lb_asset_types; *type; type++) {
        if (strcmp(name, (*type)->own->name) == 0) {
            return *type;
        }
        size_t length = strlen(known);
        (void)snprintf(known + length, sizeof known - length, "%s%s", length ? ", " : "", (*type)->own->name);
    }
    lb_error_set(error, LB_ERROR_ARGUMENT, "there is no asset type \"%.80s\"; the types are %s", name, known);
    return NULL;
}

static const lb_table *inner_table(const lb_field *field) {
    return field->type == LB_FIELD_CURVE ? &lb_stored_curve_table : field->table;
}

/// Adds the tables inside `table` that are not listed yet.
static void list_inner_tables(const lb_table *table, table_list *list) {
    for (size_t i = 0; i < table->field_count; i++) {
        const lb_table *inner = inner_table(&table->fields[i]);
        size_t at = 0;
        while (at < list->count && list->items[at] != inner) {
            at++;
        }
        if (inner && at == list->count && at < MOST_TABLES) {
            list->items[list->count++] = inner;
            list_inner_tables(inner, list);
        }
    }
}

static bool has_default(const lb_field *field) {
    return !field->required && !field->is_list && !field->is_optional && field->type < LB_FIELD_BYTES;
}

static void write_default(lb_json_writer *out, const lb_field *field) {
    union {
        lb_matrix largest;
        max_align_t aligned;
    } value;
    lb_field_init_value(field, &value);
    lb_json_write_value(out, field, &value);
}

static bool has_range(const lb_field *field) {
    return field->low != 0 || field->high != 0;
}

static int number_count(const lb_field *field) {
    return field->type == LB_FIELD_VEC3     ? 3
           : field->type == LB_FIELD_QUAT   ? 4
           : field->type == LB_FIELD_MATRIX ? 16
                                            : 0;
}

static void write_words(lb_json_writer *out, const char *key, const char *const *words) {
    lb_json_begin_array(lb_json_key(out, key), LB_JSON_INLINE);
    for (; *words; words++) {
        lb_json_string(out, *words);
    }
    lb_json_end_array(out);
}

static void write_number_schema(lb_json_writer *out, const lb_field *field) {
    if (lb_field_takes_suffix(field) || field->takes_bool) {
        write_words(out, "type", (const char *const[]){"number", field->takes_bool ? "boolean" : "string", NULL});
    } else {
        lb_json_string(lb_json_key(out, "type"), field->type == LB_FIELD_INT ? "integer" : "number");
    }
    if (has_range(field)) {
        lb_json_double(lb_json_key(out, "minimum"), field->low);
        lb_json_double(lb_json_key(out, "maximum"), field->high);
    }
}

static void write_link(lb_json_writer *out, const lb_table *table) {
    char link[80];
    (void)snprintf(link, sizeof link, "#/$defs/%s", table->name);
    lb_json_string(lb_json_key(out, "$ref"), link);
}

/// Writes the members that describe one value of the field.
static void write_value_schema(lb_json_writer *out, const lb_field *field) {
    if (number_count(field)) {
        lb_json_string(lb_json_key(out, "type"), "array");
        lb_json_int(lb_json_key(out, "minItems"), number_count(field));
        lb_json_int(lb_json_key(out, "maxItems"), number_count(field));
        lb_json_begin_object(lb_json_key(out, "items"), LB_JSON_INLINE);
        write_number_schema(out, field);
        lb_json_end_object(out);
    } else if (inner_table(field)) {
        write_link(out, inner_table(field));
    } else if (field->type == LB_FIELD_CHOICE) {
        write_words(out, "enum", field->choices);
    } else if (field->takes_number) {
        write_words(out, "type", (const char *const[]){"string", "number", NULL});
    } else if (field->type == LB_FIELD_BOOL || field->type == LB_FIELD_STRING || field->type == LB_FIELD_BYTES) {
        lb_json_string(lb_json_key(out, "type"), field->type == LB_FIELD_BOOL ? "boolean" : "string");
    } else {
        write_number_schema(out, field);
    }
    if (field->type == LB_FIELD_BYTES) {
        lb_json_string(lb_json_key(out, "contentEncoding"), "base64");
    }
}

static void write_field_schema(lb_json_writer *out, const lb_field *field) {
    char description[400];
    const char *unit = lb_unit_name(field->unit);
    (void)snprintf(description, sizeof description, "%s%s%s%s", field->help, unit[0] ? " Unit: " : "", unit,
                   unit[0] ? "." : "");
    lb_json_begin_object(lb_json_key(out, field->name), LB_JSON_BLOCK);
    lb_json_string(lb_json_key(out, "description"), description);
    if (field->is_list) {
        lb_json_string(lb_json_key(out, "type"), "array");
        lb_json_begin_object(lb_json_key(out, "items"), LB_JSON_INLINE);
    }
    write_value_schema(out, field);
    if (field->is_list) {
        lb_json_end_object(out);
    }
    if (has_default(field)) {
        write_default(lb_json_key(out, "default"), field);
    }
    lb_json_end_object(out);
}

static void write_constant(lb_json_writer *out, const char *key, const char *value) {
    lb_json_begin_object(lb_json_key(out, key), LB_JSON_INLINE);
    lb_json_string(lb_json_key(out, "const"), value);
    lb_json_end_object(out);
}

static void write_varied_list(lb_json_writer *out, const lb_varied_list *list);

/// `kind_key`, if not NULL, is a member that holds the table's name. `file` is NULL for an inner object.
static void write_table_schema(lb_json_writer *out, const lb_table *table, const char *kind_key,
                               const lb_asset_type *file) {
    lb_json_string(lb_json_key(out, "description"), table->help);
    write_words(out, "type", (const char *const[]){"object", table == &lb_stored_curve_table ? "null" : NULL, NULL});
    lb_json_begin_array(lb_json_key(out, "required"), LB_JSON_INLINE);
    const char *const fixed[] = {file ? "limber" : NULL, kind_key, file && file->varied ? file->varied->name : NULL};
    for (size_t i = 0; i < LB_COUNT_OF(fixed); i++) {
        if (fixed[i]) {
            lb_json_string(out, fixed[i]);
        }
    }
    for (size_t i = 0; i < table->field_count; i++) {
        if (table->fields[i].required) {
            lb_json_string(out, table->fields[i].name);
        }
    }
    lb_json_end_array(out);
    lb_json_begin_object(lb_json_key(out, "properties"), LB_JSON_BLOCK);
    if (file) {
        lb_json_begin_object(lb_json_key(out, "limber"), LB_JSON_INLINE);
        lb_json_int(lb_json_key(out, "const"), LB_ASSET_VERSION);
        lb_json_end_object(out);
    }
    if (kind_key) {
        write_constant(out, kind_key, table->name);
    }
    for (size_t i = 0; i < table->field_count; i++) {
        write_field_schema(out, &table->fields[i]);
    }
    if (file && file->varied) {
        write_varied_list(out, file->varied);
    }
    lb_json_end_object(out);
}

static void write_varied_list(lb_json_writer *out, const lb_varied_list *list) {
    lb_json_begin_object(lb_json_key(out, list->name), LB_JSON_BLOCK);
    lb_json_string(lb_json_key(out, "description"), list->help);
    lb_json_string(lb_json_key(out, "type"), "array");
    lb_json_begin_object(lb_json_key(out, "items"), LB_JSON_BLOCK);
    lb_json_begin_array(lb_json_key(out, "oneOf"), LB_JSON_BLOCK);
    lb_field rows[LB_MAX_ASSET_FIELDS];
    lb_table table;
    for (size_t i = 0; list->table_at(i, rows, &table); i++) {
        lb_json_begin_object(out, LB_JSON_BLOCK);
        write_table_schema(out, &table, list->kind_key, NULL);
        lb_json_end_object(out);
    }
    lb_json_end_array(out);
    lb_json_end_object(out);
    lb_json_end_object(out);
}

void lb_write_asset_schema(const lb_asset_type *type, lb_buffer *out) {
    lb_field rows[LB_MAX_ASSET_FIELDS];
    lb_table table = lb_asset_table(type, rows);
    table_list inner = {0};
    list_inner_tables(&table, &inner);
    lb_json_writer writer = lb_json_writer_make(out, true);
    lb_json_begin_object(&writer, LB_JSON_BLOCK);
    lb_json_string(lb_json_key(&writer, "$schema"), "https://json-schema.org/draft/2020-12/schema");
    lb_json_string(lb_json_key(&writer, "title"), table.name);
    write_table_schema(&writer, &table, "type", type);
    lb_json_begin_object(lb_json_key(&writer, "$defs"), LB_JSON_BLOCK);
    for (size_t i = 0; i < inner.count; i++) {
        lb_json_begin_object(lb_json_key(&writer, inner.items[i]->name), LB_JSON_BLOCK);
        write_table_schema(&writer, inner.items[i], NULL, NULL);
        lb_json_end_object(&writer);
    }
    lb_json_end_object(&writer);
    lb_json_end_object(&writer);
}

static void describe_value(const lb_field *field, lb_buffer *out) {
    static const char *const kinds[LB_FIELD_STRUCT + 1] = {[LB_FIELD_BOOL] = "boolean",
                                                           [LB_FIELD_INT] = "integer",
                                                           [LB_FIELD_FLOAT] = "number",
                                                           [LB_FIELD_DOUBLE] = "number",
                                                           [LB_FIELD_STRING] = "string",
                                                           [LB_FIELD_CHOICE] = "",
                                                           [LB_FIELD_VEC3] = "x, y, z",
                                                           [LB_FIELD_QUAT] = "x, y, z, w",
                                                           [LB_FIELD_MOMENT] = "seconds or frames",
                                                           [LB_FIELD_MATRIX] = "16 numbers by column",
                                                           [LB_FIELD_BYTES] = "base64"};
    const lb_table *inner = inner_table(field);
    lb_buffer_append_string(out, field->is_list ? "list of " : "");
    if (inner) {
        lb_buffer_printf(out, "[%s](#%s)", inner->name, inner->name);
        return;
    }
    if (field->refers_to) {
        lb_buffer_printf(out, "[reference](assets.md#references): %s", field->refers_to);
        return;
    }
    lb_buffer_append_string(out, kinds[field->type]);
    for (size_t i = 0; field->type == LB_FIELD_CHOICE && field->choices[i]; i++) {
        lb_buffer_printf(out, "%s`%s`", i ? ", " : "", field->choices[i]);
    }
    if (has_range(field)) {
        char low[LB_NUMBER_CAPACITY];
        char high[LB_NUMBER_CAPACITY];
        lb_format_fixed(field->low, 12, low);
        lb_format_fixed(field->high, 12, high);
        lb_buffer_printf(out, " from %s to %s", low, high);
    }
    if (field->unit != LB_UNIT_NONE) {
        lb_buffer_printf(out, " (%s)", lb_unit_name(field->unit));
    }
}

/// `file` is NULL for an inner object.
static void describe_table(const lb_table *table, const lb_asset_type *file, lb_buffer *out) {
    const lb_varied_list *varied = file ? file->varied : NULL;
    lb_buffer_printf(out, "\n%s %s\n\n%s\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n",
                     file ? "##" : "###", table->name, table->help);
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        lb_buffer_printf(out, "| `%s` | ", field->name);
        describe_value(field, out);
        lb_buffer_append_string(out, field->required ? " | required" : " | ");
        if (has_default(field)) {
            lb_json_writer writer = lb_json_writer_make(out, false);
            lb_buffer_append_string(out, "`");
            write_default(&writer, field);
            lb_buffer_append_string(out, "`");
        }
        lb_buffer_printf(out, " | %s |\n", field->help);
    }
    if (varied) {
        lb_buffer_printf(out, "| `%s` | list of objects | required | %s |\n", varied->name, varied->help);
    }
}

void lb_write_asset_reference(const lb_asset_type *type, lb_buffer *out) {
    table_list inner = {0};
    lb_buffer_append_string(
        out, "# Asset reference\n\nThe keys of each `NAME.TYPE.json`. `limber schema --markdown` prints this page.\n");
    for (const lb_asset_type *const *each = lb_asset_types; *each; each++) {
        if (type && type != *each) {
            continue;
        }
        lb_field rows[LB_MAX_ASSET_FIELDS];
        lb_table table = lb_asset_table(*each, rows);
        describe_table(&table, *each, out);
        size_t described = inner.count;
        list_inner_tables(&table, &inner);
        while (described < inner.count) {
            describe_table(inner.items[described++], NULL, out);
        }
    }
}
