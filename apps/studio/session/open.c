// Opening files and the demo, and putting a document on another file's model.
#include "author/bind/bind.h"
#include "author/clip_choice.h"
#include "author/demo/demo.h"
#include "base/messages.h"
#include "io/clip_reference.h"
#include "platform/file.h"
#include "session/files.h"
#include "session/inside.h"

typedef struct opening {
    /// NULL for the demo.
    char *reference;
    st_opened *opened;
    void *user;
    char *path;
    int32_t clip;
    lb_document *document;
} opening;

lb_document *st_read_reference(const char *reference, const lb_context *context, char **path, int32_t *clip) {
    lb_arena *scratch = lb_arena_create(NULL, context->error);
    lb_load_def def = lb_default_load_def();
    def.listener = context->listener;
    // An editor is where a file with gaps gets mended.
    def.repair = true;
    const char *file, *typed;
    lb_document *document = NULL;
    *clip = LB_NONE;
    if (scratch && lb_split_clip_reference(reference, scratch, &file, &typed, context->error) &&
        lb_load_document(file, &def, &document, context->error) == LB_OK) {
        *path = g_strdup(file);
        if (typed[0] && !lb_choose_document_clip(document, typed, clip, context->error)) {
            g_clear_pointer(&document, lb_destroy_document);
        }
    }
    lb_arena_release(scratch);
    return document;
}

static bool read_document(void *user, const lb_context *context) {
    opening *work = user;
    work->document = work->reference ? st_read_reference(work->reference, context, &work->path, &work->clip)
                                     : lb_create_demo(NULL, context->error);
    return work->document != NULL;
}

static void end_opening(void *user, const lb_error *error) {
    g_autofree opening *work = user;
    st_session *session = error ? NULL : st_session_new(g_steal_pointer(&work->document), work->path);
    if (error) {
        st_report(error, "Cannot open %s", work->reference ? lb_path_name(work->reference) : "the demo");
    } else if (work->reference) {
        st_session_set_clip(session, work->clip);
    } else {
        g_free(session->title);
        session->title = g_strdup("Demo");
    }
    work->opened(work->user, session);
    lb_destroy_document(work->document);
    g_free(work->reference);
    g_free(work->path);
}

void st_open_file(const char *reference, st_opened *opened, void *user) {
    g_autofree char *title = g_strdup_printf("Opening %s", lb_path_name(reference));
    const opening work = {g_strdup(reference), opened, .user = user};
    st_start_job(&(st_job_def){title, read_document, end_opening, g_memdup2(&work, sizeof work)});
}

void st_open_demo(st_opened *opened, void *user) {
    const opening work = {NULL, opened, .user = user};
    st_start_job(&(st_job_def){"Opening the demo", read_document, end_opening, g_memdup2(&work, sizeof work)});
}

typedef struct lending {
    st_session *session;
    char *path;
    lb_document *document;
    st_passage passage;
} lending;

static bool bind_to_model(void *user, const lb_context *context) {
    lending *work = user;
    const lb_document *clips = work->session->document;
    g_autofree char *path = NULL;
    lb_document *model = st_read_reference(work->path, context, &path, &(int32_t){0});
    lb_merge_def def = lb_default_merge_def();
    def.listener = context->listener;
    def.model = model;
    def.keep_names = true;
    bool succeeded = model &&
                     (lb_document_has_pose(model) ||
                      lb_fail(context->error, LB_ERROR_INVALID, "%s: there is no skeleton in it", path)) &&
                     lb_merge_documents(&clips, 1, &def, &work->document, context->error) == LB_OK &&
                     st_passage_between(clips, work->document, &work->passage, context->error);
    lb_destroy_document(model);
    return succeeded;
}

static void end_lending(void *user, const lb_error *error) {
    g_autofree lending *work = user;
    st_session *session = work->session;
    if (error) {
        st_report(error, "Cannot use the model of %s", lb_path_name(work->path));
        st_passage_free(&work->passage);
        lb_destroy_document(work->document);
    } else {
        g_autofree char *name = g_utf8_make_valid(lb_path_name(work->path), -1);
        g_autofree char *label = g_strdup_printf("Edit on %s", name);
        st_history_add(
            &session->history,
            (st_history_step){label, work->passage, .clip_before = session->clip, .clip_after = session->clip}, false);
        st_session_take(session, work->document, session->clip);
    }
    g_free(work->path);
}

void st_lend_model(st_session *session, const char *path) {
    g_autofree char *title = g_strdup_printf("Opening %s", lb_path_name(path));
    const lending work = {session, .path = g_strdup(path)};
    st_preview_end(session);
    st_session_enqueue(session, &(st_task){.job = {title, bind_to_model, end_lending, g_memdup2(&work, sizeof work)}});
}
