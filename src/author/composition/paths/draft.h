// A path that is being changed, and the changes that it takes.
#ifndef LB_AUTHOR_COMPOSITION_PATHS_DRAFT_H
#define LB_AUTHOR_COMPOSITION_PATHS_DRAFT_H

#include "core/error.h"
#include "runtime/spline/spline.h"

/// Each change gives `path` new points in `arena`, so the old ones may be shared. A failure may leave it half done.
typedef struct lb_path_draft {
    lb_spline path;
    lb_arena *arena;
    lb_error *error;
} lb_path_draft;

/// Gives the path `count` new points, which begin as its old ones, and returns them. Fails past the limit.
lb_spline_point *lb_path_draft_points(lb_path_draft *draft, int64_t count);

/// What lb_measure_spline() fills, in `arena`.
double *lb_spline_distances(const lb_spline *path, lb_arena *arena, lb_error *error);

/// Adds a point at a progress, and changes neither shape nor timing. `index` is the new point's.
bool lb_path_draft_insert(lb_path_draft *draft, double progress, int32_t *index);

/// Adds a point with automatic tangents after the last. Times shrink to make room for it.
bool lb_path_draft_append(lb_path_draft *draft, lb_vec3 position);

bool lb_path_draft_delete(lb_path_draft *draft, int32_t point);

/// Closes or opens it. Times shrink or grow to match.
bool lb_path_draft_close(lb_path_draft *draft, bool closed);

/// Cuts every segment into `parts` of equal length, and changes neither shape nor timing.
bool lb_path_draft_subdivide(lb_path_draft *draft, int32_t parts);

/// Keeps what lies between two progresses, as an open path with the same shape and timing. On a closed path `to` may
/// lie up to a lap past `from`. A part before the first time or after the last is one point.
bool lb_path_draft_extract(lb_path_draft *draft, double from, double to);

/// Afterwards it is at 1 - p where it was at p.
bool lb_path_draft_reverse(lb_path_draft *draft);

/// Moves every point by `offset`, then scales and turns it about the origin.
bool lb_path_draft_transform(lb_path_draft *draft, lb_vec3 offset, lb_vec3 scale, lb_quat rotation);

typedef enum lb_path_timing {
    LB_TIMING_STEADY, ///< No times.
    LB_TIMING_LENGTH, ///< Times that give a steady speed, to change from there.
    LB_TIMING_EVEN    ///< As long for each segment.
} lb_path_timing;

bool lb_path_draft_time(lb_path_draft *draft, lb_path_timing timing);

#endif
