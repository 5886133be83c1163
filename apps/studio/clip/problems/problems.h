// The Problems panel: what the motion checker finds, to jump to and to fix.
#ifndef ST_CLIP_PROBLEMS_PROBLEMS_H
#define ST_CLIP_PROBLEMS_PROBLEMS_H

#include "shell/page.h"

extern const st_panel st_problems_panel;
extern const st_action_group st_problem_actions;

#endif
