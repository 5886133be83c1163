// A button that offers names in a list to search.
#ifndef ST_WIDGETS_NAME_PICKER_H
#define ST_WIDGETS_NAME_PICKER_H

#include <gtk/gtk.h>

typedef struct st_name_picker_def {
    /// Asked each time that the list opens. Gives a vector that the picker frees, or NULL. Any length will do.
    char **(*names)(void *user);
    /// Gets the name as it was given, even if that is not valid UTF-8.
    void (*picked)(void *user, const char *name);
    void *user;
} st_name_picker_def;

/// `subject` is what is picked, for the accessible name: "Bone" gives "Pick Bone".
GtkWidget *st_name_picker_new(const char *subject, const st_name_picker_def *def);

#endif
