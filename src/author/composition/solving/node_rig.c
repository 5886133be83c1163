#include "author/composition/solving/node_rig.h"

#include <string.h>

bool lb_start_node_rig(lb_node_rig *rig, int32_t capacity, const lb_node_linking *linking) {
    lb_arena *arena = linking->arena;
    lb_error *error = linking->context->error;
    bool is_masked = linking->block->mask[0] || linking->layer->mask[0];
    *rig = (lb_node_rig){.solvers = LB_NEW(arena, lb_node_solver, (size_t)capacity, error)};
    rig->drives = rig->solvers ? LB_NEW(arena, lb_solver_drive, (size_t)capacity, error) : NULL;
    rig->view = rig->drives ? lb_new_rig_pose(linking->skeleton, arena, error) : NULL;
    rig->unmasked = rig->view && is_masked ? lb_new_pose(linking->skeleton, arena, error) : NULL;
    return rig->view && (rig->unmasked || !is_masked);
}

lb_node_solver *lb_add_node_solver(lb_node_rig *rig, const lb_solver_type *type, const void *def,
                                   const lb_node_linking *linking) {
    lb_arena *arena = linking->arena;
    lb_error *error = linking->context->error;
    lb_node_solver *added = &rig->solvers[rig->count];
    lb_solver *solver = &added->solver;
    *solver = (lb_solver){.type = type, .driven = LB_NONE, .reach_start = LB_NONE, .reach_end = LB_NONE};
    if (!lb_table_validate(type->table, def, error) || !type->link(solver, def, linking->skeleton, arena, error)) {
        return NULL;
    }
    added->targets = LB_NEW(arena, lb_solver_target, (size_t)solver->target_count, error);
    added->values = added->targets ? LB_NEW(arena, float, (size_t)solver->value_count, error) : NULL;
    added->scratch = added->values ? lb_arena_allocate(arena, 1, solver->scratch_size, error) : NULL;
    if (!added->scratch) {
        return NULL;
    }
    for (int32_t i = 0; solver->initial_values && i < solver->value_count; i++) {
        added->values[i] = solver->initial_values[i];
    }
    added->weight = 1;
    added->state_offset = rig->state_size;
    rig->state_size += lb_round_up(solver->state_size, sizeof(double));
    rig->count++;
    return added;
}

bool lb_begin_solving(lb_node_rig *rig, const lb_node_call *call) {
    if (!(call->weight > 0)) {
        if (rig->state_size > 0) {
            memset(call->state, 0, rig->state_size);
        }
        return false;
    }
    if (call->mask) {
        memcpy(rig->unmasked->rows, call->pose->rows, call->pose->skeleton->shape.size * sizeof(float));
    }
    lb_rig_pose_begin(rig->view, call->mask ? rig->unmasked : call->pose);
    for (int32_t i = 0; i < rig->count; i++) {
        const lb_node_solver *each = &rig->solvers[i];
        rig->drives[i] = (lb_solver_drive){&each->solver, each->weight * call->weight, each->targets, each->values};
    }
    return true;
}

void lb_run_node_solver(lb_node_rig *rig, const lb_node_call *call, const lb_node_solver *solver) {
    const lb_solver_call solving = {.own = rig->drives[solver - rig->solvers],
                                    .all = rig->drives,
                                    .all_count = rig->count,
                                    .pose = rig->view,
                                    .scratch = solver->scratch,
                                    .placement = call->placement,
                                    .world = lb_evaluator_world(call->evaluator),
                                    .softness_scale = 1,
                                    .lines = call->lines};
    if (!(solving.own.weight > 0)) {
        return;
    }
    void *state = solver->solver.state_size > 0 ? (char *)call->state + solver->state_offset : NULL;
    if (state) {
        solver->solver.type->step(&solving, state, call->elapsed);
    }
    solver->solver.type->apply(&solving, state);
}

void lb_end_solving(lb_node_rig *rig, const lb_node_call *call) {
    if (call->mask) {
        const lb_blend_input inputs[] = {
            {.pose = call->pose, .weight = 1},
            {.pose = rig->unmasked, .weight = 1, .mode = LB_BLEND_OVERRIDE, .mask = call->mask}};
        lb_pose_blend(call->pose, inputs, LB_COUNT_OF(inputs));
    }
}

void lb_solve_node(lb_node_rig *rig, const lb_node_call *call) {
    if (lb_begin_solving(rig, call)) {
        for (int32_t i = 0; i < rig->count; i++) {
            lb_run_node_solver(rig, call, &rig->solvers[i]);
        }
        lb_end_solving(rig, call);
    }
}
