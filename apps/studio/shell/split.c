#include "shell/split.h"

#include "shell/state.h"

typedef struct split {
    GtkWidget *pane;
    const char *name;
    int first_size, room;
    /// Where the divider was last put.
    int position;
    GtkPositionType place;
} split;

/// Turns the pane's size into the divider's position, and back.
static int from_edge(const split *self, int distance) {
    return self->place == GTK_POS_LEFT ? distance : self->room - 1 - distance;
}

static int room_of(GtkWidget *paned, const split *self) {
    return self->place == GTK_POS_BOTTOM ? gtk_widget_get_height(paned) : gtk_widget_get_width(paned);
}

/// A divider that moves because the room has changed goes back to the size remembered; otherwise the user moved it.
static void follow(GtkWidget *paned, GParamSpec *property, split *self) {
    int room = room_of(paned, self);
    if (room == 0 || !gtk_widget_get_visible(self->pane)) {
        return;
    }
    if (room != self->room) {
        self->room = room;
        int size = st_recall_number(self->name, self->first_size, 1, 8000);
        int least = 0, most = 0;
        g_object_get(paned, "min-position", &least, "max-position", &most, NULL);
        self->position = CLAMP(from_edge(self, size), least, most);
        gtk_paned_set_position(GTK_PANED(paned), self->position);
    } else if (strcmp(property->name, "position") == 0 && gtk_paned_get_position(GTK_PANED(paned)) != self->position) {
        self->position = gtk_paned_get_position(GTK_PANED(paned));
        st_remember_number(self->name, from_edge(self, self->position));
    }
}

GtkWidget *st_split(GtkWidget *middle, GtkWidget *pane, GtkPositionType place, const char *name, int size) {
    GtkWidget *paned = gtk_paned_new(place == GTK_POS_BOTTOM ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
    gboolean is_first = place == GTK_POS_LEFT;
    g_object_set(paned, "start-child", is_first ? pane : middle, "end-child", is_first ? middle : pane,
                 "resize-start-child", !is_first, "resize-end-child", is_first, "shrink-start-child", FALSE,
                 "shrink-end-child", FALSE, "hexpand", TRUE, "vexpand", TRUE, NULL);
    split *self = g_new(split, 1);
    *self = (split){.pane = pane, .name = name, .first_size = size, .place = place};
    g_object_set_data_full(G_OBJECT(paned), "st-split", self, g_free);
    g_signal_connect(paned, "notify::max-position", G_CALLBACK(follow), self);
    g_signal_connect(paned, "notify::position", G_CALLBACK(follow), self);
    return paned;
}
