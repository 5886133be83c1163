// Another file's model, shown in place of the document's own. It changes nothing that is saved. It needs no display.
#ifndef ST_CLIP_VIEW_PREVIEW_MODEL_H
#define ST_CLIP_VIEW_PREVIEW_MODEL_H

#include "clip/editor.h"
#include "viewport/understudy.h"

/// Loads it in the background, and announces ST_MODE_CHANGED. A NULL path is the demo's mannequin. A failure shows its
/// cause, and leaves the model that was on show.
void st_set_preview_model(st_clip_editor *editor, const char *path);
void st_clear_preview_model(st_clip_editor *editor);

/// Both are NULL while the document's own model is on show.
const char *st_preview_model_name(st_clip_editor *editor);
st_understudy *st_preview_model(st_clip_editor *editor);

/// Whichever model is on show, at a time, or with NULL as the character is. Valid until the next call on either.
const st_puppet *st_figure_at(st_clip_editor *editor, const double *time);

#endif
