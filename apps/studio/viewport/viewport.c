#include "viewport/viewport.h"

#include "core/scalar.h"
#include "render/film/extent.h"
#include "settings/settings.h"
#include "viewport/painter.h"
#include "widgets/pieces.h"

#include <adwaita.h>

// Seconds that a frame waits for its picture.
#define PATIENCE 0.008
#define ZOOM_PER_NOTCH 1.15
// How far the subject may stray before the camera follows, in its own sizes: over the ground, and up or down.
#define LEASH 0.15
#define HIGH_LEASH 0.6

typedef enum drag_kind {
    NO_DRAG,
    LAYER_DRAG,
    ORBIT,
    PAN,
    DOLLY
} drag_kind;

G_DECLARE_FINAL_TYPE(StViewport, st_viewport, ST, VIEWPORT, GtkWidget)

struct _StViewport { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): GObject's macros name it.
    GtkWidget parent;
    st_viewport_def def;
    GArray *layers;
    st_subject subject;
    /// The point that the camera keeps its place beside, while it follows.
    lb_place anchor;
    /// The camera as it is now, and as it was for the picture on show, which layers must fit.
    st_lens lens, shown_lens;
    st_easel *easel;
    GdkTexture *picture;
    GtkWidget *failure;
    int scale;
    drag_kind drag;
    guint dragged_layer;
    st_pointer pointer;
    bool is_stale, is_framed;
};

G_DEFINE_TYPE(StViewport, st_viewport, GTK_TYPE_WIDGET) // NOLINT(performance-no-int-to-ptr)

static const st_layer *layer_at(const StViewport *self, guint index) {
    return &g_array_index(self->layers, st_layer, index);
}

void st_viewport_redraw(GtkWidget *viewport) {
    ST_VIEWPORT(viewport)->is_stale = true;
    gtk_widget_queue_draw(viewport);
}

void st_viewport_redraw_layers(GtkWidget *viewport) {
    gtk_widget_queue_draw(viewport);
}

void st_viewport_add_layer(GtkWidget *viewport, const st_layer *layer) {
    StViewport *self = ST_VIEWPORT(viewport);
    guint index = self->layers->len;
    while (index > 0 && layer_at(self, index - 1)->stays_on_top) {
        index--;
    }
    g_array_insert_vals(self->layers, index, layer, 1);
    gtk_widget_queue_draw(viewport);
}

void st_viewport_add_control(GtkWidget *viewport, GtkWidget *control) {
    gtk_widget_set_parent(control, viewport);
}

static void frame(StViewport *self, bool only_chosen) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(lb_place));
    self->def.outline(self->def.user, only_chosen, places);
    st_lens_frame(&self->lens, (void *)places->data, places->len, (places->len ? 0.2 : 1) * self->subject.size);
    self->anchor = self->subject.centre;
    self->is_framed = self->is_stale = true;
}

void st_viewport_frame(GtkWidget *viewport, bool only_chosen) {
    StViewport *self = ST_VIEWPORT(viewport);
    if (self->is_framed) {
        frame(self, only_chosen);
        gtk_widget_queue_draw(viewport);
    }
}

void st_viewport_look_from(GtkWidget *viewport, double yaw, double pitch) {
    StViewport *self = ST_VIEWPORT(viewport);
    self->lens.camera.yaw = yaw;
    self->lens.camera.pitch = pitch;
    st_viewport_redraw(viewport);
}

// The camera is on a leash, so that it does not sway with the hips. After a leap in time it goes all the way.
static void follow(StViewport *self) {
    double size = self->subject.size;
    lb_place away = lb_place_add(self->subject.centre, self->anchor, -1);
    double level = hypot(away.x, away.z), slack = level > size ? 0 : LEASH * size;
    double share = level > slack ? 1 - slack / level : 0;
    lb_place step = {away.x * share, away.y - lb_clamp(away.y, -HIGH_LEASH * size, HIGH_LEASH * size), away.z * share};
    if (st_settings()->viewport.follow && isfinite(step.x + step.y + step.z)) {
        self->anchor = lb_place_add(self->anchor, step, 1);
        self->lens.camera.target = lb_place_add(self->lens.camera.target, step, 1);
    }
}

void st_viewport_set_subject(GtkWidget *viewport, const st_subject *subject, bool has_travelled) {
    StViewport *self = ST_VIEWPORT(viewport);
    self->subject = *subject;
    if (has_travelled) {
        follow(self);
    }
    st_viewport_redraw(viewport);
}

static bool is_dark(void) {
    return adw_style_manager_get_dark(adw_style_manager_get_default());
}

// Neutral, like the window round it, so that the colours of bones and handles stand out.
static lb_theme theme_of(bool dark) {
    return dark ? (lb_theme){0x222428, 0x34373e, 0x484c55, 0x666c78, 0x0c0d10, 0xd5d8de, 0x0c0d10, 0.9f}
                : (lb_theme){0xd5d8dd, 0xe9ebee, 0xf1f2f4, 0xbfc4cc, 0x3f444e, 0x33373f, 0xffffff, 0.75f};
}

static void request_picture(StViewport *self) {
    const lb_camera *camera = &self->lens.camera;
    double size = self->subject.size, spacing = lb_grid_spacing(size);
    double away = lb_vec3_length(lb_place_offset(self->subject.centre, camera->target));
    st_shot *shot = st_shot_new(&self->lens);
    shot->scale = self->scale;
    shot->is_dark = is_dark();
    shot->scene.theme = theme_of(shot->is_dark);
    shot->scene.radius = lb_max(0.7 * size + lb_min(away, size), 1.2 * camera->distance * camera->spread);
    shot->scene.ground =
        (lb_ground){st_settings()->viewport.show_ground, self->subject.ground_height, {spacing, spacing}};
    self->def.fill(self->def.user, shot);
    st_easel_request(self->easel, shot);
    self->is_stale = false;
}

static void take_picture(StViewport *self, double patience) {
    st_painting painting;
    if (!st_easel_take(self->easel, patience, &painting)) {
        return;
    }
    g_clear_object(&self->picture);
    self->shown_lens = painting.lens;
    if (painting.pixels) {
        self->picture = gdk_memory_texture_new(painting.width, painting.height, GDK_MEMORY_B8G8R8A8_PREMULTIPLIED,
                                               painting.pixels, 4 * (gsize)painting.width);
        g_bytes_unref(painting.pixels);
    } else {
        g_autofree char *text =
            g_strdup_printf("The 3D view cannot be drawn: %s.\nThe rest of the editor works.", painting.error.message);
        gtk_label_set_text(GTK_LABEL(self->failure), text);
    }
    gtk_widget_set_visible(self->failure, !self->picture);
}

static void show_painting(void *user) {
    take_picture(user, 0);
    gtk_widget_queue_draw(user);
}

static void draw_layers(StViewport *self, GtkSnapshot *snapshot, const graphene_rect_t *bounds) {
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, bounds);
    for (guint i = 0; i < self->layers->len; i++) {
        const st_layer *layer = layer_at(self, i);
        if (layer->draw) {
            cairo_save(cairo);
            cairo_new_path(cairo);
            layer->draw(layer->user, cairo, &self->shown_lens);
            cairo_restore(cairo);
        }
    }
    cairo_destroy(cairo);
}

static void draw(GtkWidget *widget, GtkSnapshot *snapshot) {
    StViewport *self = ST_VIEWPORT(widget);
    int width = MAX(gtk_widget_get_width(widget), 1), height = MAX(gtk_widget_get_height(widget), 1);
    int scale = gtk_widget_get_scale_factor(widget);
    self->is_stale |= width != (int)self->lens.width || height != (int)self->lens.height || scale != self->scale;
    self->lens.width = width;
    self->lens.height = height;
    self->scale = scale;
    if (!self->is_framed) {
        frame(self, false);
        self->shown_lens = self->lens;
    }
    if (self->is_stale) {
        request_picture(self);
        // With no picture, what comes may be a failure, which changes widgets and so must wait for the main loop.
        if (self->picture) {
            take_picture(self, PATIENCE);
        }
    }
    const graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, (float)width, (float)height);
    const graphene_rect_t shown =
        GRAPHENE_RECT_INIT(0, 0, (float)self->shown_lens.width, (float)self->shown_lens.height);
    if (!self->picture || !graphene_rect_equal(&bounds, &shown)) {
        uint32_t wall = theme_of(is_dark()).backdrop;
        const GdkRGBA color = {(float)(wall >> 16) / 255, (float)(wall >> 8 & 255) / 255, (float)(wall & 255) / 255, 1};
        gtk_snapshot_append_color(snapshot, &color, &bounds);
    }
    if (self->picture) {
        gtk_snapshot_append_texture(snapshot, self->picture, &shown);
        draw_layers(self, snapshot, &bounds);
    }
    GTK_WIDGET_CLASS(st_viewport_parent_class)->snapshot(widget, snapshot);
}

static st_pointer pointer_of(gpointer controller, double x, double y) {
    return (st_pointer){x, y, gtk_event_controller_get_current_event_state(controller)};
}

static drag_kind press_layers(StViewport *self) {
    for (guint i = self->layers->len; self->picture && i-- > 0;) {
        const st_layer *layer = layer_at(self, i);
        if (layer->press && layer->press(layer->user, &self->shown_lens, self->pointer)) {
            self->dragged_layer = i;
            return LAYER_DRAG;
        }
    }
    return NO_DRAG;
}

static drag_kind choose_camera_drag(guint button, GdkModifierType modifiers) {
    bool has_alt = modifiers & GDK_ALT_MASK;
    if ((modifiers & GDK_CONTROL_MASK) || (has_alt && button == GDK_BUTTON_SECONDARY)) {
        return DOLLY;
    }
    return (modifiers & GDK_SHIFT_MASK) || button == GDK_BUTTON_MIDDLE ? PAN : ORBIT;
}

static void begin_drag(StViewport *self, double x, double y, GtkGestureDrag *gesture) {
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_grab_focus(widget);
    self->pointer = pointer_of(gesture, x, y);
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    bool is_for_layers = button == GDK_BUTTON_PRIMARY && !(self->pointer.modifiers & GDK_ALT_MASK);
    self->drag = is_for_layers ? press_layers(self) : choose_camera_drag(button, self->pointer.modifiers);
    gtk_widget_queue_draw(widget);
}

static void continue_drag(StViewport *self, double offset_x, double offset_y, GtkGestureDrag *gesture) {
    double x = 0, y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    st_pointer pointer = pointer_of(gesture, x + offset_x, y + offset_y);
    double right = pointer.x - self->pointer.x, down = pointer.y - self->pointer.y;
    self->pointer = pointer;
    if (self->drag == LAYER_DRAG) {
        const st_layer *layer = layer_at(self, self->dragged_layer);
        if (layer->drag) {
            layer->drag(layer->user, &self->shown_lens, pointer);
        }
    } else if (self->drag == ORBIT) {
        st_lens_orbit(&self->lens, right, down);
    } else if (self->drag == PAN) {
        st_lens_pan(&self->lens, right, down);
    } else if (self->drag == DOLLY) {
        st_lens_zoom(&self->lens, exp(0.005 * (down - right)), self->lens.width / 2, self->lens.height / 2);
    }
    self->is_stale |= self->drag > LAYER_DRAG;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void finish_drag(StViewport *self, bool is_cancelled) {
    const st_layer *layer = self->drag == LAYER_DRAG ? layer_at(self, self->dragged_layer) : NULL;
    self->drag = NO_DRAG;
    if (layer && layer->release) {
        layer->release(layer->user, is_cancelled);
        gtk_widget_queue_draw(GTK_WIDGET(self));
    }
}

static void end_drag(StViewport *self) {
    finish_drag(self, false);
}

static void cancel_drag(StViewport *self) {
    finish_drag(self, true);
}

static gboolean press_key(StViewport *self, guint key) {
    bool cancels = key == GDK_KEY_Escape && self->drag == LAYER_DRAG;
    if (cancels) {
        finish_drag(self, true);
    }
    return cancels;
}

static void hover(StViewport *self, double x, double y, GtkEventController *controller) {
    if (self->drag != NO_DRAG) {
        return;
    }
    self->pointer = pointer_of(controller, x, y);
    st_pointer pointer = self->pointer;
    for (guint i = self->layers->len; self->picture && i-- > 0;) {
        const st_layer *layer = layer_at(self, i);
        if (layer->hover && layer->hover(layer->user, &self->shown_lens, pointer)) {
            gtk_widget_queue_draw(GTK_WIDGET(self));
        }
        // What a layer has under the pointer covers the layers below.
        char text[128];
        if (i > 0 && layer->describe && layer->describe(layer->user, &self->shown_lens, x, y, text, sizeof text)) {
            pointer.x = pointer.y = -G_MAXINT16;
        }
    }
}

static void leave(StViewport *self, GtkEventController *controller) {
    hover(self, -G_MAXINT16, -G_MAXINT16, controller);
}

static gboolean scroll(StViewport *self, double right, double down, GtkEventControllerScroll *controller) {
    (void)right;
    bool is_in_pixels = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
    bool is_inside = self->pointer.x >= 0;
    if (self->drag != LAYER_DRAG && self->is_framed) {
        st_lens_zoom(&self->lens, pow(ZOOM_PER_NOTCH, is_in_pixels ? down / 30 : down),
                     is_inside ? self->pointer.x : self->lens.width / 2,
                     is_inside ? self->pointer.y : self->lens.height / 2);
        st_viewport_redraw(GTK_WIDGET(self));
    }
    return TRUE;
}

static bool describe(void *user, double x, double y, char *text, size_t capacity) {
    const StViewport *self = user;
    for (guint i = self->layers->len; self->picture && self->drag == NO_DRAG && i-- > 0;) {
        const st_layer *layer = layer_at(self, i);
        if (layer->describe && layer->describe(layer->user, &self->shown_lens, x, y, text, capacity)) {
            return true;
        }
    }
    return false;
}

static void add_controllers(GtkWidget *widget) {
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    // A button that lies on top keeps its release, so a gesture that saw its press would miss the next one.
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drag), GTK_PHASE_TARGET);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(begin_drag), widget);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(continue_drag), widget);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(end_drag), widget);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(cancel_drag), widget);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(hover), widget);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(hover), widget);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), widget);
    gtk_widget_add_controller(widget, motion);
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(scroll), widget);
    gtk_widget_add_controller(widget, wheel);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(press_key), widget);
    gtk_widget_add_controller(widget, keys);
}

static void st_viewport_init(StViewport *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    self->layers = g_array_new(FALSE, FALSE, sizeof(st_layer));
    self->subject.size = 2;
    self->lens = (st_lens){{.yaw = ST_HOME_YAW, .pitch = ST_HOME_PITCH, .distance = 4, .spread = 0.25}, 1, 1};
    self->easel = st_easel_new(show_painting, self);
    self->failure = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 60,
                                 "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "visible", FALSE, NULL);
    gtk_widget_set_parent(self->failure, widget);
    g_object_set(self, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                 "width-request", 240, "height-request", 160, NULL);
    add_controllers(widget);
}

static void dispose(GObject *object) {
    StViewport *self = ST_VIEWPORT(object);
    self->drag = NO_DRAG;
    for (guint i = self->layers->len; i-- > 0;) {
        const st_layer layer = *layer_at(self, i);
        g_array_set_size(self->layers, i);
        if (layer.destroy) {
            layer.destroy(layer.user);
        }
    }
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));) {
        gtk_widget_unparent(child);
    }
    g_clear_pointer(&self->easel, st_easel_free);
    g_clear_object(&self->picture);
    G_OBJECT_CLASS(st_viewport_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    g_array_unref(ST_VIEWPORT(object)->layers);
    G_OBJECT_CLASS(st_viewport_parent_class)->finalize(object);
}

static void st_viewport_class_init(StViewportClass *class) {
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = draw;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void apply_settings(void *user, unsigned what) {
    (void)what;
    follow(user);
    st_viewport_redraw(user);
}

GtkWidget *st_viewport_new(const st_viewport_def *def) {
    StViewport *self = g_object_new(st_viewport_get_type(), NULL);
    GtkWidget *widget = GTK_WIDGET(self);
    self->def = *def;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, "Viewport", -1);
    st_describe_with(widget, describe, self);
    st_watch(def->changes, ST_SETTINGS_CHANGED, apply_settings, self, G_OBJECT(self));
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(st_viewport_redraw), self,
                            G_CONNECT_SWAPPED);
    return widget;
}
