// The Tools panel, and the actions that open operations in it.
#ifndef ST_CLIP_TOOLS_TOOLS_H
#define ST_CLIP_TOOLS_TOOLS_H

#include "shell/page.h"

extern const st_panel st_tools_panel;
extern const st_action_group st_tool_actions;

/// An action for every other operation on clips and models. It is empty until st_list_operations(), which may be called
/// again.
extern const st_action_group st_operation_actions;
void st_list_operations(void);

#endif
