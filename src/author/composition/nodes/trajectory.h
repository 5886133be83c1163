// The trajectory node: the character travels along a path, in place of its clips' travel.
#ifndef LB_AUTHOR_COMPOSITION_NODES_TRAJECTORY_H
#define LB_AUTHOR_COMPOSITION_NODES_TRAJECTORY_H

#include "author/composition/paths/survey.h"
#include "limber/animator.h"

typedef enum lb_trajectory_space {
    LB_TRAJECTORY_RELATIVE,
    LB_TRAJECTORY_ABSOLUTE
} lb_trajectory_space;

typedef struct lb_trajectory_def {
    lb_spline path;
    lb_ramp progress;
    lb_trajectory_space space;
    float facing, pitch;
    float bank, max_bank, bank_time;
    int32_t ground_layers;
    float ground_offset, ground_above, align_to_ground, ground_radius;
    bool keep_heading, snap_to_ground;
} lb_trajectory_def;

extern const lb_table lb_trajectory_table;

/// Where the path's space lies in the world, for a block that the character enters at `start`.
lb_placement lb_trajectory_frame(const lb_trajectory_def *def, const lb_placement *start);

#endif
