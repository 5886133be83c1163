// What the parts of the clip editor share.
#ifndef ST_CLIP_EDITOR_H
#define ST_CLIP_EDITOR_H

#include "clip/character.h"
#include "clip/choice.h"

typedef struct st_clip_editor {
    st_session *session;
    st_changes *changes;
    st_transport transport;
    st_choice *choice;
    st_character *character;
    /// Each part's own state; see st_clip_editor_part().
    GData *parts;
    /// Whoever changes these announces ST_MODE_CHANGED.
    bool auto_key, offset_mode;
    /// Whether range operations and tools act on the chosen curves alone.
    bool only_chosen_curves;
} st_clip_editor;

st_clip_editor *st_clip_editor_new(st_session *session);
void st_clip_editor_free(st_clip_editor *editor);

/// A part's own state, such as the handles' or the tools', made at first use and destroyed with the editor.
void *st_clip_editor_part(st_clip_editor *editor, const char *name, void *(*create)(st_clip_editor *editor),
                          GDestroyNotify destroy);

/// The current clip. Where there is none, it says so and returns NULL.
const lb_doc_clip *st_need_clip(st_clip_editor *editor);

/// Narrows the edit's last step to the range, and to the chosen curves if the editor says so and the operation takes
/// them. Where either is missing it says so, and returns false.
bool st_edit_range(st_edit *edit, st_clip_editor *editor);

#endif
