#include "timeline/transport.h"

#include "author/limits.h"

#include <math.h>

/// The share of a fitted stretch that shows on each side of it.
#define FIT_MARGIN 0.02
/// A time within this many frames of one is on it.
#define FRAME_SLACK 0.02

static double inside(const st_transport *transport, double time) {
    return fmin(fmax(time, 0), transport->duration);
}

static double reach(const st_transport *transport) {
    return fmax(transport->duration, transport->time);
}

double st_transport_shown_time(const st_transport *transport) {
    return inside(transport, transport->time);
}

static lb_interval ordered_inside(const st_transport *transport, lb_interval stretch) {
    return (lb_interval){inside(transport, fmin(stretch.start, stretch.end)),
                         inside(transport, fmax(stretch.start, stretch.end))};
}

void st_transport_init(st_transport *transport, st_changes *changes) {
    *transport = (st_transport){
        .changes = changes, .frame_rate = 30, .speed = 1, .span = {0, 1}, .is_looping = true, .resets_root = true};
}

void st_transport_try_length(st_transport *transport, double duration, double frame_rate) {
    if (duration == transport->duration && frame_rate == transport->frame_rate) {
        return;
    }
    const bool was_empty = transport->duration == 0, shrinks = duration < transport->duration;
    transport->duration = duration;
    transport->frame_rate = frame_rate;
    transport->loop = transport->has_loop ? transport->loop : (lb_interval){0, duration};
    st_transport_seek(transport, shrinks ? inside(transport, transport->time) : transport->time);
    if (was_empty) {
        st_transport_fit(transport, (lb_interval){0, duration});
    }
    st_announce(transport->changes, ST_TRANSPORT_CHANGED);
}

void st_transport_set_length(st_transport *transport, double duration, double frame_rate) {
    st_transport_try_length(transport, duration, frame_rate);
    const lb_interval range = transport->range, loop = transport->loop;
    if (range.end > duration) {
        st_transport_set_range(transport, range.start < duration ? &range : NULL);
    }
    if (loop.end > duration) {
        st_transport_set_loop(transport, &loop);
    }
    if (transport->span.start >= reach(transport)) {
        st_transport_fit(transport, (lb_interval){0, duration});
    }
}

void st_transport_seek(st_transport *transport, double time) {
    time = fmin(fmax(time, 0), fmax(transport->duration, LB_MAX_CLIP_SECONDS));
    if (time != transport->time || transport->cycles != 0) {
        transport->time = time;
        transport->cycles = 0;
        st_announce(transport->changes, ST_TIME_CHANGED);
    }
}

void st_transport_step(st_transport *transport, int32_t frames) {
    st_transport_play(transport, false);
    const double now = transport->time * transport->frame_rate;
    const double from = frames > 0 ? floor(now + FRAME_SLACK) : ceil(now - FRAME_SLACK);
    st_transport_seek(transport, (from + frames) / transport->frame_rate);
    st_transport_reveal(transport, transport->time);
}

void st_transport_play(st_transport *transport, bool is_playing) {
    if (is_playing == transport->is_playing) {
        return;
    }
    transport->is_playing = is_playing;
    if (is_playing && (transport->time < transport->loop.start ||
                       transport->time >= transport->loop.end - FRAME_SLACK / transport->frame_rate)) {
        st_transport_seek(transport, transport->loop.start);
    } else if (!is_playing && transport->time < transport->loop.end) {
        transport->time = inside(transport, st_transport_on_frame(transport, transport->time));
        st_announce(transport->changes, ST_TIME_CHANGED);
    }
    st_announce(transport->changes, ST_TRANSPORT_CHANGED);
}

void st_transport_advance(st_transport *transport, double seconds) {
    if (!transport->is_playing) {
        return;
    }
    const lb_interval loop = ordered_inside(transport, transport->loop);
    const double length = loop.end - loop.start;
    double time = fmin(fmax(transport->time, loop.start), loop.end) + seconds * transport->speed;
    if (time >= loop.end && transport->is_looping && length > 0) {
        const double wraps = floor((time - loop.start) / length);
        transport->cycles += (int64_t)wraps;
        time = fmax(time - wraps * length, loop.start);
    } else if (time >= loop.end) {
        time = loop.end;
        transport->is_playing = false;
        st_announce(transport->changes, ST_TRANSPORT_CHANGED);
    }
    transport->time = time;
    st_announce(transport->changes, ST_TIME_CHANGED);
}

void st_transport_set_speed(st_transport *transport, double speed) {
    transport->speed = speed;
    st_announce(transport->changes, ST_TRANSPORT_CHANGED);
}

void st_transport_set_looping(st_transport *transport, bool is_looping, bool resets_root) {
    transport->is_looping = is_looping;
    transport->resets_root = resets_root;
    st_announce(transport->changes, ST_TRANSPORT_CHANGED);
}

void st_transport_set_range(st_transport *transport, const lb_interval *range) {
    transport->has_range = range != NULL;
    transport->range = range ? ordered_inside(transport, *range) : (lb_interval){0, 0};
    st_announce(transport->changes, ST_RANGE_CHANGED);
}

void st_transport_set_loop(st_transport *transport, const lb_interval *loop) {
    const lb_interval region = loop ? ordered_inside(transport, *loop) : (lb_interval){0, 0};
    transport->has_loop = region.end > region.start;
    transport->loop = transport->has_loop ? region : (lb_interval){0, transport->duration};
    st_announce(transport->changes, ST_TRANSPORT_CHANGED);
}

static double allowed_length(const st_transport *transport, double length) {
    return fmin(fmax(length, 2 / transport->frame_rate), fmax(4 * reach(transport), 10));
}

void st_transport_set_span(st_transport *transport, lb_interval span) {
    const double asked = span.end - span.start, length = allowed_length(transport, asked);
    const double centred = span.start + (asked - length) / 2;
    const double start = fmin(fmax(centred, -0.75 * length), reach(transport) - 0.25 * length);
    if (start != transport->span.start || start + length != transport->span.end) {
        transport->span = (lb_interval){start, start + length};
        st_announce(transport->changes, ST_SPAN_CHANGED);
    }
}

void st_transport_fit(st_transport *transport, lb_interval stretch) {
    const double length = stretch.end - stretch.start;
    const double margin = length > 0 ? length * FIT_MARGIN : 5 / transport->frame_rate;
    st_transport_set_span(transport, (lb_interval){stretch.start - margin, stretch.end + margin});
}

void st_transport_zoom(st_transport *transport, double factor, double around) {
    const double before = transport->span.end - transport->span.start;
    const double after = allowed_length(transport, before / factor);
    const double start = around - (around - transport->span.start) * after / before;
    st_transport_set_span(transport, (lb_interval){start, start + after});
}

void st_transport_pan(st_transport *transport, double seconds) {
    st_transport_set_span(transport, (lb_interval){transport->span.start + seconds, transport->span.end + seconds});
}

void st_transport_reveal(st_transport *transport, double time) {
    const double margin = (transport->span.end - transport->span.start) / 10;
    if (time < transport->span.start) {
        st_transport_pan(transport, time - margin - transport->span.start);
    } else if (time > transport->span.end) {
        st_transport_pan(transport, time + margin - transport->span.end);
    }
}

double st_transport_on_frame(const st_transport *transport, double time) {
    return round(time * transport->frame_rate) / transport->frame_rate;
}
