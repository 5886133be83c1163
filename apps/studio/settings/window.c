#include "settings/window.h"

#include "base/messages.h"
#include "session/history.h"
#include "settings/settings.h"
#include "shell/tabs.h"
#include "widgets/form.h"
#include "widgets/pieces.h"

#define CATEGORY_KEY "st-category"

static GtkWidget *window;

static void set_category(const lb_field *category, const void *values) {
    st_all_settings settings = *st_settings();
    memcpy((char *)&settings + category->offset, values, category->table->struct_size);
    st_set_settings(&settings);
}

static void on_changed(void *category, const lb_field *field G_GNUC_UNUSED, const void *values,
                       bool is_final G_GNUC_UNUSED) {
    set_category(category, values);
}

static void show_category(void *form, unsigned what G_GNUC_UNUSED) {
    const lb_field *category = g_object_get_data(form, CATEGORY_KEY);
    st_form_show(form, (const char *)st_settings() + category->offset);
}

static void on_reset_answered(void *user, int choice) {
    const lb_field *category = user;
    if (choice == 0) {
        g_autofree void *defaults = g_malloc0(category->table->struct_size);
        lb_table_init(category->table, defaults);
        set_category(category, defaults);
    }
}

static void ask_to_reset(const lb_field *category) {
    g_autofree char *body = g_strdup_printf("Every setting under “%s” goes back to its default.", category->help);
    st_ask(&(st_question){"Reset These Settings?", body, {"Reset"}, 1}, on_reset_answered, (void *)category);
}

static void on_clear_answered(void *unused G_GNUC_UNUSED, int choice) {
    for (int i = 0; choice == 0 && st_page_at(i); i++) {
        st_history_clear(st_page_at(i)->session);
    }
}

static void ask_to_clear(void *editor G_GNUC_UNUSED, const st_action *action G_GNUC_UNUSED) {
    bool has_steps = false;
    for (int i = 0; st_page_at(i); i++) {
        has_steps |= st_history_length(st_page_at(i)->session) > 0;
    }
    if (!has_steps) {
        st_say("There is no history to clear.");
        return;
    }
    st_ask(&(st_question){"Clear All Undo History?",
                          "The open documents stay as they are, but their edits can no longer be undone or redone.",
                          {"Clear"},
                          1},
           on_clear_answered, NULL);
}

static GtkWidget *create_buttons(const lb_field *category) {
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_END, "margin-top", 10, NULL);
    if (category->table == &st_history_table) {
        GtkWidget *clear = gtk_button_new_with_label("Clear All Undo History…");
        g_signal_connect_swapped(clear, "clicked", G_CALLBACK(st_run_action), "settings.clear-history");
        gtk_box_append(GTK_BOX(line),
                       st_named(clear, "Clear All Undo History", "Forgets every open document's steps."));
    }
    GtkWidget *reset = gtk_button_new_with_label("Reset…");
    g_signal_connect_swapped(reset, "clicked", G_CALLBACK(ask_to_reset), (void *)category);
    gtk_box_append(GTK_BOX(line), st_named(reset, "Reset to Defaults", "Gives this page's settings their defaults."));
    return line;
}

static GtkWidget *create_page(const lb_field *category) {
    static const st_field_look looks[] = {
        {.name = "max_steps", .label = "Steps to keep"},
        {.name = "preview_speed", .step = 0.05},
        {.name = "scroll_sensitivity", .step = 0.05},
        {.name = "default_zoom", .step = 5},
        {.name = "auto_scroll", .label = "Auto-scroll"},
        {.name = "auto_scroll_margin", .label = "Auto-scroll margin"},
        {0},
    };
    GtkWidget *form = st_roomy_form_new(
        &(st_form_def){.table = category->table, .changed = on_changed, .user = (void *)category, .looks = looks});
    g_object_set_data(G_OBJECT(form), CATEGORY_KEY, (void *)category);
    st_watch_settings(show_category, form, G_OBJECT(form));
    show_category(form, 0);
    GtkWidget *column = st_column();
    g_object_set(column, "margin-start", 10, "margin-end", 10, "margin-top", 10, NULL);
    gtk_box_append(GTK_BOX(column), form);
    gtk_box_append(GTK_BOX(column), create_buttons(category));
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", column, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static GtkWidget *create_content(void) {
    GtkWidget *pages = g_object_new(GTK_TYPE_STACK, "hexpand", true, "vexpand", true, NULL);
    gtk_widget_add_css_class(pages, "page");
    for (size_t i = 0; i < st_settings_table.field_count; i++) {
        const lb_field *category = &st_settings_table.fields[i];
        gtk_stack_add_titled(GTK_STACK(pages), create_page(category), category->name, category->help);
    }
    GtkWidget *body = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(body), st_named(g_object_new(GTK_TYPE_STACK_SIDEBAR, "stack", pages, NULL), "Categories",
                                           "The kind of settings to show."));
    gtk_box_append(GTK_BOX(body), pages);
    gtk_box_append(GTK_BOX(content), adw_header_bar_new());
    gtk_box_append(GTK_BOX(content), body);
    return content;
}

// Leaving an entry takes what was typed in it.
static gboolean on_close(GtkWindow *closing) {
    gtk_window_set_focus(closing, NULL);
    return false;
}

void st_show_settings(void) {
    if (!window) {
        window = g_object_new(ADW_TYPE_WINDOW, "title", "Settings", "transient-for", st_window(), "destroy-with-parent",
                              true, "default-width", 700, "default-height", 600, "content", create_content(), NULL);
        g_object_add_weak_pointer(G_OBJECT(window), (void **)&window);
        gtk_widget_add_css_class(window, "studio");
        g_signal_connect(window, "close-request", G_CALLBACK(on_close), NULL);
        GtkEventController *keys = gtk_shortcut_controller_new();
        gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                             gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Escape|<Control>w"),
                                                              gtk_named_action_new("window.close")));
        gtk_widget_add_controller(window, keys);
    }
    gtk_window_present(GTK_WINDOW(window));
}

static void show_settings(void *editor G_GNUC_UNUSED, const st_action *action G_GNUC_UNUSED) {
    st_show_settings();
}

static const st_action actions[] = {
    {.name = "settings.open",
     .label = "Settings…",
     .help = "Opens the settings, which are kept between runs.",
     .run = show_settings,
     .keys = "<Control>comma"},
    {.name = "settings.clear-history",
     .label = "Clear All Undo History…",
     .help = "Forgets the steps of every open document, and frees their memory.",
     .run = ask_to_clear},
    {0},
};

const st_action_group st_settings_actions = {.menu = "Edit", .title = "Settings", .actions = actions};
