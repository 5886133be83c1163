// Where the character is: the clips' root motion, summed once, and then the blocks that steer.
#include "author/composition/evaluation/parts.h"
#include "core/heading.h"
#include "core/scalar.h"
#include "runtime/playback/placement.h"

#include <stdlib.h>

static float travel_weight(const lb_evaluator *evaluator, const lb_mask *mask) {
    return mask && evaluator->travel_joint != LB_NONE ? mask->weights[evaluator->travel_joint] : 1;
}

static lb_root_step mixed(lb_root_step a, lb_root_step b, double share) {
    return (lb_root_step){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share,
                          a.yaw + (b.yaw - a.yaw) * share};
}

static lb_root_step moved(lb_root_step from, lb_root_step step) {
    double angle = lb_least_angle(from.yaw), sine = angle == 0 ? 0 : lb_sin(angle),
           cosine = angle == 0 ? 1 : lb_cos(angle);
    return (lb_root_step){from.x + cosine * step.x + sine * step.z, from.y + step.y,
                          from.z + cosine * step.z - sine * step.x, from.yaw + step.yaw};
}

static bool overrides(const lb_live_block *live) {
    return live->plays && live->type->plays_clip && !live->clip.adds;
}

static bool carries(const lb_live_block *live) {
    return live->clip.def.travel != LB_TRAVEL_IN_PLACE && lb_clip_travel_joint(live->clip.view) != LB_NONE;
}

static lb_root_step clip_step(const lb_live_block *live, double from, double to) {
    static const lb_loop loops[] = {[LB_BEYOND_STAY] = LB_LOOP_HOLD,
                                    [LB_BEYOND_LOOP] = LB_LOOP_REPEAT,
                                    [LB_BEYOND_PING_PONG] = LB_LOOP_PING_PONG,
                                    [LB_BEYOND_NONE] = LB_LOOP_HOLD};
    return carries(live) ? lb_clip_root_step(live->clip.view, loops[live->clip.beyond], from, to) : (lb_root_step){0};
}

// The layers' steps are blended as their poses are. No block begins or ends between the two times.
static lb_root_step blended_step(const lb_evaluator *evaluator, double from, double to) {
    double middle = (from + to) / 2;
    const lb_block_list near = lb_blocks_near(evaluator, middle);
    lb_root_step below = {0}, result = {0}, in_layer = {0};
    const lb_comp_layer *layer = NULL;
    for (int32_t i = 0; i < near.count; i++) {
        const lb_live_block *live = near.items[i];
        if (!overrides(live) || !lb_acts_at(live, middle) ||
            !(lb_clip_is_present(live, from) || lb_clip_is_present(live, to))) {
            continue;
        }
        if (live->layer != layer) {
            layer = live->layer;
            below = in_layer = result;
        }
        float layer_share = layer->weight * travel_weight(evaluator, live->layer_mask);
        if (layer_share > 0) {
            in_layer = mixed(in_layer, clip_step(live, lb_clip_position(live, from), lb_clip_position(live, to)),
                             lb_clip_share(live, middle) * travel_weight(evaluator, live->own_mask));
            result = mixed(below, in_layer, layer_share);
        }
    }
    return result;
}

// The character begins where the first clip has it, so that a composition of one clip is that clip.
static lb_root_step first_place(const lb_evaluator *evaluator) {
    const lb_live_block *first = NULL;
    for (int32_t i = 0; i < evaluator->order.count; i++) {
        const lb_live_block *live = evaluator->order.items[i];
        if (overrides(live) && live->layer->weight * travel_weight(evaluator, live->mask) > 0 &&
            (!first || live->block->start < first->block->start)) {
            first = live;
        }
    }
    if (!first || !carries(first)) {
        return (lb_root_step){0};
    }
    lb_travel start = lb_clip_travel(first->clip.view, 0);
    return moved((lb_root_step){start.x, start.y, start.z, lb_clip_heading(first->clip.view, 0)},
                 clip_step(first, 0, lb_clip_position(first, first->block->start)));
}

static int compare_waypoints(const void *a, const void *b) {
    double first = ((const lb_waypoint *)a)->time, second = ((const lb_waypoint *)b)->time;
    return (first > second) - (first < second);
}

bool lb_lay_travel(lb_evaluator *evaluator, lb_error *error) {
    bool travels = evaluator->travel_joint != LB_NONE;
    size_t count = travels ? (size_t)(evaluator->duration * LB_STEP_RATE) + 1 : 1;
    lb_waypoint *points = LB_NEW(evaluator->arena, lb_waypoint, count + 2 * (size_t)evaluator->order.count, error);
    if (!points) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        points[i].time = (double)i / LB_STEP_RATE;
    }
    for (int32_t i = 0; travels && i < evaluator->order.count; i++) {
        const lb_live_block *live = evaluator->order.items[i];
        if (overrides(live)) {
            points[count++].time = lb_clamp(live->from, 0, evaluator->duration);
            points[count++].time = lb_clamp(live->until, 0, evaluator->duration);
        }
    }
    qsort(points, count, sizeof *points, compare_waypoints);
    points[0].place = first_place(evaluator);
    for (size_t i = 1; i < count; i++) {
        points[i].place = moved(points[i - 1].place, blended_step(evaluator, points[i - 1].time, points[i].time));
    }
    evaluator->waypoints = points;
    evaluator->waypoint_count = (int32_t)count;
    return true;
}

static lb_placement carried_place(const lb_evaluator *evaluator, double time) {
    const lb_waypoint *point = evaluator->waypoints;
    for (int32_t count = evaluator->waypoint_count; count > 1; count -= count / 2) {
        point += point[count / 2].time <= time ? count / 2 : 0;
    }
    lb_root_step place = time > point->time && evaluator->travel_joint != LB_NONE
                             ? moved(point->place, blended_step(evaluator, point->time, time))
                             : point->place;
    place.yaw = lb_least_angle(place.yaw);
    return lb_placement_of_step(&place);
}

static lb_placement blended(lb_placement a, lb_placement b, double share) {
    if (share <= 0 || share >= 1) {
        return share <= 0 ? a : b;
    }
    return (lb_placement){lb_travel_add(a.position, lb_travel_add(b.position, a.position, -1), share),
                          lb_quat_slerp(a.rotation, b.rotation, share)};
}

// Before the fall of its transition out.
static lb_placement steered(const lb_evaluator *evaluator, const lb_live_block *live, double time, lb_placement below) {
    const lb_comp_block *block = live->block;
    time = lb_clamp(time, block->start, lb_block_end(block));
    float weight = live->layer->weight * travel_weight(evaluator, live->mask) * lb_block_level(block, time) *
                   lb_block_rise(block, time);
    return blended(below, live->type->steer(live->node.setup, time, &live->steer_start, &below), weight);
}

// What lies below, moved and turned about the vertical so that it goes on from where it was handed back.
static lb_placement gone_on(const lb_hand_back *from, lb_placement below) {
    lb_quat turn = lb_yaw_turn(lb_yaw_of(from->place.rotation) - lb_yaw_of(from->below.rotation));
    lb_travel way = lb_travel_rotate(turn, lb_travel_add(below.position, from->below.position, -1));
    return (lb_placement){lb_travel_add(from->place.position, way, 1), lb_turn(turn, below.rotation)};
}

lb_placement lb_placement_before(const lb_evaluator *evaluator, const lb_comp_block *block, double time) {
    lb_placement place = carried_place(evaluator, time);
    for (int32_t i = 0; i < evaluator->steering.count; i++) {
        const lb_live_block *live = evaluator->steering.items[i];
        if (live->block == block || time + LB_SAME_TIME < live->from) {
            break;
        }
        bool acts = lb_acts_at(live, time);
        lb_placement left = time >= live->hand_back.time || !acts ? gone_on(&live->hand_back, place) : place;
        place = acts ? blended(left, steered(evaluator, live, time, place), lb_block_fall(live->block, time)) : left;
    }
    return place;
}

void lb_add_steering(lb_evaluator *evaluator, lb_live_block *live) {
    const lb_comp_block *block = live->block;
    double end = lb_block_end(block);
    lb_hand_back *back = &live->hand_back;
    live->steer_start = lb_placement_before(evaluator, NULL, block->start);
    back->time = lb_clamp(end + block->cut_out - block->transition_out, block->start, end);
    back->below = lb_placement_before(evaluator, NULL, back->time);
    back->place = steered(evaluator, live, back->time, back->below);
    evaluator->steering.items[evaluator->steering.count++] = live;
}

lb_placement lb_evaluator_placement(const lb_evaluator *evaluator, double time) {
    return lb_placement_before(evaluator, NULL, lb_clamp(time, 0, evaluator->duration));
}
