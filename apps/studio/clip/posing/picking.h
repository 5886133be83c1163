// Choosing bones in the viewport, by a click or a box.
#ifndef ST_CLIP_POSING_PICKING_H
#define ST_CLIP_POSING_PICKING_H

#include "clip/editor.h"
#include "viewport/viewport.h"

/// It takes every press, so it lies below the handles.
st_layer st_picking_layer(st_clip_editor *editor);

/// A click at a point. A second on the same place takes the next of the bones that lie there.
void st_pick_at(st_clip_editor *editor, const st_lens *lens, st_pointer pointer);

/// A click on a bone, or on nothing with LB_NONE: Shift adds, and Ctrl adds or removes.
void st_pick_bone(st_clip_editor *editor, int32_t node, GdkModifierType modifiers);

/// Where a node is in the world.
lb_place st_bone_place(st_clip_editor *editor, int32_t node);

#endif
