#include "clip/events/events.h"

#include "clip/forms.h"
#include "widgets/pieces.h"
#include "widgets/row_list.h"

/// The list grows with its events, up to this many rows.
#define MOST_ROWS 5
#define ROW_HEIGHT 22
#define ROW_PADDING 4

typedef struct events_panel {
    st_clip_editor *editor;
    GtkWidget *list, *hint;
} events_panel;

static GtkWidget *create_row(void) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    g_object_set(row, "margin-start", 6, "margin-end", 6, "height-request", ROW_HEIGHT, NULL);
    GtkWidget *name = st_label("", NULL);
    GtkWidget *time = gtk_label_new("");
    gtk_widget_set_hexpand(name, TRUE);
    gtk_widget_set_css_classes(time, (const char *[]){"dim-label", "numeric", NULL});
    gtk_box_append(GTK_BOX(row), name);
    gtk_box_append(GTK_BOX(row), time);
    return row;
}

static void fill_row(void *user, guint index, GtkWidget *row) {
    st_clip_editor *editor = user;
    const lb_doc_clip *clip = st_session_clip(editor->session);
    if (!clip || index >= (guint)clip->event_count) {
        return;
    }
    const lb_doc_event *event = &clip->events[index];
    char time[64];
    st_format_time(&editor->transport, event->time, time, sizeof time);
    g_autofree char *detail = g_strconcat(event->is_marker ? "sync · " : "", time, NULL);
    st_set_cell(gtk_widget_get_first_child(row), event->name);
    st_set_cell(gtk_widget_get_last_child(row), detail);
}

static bool is_chosen(void *user, guint index) {
    return st_chosen_event(((st_clip_editor *)user)->choice) == (int32_t)index;
}

static void choose_none(void *user) {
    st_choose_event(((st_clip_editor *)user)->choice, LB_NONE);
}

static void choose(void *user, guint first G_GNUC_UNUSED, guint last, bool is_selected) {
    if (is_selected) {
        st_go_to_event(user, (int32_t)last);
    } else {
        choose_none(user);
    }
}

static void show(void *user, unsigned what) {
    events_panel *panel = user;
    const lb_doc_clip *clip = st_session_clip(panel->editor->session);
    int32_t count = clip ? clip->event_count : 0;
    bool has_choice = st_current_event(panel->editor) != NULL;
    st_row_list_refresh(panel->list, (guint)count);
    if (has_choice && (what & ST_EVENT_CHOSEN)) {
        st_row_list_reveal(panel->list, (guint)st_chosen_event(panel->editor->choice));
    }
    gtk_widget_set_size_request(panel->list, -1, CLAMP(count, 2, MOST_ROWS) * (ROW_HEIGHT + ROW_PADDING) + ROW_PADDING);
    gtk_widget_set_visible(panel->list, count > 0);
    gtk_widget_set_visible(panel->hint, !has_choice);
    gtk_label_set_text(GTK_LABEL(panel->hint),
                       count > 0 ? "Select an event to edit it." : "This clip has no events. Add one at the playhead.");
}

static GtkWidget *create_buttons(void) {
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    GtkWidget *add = st_action_button("event.add");
    gtk_widget_set_hexpand(add, TRUE);
    gtk_box_append(GTK_BOX(line), add);
    gtk_box_append(GTK_BOX(line), st_action_icon("event.previous"));
    gtk_box_append(GTK_BOX(line), st_action_icon("event.next"));
    gtk_box_append(GTK_BOX(line), st_action_icon("event.delete"));
    return line;
}

static GtkWidget *create(void *editor) {
    static const char *const keyed[] = {"event.delete", NULL};
    GtkWidget *column = st_column();
    events_panel *panel = g_new(events_panel, 1);
    *panel = (events_panel){.editor = editor, .hint = st_hint("")};
    g_object_set_data_full(G_OBJECT(column), "panel", panel, g_free);
    gtk_box_append(GTK_BOX(column), create_buttons());
    panel->list =
        st_row_list_new(&(st_row_list_def){"List of events", "Click an event to go to it and edit it.", create_row,
                                           fill_row, is_chosen, choose, choose_none, NULL, editor});
    gtk_widget_set_vexpand(panel->list, FALSE);
    gtk_box_append(GTK_BOX(column), panel->list);
    gtk_box_append(GTK_BOX(column), panel->hint);
    gtk_box_append(GTK_BOX(column), st_event_form_new(editor));
    st_claim_keys(column, keyed);
    st_watch(panel->editor->changes, ST_FORM_CHANGES | ST_EVENT_CHOSEN, show, panel, G_OBJECT(column));
    show(panel, ST_EVENT_CHOSEN);
    return column;
}

const st_panel st_events_panel = {"events", "Events", "limber-event-symbolic", create, ST_RIGHT_SIDE, false};
