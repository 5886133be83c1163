#include "author/composition/nodes/jiggle.h"

#include "author/composition/solving/frames.h"
#include "author/composition/solving/node_rig.h"
#include "author/composition/solving/settings.h"
#include "core/scalar.h"
#include "runtime/rig/jiggle/jiggle.h"

#define ROW(member, kind) LB_OVERRIDE_ROW(lb_jiggle_node_def, member, kind)
static const lb_field fields[] = {
    {LB_FIELD(lb_jiggle_node_def, constraint, STRING),
     .help = "The rig's jiggle, whose settings those below replace. Without it or joints, each that the rig has."},
    {LB_FIELD(lb_jiggle_node_def, curve_start, DOUBLE), .unit = LB_UNIT_SECONDS, .low = -1e9, .high = 1e9,
     .help = "Where the curves over time are at the block's start."},
    {LB_FIELD(lb_jiggle_node_def, curve_speed, DOUBLE), .high = 1e9, .initial = "1",
     .help = "How many of their seconds pass in one of the block."},
#include "runtime/rig/jiggle/rows.h"
};
const lb_table lb_jiggle_node_table =
    LB_TABLE("jiggle_node", lb_jiggle_node_def, fields, "Swings chains behind the motion of the layers below.");

/// A solver's target that colliders are on, and the object that it is.
typedef struct moving_collider {
    lb_solver_target *target;
    int32_t object;
} moving_collider;

typedef struct jiggle_setup {
    const lb_jiggle_node_def *def;
    lb_node_rig rig;
    moving_collider *colliders;
    int32_t collider_count;
} jiggle_setup;

// A target of the rig's that the composition lacks is left unset, as a game might leave it.
static bool link_colliders(jiggle_setup *setup, const lb_node_solver *added, const lb_node_linking *linking) {
    const lb_jiggle_setup *jiggle = added->solver.setup;
    lb_error *error = linking->context->error;
    for (int32_t i = 0; i < jiggle->collider_count; i++) {
        int32_t object;
        if (!lb_find_comp_object(lb_evaluator_composition(linking->evaluator), jiggle->def.colliders[i].target, &object,
                                 error) &&
            setup->def->def.collider_count > 0) {
            return lb_fail_in(error, "/colliders/%d/target", i);
        }
        if (object == LB_NONE) {
            continue;
        }
        setup->colliders = lb_arena_grow(linking->arena, setup->colliders, (size_t)setup->collider_count,
                                         sizeof *setup->colliders, error);
        if (!setup->colliders) {
            return false;
        }
        setup->colliders[setup->collider_count++] =
            (moving_collider){&added->targets[jiggle->colliders[i].target], object};
    }
    return true;
}

static bool add_jiggle(jiggle_setup *setup, lb_jiggle_def def, const lb_node_linking *linking) {
    if (!lb_override_settings(&def, &lb_jiggle_table, setup->def, &lb_jiggle_node_table, linking)) {
        return false;
    }
    def.seed ^= lb_evaluator_composition(linking->evaluator)->seed;
    const lb_node_solver *added = lb_add_node_solver(&setup->rig, &lb_jiggle_solver, &def, linking);
    return added && link_colliders(setup, added, linking);
}

static bool add_from_rig(jiggle_setup *setup, const lb_node_linking *linking) {
    const char *name = setup->def->constraint;
    const lb_doc_constraint *base =
        lb_link_rig_constraint(linking, &lb_jiggle_table, name, "give the node \"joints\" or \"roots\"");
    const lb_doc_rig *rig = base ? lb_link_rig_of(linking) : NULL;
    bool is_added = rig && lb_start_node_rig(&setup->rig, name[0] ? 1 : rig->constraint_count, linking);
    for (; is_added && base; base = lb_next_constraint(rig, &lb_jiggle_table, name, base)) {
        is_added = add_jiggle(setup, base->jiggle, linking);
    }
    return is_added;
}

static bool link_node(lb_linked_node *node, const void *definition, const lb_node_linking *linking) {
    const lb_jiggle_node_def *own = definition;
    jiggle_setup *setup = LB_NEW(linking->arena, jiggle_setup, 1, linking->context->error);
    if (!setup) {
        return false;
    }
    setup->def = own;
    bool stands_alone = !own->constraint[0] && own->def.joint_count + own->def.root_count + own->def.bone_count > 0;
    bool is_linked =
        stands_alone ? lb_start_node_rig(&setup->rig, 1, linking) && add_jiggle(setup, lb_default_jiggle_def(), linking)
                     : add_from_rig(setup, linking);
    *node = (lb_linked_node){.setup = setup, .state_size = setup->rig.state_size};
    return is_linked;
}

static void apply(const lb_node_call *call) {
    jiggle_setup *setup = call->setup;
    double time = setup->def->curve_start + (call->time - call->block->start) * setup->def->curve_speed;
    for (int32_t i = 0; i < setup->rig.count; i++) {
        setup->rig.solvers[i].values[LB_JIGGLE_TIME] = (float)lb_max(time, 0);
    }
    for (int32_t i = 0; i < setup->collider_count; i++) {
        const lb_placement place = lb_placement_within(
            call->placement, lb_object_placement(call->evaluator, setup->colliders[i].object, call->time));
        *setup->colliders[i].target = (lb_solver_target){
            .position = lb_placement_point(place), .rotation = place.rotation, .weight = 1, .has_rotation = true};
    }
    lb_solve_node(&setup->rig, call);
}

static bool trim(void *definition, const lb_comp_block *block, double start, double end, lb_arena *arena,
                 lb_error *error) {
    (void)block, (void)end, (void)arena, (void)error;
    lb_jiggle_node_def *def = definition;
    def->curve_start += start * def->curve_speed;
    return true;
}

static void scale(void *definition, double factor) {
    ((lb_jiggle_node_def *)definition)->curve_speed /= factor;
}

const lb_node_type lb_jiggle_node = {.link = link_node, .apply = apply, .trim = trim, .scale = scale};
