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
    /// Without a loop region, `loop` is the whole length.
    bool has_range, has_loop, is_playing, is_looping;
    /// Whether each cycle starts from the first one's place, and does not travel on.
    bool resets_root;
} st_transport;

void st_transport_init(st_transport *transport, st_changes *changes);

/// Keeps the ranges inside, and the playhead too if the length shrinks.
void st_transport_set_length(st_transport *transport, double duration, double frame_rate);

/// The same for a length that is only on trial: the range and the loop region are not cut to it.
void st_transport_try_length(st_transport *transport, double duration, double frame_rate);

/// The playhead may pass the end, so that a later time can be keyed.
void st_transport_seek(st_transport *transport, double time);

/// The time whose pose shows: the playhead's, or the end once it has passed that.
double st_transport_shown_time(const st_transport *transport);

/// Stops, and moves by whole frames. A playhead between two frames goes to the next in that direction first.
void st_transport_step(st_transport *transport, int32_t frames);

/// Playing from the end starts again. Pausing goes to the nearest frame, so that what is keyed next lies on one.
void st_transport_play(st_transport *transport, bool is_playing);

/// Lets this much real time pass, if it is playing.
void st_transport_advance(st_transport *transport, double seconds);
void st_transport_set_speed(st_transport *transport, double speed);
void st_transport_set_looping(st_transport *transport, bool is_looping, bool resets_root);

/// NULL clears them. The ends may come in either order.
void st_transport_set_range(st_transport *transport, const lb_interval *range);
void st_transport_set_loop(st_transport *transport, const lb_interval *loop);

/// The span is kept near the clip, and neither too short nor too long to be of use.
void st_transport_set_span(st_transport *transport, lb_interval span);

/// Shows this stretch, with a margin.
void st_transport_fit(st_transport *transport, lb_interval stretch);

/// A factor above 1 zooms in. The time `around` stays where it is.
void st_transport_zoom(st_transport *transport, double factor, double around);
void st_transport_pan(st_transport *transport, double seconds);

/// Pans so that the time shows.
void st_transport_reveal(st_transport *transport, double time);

/// The time of the nearest frame.
double st_transport_on_frame(const st_transport *transport, double time);

/// In the settings' format.
void st_format_time(const st_transport *transport, double time, char *text, size_t capacity);

/// The same more briefly, for a ruler's label.
void st_format_label(const st_transport *transport, double time, char *text, size_t capacity);

/// Reads "12f", "0.4s" or a timecode. A bare number is seconds where those are shown, and otherwise frames.
bool st_parse_time(const st_transport *transport, const char *text, double *time);

#endif
