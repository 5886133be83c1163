// A kind of editor, as the window sees it. Each tab holds one page.
#ifndef ST_SHELL_PAGE_H
#define ST_SHELL_PAGE_H

#include "session/session.h"

#include <gtk/gtk.h>

/// Something that the user can ask for. Menus, buttons, keys, the palette and the shortcuts window all come from these.
/// It is always enabled: with nothing to act on, it says so.
typedef struct st_action {
    /// Unique, such as "range.bridge".
    const char *name;
    /// In title case, and one sentence for its tooltip.
    const char *label, *help;
    /// `editor` is the page's, or NULL for an action of the window.
    void (*run)(void *editor, const struct st_action *action);
    /// Accelerators as GTK spells them, with spaces between. A text entry keeps the keys that it uses. May be NULL.
    const char *keys;
    /// May be NULL.
    const char *icon;
    /// For a toggle, or one of a set: whether it is on. It is asked again after every change. May be NULL.
    bool (*is_on)(void *editor, const struct st_action *action);
    /// For actions that share `run`.
    int value;
} st_action;

typedef struct st_action_group {
    /// The menu that it joins as a section, such as "Edit", or "Edit/Tangents" for a submenu. NULL for none.
    const char *menu;
    /// Its heading in the palette and the shortcuts window.
    const char *title;
    /// Ends in a zeroed action.
    const st_action *actions;
} st_action_group;

typedef enum st_side {
    ST_LEFT_SIDE,
    ST_RIGHT_SIDE
} st_side;

/// A side panel. It is made when it is first shown, and must fit a width of 260 pixels.
typedef struct st_panel {
    const char *name, *title, *icon;
    GtkWidget *(*create)(void *editor);
    st_side side;
    /// Whether it is a list that scrolls itself and fills the height. Otherwise the side scrolls it.
    bool fills;
} st_panel;

/// Something that the mouse does, for the shortcuts window, such as {"Viewport", "Orbit", "Alt+Drag"}.
typedef struct st_gesture {
    const char *place, *effect, *input;
} st_gesture;

typedef struct st_page_kind {
    bool (*takes)(const lb_document *document);
    /// The editor does not own the session. It is destroyed after its widgets.
    void *(*create_editor)(st_session *session);
    void (*destroy_editor)(void *editor);
    /// The parts of the page. The first and the last may be NULL.
    GtkWidget *(*create_toolbar)(void *editor);
    GtkWidget *(*create_middle)(void *editor);
    GtkWidget *(*create_bottom)(void *editor);
    /// Both end in NULL.
    const st_panel *const *panels;
    const st_action_group *const *action_groups;
    /// Ends in a zeroed one. May be NULL.
    const st_gesture *gestures;
} st_page_kind;

/// These act on the current page.
void st_run_action(const char *name);
void st_show_panel(const char *name);

/// Several actions may have the same key, such as Delete. A press runs the one that was favoured last, or else the
/// first listed. A widget that has the focus and handles the key itself comes before them all.
void st_favour_action(const char *name);

/// Favours these actions whenever the widget is clicked or gets the focus. `names` is static, and ends in NULL.
void st_claim_keys(GtkWidget *widget, const char *const *names);

/// The window, as the parent of dialogs. NULL before it opens and after it has closed.
GtkWindow *st_window(void);

/// Takes the focus from whatever has it, so that keys are commands.
void st_rest_focus(void);

/// Opens a tab for the session, and takes it. It fits st_opened, and accepts NULL.
void st_show_session(void *unused, st_session *session);

/// A button for an action, with its tooltip, keys and accessible name; a toggle if the action is one. The first shows
/// the label, and the second the icon.
GtkWidget *st_action_button(const char *name);
GtkWidget *st_action_icon(const char *name);

/// Pops up a menu of actions at a point of the widget. `names` ends in NULL, and "" is a separator.
void st_popup_actions(GtkWidget *widget, double x, double y, const char *const *names);

#endif
