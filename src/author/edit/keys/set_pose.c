// Keying bones at given transforms, as an editor's handles do.
#include "author/edit/keys/keys.h"

#include "author/edit/curve_choice.h"
#include "author/edit/keys/key_time.h"
#include "author/edit/keys/offset.h"
#include "author/edit/keys/typed_value.h"
#include "author/keying/overwrite.h"
#include "author/keying/put_key.h"
#include "author/keying/rotations.h"
#include "author/poser.h"

#include <string.h>

typedef enum space {
    LOCAL_SPACE,
    MODEL_SPACE
} space;

typedef struct pose_options {
    const char **bone, **translation, **rotation, **scale;
    int32_t bone_count, translation_count, rotation_count, scale_count;
    lb_moment at;
    space space;
    bool offset;
} pose_options;

static const lb_field fields[] = {
    {LB_LIST(pose_options, bone, bone_count, STRING), .required = true,
     .help = "The bone's name or path. With several, give each value once for all of them, or once for each."},
    {LB_FIELD(pose_options, at, MOMENT), .required = true, .help = "The time."},
    {LB_LIST(pose_options, translation, translation_count, STRING), .help = "x,y,z in metres."},
    {LB_LIST(pose_options, rotation, rotation_count, STRING),
     .help = "x,y,z in degrees, or a quaternion x,y,z,w. Local angles are an Euler track's own; others apply in the "
             "order Z, X, Y."},
    {LB_LIST(pose_options, scale, scale_count, STRING), .help = "x,y,z, or one factor for all."},
    {LB_FIELD(pose_options, space, CHOICE), .choices = (const char *const[]){"local", "model", NULL},
     .help = "Whether the values are relative to the parent or to the model."},
    {LB_FIELD(pose_options, offset, BOOL),
     .help = "Adds no key, but shifts each whole curve to pass through the pose."},
};

typedef struct posing {
    const pose_options *options;
    lb_edit *edit;
    double time;
    int32_t node;
    /// The node's transforms as they are, and its parent's. The last two are set only for model space.
    lb_transform local, world;
    lb_matrix parent;
} posing;

static bool set_values(const posing *work, lb_track *track, const float values[4], lb_vec3 current) {
    lb_edit *edit = work->edit;
    if (!work->options->offset) {
        return lb_put_key(edit->clip, track, edit->document->model, LB_ALL_COMPONENTS, work->time, values, edit->error);
    }
    const float amounts[4] = {values[0] - current.x, values[1] - current.y, values[2] - current.z};
    return lb_offset_curves(edit, track, LB_ALL_COMPONENTS, amounts);
}

static bool set_translation(const posing *work, lb_track *track, const char *text) {
    float values[4];
    lb_matrix inverse;
    if (!lb_parse_amounts(track, text, values, work->edit->error)) {
        return false;
    }
    if (work->options->space == MODEL_SPACE) {
        if (!lb_matrix_invert(&work->parent, &inverse)) {
            return lb_fail(work->edit->error, LB_ERROR_ARGUMENT, "its parent has no size then; use --space local");
        }
        lb_vec3 local = lb_matrix_point(&inverse, (lb_vec3){values[0], values[1], values[2]});
        memcpy(values, &local, sizeof local);
    }
    return set_values(work, track, values, work->local.translation);
}

static bool set_scale(const posing *work, lb_track *track, const char *text) {
    float values[4];
    if (!lb_parse_amounts(track, text, values, work->edit->error)) {
        return false;
    }
    if (work->options->space == MODEL_SPACE) {
        lb_matrix turn = lb_matrix_from_transform(&(lb_transform){{0, 0, 0}, work->local.rotation, {1, 1, 1}});
        for (int axis = 0; axis < 3; axis++) {
            float inherited = lb_vec3_length(lb_matrix_direction(&work->parent, lb_matrix_column(&turn, axis)));
            if (inherited == 0) {
                return lb_fail(work->edit->error, LB_ERROR_ARGUMENT, "its parent has no size then; use --space local");
            }
            values[axis] /= inherited;
        }
    }
    return set_values(work, track, values, work->local.scale);
}

// Carries the turn from where the node points to where it should into its parent's axes, which may be mirrored.
static lb_quat to_local_rotation(const posing *work, lb_quat wanted) {
    lb_transform parent = lb_matrix_to_transform(&work->parent);
    lb_quat turn = lb_quat_multiply(wanted, lb_quat_inverse(work->world.rotation));
    turn = lb_quat_multiply(lb_quat_inverse(parent.rotation), lb_quat_multiply(turn, parent.rotation));
    turn = parent.scale.x < 0 ? (lb_quat){turn.x, -turn.y, -turn.z, turn.w} : turn;
    return lb_quat_normalize(lb_quat_multiply(turn, work->local.rotation));
}

static bool set_rotation(const posing *work, lb_track *track, const char *text) {
    lb_edit *edit = work->edit;
    lb_numbers numbers;
    lb_quat rotation;
    if (!lb_parse_numbers(text, LB_UNIT_ANGLE, &numbers, edit->error) ||
        !lb_rotation_of_numbers(&numbers, &rotation, edit->error)) {
        return false;
    }
    bool is_euler = track->type == LB_TRACK_EULER;
    bool has_own_angles = is_euler && numbers.count == 3 && work->options->space == LOCAL_SPACE;
    lb_euler_frame frame = lb_euler_frame_of(track);
    rotation = has_own_angles ? lb_quat_around_euler(frame.pre, numbers.items, frame.order, frame.post)
               : work->options->space == MODEL_SPACE ? to_local_rotation(work, rotation)
                                                     : rotation;
    if (work->options->offset) {
        return lb_turn_track(edit, track, LB_QUAT_IDENTITY,
                             lb_quat_normalize(lb_quat_multiply(lb_quat_inverse(work->local.rotation), rotation)));
    }
    if (is_euler && !has_own_angles) {
        for (int axis = 0; axis < 3; axis++) {
            numbers.items[axis] = track->curves[axis] ? lb_curve_evaluate(track->curves[axis], work->time) : 0;
        }
        lb_follow_angles(&frame, rotation, numbers.items);
    }
    float values[4] = {rotation.x, rotation.y, rotation.z, rotation.w};
    for (int axis = 0; is_euler && axis < 3; axis++) {
        values[axis] = (float)numbers.items[axis];
    }
    return lb_put_key(edit->clip, track, edit->document->model, LB_ALL_COMPONENTS, work->time, values, edit->error);
}

// `poser` holds the pose so far, and gains the channel's new value.
static bool set_channel(posing *work, lb_poser *poser, lb_channel channel, const char *text) {
    lb_edit *edit = work->edit;
    const lb_model *model = edit->document->model;
    int32_t parent = model->nodes[work->node].parent;
    lb_transform *local = &poser->locals[work->node];
    work->local = *local;
    if (work->options->space == MODEL_SPACE) {
        lb_poser_update_worlds(poser);
        work->world = lb_matrix_to_transform(&poser->worlds[work->node]);
        work->parent = parent == LB_NONE ? LB_MATRIX_IDENTITY : poser->worlds[parent];
    }
    lb_track *track = lb_provide_node_track(edit->clip, model, work->node, channel, edit->error);
    if (!track) {
        return false;
    }
    if (!(channel == LB_CHANNEL_TRANSLATION ? set_translation
          : channel == LB_CHANNEL_ROTATION  ? set_rotation
                                            : set_scale)(work, track, text)) {
        return lb_fail_in_track(track, edit->error);
    }
    if (channel == LB_CHANNEL_ROTATION) {
        local->rotation = lb_track_rotation(track, work->time);
    } else {
        lb_vec3 *vector = channel == LB_CHANNEL_SCALE ? &local->scale : &local->translation;
        *vector = lb_track_vector(track, work->time, *vector);
    }
    return true;
}

static bool set_bone(posing *work, lb_poser *poser, int32_t index) {
    const pose_options *options = work->options;
    const char *const *lists[] = {options->translation, options->rotation, options->scale};
    const int32_t counts[] = {options->translation_count, options->rotation_count, options->scale_count};
    for (unsigned i = 0; i < 3; i++) {
        if (counts[i] > 1 && counts[i] != options->bone_count) {
            return lb_fail(work->edit->error, LB_ERROR_ARGUMENT,
                           "--%s is given %d times; give it once, or once for each --bone", fields[2 + i].name,
                           counts[i]);
        }
        if (counts[i] > 0 && !set_channel(work, poser, (lb_channel)(1u << i), lists[i][counts[i] > 1 ? index : 0])) {
            return false;
        }
    }
    return true;
}

static bool set_pose(const void *flags, lb_edit *edit) {
    const pose_options *options = flags;
    const lb_model *model = edit->document->model;
    posing work = {.options = options, .edit = edit};
    if (options->translation_count + options->rotation_count + options->scale_count == 0) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "give --translation, --rotation or --scale");
    }
    bool *wanted = LB_NEW(edit->scratch, bool, (size_t)model->node_count, edit->error);
    int32_t *places = wanted ? LB_NEW(edit->scratch, int32_t, (size_t)model->node_count, edit->error) : NULL;
    if (!places || !lb_time_to_key(edit, options->at, &work.time)) {
        return false;
    }
    for (int32_t i = 0; i < options->bone_count; i++) {
        if (!lb_choose_node(model, options->bone[i], &work.node, edit->error)) {
            return false;
        }
        if (wanted[work.node]) {
            return lb_fail(edit->error, LB_ERROR_ARGUMENT, "the bone \"%.100s\" is named twice", options->bone[i]);
        }
        wanted[work.node] = true;
        places[work.node] = i;
    }
    lb_poser *poser = lb_poser_create(model, edit->source, wanted, edit->scratch, edit->error);
    if (!poser) {
        return false;
    }
    lb_poser_evaluate(poser, work.time);
    for (int32_t i = 0; i < poser->count; i++) {
        work.node = poser->order[i];
        if (wanted[work.node] && !set_bone(&work, poser, places[work.node])) {
            return false;
        }
    }
    return true;
}

const lb_operation lb_set_pose_operation = {
    .table = LB_TABLE("set-pose", pose_options, fields, "Keys bones at a translation, rotation or scale."),
    .details = "Parents are set before their children, so that all reach their places in model space. A channel that "
               "had no curve also gains its rest value at 0. A time past the clip's end lengthens it.",
    .example = "set-pose --bone Head --at 10f --rotation 0,45,0 --space model",
    .traits = LB_NEEDS_MODEL,
    .apply = set_pose,
};
