// Applying edits, and the clipboard that all sessions share.
#include "base/messages.h"
#include "io/formats.h"
#include "session/inside.h"

#include <string.h>

typedef struct application {
    st_session *session;
    st_edit *edit;
    /// As they were when the user asked.
    gint64 time;
    unsigned clip_choices;
    int32_t clip;
    /// Keeps alive what `state` has of the clipboard.
    lb_arena *clipboard;
    lb_edit_state state;
    bool joins, is_changed;
    lb_edit_result result;
    st_passage passage;
} application;

static lb_document *clipboard;

const lb_document *st_clipboard(void) {
    return clipboard;
}

static void begin_applying(void *user) {
    application *work = user;
    const st_session *session = work->session;
    bool is_same_choice = work->clip_choices == session->clip_choices;
    int32_t clip = is_same_choice || work->clip >= session->document->clip_count ? session->clip : work->clip;
    work->state = (lb_edit_state){session->document, clipboard, clip};
    work->clipboard = clipboard ? lb_arena_retain(clipboard->arena) : NULL;
    work->joins = work->edit->allows_grouping && st_history_joins(session, work->edit->label, work->time);
}

static bool apply(void *user, const lb_context *context) {
    application *work = user;
    if (!st_run_edit(work->edit, &work->state, context, &work->result)) {
        return false;
    }
    work->is_changed = !lb_documents_equal(work->state.document, work->result.document);
    if (!work->is_changed || !work->joins) {
        return !work->is_changed ||
               st_passage_between(work->state.document, work->result.document, &work->passage, context->error);
    }
    const st_history *history = &work->session->history;
    const st_history_step *last = &g_array_index(history->steps, st_history_step, history->done - 1);
    lb_document *earlier = lb_change_apply(last->passage.back, work->state.document, context->error);
    bool succeeded = earlier && st_passage_between(earlier, work->result.document, &work->passage, context->error);
    lb_destroy_document(earlier);
    return succeeded;
}

static void take_result(application *work) {
    st_session *session = work->session;
    if (work->is_changed) {
        const st_history_step step = {.label = work->edit->label,
                                      .passage = work->passage,
                                      .clip_before = work->state.clip,
                                      .clip_after = work->result.clip,
                                      .time = work->edit->allows_grouping ? work->time : 0};
        work->passage = (st_passage){0};
        st_history_add(&session->history, step, work->joins);
        st_session_take(session, g_steal_pointer(&work->result.document),
                        work->clip_choices == session->clip_choices ? work->result.clip : session->clip);
    } else if (!work->result.clipboard) {
        st_say("%s: nothing changed.", work->edit->label);
    }
    if (work->result.clipboard) {
        lb_destroy_document(clipboard);
        clipboard = g_steal_pointer(&work->result.clipboard);
    }
}

static void warn_of_lent_model(const st_session *session, const lb_model *before) {
    if (session->document->model != before && session->path &&
        st_loses_model_edits(session, lb_format_to_write(session->path, NULL))) {
        st_say("The model is only lent, so %s cannot keep this change to it. Save As a .glb file does.",
               session->title);
    }
}

// Asking for what cannot be, such as a key before the start, needs no dialog.
static void say_refusal(const st_edit *edit, const lb_error *error) {
    const char *cause = error->message;
    for (guint i = 0; i < edit->steps->len; i++) {
        const lb_step *step = edit->steps->pdata[i];
        g_autofree char *prefix = g_strconcat(step->operation->table.name, ": ", NULL);
        cause = g_str_has_prefix(error->message, prefix) ? error->message + strlen(prefix) : cause;
    }
    st_say("%s failed: %s", edit->label, cause);
}

static void end_applying(void *user, const lb_error *error) {
    g_autofree application *work = user;
    if (error && error->code == LB_ERROR_ARGUMENT) {
        say_refusal(work->edit, error);
    } else if (error) {
        st_report(error, "%s failed", work->edit->label);
    } else {
        const lb_model *before = work->session->document->model;
        take_result(work);
        warn_of_lent_model(work->session, before);
    }
    // What `then` chooses must be of the document, and not of a preview that the edit was to replace.
    if (!work->session->is_closed && !work->session->preview.is_wanted) {
        st_preview_advance(work->session);
    }
    st_edit_end(work->edit, !error);
    st_passage_free(&work->passage);
    lb_destroy_document(work->result.document);
    lb_destroy_document(work->result.clipboard);
    lb_arena_release(work->clipboard);
}

void st_session_apply(st_session *session, st_edit *edit) {
    const application work = {session, edit, g_get_monotonic_time(), session->clip_choices, .clip = session->clip};
    const st_task task = {{edit->label, apply, end_applying, g_memdup2(&work, sizeof work)}, begin_applying};
    st_preview_end(session);
    st_session_enqueue(session, &task);
}
