#include "timeline/ruler_paint.h"

#include "settings/settings.h"

#include <math.h>

#define SCALE_MIDDLE 12
#define RANGE_MIDDLE ((ST_SCALE_BOTTOM + ST_RANGE_BOTTOM) / 2.0)
#define MARKER_MIDDLE ((ST_RANGE_BOTTOM + ST_RULER_HEIGHT) / 2.0)

void st_format_stretch(const st_transport *transport, lb_interval stretch, char *text, size_t capacity) {
    char start[32], end[32];
    // Two whole timecodes do not fit the gutter.
    const bool is_brief = st_settings()->timeline.time_format == ST_TIME_SMPTE;
    (is_brief ? st_format_label : st_format_time)(transport, stretch.start, start, sizeof start);
    (is_brief ? st_format_label : st_format_time)(transport, stretch.end, end, sizeof end);
    g_snprintf(text, capacity, "%s to %s", start, end);
}

static void paint_scale(const st_painter *painter, const st_axis *axis, const st_transport *transport) {
    const st_ticks ticks = st_axis_ticks(axis, transport);
    const double head = st_axis_x(axis, transport->time);
    for (int64_t i = (int64_t)ceil(axis->span.start / ticks.seconds); (double)i * ticks.seconds <= axis->span.end;
         i++) {
        const double time = (double)i * ticks.seconds, x = floor(st_axis_x(axis, time));
        const bool is_labelled = i % ticks.per_label == 0;
        const double strength = time < 0 || time > transport->duration + 1e-6 ? 0.45 : 1;
        st_use_ink(painter, painter->inks.text, (is_labelled ? 0.5 : 0.25) * strength);
        st_paint_box(painter, x, ST_SCALE_BOTTOM - (is_labelled ? 6 : 4), x + 1, ST_SCALE_BOTTOM);
        if (is_labelled) {
            char label[32];
            st_format_label(transport, time, label, sizeof label);
            const double half = st_lay_text(painter, label, 200) / 2;
            if (x - half >= axis->left && x + half < painter->width && fabs(x - head) > 2 * half + 6) {
                st_use_ink(painter, painter->inks.text, 0.75 * strength);
                st_paint_text(painter, x - half, SCALE_MIDDLE - 1);
            }
        }
    }
}

/// A band with a grip at each end.
static void paint_band(const st_painter *painter, const st_axis *axis, lb_interval stretch, GdkRGBA ink,
                       lb_interval height, double grip_bottom) {
    const double left = floor(st_axis_x(axis, stretch.start)), right = floor(st_axis_x(axis, stretch.end)) + 1;
    st_use_ink(painter, ink, 0.4);
    st_paint_box(painter, left, height.start, right, height.end);
    st_use_ink(painter, ink, 1);
    st_paint_box(painter, left - 1, height.start, left + 2, grip_bottom);
    st_paint_box(painter, right - 2, height.start, right + 1, grip_bottom);
}

static void paint_range(const st_painter *painter, const st_axis *axis, const st_transport *transport) {
    const lb_interval range = transport->range;
    paint_band(painter, axis, range, painter->inks.accent, (lb_interval){ST_SCALE_BOTTOM + 1, ST_RANGE_BOTTOM},
               ST_RANGE_BOTTOM);
    char length[32];
    st_format_time(transport, range.end - range.start, length, sizeof length);
    const double left = fmax(st_axis_x(axis, range.start), axis->left);
    const double room = fmin(st_axis_x(axis, range.end), axis->right) - left, width = st_lay_text(painter, length, 200);
    if (width + 12 < room) {
        st_use_ink(painter, painter->inks.text, 0.9);
        st_paint_text(painter, left + (room - width) / 2, RANGE_MIDDLE);
    }
}

/// `next_x` bounds its name.
static void paint_marker(const st_painter *painter, const st_axis *axis, const st_marker *marker, double next_x) {
    const double x = floor(st_axis_x(axis, marker->time)) + 0.5, room = fmin(next_x, painter->width) - x - 17;
    if (marker->duration > 0) {
        st_use_ink(painter, painter->inks.event, 0.25);
        st_paint_box(painter, x, MARKER_MIDDLE - 7, st_axis_x(axis, marker->time + marker->duration),
                     MARKER_MIDDLE + 7);
    }
    if (x < axis->left - 8) {
        return;
    }
    if (room > 24) {
        st_lay_text(painter, marker->name, room);
        st_use_ink(painter, painter->inks.text, marker->is_chosen ? 1 : 0.75);
        st_paint_text(painter, x + 9, MARKER_MIDDLE);
    }
    st_trace_diamond(painter, x, MARKER_MIDDLE, marker->is_chosen ? 6.5 : 5);
    st_use_ink(painter, marker->is_hollow && !marker->is_chosen ? painter->inks.panel : painter->inks.event, 1);
    cairo_fill_preserve(painter->cairo);
    st_use_ink(painter, marker->is_chosen ? painter->inks.text : painter->inks.event, 1);
    cairo_set_line_width(painter->cairo, 1.5);
    cairo_stroke(painter->cairo);
}

/// Returns how many there are.
static int32_t paint_markers(const st_painter *painter, const st_axis *axis, const st_time_source *source,
                             int32_t moved, double moved_time) {
    st_marker marker, next, on_top = {0};
    double last_x = -INFINITY;
    int32_t count = 0;
    for (; source->marker(source->editor, count, &marker); count++) {
        const double x = st_axis_x(axis, marker.time);
        const bool shows = x < painter->width + 8 && st_axis_x(axis, marker.time + marker.duration) > axis->left - 8;
        if (count == moved) {
            on_top = marker;
            on_top.time = moved_time;
        } else if (shows && (x >= last_x + 3 || marker.is_chosen)) {
            const bool has_next = source->marker(source->editor, count + 1, &next);
            paint_marker(painter, axis, &marker, has_next ? st_axis_x(axis, next.time) : INFINITY);
            last_x = x;
        }
    }
    if (on_top.name) {
        char time[32];
        st_format_time(source->transport, moved_time, time, sizeof time);
        on_top.name = time;
        const double x = st_axis_x(axis, moved_time);
        st_use_ink(painter, painter->inks.panel, 1);
        st_paint_box(painter, x, ST_RANGE_BOTTOM + 1, x + 14 + st_lay_text(painter, time, 200), ST_RULER_HEIGHT - 1);
        paint_marker(painter, axis, &on_top, INFINITY);
    }
    return count;
}

static void paint_head(const st_painter *painter, const st_axis *axis, const st_transport *transport) {
    const double x = floor(st_axis_x(axis, transport->time));
    if (x < axis->left - 1 || x > painter->width) {
        return;
    }
    char label[32];
    st_format_label(transport,
                    transport->is_playing ? st_transport_on_frame(transport, transport->time) : transport->time, label,
                    sizeof label);
    const double width = st_lay_text(painter, label, 200);
    const double left = round(fmin(fmax(x + 0.5 - width / 2, axis->left + 7), painter->width - width - 7));
    cairo_arc(painter->cairo, left + 1, SCALE_MIDDLE - 1, 8, G_PI / 2, 3 * G_PI / 2);
    cairo_arc(painter->cairo, left + width - 1, SCALE_MIDDLE - 1, 8, -G_PI / 2, G_PI / 2);
    st_use_ink(painter, painter->inks.playhead, 1);
    cairo_fill(painter->cairo);
    st_paint_box(painter, x, SCALE_MIDDLE, x + 1, ST_RULER_HEIGHT);
    st_use_ink(painter, (GdkRGBA){1, 1, 1, 1}, 1);
    st_paint_text(painter, left, SCALE_MIDDLE - 1);
}

static void paint_heading(const st_painter *painter, const char *title, const char *value, double y) {
    const double taken = st_lay_text(painter, title, 100);
    st_use_ink(painter, painter->inks.text, 0.55);
    st_paint_text(painter, 8, y);
    const double width = st_lay_text(painter, value, ST_GUTTER_WIDTH - taken - 22);
    st_use_ink(painter, painter->inks.text, 0.8);
    st_paint_text(painter, ST_GUTTER_WIDTH - 8 - width, y);
}

static void paint_headings(const st_painter *painter, const st_time_source *source, int32_t marker_count) {
    const st_transport *transport = source->transport;
    char text[96], length[32], rate[G_ASCII_DTOSTR_BUF_SIZE];
    st_format_time(transport, transport->duration, length, sizeof length);
    g_snprintf(text, sizeof text, "%s at %s fps", length,
               g_ascii_formatd(rate, sizeof rate, "%.5g", transport->frame_rate));
    paint_heading(painter, "Length", text, SCALE_MIDDLE);
    st_format_stretch(transport, transport->range, text, sizeof text);
    paint_heading(painter, "Range", transport->has_range ? text : "none", RANGE_MIDDLE);
    g_snprintf(text, sizeof text, "%d", marker_count);
    paint_heading(painter, source->marker_title, marker_count > 0 ? text : "none", MARKER_MIDDLE);
}

void st_paint_ruler(const st_painter *painter, const st_time_source *source, int32_t moved, double moved_time) {
    static const double lines[] = {ST_SCALE_BOTTOM, ST_RANGE_BOTTOM, ST_RULER_HEIGHT - 1};
    const st_transport *transport = source->transport;
    const st_axis axis = st_axis_of(transport, painter->width);
    st_use_ink(painter, painter->inks.panel, 1);
    st_paint_box(painter, 0, 0, painter->width, painter->height);
    st_use_ink(painter, painter->inks.text, 0.15);
    st_paint_box(painter, axis.left - 1, 0, axis.left, painter->height);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        const bool is_last = i + 1 == G_N_ELEMENTS(lines);
        st_use_ink(painter, painter->inks.text, is_last ? 0.15 : 0.08);
        st_paint_box(painter, is_last ? 0 : axis.left, lines[i], painter->width, lines[i] + 1);
    }
    cairo_save(painter->cairo);
    cairo_rectangle(painter->cairo, axis.left, 0, painter->width - axis.left, painter->height);
    cairo_clip(painter->cairo);
    if (transport->has_loop) {
        paint_band(painter, &axis, transport->loop, painter->inks.loop, (lb_interval){0, 4}, ST_LOOP_BOTTOM);
    }
    paint_scale(painter, &axis, transport);
    if (transport->has_range) {
        paint_range(painter, &axis, transport);
    } else {
        const double width = st_lay_text(painter, "Drag here to select a range", axis.right - axis.left);
        st_use_ink(painter, painter->inks.text, 0.35);
        st_paint_text(painter, (axis.left + axis.right - width) / 2, RANGE_MIDDLE);
    }
    paint_head(painter, &axis, transport);
    const int32_t marker_count = paint_markers(painter, &axis, source, moved, moved_time);
    cairo_restore(painter->cairo);
    paint_headings(painter, source, marker_count);
}
