#include "author/composition/solving/loose_leg.h"

bool lb_link_loose_leg(lb_loose_leg *leg, const lb_limb_def *limb, const lb_skeleton *skeleton) {
    lb_joint_id hip, knee, foot;
    if (!lb_link_field(skeleton, "start", limb->start, LB_NONE, &hip, NULL) ||
        !lb_link_field(skeleton, "mid", limb->mid, hip, &knee, NULL) ||
        !lb_link_field(skeleton, "end", limb->end, LB_NONE, &foot, NULL) || foot == hip ||
        lb_joint_is_below(skeleton, foot, hip) || lb_joint_is_below(skeleton, hip, foot)) {
        return false;
    }
    *leg = (lb_loose_leg){
        .def = {.start = hip, .mid = knee, .end = foot, .hinge = limb->hinge, .softness = limb->softness}};
    return true;
}

void lb_measure_loose_leg(lb_loose_leg *leg, lb_rig_pose *view) {
    lb_matrix inward;
    lb_matrix_invert(lb_rig_matrix(view, leg->def.mid), &inward);
    leg->ankle = lb_matrix_point(&inward, lb_rig_position(view, leg->def.end));
}

void lb_solve_loose_leg(const lb_loose_leg *leg, lb_rig_pose *view, const lb_solver_target *target, float weight) {
    const lb_two_bone_def *def = &leg->def;
    const lb_joint_id *parents = view->skeleton->parents;
    lb_limb limb = {
        {lb_rig_local(view, def->start), lb_rig_local(view, def->mid), {leg->ankle, LB_QUAT_IDENTITY, {1, 1, 1}}},
        {*lb_rig_matrix(view, parents[def->start]), lb_posed_between(view, def->start, parents[def->mid]),
         LB_MATRIX_IDENTITY}};
    const lb_ik_goal goal = {
        .position = target->position, .pole = target->pole, .has_pole = target->has_pole, .weight = weight};
    lb_solve_two_bone(&limb, def, &goal);
    lb_rig_set_local(view, def->start, &limb.joints[0]);
    lb_rig_set_local(view, def->mid, &limb.joints[1]);
    lb_rig_move(view, def->end, lb_vec3_subtract(lb_limb_end(&limb), lb_rig_position(view, def->end)));
}
