// What one picture shows. Plain values, which the caller fills anew for each frame.
#ifndef LB_RENDER_SCENE_H
#define LB_RENDER_SCENE_H

#include "limber/mesh.h"
#include "limber/rig.h"
#include "render/camera.h"
#include "render/theme.h"

/// A pack's meshes, textures and bones on the GPU. See figure/figure.h.
typedef struct lb_figure lb_figure;

/// A figure in a pose. Any number of actors may share a figure.
typedef struct lb_actor {
    lb_figure *figure;
    /// Each joint's matrix, relative to `origin`, and each curve's value. `curves` may be NULL, for no morphing.
    const lb_matrix *model;
    const float *curves;
    lb_place origin;
    /// By the pack's meshes: those to leave out. May be NULL.
    const bool *hidden_meshes;
    lb_skinning skinning;
    /// Shows the solid bone figure in place of the meshes, as happens anyway where there are none.
    bool hide_meshes;
    /// Makes that figure grey, and not coloured by side.
    bool has_grey_bones;
    /// Draws thin bones over everything.
    bool overlay_bones;
    /// A rig's, relative to `origin`. They are drawn over everything too.
    const lb_debug_line *lines;
    int32_t line_count;
    /// With an opacity above 0 it is a ghost: of one colour, as 0xRRGGBB, faint, behind all else, and with no shadow.
    float ghost_opacity;
    uint32_t ghost_color;
} lb_actor;

typedef struct lb_mark_corner {
    /// Relative to the camera's target.
    lb_vec3 position;
    /// sRGB, and opacity.
    uint8_t color[4];
} lb_mark_corner;

/// Unlit triangles that cast no shadow, such as an editor's bones and paths. Three corners make one.
typedef struct lb_marks {
    const lb_mark_corner *corners;
    int32_t corner_count;
} lb_marks;

/// A soft disc that faces the camera. It is unlit, and casts no shadow.
typedef struct lb_particle {
    lb_place position;
    float radius;
    /// sRGB, and opacity.
    float color[4];
    /// From 0, where it covers what is behind it as smoke does, to 1, where it only adds its light.
    float glow;
} lb_particle;

typedef struct lb_ground {
    bool is_shown;
    double height;
    /// Between grid lines, along X and along Z.
    double spacing[2];
} lb_ground;

typedef struct lb_scene {
    lb_camera camera;
    /// Things within this distance of the camera's target cast shadows, and the ground fades out beyond it.
    double radius;
    lb_ground ground;
    lb_theme theme;
    const lb_actor *actors;
    int32_t actor_count;
    const lb_particle *particles;
    int32_t particle_count;
    /// Actors hide the first, and not the second.
    lb_marks marks, top_marks;
} lb_scene;

#endif
