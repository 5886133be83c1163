// What the pointer does on the ruler.
#include "settings/settings.h"
#include "timeline/canvas.h"
#include "timeline/ruler_paint.h"

#include <math.h>

#define MARKER_REACH 7

typedef enum spot_kind {
    NOTHING,
    SCALE,
    LOOP_EDGE,
    RANGE_EDGE,
    RANGE_BODY,
    RANGE_LANE,
    MARKER,
    MARKER_LANE
} spot_kind;

typedef struct spot {
    spot_kind kind;
    /// Where it is, and for an edge where the other is.
    double time, other_time;
    int32_t marker;
} spot;

typedef struct ruler {
    st_frame *frame;
    GtkWidget *widget;
    /// What is held, the time under the pointer at the press, and all that Escape puts back.
    spot held;
    double pressed_time;
    st_transport before;
    /// Where the held thing is now. A marker stays drawn there until the edit is done.
    double moved_time;
    int32_t moved_marker;
} ruler;

static bool find_edge(const st_axis *axis, lb_interval stretch, double x, spot *found) {
    const double start = st_axis_x(axis, stretch.start), end = st_axis_x(axis, stretch.end);
    const bool is_start = x < (start + end) / 2;
    found->time = is_start ? stretch.start : stretch.end;
    found->other_time = is_start ? stretch.end : stretch.start;
    return fabs(x - (is_start ? start : end)) <= st_settings()->interaction.handle_width / 2.0 + 1;
}

static spot find_marker(const st_time_source *source, const st_axis *axis, double x) {
    spot found = {MARKER_LANE, st_axis_time(axis, x), 0, LB_NONE};
    double reach = MARKER_REACH;
    st_marker marker;
    for (int32_t i = 0; source->marker(source->editor, i, &marker); i++) {
        const double start = st_axis_x(axis, marker.time), distance = fabs(x - start);
        const bool is_on_bar = x > start && x < st_axis_x(axis, marker.time + marker.duration);
        if (start > x + MARKER_REACH) {
            break;
        }
        // Of several in one place, the chosen one is taken.
        if (distance < reach || (distance == reach && marker.is_chosen) || (is_on_bar && reach == MARKER_REACH)) {
            found = (spot){MARKER, marker.time, 0, i};
            reach = fmin(reach, distance);
        }
    }
    return found;
}

static spot spot_at(const ruler *self, double x, double y) {
    const st_transport *transport = self->frame->transport;
    const st_axis axis = st_frame_axis(self->frame);
    const double time = st_axis_time(&axis, x);
    spot edge = {y < ST_SCALE_BOTTOM ? LOOP_EDGE : RANGE_EDGE, 0, 0, LB_NONE};
    if (x < axis.left) {
        return (spot){NOTHING, 0, 0, LB_NONE};
    }
    if (y >= ST_RANGE_BOTTOM) {
        return find_marker(&self->frame->source, &axis, x);
    }
    if (y < ST_SCALE_BOTTOM) {
        const bool is_edge = transport->has_loop && y <= ST_LOOP_BOTTOM && find_edge(&axis, transport->loop, x, &edge);
        return is_edge ? edge : (spot){SCALE, time, 0, LB_NONE};
    }
    if (transport->has_range && find_edge(&axis, transport->range, x, &edge)) {
        return edge;
    }
    const lb_interval range = transport->range;
    return transport->has_range && time > range.start && time < range.end
               ? (spot){RANGE_BODY, range.start, range.end, LB_NONE}
               : (spot){RANGE_LANE, time, 0, LB_NONE};
}

static double snapped_anywhere(const ruler *self, double time, double own, GdkModifierType modifiers) {
    const st_axis axis = st_frame_axis(self->frame);
    return modifiers & GDK_ALT_MASK ? time : st_snap(&self->frame->source, &axis, time, own);
}

static double snapped(const ruler *self, double time, double own, GdkModifierType modifiers) {
    return fmin(fmax(snapped_anywhere(self, time, own, modifiers), 0), self->frame->transport->duration);
}

static void scrub(const ruler *self, double time, GdkModifierType modifiers) {
    st_transport *transport = self->frame->transport;
    st_transport_play(transport, false);
    st_transport_seek(transport, snapped_anywhere(self, time, transport->time, modifiers));
}

static void choose_marker(const ruler *self, spot found) {
    self->frame->source.choose_marker(self->frame->source.editor, found.marker);
}

static void press(void *user, st_touch touch) {
    ruler *self = user;
    const st_axis axis = st_frame_axis(self->frame);
    self->held = spot_at(self, touch.x, touch.y);
    self->pressed_time = st_axis_time(&axis, touch.x);
    self->before = *self->frame->transport;
    if (self->held.kind == RANGE_LANE || (self->held.kind == SCALE && (touch.modifiers & GDK_SHIFT_MASK))) {
        self->held = (spot){RANGE_LANE, self->pressed_time, snapped(self, self->pressed_time, NAN, touch.modifiers), 0};
    } else if (self->held.kind == SCALE) {
        scrub(self, self->pressed_time, touch.modifiers);
    } else if (self->held.kind == MARKER && self->moved_marker != LB_NONE) {
        // The last move may yet change their order.
        self->held.kind = NOTHING;
    } else if (self->held.kind == MARKER || self->held.kind == MARKER_LANE) {
        choose_marker(self, self->held);
    }
    self->moved_time = self->held.time;
}

static void drag(void *user, st_touch touch) {
    ruler *self = user;
    st_transport *transport = self->frame->transport;
    const st_axis axis = st_frame_axis(self->frame);
    const spot held = self->held;
    const double time = held.time + st_axis_time(&axis, touch.x) - self->pressed_time;
    const double place = snapped(self, time, self->moved_time, touch.modifiers);
    self->moved_time = held.kind == MARKER || held.kind == NOTHING ? self->moved_time : place;
    if (held.kind == SCALE) {
        scrub(self, time, touch.modifiers);
    } else if (held.kind == LOOP_EDGE && place != held.other_time) {
        st_transport_set_loop(transport, &(lb_interval){held.other_time, place});
    } else if (held.kind == RANGE_EDGE || held.kind == RANGE_LANE) {
        st_transport_set_range(transport, &(lb_interval){held.other_time, place});
    } else if (held.kind == RANGE_BODY) {
        const double length = held.other_time - held.time, start = fmin(place, transport->duration - length);
        st_transport_set_range(transport, &(lb_interval){start, start + length});
    } else if (held.kind == MARKER) {
        self->moved_marker = held.marker;
        self->moved_time = snapped(self, time, held.time, touch.modifiers);
    }
}

static void marker_moved(void *user, bool is_moved) {
    (void)is_moved;
    GtkWidget *widget = g_weak_ref_get(user);
    if (widget) {
        ((ruler *)g_object_get_data(G_OBJECT(widget), "ruler"))->moved_marker = LB_NONE;
        gtk_widget_queue_draw(widget);
        g_object_unref(widget);
    }
    g_weak_ref_clear(user);
    g_free(user);
}

static void release_marker(ruler *self, st_release how) {
    const st_time_source *source = &self->frame->source;
    if (how == ST_DROPPED && self->moved_time != self->held.time) {
        GWeakRef *widget = g_new(GWeakRef, 1);
        g_weak_ref_init(widget, self->widget);
        source->move_marker(source->editor, self->held.marker, self->moved_time, marker_moved, widget);
    } else {
        self->moved_marker = LB_NONE;
    }
    if (how != ST_CANCELLED) {
        st_transport_seek(source->transport, self->moved_time);
    }
}

static void release(void *user, st_release how) {
    ruler *self = user;
    st_transport *transport = self->frame->transport;
    const spot_kind kind = self->held.kind;
    if (kind == MARKER) {
        release_marker(self, how);
    } else if (how == ST_CANCELLED) {
        st_transport_seek(transport, self->before.time);
        st_transport_set_range(transport, self->before.has_range ? &self->before.range : NULL);
        st_transport_set_loop(transport, self->before.has_loop ? &self->before.loop : NULL);
    } else if (kind == RANGE_LANE && (how == ST_CLICKED || transport->range.start == transport->range.end)) {
        st_transport_set_range(transport, NULL);
    } else if (kind == SCALE) {
        st_transport_reveal(transport, transport->time);
    } else if (kind == RANGE_LANE || kind == RANGE_EDGE || kind == RANGE_BODY) {
        st_favour_range(self->frame);
    }
}

static void double_click(void *user, st_touch touch) {
    const ruler *self = user;
    st_transport *transport = self->frame->transport;
    const spot found = spot_at(self, touch.x, touch.y);
    if (found.kind == MARKER_LANE) {
        scrub(self, found.time, touch.modifiers);
        st_run_action(self->frame->source.add_marker_action);
    } else if (found.kind == RANGE_LANE) {
        st_transport_set_range(transport, &(lb_interval){0, transport->duration});
        st_favour_range(self->frame);
    } else if (found.kind == RANGE_BODY) {
        st_transport_fit(transport, transport->range);
    }
}

static void open_menu(void *user, st_touch touch) {
    const ruler *self = user;
    const st_time_source *source = &self->frame->source;
    const spot found = spot_at(self, touch.x, touch.y);
    if (found.kind == MARKER) {
        choose_marker(self, found);
    } else if (found.kind == MARKER_LANE) {
        scrub(self, found.time, touch.modifiers);
    }
    st_popup_actions(self->widget, touch.x, touch.y, found.kind == MARKER ? source->marker_menu : source->ruler_menu);
}

static bool describe(void *user, double x, double y, char *text, size_t capacity) {
    const ruler *self = user;
    const st_time_source *source = &self->frame->source;
    const spot found = spot_at(self, x, y);
    const bool is_lane = found.kind == SCALE || found.kind == RANGE_LANE || found.kind == MARKER_LANE;
    const char *end = found.time <= found.other_time ? "start" : "end";
    char time[80];
    st_marker marker;
    st_format_time(source->transport, is_lane ? st_transport_on_frame(source->transport, found.time) : found.time, time,
                   sizeof time);
    if (found.kind == SCALE) {
        g_snprintf(text, capacity, "Ruler at %s", time);
    } else if (found.kind == RANGE_LANE) {
        g_snprintf(text, capacity, "Range lane at %s", time);
    } else if (found.kind == MARKER_LANE) {
        g_snprintf(text, capacity, "%s lane at %s", source->marker_title, time);
    } else if (found.kind == LOOP_EDGE || found.kind == RANGE_EDGE) {
        g_snprintf(text, capacity, "%s %s at %s", found.kind == LOOP_EDGE ? "Loop" : "Range", end, time);
    } else if (found.kind == RANGE_BODY) {
        st_format_stretch(source->transport, source->transport->range, time, sizeof time);
        g_snprintf(text, capacity, "Range from %s", time);
    } else if (found.kind == MARKER && source->marker(source->editor, found.marker, &marker)) {
        g_snprintf(text, capacity, "%s %s at %s", marker.kind, marker.name, time);
    }
    return found.kind != NOTHING;
}

static const char *cursor(void *user, double x, double y) {
    static const char *const shapes[MARKER_LANE + 1] = {[LOOP_EDGE] = "ew-resize",
                                                        [RANGE_EDGE] = "ew-resize",
                                                        [RANGE_BODY] = "grab",
                                                        [RANGE_LANE] = "text",
                                                        [MARKER] = "grab"};
    return shapes[spot_at(user, x, y).kind];
}

static void paint(void *user, const st_painter *painter) {
    const ruler *self = user;
    st_paint_ruler(painter, &self->frame->source, self->moved_marker, self->moved_time);
}

GtkWidget *st_ruler_new(st_frame *frame) {
    ruler *self = g_new(ruler, 1);
    *self = (ruler){.frame = frame, .moved_marker = LB_NONE};
    self->widget = st_canvas_new(&(st_canvas_def){
        .name = "Ruler",
        .user = self,
        .changes = frame->transport->changes,
        .redraw_on = ST_DOCUMENT_CHANGED | ST_TIME_CHANGED | ST_TRANSPORT_CHANGED | ST_RANGE_CHANGED | ST_SPAN_CHANGED |
                     ST_EVENT_CHOSEN,
        .paint = paint,
        .describe = describe,
        .cursor = cursor,
        .press = press,
        .drag = drag,
        .release = release,
        .double_click = double_click,
        .menu = open_menu,
        .destroy = g_free,
    });
    g_object_set_data(G_OBJECT(self->widget), "ruler", self);
    gtk_widget_set_size_request(self->widget, ST_GUTTER_WIDTH + 100, ST_RULER_HEIGHT);
    return self->widget;
}
