#include "input.h"

#include "author/bake/bake.h"
#include "author/composition/live_motion.h"
#include "core/names.h"
#include "io/clip_reference.h"
#include "io/formats.h"
#include "io/handover/receipt.h"
#include "platform/file.h"
#include "text.h"

#include <string.h>

static const lb_field clip_fields[] = {
    {LB_FIELD(lb_input_options, clip, STRING),
     .help = "The clip, by name or, where none has that name, by index from 0. FILE#CLIP does the same."},
};

static const lb_field model_fields[] = {
    {LB_FIELD(lb_input_options, model, STRING),
     .help = "The file whose model the clips go on, in place of their own. Tracks bind by path, then by name."},
};

const lb_table lb_clip_flag_table = LB_TABLE("clip_choice", lb_input_options, clip_fields, "Which clip to use.");
const lb_table lb_model_flag_table = LB_TABLE("model_choice", lb_input_options, model_fields, "Which model to use.");

static const lb_field with_fields[] = {
    {LB_LIST(lb_input_options, with, with_count, STRING),
     .help = "Another pack that the game loads with --model, whose clips and assets may be referred to."},
};
const lb_table lb_with_flag_table = LB_TABLE("with", lb_input_options, with_fields, "The game's other packs.");

static void destroy_document(void *document) {
    lb_destroy_document(document);
}

static void close_pack(void *pack) {
    lb_close_pack(pack);
}

static bool read_pack(lb_input *input, lb_invocation *call) {
    const lb_pack *pack = lb_load_pack(input->path, call->arena, call->error);
    if (!pack) {
        return false;
    }
    input->pack = input->character = pack;
    for (int32_t i = 0; i < lb_pack_clip_count(pack); i++) {
        if (!lb_clip_names_add(&input->clips, lb_clip_name(lb_pack_clip(pack, i)), call->arena, call->error)) {
            return false;
        }
    }
    return true;
}

bool lb_adopt_document(lb_document *document, lb_input *input, lb_invocation *call) {
    if (!document || !lb_arena_defer(call->arena, destroy_document, document, call->error)) {
        return false;
    }
    input->document = document;
    for (int32_t i = 0; i < document->clip_count; i++) {
        if (!lb_clip_names_add(&input->clips, document->clips[i]->name, call->arena, call->error)) {
            return false;
        }
    }
    return true;
}

static bool read_file(lb_input *input, const lb_load_def *flags, lb_invocation *call) {
    if (lb_is_pack_path(input->path)) {
        return read_pack(input, call);
    }
    if (call->receipt) {
        lb_receipt_add_input(call->receipt, input->path);
    }
    lb_load_def def = *flags;
    def.size = sizeof def;
    def.listener = call->context.listener;
    lb_document *document;
    return lb_load_document(input->path, &def, &document, call->error) == LB_OK &&
           lb_adopt_document(document, input, call);
}

const lb_document *lb_keep_clips(const lb_document *whole, const bool *kept, lb_invocation *call) {
    lb_document *part = lb_document_of_model(NULL, whole, call->error);
    if (!part || !lb_arena_defer(call->arena, destroy_document, part, call->error)) {
        return NULL;
    }
    for (int32_t i = 0; i < whole->clip_count; i++) {
        if (kept[i] && !lb_document_add_clip(part, whole->clips[i], call->error)) {
            return NULL;
        }
    }
    return part;
}

static bool has_own_skeleton(const lb_input *input) {
    return input->document ? input->document->model->node_count > 0 : lb_pack_skeleton(input->pack) != NULL;
}

bool lb_read_model(const lb_input_options *options, const lb_document *clips, lb_input *model, lb_invocation *call) {
    *model = (lb_input){.path = options->model, .typed_clip = ""};
    const lb_format *format = lb_format_to_read(model->path, NULL);
    // The unit that is given for a BVH take is not that of the glTF character that plays it.
    lb_load_def load = options->load;
    load.has_scale = load.has_scale && (!clips || !format || strcmp(format->name, clips->format) == 0);
    return read_file(model, &load, call) &&
           (has_own_skeleton(model) ||
            lb_fail(call->error, LB_ERROR_INVALID, "%s: there is no skeleton in it", model->path));
}

// Unless all are kept, only the clip that the user named goes on the model, so that the others cannot fail or be
// reported. Empty takes are left out, so the named one is found again by its name.
static bool bind_to_model(lb_input *input, const lb_document *model, bool keeps_all, lb_invocation *call) {
    int32_t named;
    if (!lb_named_clip(input, &named, call->error)) {
        return false;
    }
    const lb_document *clips = keeps_all ? input->document : lb_named_clip_document(input, call);
    lb_merge_def def = lb_default_merge_def();
    def.listener = call->context.listener;
    def.model = model;
    def.keep_names = true;
    lb_document *bound;
    if (!clips || lb_merge_documents(&clips, 1, &def, &bound, call->error) != LB_OK) {
        return false;
    }
    bound->origin.gaps = input->document->origin.gaps;
    bound->origin.gap_count = input->document->origin.gap_count;
    input->typed_clip = named == LB_NONE ? "" : keeps_all ? input->clips.names[named] : "0";
    input->clips = (lb_clip_names){0};
    input->is_bound = true;
    return lb_adopt_document(bound, input, call);
}

static bool put_on_model(lb_input *input, const lb_input_options *options, lb_invocation *call) {
    if (input->document && lb_is_pack_path(options->model)) {
        return lb_fail_usage(call, "%s plays on a model, not on a pack: give --model the file that %s was made from",
                             input->path, options->model);
    }
    lb_input model;
    if (!lb_read_model(options, input->document, &model, call)) {
        return false;
    }
    if (input->document && model.document) {
        return bind_to_model(input, model.document, options->keeps_other_clips, call);
    }
    if (!lb_view_input(&model, call)) {
        return false;
    }
    input->character = model.pack;
    return true;
}

typedef struct referred_files {
    lb_load_def load;
    lb_invocation *call;
} referred_files;

static lb_result load_referred(void *user, const char *path, lb_document **document, lb_error *error) {
    const referred_files *files = user;
    if (files->call->receipt) {
        lb_receipt_add_input(files->call->receipt, path);
    }
    return lb_load_document(path, &files->load, document, error);
}

lb_evaluator *lb_evaluate_input(const lb_input *input, const lb_input_options *options, int32_t line_capacity,
                                lb_invocation *call) {
    lb_input model = {0};
    referred_files *files = LB_NEW(call->arena, referred_files, 1, call->error);
    if (!files || (options->model && options->model[0] && !lb_read_model(options, NULL, &model, call))) {
        return NULL;
    }
    if (model.pack && !options->pack_keeps_skeleton) {
        (void)lb_fail_usage(call, "a composition plays on a model, not on a pack such as %s", model.path);
        return NULL;
    }
    *files = (referred_files){options->load, call};
    files->load.size = sizeof files->load;
    files->load.listener = call->context.listener;
    const lb_evaluator_def def = {{load_referred, files}, model.document, .line_capacity = line_capacity};
    return lb_create_evaluator(call->arena, input->document, &def, &call->context);
}

static bool play_composition(lb_input *input, const lb_input_options *options, lb_invocation *call) {
    const lb_document *file = input->document;
    lb_evaluator *evaluator = lb_evaluate_input(input, options, 0, call);
    if (!evaluator) {
        return false;
    }
    if (options->composition_use == LB_COMPOSITION_RECORDED) {
        return lb_adopt_document(lb_record_composition(evaluator, file, &call->context), input, call);
    }
    const char *name = lb_asset_name(lb_lone_asset(file));
    input->live = lb_create_live_motion(evaluator, name, call->arena, call->error);
    input->document = lb_evaluator_model(evaluator);
    input->pack = input->character = input->live ? lb_live_motion_pack(input->live) : NULL;
    return input->live && lb_clip_names_add(&input->clips, name, call->arena, call->error);
}

bool lb_read_input(const char *operand, const lb_input_options *options, lb_input *input, lb_invocation *call) {
    *input = (lb_input){0};
    if (!lb_split_clip_reference(operand, call->arena, &input->path, &input->typed_clip, call->error) ||
        !read_file(input, &options->load, call)) {
        return false;
    }
    if (!input->typed_clip[0] && options->clip) {
        input->typed_clip = options->clip;
    }
    if (options->composition_use != LB_COMPOSITION_AS_ASSET && input->document && lb_composition_of(input->document)) {
        return play_composition(input, options, call);
    }
    if (!options->model || !options->model[0]) {
        return true;
    }
    bool has_pack = !input->document || lb_is_pack_path(options->model);
    return (options->pack_keeps_skeleton && has_pack && has_own_skeleton(input)) || put_on_model(input, options, call);
}

bool lb_view_input(lb_input *input, lb_invocation *call) {
    if (input->pack) {
        return true;
    }
    lb_pack_def def = lb_default_pack_def();
    def.name = input->path;
    // In a file of clips alone, no track is expected to bind.
    const lb_listener *listener = has_own_skeleton(input) && !input->is_bound ? &call->context.listener : NULL;
    lb_pack *pack;
    if (lb_view_document(input->document, &def, listener, &pack, call->error) != LB_OK ||
        !lb_arena_defer(call->arena, close_pack, pack, call->error)) {
        return false;
    }
    input->pack = input->character = pack;
    return true;
}

bool lb_open_playable(const char *operand, const lb_input_options *options, lb_input *input, lb_invocation *call) {
    lb_input_options playing = *options;
    playing.composition_use = LB_COMPOSITION_LIVE;
    if (!lb_read_input(operand, &playing, input, call) || !lb_view_input(input, call)) {
        return false;
    }
    const lb_skeleton *skeleton = lb_pack_skeleton(input->character);
    if (!skeleton) {
        return lb_fail(call->error, LB_ERROR_ARGUMENT,
                       "%s: it holds clips alone; add --model with the pack or model that they were made for",
                       input->path);
    }
    if (lb_skeleton_joint_count(skeleton) == 0) {
        lb_note(&call->context, LB_NOTE_WARNING, "%s has no joints; --model names a model to play it on", input->path);
    }
    return true;
}

bool lb_named_clip(const lb_input *input, int32_t *index, lb_error *error) {
    *index = LB_NONE;
    return !input->typed_clip[0] || lb_choose_clip(&input->clips, input->typed_clip, input->path, index, error);
}

bool lb_check_clip_fits(const lb_input *input, const lb_clip *clip, lb_error *error) {
    if (clip && lb_clip_signature(clip) != lb_skeleton_signature(lb_pack_skeleton(input->character))) {
        return lb_fail(error, LB_ERROR_ARGUMENT,
                       "%s: clip %s was packed for another skeleton; give --model the file that it was packed with",
                       input->path, lb_shown_name(lb_clip_name(clip)));
    }
    return true;
}

bool lb_input_clip(const lb_input *input, const lb_clip **clip, lb_error *error) {
    int32_t index;
    if (!lb_named_clip(input, &index, error)) {
        return false;
    }
    *clip = lb_pack_clip(input->pack, index == LB_NONE ? 0 : index);
    return lb_check_clip_fits(input, *clip, error);
}

const lb_document *lb_named_clip_document(const lb_input *input, lb_invocation *call) {
    int32_t named;
    if (!lb_named_clip(input, &named, call->error)) {
        return NULL;
    }
    if (named == LB_NONE) {
        return input->document;
    }
    bool *kept = LB_NEW(call->arena, bool, (size_t)input->clips.count, call->error);
    if (!kept) {
        return NULL;
    }
    kept[named] = true;
    return lb_keep_clips(input->document, kept, call);
}

bool lb_read_earlier_packs(const lb_input_options *options, const lb_pack *base, const lb_pack *const **packs,
                           int32_t *count, lb_invocation *call) {
    const lb_pack **list = lb_arena_allocate(call->arena, (size_t)options->with_count + 1, sizeof(void *), call->error);
    *packs = list;
    *count = 0;
    if (list && base) {
        list[(*count)++] = base;
    }
    for (int32_t i = 0; list && i < options->with_count; i++) {
        lb_input input;
        if (!lb_is_pack_path(options->with[i])) {
            return lb_fail_usage(call, "--with takes a pack, and %s is none", options->with[i]);
        }
        if (!lb_read_input(options->with[i], &(lb_input_options){0}, &input, call)) {
            return false;
        }
        list[(*count)++] = input.pack;
    }
    return list != NULL;
}
