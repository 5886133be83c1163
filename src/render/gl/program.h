// Shader programs, and the inputs that they share.
#ifndef LB_RENDER_GL_PROGRAM_H
#define LB_RENDER_GL_PROGRAM_H

#include "core/error.h"
#include <epoxy/gl.h>

/// The texture unit of each sampler.
typedef enum lb_texture_unit {
    LB_TEXTURE_IMAGE,
    LB_TEXTURE_SHADOW_MAP,
    LB_TEXTURE_SHADE_MAP,
    LB_TEXTURE_PALETTE,
    LB_TEXTURE_INFLUENCES
} lb_texture_unit;

/// The block `Frame` of shaders/frame.glsl, which is bound at index 0.
typedef struct lb_frame_uniforms {
    float shadow_from_world[16];
    float eye[4];
    float ray_right[4], ray_up[4], ray_forward[4];
    float key_light[4], fill_light[4], rim_light[4];
    float backdrop_color[4], glow_color[4], floor_color[4], grid_color[4], shadow_color[4];
    float grid_spacing[2], grid_offset[2];
    float shade_centre[2];
    float shade_reach, ground_height, stage_radius, shadow_texel, supersampling, has_ground;
} lb_frame_uniforms;

/// A program and where its uniforms are. One that it lacks is at -1, which OpenGL ignores.
typedef struct lb_program {
    GLuint id;
    GLint clip_from_world, first_matrix, influence_count, uv_transform, mirroring, swelling;
    GLint base_color, has_image, is_blended, alpha_cutoff, finish, stride, ghost;
} lb_program;

/// Both stages follow frame.glsl. `fragment_prelude` may be "". Delete the program's `id` even after a failure.
bool lb_link_program(lb_program *program, const char *vertex, const char *fragment_prelude, const char *fragment,
                     lb_error *error);

void lb_bind_texture(lb_texture_unit unit, GLenum kind, GLuint texture);

/// False, with the error set, if OpenGL has reported one. `activity` completes "while ...".
bool lb_check_gl(const char *activity, lb_error *error);

#endif
