// Opening files and the demo.
#include "author/clip_choice.h"
#include "author/demo/demo.h"
#include "io/clip_reference.h"
#include "platform/file.h"
#include "session/files.h"
#include "session/inside.h"

typedef struct opening {
    /// NULL for the demo.
    char *reference;
    st_opened *opened;
    void *user;
    st_reading reading;
} opening;

bool st_read_reference(const char *reference, const lb_load_def *options, const lb_context *context,
                       st_reading *reading) {
    *reading = (st_reading){.clip = LB_NONE};
    lb_arena *scratch = lb_arena_create(NULL, context->error);
    const char *path, *typed;
    bool succeeded = scratch && lb_split_clip_reference(reference, scratch, &path, &typed, context->error);
    if (succeeded) {
        st_losses losses = {context->listener, path, g_string_new(NULL)};
        lb_load_def def = options ? *options : lb_default_load_def();
        def.listener = st_listen_for_losses(&losses);
        // An editor is where a file with gaps gets mended.
        def.repair = true;
        reading->path = g_strdup(path);
        reading->stamp = st_stamp_of(path);
        succeeded = lb_load_document(path, &def, &reading->document, context->error) == LB_OK &&
                    (!typed[0] || lb_choose_document_clip(reading->document, typed, &reading->clip, context->error));
        reading->unread = g_string_free(losses.lines, FALSE);
    }
    lb_arena_release(scratch);
    return succeeded;
}

void st_reading_free(st_reading *reading) {
    lb_destroy_document(reading->document);
    g_free(reading->path);
    g_free(reading->unread);
}

static bool read_document(void *user, const lb_context *context) {
    opening *work = user;
    if (work->reference) {
        return st_read_reference(work->reference, NULL, context, &work->reading);
    }
    work->reading.document = lb_create_demo(NULL, context->error);
    return work->reading.document != NULL;
}

static void end_opening(void *user, const lb_error *error) {
    g_autofree opening *work = user;
    st_reading *reading = &work->reading;
    st_session *session = error ? NULL : st_session_new(g_steal_pointer(&reading->document), reading->path);
    if (error) {
        st_report(error, "Cannot open %s", work->reference ? lb_path_name(work->reference) : "the demo");
    } else if (work->reference) {
        st_session_set_clip(session, reading->clip);
        session->stamp = reading->stamp;
        session->unread = g_steal_pointer(&reading->unread);
    } else {
        g_free(session->title);
        session->title = g_strdup("Demo");
    }
    work->opened(work->user, session);
    st_reading_free(reading);
    g_free(work->reference);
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
