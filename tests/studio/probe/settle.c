// Telling when the studio is idle, without its help.
#include "studio/probe/probe.h"

#include <dlfcn.h>
#include <gdk/x11/gdkx.h>
#include <unistd.h>

enum {
    /// Rounds without work that count as idle; and rounds of nothing but drawing that do, as in playback.
    QUIET_ROUNDS = 2,
    DRAWING_ROUNDS = 6,
    /// So many pictures of the viewport in a row mean playback.
    MOST_PICTURES = 4,
    LONGEST_SECONDS = 30
};

static int picture_count;

// Each picture of the viewport comes through here. Icons do too, in other formats or at small sizes.
__attribute__((visibility("default"))) GdkTexture *gdk_memory_texture_new(int width, int height, GdkMemoryFormat format,
                                                                          GBytes *bytes, gsize stride) {
    GdkTexture *(*original)(int, int, GdkMemoryFormat, GBytes *, gsize) = NULL;
    *(void **)&original = dlsym(RTLD_NEXT, "gdk_memory_texture_new");
    picture_count += format == GDK_MEMORY_B8G8R8A8_PREMULTIPLIED && width > 128;
    return original(width, height, format, bytes, stride);
}

// A thread that waits for a processor counts as running, so load does not mislead this.
static bool is_thread_working(const char *id) {
    g_autofree char *path = g_strdup_printf("/proc/self/task/%s/stat", id);
    g_autofree char *status = NULL;
    if (strtol(id, NULL, 10) == getpid() || !g_file_get_contents(path, &status, NULL, NULL) ||
        strstr(status, ":disk$")) {
        return false;
    }
    if (picture_count >= MOST_PICTURES && (strstr(status, "(painter") || strstr(status, "(llvmpipe"))) {
        return false;
    }
    const char *state = strrchr(status, ')');
    return state && (state[2] == 'R' || state[2] == 'D');
}

static bool is_any_thread_working(void) {
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *id; threads && (id = g_dir_read_name(threads));) {
        if (is_thread_working(id)) {
            return true;
        }
    }
    return false;
}

// There is no window manager to do this.
static void centre_dialog(GtkWindow *window) {
    if (!gtk_window_get_transient_for(window) || gtk_widget_get_width(GTK_WIDGET(window)) == 0 ||
        g_object_get_data(G_OBJECT(window), "probe-centred")) {
        return;
    }
    g_object_set_data(G_OBJECT(window), "probe-centred", window);
    Display *display = gdk_x11_display_get_xdisplay(gdk_display_get_default());
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    int scale = gdk_surface_get_scale_factor(surface);
    XMoveWindow(display, gdk_x11_surface_get_xid(surface),
                MAX(DisplayWidth(display, 0) - gdk_surface_get_width(surface) * scale, 0) / 2,
                MAX(DisplayHeight(display, 0) - gdk_surface_get_height(surface) * scale, 0) / 3);
}

static void run_for_a_frame(void) {
    GtkWindow *window = probe_top_window();
    if (!window) {
        return;
    }
    centre_dialog(window);
    g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(GTK_WIDGET(window)));
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
    gint64 limit = g_get_monotonic_time() + 2 * G_TIME_SPAN_SECOND;
    while (gdk_frame_clock_get_frame_counter(clock) == frame && probe_top_window() == window &&
           g_get_monotonic_time() < limit) {
        if (!g_main_context_iteration(NULL, FALSE)) {
            g_usleep(2000);
        }
    }
}

static bool run_what_is_pending(void) {
    gdk_display_sync(gdk_display_get_default());
    gint64 limit = g_get_monotonic_time() + 100 * G_TIME_SPAN_MILLISECOND;
    bool has_run = false;
    while (g_get_monotonic_time() < limit && g_main_context_iteration(NULL, FALSE)) {
        has_run = true;
    }
    return has_run;
}

void probe_settle(void) {
    gint64 limit = g_get_monotonic_time() + LONGEST_SECONDS * G_TIME_SPAN_SECOND;
    int quiet = 0;
    int resting = 0;
    picture_count = 0;
    run_what_is_pending();
    while (quiet < QUIET_ROUNDS && resting < DRAWING_ROUNDS && probe_top_window() && g_get_monotonic_time() < limit) {
        bool is_working = is_any_thread_working();
        run_for_a_frame();
        is_working |= is_any_thread_working();
        bool has_run = run_what_is_pending();
        resting = is_working ? 0 : resting + 1;
        quiet = is_working || has_run ? 0 : quiet + 1;
    }
}
