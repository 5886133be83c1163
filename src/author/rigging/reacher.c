#include "author/rigging/reacher.h"

#include "author/local_motion.h"
#include "runtime/pose/pose.h"

/// To find the way that a limb bends, its end comes this share of the way towards its start.
#define TRIAL_BEND 0.1f
/// How far a pole lies from the knee or elbow, as a share of the limb's length.
#define POLE_DISTANCE 0.6f

lb_id lb_register_reach_chain(lb_reacher *reacher, const lb_reach_chain *chain, bool matches_rotation,
                              lb_error *error) {
    const lb_reach_settings *settings = &chain->settings;
    lb_limb_def limb = chain->constraint.two_bone;
    lb_fabrik_def fabrik = chain->constraint.fabrik;
    limb.size = sizeof limb;
    fabrik.size = sizeof fabrik;
    limb.end_rotation = matches_rotation ? LB_END_MATCH : settings->keep_rotation ? LB_END_KEEP : LB_END_FOLLOW;
    fabrik.end_rotation = limb.end_rotation;
    limb.swivel_speed = 0;
    limb.max_stretch = settings->max_stretch;
    limb.preserve_volume = settings->preserve_volume;
    if (!settings->scale_bones || limb.stretch_axis == LB_STRETCH_NONE) {
        limb.stretch_axis = settings->scale_bones ? LB_STRETCH_AUTO : LB_STRETCH_NONE;
    }
    lb_constraint_def def = lb_default_constraint_def();
    def.name = chain->name;
    def.fade = 0;
    def.weight = settings->blend;
    def.kind = chain->constraint.has_two_bone ? LB_SOLVER_TWO_BONE : LB_SOLVER_FABRIK;
    def.solver = chain->constraint.has_two_bone ? (const void *)&limb : &fabrik;
    lb_rig_unregister(reacher->rig, lb_rig_constraint_at(reacher->rig, 0));
    return lb_rig_register(reacher->rig, &def, error) == LB_OK ? lb_id_of(def.name) : 0;
}

static lb_vec3 place_of(const lb_reacher *reacher, int32_t node) {
    return lb_matrix_column(&reacher->poser->worlds[node], 3);
}

static int32_t node_of(const lb_reacher *reacher, lb_joint_id joint) {
    return lb_skeleton_joint(reacher->pose->skeleton, joint).source_index;
}

static lb_travel travel_to(lb_vec3 point) {
    return (lb_travel){point.x, point.y, point.z};
}

// Leaves the solution in the reacher's pose.
static bool solve(lb_reacher *reacher, const lb_reach_chain *chain, const lb_reach_goal *goal, lb_error *error) {
    lb_id id = lb_register_reach_chain(reacher, chain, goal->has_rotation, error);
    if (!id) {
        return false;
    }
    for (lb_joint_id joint = 0; joint < reacher->pose->skeleton->shape.joint_count; joint++) {
        lb_pose_set_local(reacher->pose, joint, &reacher->poser->locals[node_of(reacher, joint)]);
    }
    lb_target target = lb_target_at(goal->position.x, goal->position.y, goal->position.z);
    target.space = LB_TARGET_MODEL;
    target.has_pole = goal->has_pole;
    target.pole = travel_to(goal->pole);
    target.has_rotation = goal->has_rotation;
    target.rotation = goal->has_rotation ? goal->rotation : LB_QUAT_IDENTITY;
    if (lb_rig_set_target(reacher->rig, id, 0, &target) != LB_OK) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the target of %.100s is too far away", chain->name);
    }
    lb_rig_finish_fades(reacher->rig);
    lb_rig_apply(reacher->rig, reacher->pose, NULL);
    return true;
}

static lb_matrix parent_of(const lb_reacher *reacher, int32_t node) {
    int32_t parent = reacher->model->nodes[node].parent;
    return parent == LB_NONE ? LB_MATRIX_IDENTITY : reacher->poser->worlds[parent];
}

// A loose foot goes where the shin has taken its ankle, and turns as that does.
static void carry_foot(lb_reacher *reacher, const lb_reach_chain *chain, const lb_reach_goal *goal, lb_quat ankle_was) {
    lb_poser *poser = reacher->poser;
    const lb_transform ankle = lb_matrix_to_transform(&poser->worlds[chain->tip]);
    const lb_transform foot = lb_matrix_to_transform(&poser->worlds[chain->end]);
    const lb_quat turn = goal->has_rotation ? lb_quat_multiply(goal->rotation, lb_quat_inverse(foot.rotation))
                                            : lb_quat_multiply(ankle.rotation, lb_quat_inverse(ankle_was));
    const lb_matrix parent = parent_of(reacher, chain->end);
    poser->locals[chain->end] =
        lb_move_under(&parent, poser->locals[chain->end], turn, lb_vec3_subtract(ankle.translation, foot.translation));
    lb_poser_update_worlds(poser);
}

void lb_begin_reach(lb_reacher *reacher) {
    lb_poser *poser = reacher->poser;
    lb_poser_update_worlds(poser);
    for (const lb_reach_chain *chain = reacher->chains; chain && chain < reacher->chains + reacher->chain_count;
         chain++) {
        lb_matrix into_knee;
        if (chain->tip != chain->end && lb_matrix_invert(&poser->worlds[chain->mid], &into_knee)) {
            poser->locals[chain->tip] = LB_TRANSFORM_IDENTITY;
            poser->locals[chain->tip].translation = lb_matrix_point(&into_knee, place_of(reacher, chain->end));
            const lb_matrix local = lb_matrix_from_transform(&poser->locals[chain->tip]);
            poser->worlds[chain->tip] = lb_matrix_multiply(&poser->worlds[chain->mid], &local);
        }
    }
}

bool lb_reach_for(lb_reacher *reacher, int32_t index, const lb_reach_goal *goal, lb_error *error) {
    const lb_reach_chain *chain = &reacher->chains[index];
    lb_poser *poser = reacher->poser;
    const lb_quat tip_was = lb_matrix_to_transform(&poser->worlds[chain->tip]).rotation;
    if (!solve(reacher, chain, goal, error)) {
        return false;
    }
    for (lb_joint_id joint = 0; joint < reacher->pose->skeleton->shape.joint_count; joint++) {
        poser->locals[node_of(reacher, joint)] = lb_pose_local(reacher->pose, joint);
    }
    lb_poser_update_worlds(poser);
    if (chain->tip != chain->end) {
        carry_foot(reacher, chain, goal, tip_was);
    }
    return true;
}

bool lb_find_pole(lb_reacher *reacher, int32_t index, lb_vec3 *pole, lb_error *error) {
    lb_reach_chain chain = reacher->chains[index];
    if (chain.mid == LB_NONE) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "%.100s is not a limb of two bones", chain.name);
    }
    const lb_vec3 start = place_of(reacher, chain.start), mid = place_of(reacher, chain.mid);
    const lb_vec3 end = place_of(reacher, chain.tip);
    chain.settings.blend = 1;
    if (!solve(reacher, &chain, &(lb_reach_goal){.position = lb_vec3_lerp(end, start, TRIAL_BEND)}, error)) {
        return false;
    }
    lb_joint_id joint = 0;
    while (node_of(reacher, joint) != chain.mid) {
        joint++;
    }
    const lb_vec3 bent = lb_matrix_column(&lb_pose_to_model(reacher->pose)[joint], 3);
    const lb_vec3 line = lb_vec3_normalize(lb_vec3_subtract(end, start), (lb_vec3){0, -1, 0});
    const lb_vec3 out = lb_vec3_normalize(lb_vec3_across(lb_vec3_subtract(bent, start), line), (lb_vec3){0, 0, 1});
    const float length = lb_vec3_distance(start, mid) + lb_vec3_distance(mid, end);
    *pole = lb_vec3_add(mid, lb_vec3_scale(out, POLE_DISTANCE * length));
    return true;
}
