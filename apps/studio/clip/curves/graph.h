// The curve view without its widget: which curves it shows, where they lie, and what is at a point.
#ifndef ST_CLIP_CURVES_GRAPH_H
#define ST_CLIP_CURVES_GRAPH_H

#include "author/keying/handles.h"
#include "clip/curves/in_hand.h"
#include "timeline/axis.h"

typedef struct st_graph_curve {
    st_curve curve;
    const lb_track *track;
    const lb_keys *keys;
    /// The axis shows `value * factor + offset`.
    double factor, offset;
} st_graph_curve;

typedef enum st_spot_kind {
    ST_ON_NOTHING,
    ST_ON_LINE,
    ST_ON_KEY,
    ST_ON_IN_HANDLE,
    ST_ON_OUT_HANDLE
} st_spot_kind;

/// A place on a curve. Its pointers last as long as the graph's `clip`.
typedef struct st_spot {
    st_spot_kind kind;
    st_graph_curve on;
    /// The key, or for a line only its time and value.
    lb_key key;
    lb_handle handle;
    double x, y;
} st_spot;

typedef struct st_graph {
    st_clip_editor *editor;
    /// Held by the graph. NULL where there is none.
    const lb_doc_clip *clip;
    /// Of st_graph_curve: the chosen curves, or else the chosen bones', or else all that are listed, without the still
    /// ones if they are many. References have no values to draw.
    GArray *curves;
    /// How many more there would be, past the plot's limit.
    int32_t left_out;
    /// The values at the bottom and the top.
    double low, high;
    st_axis axis;
    double height;
    /// Counts the changes to what the lines look like.
    uint64_t revision;
    /// Tells one set of curves from another.
    uint64_t signature;
    /// Whether each curve is scaled to lie from -1 to 1.
    bool is_normalised;
    /// While it is set, the curves on show stay the same, at the same scale.
    bool is_held;
    bool is_stale;
    /// Watching ends with it.
    GObject *watcher;
} st_graph;

/// The editor's one graph, brought up to date. Showing other curves fits the values to them.
st_graph *st_graph_of(st_clip_editor *editor);

/// Call it before drawing or picking.
void st_graph_resize(st_graph *graph, double width, double height);

static inline const st_graph_curve *st_graph_curve_at(const st_graph *graph, guint index) {
    return &g_array_index(graph->curves, st_graph_curve, index);
}

double st_graph_y(const st_graph *graph, const st_graph_curve *curve, double value);
double st_graph_value(const st_graph *graph, const st_graph_curve *curve, double y);

/// Fits the values to the curves in the span on show; with `prefers_chosen`, to the chosen keys if there are any.
void st_graph_fit(st_graph *graph, bool prefers_chosen);

/// Magnifies the values about a height, and then moves them down by some pixels.
void st_graph_zoom(st_graph *graph, double y, double magnification, double pan);
void st_graph_normalise(st_graph *graph, bool is_normalised);

/// This does not bring the graph up to date, and so costs nothing.
bool st_graph_is_normalised(st_clip_editor *editor);

/// Appends the chosen keys' handles that are in view to an array of st_spot. Too many to tell apart give none.
void st_graph_handles(const st_graph *graph, GArray *spots);

/// Sets where a handle's spot lies, from its key and its handle.
void st_graph_place_handle(const st_graph *graph, st_spot *spot);

/// The nearest key or handle within reach, or else a line.
st_spot st_graph_pick(const st_graph *graph, double x, double y);

/// Chooses the keys in a box, or with `is_chosen` false lets them go.
void st_graph_choose_box(const st_graph *graph, double x0, double y0, double x1, double y1, bool is_chosen);

/// Such as "Key of LeftArm rotation.x at 12f: 30°".
void st_describe_spot(const st_graph *graph, const st_spot *spot, char *text, size_t capacity);

#endif
