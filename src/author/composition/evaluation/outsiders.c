#include "author/composition/evaluation/outsiders.h"

#include "author/carriers.h"
#include "author/edit/filters/error_times.h"
#include "author/edit/travel/figure.h"
#include "runtime/playback/placement.h"
#include "runtime/rig/rig_pose.h"

// One with no track is no part of the clip, and goes along with the character.
static bool mark_outsiders(const lb_figure *figure, const lb_binding *binding, lb_joint_id traveller, bool *outsiders) {
    bool has_any = false;
    for (int32_t i = 0; i < figure->carrier_count; i++) {
        int32_t node = figure->carriers[i];
        lb_joint_id joint = binding->joint_of_node[node];
        outsiders[node] = joint != LB_NONE && joint != traveller && figure->poser->tracks[node].translation &&
                          !lb_joint_is_below(binding->skeleton, joint, traveller) &&
                          !lb_joint_is_below(binding->skeleton, traveller, joint);
        has_any |= outsiders[node];
    }
    return has_any;
}

static const lb_doc_clip *hold_back(const lb_doc_clip *clip, const lb_clip *view, const lb_binding *binding,
                                    lb_arena *arena, lb_arena *scratch, lb_error *error) {
    lb_figure figure;
    bool *outsiders = LB_NEW(scratch, bool, (size_t)binding->model->node_count, error);
    if (!outsiders || !lb_find_figure(binding->model, clip, "", scratch, &figure, error)) {
        return NULL;
    }
    if (!mark_outsiders(&figure, binding, view->travel->joint, outsiders)) {
        return clip;
    }
    lb_sample_times times;
    lb_placement *moves = lb_error_times(clip, false, scratch, &times, error)
                              ? LB_NEW(scratch, lb_placement, (size_t)times.count, error)
                              : NULL;
    for (int32_t i = 0; moves && i < times.count; i++) {
        const lb_quat back = lb_yaw_turn(-lb_clip_heading(view, times.times[i]));
        const lb_travel way = lb_travel_add((lb_travel){0}, lb_clip_travel(view, times.times[i]), -1);
        moves[i] = (lb_placement){lb_travel_rotate(back, way), back};
    }
    lb_doc_clip *copy = moves ? lb_doc_clip_copy(arena, clip, error) : NULL;
    return copy && lb_carry_nodes(copy, binding->model, outsiders, times, moves, scratch, error) ? copy : NULL;
}

const lb_doc_clip *lb_hold_back_outsiders(const lb_doc_clip *clip, const lb_clip *view, const lb_binding *binding,
                                          lb_arena *arena, lb_error *error) {
    lb_arena *scratch = lb_arena_create(lb_arena_allocator(arena), error);
    const lb_doc_clip *result = scratch ? hold_back(clip, view, binding, arena, scratch, error) : NULL;
    lb_arena_release(scratch);
    return result;
}
