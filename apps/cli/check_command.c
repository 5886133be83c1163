// limber check: whether files are valid, and the faults in their motion.
#include "author/assets/types.h"
#include "author/edit/editor.h"
#include "author/edit/repair/repair.h"
#include "author/pack/unpack.h"
#include "batch_jobs.h"
#include "check_text.h"
#include "core/names.h"
#include "interrupt.h"
#include "io/assets/recipe_asset.h"
#include "io/assets/reference.h"
#include "output.h"
#include "picture_output.h"
#include "pipeline/check/budget.h"
#include "pipeline/check/report.h"
#include "scene/host.h"

typedef struct check_options {
    bool json, fix;
    lb_budget budget;
    const char *output, *report;
    lb_check_def check;
    lb_input_options input;
    lb_output_options writing;
} check_options;

/// One file at a time is in memory: `call` has an arena that dies with it.
typedef struct file_check {
    const check_options *options;
    lb_invocation call;
    lb_input input;
    lb_file_verdict verdict;
    /// Of the scene clips among all the files.
    lb_spending *spending;
} file_check;

static bool check_clip(file_check *file, const lb_document *document, int32_t index, lb_checked_clip *checked) {
    *checked = (lb_checked_clip){.document = document, .index = index};
    return lb_check_clip(document, index, &file->options->check, &file->call.context, file->call.arena,
                         &checked->findings);
}

static bool check_packed_clip(file_check *file, lb_clip_verdict *verdict) {
    const lb_clip *clip = lb_pack_clip(file->input.pack, verdict->index);
    lb_input unpacked = {0};
    return lb_check_clip_fits(&file->input, clip, file->call.error) &&
           lb_adopt_document(lb_unpack_motion(lb_pack_skeleton(file->input.character), clip, NULL, file->call.error),
                             &unpacked, &file->call) &&
           check_clip(file, unpacked.document, 0, &verdict->before);
}

// Assets that are no documents are read by their own types. Sets `is_one` for such a file.
static bool check_other_asset(file_check *file, const char *path, bool *is_one) {
    lb_recipe recipe = {0};
    bool is_queue = lb_has_ending(path, LB_QUEUE_EXTENSION);
    *is_one = is_queue || lb_has_ending(path, LB_RECIPE_EXTENSION);
    file->verdict.path = path;
    if (is_queue) {
        return lb_check_queue(path, &file->call);
    }
    return !*is_one || lb_load_recipe(path, &recipe, file->call.arena, &file->call.context);
}

static bool check_asset(file_check *file, const lb_input_options *reading, const char *path) {
    lb_invocation *call = &file->call;
    lb_input model = {0};
    if (!lb_read_input(path, &(lb_input_options){.load = reading->load}, &file->input, call) ||
        (reading->model[0] && !lb_read_model(reading, NULL, &model, call))) {
        return false;
    }
    lb_load_def load = reading->load;
    load.size = sizeof load;
    if (file->input.document->assets->type == &lb_scene_asset) {
        return lb_check_scene(file->input.document, &load, &call->context);
    }
    lb_gather_def def = lb_default_gather_def();
    def.listener = call->context.listener;
    def.load = &load;
    def.model = model.document;
    return lb_read_earlier_packs(reading, model.pack, &def.earlier_packs, &def.earlier_pack_count, call) &&
           lb_check_asset(file->input.document, &def, call->error);
}

// Of an asset's file or of a pack.
static bool check_budget(const file_check *file) {
    lb_context context = file->call.context;
    context.subject = file->input.path;
    return file->input.document ? lb_check_asset_budget(file->input.document->assets, file->spending, &context)
                                : lb_check_pack_budget(file->input.pack, file->options->budget, &context);
}

static bool check_file(file_check *file, const char *operand) {
    lb_invocation *call = &file->call;
    lb_input *input = &file->input;
    lb_input_options reading = file->options->input;
    reading.keeps_other_clips = reading.pack_keeps_skeleton = true;
    reading.load.repair = true;
    int32_t named;
    bool is_other, is_sound = check_other_asset(file, operand, &is_other);
    if (is_other) {
        return is_sound;
    }
    if (lb_is_asset_format(lb_format_to_read(operand, NULL))) {
        return check_asset(file, &file->options->input, operand) && check_budget(file);
    }
    if (!lb_read_input(operand, &reading, input, call) || !lb_named_clip(input, &named, call->error)) {
        return false;
    }
    int32_t count = named != LB_NONE ? 1 : input->clips.count;
    if (!input->document && !check_budget(file)) {
        return false;
    }
    if (!input->document && !lb_pack_skeleton(input->character) && count > 0) {
        lb_note(&call->context, LB_NOTE_WARNING, "%s holds clips alone; add --model to check their motion", operand);
        count = 0;
    }
    lb_clip_verdict *clips = LB_NEW(call->arena, lb_clip_verdict, (size_t)count, call->error);
    for (int32_t i = 0; clips && i < count; i++) {
        clips[i].index = named != LB_NONE ? named : i;
        if (!(input->document ? check_clip(file, input->document, clips[i].index, &clips[i].before)
                              : check_packed_clip(file, &clips[i]))) {
            return lb_fail_in(call->error, "%s#%s", input->path, input->clips.names[clips[i].index]);
        }
    }
    file->verdict = (lb_file_verdict){.path = input->path, .clips = clips, .clip_count = clips ? count : 0};
    return clips != NULL;
}

static void destroy_editor(void *editor) {
    lb_destroy_editor(editor);
}

// What the reader bridged is sound in the saved file.
static bool check_fixed_clips(file_check *file, const lb_document *fixed) {
    lb_document *saved = lb_arena_copy(file->call.arena, fixed, 1, sizeof *fixed, file->call.error);
    if (saved) {
        saved->origin.gap_count = 0;
    }
    for (int32_t i = 0; saved && i < file->verdict.clip_count; i++) {
        if (!check_clip(file, saved, file->verdict.clips[i].index, &file->verdict.clips[i].after)) {
            return false;
        }
    }
    return saved != NULL;
}

static bool fix_file(file_check *file) {
    lb_invocation *call = &file->call;
    const check_options *options = file->options;
    lb_editor_def def = lb_default_editor_def();
    def.history_limit = 0;
    def.listener = call->context.listener;
    lb_editor *editor;
    if (!file->input.document || file->input.document->asset_count > 0) {
        return lb_fail_usage(call, "--fix mends models and clips, and %s is neither", file->verdict.path);
    }
    lb_step *step = lb_step_create(&lb_fix_operation, call->arena, call->error);
    if (!step || !lb_check_import_survives(file->input.document, options->output, call) ||
        lb_create_editor(file->input.document, &def, &editor, call->error) != LB_OK ||
        !lb_arena_defer(call->arena, destroy_editor, editor, call->error)) {
        return false;
    }
    *(lb_check_def *)step->options = options->check;
    for (int32_t i = 0; i < file->verdict.clip_count; i++) {
        const lb_clip_verdict *clip = &file->verdict.clips[i];
        lb_editor_set_clip(editor, clip->index);
        if (clip->before.findings.count > 0 &&
            !lb_editor_run(editor, &(const lb_step *){step}, 1, LB_MERGE_NONE, call->error)) {
            return lb_fail_in(call->error, "%s#%s", file->input.path, file->input.clips.names[clip->index]);
        }
    }
    lb_input result = file->input;
    result.document = lb_editor_document(editor);
    const lb_format *format = lb_format_to_write(options->output, call->error);
    result.typed_clip = lb_format_takes_one_clip(format) ? result.typed_clip : "";
    return check_fixed_clips(file, result.document) && lb_output_document(&result, options->output, call);
}

static bool shoot(void *user, int32_t clip, double start, double end, int32_t count, lb_buffer *png, lb_error *error) {
    file_check *file = user;
    bool succeeded = lb_view_input(&file->input, &file->call) &&
                     lb_photograph_row(&file->input, clip, (double[]){start, end}, count, png, &file->call);
    if (!succeeded) {
        *error = *file->call.error;
    }
    return succeeded;
}

// A file that is not valid is a result, and the other files are still checked.
static bool judge_file(file_check *file, const char *operand, lb_page *page) {
    lb_invocation *call = &file->call;
    if (!check_file(file, operand)) {
        if (call->is_wrong_usage || call->error->code == LB_ERROR_CANCELLED) {
            return false;
        }
        file->verdict = (lb_file_verdict){.path = operand};
        file->verdict.error = lb_arena_string(call->arena, call->error->message, call->error);
        if (!file->verdict.error) {
            return false;
        }
    } else if (file->options->fix && !fix_file(file)) {
        return false;
    }
    return !file->options->report[0] ||
           lb_page_add_file(page, &file->verdict, (lb_photographer){shoot, file}, &call->context);
}

static bool check_files(const check_options *options, lb_page *page, lb_check_totals *totals, lb_invocation *call) {
    lb_json_writer json = lb_json_writer_make(&call->out, true);
    if (options->json) {
        lb_json_begin_object(&json, LB_JSON_BLOCK);
        lb_json_begin_array(lb_json_key(&json, "files"), LB_JSON_BLOCK);
    }
    bool succeeded = true;
    lb_spending spending = {options->budget, .files = {.arena = call->arena}};
    for (int32_t i = 0; succeeded && i < call->operand_count; i++) {
        file_check file = {.options = options, .call = *call, .spending = &spending};
        file.call.arena = lb_arena_create(NULL, call->error);
        succeeded = file.call.arena && judge_file(&file, call->operands[i], page);
        call->is_wrong_usage = file.call.is_wrong_usage;
        if (succeeded) {
            lb_add_to_totals(&file.verdict, totals);
            options->json ? lb_write_verdict_json(&file.verdict, &json)
                          : lb_write_verdict_text(&file.verdict, &call->out);
        }
        lb_arena_release(file.call.arena);
    }
    if (succeeded && totals->invalid_files == 0) {
        lb_note_spending(&spending, &call->context);
    }
    if (!succeeded) {
        lb_buffer_truncate(&call->out, options->json ? 0 : call->out.size);
    } else if (options->json) {
        lb_json_end_array(&json);
        lb_json_int(lb_json_key(&json, "finding_count"), totals->left);
        lb_json_end_object(&json);
    } else if (totals->files > 1 || totals->clips > 1 || options->fix) {
        lb_write_totals_text(totals, options->fix, &call->out);
    }
    return succeeded;
}

static bool write_report(const lb_page *page, const char *path, lb_invocation *call) {
    if (page->picture_error.code != LB_OK) {
        lb_note(&call->context, LB_NOTE_WARNING, "the report has no pictures: %s", page->picture_error.message);
    }
    lb_buffer html = lb_buffer_make(NULL);
    lb_defer_interrupts();
    bool succeeded =
        lb_page_finish(page, &html, call->error) && lb_write_file(path, lb_buffer_bytes(&html), call->error);
    lb_buffer_free(&html);
    return succeeded;
}

static bool check_usage(const check_options *options, lb_invocation *call) {
    if (options->fix != (options->output[0] != '\0')) {
        return lb_fail_usage(call, "--fix and -o OUT go together: OUT is where the mended file is written");
    }
    if (options->fix && call->operand_count > 1) {
        return lb_fail_usage(call, "--fix takes one file; \"limber edit FOLDER -o OUT fix\" mends many");
    }
    if (options->report[0] && !lb_has_ending(options->report, ".html") && !lb_has_ending(options->report, ".htm")) {
        return lb_fail_usage(call, "a report's name ends in .html, and %s does not", options->report);
    }
    if (lb_wanted_faults(&options->check) == 0) {
        return lb_fail_usage(call, "--ignore leaves no kind of fault to find");
    }
    if (options->input.with_count > 0 && !lb_is_pack_path(options->input.model)) {
        return lb_fail_usage(call, "--with needs --model, with the pack that holds the skeleton");
    }
    if (options->fix && (lb_is_pack_path(options->output) || lb_is_pack_path(call->operands[0]))) {
        return lb_fail_usage(call, "--fix mends source files, not packs; \"limber pack\" then makes a pack");
    }
    return !options->fix || (lb_begin_output(&options->writing, &options->input.load, call) &&
                             lb_check_output_format(options->output, call));
}

static bool run_check(const void *flags, lb_invocation *call) {
    const check_options *options = flags;
    lb_page page = lb_page_make(NULL);
    lb_check_totals totals = {0};
    bool succeeded = check_usage(options, call) && check_files(options, &page, &totals, call) &&
                     (!options->report[0] || write_report(&page, options->report, call));
    lb_page_free(&page);
    call->has_findings = totals.left + totals.invalid_files > 0;
    return succeeded;
}

static const lb_field fields[] = {
    {LB_FIELD(check_options, json, BOOL), .help = "Prints JSON."},
    {LB_FIELD(check_options, fix, BOOL), .help = "Mends what it can, and prints before and after."},
    {LB_FIELD(check_options, output, STRING), .help = "Where --fix writes, in the format of its extension."},
    {LB_FIELD(check_options, report, STRING), .help = "An .html page to write, with plots and pictures."},
    {LB_FIELD(check_options, budget, CHOICE), .choices = lb_budget_names,
     .help = "A console's limits for scene clips. Those that are given as files count as one scene."},
};

static const lb_table table = LB_TABLE("check", check_options, fields, "What to do with the findings.");

const lb_command lb_check_command = {
    .name = "check",
    .synopsis = "FILE... [--fix -o OUT]",
    .summary = "Validates files, and finds faults in their motion.",
    .details = "Every clip is checked unless one is named. Each finding has its joint, time and size, and the "
               "operation of \"limber edit\" that mends it. The exit status is 1 if a file is not valid or has "
               "findings; with --fix, if any are left.",
    .least_operands = 1,
    .most_operands = INT32_MAX,
    .groups = (const lb_flag_group[]){{"Flags", &table, 0},
                                      {NULL, &lb_clip_flag_table, offsetof(check_options, input)},
                                      {NULL, &lb_with_flag_table, offsetof(check_options, input)},
                                      {"Faults", &lb_check_def_table, offsetof(check_options, check)},
                                      {"Writing", &lb_save_def_table, offsetof(check_options, writing.save)},
                                      LB_READING_FLAGS(check_options),
                                      {0}},
    .examples = (const lb_example[]){{"check hero.glb take.bvh --ignore jitter", "Checks every clip of two files."},
                                     {"check take.bvh --fix -o clean.glb --report take.html",
                                      "Mends a take, and shows what changed."},
                                     {0}},
    .options_size = sizeof(check_options),
    .run = run_check,
};
