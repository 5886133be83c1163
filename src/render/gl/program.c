#include "render/gl/program.h"

#include "core/memory.h"
#include "render/gl/shaders.h"

static bool attach_stage(GLuint program, GLenum stage, const char *prelude, const char *source, lb_error *error) {
    const char *parts[] = {lb_frame_glsl, prelude, source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, (GLsizei)LB_COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[512] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || lb_fail(error, LB_ERROR_SYSTEM, "the graphics driver refused a shader: %s", log);
}

static void find_uniforms(lb_program *program) {
    GLuint id = program->id;
    program->clip_from_world = glGetUniformLocation(id, "clip_from_world");
    program->first_matrix = glGetUniformLocation(id, "first_matrix");
    program->influence_count = glGetUniformLocation(id, "influence_count");
    program->uv_transform = glGetUniformLocation(id, "uv_transform");
    program->mirroring = glGetUniformLocation(id, "mirroring");
    program->swelling = glGetUniformLocation(id, "swelling");
    program->base_color = glGetUniformLocation(id, "base_color");
    program->has_image = glGetUniformLocation(id, "has_image");
    program->is_blended = glGetUniformLocation(id, "is_blended");
    program->alpha_cutoff = glGetUniformLocation(id, "alpha_cutoff");
    program->finish = glGetUniformLocation(id, "finish");
    program->stride = glGetUniformLocation(id, "stride");
    program->ghost = glGetUniformLocation(id, "ghost");
}

static void bind_shared_inputs(GLuint id) {
    glUseProgram(id);
    glUniform1i(glGetUniformLocation(id, "image"), LB_TEXTURE_IMAGE);
    glUniform1i(glGetUniformLocation(id, "shadow_map"), LB_TEXTURE_SHADOW_MAP);
    glUniform1i(glGetUniformLocation(id, "shade_map"), LB_TEXTURE_SHADE_MAP);
    glUniform1i(glGetUniformLocation(id, "palette"), LB_TEXTURE_PALETTE);
    glUniform1i(glGetUniformLocation(id, "influences"), LB_TEXTURE_INFLUENCES);
    GLuint block = glGetUniformBlockIndex(id, "Frame");
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(id, block, 0);
    }
}

bool lb_link_program(lb_program *program, const char *vertex, const char *fragment_prelude, const char *fragment,
                     lb_error *error) {
    program->id = glCreateProgram();
    if (!attach_stage(program->id, GL_VERTEX_SHADER, "", vertex, error) ||
        !attach_stage(program->id, GL_FRAGMENT_SHADER, fragment_prelude, fragment, error)) {
        return false;
    }
    glLinkProgram(program->id);
    GLint linked = GL_FALSE;
    glGetProgramiv(program->id, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        glGetProgramInfoLog(program->id, sizeof log, NULL, log);
        return lb_fail(error, LB_ERROR_SYSTEM, "the graphics driver could not link a shader: %s", log);
    }
    find_uniforms(program);
    bind_shared_inputs(program->id);
    return true;
}

void lb_bind_texture(lb_texture_unit unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
}

bool lb_check_gl(const char *activity, lb_error *error) {
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY) {
        return lb_fail(error, LB_ERROR_MEMORY, "the graphics driver ran out of memory while %s", activity);
    }
    return code == GL_NO_ERROR ||
           lb_fail(error, LB_ERROR_SYSTEM, "the graphics driver reported error 0x%04x while %s", code, activity);
}
