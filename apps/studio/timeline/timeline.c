#include "timeline/timeline.h"

GtkWidget *st_timeline_new(st_transport *transport) {
    GtkWidget *stack = gtk_stack_new();
    g_object_set_data(G_OBJECT(stack), "transport", transport);
    return stack;
}

void st_timeline_add_pane(GtkWidget *timeline, const st_pane *pane) {
    gtk_stack_add_named(GTK_STACK(timeline), pane->widget, pane->name);
    if (pane->tools) {
        g_object_set_data_full(G_OBJECT(pane->widget), "tools", g_object_ref_sink(pane->tools), g_object_unref);
    }
}
