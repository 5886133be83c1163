// A reacher's chains, and the skeleton that they are solved on.
#include "author/rigging/reacher.h"

#include "author/assets/rig_chains.h"
#include "author/local_motion.h"
#include "author/rigging/bare_rig.h"
#include "author/rigging/chains.h"
#include "runtime/rig/rig_pose.h"

static const lb_field fields[] = {
    {LB_FIELD(lb_reach_settings, blend, FLOAT), .initial = "1", .high = 1,
     .help = "From 0, the pose as it was (FK), to 1, the solver's (IK)."},
    {LB_FIELD(lb_reach_settings, keep_rotation, BOOL), .initial = "true",
     .help = "Whether the hand or foot keeps the way that it points, or turns with the limb."},
    {LB_FIELD(lb_reach_settings, max_stretch, FLOAT), .initial = "1", .low = 1, .high = 10,
     .help = "The longest that the limb may grow to reach, as a multiple of its length."},
    {LB_FIELD(lb_reach_settings, scale_bones, BOOL),
     .help = "Whether a stretch scales the bones, or only moves the joints apart."},
    {LB_FIELD(lb_reach_settings, preserve_volume, FLOAT), .high = 1,
     .help = "How much of its volume a scaled bone keeps, by growing thinner."},
};

const lb_table lb_reach_settings_table =
    LB_TABLE("reach", lb_reach_settings, fields, "How a chain follows its handle.");

// Solvers find joints by name, and names may repeat, so without a rig that names them each node is known by its index.
static lb_model *bare_model(const lb_model *source, bool keeps_names, lb_arena *arena, lb_error *error) {
    lb_model *model = lb_model_create(arena, error);
    size_t room = (size_t)source->node_count + LB_MOST_BODY_CHAINS;
    if (!model || !(model->nodes = LB_NEW(model->arena, lb_node, room, error))) {
        return NULL;
    }
    for (int32_t i = 0; i < source->node_count; i++) {
        lb_node *node = &model->nodes[model->node_count++];
        *node = lb_default_node();
        node->parent = source->nodes[i].parent;
        node->rest = source->nodes[i].rest;
        node->is_bone = source->nodes[i].is_bone;
        node->name = keeps_names ? lb_arena_string(model->arena, source->nodes[i].name, error)
                                 : lb_arena_format(model->arena, error, "%d", i);
        if (!node->name) {
            return NULL;
        }
    }
    return model;
}

static bool append(lb_reacher *reacher, lb_reach_chain chain, lb_error *error) {
    lb_reach_chain *chains =
        lb_arena_grow(reacher->arena, reacher->chains, (size_t)reacher->chain_count, sizeof chain, error);
    if (chains) {
        reacher->chains = chains;
        chains[reacher->chain_count++] = chain;
    }
    return chains != NULL;
}

static lb_reach_chain plain_chain(const lb_model *model, int32_t start, int32_t mid, int32_t tip) {
    lb_reach_chain chain = {.start = start, .mid = mid, .end = tip, .tip = tip};
    lb_table_init(&lb_reach_settings_table, &chain.settings);
    lb_table_init(&lb_doc_constraint_table, &chain.constraint);
    chain.constraint.has_two_bone = mid != LB_NONE;
    chain.constraint.two_bone = lb_default_limb_def();
    chain.constraint.fabrik = lb_default_fabrik_def();
    chain.constraint.two_bone.start = chain.constraint.fabrik.start = model->nodes[start].name;
    chain.constraint.two_bone.end = chain.constraint.fabrik.end = model->nodes[tip].name;
    chain.constraint.two_bone.mid = mid == LB_NONE ? "" : model->nodes[mid].name;
    chain.constraint.two_bone.softness = chain.constraint.fabrik.softness = 0;
    chain.settings.keep_rotation = mid != LB_NONE;
    return chain;
}

static int32_t add_ankle(lb_model *model, const lb_matrix *worlds, int32_t knee, int32_t foot, lb_error *error) {
    lb_matrix into_knee;
    lb_matrix_invert(&worlds[knee], &into_knee);
    lb_node *node = &model->nodes[model->node_count];
    *node = lb_default_node();
    node->parent = knee;
    node->rest.translation = lb_matrix_point(&into_knee, lb_matrix_column(&worlds[foot], 3));
    node->name = lb_arena_format(model->arena, error, "%d", model->node_count);
    return node->name ? model->node_count++ : LB_NONE;
}

static bool add_body_chains(lb_reacher *reacher, lb_model *model, const lb_model *source, lb_error *error) {
    const lb_body_chains *body = lb_find_body_chains(source, reacher->arena, error);
    for (int32_t i = 0; body && i < body->count; i++) {
        const lb_body_chain *found = &body->items[i];
        const int32_t *joints = found->strand.joints;
        bool is_limb = found->preset == LB_PRESET_ARM || found->preset == LB_PRESET_LEG;
        int32_t end = joints[found->strand.count - 1], tip = end;
        if (found->preset == LB_PRESET_SPINE || found->preset == LB_PRESET_LOOSE ||
            !lb_hangs_from(model, is_limb ? joints[1] : end, joints[0])) {
            continue;
        }
        if (is_limb && !lb_hangs_from(model, end, joints[1])) {
            tip = add_ankle(model, body->branches.survey.worlds, joints[1], end, error);
        }
        if (tip == LB_NONE) {
            return false;
        }
        lb_reach_chain chain = plain_chain(model, joints[0], is_limb ? joints[1] : LB_NONE, tip);
        chain.name = found->name;
        chain.end = end;
        chain.side = lb_side_of_name(found->name);
        if (!append(reacher, chain, error)) {
            return false;
        }
    }
    return body != NULL;
}

static int32_t node_named(const lb_reacher *reacher, const char *name) {
    const lb_skeleton *skeleton = reacher->pose->skeleton;
    return lb_skeleton_joint(skeleton, lb_skeleton_find_joint(skeleton, name)).source_index;
}

static bool add_rig_chain(lb_reacher *reacher, const lb_doc_constraint *constraint, lb_error *error) {
    lb_reach_chain chain = {.constraint = *constraint, .mid = LB_NONE};
    if (!lb_table_own(&lb_doc_constraint_table, &chain.constraint, reacher->arena, error)) {
        return false;
    }
    const lb_limb_def *limb = constraint->has_two_bone ? &constraint->two_bone : NULL;
    chain.name = chain.constraint.def.name;
    chain.side = lb_side_of_name(chain.name);
    lb_table_init(&lb_reach_settings_table, &chain.settings);
    chain.settings.keep_rotation = (limb ? limb->end_rotation : constraint->fabrik.end_rotation) != LB_END_FOLLOW;
    if (limb) {
        chain.settings.max_stretch = limb->max_stretch;
        chain.settings.preserve_volume = limb->preserve_volume;
        chain.settings.scale_bones = limb->stretch_axis != LB_STRETCH_NONE;
    }
    if (!lb_register_reach_chain(reacher, &chain, false, error)) {
        return false;
    }
    chain.start = node_named(reacher, limb ? limb->start : constraint->fabrik.start);
    chain.mid = limb ? node_named(reacher, limb->mid) : LB_NONE;
    chain.end = chain.tip = node_named(reacher, limb ? limb->end : constraint->fabrik.end);
    return append(reacher, chain, error);
}

static bool add_rig_chains(lb_reacher *reacher, lb_doc_rig rig, lb_error *error) {
    bool succeeded = lb_write_out_chains(&rig, reacher->arena, error);
    for (int32_t i = 0; succeeded && i < rig.constraint_count; i++) {
        const lb_doc_constraint *constraint = &rig.constraints[i];
        succeeded = !(constraint->has_two_bone || constraint->has_fabrik) || add_rig_chain(reacher, constraint, error);
    }
    return succeeded;
}

static bool start_runtime(lb_reacher *reacher, lb_error *error) {
    const lb_skeleton *skeleton = NULL;
    reacher->rig = lb_new_bare_rig(reacher->model, reacher->arena, &skeleton, error);
    reacher->pose = reacher->rig ? lb_new_pose(skeleton, reacher->arena, error) : NULL;
    reacher->poser = reacher->pose ? lb_poser_create(reacher->model, NULL, NULL, reacher->arena, error) : NULL;
    return reacher->poser != NULL;
}

lb_reacher *lb_make_reacher(const lb_model *model, const lb_doc_rig *rig, lb_arena *arena, lb_error *error) {
    lb_reacher *reacher = LB_NEW(arena, lb_reacher, 1, error);
    lb_model *bare = reacher ? bare_model(model, rig != NULL, arena, error) : NULL;
    if (!bare) {
        return NULL;
    }
    *reacher = (lb_reacher){.arena = arena, .model = bare};
    bool succeeded = (rig || add_body_chains(reacher, bare, model, error)) && lb_model_finish(bare, error) &&
                     start_runtime(reacher, error) && (!rig || add_rig_chains(reacher, *rig, error));
    return succeeded ? reacher : NULL;
}

bool lb_add_reach_chain(lb_reacher *reacher, int32_t start, int32_t end, const char *name, lb_error *error) {
    const lb_model *model = reacher->model;
    if (start == end || !lb_hangs_from(model, end, start)) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "a chain's end must hang from its start");
    }
    int32_t above = model->nodes[end].parent;
    lb_reach_chain chain = plain_chain(model, start, model->nodes[above].parent == start ? above : LB_NONE, end);
    chain.name = lb_arena_string(reacher->arena, name, error);
    chain.side = lb_side_of_name(name);
    int32_t same = lb_reach_chain_ending_at(reacher, end);
    if (chain.name && same != LB_NONE) {
        reacher->chains[same] = chain;
        return true;
    }
    return chain.name && append(reacher, chain, error);
}

int32_t lb_reach_chain_ending_at(const lb_reacher *reacher, int32_t node) {
    for (int32_t i = 0; i < reacher->chain_count; i++) {
        if (reacher->chains[i].end == node) {
            return i;
        }
    }
    return LB_NONE;
}
