#include "clip/view/course.h"

#include "base/jobs.h"
#include "base/messages.h"

typedef struct study {
    /// NULL once a newer study has replaced it.
    st_clip_editor *editor;
    /// It keeps both alive.
    const lb_model *model;
    const lb_doc_clip *clip;
    int32_t clip_index;
    /// NULL once it has ended.
    st_job *job;
    st_footwork *found;
} study;

typedef struct course {
    /// The newest, and the newest that has ended. They may be the same.
    study *latest, *shown;
} course;

static void free_study(study *work) {
    if (work && work->job) {
        work->editor = NULL;
        st_cancel_job(work->job);
    } else if (work) {
        st_footwork_free(work->found);
        lb_arena_release(work->model->arena);
        lb_arena_release(work->clip->arena);
        g_free(work);
    }
}

static void *create(st_clip_editor *editor) {
    (void)editor;
    return g_new0(course, 1);
}

static void destroy(gpointer data) {
    course *self = data;
    free_study(self->shown != self->latest ? self->shown : NULL);
    free_study(self->latest);
    g_free(self);
}

static course *course_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "course", create, destroy);
}

static bool run_study(void *user, const lb_context *context) {
    study *work = user;
    work->found = st_study_footwork(work->model, work->clip, context);
    return work->found != NULL;
}

static void end_study(void *user, const lb_error *error) {
    study *work = user;
    work->job = NULL;
    if (!work->editor) {
        free_study(work);
        return;
    }
    if (error) {
        st_say("The root's path and the contacts cannot be shown: %s", error->message);
    }
    course *self = course_of(work->editor);
    free_study(self->shown);
    self->shown = work;
    st_announce(work->editor->changes, ST_POSE_CHANGED);
}

const st_footwork *st_course_of(st_clip_editor *editor) {
    course *self = course_of(editor);
    const lb_model *model = st_session_shown(editor->session)->model;
    const lb_doc_clip *clip = st_session_clip(editor->session);
    int32_t index = st_session_clip_index(editor->session);
    if (clip && (!self->latest || self->latest->model != model || self->latest->clip != clip)) {
        free_study(self->latest != self->shown ? self->latest : NULL);
        lb_arena_retain(model->arena);
        lb_arena_retain(clip->arena);
        self->latest = g_memdup2(&(study){editor, model, clip, .clip_index = index}, sizeof(study));
        self->latest->job = st_start_job(&(st_job_def){NULL, run_study, end_study, self->latest});
    }
    return self->shown && self->shown->clip_index == index ? self->shown->found : NULL;
}
