// Starting a composition, and its layers, markers and objects.
#include "author/edit/timeline/timeline.h"

#include "author/assets/types.h"
#include "author/edit/assets/assets.h"
#include "author/edit/timeline/times.h"
#include "author/edit/timeline/uses.h"

typedef struct part_options {
    const char *name, *new_name, *model;
    const char **set;
    lb_moment at;
    lb_snapping snapping;
    lb_vec3 position;
    int32_t set_count, to;
    bool has_to, additive;
} part_options;

static bool new_composition(const void *flags, lb_edit *edit) {
    const part_options *options = flags;
    const lb_document *document = edit->document;
    const char *model = document->model->node_count > 0 && document->origin.path ? document->origin.path : "";
    double rate = edit->source ? edit->source->frame_rate : 0;
    lb_doc_composition *composition = lb_edit_new_asset(edit, &lb_composition_asset);
    if (!composition || (composition->model = lb_edit_stored_reference(edit, model)) == NULL) {
        return false;
    }
    if (lb_field_check_value(lb_table_find(&lb_composition_table, "frame_rate"), &rate, NULL)) {
        composition->frame_rate = rate;
    }
    return lb_apply_settings(lb_edit_root(edit), "", options->set, options->set_count, edit->error);
}

static const lb_field new_fields[] = {LB_SETTINGS_FIELD(part_options, "the composition")};

const lb_operation lb_new_composition_operation = {
    .table = LB_TABLE("new-composition", part_options, new_fields, "Starts a composition for the model of IN."),
    .details = "It takes the document's place, so OUT is a .comp.json. It refers to IN, and has the clip's frame rate.",
    .example = "new-composition --set seed=7 then add-block --clip in.glb#Walk",
    .traits = LB_EDITS_ASSET,
    .apply = new_composition,
};

// Appends an item of this name to a list of the composition, and returns it.
static void *add_part(const part_options *options, const lb_member *list, lb_edit *edit) {
    if (!list->object || !lb_append_item(list, edit->error)) {
        return NULL;
    }
    const lb_pointer_root item = {list->field->table, lb_item_at(list, lb_item_count(list) - 1), list->arena};
    return lb_set_at_pointer(item, "name", options->name, edit->error) ? item.object : NULL;
}

static bool set_part(const part_options *options, const lb_member *list, void *part, lb_edit *edit) {
    const lb_pointer_root item = {list->field->table, part, list->arena};
    return lb_apply_settings(item, "", options->set, options->set_count, edit->error);
}

static bool delete_part(const part_options *options, const char *list_name, const char *kind, lb_edit *edit) {
    lb_member list = lb_edit_list(edit, list_name);
    int32_t index = lb_edit_find(edit, &list, kind, options->name);
    return index != LB_NONE && lb_remove_item(&list, index, edit->error);
}

static bool place_layer(const lb_member *layers, int32_t from, int32_t to, lb_error *error) {
    int32_t count = lb_item_count(layers);
    return to < count ? lb_move_item(layers, from, to, error)
                      : lb_fail(error, LB_ERROR_ARGUMENT, "the layers' places are from 0 to %d, not %d", count - 1, to);
}

static bool add_layer(const void *flags, lb_edit *edit) {
    const part_options *options = flags;
    lb_member layers = lb_edit_list(edit, "layers");
    lb_comp_layer *layer = add_part(options, &layers, edit);
    if (!layer) {
        return false;
    }
    layer->mode = options->additive ? LB_LAYER_ADDS : LB_LAYER_OVERRIDES;
    return set_part(options, &layers, layer, edit) &&
           (!options->has_to || place_layer(&layers, lb_item_count(&layers) - 1, options->to, edit->error));
}

#define NAME_FIELD                                                                                                     \
    { LB_FIELD(part_options, name, STRING), .required = true, .help = "Its name." }

static const lb_field name_fields[] = {NAME_FIELD};

static const lb_field add_layer_fields[] = {
    NAME_FIELD,
    {LB_FIELD(part_options, additive, BOOL), .help = "Makes it add to the layers below, and not replace them."},
    {LB_OPTIONAL(part_options, to, has_to, INT), .high = LB_MOST_COMP_LAYERS - 1,
     .help = "Its place, from 0 at the bottom; the top by default."},
    LB_SETTINGS_FIELD(part_options, "the layer"),
};

const lb_operation lb_add_layer_operation = {
    .table = LB_TABLE("add-layer", part_options, add_layer_fields, "Adds a layer to a composition."),
    .details = "\"set-field\" changes its name, weight, mask, mute and solo afterwards.",
    .example = "add-layer --name Breath --additive --set weight=0.5",
    .traits = LB_EDITS_ASSET,
    .apply = add_layer,
};

static bool move_layer(const void *flags, lb_edit *edit) {
    const part_options *options = flags;
    lb_member layers = lb_edit_list(edit, "layers");
    int32_t index = lb_edit_find(edit, &layers, "layer", options->name);
    return index != LB_NONE && place_layer(&layers, index, options->to, edit->error);
}

static const lb_field move_layer_fields[] = {
    NAME_FIELD,
    {LB_FIELD(part_options, to, INT), .high = LB_MOST_COMP_LAYERS - 1, .required = true,
     .help = "Its new place, from 0 at the bottom."},
};

const lb_operation lb_move_layer_operation = {
    .table = LB_TABLE("move-layer", part_options, move_layer_fields, "Moves a layer up or down."),
    .details = "Each layer works on what those below it made.",
    .example = "move-layer --name Upper --to 0",
    .traits = LB_EDITS_ASSET,
    .apply = move_layer,
};

static bool delete_layer(const void *flags, lb_edit *edit) {
    const lb_comp_layer *layer = lb_edit_layer(edit, ((const part_options *)flags)->name);
    lb_name_map gone = {.arena = edit->scratch};
    bool succeeded = layer != NULL;
    for (int32_t i = 0; succeeded && i < layer->block_count; i++) {
        succeeded = lb_edit_take_name(edit, &gone, layer->blocks[i].name);
    }
    return succeeded && delete_part(flags, "layers", "layer", edit) && lb_check_unused(edit, lb_names_block, &gone);
}

const lb_operation lb_delete_layer_operation = {
    .table = LB_TABLE("delete-layer", part_options, name_fields, "Deletes a layer and its blocks."),
    .details = "Embedded clips stay.",
    .example = "delete-layer --name Upper",
    .traits = LB_EDITS_ASSET,
    .apply = delete_layer,
};

// `marker` is NULL after a failure.
static bool time_marker(const part_options *options, const lb_member *markers, lb_comp_marker *marker) {
    if (!marker) {
        return false;
    }
    const lb_doc_composition *composition = markers->object;
    marker->time = lb_snap_stretch(composition, options->snapping, (lb_in_hand){.marker = marker},
                                   lb_moment_seconds(options->at, composition->frame_rate), 0);
    return true;
}

static bool add_marker(const void *flags, lb_edit *edit) {
    lb_member markers = lb_edit_list(edit, "markers");
    return time_marker(flags, &markers, add_part(flags, &markers, edit));
}

static const lb_field marker_fields[] = {
    NAME_FIELD,
    {LB_FIELD(part_options, at, MOMENT), .required = true, .help = "Its time."},
    LB_SNAPPING_FIELDS(part_options),
};

const lb_operation lb_add_marker_operation = {
    .table = LB_TABLE("add-marker", part_options, marker_fields, "Adds a marker to a composition."),
    .details = "Blocks can snap to it, and a bake can make it an event.",
    .example = "add-marker --name land --at 24f",
    .traits = LB_EDITS_ASSET,
    .apply = add_marker,
};

static bool move_marker(const void *flags, lb_edit *edit) {
    const part_options *options = flags;
    lb_member markers = lb_edit_list(edit, "markers");
    int32_t index = lb_edit_find(edit, &markers, "marker", options->name);
    return time_marker(options, &markers, index == LB_NONE ? NULL : lb_item_at(&markers, index));
}

const lb_operation lb_move_marker_operation = {
    .table = LB_TABLE("move-marker", part_options, marker_fields, "Moves a composition's marker."),
    .details = "Blocks stay where they are.",
    .example = "move-marker --name hit --at 0.95 --snap blocks",
    .traits = LB_EDITS_ASSET,
    .apply = move_marker,
};

static bool delete_marker(const void *flags, lb_edit *edit) {
    return delete_part(flags, "markers", "marker", edit);
}

const lb_operation lb_delete_marker_operation = {
    .table = LB_TABLE("delete-marker", part_options, name_fields, "Deletes a composition's marker."),
    .details = "A composition with no duration of its own ends with its last block or marker.",
    .example = "delete-marker --name hit",
    .traits = LB_EDITS_ASSET,
    .apply = delete_marker,
};

static bool add_object(const void *flags, lb_edit *edit) {
    const part_options *options = flags;
    lb_member objects = lb_edit_list(edit, "objects");
    lb_comp_object *object = add_part(options, &objects, edit);
    if (!object) {
        return false;
    }
    object->position = options->position;
    object->model = lb_edit_stored_reference(edit, options->model);
    return object->model && set_part(options, &objects, object, edit);
}

static const lb_field object_fields[] = {
    NAME_FIELD,
    {LB_FIELD(part_options, model, STRING), .is_path = true, .help = "The file of its meshes; none for a point."},
    {LB_FIELD(part_options, position, VEC3), .unit = LB_UNIT_METRES, .help = "Where it is."},
    LB_SETTINGS_FIELD(part_options, "the object"),
};

const lb_operation lb_add_object_operation = {
    .table = LB_TABLE("add-object", part_options, object_fields, "Adds ground or a target to a composition."),
    .details = "Feet and paths meet its triangles, and nodes can look at it or lock to it.",
    .example = "add-object --name Lamp --position 1,2,3",
    .traits = LB_EDITS_ASSET,
    .apply = add_object,
};

static bool rename_object(const void *flags, lb_edit *edit) {
    const part_options *options = flags;
    lb_member objects = lb_edit_list(edit, "objects");
    int32_t index = lb_edit_find(edit, &objects, "object", options->name);
    const char *name = index == LB_NONE ? NULL : lb_arena_string(objects.arena, options->new_name, edit->error);
    if (name) {
        ((lb_comp_object *)lb_item_at(&objects, index))->name = name;
    }
    return name && lb_rename_uses(edit, lb_names_object, options->name, name);
}

static const lb_field rename_fields[] = {
    NAME_FIELD,
    {.name = "to",
     .type = LB_FIELD_STRING,
     .offset = offsetof(part_options, new_name),
     .required = true,
     .help = "Its new name."},
};

const lb_operation lb_rename_object_operation = {
    .table = LB_TABLE("rename-object", part_options, rename_fields, "Renames a composition's object."),
    .details = "The nodes that name it follow.",
    .example = "rename-object --name Target --to Lamp",
    .traits = LB_EDITS_ASSET,
    .apply = rename_object,
};

static bool delete_object(const void *flags, lb_edit *edit) {
    const part_options *options = flags;
    lb_name_map gone = {.arena = edit->scratch};
    return delete_part(options, "objects", "object", edit) && lb_edit_take_name(edit, &gone, options->name) &&
           lb_check_unused(edit, lb_names_object, &gone);
}

const lb_operation lb_delete_object_operation = {
    .table = LB_TABLE("delete-object", part_options, name_fields, "Deletes a composition's object."),
    .details = "It is refused while a node names the object.",
    .example = "delete-object --name Target",
    .traits = LB_EDITS_ASSET,
    .apply = delete_object,
};
