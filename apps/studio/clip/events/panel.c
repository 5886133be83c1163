#include "clip/events/events.h"

#include "clip/forms.h"
#include "widgets/pieces.h"

#define LIST_HEIGHT 130

typedef struct events_panel {
    st_clip_editor *editor;
    GtkWidget *scroller, *list, *hint;
    /// Has an empty item for each event. A row reads its event by its position.
    GtkStringList *places;
    GtkSingleSelection *selection;
    bool is_showing;
} events_panel;

static void show_row(void *user, unsigned what G_GNUC_UNUSED) {
    GtkListItem *item = user;
    st_clip_editor *editor = g_object_get_data(user, "editor");
    const lb_doc_clip *clip = st_session_clip(editor->session);
    guint position = gtk_list_item_get_position(item);
    GtkWidget *row = gtk_list_item_get_child(item);
    if (!row || !clip || position >= (guint)clip->event_count) {
        return;
    }
    const lb_doc_event *event = &clip->events[position];
    char time[64];
    st_format_time(&editor->transport, event->time, time, sizeof time);
    g_autofree char *name = g_utf8_make_valid(event->name, -1);
    g_autofree char *detail = g_strconcat(event->is_marker ? "sync · " : "", time, NULL);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), name);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), detail);
}

static void set_up_row(st_clip_editor *editor, GtkListItem *item) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    g_object_set(row, "margin-start", 6, "margin-end", 6, "height-request", 22, NULL);
    GtkWidget *name = st_label("", NULL);
    GtkWidget *time = gtk_label_new("");
    gtk_widget_set_hexpand(name, TRUE);
    gtk_widget_set_css_classes(time, (const char *[]){"dim-label", "numeric", NULL});
    gtk_box_append(GTK_BOX(row), name);
    gtk_box_append(GTK_BOX(row), time);
    gtk_list_item_set_child(item, row);
    g_object_set_data(G_OBJECT(item), "editor", editor);
    st_watch(editor->changes, ST_FORM_CHANGES, show_row, item, G_OBJECT(item));
}

static void bind_row(void *unused G_GNUC_UNUSED, GtkListItem *item) {
    show_row(item, 0);
}

static void show(void *user, unsigned what) {
    events_panel *panel = user;
    const lb_doc_clip *clip = st_session_clip(panel->editor->session);
    guint count = clip ? (guint)clip->event_count : 0;
    guint old_count = g_list_model_get_n_items(G_LIST_MODEL(panel->places));
    guint kept = MIN(count, old_count);
    g_autofree const char **added = g_new0(const char *, count - kept + 1);
    for (guint i = 0; i < count - kept; i++) {
        added[i] = "";
    }
    bool has_choice = st_current_event(panel->editor) != NULL;
    guint chosen = has_choice ? (guint)st_chosen_event(panel->editor->choice) : GTK_INVALID_LIST_POSITION;
    panel->is_showing = true;
    gtk_string_list_splice(panel->places, kept, old_count - kept, added);
    gtk_single_selection_set_selected(panel->selection, chosen);
    panel->is_showing = false;
    if (has_choice && (what & ST_EVENT_CHOSEN)) {
        gtk_widget_activate_action(panel->list, "list.scroll-to-item", "u", chosen);
    }
    gtk_widget_set_visible(panel->scroller, count > 0);
    gtk_widget_set_visible(panel->hint, !has_choice);
    gtk_label_set_text(GTK_LABEL(panel->hint),
                       count > 0 ? "Select an event to edit it." : "This clip has no events. Add one at the playhead.");
}

static void on_selected(events_panel *panel) {
    guint chosen = gtk_single_selection_get_selected(panel->selection);
    if (!panel->is_showing) {
        st_go_to_event(panel->editor, chosen == GTK_INVALID_LIST_POSITION ? LB_NONE : (int32_t)chosen);
    }
}

static GtkWidget *create_list(events_panel *panel) {
    panel->places = gtk_string_list_new(NULL);
    panel->selection = gtk_single_selection_new(G_LIST_MODEL(panel->places));
    g_object_set(panel->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
    g_signal_connect_swapped(panel->selection, "selection-changed", G_CALLBACK(on_selected), panel);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), panel->editor);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), NULL);
    panel->list = gtk_list_view_new(GTK_SELECTION_MODEL(panel->selection), factory);
    gtk_accessible_update_property(GTK_ACCESSIBLE(panel->list), GTK_ACCESSIBLE_PROPERTY_LABEL, "List of events", -1);
    panel->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", panel->list, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "has-frame", TRUE, "min-content-height", LIST_HEIGHT, NULL);
    return panel->scroller;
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
    gtk_box_append(GTK_BOX(column), create_list(panel));
    gtk_box_append(GTK_BOX(column), panel->hint);
    gtk_box_append(GTK_BOX(column), st_event_form_new(editor));
    st_claim_keys(column, keyed);
    st_watch(panel->editor->changes, ST_DOCUMENT_CHANGED | ST_EVENT_CHOSEN, show, panel, G_OBJECT(column));
    show(panel, ST_EVENT_CHOSEN);
    return column;
}

const st_panel st_events_panel = {"events", "Events", "limber-event-symbolic", create, ST_RIGHT_SIDE, false};
