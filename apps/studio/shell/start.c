#include "shell/start.h"

#include "browser/browser.h"
#include "shell/recent.h"
#include "shell/split.h"
#include "widgets/pieces.h"

static GtkWidget *centred_label(const char *text, const char *style) {
    GtkWidget *label = st_paragraph(text, style);
    g_object_set(label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
    return label;
}

static GtkWidget *create_buttons(void) {
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "homogeneous", TRUE, "margin-top", 14, NULL);
    gtk_box_append(GTK_BOX(row), st_action_button("file.open"));
    gtk_box_append(GTK_BOX(row), st_action_button("file.open-folder"));
    gtk_box_append(GTK_BOX(row), st_action_button("file.demo"));
    gtk_widget_add_css_class(gtk_widget_get_first_child(row), "suggested-action");
    return row;
}

static GtkWidget *create_welcome(void) {
    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "halign",
                                     GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "width-request", 480, NULL);
    gtk_widget_add_css_class(column, "welcome");
    gtk_box_append(GTK_BOX(column), g_object_new(GTK_TYPE_IMAGE, "icon-name", "limber-studio", "pixel-size", 96, NULL));
    gtk_box_append(GTK_BOX(column), centred_label("Limber Studio", "title-1"));
    gtk_box_append(
        GTK_BOX(column),
        centred_label("Drop a glTF, VRM, FBX, BVH or Unity .anim file here to edit its motion.", "dim-label"));
    gtk_box_append(GTK_BOX(column), create_buttons());
    gtk_box_append(GTK_BOX(column), st_recent_list());
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", column, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

GtkWidget *st_create_start_page(void) {
    GtkWidget *side = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "width-request", 260, NULL);
    gtk_widget_add_css_class(side, "page");
    gtk_box_append(GTK_BOX(side), st_label(st_files_panel.title, "panel-title"));
    gtk_box_append(GTK_BOX(side), st_files_panel.create(NULL));
    return st_split(create_welcome(), side, GTK_POS_LEFT, "start-width", 320);
}
