// Operations on a composition's timeline.
#ifndef LB_AUTHOR_EDIT_TIMELINE_TIMELINE_H
#define LB_AUTHOR_EDIT_TIMELINE_TIMELINE_H

#include "author/edit/operation.h"

// parts.c
extern const lb_operation lb_new_composition_operation, lb_add_layer_operation, lb_move_layer_operation,
    lb_delete_layer_operation, lb_add_marker_operation, lb_move_marker_operation, lb_delete_marker_operation,
    lb_add_object_operation, lb_rename_object_operation, lb_delete_object_operation;

// add_block.c
extern const lb_operation lb_add_block_operation, lb_set_block_operation;

// arrange.c
extern const lb_operation lb_move_blocks_operation, lb_duplicate_blocks_operation, lb_delete_blocks_operation;

// resize.c
extern const lb_operation lb_trim_block_operation, lb_scale_block_operation, lb_split_blocks_operation;

// embedding.c
extern const lb_operation lb_embed_clip_operation, lb_extract_clip_operation, lb_link_clip_operation;

#endif
