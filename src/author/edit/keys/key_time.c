#include "author/edit/keys/key_time.h"

#include "author/limits.h"

bool lb_time_to_key(lb_edit *edit, lb_moment at, double *seconds) {
    lb_error outside;
    if (lb_time_in_clip(edit->source, at, "--at", seconds, &outside)) {
        return true;
    }
    double time = lb_moment_seconds(at, edit->source->frame_rate);
    if (time < 0 || time > LB_MAX_CLIP_SECONDS) {
        return lb_time_in_clip(edit->source, at, "--at", seconds, edit->error);
    }
    *seconds = edit->clip->duration = time;
    lb_note(edit->context, LB_NOTE_INFO, "the clip now ends with the new key, at %.6g s", time);
    return true;
}
