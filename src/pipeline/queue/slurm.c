#include "pipeline/queue/slurm.h"

#include "platform/folder.h"
#include "platform/process.h"

#include <stdlib.h>
#include <string.h>

// Between single quotes the shell reads nothing but a quote. The word is closed and opened again after a line's end, so
// that no line of a name begins as a directive does, or ends in the CR LF that sbatch refuses.
static void write_word(lb_buffer *out, const char *word) {
    lb_buffer_append_string(out, "'");
    for (; *word; word++) {
        lb_buffer_append(out, word, 1);
        lb_buffer_append_string(out, *word == '\'' ? "\\''" : *word == '\n' || *word == '\r' ? "''" : "");
    }
    lb_buffer_append_string(out, "'");
}

void lb_write_slurm_script(const lb_queue_plan *plan, const lb_slurm_def *def, bool is_array, lb_buffer *out) {
    lb_buffer_printf(out, "#!/bin/sh\n#SBATCH --job-name=limber-%s\n", is_array ? "shard" : "finish");
    if (is_array) {
        lb_buffer_printf(out, "#SBATCH --array=1-%d\n", def->shard_count);
    }
    if (def->processor_count > 0) {
        lb_buffer_printf(out, "#SBATCH --cpus-per-task=%d\n", def->processor_count);
    }
    lb_buffer_append_string(out, "exec ");
    write_word(out, def->program);
    lb_buffer_append_string(out, " batch ");
    write_word(out, plan->path);
    lb_buffer_append_string(out, " --jobs \"${SLURM_CPUS_ON_NODE:-1}\"");
    if (is_array) {
        lb_buffer_printf(out, " --shard \"$SLURM_ARRAY_TASK_ID/%d\"", def->shard_count);
    }
    lb_buffer_append_string(out, "\n");
}

// Warnings may come before the line with the id.
static long long find_id(const char *printed) {
    long long id = 0;
    for (const char *line = printed; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        id = *line >= '0' && *line <= '9' ? strtoll(line, NULL, 10) : id;
    }
    return id;
}

// Slurm reads a log's whole path as a pattern, in which "%%" is a percent sign and a backslash turns patterns off.
static const char *log_pattern(const lb_queue_plan *plan, bool is_array, lb_arena *arena, lb_error *error) {
    if (strchr(plan->records, '\\')) {
        lb_error_set(error, LB_ERROR_UNSUPPORTED, "%s: Slurm cannot keep logs under a path with a backslash",
                     plan->path);
        return NULL;
    }
    char *folder = LB_NEW(arena, char, 2 * strlen(plan->records) + 1, error), *next = folder;
    for (const char *letter = plan->records; folder && *letter; letter++) {
        *next++ = *letter;
        if (*letter == '%') {
            *next++ = '%';
        }
    }
    return folder ? lb_arena_format(arena, error, "%sslurm-%s.log", folder, is_array ? "%A-%a" : "%j") : NULL;
}

/// `after` is the array's id, or 0 for the array itself.
static bool submit(const lb_queue_plan *plan, const lb_slurm_def *def, long long after, lb_arena *arena, long long *id,
                   lb_error *error) {
    const char *dependency = lb_arena_format(arena, error, "--dependency=afterany:%lld", after);
    const char *log = log_pattern(plan, after == 0, arena, error);
    const char *const ours[] = {"sbatch", "--parsable", "--output", log, dependency};
    size_t count = LB_COUNT_OF(ours) - (after == 0);
    const char **arguments = LB_NEW(arena, const char *, count + (size_t)def->option_count + 1, error);
    if (!dependency || !log || !arguments) {
        return false;
    }
    memcpy(arguments, ours, count * sizeof *ours);
    for (int32_t i = 0; i < def->option_count; i++) {
        arguments[count++] = def->options[i];
    }
    lb_buffer script = lb_buffer_make(NULL), printed = lb_buffer_make(NULL);
    lb_write_slurm_script(plan, def, after == 0, &script);
    lb_process *sbatch = lb_buffer_check(&script, error) ? lb_process_start(arena, arguments, error) : NULL;
    bool succeeded =
        sbatch && lb_process_write(sbatch, lb_buffer_bytes(&script), error) && lb_process_finish(sbatch, error);
    if (succeeded) {
        lb_process_printed(sbatch, &printed);
        *id = find_id(lb_buffer_string(&printed));
        succeeded = *id > 0 || lb_fail(error, LB_ERROR_SYSTEM, "sbatch printed no job's id");
    }
    lb_buffer_free(&script);
    lb_buffer_free(&printed);
    return succeeded;
}

bool lb_submit_to_slurm(const lb_queue_plan *plan, const lb_slurm_def *def, lb_arena *arena, long long ids[2],
                        lb_error *error) {
    return lb_make_folders_for(plan->records, arena, error) && submit(plan, def, 0, arena, &ids[0], error) &&
           (submit(plan, def, ids[0], arena, &ids[1], error) ||
            lb_fail_in(error, "the array is submitted as %lld, but not the job that follows it", ids[0]));
}
