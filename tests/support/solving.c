#include "support/solving.h"

#include "author/demo/demo.h"
#include "support/check.h"

#include <stdio.h>

int offer_demo(void **state) {
    (void)state;
    lb_document *demo = lb_create_demo(NULL, NULL);
    lb_document *ramp =
        read_text("ramp.obj", "v -10 -1.9 -10\nv -10 2.1 10\nv 10 2.1 10\nv 10 -1.9 -10\nf 1 2 3 4\n", NULL);
    require(demo && ramp);
    offer_file("hero.glb", demo);
    offer_file("ramp.obj", ramp);
    lb_destroy_document(demo);
    lb_destroy_document(ramp);
    return 0;
}

const char *over_clip(const char *clip, const char *members, const char *block_format, ...) {
    static char whole[4000];
    char block[3000];
    va_list arguments;
    va_start(arguments, block_format);
    int length = vsnprintf(block, sizeof block, block_format, arguments);
    va_end(arguments);
    require(length < (int)sizeof block);
    length = snprintf(whole, sizeof whole,
                      "'model': 'hero.glb', %s 'layers': [{'name': 'Base', 'blocks': [{'name': 'Clip', 'duration': 4, "
                      "'clip': {'clip': 'hero.glb#%s', 'extrapolation': 'loop'}}]}, "
                      "{'name': 'Top', 'blocks': [{'name': 'Node', 'start': 1, 'duration': 2, %s}]}]",
                      members, clip, block);
    require(length < (int)sizeof whole);
    return whole;
}

lb_placement joint_at(lb_evaluator *evaluator, const char *joint, double time) {
    lb_joint_id id = lb_skeleton_find_joint(lb_pack_skeleton(lb_evaluator_pack(evaluator)), joint);
    require(id != LB_NONE);
    const lb_composed moment = lb_evaluate(evaluator, time);
    return lb_joint_placement(&moment, id);
}
