// Showing what an edit would do. One preview runs at a time, and only the latest waits.
#include "session/inside.h"

/// A preview that is younger than this may finish though another waits, so that a drag shows its way.
#define PATIENCE_MICROSECONDS 250000

typedef struct trial {
    st_session *session;
    st_edit *edit;
    lb_edit_state state;
    lb_edit_result result;
} trial;

static void show(st_session *session, lb_document *document, int32_t clip, const lb_error *error) {
    st_preview *preview = &session->preview;
    const lb_model *old_model = st_session_shown(session)->model;
    lb_document *old = preview->document;
    bool differs = old || document || error || preview->error;
    g_free(preview->error);
    preview->error = error ? g_utf8_make_valid(error->message, -1) : NULL;
    preview->document = document;
    preview->clip = clip;
    if (differs) {
        st_session_announce(session, old_model);
    }
    lb_destroy_document(old);
}

static bool try_edit(void *user, const lb_context *context) {
    trial *work = user;
    return st_run_edit(work->edit, &work->state, context, &work->result);
}

static void end_trial(void *user, const lb_error *error) {
    g_autofree trial *work = user;
    st_session *session = work->session;
    session->preview.job = NULL;
    if (!error || error->code != LB_ERROR_CANCELLED) {
        show(session, error ? NULL : g_steal_pointer(&work->result.document), work->result.clip, error);
    }
    st_edit_free(work->edit);
    if (!session->is_closed) {
        st_preview_advance(session);
    }
    lb_destroy_document(work->result.document);
    lb_destroy_document(work->result.clipboard);
    lb_arena_release(work->state.document->arena);
    lb_arena_release(work->state.clipboard ? work->state.clipboard->arena : NULL);
    st_session_release(session);
}

void st_preview_advance(st_session *session) {
    st_preview *preview = &session->preview;
    if (st_session_is_busy(session)) {
        return;
    }
    if (!preview->is_wanted) {
        show(session, NULL, 0, NULL);
    } else if (preview->waiting && !preview->job) {
        const trial work = {st_session_hold(session), g_steal_pointer(&preview->waiting),
                            .state = {session->document, st_clipboard(), session->clip}};
        lb_arena_retain(session->document->arena);
        if (work.state.clipboard) {
            lb_arena_retain(work.state.clipboard->arena);
        }
        preview->started = g_get_monotonic_time();
        preview->job = st_start_job(&(st_job_def){NULL, try_edit, end_trial, g_memdup2(&work, sizeof work)});
    }
}

void st_preview_end(st_session *session) {
    session->preview.is_wanted = false;
    st_cancel_job(session->preview.job);
    st_edit_free(g_steal_pointer(&session->preview.waiting));
}

void st_session_preview(st_session *session, st_edit *edit) {
    st_preview *preview = &session->preview;
    if (edit) {
        st_edit_free(g_steal_pointer(&preview->waiting));
        preview->waiting = edit;
        preview->is_wanted = true;
        if (g_get_monotonic_time() - preview->started > PATIENCE_MICROSECONDS) {
            st_cancel_job(preview->job);
        }
    } else {
        st_preview_end(session);
    }
    st_preview_advance(session);
}

bool st_session_is_previewing(const st_session *session) {
    return session->preview.is_wanted;
}

bool st_session_is_preview_pending(const st_session *session) {
    return session->preview.is_wanted && (session->preview.waiting || session->preview.job);
}

const char *st_session_preview_error(const st_session *session) {
    return session->preview.is_wanted ? session->preview.error : NULL;
}
