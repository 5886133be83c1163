#include "author/composition/nodes/foot_ik.h"

#include "author/composition/solving/node_rig.h"
#include "author/composition/solving/settings.h"
#include "core/quaternion.h"
#include "core/scalar.h"
#include "core/trig.h"
#include "runtime/playback/placement.h"
#include "runtime/rig/feet/feet.h"

/// Metres: how high the first ground may lie over the character, and how far it may fall.
#define HIGHEST_START 100
#define DEEPEST_FALL 1000
/// Metres a second at which it climbs or descends a step, besides what the steepest slope would give.
#define STEPPING_SPEED 0.5

#define ROW(member, kind) LB_OVERRIDE_ROW(lb_foot_ik_def, member, kind)
#define NEEDED false
static const lb_field fields[] = {
    {LB_FIELD(lb_foot_ik_def, constraint, STRING),
     .help = "The rig's feet, whose settings those below replace. Without it or `legs`, the first."},
    {LB_FIELD(lb_foot_ik_def, follow_ground, BOOL),
     .help = "Whether the whole character climbs and descends with the ground, where no trajectory takes it there."},
#include "runtime/rig/feet/rows.h"
};
const lb_table lb_foot_ik_table =
    LB_TABLE("foot_ik", lb_foot_ik_def, fields, "Plants the feet on the composition's objects.");

typedef struct feet_setup {
    lb_node_rig rig;
    /// What climbs, or LB_NONE.
    lb_joint_id root;
} feet_setup;

/// It follows the solver's state.
typedef struct floor_state {
    /// In the world: the ground's, and where the character stands, which gets there smoothly.
    double height;
    lb_travel stand;
    uint64_t is_known;
} floor_state;

// The lowest joint above the pelvis that every foot hangs from, or else the highest that there is.
static lb_joint_id find_root(const lb_feet_setup *feet, const lb_skeleton *skeleton) {
    lb_joint_id root = feet->pelvis == LB_NONE ? feet->legs[0].hip : feet->pelvis;
    bool carries_feet = false;
    while (!carries_feet && skeleton->parents[root] != LB_NONE) {
        root = skeleton->parents[root];
        carries_feet = true;
        for (int32_t i = 0; i < feet->def.leg_count; i++) {
            carries_feet = carries_feet && lb_joint_is_below(skeleton, feet->legs[i].foot, root);
        }
    }
    return root;
}

static bool link_node(lb_linked_node *node, const void *definition, const lb_node_linking *linking) {
    const lb_foot_ik_def *own = definition;
    const lb_doc_constraint *base = NULL;
    if (own->constraint[0] || own->def.leg_count == 0) {
        base = lb_link_rig_constraint(linking, &lb_feet_table, own->constraint, "give the node \"legs\"");
        if (!base) {
            return false;
        }
    }
    lb_feet_def def = base ? base->feet : lb_default_feet_def();
    feet_setup *setup = LB_NEW(linking->arena, feet_setup, 1, linking->context->error);
    if (!setup || !lb_start_node_rig(&setup->rig, 1, linking) ||
        !lb_override_settings(&def, &lb_feet_table, own, &lb_foot_ik_table, linking) ||
        !lb_add_node_solver(&setup->rig, &lb_feet_solver, &def, linking)) {
        return false;
    }
    setup->root = own->follow_ground ? find_root(setup->rig.solvers->solver.setup, linking->skeleton) : LB_NONE;
    *node = (lb_linked_node){.setup = setup, .state_size = setup->rig.state_size + sizeof(floor_state)};
    return true;
}

// A ramp is followed exactly, and a stair as a short ramp, so that a baked root does not jump.
static void stand_on(floor_state *floor, double height, const lb_feet_def *def, const lb_node_call *call) {
    const lb_travel place = call->placement.position;
    const double way = lb_travel_length((lb_travel){place.x - floor->stand.x, 0, place.z - floor->stand.z});
    const double most = way * lb_sin(def->max_slope) / lb_cos(def->max_slope) + STEPPING_SPEED * call->elapsed;
    const double level = floor->is_known ? lb_clamp(height, floor->stand.y - most, floor->stand.y + most) : height;
    *floor = (floor_state){height, {place.x, level, place.z}, true};
}

/// How far the ground under the character lies over it. Ground more than a step up is overhead.
static double find_floor(const feet_setup *setup, const lb_node_call *call) {
    const lb_feet_def *def = &((const lb_feet_setup *)setup->rig.solvers->solver.setup)->def;
    floor_state *floor = (floor_state *)((char *)call->state + setup->rig.state_size);
    const lb_travel place = call->placement.position;
    const double top = floor->is_known ? floor->height + def->max_step_up : place.y + HIGHEST_START;
    const lb_ray ray = {{place.x, top, place.z}, {0, -1, 0}, DEEPEST_FALL, (uint32_t)def->layers};
    const lb_ray_query world = lb_evaluator_world(call->evaluator);
    lb_ray_hit hit;
    if (world.cast(world.user, &ray, &hit)) {
        stand_on(floor, top - hit.distance, def, call);
    }
    return floor->is_known ? floor->stand.y - place.y : 0;
}

static void apply(const lb_node_call *call) {
    feet_setup *setup = call->setup;
    const double rise = setup->root == LB_NONE ? 0 : find_floor(setup, call) * call->weight;
    const int32_t first_line = call->lines ? call->lines->count : 0;
    lb_node_call standing = *call;
    standing.placement.position.y += rise;
    lb_solve_node(&setup->rig, &standing);
    if (rise == 0) {
        return;
    }
    const lb_vec3 lift = lb_quat_rotate(lb_quat_inverse(call->placement.rotation), (lb_vec3){0, (float)rise, 0});
    lb_rig_pose_begin(setup->rig.view, call->pose);
    lb_rig_move(setup->rig.view, setup->root, lift);
    for (int32_t i = first_line; call->lines && i < call->lines->count && i < call->lines->capacity; i++) {
        lb_debug_line *line = &call->lines->lines[i];
        *line = (lb_debug_line){lb_vec3_add(line->from, lift), lb_vec3_add(line->to, lift), line->kind};
    }
}

const lb_node_type lb_foot_ik_node = {.link = link_node, .apply = apply};
