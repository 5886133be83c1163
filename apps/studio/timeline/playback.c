#include "settings/settings.h"
#include "timeline/frame.h"

#include <math.h>

/// After a stall, playing goes on from where it was.
#define LONGEST_STEP_SECONDS 0.5

typedef struct playback {
    st_frame *frame;
    /// The window, while it ticks for this. It goes on ticking when the timeline is folded away.
    GtkWidget *window;
    guint tick;
    gint64 last_time;
} playback;

/// Turns the page, since panning a little on every frame would redraw every key.
static void follow_playhead(const st_frame *frame) {
    const st_timeline_settings *settings = &st_settings()->timeline;
    st_transport *transport = frame->transport;
    const lb_interval span = transport->span;
    const double margin =
        fmin(settings->auto_scroll_margin / st_frame_axis(frame).pixels_per_second, (span.end - span.start) / 4);
    const bool is_leaving = transport->time > span.end - margin && transport->loop.end > span.end;
    if (settings->auto_scroll && (is_leaving || transport->time < span.start)) {
        st_transport_pan(transport, transport->time - margin - span.start);
    }
}

static gboolean tick(GtkWidget *window, GdkFrameClock *clock, gpointer data) {
    (void)window;
    playback *player = data;
    st_frame *frame = player->frame;
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (!gtk_widget_get_mapped(gtk_widget_get_parent(frame->widget))) {
        st_transport_play(frame->transport, false);
    } else if (player->last_time != 0 && frame->transport->is_playing) {
        st_transport_advance(frame->transport, fmin((double)(now - player->last_time) / 1e6, LONGEST_STEP_SECONDS));
        if (gtk_widget_get_mapped(frame->widget)) {
            follow_playhead(frame);
        }
    }
    player->last_time = now;
    return G_SOURCE_CONTINUE;
}

static void stop_ticking(playback *player) {
    if (player->window) {
        gtk_widget_remove_tick_callback(player->window, player->tick);
        g_clear_weak_pointer(&player->window);
    }
}

static void follow_transport(void *user, unsigned what) {
    (void)what;
    playback *player = user;
    GtkRoot *root = gtk_widget_get_root(player->frame->widget);
    if (!root || !player->frame->transport->is_playing) {
        stop_ticking(player);
    } else if (!player->window) {
        g_set_weak_pointer(&player->window, GTK_WIDGET(root));
        player->last_time = 0;
        player->tick = gtk_widget_add_tick_callback(player->window, tick, player, NULL);
    }
}

void st_add_playback(st_frame *frame) {
    playback *player = g_new0(playback, 1);
    player->frame = frame;
    g_object_set_data_full(G_OBJECT(frame->widget), "playback", player, g_free);
    g_signal_connect_swapped(frame->widget, "notify::root", G_CALLBACK(stop_ticking), player);
    g_signal_connect_swapped(frame->widget, "destroy", G_CALLBACK(stop_ticking), player);
    st_watch(frame->transport->changes, ST_TRANSPORT_CHANGED, follow_transport, player, G_OBJECT(frame->widget));
}
