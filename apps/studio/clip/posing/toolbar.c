// The clip page's toolbar: the gizmos, and how a pose is keyed.
#include "clip/posing/parts.h"

#include "clip/posing/posing.h"
#include "widgets/pieces.h"

typedef struct toolbar {
    st_posing *posing;
    GtkWidget *notice;
} toolbar;

static void show(void *user, unsigned what) {
    (void)what;
    const toolbar *self = user;
    gtk_widget_set_visible(self->notice, self->posing->is_unkeyed);
}

static GtkWidget *add_button(GtkWidget *box, const char *action, const char *label) {
    GtkWidget *button = label ? st_action_button(action) : st_action_icon(action);
    if (label) {
        gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), label);
    }
    gtk_widget_add_css_class(button, "flat");
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static void add_gap(GtkWidget *box) {
    GtkWidget *line = gtk_separator_new(GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(line, "toolbar-gap");
    gtk_box_append(GTK_BOX(box), line);
}

GtkWidget *st_posing_toolbar_new(void *editor) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    toolbar *self = g_new0(toolbar, 1);
    g_object_set_data_full(G_OBJECT(box), "st-toolbar", self, g_free);
    self->posing = st_posing_of(editor);
    add_button(box, "pose.move", NULL);
    add_button(box, "pose.rotate", NULL);
    add_button(box, "pose.scale", NULL);
    add_gap(box);
    add_button(box, "pose.local", "Local");
    add_button(box, "pose.snap", "Snap");
    add_button(box, "pose.ik", "IK");
    add_gap(box);
    gtk_widget_add_css_class(add_button(box, "pose.auto-key", "Auto-Key"), "recording");
    add_button(box, "pose.offset", "Offset");
    add_button(box, "pose.key", NULL);
    self->notice = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_widget_add_css_class(self->notice, "unkeyed");
    gtk_box_append(GTK_BOX(self->notice), st_label("Not keyed (K)", NULL));
    add_button(self->notice, "pose.revert", "Revert");
    gtk_box_append(GTK_BOX(box), self->notice);
    st_watch(self->posing->editor->changes, ST_MODE_CHANGED, show, self, G_OBJECT(box));
    show(self, 0);
    return box;
}
