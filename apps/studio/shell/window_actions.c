// The actions that every page has: files, undo, tabs and help.
#include "base/messages.h"
#include "shell/actions.h"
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

static const st_action opening[] = {
    {"file.open", "Open…", "Opens a model or a clip in a new tab.", open_file, .keys = "<Control>o"},
    {"file.demo", "Open the Demo", "Opens the built-in character and its clips.", .run = open_demo},
    {0},
};

static const st_action saving[] = {
    {"file.save", "Save", "Writes the document to its file.", save, "<Control>s", .icon = "document-save-symbolic"},
    {"file.save-as", "Save As…", "Writes the document to another file, in the format that its extension names.", save,
     "<Control><Shift>s", .value = true},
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

// clang-format off
const st_action_group *const st_window_groups[] = {
    &(const st_action_group){"File", "File", opening},
    &(const st_action_group){"File", "File", saving},
    &(const st_action_group){"File", "File", closing},
    &(const st_action_group){"Edit", "Edit", history},
    NULL,
};
// clang-format on
