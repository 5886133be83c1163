#include "author/world_pose.h"

#include "author/additive.h"
#include "author/composition/live_motion.h"
#include "core/scalar.h"

static void destroy_pose(void *pose) {
    lb_destroy_pose(pose);
}

bool lb_evaluate_world_pose(const lb_motion *motion, double time, lb_arena *arena, lb_world_pose *world,
                            lb_error *error) {
    if (motion->clip && motion->live) {
        *world = lb_live_motion_at(motion->live, time);
        return true;
    }
    bool *travels = LB_NEW(arena, bool, (size_t)lb_skeleton_joint_count(motion->skeleton), error);
    lb_pose *pose;
    if (!travels || lb_create_pose(motion->skeleton, lb_arena_allocator(arena), &pose, error) != LB_OK ||
        !lb_arena_defer(arena, destroy_pose, pose, error)) {
        return false;
    }
    *world = (lb_world_pose){.travels = travels};
    if (motion->clip) {
        if (lb_pose_show(pose, motion->clip, time) != LB_OK) {
            return lb_fail(error, LB_ERROR_ARGUMENT, "clip %s is for another skeleton", lb_clip_name(motion->clip));
        }
        lb_restore_heading(pose, &(lb_blend_input){motion->clip, time, .weight = 1}, 1);
        world->time = lb_clamp(time, 0, lb_clip_duration(motion->clip));
        world->travel = lb_clip_travel(motion->clip, time);
    }
    lb_mark_travelling_joints(motion->skeleton, motion->clip, travels);
    world->model = lb_pose_to_model(pose);
    world->curves = lb_pose_curves(pose);
    return true;
}

lb_travel lb_world_position(const lb_world_pose *world, lb_joint_id joint) {
    const lb_matrix *matrix = &world->model[joint];
    lb_travel travel = world->travels[joint] ? world->travel : (lb_travel){0};
    return (lb_travel){matrix->rows[0][3] + travel.x, matrix->rows[1][3] + travel.y, matrix->rows[2][3] + travel.z};
}
