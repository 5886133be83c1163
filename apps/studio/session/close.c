// Asking before a session's work is lost.
#include "base/messages.h"
#include "session/files.h"
#include "session/inside.h"

typedef struct closing {
    st_session *session;
    st_finished *finished;
    void *user;
} closing;

static void end_closing(closing *work, bool is_done) {
    if (work->finished) {
        work->finished(work->user, is_done);
    }
    st_session_release(work->session);
    g_free(work);
}

static void ask_if_modified(closing *work);

// A file that cannot hold every clip leaves work unsaved.
static void end_saving(void *user, bool is_done) {
    if (is_done) {
        ask_if_modified(user);
    } else {
        end_closing(user, false);
    }
}

static void answer(void *user, int choice) {
    closing *work = user;
    if (choice == 1 && !work->session->is_closed) {
        st_save(work->session, false, end_saving, work);
    } else {
        end_closing(work, choice == 0);
    }
}

static void ask_if_modified(closing *work) {
    if (!st_session_is_modified(work->session)) {
        end_closing(work, true);
        return;
    }
    g_autofree char *heading = g_strdup_printf("Save the changes to %s?", work->session->title);
    st_ask(&(st_question){heading, "Changes that are not saved will be lost.", {"Discard", "Save"}, 1u << 0}, answer,
           work);
}

static void end_waiting(void *user, const lb_error *error) {
    if (error) {
        end_closing(user, false);
    } else {
        ask_if_modified(user);
    }
}

void st_confirm_close(st_session *session, st_finished *finished, void *user) {
    closing *work = g_memdup2(&(closing){st_session_hold(session), finished, user}, sizeof *work);
    if (st_session_is_busy(session)) {
        st_session_enqueue(session, &(st_task){.job = {NULL, NULL, end_waiting, work}});
    } else {
        ask_if_modified(work);
    }
}
