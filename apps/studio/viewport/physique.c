#include "viewport/physique.h"

#include "core/scalar.h"
#include "render/figure/bones.h"

// About as many vertices stand for all the meshes.
#define OUTLINE_VERTICES 3000

typedef struct st_outline_point {
    int32_t node;
    /// In the node's space.
    lb_vec3 offset;
} st_outline_point;

static st_outline_point anchor_vertex(const lb_model *model, int32_t node, const lb_mesh_part *part, int32_t vertex) {
    int32_t skin_index = model->nodes[node].skin;
    if (skin_index == LB_NONE || part->influence_count == 0) {
        return (st_outline_point){node, part->positions[vertex]};
    }
    const lb_doc_skin *skin = &model->skins[skin_index];
    size_t first = (size_t)vertex * (size_t)part->influence_count, heaviest = first;
    for (size_t i = first; i < first + (size_t)part->influence_count; i++) {
        heaviest = part->weights[i] > part->weights[heaviest] ? i : heaviest;
    }
    int32_t joint = part->weights[heaviest] > 0 ? part->joints[heaviest] : 0;
    return (st_outline_point){skin->joints[joint],
                              lb_matrix_point(&skin->inverse_binds[joint], part->positions[vertex])};
}

static const lb_doc_mesh *shown_mesh(const lb_model *model, int32_t node) {
    const lb_node *self = &model->nodes[node];
    return self->mesh == LB_NONE || self->is_hidden ? NULL : &model->meshes[self->mesh];
}

static void outline_meshes(GArray *outline, const lb_model *model) {
    int64_t total = 0;
    for (int32_t node = 0; node < model->node_count; node++) {
        const lb_doc_mesh *mesh = shown_mesh(model, node);
        for (int32_t i = 0; mesh && i < mesh->part_count; i++) {
            total += mesh->parts[i].vertex_count;
        }
    }
    for (int32_t node = 0; node < model->node_count; node++) {
        const lb_doc_mesh *mesh = shown_mesh(model, node);
        for (int32_t i = 0; mesh && i < mesh->part_count; i++) {
            for (int64_t vertex = 0; vertex < mesh->parts[i].vertex_count; vertex += 1 + total / OUTLINE_VERTICES) {
                st_outline_point point = anchor_vertex(model, node, &mesh->parts[i], (int32_t)vertex);
                g_array_append_val(outline, point);
            }
        }
    }
}

static void link_bones(st_physique *physique, const st_puppet *puppet, const lb_bones *links) {
    const lb_model *model = puppet->model;
    bool has_bones = false, has_meshes = physique->outline->len > 0;
    for (int32_t node = 0; node < model->node_count; node++) {
        has_bones |= model->nodes[node].is_bone;
    }
    for (int32_t node = 0; node < model->node_count; node++) {
        lb_bone_link link = lb_link_of(links, puppet->plan.binding.joint_of_node[node]);
        bool is_bone = model->nodes[node].is_bone;
        // The nodes of a scene of rigid meshes are no limbs.
        bool has_limb = link.parent != LB_NONE && (has_bones || !has_meshes);
        physique->bones[node] = (st_bone){has_limb ? puppet->plan.node_of_joint[link.parent] : LB_NONE, link.side,
                                          link.is_shown || is_bone, link.is_shown && has_bones && !is_bone};
        if (link.is_shown && !has_meshes) {
            g_array_append_vals(physique->outline, &(st_outline_point){.node = node}, 1);
        }
    }
}

st_physique *st_physique_new(const st_puppet *puppet, lb_error *error) {
    lb_arena *scratch = lb_arena_create(NULL, error);
    const lb_bones *links = scratch ? lb_create_bones(scratch, puppet->skeleton, error) : NULL;
    lb_body body;
    st_physique *physique = NULL;
    if (links && lb_find_body(puppet->model, scratch, &body, error)) {
        physique = g_new(st_physique, 1);
        *physique = (st_physique){g_new(st_bone, (size_t)puppet->model->node_count), body,
                                  .outline = g_array_new(FALSE, FALSE, sizeof(st_outline_point))};
        outline_meshes(physique->outline, puppet->model);
        link_bones(physique, puppet, links);
        physique->size = st_measure_outline(physique, puppet, &physique->lowest);
    }
    lb_arena_release(scratch);
    return physique;
}

void st_physique_free(st_physique *physique) {
    if (physique) {
        g_free(physique->bones);
        g_array_unref(physique->outline);
        g_free(physique);
    }
}

static lb_vec3 point_at(const st_physique *physique, const st_puppet *puppet, guint index) {
    const st_outline_point *point = &g_array_index(physique->outline, st_outline_point, index);
    return lb_matrix_point(st_puppet_matrix(puppet, point->node), point->offset);
}

void st_add_outline(const st_physique *physique, const st_puppet *puppet, GArray *places) {
    for (guint i = 0; i < physique->outline->len; i++) {
        lb_place place = lb_place_move(puppet->origin, point_at(physique, puppet, i));
        g_array_append_val(places, place);
    }
}

// Relative to the puppet's origin. Both are 0 where no point is finite.
static void bound(const st_physique *physique, const st_puppet *puppet, lb_vec3 *low, lb_vec3 *high) {
    *low = *high = (lb_vec3){0, 0, 0};
    bool is_first = true;
    for (guint i = 0; i < physique->outline->len; i++) {
        lb_vec3 at = point_at(physique, puppet, i);
        if (lb_vec3_is_finite(at)) {
            *low = is_first ? at : (lb_vec3){MIN(low->x, at.x), MIN(low->y, at.y), MIN(low->z, at.z)};
            *high = is_first ? at : (lb_vec3){MAX(high->x, at.x), MAX(high->y, at.y), MAX(high->z, at.z)};
            is_first = false;
        }
    }
}

double st_measure_outline(const st_physique *physique, const st_puppet *puppet, double *lowest) {
    lb_vec3 low, high;
    bound(physique, puppet, &low, &high);
    *lowest = puppet->origin.y + low.y;
    return lb_max((double)high.x - low.x, lb_max((double)high.y - low.y, (double)high.z - low.z));
}

lb_place st_body_centre(const st_physique *physique, const st_puppet *puppet) {
    if (physique->body.hips != LB_NONE) {
        return st_puppet_position(puppet, physique->body.hips);
    }
    lb_vec3 low, high;
    bound(physique, puppet, &low, &high);
    return lb_place_move(puppet->origin, lb_vec3_lerp(low, high, 0.5f));
}
