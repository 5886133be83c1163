// Running a queue's jobs, each in a process of its own.
#ifndef LB_PIPELINE_QUEUE_SCHEDULER_H
#define LB_PIPELINE_QUEUE_SCHEDULER_H

#include "pipeline/queue/plan.h"

typedef enum lb_job_status {
    /// It has not ended: after a run, that was interrupted.
    LB_JOB_NOT_RUN,
    LB_JOB_DONE,
    LB_JOB_UP_TO_DATE,
    LB_JOB_FAILED,
    /// A job that it needs failed.
    LB_JOB_BLOCKED,
    /// It needs what another shard writes.
    LB_JOB_LEFT,
    LB_JOB_IN_OTHER_SHARD,
    /// In a dry run: it would be done.
    LB_JOB_OUT_OF_DATE,
    LB_JOB_STATUS_COUNT
} lb_job_status;

/// By lb_job_status, in snake case.
extern const char *const lb_job_status_names[LB_JOB_STATUS_COUNT];

typedef struct lb_job_result {
    lb_job_status status;
    /// Why it failed, was blocked or is out of date; or "".
    const char *reason;
    double seconds;
} lb_job_result;

typedef struct lb_queue_def {
    /// Carries out a command line, in a worker whose folder is the queue's.
    bool (*run)(const char *const *arguments, const lb_context *context);
    /// How many jobs at once; at least 1.
    int32_t worker_count;
    /// From 0, of at least 1.
    int32_t shard, shard_count;
    /// Whether jobs that are up to date are done too; and whether nothing is done at all.
    bool forces, is_dry_run;
} lb_queue_def;

/// Sets a result for each job, even if it fails, unless memory ran out. A failed job is no failure of this call; being
/// cancelled by the listener is. The process must have one thread.
bool lb_run_queue(const lb_queue_plan *plan, const lb_queue_def *def, lb_arena *arena, const lb_context *context,
                  lb_job_result **results);

#endif
