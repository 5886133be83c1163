// The frames round the playhead, in a shot: onion skins and motion trails. It needs no display.
#ifndef ST_CLIP_VIEW_ECHOES_H
#define ST_CLIP_VIEW_ECHOES_H

#include "clip/editor.h"
#include "viewport/skeleton.h"

void st_add_onion_skins(st_shot *shot, st_clip_editor *editor);

/// Afterwards the skeleton's puppet is at another time.
void st_add_trails(st_shot *shot, st_clip_editor *editor, const st_skeleton *skeleton);

#endif
