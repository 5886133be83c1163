// Operations on the path of a block: a trajectory's or an effect's.
#ifndef LB_AUTHOR_EDIT_PATHS_PATHS_H
#define LB_AUTHOR_EDIT_PATHS_PATHS_H

#include "author/edit/operation.h"

extern const lb_operation lb_path_preset_operation, lb_path_add_operation, lb_path_set_operation,
    lb_path_delete_operation, lb_path_close_operation, lb_path_reverse_operation, lb_path_smooth_operation,
    lb_path_timing_operation, lb_path_subdivide_operation, lb_path_mirror_operation, lb_path_transform_operation,
    lb_path_extract_operation;

#endif
