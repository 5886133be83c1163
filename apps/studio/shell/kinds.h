// The kinds of editor that a tab can hold.
#ifndef ST_SHELL_KINDS_H
#define ST_SHELL_KINDS_H

#include "shell/page.h"

/// Ends in NULL. A document opens in the first that takes it.
extern const st_page_kind *const st_page_kinds[];

#endif
