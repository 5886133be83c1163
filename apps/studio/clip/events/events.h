// The clip's events: their actions and their panel.
#ifndef ST_CLIP_EVENTS_EVENTS_H
#define ST_CLIP_EVENTS_EVENTS_H

#include "clip/editor.h"
#include "shell/page.h"

extern const st_panel st_events_panel;
extern const st_action_group st_event_actions;

/// NULL if none is chosen.
const lb_doc_event *st_current_event(st_clip_editor *editor);

/// Chooses the event, and puts the playhead on it.
void st_go_to_event(st_clip_editor *editor, int32_t event);

/// The form that edits the chosen event, and follows the choice.
GtkWidget *st_event_form_new(st_clip_editor *editor);

#endif
