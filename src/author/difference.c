#include "author/difference.h"

#include "author/additive.h"
#include "author/composition/live_motion.h"
#include "author/pack/binding.h"
#include "author/pack/reach.h"
#include "author/shell_error.h"
#include "core/heading.h"
#include "runtime/pose/clip.h"

#define POINTS_PER_FRAME 4
// A claimed frame rate cannot make the comparison finer than this, unless the clip really has so many keys.
#define HIGHEST_EMPTY_RATE 240

typedef struct side {
    const lb_motion *motion;
    lb_binding binding;
    lb_pose *pose;
    const bool *travels;
    bool *is_matched;
    lb_travel travel;
    const lb_matrix *model;
} side;

void lb_mark_travelling_joints(const lb_skeleton *skeleton, const lb_clip *clip, bool *moved) {
    lb_skeleton_mark_branch(skeleton, clip ? lb_clip_travel_joint(clip) : LB_NONE, moved);
}

void lb_restore_heading(lb_pose *pose, const lb_blend_input *inputs, int32_t count) {
    const lb_travel_track *turned = NULL;
    double sine = 0, cosine = 0;
    for (int32_t i = 0; i < count; i++) {
        double heading = lb_least_angle(lb_clip_heading(inputs[i].clip, inputs[i].time));
        sine += inputs[i].weight * lb_sin(heading);
        cosine += inputs[i].weight * lb_cos(heading);
        turned = lb_travel_turns(inputs[i].clip->travel) ? inputs[i].clip->travel : turned;
    }
    if (turned) {
        lb_transform local = lb_travel_turn(turned, lb_pose_local(pose, turned->joint), lb_atan2(sine, cosine));
        lb_pose_set_local(pose, turned->joint, &local);
    }
}

static bool begin_side(side *own, const lb_motion *motion, lb_arena *arena, lb_error *error) {
    const lb_skeleton *skeleton = motion->skeleton;
    own->motion = motion;
    if (motion->clip && !lb_skeleton_matches(skeleton, motion->clip->signature, &motion->clip->shape)) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "clip \"%s\" is for another skeleton", motion->clip->name);
    }
    bool *travels = LB_NEW(arena, bool, (size_t)skeleton->shape.joint_count, error);
    own->is_matched = LB_NEW(arena, bool, (size_t)skeleton->shape.joint_count, error);
    if (!travels || !own->is_matched) {
        return false;
    }
    lb_mark_travelling_joints(skeleton, motion->clip, travels);
    own->travels = travels;
    return lb_binding_from_skeleton(&own->binding, skeleton, arena, error) &&
           lb_create_pose(skeleton, lb_arena_allocator(arena), &own->pose, error) == LB_OK;
}

// Whole paths are matched first, and then names.
static void match_joints(side sides[2], lb_joint_id *partners, lb_difference *difference) {
    const lb_model *own = sides[0].binding.model;
    const lb_model *other = sides[1].binding.model;
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t node = 0; node < own->node_count; node++) {
            const char *path = own->nodes[node].path;
            int32_t found = pass == 0 ? lb_name_map_find(&other->nodes_by_path, path) : lb_model_find_node(other, path);
            lb_joint_id joint = sides[0].binding.joint_of_node[node];
            lb_joint_id partner = found == LB_NONE ? LB_NONE : sides[1].binding.joint_of_node[found];
            if (partner != LB_NONE && !sides[0].is_matched[joint] && !sides[1].is_matched[partner]) {
                sides[0].is_matched[joint] = sides[1].is_matched[partner] = true;
                partners[joint] = partner;
                difference->matched_count++;
            }
        }
    }
    for (int i = 0; i < 2; i++) {
        for (lb_joint_id joint = sides[i].binding.model->node_count - 1; joint >= 0; joint--) {
            difference->unmatched_counts[i] += !sides[i].is_matched[joint];
            difference->first_unmatched[i] = sides[i].is_matched[joint] ? difference->first_unmatched[i] : joint;
        }
    }
}

static void pose_side(side *own, double time) {
    if (own->motion->clip && own->motion->live) {
        const lb_world_pose world = lb_live_motion_at(own->motion->live, time);
        own->travels = world.travels;
        own->travel = world.travel;
        own->model = world.model;
        return;
    }
    if (own->motion->clip) {
        lb_pose_show(own->pose, own->motion->clip, time);
        lb_restore_heading(own->pose, &(lb_blend_input){own->motion->clip, time, .weight = 1}, 1);
        own->travel = lb_clip_travel(own->motion->clip, time);
    }
    own->model = lb_pose_to_model(own->pose);
}

static double frame_count(const lb_clip *clip, double duration) {
    if (!clip) {
        return 0;
    }
    double keys = clip->frame_count;
    for (int32_t i = 0; i < clip->track_count; i++) {
        keys = lb_max(keys, clip->tracks[i].keys ? clip->tracks[i].keys[0].count : 0);
    }
    return ceil(lb_min(duration * clip->frame_rate, lb_max(duration * HIGHEST_EMPTY_RATE, keys)) - 1e-3);
}

static bool measure(side sides[2], const lb_joint_id *partners, const lb_joint_reach *rest, const lb_context *context,
                    lb_difference *difference) {
    const lb_clip *clips[2] = {sides[0].motion->clip, sides[1].motion->clip};
    double duration = lb_max(clips[0] ? clips[0]->duration : 0, clips[1] ? clips[1]->duration : 0);
    double frames =
        lb_clamp(lb_max(frame_count(clips[0], duration), frame_count(clips[1], duration)), 0, LB_MAX_CURVE_KEYS);
    int32_t last = POINTS_PER_FRAME * (int32_t)frames;
    double sum = 0;
    for (int32_t sample = 0; sample <= last; sample++) {
        double time = last > 0 ? duration * sample / last : 0;
        pose_side(&sides[0], time);
        pose_side(&sides[1], time);
        for (lb_joint_id joint = 0; joint < sides[0].binding.model->node_count; joint++) {
            if (!sides[0].is_matched[joint]) {
                continue;
            }
            lb_travel from = sides[0].travels[joint] ? sides[0].travel : (lb_travel){0};
            lb_travel to = sides[1].travels[partners[joint]] ? sides[1].travel : (lb_travel){0};
            double error = lb_shell_error(&sides[0].model[joint], &sides[1].model[partners[joint]],
                                          (lb_travel){to.x - from.x, to.y - from.y, to.z - from.z},
                                          lb_least_scale(&rest[joint].model));
            sum += error;
            if (error > difference->largest || difference->joint == LB_NONE) {
                difference->largest = error;
                difference->joint = joint;
                difference->time = time;
            }
        }
        if (sample % 256 == 0 && !lb_progress(context, "Comparing", (size_t)sample, (size_t)last)) {
            return false;
        }
    }
    difference->sample_count = last + 1;
    difference->mean = difference->matched_count > 0 ? sum / difference->matched_count / (last + 1) : 0;
    return lb_progress(context, "Comparing", 1, 1);
}

bool lb_compare_motions(const lb_motion *a, const lb_motion *b, const lb_context *context, lb_difference *difference) {
    lb_error *error = context->error;
    *difference = (lb_difference){.joint = LB_NONE, .first_unmatched = {LB_NONE, LB_NONE}};
    side sides[2] = {0};
    lb_arena *arena = lb_arena_create(&context->allocator, error);
    lb_joint_id *partners = arena ? LB_NEW(arena, lb_joint_id, (size_t)a->skeleton->shape.joint_count, error) : NULL;
    const lb_joint_reach *rest = partners ? lb_measure_reach(a->skeleton, a->skeleton->rest, arena, error) : NULL;
    bool succeeded = rest && begin_side(&sides[0], a, arena, error) && begin_side(&sides[1], b, arena, error);
    if (succeeded) {
        match_joints(sides, partners, difference);
        succeeded = measure(sides, partners, rest, context, difference);
    }
    lb_destroy_pose(sides[0].pose);
    lb_destroy_pose(sides[1].pose);
    lb_arena_release(arena);
    return succeeded;
}
