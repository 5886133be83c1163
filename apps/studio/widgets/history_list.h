// A session's history as a list, in which a click goes to a step.
#ifndef ST_WIDGETS_HISTORY_LIST_H
#define ST_WIDGETS_HISTORY_LIST_H

#include "session/session.h"

#include <gtk/gtk.h>

GtkWidget *st_history_list_new(st_session *session);

#endif
