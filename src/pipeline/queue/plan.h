// A queue made ready to run: each job's command line, the jobs that it is known to need, and its shard.
#ifndef LB_PIPELINE_QUEUE_PLAN_H
#define LB_PIPELINE_QUEUE_PLAN_H

#include "core/name_map.h"
#include "io/assets/queue_asset.h"

typedef struct lb_planned_job {
    const lb_queue_job *job;
    /// What follows "limber", ending in NULL.
    const char **arguments;
    /// A hash of its output's path as the queue has it, which names its record.
    uint64_t id;
    /// The jobs whose outputs it names. It may turn out to read more.
    int32_t *needs;
    int32_t need_count;
    /// Whether an input is neither there nor any job's output. A job may still write it beside its own.
    bool lacks_input;
} lb_planned_job;

typedef struct lb_queue_plan {
    /// Absolute: the queue's file; its folder, ending in a slash; and the folder of its records, likewise.
    const char *path, *folder, *records;
    lb_planned_job *jobs;
    int32_t job_count;
    /// From lb_future_path() of an output to its job.
    lb_name_map makers;
} lb_queue_plan;

/// Reads a queue. Refuses two jobs with one output, and a job whose output is its own input.
bool lb_plan_queue(const char *path, lb_arena *arena, const lb_context *context, lb_queue_plan *plan);

/// Each job's shard, from 0, which depends on the queue alone. Jobs that need none are dealt out in turn, and another
/// goes with those that it needs; it has LB_NONE if they are in several.
int32_t *lb_deal_shards(const lb_queue_plan *plan, int32_t shard_count, lb_arena *arena, lb_error *error);

#endif
