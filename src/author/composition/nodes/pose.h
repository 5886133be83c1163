// The pose node: one frame of a clip, held.
#ifndef LB_AUTHOR_COMPOSITION_NODES_POSE_H
#define LB_AUTHOR_COMPOSITION_NODES_POSE_H

#include "author/composition/nodes/clip.h"

typedef struct lb_pose_node_def {
    const char *clip;
    double time;
    lb_additive_base additive_base;
} lb_pose_node_def;

/// The clip node that does the same.
lb_clip_node_def lb_pose_node_as_clip(const lb_pose_node_def *def);

#endif
