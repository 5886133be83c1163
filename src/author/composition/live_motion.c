#include "author/composition/live_motion.h"

#include "author/carriers.h"
#include "core/scalar.h"
#include "runtime/pack/pack.h"

struct lb_live_motion {
    lb_evaluator *evaluator;
    lb_pack pack;
    lb_clip clip;
    /// By joint.
    bool *travels;
    lb_matrix *matrices;
};

static bool mark_travellers(lb_live_motion *live, lb_arena *arena, lb_error *error) {
    const lb_skeleton *skeleton = live->pack.skeleton;
    const bool *carries = lb_find_carriers(lb_evaluator_model(live->evaluator), LB_NONE, NULL, arena, error);
    for (lb_joint_id joint = 0; carries && joint < skeleton->shape.joint_count; joint++) {
        const lb_joint own = lb_skeleton_joint(skeleton, joint);
        live->travels[joint] = carries[own.source_index] || (own.parent != LB_NONE && live->travels[own.parent]);
    }
    return carries != NULL;
}

lb_live_motion *lb_create_live_motion(lb_evaluator *evaluator, const char *name, lb_arena *arena, lb_error *error) {
    const lb_doc_composition *composition = lb_evaluator_composition(evaluator);
    const lb_skeleton *skeleton = lb_pack_skeleton(lb_evaluator_pack(evaluator));
    size_t count = (size_t)skeleton->shape.joint_count;
    lb_live_motion *live = LB_NEW(arena, lb_live_motion, 1, error);
    bool *travels = live ? LB_NEW(arena, bool, count, error) : NULL;
    lb_matrix *matrices = travels ? LB_NEW(arena, lb_matrix, count, error) : NULL;
    if (!matrices) {
        return NULL;
    }
    *live = (lb_live_motion){evaluator, *lb_evaluator_pack(evaluator), .travels = travels, .matrices = matrices};
    live->clip = (lb_clip){skeleton->signature, skeleton->shape, lb_composition_duration(composition),
                           skeleton->rest,      .name = name,    .frame_rate = composition->frame_rate};
    live->pack.clips = &live->clip;
    live->pack.clip_count = 1;
    return lb_clip_prepare(&live->clip, arena, error) && mark_travellers(live, arena, error) ? live : NULL;
}

const lb_pack *lb_live_motion_pack(const lb_live_motion *live) {
    return &live->pack;
}

lb_world_pose lb_live_motion_at(lb_live_motion *live, double time) {
    const lb_composed moment = lb_evaluate(live->evaluator, time);
    const lb_matrix *model = lb_pose_to_model(moment.pose);
    const lb_matrix turn =
        lb_matrix_from_transform(&(lb_transform){.rotation = moment.placement.rotation, .scale = {1, 1, 1}});
    for (lb_joint_id joint = 0; joint < live->clip.shape.joint_count; joint++) {
        live->matrices[joint] = live->travels[joint] ? lb_matrix_multiply(&turn, &model[joint]) : model[joint];
    }
    return (lb_world_pose){lb_clamp(time, 0, live->clip.duration), live->matrices, live->travels,
                           moment.placement.position, lb_pose_curves(moment.pose)};
}
