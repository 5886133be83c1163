// Starting an asset, and changing its fields by JSON Pointer.
#include "author/edit/assets/assets.h"

#include "author/assets/types.h"
#include "platform/file.h"

typedef struct field_options {
    const char *field, *value;
    const char **set;
    int32_t set_count, to;
    int type;
    bool has_value;
} field_options;

lb_pointer_root lb_edit_root(lb_edit *edit) {
    void *value = lb_edit_asset(edit);
    return (lb_pointer_root){value ? edit->document->assets->type->own : NULL, value, edit->document->arena};
}

void *lb_edit_new_asset(lb_edit *edit, const lb_asset_type *type) {
    lb_document *document = edit->document;
    const char *beside = document->origin.path ? document->origin.path : "";
    const char *name = lb_arena_format(edit->scratch, edit->error, "untitled.%s.json", type->own->name);
    const char *path = name ? lb_path_beside(edit->scratch, beside, name, edit->error) : NULL;
    edit->source = edit->clip = NULL;
    edit->clip_index = document->clip_count = document->asset_count = 0;
    document->format = type->own->name;
    edit->asset = path ? lb_document_begin_asset(document, type, path, "untitled", edit->error) : NULL;
    return edit->asset;
}

static bool new_asset(const void *flags, lb_edit *edit) {
    static const lb_asset_type *const types[] = {LB_PLAYBACK_ASSET_TYPES(LB_LIST_ASSET_TYPE)};
    const field_options *options = flags;
    return lb_edit_new_asset(edit, types[options->type]) &&
           lb_apply_settings(lb_edit_root(edit), "", options->set, options->set_count, edit->error);
}

#define TYPE_NAME(type, name) name,
static const char *const type_names[] = {LB_PLAYBACK_ASSET_TYPES(TYPE_NAME) NULL};

static const lb_field new_fields[] = {
    {LB_FIELD(field_options, type, CHOICE), .choices = type_names, .required = true, .help = "Its type."},
    LB_SETTINGS_FIELD(field_options, "the asset"),
};

const lb_operation lb_new_asset_operation = {
    .table = LB_TABLE("new-asset", field_options, new_fields, "Starts an asset of any type, in place of the document."),
    .details = "It has its defaults, and what --set gives, which must be enough to make it valid. Paths in it are from "
               "the folder of IN, and stay right wherever it is saved.",
    .example = "new-asset --type mask --set other_joints=0 --set joints/0/path=Spine",
    .traits = LB_EDITS_ASSET,
    .apply = new_asset,
};

static bool set_field(const void *flags, lb_edit *edit) {
    const field_options *options = flags;
    lb_pointer_root root = lb_edit_root(edit);
    if (root.object && !options->has_value && options->set_count == 0) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "it needs a value, or something to set");
    }
    return root.object &&
           (!options->has_value || lb_set_at_pointer(root, options->field, options->value, edit->error)) &&
           lb_apply_settings(root, options->field, options->set, options->set_count, edit->error);
}

static const lb_field set_fields[] = {
    {LB_FIELD(field_options, field, STRING), .help = "A JSON Pointer; the whole asset by default."},
    {LB_OPTIONAL(field_options, value, has_value, STRING), .help = "Its new value."},
    LB_SETTINGS_FIELD(field_options, "that object"),
};

const lb_operation lb_set_field_operation = {
    .table = LB_TABLE("set-field", field_options, set_fields, "Sets fields of any asset, by JSON Pointer."),
    .details = "An item that has a name may be called by it, and a list's length or \"-\" adds an item. Values are "
               "spelled as flags are, a list of them with commas, and paths as in the file. The asset is checked once, "
               "after all are set.",
    .example = "set-field --field /layers/Base/weight --value 0.5",
    .traits = LB_EDITS_ASSET,
    .apply = set_field,
};

static bool add_item(const void *flags, lb_edit *edit) {
    const field_options *options = flags;
    lb_pointer_root root = lb_edit_root(edit);
    return root.object && lb_add_at_pointer(root, options->field, options->set, options->set_count, edit->error);
}

static const lb_field add_fields[] = {
    {LB_FIELD(field_options, field, STRING), .required = true,
     .help = "The JSON Pointer of a list, to add at its end, or of the item to go before."},
    {LB_LIST(field_options, set, set_count, STRING),
     .help = "FIELD=VALUE, for a field of the item; or, in a list of plain values, the value."},
};

const lb_operation lb_add_item_operation = {
    .table = LB_TABLE("add-item", field_options, add_fields, "Adds an item to a list of any asset."),
    .details = "It also gives a curve or an optional object that is not there yet.",
    .example = "add-item --field /markers --set name=land --set time=0.8",
    .traits = LB_EDITS_ASSET,
    .apply = add_item,
};

static bool move_item(const void *flags, lb_edit *edit) {
    const field_options *options = flags;
    lb_pointer_root root = lb_edit_root(edit);
    return root.object && lb_move_at_pointer(root, options->field, options->to, edit->error);
}

static const lb_field move_fields[] = {
    {LB_FIELD(field_options, field, STRING), .required = true, .help = "The item's JSON Pointer."},
    {LB_FIELD(field_options, to, INT), .required = true, .help = "Its new index, from 0."},
};

const lb_operation lb_move_item_operation = {
    .table = LB_TABLE("move-item", field_options, move_fields, "Moves an item within its list, in any asset."),
    .details = "The items between close up.",
    .example = "move-item --field /layers/Upper --to 0",
    .traits = LB_EDITS_ASSET,
    .apply = move_item,
};

static bool remove_field(const void *flags, lb_edit *edit) {
    const field_options *options = flags;
    lb_pointer_root root = lb_edit_root(edit);
    return root.object && lb_remove_at_pointer(root, options->field, edit->error);
}

static const lb_field remove_fields[] = {
    {LB_FIELD(field_options, field, STRING), .required = true, .help = "The JSON Pointer of the field or the item."},
};

const lb_operation lb_remove_field_operation = {
    .table = LB_TABLE("remove-field", field_options, remove_fields, "Removes an item of any asset, or resets a field."),
    .details = "A field gets its default, and so leaves the file. A curve goes with its last key.",
    .example = "remove-field --field /layers/Base/blocks/Walk/transition_out",
    .traits = LB_EDITS_ASSET,
    .apply = remove_field,
};
