// An aim's fields, and linking them to a skeleton.
#include "runtime/rig/aim/aim.h"

#include "core/definition.h"

#define ROW(member, kind) LB_FIELD(lb_aim_def, member, kind)
#define NEEDED true
#define TARGETS_ROW                                                                                                    \
    {ROW(targets, INT), .low = 1, .high = 64, .initial = "1",                                                          \
     .help = "How many targets may be set. Their directions are averaged by weight."},
static const lb_field fields[] = {
#include "runtime/rig/aim/rows.h"
};
const lb_table lb_aim_table = LB_TABLE("aim", lb_aim_def, fields, "Turns a chain, and any eyes, towards targets.");

void lb_init_aim_def(lb_aim_def *def, uint32_t size) {
    lb_aim_def defaults = {0};
    lb_table_init(&lb_aim_table, &defaults);
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

static bool check_counts(const lb_aim_def *def, lb_error *error) {
    if (def->joint_count < 1 || def->joint_count > LB_MOST_AIM_JOINTS) {
        return lb_fail(error, LB_ERROR_INVALID, "/joints: an aim takes from 1 to %d", LB_MOST_AIM_JOINTS);
    }
    if (def->share_count > 0 && def->share_count != def->joint_count) {
        return lb_fail(error, LB_ERROR_INVALID, "/shares: there are %d for %d joints", def->share_count,
                       def->joint_count);
    }
    if (def->saccades > 0 && def->eye_count == 0) {
        return lb_fail(error, LB_ERROR_INVALID, "/saccades: there are no eyes to make them");
    }
    return def->eye_count <= LB_MOST_EYES ||
           lb_fail(error, LB_ERROR_LIMIT, "/eyes: an aim takes at most %d", LB_MOST_EYES);
}

static bool link_joints(lb_aim_setup *setup, const lb_aim_def *def, const lb_skeleton *skeleton, lb_error *error) {
    lb_joint_id joints[LB_MOST_AIM_JOINTS] = {0};
    if (!lb_link_chain(skeleton, def->joints, def->joint_count, joints, error)) {
        return lb_fail_in(error, "/joints");
    }
    double total = 0, sum = 0;
    for (int32_t i = 0; i < def->joint_count; i++) {
        total += def->share_count > 0 ? def->shares[i] : 1;
    }
    if (total == 0) {
        return lb_fail(error, LB_ERROR_INVALID, "/shares: all are 0; for the eyes alone, set chain_weight to 0");
    }
    for (int32_t i = 0; i < def->joint_count; i++) {
        sum += def->share_count > 0 ? def->shares[i] : 1;
        setup->links[i] = (lb_aim_link){joints[i], (float)(sum / total)};
    }
    setup->parent = skeleton->parents[joints[0]];
    setup->last = joints[def->joint_count - 1];
    return true;
}

/// A direction in model space, in a joint's own.
static lb_vec3 own_axis(lb_rig_pose *rest, lb_joint_id joint, lb_vec3 direction) {
    lb_matrix inward;
    lb_matrix_invert(lb_rig_matrix(rest, joint), &inward);
    return lb_vec3_normalize(lb_matrix_direction(&inward, direction), direction);
}

static bool measure_axes(lb_aim_setup *setup, lb_rig_pose *rest, lb_error *error) {
    lb_aim_def *def = &setup->def;
    bool has_up = lb_vec3_length(def->up) > 0;
    def->forward = lb_vec3_normalize(def->forward, own_axis(rest, setup->last, (lb_vec3){0, 0, 1}));
    def->up = lb_vec3_normalize(def->up, own_axis(rest, setup->last, (lb_vec3){0, 1, 0}));
    if (lb_vec3_length(lb_vec3_cross(def->forward, def->up)) < 1e-2f) {
        if (has_up) {
            return lb_fail(error, LB_ERROR_INVALID, "/up: it lies along the forward axis");
        }
        def->up = own_axis(rest, setup->last, (lb_vec3){0, 0, -1});
    }
    def->origin = lb_vec3_across(def->origin, def->forward);
    lb_aim_axes sight = lb_aim_axes_of(lb_rig_matrix(rest, setup->last), def->forward, def->up);
    setup->rest_forward = own_axis(rest, setup->parent, sight.forward);
    setup->rest_up = own_axis(rest, setup->parent, sight.up);
    return true;
}

static bool link_eyes(lb_aim_setup *setup, const lb_aim_def *def, lb_rig_pose *rest, lb_error *error) {
    lb_vec3 forward = lb_matrix_direction(lb_rig_matrix(rest, setup->last), setup->def.forward);
    for (int32_t i = 0; i < def->eye_count; i++) {
        lb_eye *eye = &setup->eyes[i];
        if (!lb_link_joint(rest->skeleton, def->eyes[i], &eye->joint, error)) {
            return lb_fail_in(error, "/eyes/%d", i);
        }
        if (eye->joint == setup->last || lb_joint_is_below(rest->skeleton, setup->last, eye->joint)) {
            return lb_fail(error, LB_ERROR_INVALID, "/eyes/%d: \"%s\" would turn the chain too", i, def->eyes[i]);
        }
        eye->forward = own_axis(rest, eye->joint, forward);
    }
    return true;
}

bool lb_link_aim(lb_solver *solver, const lb_aim_def *def, const lb_skeleton *skeleton, lb_arena *arena,
                 lb_error *error) {
    lb_aim_setup *setup = check_counts(def, error) ? LB_NEW(arena, lb_aim_setup, 1, error) : NULL;
    lb_aim_link *links = setup ? LB_NEW(arena, lb_aim_link, (size_t)def->joint_count, error) : NULL;
    lb_eye *eyes = links ? LB_NEW(arena, lb_eye, (size_t)def->eye_count, error) : NULL;
    lb_arena *scratch = eyes ? lb_arena_create(lb_arena_allocator(arena), error) : NULL;
    if (!scratch) {
        return false;
    }
    *setup = (lb_aim_setup){*def, links, eyes, .seed_name = lb_id_of("seed"), .seed = (float)def->seed};
    setup->def.joints = setup->def.eyes = NULL;
    setup->def.shares = NULL;
    lb_rig_pose *rest = lb_new_rest_pose(skeleton, scratch, error);
    bool is_linked = rest && link_joints(setup, def, skeleton, error) && measure_axes(setup, rest, error) &&
                     link_eyes(setup, def, rest, error);
    lb_arena_release(scratch);
    solver->setup = setup;
    solver->target_count = def->targets;
    solver->value_count = 1;
    solver->value_names = &setup->seed_name;
    solver->initial_values = &setup->seed;
    solver->needs_target = true;
    solver->driven = setup->last;
    return is_linked;
}
