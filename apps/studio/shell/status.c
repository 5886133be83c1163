#include "shell/status.h"

#include "base/jobs.h"
#include "shell/dialogs.h"
#include "widgets/pieces.h"

enum {
    MOST_MESSAGES = 200,
    FRESH_MILLISECONDS = 4000,
    PROGRESS_MILLISECONDS = 100
};

/// Shorter work shows no progress, which would only flicker.
static const double patient_seconds = 0.25;

static struct {
    GtkWidget *message, *button, *count, *list, *empty, *work, *activity, *progress;
    int listed, unread;
    guint fading, polling;
} bar;

static void show_unread(int count) {
    char text[16];
    bar.unread = count;
    g_snprintf(text, sizeof text, "%d", count);
    gtk_label_set_text(GTK_LABEL(bar.count), text);
    gtk_widget_set_visible(bar.count, count > 0);
}

static void mark_read(void) {
    show_unread(0);
}

static void list_message(const char *icon, const char *style, const char *text) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%H:%M:%S");
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *parts[] = {gtk_image_new_from_icon_name(icon), st_paragraph(text, NULL), gtk_label_new(time)};
    gtk_widget_add_css_class(parts[0], style);
    g_object_set(parts[1], "hexpand", TRUE, "width-chars", 56, "max-width-chars", 56, NULL);
    gtk_widget_add_css_class(parts[2], "dim-label");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        gtk_widget_set_valign(parts[i], GTK_ALIGN_START);
        gtk_box_append(GTK_BOX(row), parts[i]);
    }
    gtk_widget_hide(bar.empty);
    gtk_box_insert_child_after(GTK_BOX(bar.list), row, bar.empty);
    if (bar.listed == MOST_MESSAGES) {
        gtk_box_remove(GTK_BOX(bar.list), gtk_widget_get_last_child(bar.list));
    } else {
        bar.listed++;
    }
}

static gboolean fade(gpointer unused) {
    (void)unused;
    bar.fading = 0;
    gtk_widget_remove_css_class(bar.message, "fresh");
    return G_SOURCE_REMOVE;
}

static void show_message(const char *text) {
    gtk_label_set_text(GTK_LABEL(bar.message), text);
    gtk_widget_set_tooltip_text(bar.message, text);
    gtk_widget_add_css_class(bar.message, "fresh");
    g_clear_handle_id(&bar.fading, g_source_remove);
    bar.fading = g_timeout_add(FRESH_MILLISECONDS, fade, NULL);
}

static void say(const char *text) {
    show_message(text);
    list_message("dialog-information-symbolic", "dim-label", text);
}

static void complain(const char *heading, const char *cause) {
    g_autofree char *whole = g_strdup_printf("%s: %s", heading, cause);
    list_message("dialog-error-symbolic", "error", whole);
    st_show_failure(heading, cause);
}

static void note(lb_note_kind kind, const char *message) {
    if (kind == LB_NOTE_INFO) {
        list_message("dialog-information-symbolic", "dim-label", message);
        return;
    }
    g_autofree char *whole = g_strconcat(st_fate_of(kind, message), message, NULL);
    list_message("dialog-warning-symbolic", "warning", whole);
    // A file that opens damaged must not look whole.
    if (kind == LB_NOTE_WARNING) {
        show_message(message);
    }
    show_unread(bar.unread + 1);
}

static gboolean show_progress(gpointer unused) {
    (void)unused;
    st_job_status status;
    if (!st_oldest_job(&status)) {
        gtk_widget_hide(bar.work);
        bar.polling = 0;
        return G_SOURCE_REMOVE;
    }
    g_autofree char *title = g_utf8_make_valid(status.title, -1);
    gtk_label_set_text(GTK_LABEL(bar.activity), title);
    gtk_widget_set_visible(bar.work, status.seconds >= patient_seconds);
    if (status.done < 0) {
        gtk_progress_bar_pulse(GTK_PROGRESS_BAR(bar.progress));
    } else {
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar.progress), status.done);
    }
    return G_SOURCE_CONTINUE;
}

static void follow_jobs(void *unused) {
    if (bar.work && !bar.polling) {
        bar.polling = g_timeout_add(PROGRESS_MILLISECONDS, show_progress, unused);
    }
}

static void cancel_work(void) {
    st_job_status status;
    if (st_oldest_job(&status)) {
        st_cancel_job(status.job);
        st_say("Cancelled: %s.", status.title);
    }
}

static GtkWidget *create_work(void) {
    bar.work = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    bar.activity = st_label("", NULL);
    bar.progress = st_named(gtk_progress_bar_new(), "Progress", "How far the work has come.");
    gtk_widget_set_valign(bar.progress, GTK_ALIGN_CENTER);
    GtkWidget *cancel = st_named(gtk_button_new_with_label("Cancel"), "Cancel Work", "Stops it, and changes nothing.");
    gtk_widget_set_focus_on_click(cancel, FALSE);
    g_signal_connect(cancel, "clicked", cancel_work, NULL);
    gtk_box_append(GTK_BOX(bar.work), bar.activity);
    gtk_box_append(GTK_BOX(bar.work), bar.progress);
    gtk_box_append(GTK_BOX(bar.work), cancel);
    gtk_widget_hide(bar.work);
    return bar.work;
}

static GtkWidget *create_messages(void) {
    bar.list = st_column();
    bar.empty = st_label("No messages yet.", "dim-label");
    gtk_box_append(GTK_BOX(bar.list), bar.empty);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", bar.list, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "max-content-height", 360, "propagate-natural-width", TRUE,
                                       "propagate-natural-height", TRUE, NULL);
    GtkWidget *popover =
        g_object_new(GTK_TYPE_POPOVER, "child", scroller, "has-arrow", FALSE, "halign", GTK_ALIGN_END, NULL);
    g_signal_connect(popover, "show", mark_read, NULL);
    GtkWidget *face = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 5);
    bar.count = gtk_label_new("");
    gtk_widget_add_css_class(bar.count, "badge");
    gtk_widget_set_valign(bar.count, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(face), gtk_label_new("Messages"));
    gtk_box_append(GTK_BOX(face), bar.count);
    mark_read();
    bar.button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", face, "popover", popover, "direction", GTK_ARROW_UP,
                              "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    return st_named(bar.button, "Messages", "What the studio has said, and the notes on files that it read and wrote.");
}

void st_show_messages(void) {
    gtk_menu_button_popup(GTK_MENU_BUTTON(bar.button));
}

static void stop(void) {
    st_set_messenger(NULL);
    g_clear_handle_id(&bar.fading, g_source_remove);
    g_clear_handle_id(&bar.polling, g_source_remove);
    bar.work = NULL;
}

GtkWidget *st_create_status_bar(void) {
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_widget_add_css_class(line, "status-bar");
    bar.message =
        g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, "ellipsize", PANGO_ELLIPSIZE_END,
                     "single-line-mode", TRUE, "hexpand", TRUE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(bar.message, "message");
    gtk_box_append(GTK_BOX(line), bar.message);
    gtk_box_append(GTK_BOX(line), create_work());
    gtk_box_append(GTK_BOX(line), create_messages());
    g_signal_connect(line, "unrealize", stop, NULL);
    st_set_messenger(&(st_messenger){say, complain, note, st_show_question, st_show_chooser});
    st_watch_jobs(follow_jobs, NULL);
    return line;
}
