// Clicking and dragging in the curve view. A drag is previewed, and is one edit on release. It needs no display.
#ifndef ST_CLIP_CURVES_DRAG_H
#define ST_CLIP_CURVES_DRAG_H

#include "clip/curves/graph.h"

typedef struct st_graph_pointer {
    double x, y;
    bool shift, control, alt;
} st_graph_pointer;

/// All zero while no button is down.
typedef struct st_graph_drag {
    /// The clip and the graph's curves as they were at the press, which previews leave behind.
    const lb_doc_clip *clip;
    GArray *curves;
    /// What was pressed, and the same where it now is. Anywhere but on a key or a handle starts a box.
    st_spot grabbed, moved;
    st_graph_pointer from, to;
    /// The time of the first chosen key, and how far the keys have moved in time and in pixels down.
    double earliest, seconds, down;
    bool has_moved, has_previewed, was_chosen;
} st_graph_drag;

void st_graph_press(st_graph *graph, st_graph_drag *drag, st_graph_pointer pointer);
void st_graph_move(st_graph *graph, st_graph_drag *drag, st_graph_pointer pointer);

/// Does nothing if no button is down.
void st_graph_release(st_graph *graph, st_graph_drag *drag, bool is_cancelled);

/// Whether dragging takes this curve's chosen keys up and down with the pointer.
bool st_drag_lifts(const st_graph_drag *drag, const st_graph_curve *curve);

/// On a line, adds a key that keeps its shape. Elsewhere, keys the current curve at that value.
void st_graph_add_key(st_graph *graph, st_graph_pointer pointer);

#endif
