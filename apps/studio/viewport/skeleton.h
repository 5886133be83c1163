// A puppet's bones in a shot, in the style of the settings. It needs no display.
#ifndef ST_VIEWPORT_SKELETON_H
#define ST_VIEWPORT_SKELETON_H

#include "settings/settings.h"
#include "viewport/physique.h"
#include "viewport/shot.h"

typedef enum st_bone_state {
    ST_BONE_IS_ANIMATED = 1 << 0,
    ST_BONE_IS_CHOSEN = 1 << 1,
    ST_BONE_IS_ACTIVE = 1 << 2
} st_bone_state;

typedef struct st_skeleton {
    const st_puppet *puppet;
    const st_physique *physique;
    /// By node: bits of st_bone_state.
    const uint8_t *states;
    /// Of the character. The size is in metres.
    lb_place centre;
    double size;
} st_skeleton;

/// A chosen bone always is.
bool st_is_bone_drawn(const st_skeleton *skeleton, int32_t node);

/// As 0xRRGGBB.
uint32_t st_bone_color(const st_skeleton *skeleton, int32_t node);
uint32_t st_side_color(lb_side side);

void st_shot_add_skeleton(st_shot *shot, const st_skeleton *skeleton);

#endif
