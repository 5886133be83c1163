#include "browser/browser.h"

#include "base/messages.h"
#include "browser/folder.h"
#include "io/formats.h"
#include "shell/drop.h"
#include "shell/tabs.h"
#include "widgets/pieces.h"

typedef struct browser {
    GtkWidget *root, *folder, *search, *view, *hint;
    /// The listing's names, escaped as in a URI, since they need not be UTF-8.
    GtkStringList *names;
    GtkSingleSelection *selection;
    /// Whether the folder changed while another tab or panel was on show.
    bool is_stale;
} browser;

/// The one that is mapped, or NULL.
static browser *on_show;

static char *name_of(gpointer item) {
    return g_uri_unescape_string(gtk_string_object_get_string(item), NULL);
}

static char *path_of(gpointer item) {
    g_autofree char *name = name_of(item);
    return g_canonicalize_filename(name, st_browsed_folder()->path);
}

static const char *icon_of(const char *name) {
    lb_error error = {0};
    const lb_format *format = g_str_has_suffix(name, "/") ? NULL : lb_format_to_read(name, &error);
    if (!format) {
        return "folder-symbolic";
    }
    return format->traits & LB_FORMAT_HOLDS_ONE_CLIP ? "limber-clip-symbolic" : "limber-figure-symbolic";
}

static void open_row(browser *self, guint row) {
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(self->names), row);
    g_autofree char *path = path_of(item);
    st_open_anything(path);
}

static GdkContentProvider *offer_file(GtkListItem *row) {
    g_autofree char *path = path_of(gtk_list_item_get_item(row));
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GSList) files = g_slist_prepend(NULL, file);
    return gdk_content_provider_new_typed(GDK_TYPE_FILE_LIST, files);
}

static void show_drag_icon(GtkListItem *row, GdkDrag *drag) {
    g_autofree char *path = path_of(gtk_list_item_get_item(row)), *name = g_filename_display_basename(path);
    GtkWidget *label = gtk_label_new(name);
    gtk_widget_add_css_class(label, "dragged");
    gtk_drag_icon_set_child(GTK_DRAG_ICON(gtk_drag_icon_get_for_drag(drag)), label);
}

static void show_menu(GtkListItem *row, int count, double x, double y) {
    (void)count;
    gtk_single_selection_set_selected(on_show->selection, gtk_list_item_get_position(row));
    gtk_widget_translate_coordinates(gtk_list_item_get_child(row), on_show->root, x, y, &x, &y);
    st_popup_actions(on_show->root, x, y, (const char *const[]){"files.open", "files.lend", "", "files.delete", NULL});
}

static void create_row(GtkListItemFactory *factory, GtkListItem *row) {
    (void)factory;
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = st_label("", NULL);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_MIDDLE);
    gtk_box_append(GTK_BOX(line), gtk_image_new());
    gtk_box_append(GTK_BOX(line), label);
    GtkDragSource *source = gtk_drag_source_new();
    g_signal_connect_swapped(source, "prepare", G_CALLBACK(offer_file), row);
    g_signal_connect_swapped(source, "drag-begin", G_CALLBACK(show_drag_icon), row);
    gtk_widget_add_controller(line, GTK_EVENT_CONTROLLER(source));
    GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(show_menu), row);
    gtk_widget_add_controller(line, GTK_EVENT_CONTROLLER(click));
    gtk_list_item_set_child(row, line);
}

static void fill_row(GtkListItemFactory *factory, GtkListItem *row) {
    (void)factory;
    GtkWidget *line = gtk_list_item_get_child(row);
    g_autofree char *name = name_of(gtk_list_item_get_item(row)), *valid = g_filename_display_name(name);
    g_autofree char *shown = g_strndup(valid, strlen(valid) - (g_str_has_suffix(valid, "/") ? 1 : 0));
    gtk_image_set_from_icon_name(GTK_IMAGE(gtk_widget_get_first_child(line)), icon_of(name));
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(line)), shown);
    gtk_widget_set_tooltip_text(line, shown);
}

/// Replaces only the rows that differ, so that the list keeps its place and its choice.
static void show_names(GtkStringList *rows, char *const *names) {
    g_autoptr(GPtrArray) escaped = g_ptr_array_new_with_free_func(g_free);
    for (; names && *names; names++) {
        g_ptr_array_add(escaped, g_uri_escape_string(*names, "/", FALSE));
    }
    guint first = 0, old_end = g_list_model_get_n_items(G_LIST_MODEL(rows)), end = escaped->len;
    while (first < MIN(old_end, end) && g_str_equal(gtk_string_list_get_string(rows, first), escaped->pdata[first])) {
        first++;
    }
    while (first < MIN(old_end, end) &&
           g_str_equal(gtk_string_list_get_string(rows, old_end - 1), escaped->pdata[end - 1])) {
        old_end--;
        end--;
    }
    g_ptr_array_insert(escaped, (gint)end, NULL);
    gtk_string_list_splice(rows, first, old_end - first, (const char *const *)escaped->pdata + first);
}

static const char *hint_for(const st_folder *folder) {
    if (!folder->listing.names) {
        return folder->failure;
    }
    if (folder->listing.is_cut_short) {
        return "The search stopped early in so large a folder. Go into one of its folders.";
    }
    if (folder->listing.names[0]) {
        return NULL;
    }
    return *folder->search ? "No model or clip in or below this folder fits." : "This folder has no models or clips.";
}

static void show_folder(void *user, unsigned what) {
    (void)what;
    browser *self = user;
    self->is_stale = self != on_show;
    if (self->is_stale) {
        return;
    }
    const st_folder *folder = st_browsed_folder();
    g_autofree char *name = g_filename_display_basename(folder->path), *whole = g_filename_display_name(folder->path);
    g_autofree char *hint = hint_for(folder) ? g_utf8_make_valid(hint_for(folder), -1) : NULL;
    g_object_set(self->folder, "label", name, "tooltip-text", whole, NULL);
    g_object_set(self->hint, "label", hint ? hint : "", "visible", hint != NULL, NULL);
    if (strcmp(gtk_editable_get_text(GTK_EDITABLE(self->search)), folder->search) != 0) {
        gtk_editable_set_text(GTK_EDITABLE(self->search), folder->search);
    }
    show_names(self->names, folder->listing.names);
}

static void come_on_show(browser *self) {
    on_show = self;
    if (self->is_stale) {
        show_folder(self, 0);
    }
}

static void go_out_of_sight(browser *self) {
    on_show = on_show == self ? NULL : on_show;
}

static void search(GtkEditable *entry) {
    st_search_folder(gtk_editable_get_text(entry));
}

static GtkWidget *create_head(browser *self) {
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    self->folder = st_label("", NULL);
    gtk_widget_set_hexpand(self->folder, TRUE);
    gtk_box_append(GTK_BOX(line), st_action_icon("files.up"));
    gtk_box_append(GTK_BOX(line), self->folder);
    gtk_box_append(GTK_BOX(line), st_action_icon("file.open-folder"));
    self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Search this folder", NULL);
    g_signal_connect(self->search, "changed", G_CALLBACK(search), NULL);
    self->hint = st_hint("");
    GtkWidget *column = st_column();
    gtk_box_append(GTK_BOX(column), line);
    gtk_box_append(GTK_BOX(column), st_named(self->search, "Search Files", "Finds files in and below this folder."));
    gtk_box_append(GTK_BOX(column), self->hint);
    return column;
}

static GtkWidget *create_list(browser *self) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(create_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(fill_row), NULL);
    self->names = gtk_string_list_new(NULL);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->names));
    gtk_single_selection_set_autoselect(self->selection, FALSE);
    self->view = gtk_list_view_new(GTK_SELECTION_MODEL(self->selection), factory);
    gtk_widget_add_css_class(self->view, "files");
    st_named(self->view, "File List", "Double-click a file to open it, or drag it into the window.");
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(open_row), self);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                        TRUE, NULL);
}

static GtkWidget *create_browser(void *editor) {
    (void)editor;
    browser *self = g_new0(browser, 1);
    self->root = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    self->is_stale = true;
    g_object_set_data_full(G_OBJECT(self->root), "st-browser", self, g_free);
    gtk_box_append(GTK_BOX(self->root), create_head(self));
    gtk_box_append(GTK_BOX(self->root), create_list(self));
    st_watch(st_browsed_folder()->changes, ST_FILE_CHANGED, show_folder, self, G_OBJECT(self->root));
    g_signal_connect_swapped(self->root, "map", G_CALLBACK(come_on_show), self);
    g_signal_connect_swapped(self->root, "unmap", G_CALLBACK(go_out_of_sight), self);
    return self->root;
}

const st_panel st_files_panel = {"files", "Files", "folder-symbolic", create_browser, ST_LEFT_SIDE, true};

void st_browse(const char *folder) {
    st_go_to_folder(folder);
    if (st_current_page()) {
        st_show_panel(st_files_panel.name);
    }
}

static void go_up(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    g_autofree char *parent = g_path_get_dirname(st_browsed_folder()->path);
    if (strcmp(parent, st_browsed_folder()->path) == 0) {
        st_say("This is the topmost folder.");
    } else {
        st_browse(parent);
    }
}

static void browse_own_folder(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    const st_page *page = st_need_page();
    if (page && st_session_path(page->session)) {
        g_autofree char *folder = g_path_get_dirname(st_session_path(page->session));
        st_browse(folder);
    } else if (page) {
        st_say("This document has no file yet.");
    }
}

typedef enum file_use {
    OPEN,
    LEND,
    DELETE
} file_use;

static void use_chosen_file(void *editor, const st_action *action) {
    (void)editor;
    gpointer item = on_show ? gtk_single_selection_get_selected_item(on_show->selection) : NULL;
    g_autofree char *path = item ? path_of(item) : NULL;
    if (!path || (action->value != OPEN && g_file_test(path, G_FILE_TEST_IS_DIR))) {
        st_say("Select a file in the Files panel first.");
    } else if (action->value == OPEN) {
        st_open_anything(path);
    } else if (action->value == DELETE) {
        st_delete_file(path, NULL, NULL);
    } else if (st_need_page()) {
        st_lend_model(st_current_page()->session, path);
    }
}

static const st_action actions[] = {
    {"files.up", "Parent Folder", "Shows the folder that holds this one.", go_up, .icon = "go-up-symbolic"},
    {"files.own", "Folder of This File", "Shows the folder that holds the open file.", .run = browse_own_folder},
    {"files.open", "Open Selected File", "Opens what is selected in the Files panel.", use_chosen_file, .value = OPEN},
    {"files.lend", "Use as Model", "Edits the open Unity clip on the model in the selected file.", use_chosen_file,
     .value = LEND},
    {"files.delete", "Move to Trash…", "Asks, and deletes the file that is selected in the Files panel.",
     use_chosen_file, .value = DELETE},
    {0},
};

const st_action_group st_files_actions = {"File/Browse", "Files", actions};
