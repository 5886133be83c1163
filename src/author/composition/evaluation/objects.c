// A composition's objects: where they are, and the triangles that rays meet.
#include "author/composition/evaluation/parts.h"
#include "author/ground.h"
#include "runtime/pack/pack.h"
#include "runtime/playback/placement.h"
#include "runtime/rig/rig_pose.h"

// The topmost joint that the clip moves.
static lb_joint_id find_root(const lb_clip *clip) {
    lb_joint_id root = LB_NONE;
    for (int32_t i = 0; i < clip->track_count; i++) {
        lb_joint_id joint = lb_joint_at(&clip->shape, clip->tracks[i].offset);
        root = joint != LB_NONE && (root == LB_NONE || joint < root) ? joint : root;
    }
    return root;
}

static const lb_pack *view_object(lb_evaluator *evaluator, const lb_comp_object *object, const lb_context *context) {
    const lb_document *model = object->model[0] ? lb_open_reference(evaluator, object->model, context) : NULL;
    if (object->model[0] && !model) {
        lb_error_prefix(context->error, "/model");
        return NULL;
    }
    const lb_document *take = object->clip[0] ? lb_open_clip(evaluator, object->clip, model, context) : NULL;
    lb_document *whole = take || (model && !object->clip[0])
                             ? lb_document_of_model(&context->allocator, model ? model : take, context->error)
                             : NULL;
    if (whole) {
        whole->asset_count = 0;
    }
    const lb_pack *pack =
        whole && (!take || lb_add_bound_clip(whole, take, context)) ? lb_view_for(evaluator, whole, context) : NULL;
    lb_destroy_document(whole);
    if (!pack) {
        lb_error_prefix(context->error, object->clip[0] ? "/clip" : "/model");
    }
    return pack;
}

static bool link_object(lb_evaluator *evaluator, int32_t index, const lb_context *context) {
    const lb_comp_object *object = &evaluator->composition->objects[index];
    lb_live_object *live = &evaluator->objects[index];
    if (!object->model[0] && !object->clip[0]) {
        return true;
    }
    live->pack = view_object(evaluator, object, context);
    live->pose = live->pack ? lb_new_pose(lb_pack_skeleton(live->pack), evaluator->arena, context->error) : NULL;
    if (live->pose && object->clip[0]) {
        const lb_clip *clip = lb_pack_clip(live->pack, 0);
        live->root = find_root(clip);
        bool moves =
            live->root != LB_NONE && lb_matrix_invert(&lb_pose_to_model(live->pose)[live->root], &live->from_rest);
        live->clip = moves ? clip : NULL;
    }
    return live->pose != NULL;
}

lb_transform lb_evaluator_object(lb_evaluator *evaluator, int32_t object, double time) {
    const lb_comp_object *given = &evaluator->composition->objects[object];
    const lb_live_object *live = &evaluator->objects[object];
    const lb_transform placed = {given->position, lb_quat_normalize(given->rotation), given->scale};
    if (!live->clip) {
        return placed;
    }
    double duration = lb_clip_duration(live->clip);
    time = duration > 0 && time > duration ? time - duration * floor(time / duration) : time;
    lb_pose_sample(live->pose, live->clip, time);
    lb_travel travel = lb_clip_travel(live->clip, time);
    const lb_matrix frame = lb_matrix_from_transform(&placed);
    const lb_matrix carried =
        lb_matrix_from_transform(&(lb_transform){{(float)travel.x, (float)travel.y, (float)travel.z},
                                                 lb_yaw_turn(lb_clip_heading(live->clip, time)),
                                                 {1, 1, 1}});
    lb_matrix world = lb_matrix_multiply(&lb_pose_to_model(live->pose)[live->root], &live->from_rest);
    world = lb_matrix_multiply(&carried, &world);
    world = lb_matrix_multiply(&frame, &world);
    return lb_matrix_to_transform(&world);
}

const lb_pack *lb_evaluator_object_pack(const lb_evaluator *evaluator, int32_t object) {
    return evaluator->objects[object].pack;
}

static bool add_triangles(lb_evaluator *evaluator, int32_t index, lb_ground_parts *parts, lb_error *error) {
    const lb_live_object *live = &evaluator->objects[index];
    const lb_comp_object *object = &evaluator->composition->objects[index];
    if (!object->model[0] || object->layers == 0) {
        return true;
    }
    const lb_transform placed = lb_evaluator_object(evaluator, index, 0);
    lb_pose_reset(live->pose);
    const lb_matrix *joints = lb_pose_to_model(live->pose);
    for (int32_t i = 0; i < lb_pack_mesh_count(live->pack); i++) {
        lb_collision_part *part =
            lb_add_ground_part(parts, lb_pack_mesh(live->pack, i), joints, lb_pose_curves(live->pose), error);
        if (!part) {
            return false;
        }
        part->layers = (uint32_t)object->layers;
        part->matrix = lb_matrix_from_transform(&placed);
    }
    return true;
}

bool lb_link_objects(lb_evaluator *evaluator, const lb_context *context) {
    const lb_doc_composition *composition = evaluator->composition;
    lb_error *error = context->error;
    evaluator->objects = LB_NEW(evaluator->arena, lb_live_object, (size_t)composition->object_count, error);
    lb_ground_parts parts = {.scratch = evaluator->objects ? lb_arena_create(&context->allocator, error) : NULL};
    bool succeeded = parts.scratch != NULL;
    for (int32_t i = 0; succeeded && i < composition->object_count; i++) {
        if (!link_object(evaluator, i, context) || !add_triangles(evaluator, i, &parts, error)) {
            lb_error_prefix_pointer(error, "/objects/%d", i);
            succeeded = lb_fail_in(error, "object \"%.80s\"", composition->objects[i].name);
        }
    }
    succeeded = succeeded &&
                (lb_make_ground(&parts, evaluator->arena, &evaluator->ground, error) || lb_fail_in(error, "/objects"));
    lb_arena_release(parts.scratch);
    return succeeded;
}

lb_ray_query lb_evaluator_world(const lb_evaluator *evaluator) {
    return lb_ground_or_floor(evaluator->ground);
}
