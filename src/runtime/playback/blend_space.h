// Blend spaces: which samples a point lies among, and how much of each it takes.
#ifndef LB_RUNTIME_PLAYBACK_BLEND_SPACE_H
#define LB_RUNTIME_PLAYBACK_BLEND_SPACE_H

#include "core/arena.h"
#include "runtime/playback/assets.h"

#define LB_MOST_SAMPLES 256
#define LB_MOST_SAMPLES_IN_A_PLACE 4
/// The most samples that one point takes, those that share a place included.
#define LB_MOST_SAMPLES_AT_ONCE (3 * LB_MOST_SAMPLES_IN_A_PLACE)

typedef struct lb_space_sample {
    /// A line ignores the second.
    float position[2];
    /// A clip node, filled in before the space is built. It must outlive the space.
    const lb_pose_node *node;
} lb_space_sample;

typedef struct lb_space_layout {
    /// 1 or 2.
    int32_t dimensions;
    int32_t sample_count;
    const lb_space_sample *samples;
    /// The length of each axis's range, or 0. On a plane, distances are shares of this or, where they reach farther, of
    /// the samples' extent, so that an axis's unit does not matter.
    float spans[2];
} lb_space_layout;

/// Where one sample lies, or several that share its weight equally.
typedef struct lb_space_place {
    float position[2];
    int32_t count;
    /// Indices among the space's samples.
    int32_t samples[LB_MOST_SAMPLES_IN_A_PLACE];
} lb_space_place;

/// These hold indices of places. A triangle's run anticlockwise.
typedef struct lb_space_triangle {
    int32_t corners[3];
} lb_space_triangle;

typedef struct lb_space_edge {
    int32_t ends[2];
} lb_space_edge;

struct lb_blend_space {
    int32_t dimensions, sample_count, place_count, triangle_count, rim_count;
    /// As they were given.
    const lb_space_sample *samples;
    /// In order of x, and then of y.
    const lb_space_place *places;
    /// On a plane: the triangles, and the edges onto which a point outside them falls. Places in a line have only
    /// edges.
    const lb_space_triangle *triangles;
    const lb_space_edge *rim;
    /// What turns each axis into shares of its span; 0 for one on which all the samples agree.
    double scales[2];
};

/// Copies the samples. Fails if there are none, too many in all or in one place, or one's position is not finite.
/// Nothing in the result but the samples' indices depends on their order.
const lb_blend_space *lb_blend_space_build(const lb_space_layout *layout, lb_arena *arena, lb_error *error);

typedef struct lb_place_weight {
    int32_t place;
    float weight;
} lb_place_weight;

/// Writes the places whose weight at a point is above 0, of which there is at least one, in their order. The weights
/// total 1. A line ignores `y`.
int32_t lb_blend_space_locate(const lb_blend_space *space, float x, float y, lb_place_weight weights[3]);

typedef struct lb_sample_weight {
    /// A clip node.
    const lb_pose_node *node;
    float weight;
} lb_sample_weight;

/// The same for samples. Those of one clip, rate, side and manifest count as one.
int32_t lb_blend_space_weigh(const lb_blend_space *space, float x, float y,
                             lb_sample_weight weights[LB_MOST_SAMPLES_AT_ONCE]);

#endif
