#include "render/figure/bones.h"

#include "core/matrix.h"
#include "render/theme.h"

// Fewer joints than this make a chain or a prop, whose every link matters.
#define BODY_JOINT_COUNT 12

typedef struct bone {
    /// The joint that a limb comes from, or LB_NONE.
    lb_joint_id parent;
    /// One of the joints that it has a limb to, and how many there are.
    lb_joint_id child;
    int32_t child_count;
    bool is_shown;
    lb_side side;
    /// The longest way along limbs from here to a tip, in the last pose measured.
    float reach;
} bone;

struct lb_bones {
    bone *joints;
    int32_t joint_count;
    lb_joint_id head;
    lb_capsule *capsules;
};

static lb_vec3 position_of(const lb_matrix *model, lb_joint_id joint) {
    return lb_matrix_column(&model[joint], 3);
}

static void link_joint(lb_bones *bones, lb_joint_id joint, lb_joint_id parent) {
    bones->joints[joint].parent = parent;
    bones->joints[parent].child = joint;
    bones->joints[parent].child_count++;
}

static void link_bones(lb_bones *bones, const lb_skeleton *skeleton) {
    bool has_bones = false;
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        has_bones |= lb_skeleton_joint(skeleton, joint).is_bone;
    }
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        lb_joint info = lb_skeleton_joint(skeleton, joint);
        bone *self = &bones->joints[joint];
        self->is_shown = info.is_bone || !has_bones;
        // For now a node that is not a bone keeps the nearest bone above it too, to hand down.
        self->parent = info.parent;
        if (info.parent != LB_NONE && !bones->joints[info.parent].is_shown) {
            self->parent = bones->joints[info.parent].parent;
        }
        if (self->is_shown && self->parent != LB_NONE) {
            link_joint(bones, joint, self->parent);
        }
    }
    // A plain node under a chain's last bone marks its tip, as a BVH end site does.
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        bone *self = &bones->joints[joint];
        if (self->is_shown) {
            continue;
        }
        self->is_shown = self->parent != LB_NONE && bones->joints[self->parent].child_count == 0;
        if (self->is_shown) {
            link_joint(bones, joint, self->parent);
        } else {
            self->parent = LB_NONE;
        }
    }
}

// Sets each joint's reach, and returns the longest.
static float measure(lb_bones *bones, const lb_matrix *model) {
    float longest = 0;
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        bones->joints[joint].reach = 0;
    }
    for (lb_joint_id joint = bones->joint_count - 1; joint >= 0; joint--) {
        const bone *self = &bones->joints[joint];
        if (self->parent != LB_NONE) {
            float reach = self->reach + lb_vec3_distance(position_of(model, joint), position_of(model, self->parent));
            bones->joints[self->parent].reach = fmaxf(bones->joints[self->parent].reach, reach);
            longest = fmaxf(longest, reach);
        }
    }
    return longest;
}

// A root on the floor, with a long link up to the hips, is a handle and not part of the body. So is one that rests in
// the hips, as over a BVH skeleton, whose height is all in its clips.
static void hide_floor_roots(lb_bones *bones, const lb_matrix *rest, float reach) {
    float floor = INFINITY;
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        floor = bones->joints[joint].is_shown ? fminf(floor, position_of(rest, joint).y) : floor;
    }
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        lb_joint_id parent = bones->joints[joint].parent;
        if (parent == LB_NONE) {
            continue;
        }
        float height = position_of(rest, parent).y;
        const bone *above = &bones->joints[parent];
        float length = lb_vec3_distance(position_of(rest, joint), position_of(rest, parent));
        bool is_handle = (height < floor + 0.06f * reach && position_of(rest, joint).y > height + 0.2f * reach) ||
                         (above->child_count == 1 && length < 0.01f * reach);
        bool is_on_top = above->parent == LB_NONE || bones->joints[above->parent].reach - above->reach < 0.01f * reach;
        if (is_handle && is_on_top && above->side == LB_SIDE_CENTRE) {
            for (lb_joint_id up = parent; up != LB_NONE && bones->joints[up].is_shown; up = bones->joints[up].parent) {
                bones->joints[up].is_shown = false;
            }
        }
    }
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        bone *self = &bones->joints[joint];
        self->parent = self->parent != LB_NONE && bones->joints[self->parent].is_shown ? self->parent : LB_NONE;
    }
}

// Names decide, and where no name has a side, the side of X = 0 that a joint rests on.
static void assign_sides(lb_bones *bones, const lb_skeleton *skeleton, const lb_matrix *rest, float reach) {
    bool has_named_sides = false;
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        bone *self = &bones->joints[joint];
        self->side = lb_side_of_name(lb_skeleton_joint(skeleton, joint).name);
        has_named_sides |= self->is_shown && self->side != LB_SIDE_CENTRE;
    }
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        bone *self = &bones->joints[joint];
        if (self->parent == LB_NONE || self->side != LB_SIDE_CENTRE) {
            continue;
        }
        self->side = bones->joints[self->parent].side;
        float outward = position_of(rest, joint).x - position_of(rest, self->parent).x;
        if (!has_named_sides && self->side == LB_SIDE_CENTRE && fabsf(outward) > 0.02f * reach) {
            self->side = outward > 0 ? LB_SIDE_LEFT : LB_SIDE_RIGHT;
        }
    }
}

static lb_joint_id find_head(const lb_bones *bones, const lb_skeleton *skeleton) {
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        if (bones->joints[joint].parent != LB_NONE &&
            lb_name_has_word(lb_skeleton_joint(skeleton, joint).name, "head")) {
            return joint;
        }
    }
    return LB_NONE;
}

lb_bones *lb_create_bones(lb_arena *arena, const lb_skeleton *skeleton, lb_error *error) {
    size_t count = (size_t)lb_skeleton_joint_count(skeleton);
    lb_bones *bones = LB_NEW(arena, lb_bones, 1, error);
    bone *joints = bones ? LB_NEW(arena, bone, count, error) : NULL;
    lb_capsule *capsules = joints ? LB_NEW(arena, lb_capsule, 2 * count + 1, error) : NULL;
    lb_matrix *rest = capsules ? LB_NEW(arena, lb_matrix, count, error) : NULL;
    if (!rest) {
        return NULL;
    }
    *bones = (lb_bones){joints, (int32_t)count, LB_NONE, capsules};
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        lb_joint info = lb_skeleton_joint(skeleton, joint);
        lb_matrix local = lb_matrix_from_transform(&info.rest);
        rest[joint] = info.parent == LB_NONE ? local : lb_matrix_multiply(&rest[info.parent], &local);
    }
    link_bones(bones, skeleton);
    float reach = measure(bones, rest);
    assign_sides(bones, skeleton, rest, reach);
    if (count >= BODY_JOINT_COUNT) {
        hide_floor_roots(bones, rest, reach);
    }
    bones->head = find_head(bones, skeleton);
    return bones;
}

lb_bone_link lb_link_of(const lb_bones *bones, lb_joint_id joint) {
    const bone *self = &bones->joints[joint];
    return (lb_bone_link){self->parent, self->side, self->is_shown};
}

// Limbs are thicker the more they carry, as a tree's are. A tip counts part of its own limb, so that it is no spike.
static float radius_at(float reach, float limb_length, float whole_reach, lb_bone_style style) {
    float radius = 0.004f * whole_reach + 0.04f * sqrtf(fmaxf(reach, 0.8f * limb_length) * whole_reach);
    return style == LB_BONES_THIN ? 0.3f * radius : radius;
}

static lb_capsule shape_head(const lb_bones *bones, const lb_matrix *model, float reach, lb_vec3 color) {
    const bone *head = &bones->joints[bones->head];
    lb_vec3 base = position_of(model, bones->head);
    lb_vec3 up = lb_vec3_normalize(lb_vec3_subtract(base, position_of(model, head->parent)), (lb_vec3){0, 1, 0});
    if (head->child_count == 1) {
        up = lb_vec3_normalize(lb_vec3_subtract(position_of(model, head->child), base), up);
    }
    return (lb_capsule){{lb_vec3_add(base, lb_vec3_scale(up, 0.045f * reach)), 0.06f * reach},
                        {lb_vec3_add(base, lb_vec3_scale(up, 0.085f * reach)), 0.069f * reach},
                        color};
}

const lb_capsule *lb_shape_bones(lb_bones *bones, const lb_matrix *model, lb_bone_style style, int32_t *count) {
    lb_vec3 colors[] = {[LB_SIDE_CENTRE] = lb_linear_color(style == LB_BONES_THIN ? 0xffffff : 0xdedad2),
                        [LB_SIDE_LEFT] = lb_linear_color(0x3a9be8),
                        [LB_SIDE_RIGHT] = lb_linear_color(0xf0763b)};
    for (size_t i = 0; style == LB_BONES_GREY && i < LB_COUNT_OF(colors); i++) {
        colors[i] = lb_linear_color(0xb4b7bd);
    }
    float reach = measure(bones, model);
    reach = reach > 0 ? reach : 1;
    lb_capsule *next = bones->capsules;
    for (lb_joint_id joint = 0; joint < bones->joint_count; joint++) {
        const bone *self = &bones->joints[joint];
        if (!self->is_shown) {
            continue;
        }
        lb_vec3 centre = position_of(model, joint);
        lb_vec3 from = self->parent == LB_NONE ? centre : position_of(model, self->parent);
        float length = lb_vec3_distance(from, centre);
        bool is_alone = self->parent == LB_NONE && self->child_count == 0;
        lb_ball ball = {centre, radius_at(self->reach, is_alone ? 0.2f * reach : length, reach, style)};
        if (self->child_count > 0 || self->parent == LB_NONE || style == LB_BONES_THIN) {
            *next++ = (lb_capsule){ball, ball, lb_vec3_scale(colors[self->side], 0.4f)};
        }
        if (self->parent != LB_NONE) {
            lb_ball start = {from, 0.86f * radius_at(self->reach + length, 0, reach, style)};
            ball.radius *= 0.7f;
            *next++ = (lb_capsule){start, ball, colors[self->side]};
        }
    }
    if (bones->head != LB_NONE && style != LB_BONES_THIN) {
        *next++ = shape_head(bones, model, reach, colors[LB_SIDE_CENTRE]);
    }
    *count = (int32_t)(next - bones->capsules);
    return bones->capsules;
}
