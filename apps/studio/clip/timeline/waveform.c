#include "clip/timeline/waveform.h"

#include "author/edit/change.h"
#include "author/waveform.h"
#include "base/jobs.h"
#include "settings/settings.h"

#define LEVEL_COUNT 400

typedef struct keeper {
    st_session *session;
    GtkWidget *timeline;
    /// One runs at a time.
    st_job *job;
    struct survey *task;
    /// What the last job was of.
    uint64_t revision;
    st_waveform kind;
} keeper;

typedef struct survey {
    keeper *owner;
    lb_document *document;
    int32_t clip;
    st_waveform kind;
    float levels[LEVEL_COUNT];
} survey;

static void start_survey(keeper *self);

static bool measure(void *user, const lb_context *context) {
    (void)context;
    survey *task = user;
    (task->kind == ST_WAVEFORM_ENERGY_BARS ? lb_clip_energy : lb_clip_first_curve)(task->document->clips[task->clip],
                                                                                   task->levels, LEVEL_COUNT);
    return true;
}

static void follow(void *user, unsigned what) {
    (void)what;
    keeper *self = user;
    if (!self->job &&
        (self->revision != st_session_revision(self->session) || self->kind != st_settings()->timeline.waveform)) {
        start_survey(self);
    }
}

static void measured(void *user, const lb_error *error) {
    survey *task = user;
    if (task->owner) {
        task->owner->job = NULL;
        st_timeline_set_waveform(task->owner->timeline, task->levels, error ? 0 : LEVEL_COUNT);
        follow(task->owner, 0);
    }
    lb_destroy_document(task->document);
    g_free(task);
}

static void start_survey(keeper *self) {
    self->revision = st_session_revision(self->session);
    self->kind = st_settings()->timeline.waveform;
    lb_error error;
    lb_document *document =
        st_session_clip(self->session) ? lb_document_snapshot(st_session_shown(self->session), NULL, &error) : NULL;
    if (!document) {
        st_timeline_set_waveform(self->timeline, NULL, 0);
        return;
    }
    survey *task = g_new(survey, 1);
    *task = (survey){self, document, st_session_clip_index(self->session), self->kind, {0}};
    self->task = task;
    self->job = st_start_job(&(st_job_def){NULL, measure, measured, task});
}

static void stop(keeper *self) {
    if (self->job) {
        self->task->owner = NULL;
        st_cancel_job(g_steal_pointer(&self->job));
    }
}

void st_keep_waveform(st_clip_editor *editor, GtkWidget *timeline) {
    keeper *self = g_new(keeper, 1);
    *self = (keeper){.session = editor->session, .timeline = timeline};
    g_object_set_data_full(G_OBJECT(timeline), "waveform", self, g_free);
    g_signal_connect_swapped(timeline, "destroy", G_CALLBACK(stop), self);
    st_watch(editor->changes, ST_DOCUMENT_CHANGED | ST_SETTINGS_CHANGED, follow, self, G_OBJECT(timeline));
    start_survey(self);
}
