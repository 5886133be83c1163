// The runtime's solvers, as a node runs them: their state is the evaluator's, and their weight the block's.
#ifndef LB_AUTHOR_COMPOSITION_SOLVING_NODE_RIG_H
#define LB_AUTHOR_COMPOSITION_SOLVING_NODE_RIG_H

#include "author/composition/node.h"
#include "runtime/rig/constraint.h"

typedef struct lb_node_solver {
    lb_solver solver;
    /// The node sets these before it solves. The block's weight multiplies `weight`.
    lb_solver_target *targets;
    float *values;
    float weight;
    size_t state_offset;
    void *scratch;
} lb_node_solver;

typedef struct lb_node_rig {
    lb_node_solver *solvers;
    lb_solver_drive *drives;
    int32_t count;
    size_t state_size;
    lb_rig_pose *view;
    /// What is solved under a mask.
    lb_pose *unmasked;
} lb_node_rig;

/// Makes room for `capacity` solvers.
bool lb_start_node_rig(lb_node_rig *rig, int32_t capacity, const lb_node_linking *linking);

/// Checks and links a whole definition. An error begins with a JSON Pointer into it.
lb_node_solver *lb_add_node_solver(lb_node_rig *rig, const lb_solver_type *type, const void *def,
                                   const lb_node_linking *linking);

/// Starts work on the call's pose, through `view`. False at no weight, where the solvers forget the past.
bool lb_begin_solving(lb_node_rig *rig, const lb_node_call *call);

/// Steps and applies one solver. Every solver's targets and weight must be set.
void lb_run_node_solver(lb_node_rig *rig, const lb_node_call *call, const lb_node_solver *solver);

/// Leaves the result in the call's pose, as far as its mask lets it.
void lb_end_solving(lb_node_rig *rig, const lb_node_call *call);

/// Those three, with every solver in turn.
void lb_solve_node(lb_node_rig *rig, const lb_node_call *call);

#endif
