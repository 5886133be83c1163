// The spaces that solving nodes give places in.
#ifndef LB_AUTHOR_COMPOSITION_SOLVING_FRAMES_H
#define LB_AUTHOR_COMPOSITION_SOLVING_FRAMES_H

#include "author/composition/evaluator.h"
#include "runtime/playback/placement.h"

#define LB_NO_MOVE ((lb_placement){.rotation.w = 1})

/// An object's index by its name, or LB_NONE for "". The error suggests a name.
bool lb_find_comp_object(const lb_doc_composition *composition, const char *name, int32_t *object, lb_error *error);

/// Where an object is in the world, without its scale.
lb_placement lb_object_placement(lb_evaluator *evaluator, int32_t object, double time);

/// Where a joint is in the world, without its scale. It works out the pose's matrices.
lb_placement lb_joint_placement(const lb_composed *moment, lb_joint_id joint);

/// `inner` as seen from `outer`, where both are in one space.
lb_placement lb_placement_within(lb_placement outer, lb_placement inner);

static inline lb_placement lb_placement_of(lb_vec3 position, lb_quat rotation) {
    return (lb_placement){{position.x, position.y, position.z}, rotation};
}

/// Its position in floats, and no farther than a solver can work with.
lb_vec3 lb_placement_point(lb_placement placement);

/// A point that is given in `frame`, in the space that `frame` lies in.
static inline lb_vec3 lb_point_from(lb_placement frame, lb_vec3 point) {
    return lb_placement_point(lb_placement_moved(frame, lb_placement_of(point, LB_QUAT_IDENTITY)));
}

#endif
