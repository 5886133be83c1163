// The operations on whole clips.
#ifndef LB_AUTHOR_EDIT_CLIPS_CLIPS_H
#define LB_AUTHOR_EDIT_CLIPS_CLIPS_H

#include "author/edit/operation.h"

extern const lb_operation lb_set_clip_operation, lb_duplicate_operation, lb_rename_clip_operation;
extern const lb_operation lb_delete_clip_operation, lb_replace_operation, lb_paste_new_operation;
extern const lb_operation lb_export_pose_operation, lb_make_additive_operation, lb_new_clip_operation;

#endif
