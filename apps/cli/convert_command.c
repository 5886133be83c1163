// limber convert: one format to another, many files to one, or one to many.
#include "core/names.h"
#include "io/assets/import_asset.h"
#include "merged_input.h"
#include "output.h"
#include "platform/file.h"

#include <string.h>

typedef struct convert_options {
    bool split;
    lb_input_options input;
    lb_output_options output;
} convert_options;

static bool check_output(const convert_options *options, const char *output, lb_invocation *call) {
    if (lb_is_pack_path(output)) {
        return lb_fail_usage(call, "packs have their own command: limber pack %s -o %s", call->operands[0], output);
    }
    if (lb_is_pack_path(options->input.model)) {
        return lb_fail_usage(
            call, "a pack does not keep all that its source had; give --model the file that %s was made from",
            options->input.model);
    }
    if (!options->split && strstr(lb_path_name(output), LB_CLIP_MARK)) {
        return lb_fail_usage(call, LB_CLIP_MARK " in a name is for --split, which writes a file for each clip");
    }
    const char *mark = strstr(output, LB_CLIP_MARK);
    if (options->split && mark && mark < lb_path_name(output)) {
        return lb_fail_usage(call, LB_CLIP_MARK " goes in the file's name, not in a folder's");
    }
    if (lb_has_ending(output, LB_IMPORT_EXTENSION) && options->split) {
        return lb_fail_usage(call, "one import asset holds the settings of all a file's clips; leave out --split");
    }
    return lb_check_output_format(output, call);
}

static bool check_sources_survive(const lb_sources *sources, const char *output, bool is_split, lb_invocation *call) {
    for (int32_t i = 0; i < sources->count; i++) {
        if (is_split && lb_is_same_file(sources->documents[i]->origin.path, output)) {
            return lb_fail(call->error, LB_ERROR_ARGUMENT,
                           "%s: one clip would replace the file that it came from; choose other names", output);
        }
        if (!lb_check_import_survives(sources->documents[i], output, call)) {
            return false;
        }
    }
    return true;
}

static bool write_split(const lb_document *document, const lb_sources *sources, const char *pattern,
                        lb_invocation *call) {
    lb_split split;
    bool is_ready = lb_plan_split(document, pattern, call->arena, &call->context, &split);
    for (int32_t i = 0; is_ready && i < split.count; i++) {
        is_ready = check_sources_survive(sources, split.files[i].path, true, call);
    }
    return is_ready && lb_output_split(document, &split, call);
}

static bool convert(const convert_options *options, lb_invocation *call) {
    int32_t count = call->operand_count - 1;
    const char *output = call->operands[count];
    lb_sources sources;
    lb_input model = {0};
    lb_input_options reading = options->input;
    reading.composition_use = lb_has_ending(output, ".comp.json") ? LB_COMPOSITION_AS_ASSET : LB_COMPOSITION_RECORDED;
    if (!check_output(options, output, call) ||
        !lb_read_sources(count, &reading,
                         "a pack does not keep all that its source had; convert the file that it was made from",
                         &sources, call) ||
        (options->input.model[0] && !lb_read_model(&options->input, sources.documents[0], &model, call))) {
        return false;
    }
    lb_input merged = {.typed_clip = "",
                       .document = lb_merge_sources(&sources, model.document, options->input.keep_names, call)};
    if (!merged.document) {
        return false;
    }
    if (options->split) {
        return write_split(merged.document, &sources, output, call);
    }
    return check_sources_survive(&sources, output, false, call) &&
           (!model.document || check_sources_survive(&(lb_sources){&model.document, 1}, output, false, call)) &&
           lb_output_document(&merged, output, call);
}

// A file may be converted in place, but a composition's recording is no new form of the files that it plays.
static bool records_composition(const lb_invocation *call) {
    size_t last = (size_t)call->operand_count - 1;
    bool found = false;
    for (size_t i = 0; i < last; i++) {
        found |= lb_has_ending(call->operands[i], ".comp.json");
    }
    return found && !lb_has_ending(call->operands[last], ".comp.json");
}

static bool run_convert(const void *flags, lb_invocation *call) {
    const convert_options *options = flags;
    if (records_composition(call)) {
        lb_spare_inputs(true);
    }
    bool succeeded = lb_begin_output(&options->output, &options->input.load, call) && convert(options, call) &&
                     lb_finish_output(call);
    lb_spare_inputs(false);
    return succeeded;
}

static const lb_field fields[] = {
    {LB_FIELD(convert_options, split, BOOL),
     .help = "Writes a file for each clip, named as OUT with the clip's name for {clip}, or else after an underscore."},
};

static const lb_table table = LB_TABLE("convert", convert_options, fields, "What to write.");

const lb_command lb_convert_command = {
    .name = "convert",
    .synopsis = "IN... OUT",
    .summary = "Converts, merges or splits files, by OUT's extension.",
    .details = "Writes all clips unless one is named, and says what the new format made it resample or drop. "
               "The clips of several inputs go on one model, and are named after their files. "
               "An existing OUT is replaced whole or left as it was.",
    .least_operands = 2,
    .most_operands = INT32_MAX,
    .groups = (const lb_flag_group[]){{"Flags", &lb_clip_flag_table, offsetof(convert_options, input)},
                                      {NULL, &table, 0},
                                      {NULL, &lb_merge_flag_table, offsetof(convert_options, input)},
                                      LB_WRITING_FLAGS(convert_options),
                                      LB_READING_FLAGS(convert_options),
                                      {0}},
    .examples =
        (const lb_example[]){
            {"convert hero.glb#Walk walk.bvh", "Writes one clip as BVH."},
            {"convert walk.bvh walk.glb --scale 0.01", "Reads a BVH that is in centimetres."},
            {"convert hero.glb game.glb --for godot --json", "Hands it over, with a receipt."},
            {"convert hero.glb walk.clip.json --clip Walk", "Writes a clip as a text asset."},
            {"convert walk.fbx run.fbx hero.glb --model hero.fbx", "Merges clips into a model."},
            {"convert hero.glb 'clips/{clip}.fbx' --split --no-meshes", "Writes a file for each clip."},
            {"convert hero.fbx hero.import.json", "Starts the settings that apply whenever hero.fbx is read."},
            {0}},
    .options_size = sizeof(convert_options),
    .run = run_convert,
};
