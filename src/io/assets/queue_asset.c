#include "io/assets/queue_asset.h"

#include "io/assets/asset_type.h"

#include <string.h>

const char *const lb_queue_command_names[] = {"bake", "edit", "retarget", "pack", "convert", NULL};

static const lb_field job_fields[] = {
    {LB_FIELD(lb_queue_job, name, STRING), .help = "What messages call it. Without it, its output."},
    {LB_FIELD(lb_queue_job, command, CHOICE), .choices = lb_queue_command_names, .required = true,
     .help = "The `limber` command that it runs."},
    {LB_LIST(lb_queue_job, inputs, input_count, STRING), .required = true, .is_path = true,
     .help = "The files that the command takes, in its order. They may be other jobs' outputs."},
    {LB_FIELD(lb_queue_job, output, STRING), .required = true, .is_path = true,
     .help = "The file to write. Its folder is made if need be."},
    {LB_FIELD(lb_queue_job, recipe, STRING), .is_path = true, .help = "For `edit`: a .recipe.json to apply."},
    {LB_LIST(lb_queue_job, flags, flag_count, STRING), .takes_number = true,
     .help = "The rest of the command line, one word to an item. No shell reads them."},
};
static const lb_table job_table = LB_TABLE("job", lb_queue_job, job_fields, "One command of a queue.");

static const lb_field fields[] = {
    {LB_FIELD(lb_queue, description, STRING), .help = "What it is for."},
    {LB_LIST(lb_queue, jobs, job_count, STRUCT), .table = &job_table, .required = true,
     .help = "In any order: a job waits for those whose outputs it reads."},
};
static const lb_table table = LB_TABLE("queue", lb_queue, fields, "The jobs of a batch.");

const lb_asset_type lb_queue_asset = {.own = &table};

static bool use_slashes(const char **path, lb_arena *arena, lb_error *error) {
    if (!strchr(*path, '\\')) {
        return true;
    }
    char *copy = lb_arena_string(arena, *path, error);
    for (char *slash = copy ? strchr(copy, '\\') : NULL; slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    *path = copy;
    return copy != NULL;
}

static bool finish_job(lb_queue_job *job, int32_t index, lb_arena *arena, lb_error *error) {
    if (!job->output[0]) {
        return lb_fail(error, LB_ERROR_INVALID, "/jobs/%d/output: expected a file's name", index);
    }
    if (job->recipe[0] && job->command != LB_QUEUE_EDIT) {
        return lb_fail(error, LB_ERROR_INVALID, "/jobs/%d/recipe: only \"edit\" takes one", index);
    }
    for (int32_t i = 0; i < job->input_count; i++) {
        if (!job->inputs[i][0]) {
            return lb_fail(error, LB_ERROR_INVALID, "/jobs/%d/inputs/%d: expected a file's name", index, i);
        }
        if (!use_slashes(&job->inputs[i], arena, error)) {
            return false;
        }
    }
    return use_slashes(&job->output, arena, error) && use_slashes(&job->recipe, arena, error);
}

bool lb_read_queue(lb_bytes file, lb_queue *queue, lb_arena *arena, const lb_context *context) {
    lb_table_init(&table, queue);
    if (!lb_read_asset(&lb_queue_asset, file, queue, arena, context)) {
        return false;
    }
    if (queue->job_count > LB_MAX_QUEUE_JOBS) {
        return lb_fail(context->error, LB_ERROR_LIMIT, "/jobs: a queue has at most %d", LB_MAX_QUEUE_JOBS);
    }
    for (int32_t i = 0; i < queue->job_count; i++) {
        if (!finish_job(&queue->jobs[i], i, arena, context->error)) {
            return false;
        }
    }
    return true;
}
