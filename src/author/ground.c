#include "author/ground.h"

#include "core/error.h"

lb_collision_part *lb_add_ground_part(lb_ground_parts *parts, const lb_mesh *mesh, const lb_matrix *joints,
                                      const float *curves, lb_error *error) {
    parts->triangle_count += mesh->index_count / 3;
    parts->vertex_count += mesh->vertex_count;
    if (parts->triangle_count > LB_MAX_COLLISION_TRIANGLES || parts->vertex_count > LB_MAX_COLLISION_VERTICES) {
        lb_error_set(error, LB_ERROR_LIMIT, "the ground has up to %d triangles and %d vertices",
                     LB_MAX_COLLISION_TRIANGLES, LB_MAX_COLLISION_VERTICES);
        return NULL;
    }
    lb_collision_part *part = LB_NEW(parts->scratch, lb_collision_part, 1, error);
    parts->items =
        part ? lb_arena_grow(parts->scratch, (void *)parts->items, (size_t)parts->count, sizeof(void *), error) : NULL;
    lb_deformer *deformer;
    if (!parts->items || lb_create_deformer(mesh, lb_arena_allocator(parts->scratch), &deformer, error) != LB_OK) {
        return NULL;
    }
    lb_deformer_run(deformer, joints, curves, LB_SKINNING_AUTHORED);
    *part = lb_default_collision_part();
    part->positions = lb_arena_copy(parts->scratch, lb_deformer_positions(deformer), (size_t)mesh->vertex_count,
                                    sizeof(lb_vec3), error);
    lb_destroy_deformer(deformer);
    part->indices = mesh->indices;
    part->vertex_count = mesh->vertex_count;
    part->triangle_count = mesh->index_count / 3;
    parts->items[parts->count++] = part;
    return part->positions ? part : NULL;
}

static void destroy_mesh(void *mesh) {
    lb_destroy_collision_mesh(mesh);
}

bool lb_make_ground(const lb_ground_parts *parts, lb_arena *arena, const lb_collision_mesh **mesh, lb_error *error) {
    lb_collision_mesh *made = NULL;
    bool succeeded = parts->count == 0 || (lb_create_collision_mesh(parts->items, parts->count,
                                                                    lb_arena_allocator(arena), &made, error) == LB_OK &&
                                           lb_arena_defer(arena, destroy_mesh, made, error));
    *mesh = succeeded ? made : NULL;
    return succeeded;
}

static bool cast_ray(void *user, const lb_ray *ray, lb_ray_hit *hit) {
    const lb_ray_query mesh = lb_collision_mesh_ray_query(user);
    if (mesh.cast && mesh.cast(mesh.user, ray, hit)) {
        return true;
    }
    double distance = ray->direction.y < 0 ? ray->origin.y / -ray->direction.y : -1;
    if (!(distance >= 0 && distance <= ray->length)) {
        return false;
    }
    *hit = (lb_ray_hit){(float)distance, {0, 1, 0}};
    return true;
}

lb_ray_query lb_ground_or_floor(const lb_collision_mesh *mesh) {
    return (lb_ray_query){cast_ray, (void *)mesh};
}
