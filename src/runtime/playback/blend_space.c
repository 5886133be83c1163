// The weights of a blend space at a point.
#include "runtime/playback/blend_space.h"

#include "core/scalar.h"

#include <math.h>

/// A share below this is rounding, and not worth sampling a clip for.
#define LEAST_SHARE 1e-6
/// In spans. From farther off, all edges would seem equally far.
#define FARTHEST 1000

static int32_t alone(int32_t place, lb_place_weight *weights) {
    weights[0] = (lb_place_weight){place, 1};
    return 1;
}

// `first` is below `second`.
static int32_t between(int32_t first, int32_t second, double share, lb_place_weight *weights) {
    if (!(share > LEAST_SHARE && share < 1 - LEAST_SHARE)) {
        return alone(share > 0.5 ? second : first, weights);
    }
    weights[0] = (lb_place_weight){first, (float)(1 - share)};
    weights[1] = (lb_place_weight){second, (float)share};
    return 2;
}

static inline int32_t locate_on_line(const lb_blend_space *space, float x, lb_place_weight *weights) {
    const lb_space_place *places = space->places;
    int32_t low = 0, high = space->place_count - 1;
    if (high == 0) {
        return alone(0, weights);
    }
    while (high - low > 1) {
        int32_t middle = (low + high) >> 1;
        bool is_below = x < places[middle].position[0];
        high = is_below ? middle : high;
        low = is_below ? low : middle;
    }
    double from = places[low].position[0];
    return between(low, high, (x - from) / (places[high].position[0] - from), weights);
}

// Twice the area between a point and an edge. The edge's other side gets exactly its negative, so that no point falls
// between two triangles.
static double area_to(const float from[2], const float to[2], double x, double y) {
    return (from[0] - x) * (to[1] - y) - (from[1] - y) * (to[0] - x);
}

// Returns 0 if the point lies outside.
static int32_t locate_in_triangle(const lb_blend_space *space, const int32_t corners[3], float x, float y,
                                  lb_place_weight *weights) {
    double areas[3], whole = 0, kept = 0;
    for (int i = 0; i < 3; i++) {
        areas[i] =
            area_to(space->places[corners[(i + 1) % 3]].position, space->places[corners[(i + 2) % 3]].position, x, y);
        if (!(areas[i] >= 0)) {
            return 0;
        }
        whole += areas[i];
    }
    for (int i = 0; i < 3; i++) {
        areas[i] = areas[i] > whole * LEAST_SHARE ? areas[i] : 0;
        kept += areas[i];
    }
    int32_t count = 0;
    for (int i = 0; i < 3; i++) {
        if (areas[i] > 0) {
            int32_t at = count++;
            for (; at > 0 && weights[at - 1].place > corners[i]; at--) {
                weights[at] = weights[at - 1];
            }
            weights[at] = (lb_place_weight){corners[i], (float)(areas[i] / kept)};
        }
    }
    return count;
}

// A position in spans from the first place.
static void to_spans(const lb_blend_space *space, const float position[2], double spans[2]) {
    for (int axis = 0; axis < 2; axis++) {
        spans[axis] = lb_clamp(((double)position[axis] - space->places[0].position[axis]) * space->scales[axis],
                               -FARTHEST, FARTHEST);
    }
}

static int32_t locate_on_rim(const lb_blend_space *space, float x, float y, lb_place_weight *weights) {
    double point[2], from[2], to[2], least = INFINITY;
    to_spans(space, (const float[]){x, y}, point);
    int32_t count = alone(0, weights);
    for (const lb_space_edge *edge = space->rim; edge < space->rim + space->rim_count; edge++) {
        bool is_rising = edge->ends[0] < edge->ends[1];
        int32_t first = edge->ends[!is_rising], second = edge->ends[is_rising];
        to_spans(space, space->places[first].position, from);
        to_spans(space, space->places[second].position, to);
        double along_x = to[0] - from[0], along_y = to[1] - from[1];
        double off_x = point[0] - from[0], off_y = point[1] - from[1];
        double share = lb_clamp((off_x * along_x + off_y * along_y) / (along_x * along_x + along_y * along_y), 0, 1);
        off_x -= share * along_x;
        off_y -= share * along_y;
        if (off_x * off_x + off_y * off_y < least) {
            least = off_x * off_x + off_y * off_y;
            count = between(first, second, share, weights);
        }
    }
    return count;
}

int32_t lb_blend_space_locate(const lb_blend_space *space, float x, float y, lb_place_weight weights[3]) {
    if (space->dimensions == 1) {
        return locate_on_line(space, x, weights);
    }
    for (int32_t i = 0; i < space->triangle_count; i++) {
        int32_t count = locate_in_triangle(space, space->triangles[i].corners, x, y, weights);
        if (count > 0) {
            return count;
        }
    }
    return locate_on_rim(space, x, y, weights);
}

static bool plays_alike(const lb_pose_node *a, const lb_pose_node *b) {
    return a->clip_id == b->clip_id && a->clip == b->clip && a->rate == b->rate && a->mirrored == b->mirrored &&
           a->manifest == b->manifest;
}

static int32_t weigh_places(const lb_blend_space *space, float x, float y, lb_sample_weight *weights) {
    lb_place_weight found[3];
    int32_t found_count = lb_blend_space_locate(space, x, y, found), count = 0;
    for (int32_t i = 0; i < found_count; i++) {
        const lb_space_place *place = &space->places[found[i].place];
        float weight = found[i].weight / (float)place->count;
        for (int32_t member = 0; member < place->count; member++) {
            const lb_pose_node *node = space->samples[place->samples[member]].node;
            int32_t at = 0;
            while (at < count && !plays_alike(weights[at].node, node)) {
                at++;
            }
            if (at < count) {
                weights[at].weight += weight;
            } else {
                weights[count++] = (lb_sample_weight){node, weight};
            }
        }
    }
    return count;
}

int32_t lb_blend_space_weigh(const lb_blend_space *space, float x, float y,
                             lb_sample_weight weights[LB_MOST_SAMPLES_AT_ONCE]) {
    // The usual case is a line with one sample in each place, and neighbours that differ.
    if (space->dimensions == 1 && space->place_count == space->sample_count) {
        lb_place_weight found[2];
        int32_t count = locate_on_line(space, x, found);
        for (int32_t i = 0; i < count; i++) {
            weights[i] =
                (lb_sample_weight){space->samples[space->places[found[i].place].samples[0]].node, found[i].weight};
        }
        if (count == 1 || weights[0].node->clip != weights[1].node->clip) {
            return count;
        }
    }
    return weigh_places(space, x, y, weights);
}
