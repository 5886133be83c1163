#include "render/film/extent.h"

#include "core/scalar.h"
#include "render/figure/deformers.h"
#include <stdlib.h>

// A lens of 28 degrees, of which the motion fills this share.
#define SPREAD 0.25
#define FILL 0.86
// Roughly the vertices that may be deformed to frame one film.
#define VERTEX_BUDGET 6e6

lb_extent lb_empty_extent(void) {
    lb_extent empty;
    for (int i = 0; i < LB_DIRECTION_COUNT; i++) {
        empty.along[i] = -INFINITY;
    }
    return empty;
}

void lb_include_place(lb_extent *bounds, const lb_sight *sight, lb_place place, double radius) {
    for (int i = 0; i < LB_DIRECTION_COUNT; i++) {
        lb_vec3 way = sight->directions[i];
        bounds->along[i] = lb_max(bounds->along[i], place.x * way.x + place.y * way.y + place.z * way.z + radius);
    }
}

static void include(lb_extent *bounds, const lb_sight *sight, const lb_point_region *region, lb_vec3 point,
                    float radius) {
    if (lb_vec3_is_finite(point) && isfinite(radius) && lb_vec3_distance(point, region->centre) <= region->reach) {
        lb_include_place(bounds, sight, lb_place_move(region->shift, point), radius);
    }
}

lb_extent lb_measure_outline(const lb_outline *outline, const lb_sight *sight, const lb_matrix *model,
                             const float *curves, const lb_point_region *region) {
    lb_extent bounds = lb_empty_extent();
    for (int32_t i = 0; outline->deformers && i < lb_pack_mesh_count(outline->pack); i++) {
        if (outline->hidden_meshes && outline->hidden_meshes[i]) {
            continue;
        }
        lb_deformer_run(outline->deformers[i], model, curves, LB_SKINNING_AUTHORED);
        const lb_vec3 *positions = lb_deformer_positions(outline->deformers[i]);
        int32_t count = lb_pack_mesh(outline->pack, i)->vertex_count;
        for (int32_t vertex = 0; vertex < count; vertex++) {
            include(&bounds, sight, region, positions[vertex], 0);
        }
    }
    int32_t count = 0;
    lb_bone_style style = outline->deformers ? LB_BONES_THIN : LB_BONES_SOLID;
    const lb_capsule *capsules = outline->bones ? lb_shape_bones(outline->bones, model, style, &count) : NULL;
    for (int32_t i = 0; i < count; i++) {
        include(&bounds, sight, region, capsules[i].start.centre, capsules[i].start.radius);
        include(&bounds, sight, region, capsules[i].end.centre, capsules[i].end.radius);
    }
    return bounds;
}

double lb_extent_diagonal(const lb_extent *bounds) {
    const double *along = bounds->along;
    double diagonal = hypot(hypot(along[LB_HIGH_X] + along[LB_LOW_X], along[LB_HIGH_Z] + along[LB_LOW_Z]),
                            along[LB_HIGH_Y] + along[LB_LOW_Y]);
    return isfinite(diagonal) ? diagonal : 0;
}

lb_place lb_extent_centre(const lb_extent *bounds) {
    const double *along = bounds->along;
    return (lb_place){(along[LB_HIGH_X] - along[LB_LOW_X]) / 2, (along[LB_HIGH_Y] - along[LB_LOW_Y]) / 2,
                      (along[LB_HIGH_Z] - along[LB_LOW_Z]) / 2};
}

lb_camera lb_fit_camera(const lb_extent *bounds, const lb_sight *sight, double size, double *radius) {
    const lb_framing_def *def = sight->def;
    const double *along = bounds->along;
    lb_camera_axes axes = lb_axes_at(def->yaw, def->pitch);
    *radius = lb_max(lb_extent_diagonal(bounds), 0.1 * size) / 2;
    double back = lb_max((along[LB_LEFT] + along[LB_RIGHT]) / def->aspect, along[LB_BOTTOM] + along[LB_TOP]) /
                  (2 * SPREAD * FILL);
    back = lb_max(back, along[LB_NEAR] + *radius / 2);
    lb_place centre = lb_extent_centre(bounds), target = {0};
    double middle = centre.x * axes.back.x + centre.y * axes.back.y + centre.z * axes.back.z;
    const lb_vec3 ways[] = {axes.right, axes.up, axes.back};
    const double amounts[] = {(along[LB_RIGHT] - along[LB_LEFT]) / 2, (along[LB_TOP] - along[LB_BOTTOM]) / 2, middle};
    for (int i = 0; i < 3; i++) {
        target = lb_place_add(target, (lb_place){ways[i].x, ways[i].y, ways[i].z}, amounts[i]);
    }
    *radius += lb_vec3_length(lb_place_offset(target, centre));
    return (lb_camera){target, def->yaw, def->pitch, back - middle, SPREAD / def->zoom};
}

lb_sight lb_sight_of(const lb_framing_def *def) {
    lb_sight sight = {.def = def};
    lb_vec3 *directions = sight.directions;
    lb_camera_axes axes = lb_axes_at(def->yaw, def->pitch);
    lb_vec3 widening = lb_vec3_scale(axes.back, (float)(SPREAD * FILL * def->aspect));
    lb_vec3 rising = lb_vec3_scale(axes.back, (float)(SPREAD * FILL));
    const lb_vec3 world[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        directions[LB_HIGH_X + axis] = world[axis];
        directions[LB_LOW_X + axis] = lb_vec3_scale(world[axis], -1);
    }
    directions[LB_NEAR] = axes.back;
    directions[LB_LEFT] = lb_vec3_subtract(widening, axes.right);
    directions[LB_RIGHT] = lb_vec3_add(widening, axes.right);
    directions[LB_BOTTOM] = lb_vec3_subtract(rising, axes.up);
    directions[LB_TOP] = lb_vec3_add(rising, axes.up);
    return sight;
}

void lb_join_extent(lb_extent *bounds, const lb_sight *sight, const lb_extent *other, lb_place from) {
    for (int i = 0; i < LB_DIRECTION_COUNT; i++) {
        lb_vec3 way = sight->directions[i];
        bounds->along[i] =
            lb_max(bounds->along[i], other->along[i] - (from.x * way.x + from.y * way.y + from.z * way.z));
    }
}

bool lb_create_outline(lb_arena *arena, const lb_pack *pack, const lb_framing_def *def, lb_outline *outline,
                       lb_error *error) {
    bool has_meshes = def->shows_meshes && lb_pack_mesh_count(pack) > 0, has_bones = def->shows_bones || !has_meshes;
    *outline = (lb_outline){.pack = pack};
    outline->deformers = has_meshes ? lb_create_deformers(arena, pack, error) : NULL;
    for (int32_t i = 0; has_meshes && i < lb_pack_mesh_count(pack); i++) {
        outline->vertex_count += lb_pack_mesh(pack, i)->vertex_count;
    }
    if (has_meshes && !outline->deformers) {
        return false;
    }
    outline->bones = has_bones ? lb_create_bones(arena, lb_pack_skeleton(pack), error) : NULL;
    return outline->bones || !has_bones;
}

int32_t lb_count_framing_samples(double duration, double cost) {
    return duration > 0
               ? (int32_t)lb_clamp(lb_min(30 * duration, VERTEX_BUDGET / (1 + cost)), 12, LB_MAX_FRAMING_SAMPLES)
               : 2;
}

double lb_grid_spacing(double size) {
    double wanted = size / 3.5, decade = pow(10, floor(log10(wanted))), multiple = wanted / decade;
    return decade * (multiple < 1.6 ? 1 : multiple < 3.5 ? 2.5 : multiple < 7.5 ? 5 : 10);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double lb_ground_height(double *lowest, int32_t count, double lowest_at_rest, double size) {
    qsort(lowest, (size_t)count, sizeof *lowest, compare_doubles);
    double usual = lowest[count / 8];
    bool rests_on_zero = fabs(lowest_at_rest) < 0.02 * size && fabs(usual) < size;
    return !isfinite(usual) || fabs(usual) < 0.004 * size || rests_on_zero ? 0 : usual;
}
