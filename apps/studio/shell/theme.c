#include "shell/theme.h"

#include "base/changes.h"
#include "settings/settings.h"

#include <adwaita.h>

/// Generated from the folder resources/.
void st_resources_register_resource(void);

static void follow_settings(void *unused, unsigned what) {
    (void)unused;
    (void)what;
    static const AdwColorScheme schemes[] = {[ST_THEME_SYSTEM] = ADW_COLOR_SCHEME_DEFAULT,
                                             [ST_THEME_LIGHT] = ADW_COLOR_SCHEME_FORCE_LIGHT,
                                             [ST_THEME_DARK] = ADW_COLOR_SCHEME_FORCE_DARK};
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), schemes[st_settings()->general.theme]);
}

void st_follow_theme_setting(void) {
    st_watch(st_changes_new(), ST_SETTINGS_CHANGED, follow_settings, NULL, NULL);
    follow_settings(NULL, 0);
}

static void add_style(const char *resource) {
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, resource);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void st_load_theme(void) {
    GdkDisplay *display = gdk_display_get_default();
    st_resources_register_resource();
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(display), "/limber/icons");
    add_style("/limber/style.css");
    if (!gdk_display_is_composited(display)) {
        add_style("/limber/opaque.css");
    }
}
