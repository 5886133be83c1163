// The document's clips: choosing one, its settings, and copying, adding and deleting whole clips.
#ifndef ST_CLIP_CLIPS_CLIPS_H
#define ST_CLIP_CLIPS_CLIPS_H

#include "shell/page.h"

extern const st_panel st_clip_panel;
extern const st_action_group st_clip_actions, st_clip_file_actions;

/// Where the clipboard is empty, it says so and returns false.
bool st_need_clipboard(void);

/// `base` and `suffix`, then " 2", " 3" and so on if a clip has that name. Free it with g_free().
char *st_free_clip_name(const st_session *session, const char *base, const char *suffix);

#endif
