// The studio's one window.
#ifndef ST_SHELL_WINDOW_H
#define ST_SHELL_WINDOW_H

#include "shell/tabs.h"

void st_open_window(void);

#endif
