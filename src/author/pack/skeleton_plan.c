#include "author/pack/skeleton_plan.h"

#include "author/limits.h"
#include "author/pack/sockets.h"
#include "author/stretch.h"

#include <stdlib.h>

// Joints go by level of detail, so that each level is a prefix, and then by depth, so that neighbours are independent.
// The later levels seldom move, so they also make whole groups that a clip need not store.
typedef enum detail_level {
    HAS_CHILDREN,
    LEAF_BONE,
    LEAF_NODE,
    STRIPPED
} detail_level;

typedef struct rank {
    detail_level level;
    int32_t depth, node;
} rank;

static int compare_ranks(const void *first, const void *second) {
    const rank *a = first;
    const rank *b = second;
    if (a->level != b->level) {
        return a->level < b->level ? -1 : 1;
    }
    return a->depth != b->depth ? a->depth - b->depth : a->node - b->node;
}

static void rank_nodes(const lb_model *model, const lb_build_def *def, rank *ranks) {
    for (int32_t i = 0; i < model->node_count; i++) {
        int32_t index = model->order[i];
        const lb_node *node = &model->nodes[index];
        bool is_kept = !def->strip_nodes || (def->meshes && node->mesh != LB_NONE && !node->is_hidden);
        ranks[index] = (rank){node->is_bone ? LEAF_BONE
                              : is_kept     ? LEAF_NODE
                                            : STRIPPED,
                              node->parent == LB_NONE ? 0 : ranks[node->parent].depth + 1, index};
    }
    for (int32_t i = model->node_count - 1; i >= 0; i--) {
        int32_t parent = model->nodes[model->order[i]].parent;
        if (parent != LB_NONE && ranks[model->order[i]].level != STRIPPED) {
            ranks[parent].level = HAS_CHILDREN;
        }
    }
}

static bool order_joints(lb_skeleton_plan *plan, const lb_build_def *def, lb_arena *arena, lb_error *error) {
    const lb_model *model = plan->binding.model;
    rank *ranks = LB_NEW(arena, rank, (size_t)model->node_count, error);
    plan->node_of_joint = LB_NEW(arena, int32_t, (size_t)model->node_count, error);
    if (!ranks || !plan->node_of_joint) {
        return false;
    }
    rank_nodes(model, def, ranks);
    qsort(ranks, (size_t)model->node_count, sizeof *ranks, compare_ranks);
    for (int32_t joint = 0; joint < model->node_count && ranks[joint].level != STRIPPED; joint++) {
        plan->node_of_joint[plan->joint_count++] = ranks[joint].node;
        plan->binding.joint_of_node[ranks[joint].node] = joint;
    }
    return true;
}

// A main morph always gets a curve of its own, since a mesh's must be consecutive.
static bool add_curve(lb_skeleton_plan *plan, const lb_track *track, int32_t component, const float *morph_weight,
                      lb_arena *arena, lb_error *error) {
    const char *name = lb_binding_curve_name(&plan->binding, track, component, arena, error);
    int32_t *slot = name ? lb_name_map_slot(&plan->binding.curves, name, error) : NULL;
    if (!slot || (*slot != LB_NONE && !morph_weight)) {
        return slot != NULL;
    }
    if (plan->curve_count == LB_MAX_CURVES) {
        return lb_fail(error, LB_ERROR_LIMIT, "there are more morph weights and custom values than the limit of %d",
                       LB_MAX_CURVES);
    }
    plan->curves = lb_arena_grow(arena, plan->curves, (size_t)plan->curve_count, sizeof *plan->curves, error);
    if (!plan->curves) {
        return false;
    }
    *slot = plan->curve_count;
    plan->curves[plan->curve_count++] = (lb_planned_curve){name,
                                                           morph_weight ? *morph_weight : 0,
                                                           track->path,
                                                           track->property,
                                                           track->type,
                                                           component,
                                                           track->curve_count};
    return true;
}

static bool add_morph_curves(lb_skeleton_plan *plan, lb_arena *arena, lb_error *error) {
    const lb_model *model = plan->binding.model;
    plan->first_morph_curves = LB_NEW(arena, lb_curve_id, (size_t)model->node_count, error);
    for (int32_t i = 0; plan->first_morph_curves && i < model->node_count; i++) {
        const lb_node *node = &model->nodes[i];
        plan->first_morph_curves[i] = plan->curve_count;
        for (int32_t m = 0; node->mesh != LB_NONE && m < model->meshes[node->mesh].morph_count; m++) {
            const lb_doc_morph *morph = &model->meshes[node->mesh].morphs[m];
            if (morph->is_in_between) {
                continue;
            }
            lb_track track = {node->path, lb_arena_format(arena, error, LB_MORPH_PREFIX "%s", morph->name),
                              LB_TRACK_FLOAT, .curve_count = 1};
            if (!track.property ||
                !add_curve(plan, &track, 0, node->morph_weights ? &node->morph_weights[m] : &morph->weight, arena,
                           error)) {
                return false;
            }
        }
    }
    return plan->first_morph_curves != NULL;
}

static bool add_custom_curves(lb_skeleton_plan *plan, const lb_doc_clip *clip, lb_arena *arena, lb_error *error) {
    for (int32_t t = 0; t < clip->track_count; t++) {
        const lb_track *track = &clip->tracks[t];
        bool is_curve =
            !lb_track_moves_node(track) && track->type != LB_TRACK_REFERENCE && !lb_is_hidden_stretch(track);
        for (int32_t c = 0; is_curve && c < track->curve_count; c++) {
            if (!add_curve(plan, track, c, NULL, arena, error)) {
                return false;
            }
        }
    }
    return true;
}

bool lb_plan_skeleton(lb_skeleton_plan *plan, const lb_model *model, const lb_document *const *documents, int32_t count,
                      const lb_build_def *def, lb_arena *arena, lb_error *error) {
    *plan = (lb_skeleton_plan){0};
    if (!lb_binding_begin(&plan->binding, model, arena, error) || !order_joints(plan, def, arena, error) ||
        !add_morph_curves(plan, arena, error)) {
        return false;
    }
    for (int32_t d = 0; d < count; d++) {
        for (int32_t c = 0; c < documents[d]->clip_count; c++) {
            if (!add_custom_curves(plan, documents[d]->clips[c], arena, error)) {
                return false;
            }
        }
    }
    return true;
}

static void fill_rest_pose(const lb_skeleton_plan *plan, const lb_pose_shape *shape, float *rows) {
    for (lb_joint_id joint = 0; (size_t)joint < shape->group_count * LB_LANES; joint++) {
        lb_transform rest = LB_TRANSFORM_IDENTITY;
        if (joint < plan->joint_count) {
            rest = plan->binding.model->nodes[plan->node_of_joint[joint]].rest;
            rest.rotation = lb_quat_normalize(rest.rotation);
        }
        lb_rows_set(shape, rows, joint, &rest);
    }
    for (int32_t curve = 0; curve < plan->curve_count; curve++) {
        rows[shape->curves + (size_t)curve] = plan->curves[curve].rest;
    }
}

bool lb_write_skeleton_section(lb_pack_writer *writer, const lb_skeleton_plan *plan, lb_arena *arena, lb_error *error) {
    const lb_model *model = plan->binding.model;
    lb_pose_shape shape = lb_pose_shape_make(plan->joint_count, plan->curve_count);
    float *rows = LB_NEW(arena, float, shape.size, error);
    if (!rows) {
        return false;
    }
    fill_rest_pose(plan, &shape, rows);
    lb_stored_skeleton head;
    lb_begin_section(writer, sizeof head);
    head.rest = lb_write_array(writer, rows, shape.size, sizeof(float), LB_SECTION_ALIGNMENT);
    head.parents = lb_reserve_array(writer, (size_t)plan->joint_count, sizeof(int32_t));
    head.joints = lb_reserve_array(writer, (size_t)plan->joint_count, sizeof(lb_stored_joint));
    head.curve_names = lb_reserve_array(writer, (size_t)plan->curve_count, sizeof(lb_span));
    for (int32_t i = 0, kept = 0; i < model->node_count; i++) {
        const lb_node *node = &model->nodes[i];
        lb_joint_id joint = plan->binding.joint_of_node[i];
        if (joint != LB_NONE) {
            lb_joint_id parent = node->parent == LB_NONE ? LB_NONE : plan->binding.joint_of_node[node->parent];
            lb_stored_joint stored = {lb_write_text(writer, node->name), kept++, node->is_bone};
            lb_write_item(writer, head.parents, (size_t)joint, &parent, sizeof parent);
            lb_write_item(writer, head.joints, (size_t)joint, &stored, sizeof stored);
        }
    }
    for (int32_t curve = 0; curve < plan->curve_count; curve++) {
        lb_span name = lb_write_text(writer, plan->curves[curve].name);
        lb_write_item(writer, head.curve_names, (size_t)curve, &name, sizeof name);
    }
    if (!lb_write_sockets(writer, &plan->binding, arena, &head.sockets, error)) {
        return false;
    }
    lb_end_section(writer, LB_SECTION_SKELETON, &head, sizeof head);
    return true;
}
