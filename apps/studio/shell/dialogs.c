#include "shell/dialogs.h"

#include "browser/folder.h"
#include "io/formats.h"
#include "shell/page.h"
#include "shell/state.h"

#include <adwaita.h>

typedef struct asking {
    void (*answered)(void *user, int choice);
    void (*chosen)(void *user, const char *path);
    void *user;
} asking;

/// The first is on show.
static GQueue waiting = G_QUEUE_INIT;

static void respond(AdwMessageDialog *dialog, const char *response, asking *request) {
    g_signal_handlers_disconnect_by_data(dialog, request);
    // The answer may close the window, which libadwaita 1.2 would go on to use.
    gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
    g_queue_remove(&waiting, dialog);
    if (waiting.head) {
        gtk_window_present(waiting.head->data);
    }
    if (request->answered) {
        request->answered(request->user, g_ascii_isdigit(response[0]) ? response[0] - '0' : -1);
    }
    g_free(request);
}

static AdwMessageDialog *create_dialog(const char *heading, const char *body, const char *way_out) {
    g_autofree char *valid_heading = g_utf8_make_valid(heading, -1);
    g_autofree char *valid_body = g_utf8_make_valid(body ? body : "", -1);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(st_window(), valid_heading, valid_body));
    adw_message_dialog_add_response(dialog, "close", way_out);
    adw_message_dialog_set_default_response(dialog, "close");
    return dialog;
}

static void show_in_turn(AdwMessageDialog *dialog, asking request) {
    g_signal_connect(dialog, "response", G_CALLBACK(respond), g_memdup2(&request, sizeof request));
    g_queue_push_tail(&waiting, dialog);
    if (waiting.length == 1) {
        gtk_window_present(GTK_WINDOW(dialog));
    }
}

void st_show_failure(const char *heading, const char *cause) {
    show_in_turn(create_dialog(heading, cause, "Close"), (asking){0});
}

void st_show_question(const st_question *question, void (*answered)(void *user, int choice), void *user) {
    AdwMessageDialog *dialog = create_dialog(question->heading, question->body, "Cancel");
    int count = 0;
    while (count < (int)G_N_ELEMENTS(question->choices) && question->choices[count]) {
        count++;
    }
    // What loses something comes first, and Enter takes the first choice that does not.
    bool has_default = false;
    for (int i = 0; i < 2 * count; i++) {
        int choice = i % count;
        bool loses = question->destructive >> choice & 1;
        if (loses != (i < count)) {
            continue;
        }
        const char id[] = {(char)('0' + choice), 0};
        g_autofree char *valid = g_utf8_make_valid(question->choices[choice], -1);
        g_autoptr(GString) label = g_string_new(valid);
        g_string_replace(label, "_", "__", 0);
        adw_message_dialog_add_response(dialog, id, label->str);
        if (loses) {
            adw_message_dialog_set_response_appearance(dialog, id, ADW_RESPONSE_DESTRUCTIVE);
        } else if (!has_default) {
            adw_message_dialog_set_response_appearance(dialog, id, ADW_RESPONSE_SUGGESTED);
            adw_message_dialog_set_default_response(dialog, id);
            has_default = true;
        }
    }
    show_in_turn(dialog, (asking){.answered = answered, .user = user});
}

// GTK 4.10 deprecates this chooser for one that 4.8 lacks.
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static void take_path(GtkNativeDialog *chooser, int response, asking *request) {
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
    g_autofree char *path = file ? g_file_get_path(file) : NULL;
    if (path) {
        g_autofree char *folder = g_path_get_dirname(path);
        st_remember_text("chooser-folder", folder);
    } else if (file) {
        st_say("That place is not in this computer's file system.");
    }
    g_object_unref(chooser);
    request->chosen(request->user, path);
    g_free(request);
}

static void add_filters(GtkFileChooser *chooser) {
    g_autoptr(GtkFileFilter) known = gtk_file_filter_new();
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
    gtk_file_filter_set_name(known, "Models and clips");
    size_t count = 0;
    const lb_format *formats = lb_formats(&count);
    for (size_t i = 0; i < count; i++) {
        gtk_file_filter_add_suffix(known, formats[i].extension + 1);
    }
    gtk_file_filter_set_name(all, "All files");
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, known);
    gtk_file_chooser_add_filter(chooser, all);
}

static void start_from(GtkFileChooser *chooser, st_path_use use, const char *suggestion) {
    g_autofree char *folder = NULL;
    bool is_folder = suggestion && g_file_test(suggestion, G_FILE_TEST_IS_DIR);
    if (suggestion && (is_folder || strchr(suggestion, '/'))) {
        folder = is_folder ? g_strdup(suggestion) : g_path_get_dirname(suggestion);
    } else {
        folder = st_recall_text("chooser-folder");
    }
    if (!folder || !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        g_free(folder);
        folder = g_strdup(st_browsed_folder()->path);
    }
    g_autoptr(GFile) start = g_file_new_for_path(folder && g_file_test(folder, G_FILE_TEST_IS_DIR) ? folder : ".");
    gtk_file_chooser_set_current_folder(chooser, start, NULL);
    if (use == ST_PATH_TO_SAVE && suggestion && !is_folder) {
        g_autofree char *name = g_filename_display_basename(suggestion);
        gtk_file_chooser_set_current_name(chooser, name);
    }
}

void st_show_chooser(const char *title, st_path_use use, const char *suggestion,
                     void (*chosen)(void *user, const char *path), void *user) {
    static const GtkFileChooserAction actions[] = {[ST_PATH_TO_OPEN] = GTK_FILE_CHOOSER_ACTION_OPEN,
                                                   [ST_PATH_TO_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
                                                   [ST_PATH_OF_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER};
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(title, st_window(), actions[use], NULL, NULL);
    if (use == ST_PATH_TO_OPEN) {
        add_filters(GTK_FILE_CHOOSER(chooser));
    }
    start_from(GTK_FILE_CHOOSER(chooser), use, suggestion);
    asking request = {.chosen = chosen, .user = user};
    g_signal_connect(chooser, "response", G_CALLBACK(take_path), g_memdup2(&request, sizeof request));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

G_GNUC_END_IGNORE_DEPRECATIONS
