// The actions that are on offer: the window's, and the current page's.
#ifndef ST_SHELL_ACTIONS_H
#define ST_SHELL_ACTIONS_H

#include "shell/page.h"

/// The window's own groups, ending in NULL.
extern const st_action_group *const st_window_groups[];

/// Lets menus and buttons inside the window run actions.
void st_attach_actions(GtkWidget *window);

/// Puts a page's actions on offer, in place of the last one's. Both are NULL for no page.
void st_offer_actions(const st_page_kind *kind, void *editor);

/// The groups on offer, the window's first. NULL past the last.
const st_action_group *st_group_at(int index);

/// NULL if no such action is on offer.
const st_action *st_find_action(const char *name);

/// The action that a key runs, or NULL. `matches` says whether a trigger fits the key.
const st_action *st_action_for_key(bool (*matches)(GtkShortcutTrigger *trigger, void *user), void *user);

bool st_is_action_on(const st_action *action);

/// Asks every toggle again whether it is on.
void st_refresh_toggles(void);

/// The name by which GTK's menus and buttons know it. Free it.
char *st_gtk_action_name(const st_action *action);

/// A key that GTK spells "<Control>s", as people read it: "Ctrl+S". NULL if it is no key. Free it.
char *st_key_label(const char *key);

/// Its first key as GTK spells it, and as people read it. NULL if it has none. Free them.
char *st_first_key(const st_action *action);
char *st_first_key_label(const st_action *action);

#endif
