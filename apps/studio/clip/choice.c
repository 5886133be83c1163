// Chosen bones, curves and events, and how they follow the document.
#include "clip/choice_inside.h"
#include "session/history.h"

#include <string.h>

static guint hash_track(gconstpointer data) {
    const st_track_choice *track = data;
    return 31 * g_str_hash(track->path) + g_str_hash(track->property);
}

static gboolean is_same_track(gconstpointer a, gconstpointer b) {
    const st_track_choice *one = a, *other = b;
    return strcmp(one->path, other->path) == 0 && strcmp(one->property, other->property) == 0;
}

static void free_track(gpointer data) {
    st_track_choice *track = data;
    for (int c = 0; c < 4; c++) {
        g_clear_pointer(&track->spans[c], g_array_unref);
    }
    g_free(track->path);
    g_free(track->property);
    g_free(track);
}

static void keep_clip(const lb_doc_clip **place, const lb_doc_clip *clip) {
    if (clip) {
        lb_arena_retain(clip->arena);
    }
    lb_arena_release(*place ? (*place)->arena : NULL);
    *place = clip;
}

st_choice *st_choice_new(st_session *session) {
    st_choice *choice = g_new(st_choice, 1);
    *choice = (st_choice){.session = session,
                          .state = st_history_state(session),
                          .active_bone = LB_NONE,
                          .event = LB_NONE,
                          .tracks = g_hash_table_new_full(hash_track, is_same_track, free_track, NULL)};
    st_choice_follow(choice);
    return choice;
}

void st_choice_free(st_choice *choice) {
    st_choice_forget_states(choice);
    lb_arena_release(choice->model->arena);
    keep_clip(&choice->clip, NULL);
    keep_clip(&choice->stored_clip, NULL);
    keep_clip(&choice->earlier_clip, NULL);
    g_clear_pointer(&choice->listed, g_array_unref);
    g_hash_table_unref(choice->tracks);
    g_free(choice->by_track);
    g_free(choice->turns);
    g_free(choice->search);
    g_free(choice);
}

static void announce(st_choice *choice, unsigned what) {
    if (what & ST_BONES_CHOSEN && choice->is_by_bones) {
        g_clear_pointer(&choice->listed, g_array_unref);
        what |= ST_CURVES_CHOSEN;
    }
    st_announce(st_session_changes(choice->session), what);
}

static void find_active_bone(st_choice *choice) {
    uint64_t latest = 0;
    choice->active_bone = LB_NONE;
    for (int32_t node = 0; node < choice->model->node_count; node++) {
        if (choice->turns[node] > latest) {
            latest = choice->turns[node];
            choice->active_bone = node;
        }
    }
}

// A bone that is not found by its name was renamed, if the model has as many nodes as before.
static void follow_bones(st_choice *choice, const lb_model *model) {
    const lb_model *old = choice->model;
    uint64_t *turns = g_new0(uint64_t, (size_t)model->node_count + 1);
    for (int32_t node = 0; old && node < old->node_count; node++) {
        int32_t found = choice->turns[node] ? lb_model_find_node(model, old->nodes[node].path) : LB_NONE;
        found = found == LB_NONE && choice->turns[node] && old->node_count == model->node_count ? node : found;
        if (found != LB_NONE) {
            turns[found] = choice->turns[node];
        }
    }
    g_free(choice->turns);
    choice->turns = turns;
    choice->model = model;
    lb_arena_retain(model->arena);
    lb_arena_release(old ? old->arena : NULL);
    find_active_bone(choice);
}

static int32_t find_event(const lb_doc_clip *clip, const lb_doc_event *event, int32_t likely) {
    for (int32_t i = 0; i < clip->event_count; i++) {
        int32_t index = (likely + i) % clip->event_count;
        if (clip->events[index].time == event->time && lb_table_equal(&lb_event_table, &clip->events[index], event)) {
            return index;
        }
    }
    return LB_NONE;
}

// An event that is gone while the count stays was changed, and is the new one: that of its name, if there are several.
static int32_t follow_event(const lb_doc_clip *old, int32_t chosen, const lb_doc_clip *clip) {
    int32_t found = find_event(clip, &old->events[chosen], chosen);
    if (found != LB_NONE || clip->event_count != old->event_count) {
        return found;
    }
    for (int32_t i = 0; i < clip->event_count; i++) {
        int32_t index = (chosen + i) % clip->event_count;
        if (find_event(old, &clip->events[index], index) == LB_NONE) {
            if (strcmp(clip->events[index].name, old->events[chosen].name) == 0) {
                return index;
            }
            found = found == LB_NONE ? index : found;
        }
    }
    return found;
}

static st_track_choice *look_up(const st_choice *choice, const lb_track *track) {
    const st_track_choice names = {.path = (char *)track->path, .property = (char *)track->property};
    return g_hash_table_size(choice->tracks) > 0 ? g_hash_table_lookup(choice->tracks, &names) : NULL;
}

static void follow_tracks(st_choice *choice) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, choice->tracks);
    for (gpointer data; g_hash_table_iter_next(&iterator, &data, NULL);) {
        st_track_choice *entry = data;
        entry->shown = entry->stored = NULL;
    }
    int32_t count = choice->clip ? choice->clip->track_count : 0;
    choice->by_track = g_renew(st_track_choice *, choice->by_track, (size_t)count + 1);
    for (int32_t t = 0; t < count; t++) {
        choice->by_track[t] = look_up(choice, &choice->clip->tracks[t]);
        if (choice->by_track[t]) {
            choice->by_track[t]->shown = &choice->clip->tracks[t];
        }
    }
    for (int32_t t = 0; choice->stored_clip && t < choice->stored_clip->track_count; t++) {
        st_track_choice *entry = look_up(choice, &choice->stored_clip->tracks[t]);
        if (entry) {
            entry->stored = &choice->stored_clip->tracks[t];
        }
    }
}

static int32_t index_of_clip(const lb_document *document, const lb_doc_clip *clip) {
    int32_t index = 0;
    while (index < document->clip_count && document->clips[index] != clip) {
        index++;
    }
    return index;
}

void st_choice_follow(st_choice *choice) {
    const st_session *session = choice->session;
    if (choice->revision == st_session_revision(session)) {
        return;
    }
    choice->revision = st_session_revision(session);
    if (st_session_shown(session)->model != choice->model) {
        follow_bones(choice, st_session_shown(session)->model);
    }
    const lb_doc_clip *old = choice->clip, *clip = st_session_clip(session);
    if (choice->state != st_history_state(session)) {
        keep_clip(&choice->earlier_clip, choice->stored_clip);
    }
    keep_clip(&choice->stored_clip, st_session_document_clip(session));
    int32_t index = index_of_clip(st_session_document(session), choice->stored_clip);
    if (!clip || !old || index != choice->stored_index) {
        st_choice_forget_keys(choice);
        st_choice_forget_states(choice);
        choice->event = LB_NONE;
    } else {
        st_choice_move_keys_to(choice, st_history_state(session));
        choice->event = choice->event == LB_NONE ? LB_NONE : follow_event(old, choice->event, clip);
    }
    choice->state = st_history_state(session);
    choice->stored_index = index;
    keep_clip(&choice->clip, clip);
    follow_tracks(choice);
    g_clear_pointer(&choice->listed, g_array_unref);
}

void st_choose_bone(st_choice *choice, int32_t node, bool is_chosen) {
    st_choice_follow(choice);
    if (node < 0 || node >= choice->model->node_count) {
        return;
    }
    choice->turns[node] = is_chosen ? ++choice->last_turn : 0;
    if (is_chosen) {
        choice->active_bone = node;
    } else if (node == choice->active_bone) {
        find_active_bone(choice);
    }
    announce(choice, ST_BONES_CHOSEN);
}

bool st_is_bone_chosen(st_choice *choice, int32_t node) {
    st_choice_follow(choice);
    return node >= 0 && node < choice->model->node_count && choice->turns[node] != 0;
}

int32_t st_active_bone(st_choice *choice) {
    st_choice_follow(choice);
    return choice->active_bone;
}

void st_clear_bones(st_choice *choice) {
    if (st_active_bone(choice) != LB_NONE) {
        memset(choice->turns, 0, (size_t)choice->model->node_count * sizeof *choice->turns);
        choice->active_bone = LB_NONE;
        announce(choice, ST_BONES_CHOSEN);
    }
}

const lb_track *st_same_track(const lb_doc_clip *clip, const lb_track *track, int32_t likely) {
    for (int32_t i = 0; clip && i < clip->track_count; i++) {
        const lb_track *other = &clip->tracks[(likely + i) % clip->track_count];
        if (strcmp(other->path, track->path) == 0 && strcmp(other->property, track->property) == 0) {
            return other;
        }
    }
    return NULL;
}

st_track_choice *st_track_choice_of(st_choice *choice, st_curve curve, bool makes) {
    st_choice_follow(choice);
    if (!choice->clip || curve.track < 0 || curve.track >= choice->clip->track_count || curve.component < 0 ||
        curve.component >= choice->clip->tracks[curve.track].curve_count) {
        return NULL;
    }
    if (makes && !choice->by_track[curve.track]) {
        const lb_track *track = &choice->clip->tracks[curve.track];
        const st_track_choice entry = {g_strdup(track->path), g_strdup(track->property), .shown = track,
                                       .stored = st_same_track(choice->stored_clip, track, curve.track)};
        choice->by_track[curve.track] = g_memdup2(&entry, sizeof entry);
        g_hash_table_add(choice->tracks, choice->by_track[curve.track]);
    }
    return choice->by_track[curve.track];
}

static unsigned bits_of(const lb_track *track, int32_t component) {
    return track->type == LB_TRACK_QUATERNION ? 15u : 1u << component;
}

void st_choose_curve(st_choice *choice, st_curve curve, bool is_chosen) {
    st_track_choice *entry = st_track_choice_of(choice, curve, is_chosen);
    if (entry) {
        unsigned bits = bits_of(entry->shown, curve.component);
        entry->components = is_chosen ? entry->components | bits : entry->components & ~bits;
        announce(choice, ST_CURVES_CHOSEN);
    }
}

bool st_is_curve_chosen(st_choice *choice, st_curve curve) {
    const st_track_choice *entry = st_track_choice_of(choice, curve, false);
    return entry && entry->components & bits_of(entry->shown, curve.component);
}

int32_t st_chosen_curve_count(st_choice *choice) {
    st_choice_follow(choice);
    int32_t count = 0;
    for (int32_t t = 0; choice->clip && t < choice->clip->track_count; t++) {
        for (int32_t c = 0; choice->by_track[t] && c < 4; c++) {
            count += st_is_curve_chosen(choice, (st_curve){t, c});
        }
    }
    return count;
}

void st_clear_curves(st_choice *choice) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, choice->tracks);
    for (gpointer entry; g_hash_table_iter_next(&iterator, &entry, NULL);) {
        ((st_track_choice *)entry)->components = 0;
    }
    announce(choice, ST_CURVES_CHOSEN);
}

void st_choose_event(st_choice *choice, int32_t event) {
    st_choice_follow(choice);
    choice->event = choice->clip && event >= 0 && event < choice->clip->event_count ? event : LB_NONE;
    announce(choice, ST_EVENT_CHOSEN);
}

int32_t st_chosen_event(st_choice *choice) {
    st_choice_follow(choice);
    return choice->event;
}
