// A model as a Unity humanoid: its pose as muscles, and muscles as its pose.
#ifndef LB_AUTHOR_MUSCLES_AVATAR_H
#define LB_AUTHOR_MUSCLES_AVATAR_H

#include "author/anatomy/figure.h"
#include "author/anatomy/t_pose.h"
#include "author/muscles/muscle_table.h"

/// The body, in model space; then the goals of feet and hands, in the body's space.
enum {
    LB_BODY_PLACE,
    LB_PLACE_COUNT = 5
};

/// "Root", "LeftFoot" and so on, to which a curve's name adds "T.x" or "Q.w".
extern const char *const lb_place_names[LB_PLACE_COUNT];

/// The values of a humanoid clip's curves.
typedef struct lb_muscle_pose {
    float muscles[LB_HUMAN_BONE_COUNT][LB_MUSCLES_PER_BONE];
    /// A position, in heights of the centre of mass, and a quaternion; both in Unity's left-handed axes.
    float places[LB_PLACE_COUNT][7];
} lb_muscle_pose;

typedef struct lb_avatar {
    const lb_model *model;
    lb_humanoid humanoid;
    lb_t_pose t_pose;
    lb_muscle_table table;
    /// In the T-pose: the height of the centre of mass, and the frame of the hips and shoulders.
    float height;
    lb_quat trunk;
    /// By node: the bone whose turn it takes, or LB_HUMAN_NONE; and room for a rotation.
    uint8_t *bones;
    lb_quat *turns;
} lb_avatar;

/// Fails, listing the missing bones, for a model that is no humanoid. The clips are as for lb_make_t_pose().
lb_avatar *lb_avatar_create(const lb_model *model, const lb_doc_clip *const *clips, int32_t clip_count, lb_arena *arena,
                            lb_error *error);

/// The muscles and the body of the T-pose.
lb_muscle_pose lb_muscles_at_rest(const lb_avatar *avatar);

/// Poses a figure of the avatar's model. Nodes that are no human bones are as in the T-pose. Goals are not read.
void lb_pose_by_muscles(lb_avatar *avatar, const lb_muscle_pose *pose, lb_human_figure *figure);

/// The reverse. `pose` holds the moment before, or the rest, and twists and quaternions run on from there unwrapped.
/// The muscles of bones that the model lacks stay as they are, and are allowed for.
void lb_measure_muscles(const lb_avatar *avatar, const lb_human_figure *figure, lb_muscle_pose *pose);

/// For those two: a bone's turn from the T-pose against its parent's, and the body's centre of mass and frame.
lb_quat lb_muscle_turn(const lb_muscle muscles[LB_MUSCLES_PER_BONE], const double angles[LB_MUSCLES_PER_BONE]);
lb_vec3 lb_centre_of_mass(const lb_human_figure *figure);
lb_quat lb_trunk_frame(const lb_human_figure *figure);

#endif
