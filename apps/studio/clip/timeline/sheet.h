// The dope sheet: keys as diamonds, in a row for each bone.
#ifndef ST_CLIP_TIMELINE_SHEET_H
#define ST_CLIP_TIMELINE_SHEET_H

#include "clip/timeline/clip_timeline.h"

st_pane st_sheet_pane(st_clip_editor *editor);

/// The pane without its scrolling. `scroll` counts pixels, and must outlast it.
GtkWidget *st_sheet_canvas_new(st_clip_editor *editor, GtkAdjustment *scroll);

#endif
