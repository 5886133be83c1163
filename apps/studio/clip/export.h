// Writing an operation's result to a new file, which leaves the document as it is.
#ifndef ST_CLIP_EXPORT_H
#define ST_CLIP_EXPORT_H

#include "clip/editor.h"
#include "session/files.h"

typedef struct st_export_def {
    /// Of the dialog that asks for a path.
    const char *title;
    /// The suggested name is the clip's, then this.
    const char *suffix;
    /// Gets a session of the new file. May be NULL.
    st_opened *opened;
} st_export_def;

/// Takes an edit of one step, or NULL for the clip as it is. The file has the resulting clip and no other.
void st_export_clip(st_clip_editor *editor, st_edit *edit, const st_export_def *def);

#endif
