// A session's steps, for showing them and moving among them.
#ifndef ST_SESSION_HISTORY_H
#define ST_SESSION_HISTORY_H

#include "session/session.h"

/// A place is how many steps the document holds: from 0 to st_history_length().
int32_t st_history_length(const st_session *session);
int32_t st_history_place(const st_session *session);

/// The label of the step that leads to a place. For place 0, what the history starts from.
const char *st_history_label(const st_session *session, int32_t place);

/// Whether the file holds the document as it is at that place.
bool st_history_is_saved(const st_session *session, int32_t place);

/// Undoes or redoes as many steps as it takes.
void st_history_go(st_session *session, int32_t place);

/// Forgets every step, once earlier edits are in. The document stays as it is.
void st_history_clear(st_session *session);

/// A number for the document as it is now, which comes back with it after an undo or a redo.
uint64_t st_history_state(const st_session *session);

#endif
