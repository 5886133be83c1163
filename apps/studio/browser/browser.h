// The Files panel: a folder's models and clips, to open, drag out or delete.
#ifndef ST_BROWSER_BROWSER_H
#define ST_BROWSER_BROWSER_H

#include "shell/page.h"

/// It needs no editor, so any page may list it.
extern const st_panel st_files_panel;

/// The window's actions on the folder and on the chosen file.
extern const st_action_group st_files_actions;

/// Shows that folder in the panel.
void st_browse(const char *folder);

#endif
