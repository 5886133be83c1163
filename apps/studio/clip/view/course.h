// The shown clip's footwork, studied in the background whenever it is wanted and out of date. It needs no display.
#ifndef ST_CLIP_VIEW_COURSE_H
#define ST_CLIP_VIEW_COURSE_H

#include "clip/editor.h"
#include "viewport/footwork.h"

/// The latest for this clip, which may be from before an edit; or NULL. ST_POSE_CHANGED announces a newer one.
const st_footwork *st_course_of(st_clip_editor *editor);

#endif
