// The clip editor's viewport, its panel and its actions.
#ifndef ST_CLIP_VIEW_VIEW_H
#define ST_CLIP_VIEW_VIEW_H

#include "clip/editor.h"
#include "shell/page.h"

/// The page's middle. `editor` is an st_clip_editor.
GtkWidget *st_clip_viewport_new(void *editor);

/// NULL before it is made, and after it has gone.
GtkWidget *st_clip_viewport(st_clip_editor *editor);
st_clip_editor *st_editor_of_viewport(GtkWidget *viewport);

extern const st_panel st_view_panel;
extern const st_action_group st_camera_actions, st_viewpoint_actions, st_overlay_actions, st_preview_model_actions;

#endif
