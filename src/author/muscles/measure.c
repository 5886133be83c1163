// From a pose to muscles. Each bone is fitted under its parent as the muscles will show that, so no miss adds up.
#include "author/muscles/avatar.h"

#include "author/anatomy/human_names.h"
#include "core/scalar.h"
#include "core/trig.h"

/// Sines: under the first a bend says less and less of the hinge, and under the second it may be a bend backwards.
#define SLIGHT_BEND 0.2
#define MOST_OVERSTRETCH 0.4

typedef struct measuring {
    const lb_avatar *avatar;
    const lb_human_figure *figure;
    lb_muscle_pose *pose;
    /// By bone, from the T-pose in model space: its turn in the figure, and as the muscles have it.
    lb_quat turns[LB_HUMAN_BONE_COUNT], fitted[LB_HUMAN_BONE_COUNT];
} measuring;

static double twist_of(lb_quat turn, lb_vec3 axis) {
    turn = lb_quat_align(turn, LB_QUAT_IDENTITY);
    return 2 * lb_atan2(lb_vec3_dot((lb_vec3){turn.x, turn.y, turn.z}, axis), turn.w);
}

static lb_quat relative(lb_quat frame, lb_quat turn) {
    return lb_quat_multiply(lb_quat_inverse(frame), turn);
}

static void keep(measuring *work, int bone, double angles[LB_MUSCLES_PER_BONE]) {
    const lb_muscle *muscles = work->avatar->table.muscles[bone];
    float *values = work->pose->muscles[bone];
    double before = lb_muscle_angle(&muscles[LB_TWIST], values[LB_TWIST]);
    angles[LB_TWIST] += 2 * LB_PI * round((before - angles[LB_TWIST]) / (2 * LB_PI));
    // No joint winds up: well past half a turn, it has gone round the other way.
    angles[LB_TWIST] -= fabs(angles[LB_TWIST]) > 1.2 * LB_PI ? copysign(2 * LB_PI, angles[LB_TWIST]) : 0;
    for (int part = 0; part < LB_MUSCLES_PER_BONE; part++) {
        values[part] = (float)lb_muscle_value(&muscles[part], angles[part]);
        angles[part] = muscles[part].name[0] ? angles[part] : 0;
    }
    work->fitted[bone] =
        lb_quat_multiply(work->fitted[lb_human_parent((lb_human_bone)bone)], lb_muscle_turn(muscles, angles));
}

/// The angles that come nearest to a turn.
static void fit_angles(const measuring *work, int bone, lb_quat turn, double angles[LB_MUSCLES_PER_BONE]) {
    const lb_muscle *muscles = work->avatar->table.muscles[bone];
    lb_quat zero = lb_quat_multiply(work->fitted[lb_human_parent((lb_human_bone)bone)],
                                    lb_muscle_turn(muscles, (const double[LB_MUSCLES_PER_BONE]){0}));
    lb_quat own = relative(zero, turn);
    if (!muscles[LB_SPREAD].name[0]) {
        angles[LB_TWIST] = angles[LB_SPREAD] = 0;
        angles[LB_BEND] = twist_of(own, muscles[LB_BEND].axis);
        return;
    }
    lb_vec3 along = muscles[LB_TWIST].name[0] ? muscles[LB_TWIST].axis
                                              : lb_vec3_cross(muscles[LB_SPREAD].axis, muscles[LB_BEND].axis);
    angles[LB_TWIST] = twist_of(own, along);
    lb_quat swing =
        lb_quat_align(lb_quat_multiply(own, lb_quat_from_axis_angle(along, -angles[LB_TWIST])), LB_QUAT_IDENTITY);
    lb_vec3 axis = lb_vec3_normalize((lb_vec3){swing.x, swing.y, swing.z}, (lb_vec3){0});
    double angle = lb_quat_angle(LB_QUAT_IDENTITY, swing);
    angles[LB_SPREAD] = angle * lb_vec3_dot(axis, muscles[LB_SPREAD].axis);
    angles[LB_BEND] = angle * lb_vec3_dot(axis, muscles[LB_BEND].axis);
}

/// The roll about the upper bone that brings the lower one, `bent` in the upper's T-pose axes, into its hinge's plane.
static double roll_to_hinge(lb_vec3 twist_axis, lb_vec3 along, lb_vec3 hinge, lb_vec3 bent) {
    lb_vec3 way = lb_vec3_cross(along, hinge);
    double x = lb_vec3_dot(bent, way), y = lb_vec3_dot(bent, lb_vec3_cross(twist_axis, way)),
           sine = sqrt(x * x + y * y);
    if (sine > MOST_OVERSTRETCH || (lb_vec3_dot(bent, along) < 0 && sine > 0.05)) {
        return lb_atan2(y, x);
    }
    double doubt = lb_max(SLIGHT_BEND - sine, 0) / 2;
    return lb_atan2(2 * x * y, x * x - y * y + doubt * doubt) / 2;
}

/// A limb bone's turn, mended to point at the next bone, which may have slid or hang from elsewhere.
static lb_quat aimed_turn(const measuring *work, int bone) {
    const lb_matrix *rest = work->avatar->t_pose.worlds;
    const int32_t *nodes = work->figure->nodes;
    lb_vec3 span =
        lb_vec3_subtract(lb_matrix_column(&rest[nodes[bone + 1]], 3), lb_matrix_column(&rest[nodes[bone]], 3));
    lb_vec3 shown = lb_vec3_normalize(lb_quat_rotate(work->turns[bone], span), (lb_vec3){0, 1, 0});
    lb_vec3 wanted = lb_vec3_normalize(lb_bone_direction(work->figure, bone, bone + 1), shown);
    return lb_quat_multiply(lb_quat_between(shown, wanted), work->turns[bone]);
}

/// Elbows and knees are hinges, and hands and feet do not twist, so the bones above them take those turns.
static void fit_limb(measuring *work, int upper, lb_vec3 along) {
    const lb_muscle *lower = work->avatar->table.muscles[upper + 1];
    lb_vec3 twist_axis = lower[LB_TWIST].axis, hinge = lower[LB_BEND].axis;
    lb_quat turn = aimed_turn(work, upper);
    lb_vec3 second = lb_quat_rotate(aimed_turn(work, upper + 1), along);
    double angles[LB_MUSCLES_PER_BONE];
    fit_angles(work, upper, turn, angles);
    angles[LB_TWIST] += roll_to_hinge(twist_axis, along, hinge, lb_quat_rotate(lb_quat_inverse(turn), second));
    keep(work, upper, angles);

    lb_vec3 bent = lb_quat_rotate(lb_quat_inverse(work->fitted[upper]), second);
    double bend = lb_atan2(lb_vec3_dot(bent, lb_vec3_cross(along, hinge)), lb_vec3_dot(bent, along));
    angles[LB_TWIST] = angles[LB_SPREAD] = 0;
    angles[LB_BEND] = lower[LB_BEND].in_t_pose - (bend < -LB_PI / 2 ? bend + 2 * LB_PI : bend);
    lb_quat untwisted = lb_quat_multiply(work->fitted[upper], lb_muscle_turn(lower, angles));
    angles[LB_TWIST] = twist_of(relative(untwisted, work->turns[upper + 2]), twist_axis);
    keep(work, upper + 1, angles);
}

static void keep_place(measuring *work, int place, lb_vec3 position, lb_quat rotation) {
    float *values = work->pose->places[place];
    position = lb_vec3_scale(position, 1 / work->avatar->height);
    rotation = lb_quat_align((lb_quat){rotation.x, -rotation.y, -rotation.z, rotation.w},
                             (lb_quat){values[3], values[4], values[5], values[6]});
    const float all[] = {-position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w};
    for (size_t i = 0; i < LB_COUNT_OF(all); i++) {
        values[i] = all[i];
    }
}

static void fit_places(measuring *work) {
    // A goal's own axes in the T-pose. That of a foot lies on the sole, under the ankle.
    static const struct {
        int bone;
        lb_quat axes;
    } goals[] = {{LB_HUMAN_LEFT_FOOT, {-0.5f, -0.5f, 0.5f, 0.5f}},
                 {LB_HUMAN_RIGHT_FOOT, {-0.5f, -0.5f, 0.5f, 0.5f}},
                 {LB_HUMAN_LEFT_HAND, {0, 0, 1, 0}},
                 {LB_HUMAN_RIGHT_HAND, {0, 0, 0, 1}}};
    const lb_avatar *avatar = work->avatar;
    lb_vec3 centre = lb_centre_of_mass(work->figure);
    lb_quat body = lb_quat_multiply(lb_trunk_frame(work->figure), lb_quat_inverse(avatar->trunk));
    keep_place(work, LB_BODY_PLACE, centre, body);
    for (int i = 0; i < 4; i++) {
        lb_quat turn = work->turns[goals[i].bone];
        float depth = i < 2 ? lb_matrix_column(&avatar->t_pose.worlds[avatar->humanoid.nodes[goals[i].bone]], 3).y : 0;
        lb_vec3 place =
            lb_vec3_add(lb_bone_place(work->figure, goals[i].bone), lb_quat_rotate(turn, (lb_vec3){0, -depth, 0}));
        keep_place(work, 1 + i, lb_quat_rotate(lb_quat_inverse(body), lb_vec3_subtract(place, centre)),
                   relative(body, lb_quat_multiply(turn, goals[i].axes)));
    }
}

/// A bone that the model lacks keeps the muscles that it is given, and those under it make up the rest.
static void hold_missing_bone(measuring *work, int bone) {
    const lb_muscle *muscles = work->avatar->table.muscles[bone];
    const float *values = work->pose->muscles[bone];
    double angles[LB_MUSCLES_PER_BONE];
    bool is_turned = false;
    for (int part = 0; part < LB_MUSCLES_PER_BONE; part++) {
        angles[part] = lb_muscle_angle(&muscles[part], lb_clamp(values[part], -1000, 1000));
        is_turned |= values[part] != (float)lb_muscle_value(&muscles[part], muscles[part].in_t_pose);
    }
    lb_quat above = work->fitted[lb_human_parent((lb_human_bone)bone)];
    work->fitted[bone] = is_turned ? lb_quat_multiply(above, lb_muscle_turn(muscles, angles)) : above;
}

void lb_measure_muscles(const lb_avatar *avatar, const lb_human_figure *figure, lb_muscle_pose *pose) {
    measuring work = {avatar, figure, .pose = pose};
    for (int bone = LB_HUMAN_HIPS; bone < LB_HUMAN_BONE_COUNT; bone++) {
        int32_t node = figure->nodes[bone];
        if (node != LB_NONE) {
            work.turns[bone] = lb_quat_multiply(lb_rotation_of(lb_bone_matrix(figure, bone)),
                                                lb_quat_inverse(lb_rotation_of(&avatar->t_pose.worlds[node])));
        }
    }
    work.fitted[LB_HUMAN_HIPS] = work.turns[LB_HUMAN_HIPS];
    for (int bone = LB_HUMAN_SPINE; bone < LB_HUMAN_BONE_COUNT; bone++) {
        double angles[LB_MUSCLES_PER_BONE];
        if (figure->nodes[bone] == LB_NONE) {
            hold_missing_bone(&work, bone);
        } else if (bone == LB_HUMAN_LEFT_UPPER_LEG || bone == LB_HUMAN_RIGHT_UPPER_LEG) {
            fit_limb(&work, bone++, (lb_vec3){0, -1, 0});
        } else if (bone == LB_HUMAN_LEFT_UPPER_ARM || bone == LB_HUMAN_RIGHT_UPPER_ARM) {
            fit_limb(&work, bone, (lb_vec3){bone == LB_HUMAN_LEFT_UPPER_ARM ? 1.0f : -1.0f, 0, 0});
            bone++;
        } else {
            fit_angles(&work, bone, work.turns[bone], angles);
            keep(&work, bone, angles);
        }
    }
    fit_places(&work);
}
