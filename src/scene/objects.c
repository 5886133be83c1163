#include "scene/objects.h"

#include "author/assets/asset.h"
#include "core/matrix.h"
#include "core/names.h"
#include "runtime/playback/animator.h"
#include "scene/effects.h"
#include "scene/ground.h"
#include "scene/rigs.h"

#include <string.h>

/// In one tick of one object.
#define MOST_EVENTS 256
#define MOST_VERDICTS 256

static void destroy_animator(void *animator) {
    lb_destroy_animator(animator);
}

static void destroy_player(void *player) {
    lb_destroy_property_player(player);
}

static void destroy_pose(void *pose) {
    lb_destroy_pose(pose);
}

lb_quat lb_rotation_of_angles(lb_vec3 angles) {
    return lb_scene_rotation(&(lb_scene_value){.values = {angles.x, angles.y, angles.z}});
}

void lb_place_object(lb_object *object, lb_placement placement) {
    placement.position = object->ground ? lb_keep_to_ground(object, placement.position) : placement.position;
    object->now.placement = placement;
    if (object->animator) {
        lb_animator_set_placement(object->animator, &placement);
    }
}

static lb_id id_of_reference(const char *reference) {
    return lb_id_of(lb_reference_name(reference));
}

// Graphs that have a parameter of one name share it.
static bool list_parameters(lb_object *object, lb_arena *arena, lb_error *error) {
    const lb_animator *animator = object->animator;
    object->parameters = LB_NEW(arena, lb_host_parameter, (size_t)animator->value_count, error);
    for (int32_t g = 0; object->parameters && g < animator->graph_count; g++) {
        const lb_graph *graph = animator->graphs[g].graph;
        for (int32_t i = 0, earlier = object->parameter_count; i < graph->parameter_count; i++) {
            bool is_new = true;
            for (int32_t k = 0; k < earlier; k++) {
                is_new &= object->parameters[k].id != graph->parameters[i].id;
            }
            if (is_new) {
                object->parameters[object->parameter_count++] =
                    (lb_host_parameter){.id = graph->parameters[i].id, .type = (int32_t)graph->parameters[i].type};
            }
        }
    }
    return object->parameters != NULL;
}

static bool start_character(lb_object *object, const lb_doc_character *given, lb_arena *arena, lb_error *error) {
    const lb_doc_character *names = object->kit->names;
    lb_layer_def layers[LB_MAX_LAYERS];
    const lb_layer_def *list[LB_MAX_LAYERS];
    for (int32_t i = 0; i < given->layer_count && i < LB_MAX_LAYERS; i++) {
        layers[i] = lb_default_layer_def();
        layers[i].graph = id_of_reference(names->layers[i].graph);
        layers[i].idle = id_of_reference(names->layers[i].idle);
        layers[i].mask = id_of_reference(names->layers[i].mask);
        layers[i].weight = given->layers[i].weight;
        layers[i].additive = given->layers[i].additive;
        layers[i].model_space = given->layers[i].model_space;
        list[i] = &layers[i];
    }
    lb_animator_def def = lb_default_animator_def();
    def.allocator = *lb_arena_allocator(arena);
    def.graph = id_of_reference(names->graph);
    def.layers = list;
    def.layer_count = given->layer_count;
    def.root_mode = given->root_motion;
    def.event_capacity = MOST_EVENTS;
    def.trace_capacity = MOST_VERDICTS;
    def.interpolates = true;
    def.mover = object->ground ? lb_ground_mover(object) : def.mover;
    if (lb_create_animator(object->kit->library, &def, &object->animator, error) != LB_OK ||
        !lb_arena_defer(arena, destroy_animator, object->animator, error)) {
        return false;
    }
    lb_animator_set_root_scale(object->animator, given->object.scale);
    if (!list_parameters(object, arena, error) || !lb_start_rig(object, arena, error)) {
        return false;
    }
    return !object->rig || lb_rig_set_scale(object->rig, given->object.scale) == LB_OK;
}

// The offset in an lb_transform of what a property of this name and width is, or LB_NONE.
static int32_t transform_offset_of(const char *name, lb_property property) {
    if (property.type == LB_PROPERTY_ROTATION) {
        return strcmp(name, LB_ROTATION) == 0 ? (int32_t)offsetof(lb_transform, rotation) : LB_NONE;
    }
    return property.width != 3                 ? LB_NONE
           : strcmp(name, LB_TRANSLATION) == 0 ? (int32_t)offsetof(lb_transform, translation)
           : strcmp(name, LB_SCALE) == 0       ? (int32_t)offsetof(lb_transform, scale)
                                               : LB_NONE;
}

// A track is "PATH:PROPERTY", and finds its node by the path's last name. One that drives nothing is only a value.
static bool aim_property(lb_host_property *own, const lb_skeleton *skeleton, lb_arena *arena, lb_error *error) {
    const char *name = own->property.name, *colon = strrchr(name, ':'), *node = colon ? colon : name;
    while (node > name && node[-1] != '/') {
        node--;
    }
    own->transform_offset = transform_offset_of(colon ? colon + 1 : name, own->property);
    own->joint = LB_NONE;
    own->curve = skeleton && own->property.width == 1 ? lb_skeleton_find_curve(skeleton, node) : LB_NONE;
    lb_transform rest = LB_TRANSFORM_IDENTITY;
    if (own->transform_offset != LB_NONE && colon && skeleton) {
        const char *wanted = lb_arena_text(arena, node, (size_t)(colon - node), error);
        own->joint = wanted ? lb_skeleton_find_joint(skeleton, wanted) : LB_NONE;
        if (own->joint == LB_NONE) {
            return wanted && lb_fail(error, LB_ERROR_INVALID, "the model has no node for \"%.200s\"", name);
        }
        rest = lb_skeleton_joint(skeleton, own->joint).rest;
    } else if (colon) {
        own->transform_offset = LB_NONE;
    }
    if (own->transform_offset != LB_NONE) {
        memcpy(own->values, (const char *)&rest + own->transform_offset, (size_t)own->property.width * sizeof(float));
    }
    return true;
}

static bool start_player(lb_object *object, lb_arena *arena, lb_error *error) {
    const lb_kit *kit = object->kit;
    lb_property_player_def def = lb_default_property_player_def();
    def.allocator = *lb_arena_allocator(arena);
    def.event_capacity = MOST_EVENTS;
    object->property_count = lb_property_clip_count(kit->clip);
    object->properties = LB_NEW(arena, lb_host_property, (size_t)object->property_count, error);
    bool succeeded = object->properties &&
                     lb_create_property_player(kit->clip, &def, &object->player, error) == LB_OK &&
                     lb_arena_defer(arena, destroy_player, object->player, error);
    for (int32_t i = 0; succeeded && i < object->property_count; i++) {
        lb_host_property *own = &object->properties[i];
        own->property = lb_property_clip_property(kit->clip, i);
        succeeded = aim_property(own, kit->pack ? lb_pack_skeleton(kit->pack) : NULL, arena, error) &&
                    lb_property_player_bind(object->player, own->property.name, own->values, 4, error) == LB_OK;
    }
    return succeeded;
}

static bool find_socket(lb_object *object, const char *name, lb_error *error) {
    const lb_pack *pack = object->parent->kit->pack;
    const lb_skeleton *skeleton = pack ? lb_pack_skeleton(pack) : NULL;
    const lb_socket *socket = skeleton ? lb_skeleton_find_socket(skeleton, name) : NULL;
    object->socket.joint = skeleton ? lb_skeleton_find_joint(skeleton, name) : LB_NONE;
    object->socket = socket ? *socket : object->socket;
    lb_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; object->socket.joint == LB_NONE && skeleton && i < lb_skeleton_joint_count(skeleton); i++) {
        lb_suggestion_offer(&suggestion, lb_skeleton_joint(skeleton, i).name);
    }
    return object->socket.joint != LB_NONE ||
           lb_fail_unknown(&suggestion, object->parent->name, "socket or joint", error);
}

static bool start_prop(lb_host *host, lb_object *object, int32_t index, lb_error *error) {
    const lb_doc_prop *given = &host->cast->scene->props[index];
    int32_t parent = given->parent[0] ? lb_name_map_find(&host->cast->indices, given->parent) : LB_NONE;
    object->parent = parent != LB_NONE ? &host->objects[parent] : NULL;
    object->socket = (lb_socket){.joint = LB_NONE, .offset = LB_MATRIX_IDENTITY};
    if (object->parent && given->socket[0] && !find_socket(object, given->socket, error)) {
        return lb_fail_in(error, "/props/%d/socket", index);
    }
    return !object->kit->clip || start_player(object, host->arena, error) || lb_fail_in(error, "/props/%d/clip", index);
}

static bool create_pose(lb_object *object, lb_arena *arena, lb_error *error) {
    const lb_skeleton *skeleton = lb_pack_skeleton(object->kit->pack);
    object->joints = LB_NEW(arena, lb_matrix, (size_t)lb_skeleton_joint_count(skeleton), error);
    return object->joints && lb_create_pose(skeleton, lb_arena_allocator(arena), &object->pose, error) == LB_OK &&
           lb_arena_defer(arena, destroy_pose, object->pose, error);
}

static bool hide_meshes(lb_object *object, const char *pattern, lb_arena *arena, lb_error *error) {
    const lb_pack *pack = object->kit->pack;
    int32_t count = pack ? lb_pack_mesh_count(pack) : 0;
    object->hidden_meshes = object->hidden_meshes ? object->hidden_meshes : LB_NEW(arena, bool, (size_t)count, error);
    lb_suggestion suggestion = {.typed = pattern};
    bool fits_any = false;
    for (int32_t i = 0; object->hidden_meshes && i < count; i++) {
        const lb_mesh *mesh = lb_pack_mesh(pack, i);
        const char *node = lb_skeleton_joint(lb_pack_skeleton(pack), mesh->joint).name;
        if (lb_fits_pattern(mesh->name, strlen(mesh->name), pattern) || lb_fits_pattern(node, strlen(node), pattern)) {
            object->hidden_meshes[i] = fits_any = true;
        }
        lb_suggestion_offer(&suggestion, node);
    }
    return fits_any || (object->hidden_meshes && lb_fail_unknown(&suggestion, object->name, "mesh", error));
}

bool lb_start_object(lb_host *host, int32_t index, lb_error *error) {
    const lb_doc_scene *scene = host->cast->scene;
    const lb_doc_object *given = lb_doc_scene_object(scene, index);
    lb_object *object = &host->objects[index];
    object->name = given->name;
    object->kit = &host->cast->kits[index];
    int32_t prop = index - scene->character_count;
    if (prop < 0 && scene->characters[index].root_motion == LB_ROOT_CHARACTER && scene->ground_count > 0) {
        object->ground = host->cast;
        object->ground_layers = (uint32_t)scene->characters[index].ground_layers;
        object->step_height = scene->characters[index].step_height;
    }
    for (int32_t i = 0; i < given->hidden_mesh_count; i++) {
        if (!hide_meshes(object, given->hidden_meshes[i], host->arena, error)) {
            return lb_fail_in(error, "/%s/%d/hidden_meshes/%d", prop < 0 ? "characters" : "props",
                              prop < 0 ? index : prop, i);
        }
    }
    bool succeeded = prop >= 0 ? start_prop(host, object, prop, error)
                               : (start_character(object, &scene->characters[index], host->arena, error) &&
                                  lb_start_effects(object, index, error)) ||
                                     lb_fail_in(error, "/characters/%d", index);
    if (!succeeded || (object->kit->pack && !create_pose(object, host->arena, error))) {
        return false;
    }
    lb_vec3 at = given->position;
    lb_place_object(object, (lb_placement){{at.x, at.y, at.z}, lb_rotation_of_angles(given->rotation)});
    if (object->rig) {
        const lb_ray_query world = lb_ground_query(host->cast);
        lb_rig_set_world(object->rig, &world);
    }
    object->now.scale = (lb_vec3){given->scale, given->scale, given->scale};
    object->now.is_shown = !given->hidden;
    object->before = object->now;
    return true;
}
