#include "author/composition/nodes/pose.h"

#include "author/composition/node.h"
#include "author/limits.h"

static const lb_field fields[] = {
    {LB_FIELD(lb_pose_node_def, clip, STRING), .refers_to = "clip", .required = true,
     .help = "FILE, FILE#CLIP, another composition, or #NAME for an embedded clip."},
    {LB_FIELD(lb_pose_node_def, time, DOUBLE), .unit = LB_UNIT_SECONDS, .high = LB_MAX_CLIP_SECONDS,
     .help = "The moment of the clip that is held."},
    {LB_FIELD(lb_pose_node_def, additive_base, CHOICE), .choices = lb_additive_base_names, .initial = "rest",
     .help = "On an additive layer, what a clip that is not additive is measured from."},
};
const lb_table lb_pose_node_table = LB_TABLE("pose_node", lb_pose_node_def, fields, "Holds one frame of a clip.");

lb_clip_node_def lb_pose_node_as_clip(const lb_pose_node_def *def) {
    return (lb_clip_node_def){.clip = def->clip,
                              .offset = def->time,
                              .extrapolation = LB_BEYOND_STAY,
                              .additive_base = def->additive_base,
                              .mute_events = true};
}

static bool check(const void *value, const lb_comp_block *block, lb_error *error) {
    (void)block;
    return ((const lb_pose_node_def *)value)->clip[0] || lb_fail(error, LB_ERROR_INVALID, "/clip: it names no clip");
}

const lb_node_type lb_pose_node = {.check = check, .plays_clip = true};
