#include "clip/view/preview_model.h"

#include "author/demo/demo.h"
#include "author/edit/change.h"
#include "base/jobs.h"
#include "base/messages.h"

typedef struct preview {
    st_clip_editor *editor;
    GObject *watcher;
    char *name;
    lb_document *document;
    st_understudy *understudy;
    st_job *job;
    struct casting *work;
} preview;

typedef struct casting {
    /// NULL once it is abandoned.
    preview *owner;
    char *path, *name;
    /// The second is loaded, where it is NULL.
    lb_document *lead, *document;
    st_understudy *understudy;
} casting;

static bool cast(void *user, const lb_context *context) {
    casting *work = user;
    lb_load_def def = lb_default_load_def();
    def.listener = context->listener;
    if (work->path) {
        lb_load_document(work->path, &def, &work->document, context->error);
    } else if (!work->document) {
        work->document = lb_create_demo(NULL, context->error);
    }
    if (work->document && work->document->model->node_count == 0) {
        return lb_fail(context->error, LB_ERROR_INVALID, "%s: there is no model in it", work->name);
    }
    work->understudy = work->document ? st_understudy_new(work->lead, work->document, context) : NULL;
    return work->understudy != NULL;
}

static void abandon(preview *self) {
    if (self->job) {
        self->work->owner = NULL;
        g_clear_pointer(&self->job, st_cancel_job);
    }
}

static void clear(preview *self) {
    abandon(self);
    g_clear_pointer(&self->understudy, st_understudy_free);
    g_clear_pointer(&self->document, lb_destroy_document);
    g_clear_pointer(&self->name, g_free);
}

static void refit(void *user, unsigned what);

static void end_casting(void *user, const lb_error *error) {
    g_autofree casting *work = user;
    preview *self = work->owner;
    if (self) {
        self->job = NULL;
        self->work = NULL;
    }
    if (self && error && error->code != LB_ERROR_CANCELLED) {
        st_complain("The clip cannot be shown on that model", error);
    } else if (self && !error) {
        clear(self);
        self->name = g_steal_pointer(&work->name);
        self->document = g_steal_pointer(&work->document);
        self->understudy = g_steal_pointer(&work->understudy);
        st_announce(self->editor->changes, ST_MODE_CHANGED);
        refit(self, 0);
    }
    st_understudy_free(work->understudy);
    lb_destroy_document(work->lead);
    lb_destroy_document(work->document);
    g_free(work->path);
    g_free(work->name);
}

// Takes `document`.
static void start(preview *self, const char *path, const char *name, lb_document *document) {
    lb_error error;
    lb_document *lead = lb_document_snapshot(st_session_shown(self->editor->session), NULL, &error);
    if (!lead) {
        st_complain("The clip cannot be shown on that model", &error);
        lb_destroy_document(document);
        return;
    }
    abandon(self);
    g_autofree char *title = document ? NULL : g_strdup_printf("Opening %s", name);
    self->work = g_memdup2(&(casting){self, g_strdup(path), g_strdup(name), lead, document, NULL}, sizeof(casting));
    self->job = st_start_job(&(st_job_def){title, cast, end_casting, self->work});
}

// An edit of the skeleton needs a new map.
static void refit(void *user, unsigned what) {
    (void)what;
    preview *self = user;
    const st_puppet *lead = st_character_puppet(self->editor->character);
    if (self->job || !self->understudy || !lead || st_understudy_suits(self->understudy, lead)) {
        return;
    }
    lb_error error;
    lb_document *document = lb_document_of_model(NULL, self->document, &error);
    if (document) {
        start(self, NULL, self->name, document);
    }
}

static void *create(st_clip_editor *editor) {
    preview *self = g_new(preview, 1);
    *self = (preview){editor, .watcher = g_object_new(G_TYPE_OBJECT, NULL)};
    st_watch(editor->changes, ST_MODEL_CHANGED, refit, self, self->watcher);
    return self;
}

static void destroy(gpointer data) {
    preview *self = data;
    clear(self);
    g_object_unref(self->watcher);
    g_free(self);
}

static preview *preview_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "preview model", create, destroy);
}

void st_set_preview_model(st_clip_editor *editor, const char *path) {
    g_autofree char *name = path ? g_filename_display_basename(path) : g_strdup("the mannequin");
    start(preview_of(editor), path, name, NULL);
}

void st_clear_preview_model(st_clip_editor *editor) {
    clear(preview_of(editor));
    st_announce(editor->changes, ST_MODE_CHANGED);
}

st_understudy *st_preview_model(st_clip_editor *editor) {
    st_understudy *understudy = preview_of(editor)->understudy;
    const st_puppet *lead = understudy ? st_character_puppet(editor->character) : NULL;
    return lead && st_understudy_suits(understudy, lead) ? understudy : NULL;
}

const char *st_preview_model_name(st_clip_editor *editor) {
    return st_preview_model(editor) ? preview_of(editor)->name : NULL;
}

const st_puppet *st_figure_at(st_clip_editor *editor, const double *time) {
    st_understudy *understudy = preview_of(editor)->understudy;
    const st_puppet *lead = time ? st_character_at(editor->character, *time) : st_character_puppet(editor->character);
    return lead && understudy && st_understudy_suits(understudy, lead)
               ? st_understudy_follow(understudy, lead, st_character_carried(editor->character))
               : lead;
}
