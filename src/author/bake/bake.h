// Baking: a composition's evaluator, played frame by frame into one clip.
#ifndef LB_AUTHOR_BAKE_BAKE_H
#define LB_AUTHOR_BAKE_BAKE_H

#include "author/composition/evaluator.h"

/// Frames times joints and curves: an hour of 115 at 120 Hz.
#define LB_MOST_BAKED_KEYS 50000000

/// The seconds of the composition that the options choose. Fails if they lie outside it.
bool lb_bake_range(const lb_doc_composition *composition, const lb_bake_def *def, double *start, double *end,
                   lb_error *error);

/// A document of the evaluator's model and the baked clip, or NULL. It reads only the options of `def`, which have
/// passed their table's checks. Free the result with lb_destroy_document().
lb_document *lb_bake_clip(lb_evaluator *evaluator, const lb_bake_def *def, const char *name, const lb_context *context);

/// The clip that stands for the composition in `file`: all of it as it plays, whatever its own bake settings, at the
/// least multiple of its frame rate that misses no step of a simulation.
lb_document *lb_record_composition(lb_evaluator *evaluator, const lb_document *file, const lb_context *context);

#endif
