// Ready shapes of path. Each begins at the origin; +Z is ahead.
#ifndef LB_AUTHOR_COMPOSITION_PATHS_PRESETS_H
#define LB_AUTHOR_COMPOSITION_PATHS_PRESETS_H

#include "author/composition/paths/draft.h"

typedef enum lb_path_shape {
    LB_SHAPE_LINE,
    LB_SHAPE_ARC,
    LB_SHAPE_BOUNCE,
    LB_SHAPE_ZIGZAG,
    LB_SHAPE_RIBBON,
    LB_SHAPE_LASSO,
    LB_SHAPE_CIRCLE,
    LB_SHAPE_ELLIPSE,
    LB_SHAPE_HELIX,
    LB_SHAPE_FIGURE_8,
    LB_SHAPE_SPIRAL,
    LB_SHAPE_SINE,
    LB_SHAPE_SPRING,
    LB_SHAPE_COUNT
} lb_path_shape;

/// By lb_path_shape, ending in NULL.
extern const char *const lb_path_shape_names[];

/// Metres along Z, X and Y, and how many turns, waves or hops.
typedef struct lb_path_size {
    float length, width, height;
    int32_t turns;
} lb_path_size;

/// The shape's usual size. It takes no notice of the members that are 0 here.
lb_path_size lb_path_shape_size(lb_path_shape shape);

/// Replaces the path.
bool lb_path_draft_shape(lb_path_draft *draft, lb_path_shape shape, lb_path_size size);

#endif
