// Steps that bring in another file: the session's own, read again, or one that lends its model. Both can be undone.
#include "author/bind/bind.h"
#include "author/definitions.h"
#include "base/messages.h"
#include "io/formats.h"
#include "platform/file.h"
#include "session/files.h"
#include "session/history.h"
#include "session/inside.h"

#include <string.h>

typedef struct replacement {
    st_session *session;
    char *path;
    lb_load_def options;
    st_reading reading;
    lb_document *document;
    st_passage passage;
    int32_t gap_count;
} replacement;

static lb_document *bind_to(const lb_document *model, const lb_document *clips, const lb_context *context) {
    lb_merge_def def = lb_default_merge_def();
    def.listener = context->listener;
    def.model = model;
    def.keep_names = true;
    lb_document *bound = NULL;
    return lb_merge_documents(&clips, 1, &def, &bound, context->error) == LB_OK ? bound : NULL;
}

// Takes `result`. The document is the one that redoing gives, so it has the session's origin.
static bool lead_to(replacement *work, lb_document *result, lb_error *error) {
    if (result && st_passage_between(work->session->document, result, &work->passage, error)) {
        work->document = lb_change_apply(work->passage.forward, work->session->document, error);
    }
    lb_destroy_document(result);
    return work->document != NULL;
}

static void take_step(replacement *work, const char *label, int32_t clip) {
    st_session *session = work->session;
    const st_history_step step = {(char *)label, work->passage, .clip_before = session->clip, .clip_after = clip};
    work->passage = (st_passage){0};
    st_history_add(&session->history, step, false);
    st_session_take(session, g_steal_pointer(&work->document), clip);
}

static void free_replacement(replacement *work) {
    st_reading_free(&work->reading);
    st_passage_free(&work->passage);
    lb_destroy_document(work->document);
    g_free(work->path);
    g_free(work);
}

static void enqueue(st_session *session, const char *path, lb_load_def options, st_job_def def) {
    g_autofree char *title = g_strdup_printf("Opening %s", lb_path_name(path));
    def.title = title;
    def.user = g_memdup2(&(replacement){session, .path = g_strdup(path), .options = options}, sizeof(replacement));
    st_preview_end(session);
    st_session_enqueue(session, &(st_task){.job = def});
}

static bool borrow_model(void *user, const lb_context *context) {
    replacement *work = user;
    return st_read_reference(work->path, &work->options, context, &work->reading) &&
           (lb_document_has_pose(work->reading.document) ||
            lb_fail(context->error, LB_ERROR_INVALID, "%s: there is no skeleton in it", work->path)) &&
           lead_to(work, bind_to(work->reading.document, work->session->document, context), context->error);
}

static void release_model(void *model) {
    lb_arena_release(((const lb_model *)model)->arena);
}

static void note_lent_model(st_session *session, const lb_model *model) {
    if (!session->lent_models) {
        session->lent_models = g_ptr_array_new_with_free_func(release_model);
        session->borrowing_format = session->path ? lb_format_to_write(session->path, NULL) : NULL;
    }
    lb_arena_retain(model->arena);
    g_ptr_array_add(session->lent_models, (void *)model);
}

bool st_loses_model_edits(const st_session *session, const lb_format *format) {
    return format && format == session->borrowing_format && lb_document_has_pose(session->document) &&
           !g_ptr_array_find(session->lent_models, session->document->model, NULL);
}

// A model that is only borrowed is no work to save.
static void end_borrowing(void *user, const lb_error *error) {
    replacement *work = user;
    st_session *session = work->session;
    if (error) {
        st_report(error, "Cannot use the model of %s", lb_path_name(work->path));
    } else {
        g_autofree char *name = g_utf8_make_valid(lb_path_name(work->path), -1);
        g_autofree char *label = g_strdup_printf("Edit on %s", name);
        if (!st_session_is_modified(session) && !lb_document_has_pose(session->document)) {
            session->borrowing_state = session->history.last_state + 1;
        }
        if (session->lent_models || !lb_document_has_pose(session->document)) {
            note_lent_model(session, work->document->model);
        }
        take_step(work, label, session->clip);
    }
    free_replacement(work);
}

void st_lend_model(st_session *session, const char *path) {
    enqueue(session, path, lb_default_load_def(), (st_job_def){.work = borrow_model, .done = end_borrowing});
}

// Clips that have no pose stay on the model that was lent to them.
static bool read_again(void *user, const lb_context *context) {
    replacement *work = user;
    const lb_document *old = work->session->document;
    if (!st_read_reference(work->path, &work->options, context, &work->reading)) {
        return false;
    }
    const lb_document *fresh = work->reading.document;
    work->gap_count = fresh->origin.gap_count;
    bool is_borrowing = lb_document_has_pose(old) && !lb_document_has_pose(fresh) && fresh->clip_count > 0 &&
                        strcmp(old->format, fresh->format) != 0;
    lb_document *bound = is_borrowing ? bind_to(old, fresh, context) : NULL;
    return lead_to(work, bound ? bound : g_steal_pointer(&work->reading.document), context->error);
}

static void end_reloading(void *user, const lb_error *error) {
    replacement *work = user;
    st_session *session = work->session;
    if (error) {
        st_report(error, "Cannot reload %s", session->title);
        if (!session->is_closed && !st_stamps_equal(st_stamp_of(work->path), session->stamp)) {
            st_session_set_saved(session, ST_NO_STATE);
        }
    } else {
        const lb_doc_clip *current = st_session_document_clip(session);
        int32_t clip = session->clip;
        for (int32_t i = work->document->clip_count - 1; current && i >= 0; i--) {
            clip = strcmp(work->document->clips[i]->name, current->name) == 0 ? i : clip;
        }
        session->stamp = work->reading.stamp;
        g_free(session->unread);
        session->unread = g_steal_pointer(&work->reading.unread);
        session->saved_state = session->history.last_state + 1;
        session->borrowing_state = ST_NO_STATE;
        session->are_gaps_mended = work->gap_count == 0;
        if (session->lent_models && !st_loses_model_edits(session, session->borrowing_format)) {
            note_lent_model(session, work->document->model);
        }
        bool is_read_alike = lb_table_equal(&lb_reading_table, &session->options, &work->options);
        session->options = work->options;
        take_step(work, is_read_alike ? "Reload from Disk" : "Reopen with Import Settings", clip);
        st_say("Reloaded %s from disk. Undo brings back what was here.", session->title);
    }
    free_replacement(work);
}

void st_reopen(st_session *session, const lb_load_def *options) {
    enqueue(session, session->path, *options, (st_job_def){.work = read_again, .done = end_reloading});
}

const lb_load_def *st_import_settings(const st_session *session) {
    return &session->options;
}

void st_reload(st_session *session) {
    st_reopen(session, &session->options);
}

static void answer_reverting(void *session, int choice) {
    if (choice == 0 && !((st_session *)session)->is_closed) {
        st_reload(session);
    }
    st_session_release(session);
}

void st_revert(st_session *session) {
    if (!session->path) {
        st_say("%s has not been saved to a file yet.", session->title);
    } else if (!st_session_is_modified(session)) {
        st_reload(session);
    } else {
        g_autofree char *heading = g_strdup_printf("Go back to the saved %s?", session->title);
        st_ask(&(st_question){heading, "Undo brings your changes back, until the tab is closed.", {"Revert"}, 1u << 0},
               answer_reverting, st_session_hold(session));
    }
}
