#include "author/edit/ik_paths/effector_edit.h"

#include "author/edit/timeline/places.h"
#include "core/names.h"
#include "runtime/rig/ik/chain.h"

#include <string.h>

/// A middle joint that lies nearer to the limb's line than this share of its length shows no direction.
#define LEAST_BEND 0.005f

static lb_ik_effector *add_effector(lb_edit *edit, lb_ik_def *node, const char *chain) {
    lb_arena *arena = edit->document->arena;
    const char *name = lb_arena_string(arena, chain, edit->error);
    lb_ik_effector *all = name ? LB_NEW(arena, lb_ik_effector, (size_t)node->effector_count + 1, edit->error) : NULL;
    if (!all) {
        return NULL;
    }
    for (int32_t i = 0; i < node->effector_count; i++) {
        all[i] = node->effectors[i];
    }
    lb_ik_effector *added = &all[node->effector_count++];
    lb_table_init(&lb_ik_effector_table, added);
    added->chain = name;
    node->effectors = all;
    return added;
}

static lb_ik_effector *find_effector(lb_edit *edit, lb_ik_def *node, const char *chain, bool adds) {
    if (!chain[0] && node->effector_count != 1) {
        lb_error_set(edit->error, LB_ERROR_ARGUMENT, "the block has %d effectors; name a --chain",
                     node->effector_count);
        return NULL;
    }
    lb_suggestion suggestion = {.typed = chain};
    for (int32_t i = 0; i < node->effector_count; i++) {
        lb_ik_effector *each = &node->effectors[i];
        if (!chain[0] || strcmp(each->chain, chain) == 0 || strcmp(each->def.end, chain) == 0) {
            return each;
        }
        lb_suggestion_offer(&suggestion, each->chain[0] ? each->chain : each->def.end);
    }
    if (!adds) {
        lb_report_unknown(&suggestion, "the block", "effector", edit->error);
    }
    return adds ? add_effector(edit, node, chain) : NULL;
}

static bool choose_keys(const lb_effector_choice *choice, lb_effector_edit *opened) {
    const int32_t count = opened->effector->key_count;
    lb_error *error = opened->edit->error;
    opened->is_chosen = LB_NEW(opened->edit->scratch, bool, (size_t)count, error);
    if (!opened->is_chosen) {
        return false;
    }
    for (int32_t i = 0; choice->key_count == 0 && i < count; i++) {
        opened->is_chosen[i] = true;
    }
    for (int32_t i = 0; i < choice->key_count; i++) {
        if (choice->key[i] >= count) {
            return lb_fail(error, LB_ERROR_ARGUMENT, "there is no key %d: the path has %d, counted from 0",
                           choice->key[i], count);
        }
        opened->is_chosen[choice->key[i]] = true;
    }
    return true;
}

bool lb_open_effector(lb_edit *edit, const lb_effector_choice *choice, bool adds, lb_effector_edit *opened) {
    lb_comp_layer *layer = NULL;
    *opened = (lb_effector_edit){edit, .block = lb_edit_block(edit, choice->block, &layer)};
    if (!opened->block) {
        return false;
    }
    if (!opened->block->has_ik) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "block \"%.100s\" is not an IK override", choice->block);
    }
    const lb_doc_composition *copy = edit->asset;
    opened->linking.layer = &lb_composition_of(edit->document)->layers[layer - copy->layers];
    opened->linking.block = &opened->linking.layer->blocks[opened->block - layer->blocks];
    opened->effector = find_effector(edit, &opened->block->ik, choice->chain, adds);
    if (opened->effector && opened->effector->key_count == 0 && !adds) {
        return lb_fail(edit->error, LB_ERROR_ARGUMENT, "the path has no keys; \"ik-key\" and \"ik-bake\" make them");
    }
    return opened->effector && choose_keys(choice, opened);
}

bool lb_relink_effector(lb_effector_edit *opened) {
    const lb_node_linking *linking = &opened->linking;
    lb_error *error = opened->edit->error;
    lb_ik_chain chain;
    opened->mid = LB_NONE;
    return lb_find_comp_object(lb_evaluator_composition(linking->evaluator), opened->effector->object, &opened->object,
                               error) &&
           lb_link_effector_chain(opened->effector, linking, &chain) &&
           lb_link_field(linking->skeleton, "start", chain.limb.start, LB_NONE, &opened->start, error) &&
           lb_link_field(linking->skeleton, "end", chain.limb.end, chain.is_limb ? LB_NONE : opened->start,
                         &opened->end, error) &&
           (!chain.is_limb ||
            lb_link_field(linking->skeleton, "mid", chain.limb.mid, opened->start, &opened->mid, error));
}

bool lb_pose_effector(lb_edit *edit, const lb_effector_choice *choice, bool adds, lb_effector_edit *opened) {
    if (!lb_open_effector(edit, choice, adds, opened)) {
        return false;
    }
    lb_node_linking *linking = &opened->linking;
    linking->evaluator =
        lb_create_evaluator(edit->scratch, edit->document, &(lb_evaluator_def){.loader = edit->loader}, edit->context);
    if (!linking->evaluator) {
        return false;
    }
    linking->skeleton = lb_pack_skeleton(lb_evaluator_pack(linking->evaluator));
    linking->arena = edit->scratch;
    linking->context = edit->context;
    return lb_relink_effector(opened);
}

static double seconds_of(const lb_effector_edit *opened, double key_time) {
    return opened->block->start + key_time * opened->block->duration;
}

lb_placement lb_character_frame(const lb_effector_edit *opened, double key_time) {
    return lb_evaluator_placement(opened->linking.evaluator, seconds_of(opened, key_time));
}

lb_placement lb_effector_frame(const lb_effector_edit *opened, double key_time) {
    return lb_ik_frame(opened->linking.evaluator, opened->effector->space, opened->object,
                       lb_character_frame(opened, key_time), seconds_of(opened, key_time));
}

lb_ik_key lb_move_key(lb_ik_key key, lb_placement from, lb_placement to) {
    const lb_placement change = lb_placement_within(to, from);
    key.position = lb_point_from(change, key.position);
    key.pole = key.has_pole ? lb_point_from(change, key.pole) : key.pole;
    key.rotation = key.has_rotation ? lb_turn(change.rotation, lb_quat_normalize(key.rotation)) : key.rotation;
    return key;
}

// A clip that ends with the block has gone at that very time, so the last key is taken just before.
lb_ik_key lb_posed_key(const lb_effector_edit *opened, double key_time) {
    const double time = seconds_of(opened, key_time) - (key_time == 1 ? 1000 * LB_SAME_TIME : 0);
    const lb_composed below = lb_evaluate_below(opened->linking.evaluator, opened->linking.block, time);
    const lb_matrix *model = lb_pose_to_model(below.pose);
    const lb_transform end = lb_matrix_to_transform(&model[opened->end]);
    lb_ik_key key = {key_time, end.translation, .rotation = end.rotation, .stretch = 1, .has_rotation = true};
    if (opened->mid != LB_NONE) {
        const lb_vec3 start = lb_matrix_column(&model[opened->start], 3),
                      mid = lb_matrix_column(&model[opened->mid], 3);
        const lb_vec3 line = lb_vec3_normalize(lb_vec3_subtract(key.position, start), (lb_vec3){0, 0, 0});
        const lb_vec3 out = lb_vec3_across(lb_vec3_subtract(mid, start), line);
        const float length = lb_vec3_distance(start, mid) + lb_vec3_distance(mid, key.position);
        key.has_pole = lb_vec3_length(out) > LEAST_BEND * length;
        key.pole = key.has_pole ? lb_vec3_add(mid, lb_vec3_scale(out, length / lb_vec3_length(out))) : key.pole;
    }
    return lb_move_key(key, below.placement, lb_effector_frame(opened, key_time));
}

const lb_matrix *lb_rest_matrices(const lb_effector_edit *opened) {
    lb_pose *rest = lb_new_pose(opened->linking.skeleton, opened->edit->scratch, opened->edit->error);
    return rest ? lb_pose_to_model(rest) : NULL;
}
