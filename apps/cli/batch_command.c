// limber batch: a queue of jobs, here or on a cluster.
#include "batch_jobs.h"
#include "command.h"
#include "console.h"
#include "interrupt.h"
#include "io/json/writer.h"
#include "pipeline/queue/record.h"
#include "pipeline/queue/scheduler.h"
#include "pipeline/queue/slurm.h"
#include "platform/process.h"
#include "platform/thread_pool.h"
#include "text.h"

#include <stdlib.h>

#define MOST_SHARDS 100000
#define USUAL_SHARDS 16

typedef struct batch_options {
    int32_t jobs, shards;
    bool has_jobs, has_shards, force, dry_run, json, slurm;
    const char *shard;
    const char **sbatch;
    int32_t sbatch_count;
} batch_options;

static bool read_shard(const char *text, lb_queue_def *def, lb_invocation *call) {
    char *end;
    long shard = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > count || count > MOST_SHARDS) {
        return lb_fail_usage(call, "--shard takes K/N, such as 2/8, with K from 1 to N and N up to %d", MOST_SHARDS);
    }
    def->shard = (int32_t)shard - 1;
    def->shard_count = (int32_t)count;
    return true;
}

static void write_json(const lb_queue_plan *plan, const lb_job_result *results, lb_buffer *out) {
    lb_json_writer json = lb_json_writer_make(out, true);
    lb_json_begin_object(&json, LB_JSON_BLOCK);
    lb_json_begin_array(lb_json_key(&json, "jobs"), LB_JSON_BLOCK);
    for (int32_t i = 0; i < plan->job_count; i++) {
        lb_json_begin_object(&json, LB_JSON_INLINE);
        lb_json_string(lb_json_key(&json, "name"), lb_job_name(plan->jobs[i].job));
        lb_json_string(lb_json_key(&json, "output"), plan->jobs[i].job->output);
        lb_json_string(lb_json_key(&json, "status"), lb_job_status_names[results[i].status]);
        lb_json_string(lb_json_key(&json, "reason"), results[i].reason);
        lb_json_float(lb_json_key(&json, "seconds"), (float)results[i].seconds);
        lb_json_end_object(&json);
    }
    lb_json_end_array(&json);
    lb_json_end_object(&json);
}

static void write_summary(int32_t total, const int32_t *counts, lb_buffer *out) {
    static const char *const phrases[LB_JOB_STATUS_COUNT] = {
        "not run",         "done", "up to date", "failed", "blocked", "left for a run without --shard",
        "in other shards", "to do"};
    lb_buffer_append_string(out, lb_count_phrase(total, "job", "jobs").text);
    const char *separator = ": ";
    for (int status = 0; status < LB_JOB_STATUS_COUNT; status++) {
        if (counts[status] > 0) {
            lb_buffer_printf(out, "%s%d %s", separator, counts[status], phrases[status]);
            separator = ", ";
        }
    }
    lb_buffer_append_string(out, "\n");
}

static void report(const batch_options *options, const lb_queue_plan *plan, const lb_job_result *results,
                   lb_invocation *call) {
    int32_t counts[LB_JOB_STATUS_COUNT] = {0};
    for (int32_t i = 0; i < plan->job_count; i++) {
        char line[2 * sizeof call->error->message];
        lb_job_status status = results[i].status;
        lb_safe_line(line, sizeof line, "job %d (%s): %s", i, lb_job_name(plan->jobs[i].job), results[i].reason);
        counts[status]++;
        if (status == LB_JOB_FAILED || status == LB_JOB_BLOCKED) {
            lb_console_error(call->context.listener.user, line);
            call->has_findings = true;
        } else if (status == LB_JOB_OUT_OF_DATE && !options->json) {
            lb_write_line(&call->out, "%s", line);
        }
    }
    if (options->json) {
        write_json(plan, results, &call->out);
    } else {
        write_summary(plan->job_count, counts, &call->out);
    }
}

static bool submit(const batch_options *options, const lb_queue_plan *plan, lb_invocation *call) {
    lb_slurm_def def = {lb_own_program(call->arena, call->error), options->has_shards ? options->shards : USUAL_SHARDS,
                        options->has_jobs ? options->jobs : 0, options->sbatch, options->sbatch_count};
    if (!def.program || !lb_check_queue(call->operands[0], call)) {
        return false;
    }
    def.program = def.program[0] ? def.program : "limber";
    def.shard_count = plan->job_count < def.shard_count ? plan->job_count + (plan->job_count == 0) : def.shard_count;
    if (options->dry_run) {
        lb_write_slurm_script(plan, &def, true, &call->out);
        return true;
    }
    for (int32_t i = 0; options->force && i < plan->job_count; i++) {
        if (!lb_forget_record(plan, &plan->jobs[i], call->arena, call->error)) {
            return false;
        }
    }
    long long ids[2];
    if (!lb_submit_to_slurm(plan, &def, call->arena, ids, call->error)) {
        return false;
    }
    if (options->json) {
        lb_write_line(&call->out, "{\"array\": %lld, \"shards\": %d, \"last\": %lld}", ids[0], def.shard_count, ids[1]);
    } else {
        lb_write_line(&call->out, "Submitted array %lld of %s, and job %lld to finish. Logs go to %s", ids[0],
                      lb_count_phrase(def.shard_count, "shard", "shards").text, ids[1], plan->records);
    }
    return true;
}

static bool check_usage(const batch_options *options, lb_invocation *call) {
    if (options->slurm && options->shard[0]) {
        return lb_fail_usage(call, "--slurm submits every shard; --shards says how many");
    }
    for (int32_t i = 0; i < options->sbatch_count; i++) {
        if (options->sbatch[i][0] != '-') {
            return lb_fail_usage(call, "--sbatch takes one whole option, as in --sbatch=--time=30");
        }
    }
    return options->slurm || (!options->has_shards && options->sbatch_count == 0) ||
           lb_fail_usage(call, "--shards and --sbatch are for --slurm; --shard K/N runs one shard here");
}

static bool run_batch(const void *flags, lb_invocation *call) {
    const batch_options *options = flags;
    lb_queue_def def = {.run = lb_run_job,
                        .worker_count = options->has_jobs ? options->jobs : lb_processor_count(),
                        .shard_count = 1,
                        .forces = options->force,
                        .is_dry_run = options->dry_run};
    lb_queue_plan plan;
    if (!check_usage(options, call) || (options->shard[0] && !read_shard(options->shard, &def, call)) ||
        !lb_plan_queue(call->operands[0], call->arena, &call->context, &plan)) {
        return false;
    }
    if (options->slurm) {
        return submit(options, &plan, call);
    }
    lb_defer_interrupts();
    lb_job_result *results;
    bool succeeded = lb_run_queue(&plan, &def, call->arena, &call->context, &results);
    if (results) {
        report(options, &plan, results, call);
    }
    return succeeded;
}

static const lb_field fields[] = {
    {LB_OPTIONAL(batch_options, jobs, has_jobs, INT), .low = 1, .high = 1024,
     .help = "How many at once; one for each processor by default. With --slurm, processors for each shard."},
    {LB_FIELD(batch_options, force, BOOL), .help = "Does the jobs that are up to date too."},
    {LB_FIELD(batch_options, dry_run, BOOL),
     .help = "Lists what would be done, and why. With --slurm, prints the array's script."},
    {LB_FIELD(batch_options, json, BOOL), .help = "Prints how each job ended, or Slurm's ids, as JSON."},
    {LB_FIELD(batch_options, shard, STRING), .help = "K/N: does only the Kth of N parts of the queue."},
    {LB_FIELD(batch_options, slurm, BOOL), .help = "Submits the shards as a Slurm job array, and returns."},
    {LB_OPTIONAL(batch_options, shards, has_shards, INT), .low = 1, .high = MOST_SHARDS,
     .help = "With --slurm: how many; 16 by default, and never more than there are jobs."},
    {LB_LIST(batch_options, sbatch, sbatch_count, STRING), .help = "With --slurm: an option to pass to sbatch."},
};

static const lb_table table = LB_TABLE("batch", batch_options, fields, "How to run a queue.");

const lb_command lb_batch_command = {
    .name = "batch",
    .synopsis = "QUEUE",
    .summary = "Runs a queue of bakes, recipes, retargets and packs.",
    .details = "QUEUE is a .queue.json. Jobs run side by side, each after those whose outputs it reads. One that fails "
               "does not stop the rest, and the next run does only what changed, failed or was interrupted.",
    .least_operands = 1,
    .most_operands = 1,
    .groups = (const lb_flag_group[]){{"Flags", &table, 0}, {0}},
    .examples = (const lb_example[]){{"batch all.queue.json", "Brings every output up to date."},
                                     {"batch all.queue.json --shard 2/8", "Does an eighth of it."},
                                     {"batch all.queue.json --slurm --sbatch=--time=30", "Sends it to a cluster."},
                                     {0}},
    .options_size = sizeof(batch_options),
    .run = run_batch,
};
