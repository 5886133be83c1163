#include "author/composition/nodes/foot_ik.h"

#include "author/composition/solving/node_rig.h"
#include "author/composition/solving/settings.h"
#include "runtime/rig/feet/feet.h"

#define ROW(member, kind) LB_OVERRIDE_ROW(lb_foot_ik_def, member, kind)
#define NEEDED false
static const lb_field fields[] = {
    {LB_FIELD(lb_foot_ik_def, constraint, STRING),
     .help = "The rig's feet, whose settings those below replace. Without it or `legs`, the first."},
#include "runtime/rig/feet/rows.h"
};
const lb_table lb_foot_ik_table =
    LB_TABLE("foot_ik", lb_foot_ik_def, fields, "Plants the feet on the composition's objects.");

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
    lb_node_rig *rig = LB_NEW(linking->arena, lb_node_rig, 1, linking->context->error);
    if (!rig || !lb_start_node_rig(rig, 1, linking) ||
        !lb_override_settings(&def, &lb_feet_table, own, &lb_foot_ik_table, linking) ||
        !lb_add_node_solver(rig, &lb_feet_solver, &def, linking)) {
        return false;
    }
    *node = (lb_linked_node){.setup = rig, .state_size = rig->state_size};
    return true;
}

static void apply(const lb_node_call *call) {
    lb_solve_node(call->setup, call);
}

const lb_node_type lb_foot_ik_node = {.link = link_node, .apply = apply};
