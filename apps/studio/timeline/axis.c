#include "timeline/axis.h"

#include "settings/settings.h"

#include <math.h>

#define LABEL_PIXELS 70
#define MARK_PIXELS 8

st_axis st_axis_of(const st_transport *transport, double width) {
    const double right = fmax(width - ST_AXIS_MARGIN, ST_GUTTER_WIDTH + 1);
    const lb_interval span = transport->span;
    return (st_axis){span, ST_GUTTER_WIDTH, right, (right - ST_GUTTER_WIDTH) / (span.end - span.start)};
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
static double round_step(double least) {
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/// The least number of frames that is at least `least`, and divides a second or counts round seconds or minutes.
static double timecode_step(double least, double rate) {
    static const double seconds[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800};
    for (int32_t frames = (int32_t)fmin(ceil(least), rate); frames < rate; frames++) {
        if (fmod(rate, frames) == 0) {
            return frames;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++) {
        if (seconds[i] * rate >= least) {
            return seconds[i] * rate;
        }
    }
    return 3600 * rate * round_step(fmax(least / (3600 * rate), 1));
}

st_ticks st_axis_ticks(const st_axis *axis, const st_transport *transport) {
    const st_time_format format = st_settings()->timeline.time_format;
    // Marks fall on whole frames, or whole milliseconds.
    const double rate = format == ST_TIME_SECONDS ? 1000 : transport->frame_rate;
    const double pixels = axis->pixels_per_second / rate;
    const double units = format == ST_TIME_SMPTE
                             ? timecode_step(fmax(1.3 * LABEL_PIXELS / pixels, 1), fmax(round(rate), 1))
                             : round_step(fmax(LABEL_PIXELS / pixels, 1));
    int32_t parts = 10;
    while (parts > 1 && (parts == 8 || fmod(units, parts) != 0 || units / parts * pixels < MARK_PIXELS)) {
        parts--;
    }
    return (st_ticks){units / parts / rate, parts};
}
