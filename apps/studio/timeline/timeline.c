#include "settings/settings.h"
#include "timeline/frame.h"
#include "widgets/pieces.h"

static GSList *frames;

st_frame *st_frame_of(const void *editor) {
    for (GSList *item = frames; item; item = item->next) {
        if (((st_frame *)item->data)->source.editor == editor) {
            return item->data;
        }
    }
    return NULL;
}

static st_frame *frame_in(GtkWidget *timeline) {
    return g_object_get_data(G_OBJECT(timeline), "frame");
}

static void forget_frame(st_frame *frame) {
    frames = g_slist_remove(frames, frame);
}

static void free_frame(gpointer data) {
    st_frame *frame = data;
    g_array_unref(frame->panes);
    g_array_unref(frame->levels);
    g_free(frame);
}

st_axis st_frame_axis(const st_frame *frame) {
    return st_axis_of(frame->transport, gtk_widget_get_width(frame->body));
}

const st_pane *st_frame_pane(const st_frame *frame) {
    for (guint i = 0; i < frame->panes->len; i++) {
        const st_pane *pane = &g_array_index(frame->panes, st_pane, i);
        if (pane->widget == gtk_stack_get_visible_child(GTK_STACK(frame->stack))) {
            return pane;
        }
    }
    return NULL;
}

void st_frame_fit(st_frame *frame, bool is_all) {
    st_transport *transport = frame->transport;
    lb_interval stretch = {0, transport->duration};
    if (!is_all && !frame->source.chosen_stretch(frame->source.editor, &stretch) && transport->has_range) {
        stretch = transport->range;
    }
    st_transport_fit(transport, stretch);
    const st_pane *pane = st_frame_pane(frame);
    if (pane && pane->fit) {
        pane->fit(pane->widget, is_all);
    }
}

void st_favour_range(const st_frame *frame) {
    for (const char *const *name = frame->source.range_actions; *name; name++) {
        st_favour_action(*name);
    }
}

static void take_opening_zoom(st_frame *frame) {
    if (!frame->is_opening || gtk_widget_get_width(frame->body) == 0) {
        return;
    }
    const st_axis axis = st_frame_axis(frame);
    const double zoom = st_settings()->timeline.default_zoom;
    frame->is_opening = false;
    st_transport_set_span(frame->transport, (lb_interval){-16 / zoom, (axis.right - axis.left - 16) / zoom});
}

void st_timeline_open(GtkWidget *timeline) {
    st_frame *frame = frame_in(timeline);
    st_transport_fit(frame->transport, (lb_interval){0, frame->transport->duration});
    frame->is_opening = !st_settings()->timeline.fit_on_opening;
    take_opening_zoom(frame);
}

void st_timeline_set_waveform(GtkWidget *timeline, const float *levels, int32_t count) {
    st_frame *frame = frame_in(timeline);
    g_array_set_size(frame->levels, 0);
    g_array_append_vals(frame->levels, levels, (guint)count);
    gtk_widget_queue_draw(frame->overview);
}

static void focus_pane(st_frame *frame) {
    const st_pane *pane = st_frame_pane(frame);
    if (pane && !(gtk_widget_get_state_flags(pane->widget) & GTK_STATE_FLAG_FOCUS_WITHIN)) {
        gtk_widget_grab_focus(pane->widget);
    }
}

static GtkWidget *create_body(st_frame *frame) {
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *ruler = st_ruler_new(frame);
    gtk_widget_set_vexpand(frame->stack, TRUE);
    gtk_box_append(GTK_BOX(column), ruler);
    gtk_box_append(GTK_BOX(column), frame->stack);
    gtk_overlay_set_child(GTK_OVERLAY(frame->body), column);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame->body), st_playhead_new(frame));
    g_signal_connect_swapped(ruler, "resize", G_CALLBACK(take_opening_zoom), frame);

    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(focus_pane), frame);
    gtk_widget_add_controller(frame->stack, GTK_EVENT_CONTROLLER(click));
    return frame->body;
}

GtkWidget *st_timeline_new(const st_time_source *source) {
    static const char *const claimed[] = {"timeline.fit", "timeline.fit-all", NULL};
    st_frame *frame = g_new(st_frame, 1);
    *frame = (st_frame){.source = *source,
                        .transport = source->transport,
                        .widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
                        .body = gtk_overlay_new(),
                        .stack = gtk_stack_new(),
                        .panes = g_array_new(FALSE, FALSE, sizeof(st_pane)),
                        .levels = g_array_new(FALSE, FALSE, sizeof(float))};
    frames = g_slist_prepend(frames, frame);
    g_object_set_data_full(G_OBJECT(frame->widget), "frame", frame, free_frame);
    g_signal_connect_swapped(frame->widget, "destroy", G_CALLBACK(forget_frame), frame);
    gtk_box_append(GTK_BOX(frame->widget), st_transport_bar_new(frame));
    gtk_box_append(GTK_BOX(frame->widget), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(GTK_BOX(frame->widget), create_body(frame));
    st_add_navigation(frame);
    st_add_playback(frame);
    st_claim_keys(frame->widget, claimed);
    return frame->widget;
}

void st_timeline_add_pane(GtkWidget *timeline, const st_pane *pane) {
    st_frame *frame = frame_in(timeline);
    g_array_append_val(frame->panes, *pane);
    gtk_widget_set_focusable(pane->widget, TRUE);
    gtk_stack_add_named(GTK_STACK(frame->stack), pane->widget, pane->name);

    GtkWidget *button = st_named(gtk_toggle_button_new_with_label(pane->title), pane->title, pane->help);
    GtkWidget *first = gtk_widget_get_first_child(frame->switcher);
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(button), first ? GTK_TOGGLE_BUTTON(first) : NULL);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), !first);
    gtk_box_append(GTK_BOX(frame->switcher), button);
    g_object_set_data(G_OBJECT(frame->switcher), pane->name, button);
    g_object_bind_property(button, "active", pane->widget, "visible", G_BINDING_SYNC_CREATE);
    if (pane->tools) {
        gtk_box_append(GTK_BOX(frame->tools), pane->tools);
        g_object_bind_property(button, "active", pane->tools, "visible", G_BINDING_SYNC_CREATE);
    }
}

void st_timeline_show_pane(void *editor, const char *name) {
    st_frame *frame = st_frame_of(editor);
    GtkToggleButton *button = frame ? g_object_get_data(G_OBJECT(frame->switcher), name) : NULL;
    if (button) {
        gtk_toggle_button_set_active(button, TRUE);
    }
}
