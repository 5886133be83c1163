// A limb's definition, and what is measured of it at rest.
#include "runtime/rig/ik/limb.h"

#include "core/definition.h"

#define LEAST_SCALE 0.01
#define MOST_SCALE 100
/// Sines of a bend at rest: enough to show the hinge, and enough to show only its sign.
#define CLEAR_BEND 0.1f
#define FAINT_BEND 0.02f

const char *const lb_stretch_axis_names[] = {"auto", "x", "y", "z", "none", NULL};

static const lb_field roll_fields[] = {
    {LB_FIELD(lb_roll_bone, joint, STRING), .required = true, .help = "A joint below the limb's start or middle."},
    {LB_OPTIONAL(lb_roll_bone, share, has_share, FLOAT), .high = 1,
     .help = "0 has the twist of the bone's top, and 1 that of the next joint. By default, how far along it lies."},
};

const lb_table lb_roll_bone_table =
    LB_TABLE("roll_bone", lb_roll_bone, roll_fields, "A joint that takes part of a bone's twist.");

#define ROW(member, kind) LB_FIELD(lb_limb_def, member, kind)
#define NEEDED true
static const lb_field limb_fields[] = {
#include "runtime/rig/ik/limb_rows.h"
};

const lb_table lb_limb_table =
    LB_TABLE("two_bone", lb_limb_def, limb_fields, "An arm or a leg that reaches for a target.");

void lb_init_limb_def(lb_limb_def *def, uint32_t size) {
    lb_limb_def defaults = {0};
    lb_table_init(&lb_limb_table, &defaults);
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

static bool check_scale(lb_limb_setup *setup, const char *field, lb_vec3 scale, lb_error *error) {
    const float parts[3] = {scale.x, scale.y, scale.z};
    for (int i = 0; i < 3; i++) {
        if (parts[i] < (float)LEAST_SCALE || parts[i] > MOST_SCALE) {
            return lb_fail(error, LB_ERROR_INVALID, "/%s: each number must be from 0.01 to 100", field);
        }
        setup->has_scales = setup->has_scales || parts[i] != 1;
    }
    return true;
}

// A limb that is straight at rest is taken for a human's: a knee goes forwards, and an elbow backwards.
static lb_vec3 natural_hinge(const lb_limb *rest, const lb_vec3 places[3]) {
    const lb_vec3 bend = lb_limb_bend(rest);
    const lb_vec3 line = lb_vec3_normalize(lb_vec3_subtract(places[2], places[0]), (lb_vec3){0, -1, 0});
    if (lb_vec3_length(bend) >= CLEAR_BEND) {
        return lb_vec3_normalize(bend, (lb_vec3){1, 0, 0});
    }
    const bool is_leg = line.y < -0.7f && (places[2].y < places[0].y / 3 || places[2].y <= 0);
    const lb_vec3 point = fabsf(line.z) > 0.9f ? (lb_vec3){0, -1, 0} : (lb_vec3){0, 0, is_leg ? 1.0f : -1.0f};
    const lb_matrix parent = lb_limb_parent(rest, 1);
    lb_matrix inward;
    lb_matrix_invert(&parent, &inward);
    lb_vec3 guess = lb_vec3_cross(lb_matrix_direction(&inward, point), lb_matrix_direction(&inward, line));
    guess = lb_vec3_normalize(lb_quat_rotate(lb_quat_inverse(rest->joints[1].rotation), guess), (lb_vec3){1, 0, 0});
    return lb_vec3_dot(guess, bend) < -FAINT_BEND ? lb_vec3_scale(guess, -1) : guess;
}

static int nearest_axis(lb_vec3 direction) {
    const float x = fabsf(direction.x), y = fabsf(direction.y), z = fabsf(direction.z);
    return y >= x && y >= z ? 1 : x >= z ? 0 : 2;
}

/// Returns the limb's length.
static float measure_limb(lb_limb_setup *setup, const lb_skeleton *skeleton) {
    lb_limb rest;
    lb_vec3 places[3];
    for (int i = 0; i < 3; i++) {
        const lb_joint_id joint = setup->joints[i];
        rest.joints[i] = lb_skeleton_joint(skeleton, joint).rest;
        rest.links[i] = lb_rest_between(skeleton, i == 0 ? LB_NONE : setup->joints[i - 1], skeleton->parents[joint]);
        const lb_matrix parent = lb_limb_parent(&rest, i);
        places[i] = lb_matrix_point(&parent, rest.joints[i].translation);
    }
    for (int i = 0; i < 2; i++) {
        lb_limb_bone *bone = &setup->bones[i];
        const lb_vec3 next = lb_matrix_point(&rest.links[i + 1], rest.joints[i + 1].translation);
        bone->direction = lb_vec3_normalize(next, (lb_vec3){0, 1, 0});
        bone->axis = setup->def.stretch_axis == LB_STRETCH_AUTO ? nearest_axis(bone->direction)
                                                                : (int)setup->def.stretch_axis - LB_STRETCH_X;
    }
    setup->natural_hinge = natural_hinge(&rest, places);
    return lb_vec3_distance(places[0], places[1]) + lb_vec3_distance(places[1], places[2]);
}

bool lb_link_limb(lb_solver *solver, const void *definition, const lb_skeleton *skeleton, lb_arena *arena,
                  lb_error *error) {
    static const float no_swivel = 0;
    const lb_limb_def *def = definition;
    lb_limb_setup *setup = LB_NEW(arena, lb_limb_setup, 1, error);
    lb_id *value_name = setup ? LB_NEW(arena, lb_id, 1, error) : NULL;
    if (!value_name) {
        return false;
    }
    *setup = (lb_limb_setup){.def = *def, .lengthening = 1};
    setup->def.start = setup->def.mid = setup->def.end = NULL;
    setup->def.roll_bones = NULL;
    lb_joint_id *joints = setup->joints;
    if (!lb_link_field(skeleton, "start", def->start, LB_NONE, &joints[0], error) ||
        !lb_link_field(skeleton, "mid", def->mid, joints[0], &joints[1], error) ||
        !lb_link_field(skeleton, "end", def->end, joints[1], &joints[2], error) ||
        !check_scale(setup, "start_scale", def->start_scale, error) ||
        !check_scale(setup, "mid_scale", def->mid_scale, error) ||
        !check_scale(setup, "end_scale", def->end_scale, error) || !lb_link_rolls(setup, def, skeleton, arena, error)) {
        return false;
    }
    lb_link_reach(solver, joints[0], joints[2], measure_limb(setup, skeleton));
    *value_name = lb_id_of("swivel");
    solver->setup = setup;
    solver->value_count = 1;
    solver->value_names = value_name;
    solver->initial_values = &no_swivel;
    solver->state_size = def->swivel_speed > 0 ? sizeof(lb_limb_state) : 0;
    return true;
}
