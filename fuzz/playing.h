// Plays all that a pack's assets offer, for the targets that come by a pack in different ways.
#ifndef LB_FUZZ_PLAYING_H
#define LB_FUZZ_PLAYING_H

#include "limber/limber.h"
#include "runtime/pack/pack.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// More of anything would only slow the search.
#define MOST_USED 8

static const double steps[] = {0, 0.02, 0.3, 1, 7.7, 1e9};

static void insist(bool holds) {
    if (!holds) {
        abort();
    }
}

// Reads every byte, for the sanitizer to check.
static void touch(const void *items, size_t count, size_t size) {
    for (size_t i = 0; items && i < count * size; i++) {
        (void)((const volatile uint8_t *)items)[i];
    }
}

static void touch_text(const char *text) {
    touch(text, strlen(text), 1);
}

// Any state that playing reaches can be saved and restored.
static void save_and_restore(lb_animator *animator) {
    size_t capacity = lb_animator_snapshot_capacity(animator), size;
    void *bytes = malloc(capacity);
    uint64_t hash = lb_animator_hash(animator);
    insist(lb_animator_save(animator, bytes, capacity, &size) == LB_OK);
    insist(lb_animator_restore(animator, bytes, size, NULL) == LB_OK && lb_animator_hash(animator) == hash);
    free(bytes);
}

// The trace leads to the parameters, whose names only the graph knows.
static void satisfy_conditions(lb_animator *animator) {
    int32_t count;
    const lb_trace_entry *trace = lb_animator_trace(animator, &count);
    for (const lb_trace_entry *entry = trace; count > 0 && entry < trace + count; entry++) {
        double value = entry->threshold + (entry->value > entry->threshold ? -0.5 : 0.5);
        lb_animator_set_float(animator, entry->parameter, (float)fmax(fmin(value, 1e30), -1e30));
        lb_animator_set_int(animator, entry->parameter, (int32_t)fmax(fmin(entry->threshold, 1e9), -1e9));
        lb_animator_set_bool(animator, entry->parameter, entry->value == 0);
    }
}

static void add_rig(lb_animator *animator, lb_id asset) {
    lb_rig_def def = lb_default_rig_def();
    def.asset = asset;
    def.line_capacity = MOST_USED;
    lb_rig *rig;
    insist(lb_animator_add_rig(animator, &def, &rig, NULL) == LB_OK);
    const lb_target target = lb_target_at(0.3, 1, 0.5);
    for (int32_t i = 0; i < lb_rig_constraint_count(rig); i++) {
        lb_rig_set_target(rig, lb_rig_constraint_at(rig, i), 0, &target);
    }
}

static void touch_effect(const lb_effect *effect) {
    touch_text(effect->def->name);
    touch(effect->def->values, (size_t)effect->def->value_count, sizeof(lb_effect_value));
    touch(effect->def->changes, (size_t)effect->def->change_count, sizeof(lb_effect_change));
}

static void tell_effects(lb_effect_player *player, lb_pose *pose) {
    insist(lb_effect_player_update(player, lb_pose_to_model(pose), NULL) != LB_ERROR_ARGUMENT);
    int32_t count;
    for (const lb_effect_command *commands = lb_effect_player_commands(player, &count); count-- > 0;) {
        touch_effect(&commands[count].effect);
    }
}

static void query_manifest(const lb_manifest *manifest) {
    for (size_t i = 0; manifest && i < LB_COUNT_OF(steps); i++) {
        lb_effect effects[MOST_USED];
        int32_t count = lb_manifest_effects_at(manifest, steps[i], 1, (lb_effect_stage){0}, effects, MOST_USED);
        for (int32_t at = 0; at < count && at < MOST_USED; at++) {
            touch_effect(&effects[at]);
        }
    }
}

/// `asset` is played as whatever it is.
static void run_animator(const lb_library *library, const lb_packed_asset *asset, lb_pose *pose) {
    lb_layer_def upper = lb_default_layer_def();
    upper.mask = asset->kind == LB_SECTION_MASK ? asset->id : 0;
    upper.idle = upper.mask ? lb_library_default_clip(library) : 0;
    lb_animator_def def = lb_default_animator_def();
    def.graph = asset->kind == LB_SECTION_GRAPH ? asset->id : 0;
    def.layers = (const lb_layer_def *[]){&upper, &upper};
    def.layer_count = 2;
    def.root_mode = LB_ROOT_ENTITY;
    def.trace_capacity = MOST_USED;
    lb_animator *animator;
    if (lb_create_animator(library, &def, &animator, NULL) != LB_OK) {
        return;
    }
    if (asset->kind == LB_SECTION_RIG) {
        add_rig(animator, asset->id);
    }
    lb_effect_player_def hearing = lb_default_effect_player_def();
    hearing.registry = asset->kind == LB_SECTION_REGISTRY ? asset->id : 0;
    lb_effect_player *effects;
    insist(lb_animator_add_effects(animator, &hearing, &effects, NULL) == LB_OK);
    query_manifest(lb_library_manifest(library, asset->id));
    for (size_t i = 0; i < 2 * LB_COUNT_OF(steps); i++) {
        if (i % 4 == 0) {
            lb_animator_cross_fade(animator, asset->id, LB_OWN_FADE);
        }
        lb_animator_set_speed(animator, LB_ALL_LAYERS, i < LB_COUNT_OF(steps) ? 1 : -1.5f);
        insist(lb_animator_advance(animator, steps[i % LB_COUNT_OF(steps)]) != LB_ERROR_ARGUMENT);
        insist(lb_animator_pose(animator, pose) == LB_OK);
        touch_text(lb_library_name(library, lb_animator_layer(animator, 0).state));
        tell_effects(effects, pose);
        satisfy_conditions(animator);
        save_and_restore(animator);
    }
    lb_destroy_animator(animator);
}

static void run_library(const lb_pack *pack, lb_id overrides) {
    lb_library_def def = lb_default_library_def();
    def.packs = &pack;
    def.pack_count = 1;
    def.overrides = overrides;
    lb_library *library;
    lb_pose *pose = NULL;
    if (lb_create_library(&def, &library, NULL) == LB_OK && lb_library_skeleton(library)) {
        insist(lb_create_pose(lb_library_skeleton(library), NULL, &pose, NULL) == LB_OK);
        run_animator(library, &(lb_packed_asset){LB_SECTION_CLIP, .id = lb_library_default_clip(library)}, pose);
        for (int32_t i = 0; i < pack->asset_count && i < MOST_USED; i++) {
            run_animator(library, &pack->assets[i], pose);
        }
    }
    lb_destroy_pose(pose);
    lb_destroy_library(library);
}

static void run_property_clip(const lb_property_clip *clip) {
    lb_property_player *player;
    insist(lb_create_property_player(clip, NULL, &player, NULL) == LB_OK);
    float values[4];
    for (int32_t i = 0; i < lb_property_clip_count(clip) && i < MOST_USED; i++) {
        lb_property_player_bind(player, lb_property_clip_property(clip, i).name, values, 4, NULL);
    }
    lb_property_player_play(player);
    for (size_t i = 0; i < LB_COUNT_OF(steps); i++) {
        insist(lb_property_player_advance(player, steps[i]) != LB_ERROR_ARGUMENT);
        lb_property_player_apply(player);
    }
    lb_destroy_property_player(player);
}

static void take_scene_value(void *user, const lb_scene_value *value) {
    (void)user;
    touch_text(value->target_name);
}

static void run_sequencer(const lb_pack *pack) {
    lb_sequencer *sequencer;
    if (lb_create_sequencer(&pack, 1, NULL, &sequencer, NULL) != LB_OK) {
        return;
    }
    for (int32_t i = 0; i < pack->asset_count && i < MOST_USED; i++) {
        lb_sequencer_play(sequencer, pack->assets[i].id, LB_LOOP_AS_CLIP, NULL);
    }
    for (size_t i = 0; i < LB_COUNT_OF(steps); i++) {
        insist(lb_sequencer_advance(sequencer, steps[i]) != LB_ERROR_ARGUMENT);
        lb_sequencer_apply(sequencer, take_scene_value, NULL);
        int32_t count;
        for (const lb_cue *cues = lb_sequencer_cues(sequencer, &count); count-- > 0;) {
            touch_text(cues[count].name);
            touch_text(cues[count].target_name);
        }
    }
    lb_destroy_sequencer(sequencer);
}

static void run_retargeter(const lb_pack *pack) {
    lb_retargeter_def def = lb_default_retargeter_def();
    def.pack = pack;
    def.source = def.target = lb_pack_skeleton(pack);
    lb_retargeter *retargeter;
    lb_pose *source, *target;
    if (lb_create_retargeter(&def, &retargeter, NULL) != LB_OK) {
        return;
    }
    insist(lb_create_pose(def.source, NULL, &source, NULL) == LB_OK);
    insist(lb_create_pose(def.target, NULL, &target, NULL) == LB_OK);
    lb_retarget_state state = {0};
    for (int32_t i = 0; i < lb_pack_clip_count(pack) && i < MOST_USED; i++) {
        lb_pose_sample(source, lb_pack_clip(pack, i), 0.3 * i);
        insist(lb_retarget_next_pose(retargeter, &state, source, 0.3, NULL, target) == LB_OK);
        lb_retarget_place(retargeter, i, &(lb_transform){{1, 2, 3}, {0, 0, 0, 1}, {1, 1, 1}});
    }
    lb_destroy_pose(source);
    lb_destroy_pose(target);
    lb_destroy_retargeter(retargeter);
}

static void play_assets(const lb_pack *pack) {
    run_library(pack, 0);
    for (int32_t i = 0; i < pack->asset_count && i < MOST_USED; i++) {
        if (pack->assets[i].kind == LB_SECTION_OVERRIDES) {
            run_library(pack, pack->assets[i].id);
        }
    }
    for (int32_t i = 0; i < lb_pack_property_clip_count(pack) && i < MOST_USED; i++) {
        run_property_clip(lb_pack_property_clip(pack, i));
    }
    run_sequencer(pack);
    run_retargeter(pack);
}

#endif
