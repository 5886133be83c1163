// One job, inside its worker.
#ifndef LB_PIPELINE_QUEUE_JOB_H
#define LB_PIPELINE_QUEUE_JOB_H

#include "pipeline/queue/scheduler.h"

/// The letters of a worker's messages.
typedef enum lb_job_message {
    /// A digit for the lb_note_kind, and the note.
    LB_TELLS_NOTE = 'n',
    /// The lb_future_path() of a file.
    LB_TELLS_USE = 'u',
    LB_TELLS_WRITE = 'w',
    /// The index of a job whose output it came upon, and which has not succeeded yet. Nothing follows.
    LB_TELLS_NEED = 'j',
    /// A digit for the lb_job_status, and the reason.
    LB_TELLS_END = 'e'
} lb_job_message;

static inline bool lb_job_has_succeeded(lb_job_status status) {
    return status == LB_JOB_DONE || status == LB_JOB_UP_TO_DATE;
}

/// Does the job unless its record shows it to be up to date, and tells the channel. `results` are as they stood when
/// the worker began.
void lb_work_on_job(const lb_queue_plan *plan, const lb_queue_def *def, const lb_job_result *results, int32_t index,
                    int channel);

#endif
