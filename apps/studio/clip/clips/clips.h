// The document's clips: choosing one, its settings, and copying, adding and deleting whole clips.
#ifndef ST_CLIP_CLIPS_CLIPS_H
#define ST_CLIP_CLIPS_CLIPS_H

#include "shell/page.h"

extern const st_panel st_clip_panel;
extern const st_action_group st_clip_actions, st_clip_file_actions;

/// `base` if no clip has that name, and otherwise "base 2", "base 3" and so on. Free it with g_free().
char *st_free_clip_name(const st_session *session, const char *base, const char *suffix);

#endif
