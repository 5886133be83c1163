// Operations on the paths of an IK override's effectors.
#ifndef LB_AUTHOR_EDIT_IK_PATHS_IK_PATHS_H
#define LB_AUTHOR_EDIT_IK_PATHS_IK_PATHS_H

#include "author/edit/operation.h"

extern const lb_operation lb_ik_key_operation, lb_ik_delete_operation, lb_ik_bake_operation, lb_ik_reset_operation,
    lb_ik_snap_operation, lb_ik_align_operation, lb_ik_mirror_operation, lb_ik_reverse_operation, lb_ik_space_operation;

#endif
