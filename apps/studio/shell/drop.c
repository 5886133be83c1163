#include "shell/drop.h"

#include "base/messages.h"
#include "browser/browser.h"
#include "io/formats.h"
#include "shell/tabs.h"

void st_open_anything(const char *reference) {
    if (g_file_test(reference, G_FILE_TEST_IS_DIR)) {
        st_browse(reference);
    } else {
        st_open_in_tab(reference);
    }
}

static void use_dropped_model(void *path, int choice) {
    const st_page *page = st_current_page();
    if (choice == 0 && page) {
        st_lend_model(page->session, path);
    } else if (choice == 1) {
        st_open_in_tab(path);
    }
    g_free(path);
}

static bool is_motion_alone(const char *path) {
    lb_error error = {0};
    const lb_format *format = path ? lb_format_to_read(path, &error) : NULL;
    return format && (format->traits & LB_FORMAT_HOLDS_MOTION_ALONE);
}

static bool holds_a_model(const char *path) {
    lb_error error = {0};
    const lb_format *format = lb_format_to_read(path, &error);
    return format && !(format->traits & (LB_FORMAT_HOLDS_ONE_CLIP | LB_FORMAT_HOLDS_NO_CLIP));
}

/// A model that lands on a clip with none of its own is most likely meant for it.
static void open_dropped(const char *path, bool is_alone) {
    const st_page *page = st_current_page();
    if (!is_alone || !page || !is_motion_alone(st_session_path(page->session)) || !holds_a_model(path)) {
        st_open_anything(path);
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body = g_strdup_printf("%s holds motion alone, and can be edited on the model in %s.",
                                            st_session_title(page->session), name);
    st_ask(&(st_question){"Use This Model?", body, .choices = {"Use as Model", "Open in New Tab"}}, use_dropped_model,
           g_strdup(path));
}

static gboolean take_drop(GtkDropTarget *target, const GValue *value) {
    (void)target;
    const GSList *files = g_value_get_boxed(value);
    for (const GSList *item = files; item; item = item->next) {
        g_autofree char *path = g_file_get_path(item->data);
        if (path) {
            open_dropped(path, !files->next);
        } else {
            st_say("Only files in this computer's file system can be opened.");
        }
    }
    return files != NULL;
}

void st_accept_drops(GtkWidget *widget) {
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect(target, "drop", G_CALLBACK(take_drop), NULL);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
    gtk_widget_add_css_class(widget, "takes-files");
}
