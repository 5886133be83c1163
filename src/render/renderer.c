#include "render/renderer.h"

#include "render/figure/figure.h"
#include "render/gl/shaders.h"
#include "render/gl/target.h"
#include "render/lighting.h"
#include "render/particles.h"
#include <string.h>

// OpenGL 3.3 guarantees this many.
#define SAMPLES 4

typedef enum program_name {
    LIT_MESH,
    LIT_CAPSULE,
    SHADE_MESH,
    SHADE_CAPSULE,
    MARK,
    BLUR,
    PRESENT,
    PROGRAM_COUNT
} program_name;

typedef enum target_name {
    SHADOW_MAP,
    SHADE_MAP,
    HALF_BLURRED,
    MULTISAMPLED,
    RESOLVED,
    READBACK,
    TARGET_COUNT
} target_name;

struct lb_renderer {
    lb_program programs[PROGRAM_COUNT];
    lb_gl_target targets[TARGET_COUNT];
    GLuint frame_buffer, empty_vertex_array, mark_buffer, mark_vertex_array;
    lb_arena *arena;
    /// NULL until a scene has particles.
    lb_particle_painter *painter;
};

static void free_renderer(void *object) {
    lb_renderer *renderer = object;
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(renderer->programs[i].id);
    }
    for (int i = 0; i < TARGET_COUNT; i++) {
        lb_target_free(&renderer->targets[i]);
    }
    glDeleteBuffers(1, &renderer->frame_buffer);
    glDeleteVertexArrays(1, &renderer->empty_vertex_array);
    glDeleteBuffers(1, &renderer->mark_buffer);
    glDeleteVertexArrays(1, &renderer->mark_vertex_array);
}

static void describe_marks(lb_renderer *renderer) {
    glGenBuffers(1, &renderer->mark_buffer);
    glGenVertexArrays(1, &renderer->mark_vertex_array);
    glBindVertexArray(renderer->mark_vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->mark_buffer);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(lb_mark_corner), NULL);
    glEnableVertexAttribArray(1);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in a buffer as a pointer.
    const void *color = (const void *)offsetof(lb_mark_corner, color);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(lb_mark_corner), color);
}

lb_renderer *lb_create_renderer(lb_arena *arena, lb_error *error) {
    static const char *const sources[PROGRAM_COUNT][3] = {
        [LIT_MESH] = {lb_mesh_vert, lb_material_glsl, lb_lit_frag},
        [LIT_CAPSULE] = {lb_capsule_vert, lb_material_glsl, lb_lit_frag},
        [SHADE_MESH] = {lb_mesh_vert, lb_material_glsl, lb_shade_frag},
        [SHADE_CAPSULE] = {lb_capsule_vert, lb_material_glsl, lb_shade_frag},
        [MARK] = {lb_mark_vert, "", lb_mark_frag},
        [BLUR] = {lb_screen_vert, "", lb_blur_frag},
        [PRESENT] = {lb_screen_vert, lb_backdrop_glsl, lb_present_frag}};
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
        lb_error_set(error, LB_ERROR_UNSUPPORTED, "rendering needs OpenGL 3.3, and the graphics driver offers %s",
                     (const char *)glGetString(GL_VERSION));
        return NULL;
    }
    lb_renderer *renderer = LB_NEW(arena, lb_renderer, 1, error);
    if (!renderer || !lb_arena_defer(arena, free_renderer, renderer, error)) {
        return NULL;
    }
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        if (!lb_link_program(&renderer->programs[i], sources[i][0], sources[i][1], sources[i][2], error)) {
            return NULL;
        }
    }
    glGenBuffers(1, &renderer->frame_buffer);
    glGenVertexArrays(1, &renderer->empty_vertex_array);
    describe_marks(renderer);
    renderer->arena = arena;
    return renderer;
}

static bool prepare_targets(lb_renderer *renderer, lb_viewport viewport, const lb_lighting *lighting, lb_error *error) {
    int32_t width = viewport.width * viewport.supersampling, height = viewport.height * viewport.supersampling;
    int32_t shadow = lighting->shadow_map_size, shade = lighting->shade_map_size;
    const lb_target_def defs[] = {[SHADOW_MAP] = {shadow, shadow, 0, true, 0},
                                  [SHADE_MAP] = {shade, shade, GL_RGBA8, false, 0},
                                  [HALF_BLURRED] = {shade, shade, GL_RGBA8, false, 0},
                                  [MULTISAMPLED] = {width, height, GL_SRGB8_ALPHA8, true, SAMPLES},
                                  [RESOLVED] = {width, height, GL_SRGB8_ALPHA8, false, 0}};
    for (size_t i = 0; i < LB_COUNT_OF(defs); i++) {
        if (!lb_target_prepare(&renderer->targets[i], &defs[i], error)) {
            return false;
        }
    }
    return true;
}

static void draw_actors(const lb_scene *scene, const lb_pass *pass, lb_figure_layer layer) {
    for (int32_t i = 0; i < scene->actor_count; i++) {
        if (scene->actors[i].ghost_opacity <= 0) {
            lb_draw_actor(&scene->actors[i], &scene->camera, pass, layer);
        }
    }
}

static void set_ghost(const lb_pass *pass, lb_vec3 color, float opacity) {
    glUseProgram(pass->meshes->id);
    glUniform4f(pass->meshes->ghost, color.x, color.y, color.z, opacity);
    glUseProgram(pass->capsules->id);
    glUniform4f(pass->capsules->ghost, color.x, color.y, color.z, opacity);
}

// Each leaves its depth first, so that only its nearest surface shows. None is left, so they hide nothing else.
static void draw_ghosts(const lb_scene *scene, const lb_pass *pass) {
    bool has_ghosts = false;
    glEnable(GL_BLEND);
    for (int32_t i = 0; i < scene->actor_count; i++) {
        const lb_actor *actor = &scene->actors[i];
        for (GLboolean shows = 0; actor->ghost_opacity > 0 && shows < 2; shows++) {
            has_ghosts = true;
            set_ghost(pass, lb_linear_color(actor->ghost_color), actor->ghost_opacity);
            glColorMask(shows, shows, shows, shows);
            lb_draw_actor(actor, &scene->camera, pass, LB_LAYER_SOLID);
            lb_draw_actor(actor, &scene->camera, pass, LB_LAYER_BLENDED);
        }
    }
    glDisable(GL_BLEND);
    if (has_ghosts) {
        set_ghost(pass, (lb_vec3){0, 0, 0}, 0);
        glClear(GL_DEPTH_BUFFER_BIT);
    }
}

static void draw_marks(const lb_renderer *renderer, const lb_marks *marks, const float *clip_from_world) {
    if (marks->corner_count == 0) {
        return;
    }
    glUseProgram(renderer->programs[MARK].id);
    glUniformMatrix4fv(renderer->programs[MARK].clip_from_world, 1, GL_FALSE, clip_from_world);
    glBindVertexArray(renderer->mark_vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->mark_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(lb_mark_corner) * marks->corner_count, marks->corners,
                 GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLES, 0, marks->corner_count);
}

static lb_pass begin_pass(const lb_renderer *renderer, bool is_lit, const float *clip_from_world) {
    lb_pass pass = {&renderer->programs[is_lit ? LIT_MESH : SHADE_MESH],
                    &renderer->programs[is_lit ? LIT_CAPSULE : SHADE_CAPSULE], is_lit};
    glUseProgram(pass.meshes->id);
    glUniformMatrix4fv(pass.meshes->clip_from_world, 1, GL_FALSE, clip_from_world);
    glUseProgram(pass.capsules->id);
    glUniformMatrix4fv(pass.capsules->clip_from_world, 1, GL_FALSE, clip_from_world);
    return pass;
}

static void fill_viewport(const lb_renderer *renderer, program_name program, target_name source) {
    glUseProgram(renderer->programs[program].id);
    lb_bind_texture(LB_TEXTURE_IMAGE, GL_TEXTURE_2D, renderer->targets[source].color);
    glBindSampler(LB_TEXTURE_IMAGE, 0);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(renderer->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static void draw_shadow_map(const lb_renderer *renderer, const lb_scene *scene, const lb_lighting *lighting) {
    lb_bind_texture(LB_TEXTURE_SHADOW_MAP, GL_TEXTURE_2D, 0);
    lb_target_bind(&renderer->targets[SHADOW_MAP]);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    lb_pass pass = begin_pass(renderer, false, lighting->frame.shadow_from_world);
    draw_actors(scene, &pass, LB_LAYER_SOLID);
    draw_actors(scene, &pass, LB_LAYER_BLENDED);
    glDisable(GL_DEPTH_TEST);
}

static void blur(const lb_renderer *renderer, target_name source, target_name result, float x, float y) {
    lb_target_bind(&renderer->targets[result]);
    glUseProgram(renderer->programs[BLUR].id);
    glUniform2f(renderer->programs[BLUR].stride, x / LB_MAX_SHADE_MAP_SIZE, y / LB_MAX_SHADE_MAP_SIZE);
    fill_viewport(renderer, BLUR, source);
}

static void draw_shade_map(const lb_renderer *renderer, const lb_scene *scene, const lb_lighting *lighting) {
    lb_target_bind(&renderer->targets[SHADE_MAP]);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    for (int is_contact = 0; is_contact < 2; is_contact++) {
        glColorMask(!is_contact, !is_contact, (GLboolean)is_contact, GL_FALSE);
        lb_pass pass =
            begin_pass(renderer, false, is_contact ? lighting->contact_from_world : lighting->cast_from_world);
        draw_actors(scene, &pass, LB_LAYER_SOLID);
        draw_actors(scene, &pass, LB_LAYER_BLENDED);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_BLEND);
    blur(renderer, SHADE_MAP, HALF_BLURRED, 1, 0);
    blur(renderer, HALF_BLURRED, SHADE_MAP, 0, 1);
}

static bool has_overlay(const lb_scene *scene) {
    bool found = scene->top_marks.corner_count > 0;
    for (int32_t i = 0; i < scene->actor_count; i++) {
        found |= scene->actors[i].overlay_bones || scene->actors[i].line_count > 0;
    }
    return found;
}

// The actors alone, premultiplied by their coverage. The backdrop has no edges, and so needs no multisampling.
static bool draw_view(const lb_renderer *renderer, const lb_scene *scene, double aspect, lb_error *error) {
    const lb_gl_target *target = &renderer->targets[MULTISAMPLED];
    lb_target_bind(target);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    float clip_from_world[16];
    lb_camera_matrix(&scene->camera, aspect, clip_from_world);
    lb_pass pass = begin_pass(renderer, true, clip_from_world);
    lb_bind_texture(LB_TEXTURE_SHADOW_MAP, GL_TEXTURE_2D, renderer->targets[SHADOW_MAP].depth);
    glEnable(GL_DEPTH_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_ghosts(scene, &pass);
    draw_actors(scene, &pass, LB_LAYER_SOLID);
    glEnable(GL_BLEND);
    draw_actors(scene, &pass, LB_LAYER_BLENDED);
    draw_marks(renderer, &scene->marks, clip_from_world);
    bool succeeded = !scene->particle_count || lb_draw_particles(renderer->painter, scene, clip_from_world, error);
    if (has_overlay(scene)) {
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_marks(renderer, &scene->top_marks, clip_from_world);
        glDisable(GL_BLEND);
        draw_actors(scene, &pass, LB_LAYER_OVERLAY);
    }
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);

    int32_t width = target->def.width, height = target->def.height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->targets[RESOLVED].framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    return succeeded;
}

static void reset_state(void) {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    glEnable(GL_MULTISAMPLE);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    glFrontFace(GL_CCW);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor(0, 0, 0, 0);
}

bool lb_render_scene(lb_renderer *renderer, const lb_scene *scene, lb_viewport viewport, lb_error *error) {
    GLint destination = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &destination);
    lb_lighting lighting = lb_light_scene(scene, viewport);
    if (scene->particle_count > 0 && !renderer->painter) {
        renderer->painter = lb_create_particle_painter(renderer->arena, error);
    }
    bool is_ready =
        (!scene->particle_count || renderer->painter) && prepare_targets(renderer, viewport, &lighting, error);
    if (is_ready) {
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->frame_buffer);
        glBufferData(GL_UNIFORM_BUFFER, sizeof lighting.frame, &lighting.frame, GL_STREAM_DRAW);
        reset_state();
        for (int32_t i = 0; i < scene->actor_count; i++) {
            lb_forget_figure_pose(scene->actors[i].figure);
        }
        draw_shadow_map(renderer, scene, &lighting);
        if (scene->ground.is_shown) {
            draw_shade_map(renderer, scene, &lighting);
        }
        is_ready = draw_view(renderer, scene, (double)viewport.width / viewport.height, error);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)destination);
    if (!is_ready) {
        return false;
    }
    glViewport(0, 0, viewport.width, viewport.height);
    lb_bind_texture(LB_TEXTURE_SHADE_MAP, GL_TEXTURE_2D, renderer->targets[SHADE_MAP].color);
    fill_viewport(renderer, PRESENT, RESOLVED);
    lb_bind_texture(LB_TEXTURE_SHADE_MAP, GL_TEXTURE_2D, 0);
    return lb_check_gl("drawing", error);
}

static void flip_rows(uint8_t *pixels, size_t row_size, size_t row_count) {
    for (size_t row = 0; row < row_count / 2; row++) {
        uint8_t *upper = pixels + row * row_size, *lower = pixels + (row_count - 1 - row) * row_size;
        uint8_t kept[1024];
        for (size_t i = 0; i < row_size; i += sizeof kept) {
            size_t size = row_size - i < sizeof kept ? row_size - i : sizeof kept;
            memcpy(kept, upper + i, size);
            memcpy(upper + i, lower + i, size);
            memcpy(lower + i, kept, size);
        }
    }
}

static bool render_to_memory(lb_renderer *renderer, const lb_scene *scene, lb_viewport viewport, GLenum format,
                             uint8_t *pixels, lb_error *error) {
    lb_gl_target *target = &renderer->targets[READBACK];
    if (!lb_target_prepare(target, &(lb_target_def){viewport.width, viewport.height, GL_RGBA8, false, 0}, error)) {
        return false;
    }
    lb_target_bind(target);
    if (!lb_render_scene(renderer, scene, viewport, error)) {
        return false;
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, viewport.width, viewport.height, format, GL_UNSIGNED_BYTE, pixels);
    flip_rows(pixels, (format == GL_RGB ? 3 : 4) * (size_t)viewport.width, (size_t)viewport.height);
    return lb_check_gl("reading the picture", error);
}

bool lb_render_pixels(lb_renderer *renderer, const lb_scene *scene, lb_viewport viewport, uint8_t *pixels,
                      lb_error *error) {
    return render_to_memory(renderer, scene, viewport, GL_RGB, pixels, error);
}

bool lb_render_bgra(lb_renderer *renderer, const lb_scene *scene, lb_viewport viewport, uint8_t *pixels,
                    lb_error *error) {
    return render_to_memory(renderer, scene, viewport, GL_BGRA, pixels, error);
}
