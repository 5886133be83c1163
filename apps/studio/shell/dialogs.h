// Failures, questions and file choosers, as st_messenger asks for them.
#ifndef ST_SHELL_DIALOGS_H
#define ST_SHELL_DIALOGS_H

#include "base/messages.h"

/// Failures and questions wait their turn, so that one never hides another.
void st_show_failure(const char *heading, const char *cause);
void st_show_question(const st_question *question, void (*answered)(void *user, int choice), void *user);

void st_show_chooser(const char *title, st_path_use use, const char *suggestion,
                     void (*chosen)(void *user, const char *path), void *user);

#endif
