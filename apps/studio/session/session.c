#include "base/messages.h"
#include "platform/file.h"
#include "session/history.h"
#include "session/inside.h"

#include <string.h>

typedef struct queued_task {
    st_task task;
    st_session *session;
    char *title;
} queued_task;

// Exporters often put an empty take first.
static int32_t first_clip(const lb_document *document) {
    for (int32_t i = 0; i < document->clip_count; i++) {
        if (!lb_doc_clip_is_empty(document->clips[i])) {
            return i;
        }
    }
    return 0;
}

st_session *st_session_new(lb_document *document, const char *path) {
    st_session *session = g_new(st_session, 1);
    *session = (st_session){
        .references = 1,
        .changes = st_changes_new(),
        .document = document,
        .clip = first_clip(document),
        .revision = 1,
        .history = {g_array_new(FALSE, FALSE, sizeof(st_history_step)), .first_state = 1, .last_state = 1,
                    .first_label = "Opened"},
        .saved_state = 1,
        .options = lb_default_load_def(),
    };
    st_session_set_path(session, path);
    return session;
}

st_session *st_session_hold(st_session *session) {
    session->references++;
    return session;
}

void st_session_release(st_session *session) {
    if (--session->references > 0) {
        return;
    }
    st_history_truncate(&session->history, 0);
    g_array_unref(session->history.steps);
    lb_destroy_document(session->preview.document);
    lb_destroy_document(session->document);
    g_clear_pointer(&session->lent_models, g_ptr_array_unref);
    g_free(session->preview.error);
    g_free(session->accepted_losses);
    g_free(session->unread);
    g_free(session->path);
    g_free(session->title);
    g_free(session);
}

static void end_task(queued_task *queued, const lb_error *error) {
    queued->task.job.done(queued->task.job.user, error);
    g_free(queued->title);
    g_free(queued);
}

void st_session_free(st_session *session) {
    if (!session) {
        return;
    }
    session->is_closed = true;
    st_stop_watching_disk(session);
    st_forget_recovery(session);
    st_preview_end(session);
    st_cancel_job(session->job);
    while (session->tasks.length > (session->job ? 1u : 0u)) {
        end_task(g_queue_pop_tail(&session->tasks), &(lb_error){.code = LB_ERROR_CANCELLED});
    }
    st_changes_free(g_steal_pointer(&session->changes));
    st_session_release(session);
}

static bool run_task(void *user, const lb_context *context) {
    const queued_task *queued = user;
    return !queued->task.job.work || queued->task.job.work(queued->task.job.user, context);
}

static void advance(st_session *session);

static void finish_task(void *user, const lb_error *error) {
    st_session *session = ((queued_task *)user)->session;
    session->job = NULL;
    end_task(g_queue_pop_head(&session->tasks), error);
    if (!session->is_closed) {
        advance(session);
    }
    st_session_release(session);
}

static void advance(st_session *session) {
    queued_task *next = g_queue_peek_head(&session->tasks);
    if (!next) {
        st_preview_advance(session);
    } else if (!session->job) {
        if (next->task.begin) {
            next->task.begin(next->task.job.user);
        }
        st_session_hold(session);
        session->job = st_start_job(&(st_job_def){next->title, run_task, finish_task, next});
    }
}

void st_session_enqueue(st_session *session, const st_task *task) {
    if (session->is_closed) {
        task->job.done(task->job.user, &(lb_error){.code = LB_ERROR_CANCELLED});
        return;
    }
    const queued_task queued = {*task, session, g_strdup(task->job.title)};
    g_queue_push_tail(&session->tasks, g_memdup2(&queued, sizeof queued));
    advance(session);
}

bool st_session_is_busy(const st_session *session) {
    return session->tasks.length > 0;
}

void st_session_announce(st_session *session, const lb_model *old_model) {
    session->revision++;
    st_announce(session->changes,
                ST_DOCUMENT_CHANGED | (st_session_shown(session)->model != old_model ? ST_MODEL_CHANGED : 0));
}

void st_session_take(st_session *session, lb_document *document, int32_t clip) {
    const lb_model *old_model = st_session_shown(session)->model;
    lb_document *old = session->document, *preview = g_steal_pointer(&session->preview.document);
    session->document = document;
    session->clip = CLAMP(clip, 0, MAX(document->clip_count - 1, 0));
    st_session_announce(session, old_model);
    st_announce(session->changes, ST_HISTORY_CHANGED | ST_FILE_CHANGED);
    st_keep_for_recovery(session);
    lb_destroy_document(preview);
    lb_destroy_document(old);
}

void st_report(const lb_error *error, const char *heading_format, ...) {
    if (error->code != LB_ERROR_CANCELLED) {
        va_list arguments;
        va_start(arguments, heading_format);
        g_autofree char *raw = g_strdup_vprintf(heading_format, arguments);
        va_end(arguments);
        g_autofree char *heading = g_utf8_make_valid(raw, -1);
        st_complain(heading, error);
    }
}

st_changes *st_session_changes(const st_session *session) {
    return session->changes;
}

const lb_document *st_session_document(const st_session *session) {
    return session->document;
}

const lb_document *st_session_shown(const st_session *session) {
    return session->preview.document ? session->preview.document : session->document;
}

int32_t st_session_clip_index(const st_session *session) {
    int32_t clip = session->preview.document ? session->preview.clip : session->clip;
    return clip < st_session_shown(session)->clip_count ? clip : LB_NONE;
}

const lb_doc_clip *st_session_clip(const st_session *session) {
    int32_t clip = st_session_clip_index(session);
    return clip == LB_NONE ? NULL : st_session_shown(session)->clips[clip];
}

const lb_doc_clip *st_session_document_clip(const st_session *session) {
    return session->clip < session->document->clip_count ? session->document->clips[session->clip] : NULL;
}

void st_session_set_clip(st_session *session, int32_t clip) {
    if (clip >= 0 && clip < session->document->clip_count && clip != session->clip) {
        const lb_model *old_model = st_session_shown(session)->model;
        session->clip = clip;
        session->clip_choices++;
        st_preview_end(session);
        g_clear_pointer(&session->preview.document, lb_destroy_document);
        st_session_announce(session, old_model);
    }
}

uint64_t st_session_revision(const st_session *session) {
    return session->revision;
}

void st_session_set_path(st_session *session, const char *path) {
    char *whole = path ? g_canonicalize_filename(path, NULL) : NULL;
    g_free(session->path);
    g_free(session->title);
    session->path = whole;
    session->title = whole ? g_utf8_make_valid(lb_path_name(whole), -1) : g_strdup("Untitled");
    session->stamp = whole ? st_stamp_of(whole) : (st_stamp){0};
    st_watch_disk(session);
}

void st_session_set_saved(st_session *session, uint64_t state) {
    session->saved_state = state;
    session->borrowing_state = ST_NO_STATE;
    st_announce(session->changes, ST_FILE_CHANGED | ST_HISTORY_CHANGED);
    st_keep_for_recovery(session);
}

const char *st_session_path(const st_session *session) {
    return session->path;
}

const char *st_session_title(const st_session *session) {
    return session->title;
}

bool st_session_is_modified(const st_session *session) {
    uint64_t state = st_history_state(session);
    return state != session->saved_state && state != session->borrowing_state;
}

void st_session_set_unkeyed(st_session *session, void (*key)(void *user), void *user) {
    session->key_pose = key;
    session->key_pose_user = user;
}

bool st_session_has_work(const st_session *session) {
    return session->key_pose || st_session_is_modified(session);
}

bool st_session_file_has_gaps(const st_session *session) {
    return session->document->origin.gap_count > 0 && !session->are_gaps_mended;
}
