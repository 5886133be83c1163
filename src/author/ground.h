// Meshes as ground that rays meet.
#ifndef LB_AUTHOR_GROUND_H
#define LB_AUTHOR_GROUND_H

#include "core/arena.h"
#include "limber/collision.h"
#include "limber/mesh.h"

/// Start from `{.scratch = arena}`.
typedef struct lb_ground_parts {
    lb_arena *scratch;
    const lb_collision_part **items;
    int32_t count;
    int64_t triangle_count, vertex_count;
} lb_ground_parts;

/// Adds a mesh as these joints and curves deform it. The caller may then place the part and set its layers.
lb_collision_part *lb_add_ground_part(lb_ground_parts *parts, const lb_mesh *mesh, const lb_matrix *joints,
                                      const float *curves, lb_error *error);

/// The mesh lives as long as `arena`. It is NULL where there are no parts.
bool lb_make_ground(const lb_ground_parts *parts, lb_arena *arena, const lb_collision_mesh **mesh, lb_error *error);

/// A ray that meets none of the mesh, which may be NULL, meets the level floor at 0, on any layer.
lb_ray_query lb_ground_or_floor(const lb_collision_mesh *mesh);

#endif
