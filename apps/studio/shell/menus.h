// Menus, made from the actions on offer.
#ifndef ST_SHELL_MENUS_H
#define ST_SHELL_MENUS_H

#include <gio/gio.h>

/// File and Edit come first, View and Help last, and the others as their groups are listed.
GMenuModel *st_menu_bar_model(void);

#endif
