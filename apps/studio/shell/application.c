#include "shell/application.h"

#include "base/jobs.h"
#include "session/files.h"
#include "settings/settings.h"
#include "shell/theme.h"
#include "shell/window.h"

#include <locale.h>

static bool open_display(void) {
    g_set_prgname("limber-studio");
    g_set_application_name("Limber Studio");
    gtk_disable_setlocale();
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    if (!gtk_init_check()) {
        g_printerr("error: the studio needs a display, and none could be opened. Set DISPLAY or WAYLAND_DISPLAY.\n");
        return false;
    }
    adw_init();
    return true;
}

int st_run_studio(int count, char **arguments) {
    if (!open_display()) {
        return 1;
    }
    st_load_settings(NULL);
    st_load_theme();
    st_open_window();
    for (int i = 1; i < count; i++) {
        st_open_file(arguments[i], st_show_session, NULL);
    }
    while (st_window()) {
        g_main_context_iteration(NULL, TRUE);
    }
    st_finish_jobs();
    st_free_closed_pages();
    st_flush_settings();
    return 0;
}
