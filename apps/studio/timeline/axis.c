#include "timeline/axis.h"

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

st_ticks st_axis_ticks(const st_axis *axis, const st_transport *transport) {
    const double rate = transport->frame_rate, pixels = axis->pixels_per_second / rate;
    const double frames = round_step(fmax(LABEL_PIXELS / pixels, 1));
    int32_t parts = 10;
    while (parts > 1 && (fmod(frames, parts) != 0 || frames / parts * pixels < MARK_PIXELS)) {
        parts--;
    }
    return (st_ticks){frames / parts / rate, parts};
}
