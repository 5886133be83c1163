// What posing adds to the clip editor's page.
#ifndef ST_CLIP_POSING_PARTS_H
#define ST_CLIP_POSING_PARTS_H

#include "clip/editor.h"
#include "shell/page.h"

extern const st_panel st_bones_panel, st_ik_panel;
extern const st_action_group st_pose_tool_actions, st_pose_key_actions, st_bone_actions, st_ik_actions;

/// A page's `create_toolbar`.
GtkWidget *st_posing_toolbar_new(void *editor);

/// Adds picking, the gizmo and the IK handles.
void st_add_posing_layers(GtkWidget *viewport, st_clip_editor *editor);

/// Gives Ctrl+A to the bones while this widget was the last to be used.
void st_claim_bone_keys(GtkWidget *widget);

#endif
