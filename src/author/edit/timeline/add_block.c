// Adding a block, and setting its fields and its node's.
#include "author/edit/timeline/timeline.h"

#include "author/edit/assets/assets.h"
#include "author/edit/timeline/times.h"
#include "author/edit/timeline/uses.h"
#include "core/scalar.h"

#include <string.h>

/// Seconds, for a node that has no length of its own.
#define USUAL_DURATION 1
/// Seconds by which a block may outlast its clip unnoticed.
#define OVERHANG 0.1

typedef struct block_options {
    const char *name, *layer, *clip, *file;
    const char **set;
    lb_moment start, duration, fade;
    int32_t set_count;
    int node;
    bool has_node, has_start, has_duration;
} block_options;

static const char *const node_names[] = {
#define LB_NODE(key, def, type, table) #key,
#include "author/composition/nodes/list.h"
#undef LB_NODE
    NULL};

// A setting is the node's unless the block has such a field. "clip=FILE" is the node's, and "clip/speed=2" the block's.
static bool is_for_node(const lb_field *node, const char *setting) {
    size_t length = strcspn(setting, "/="), count;
    char name[64] = "";
    memcpy(name, setting, length < sizeof name ? length : 0);
    const lb_field *own = lb_table_find(&lb_comp_block_table, name);
    return length > 0 && (!own || (own >= lb_node_rows(&count) && (own != node || setting[length] != '/')));
}

static bool set_fields(const block_options *options, lb_comp_block *block, lb_edit *edit) {
    const lb_pointer_root root = {&lb_comp_block_table, block, edit->document->arena};
    const lb_field *node = lb_block_node(block);
    bool succeeded = true;
    for (int32_t i = 0; succeeded && i < options->set_count; i++) {
        const char *base = is_for_node(node, options->set[i]) ? node->name : "";
        succeeded = lb_apply_settings(root, base, &options->set[i], 1, edit->error);
    }
    return succeeded;
}

static bool set_clip(const block_options *options, lb_comp_block *block, lb_edit *edit) {
    const char **clip = lb_block_clip(block);
    if (!options->clip[0]) {
        return true;
    }
    if (!clip) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "the node \"%s\" takes no clip", lb_block_node(block)->name);
    }
    const char *stored = lb_edit_stored_reference(edit, options->clip);
    *clip = stored ? stored : "";
    return stored != NULL;
}

static bool set_file(const block_options *options, lb_comp_block *block, lb_edit *edit) {
    const lb_field *node = lb_block_node(block);
    for (size_t i = 0; options->file[0] && i < node->table->field_count; i++) {
        const lb_field *field = &node->table->fields[i];
        if (lb_is_host_file_field(field)) {
            const char *stored = lb_edit_stored_reference(edit, options->file);
            return stored && lb_field_parse(field, stored, (char *)block + node->offset, edit->error);
        }
    }
    return !options->file[0] || lb_fail(edit->error, LB_ERROR_ARGUMENT, "the node \"%s\" takes no file", node->name);
}

// Without a name, the top one; and a first one for a composition that has none.
static lb_comp_layer *find_layer(const char *name, lb_edit *edit) {
    lb_member layers = lb_edit_list(edit, "layers");
    if (!layers.object || lb_item_count(&layers) > 0) {
        return !layers.object ? NULL
               : name[0]      ? lb_edit_layer(edit, name)
                              : lb_item_at(&layers, lb_item_count(&layers) - 1);
    }
    lb_comp_layer *first = lb_append_item(&layers, edit->error) ? lb_item_at(&layers, 0) : NULL;
    const char *own_name = first ? lb_arena_string(layers.arena, name[0] ? name : "Base", edit->error) : NULL;
    if (own_name) {
        first->name = own_name;
    }
    return own_name ? first : NULL;
}

// Among the layer's other blocks of its sort: a clip follows the clips, whatever effects lie over them.
static double last_end(lb_comp_layer *layer, lb_comp_block *block) {
    double end = 0;
    for (lb_comp_block *other = layer->blocks; other < block; other++) {
        bool is_alike =
            lb_block_clip(block) ? lb_block_clip(other) != NULL : lb_block_node(other) == lb_block_node(block);
        end = is_alike ? lb_max(end, lb_block_end(other)) : end;
    }
    return end;
}

// Sets `clip` to the one that it plays, where that is known. With no loader, files are taken on trust.
static bool find_clip(lb_comp_block *block, lb_edit *edit, const lb_doc_clip **clip) {
    const char *reference = lb_block_clip(block) ? *lb_block_clip(block) : "";
    *clip = reference[0] == '#' ? lb_find_embedded_clip(edit->asset, reference + 1) : NULL;
    if (reference[0] == '#' && !*clip) {
        const lb_member clips = lb_edit_list(edit, "clips");
        return lb_edit_find(edit, &clips, "embedded clip", reference + 1) != LB_NONE;
    }
    if (*clip || !reference[0] || !edit->loader.load) {
        return true;
    }
    const lb_document *take = lb_edit_lone_clip(edit, reference);
    *clip = take ? take->clips[0] : NULL;
    return take != NULL;
}

static double usual_duration(const lb_comp_block *block, const lb_doc_clip *clip) {
    double left = clip && block->has_clip ? clip->duration - block->clip.offset : 0;
    return left > 0 && block->clip.speed != 0 ? lb_tidy_time(left / fabs(block->clip.speed)) : USUAL_DURATION;
}

static bool name_block(lb_comp_block *block, const lb_doc_clip *clip, lb_edit *edit) {
    lb_name_map names;
    if (!block->name[0]) {
        const char *wanted = clip && clip->name[0] ? clip->name : lb_block_node(block)->name;
        block->name = lb_edit_block_names(edit, &names) ? lb_edit_free_name(edit, &names, wanted) : NULL;
    }
    return block->name != NULL;
}

// Few files mark their cycles, so a walk in a long block would otherwise freeze without a word.
static void note_holding(const lb_comp_block *block, const lb_doc_clip *clip, const lb_edit *edit) {
    if (clip && block->has_clip && block->clip.extrapolation == LB_BEYOND_AUTO && !clip->settings.looping &&
        clip->duration > 0 && block->duration * fabs(block->clip.speed) > clip->duration + OVERHANG) {
        lb_note(edit->context, LB_NOTE_INFO,
                "\"%.80s\" is %.3g s long and not marked as a cycle, so the block holds its end; "
                "--set extrapolation=loop repeats it",
                clip->name, clip->duration);
    }
}

// The flags come first, so that --set has the last word.
static bool fill_block(const block_options *options, lb_comp_layer *layer, lb_comp_block *block, lb_edit *edit) {
    double rate = ((const lb_doc_composition *)edit->asset)->frame_rate;
    block->name = lb_arena_string(edit->document->arena, options->name, edit->error);
    block->transition_in = lb_moment_seconds(options->fade, rate);
    block->start = options->has_start ? lb_moment_seconds(options->start, rate)
                                      : lb_tidy_time(lb_max(last_end(layer, block) - block->transition_in, 0));
    block->duration = options->has_duration ? lb_moment_seconds(options->duration, rate) : NAN;
    const lb_doc_clip *clip;
    if (!block->name || !set_clip(options, block, edit) || !set_file(options, block, edit) ||
        !set_fields(options, block, edit) || !find_clip(block, edit, &clip)) {
        return false;
    }
    block->duration = isnan(block->duration) ? usual_duration(block, clip) : block->duration;
    note_holding(block, clip, edit);
    return name_block(block, clip, edit);
}

static bool add_block(const void *flags, lb_edit *edit) {
    const block_options *options = flags;
    lb_comp_layer *layer = find_layer(options->layer, edit);
    if (layer && !options->has_node && !options->clip[0]) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "it needs a clip, or another kind of node");
    }
    lb_comp_block *block = layer ? lb_edit_append_block(edit, layer) : NULL;
    if (!block) {
        return false;
    }
    const lb_field *node = lb_table_find(&lb_comp_block_table, options->has_node ? node_names[options->node] : "clip");
    *(bool *)((char *)block + node->given_offset) = true;
    return fill_block(options, layer, block, edit);
}

#define CLIP_FIELD                                                                                                     \
    {                                                                                                                  \
        LB_FIELD(block_options, clip, STRING),                                                                         \
            .is_path = true, .help = "For a clip or a pose: FILE, FILE#CLIP, or #NAME of an embedded clip."            \
    }
#define FILE_FIELD                                                                                                     \
    { LB_FIELD(block_options, file, STRING), .is_path = true, .help = "For a sound or a spawn: its file." }

static const lb_field add_fields[] = {
    CLIP_FIELD,
    FILE_FIELD,
    {LB_OPTIONAL(block_options, node, has_node, CHOICE), .choices = node_names, .help = "Its kind; a clip by default."},
    {LB_FIELD(block_options, name, STRING), .help = "Its name; that of its clip or its kind by default."},
    {LB_FIELD(block_options, layer, STRING), .help = "Its layer; the top one by default."},
    {LB_OPTIONAL(block_options, start, has_start, MOMENT),
     .help = "By default, where the layer's last such block ends."},
    {LB_OPTIONAL(block_options, duration, has_duration, MOMENT), .help = "By default, its clip's, or else 1 second."},
    {LB_FIELD(block_options, fade, MOMENT), .help = "Its transition in. By default it starts earlier by as much."},
    LB_SETTINGS_FIELD(block_options, "the block or its node"),
};

const lb_operation lb_add_block_operation = {
    .table = LB_TABLE("add-block", block_options, add_fields, "Adds a clip, a solver, a path or an effect to a layer."),
    .details = "A composition with no layer gets one. Paths in --set are as in the file.",
    .example = "add-block --layer Base --clip in.glb#Idle --fade 0.2 --set speed=1.5",
    .traits = LB_EDITS_ASSET,
    .apply = add_block,
};

static bool set_block(const void *flags, lb_edit *edit) {
    const block_options *options = flags;
    lb_comp_block *block = lb_edit_block(edit, options->name, NULL);
    const lb_doc_clip *clip;
    return block && set_clip(options, block, edit) && set_file(options, block, edit) &&
           set_fields(options, block, edit) && (!options->clip[0] || find_clip(block, edit, &clip)) &&
           lb_rename_uses(edit, lb_names_block, options->name, block->name);
}

static const lb_field set_block_fields[] = {
    {.name = "block",
     .type = LB_FIELD_STRING,
     .offset = offsetof(block_options, name),
     .required = true,
     .help = "The block's name."},
    CLIP_FIELD,
    FILE_FIELD,
    LB_SETTINGS_FIELD(block_options, "the block or its node"),
};

const lb_operation lb_set_block_operation = {
    .table = LB_TABLE("set-block", block_options, set_block_fields, "Sets fields of a block and of its node."),
    .details = "Where both have a field, the block's is meant, and KIND/FIELD is the node's. Nodes that name the "
               "block follow a new name. Its contents follow new times only with trim-block and scale-block.",
    .example = "set-block --block Walk --set transition_out=0.2 --set extrapolation=loop",
    .traits = LB_EDITS_ASSET,
    .apply = set_block,
};
