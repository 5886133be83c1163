#include "render/particles.h"

#include "core/buffer.h"
#include "core/scalar.h"
#include "render/gl/shaders.h"
#include <stdlib.h>

/// A particle as shaders/particle.vert reads it.
typedef struct disc {
    lb_vec3 centre;
    float radius, color[4], glow;
    /// For the order of drawing.
    float nearness;
    int32_t index;
} disc;

struct lb_particle_painter {
    lb_program program;
    GLuint buffer, vertex_array;
    lb_buffer discs;
};

static void free_painter(void *object) {
    lb_particle_painter *painter = object;
    glDeleteProgram(painter->program.id);
    glDeleteBuffers(1, &painter->buffer);
    glDeleteVertexArrays(1, &painter->vertex_array);
    lb_buffer_free(&painter->discs);
}

static void describe_input(GLuint location, GLint size, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in a buffer as a pointer.
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, sizeof(disc), (const void *)offset);
    glVertexAttribDivisor(location, 1);
}

lb_particle_painter *lb_create_particle_painter(lb_arena *arena, lb_error *error) {
    lb_particle_painter *painter = LB_NEW(arena, lb_particle_painter, 1, error);
    if (!painter) {
        return NULL;
    }
    painter->discs = lb_buffer_make(lb_arena_allocator(arena));
    if (!lb_arena_defer(arena, free_painter, painter, error) ||
        !lb_link_program(&painter->program, lb_particle_vert, "", lb_particle_frag, error)) {
        return NULL;
    }
    glGenBuffers(1, &painter->buffer);
    glGenVertexArrays(1, &painter->vertex_array);
    glBindVertexArray(painter->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    describe_input(0, 4, offsetof(disc, centre));
    describe_input(1, 4, offsetof(disc, color));
    describe_input(2, 1, offsetof(disc, glow));
    return painter;
}

static int compare_discs(const void *left, const void *right) {
    const disc *a = left, *b = right;
    return a->nearness != b->nearness ? (a->nearness > b->nearness) - (a->nearness < b->nearness) : a->index - b->index;
}

static size_t list_discs(const lb_scene *scene, disc *discs) {
    lb_vec3 back = lb_axes_at(scene->camera.yaw, scene->camera.pitch).back;
    size_t count = 0;
    for (int32_t i = 0; i < scene->particle_count; i++) {
        const lb_particle *particle = &scene->particles[i];
        lb_vec3 centre = lb_place_offset(particle->position, scene->camera.target);
        discs[count] = (disc){centre, particle->radius, .glow = (float)lb_clamp(particle->glow, 0, 1),
                              .nearness = lb_vec3_dot(centre, back), .index = i};
        for (int channel = 0; channel < 4; channel++) {
            discs[count].color[channel] = (float)lb_clamp(particle->color[channel], 0, 1);
        }
        count += isfinite(discs[count].nearness) && particle->radius > 0;
    }
    qsort(discs, count, sizeof *discs, compare_discs);
    return count;
}

bool lb_draw_particles(lb_particle_painter *painter, const lb_scene *scene, const float *clip_from_world,
                       lb_error *error) {
    lb_buffer_truncate(&painter->discs, 0);
    disc *discs = lb_buffer_extend(&painter->discs, (size_t)scene->particle_count * sizeof *discs);
    if (!discs) {
        return lb_buffer_check(&painter->discs, error);
    }
    size_t count = list_discs(scene, discs);
    glUseProgram(painter->program.id);
    glUniformMatrix4fv(painter->program.clip_from_world, 1, GL_FALSE, clip_from_world);
    glBindVertexArray(painter->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *discs), discs, GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    glDepthMask(GL_TRUE);
    return true;
}
