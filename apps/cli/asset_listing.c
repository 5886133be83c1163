#include "asset_listing.h"

#include "author/assets/mask.h"
#include "author/assets/types.h"
#include "composition_listing.h"
#include "core/names.h"
#include "io/json/table.h"
#include "runtime/pack/pack.h"
#include "text.h"

#include <string.h>

/// The most names of a list's items that its line shows.
#define MOST_NAMES 12

static bool add_reference_json(void *json, const lb_reference *reference) {
    lb_json_begin_object(json, LB_JSON_INLINE);
    lb_json_string(lb_json_key(json, "place"), reference->pointer);
    lb_json_string(lb_json_key(json, "type"), reference->refers_to);
    lb_json_string(lb_json_key(json, "target"), *reference->text);
    lb_json_end_object(json);
    return true;
}

static bool write_json(const lb_document *document, lb_invocation *call) {
    const lb_doc_asset *asset = document->assets;
    lb_json_writer json = lb_json_writer_make(&call->out, true);
    lb_json_begin_object(&json, LB_JSON_BLOCK);
    lb_json_string(lb_json_key(&json, "format"), document->format);
    lb_json_string(lb_json_key(&json, "name"), lb_asset_name(asset));
    if (asset->type == &lb_composition_asset) {
        lb_json_double(lb_json_key(&json, "duration"), lb_composition_duration(asset->value));
    }
    // Scripts may count on these in every file.
    for (const char *const *key = (const char *const[]){"joints", "clips", NULL}; *key; key++) {
        lb_json_begin_array(lb_json_key(&json, *key), LB_JSON_INLINE);
        lb_json_end_array(&json);
    }
    lb_json_begin_array(lb_json_key(&json, "references"), LB_JSON_BLOCK);
    bool succeeded =
        lb_visit_texts(asset->type->own, asset->value, lb_is_file_field, add_reference_json, &json, &call->context);
    lb_json_end_array(&json);
    lb_json_begin_object(lb_json_key(&json, asset->type->own->name), LB_JSON_BLOCK);
    lb_json_write_fields(&json, asset->type->own, asset->value);
    lb_json_end_object(&json);
    lb_json_end_object(&json);
    return succeeded;
}

static void write_mask(const lb_doc_mask *mask, lb_buffer *out) {
    lb_columns joints = lb_columns_make("rl", NULL);
    for (const lb_joint_weight *joint = mask->joints; joint && joint < mask->joints + mask->joint_count; joint++) {
        lb_columns_add(&joints, "%s", lb_number_phrase(joint->weight, 3).text);
        lb_columns_add(&joints, "%s%s", joint->path[0] ? joint->path : "(the character)",
                       joint->branch ? ", and all under it" : "");
    }
    lb_columns_add(&joints, "%s", lb_number_phrase(mask->other_joints, 3).text);
    lb_columns_add(&joints, "%s", mask->joint_count > 0 ? "(all others)" : "(all)");
    lb_buffer_append_string(out, "\nJoints\n");
    lb_columns_finish(&joints, "  ", out);
    lb_columns parts = lb_columns_make("rl", NULL);
    for (int part = 0; part < LB_BODY_PART_COUNT; part++) {
        lb_columns_add(&parts, "%s", lb_number_phrase(mask->humanoid[part], 3).text);
        lb_columns_add(&parts, "%s", lb_body_part_table.fields[part].name);
    }
    lb_buffer_append_string(out, "\nHumanoid parts\n");
    lb_columns_finish(&parts, "  ", out);
    for (int32_t i = 0; i < mask->curve_count; i++) {
        lb_buffer_append_string(out, i == 0 ? "\nCurves\n" : "");
        lb_write_line(out, "  %s  %s", lb_number_phrase(mask->curves[i].weight, 3).text, mask->curves[i].name);
    }
}

// A list is its length, and its items by their first member where that is text or a choice.
static void describe_member(const lb_field *field, const void *object, lb_buffer *text) {
    int32_t count;
    const char *values = lb_field_values(field, object, &count);
    if (field->type == LB_FIELD_CURVE && !field->is_list) {
        lb_buffer_append_string(text, "a curve");
        return;
    }
    if (!field->is_list) {
        lb_json_writer json = lb_json_writer_make(text, false);
        lb_json_write_value(&json, field, values);
        return;
    }
    lb_buffer_printf(text, "%d", count);
    const lb_field *label = field->table ? field->table->fields : NULL;
    bool has_label = label && (label->type == LB_FIELD_STRING || label->type == LB_FIELD_CHOICE) && !label->is_list;
    for (int32_t i = 0; has_label && i < count && i <= MOST_NAMES; i++) {
        const void *member = values + (size_t)i * field->table->struct_size + label->offset;
        const char *name = label->choices ? label->choices[*(const int *)member] : *(const char *const *)member;
        lb_buffer_printf(text, "%s%s", i ? ", " : ": ", i < MOST_NAMES ? lb_shown_name(name) : "...");
    }
}

static void write_members(const lb_doc_asset *asset, lb_buffer *out) {
    const lb_table *table = asset->type->own;
    lb_columns columns = lb_columns_make("ll", NULL);
    lb_buffer text = lb_buffer_make(NULL);
    bool has_any = false;
    for (const lb_field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (!field->refers_to && field->table != &lb_carried_table && strcmp(field->name, "name") != 0 &&
            !lb_field_is_default(field, asset->value)) {
            lb_buffer_truncate(&text, 0);
            describe_member(field, asset->value, &text);
            lb_columns_add(&columns, "%s", field->name);
            lb_columns_add(&columns, "%s", lb_buffer_string(&text));
            has_any = true;
        }
    }
    lb_buffer_append_string(out, has_any ? "\n" : "");
    lb_columns_finish(&columns, "  ", out);
    out->failed |= text.failed;
    lb_buffer_free(&text);
}

typedef struct reference_rows {
    lb_columns columns;
    bool has_any;
} reference_rows;

static bool add_reference_row(void *user, const lb_reference *reference) {
    reference_rows *rows = user;
    lb_columns_add(&rows->columns, "%s", reference->pointer);
    lb_columns_add(&rows->columns, "%s", *reference->text);
    rows->has_any = true;
    return true;
}

bool lb_list_asset(const lb_document *document, bool as_json, lb_invocation *call) {
    if (as_json) {
        return write_json(document, call);
    }
    const lb_doc_asset *asset = document->assets;
    lb_write_line(&call->out, "%s (%s)", asset->path, document->format);
    const char *kind = asset->type == &lb_composition_asset ? "composition" : asset->type->own->name;
    lb_write_line(&call->out, "The %s %s", kind, lb_shown_name(lb_asset_name(asset)));
    if (asset->type == &lb_mask_asset) {
        write_mask(asset->value, &call->out);
    } else if (asset->type == &lb_composition_asset) {
        lb_list_composition(asset->value, &call->out);
    } else {
        write_members(asset, &call->out);
    }
    reference_rows rows = {lb_columns_make("ll", NULL), false};
    bool succeeded =
        lb_visit_texts(asset->type->own, asset->value, lb_is_file_field, add_reference_row, &rows, &call->context);
    lb_buffer_append_string(&call->out, rows.has_any ? "\nReferences\n" : "");
    lb_columns_finish(&rows.columns, "  ", &call->out);
    return succeeded;
}

void lb_write_packed_assets_json(const lb_pack *pack, lb_json_writer *json) {
    lb_json_begin_array(lb_json_key(json, "assets"), LB_JSON_BLOCK);
    for (int32_t i = 0; i < pack->asset_count; i++) {
        lb_json_begin_object(json, LB_JSON_INLINE);
        lb_json_string(lb_json_key(json, "type"), lb_section_name(pack->assets[i].kind));
        lb_json_string(lb_json_key(json, "name"), pack->assets[i].name);
        lb_json_int(lb_json_key(json, "bytes"), (int64_t)pack->assets[i].size);
        lb_json_end_object(json);
    }
    lb_json_end_array(json);
}

void lb_write_packed_assets_text(const lb_pack *pack, lb_buffer *out) {
    if (pack->asset_count == 0) {
        return;
    }
    lb_columns columns = lb_columns_make("llr", "Type|Name|Size");
    for (int32_t i = 0; i < pack->asset_count; i++) {
        lb_columns_add(&columns, "%s", lb_section_name(pack->assets[i].kind));
        lb_columns_add(&columns, "%s", pack->assets[i].name);
        lb_columns_add(&columns, "%s", lb_size_phrase(pack->assets[i].size).text);
    }
    lb_buffer_append_string(out, out->size > 0 ? "\nAssets\n" : "Assets\n");
    lb_columns_finish(&columns, "  ", out);
}
