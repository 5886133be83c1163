// The command palette: every action and panel, found by typing.
#ifndef ST_SHELL_PALETTE_H
#define ST_SHELL_PALETTE_H

void st_show_palette(void);

#endif
