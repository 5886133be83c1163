// The text of the files in render/shaders, which the build embeds.
#ifndef LB_RENDER_GL_SHADERS_H
#define LB_RENDER_GL_SHADERS_H

extern const char lb_frame_glsl[], lb_material_glsl[], lb_backdrop_glsl[];
extern const char lb_mark_vert[], lb_mark_frag[], lb_mesh_vert[], lb_capsule_vert[], lb_screen_vert[];
extern const char lb_particle_vert[], lb_particle_frag[];
extern const char lb_lit_frag[], lb_shade_frag[], lb_blur_frag[], lb_present_frag[];

#endif
