// A clip for the tools to mend: for 2 s at 30 Hz the hips move along X at 1 m/s, but for one frame that is 30 cm off.
#ifndef LB_TESTS_STUDIO_SPIKED_CLIP_H
#define LB_TESTS_STUDIO_SPIKED_CLIP_H

#include "support/check.h"
#include "support/made_parts.h"

#define SPIKE_FRAME 20
#define SPIKE_HEIGHT 0.3

static inline const lb_document *spiked_document(void) {
    lb_error error;
    lb_model *model = made_model(lasting_arena(), (const char *[]){"Hips", "Head"}, (int32_t[]){LB_NONE, 0}, 2, &error);
    require_success(model, &error);
    model->nodes[0].is_bone = model->nodes[1].is_bone = true;
    model->nodes[1].rest.translation.y = 1.7f;
    require_success(lb_model_finish(model, &error), &error);
    lb_key keys[61];
    for (int frame = 0; frame <= 60; frame++) {
        keys[frame] = plain_key(frame / 30.0, frame / 30.0 + (frame == SPIKE_FRAME) * SPIKE_HEIGHT, LB_SEGMENT_LINEAR);
    }
    return made_document(model, "Hips", LB_TRANSLATION, made_curve(keys, 61, LB_EXTRAPOLATE_HOLD), 2);
}

/// How far the hips are from their even course.
static inline double off_course(const lb_document *document, int frame) {
    return lb_curve_evaluate(document->clips[0]->tracks[0].curves[0], frame / 30.0) - frame / 30.0;
}

#endif
