// Edits of the timeline's range.
#ifndef ST_CLIP_RANGE_RANGE_H
#define ST_CLIP_RANGE_RANGE_H

#include "clip/editor.h"
#include "shell/page.h"

/// What the panel has set for the actions, wherever they are run from.
typedef struct st_range_options {
    int32_t paste_mode, blend;
    double factor;
    lb_moment by, duration;
    bool align, has_duration, keep_place;
} st_range_options;

extern const lb_table st_range_options_table;
st_range_options *st_range_options_of(st_clip_editor *editor);

extern const st_panel st_range_panel;
extern const st_action_group st_range_clipboard_actions, st_range_actions;

#endif
