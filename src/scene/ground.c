#include "scene/ground.h"

#include "author/ground.h"
#include "core/matrix.h"
#include "runtime/playback/placement.h"
#include "runtime/rig/rig_pose.h"
#include "scene/objects.h"

typedef struct laying {
    lb_ground_parts parts;
    lb_arena *arena;
    lb_error *error;
} laying;

static bool lay_piece(laying *self, lb_ground_piece *piece, const lb_doc_ground *given) {
    const lb_doc_object *object = &given->object;
    const lb_skeleton *skeleton = lb_pack_skeleton(piece->pack);
    if (lb_pack_mesh_count(piece->pack) == 0) {
        return lb_fail(self->error, LB_ERROR_INVALID, "%s has no meshes to stand on", object->model);
    }
    lb_pose *pose = lb_new_pose(skeleton, self->arena, self->error);
    lb_matrix *joints =
        pose ? LB_NEW(self->arena, lb_matrix, (size_t)lb_skeleton_joint_count(skeleton), self->error) : NULL;
    if (!joints) {
        return false;
    }
    const lb_matrix *model = lb_pose_to_model(pose);
    const lb_matrix frame = lb_matrix_from_transform(&(lb_transform){
        .rotation = lb_rotation_of_angles(object->rotation), .scale = {object->scale, object->scale, object->scale}});
    for (lb_joint_id joint = 0; joint < lb_skeleton_joint_count(skeleton); joint++) {
        joints[joint] = lb_matrix_multiply(&frame, &model[joint]);
    }
    *piece = (lb_ground_piece){
        piece->pack, joints, lb_pose_curves(pose), {object->position.x, object->position.y, object->position.z}};
    for (int32_t i = 0; i < lb_pack_mesh_count(piece->pack); i++) {
        lb_collision_part *part =
            lb_add_ground_part(&self->parts, lb_pack_mesh(piece->pack, i), joints, piece->curves, self->error);
        if (!part) {
            return false;
        }
        part->layers = (uint32_t)given->layers;
        part->origin = piece->origin;
    }
    return true;
}

bool lb_lay_ground(lb_cast *cast, lb_arena *arena, lb_arena *scratch, lb_error *error) {
    laying self = {{.scratch = scratch}, arena, error};
    for (int32_t i = 0; i < cast->scene->ground_count; i++) {
        if (!lay_piece(&self, &cast->ground[i], &cast->scene->ground[i])) {
            return lb_fail_in(error, "/ground/%d/model", i);
        }
    }
    return lb_make_ground(&self.parts, arena, &cast->ground_mesh, error) || lb_fail_in(error, "/ground");
}

lb_ray_query lb_ground_query(const lb_cast *cast) {
    return lb_ground_or_floor(cast->ground_mesh);
}

lb_travel lb_keep_to_ground(const lb_object *object, lb_travel place) {
    const lb_ray ray = {{place.x, place.y + object->step_height, place.z}, {0, -1, 0}, INFINITY, object->ground_layers};
    const lb_collision_mesh *mesh = object->ground->ground_mesh;
    lb_mesh_hit hit;
    if (mesh && lb_collision_mesh_cast_ray(mesh, &ray, &hit)) {
        place.y = ray.origin.y - hit.distance;
    } else if (ray.origin.y >= 0) {
        place.y = 0;
    }
    return place;
}

static lb_travel move(void *object, lb_travel from, lb_travel wanted) {
    return lb_keep_to_ground(object, lb_travel_add(from, wanted, 1));
}

lb_mover lb_ground_mover(lb_object *object) {
    return (lb_mover){move, object};
}
