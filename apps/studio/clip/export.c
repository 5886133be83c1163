#include "clip/export.h"

#include "author/edit/editor.h"
#include "base/jobs.h"
#include "base/messages.h"
#include "io/formats.h"

typedef struct export_job {
    st_export_def def;
    st_edit *edit;
    const lb_step *step;
    lb_document *source, *result;
    char *suggestion;
} export_job;

static lb_document *document_of_clip(const lb_document *document, int32_t clip, lb_error *error) {
    lb_document *alone = lb_document_of_model(&(lb_allocator){0}, document, error);
    if (alone && !lb_document_add_clip(alone, document->clips[clip], error)) {
        g_clear_pointer(&alone, lb_destroy_document);
    }
    return alone;
}

static bool make_result(void *user, const lb_context *context) {
    export_job *job = user;
    lb_editor_def def = lb_default_editor_def();
    def.listener = context->listener;
    lb_editor *editor = NULL;
    if (lb_create_editor(job->source, &def, &editor, context->error) == LB_OK &&
        (!job->step || lb_editor_run(editor, &job->step, 1, LB_MERGE_NONE, context->error))) {
        job->result = document_of_clip(lb_editor_document(editor), lb_editor_clip(editor), context->error);
    }
    lb_destroy_editor(editor);
    return job->result != NULL;
}

static void finish(void *user, const lb_error *error) {
    export_job *job = user;
    if (!error) {
        st_save_new(g_steal_pointer(&job->result), job->def.title, job->suggestion, job->def.opened, NULL);
    } else if (error->code != LB_ERROR_CANCELLED) {
        st_complain("Nothing was exported", error);
    }
    lb_destroy_document(job->result);
    lb_destroy_document(job->source);
    g_clear_pointer(&job->edit, st_edit_free);
    g_free(job->suggestion);
    g_free(job);
}

// Beside the document, and in its format if that holds a clip alone.
static char *suggest_path(st_clip_editor *editor, const char *suffix) {
    const char *path = st_session_path(editor->session);
    lb_error unused = {0};
    const lb_format *format = path ? lb_format_to_write(path, &unused) : NULL;
    const char *extension = format && lb_format_takes_one_clip(format) ? format->extension : ".glb";
    g_autofree char *stem = g_utf8_make_valid(st_session_clip(editor->session)->name, -1);
    g_autofree char *name =
        g_strconcat(*stem ? g_strdelimit(stem, "/\\:*?\"<>|#", '_') : "clip", suffix, extension, NULL);
    g_autofree char *folder = path ? g_path_get_dirname(path) : g_get_current_dir();
    return g_build_filename(folder, name, NULL);
}

void st_export_clip(st_clip_editor *editor, st_edit *edit, const st_export_def *def) {
    const lb_step *step = edit ? st_edit_step(edit) : NULL;
    if (edit && !step) {
        // Applying an edit with a mistake shows it, and changes nothing.
        st_session_apply(editor->session, edit);
        return;
    }
    lb_error error = {0};
    export_job *job = g_new(export_job, 1);
    *job = (export_job){
        .def = *def,
        .edit = edit,
        .step = step,
        .source =
            document_of_clip(st_session_document(editor->session), st_session_clip_index(editor->session), &error),
        .suggestion = suggest_path(editor, def->suffix),
    };
    if (job->source) {
        st_start_job(&(st_job_def){.title = def->title, .work = make_result, .done = finish, .user = job});
    } else {
        finish(job, &error);
    }
}
