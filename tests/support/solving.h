// Compositions of the demo character, for the nodes that solve. All of it lives until the program ends.
#ifndef LB_TESTS_SUPPORT_SOLVING_H
#define LB_TESTS_SUPPORT_SOLVING_H

#include "author/composition/solving/frames.h"
#include "support/composing.h"

/// A group's set-up. It offers "hero.glb", and "ramp.obj", which is the plane y = 0.1 + 0.2 z, 20 m across.
int offer_demo(void **state);

/// The members of a composition in which a clip of the demo plays for 4 s, under a block "Node" from 1 s to 3 s.
/// `members` are the composition's own, each with a comma after it. Valid until the next call.
const char *over_clip(const char *clip, const char *members, const char *block_format, ...) LB_PRINTF(3, 4);

/// A joint's place and rotation in the world.
lb_placement joint_at(lb_evaluator *evaluator, const char *joint, double time);

#endif
