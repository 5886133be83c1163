// The transport bar: the panes' buttons, playing, the playhead's time, the overview and the view's tools.
#include "base/messages.h"
#include "timeline/frame.h"
#include "widgets/pieces.h"

typedef struct bar {
    st_frame *frame;
    GtkWidget *play, *speed;
} bar;

static bool is_typing(const st_frame *frame) {
    return gtk_widget_get_state_flags(frame->time_entry) & GTK_STATE_FLAG_FOCUS_WITHIN;
}

static void show_time(const st_frame *frame) {
    const st_transport *transport = frame->transport;
    GtkEditable *entry = GTK_EDITABLE(frame->time_entry);
    char text[32];
    st_format_time(transport, transport->duration, text, sizeof text);
    gtk_editable_set_width_chars(entry, MAX((int)strlen(text), 7));
    gtk_editable_set_max_width_chars(entry, gtk_editable_get_width_chars(entry));
    st_format_time(transport,
                   transport->is_playing ? st_transport_on_frame(transport, transport->time) : transport->time, text,
                   sizeof text);
    if (strcmp(text, gtk_editable_get_text(entry)) != 0) {
        gtk_editable_set_text(entry, text);
    }
}

static void refresh(void *user, unsigned what) {
    const bar *self = user;
    const st_transport *transport = self->frame->transport;
    if (!is_typing(self->frame)) {
        show_time(self->frame);
    }
    if (what & ST_TRANSPORT_CHANGED) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *speed =
            g_strconcat(g_ascii_formatd(number, sizeof number, "%.3g", transport->speed), "×", NULL);
        gtk_button_set_label(GTK_BUTTON(self->speed), speed);
        st_named(self->speed, "Preview speed", "How fast the preview plays. The clip stays as it is.");
        gtk_button_set_icon_name(GTK_BUTTON(self->play),
                                 transport->is_playing ? "limber-pause-symbolic" : "limber-play-symbolic");
    }
}

static void time_typed(st_frame *frame) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(frame->time_entry));
    double time;
    if (!st_parse_time(frame->transport, text, &time)) {
        st_say("\"%.40s\" is not a time. Type one such as 12f, 0.4s or 00:01:12.", text);
        return;
    }
    st_transport_play(frame->transport, false);
    st_transport_seek(frame->transport, time);
    st_transport_reveal(frame->transport, frame->transport->time);
    gtk_root_set_focus(gtk_widget_get_root(frame->widget), NULL);
    show_time(frame);
}

static void typing_ended(st_frame *frame) {

    st_announce(frame->transport->changes, ST_TRANSPORT_CHANGED);
}

static GtkWidget *create_time_entry(st_frame *frame) {
    GtkEventController *focus = gtk_event_controller_focus_new();
    frame->time_entry = st_named(gtk_entry_new(), "Playhead", "The playhead's time. Type 12f, 0.4s or 00:01:12.");
    gtk_editable_set_alignment(GTK_EDITABLE(frame->time_entry), 0.5f);
    gtk_widget_add_css_class(frame->time_entry, "numeric");
    gtk_widget_set_margin_start(frame->time_entry, 4);
    gtk_widget_set_margin_end(frame->time_entry, 4);
    g_signal_connect_swapped(frame->time_entry, "activate", G_CALLBACK(time_typed), frame);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(typing_ended), frame);
    gtk_widget_add_controller(frame->time_entry, focus);
    return frame->time_entry;
}

static void pop_up(GtkWidget *button, const st_action_group *group) {
    const char *names[12] = {NULL};
    for (size_t i = 0; i + 1 < G_N_ELEMENTS(names) && group->actions[i].name; i++) {
        names[i] = group->actions[i].name;
    }
    st_popup_actions(button, 0, gtk_widget_get_height(button), names);
}

static GtkWidget *add_menu_button(GtkWidget *box, const char *icon, const st_action_group *group, const char *help) {
    GtkWidget *button = icon ? gtk_button_new_from_icon_name(icon) : gtk_button_new();
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_focus_on_click(button, FALSE);
    g_signal_connect(button, "clicked", G_CALLBACK(pop_up), (gpointer)group);
    gtk_box_append(GTK_BOX(box), st_named(button, group->title, help));
    return button;
}

static GtkWidget *add_icon(GtkWidget *box, const char *action) {
    GtkWidget *button = st_action_icon(action);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

GtkWidget *st_transport_bar_new(st_frame *frame) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1);
    bar *self = g_new0(bar, 1);
    self->frame = frame;
    g_object_set_data_full(G_OBJECT(box), "bar", self, g_free);
    gtk_widget_add_css_class(box, "transport-bar");

    frame->switcher = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_set_homogeneous(GTK_BOX(frame->switcher), TRUE);
    gtk_widget_add_css_class(frame->switcher, "linked");
    gtk_widget_set_size_request(frame->switcher, ST_GUTTER_WIDTH - 12, -1);
    gtk_widget_set_margin_end(frame->switcher, 6);
    gtk_box_append(GTK_BOX(box), frame->switcher);
    add_icon(box, "playback.first");
    add_icon(box, "playback.previous-frame");
    self->play = add_icon(box, "playback.play");
    add_icon(box, "playback.next-frame");
    add_icon(box, "playback.last");
    gtk_box_append(GTK_BOX(box), create_time_entry(frame));
    add_icon(box, "playback.loop");
    add_icon(box, "playback.reset-root");
    self->speed = add_menu_button(box, NULL, &st_speed_actions, NULL);

    frame->overview = st_overview_new(frame);
    frame->tools = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1);
    gtk_box_append(GTK_BOX(box), frame->overview);
    gtk_box_append(GTK_BOX(box), frame->tools);
    add_menu_button(box, "limber-snap-symbolic", &st_snap_actions,
                    "What drags in time snap to. Hold Alt to drag freely.");
    add_menu_button(box, "preferences-system-time-symbolic", &st_time_format_actions,
                    "Shows time in frames, seconds or timecode.");
    add_icon(box, "timeline.fit-all");

    st_watch(frame->transport->changes, ST_TIME_CHANGED | ST_TRANSPORT_CHANGED | ST_SETTINGS_CHANGED, refresh, self,
             G_OBJECT(box));
    refresh(self, ST_TRANSPORT_CHANGED);
    return box;
}
