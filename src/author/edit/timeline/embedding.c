// Clips that a composition holds in its own file.
#include "author/edit/timeline/timeline.h"

#include "author/assets/types.h"
#include "author/edit/assets/assets.h"
#include "author/edit/timeline/places.h"
#include "core/names.h"

#include <string.h>

typedef struct clip_options {
    const char *name, *from, *to;
    const char **block;
    int32_t block_count;
} clip_options;

// An embedded clip has no skeleton, so the model that the first clip brought must be named.
static bool name_model(lb_doc_composition *composition, lb_edit *edit) {
    for (int32_t i = 0; i < composition->layer_count; i++) {
        for (int32_t j = 0; !composition->model[0] && j < composition->layers[i].block_count; j++) {
            const char **clip = lb_block_clip(&composition->layers[i].blocks[j]);
            if (!clip || (*clip)[0] == '#') {
                continue;
            }
            const lb_document *take = lb_edit_lone_clip(edit, *clip);
            const char *file =
                take ? lb_arena_text(edit->document->arena, *clip, lb_reference_file_length(*clip), edit->error) : NULL;
            if (!file) {
                return false;
            }
            composition->model = take->model->node_count > 0 && !lb_has_ending(file, ".comp.json") ? file : "";
        }
    }
    return composition->model[0] ||
           lb_fail(edit->error, LB_ERROR_ARGUMENT, "the composition needs a \"model\" for its embedded clips");
}

// Under a free name if `name` is "", and otherwise in place of any clip of that name. Returns "#NAME".
static const char *embed(const char *reference, const char *name, lb_name_map *names, lb_edit *edit) {
    const lb_document *take = lb_edit_lone_clip(edit, reference);
    lb_member clips = take ? lb_edit_list(edit, "clips") : (lb_member){0};
    if (!clips.object) {
        return NULL;
    }
    lb_doc_clip clip = *take->clips[0];
    int32_t index = name[0] ? lb_find_named_item(&clips, name) : LB_NONE;
    clip.name = name[0] ? name : lb_edit_free_name(edit, names, clip.name[0] ? clip.name : "clip");
    if (!clip.name || !lb_table_own(&lb_clip_table, &clip, clips.arena, edit->error) ||
        (index == LB_NONE && !lb_append_item(&clips, edit->error))) {
        return NULL;
    }
    *(lb_doc_clip *)lb_item_at(&clips, index == LB_NONE ? lb_item_count(&clips) - 1 : index) = clip;
    return lb_arena_format(clips.arena, edit->error, "#%s", clip.name);
}

typedef struct embedding {
    const clip_options *options;
    lb_edit *edit;
    /// The embedded clips' names; and the references that were embedded, with the index of each one's "#NAME".
    lb_name_map names, done;
    const char **results;
} embedding;

static bool embed_block(embedding *self, lb_comp_block *block) {
    lb_edit *edit = self->edit;
    const char **clip = lb_block_clip(block);
    if (!clip || (*clip)[0] == '#') {
        return self->options->block_count == 0 ||
               lb_fail(edit->error, LB_ERROR_ARGUMENT, "block \"%.80s\" plays no clip of another file", block->name);
    }
    int32_t index = lb_name_map_find(&self->done, *clip);
    if (index == LB_NONE || !self->results) {
        index = (int32_t)self->done.count;
        if (index > 0 && self->options->name[0]) {
            return lb_fail(edit->error, LB_ERROR_ARGUMENT, "a name is for one clip, and the blocks play several");
        }
        self->results = lb_arena_grow(edit->scratch, (void *)self->results, (size_t)index, sizeof(void *), edit->error);
        if (!self->results || !lb_list_once(&self->done, *clip, edit->error) ||
            (self->results[index] = embed(*clip, self->options->name, &self->names, edit)) == NULL) {
            return lb_fail_in(edit->error, "block \"%.80s\"", block->name);
        }
    }
    *clip = self->results[index];
    return true;
}

static bool embed_blocks(embedding *self, lb_doc_composition *composition) {
    const clip_options *options = self->options;
    lb_edit *edit = self->edit;
    if (options->name[0] && lb_find_embedded_clip(composition, options->name)) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "a clip \"%.200s\" is embedded already", options->name);
    }
    int32_t count;
    const lb_placed_block *named = lb_edit_blocks(edit, options->block, options->block_count, &count);
    bool succeeded = named != NULL;
    for (int32_t i = 0; succeeded && i < count; i++) {
        succeeded = embed_block(self, named[i].block);
    }
    for (int32_t i = 0; options->block_count == 0 && i < composition->layer_count; i++) {
        for (int32_t j = 0; succeeded && j < composition->layers[i].block_count; j++) {
            succeeded = embed_block(self, &composition->layers[i].blocks[j]);
        }
    }
    return succeeded;
}

static bool embed_clip(const void *flags, lb_edit *edit) {
    const clip_options *options = flags;
    lb_doc_composition *composition = lb_edit_composition(edit);
    if (composition && options->from[0] && options->block_count > 0) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "name either blocks or a clip's file, and not both");
    }
    embedding self = {options, edit, {.arena = edit->scratch}, {.arena = edit->scratch}, NULL};
    bool succeeded = composition && name_model(composition, edit);
    for (int32_t i = 0; succeeded && i < composition->clip_count; i++) {
        succeeded = lb_edit_take_name(edit, &self.names, composition->clips[i].name);
    }
    if (!succeeded || !options->from[0]) {
        return succeeded && embed_blocks(&self, composition);
    }
    const char *reference = lb_edit_stored_reference(edit, options->from);
    return reference && embed(reference, options->name, &self.names, edit);
}

static const lb_field embed_fields[] = {
    {LB_LIST(clip_options, block, block_count, STRING), .help = "A block whose clip to embed; all by default."},
    {LB_FIELD(clip_options, from, STRING), .is_path = true, .help = "FILE or FILE#CLIP to embed, in place of blocks'."},
    {LB_FIELD(clip_options, name, STRING),
     .help = "Its name there; its own by default. A clip from a file replaces an embedded one of this name."},
};

const lb_operation lb_embed_clip_operation = {
    .table = LB_TABLE("embed-clip", clip_options, embed_fields, "Copies clips into a composition's own file."),
    .details = "Each is bound to the composition's model, and blocks that played one clip share its copy.",
    .example = "embed-clip --block Walk",
    .traits = LB_EDITS_ASSET,
    .apply = embed_clip,
};

static bool extract_clip(const void *flags, lb_edit *edit) {
    const clip_options *options = flags;
    lb_member clips = lb_edit_list(edit, "clips");
    if (lb_edit_find(edit, &clips, "embedded clip", options->name) == LB_NONE || !name_model(clips.object, edit)) {
        return false;
    }
    lb_document *document = edit->document;
    const char *reference = lb_arena_format(edit->scratch, edit->error, "#%s", options->name);
    const lb_document *take = reference ? lb_edit_lone_clip(edit, reference) : NULL;
    const lb_doc_clip *clip = take ? lb_doc_clip_copy(document->arena, take->clips[0], edit->error) : NULL;
    if (!clip || !lb_arena_hold(document->arena, take->model->arena, edit->error)) {
        return false;
    }
    edit->asset = NULL;
    document->asset_count = 0;
    document->model = take->model;
    document->format = take->format;
    return lb_document_add_clip(document, clip, edit->error) && lb_edit_open_clip(edit, 0);
}

#define NAME_FIELD                                                                                                     \
    { LB_FIELD(clip_options, name, STRING), .required = true, .help = "The embedded clip's name." }

static const lb_field extract_fields[] = {NAME_FIELD};

const lb_operation lb_extract_clip_operation = {
    .table = LB_TABLE("extract-clip", clip_options, extract_fields, "Takes an embedded clip out, on its model."),
    .details = "The clip takes the composition's place as the document, so OUT is a clip's file and later operations "
               "are a clip's. \"link-clip\" then makes the composition use that file.",
    .example = "extract-clip --name Pose",
    .traits = LB_EDITS_ASSET,
    .apply = extract_clip,
};

typedef struct relinking {
    const char *name, *reference;
} relinking;

static bool relink(void *user, const lb_reference *reference) {
    const relinking *self = user;
    const char *text = *reference->text;
    if (strcmp(reference->refers_to, "clip") == 0 && text[0] == '#' && strcmp(text + 1, self->name) == 0) {
        *reference->text = self->reference;
    }
    return true;
}

static bool link_clip(const void *flags, lb_edit *edit) {
    const clip_options *options = flags;
    lb_member clips = lb_edit_list(edit, "clips");
    int32_t index = lb_edit_find(edit, &clips, "embedded clip", options->name);
    relinking self = {options->name, index == LB_NONE ? NULL : lb_edit_stored_reference(edit, options->to)};
    return self.reference && lb_edit_lone_clip(edit, self.reference) &&
           lb_visit_references(&lb_composition_asset, clips.object, relink, &self, edit->context) &&
           lb_remove_item(&clips, index, edit->error);
}

static const lb_field link_fields[] = {
    NAME_FIELD,
    {LB_FIELD(clip_options, to, STRING), .is_path = true, .required = true, .help = "FILE or FILE#CLIP."},
};

const lb_operation lb_link_clip_operation = {
    .table = LB_TABLE("link-clip", clip_options, link_fields, "Replaces an embedded clip with one in a file."),
    .details = "Every block that played it refers to the file, and the embedded clip is deleted.",
    .example = "link-clip --name Pose --to in.glb#Idle",
    .traits = LB_EDITS_ASSET,
    .apply = link_clip,
};
