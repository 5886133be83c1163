#include "session/history.h"

#include "base/messages.h"
#include "session/inside.h"
#include "settings/settings.h"

#include <string.h>

static st_history_step *step_to(const st_history *history, int32_t place) {
    return &g_array_index(history->steps, st_history_step, place - 1);
}

static uint64_t state_at(const st_history *history, int32_t place) {
    return place > 0 ? step_to(history, place)->state : history->first_state;
}

int32_t st_history_length(const st_session *session) {
    return (int32_t)session->history.steps->len;
}

int32_t st_history_place(const st_session *session) {
    return session->history.done;
}

const char *st_history_label(const st_session *session, int32_t place) {
    if (place > 0 && place <= st_history_length(session)) {
        return step_to(&session->history, place)->label;
    }
    return session->history.first_label;
}

bool st_history_is_saved(const st_session *session, int32_t place) {
    return session->path && state_at(&session->history, place) == session->saved_state;
}

uint64_t st_history_state(const st_session *session) {
    return state_at(&session->history, session->history.done);
}

bool st_passage_between(const lb_document *before, const lb_document *after, st_passage *passage, lb_error *error) {
    passage->back = lb_change_between(after, before, NULL, error);
    passage->forward = passage->back ? lb_change_between(before, after, NULL, error) : NULL;
    return passage->forward != NULL;
}

void st_passage_free(st_passage *passage) {
    lb_change_destroy(passage->back);
    lb_change_destroy(passage->forward);
    *passage = (st_passage){0};
}

static void forget(st_history *history, int32_t place) {
    g_free(step_to(history, place)->label);
    st_passage_free(&step_to(history, place)->passage);
    g_array_remove_index(history->steps, (guint)place - 1);
}

void st_history_truncate(st_history *history, int32_t count) {
    while ((int32_t)history->steps->len > count) {
        forget(history, (int32_t)history->steps->len);
    }
    history->done = count;
}

// What was saved stays a place that undo can reach.
bool st_history_joins(const st_session *session, const char *label, gint64 time) {
    const st_history *history = &session->history;
    if (history->done == 0 || history->done < st_history_length(session)) {
        return false;
    }
    const st_history_step *last = step_to(history, history->done);
    return last->time != 0 && last->state != session->saved_state && last->clip_after == session->clip &&
           strcmp(last->label, label) == 0 &&
           (double)(time - last->time) < st_settings()->history.grouping_window * G_USEC_PER_SEC;
}

void st_history_add(st_history *history, st_history_step step, bool joins) {
    step.label = g_strdup(step.label);
    step.state = ++history->last_state;
    step.clip_before = joins ? step_to(history, history->done)->clip_before : step.clip_before;
    st_history_truncate(history, history->done - joins);
    g_array_append_val(history->steps, step);
    while ((int32_t)history->steps->len > MAX(st_settings()->history.max_steps, 1)) {
        history->first_state = state_at(history, 1);
        history->first_label = "Oldest Kept";
        forget(history, 1);
    }
    history->done = (int32_t)history->steps->len;
}

typedef struct journey {
    st_session *session;
    /// Steps from wherever the earlier tasks leave the history, or 0 to go to `state`.
    int32_t offset;
    uint64_t state;
    int32_t place;
    lb_document *document;
} journey;

static void begin_journey(void *user) {
    journey *trip = user;
    const st_history *history = &trip->session->history;
    int32_t length = (int32_t)history->steps->len;
    trip->place = CLAMP(history->done + trip->offset, 0, length);
    for (int32_t place = 0; trip->offset == 0 && place <= length; place++) {
        trip->place = state_at(history, place) == trip->state ? place : trip->place;
    }
}

static bool travel(void *user, const lb_context *context) {
    journey *trip = user;
    const st_history *history = &trip->session->history;
    for (int32_t place = history->done; place != trip->place;) {
        const lb_change *change =
            place > trip->place ? step_to(history, place--)->passage.back : step_to(history, ++place)->passage.forward;
        lb_document *next =
            lb_change_apply(change, trip->document ? trip->document : trip->session->document, context->error);
        lb_destroy_document(trip->document);
        trip->document = next;
        if (!next) {
            return false;
        }
    }
    return true;
}

static void end_journey(void *user, const lb_error *error) {
    g_autofree journey *trip = user;
    st_history *history = &trip->session->history;
    if (error) {
        st_report(error, "Cannot go to that step");
        lb_destroy_document(trip->document);
    } else if (trip->document) {
        bool is_back = trip->place < history->done;
        st_history_step *crossed = step_to(history, trip->place + is_back);
        crossed->time = 0;
        history->done = trip->place;
        st_session_take(trip->session, trip->document, is_back ? crossed->clip_before : crossed->clip_after);
        if (trip->offset != 0) {
            st_say("%s: %s", is_back ? "Undone" : "Redone", crossed->label);
        }
    } else if (trip->offset != 0) {
        st_say("There is nothing to %s.", trip->offset < 0 ? "undo" : "redo");
    }
}

static void set_out(journey trip) {
    const st_task task = {{NULL, travel, end_journey, g_memdup2(&trip, sizeof trip)}, begin_journey};
    st_preview_end(trip.session);
    st_session_enqueue(trip.session, &task);
}

void st_session_undo(st_session *session) {
    set_out((journey){session, .offset = -1});
}

void st_session_redo(st_session *session) {
    set_out((journey){session, .offset = 1});
}

void st_history_go(st_session *session, int32_t place) {
    if (place >= 0 && place <= st_history_length(session)) {
        set_out((journey){session, .state = state_at(&session->history, place)});
    }
}

// It is a task only to wait its turn, since a running undo reads the steps.
static void clear(void *user, const lb_error *error) {
    st_session *session = user;
    if (!error && st_history_length(session) > 0) {
        session->history.first_state = st_history_state(session);
        session->history.first_label = "Oldest Kept";
        st_history_truncate(&session->history, 0);
        st_announce(session->changes, ST_HISTORY_CHANGED);
    }
}

void st_history_clear(st_session *session) {
    st_session_enqueue(session, &(st_task){.job = {NULL, NULL, clear, session}});
}
