// An open file: its document, its history and its unsaved work. Every page has one. It needs no display.
#ifndef ST_SESSION_SESSION_H
#define ST_SESSION_SESSION_H

#include "author/edit/operation.h"
#include "base/changes.h"

typedef struct st_session st_session;

/// Takes the document. `path` is NULL for one that has no file yet.
st_session *st_session_new(lb_document *document, const char *path);

/// Cancels its work, and forgets what was kept for recovery.
void st_session_free(st_session *session);

st_changes *st_session_changes(const st_session *session);

/// The document as the last finished edit left it, and the same with the preview, if there is one. Views draw the
/// second. Both are valid until control returns to the main loop; lb_document_snapshot() keeps one, for a job.
const lb_document *st_session_document(const st_session *session);
const lb_document *st_session_shown(const st_session *session);

/// The current clip of the shown document. NULL and LB_NONE where it has no clips.
const lb_doc_clip *st_session_clip(const st_session *session);
int32_t st_session_clip_index(const st_session *session);
void st_session_set_clip(st_session *session, int32_t clip);

/// The current clip of st_session_document(), or NULL.
const lb_doc_clip *st_session_document_clip(const st_session *session);

/// Grows whenever the shown document or its current clip becomes another.
uint64_t st_session_revision(const st_session *session);

/// Whether an edit, an undo or a save is waiting or running.
bool st_session_is_busy(const st_session *session);

/// Steps that apply wholly or not at all, and are undone as one.
typedef struct st_edit st_edit;

/// `label` names it in the history, such as "Rotate LeftArm".
st_edit *st_edit_new(const char *label_format, ...) G_GNUC_PRINTF(1, 2);
void st_edit_free(st_edit *edit);

/// Adds a step with the operation's defaults. The calls below set the last step's parameters. A mistake is kept, and
/// shown when the edit is applied.
void st_edit_add(st_edit *edit, const char *operation);

/// Sets a parameter, or adds to a list, as its flag is spelled. Use "%.17g" for times: numbers keep the C locale.
void st_edit_set(st_edit *edit, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/// Adds a copy of a whole step, such as one that a form has filled.
void st_edit_add_step(st_edit *edit, const lb_step *step);

/// The last step, to fill directly, with memory that lasts as long as the edit. NULL after a mistake.
lb_step *st_edit_step(st_edit *edit);
lb_arena *st_edit_arena(st_edit *edit);

/// Where a call that fills the step puts its failure, which is then the edit's mistake.
lb_error *st_edit_mistake(st_edit *edit);

/// Joins the edit to the last, if that has the same label and lies within the settings' grouping window.
void st_edit_allow_grouping(st_edit *edit);

/// Calls `then` once, when the edit has been applied, has failed, or is freed unapplied.
void st_edit_then(st_edit *edit, void (*then)(void *user, bool is_applied), void *user);

/// Takes the edit and applies it off the UI thread, in order with other edits, undos and saves. It ends any preview. A
/// failure shows its cause. An edit that is refused for its arguments, or changes nothing, says so in passing.
void st_session_apply(st_session *session, st_edit *edit);

/// Takes the edit and shows its result, changing nothing. The latest wins, and NULL ends the preview.
void st_session_preview(st_session *session, st_edit *edit);
bool st_session_is_previewing(const st_session *session);

/// Whether what is shown does not yet include the latest preview.
bool st_session_is_preview_pending(const st_session *session);

/// Why the last preview failed, or NULL.
const char *st_session_preview_error(const st_session *session);

void st_session_undo(st_session *session);
void st_session_redo(st_session *session);

/// What was last copied, in any session: a document of one clip, or NULL.
const lb_document *st_clipboard(void);

/// NULL for a document with no file yet.
const char *st_session_path(const st_session *session);

/// For a tab.
const char *st_session_title(const st_session *session);
bool st_session_is_modified(const st_session *session);

/// Tells of a pose that is on show and in no key, so that closing asks and saving says so. `key` applies the edit that
/// keeps it, and is NULL once there is none.
void st_session_set_unkeyed(st_session *session, void (*key)(void *user), void *user);

/// Whether closing would lose anything: edits, or such a pose.
bool st_session_has_work(const st_session *session);

/// Whether the file still has the values that were bridged on opening, which the document's origin lists.
bool st_session_file_has_gaps(const st_session *session);

#endif
