// The settings window: a page for each category.
#ifndef ST_SETTINGS_WINDOW_H
#define ST_SETTINGS_WINDOW_H

#include "shell/page.h"

/// Opens the window, or brings it to the front.
void st_show_settings(void);

extern const st_action_group st_settings_actions;

#endif
