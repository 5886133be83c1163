#include "author/composition/nodes/ik.h"

#include "author/composition/solving/effector.h"
#include "author/composition/solving/frames.h"
#include "author/composition/solving/loose_leg.h"
#include "author/composition/solving/node_rig.h"
#include "author/composition/solving/settings.h"
#include "runtime/rig/ik/limb.h"

/// An effector or a lock, linked.
typedef struct ik_part {
    const lb_ik_effector *effector;
    const lb_ik_lock *lock;
    /// NULL for a loose leg, and for a lock that moves its joint alone.
    lb_node_solver *solver;
    lb_loose_leg leg;
    bool is_loose;
    /// For the call in hand.
    lb_solver_target target;
    /// The solver's setup, for an effector's limb; and its length before any key's stretch.
    lb_limb_setup *limb;
    float length;
    /// The first joint that it changes, and the one that it places.
    lb_joint_id top, end;
    int32_t object;
    /// What a lock keeps, in its own space.
    lb_placement held;
} ik_part;

typedef struct ik_setup {
    const lb_ik_def *def;
    lb_node_rig rig;
    /// From the top of the hierarchy down.
    ik_part *parts;
    int32_t part_count;
    /// May be NULL.
    lb_node_solver *pull;
} ik_setup;

static bool check_keys(const lb_ik_effector *effector, lb_error *error) {
    if (effector->key_count > LB_MOST_IK_KEYS) {
        return lb_fail(error, LB_ERROR_LIMIT, "/keys: a path has at most %d", LB_MOST_IK_KEYS);
    }
    for (int32_t i = 1; i < effector->key_count; i++) {
        if (effector->keys[i].time < effector->keys[i - 1].time) {
            return lb_fail(error, LB_ERROR_INVALID, "/keys/%d/time: it is before the key above it", i);
        }
    }
    return true;
}

static bool check_space(lb_ik_space space, const char *object, lb_error *error) {
    return space == LB_IK_IN_WORLD || !object[0] ||
           lb_fail(error, LB_ERROR_INVALID, "/space: it goes with the root or with an object, not with both");
}

static bool check(const void *definition, const lb_comp_block *block, lb_error *error) {
    (void)block;
    const lb_ik_def *def = definition;
    if (def->effector_count + def->lock_count > LB_MOST_IK_PARTS) {
        return lb_fail(error, LB_ERROR_LIMIT, "a node has at most %d effectors and locks", LB_MOST_IK_PARTS);
    }
    for (int32_t i = 0; i < def->effector_count; i++) {
        const lb_ik_effector *effector = &def->effectors[i];
        if (!check_keys(effector, error) || !check_space(effector->space, effector->object, error)) {
            return lb_fail_under(error, "/effectors/%d", i);
        }
    }
    for (int32_t i = 0; i < def->lock_count; i++) {
        if (!check_space(def->locks[i].space, def->locks[i].object, error)) {
            return lb_fail_under(error, "/locks/%d", i);
        }
    }
    return true;
}

static bool link_object(ik_part *part, const char *name, const lb_node_linking *linking) {
    lb_error *error = linking->context->error;
    return lb_find_comp_object(lb_evaluator_composition(linking->evaluator), name, &part->object, error) ||
           lb_fail_in(error, "/object");
}

static bool link_solver(ik_setup *setup, ik_part *part, const lb_ik_chain *chain, float weight,
                        const lb_node_linking *linking) {
    part->is_loose = chain->is_limb && lb_link_loose_leg(&part->leg, &chain->limb, linking->skeleton);
    if (part->is_loose) {
        part->top = part->leg.def.start;
        part->end = part->leg.def.end;
        return true;
    }
    part->solver = chain->is_limb ? lb_add_node_solver(&setup->rig, &lb_limb_solver, &chain->limb, linking)
                                  : lb_add_node_solver(&setup->rig, &lb_fabrik_solver, &chain->fabrik, linking);
    if (!part->solver) {
        return false;
    }
    part->solver->weight = weight;
    part->top = part->solver->solver.reach_start;
    part->end = part->solver->solver.reach_end;
    return true;
}

static bool link_effector(ik_setup *setup, ik_part *part, const lb_node_linking *linking) {
    lb_ik_chain chain;
    if (!link_object(part, part->effector->object, linking) ||
        !lb_link_effector_chain(part->effector, linking, &chain) ||
        !link_solver(setup, part, &chain, part->effector->weight, linking)) {
        return false;
    }
    if (chain.is_limb && !part->is_loose) {
        lb_solver *solver = &part->solver->solver;
        part->length = solver->reach_length;
        part->limb = lb_arena_copy(linking->arena, solver->setup, 1, sizeof *part->limb, linking->context->error);
        solver->setup = part->limb;
        return part->limb != NULL;
    }
    return true;
}

static void take_hold(ik_part *part, const lb_node_linking *linking) {
    const lb_ik_lock *lock = part->lock;
    const double time = linking->block->start + lock->time * linking->block->duration;
    const lb_composed below = lb_evaluate_below(linking->evaluator, linking->block, time);
    const lb_placement place = lb_joint_placement(&below, part->end);
    part->held =
        lb_placement_within(lb_ik_frame(linking->evaluator, lock->space, part->object, below.placement, time), place);
    part->held.position = lock->has_at ? (lb_travel){lock->at.x, lock->at.y, lock->at.z} : part->held.position;
}

// A lock is exact, so it leaves out the rig's softness.
static bool link_lock(ik_setup *setup, ik_part *part, const lb_node_linking *linking) {
    const lb_ik_lock *lock = part->lock;
    lb_error *error = linking->context->error;
    if (!link_object(part, lock->object, linking) ||
        !lb_link_field(linking->skeleton, "joint", lock->joint, LB_NONE, &part->end, error)) {
        return false;
    }
    part->top = part->end;
    take_hold(part, linking);
    const lb_doc_rig *rig = lb_link_rig_of(linking);
    lb_ik_chain chain;
    if (!rig || !lock->position || !lb_find_chain_ending_at(rig, lock->joint, &chain)) {
        return rig != NULL;
    }
    chain.limb.softness = chain.fabrik.softness = 0;
    chain.limb.end_rotation = chain.fabrik.end_rotation = LB_END_MATCH;
    return link_solver(setup, part, &chain, lock->weight, linking);
}

static bool link_pull(ik_setup *setup, const lb_node_linking *linking) {
    const lb_ik_def *def = setup->def;
    const lb_doc_constraint *pull = NULL;
    if (def->has_full_body && def->full_body > 0) {
        pull = lb_link_rig_constraint(linking, &lb_pull_table, "", "\"full_body\" needs one");
        if (!pull) {
            return false;
        }
    } else if (!def->has_full_body && lb_evaluator_composition(linking->evaluator)->rig[0]) {
        const lb_doc_rig *rig = lb_link_rig_of(linking);
        if (!rig) {
            return false;
        }
        pull = lb_next_constraint(rig, &lb_pull_table, "", NULL);
    }
    if (!pull || !(def->has_full_body || pull->def.enabled)) {
        return true;
    }
    setup->pull = lb_add_node_solver(&setup->rig, &lb_pull_solver, &pull->pull, linking);
    if (!setup->pull) {
        return lb_fail_in(linking->context->error, "the rig's \"%s\"", pull->def.name);
    }
    setup->pull->weight = def->has_full_body ? def->full_body : pull->def.weight;
    return true;
}

static bool link_node(lb_linked_node *node, const void *definition, const lb_node_linking *linking) {
    const lb_ik_def *def = definition;
    const int32_t count = def->effector_count + def->lock_count;
    lb_error *error = linking->context->error;
    ik_setup *setup = LB_NEW(linking->arena, ik_setup, 1, error);
    ik_part *parts = setup ? LB_NEW(linking->arena, ik_part, (size_t)count, error) : NULL;
    if (!parts) {
        return false;
    }
    *setup = (ik_setup){.def = def, .parts = parts, .part_count = count};
    if (!lb_start_node_rig(&setup->rig, count + 1, linking)) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t lock = i - def->effector_count;
        ik_part part = {.effector = lock < 0 ? &def->effectors[i] : NULL, .lock = lock < 0 ? NULL : &def->locks[lock]};
        if (lock < 0 ? !link_effector(setup, &part, linking) : !link_lock(setup, &part, linking)) {
            return lb_fail_under(error, "/%s/%d", lock < 0 ? "effectors" : "locks", lock < 0 ? i : lock);
        }
        int32_t place = i;
        for (; place > 0 && parts[place - 1].top > part.top; place--) {
            parts[place] = parts[place - 1];
        }
        parts[place] = part;
    }
    bool is_linked = link_pull(setup, linking);
    *node = (lb_linked_node){.setup = setup, .state_size = setup->rig.state_size};
    return is_linked;
}

static lb_solver_target effector_target(ik_part *part, const lb_node_call *call, lb_rig_pose *view) {
    const lb_ik_effector *effector = part->effector;
    if (effector->key_count == 0 && part->object == LB_NONE) {
        return (lb_solver_target){.position = lb_rig_position(view, part->end), .rotation.w = 1, .weight = 1};
    }
    const lb_ik_key key = lb_sample_effector(effector, (call->time - call->block->start) / call->block->duration);
    const lb_placement frame = lb_placement_within(
        call->placement, lb_ik_frame(call->evaluator, effector->space, part->object, call->placement, call->time));
    if (part->limb) {
        part->limb->lengthening = key.stretch;
        part->solver->solver.reach_length = part->length * key.stretch;
    }
    return (lb_solver_target){lb_point_from(frame, key.position),
                              lb_point_from(frame, key.pole),
                              lb_turn(frame.rotation, key.rotation),
                              1,
                              key.has_rotation,
                              key.has_pole};
}

static lb_solver_target lock_target(const ik_part *part, const lb_node_call *call) {
    const lb_placement frame =
        lb_ik_frame(call->evaluator, part->lock->space, part->object, call->placement, call->time);
    const lb_placement place = lb_placement_within(call->placement, lb_placement_moved(frame, part->held));
    return (lb_solver_target){.position = lb_placement_point(place),
                              .rotation = place.rotation,
                              .weight = 1,
                              .has_rotation = part->lock->rotation};
}

static void place_without_solver(const ik_part *part, const lb_node_call *call, lb_rig_pose *view) {
    const lb_solver_target *target = &part->target;
    const float weight = (part->lock ? part->lock->weight : part->effector->weight) * call->weight;
    if (part->is_loose) {
        lb_solve_loose_leg(&part->leg, view, target, weight);
    } else if (part->lock && part->lock->position) {
        const lb_vec3 way = lb_vec3_subtract(target->position, lb_rig_position(view, part->end));
        lb_rig_move(view, part->end, lb_vec3_scale(way, weight));
    }
    if (target->has_rotation) {
        const lb_quat turn = lb_quat_multiply(target->rotation, lb_quat_inverse(lb_rig_rotation(view, part->end)));
        lb_rig_turn(view, part->end, lb_quat_slerp(LB_QUAT_IDENTITY, turn, weight));
    }
}

static void pull_body(ik_setup *setup, const lb_node_call *call) {
    lb_rig_pose *view = setup->rig.view;
    const lb_joint_id hips = setup->pull->solver.driven, root = view->skeleton->parents[hips];
    const lb_vec3 before = lb_rig_position(view, hips);
    lb_run_node_solver(&setup->rig, call, setup->pull);
    if (setup->def->root_motion && root != LB_NONE) {
        lb_vec3 move = lb_vec3_subtract(lb_rig_position(view, hips), before);
        move.y = 0;
        lb_rig_move(view, root, move);
        lb_rig_move(view, hips, lb_vec3_scale(move, -1));
    }
}

static void apply(const lb_node_call *call) {
    ik_setup *setup = call->setup;
    if (!lb_begin_solving(&setup->rig, call)) {
        return;
    }
    for (ik_part *part = setup->parts; part < setup->parts + setup->part_count; part++) {
        part->target = part->lock ? lock_target(part, call) : effector_target(part, call, setup->rig.view);
        if (part->solver) {
            *part->solver->targets = part->target;
        } else if (part->is_loose) {
            lb_measure_loose_leg(&part->leg, setup->rig.view);
        }
    }
    if (setup->pull) {
        pull_body(setup, call);
    }
    for (const ik_part *part = setup->parts; part < setup->parts + setup->part_count; part++) {
        if (part->solver) {
            lb_run_node_solver(&setup->rig, call, part->solver);
        } else {
            place_without_solver(part, call, setup->rig.view);
        }
    }
    lb_end_solving(&setup->rig, call);
}

static bool trim(void *definition, const lb_comp_block *block, double start, double end, lb_arena *arena,
                 lb_error *error) {
    lb_ik_def *def = definition;
    if (!lb_table_own(&lb_ik_table, def, arena, error)) {
        return false;
    }
    for (int32_t i = 0; i < def->effector_count; i++) {
        for (int32_t j = 0; j < def->effectors[i].key_count; j++) {
            double *time = &def->effectors[i].keys[j].time;
            *time = (*time * block->duration - start) / (end - start);
        }
    }
    for (int32_t i = 0; i < def->lock_count; i++) {
        def->locks[i].time = (def->locks[i].time * block->duration - start) / (end - start);
    }
    return true;
}

const lb_node_type lb_ik_override_node = {.check = check, .link = link_node, .apply = apply, .trim = trim};
