// The whole length as a waveform, with a window on what the timeline shows. The window pans, and its edges zoom.
#include "settings/settings.h"
#include "timeline/canvas.h"
#include "timeline/frame.h"

#include <math.h>

#define INSET 3
#define BAR_PITCH 3

typedef struct overview {
    st_frame *frame;
    /// Which ends of the span move with the pointer.
    bool moves_start, moves_end;
    double pressed_x;
    lb_interval before, held;
} overview;

static st_axis whole_axis(const st_frame *frame) {
    const double right = fmax(gtk_widget_get_width(frame->overview) - INSET, INSET + 1);
    const double length = fmax(frame->transport->duration, 1 / frame->transport->frame_rate);
    return (st_axis){{0, length}, INSET, right, (right - INSET) / length};
}

/// The pixels of the window, which is never too narrow to take hold of.
static lb_interval window_of(const st_frame *frame) {
    const st_axis axis = whole_axis(frame);
    const double left = fmax(st_axis_x(&axis, frame->transport->span.start), 0);
    const double right = fmin(st_axis_x(&axis, frame->transport->span.end), axis.right + INSET);
    const double lack = fmax(6 - (right - left), 0) / 2;
    return (lb_interval){round(left - lack), round(right + lack)};
}

static void paint_waveform(const st_painter *painter, const st_axis *axis, const GArray *levels) {
    const bool has_bars = st_settings()->timeline.waveform == ST_WAVEFORM_ENERGY_BARS;
    const int pitch = has_bars ? BAR_PITCH : 1, count = (int)(axis->right - axis->left) / pitch;
    const double middle = painter->height / 2, reach = middle - 4;
    for (int i = 0; i < count; i++) {
        const guint first = (guint)i * levels->len / (guint)count, last = (guint)(i + 1) * levels->len / (guint)count;
        float low = 1, high = 0;
        // A line takes in the next column's first level, so that it has no gaps.
        for (guint k = first; k < levels->len && k < MAX(last + !has_bars, first + 1); k++) {
            low = fminf(low, g_array_index(levels, float, k));
            high = fmaxf(high, g_array_index(levels, float, k));
        }
        const double top = round(has_bars ? middle - high * reach : middle + reach - 2 * reach * high);
        const double bottom = round(has_bars ? middle + high * reach : middle + reach - 2 * reach * low);
        cairo_rectangle(painter->cairo, axis->left + i * pitch, top, has_bars ? pitch - 1 : 1, bottom - top + 1);
    }
    st_use_ink(painter, painter->inks.key, 0.75);
    cairo_fill(painter->cairo);
}

static void paint(void *user, const st_painter *painter) {
    const st_frame *frame = ((overview *)user)->frame;
    const st_transport *transport = frame->transport;
    const st_axis axis = whole_axis(frame);
    const lb_interval window = window_of(frame);
    const double height = painter->height, head = floor(st_axis_x(&axis, transport->time));
    st_use_ink(painter, painter->inks.background, 1);
    st_paint_box(painter, 0, 0, painter->width, height);
    if (transport->has_range) {
        st_use_ink(painter, painter->inks.accent, 0.25);
        st_paint_box(painter, st_axis_x(&axis, transport->range.start), 0, st_axis_x(&axis, transport->range.end) + 1,
                     height);
    }
    if (frame->levels->len > 0) {
        paint_waveform(painter, &axis, frame->levels);
    }
    st_use_ink(painter, painter->inks.panel, 0.6);
    st_paint_box(painter, 0, 0, window.start, height);
    st_paint_box(painter, window.end, 0, painter->width, height);
    st_use_ink(painter, painter->inks.text, 0.3);
    st_paint_box(painter, window.start, 0, window.start + 2, height);
    st_paint_box(painter, window.end - 2, 0, window.end, height);
    st_paint_box(painter, window.start + 2, 0, window.end - 2, 1);
    st_paint_box(painter, window.start + 2, height - 1, window.end - 2, height);
    st_use_ink(painter, painter->inks.playhead, 1);
    st_paint_box(painter, head, 0, head + 1, height);
}

/// -1 for the window's left edge, 1 for its right, and 0 for neither.
static int edge_at(const st_frame *frame, double x) {
    const lb_interval window = window_of(frame);
    const double reach = fmin(st_settings()->interaction.handle_width / 2.0 + 1, (window.end - window.start) / 4);
    return fabs(x - window.start) <= reach ? -1 : fabs(x - window.end) <= reach ? 1 : 0;
}

static void press(void *user, st_touch touch) {
    overview *self = user;
    st_transport *transport = self->frame->transport;
    const st_axis axis = whole_axis(self->frame);
    const lb_interval window = window_of(self->frame);
    const int edge = edge_at(self->frame, touch.x);
    self->before = transport->span;
    if (edge == 0 && (touch.x < window.start || touch.x > window.end)) {
        st_transport_pan(transport, st_axis_time(&axis, touch.x) - (transport->span.start + transport->span.end) / 2);
    }
    self->moves_start = edge <= 0;
    self->moves_end = edge >= 0;
    self->pressed_x = touch.x;
    self->held = transport->span;
}

static void drag(void *user, st_touch touch) {
    const overview *self = user;
    const st_axis axis = whole_axis(self->frame);
    const double shift = (touch.x - self->pressed_x) / axis.pixels_per_second, least = 8 / axis.pixels_per_second;
    lb_interval span = self->held;
    if (self->moves_start && self->moves_end) {
        span = (lb_interval){span.start + shift, span.end + shift};
    } else if (self->moves_start) {
        span.start = fmin(st_axis_time(&axis, touch.x), span.end - least);
    } else {
        span.end = fmax(st_axis_time(&axis, touch.x), span.start + least);
    }
    st_transport_set_span(self->frame->transport, span);
}

static void release(void *user, st_release how) {
    const overview *self = user;
    if (how == ST_CANCELLED) {
        st_transport_set_span(self->frame->transport, self->before);
    }
}

static void fit_all(void *user, st_touch touch) {
    (void)touch;
    st_frame_fit(((overview *)user)->frame, true);
}

static const char *cursor(void *user, double x, double y) {
    (void)y;
    return edge_at(((overview *)user)->frame, x) != 0 ? "ew-resize" : "grab";
}

static bool describe(void *user, double x, double y, char *text, size_t capacity) {
    (void)y;
    const bool is_edge = edge_at(((overview *)user)->frame, x) != 0;
    g_strlcpy(text, is_edge ? "Edge of the view: drag to zoom" : "Overview: drag to pan, or double-click to fit all",
              capacity);
    return true;
}

GtkWidget *st_overview_new(st_frame *frame) {
    overview *self = g_new0(overview, 1);
    self->frame = frame;
    GtkWidget *widget = st_canvas_new(&(st_canvas_def){
        .name = "Overview",
        .user = self,
        .changes = frame->transport->changes,
        .redraw_on = ST_TIME_CHANGED | ST_TRANSPORT_CHANGED | ST_RANGE_CHANGED | ST_SPAN_CHANGED,
        .paint = paint,
        .describe = describe,
        .cursor = cursor,
        .press = press,
        .drag = drag,
        .release = release,
        .double_click = fit_all,
        .destroy = g_free,
    });
    gtk_widget_set_size_request(widget, 40, 24);
    gtk_widget_set_hexpand(widget, TRUE);
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    gtk_widget_set_margin_start(widget, 6);
    gtk_widget_set_margin_end(widget, 6);
    return widget;
}
