// limber metadata: the stretch metadata in a folder's clips.
#include "command.h"
#include "console.h"
#include "interrupt.h"
#include "io/formats.h"
#include "io/json/writer.h"
#include "io/stretch_file.h"
#include "pipeline/stretch_files.h"
#include "platform/folder.h"
#include "text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct metadata_options {
    bool hide, show, deletes, yes, orphans, json;
} metadata_options;

// A file that cannot be read or saved does not stop the rest.
static bool tolerate(bool has_worked, lb_invocation *call) {
    if (!has_worked && call->error->code != LB_ERROR_CANCELLED) {
        lb_console_error(call->context.listener.user, call->error->message);
        call->has_findings = true;
    }
    return has_worked || call->error->code != LB_ERROR_CANCELLED;
}

static bool scan_file(const char *path, lb_stretch_list *found, lb_invocation *call) {
    const char *beside = lb_arena_format(call->arena, call->error, "%s" LB_STRETCH_EXTENSION, path);
    return beside && (lb_file_exists(path) || lb_fail_system(call->error, path, "open")) &&
           lb_find_stretch_in_file(lb_file_exists(beside) ? beside : path, found, call->arena, &call->context);
}

static bool scan_folder(const char *folder, lb_stretch_list *found, lb_invocation *call) {
    lb_file_list files;
    bool succeeded = lb_list_files(folder, NULL, call->arena, &files, call->error);
    for (int32_t i = 0; succeeded && i < files.count; i++) {
        const char *path = lb_arena_format(call->arena, call->error, "%s%s%s", folder,
                                           lb_has_ending(folder, "/") ? "" : "/", files.paths[i]);
        succeeded = path && lb_progress(&call->context, "Scanning", (size_t)i, (size_t)files.count) &&
                    tolerate(lb_find_stretch_in_file(path, found, call->arena, &call->context), call);
    }
    return succeeded;
}

static void write_text(const lb_stretch_list *found, lb_buffer *out) {
    if (found->count == 0) {
        lb_write_line(out, "No stretch metadata.");
        return;
    }
    lb_columns columns = lb_columns_make("llrl", "File|Clip|Joints|State");
    for (const lb_found_stretch *item = found->items; item < found->items + found->count; item++) {
        lb_columns_add(&columns, "%s", item->path);
        lb_columns_add(&columns, "%s", item->clip);
        lb_columns_add(&columns, "%d", item->joint_count);
        lb_columns_add(&columns, "%s%s", item->is_hidden ? "hidden" : "shown", item->is_orphan ? ", orphan" : "");
    }
    lb_columns_finish(&columns, "", out);
}

static void write_json(const lb_stretch_list *found, lb_buffer *out) {
    lb_json_writer json = lb_json_writer_make(out, true);
    lb_json_begin_object(&json, LB_JSON_BLOCK);
    lb_json_begin_array(lb_json_key(&json, "clips"), LB_JSON_BLOCK);
    for (int32_t i = 0; i < found->count; i++) {
        const lb_found_stretch *item = &found->items[i];
        lb_json_begin_object(&json, LB_JSON_INLINE);
        lb_json_string(lb_json_key(&json, "file"), item->path);
        lb_json_string(lb_json_key(&json, "clip"), item->clip);
        lb_json_int(lb_json_key(&json, "joints"), item->joint_count);
        lb_json_bool(lb_json_key(&json, "hidden"), item->is_hidden);
        lb_json_bool(lb_json_key(&json, "orphan"), item->is_orphan);
        lb_json_end_object(&json);
    }
    lb_json_end_array(&json);
    lb_json_end_object(&json);
}

static bool confirm(const lb_stretch_list *found, lb_invocation *call) {
    lb_buffer listing = lb_buffer_make(NULL);
    write_text(found, &listing);
    lb_console_clear(call->context.listener.user);
    fprintf(stderr, "%sDelete the stretch metadata of %s for good? [y/N] ", lb_buffer_string(&listing),
            lb_count_phrase(found->count, "clip", "clips").text);
    lb_buffer_free(&listing);
    char answer[8] = "";
    if (!fgets(answer, sizeof answer, stdin)) {
        fputs("\n", stderr);
    }
    answer[strcspn(answer, "\r\n")] = '\0';
    return strcasecmp(answer, "y") == 0 || strcasecmp(answer, "yes") == 0 ||
           lb_fail(call->error, LB_ERROR_CANCELLED, "nothing was deleted; --yes deletes without asking");
}

/// Leaves the list as the files now are; after deleting, it has what was deleted.
static bool change_files(lb_stretch_list *found, lb_stretch_change change, lb_invocation *call) {
    lb_defer_interrupts();
    int32_t kept = 0;
    for (int32_t first = 0, end = 0; first < found->count; first = end) {
        const char *path = found->items[first].path;
        bool is_needed = change == LB_DELETE_STRETCH;
        for (; end < found->count && strcmp(found->items[end].path, path) == 0; end++) {
            is_needed |= found->items[end].is_hidden != (change == LB_HIDE_STRETCH);
        }
        bool is_changed = lb_progress(&call->context, "Saving", (size_t)first, (size_t)found->count) &&
                          (!is_needed || lb_change_stretch_in_file(path, change, &call->context));
        if (!tolerate(is_changed, call)) {
            return false;
        }
        for (int32_t i = first; is_changed && i < end; i++) {
            found->items[i].is_hidden =
                change == LB_DELETE_STRETCH ? found->items[i].is_hidden : change == LB_HIDE_STRETCH;
            found->items[kept++] = found->items[i];
        }
    }
    found->count = kept;
    return true;
}

static bool run_metadata(const void *flags, lb_invocation *call) {
    const metadata_options *options = flags;
    if (options->hide + options->show + options->deletes > 1 || (options->yes && !options->deletes)) {
        return lb_fail_usage(call, "choose one of --hide, --show and --delete; --yes goes with --delete");
    }
    lb_stretch_list found = {0};
    for (int32_t i = 0; i < call->operand_count; i++) {
        const char *path = call->operands[i];
        if (!(lb_is_folder(path) ? scan_folder(path, &found, call) : scan_file(path, &found, call))) {
            return false;
        }
    }
    int32_t count = found.count;
    found.count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!options->orphans || found.items[i].is_orphan) {
            found.items[found.count++] = found.items[i];
        }
    }
    lb_stretch_change change = options->deletes ? LB_DELETE_STRETCH : options->show ? LB_SHOW_STRETCH : LB_HIDE_STRETCH;
    if ((options->deletes && found.count > 0 && !options->yes && !confirm(&found, call)) ||
        ((options->hide || options->show || options->deletes) && !change_files(&found, change, call))) {
        return false;
    }
    if (options->json) {
        write_json(&found, &call->out);
    } else if (options->deletes) {
        lb_write_line(&call->out, "Deleted the stretch metadata of %s.",
                      lb_count_phrase(found.count, "clip", "clips").text);
    } else {
        write_text(&found, &call->out);
    }
    return true;
}

static const lb_field fields[] = {
    {LB_FIELD(metadata_options, hide, BOOL), .help = "Keeps it out of lists of curves, and out of packs' curves."},
    {LB_FIELD(metadata_options, show, BOOL), .help = "Makes it curves like any others. It is applied either way."},
    {.name = "delete",
     .type = LB_FIELD_BOOL,
     .offset = offsetof(metadata_options, deletes),
     .help = "Removes it for good, after asking."},
    {LB_FIELD(metadata_options, yes, BOOL), .help = "Deletes without asking."},
    {LB_FIELD(metadata_options, orphans, BOOL),
     .help = "Takes only the metadata that lies beside a file that is gone."},
    {LB_FIELD(metadata_options, json, BOOL), .help = "Prints the list as JSON."},
};

static const lb_table table = LB_TABLE("metadata", metadata_options, fields, "What to do with the metadata.");

const lb_command lb_metadata_command = {
    .name = "metadata",
    .synopsis = "FOLDER|FILE...",
    .summary = "Lists, hides, shows or deletes clips' stretch metadata.",
    .details = "A bake stores how far IK stretched and scaled each joint, for the runtime to apply by distance. A "
               "folder is scanned with all those below it. Files are saved in place, and only if they change.",
    .least_operands = 1,
    .most_operands = INT32_MAX,
    .groups = (const lb_flag_group[]){{"Flags", &table, 0}, {0}},
    .examples = (const lb_example[]){{"metadata .", "Lists the clips that have it."},
                                     {"metadata . --orphans --delete", "Clears away what no clip uses."},
                                     {0}},
    .options_size = sizeof(metadata_options),
    .run = run_metadata,
};
