// Draws scenes with whichever OpenGL 3.3 core context is current: a window's or a headless one.
#ifndef LB_RENDER_RENDERER_H
#define LB_RENDER_RENDERER_H

#include "core/arena.h"
#include "render/scene.h"

typedef struct lb_renderer lb_renderer;

typedef struct lb_viewport {
    int32_t width, height;
    /// Each pixel is the average of this many squared, each of which is multisampled. 1 is enough for a window.
    int32_t supersampling;
} lb_viewport;

/// The renderer lives as long as `arena`. The same context must be current for every call, and when the arena dies.
lb_renderer *lb_create_renderer(lb_arena *arena, lb_error *error);

/// Fills the bound framebuffer from its lower left corner with sRGB pixels. The framebuffer needs no depth and no
/// samples, and stays bound. Other OpenGL state is changed.
bool lb_render_scene(lb_renderer *renderer, const lb_scene *scene, lb_viewport viewport, lb_error *error);

/// Draws into memory instead: three bytes a pixel, top row first, with no padding.
bool lb_render_pixels(lb_renderer *renderer, const lb_scene *scene, lb_viewport viewport, uint8_t *pixels,
                      lb_error *error);

/// The same with four bytes a pixel, as windows want them: blue, green, red and 255.
bool lb_render_bgra(lb_renderer *renderer, const lb_scene *scene, lb_viewport viewport, uint8_t *pixels,
                    lb_error *error);

#endif
