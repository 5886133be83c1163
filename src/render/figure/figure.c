#include "render/figure/figure.h"

#include "render/figure/capsules.h"
#include "render/figure/meshes.h"

struct lb_figure {
    int32_t joint_count;
    bool has_meshes;
    lb_gpu_meshes *meshes;
    lb_bones *bones;
    lb_gpu_capsules *capsules;
    /// The actor whose pose is loaded, and its matrices relative to the camera's target.
    const lb_actor *posed;
    lb_matrix *model;
};

lb_figure *lb_create_figure(lb_arena *arena, const lb_pack *pack, const lb_context *context) {
    lb_error *error = context->error;
    const lb_skeleton *skeleton = lb_pack_skeleton(pack);
    lb_figure *figure = LB_NEW(arena, lb_figure, 1, error);
    if (!figure) {
        return NULL;
    }
    figure->joint_count = lb_skeleton_joint_count(skeleton);
    figure->has_meshes = lb_pack_mesh_count(pack) > 0;
    figure->model = LB_NEW(arena, lb_matrix, (size_t)figure->joint_count, error);
    figure->bones = figure->model ? lb_create_bones(arena, skeleton, error) : NULL;
    figure->capsules = figure->bones ? lb_create_gpu_capsules(arena, error) : NULL;
    figure->meshes = figure->capsules ? lb_upload_meshes(arena, pack, context) : NULL;
    return figure->meshes && lb_check_gl("loading the character", error) ? figure : NULL;
}

void lb_forget_figure_pose(lb_figure *figure) {
    figure->posed = NULL;
}

static void load_pose(lb_figure *figure, const lb_actor *actor, const lb_camera *camera, bool shows_meshes) {
    lb_place shift = lb_place_add(actor->origin, camera->target, -1);
    for (int32_t joint = 0; joint < figure->joint_count; joint++) {
        lb_matrix *matrix = &figure->model[joint];
        *matrix = actor->model[joint];
        matrix->rows[0][3] = (float)(matrix->rows[0][3] + shift.x);
        matrix->rows[1][3] = (float)(matrix->rows[1][3] + shift.y);
        matrix->rows[2][3] = (float)(matrix->rows[2][3] + shift.z);
    }
    if (shows_meshes) {
        lb_pose_meshes(figure->meshes, figure->model, actor->curves, actor->skinning,
                       lb_axes_at(camera->yaw, camera->pitch).back);
    }
    figure->posed = actor;
}

// Their width follows the view, so that they read alike at any zoom.
static void draw_lines(const lb_actor *actor, const lb_camera *camera, const lb_pass *pass) {
    static const uint32_t colors[] = {
        [LB_LINE_CHAIN] = 0xffd84a, [LB_LINE_TARGET] = 0x4ade6b, [LB_LINE_POLE] = 0xe060e8,
        [LB_LINE_LIMIT] = 0xff5a4e, [LB_LINE_RAY] = 0x52d8f0,    [LB_LINE_COLLIDER] = 0x9a8cff};
    const lb_place offset = lb_place_add(actor->origin, camera->target, -1);
    const lb_vec3 shift = {(float)offset.x, (float)offset.y, (float)offset.z};
    const float radius = (float)(0.004 * camera->distance * camera->spread);
    lb_capsule capsules[128];
    for (int32_t done = 0, count; done < actor->line_count; done += count) {
        for (count = 0; count < (int32_t)LB_COUNT_OF(capsules) && done + count < actor->line_count; count++) {
            const lb_debug_line *line = &actor->lines[done + count];
            capsules[count] = (lb_capsule){{lb_vec3_add(line->from, shift), radius},
                                           {lb_vec3_add(line->to, shift), radius},
                                           lb_linear_color(colors[line->kind])};
        }
        lb_draw_capsules(actor->figure->capsules, pass->capsules, capsules, count, LB_BONES_THIN);
    }
}

void lb_draw_actor(const lb_actor *actor, const lb_camera *camera, const lb_pass *pass, lb_figure_layer layer) {
    lb_figure *figure = actor->figure;
    bool shows_meshes = figure->has_meshes && !actor->hide_meshes;
    bool is_overlay = layer == LB_LAYER_OVERLAY;
    if (is_overlay) {
        draw_lines(actor, camera, pass);
    }
    if (is_overlay ? !actor->overlay_bones : layer == LB_LAYER_BLENDED && !shows_meshes) {
        return;
    }
    if (figure->posed != actor) {
        load_pose(figure, actor, camera, shows_meshes);
    }
    if (shows_meshes && !is_overlay) {
        lb_draw_meshes(figure->meshes, actor->hidden_meshes, pass->meshes, pass->is_lit, layer == LB_LAYER_BLENDED);
        return;
    }
    int32_t count = 0;
    lb_bone_style style = is_overlay ? LB_BONES_THIN : actor->has_grey_bones ? LB_BONES_GREY : LB_BONES_SOLID;
    const lb_capsule *capsules = lb_shape_bones(figure->bones, figure->model, style, &count);
    lb_draw_capsules(figure->capsules, pass->capsules, capsules, count, style);
}
