// Answers the harness. A request is a verb, a space and its argument; a reply is "+" and an answer or "-" and a reason.
#include "studio/probe/probe.h"

#include <X11/Xutil.h>
#include <gdk/x11/gdkx.h>
#include <glib-unix.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static Display *x_display(void) {
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

static Window x_window(GtkNative *native) {
    return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

static bool refuse(GString *reply, const char *reason) {
    g_string_append(reply, reason);
    return false;
}

static bool answer_window(const char *unused, GString *reply) {
    (void)unused;
    g_string_append_printf(reply, "%lu", x_window(GTK_NATIVE(probe_top_window())));
    return true;
}

static bool answer_chooser(const char *unused, GString *reply) {
    (void)unused;
    return GTK_IS_FILE_CHOOSER(probe_top_window()) || refuse(reply, "no dialog asks for a file");
}

static bool answer_settle(const char *unused, GString *reply) {
    (void)unused, (void)reply;
    probe_settle();
    return true;
}

static bool answer_focus(const char *unused, GString *reply) {
    (void)unused, (void)reply;
    Window focus = None;
    int revert = 0;
    Window top = x_window(GTK_NATIVE(probe_top_window()));
    XGetInputFocus(x_display(), &focus, &revert);
    if (focus == None || focus == PointerRoot || !gtk_window_is_active(probe_top_window())) {
        gdk_x11_display_error_trap_push(gdk_display_get_default());
        XSetInputFocus(x_display(), top, RevertToPointerRoot, CurrentTime);
        gdk_x11_display_error_trap_pop_ignored(gdk_display_get_default());
        probe_settle();
    }
    return true;
}

/// Returns whether anything had to move.
static bool scroll_to(const probe_spot *spot) {
    for (GtkWidget *outer = gtk_widget_get_parent(spot->widget); outer && !GTK_IS_NATIVE(outer);
         outer = gtk_widget_get_parent(outer)) {
        graphene_point_t point;
        if (GTK_IS_SCROLLED_WINDOW(outer) && gtk_widget_compute_point(spot->widget, outer, &spot->point, &point) &&
            (point.y < 4 || point.y > (float)gtk_widget_get_height(outer) - 4)) {
            GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(outer));
            double before = gtk_adjustment_get_value(scroll);
            gtk_adjustment_set_value(scroll, before + point.y - gtk_widget_get_height(outer) / 2.0);
            return gtk_adjustment_get_value(scroll) != before;
        }
    }
    return false;
}

static bool answer_find(const char *target, GString *reply) {
    probe_spot spot;
    if (gtk_window_get_transient_for(probe_top_window())) {
        // A dialog that has just opened is yet to be laid out and placed.
        probe_settle();
    }
    if (!probe_find(target, &spot)) {
        return refuse(reply, "it is not on show");
    }
    if (!gtk_widget_is_sensitive(spot.widget)) {
        return refuse(reply, "it is disabled");
    }
    GtkWindow *top = probe_top_window();
    if (gtk_window_get_modal(top) && gtk_widget_get_root(spot.widget) != GTK_ROOT(top)) {
        return refuse(reply, "a dialog is in the way");
    }
    if (scroll_to(&spot)) {
        probe_settle();
        return refuse(reply, "it was out of view");
    }
    GtkNative *native = gtk_widget_get_native(spot.widget);
    graphene_point_t point;
    GtkWidget *hit = gtk_widget_compute_point(spot.widget, GTK_WIDGET(native), &spot.point, &point)
                         ? gtk_widget_pick(GTK_WIDGET(native), point.x, point.y, GTK_PICK_DEFAULT)
                         : NULL;
    if (!hit || gtk_widget_get_width(spot.widget) == 0 ||
        (hit != spot.widget && !gtk_widget_is_ancestor(hit, spot.widget) &&
         !gtk_widget_is_ancestor(spot.widget, hit))) {
        return refuse(reply, "it is covered or clipped");
    }
    double left = 0;
    double above = 0;
    gtk_native_get_surface_transform(native, &left, &above);
    int scale = gtk_widget_get_scale_factor(spot.widget);
    int x = 0;
    int y = 0;
    XTranslateCoordinates(x_display(), x_window(native), DefaultRootWindow(x_display()),
                          (int)((point.x + left) * scale), (int)((point.y + above) * scale), &x, &y, &(Window){None});
    g_string_append_printf(reply, "%d %d", x, y);
    return true;
}

static bool answer_value(const char *target, GString *reply) {
    probe_spot spot;
    if (!probe_find(target, &spot)) {
        return refuse(reply, "it is not on show");
    }
    g_autofree char *value = spot.description[0] ? g_strdup(spot.description) : probe_value(spot.widget);
    g_string_append(reply, value ? value : "");
    return true;
}

static bool answer_expect(const char *argument, GString *reply) {
    g_auto(GStrv) halves = g_strsplit(argument, "\t", 2);
    return answer_value(halves[0], reply) && g_pattern_match_simple(halves[1], reply->str);
}

static bool answer_gone(const char *target, GString *reply) {
    probe_spot spot;
    return !probe_find(target, &spot) || refuse(reply, "it does not go");
}

static bool answer_list(const char *target, GString *reply) {
    probe_spot spot = {0};
    if (*target && !probe_find(target, &spot)) {
        return refuse(reply, "it is not on show");
    }
    probe_list(spot.widget, reply);
    return true;
}

static bool answer_unlabelled(const char *unused, GString *reply) {
    (void)unused;
    probe_list_unlabelled(reply);
    return true;
}

static bool answer_shot(const char *path, GString *reply) {
    Display *display = x_display();
    XImage *image = XGetImage(display, DefaultRootWindow(display), 0, 0, (unsigned)DisplayWidth(display, 0),
                              (unsigned)DisplayHeight(display, 0), AllPlanes, ZPixmap);
    cairo_surface_t *picture = cairo_image_surface_create_for_data((unsigned char *)image->data, CAIRO_FORMAT_RGB24,
                                                                   image->width, image->height, image->bytes_per_line);
    cairo_status_t status = cairo_surface_write_to_png(picture, path);
    cairo_surface_destroy(picture);
    XDestroyImage(image);
    return status == CAIRO_STATUS_SUCCESS || refuse(reply, cairo_status_to_string(status));
}

static bool answer(const char *request, GString *reply) {
    static const struct {
        const char *verb;
        bool (*answer)(const char *argument, GString *reply);
    } verbs[] = {{"window ", answer_window},
                 {"chooser ", answer_chooser},
                 {"settle ", answer_settle},
                 {"focus ", answer_focus},
                 {"find ", answer_find},
                 {"value ", answer_value},
                 {"expect ", answer_expect},
                 {"gone ", answer_gone},
                 {"list ", answer_list},
                 {"shot ", answer_shot},
                 {"unlabelled ", answer_unlabelled}};
    if (!gdk_display_get_default() || !probe_top_window()) {
        return refuse(reply, "there is no window");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (g_str_has_prefix(request, verbs[i].verb)) {
            return verbs[i].answer(request + strlen(verbs[i].verb), reply);
        }
    }
    return refuse(reply, "the probe has no such verb");
}

static gboolean serve(int listener, GIOCondition condition, gpointer unused) {
    (void)condition, (void)unused;
    int line = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    char request[4096] = {0};
    if (recv(line, request, sizeof request - 1, MSG_WAITALL) > 0) {
        g_autoptr(GString) reply = g_string_new(NULL);
        bool is_answered = answer(request, reply);
        g_string_prepend_c(reply, is_answered ? '+' : '-');
        send(line, reply->str, reply->len, MSG_NOSIGNAL);
    }
    close(line);
    return G_SOURCE_CONTINUE;
}

__attribute__((constructor)) static void listen_for_harness(void) {
    const char *path = g_getenv("STUDIO_PROBE_SOCKET");
    if (!path) {
        return;
    }
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    g_unsetenv("STUDIO_PROBE_SOCKET");
    g_unsetenv("LD_PRELOAD");
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0 || listen(listener, 4) != 0) {
        g_error("the probe cannot listen at %s", address.sun_path);
    }
    g_unix_fd_add(listener, G_IO_IN, serve, NULL);
}
