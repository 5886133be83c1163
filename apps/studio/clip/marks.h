// Undo and redo of the range, the loop region and the playhead, across the steps that moved them or changed the length.
#ifndef ST_CLIP_MARKS_H
#define ST_CLIP_MARKS_H

#include "session/session.h"
#include "timeline/transport.h"

typedef struct st_marks st_marks;

st_marks *st_marks_new(const st_session *session, st_transport *transport);
void st_marks_free(st_marks *marks);

/// Call it after any change to the document or the transport, once the transport has the clip's length.
void st_marks_follow(st_marks *marks);

#endif
