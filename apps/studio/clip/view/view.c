#include "clip/view/view.h"

#include "clip/view/controls.h"
#include "clip/view/preview_model.h"
#include "clip/view/scenery.h"
#include "viewport/bone_names.h"
#include "viewport/compass.h"

typedef struct view {
    st_clip_editor *editor;
    GtkWidget *viewport;
    int32_t clip;
    /// What was last framed. The second is only compared.
    double size;
    const st_understudy *understudy;
} view;

static void *create(st_clip_editor *editor) {
    return g_memdup2(&(view){.editor = editor, .size = 1}, sizeof(view));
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

st_clip_editor *st_editor_of_viewport(GtkWidget *viewport) {
    return g_object_get_data(G_OBJECT(viewport), "editor");
}

static void show(void *user, unsigned what) {
    view *self = user;
    int32_t clip = st_session_clip_index(self->editor->session);
    st_subject subject = st_scenery_subject(st_scenery_of(self->editor));
    st_viewport_set_subject(self->viewport, &subject,
                            (what & (ST_TIME_CHANGED | ST_TRANSPORT_CHANGED)) || clip != self->clip);
    self->clip = clip;
    const st_understudy *understudy = st_preview_model(self->editor);
    if (fabs(log(subject.size / self->size)) > 0.4 || understudy != self->understudy) {
        st_viewport_frame(self->viewport, false);
    }
    self->size = subject.size;
    self->understudy = understudy;
}

static void draw_names(void *user, cairo_t *cairo, const st_lens *lens) {
    view *self = user;
    if (st_settings()->viewport.show_names) {
        st_skeleton skeleton = st_scenery_skeleton(st_scenery_of(self->editor));
        if (skeleton.puppet) {
            st_draw_bone_names(self->viewport, cairo, lens, &skeleton);
        }
    }
}

GtkWidget *st_clip_viewport_new(void *editor) {
    view *self = view_of(editor);
    st_changes *changes = self->editor->changes;
    GtkWidget *viewport =
        st_viewport_new(&(st_viewport_def){changes, st_scenery_fill, st_scenery_outline, st_scenery_of(editor)});
    g_object_set_data(G_OBJECT(viewport), "editor", editor);
    g_set_weak_pointer(&self->viewport, viewport);
    st_watch(changes,
             ST_POSE_CHANGED | ST_MODEL_CHANGED | ST_TIME_CHANGED | ST_TRANSPORT_CHANGED | ST_BONES_CHOSEN |
                 ST_MODE_CHANGED,
             show, self, G_OBJECT(viewport));
    show(self, 0);
    st_viewport_add_layer(viewport, &(st_layer){.draw = draw_names, .user = self});
    st_add_view_controls(viewport, editor);
    st_add_compass(viewport);
    return viewport;
}
