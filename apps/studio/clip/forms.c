#include "clip/forms.h"

#include "settings/settings.h"

lb_moment st_shown_moment(const st_clip_editor *editor, double seconds) {
    bool in_frames = st_settings()->timeline.time_format != ST_TIME_SECONDS;
    return (lb_moment){in_frames ? seconds * editor->transport.frame_rate : seconds, in_frames};
}

double st_moment_seconds(const st_clip_editor *editor, lb_moment moment) {
    return lb_moment_seconds(moment, editor->transport.frame_rate);
}

char **st_bone_names(void *editor) {
    const lb_model *model = st_session_document(((st_clip_editor *)editor)->session)->model;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int32_t i = 0; i < model->node_count; i++) {
        const lb_node *node = &model->nodes[i];
        g_strv_builder_add(names,
                           node->name[0] && lb_model_find_node(model, node->name) == i ? node->name : node->path);
    }
    return g_strv_builder_end(names);
}

// The editor may be gone by now.
static void show_again_if_refused(void *unused, bool is_applied) {
    (void)unused;
    if (!is_applied) {
        st_announce_everywhere(ST_MODE_CHANGED);
    }
}

void st_apply_from_form(st_clip_editor *editor, st_edit *edit) {
    st_edit_then(edit, show_again_if_refused, NULL);
    st_session_apply(editor->session, edit);
}
