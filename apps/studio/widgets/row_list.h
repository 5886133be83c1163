// A list of any length whose rows, and which of them are selected, are kept by its owner.
#ifndef ST_WIDGETS_ROW_LIST_H
#define ST_WIDGETS_ROW_LIST_H

#include <gtk/gtk.h>
#include <stdbool.h>

typedef struct st_row_list_def {
    const char *name, *help;
    /// Makes a row's widgets, which are then filled for one row after another.
    GtkWidget *(*create)(void);
    void (*fill)(void *user, guint row, GtkWidget *widget);
    bool (*is_selected)(void *user, guint row);
    /// Both ends are included.
    void (*select)(void *user, guint first, guint last, bool is_selected);
    void (*select_none)(void *user);
    /// A double click, or Enter. May be NULL.
    void (*activate)(void *user, guint row);
    void *user;
} st_row_list_def;

/// It scrolls itself, and starts empty.
GtkWidget *st_row_list_new(const st_row_list_def *def);

/// Asks again about the rows on show, which stay where they are.
void st_row_list_refresh(GtkWidget *list, guint count);
void st_row_list_reveal(GtkWidget *list, guint row);

/// Sets a label to text that may be broken UTF-8, unless it has it already.
void st_set_cell(GtkWidget *label, const char *text);

#endif
