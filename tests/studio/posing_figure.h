// A figure to pose, as a BVH file of five still frames at 10 Hz. It lies in the plane Z = 0, but for its knees.
// The left shoulder is at (0.2, 1.4), the elbow at (0.5, 1.4), the hand at (0.5, 1.1), and the ankle at (0.1, 0.1).
#ifndef LB_TESTS_STUDIO_POSING_FIGURE_H
#define LB_TESTS_STUDIO_POSING_FIGURE_H

#include "author/poser.h"
#include "support/check.h"
#include "support/made_parts.h"

// clang-format off
#define JOINT(name, offset, inside) "JOINT " name "\n{\nOFFSET " offset "\nCHANNELS 3 Zrotation Xrotation Yrotation\n" inside "}\n"
#define TIP(offset) "End Site\n{\nOFFSET " offset "\n}\n"
#define ARM(side, sign) JOINT(side "Arm", sign "0.2 0 0", JOINT(side "ForeArm", sign "0.3 0 0", JOINT(side "Hand", "0 -0.3 0", TIP("0 -0.1 0"))))
#define LEG(side, sign) JOINT(side "UpLeg", sign "0.1 0 0", JOINT(side "Leg", "0 -0.45 0.05", JOINT(side "Foot", "0 -0.45 -0.05", TIP("0 -0.1 0.1"))))
#define FOUR_STILL " 0 0 0 0 0 0 0 0 0 0 0 0"
#define FRAME "0 1 0 0 0 0" FOUR_STILL FOUR_STILL FOUR_STILL FOUR_STILL "\n"

static const char posing_figure[] =
    "HIERARCHY\nROOT Hips\n{\nOFFSET 0 1 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
    JOINT("Spine", "0 0.2 0", JOINT("Chest", "0 0.2 0",
        JOINT("Neck", "0 0.1 0", JOINT("Head", "0 0.1 0", TIP("0 0.15 0"))) ARM("Left", "") ARM("Right", "-")))
    LEG("Left", "") LEG("Right", "-")
    "}\nMOTION\nFrames: 5\nFrame Time: 0.1\n" FRAME FRAME FRAME FRAME FRAME;
// clang-format on

/// Where the first clip has a joint.
static inline lb_vec3 place_in(const lb_document *document, const char *name, double time) {
    lb_error error = {0};
    lb_poser *poser = lb_poser_create(document->model, document->clips[0], NULL, lasting_arena(), &error);
    const int32_t node = lb_model_find_node(document->model, name);
    require(poser && node != LB_NONE);
    lb_poser_evaluate(poser, time);
    return lb_matrix_column(&poser->worlds[node], 3);
}

#endif
