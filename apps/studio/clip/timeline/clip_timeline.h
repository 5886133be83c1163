// The clip editor's timeline: the frame, with the dope sheet and the curve view as its panes.
#ifndef ST_CLIP_TIMELINE_CLIP_TIMELINE_H
#define ST_CLIP_TIMELINE_CLIP_TIMELINE_H

#include "clip/editor.h"
#include "timeline/timeline.h"

/// A page's `create_bottom`.
GtkWidget *st_clip_timeline_new(void *user);

/// Where something that is dragged to `time` lands: on a frame, an event or the playhead, as the settings say. With
/// Alt held, at `time`.
double st_snap_in_clip(st_clip_editor *editor, const st_axis *axis, double time, GdkModifierType modifiers);

extern const st_action_group st_key_step_actions, st_sheet_actions;

#endif
