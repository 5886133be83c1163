#include "shell/reopen.h"

#include "author/definitions.h"
#include "base/messages.h"
#include "shell/tabs.h"
#include "widgets/form.h"
#include "widgets/pieces.h"

static const st_field_look looks[] = {
    {"scale", .label = "Metres per unit"},
    {"up", .label = "Up axis"},
    {"bvh_positions", .label = "BVH positions"},
    {0},
};

static void take_setting(void *options, const lb_field *field, const void *object, bool is_final) {
    (void)field, (void)is_final;
    lb_load_def *to = options;
    const lb_load_def *from = object;
    to->keep_space = from->keep_space;
    to->has_scale = from->has_scale;
    to->scale = from->scale;
    to->up = from->up;
    to->bvh_positions = from->bvh_positions;
    to->trim_start = from->trim_start;
}

static void respond(GtkWindow *dialog, const char *response, void *options) {
    // Leaving an entry takes what was typed in it.
    gtk_window_set_focus(dialog, NULL);
    const st_page *page = st_current_page();
    if (strcmp(response, "reopen") == 0 && page && st_session_path(page->session)) {
        st_reopen(page->session, options);
    }
}

// A dialog does not give out its buttons, and may have two for a response: one for each layout.
static void describe_response(GtkWidget *widget, const char *label, const char *help) {
    if (GTK_IS_BUTTON(widget) && g_strcmp0(gtk_button_get_label(GTK_BUTTON(widget)), label) == 0) {
        st_named(widget, label, help);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        describe_response(child, label, help);
    }
}

void st_ask_to_reopen(void) {
    const st_page *page = st_need_page();
    if (!page) {
        return;
    }
    if (!st_session_path(page->session)) {
        st_say("%s has not been saved to a file yet.", st_session_title(page->session));
        return;
    }
    lb_load_def *options = g_memdup2(st_import_settings(page->session), sizeof *options);
    GtkWidget *form = st_form_new(
        &(st_form_def){.table = &lb_reading_table, .changed = take_setting, .user = options, .looks = looks});
    st_form_show(form, options);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        st_window(), "Import Settings",
        st_session_is_modified(page->session)
            ? "Reading the file again replaces your unsaved changes. Undo brings them back, until the tab is closed."
            : "The file is read again with these settings."));
    g_object_set_data_full(G_OBJECT(dialog), "st-options", options, g_free);
    gtk_widget_add_css_class(GTK_WIDGET(dialog), "studio");
    adw_message_dialog_set_extra_child(dialog, form);
    adw_message_dialog_add_responses(dialog, "cancel", "Cancel", "reopen", "Reopen", NULL);
    adw_message_dialog_set_response_appearance(dialog, "reopen", ADW_RESPONSE_SUGGESTED);
    describe_response(GTK_WIDGET(dialog), "Cancel", "Leaves the document as it is.");
    describe_response(GTK_WIDGET(dialog), "Reopen", "Reads the file again with these settings, as one step to undo.");
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_signal_connect(dialog, "response", G_CALLBACK(respond), options);
    gtk_window_present(GTK_WINDOW(dialog));
}
