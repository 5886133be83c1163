// The work by which each solver is timed: one constraint on the demo character, as it walks up a slope.
#ifndef LB_PIPELINE_BENCH_SOLVERS_H
#define LB_PIPELINE_BENCH_SOLVERS_H

#include "core/arena.h"

typedef struct lb_solver_workload lb_solver_workload;

/// Makes one for each constraint, one that retargets and one that plays effects, which live as long as `arena`. NULL on
/// failure.
lb_solver_workload **lb_create_solver_workloads(lb_arena *arena, int32_t *count, lb_error *error);

const char *lb_solver_workload_name(const lb_solver_workload *work);

/// One frame: it copies a pose, moves any target, and updates the rig.
void lb_step_solver(lb_solver_workload *work);

#endif
