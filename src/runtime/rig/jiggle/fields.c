// Jiggle's definition.
#include "runtime/rig/jiggle/jiggle.h"

#include "core/definition.h"

#define MOST LB_JIGGLE_MOST_SETTING
#define LENGTH .unit = LB_UNIT_METRES, .high = MOST
#define PLACE .unit = LB_UNIT_METRES, .low = -MOST, .high = MOST
#define FORCE .low = -100 * MOST, .high = 100 * MOST

static const lb_field point_fields[] = {
    {LB_FIELD(lb_jiggle_point, at, FLOAT), .high = 86400,
     .help = "Along a chain, from 0 to 1; or in seconds. Each is later than the one before."},
    {LB_FIELD(lb_jiggle_point, value, FLOAT), .high = MOST, .initial = "1", .help = "The multiplier there."},
};
const lb_table lb_jiggle_point_table =
    LB_TABLE("jiggle_point", lb_jiggle_point, point_fields, "A point of a curve of straight lines.");

#define OWN(member, kind) LB_OPTIONAL(lb_jiggle_bone, member, has_##member, kind)
static const lb_field bone_fields[] = {
    {LB_FIELD(lb_jiggle_bone, joint, STRING), .required = true, .help = "The joint that turns."},
    {LB_FIELD(lb_jiggle_bone, end_joint, STRING), .help = "The joint below it at which the bone ends."},
    {OWN(end, VEC3), PLACE, .help = "Otherwise, where the bone ends, along the joint's axes."},
    {OWN(stiffness, FLOAT), .high = MOST, .help = "Its own stiffness."},
    {OWN(damping, FLOAT), .high = MOST, .help = "Its own damping."},
    {OWN(drag, FLOAT), .high = MOST, .help = "Its own drag."},
    {OWN(mass, FLOAT), .low = LB_JIGGLE_LEAST_MASS, .high = MOST, .initial = "1", .help = "Its own mass."},
    {OWN(radius, FLOAT), LENGTH, .help = "Its own distance from colliders."},
    {OWN(gravity, VEC3), FORCE, .help = "Its own gravity."},
};
const lb_table lb_jiggle_bone_table =
    LB_TABLE("jiggle_bone", lb_jiggle_bone, bone_fields, "A joint that swings with settings of its own.");

static const lb_field collider_fields[] = {
    {LB_FIELD(lb_jiggle_collider, shape, CHOICE),
     .choices = (const char *const[]){"sphere", "capsule", "box", "plane", NULL}, .help = "What it is."},
    {LB_FIELD(lb_jiggle_collider, joint, STRING), .help = "The joint that it is on. With none, it is in model space."},
    {LB_FIELD(lb_jiggle_collider, target, STRING),
     .help = "Instead, the name of a target that the host sets. It exists while that is set."},
    {LB_FIELD(lb_jiggle_collider, offset, VEC3), PLACE,
     .help = "Its centre, a capsule's first end or a point on a plane, along the joint's axes."},
    {LB_FIELD(lb_jiggle_collider, radius, FLOAT), LENGTH, .initial = "0.1", .help = "Of a sphere or a capsule."},
    {LB_FIELD(lb_jiggle_collider, end, VEC3), PLACE, .help = "A capsule's other end."},
    {LB_FIELD(lb_jiggle_collider, end_joint, STRING), .help = "The joint that this end is on, if that is another."},
    {LB_FIELD(lb_jiggle_collider, extent, VEC3), LENGTH, .initial = "0.2,0.2,0.2", .help = "A box's whole size."},
    {LB_FIELD(lb_jiggle_collider, rotation, QUAT), .help = "A box's rotation on its joint."},
    {LB_FIELD(lb_jiggle_collider, normal, VEC3), .initial = "0,1,0", .help = "The side of a plane that bones stay on."},
    {LB_FIELD(lb_jiggle_collider, inside, BOOL), .help = "Whether it keeps bones in instead."},
};
const lb_table lb_jiggle_collider_table =
    LB_TABLE("collider", lb_jiggle_collider, collider_fields, "A shape that bones' ends keep out of.");

#undef MOST
#define ROW(member, kind) LB_FIELD(lb_jiggle_def, member, kind)
static const lb_field fields[] = {
#include "runtime/rig/jiggle/rows.h"
};
const lb_table lb_jiggle_table = LB_TABLE("jiggle", lb_jiggle_def, fields, "Chains that swing behind the animation.");

void lb_init_jiggle_def(lb_jiggle_def *def, uint32_t size) {
    lb_jiggle_def defaults = {0};
    lb_table_init(&lb_jiggle_table, &defaults);
    lb_definition_init(def, size, &defaults, sizeof defaults);
}

void lb_init_jiggle_bone(lb_jiggle_bone *bone) {
    *bone = (lb_jiggle_bone){0};
    lb_table_init(&lb_jiggle_bone_table, bone);
}

void lb_init_jiggle_collider(lb_jiggle_collider *collider) {
    *collider = (lb_jiggle_collider){0};
    lb_table_init(&lb_jiggle_collider_table, collider);
}

float lb_jiggle_curve(const lb_jiggle_point *points, int32_t count, double at) {
    if (count == 0) {
        return 1;
    }
    int32_t before = 0, after = count - 1;
    if (at <= points[before].at || at >= points[after].at) {
        return points[at <= points[before].at ? before : after].value;
    }
    while (after - before > 1) {
        int32_t middle = (before + after) / 2;
        *(points[middle].at <= at ? &before : &after) = middle;
    }
    double share = (at - points[before].at) / ((double)points[after].at - points[before].at);
    return (float)(points[before].value + share * ((double)points[after].value - points[before].value));
}
