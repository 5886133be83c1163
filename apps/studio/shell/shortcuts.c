#include "shell/shortcuts.h"

#include "shell/actions.h"
#include "shell/tabs.h"
#include "widgets/pieces.h"

enum {
    COLUMN_COUNT = 3
};

typedef struct section {
    const char *title;
    GtkWidget *box;
    int line_count;
} section;

/// Returns the line, for its keys to be appended. Lines under one title share a section.
static GtkBox *add_line(GArray *sections, const char *title, const char *label) {
    guint index = 0;
    while (index < sections->len && strcmp(g_array_index(sections, section, index).title, title) != 0) {
        index++;
    }
    if (index == sections->len) {
        section added = {title, gtk_box_new(GTK_ORIENTATION_VERTICAL, 4), 2};
        gtk_box_append(GTK_BOX(added.box), st_label(title, "heading"));
        g_array_append_val(sections, added);
    }
    section *found = &g_array_index(sections, section, index);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *name = st_label(label, NULL);
    gtk_widget_set_hexpand(name, TRUE);
    gtk_box_append(GTK_BOX(line), name);
    gtk_box_append(GTK_BOX(found->box), line);
    found->line_count++;
    return GTK_BOX(line);
}

static void add_key(GtkBox *line, const char *text) {
    GtkWidget *key = gtk_label_new(text);
    gtk_widget_add_css_class(key, "key");
    gtk_widget_set_valign(key, GTK_ALIGN_CENTER);
    gtk_box_append(line, key);
}

static void add_action(GArray *sections, const char *title, const st_action *action) {
    GtkBox *line = add_line(sections, title, action->label);
    g_auto(GStrv) keys = g_strsplit(action->keys, " ", -1);
    for (char **key = keys; *key; key++) {
        g_autofree char *label = st_key_label(*key);
        if (label && !strstr(*key, "KP_")) {
            add_key(line, label);
        }
    }
    gtk_widget_set_tooltip_text(GTK_WIDGET(line), action->help);
}

static GArray *list_sections(void) {
    GArray *sections = g_array_new(FALSE, FALSE, sizeof(section));
    const st_page *page = st_current_page();
    for (const st_gesture *gesture = page ? page->kind->gestures : NULL; gesture && gesture->place; gesture++) {
        add_key(add_line(sections, gesture->place, gesture->effect), gesture->input);
    }
    for (int i = 0; st_group_at(i); i++) {
        for (const st_action *action = st_group_at(i)->actions; action->name; action++) {
            if (action->keys) {
                add_action(sections, st_group_at(i)->title, action);
            }
        }
    }
    return sections;
}

/// Keeps the sections in order, in columns of about equal height.
static GtkWidget *create_columns(const GArray *sections) {
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 32, "homogeneous", TRUE, NULL);
    gtk_widget_add_css_class(row, "shortcuts-sheet");
    int total = 0, placed = 0, column_count = 0;
    for (guint i = 0; i < sections->len; i++) {
        total += g_array_index(sections, section, i).line_count;
    }
    for (guint i = 0; i < sections->len; i++) {
        const section *next = &g_array_index(sections, section, i);
        if ((placed + next->line_count / 2) * COLUMN_COUNT >= total * column_count) {
            gtk_box_append(GTK_BOX(row), gtk_box_new(GTK_ORIENTATION_VERTICAL, 18));
            column_count++;
        }
        gtk_box_append(GTK_BOX(gtk_widget_get_last_child(row)), next->box);
        placed += next->line_count;
    }
    return row;
}

void st_show_shortcuts(void) {
    g_autoptr(GArray) sections = list_sections();
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(column), adw_header_bar_new());
    gtk_box_append(GTK_BOX(column),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", create_columns(sections), "hscrollbar-policy",
                                GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                                gtk_widget_get_height(GTK_WIDGET(st_window())) - 100, "vexpand", TRUE, NULL));
    GtkWidget *window =
        g_object_new(ADW_TYPE_WINDOW, "title", "Shortcuts", "content", column, "transient-for", st_window(), "modal",
                     TRUE, "destroy-with-parent", TRUE, "default-width", 1080, NULL);
    gtk_widget_add_css_class(window, "studio");
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0), gtk_named_action_new("window.close")));
    gtk_widget_add_controller(window, keys);
    gtk_window_present(GTK_WINDOW(window));
}
