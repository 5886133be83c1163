#include "pipeline/queue/plan.h"

#include "core/hash.h"
#include "core/names.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "platform/path.h"

#include <string.h>

#define UNDEALT (-2)

typedef struct planner {
    lb_queue_plan *plan;
    lb_arena *arena;
    lb_error *error;
} planner;

static char *resolve(const planner *work, const char *path) {
    const char *whole =
        lb_arena_format(work->arena, work->error, "%s%s", path[0] == '/' ? "" : work->plan->folder, path);
    return whole ? lb_future_path(work->arena, whole, work->error) : NULL;
}

// A file's name must not read as a flag.
static const char *as_operand(const planner *work, const char *path) {
    return path[0] == '-' ? lb_arena_format(work->arena, work->error, "./%s", path) : path;
}

static bool spell_arguments(const planner *work, lb_planned_job *planned) {
    const lb_queue_job *job = planned->job;
    // The command, the output and the recipe with their flags, and NULL.
    size_t most = (size_t)job->input_count + (size_t)job->flag_count + 6;
    const char **next = planned->arguments = LB_NEW(work->arena, const char *, most, work->error);
    if (!next) {
        return false;
    }
    *next++ = lb_queue_command_names[job->command];
    for (int32_t i = 0; i < job->input_count; i++) {
        *next++ = as_operand(work, job->inputs[i]);
    }
    if (job->command != LB_QUEUE_CONVERT) {
        *next++ = "-o";
    }
    *next++ = as_operand(work, job->output);
    if (job->recipe[0]) {
        *next++ = "--recipe";
        *next++ = as_operand(work, job->recipe);
    }
    for (int32_t i = 0; i < job->flag_count; i++) {
        *next++ = job->flags[i];
    }
    while (next > planned->arguments && next[-1]) {
        next--;
    }
    return next == planned->arguments;
}

static bool enter_job(const planner *work, const lb_queue_job *job, int32_t index) {
    lb_planned_job *planned = &work->plan->jobs[index];
    *planned = (lb_planned_job){job, .id = lb_hash(job->output, strlen(job->output), 0)};
    const char *output = resolve(work, job->output);
    int32_t *maker = output ? lb_name_map_slot(&work->plan->makers, output, work->error) : NULL;
    if (!maker) {
        return false;
    }
    if (*maker != LB_NONE) {
        return lb_fail(work->error, LB_ERROR_INVALID, "/jobs/%d/output: job %d writes %s too", index, *maker,
                       job->output);
    }
    *maker = index;
    return spell_arguments(work, planned);
}

/// Notes the job that writes "FILE" or "FILE#CLIP", if one does.
static bool add_need(const planner *work, int32_t index, const char *reference, bool is_input) {
    lb_planned_job *planned = &work->plan->jobs[index];
    char *path = resolve(work, reference);
    if (!path) {
        return false;
    }
    if (is_input && lb_is_folder(path)) {
        return lb_fail(work->error, LB_ERROR_INVALID, "/jobs/%d/inputs: %s is a folder; give each file a job", index,
                       reference);
    }
    int32_t maker = lb_name_map_find(&work->plan->makers, path);
    for (char *mark = strrchr(path, '#'); maker == LB_NONE && !lb_file_exists(path) && mark;
         mark = strrchr(path, '#')) {
        *mark = '\0';
        maker = lb_name_map_find(&work->plan->makers, path);
    }
    if (maker == index && is_input) {
        return lb_fail(work->error, LB_ERROR_INVALID,
                       "/jobs/%d/output: %s is the job's own input, so each run would change it again", index,
                       planned->job->output);
    }
    planned->lacks_input |= is_input && maker == LB_NONE && !lb_file_exists(path);
    if (maker != LB_NONE && maker != index) {
        planned->needs[planned->need_count++] = maker;
    }
    return true;
}

static bool find_needs(const planner *work, int32_t index) {
    lb_planned_job *planned = &work->plan->jobs[index];
    const lb_queue_job *job = planned->job;
    planned->needs = LB_NEW(work->arena, int32_t, (size_t)job->input_count + (size_t)job->flag_count, work->error);
    bool succeeded = planned->needs != NULL;
    for (int32_t i = 0; succeeded && i < job->input_count; i++) {
        succeeded = add_need(work, index, job->inputs[i], true);
    }
    for (int32_t i = 0; succeeded && i < job->flag_count; i++) {
        succeeded = !strchr(job->flags[i], '.') || add_need(work, index, job->flags[i], false);
    }
    return succeeded;
}

static bool place_plan(const planner *work, const char *path) {
    lb_queue_plan *plan = work->plan;
    const char *name = lb_path_name(path), *beside = lb_path_beside(work->arena, path, ".", work->error);
    const char *folder = beside ? lb_real_path(work->arena, beside, work->error) : NULL;
    plan->folder = folder ? lb_arena_format(work->arena, work->error, "%s/", folder) : NULL;
    plan->path = plan->folder ? lb_arena_format(work->arena, work->error, "%s%s", plan->folder, name) : NULL;
    plan->records = plan->path ? lb_arena_format(work->arena, work->error, "%s.%.*s.records/", plan->folder,
                                                 (int)(strlen(name) - strlen(LB_QUEUE_EXTENSION)), name)
                               : NULL;
    return plan->records != NULL;
}

static bool fill_plan(const planner *work, const lb_queue *queue) {
    work->plan->jobs = LB_NEW(work->arena, lb_planned_job, (size_t)queue->job_count, work->error);
    work->plan->job_count = queue->job_count;
    bool succeeded = work->plan->jobs != NULL;
    for (int32_t i = 0; succeeded && i < queue->job_count; i++) {
        succeeded = enter_job(work, &queue->jobs[i], i);
    }
    for (int32_t i = 0; succeeded && i < queue->job_count; i++) {
        succeeded = find_needs(work, i);
    }
    return succeeded;
}

bool lb_plan_queue(const char *path, lb_arena *arena, const lb_context *context, lb_queue_plan *plan) {
    *plan = (lb_queue_plan){.makers = {.arena = arena}};
    if (!lb_has_ending(path, LB_QUEUE_EXTENSION)) {
        return lb_fail(context->error, LB_ERROR_ARGUMENT, "%s: a queue is named NAME" LB_QUEUE_EXTENSION, path);
    }
    const planner work = {plan, arena, context->error};
    lb_context about = *context;
    about.subject = path;
    lb_buffer file = lb_buffer_make(&context->allocator);
    lb_queue queue;
    bool succeeded =
        lb_read_file(path, &file, context->error) && ((lb_read_queue(lb_buffer_bytes(&file), &queue, arena, &about) &&
                                                       place_plan(&work, path) && fill_plan(&work, &queue)) ||
                                                      lb_fail_in(context->error, "%s", path));
    lb_buffer_free(&file);
    return succeeded;
}

// Depth first, with a stack of its own, since a chain may be as long as the queue. Jobs in a circle get LB_NONE.
static void follow_needs(const lb_queue_plan *plan, int32_t first, int32_t *shards, int32_t *stack, int32_t *visited) {
    int32_t depth = 0;
    stack[depth++] = first;
    shards[first] = LB_NONE;
    while (depth > 0) {
        int32_t index = stack[depth - 1];
        const lb_planned_job *job = &plan->jobs[index];
        if (visited[index] < job->need_count) {
            int32_t need = job->needs[visited[index]++];
            if (shards[need] == UNDEALT) {
                shards[need] = LB_NONE;
                stack[depth++] = need;
            }
            continue;
        }
        int32_t shard = shards[job->needs[0]];
        for (int32_t i = 1; i < job->need_count; i++) {
            shard = shards[job->needs[i]] == shard ? shard : LB_NONE;
        }
        shards[index] = shard;
        depth--;
    }
}

int32_t *lb_deal_shards(const lb_queue_plan *plan, int32_t shard_count, lb_arena *arena, lb_error *error) {
    size_t count = (size_t)plan->job_count;
    int32_t *shards = LB_NEW(arena, int32_t, 3 * count, error);
    for (int32_t i = 0, dealt = 0; shards && i < plan->job_count; i++) {
        shards[i] = plan->jobs[i].need_count == 0 ? dealt++ % shard_count : UNDEALT;
    }
    for (int32_t i = 0; shards && i < plan->job_count; i++) {
        if (shards[i] == UNDEALT) {
            follow_needs(plan, i, shards, shards + count, shards + 2 * count);
        }
    }
    return shards;
}
