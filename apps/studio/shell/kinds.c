#include "shell/kinds.h"

extern const st_page_kind st_clip_page;

const st_page_kind *const st_page_kinds[] = {&st_clip_page, NULL};
