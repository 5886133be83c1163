// The transform node: takes one joint to a position, a rotation or a scale.
#ifndef LB_AUTHOR_COMPOSITION_NODES_TRANSFORM_H
#define LB_AUTHOR_COMPOSITION_NODES_TRANSFORM_H

#include "core/ramp.h"

typedef enum lb_transform_mode {
    LB_TRANSFORM_INTERPOLATES,
    LB_TRANSFORM_SNAPS
} lb_transform_mode;

typedef enum lb_transform_space {
    LB_TRANSFORM_IN_PARENT,
    LB_TRANSFORM_IN_MODEL,
    LB_TRANSFORM_IN_WORLD
} lb_transform_space;

typedef struct lb_transform_node_def {
    const char *bone;
    lb_ramp position_curve, rotation_curve, scale_curve;
    /// `rotation` is radians about X, then Y, then Z.
    lb_vec3 position, rotation, scale;
    lb_transform_mode mode;
    lb_transform_space space;
    bool has_position, has_rotation, has_scale, keep;
} lb_transform_node_def;

#endif
