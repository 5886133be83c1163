// The dialog that reads the current file again with other import settings.
#ifndef ST_SHELL_REOPEN_H
#define ST_SHELL_REOPEN_H

void st_ask_to_reopen(void);

#endif
