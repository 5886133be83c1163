// Finding the chain that an effector or a lock moves.
#include "author/composition/solving/effector.h"

#include "author/composition/solving/frames.h"
#include "author/composition/solving/loose_leg.h"
#include "author/composition/solving/settings.h"
#include "core/names.h"

#include <string.h>

static bool take_constraint(const lb_doc_constraint *constraint, lb_ik_chain *chain) {
    if (constraint->has_two_bone) {
        chain->limb = constraint->two_bone;
    } else if (constraint->has_fabrik) {
        chain->fabrik = constraint->fabrik;
    }
    chain->is_limb = constraint->has_two_bone;
    return constraint->has_two_bone || constraint->has_fabrik;
}

// A leg whose foot hangs from elsewhere has no limb in a rig, but its feet know it. Either name may be "".
static bool find_leg(const lb_doc_rig *rig, const char *knee, const char *foot, lb_ik_chain *chain) {
    for (int32_t i = 0; i < rig->constraint_count; i++) {
        const lb_feet_def *feet = &rig->constraints[i].feet;
        for (int32_t j = 0; j < feet->leg_count; j++) {
            const lb_leg_def *leg = &feet->legs[j];
            if (strcmp(leg->knee, knee) == 0 || strcmp(leg->foot, foot) == 0) {
                chain->limb = lb_default_limb_def();
                chain->limb.start = leg->hip;
                chain->limb.mid = leg->knee;
                chain->limb.end = leg->foot;
                chain->is_limb = true;
                return true;
            }
        }
    }
    return false;
}

bool lb_find_chain_ending_at(const lb_doc_rig *rig, const char *joint, lb_ik_chain *chain) {
    for (int32_t i = 0; i < rig->constraint_count; i++) {
        const lb_doc_constraint *each = &rig->constraints[i];
        if (strcmp(each->has_two_bone ? each->two_bone.end : each->fabrik.end, joint) == 0 &&
            take_constraint(each, chain)) {
            return true;
        }
    }
    return find_leg(rig, "", joint, chain);
}

// A chain with no constraint of its name, such as a spine or a tail, takes any that ends where it does.
static bool find_named(const lb_doc_rig *rig, const char *name, lb_ik_chain *chain, lb_error *error) {
    lb_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; i < rig->constraint_count; i++) {
        const lb_doc_constraint *each = &rig->constraints[i];
        if (strcmp(each->def.name, name) == 0 && take_constraint(each, chain)) {
            return true;
        }
        if (each->has_two_bone || each->has_fabrik) {
            lb_suggestion_offer(&suggestion, each->def.name);
        }
    }
    for (int32_t i = 0; i < rig->chain_count; i++) {
        const lb_doc_chain *each = &rig->chains[i];
        if (strcmp(each->name, name) == 0) {
            chain->fabrik.start = each->joints[0];
            chain->fabrik.end = each->joints[each->joint_count - 1];
            if (!lb_find_chain_ending_at(rig, chain->fabrik.end, chain)) {
                find_leg(rig, chain->fabrik.end, "", chain);
            }
            return true;
        }
        lb_suggestion_offer(&suggestion, each->name);
    }
    lb_report_unknown(&suggestion, "the rig", "limb or chain", error);
    return lb_fail_in(error, "/chain");
}

static bool find_base(const lb_ik_effector *effector, const lb_node_linking *linking, lb_ik_chain *chain) {
    lb_error *error = linking->context->error;
    if (!effector->chain[0] && effector->def.start[0]) {
        return true;
    }
    if (!effector->chain[0] && !effector->def.end[0]) {
        return lb_fail(error, LB_ERROR_INVALID, "it needs a \"chain\" of the rig, or a \"start\" and an \"end\"");
    }
    const lb_doc_rig *rig = lb_link_rig_of(linking);
    if (!rig || effector->chain[0]) {
        return rig && find_named(rig, effector->chain, chain, error);
    }
    return lb_find_chain_ending_at(rig, effector->def.end, chain) ||
           lb_fail(error, LB_ERROR_INVALID, "/end: no limb of the rig ends at \"%.200s\"; give its \"start\" too",
                   effector->def.end);
}

/// Longer chains and loose legs have fewer settings than a limb, and a node may give no other.
static bool check_settings(const lb_ik_effector *effector, bool is_loose, lb_error *error) {
    static const char *const for_loose[] = {"start", "mid", "end", "hinge", "softness", NULL};
    const char *reason = is_loose ? "it is not for a leg whose foot hangs from elsewhere"
                                  : "it is for a limb of two bones, and this chain has no \"mid\"";
    for (size_t i = 0; i < lb_limb_table.field_count; i++) {
        const char *name = lb_limb_table.fields[i].name;
        if (!(is_loose ? lb_is_listed(name, for_loose) : lb_table_find(&lb_fabrik_table, name) != NULL) &&
            !lb_field_is_default(lb_table_find(&lb_ik_effector_table, name), effector)) {
            return lb_fail(error, LB_ERROR_INVALID, "/%s: %s", name, reason);
        }
    }
    for (int32_t i = 0; i < effector->key_count; i++) {
        const lb_ik_key *key = &effector->keys[i];
        if (key->stretch != 1 || (key->has_pole && !is_loose)) {
            return lb_fail(error, LB_ERROR_INVALID, "/keys/%d/%s: %s", i, key->stretch != 1 ? "stretch" : "pole",
                           reason);
        }
    }
    return true;
}

bool lb_link_effector_chain(const lb_ik_effector *effector, const lb_node_linking *linking, lb_ik_chain *chain) {
    *chain = (lb_ik_chain){lb_default_limb_def(), lb_default_fabrik_def(), false};
    lb_limb_def *limb = &chain->limb;
    lb_fabrik_def *fabrik = &chain->fabrik;
    if (!find_base(effector, linking, chain)) {
        return false;
    }
    if (!chain->is_limb) {
        limb->start = fabrik->start;
        limb->end = fabrik->end;
        limb->softness = fabrik->softness;
        limb->end_rotation = fabrik->end_rotation;
    }
    if (!lb_override_settings(limb, &lb_limb_table, effector, &lb_ik_effector_table, linking)) {
        return false;
    }
    chain->is_limb = limb->mid[0];
    fabrik->start = limb->start;
    fabrik->end = limb->end;
    fabrik->softness = limb->softness;
    fabrik->end_rotation = limb->end_rotation;
    const bool is_loose = chain->is_limb && lb_link_loose_leg(&(lb_loose_leg){0}, limb, linking->skeleton);
    return (chain->is_limb && !is_loose) || check_settings(effector, is_loose, linking->context->error);
}

lb_placement lb_ik_frame(lb_evaluator *evaluator, lb_ik_space space, int32_t object, lb_placement character,
                         double time) {
    if (object != LB_NONE) {
        return lb_object_placement(evaluator, object, time);
    }
    return space == LB_IK_ON_ROOT ? character : LB_NO_MOVE;
}
