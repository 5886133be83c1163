// Times on a composition's timeline: as typed, and snapped.
#ifndef LB_AUTHOR_EDIT_TIMELINE_TIMES_H
#define LB_AUTHOR_EDIT_TIMELINE_TIMES_H

#include "author/edit/timeline/places.h"

typedef enum lb_snap_mode {
    LB_SNAP_NONE,
    LB_SNAP_FRAMES,
    LB_SNAP_BLOCKS,
    LB_SNAP_MARKERS,
    LB_SNAP_ALL
} lb_snap_mode;

typedef struct lb_snapping {
    lb_snap_mode snap;
    double reach;
} lb_snapping;

extern const char *const lb_snap_mode_names[];

/// The rows for a member `lb_snapping snapping`.
// clang-format off
#define LB_SNAPPING_FIELDS(owner)                                                                                      \
    {.name = "snap", .type = LB_FIELD_CHOICE, .offset = offsetof(owner, snapping.snap), .choices = lb_snap_mode_names, \
     .help = "What times go to. With all, a block's edge or a marker in reach comes before a frame."},                 \
    {.name = "reach", .type = LB_FIELD_DOUBLE, .offset = offsetof(owner, snapping.reach), .unit = LB_UNIT_SECONDS,     \
     .high = 3600, .initial = "0.1", .help = "How far a time goes to a block's edge or a marker."}
// clang-format on

/// What is being moved, and so is not snapped to. Blocks are in the composition's order.
typedef struct lb_in_hand {
    const lb_placed_block *blocks;
    int32_t block_count;
    const lb_comp_marker *marker;
} lb_in_hand;

/// Where a stretch that would begin at `start` begins once the nearer of its edges has snapped.
double lb_snap_stretch(const lb_doc_composition *composition, lb_snapping snapping, lb_in_hand held, double start,
                       double length);

/// Without the rounding that sums leave, so that 0.1 + 0.2 is written as 0.3.
double lb_tidy_time(double seconds);

/// Moves the layer's blocks that start at `from` or later, but for `kept`, which may be NULL.
void lb_ripple_blocks(lb_comp_layer *layer, double from, double by, const lb_comp_block *kept);

#endif
