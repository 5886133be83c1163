// Footage: figures that someone else poses, such as a running scene, for pictures and films.
#ifndef LB_RENDER_FOOTAGE_H
#define LB_RENDER_FOOTAGE_H

#include "limber/pack.h"
#include "limber/rig.h"
#include "render/scene.h"

#define LB_CAPTION_CAPACITY 96

typedef struct lb_player {
    /// It has a skeleton.
    const lb_pack *pack;
    /// Whether the camera must keep it in view.
    bool is_framed;
    /// These change with time. All but the last are as in lb_actor.
    const lb_matrix *model;
    const float *curves;
    const bool *hidden_meshes;
    const lb_debug_line *lines;
    int32_t line_count;
    lb_place origin;
    bool is_shown;
} lb_player;

/// What effects add to a moment.
typedef struct lb_shown {
    const lb_particle *particles;
    const lb_shake *shakes;
    /// They come and go, so the camera does not frame them. Their packs last as long as the footage.
    const lb_player *models;
    /// As audio/hearing.h has them.
    const struct lb_voice *voices;
    int32_t particle_count, shake_count, model_count, voice_count;
} lb_shown;

/// What footage says of one time, starting from zeros.
typedef struct lb_footage_view {
    /// Each replaces that part of the camera. It looks along its -Z, and its roll is dropped.
    lb_place position;
    lb_quat rotation;
    double field_of_view;
    bool has_position, has_rotation, has_field_of_view;
    /// Valid until it is next shown.
    lb_shown shown;
    /// For a contact sheet.
    char caption[LB_CAPTION_CAPACITY];
} lb_footage_view;

/// Its ground is at a height of 0.
typedef struct lb_footage {
    const char *name;
    double duration, frame_rate;
    const lb_player *players;
    int32_t player_count;
    /// Sets the players to a time within the duration. Times run forward, but for a few returns to the start.
    bool (*show)(void *user, double time, lb_footage_view *view, lb_error *error);
    void *user;
    /// The files of the sounds that it may play.
    const char *const *sounds;
    int32_t sound_count;
} lb_footage;

/// The first player that has the same pack as this one.
static inline int32_t lb_first_alike(const lb_footage *footage, int32_t player) {
    int32_t first = 0;
    while (footage->players[first].pack != footage->players[player].pack) {
        first++;
    }
    return first;
}

#endif
