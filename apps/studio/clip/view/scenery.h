// What the clip editor's viewport shows, by the settings. It needs no display.
#ifndef ST_CLIP_VIEW_SCENERY_H
#define ST_CLIP_VIEW_SCENERY_H

#include "clip/editor.h"
#include "viewport/skeleton.h"

typedef struct st_scenery st_scenery;

/// The editor's one.
st_scenery *st_scenery_of(st_clip_editor *editor);

/// The character's bones at the playhead, until the next call on the character. Its puppet is NULL if there is none.
st_skeleton st_scenery_skeleton(st_scenery *scenery);

st_subject st_scenery_subject(st_scenery *scenery);

/// These fit st_viewport_def, with the scenery as `user`.
void st_scenery_fill(void *user, st_shot *shot);
void st_scenery_outline(void *user, bool only_chosen, GArray *places);

#endif
