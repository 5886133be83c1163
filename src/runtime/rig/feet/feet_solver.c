// The foot solver's definition and type.
#include "runtime/rig/feet/feet.h"

#include "core/definition.h"
#include "runtime/rig/constraint.h"

#define MEASURE(member)                                                                                                \
    LB_OPTIONAL(lb_leg_def, member, has_##member, FLOAT), .unit = LB_UNIT_METRES, .high = LB_LONGEST_FEET_SETTING

static const lb_field leg_fields[] = {
    {LB_FIELD(lb_leg_def, hip, STRING), .required = true, .help = "The top joint of the leg."},
    {LB_FIELD(lb_leg_def, knee, STRING), .required = true, .help = "A joint below the hip."},
    {LB_FIELD(lb_leg_def, foot, STRING), .required = true, .help = "The ankle: below the knee, or outside the leg."},
    {LB_FIELD(lb_leg_def, toe, STRING), .help = "The ball of the foot, below the ankle."},
    {LB_FIELD(lb_leg_def, knee_hint, STRING), .help = "A joint that the knee turns towards."},
    {MEASURE(ankle_height), .help = "The ankle's height in a flat foot, if not as measured at rest."},
    {MEASURE(toe_height), .help = "The toe joint's height in a flat foot, if not as measured at rest."},
    {MEASURE(heel_length), .help = "How far the sole goes behind the ankle, if not as estimated."},
    {MEASURE(toe_length), .help = "How far the sole goes before the ankle, if not as estimated."},
    {MEASURE(rounding), .help = "The radius of the sole's ends, which it rolls over, if not as estimated."},
};
const lb_table lb_leg_table = LB_TABLE("leg", lb_leg_def, leg_fields, "A leg whose foot is planted.");

#define ROW(member, kind) LB_FIELD(lb_feet_def, member, kind)
#define NEEDED true
static const lb_field fields[] = {
#include "runtime/rig/feet/rows.h"
};
const lb_table lb_feet_table =
    LB_TABLE("feet", lb_feet_def, fields, "Plants feet on the ground, and drops the pelvis.");

const lb_solver_type lb_feet_solver = {&lb_feet_table, lb_link_feet, lb_step_feet, lb_apply_feet, lb_describe_feet};

void lb_init_feet_def(lb_feet_def *def, uint32_t size) {
    lb_feet_def defaults = {0};
    lb_table_init(&lb_feet_table, &defaults);
    lb_definition_init(def, size, &defaults, sizeof defaults);
}
