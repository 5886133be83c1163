#include "scene/sequences.h"

#include "core/scalar.h"
#include "runtime/playback/linker.h"
#include "runtime/sequencer/sequence.h"
#include "scene/objects.h"

#include <stdio.h>
#include <string.h>

#define MOST_CUES 256
#define CUED_NAME_CAPACITY 256

typedef struct track_visit {
    const lb_packed_asset *asset;
    const lb_sequence *sequence;
    const lb_sequence_track *track;
    const lb_sequence_key *keys;
} track_visit;

typedef bool track_visitor(const void *user, const track_visit *visit, lb_error *error);

static bool visit_pack_tracks(const lb_pack *pack, track_visitor *visitor, const void *user, lb_error *error) {
    for (int32_t i = 0; i < pack->asset_count; i++) {
        if (!lb_is_sequence_section(pack->assets[i].kind)) {
            continue;
        }
        track_visit visit = {.asset = &pack->assets[i], .sequence = pack->assets[i].head};
        const lb_sequence_track *tracks = lb_sequence_array(visit.sequence, visit.sequence->tracks);
        for (uint32_t k = 0; k < visit.sequence->tracks.count; k++) {
            visit.track = &tracks[k];
            visit.keys = lb_sequence_array(visit.sequence, tracks[k].keys);
            if (!visitor(user, &visit, error)) {
                return lb_fail_in(error, "%s \"%.200s\": /tracks/%u", lb_section_name(visit.asset->kind),
                                  visit.asset->name, k);
            }
        }
    }
    return true;
}

static bool visit_tracks(const lb_cast *cast, track_visitor *visitor, const void *user, lb_error *error) {
    bool succeeded = true;
    for (int32_t i = 0; succeeded && i < cast->sequences.count; i++) {
        succeeded = visit_pack_tracks(cast->sequences.items[i], visitor, user, error);
    }
    return succeeded;
}

static void name_cued_action(const char *clip, bool loops, char name[CUED_NAME_CAPACITY]) {
    snprintf(name, CUED_NAME_CAPACITY, "%.240s (%s)", clip, loops ? "looping" : "once");
}

typedef struct action_list {
    lb_arena *arena;
    lb_name_map *listed;
    lb_library_def *def;
} action_list;

static bool define_action(const action_list *list, const char *clip, bool loops, lb_error *error) {
    char name[CUED_NAME_CAPACITY];
    name_cued_action(clip, loops, name);
    if (lb_name_map_find(list->listed, name) != LB_NONE) {
        return true;
    }
    lb_action_def action = lb_default_action_def();
    action.name = lb_arena_string(list->arena, name, error);
    action.clip = lb_id_of(clip);
    action.loop = loops ? LB_LOOP_REPEAT : LB_LOOP_ONCE;
    int32_t *slot = action.name ? lb_name_map_slot(list->listed, action.name, error) : NULL;
    const lb_action_def *copy = slot ? lb_arena_copy(list->arena, &action, 1, sizeof action, error) : NULL;
    const lb_action_def **actions = copy ? lb_arena_grow(list->arena, (void *)list->def->actions,
                                                         (size_t)list->def->action_count, sizeof(void *), error)
                                         : NULL;
    if (actions) {
        *slot = list->def->action_count++;
        actions[*slot] = copy;
        list->def->actions = actions;
    }
    return actions != NULL;
}

// An action asset keeps its own looping.
static bool define_actions(const void *user, const track_visit *visit, lb_error *error) {
    const action_list *list = user;
    for (uint32_t i = 0; visit->track->kind == LB_SCENE_SKELETAL && i < visit->track->keys.count; i++) {
        const lb_sequence_key *key = &visit->keys[i];
        const char *name = lb_sequence_text(visit->sequence, key->name);
        const lb_clip *clip = NULL;
        bool has_action = false;
        for (int32_t k = 0; k < list->def->pack_count; k++) {
            clip = clip ? clip : lb_pack_find_clip(list->def->packs[k], name);
            has_action |= lb_pack_find_asset(list->def->packs[k], LB_SECTION_ACTION, key->subject) != NULL;
        }
        if (clip && lb_clip_is_looping(clip) != (key->loop != 0) && !has_action &&
            !define_action(list, name, key->loop, error)) {
            return false;
        }
    }
    return true;
}

bool lb_define_cued_actions(const lb_cast *cast, lb_arena *arena, lb_library_def *def, lb_error *error) {
    return visit_tracks(cast, define_actions, &(action_list){arena, &(lb_name_map){.arena = arena}, def}, error);
}

bool lb_check_action_name(const lb_library *library, const char *owner, const char *name, lb_error *error) {
    if (lb_library_action(library, lb_id_of(name))) {
        return true;
    }
    lb_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < library->entry_count; i++) {
        if (library->entries[i].asset.kind == LB_SECTION_ACTION) {
            lb_suggestion_offer(&suggestion, library->entries[i].asset.name);
        }
    }
    return lb_fail_unknown(&suggestion, owner, "action or clip", error);
}

static bool check_target(const void *user, const track_visit *visit, lb_error *error) {
    const lb_cast *cast = user;
    const char *target = lb_sequence_text(visit->sequence, visit->track->target_name);
    bool is_skeletal = visit->track->kind == LB_SCENE_SKELETAL;
    int32_t index = LB_NONE;
    if ((is_skeletal || visit->track->kind <= LB_SCENE_ENABLED) && !lb_cast_find(cast, target, &index, error)) {
        return false;
    }
    if (is_skeletal && !cast->kits[index].library) {
        return lb_fail(error, LB_ERROR_INVALID, "\"%.200s\" is a prop, and plays no skeletal clips", target);
    }
    for (uint32_t i = 0; is_skeletal && i < visit->track->keys.count; i++) {
        if (!lb_check_action_name(cast->kits[index].library, target,
                                  lb_sequence_text(visit->sequence, visit->keys[i].name), error)) {
            return false;
        }
    }
    return true;
}

bool lb_check_sequence_targets(const lb_cast *cast, lb_error *error) {
    return visit_tracks(cast, check_target, cast, error);
}

bool lb_has_sequence(const lb_cast *cast, lb_suggestion *suggestion) {
    for (int32_t i = 0; i < cast->sequences.count; i++) {
        if (lb_pack_holds(cast->sequences.items[i], "scene_clip", suggestion) ||
            lb_pack_holds(cast->sequences.items[i], "cutscene", suggestion)) {
            return true;
        }
    }
    return false;
}

static void destroy_sequencer(void *sequencer) {
    lb_destroy_sequencer(sequencer);
}

bool lb_start_sequences(lb_host *host, lb_error *error) {
    lb_sequencer_def def = lb_default_sequencer_def();
    def.allocator = *lb_arena_allocator(host->arena);
    def.cue_capacity = MOST_CUES;
    const lb_pack_list *packs = &host->cast->sequences;
    return packs->count == 0 ||
           (lb_create_sequencer(packs->items, packs->count, &def, &host->sequencer, error) == LB_OK &&
            lb_arena_defer(host->arena, destroy_sequencer, host->sequencer, error));
}

static lb_object *object_named(const lb_host *host, const char *name) {
    int32_t index = lb_name_map_find(&host->cast->indices, name);
    return index != LB_NONE ? &host->objects[index] : NULL;
}

static void play_cues(lb_host *host, bool is_late, double start) {
    int32_t count = 0;
    const lb_cue *cues = host->sequencer ? lb_sequencer_cues(host->sequencer, &count) : NULL;
    for (int32_t i = 0; i < count; i++) {
        const lb_cue *cue = &cues[i];
        if ((cue->offset > 0) != is_late) {
            continue;
        }
        double time = is_late ? lb_min(start + cue->offset, lb_host_time(host)) : start;
        lb_happening happening = {LB_HAPPENING_CUE, time, object_named(host, cue->target_name), .cue = *cue};
        if (cue->kind == LB_CUE_SKELETAL && happening.object) {
            char name[CUED_NAME_CAPACITY];
            name_cued_action(cue->name, cue->loop, name);
            happening.is_refused = lb_animator_play(happening.object->animator, lb_id_of(name)) != LB_OK &&
                                   lb_animator_play(happening.object->animator, cue->subject) != LB_OK;
        }
        lb_host_report(host, happening);
    }
}

void lb_advance_sequences(lb_host *host) {
    if (host->sequencer && lb_sequencer_advance(host->sequencer, 1 / host->tick_rate) == LB_ERROR_LIMIT) {
        lb_host_report(host, (lb_happening){.kind = LB_HAPPENING_LOSS, .time = lb_host_time(host), .lost = "cues"});
    }
    play_cues(host, false, lb_host_time(host));
}

void lb_play_late_cues(lb_host *host) {
    play_cues(host, true, (double)(host->tick - 1) / host->tick_rate);
}

static void write_value(void *host, const lb_scene_value *value) {
    lb_object *object = value->channel <= LB_SCENE_ENABLED ? object_named(host, value->target_name) : NULL;
    if (!object) {
        return;
    }
    const float *numbers = value->values;
    lb_placement placement = object->now.placement;
    if (value->channel == LB_SCENE_POSITION) {
        lb_place_object(object, (lb_placement){{numbers[0], numbers[1], numbers[2]}, placement.rotation});
    } else if (value->channel == LB_SCENE_ROTATION) {
        lb_place_object(object, (lb_placement){placement.position, lb_scene_rotation(value)});
    } else if (value->channel == LB_SCENE_SCALE) {
        object->now.scale = (lb_vec3){numbers[0], numbers[1], numbers[2]};
    } else {
        object->now.is_shown = numbers[0] != 0;
    }
}

void lb_apply_sequences(lb_host *host) {
    if (host->sequencer) {
        lb_sequencer_apply(host->sequencer, write_value, host);
    }
}
