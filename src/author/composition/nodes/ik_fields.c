// The IK override node's tables.
#include "author/composition/nodes/ik.h"

#include "core/ramp.h"
#include "runtime/rig/ik/limb.h"

#define PLACE .unit = LB_UNIT_METRES, .low = -1e6, .high = 1e6
#define SHARE_OF_BLOCK .low = -1e12, .high = 1e12

static const char *const space_names[] = {"world", "root", NULL};

static const lb_field key_fields[] = {
    {LB_FIELD(lb_ik_key, time, DOUBLE), SHARE_OF_BLOCK, .help = "From 0 to 1 over the block."},
    {LB_FIELD(lb_ik_key, position, VEC3), PLACE, .required = true, .help = "Where the chain's end is."},
    {LB_OPTIONAL(lb_ik_key, rotation, has_rotation, QUAT), .help = "How it is turned."},
    {LB_OPTIONAL(lb_ik_key, pole, has_pole, VEC3), PLACE, .help = "A point that the knee or elbow turns towards."},
    {LB_FIELD(lb_ik_key, stretch, FLOAT), .low = 0.1, .high = 10, .initial = "1",
     .help = "Multiplies the length of a limb of two bones."},
    {LB_FIELD(lb_ik_key, easing, CHOICE), .choices = lb_easing_names, .help = "Of the way to the next key."},
};
const lb_table lb_ik_key_table = LB_TABLE("ik_key", lb_ik_key, key_fields, "A point of an effector's path.");

#define ROW(member, kind) LB_OVERRIDE_ROW(lb_ik_effector, member, kind)
#define NEEDED false
static const lb_field effector_fields[] = {
    {LB_FIELD(lb_ik_effector, chain, STRING),
     .help = "A limb or a chain of the rig, whose settings those from `start` on replace."},
    {LB_FIELD(lb_ik_effector, weight, FLOAT), .high = 1, .initial = "1", .help = "How much it counts."},
    {LB_FIELD(lb_ik_effector, space, CHOICE), .choices = space_names,
     .help = "Whether its keys stay in the world, or go with the character."},
    {LB_FIELD(lb_ik_effector, object, STRING), .help = "An object that they go with instead."},
    {LB_FIELD(lb_ik_effector, smooth, BOOL), .initial = "true",
     .help = "Whether the path curves through its keys, or runs straight."},
    {LB_LIST(lb_ik_effector, keys, key_count, STRUCT), .table = &lb_ik_key_table,
     .help = "In order. With none, it reaches for the object, or else stays where it is posed."},
#include "runtime/rig/ik/limb_rows.h"
};
const lb_table lb_ik_effector_table =
    LB_TABLE("effector", lb_ik_effector, effector_fields, "A limb or a chain whose end follows a path.");

static const lb_field lock_fields[] = {
    {LB_FIELD(lb_ik_lock, joint, STRING), .required = true,
     .help = "What is held: by the rig's limb that ends at it, if there is one."},
    {LB_FIELD(lb_ik_lock, position, BOOL), .initial = "true", .help = "Whether its position is held."},
    {LB_FIELD(lb_ik_lock, rotation, BOOL), .initial = "true", .help = "Whether its rotation is."},
    {LB_FIELD(lb_ik_lock, weight, FLOAT), .high = 1, .initial = "1", .help = "How much it counts."},
    {LB_FIELD(lb_ik_lock, space, CHOICE), .choices = space_names,
     .help = "Whether it stays in the world, or goes with the character."},
    {LB_FIELD(lb_ik_lock, object, STRING), .help = "An object that it goes with instead."},
    {LB_FIELD(lb_ik_lock, time, DOUBLE), SHARE_OF_BLOCK,
     .help = "The moment whose place it keeps, from 0 to 1 over the block."},
    {LB_OPTIONAL(lb_ik_lock, at, has_at, VEC3), PLACE, .help = "A position to keep instead."},
};
const lb_table lb_ik_lock_table = LB_TABLE("ik_lock", lb_ik_lock, lock_fields, "A joint that is held in place.");

static const lb_field fields[] = {
    {LB_LIST(lb_ik_def, effectors, effector_count, STRUCT), .table = &lb_ik_effector_table,
     .help = "Limbs that follow paths."},
    {LB_LIST(lb_ik_def, locks, lock_count, STRUCT), .table = &lb_ik_lock_table, .help = "Joints that are held."},
    {LB_OPTIONAL(lb_ik_def, full_body, has_full_body, FLOAT), .high = 1, .takes_bool = true,
     .help = "How far the rig's pull drags the body to targets out of reach. Without it, as the rig has that."},
    {LB_FIELD(lb_ik_def, root_motion, BOOL),
     .help = "Whether the level part of that pull moves the root, and so becomes travel in a bake."},
};
const lb_table lb_ik_table = LB_TABLE("ik", lb_ik_def, fields, "Places hands, feet and other joints.");
