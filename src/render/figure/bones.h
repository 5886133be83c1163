// A skeleton as solid shapes: tapering limbs, ball joints and a head, coloured by side. No OpenGL.
#ifndef LB_RENDER_FIGURE_BONES_H
#define LB_RENDER_FIGURE_BONES_H

#include "author/anatomy/sides.h"
#include "core/arena.h"
#include "limber/skeleton.h"

typedef struct lb_ball {
    lb_vec3 centre;
    float radius;
} lb_ball;

/// Two balls and the cone between them.
typedef struct lb_capsule {
    lb_ball start, end;
    /// Linear RGB.
    lb_vec3 color;
} lb_capsule;

typedef enum lb_bone_style {
    LB_BONES_SOLID,
    LB_BONES_GREY, ///< Solid too.
    LB_BONES_THIN
} lb_bone_style;

typedef struct lb_bones lb_bones;

/// Where no joint is marked as a bone, every joint counts as one.
lb_bones *lb_create_bones(lb_arena *arena, const lb_skeleton *skeleton, lb_error *error);

/// A joint's part in the figure.
typedef struct lb_bone_link {
    /// The joint that its limb comes from, or LB_NONE.
    lb_joint_id parent;
    lb_side side;
    /// False for a root on the floor, and for a node that is neither a bone nor a chain's tip.
    bool is_shown;
} lb_bone_link;

lb_bone_link lb_link_of(const lb_bones *bones, lb_joint_id joint);

/// The shapes for a pose, in the space of `model`. They hold until the next call.
const lb_capsule *lb_shape_bones(lb_bones *bones, const lb_matrix *model, lb_bone_style style, int32_t *count);

#endif
