// Menus, made from the actions on offer.
#ifndef ST_SHELL_MENUS_H
#define ST_SHELL_MENUS_H

#include <gtk/gtk.h>

/// File and Edit come first, View, Window and Help last, and the others as their groups are listed. They fill when the
/// studio is idle.
GMenuModel *st_menu_bar_model(void);

/// Shows a new popover at a point of the widget, and destroys it when it closes.
void st_pop_up_once(GtkWidget *popup, GtkWidget *widget, double x, double y);

#endif
