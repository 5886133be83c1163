// Putting an effector's keys on the ground, on a mesh or at an object.
#include "author/edit/ik_paths/effector_edit.h"

#include "author/composition/solving/settings.h"
#include "author/ground.h"
#include "core/scalar.h"

#define UP ((lb_vec3){0, 1, 0})
/// Metres.
#define LONGEST_RAY 1e6f
/// The cosine of the steepest ground over which a height still counts squarely.
#define STEEPEST 0.5

typedef struct snap_options {
    lb_effector_choice choice;
    const char *object;
    lb_vec3 from, direction, axis;
    float above, height;
    int32_t layers;
    bool has_from, has_height, pole, align;
} snap_options;

typedef struct snapping {
    const snap_options *options;
    lb_effector_edit opened;
    /// The end's own axis that is to lie along a normal.
    lb_vec3 axis;
    float height;
    /// With an object: the middle of its meshes, in its own space.
    int32_t object;
    lb_vec3 centre;
} snapping;

static bool find_centre(snapping *work) {
    const lb_pack *pack = lb_evaluator_object_pack(work->opened.linking.evaluator, work->object);
    lb_edit *edit = work->opened.edit;
    lb_pose *rest = pack ? lb_new_pose(lb_pack_skeleton(pack), edit->scratch, edit->error) : NULL;
    if (!rest) {
        return !pack;
    }
    lb_ground_parts parts = {.scratch = edit->scratch};
    const lb_matrix *joints = lb_pose_to_model(rest);
    lb_vec3 low = {INFINITY, INFINITY, INFINITY}, high = lb_vec3_scale(low, -1);
    for (int32_t i = 0; i < lb_pack_mesh_count(pack); i++) {
        const lb_collision_part *part =
            lb_add_ground_part(&parts, lb_pack_mesh(pack, i), joints, lb_pose_curves(rest), edit->error);
        if (!part) {
            return false;
        }
        for (const lb_vec3 *at = part->positions; at < part->positions + part->vertex_count; at++) {
            low = (lb_vec3){fminf(low.x, at->x), fminf(low.y, at->y), fminf(low.z, at->z)};
            high = (lb_vec3){fmaxf(high.x, at->x), fmaxf(high.y, at->y), fmaxf(high.z, at->z)};
        }
    }
    work->centre = parts.vertex_count > 0 ? lb_vec3_lerp(low, high, 0.5f) : work->centre;
    return true;
}

// An ankle stands as high over the ground as it does at rest.
static bool find_ankle_height(snapping *work, const lb_matrix *rest) {
    const lb_doc_rig *rig = lb_link_rig_of(&work->opened.linking);
    for (int32_t i = 0; rig && i < rig->constraint_count; i++) {
        const lb_feet_def *feet = &rig->constraints[i].feet;
        for (int32_t j = 0; j < feet->leg_count; j++) {
            const lb_leg_def *leg = &feet->legs[j];
            if (lb_skeleton_find_joint(work->opened.linking.skeleton, leg->foot) == work->opened.end) {
                work->height = leg->has_ankle_height ? leg->ankle_height : lb_matrix_column(rest, 3).y;
            }
        }
    }
    return rig != NULL;
}

static bool begin(snapping *work, const snap_options *options, lb_edit *edit) {
    *work = (snapping){options, .height = options->height, .object = LB_NONE};
    const lb_matrix *rest =
        lb_pose_effector(edit, &options->choice, false, &work->opened) ? lb_rest_matrices(&work->opened) : NULL;
    if (!rest) {
        return false;
    }
    rest += work->opened.end;
    work->axis =
        lb_vec3_normalize(options->axis, lb_quat_rotate(lb_quat_inverse(lb_matrix_to_transform(rest).rotation), UP));
    if (!options->object || !options->object[0]) {
        return options->has_height || options->pole || find_ankle_height(work, rest);
    }
    return lb_find_comp_object(lb_composition_of(edit->document), options->object, &work->object, edit->error) &&
           find_centre(work);
}

/// Meets the ground under a point, or else follows the options' own ray.
static bool find_surface(const snapping *work, int32_t index, lb_vec3 *point, lb_vec3 *normal) {
    const snap_options *options = work->options;
    const lb_vec3 down = {0, -1, 0};
    const lb_vec3 from = options->has_from ? options->from : lb_vec3_add(*point, lb_vec3_scale(UP, options->above));
    const lb_ray ray = {{from.x, from.y, from.z},
                        options->has_from ? lb_vec3_normalize(options->direction, down) : down,
                        LONGEST_RAY,
                        (uint32_t)options->layers};
    const lb_ray_query world = lb_evaluator_world(work->opened.linking.evaluator);
    lb_ray_hit hit;
    if (!world.cast(world.user, &ray, &hit)) {
        return options->has_from ? lb_fail(work->opened.edit->error, LB_ERROR_ARGUMENT, "the ray meets nothing")
                                 : lb_fail(work->opened.edit->error, LB_ERROR_ARGUMENT,
                                           "there is no ground under key %d; a greater --above looks higher", index);
    }
    *point = lb_vec3_add(from, lb_vec3_scale(ray.direction, hit.distance));
    *normal = hit.normal;
    return true;
}

static void align_key(const snapping *work, lb_ik_key *key, lb_placement frame, lb_vec3 normal) {
    const lb_ik_key path = lb_sample_effector(work->opened.effector, key->time);
    const lb_quat now = key->has_rotation   ? lb_quat_normalize(key->rotation)
                        : path.has_rotation ? path.rotation
                                            : lb_posed_key(&work->opened, key->time).rotation;
    const lb_vec3 wanted = lb_quat_rotate(lb_quat_inverse(frame.rotation), normal);
    key->rotation = lb_turn(lb_quat_between(lb_quat_rotate(now, work->axis), wanted), now);
    key->has_rotation = true;
}

static bool give_pole(const snapping *work, lb_ik_key *key, int32_t index) {
    if (!key->has_pole) {
        const lb_ik_key posed = lb_posed_key(&work->opened, key->time);
        key->pole = posed.pole;
        key->has_pole = posed.has_pole || work->object != LB_NONE || work->options->has_from;
    }
    return key->has_pole || lb_fail(work->opened.edit->error, LB_ERROR_ARGUMENT,
                                    "key %d has no pole, and the limb is straight; \"ik-key\" gives one", index);
}

static bool snap_key(const snapping *work, int32_t index) {
    const snap_options *options = work->options;
    const lb_effector_edit *opened = &work->opened;
    lb_ik_key *key = &opened->effector->keys[index];
    if (options->pole && !give_pole(work, key, index)) {
        return false;
    }
    const lb_placement frame = lb_effector_frame(opened, key->time);
    lb_vec3 *own = options->pole ? &key->pole : &key->position, point = lb_point_from(frame, *own), normal = UP;
    if (work->object != LB_NONE) {
        const lb_transform place = lb_evaluator_object(opened->linking.evaluator, work->object,
                                                       opened->block->start + key->time * opened->block->duration);
        const lb_matrix matrix = lb_matrix_from_transform(&place);
        point = lb_matrix_point(&matrix, work->centre);
    } else if (!find_surface(work, index, &point, &normal)) {
        return false;
    }
    const lb_vec3 lift = options->has_from ? normal : lb_vec3_scale(UP, (float)(1 / lb_max(normal.y, STEEPEST)));
    *own = lb_point_from(lb_placement_within(frame, LB_NO_MOVE), lb_vec3_add(point, lb_vec3_scale(lift, work->height)));
    if (options->align) {
        align_key(work, key, frame, normal);
    }
    return true;
}

static bool snap(const void *given, lb_edit *edit) {
    const snap_options *options = given;
    if (options->object[0] && (options->has_from || options->align)) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "--object takes neither --from nor --align");
    }
    snapping work;
    bool succeeded = begin(&work, options, edit);
    if (succeeded && options->pole && work.opened.mid == LB_NONE) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "only a limb of two bones has a pole");
    }
    for (int32_t i = 0; succeeded && i < work.opened.effector->key_count; i++) {
        succeeded = !work.opened.is_chosen[i] || snap_key(&work, i);
    }
    return succeeded;
}

static bool align(const void *options, lb_edit *edit) {
    snapping work;
    bool succeeded = begin(&work, options, edit);
    for (int32_t i = 0; succeeded && i < work.opened.effector->key_count; i++) {
        lb_ik_key *key = &work.opened.effector->keys[i];
        if (work.opened.is_chosen[i]) {
            const lb_placement frame = lb_effector_frame(&work.opened, key->time);
            lb_vec3 point = lb_point_from(frame, key->position), normal = UP;
            succeeded = find_surface(&work, i, &point, &normal);
            align_key(&work, key, frame, normal);
        }
    }
    return succeeded;
}

// clang-format off
#define SURFACE_FIELDS \
    {LB_FIELD(snap_options, above, FLOAT), .unit = LB_UNIT_METRES, .high = 1e5, .initial = "1", \
     .help = "How far over a key the ground may be."}, \
    {LB_FIELD(snap_options, layers, INT), .initial = "-1", .help = "The bits of the objects that count; -1 is all."}, \
    {LB_FIELD(snap_options, axis, VEC3), \
     .help = "The end's own axis to lay along the normal; by default, that which is up at rest."}
// clang-format on

static const lb_field snap_fields[] = {
    LB_EFFECTOR_FIELDS,
    LB_IK_KEYS_FIELD,
    {LB_FIELD(snap_options, pole, BOOL), .help = "Moves the poles instead."},
    {LB_FIELD(snap_options, object, STRING), .help = "Goes to the middle of this object."},
    {LB_OPTIONAL(snap_options, from, has_from, VEC3), .unit = LB_UNIT_METRES,
     .help = "Goes to where a ray from this point of the world meets a mesh."},
    {LB_FIELD(snap_options, direction, VEC3), .initial = "0,-1,0", .help = "Of that ray."},
    {LB_OPTIONAL(snap_options, height, has_height, FLOAT), .unit = LB_UNIT_METRES, .low = -1e3, .high = 1e3,
     .help = "How far from the surface; by default 0, or for a foot its ankle's height."},
    {LB_FIELD(snap_options, align, BOOL), .help = "Also lays the end flat on the surface."},
    SURFACE_FIELDS,
};

const lb_operation lb_ik_snap_operation = {
    LB_TABLE("ik-snap", snap_options, snap_fields, "Moves an effector's keys to the ground, a mesh or an object."),
    .details = "By default each goes straight down, or up, to the ground. An object's middle is that of the box around "
               "its meshes, at the key's time.",
    .example = "ik-snap --block reach --height 5cm --align", .traits = LB_EDITS_ASSET, .apply = snap};

static const lb_field align_fields[] = {LB_EFFECTOR_FIELDS, LB_IK_KEYS_FIELD, SURFACE_FIELDS};

const lb_operation lb_ik_align_operation = {
    LB_TABLE("ik-align", snap_options, align_fields, "Turns an effector's keys to the slope of the ground under them."),
    .details = "Each turns the shortest way, so that a sole or a palm lies flat and keeps its heading.",
    .example = "ik-align --block reach", .traits = LB_EDITS_ASSET, .apply = align};
