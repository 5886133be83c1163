#include "clip/view/controls.h"

#include "author/bind/bind.h"
#include "shell/page.h"
#include "viewport/viewport.h"
#include "widgets/pieces.h"

static GtkWidget *make_plate(GtkOrientation orientation, GtkAlign across, GtkAlign down) {
    GtkWidget *plate = gtk_box_new(orientation, 2);
    gtk_widget_add_css_class(plate, "viewport-plate");
    gtk_widget_set_halign(plate, across);
    gtk_widget_set_valign(plate, down);
    return plate;
}

static void show_notice(void *notice, unsigned what) {
    (void)what;
    const st_clip_editor *editor = g_object_get_data(notice, "editor");
    gtk_widget_set_visible(notice, !lb_document_has_pose(st_session_shown(editor->session)));
}

static GtkWidget *make_notice(st_clip_editor *editor) {
    GtkWidget *notice = make_plate(GTK_ORIENTATION_HORIZONTAL, GTK_ALIGN_CENTER, GTK_ALIGN_END);
    GtkWidget *label = st_label("This file has no model of its own.", NULL);
    g_object_set(label, "margin-start", 8, "margin-end", 8, "max-width-chars", -1, NULL);
    gtk_box_append(GTK_BOX(notice), label);
    gtk_box_append(GTK_BOX(notice), st_action_button("view.choose-model"));
    g_object_set_data(G_OBJECT(notice), "editor", editor);
    st_watch(editor->changes, ST_MODEL_CHANGED, show_notice, notice, G_OBJECT(notice));
    show_notice(notice, 0);
    return notice;
}

void st_add_view_controls(GtkWidget *viewport, st_clip_editor *editor) {
    static const char *const buttons[] = {"view.frame",  "view.bones",     "view.x-ray",   "view.onion-skins",
                                          "view.trails", "view.root-path", "view.contacts"};
    static const char *const claimed[] = {"view.frame", "view.frame-all", NULL};
    GtkWidget *bar = make_plate(GTK_ORIENTATION_HORIZONTAL, GTK_ALIGN_START, GTK_ALIGN_START);
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        GtkWidget *button = st_action_icon(buttons[i]);
        gtk_widget_add_css_class(button, "flat");
        gtk_box_append(GTK_BOX(bar), button);
    }
    st_viewport_add_control(viewport, bar);
    st_viewport_add_control(viewport, make_notice(editor));
    st_claim_keys(viewport, claimed);
}
