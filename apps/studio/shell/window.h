// The studio's one window.
#ifndef ST_SHELL_WINDOW_H
#define ST_SHELL_WINDOW_H

#include "shell/tabs.h"

/// Files may begin to open between these.
void st_create_window(void);
void st_show_window(void);

#endif
