// The path of a block, whether a trajectory's or an effect's.
#ifndef LB_AUTHOR_COMPOSITION_PATHS_BLOCK_PATH_H
#define LB_AUTHOR_COMPOSITION_PATHS_BLOCK_PATH_H

#include "author/composition/composition.h"
#include "author/composition/paths/survey.h"

/// NULL for a kind of node that has none.
const lb_spline *lb_block_path(const lb_comp_block *block);

/// For lb_survey_path(), in seconds of the block. With no path, it has no points.
lb_journey lb_block_journey(const lb_comp_block *block);

#endif
