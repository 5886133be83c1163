// One bake at work, and its steps in order.
#ifndef LB_AUTHOR_BAKE_BAKERY_H
#define LB_AUTHOR_BAKE_BAKERY_H

#include "author/bake/bake.h"
#include "author/keying/overwrite.h"
#include "author/pack/skeleton_plan.h"

typedef struct lb_bakery {
    lb_evaluator *evaluator;
    const lb_bake_def *def;
    const lb_context *context;
    lb_error *error;
    lb_arena *scratch;
    /// Seconds of the composition, and the frames from the first of those.
    double start, end;
    lb_sample_times frames;
    /// Of the evaluator's skeleton.
    lb_skeleton_plan plan;
    /// By frame.
    lb_placement *placements;
    /// The result so far. Its one clip is `clip`, which may be changed until an operation runs.
    lb_document *document;
    lb_doc_clip *clip;
} lb_bakery;

/// Applies an operation of "limber edit" to the result. `clip` is then a new copy.
bool lb_bakery_run(lb_bakery *work, const char *operation, const lb_argument *arguments, int32_t count);

/// Keys the poses, with no travel, and their stretch; and sets `placements`.
bool lb_bake_poses(lb_bakery *work);

/// Has the root carry what is kept of the travel.
bool lb_bake_travel(lb_bakery *work);

bool lb_bake_events(const lb_bakery *work);

/// Removes the tracks that the mask or the choice of properties leaves out.
bool lb_filter_baked_tracks(const lb_bakery *work);

/// Spells, shapes, reduces and rounds the keys.
bool lb_shape_baked_keys(lb_bakery *work);

#endif
