// limber pack: source files to a runtime pack.
#include "asset_listing.h"
#include "author/pack/asset_packer.h"
#include "core/name_map.h"
#include "io/json/writer.h"
#include "merged_input.h"
#include "output.h"
#include "text.h"

typedef struct pack_options {
    const char *output;
    const char **clip;
    int32_t clip_count;
    bool clips_only, json;
    lb_build_def build;
    lb_input_options input;
} pack_options;

static bool list_clips(const lb_sources *all, lb_clip_names *clips, lb_invocation *call) {
    *clips = (lb_clip_names){0};
    for (int32_t i = 0; i < all->count; i++) {
        for (int32_t k = 0; k < all->documents[i]->clip_count; k++) {
            if (!lb_clip_names_add(clips, all->documents[i]->clips[k]->name, call->arena, call->error)) {
                return false;
            }
        }
    }
    return true;
}

static bool keep_named_clips(const pack_options *options, lb_sources *all, lb_invocation *call) {
    lb_clip_names clips;
    bool *kept = list_clips(all, &clips, call) ? LB_NEW(call->arena, bool, (size_t)clips.count, call->error) : NULL;
    if (!kept) {
        return false;
    }
    const char *subject = all->count == 1 ? call->operands[0] : "the inputs";
    for (int32_t i = 0; i < options->clip_count; i++) {
        int32_t index;
        if (!lb_choose_clip(&clips, options->clip[i], subject, &index, call->error)) {
            return false;
        }
        kept[index] = true;
    }
    for (int32_t i = 0; i < all->count; i++) {
        const lb_document *whole = all->documents[i];
        all->documents[i] = lb_keep_clips(whole, kept, call);
        if (!all->documents[i]) {
            return false;
        }
        kept += whole->clip_count;
    }
    return true;
}

// A game finds a clip by name, and the takes of one file may share theirs.
static bool warn_of_repeated_names(const lb_clip_names *clips, lb_invocation *call) {
    lb_name_map counts = {.arena = call->arena};
    for (int32_t i = 0; i < clips->count; i++) {
        int32_t *count = lb_name_map_slot(&counts, clips->names[i], call->error);
        if (!count) {
            return false;
        }
        *count = *count == LB_NONE ? 1 : *count + 1;
        if (*count == 2 && clips->names[i][0]) {
            lb_note(&call->context, LB_NOTE_WARNING,
                    "several clips are named \"%s\"; the name finds the first, and the others need their index",
                    clips->names[i]);
        }
    }
    return true;
}

/// The document to put the clips on. For a pack of clips alone, sets the pack that they are for.
static const lb_document *read_model(const pack_options *options, const lb_document *clips, const lb_pack **base,
                                     lb_invocation *call) {
    lb_input model;
    if (!lb_read_model(&options->input, clips, &model, call) || (options->clips_only && !lb_view_input(&model, call))) {
        return NULL;
    }
    *base = model.pack;
    if (model.document) {
        return model.document;
    }
    if (!options->clips_only) {
        lb_note(&call->context, LB_NOTE_INFO, "%s is a pack, so the new one holds clips alone, to play on it",
                model.path);
    }
    lb_document *nodes = lb_document_create(NULL, call->error);
    lb_binding binding;
    if (!lb_adopt_document(nodes, &model, call) ||
        !lb_binding_from_skeleton(&binding, lb_pack_skeleton(*base), nodes->arena, call->error)) {
        return NULL;
    }
    nodes->model = binding.model;
    return nodes;
}

static const lb_document *gather(const pack_options *options, const lb_sources *all, const lb_document *model,
                                 const lb_build_def *build, lb_invocation *call) {
    lb_load_def load = options->input.load;
    load.size = sizeof load;
    lb_gather_def def = lb_default_gather_def();
    def.listener = call->context.listener;
    def.load = &load;
    def.model = model;
    def.earlier_packs = build->earlier_packs;
    def.earlier_pack_count = build->earlier_pack_count;
    def.keep_names = options->input.keep_names;
    lb_document *gathered;
    return lb_gather_documents(all->documents, all->count, &def, &gathered, call->error) == LB_OK &&
                   lb_adopt_document(gathered, &(lb_input){0}, call)
               ? gathered
               : NULL;
}

static const lb_document *read_contents(const pack_options *options, lb_build_def *def, lb_invocation *call) {
    lb_sources all;
    lb_input_options reading = options->input;
    reading.composition_use = LB_COMPOSITION_RECORDED;
    if (!lb_read_sources(call->operand_count, &reading,
                         "it is a pack already; to pack more clips for it, give it as --model", &all, call) ||
        (options->clip_count > 0 && !keep_named_clips(options, &all, call))) {
        return NULL;
    }
    const lb_pack *base = NULL;
    const lb_document *model = options->input.model[0] ? read_model(options, all.documents[0], &base, call) : NULL;
    if ((!model && options->input.model[0]) ||
        !lb_read_earlier_packs(&options->input, base, &def->earlier_packs, &def->earlier_pack_count, call)) {
        return NULL;
    }
    return lb_count_assets(all.documents, all.count) > 0
               ? gather(options, &all, model, def, call)
               : lb_merge_sources(&all, model, options->input.keep_names, call);
}

typedef struct totals {
    size_t clip_bytes;
    double error;
} totals;

static totals add_up(const lb_build *build, int32_t clip_count) {
    totals sum = {0};
    for (int32_t i = 0; i < clip_count; i++) {
        double error = lb_build_clip_error(build, i);
        sum.clip_bytes += lb_build_clip_size(build, i);
        sum.error = error > sum.error ? error : sum.error;
    }
    return sum;
}

static void write_json(const lb_build *build, const lb_pack *pack, const lb_clip_names *clips, lb_buffer *out) {
    lb_json_writer json = lb_json_writer_make(out, true);
    lb_json_begin_object(&json, LB_JSON_BLOCK);
    lb_json_int(lb_json_key(&json, "bytes"), (int64_t)lb_build_size(build));
    lb_json_double(lb_json_key(&json, "error"), add_up(build, clips->count).error);
    lb_json_begin_array(lb_json_key(&json, "clips"), LB_JSON_BLOCK);
    for (int32_t i = 0; i < clips->count; i++) {
        lb_json_begin_object(&json, LB_JSON_INLINE);
        lb_json_string(lb_json_key(&json, "name"), clips->names[i]);
        lb_json_int(lb_json_key(&json, "bytes"), (int64_t)lb_build_clip_size(build, i));
        lb_json_double(lb_json_key(&json, "error"), lb_build_clip_error(build, i));
        lb_json_end_object(&json);
    }
    lb_json_end_array(&json);
    lb_write_packed_assets_json(pack, &json);
    lb_json_end_object(&json);
}

static void write_text(const lb_build *build, const lb_pack *pack, const lb_clip_names *clips, const char *path,
                       lb_buffer *out) {
    if (clips->count > 0) {
        lb_columns columns = lb_columns_make("lrr", "Clip|Size|Error");
        for (int32_t i = 0; i < clips->count; i++) {
            lb_columns_add(&columns, "%s", lb_shown_name(clips->names[i]));
            lb_columns_add(&columns, "%s", lb_size_phrase(lb_build_clip_size(build, i)).text);
            lb_columns_add(&columns, "%.4f mm", 1000 * lb_build_clip_error(build, i));
        }
        lb_columns_finish(&columns, "", out);
    }
    lb_write_packed_assets_text(pack, out);
    lb_buffer_append_string(out, out->size > 0 ? "\n" : "");
    totals sum = add_up(build, clips->count);
    lb_write_line(out, "%s: %s, of which %s in %s; largest error %s", path, lb_size_phrase(lb_build_size(build)).text,
                  lb_size_phrase(sum.clip_bytes).text, lb_count_phrase(clips->count, "clip", "clips").text,
                  lb_length_phrase(sum.error).text);
}

static bool run_pack(const void *flags, lb_invocation *call) {
    const pack_options *options = flags;
    if (!lb_is_pack_path(options->output)) {
        return lb_fail_usage(call, "a pack's name ends in .lbp, and %s does not", options->output);
    }
    if (options->clips_only && !options->input.model[0]) {
        return lb_fail_usage(call, "--clips-only needs --model, with the pack or model that the clips are for");
    }
    if (options->input.with_count > 0 && !options->clips_only && !lb_is_pack_path(options->input.model)) {
        return lb_fail_usage(call, "--with needs --model, with the pack that holds the skeleton");
    }
    lb_build_def def = options->build;
    const lb_document *contents = read_contents(options, &def, call);
    lb_clip_names clips;
    if (!contents || !list_clips(&(lb_sources){&contents, 1}, &clips, call) || !warn_of_repeated_names(&clips, call)) {
        return false;
    }
    const lb_build *build = lb_output_pack(&contents, 1, &def, options->output, call);
    lb_pack *pack;
    if (!build || lb_open_pack(lb_build_bytes(build), lb_build_size(build), NULL, &pack, call->error) != LB_OK) {
        return false;
    }
    if (options->json) {
        write_json(build, pack, &clips, &call->out);
    } else {
        write_text(build, pack, &clips, options->output, &call->out);
    }
    lb_close_pack(pack);
    return true;
}

static const lb_field fields[] = {
    {LB_FIELD(pack_options, output, STRING), .required = true, .help = "The .lbp file to write."},
    {LB_LIST(pack_options, clip, clip_count, STRING),
     .help = "A clip to pack, by name or by index among all the inputs' clips. Without it, all are packed."},
    {LB_FIELD(pack_options, clips_only, BOOL),
     .help = "Leaves out the skeleton and meshes of --model. This is always so where --model is a pack."},
    {LB_FIELD(pack_options, json, BOOL), .help = "Prints the sizes in bytes and the errors in metres, as JSON."},
};

static const lb_table table = LB_TABLE("pack", pack_options, fields, "What to pack.");

const lb_command lb_pack_command = {
    .name = "pack",
    .synopsis = "IN... -o OUT.lbp",
    .summary = "Builds a pack, which is what a game loads.",
    .details =
        "It holds one model and every input's clips, merged as `convert` does. An input may be an asset, such as a "
        ".graph.json, which brings all that it refers to. Prints each clip's size and its largest "
        "measured error, at keys and between them.",
    .least_operands = 1,
    .most_operands = INT32_MAX,
    .groups = (const lb_flag_group[]){{"Flags", &table, 0},
                                      {NULL, &lb_build_def_table, offsetof(pack_options, build)},
                                      {NULL, &lb_merge_flag_table, offsetof(pack_options, input)},
                                      {NULL, &lb_with_flag_table, offsetof(pack_options, input)},
                                      LB_READING_FLAGS(pack_options),
                                      {0}},
    .examples =
        (const lb_example[]){
            {"pack hero.glb -o hero.lbp", "Packs the character and all its clips."},
            {"pack hero.glb -o server.lbp --clip Walk --clip Run --no-meshes --error 1mm", "Packs a little of it."},
            {"pack walk.fbx run.fbx -o hero.lbp --model hero.fbx", "Packs a character with clips from other files."},
            {"pack walk.clip.json -o more.lbp --model hero.lbp", "Packs a clip for a character that has shipped."},
            {0}},
    .options_size = sizeof(pack_options),
    .run = run_pack,
};
