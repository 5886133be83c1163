#include "render/figure/capsules.h"

#include "core/trig.h"

enum {
    SIDES = 20,
    RINGS_PER_END = 6,
    RINGS = 2 * RINGS_PER_END,
    INDEX_COUNT = 6 * SIDES * (RINGS - 1)
};

enum {
    VERTICES,
    INDICES,
    INSTANCES,
    BUFFER_COUNT
};

struct lb_gpu_capsules {
    GLuint vertex_array, buffers[BUFFER_COUNT];
};

static void free_capsules(void *object) {
    lb_gpu_capsules *gpu = object;
    glDeleteVertexArrays(1, &gpu->vertex_array);
    glDeleteBuffers(BUFFER_COUNT, gpu->buffers);
}

static void upload_sphere(const lb_gpu_capsules *gpu) {
    float vertices[RINGS][SIDES][4];
    uint16_t indices[INDEX_COUNT];
    int index_count = 0;
    for (int ring = 0; ring < RINGS; ring++) {
        int end = ring / RINGS_PER_END;
        double latitude = LB_PI / 2 * ((double)(ring - end) / (RINGS_PER_END - 1) - 1);
        for (int side = 0; side < SIDES; side++) {
            double longitude = 2 * LB_PI * side / SIDES;
            float *vertex = vertices[ring][side];
            vertex[0] = (float)(lb_cos(latitude) * lb_cos(longitude));
            vertex[1] = (float)(lb_cos(latitude) * lb_sin(longitude));
            vertex[2] = (float)lb_sin(latitude);
            vertex[3] = (float)end;
            int here = ring * SIDES + side, next = ring * SIDES + (side + 1) % SIDES;
            const int corners[] = {here, next, next + SIDES, here, next + SIDES, here + SIDES};
            for (int i = 0; i < 6 && ring + 1 < RINGS; i++) {
                indices[index_count++] = (uint16_t)corners[i];
            }
        }
    }
    glBindBuffer(GL_ARRAY_BUFFER, gpu->buffers[VERTICES]);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->buffers[INDICES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

static void describe_instance(GLuint location, GLint size, size_t offset) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in a buffer as a pointer.
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, sizeof(lb_capsule), (const void *)offset);
    glVertexAttribDivisor(location, 1);
}

lb_gpu_capsules *lb_create_gpu_capsules(lb_arena *arena, lb_error *error) {
    lb_gpu_capsules *gpu = LB_NEW(arena, lb_gpu_capsules, 1, error);
    if (!gpu || !lb_arena_defer(arena, free_capsules, gpu, error)) {
        return NULL;
    }
    glGenVertexArrays(1, &gpu->vertex_array);
    glGenBuffers(BUFFER_COUNT, gpu->buffers);
    glBindVertexArray(gpu->vertex_array);
    upload_sphere(gpu);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->buffers[INSTANCES]);
    describe_instance(1, 4, offsetof(lb_capsule, start));
    describe_instance(2, 4, offsetof(lb_capsule, end));
    describe_instance(3, 3, offsetof(lb_capsule, color));
    return gpu;
}

static void draw_faces(const lb_program *program, int32_t count, GLenum culled, float brightness, float swelling) {
    glUniform4f(program->base_color, brightness, brightness, brightness, 1);
    glUniform1f(program->swelling, swelling);
    glCullFace(culled);
    glDrawElementsInstanced(GL_TRIANGLES, INDEX_COUNT, GL_UNSIGNED_SHORT, NULL, count);
}

void lb_draw_capsules(const lb_gpu_capsules *gpu, const lb_program *program, const lb_capsule *capsules, int32_t count,
                      lb_bone_style style) {
    glUseProgram(program->id);
    glUniform1i(program->has_image, GL_FALSE);
    glUniform1f(program->alpha_cutoff, 0);
    glBindVertexArray(gpu->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->buffers[INSTANCES]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)count * sizeof *capsules), capsules, GL_STREAM_DRAW);
    // A capsule is closed, so either half of it casts the same shadow.
    glEnable(GL_CULL_FACE);
    if (style == LB_BONES_THIN) {
        glUniform4f(program->finish, 0, 0, 1, 0);
        draw_faces(program, count, GL_FRONT, 0.02f, 1.45f);
    }
    glUniform4f(program->finish, 0, 0.45f, 0, style == LB_BONES_THIN ? 0 : 1);
    draw_faces(program, count, GL_BACK, 1, 1);
}
