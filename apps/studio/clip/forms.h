// What the forms that show a clip's own values share.
#ifndef ST_CLIP_FORMS_H
#define ST_CLIP_FORMS_H

#include "clip/editor.h"

/// What such a form is shown again after.
#define ST_FORM_CHANGES (ST_DOCUMENT_CHANGED | ST_MODE_CHANGED | ST_SETTINGS_CHANGED)

/// In frames, unless the settings ask for seconds.
lb_moment st_shown_moment(const st_clip_editor *editor, double seconds);
double st_moment_seconds(const st_clip_editor *editor, lb_moment moment);

/// The model's node names, for a form to suggest. `editor` is an st_clip_editor.
char **st_bone_names(void *editor);

/// Applies an edit that a form made. If it is refused, the form goes back to the document's values.
void st_apply_from_form(st_clip_editor *editor, st_edit *edit);

#endif
