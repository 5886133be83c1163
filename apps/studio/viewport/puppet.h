// A model as the runtime's skeleton, and a pose of it. One thread at a time may use a puppet. It needs no display.
#ifndef ST_VIEWPORT_PUPPET_H
#define ST_VIEWPORT_PUPPET_H

#include "author/pack/skeleton_plan.h"
#include "limber/pose.h"
#include "render/camera.h"

/// Read the members freely.
typedef struct st_puppet {
    lb_arena *arena, *clip_arena;
    const lb_model *model;
    lb_skeleton_plan plan;
    const lb_skeleton *skeleton;
    /// Both are NULL for the stored pose.
    const lb_doc_clip *clip;
    const lb_clip *playable;
    /// With the clip's heading, and without its travel.
    lb_pose *pose;
    lb_travel travel;
    /// By joint: whether the travel moves it.
    bool *travels;
    /// By joint, relative to `origin`, as st_puppet_place() left them.
    lb_matrix *matrices;
    lb_place origin;
} st_puppet;

/// Opens a model as a pack that lives as long as `arena`. Its joints are in the same order with meshes and without.
lb_pack *st_open_model(const lb_model *model, bool has_meshes, lb_skeleton_plan *plan, lb_arena *arena,
                       lb_error *error);

/// In the stored pose. It keeps the model alive.
st_puppet *st_puppet_new(const lb_model *model, lb_error *error);

/// Accepts NULL.
void st_puppet_free(st_puppet *puppet);

/// Keeps the clip alive. With NULL, or after a failure, the puppet has none.
bool st_puppet_set_clip(st_puppet *puppet, const lb_doc_clip *clip, lb_error *error);

/// Sets `pose` and `travel`.
void st_puppet_sample(st_puppet *puppet, double time);

/// As the node's track holds it, travel included.
lb_transform st_puppet_local(const st_puppet *puppet, int32_t node);
void st_puppet_set_local(st_puppet *puppet, int32_t node, lb_transform local);

/// Sets `matrices` and `origin`: the pose with its travel, turned by the step's yaw and then moved by it.
void st_puppet_place(st_puppet *puppet, lb_root_step step);

static inline const lb_matrix *st_puppet_matrix(const st_puppet *puppet, int32_t node) {
    return &puppet->matrices[puppet->plan.binding.joint_of_node[node]];
}

static inline lb_place st_puppet_position(const st_puppet *puppet, int32_t node) {
    return lb_place_move(puppet->origin, lb_matrix_column(st_puppet_matrix(puppet, node), 3));
}

/// Where a step takes a place.
lb_place st_step_place(lb_root_step step, lb_place place);

#endif
