// What a job read and wrote when it last succeeded, by which the next run knows that it is up to date.
#ifndef LB_PIPELINE_QUEUE_RECORD_H
#define LB_PIPELINE_QUEUE_RECORD_H

#include "pipeline/queue/plan.h"

typedef struct lb_recorded_file {
    /// As the job spelled it.
    const char *path;
    /// A hash of its bytes, or "" for a file that was looked for and not found.
    const char *contents;
} lb_recorded_file;

typedef struct lb_job_record {
    /// A hash of Limber's version and the command line.
    const char *command;
    /// In the order of their first use.
    lb_recorded_file *files;
    int32_t file_count;
} lb_job_record;

/// What those two members would be now.
const char *lb_command_mark(const lb_planned_job *job, lb_arena *arena, lb_error *error);
const char *lb_contents_mark(const char *path, lb_arena *arena, lb_error *error);

/// False if there is none, or it is damaged.
bool lb_load_record(const lb_queue_plan *plan, const lb_planned_job *job, lb_arena *arena, lb_job_record *record);

bool lb_save_record(const lb_queue_plan *plan, const lb_planned_job *job, const lb_job_record *record, lb_arena *arena,
                    lb_error *error);

bool lb_forget_record(const lb_queue_plan *plan, const lb_planned_job *job, lb_arena *arena, lb_error *error);

#endif
