// A leg whose foot hangs from elsewhere, such as the root. The shin is solved, and the foot then put at its end.
#ifndef LB_AUTHOR_COMPOSITION_SOLVING_LOOSE_LEG_H
#define LB_AUTHOR_COMPOSITION_SOLVING_LOOSE_LEG_H

#include "runtime/rig/ik/chain.h"

typedef struct lb_loose_leg {
    /// Its end is the foot.
    lb_two_bone_def def;
    /// The foot in the knee's space, as it is posed.
    lb_vec3 ankle;
} lb_loose_leg;

/// Whether a limb's joints exist, and make such a leg. If so, it sets `leg`.
bool lb_link_loose_leg(lb_loose_leg *leg, const lb_limb_def *limb, const lb_skeleton *skeleton);

/// Sets `ankle`. The body may move between this and solving.
void lb_measure_loose_leg(lb_loose_leg *leg, lb_rig_pose *view);

/// Turns the hip and the knee, and moves the foot without turning it.
void lb_solve_loose_leg(const lb_loose_leg *leg, lb_rig_pose *view, const lb_solver_target *target, float weight);

#endif
