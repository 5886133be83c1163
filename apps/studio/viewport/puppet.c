#include "viewport/puppet.h"

#include "author/additive.h"
#include "author/difference.h"
#include "author/pack/clip_view.h"
#include "author/pack/view.h"
#include "core/trig.h"

#include <string.h>

static void close_pack(void *pack) {
    lb_close_pack(pack);
}

static void destroy_pose(void *pose) {
    lb_destroy_pose(pose);
}

lb_pack *st_open_model(const lb_model *model, bool has_meshes, lb_skeleton_plan *plan, lb_arena *arena,
                       lb_error *error) {
    const lb_build_def whole = lb_default_build_def();
    const lb_pack_def def = lb_default_pack_def();
    if (!lb_arena_hold(arena, model->arena, error) || !lb_plan_skeleton(plan, model, NULL, 0, &whole, arena, error)) {
        return NULL;
    }
    lb_arena *scratch = lb_arena_create(NULL, error);
    lb_pack *pack = scratch ? lb_view_model(plan, has_meshes, &def, scratch, error) : NULL;
    lb_arena_release(scratch);
    return pack && lb_arena_defer(arena, close_pack, pack, error) ? pack : NULL;
}

static bool string_puppet(st_puppet *puppet, lb_error *error) {
    lb_arena *arena = puppet->arena;
    const lb_pack *pack = st_open_model(puppet->model, false, &puppet->plan, arena, error);
    puppet->skeleton = pack ? lb_pack_skeleton(pack) : NULL;
    if (!puppet->skeleton) {
        return pack && lb_fail(error, LB_ERROR_INVALID, "the model has no joints");
    }
    puppet->travels = LB_NEW(arena, bool, (size_t)puppet->plan.joint_count, error);
    puppet->matrices = puppet->travels ? LB_NEW(arena, lb_matrix, (size_t)puppet->plan.joint_count, error) : NULL;
    return puppet->matrices && lb_create_pose(puppet->skeleton, NULL, &puppet->pose, error) == LB_OK &&
           lb_arena_defer(arena, destroy_pose, puppet->pose, error);
}

st_puppet *st_puppet_new(const lb_model *model, lb_error *error) {
    lb_arena *arena = lb_arena_create(NULL, error);
    st_puppet *puppet = arena ? LB_NEW(arena, st_puppet, 1, error) : NULL;
    if (puppet) {
        *puppet = (st_puppet){.arena = arena, .model = model};
    }
    if (!puppet || !string_puppet(puppet, error)) {
        lb_arena_release(arena);
        return NULL;
    }
    st_puppet_place(puppet, (lb_root_step){0});
    return puppet;
}

void st_puppet_free(st_puppet *puppet) {
    if (puppet) {
        lb_arena_release(puppet->clip_arena);
        lb_arena_release(puppet->arena);
    }
}

bool st_puppet_set_clip(st_puppet *puppet, const lb_doc_clip *clip, lb_error *error) {
    const lb_context context = {.error = error};
    lb_arena *arena = clip ? lb_arena_create(NULL, error) : NULL;
    lb_clip *playable = arena ? LB_NEW(arena, lb_clip, 1, error) : NULL;
    bool is_viewed = playable && lb_view_clip(clip, &puppet->plan.binding, arena, &context, playable);
    lb_arena_release(puppet->clip_arena);
    puppet->clip_arena = arena;
    puppet->clip = is_viewed ? clip : NULL;
    puppet->playable = is_viewed ? playable : NULL;
    lb_mark_travelling_joints(puppet->skeleton, puppet->playable, puppet->travels);
    return is_viewed || !clip;
}

void st_puppet_sample(st_puppet *puppet, double time) {
    if (!puppet->playable) {
        lb_pose_reset(puppet->pose);
        puppet->travel = (lb_travel){0};
        return;
    }
    lb_pose_show(puppet->pose, puppet->playable, time);
    lb_restore_heading(puppet->pose, &(lb_blend_input){puppet->playable, time, .weight = 1}, 1);
    puppet->travel = lb_clip_travel(puppet->playable, time);
}

// What the joint's track holds beyond the pose.
static lb_vec3 travel_of(const st_puppet *puppet, lb_joint_id joint) {
    if (!puppet->playable || joint != lb_clip_travel_joint(puppet->playable)) {
        return (lb_vec3){0, 0, 0};
    }
    return lb_matrix_direction(&puppet->playable->travel->to_parent, lb_place_offset(puppet->travel, (lb_place){0}));
}

lb_transform st_puppet_local(const st_puppet *puppet, int32_t node) {
    lb_joint_id joint = puppet->plan.binding.joint_of_node[node];
    lb_transform local = lb_pose_local(puppet->pose, joint);
    local.translation = lb_vec3_add(local.translation, travel_of(puppet, joint));
    return local;
}

void st_puppet_set_local(st_puppet *puppet, int32_t node, lb_transform local) {
    lb_joint_id joint = puppet->plan.binding.joint_of_node[node];
    local.translation = lb_vec3_subtract(local.translation, travel_of(puppet, joint));
    lb_pose_set_local(puppet->pose, joint, &local);
}

lb_place st_step_place(lb_root_step step, lb_place place) {
    double sine = lb_sin(step.yaw), cosine = lb_cos(step.yaw);
    return (lb_place){step.x + cosine * place.x + sine * place.z, step.y + place.y,
                      step.z + cosine * place.z - sine * place.x};
}

void st_puppet_place(st_puppet *puppet, lb_root_step step) {
    memcpy(puppet->matrices, lb_pose_to_model(puppet->pose), (size_t)puppet->plan.joint_count * sizeof(lb_matrix));
    float sine = (float)lb_sin(step.yaw), cosine = (float)lb_cos(step.yaw);
    const lb_matrix turn = {{{cosine, 0, sine, 0}, {0, 1, 0, 0}, {-sine, 0, cosine, 0}}};
    for (lb_joint_id joint = 0; joint < puppet->plan.joint_count; joint++) {
        lb_matrix *matrix = &puppet->matrices[joint];
        // Travel moves the origin, and so the joints that it does not carry move the other way.
        if (!puppet->travels[joint]) {
            matrix->rows[0][3] -= (float)puppet->travel.x;
            matrix->rows[1][3] -= (float)puppet->travel.y;
            matrix->rows[2][3] -= (float)puppet->travel.z;
        }
        if (step.yaw != 0) {
            *matrix = lb_matrix_multiply(&turn, matrix);
        }
    }
    puppet->origin = st_step_place(step, puppet->travel);
}
