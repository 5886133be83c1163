// Submitting a queue to Slurm: an array with a task for each shard, and then one job for what the shards left.
#ifndef LB_PIPELINE_QUEUE_SLURM_H
#define LB_PIPELINE_QUEUE_SLURM_H

#include "pipeline/queue/plan.h"

typedef struct lb_slurm_def {
    /// The `limber` that the nodes run.
    const char *program;
    int32_t shard_count;
    /// Processors for each task, or 0 to use those that Slurm gives.
    int32_t processor_count;
    /// Further options for sbatch.
    const char *const *options;
    int32_t option_count;
} lb_slurm_def;

/// Appends the shell script of the array, or else of the last job.
void lb_write_slurm_script(const lb_queue_plan *plan, const lb_slurm_def *def, bool is_array, lb_buffer *out);

/// Sets the ids of the array and of the last job. Their logs go among the queue's records.
bool lb_submit_to_slurm(const lb_queue_plan *plan, const lb_slurm_def *def, lb_arena *arena, long long ids[2],
                        lb_error *error);

#endif
