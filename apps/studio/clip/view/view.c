#include "clip/view/view.h"

#include "clip/view/scenery.h"
#include "viewport/viewport.h"

typedef struct view {
    st_clip_editor *editor;
    GtkWidget *viewport;
    int32_t clip;
} view;

static void *create(st_clip_editor *editor) {
    return g_memdup2(&(view){.editor = editor}, sizeof(view));
}

static void destroy(gpointer data) {
    view *self = data;
    g_clear_weak_pointer(&self->viewport);
    g_free(self);
}

static view *view_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "view", create, destroy);
}

GtkWidget *st_clip_viewport(st_clip_editor *editor) {
    return view_of(editor)->viewport;
}

static void show(void *user, unsigned what) {
    view *self = user;
    int32_t clip = st_session_clip_index(self->editor->session);
    st_subject subject = st_scenery_subject(st_scenery_of(self->editor));
    st_viewport_set_subject(self->viewport, &subject,
                            (what & (ST_TIME_CHANGED | ST_TRANSPORT_CHANGED)) || clip != self->clip);
    self->clip = clip;
    if (what & ST_MODEL_CHANGED) {
        st_viewport_frame(self->viewport, false);
    }
}

GtkWidget *st_clip_viewport_new(void *editor) {
    view *self = view_of(editor);
    st_changes *changes = self->editor->changes;
    GtkWidget *viewport =
        st_viewport_new(&(st_viewport_def){changes, st_scenery_fill, st_scenery_outline, st_scenery_of(editor)});
    g_set_weak_pointer(&self->viewport, viewport);
    st_watch(changes, ST_POSE_CHANGED | ST_MODEL_CHANGED | ST_TIME_CHANGED | ST_TRANSPORT_CHANGED | ST_BONES_CHOSEN,
             show, self, G_OBJECT(viewport));
    show(self, 0);
    return viewport;
}
