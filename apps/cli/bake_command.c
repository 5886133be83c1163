// limber bake: a composition as one clip, with its effects beside it.
#include "author/bake/settings.h"
#include "author/composition/composition.h"
#include "interrupt.h"
#include "io/bake_files.h"
#include "output.h"
#include "platform/path.h"
#include "text.h"

#include <string.h>

typedef struct bake_options {
    const char *path;
    lb_moment start, end;
    bool has_start, has_end, defaults;
    lb_bake_def bake;
    lb_input_options input;
    lb_output_options output;
} bake_options;

static bool check_usage(const bake_options *options, lb_invocation *call) {
    if (lb_is_pack_path(options->input.model)) {
        return lb_fail_usage(call, "give --model the file that %s was made from", options->input.model);
    }
    if (lb_is_pack_path(options->path)) {
        return (!options->output.json && options->output.save.engine == LB_ENGINE_NONE) ||
               lb_fail_usage(call, "--json and --for are for other formats than a pack");
    }
    if (!lb_check_output_format(options->path, call)) {
        return false;
    }
    const lb_format *format = lb_format_to_write(options->path, NULL);
    return !(format->traits & LB_FORMAT_HOLDS_NO_CLIP) ||
           lb_fail_usage(call, "a %s file holds no clip; write one such as .glb, .fbx or .anim", format->extension);
}

// A typed mask is seen from the working folder, and a kept one from the composition.
static bool aim_mask(const char *composition, const char **mask, lb_invocation *call) {
    if (!lb_file_exists(*mask)) {
        return lb_fail(call->error, LB_ERROR_ARGUMENT, "--mask: the file %s is missing", *mask);
    }
    const char *way = lb_path_between(call->arena, composition, *mask, call->error);
    *mask = way ? lb_spell_reference(call->arena, way, "", call->error) : NULL;
    return *mask != NULL;
}

// The flags that were typed lie over the composition's own settings.
static bool settle_options(const bake_options *options, const lb_input *input, lb_bake_def *def, lb_invocation *call) {
    *def = lb_default_bake_def();
    if (!options->defaults) {
        lb_read_bake_settings(input->document, def);
    }
    for (size_t i = 0; i < call->given_count; i++) {
        if (lb_table_find(&lb_bake_def_table, call->given[i]->name) == call->given[i]) {
            lb_copy_bake_option(call->given[i], def, &options->bake);
        }
    }
    double frame_rate = lb_composition_of(input->document)->frame_rate;
    def->start = options->has_start ? lb_moment_seconds(options->start, frame_rate) : def->start;
    def->end = options->has_end ? lb_moment_seconds(options->end, frame_rate) : def->end;
    def->has_end |= options->has_end;
    def->listener = call->context.listener;
    return !options->bake.mask[0] || aim_mask(input->path, &def->mask, call);
}

// The others take their places only once the clip has.
static bool write_files(const lb_bake_files *files, const lb_input *baked, lb_invocation *call) {
    lb_saved_files saved = {.arena = call->arena, .waiting = call->arena};
    lb_defer_interrupts();
    bool succeeded = lb_stage_bake_files(files, &call->context, &saved) && lb_output_document(baked, files->path, call);
    for (int32_t i = 0; succeeded && i < saved.count; i++) {
        succeeded = lb_pending_file_commit(saved.items[i].pending, call->error);
    }
    if (succeeded && !call->receipt) {
        lb_write_line(&call->out, "%s", files->path);
        for (int32_t i = 0; i < saved.count; i++) {
            lb_write_line(&call->out, "%s", saved.items[i].path);
        }
    }
    return succeeded;
}

static bool write_pack(const lb_bake_files *files, const bake_options *options, lb_invocation *call) {
    lb_build_def def = lb_default_build_def();
    def.meshes = options->output.save.meshes;
    bool succeeded = lb_output_pack(files->documents, files->count, &def, files->path, call) != NULL;
    if (succeeded) {
        lb_write_line(&call->out, "%s", files->path);
    }
    return succeeded;
}

typedef struct sparing {
    const char *composition;
    lb_invocation *call;
} sparing;

static bool spare_reference(void *user, const lb_reference *reference) {
    const sparing *self = user;
    lb_invocation *call = self->call;
    const char *text = *reference->text;
    const char *file = lb_arena_text(call->arena, text, lb_reference_file_length(text), call->error);
    const char *path =
        file && file[0] ? lb_resolve_reference(call->arena, self->composition, file, &(lb_error){0}) : NULL;
    return file && (!path || lb_spare_file(path, call->error));
}

// A bake does not read all that it must keep: not a spawned model, for one, or the clip of a muted block.
static bool spare_named_files(const lb_input *input, lb_invocation *call) {
    const lb_doc_asset *asset = input->document->assets;
    return lb_visit_texts(asset->type->own, asset->value, lb_is_file_field, spare_reference,
                          &(sparing){input->path, call}, &call->context);
}

static bool read_composition(const bake_options *options, lb_input *input, lb_invocation *call) {
    const char *path = call->operands[0];
    if (!lb_has_ending(path, ".comp.json")) {
        return lb_fail_usage(call, "%s is no composition (.comp.json); limber convert writes a clip in another format",
                             path);
    }
    lb_load_def def = lb_default_load_def();
    def.listener = call->context.listener;
    lb_document *document;
    *input = (lb_input){.path = path, .typed_clip = ""};
    return check_usage(options, call) && lb_load_document(path, &def, &document, call->error) == LB_OK &&
           lb_adopt_document(document, input, call) && spare_named_files(input, call);
}

static bool bake(const bake_options *options, lb_invocation *call) {
    lb_input input, model = {0}, baked = {.path = options->path, .typed_clip = ""}, effects = {0};
    lb_bake_def def;
    if (!read_composition(options, &input, call) || !settle_options(options, &input, &def, call) ||
        (options->input.model[0] && !lb_read_model(&options->input, NULL, &model, call))) {
        return false;
    }
    lb_load_def load = options->input.load;
    load.size = sizeof load;
    def.load = &load;
    def.model = model.document;
    lb_document *document, *manifest;
    if (lb_bake_document(input.document, &def, &document, &manifest, call->error) != LB_OK) {
        return false;
    }
    bool is_adopted = lb_adopt_document(document, &baked, call);
    is_adopted &= !manifest || lb_adopt_document(manifest, &effects, call);
    lb_bake_files files;
    return is_adopted &&
           lb_plan_bake_files(document, manifest, def.action, options->path, call->arena, &call->context, &files) &&
           (lb_is_pack_path(options->path) ? write_pack(&files, options, call) : write_files(&files, &baked, call));
}

static bool run_bake(const void *flags, lb_invocation *call) {
    const bake_options *options = flags;
    lb_spare_inputs(true);
    bool succeeded =
        lb_begin_output(&options->output, &options->input.load, call) && bake(options, call) && lb_finish_output(call);
    lb_spare_inputs(false);
    return succeeded;
}

static const lb_field fields[] = {
    {.name = "output",
     .type = LB_FIELD_STRING,
     .offset = offsetof(bake_options, path),
     .required = true,
     .help = "The file to write: any format that holds a clip, or a pack."},
    {LB_FIELD(bake_options, defaults, BOOL), .help = "Passes over the settings that the composition keeps."},
    {LB_OPTIONAL(bake_options, start, has_start, MOMENT), .help = "Where in the composition the clip begins."},
    {LB_OPTIONAL(bake_options, end, has_end, MOMENT), .help = "Where it ends."},
};

static const lb_table table = LB_TABLE("bake_flags", bake_options, fields, "What to write.");

const lb_command lb_bake_command = {
    .name = "bake",
    .synopsis = "COMPOSITION -o OUT",
    .summary = "Plays a composition into one clip, and a manifest of its effects.",
    .details = "Writes the model with the clip, and NAME.manifest.json beside it if there are effects; a pack holds "
               "both. Each flag replaces that one of the settings which the composition keeps as \"bake\". Nothing "
               "that a composition names is ever run.",
    .least_operands = 1,
    .most_operands = 1,
    .groups = (const lb_flag_group[]){{"Flags", &table, 0},
                                      {NULL, &lb_bake_clip_table, offsetof(bake_options, bake)},
                                      {"Root motion", &lb_bake_root_table, offsetof(bake_options, bake)},
                                      {"Keys", &lb_bake_key_table, offsetof(bake_options, bake)},
                                      {"Events and effects", &lb_bake_extra_table, offsetof(bake_options, bake)},
                                      LB_WRITING_FLAGS(bake_options),
                                      LB_READING_FLAGS(bake_options),
                                      {0}},
    .examples =
        (const lb_example[]){
            {"bake chase.comp.json -o chase.glb --action", "Writes the clip, its manifest, and an action of both."},
            {"bake chase.comp.json -o chase.anim --muscles --for unity", "Writes a humanoid clip."},
            {"bake chase.comp.json -o turn.fbx --start 30f --end 2.5 --root-mode in_place_xz", "A range, on the spot."},
            {"bake chase.comp.json -o chase.clip.json --frame-rate 60 --error 0.5mm", "More frames, and fewer keys."},
            {0}},
    .options_size = sizeof(bake_options),
    .run = run_bake,
};
