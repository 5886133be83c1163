#include "author/composition/nodes/transform.h"

#include "author/composition/node.h"
#include "core/euler.h"
#include "core/names.h"
#include "core/scalar.h"
#include "runtime/playback/placement.h"
#include "runtime/rig/rig_pose.h"

#define TARGET(member) LB_OPTIONAL(lb_transform_node_def, member, has_##member, VEC3)

static const char *const mode_names[] = {"interpolate", "snap", NULL};
static const char *const space_names[] = {"local", "model", "world", NULL};

static const lb_field fields[] = {
    {LB_FIELD(lb_transform_node_def, bone, STRING), .required = true, .help = "The joint or socket that it changes."},
    {TARGET(position), .unit = LB_UNIT_METRES, .help = "Where it goes. On an additive layer, how far."},
    {TARGET(rotation), .unit = LB_UNIT_ANGLE,
     .help = "Its angles about X, then Y, then Z. On an additive layer, a turn."},
    {TARGET(scale), .help = "Its own scale, in any space. On an additive layer, a factor."},
    {LB_FIELD(lb_transform_node_def, mode, CHOICE), .choices = mode_names,
     .help = "Whether it gets there evenly over the block, or at once."},
    {LB_FIELD(lb_transform_node_def, space, CHOICE), .choices = space_names,
     .help = "What the position and the rotation are measured in: the parent, the character or the world."},
    {LB_RAMP_FIELD(lb_transform_node_def, position_curve),
     .help = "The share of the way to the position, over the block from 0 to 1, in place of the mode's."},
    {LB_RAMP_FIELD(lb_transform_node_def, rotation_curve), .help = "The same for the rotation."},
    {LB_RAMP_FIELD(lb_transform_node_def, scale_curve), .help = "The same for the scale."},
    {LB_FIELD(lb_transform_node_def, keep, BOOL), .help = "Whether it stays as it ends, with no transition out."},
};
const lb_table lb_transform_node_table =
    LB_TABLE("transform_node", lb_transform_node_def, fields, "Moves, turns or scales one joint.");

typedef struct setup {
    const lb_transform_node_def *def;
    lb_joint_id joint, parent;
    lb_quat rotation;
    lb_rig_pose *view;
    bool adds;
    /// When the rest of a split block takes over what it keeps.
    double until;
} setup;

static bool check(const void *value, const lb_comp_block *block, lb_error *error) {
    const lb_transform_node_def *def = value;
    (void)block;
    if (!def->has_position && !def->has_rotation && !def->has_scale) {
        return lb_fail(error, LB_ERROR_INVALID, "it needs a \"position\", a \"rotation\" or a \"scale\"");
    }
    return (lb_ramp_check(def->position_curve, error) || lb_fail_under(error, "/position_curve")) &&
           (lb_ramp_check(def->rotation_curve, error) || lb_fail_under(error, "/rotation_curve")) &&
           (lb_ramp_check(def->scale_curve, error) || lb_fail_under(error, "/scale_curve"));
}

static bool have_one_target(lb_transform_node_def a, lb_transform_node_def b) {
    a.position_curve = a.rotation_curve = a.scale_curve = b.position_curve = b.rotation_curve = b.scale_curve =
        (lb_ramp){0};
    return lb_table_equal(&lb_transform_node_table, &a, &b);
}

static double kept_until(const lb_comp_layer *layer, const lb_comp_block *block) {
    for (const lb_comp_block *next = layer->blocks; next < layer->blocks + layer->block_count; next++) {
        if (fabs(next->start - (block->start + block->duration)) < LB_SAME_TIME && next->has_transform && !next->mute &&
            have_one_target(block->transform, next->transform)) {
            return next->start - LB_SAME_TIME;
        }
    }
    return INFINITY;
}

static bool link(lb_linked_node *node, const void *value, const lb_node_linking *linking) {
    const lb_transform_node_def *def = value;
    lb_error *error = linking->context->error;
    lb_joint_id joint = lb_skeleton_find_joint(linking->skeleton, def->bone);
    if (joint == LB_NONE) {
        lb_suggestion name = {.typed = def->bone};
        for (joint = 0; joint < lb_skeleton_joint_count(linking->skeleton); joint++) {
            lb_suggestion_offer(&name, lb_skeleton_joint(linking->skeleton, joint).name);
        }
        lb_report_unknown(&name, "the skeleton", "joint", error);
        return lb_fail_in(error, "/bone");
    }
    setup *self = node->setup = LB_NEW(linking->arena, setup, 1, error);
    if (!self) {
        return false;
    }
    const double angles[3] = {def->rotation.x, def->rotation.y, def->rotation.z};
    *self = (setup){def,
                    joint,
                    lb_skeleton_joint(linking->skeleton, joint).parent,
                    lb_quat_from_euler(angles, LB_EULER_XYZ),
                    lb_new_rig_pose(linking->skeleton, linking->arena, error),
                    linking->layer->mode == LB_LAYER_ADDS,
                    def->keep ? kept_until(linking->layer, linking->block) : INFINITY};
    node->lasts = def->keep;
    return self->view != NULL;
}

static lb_vec3 position_goal(const setup *self, const lb_placement *placement, lb_vec3 own) {
    lb_vec3 goal = self->def->position;
    if (self->def->space == LB_TRANSFORM_IN_WORLD) {
        lb_travel way = lb_travel_add((lb_travel){goal.x, goal.y, goal.z}, placement->position, self->adds ? 0 : -1);
        way = lb_travel_rotate(lb_quat_inverse(placement->rotation), way);
        goal = (lb_vec3){(float)way.x, (float)way.y, (float)way.z};
    }
    lb_matrix to_parent = LB_MATRIX_IDENTITY;
    if (self->def->space != LB_TRANSFORM_IN_PARENT &&
        !lb_matrix_invert(lb_rig_matrix(self->view, self->parent), &to_parent)) {
        return own;
    }
    return self->adds ? lb_vec3_add(own, lb_matrix_direction(&to_parent, goal)) : lb_matrix_point(&to_parent, goal);
}

static lb_quat rotation_goal(const setup *self, const lb_placement *placement, lb_quat own) {
    if (self->def->space == LB_TRANSFORM_IN_PARENT) {
        return self->adds ? lb_quat_multiply(own, self->rotation) : self->rotation;
    }
    lb_quat parent = lb_rig_rotation(self->view, self->parent);
    parent = self->def->space == LB_TRANSFORM_IN_WORLD ? lb_quat_multiply(placement->rotation, parent) : parent;
    lb_quat goal = self->adds ? lb_quat_multiply(self->rotation, lb_quat_multiply(parent, own)) : self->rotation;
    return lb_quat_normalize(lb_quat_multiply(lb_quat_inverse(parent), goal));
}

static void apply(const lb_node_call *call) {
    const setup *self = call->setup;
    const lb_transform_node_def *def = self->def;
    if (call->time >= self->until) {
        return;
    }
    float at = (float)lb_min((call->time - call->block->start) / call->block->duration, 1);
    float plain = def->mode == LB_TRANSFORM_SNAPS ? 1 : at;
    float weight = call->weight * (call->mask ? call->mask->weights[self->joint] : 1);
    lb_rig_pose_begin(self->view, call->pose);
    lb_transform local = lb_rig_local(self->view, self->joint);
    if (def->has_position) {
        local.translation = lb_vec3_lerp(local.translation, position_goal(self, &call->placement, local.translation),
                                         weight * lb_ramp_value(def->position_curve, at, plain));
    }
    if (def->has_rotation) {
        local.rotation = lb_quat_slerp(local.rotation, rotation_goal(self, &call->placement, local.rotation),
                                       weight * lb_ramp_value(def->rotation_curve, at, plain));
    }
    if (def->has_scale) {
        local.scale = lb_vec3_lerp(local.scale, self->adds ? lb_vec3_multiply(local.scale, def->scale) : def->scale,
                                   weight * lb_ramp_value(def->scale_curve, at, plain));
    }
    lb_rig_set_local(self->view, self->joint, &local);
}

static bool trim(void *value, const lb_comp_block *block, double start, double end, lb_arena *arena, lb_error *error) {
    static const lb_ramp_point even[] = {{0, 0, LB_EASE_LINEAR}, {1, 1, LB_EASE_LINEAR}};
    lb_transform_node_def *def = value;
    lb_ramp *curves[] = {&def->position_curve, &def->rotation_curve, &def->scale_curve};
    const bool is_driven[] = {def->has_position, def->has_rotation, def->has_scale};
    for (size_t i = 0; i < LB_COUNT_OF(curves); i++) {
        if (is_driven[i] && curves[i]->count == 0 && def->mode == LB_TRANSFORM_INTERPOLATES) {
            *curves[i] = (lb_ramp){even, LB_COUNT_OF(even)};
        }
        if (!lb_ramp_trim(curves[i], start / block->duration, end / block->duration, arena, error)) {
            return false;
        }
    }
    return true;
}

const lb_node_type lb_transform_node = {.check = check, .link = link, .apply = apply, .trim = trim};
