#include "author/composition/solving/frames.h"

#include "core/matrix.h"
#include "core/names.h"
#include "core/scalar.h"

#include <string.h>

/// Metres. Solvers may square such a length, and square it again, in floats.
#define FARTHEST 1e8

bool lb_find_comp_object(const lb_doc_composition *composition, const char *name, int32_t *object, lb_error *error) {
    *object = LB_NONE;
    for (int32_t i = 0; name[0] && *object == LB_NONE && i < composition->object_count; i++) {
        *object = strcmp(composition->objects[i].name, name) == 0 ? i : LB_NONE;
    }
    if (!name[0] || *object != LB_NONE) {
        return true;
    }
    lb_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; i < composition->object_count; i++) {
        lb_suggestion_offer(&suggestion, composition->objects[i].name);
    }
    return lb_fail_unknown(&suggestion, "the composition", "object", error);
}

lb_placement lb_object_placement(lb_evaluator *evaluator, int32_t object, double time) {
    const lb_transform place = lb_evaluator_object(evaluator, object, time);
    return lb_placement_of(place.translation, lb_quat_normalize(place.rotation));
}

lb_placement lb_joint_placement(const lb_composed *moment, lb_joint_id joint) {
    const lb_transform place = lb_matrix_to_transform(&lb_pose_to_model(moment->pose)[joint]);
    return lb_placement_moved(moment->placement, lb_placement_of(place.translation, place.rotation));
}

lb_placement lb_placement_within(lb_placement outer, lb_placement inner) {
    const lb_quat inward = lb_quat_inverse(outer.rotation);
    return (lb_placement){lb_travel_rotate(inward, lb_travel_add(inner.position, outer.position, -1)),
                          lb_turn(inward, inner.rotation)};
}

lb_vec3 lb_placement_point(lb_placement placement) {
    const lb_travel point = placement.position;
    return (lb_vec3){(float)lb_clamp(point.x, -FARTHEST, FARTHEST), (float)lb_clamp(point.y, -FARTHEST, FARTHEST),
                     (float)lb_clamp(point.z, -FARTHEST, FARTHEST)};
}
