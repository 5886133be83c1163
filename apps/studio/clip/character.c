#include "clip/character.h"

#include "base/messages.h"

#include <math.h>

struct st_character {
    st_session *session;
    const st_transport *transport;
    /// What it was last made from. `kept` keeps them alive, so that nothing else takes their addresses.
    const lb_model *model;
    const lb_doc_clip *clip;
    lb_arena *kept[2];
    st_puppet *puppet;
    st_physique *physique;
    /// From nodes to transforms.
    GHashTable *held;
    /// Its end ends the watch.
    GObject *watcher;
    double time;
    int64_t cycles;
    lb_interval loop;
    lb_root_step carried;
    bool is_posed;
};

static void keep(lb_arena **slot, lb_arena *arena) {
    lb_arena *before = *slot;
    *slot = arena ? lb_arena_retain(arena) : NULL;
    lb_arena_release(before);
}

static void take_model(st_character *character, const lb_model *model) {
    character->model = model;
    character->clip = NULL;
    keep(&character->kept[0], model->arena);
    g_clear_pointer(&character->puppet, st_puppet_free);
    g_clear_pointer(&character->physique, st_physique_free);
    if (model->node_count == 0) {
        return;
    }
    lb_error error;
    character->puppet = st_puppet_new(model, &error);
    character->physique = character->puppet ? st_physique_new(character->puppet, &error) : NULL;
    if (!character->physique) {
        g_clear_pointer(&character->puppet, st_puppet_free);
        st_complain("The character cannot be posed", &error);
    }
}

static void take_clip(st_character *character, const lb_doc_clip *clip) {
    character->clip = clip;
    keep(&character->kept[1], clip ? clip->arena : NULL);
    lb_error error;
    if (character->puppet && !st_puppet_set_clip(character->puppet, clip, &error)) {
        st_complain("The clip cannot be played", &error);
    }
}

static lb_root_step then(lb_root_step outer, lb_root_step inner) {
    lb_place place = st_step_place(outer, (lb_place){inner.x, inner.y, inner.z});
    return (lb_root_step){place.x, place.y, place.z, outer.yaw + inner.yaw};
}

// What takes the loop's start to its end: the clip's root motion, or with none the way of the hips over the ground.
static lb_root_step measure_cycle(st_character *character) {
    st_puppet *puppet = character->puppet;
    bool has_root_motion = lb_root_motion_is_on(&puppet->clip->settings.root_motion);
    const double times[] = {character->loop.start, character->loop.end};
    lb_place ends[2];
    for (int i = 0; i < 2; i++) {
        st_puppet_sample(puppet, times[i]);
        st_puppet_place(puppet, (lb_root_step){0});
        ends[i] = has_root_motion ? puppet->travel : st_body_centre(character->physique, puppet);
        ends[i].y = has_root_motion ? ends[i].y : 0;
    }
    double yaw = lb_clip_heading(puppet->playable, times[1]) - lb_clip_heading(puppet->playable, times[0]);
    lb_place step = lb_place_add(ends[1], st_step_place((lb_root_step){.yaw = yaw}, ends[0]), -1);
    return (lb_root_step){step.x, step.y, step.z, yaw};
}

static lb_root_step measure_cycles(st_character *character) {
    lb_root_step whole = {0};
    if (character->cycles <= 0 || !character->puppet || !character->puppet->playable) {
        return whole;
    }
    lb_root_step step = measure_cycle(character);
    // Handles take the model's axes for the world's, so a character at rest is never left turned.
    if (step.yaw != 0 && !character->transport->is_playing) {
        return whole;
    }
    for (int64_t count = character->cycles; count > 0; count /= 2) {
        whole = count % 2 ? then(whole, step) : whole;
        step = then(step, step);
    }
    return whole;
}

// Changes are announced later than they happen, so every call looks for itself.
static void catch_up(st_character *character) {
    const st_transport *transport = character->transport;
    const lb_model *model = st_session_shown(character->session)->model;
    const lb_doc_clip *clip = st_session_clip(character->session);
    int64_t cycles = transport->resets_root ? 0 : transport->cycles;
    bool is_edited = model != character->model || clip != character->clip;
    if (model != character->model) {
        take_model(character, model);
    }
    if (clip != character->clip) {
        take_clip(character, clip);
    }
    if (is_edited || transport->time != character->time || cycles != character->cycles) {
        g_hash_table_remove_all(character->held);
        character->time = transport->time;
        character->cycles = cycles;
        character->loop = transport->loop;
        character->carried = measure_cycles(character);
        character->is_posed = false;
    }
}

const st_puppet *st_character_puppet(st_character *character) {
    catch_up(character);
    if (character->puppet && !character->is_posed) {
        st_puppet_sample(character->puppet, fmin(character->time, character->clip ? character->clip->duration : 0));
        GHashTableIter holds;
        g_hash_table_iter_init(&holds, character->held);
        for (gpointer node, local; g_hash_table_iter_next(&holds, &node, &local);) {
            st_puppet_set_local(character->puppet, GPOINTER_TO_INT(node), *(lb_transform *)local);
        }
        st_puppet_place(character->puppet, character->carried);
        character->is_posed = true;
    }
    return character->puppet;
}

const st_puppet *st_character_at(st_character *character, double time) {
    catch_up(character);
    if (character->puppet) {
        st_puppet_sample(character->puppet, time);
        st_puppet_place(character->puppet, character->carried);
        character->is_posed = false;
    }
    return character->puppet;
}

static void pass_on(void *user, unsigned what) {
    st_character *character = user;
    catch_up(character);
    if (what & ST_TRANSPORT_CHANGED) {
        character->carried = measure_cycles(character);
        character->is_posed = false;
    }
    st_announce(st_session_changes(character->session), ST_POSE_CHANGED);
}

st_character *st_character_new(st_session *session, const st_transport *transport) {
    st_character *character = g_new(st_character, 1);
    *character = (st_character){session, transport, .held = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                .watcher = g_object_new(G_TYPE_OBJECT, NULL)};
    st_watch(st_session_changes(session), ST_DOCUMENT_CHANGED | ST_TIME_CHANGED | ST_TRANSPORT_CHANGED, pass_on,
             character, character->watcher);
    return character;
}

void st_character_free(st_character *character) {
    g_object_unref(character->watcher);
    g_hash_table_unref(character->held);
    st_physique_free(character->physique);
    st_puppet_free(character->puppet);
    lb_arena_release(character->kept[0]);
    lb_arena_release(character->kept[1]);
    g_free(character);
}

static bool has_node(const st_puppet *puppet, int32_t node) {
    return puppet && node >= 0 && node < puppet->model->node_count;
}

static gpointer key_of(int32_t node) {
    return GINT_TO_POINTER(node); // NOLINT(performance-no-int-to-ptr)
}

lb_transform st_character_local(st_character *character, int32_t node) {
    const st_puppet *puppet = st_character_puppet(character);
    const lb_transform *held = g_hash_table_lookup(character->held, key_of(node));
    return held ? *held : has_node(puppet, node) ? st_puppet_local(puppet, node) : LB_TRANSFORM_IDENTITY;
}

lb_matrix st_character_world(st_character *character, int32_t node) {
    const st_puppet *puppet = st_character_puppet(character);
    return has_node(puppet, node) ? *st_puppet_matrix(puppet, node) : LB_MATRIX_IDENTITY;
}

lb_place st_character_origin(st_character *character) {
    const st_puppet *puppet = st_character_puppet(character);
    return puppet ? puppet->origin : (lb_place){0};
}

lb_root_step st_character_carried(st_character *character) {
    catch_up(character);
    return character->carried;
}

const st_physique *st_character_physique(st_character *character) {
    catch_up(character);
    return character->physique;
}

void st_character_hold(st_character *character, int32_t node, lb_transform local) {
    catch_up(character);
    if (has_node(character->puppet, node) && lb_transform_is_finite(&local)) {
        g_hash_table_insert(character->held, key_of(node), g_memdup2(&local, sizeof local));
        character->is_posed = false;
        st_announce(st_session_changes(character->session), ST_POSE_CHANGED);
    }
}

bool st_character_is_held(const st_character *character, int32_t node) {
    return character->time == character->transport->time && character->clip == st_session_clip(character->session) &&
           g_hash_table_contains(character->held, key_of(node));
}

void st_character_let_go(st_character *character) {
    if (g_hash_table_size(character->held) > 0) {
        g_hash_table_remove_all(character->held);
        character->is_posed = false;
        st_announce(st_session_changes(character->session), ST_POSE_CHANGED);
    }
}
