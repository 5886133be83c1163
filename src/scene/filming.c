#include "scene/filming.h"

#include "core/matrix.h"
#include "core/scalar.h"
#include "runtime/rig/rig.h"
#include "scene/effects.h"

#include <stdio.h>
#include <string.h>

/// A time that is less than this share of a tick before one is shown as that tick.
#define LEAST_SHARE 1e-6
/// Of one rig.
#define MOST_LINES 4096

typedef struct filming {
    lb_footage footage;
    lb_player *players;
    lb_host *host;
    /// The object that captions are about.
    int32_t subject;
    bool draws_rigs;
    /// By object: room for its lines, where they are drawn.
    lb_debug_line **lines;
    lb_showing *showing;
    /// By object.
    lb_effect_owner *owners;
} filming;

static void destroy_host(void *object) {
    lb_destroy_host(((filming *)object)->host);
}

static bool keep_lines(const filming *self, lb_error *error) {
    bool succeeded = true;
    for (int32_t i = 0; self->draws_rigs && succeeded && i < self->host->cast->object_count; i++) {
        succeeded = !self->host->objects[i].rig || lb_rig_keep_lines(self->host->objects[i].rig, MOST_LINES, error);
    }
    return succeeded;
}

static void place_lines(const lb_object *object, lb_debug_line *room, lb_player *player) {
    const lb_debug_line *lines = lb_rig_lines(object->rig, &player->line_count);
    for (int32_t i = 0; i < player->line_count; i++) {
        room[i] = (lb_debug_line){lb_matrix_point(&object->frame, lines[i].from),
                                  lb_matrix_point(&object->frame, lines[i].to), lines[i].kind};
    }
    player->lines = room;
}

// A scene is the same each time, so the way back is to play it again.
static bool run_to(filming *self, int64_t tick, lb_error *error) {
    if (tick < self->host->tick) {
        const lb_host *old = self->host;
        lb_host *fresh = lb_create_host(old->cast, old->tick_rate, lb_arena_allocator(old->arena), error);
        if (!fresh) {
            return false;
        }
        lb_destroy_host(self->host);
        self->host = fresh;
        lb_showing_clear(self->showing);
        if (!keep_lines(self, error)) {
            return false;
        }
    }
    bool succeeded = true;
    while (succeeded && self->host->tick < tick) {
        succeeded = lb_host_step(self->host, error) && lb_show_tick_effects(self->host, self->showing, self->owners);
    }
    return succeeded;
}

static void write_camera(void *user, const lb_scene_value *value) {
    lb_footage_view *view = user;
    if (value->channel == LB_SCENE_CAMERA_POSITION) {
        view->position = (lb_place){value->values[0], value->values[1], value->values[2]};
        view->has_position = true;
    } else if (value->channel == LB_SCENE_CAMERA_ROTATION) {
        view->rotation = lb_scene_rotation(value);
        view->has_rotation = true;
    } else if (value->channel == LB_SCENE_CAMERA_FOV) {
        view->field_of_view = value->values[0];
        view->has_field_of_view = true;
    }
}

static void write_caption(const lb_object *object, char caption[LB_CAPTION_CAPACITY]) {
    for (int32_t layer = 0; object->animator && layer < lb_animator_layer_count(object->animator); layer++) {
        lb_layer_status status = lb_animator_layer(object->animator, layer);
        size_t length = strlen(caption);
        if (status.clip && status.weight > 0) {
            snprintf(caption + length, LB_CAPTION_CAPACITY - length, "%s%s", length ? " + " : "",
                     status.action || status.state
                         ? lb_library_name(object->kit->library, status.action ? status.action : status.state)
                         : lb_clip_name(status.clip));
        }
    }
}

// An effect at the origin takes no scale from its character.
static lb_effect_owner owner_of(const lb_object *object) {
    const lb_transform turn = {.rotation = lb_matrix_to_transform(&object->frame).rotation, .scale = {1, 1, 1}};
    return (lb_effect_owner){lb_matrix_from_transform(&turn), object->joints, object->origin};
}

static bool show(void *user, double time, lb_footage_view *view, lb_error *error) {
    filming *self = user;
    if (!run_to(self, lb_host_tick_at(self->host, time), error)) {
        return false;
    }
    lb_host *host = self->host;
    double early = (lb_host_time(host) - time) * host->tick_rate;
    float share = early < LEAST_SHARE ? 1 : (float)(1 - early);
    lb_host_pose(host, share);
    lb_player *player = self->players;
    for (const lb_object *object = host->objects; object < host->objects + host->cast->object_count; object++) {
        if (object->pose) {
            player->model = object->joints;
            player->curves = lb_pose_curves(object->pose);
            player->hidden_meshes = object->hidden_meshes;
            player->origin = object->origin;
            player->is_shown = object->is_drawn;
            if (self->draws_rigs && object->rig) {
                place_lines(object, self->lines[object - host->objects], player);
            }
            player++;
        }
        if (object->effects) {
            self->owners[object - host->objects] = owner_of(object);
        }
    }
    if (host->sequencer) {
        lb_sequencer_apply_between(host->sequencer, share, write_camera, view);
    }
    write_caption(&host->objects[self->subject], view->caption);
    return lb_showing_at(self->showing, time, &view->shown);
}

static bool goes_with(const lb_object *object, const lb_object *carrier) {
    while (object != carrier && object->parent) {
        object = object->parent;
    }
    return object == carrier;
}

static bool list_players(filming *self, int32_t followed, lb_error *error) {
    const lb_host *host = self->host;
    bool frames_any = false;
    for (int32_t i = 0; i < host->cast->object_count; i++) {
        const lb_object *object = &host->objects[i];
        bool is_framed = followed == LB_NONE || goes_with(object, &host->objects[followed]);
        if (object->pose) {
            self->players[self->footage.player_count++] = (lb_player){object->kit->pack, .is_framed = is_framed};
            frames_any |= is_framed;
        }
    }
    // The camera frames what moves, since ground may go on for miles.
    for (int32_t i = 0; i < host->cast->scene->ground_count; i++) {
        const lb_ground_piece *piece = &host->cast->ground[i];
        self->players[self->footage.player_count++] =
            (lb_player){piece->pack, .model = piece->joints, .curves = piece->curves, .origin = piece->origin,
                        .is_shown = !host->cast->scene->ground[i].object.hidden};
    }
    return frames_any || lb_fail(error, LB_ERROR_INVALID, "%s: %s has no model to draw", host->cast->path,
                                 followed == LB_NONE ? "the scene" : host->objects[followed].name);
}

static bool make_room_for_lines(filming *self, lb_arena *arena, lb_error *error) {
    const lb_host *host = self->host;
    self->lines = LB_NEW(arena, lb_debug_line *, (size_t)host->cast->object_count, error);
    for (int32_t i = 0; self->lines && i < host->cast->object_count; i++) {
        self->lines[i] = LB_NEW(arena, lb_debug_line, host->objects[i].rig ? MOST_LINES : 0, error);
        if (!self->lines[i]) {
            return false;
        }
    }
    self->draws_rigs = true;
    return self->lines && keep_lines(self, error);
}

const lb_footage *lb_film_scene(const lb_cast *cast, lb_showing *showing, double tick_rate, double duration,
                                int32_t followed, bool draws_rigs, lb_arena *arena, lb_error *error) {
    filming *self = LB_NEW(arena, filming, 1, error);
    size_t most_players = (size_t)cast->object_count + (size_t)cast->scene->ground_count;
    lb_player *players = self ? LB_NEW(arena, lb_player, most_players, error) : NULL;
    lb_effect_owner *owners = players ? LB_NEW(arena, lb_effect_owner, (size_t)cast->object_count, error) : NULL;
    if (!owners || !lb_prepare_cast_effects(cast, showing, error)) {
        return NULL;
    }
    *self = (filming){{cast->path, duration, tick_rate, players, 0, show, .user = self},
                      players,
                      lb_create_host(cast, tick_rate, lb_arena_allocator(arena), error),
                      .subject = followed == LB_NONE ? 0 : followed,
                      .showing = showing,
                      .owners = owners};
    self->footage.sounds = lb_showing_sounds(showing, &self->footage.sound_count);
    return self->host && lb_arena_defer(arena, destroy_host, self, error) && list_players(self, followed, error) &&
                   (!draws_rigs || make_room_for_lines(self, arena, error))
               ? &self->footage
               : NULL;
}
