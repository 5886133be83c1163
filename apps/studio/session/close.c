// Asking before a session's work is lost.
#include "base/messages.h"
#include "session/files.h"
#include "session/history.h"
#include "session/inside.h"

typedef struct closing {
    st_session *session;
    st_finished *finished;
    void *user;
    /// The state before an unkeyed pose was keyed.
    uint64_t unkeyed_state;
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

// A pose that could not be keyed keeps the tab open.
static void end_keying(void *user, const lb_error *error) {
    closing *work = user;
    if (error || st_history_state(work->session) == work->unkeyed_state) {
        end_closing(work, false);
    } else {
        st_save(work->session, false, end_saving, work);
    }
}

static void answer(void *user, int choice) {
    closing *work = user;
    st_session *session = work->session;
    if (choice == 1 && !session->is_closed && session->key_pose) {
        work->unkeyed_state = st_history_state(session);
        session->key_pose(session->key_pose_user);
        st_session_enqueue(session, &(st_task){.job = {NULL, NULL, end_keying, work}});
    } else if (choice == 1 && !session->is_closed) {
        st_save(work->session, false, end_saving, work);
    } else {
        end_closing(work, choice == 0);
    }
}

static void ask_if_modified(closing *work) {
    if (!st_session_has_work(work->session)) {
        end_closing(work, true);
        return;
    }
    g_autofree char *heading = g_strdup_printf("Save the changes to %s?", work->session->title);
    st_question question = {heading, "Changes that are not saved will be lost.", {"Discard", "Save"}, 1u << 0};
    if (work->session->key_pose) {
        question.body = "The pose on show is not keyed. It will be lost, with any changes that are not saved.";
        question.choices[1] = "Key and Save";
    }
    st_ask(&question, answer, work);
}

static void end_waiting(void *user, const lb_error *error) {
    if (error) {
        end_closing(user, false);
    } else {
        ask_if_modified(user);
    }
}

void st_confirm_close(st_session *session, st_finished *finished, void *user) {
    closing *work = g_memdup2(&(closing){st_session_hold(session), finished, .user = user}, sizeof *work);
    if (st_session_is_busy(session)) {
        st_session_enqueue(session, &(st_task){.job = {NULL, NULL, end_waiting, work}});
    } else {
        ask_if_modified(work);
    }
}
