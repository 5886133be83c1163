// A page's clock: the playhead, the range, and the stretch of time on show. It needs no display.
#ifndef ST_TIMELINE_TRANSPORT_H
#define ST_TIMELINE_TRANSPORT_H

#include "author/edit/selection.h"
#include "base/changes.h"

/// Read the members freely, and change them through the functions, which announce it. Times are seconds.
typedef struct st_transport {
    st_changes *changes;
    double time, duration, frame_rate, speed;
    /// The range that operations act on, and the one that playing loops in.
    lb_interval range, loop;
    /// What the timeline shows from its left edge to its right.
    lb_interval span;
    /// How often playing has wrapped since the playhead was last put somewhere.
    int64_t cycles;
    bool has_range, is_playing, is_looping;
    /// Whether each cycle starts from the first one's place, and does not travel on.
    bool resets_root;
} st_transport;

void st_transport_init(st_transport *transport, st_changes *changes);

/// Keeps the playhead and the ranges inside.
void st_transport_set_length(st_transport *transport, double duration, double frame_rate);
void st_transport_seek(st_transport *transport, double time);
void st_transport_play(st_transport *transport, bool is_playing);

/// NULL clears it.
void st_transport_set_range(st_transport *transport, const lb_interval *range);
void st_transport_set_span(st_transport *transport, lb_interval span);

/// Pans so that the time shows.
void st_transport_reveal(st_transport *transport, double time);

/// In the settings' format.
void st_format_time(const st_transport *transport, double time, char *text, size_t capacity);

#endif
