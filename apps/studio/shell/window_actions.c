// The actions that every page has: files, undo, tabs and help.
#include "base/messages.h"
#include "browser/browser.h"
#include "browser/folder.h"
#include "settings/settings.h"
#include "settings/window.h"
#include "shell/actions.h"
#include "shell/palette.h"
#include "shell/reopen.h"
#include "shell/shortcuts.h"
#include "shell/status.h"
#include "shell/tabs.h"

static void open_chosen(void *unused, const char *path) {
    (void)unused;
    if (path) {
        st_open_in_tab(path);
    }
}

static void open_file(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    const st_page *page = st_current_page();
    st_ask_path("Open", ST_PATH_TO_OPEN, page ? st_session_path(page->session) : NULL, open_chosen, NULL);
}

static void browse_chosen(void *unused, const char *path) {
    (void)unused;
    if (path) {
        st_browse(path);
    }
}

static void open_folder(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    st_ask_path("Open Folder", ST_PATH_OF_FOLDER, st_browsed_folder()->path, browse_chosen, NULL);
}

static void open_demo(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    st_open_demo(st_show_session, NULL);
}

static void save(void *editor, const st_action *action) {
    (void)editor;
    const st_page *page = st_need_page();
    if (page) {
        st_save(page->session, action->value, NULL, NULL);
    }
}

static void revert(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    const st_page *page = st_need_page();
    if (page) {
        st_revert(page->session);
    }
}

static void reopen(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    st_ask_to_reopen();
}

static void close_tab(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    st_close_current_tab();
}

static void quit(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    gtk_window_close(st_window());
}

static void step_history(void *editor, const st_action *action) {
    (void)editor;
    const st_page *page = st_need_page();
    if (page) {
        (action->value < 0 ? st_session_undo : st_session_redo)(page->session);
    }
}

static bool is_pane_shown(void *editor, const st_action *action) {
    (void)editor;
    const st_page *page = st_current_page();
    if (page && action->value == GTK_POS_BOTTOM) {
        return page->bottom && gtk_widget_get_visible(page->bottom);
    }
    return page && st_sidebar_is_open(&page->sides[action->value == GTK_POS_LEFT ? ST_LEFT_SIDE : ST_RIGHT_SIDE]);
}

static void toggle_pane(void *editor, const st_action *action) {
    st_page *page = st_need_page();
    if (!page) {
        return;
    }
    bool shows = !is_pane_shown(editor, action);
    st_sidebar *bar = &page->sides[action->value == GTK_POS_LEFT ? ST_LEFT_SIDE : ST_RIGHT_SIDE];
    if (action->value == GTK_POS_BOTTOM ? !page->bottom : !bar->open) {
        st_say("This page has nothing there.");
    } else if (action->value == GTK_POS_BOTTOM) {
        gtk_widget_set_visible(page->bottom, shows);
    } else {
        st_sidebar_show(bar, shows ? bar->open : NULL);
    }
}

static bool is_full_screen(void *editor, const st_action *action) {
    (void)editor;
    (void)action;
    return st_window() && gtk_window_is_fullscreen(st_window());
}

static void toggle_full_screen(void *editor, const st_action *action) {
    g_object_set(st_window(), "fullscreened", !is_full_screen(editor, action), NULL);
}

static void step_tab(void *editor, const st_action *action) {
    (void)editor;
    st_step_tab(action->value);
}

static bool is_theme(void *editor, const st_action *action) {
    (void)editor;
    return st_settings()->general.theme == (st_theme)action->value;
}

static void set_theme(void *editor, const st_action *action) {
    (void)editor;
    ST_SET(general.theme, (st_theme)action->value);
}

static void show_about(void) {
    gtk_window_present(g_object_new(ADW_TYPE_ABOUT_WINDOW, "transient-for", st_window(), "application-name",
                                    "Limber Studio", "application-icon", "limber-studio", "version", lb_version(),
                                    "license-type", GTK_LICENSE_MIT_X11, NULL));
}

typedef enum help_topic {
    PALETTE,
    SHORTCUTS,
    MESSAGES,
    ABOUT
} help_topic;

static void show_help(void *editor, const st_action *action) {
    (void)editor;
    static void (*const shows[])(void) = {[PALETTE] = st_show_palette,
                                          [SHORTCUTS] = st_show_shortcuts,
                                          [MESSAGES] = st_show_messages,
                                          [ABOUT] = show_about};
    shows[action->value]();
}

static const st_action opening[] = {
    {"file.open", "Open…", "Opens a model or a clip in a new tab.", open_file, .keys = "<Control>o"},
    {"file.open-folder", "Open Folder…", "Lists a folder's models and clips in the Files panel.", open_folder,
     "<Control><Shift>o", .icon = "folder-open-symbolic"},
    {"file.demo", "Open the Demo", "Opens the built-in character and its clips.", .run = open_demo},
    {0},
};

static const st_action saving[] = {
    {"file.save", "Save", "Writes the document to its file.", save, "<Control>s", .icon = "document-save-symbolic"},
    {"file.save-as", "Save As…", "Writes the document to another file, in the format that its extension names.", save,
     "<Control><Shift>s", .value = true},
    {"file.revert", "Revert to Saved", "Reads the file again, as a step that can be undone.", .run = revert},
    {"file.reopen", "Reopen with Import Settings…", "Reads the file again with another unit or up axis.",
     .run = reopen},
    {0},
};

static const st_action closing[] = {
    {"file.close", "Close Tab", "Closes the document, and asks about unsaved work.", close_tab, .keys = "<Control>w"},
    {"file.quit", "Quit", "Closes the studio, and asks about unsaved work.", quit, .keys = "<Control>q"},
    {0},
};

static const st_action history[] = {
    {"edit.undo", "Undo", "Takes back the last edit.", step_history, "<Control>z", "edit-undo-symbolic", .value = -1},
    {"edit.redo", "Redo", "Makes the edit that was undone again.", step_history, "<Control><Shift>z <Control>y",
     "edit-redo-symbolic", .value = 1},
    {0},
};

static const st_action panes[] = {
    {"window.left", "Left Panel", "Shows or hides the panel on the left.", toggle_pane, "<Control>bracketleft",
     .is_on = is_pane_shown, .value = GTK_POS_LEFT},
    {"window.right", "Right Panel", "Shows or hides the panel on the right.", toggle_pane, "<Control>bracketright",
     .is_on = is_pane_shown, .value = GTK_POS_RIGHT},
    {"window.bottom", "Bottom Panel", "Shows or hides the timeline.", toggle_pane, "<Control>j", .is_on = is_pane_shown,
     .value = GTK_POS_BOTTOM},
    {"window.full", "Full Screen", "Fills the screen.", toggle_full_screen, "F11", .is_on = is_full_screen},
    {0},
};

static const st_action tabs[] = {
    {"window.next", "Next Tab", "Goes to the next document.", step_tab, "<Control>Tab <Control>Page_Down", .value = 1},
    {"window.previous", "Previous Tab", "Goes to the previous document.", step_tab,
     "<Control><Shift>Tab <Control>Page_Up", .value = -1},
    {0},
};

static const st_action themes[] = {
    {"theme.system", "System Theme", "Is light or dark as the desktop is.", set_theme, .is_on = is_theme,
     .value = ST_THEME_SYSTEM},
    {"theme.light", "Light Theme", "Shows dark text on light.", set_theme, .is_on = is_theme, .value = ST_THEME_LIGHT},
    {"theme.dark", "Dark Theme", "Shows light text on dark.", set_theme, .is_on = is_theme, .value = ST_THEME_DARK},
    {0},
};

static const st_action help[] = {
    {"help.palette", "Command Palette", "Finds any command by its name.", show_help, "<Control>p F3",
     "edit-find-symbolic", .value = PALETTE},
    {"help.shortcuts", "Shortcuts", "Lists the keys, and what the mouse does.", show_help, "<Control>question F1",
     .value = SHORTCUTS},
    {"help.messages", "Show Messages", "Lists what the studio has said, and its notes on files.", show_help,
     .value = MESSAGES},
    {"help.about", "About Limber Studio", "Shows the version and the licence.", show_help, .value = ABOUT},
    {0},
};

// clang-format off
const st_action_group *const st_window_groups[] = {
    &(const st_action_group){"File", "File", opening},
    &st_files_actions,
    &(const st_action_group){"File", "File", saving},
    &(const st_action_group){"File", "File", closing},
    &(const st_action_group){"Edit", "Edit", history},
    &st_settings_actions,
    &(const st_action_group){"Window", "Window", panes},
    &(const st_action_group){"Window", "Window", tabs},
    &(const st_action_group){"Window", "Window", themes},
    &(const st_action_group){"Help", "Help", help},
    NULL,
};
// clang-format on
