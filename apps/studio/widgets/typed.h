// Entries whose text counts once it is entered: by Enter, or by leaving. Escape takes the typing back.
#ifndef ST_WIDGETS_TYPED_H
#define ST_WIDGETS_TYPED_H

#include "limber/base.h"

#include <gtk/gtk.h>

/// Takes the text, or gives the reason why not. Refused text stays to be mended, and the reason is said.
typedef bool st_text_taker(void *user, const char *text, lb_error *error);

/// Returns a GtkEntry.
GtkWidget *st_typed_new(st_text_taker *take, void *user);

/// Sets the text, which need not be valid UTF-8. While the user is typing, it is only kept for Escape.
void st_typed_show(GtkWidget *entry, const char *text);

#endif
