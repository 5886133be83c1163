// The two-bone constraint: it turns the limb, spreads its twist, and then changes its size.
#include "runtime/rig/ik/limb.h"

#include "core/scalar.h"
#include "core/trig.h"
#include "runtime/rig/wide.h"

/// The sine of 15 degrees. A bend of less says little about the hinge, and may be a knee that is locked back.
#define SURE_BEND 0.2588f
/// Radians, well within what the sine is exact for.
#define MOST_SWIVEL 1e5

static const lb_vec3 nowhere = {0, 0, 0};

static lb_limb gather_limb(lb_rig_pose *view, const lb_limb_setup *setup) {
    lb_limb limb;
    for (int i = 0; i < 3; i++) {
        const lb_joint_id parent = view->skeleton->parents[setup->joints[i]];
        limb.joints[i] = lb_rig_local(view, setup->joints[i]);
        limb.links[i] = i == 0 ? *lb_rig_matrix(view, parent) : lb_posed_between(view, setup->joints[i - 1], parent);
    }
    return limb;
}

// The pose's own hinge where it is clearly bent, easing to the natural one as it straightens.
static lb_vec3 stable_hinge(const lb_limb *limb, const lb_limb_setup *setup, bool *is_eased) {
    const lb_vec3 given = setup->def.hinge, natural = setup->natural_hinge;
    *is_eased = false;
    if (given.x != 0 || given.y != 0 || given.z != 0) {
        return given;
    }
    const lb_vec3 bend = lb_limb_bend(limb);
    const float doubt = SURE_BEND - lb_vec3_length(bend), backward = (float)lb_min(lb_vec3_dot(bend, natural), 0);
    *is_eased = doubt > 0;
    return *is_eased ? lb_vec3_add(bend, lb_vec3_scale(natural, doubt - 2 * backward)) : bend;
}

static lb_ik_goal goal_of(const lb_solver_call *call, const lb_limb *limb) {
    const lb_solver_target *target = &call->own.targets[0];
    const lb_limb_setup *setup = call->own.solver->setup;
    lb_ik_goal goal = {.position = target->position,
                       .pole = target->pole,
                       .has_pole = target->has_pole,
                       .weight = 1,
                       .swivel = (float)lb_clamp(call->own.values[0], -MOST_SWIVEL, MOST_SWIVEL)};
    const lb_vec3 pole = setup->def.pole;
    if (setup->lengthening != 1) {
        // The limb is solved at its own size, and then grows about its start.
        const lb_vec3 start = lb_matrix_point(&limb->links[0], limb->joints[0].translation);
        goal.position = lb_vec3_lerp(start, goal.position, 1 / setup->lengthening);
    }
    if (!goal.has_pole && (pole.x != 0 || pole.y != 0 || pole.z != 0)) {
        const lb_vec3 start = lb_matrix_point(&limb->links[0], limb->joints[0].translation);
        goal.pole = lb_vec3_add(start, lb_vec3_normalize(pole, nowhere));
        goal.has_pole = true;
    }
    return goal;
}

/// Solves the limb in full, and returns the hinge that it bent about.
static lb_vec3 solve_limb(const lb_solver_call *call, lb_limb *limb, const lb_ik_goal *goal) {
    const lb_limb_setup *setup = call->own.solver->setup;
    bool is_eased;
    const lb_vec3 hinge = stable_hinge(limb, setup, &is_eased);
    const float softness = setup->def.softness * call->softness_scale;
    lb_solve_two_bone(limb, &(lb_two_bone_def){.hinge = hinge, .softness = softness}, goal);
    if (is_eased) {
        // The pose may be bent sideways to that hinge, and the last of the reach needs that straightened too.
        const lb_vec3 bend = lb_limb_bend(limb);
        const lb_vec3 now = lb_vec3_length(bend) > 1e-4f ? bend : hinge;
        lb_solve_two_bone(limb, &(lb_two_bone_def){.hinge = now, .softness = softness},
                          &(lb_ik_goal){.position = goal->position, .weight = 1});
    }
    return hinge;
}

// Scales that pass on are part of the limb that is solved. Those that do not only change where the next joint lies.
static void scale_bones(lb_limb *limb, const lb_limb_setup *setup, float weight, lb_vec3 scales[3]) {
    const lb_vec3 wanted[3] = {setup->def.start_scale, setup->def.mid_scale, setup->def.end_scale};
    for (int i = 0; i < 3; i++) {
        const lb_vec3 factors = lb_vec3_lerp(scales[i], wanted[i], weight);
        if (!setup->def.compensate_parent_scale) {
            limb->joints[i].scale = lb_vec3_multiply(limb->joints[i].scale, factors);
            continue;
        }
        scales[i] = factors;
        if (i < 2) {
            lb_matrix *link = &limb->links[i + 1];
            const lb_vec3 next = lb_matrix_point(link, limb->joints[i + 1].translation);
            const lb_vec3 shift = lb_vec3_subtract(lb_vec3_multiply(next, factors), next);
            limb->joints[i + 1].translation =
                lb_vec3_add(limb->joints[i + 1].translation, lb_narrow(lb_wide_undo(link, lb_widen(shift))));
        }
    }
}

// The whole limb grows about its start, so it keeps the bend that softness left in it and still meets the target.
static float stretch_to(const lb_limb *solved, lb_vec3 target, float most) {
    const lb_vec3 start = lb_matrix_point(&solved->links[0], solved->joints[0].translation);
    const float reach = lb_vec3_distance(lb_limb_end(solved), start);
    const double stretch = reach > 0 ? lb_clamp(lb_vec3_distance(target, start) / reach, 1, most) : 1;
    return stretch > 1 + 1e-5 ? (float)stretch : 1;
}

static void turn_limb(lb_rig_pose *view, const lb_limb_setup *setup, const lb_limb *posed, lb_limb *solved,
                      float weight) {
    for (int i = 0; i < (setup->has_scales ? 3 : 2); i++) {
        lb_transform *joint = &solved->joints[i], local = posed->joints[i];
        joint->rotation = weight < 1 ? lb_quat_slerp(local.rotation, joint->rotation, weight) : joint->rotation;
        local.rotation = joint->rotation;
        local.scale = joint->scale;
        lb_rig_set_local(view, setup->joints[i], &local);
    }
}

static lb_reach apply_limb(const lb_solver_call *call, const void *state) {
    const lb_limb_setup *setup = call->own.solver->setup;
    const float weight = lb_drive_weight(&call->own);
    if (!(weight > 0)) {
        return lb_report_chain(call, LB_REACHED_WITHIN);
    }
    const lb_chain_end end = lb_hold_chain_end(call, setup->joints[2], setup->def.end_rotation);
    const lb_limb posed = gather_limb(call->pose, setup);
    lb_limb limb = posed;
    lb_limb_resize resize = {.scales = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}, .stretch = 1};
    if (setup->has_scales) {
        scale_bones(&limb, setup, weight, resize.scales);
    }
    lb_ik_goal goal = goal_of(call, &limb);
    goal.swivel += setup->def.swivel_speed > 0 ? ((const lb_limb_state *)state)->lag : 0;
    solve_limb(call, &limb, &goal);
    const float stretch = setup->def.max_stretch > 1 ? stretch_to(&limb, goal.position, setup->def.max_stretch) : 1;
    resize.stretch += (stretch * setup->lengthening - 1) * weight;
    turn_limb(call->pose, setup, &posed, &limb, weight);
    lb_turn_chain_end(call, &end);
    if (setup->roll_count > 0) {
        lb_spread_twist(call->pose, setup, weight);
    }
    if (resize.stretch != 1 || (setup->has_scales && setup->def.compensate_parent_scale)) {
        const lb_matrix parent = lb_limb_parent(&limb, 1);
        resize.mid = lb_matrix_point(&parent, limb.joints[1].translation);
        resize.end = lb_limb_end(&limb);
        lb_resize_limb(call->pose, setup, &resize);
    }
    if (call->lines && goal.has_pole) {
        lb_draw_line(call, LB_LINE_POLE, lb_rig_position(call->pose, setup->joints[1]), goal.pole);
    }
    return lb_report_chain(call, LB_REACHED_WITHIN);
}

// The last hinge is carried along with the limb's line, and then turns towards the new one as fast as it may.
static void step_limb(const lb_solver_call *call, void *memory, double seconds) {
    const lb_limb_setup *setup = call->own.solver->setup;
    lb_limb_state *state = memory;
    lb_limb limb = gather_limb(call->pose, setup);
    const lb_ik_goal goal = goal_of(call, &limb);
    lb_vec3 hinge = solve_limb(call, &limb, &goal);
    limb.links[0] = LB_MATRIX_IDENTITY;
    const lb_matrix parent = lb_limb_parent(&limb, 1);
    const lb_vec3 line = lb_vec3_normalize(lb_vec3_subtract(lb_limb_end(&limb), limb.joints[0].translation), nowhere);
    hinge = lb_vec3_normalize(lb_matrix_direction(&parent, lb_quat_rotate(limb.joints[1].rotation, hinge)), nowhere);
    const double behind = lb_angle_about(line, hinge, lb_quat_rotate(lb_quat_between(state->line, line), state->hinge));
    const double most = setup->def.swivel_speed * seconds, lag = behind - lb_clamp(behind, -most, most);
    *state = (lb_limb_state){line, lb_quat_rotate(lb_quat_from_axis_angle(line, lag), hinge), (float)lag};
}

static void describe_limb(lb_snapshot *snapshot, const lb_solver *solver, void *memory) {
    if (solver->state_size > 0) {
        lb_limb_state *state = memory;
        float *const numbers[] = {&state->line.x,  &state->line.y,  &state->line.z, &state->hinge.x,
                                  &state->hinge.y, &state->hinge.z, &state->lag};
        for (size_t i = 0; i < LB_COUNT_OF(numbers); i++) {
            lb_snapshot_float(snapshot, numbers[i], 0, -4, 4);
        }
    }
}

const lb_solver_type lb_limb_solver = {&lb_limb_table, lb_link_limb, step_limb, apply_limb, describe_limb};
