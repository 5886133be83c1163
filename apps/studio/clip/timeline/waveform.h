// The overview's waveform, worked out off the UI thread.
#ifndef ST_CLIP_TIMELINE_WAVEFORM_H
#define ST_CLIP_TIMELINE_WAVEFORM_H

#include "clip/timeline/clip_timeline.h"

/// Keeps the timeline's waveform that of the shown clip, for as long as the timeline lasts.
void st_keep_waveform(st_clip_editor *editor, GtkWidget *timeline);

#endif
