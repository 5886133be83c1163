// Draws particles as soft discs, from the farthest to the nearest.
#ifndef LB_RENDER_PARTICLES_H
#define LB_RENDER_PARTICLES_H

#include "core/arena.h"
#include "render/gl/program.h"
#include "render/scene.h"

typedef struct lb_particle_painter lb_particle_painter;

/// It lives as long as `arena`, under the renderer's rule for contexts.
lb_particle_painter *lb_create_particle_painter(lb_arena *arena, lb_error *error);

/// Blending must be on, for premultiplied colours. What is drawn already hides particles, and they hide nothing.
bool lb_draw_particles(lb_particle_painter *painter, const lb_scene *scene, const float *clip_from_world,
                       lb_error *error);

#endif
