// What the operations on paths share.
#ifndef LB_AUTHOR_EDIT_PATHS_PATH_EDIT_H
#define LB_AUTHOR_EDIT_PATHS_PATH_EDIT_H

#include "author/composition/paths/block_path.h"
#include "author/composition/paths/draft.h"
#include "author/edit/paths/paths.h"

#define LB_PATH_BLOCK_FIELD(owner)                                                                                     \
    { LB_FIELD(owner, block, STRING), .required = true, .help = "A trajectory or an effect." }

typedef struct lb_path_edit {
    lb_comp_block *block;
    lb_path_draft draft;
} lb_path_edit;

/// Finds the block's path. Fails if it has fewer points than `least`.
bool lb_open_path(lb_edit *edit, const char *block, int32_t least, lb_path_edit *opened);

/// Makes the draft the block's path. Returns true.
bool lb_keep_path(const lb_path_edit *opened);

/// Fails if the path has no such point.
bool lb_check_path_point(const lb_path_edit *opened, int32_t point);

#endif
