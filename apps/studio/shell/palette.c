#include "shell/palette.h"

#include "base/search.h"
#include "shell/actions.h"
#include "shell/menus.h"
#include "shell/tabs.h"
#include "widgets/pieces.h"

enum {
    WIDTH = 560,
    HEIGHT = 380,
    PAGE_ROWS = 12
};

typedef struct command {
    /// One of these is set.
    const st_action *action;
    const st_panel *panel;
    char *label;
    const char *group, *help;
    st_fit fit;
    int order;
} command;

typedef struct palette {
    GtkWidget *popover, *entry, *view, *help;
    GArray *commands;
    /// Row i shows command i, so the items themselves hold nothing.
    GtkStringList *rows;
    GtkSingleSelection *selection;
} palette;

/// The labels of what was run from here, the latest first.
static GSList *recent;

static void add_command(GArray *commands, command added) {
    int age = g_slist_index(recent, g_intern_string(added.label));
    added.order = age >= 0 ? age - (int)g_slist_length(recent) : (int)commands->len;
    g_array_append_val(commands, added);
}

static void clear_command(gpointer data) {
    g_free(((command *)data)->label);
}

static GArray *list_commands(void) {
    GArray *commands = g_array_new(FALSE, FALSE, sizeof(command));
    g_array_set_clear_func(commands, clear_command);
    for (int i = 0; st_group_at(i); i++) {
        for (const st_action *action = st_group_at(i)->actions; action->name; action++) {
            add_command(commands, (command){.action = action,
                                            .label = g_strdup(action->label),
                                            .group = st_group_at(i)->title,
                                            .help = action->help});
        }
    }
    const st_page *page = st_current_page();
    for (const st_panel *const *panel = page ? page->kind->panels : NULL; panel && *panel; panel++) {
        add_command(commands, (command){.panel = *panel,
                                        .label = g_strdup_printf("Show %s Panel", (*panel)->title),
                                        .group = "Panels",
                                        .help = "Opens that panel at the side."});
    }
    return commands;
}

static const command *command_at(const palette *self, guint row) {
    return row < self->commands->len ? &g_array_index(self->commands, command, row) : NULL;
}

static gint compare_commands(gconstpointer a, gconstpointer b) {
    const command *first = a, *second = b;
    return first->fit != second->fit ? (int)first->fit - (int)second->fit : first->order - second->order;
}

static void show_help(palette *self) {
    const command *chosen = command_at(self, gtk_single_selection_get_selected(self->selection));
    gtk_label_set_text(GTK_LABEL(self->help), chosen ? chosen->help : "No command fits.");
}

static void select_row(palette *self, int row) {
    int count = (int)g_list_model_get_n_items(G_LIST_MODEL(self->rows));
    if (count > 0) {
        guint position = (guint)CLAMP(row, 0, count - 1);
        gtk_single_selection_set_selected(self->selection, position);
        gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", position);
    }
    show_help(self);
}

static void search(palette *self) {
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->entry));
    g_autoptr(GPtrArray) blanks = g_ptr_array_new();
    for (guint i = 0; i < self->commands->len; i++) {
        command *item = &g_array_index(self->commands, command, i);
        g_autofree char *context = g_strjoin(" ", item->group, item->help, NULL);
        item->fit = st_search_fit(typed, item->label, context);
        if (item->fit != ST_DOES_NOT_FIT) {
            g_ptr_array_add(blanks, "");
        }
    }
    g_ptr_array_add(blanks, NULL);
    g_array_sort(self->commands, compare_commands);
    gtk_string_list_splice(self->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)),
                           (const char *const *)blanks->pdata);
    select_row(self, 0);
}

static void run_row(palette *self, guint row) {
    const command *chosen = command_at(self, row);
    if (!chosen) {
        return;
    }
    gpointer label = (gpointer)g_intern_string(chosen->label);
    recent = g_slist_prepend(g_slist_remove(recent, label), label);
    gtk_popover_popdown(GTK_POPOVER(self->popover));
    if (chosen->action) {
        st_run_action(chosen->action->name);
    } else {
        st_show_panel(chosen->panel->name);
    }
}

static gboolean handle_key(palette *self, guint key) {
    guint row = gtk_single_selection_get_selected(self->selection);
    switch (key) {
    case GDK_KEY_Up:
    case GDK_KEY_Down:
        select_row(self, (int)row + (key == GDK_KEY_Up ? -1 : 1));
        return TRUE;
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
        select_row(self, (int)row + (key == GDK_KEY_Page_Up ? -PAGE_ROWS : PAGE_ROWS));
        return TRUE;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
        run_row(self, row);
        return TRUE;
    case GDK_KEY_Escape:
        gtk_popover_popdown(GTK_POPOVER(self->popover));
        return TRUE;
    default:
        return FALSE;
    }
}

static void show_row(palette *self, GtkListItem *item) {
    const command *shown = command_at(self, gtk_list_item_get_position(item));
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *group = st_label(shown->group, "dim-label");
    gtk_widget_set_hexpand(group, TRUE);
    gtk_box_append(GTK_BOX(row), st_label(shown->label, NULL));
    gtk_box_append(GTK_BOX(row), group);
    if (shown->action && st_is_action_on(shown->action)) {
        gtk_box_append(GTK_BOX(row), gtk_image_new_from_icon_name("object-select-symbolic"));
    }
    g_autofree char *key = shown->action ? st_first_key_label(shown->action) : NULL;
    if (key) {
        gtk_box_append(GTK_BOX(row), st_label(key, "key"));
    }
    gtk_list_item_set_child(item, row);
}

static GtkWidget *create_list(palette *self) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(show_row), self);
    self->rows = gtk_string_list_new(NULL);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->rows));
    self->view = gtk_list_view_new(GTK_SELECTION_MODEL(self->selection), factory);
    g_object_set(self->view, "single-click-activate", TRUE, "can-focus", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, "Commands", -1);
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(run_row), self);
    g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(show_help), self);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "width-request", WIDTH, "height-request", HEIGHT, NULL);
}

static void free_palette(gpointer data) {
    palette *self = data;
    g_array_unref(self->commands);
    g_free(self);
}

void st_show_palette(void) {
    palette *self = g_new0(palette, 1);
    self->commands = list_commands();
    self->entry = st_named(gtk_entry_new(), "Search Commands", "Type words from a command's name, or its initials.");
    g_object_set(self->entry, "placeholder-text", "Search commands", "primary-icon-name", "edit-find-symbolic", NULL);
    self->help = st_paragraph("", "palette-help");
    g_object_set(self->help, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_box_append(GTK_BOX(column), self->entry);
    gtk_box_append(GTK_BOX(column), create_list(self));
    gtk_box_append(GTK_BOX(column), self->help);
    self->popover = g_object_new(GTK_TYPE_POPOVER, "child", column, NULL);
    gtk_widget_add_css_class(self->popover, "palette");
    g_object_set_data_full(G_OBJECT(self->popover), "st-palette", self, free_palette);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(handle_key), self);
    gtk_widget_add_controller(self->popover, keys);
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(search), self);
    search(self);
    GtkWidget *content = adw_window_get_content(ADW_WINDOW(st_window()));
    st_pop_up_once(self->popover, content, gtk_widget_get_width(content) / 2.0, 44);
    gtk_widget_grab_focus(self->entry);
}
