// How time maps to the pixels of anything that spans the timeline's width. It needs no display.
#ifndef ST_TIMELINE_AXIS_H
#define ST_TIMELINE_AXIS_H

#include "timeline/transport.h"

/// The pixels left of the axis, for names or values, and right of it, for a scroll bar.
#define ST_GUTTER_WIDTH 220
#define ST_AXIS_MARGIN 14

typedef struct st_axis {
    lb_interval span;
    /// Where the span's ends lie.
    double left, right;
    double pixels_per_second;
} st_axis;

/// For a widget of this width.
st_axis st_axis_of(const st_transport *transport, double width);

static inline double st_axis_x(const st_axis *axis, double time) {
    return axis->left + (time - axis->span.start) * axis->pixels_per_second;
}

static inline double st_axis_time(const st_axis *axis, double x) {
    return axis->span.start + (x - axis->left) / axis->pixels_per_second;
}

/// Where the ruler has its marks: one every `seconds`, from 0, and a label on every `per_label` of them.
typedef struct st_ticks {
    double seconds;
    int32_t per_label;
} st_ticks;

st_ticks st_axis_ticks(const st_axis *axis, const st_transport *transport);

#endif
