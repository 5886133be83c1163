#include "shell/application.h"

#include "base/jobs.h"
#include "browser/folder.h"
#include "session/files.h"
#include "settings/settings.h"
#include "shell/drop.h"
#include "shell/theme.h"
#include "shell/window.h"
#include "viewport/painter.h"

#include <locale.h>

static bool open_display(void) {
    g_set_prgname("limber-studio");
    g_set_application_name("Limber Studio");
    gtk_disable_setlocale();
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    if (!gtk_init_check()) {
        const char *name = g_getenv("WAYLAND_DISPLAY") ? g_getenv("WAYLAND_DISPLAY") : g_getenv("DISPLAY");
        if (name && *name) {
            g_printerr("error: the studio needs a display, and cannot open \"%s\"\n", name);
        } else {
            g_printerr("error: the studio needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set\n");
        }
        return false;
    }
    adw_init();
    return true;
}

int st_run_studio(int count, char **arguments) {
    int first = count > 1 && strcmp(arguments[1], "--") == 0 ? 2 : 1;
    if (count > 1 && first == 1 && arguments[1][0] == '-') {
        g_printerr("Usage: limber-studio [FILE]...\nSee \"limber studio --help\".\n");
        return 2;
    }
    if (!open_display()) {
        return 1;
    }
    st_start_painter();
    st_load_theme();
    if (first < count && !g_file_test(arguments[first], G_FILE_TEST_IS_DIR)) {
        g_autofree char *folder = g_path_get_dirname(arguments[first]);
        st_go_to_folder(folder);
    }
    st_create_window();
    // After the window is there to say what is wrong with them, and before its first frame.
    st_load_settings(NULL);
    st_follow_theme_setting();
    for (int i = first; i < count; i++) {
        st_open_anything(arguments[i]);
    }
    st_show_window();
    st_offer_recovery(st_show_recovered, NULL);
    while (st_window()) {
        g_main_context_iteration(NULL, TRUE);
    }
    st_leave_folder();
    st_free_closed_pages();
    st_finish_jobs();
    st_flush_settings();
    st_stop_painter();
    return 0;
}
