// A library's masks and actions.
#include "runtime/playback/linker.h"

#include "core/definition.h"
#include "core/scalar.h"
#include "limber/animator.h"
#include "runtime/effects/manifest.h"
#include "runtime/pack/section.h"
#include "runtime/pose/skeleton.h"

/// The share of its clip that an automatic fade takes.
#define AUTOMATIC_SHARE 0.1

static void destroy_mask(void *mask) {
    lb_destroy_mask(mask);
}

const void *lb_link_mask(lb_linker *linker, const lb_packed_asset *asset) {
    const lb_stored_mask *stored = asset->head;
    const lb_skeleton *skeleton = linker->library->skeleton;
    if (!skeleton || stored->joints.count != (uint32_t)skeleton->shape.joint_count ||
        stored->curves.count != (uint32_t)skeleton->shape.curve_count) {
        lb_error_set(linker->error, LB_ERROR_INVALID, "it was packed for another skeleton");
        return NULL;
    }
    lb_mask *mask;
    if (lb_create_mask(skeleton, 0, lb_arena_allocator(linker->arena), &mask, linker->error) != LB_OK ||
        !lb_arena_defer(linker->arena, destroy_mask, mask, linker->error)) {
        return NULL;
    }
    lb_read_stored_mask(asset, mask);
    return mask;
}

void lb_init_action_def(lb_action_def *def, uint32_t size) {
    const lb_action_def defaults = {.speed = 1, .fade_in = LB_AUTOMATIC_FADE, .fade_out = LB_AUTOMATIC_FADE};
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

static bool check_numbers(const lb_action_def *def, lb_error *error) {
    if (def->layer < 0 || def->layer >= LB_MAX_LAYERS) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "its layer must be from 0 to %d", LB_MAX_LAYERS - 1);
    }
    if (!lb_is_within(def->speed, -LB_HIGHEST_SPEED, LB_HIGHEST_SPEED)) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "its speed must be within %d either way", LB_HIGHEST_SPEED);
    }
    if (!lb_is_within(def->start_time, 0, LB_LATEST_START)) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "its start time must be from 0 to %d seconds", LB_LATEST_START);
    }
    if (!lb_is_action_fade(def->fade_in) || !lb_is_action_fade(def->fade_out)) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "its fades must be automatic, or from 0 to %d seconds",
                       LB_LONGEST_FADE);
    }
    return (unsigned)def->loop <= LB_LOOP_PING_PONG || lb_fail(error, LB_ERROR_ARGUMENT, "its loop is no lb_loop");
}

static bool check_found(const lb_linker *linker, lb_section_kind kind, lb_id id, bool is_needed) {
    return lb_library_find(linker->library, kind, id) || (!id && !is_needed) ||
           lb_fail(linker->error, LB_ERROR_ARGUMENT, "none of the packs has a %s with the id %08x",
                   lb_section_name(kind), id);
}

static float fade_of(float fade, const lb_clip *clip) {
    return fade == LB_AUTOMATIC_FADE ? (float)lb_min(AUTOMATIC_SHARE * clip->duration, LB_LONGEST_FADE) : fade;
}

static bool link_manifest(const lb_linker *linker, const lb_action_def *def, lb_pose_node *node) {
    const lb_skeleton *skeleton = linker->library->skeleton;
    node->manifest = def->own_manifest ? def->own_manifest : lb_library_manifest(linker->library, def->manifest);
    return def->own_manifest ? lb_same_skeleton(def->own_manifest->skeleton, skeleton) ||
                                   lb_fail(linker->error, LB_ERROR_ARGUMENT, "its manifest is for another skeleton")
                             : check_found(linker, LB_SECTION_MANIFEST, def->manifest, false);
}

const lb_action *lb_link_defined_action(lb_linker *linker, lb_id id, const lb_action_def *def) {
    if (!check_numbers(def, linker->error) || !check_found(linker, LB_SECTION_CLIP, def->clip, true) ||
        !check_found(linker, LB_SECTION_CLIP, def->stretch, false) ||
        !check_found(linker, LB_SECTION_MASK, def->mask, false) ||
        !check_found(linker, LB_SECTION_MOTION, def->motion, false) || (def->mirrored && !lb_link_mirror(linker))) {
        return NULL;
    }
    lb_pose_node *node = LB_NEW(linker->arena, lb_pose_node, 1, linker->error);
    lb_action *action = node ? LB_NEW(linker->arena, lb_action, 1, linker->error) : NULL;
    if (!action) {
        return NULL;
    }
    const lb_library *library = linker->library;
    const lb_clip *clip = lb_library_clip(library, def->clip);
    *node = (lb_pose_node){.kind = LB_NODE_CLIP,
                           .parameters = {LB_NONE, LB_NONE},
                           .rate = 1,
                           .mirrored = def->mirrored,
                           .clip_id = def->clip,
                           .clip = clip};
    lb_loop own_loop = clip->looping ? LB_LOOP_REPEAT : LB_LOOP_ONCE;
    *action = (lb_action){.playable = {.id = id,
                                       .loop = def->loop == LB_LOOP_AS_CLIP ? own_loop : def->loop,
                                       .node = node,
                                       .mask = lb_library_mask(library, def->mask),
                                       .motion = lb_library_motion(library, def->motion),
                                       .stretch = def->stretch ? lb_library_clip(library, def->stretch) : NULL,
                                       .speed = def->speed,
                                       .speed_parameter = LB_NONE,
                                       .has_effects = def->own_manifest || def->manifest},
                          .layer = def->layer,
                          .start_time = def->start_time,
                          .fade_in = fade_of(def->fade_in, clip),
                          .fade_out = fade_of(def->fade_out, clip),
                          .inertial = def->inertial};
    return lb_link_slots(linker, def, action) && link_manifest(linker, def, node) ? action : NULL;
}

const void *lb_link_action(lb_linker *linker, const lb_packed_asset *asset) {
    const lb_stored_action *stored = asset->head;
    const char *clip = lb_asset_text(asset, stored->clip), *mask = lb_asset_text(asset, stored->mask),
               *motion = lb_asset_text(asset, stored->motion), *manifest = lb_asset_text(asset, stored->manifest);
    const void *found;
    if (!lb_link_reference(linker, LB_SECTION_CLIP, clip, &found) ||
        !lb_link_reference(linker, LB_SECTION_CLIP, lb_asset_text(asset, stored->stretch), &found) ||
        !lb_link_reference(linker, LB_SECTION_MASK, mask, &found) ||
        !lb_link_reference(linker, LB_SECTION_MOTION, motion, &found) ||
        !lb_link_reference(linker, LB_SECTION_MANIFEST, manifest, &found)) {
        return NULL;
    }
    lb_action_def def = {.layer = stored->layer,
                         .clip = lb_id_of(clip),
                         .mask = lb_id_of(mask),
                         .motion = lb_id_of(motion),
                         .manifest = lb_id_of(manifest),
                         .stretch = lb_id_of(lb_asset_text(asset, stored->stretch)),
                         .loop = (lb_loop)stored->loop,
                         .speed = stored->speed,
                         .start_time = stored->start_time,
                         .fade_in = stored->fade_in,
                         .fade_out = stored->fade_out,
                         .mirrored = stored->mirrored,
                         .inertial = stored->inertial};
    lb_unpacked_slots slots;
    const lb_action *action =
        lb_unpack_slots(linker, asset, &slots, &def) ? lb_link_defined_action(linker, asset->id, &def) : NULL;
    if (!action && linker->error->code == LB_ERROR_ARGUMENT) {
        linker->error->code = LB_ERROR_INVALID;
    }
    return action;
}
