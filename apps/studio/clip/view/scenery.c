#include "clip/view/scenery.h"

#include "clip/view/course.h"
#include "clip/view/echoes.h"
#include "clip/view/preview_model.h"
#include "core/scalar.h"
#include "render/film/extent.h"

#define GROUND_SAMPLES 16

struct st_scenery {
    st_clip_editor *editor;
    GObject *watcher;
    /// By node: bits of st_bone_state.
    GByteArray *states;
    bool has_states;
    /// These are measured once for each clip, so that an edit does not move the ground.
    double size, ground_height;
    int32_t measured_clip;
    bool is_measured;
};

static void forget(void *user, unsigned what) {
    st_scenery *scenery = user;
    scenery->has_states = false;
    scenery->is_measured &= !(what & ST_MODEL_CHANGED);
}

static void *create(st_clip_editor *editor) {
    st_scenery *scenery = g_new(st_scenery, 1);
    *scenery = (st_scenery){editor, g_object_new(G_TYPE_OBJECT, NULL), .states = g_byte_array_new()};
    st_watch(editor->changes, ST_DOCUMENT_CHANGED | ST_MODEL_CHANGED | ST_BONES_CHOSEN, forget, scenery,
             scenery->watcher);
    return scenery;
}

static void destroy(gpointer data) {
    st_scenery *scenery = data;
    g_object_unref(scenery->watcher);
    g_byte_array_unref(scenery->states);
    g_free(scenery);
}

st_scenery *st_scenery_of(st_clip_editor *editor) {
    return st_clip_editor_part(editor, "scenery", create, destroy);
}

static void measure(st_scenery *scenery) {
    st_clip_editor *editor = scenery->editor;
    const st_physique *physique = st_character_physique(editor->character);
    const lb_doc_clip *clip = st_session_clip(editor->session);
    if (scenery->is_measured && scenery->measured_clip == st_session_clip_index(editor->session)) {
        return;
    }
    double lowest[GROUND_SAMPLES] = {0}, least = INFINITY;
    for (int i = 0; physique && i < GROUND_SAMPLES; i++) {
        const st_puppet *puppet = st_character_at(editor->character, clip ? clip->duration * i / GROUND_SAMPLES : 0);
        least = lb_min(least, st_measure_outline(physique, puppet, &lowest[i]));
    }
    // A clip may give the nodes their places, or quite another scale.
    double size = !physique ? 0 : least > 0 && fabs(log(physique->size / least)) > 1 ? least : physique->size;
    scenery->size = size > 0 && isfinite(size) ? size : 1;
    scenery->ground_height = physique ? lb_ground_height(lowest, GROUND_SAMPLES, physique->lowest, scenery->size) : 0;
    scenery->measured_clip = st_session_clip_index(editor->session);
    scenery->is_measured = true;
}

st_subject st_scenery_subject(st_scenery *scenery) {
    measure(scenery);
    st_character *character = scenery->editor->character;
    const st_physique *physique = st_character_physique(character);
    const st_understudy *understudy = st_preview_model(scenery->editor);
    return (st_subject){physique ? st_body_centre(physique, st_character_puppet(character)) : (lb_place){0},
                        lb_max(scenery->size, understudy ? st_understudy_size(understudy) : 0), scenery->ground_height};
}

static void list_states(st_scenery *scenery, const st_puppet *puppet) {
    st_choice *choice = scenery->editor->choice;
    uint8_t *states = g_byte_array_set_size(scenery->states, (guint)puppet->model->node_count)->data;
    int32_t active = st_active_bone(choice);
    for (int32_t node = 0; node < puppet->model->node_count; node++) {
        states[node] =
            (st_is_bone_chosen(choice, node) ? ST_BONE_IS_CHOSEN : 0) | (node == active ? ST_BONE_IS_ACTIVE : 0);
    }
    for (int32_t i = 0; puppet->clip && i < puppet->clip->track_count; i++) {
        const lb_track *track = &puppet->clip->tracks[i];
        int32_t node = lb_track_moves_node(track) ? lb_model_find_node(puppet->model, track->path) : LB_NONE;
        if (node != LB_NONE) {
            states[node] |= ST_BONE_IS_ANIMATED;
        }
    }
    scenery->has_states = true;
}

st_skeleton st_scenery_skeleton(st_scenery *scenery) {
    measure(scenery);
    const st_physique *physique = st_character_physique(scenery->editor->character);
    const st_puppet *puppet = st_character_puppet(scenery->editor->character);
    if (puppet && (!scenery->has_states || scenery->states->len != (guint)puppet->model->node_count)) {
        list_states(scenery, puppet);
    }
    return (st_skeleton){puppet, physique, scenery->states->data,
                         puppet ? st_body_centre(physique, puppet) : (lb_place){0}, scenery->size};
}

void st_scenery_fill(void *user, st_shot *shot) {
    st_scenery *scenery = user;
    st_skeleton skeleton = st_scenery_skeleton(scenery);
    if (!skeleton.puppet) {
        return;
    }
    st_clip_editor *editor = scenery->editor;
    const st_viewport_settings *settings = &st_settings()->viewport;
    if (settings->show_character) {
        st_shot_add_actor(shot, st_figure_at(editor, NULL))->has_grey_bones = settings->show_bones && settings->x_ray;
    }
    st_shot_add_skeleton(shot, &skeleton);
    if (settings->onion_skins) {
        st_add_onion_skins(shot, editor);
    }
    if (settings->trails) {
        st_add_trails(shot, editor, &skeleton);
    }
    const st_footwork *footwork = settings->root_path || settings->contacts ? st_course_of(editor) : NULL;
    const st_footing footing = {editor->transport.time, scenery->ground_height,
                                st_character_carried(editor->character)};
    if (footwork && settings->contacts) {
        st_shot_add_contacts(shot, footwork, &footing);
    }
    if (footwork && settings->root_path) {
        st_shot_add_root_path(shot, footwork, &footing);
    }
}

void st_scenery_outline(void *user, bool only_chosen, GArray *places) {
    st_skeleton skeleton = st_scenery_skeleton(user);
    if (!skeleton.puppet) {
        return;
    }
    for (int32_t node = 0; only_chosen && node < skeleton.puppet->model->node_count; node++) {
        int32_t parent = skeleton.physique->bones[node].parent;
        if ((skeleton.states[node] | (parent == LB_NONE ? 0 : skeleton.states[parent])) & ST_BONE_IS_CHOSEN) {
            lb_place place = st_puppet_position(skeleton.puppet, node);
            g_array_append_val(places, place);
        }
    }
    if (places->len == 0) {
        st_clip_editor *editor = ((st_scenery *)user)->editor;
        const st_understudy *understudy = st_preview_model(editor);
        st_add_outline(understudy ? st_understudy_physique(understudy) : skeleton.physique, st_figure_at(editor, NULL),
                       places);
    }
}
