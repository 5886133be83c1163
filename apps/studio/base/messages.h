// Speaking to the user. Text is always plain, never markup. UI thread only.
#ifndef ST_BASE_MESSAGES_H
#define ST_BASE_MESSAGES_H

#include "limber/document.h"

#include <glib.h>

/// A passing message: what was done, or that an action has nothing to act on.
void st_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/// A failure and its cause. It stays until it is dismissed.
void st_complain(const char *heading, const lb_error *error);

/// A note from the library, for the list of messages.
void st_log_note(lb_note_kind kind, const char *message);

/// What goes before a note, since many notes of losses name only the thing. It may be "".
const char *st_fate_of(lb_note_kind kind, const char *message);

/// A question. Cancel is always offered, and answers -1.
typedef struct st_question {
    const char *heading, *body;
    /// Ends in NULL. The answer is an index into these.
    const char *choices[4];
    /// Bits, by index: the choices that lose something.
    unsigned destructive;
} st_question;

/// Returns at once, and copies the texts. `answered` is called exactly once.
void st_ask(const st_question *question, void (*answered)(void *user, int choice), void *user);

typedef enum st_path_use {
    ST_PATH_TO_OPEN,
    ST_PATH_TO_SAVE, ///< Asks before it replaces a file.
    ST_PATH_OF_FOLDER
} st_path_use;

/// Asks for a path, starting from `suggestion`, which may be NULL. `chosen` is called exactly once: with NULL for
/// Cancel.
void st_ask_path(const char *title, st_path_use use, const char *suggestion,
                 void (*chosen)(void *user, const char *path), void *user);

/// What shows all of these: the window, or a test. With none, messages go to standard error and questions are
/// cancelled.
typedef struct st_messenger {
    void (*say)(const char *text);
    void (*complain)(const char *heading, const char *cause);
    void (*note)(lb_note_kind kind, const char *message);
    void (*ask)(const st_question *question, void (*answered)(void *user, int choice), void *user);
    void (*ask_path)(const char *title, st_path_use use, const char *suggestion,
                     void (*chosen)(void *user, const char *path), void *user);
} st_messenger;

void st_set_messenger(const st_messenger *messenger);

#endif
