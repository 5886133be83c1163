#include "shell/theme.h"

#include <adwaita.h>

/// Generated from the folder resources/.
GResource *st_resources_get_resource(void);

void st_load_theme(void) {
    GdkDisplay *display = gdk_display_get_default();
    g_resources_register(st_resources_get_resource());
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(display), "/limber/icons");
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, "/limber/style.css");
    gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}
