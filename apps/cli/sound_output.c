#include "sound_output.h"

#ifdef LB_WITH_AUDIO

#include "audio/mixer.h"
#include "audio/soundtrack.h"
#include "core/quaternion.h"
#include "render/film/footage_framing.h"

static bool hear(void *user, lb_hearing *hearing, lb_error *error) {
    const lb_footage_framing *framing = user;
    lb_footage_view view = {0};
    if (!framing->footage->show(framing->footage->user, hearing->time, &view, error)) {
        return false;
    }
    double radius;
    const lb_camera camera = lb_footage_camera(framing, fmax(hearing->time, framing->start), &view, &radius);
    hearing->ear = (lb_placement){lb_camera_eye(&camera),
                                  lb_quat_multiply(lb_quat_from_axis_angle((lb_vec3){0, 1, 0}, camera.yaw),
                                                   lb_quat_from_axis_angle((lb_vec3){1, 0, 0}, -camera.pitch))};
    hearing->voices = view.shown.voices;
    hearing->voice_count = view.shown.voice_count;
    return true;
}

static bool record(const lb_footage_framing *framing, const char *path, const lb_context *context) {
    return lb_write_soundtrack(&(lb_soundtrack_def){framing->start, framing->end, hear, (void *)framing}, path,
                               context);
}

lb_sound_recorder *lb_footage_recorder(void) {
    lb_forgo_sound_devices();
    return record;
}

#else

lb_sound_recorder *lb_footage_recorder(void) {
    return NULL;
}

#endif
