// A queue's jobs as command lines of this program.
#ifndef LB_CLI_BATCH_JOBS_H
#define LB_CLI_BATCH_JOBS_H

#include "invocation.h"
#include "pipeline/queue/plan.h"

/// For lb_queue_def.
bool lb_run_job(const char *const *arguments, const lb_context *context);

/// Reads a queue and each job's flags, and runs nothing.
bool lb_check_queue(const char *path, lb_invocation *call);

#endif
