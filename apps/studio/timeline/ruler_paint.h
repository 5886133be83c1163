// Drawing the ruler: the scale with the playhead and the loop region, the range's lane and the markers' lane.
#ifndef ST_TIMELINE_RULER_PAINT_H
#define ST_TIMELINE_RULER_PAINT_H

#include "timeline/frame.h"

/// The loop region lies along the top of the scale, down to here.
#define ST_LOOP_BOTTOM 7

/// The marker at `moved`, unless that is LB_NONE, is drawn at `moved_time`.
void st_paint_ruler(const st_painter *painter, const st_time_source *source, int32_t moved, double moved_time);

/// Such as "10f to 20f".
void st_format_stretch(const st_transport *transport, lb_interval stretch, char *text, size_t capacity);

#endif
