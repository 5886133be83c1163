// Queues: the jobs of a batch, saved as NAME.queue.json.
#ifndef LB_IO_ASSETS_QUEUE_ASSET_H
#define LB_IO_ASSETS_QUEUE_ASSET_H

#include "author/context.h"
#include "core/buffer.h"

#define LB_QUEUE_EXTENSION ".queue.json"
#define LB_MAX_QUEUE_JOBS 1000000

typedef enum lb_queue_command {
    LB_QUEUE_BAKE,
    LB_QUEUE_EDIT,
    LB_QUEUE_RETARGET,
    LB_QUEUE_PACK,
    LB_QUEUE_CONVERT
} lb_queue_command;

/// By lb_queue_command, ending in NULL.
extern const char *const lb_queue_command_names[];

/// Its paths are as seen from the queue's folder.
typedef struct lb_queue_job {
    const char *name;
    lb_queue_command command;
    const char **inputs;
    int32_t input_count;
    const char *output, *recipe;
    const char **flags;
    int32_t flag_count;
} lb_queue_job;

typedef struct lb_queue {
    const char *description;
    lb_queue_job *jobs;
    int32_t job_count;
} lb_queue;

/// Backslashes in inputs, outputs and recipes become slashes. An error begins with a line or a JSON Pointer.
bool lb_read_queue(lb_bytes file, lb_queue *queue, lb_arena *arena, const lb_context *context);

/// What messages call it.
static inline const char *lb_job_name(const lb_queue_job *job) {
    return job->name[0] ? job->name : job->output;
}

#endif
