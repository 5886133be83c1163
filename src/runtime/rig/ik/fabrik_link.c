// A chain's definition, and what is measured of it at rest.
#include "runtime/rig/ik/fabrik.h"

#include "core/definition.h"

#include <stdio.h>

static const char *const limit_names[] = {"none", "hinge", "cone", NULL};

static const lb_field joint_fields[] = {
    {LB_FIELD(lb_fabrik_joint, joint, STRING), .required = true, .help = "A joint of the chain, other than its end."},
    {LB_FIELD(lb_fabrik_joint, stiffness, FLOAT), .high = 1,
     .help = "How much it resists turning. At 1 it stays as posed."},
    {LB_FIELD(lb_fabrik_joint, limit, CHOICE), .choices = limit_names, .help = "What bounds its rotation from rest."},
    {LB_FIELD(lb_fabrik_joint, axis, VEC3),
     .help = "In its own space at rest: the hinge, or the middle of the cone, for which 0 is the bone."},
    {LB_FIELD(lb_fabrik_joint, min_angle, FLOAT), .unit = LB_UNIT_ANGLE, .low = -180, .high = 180, .initial = "-180",
     .help = "The least angle about a hinge."},
    {LB_FIELD(lb_fabrik_joint, max_angle, FLOAT), .unit = LB_UNIT_ANGLE, .low = -180, .high = 180, .initial = "180",
     .help = "The greatest."},
    {LB_FIELD(lb_fabrik_joint, cone_angle, FLOAT), .unit = LB_UNIT_ANGLE, .high = 180, .initial = "45",
     .help = "The most that its bone strays from the middle of a cone."},
};

static const lb_table joint_table =
    LB_TABLE("fabrik_joint", lb_fabrik_joint, joint_fields, "How one joint of a chain may turn.");

#define ROW(member, kind) LB_FIELD(lb_fabrik_def, member, kind)
static const lb_field fabrik_fields[] = {
    {ROW(start, STRING), .required = true, .help = "The first joint that turns."},
    {ROW(end, STRING), .help = "The joint below it that goes to the target."},
    {ROW(iterations, INT), .low = 1, .high = 1000, .initial = "32", .help = "The most passes over the chain."},
    {ROW(tolerance, FLOAT), .unit = LB_UNIT_METRES, .high = 1, .initial = "0.1mm",
     .help = "How near to the target it stops."},
    {LB_SOFTNESS_FIELD(ROW)},
    {LB_END_ROTATION_FIELD(ROW)},
    {LB_LIST(lb_fabrik_def, joints, joint_count, STRUCT), .table = &joint_table,
     .help = "The joints that are stiff or limited."},
};

const lb_table lb_fabrik_table =
    LB_TABLE("fabrik", lb_fabrik_def, fabrik_fields, "A chain of any length that reaches for a target.");

void lb_init_fabrik_def(lb_fabrik_def *def, uint32_t size) {
    lb_fabrik_def defaults = {0};
    lb_table_init(&lb_fabrik_table, &defaults);
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

/// The place of a joint among those that turn, whose ids ascend; or LB_NONE.
static int32_t place_of(const lb_fabrik_rule *rules, int32_t count, lb_joint_id joint) {
    int32_t low = 0, high = count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        low = rules[middle].joint < joint ? middle + 1 : low;
        high = rules[middle].joint < joint ? high : middle;
    }
    return low < count && rules[low].joint == joint ? low : LB_NONE;
}

static bool set_rule(lb_fabrik_rule *rule, const lb_fabrik_joint *def, int index, const lb_skeleton *skeleton,
                     lb_error *error) {
    lb_vec3 axis = lb_vec3_normalize(def->axis, (lb_vec3){0, 0, 0});
    const bool is_hinge = def->limit == LB_LIMIT_HINGE, has_axis = lb_vec3_length(axis) > 0;
    if (is_hinge && !has_axis) {
        return lb_fail(error, LB_ERROR_INVALID, "/joints/%d/axis: a hinge needs an axis", index);
    }
    if (is_hinge && def->min_angle > def->max_angle) {
        return lb_fail(error, LB_ERROR_INVALID, "/joints/%d/min_angle: it is greater than max_angle", index);
    }
    if (!has_axis) {
        const lb_vec3 scale = lb_skeleton_joint(skeleton, rule->joint).rest.scale;
        axis = lb_bone_direction(scale, lb_skeleton_joint(skeleton, rule[1].joint).rest.translation);
    }
    rule->give = 1 - def->stiffness;
    rule->limit = def->limit;
    rule->axis = lb_quat_rotate(rule->rest, axis);
    rule->low = def->min_angle;
    rule->high = is_hinge ? def->max_angle : def->cone_angle;
    return true;
}

static bool link_rules(lb_fabrik_rule *rules, int32_t bone_count, const lb_fabrik_def *def, const lb_skeleton *skeleton,
                       lb_arena *arena, lb_error *error) {
    bool *is_listed = LB_NEW(arena, bool, (size_t)bone_count, error);
    for (int i = 0; is_listed && i < def->joint_count; i++) {
        char field[40];
        lb_joint_id joint;
        (void)snprintf(field, sizeof field, "joints/%d/joint", i);
        if (!lb_link_field(skeleton, field, def->joints[i].joint, LB_NONE, &joint, error)) {
            return false;
        }
        const int32_t place = place_of(rules, bone_count, joint);
        if (place == LB_NONE || is_listed[place]) {
            return lb_fail(error, LB_ERROR_INVALID, "/%s: \"%s\" is %s", field, def->joints[i].joint,
                           place == LB_NONE ? "none of the joints that the chain turns" : "listed twice");
        }
        is_listed[place] = true;
        if (!set_rule(&rules[place], &def->joints[i], i, skeleton, error)) {
            return false;
        }
    }
    return is_listed != NULL;
}

/// Finds the side that the chain bows to at rest, and returns its length.
static float measure_chain(lb_fabrik_setup *setup, const lb_skeleton *skeleton) {
    const lb_matrix above = lb_rest_between(skeleton, LB_NONE, skeleton->parents[setup->rules[0].joint]);
    const lb_vec3 start = lb_skeleton_joint(skeleton, setup->rules[0].joint).rest.translation;
    lb_matrix parent = LB_MATRIX_IDENTITY;
    lb_vec3 last = {0, 0, 0}, sum = {0, 0, 0};
    float length = 0;
    for (int32_t i = 0; i <= setup->bone_count; i++) {
        const lb_transform rest = lb_skeleton_joint(skeleton, setup->rules[i].joint).rest;
        const lb_matrix local = lb_matrix_from_transform(&rest);
        parent = lb_matrix_multiply(&parent, &local);
        const lb_vec3 place = lb_vec3_subtract(lb_matrix_column(&parent, 3), start);
        length += lb_vec3_length(lb_matrix_direction(&above, lb_vec3_subtract(place, last)));
        sum = lb_vec3_add(sum, place);
        last = place;
    }
    const lb_vec3 line = lb_vec3_normalize(last, (lb_vec3){0, 1, 0}), bow = lb_vec3_across(sum, line);
    const lb_vec3 any = lb_vec3_across(fabsf(line.z) < 0.7f ? (lb_vec3){0, 0, -1} : (lb_vec3){0, 1, 0}, line);
    setup->bow = lb_vec3_normalize(lb_vec3_length(bow) > 0.01f * lb_vec3_length(sum) ? bow : any, any);
    return length;
}

bool lb_link_fabrik(lb_solver *solver, const void *definition, const lb_skeleton *skeleton, lb_arena *arena,
                    lb_error *error) {
    const lb_fabrik_def *def = definition;
    lb_joint_id start, end;
    if (!lb_link_field(skeleton, "start", def->start, LB_NONE, &start, error) ||
        !lb_link_field(skeleton, "end", def->end, start, &end, error)) {
        return false;
    }
    int32_t count = 0;
    for (lb_joint_id joint = end; joint != start; joint = skeleton->parents[joint]) {
        count++;
    }
    lb_fabrik_setup *setup = LB_NEW(arena, lb_fabrik_setup, 1, error);
    lb_fabrik_rule *rules = setup ? LB_NEW(arena, lb_fabrik_rule, (size_t)count + 1, error) : NULL;
    if (!rules) {
        return false;
    }
    for (int32_t i = count, joint = end; i >= 0; i--, joint = skeleton->parents[joint]) {
        rules[i] =
            (lb_fabrik_rule){joint, 1, .rest = lb_quat_normalize(lb_skeleton_joint(skeleton, joint).rest.rotation)};
    }
    *setup = (lb_fabrik_setup){.def = *def, .rules = rules, .bone_count = count};
    setup->def.start = setup->def.end = NULL;
    setup->def.joints = NULL;
    lb_link_reach(solver, start, end, measure_chain(setup, skeleton));
    solver->setup = setup;
    solver->scratch_size = ((size_t)count + 1) * sizeof(lb_fabrik_node);
    return link_rules(rules, count, def, skeleton, arena, error);
}
