// A session's file: opening, saving and closing, without losing work. Failures show their cause.
#ifndef ST_SESSION_FILES_H
#define ST_SESSION_FILES_H

#include "session/session.h"

/// Takes the new session, or gets NULL after a failure or Cancel.
typedef void st_opened(void *user, st_session *session);

/// `is_done` is false after a failure or Cancel. It may be NULL wherever it is asked for.
typedef void st_finished(void *user, bool is_done);

/// `reference` is FILE or FILE#CLIP.
void st_open_file(const char *reference, st_opened *opened, void *user);
void st_open_demo(st_opened *opened, void *user);

/// Offers the work that a crashed run left. `opened` is called for each session that the user takes back.
/// From this call on, all sessions keep their unsaved work on disk.
void st_offer_recovery(st_opened *opened, void *user);

/// Asks for a path where there is none, where the format cannot be written, or with `is_save_as`.
void st_save(st_session *session, bool is_save_as, st_finished *finished, void *user);

/// Asks what to do with unsaved work. The session may be freed if `is_done`.
void st_confirm_close(st_session *session, st_finished *finished, void *user);

/// Reads the file again, as a step that can be undone. It asks first if there is unsaved work.
void st_revert(st_session *session);

/// Reads the session's file again in this way, as a step that can be undone. The settings hold until it is saved.
void st_reopen(st_session *session, const lb_load_def *options);
const lb_load_def *st_import_settings(const st_session *session);

/// Asks, and moves any file to the trash. A session of it keeps its document, which is then unsaved.
void st_delete_file(const char *path, st_finished *finished, void *user);

/// Takes the document, asks for a path and writes it there. `opened`, unless NULL, gets a session of the new file.
void st_save_new(lb_document *document, const char *title, const char *suggestion, st_opened *opened, void *user);

/// For a document with no pose of its own, such as a Unity clip: edits it on that file's model, as "edit --model" does.
void st_lend_model(st_session *session, const char *path);

#endif
