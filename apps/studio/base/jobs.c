#include "base/jobs.h"

#include "base/messages.h"

#include <stdatomic.h>

/// More than anyone reads; a damaged file may have a note for every key.
#define MOST_NOTES 1000

typedef struct note {
    lb_note_kind kind;
    char *message;
} note;

struct st_job {
    st_job_def def;
    char *title;
    gint64 started;
    atomic_bool is_cancelled;
    /// In thousandths, or -1.
    atomic_int progress;
    /// These belong to the worker until it hands the job back.
    GArray *notes;
    lb_error error;
    bool succeeded;
};

typedef struct job_watcher {
    void (*handler)(void *user);
    void *user;
} job_watcher;

static GQueue running = G_QUEUE_INIT;
static GArray *watchers;

static void tell_watchers(const st_job *job) {
    for (guint i = 0; job->title && watchers && i < watchers->len; i++) {
        job_watcher watcher = g_array_index(watchers, job_watcher, i);
        watcher.handler(watcher.user);
    }
}

static void keep_note(void *user, lb_note_kind kind, const char *message) {
    st_job *job = user;
    if (job->title && job->notes->len < MOST_NOTES) {
        note kept = {kind, g_strdup(message)};
        g_array_append_val(job->notes, kept);
    }
}

static bool keep_progress(void *user, const char *activity, double done) {
    (void)activity;
    st_job *job = user;
    atomic_store(&job->progress, done >= 0 && done <= 1 ? (int)(done * 1000) : -1);
    return !atomic_load(&job->is_cancelled);
}

static gboolean finish(gpointer data) {
    st_job *job = data;
    g_queue_remove(&running, job);
    bool is_cancelled = atomic_load(&job->is_cancelled);
    if (is_cancelled) {
        lb_error_set(&job->error, LB_ERROR_CANCELLED, "it was cancelled");
    }
    for (guint i = 0; i < job->notes->len; i++) {
        note kept = g_array_index(job->notes, note, i);
        if (!is_cancelled) {
            st_log_note(kept.kind, kept.message);
        }
        g_free(kept.message);
    }
    job->def.done(job->def.user, job->succeeded && !is_cancelled ? NULL : &job->error);
    tell_watchers(job);
    g_array_unref(job->notes);
    g_free(job->title);
    g_free(job);
    return G_SOURCE_REMOVE;
}

static void work(gpointer data, gpointer unused) {
    (void)unused;
    st_job *job = data;
    const lb_context context = {.listener = {keep_note, keep_progress, job}, .error = &job->error};
    job->succeeded = !atomic_load(&job->is_cancelled) && job->def.work(job->def.user, &context);
    g_idle_add_full(G_PRIORITY_DEFAULT, finish, job, NULL);
}

st_job *st_start_job(const st_job_def *def) {
    // With no limit on threads, a short job never waits for a long one.
    static GThreadPool *pool;
    pool = pool ? pool : g_thread_pool_new(work, NULL, -1, FALSE, NULL);
    st_job *job = g_new0(st_job, 1);
    job->def = *def;
    job->title = def->title ? g_utf8_make_valid(def->title, -1) : NULL;
    job->started = g_get_monotonic_time();
    job->notes = g_array_new(FALSE, FALSE, sizeof(note));
    atomic_init(&job->is_cancelled, false);
    atomic_init(&job->progress, -1);
    g_queue_push_tail(&running, job);
    g_thread_pool_push(pool, job, NULL);
    tell_watchers(job);
    return job;
}

void st_cancel_job(st_job *job) {
    if (job) {
        atomic_store(&job->is_cancelled, true);
    }
}

bool st_oldest_job(st_job_status *status) {
    for (GList *item = running.head; item; item = item->next) {
        st_job *job = item->data;
        if (job->title) {
            *status = (st_job_status){job, job->title, atomic_load(&job->progress) / 1000.0,
                                      (double)(g_get_monotonic_time() - job->started) / G_USEC_PER_SEC};
            return true;
        }
    }
    return false;
}

void st_watch_jobs(void (*handler)(void *user), void *user) {
    watchers = watchers ? watchers : g_array_new(FALSE, FALSE, sizeof(job_watcher));
    job_watcher watcher = {handler, user};
    g_array_append_val(watchers, watcher);
}

bool st_has_jobs(void) {
    return running.length > 0;
}

void st_finish_jobs(void) {
    // What a job announces may start another. The limit is for a source that is always ready.
    for (int spare = 100; st_has_jobs() || (spare-- > 0 && g_main_context_pending(NULL));) {
        g_main_context_iteration(NULL, st_has_jobs());
    }
}
