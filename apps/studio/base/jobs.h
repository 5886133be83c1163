// Long work, off the UI thread, with progress and cancel.
#ifndef ST_BASE_JOBS_H
#define ST_BASE_JOBS_H

#include "author/context.h"

#include <glib.h>

typedef struct st_job st_job;

typedef struct st_job_def {
    /// Shown beside its progress, such as "Opening walk.fbx". NULL for work that the user did not ask for.
    const char *title;
    /// Runs on another thread, on snapshots. The context's listener takes progress and notes, and tells of cancelling.
    bool (*work)(void *user, const lb_context *context);
    /// Runs on the UI thread, exactly once, and never inside st_start_job(). `error` is NULL after success. After
    /// st_cancel_job() it is LB_ERROR_CANCELLED, whatever the work did, so the job's owner may be gone by then.
    void (*done)(void *user, const lb_error *error);
    void *user;
} st_job_def;

/// The job is valid until its `done` is called.
st_job *st_start_job(const st_job_def *def);

/// Accepts NULL.
void st_cancel_job(st_job *job);

/// A titled job that is running, for a progress bar.
typedef struct st_job_status {
    st_job *job;
    const char *title;
    /// From 0 to 1, or below 0 where it has not said.
    double done;
    double seconds;
} st_job_status;

/// Describes the oldest titled job. False if there is none.
bool st_oldest_job(st_job_status *status);

/// Called on the UI thread when a titled job starts or ends.
void st_watch_jobs(void (*handler)(void *user), void *user);

/// Whether any job is running, with a title or without.
bool st_has_jobs(void);

/// Runs the main loop until no job is left: before quitting, and in tests.
void st_finish_jobs(void);

#endif
