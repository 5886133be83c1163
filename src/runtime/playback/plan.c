// From an animator's state to pose jobs.
#include "runtime/playback/animator.h"

#include "core/scalar.h"
#include "runtime/playback/blend_space.h"
#include "runtime/playback/inertia.h"
#include "runtime/playback/rigging.h"
#include "runtime/pose/stretch.h"

/// How a pose joins the one in `target`, which it may use the poses above as room for.
typedef struct joining {
    lb_job_kind kind;
    int target;
    float weight;
    const lb_mask *masks[2];
} joining;

typedef struct planner {
    const lb_animator *animator;
    lb_pose_job *jobs;
    int32_t count;
    /// The layer and the play that are being planned.
    const lb_value *values;
    const lb_playable *playable;
    const lb_play *play;
} planner;

/// What the nodes above one have decided for it.
typedef struct inherited {
    bool mirrored, is_on_own_time;
} inherited;

static bool replaces(joining how) {
    bool mixes = how.kind == LB_JOB_MIX || how.kind == LB_JOB_MIX_PART || how.kind == LB_JOB_MIX_MODEL;
    return how.kind == LB_JOB_SET || (mixes && how.weight >= 1 && !how.masks[0] && !how.masks[1]);
}

static joining setting(int target) {
    return (joining){LB_JOB_SET, target, 1, {0}};
}

static inline void emit(planner *plan, joining how, const lb_clip *clip, double time, int source) {
    lb_job_kind kind = replaces(how) ? LB_JOB_SET : how.kind;
    plan->jobs[plan->count++] = (lb_pose_job){kind,
                                              (uint16_t)how.target,
                                              (uint16_t)source,
                                              clip,
                                              time,
                                              how.weight,
                                              {how.masks[0], how.masks[1]},
                                              clip ? plan->playable->stretch : NULL};
}

static void emit_plain(planner *plan, lb_job_kind kind, int target) {
    emit(plan, (joining){kind, target, 1, {0}}, NULL, 0, target);
}

static inline double time_of(const planner *plan, const lb_pose_node *node, inherited above) {
    lb_loop loop = plan->playable->loop;
    const lb_leaf leaf = {node, 1, above.mirrored != node->mirrored};
    double position = above.is_on_own_time ? lb_overlay_position(node, plan->play->seconds, &loop)
                                           : lb_leaf_position(plan->playable, &leaf, plan->play->phase);
    return lb_position_time(node->clip, loop, position);
}

static void plan_whole(planner *plan, const lb_pose_node *node, inherited above, int target);

// `room` is the first pose that is free.
static inline void plan_node(planner *plan, const lb_pose_node *node, inherited above, joining how, int room) {
    if (node->kind == LB_NODE_CLIP && !node->mirrored) {
        emit(plan, how, node->clip, time_of(plan, node, above), how.target);
    } else if (replaces(how) && room == how.target + 1) {
        plan_whole(plan, node, above, how.target);
    } else {
        plan_whole(plan, node, above, room);
        emit(plan, how, NULL, 0, room);
    }
}

static void plan_space(planner *plan, const lb_pose_node *node, inherited above, int target) {
    float point[2], total = 0;
    lb_node_point(node, plan->values, point);
    lb_sample_weight samples[LB_MOST_SAMPLES_AT_ONCE];
    int32_t count = lb_blend_space_weigh(node->space, point[0], point[1], samples);
    for (int32_t i = 0; i < count; i++) {
        total += samples[i].weight;
        lb_job_kind mix = i + 1 < count ? LB_JOB_MIX_PART : LB_JOB_MIX;
        plan_node(plan, samples[i].node, above, (joining){mix, target, samples[i].weight / total, {0}}, target + 1);
    }
}

static bool is_difference(const lb_pose_node *node, const lb_value *values) {
    lb_leaves leaves;
    lb_gather_leaves(node, values, false, &leaves);
    return leaves.count > 0 && leaves.items[0].node->clip->additive;
}

// Sets `target` to the pose of a node that is more than a plain clip.
static void plan_whole(planner *plan, const lb_pose_node *node, inherited above, int target) {
    if (node->kind == LB_NODE_SPACE) {
        plan_space(plan, node, above, target);
        return;
    }
    float amount = node->kind == LB_NODE_CLIP ? 1 : lb_node_amount(node, plan->values);
    bool mirrors = (node->kind == LB_NODE_CLIP || node->kind == LB_NODE_MIRROR) && amount > 0.5f;
    if (node->kind == LB_NODE_CLIP) {
        emit(plan, setting(target), node->clip, time_of(plan, node, above), target);
    } else if (node->kind != LB_NODE_BLEND || amount < 1 || node->mask) {
        plan_node(plan, node->inputs[0], (inherited){above.mirrored != mirrors, above.is_on_own_time}, setting(target),
                  target + 1);
    }
    if (mirrors) {
        emit_plain(plan, is_difference(node, plan->values) ? LB_JOB_MIRROR_DIFFERENCE : LB_JOB_MIRROR, target);
    } else if (node->kind != LB_NODE_MIRROR && amount > 0) {
        lb_job_kind mix = node->model_space ? LB_JOB_MIX_MODEL : LB_JOB_MIX,
                    add = node->model_space ? LB_JOB_ADD_MODEL : LB_JOB_ADD;
        above.is_on_own_time = node->kind == LB_NODE_BLEND ? above.is_on_own_time : !node->shares_phase;
        plan_node(plan, node->inputs[1], above,
                  (joining){node->kind == LB_NODE_ADDITIVE ? add : mix, target, amount, {node->mask}}, target + 1);
    }
}

static float rounded_up(float share) {
    return share > 1 - 1e-6f ? 1 : share;
}

/// The plays of a stack that show.
typedef struct showing {
    const lb_play *plays[LB_MOST_PLAYS];
    const lb_playable *playables[LB_MOST_PLAYS];
    float weights[LB_MOST_PLAYS];
    int32_t count;
    /// Their total weight, and whether any has a mask.
    float total;
    bool has_masks;
} showing;

static void find_showing(const lb_animator *animator, int32_t layer, const lb_layer_state *own, lb_stack_kind kind,
                         showing *shown) {
    const lb_stack *stack = &own->stacks[kind];
    shown->count = 0;
    shown->total = 0;
    shown->has_masks = false;
    for (int32_t i = 0; i < stack->count; i++) {
        shown->playables[i] = lb_playable_of(animator, layer, kind, &stack->plays[i]);
    }
    lb_stack_weights(stack, shown->playables, shown->weights);
    for (int32_t i = 0; i < stack->count; i++) {
        if (shown->weights[i] > 0) {
            shown->total += shown->weights[i];
            shown->has_masks |= shown->playables[i]->mask != NULL;
            shown->plays[shown->count] = &stack->plays[i];
            shown->playables[shown->count] = shown->playables[i];
            shown->weights[shown->count++] = shown->weights[i];
        }
    }
    shown->total = rounded_up(shown->total);
}

static bool is_opaque(const showing *shown) {
    return shown->total == 1 && !shown->has_masks;
}

static void plan_play(planner *plan, const showing *shown, int32_t index, joining how, int room) {
    plan->play = shown->plays[index];
    plan->playable = shown->playables[index];
    plan_node(plan, plan->playable->node, (inherited){0}, how, room);
}

// Lays a stack over the target. `how` is a mix, with one mask at most, unless the stack has only one play.
static void plan_stack(planner *plan, const showing *shown, joining how) {
    how.weight *= shown->total;
    if (shown->count == 1) {
        how.masks[1] = shown->playables[0]->mask;
        plan_play(plan, shown, 0, how, how.target + 1);
        return;
    }
    // Each play is laid over what is below by its own mask, and those results are averaged, so that a joint that only
    // one of them has eases to the pose below.
    int sum = replaces(how) && !shown->has_masks ? how.target : how.target + 1;
    float total = 0;
    for (int32_t i = 0; i < shown->count; i++) {
        total += shown->weights[i];
        const joining share = {
            how.kind == LB_JOB_MIX_MODEL ? LB_JOB_MIX : how.kind, sum, shown->weights[i] / total, {0}};
        if (shown->playables[i]->mask) {
            emit(plan, setting(sum + 1), NULL, 0, how.target);
            plan_play(plan, shown, i, (joining){how.kind, sum + 1, 1, {shown->playables[i]->mask}}, sum + 2);
            emit(plan, share, NULL, 0, sum + 1);
        } else {
            plan_play(plan, shown, i, share, sum + 1);
        }
    }
    if (sum != how.target) {
        emit(plan, how, NULL, 0, sum);
        // Even at full weight, a sum of parts is not merely copied: it may have to be normalised.
        plan->jobs[plan->count - 1].kind = shown->has_masks ? how.kind : plan->jobs[plan->count - 1].kind;
    }
}

// In local space a layer is one weighted sum, normalised at its end. However its jobs are grouped as plays come and go,
// the result is then the same, and so never jumps.
static void plan_layer(planner *plan, const lb_graph_layer *setup, float weight, showing shown[LB_STACK_KIND_COUNT]) {
    lb_job_kind mix = setup->model_space ? LB_JOB_MIX_MODEL : LB_JOB_MIX_PART,
                add = setup->model_space ? LB_JOB_ADD_MODEL : LB_JOB_ADD;
    const joining how = {setup->additive ? add : mix, 0, weight, {setup->mask}};
    shown[LB_GROUND].count = is_opaque(&shown[LB_ACTIONS]) ? 0 : shown[LB_GROUND].count;
    bool is_direct = setup->additive ? shown[LB_GROUND].count + shown[LB_ACTIONS].count <= 1
                                     : replaces(how) || shown[LB_GROUND].count == 0 || shown[LB_ACTIONS].count == 0;
    if (!is_direct && !is_opaque(&shown[LB_GROUND]) && !is_opaque(&shown[LB_ACTIONS])) {
        emit(plan, (joining){setup->additive ? LB_JOB_IDENTITY : LB_JOB_SET, 1, 1, {0}}, NULL, 0, 0);
    }
    const joining inner = {setup->additive && setup->model_space ? LB_JOB_MIX : mix, 1, 1, {0}};
    for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
        if (shown[kind].count > 0) {
            plan_stack(plan, &shown[kind], is_direct ? how : inner);
        }
    }
    if (!is_direct) {
        emit(plan, how, NULL, 0, 1);
    }
    lb_pose_job *last = &plan->jobs[plan->count - 1];
    last->kind = last->kind == LB_JOB_MIX_PART ? LB_JOB_MIX : last->kind;
}

// Sets the result from the leaves that the last update gathered, and returns the number of jobs. 0 if one is mirrored,
// which takes more.
static int32_t plan_leaves(lb_pose_job *jobs, const lb_pace *pace, double phase) {
    const lb_leaves *leaves = &pace->leaves;
    float total = 0;
    for (int32_t i = 0; i < leaves->count; i++) {
        const lb_leaf *leaf = &leaves->items[i];
        if (leaf->mirrored) {
            return 0;
        }
        total += leaf->weight;
        const lb_clip *clip = leaf->node->clip;
        double time = lb_position_time(clip, pace->playable->loop, lb_leaf_position(pace->playable, leaf, phase));
        jobs[i] = (lb_pose_job){.kind = i == 0                  ? LB_JOB_SET
                                        : i + 1 < leaves->count ? LB_JOB_MIX_PART
                                                                : LB_JOB_MIX,
                                .clip = clip,
                                .time = time,
                                .weight = i == 0 ? 1 : leaf->weight / total,
                                .stretch = pace->playable->stretch};
    }
    return leaves->count;
}

// A layer with only one play, as most are most of the time, joins the layers below in one step.
static void plan_lone_play(planner *plan, int32_t layer, const lb_layer_state *own) {
    const lb_graph_layer *setup = &plan->animator->layers[layer].setup;
    lb_stack_kind kind = lb_lone_stack(own);
    const lb_play *play = own->stacks[kind].plays;
    const lb_playable *playable = lb_playable_of(plan->animator, layer, kind, play);
    float share = rounded_up(lb_play_share(play, playable, 1)), weight = own->weight * share;
    if (!(share > 0)) {
        return;
    }
    if (weight >= 1 && !setup->additive && !setup->mask && !playable->mask) {
        const lb_pace *pace = plan->animator->paces[layer].plays[kind];
        plan->count = lb_pace_has_leaves(pace, playable, plan->values) ? plan_leaves(plan->jobs, pace, play->phase) : 0;
        if (plan->count > 0) {
            return;
        }
    }
    lb_job_kind mix = setup->model_space ? LB_JOB_MIX_MODEL : LB_JOB_MIX,
                add = setup->model_space ? LB_JOB_ADD_MODEL : LB_JOB_ADD;
    plan->play = play;
    plan->playable = playable;
    plan_node(plan, playable->node, (inherited){0},
              (joining){setup->additive ? add : mix, 0, weight, {setup->mask, playable->mask}}, 1);
}

static void plan_stacks(planner *plan, int32_t layer, const lb_layer_state *own) {
    const lb_graph_layer *setup = &plan->animator->layers[layer].setup;
    showing shown[LB_STACK_KIND_COUNT];
    for (lb_stack_kind kind = LB_GROUND; kind < LB_STACK_KIND_COUNT; kind++) {
        find_showing(plan->animator, layer, own, kind, &shown[kind]);
    }
    if (!setup->additive && !setup->mask && own->weight >= 1 &&
        (is_opaque(&shown[LB_GROUND]) || is_opaque(&shown[LB_ACTIONS]))) {
        plan->count = 0;
    }
    plan_layer(plan, setup, own->weight, shown);
}

int32_t lb_plan_jobs(const lb_animator *animator, const lb_animator_state *state, lb_pose_job *jobs) {
    planner plan = {.animator = animator, .jobs = jobs};
    emit_plain(&plan, LB_JOB_REST, 0);
    for (int32_t layer = 0; layer < animator->layer_count; layer++) {
        const lb_layer_state *own = &lb_state_layers(state)[layer];
        int32_t plays = own->weight > 0 ? lb_play_count(own) : 0;
        plan.values = lb_state_values(animator, state) + animator->layers[layer].first_value;
        if (plays == 1 && !animator->avoids_shortcuts) {
            plan_lone_play(&plan, layer, own);
        } else if (plays > 0) {
            plan_stacks(&plan, layer, own);
        }
    }
    return plan.count;
}

// Adds the most jobs that a node can take, and returns the most poses that it needs as room.
static int32_t measure_node(const lb_pose_node *node, int32_t *jobs) {
    *jobs += 3 + (node && node->kind == LB_NODE_SPACE ? 3 * LB_MOST_SAMPLES_AT_ONCE : 0);
    if (!node || node->kind == LB_NODE_CLIP || node->kind == LB_NODE_SPACE) {
        return node && node->kind == LB_NODE_SPACE ? 2 : 1;
    }
    int32_t first = measure_node(node->inputs[0], jobs), second = measure_node(node->inputs[1], jobs);
    return 1 + (first > second ? first : second);
}

void lb_measure_plan(const lb_animator *animator, int32_t *job_count, int32_t *pose_count) {
    // A masked play takes two jobs besides its node's, and a stack one more. The result, a layer's sum, a stack's and a
    // masked play's each take a pose.
    const int32_t clip_jobs = 3, stack_poses = 4;
    int32_t deepest = 1;
    *job_count = 1;
    for (const lb_layer *layer = animator->layers; layer < animator->layers + animator->layer_count; layer++) {
        int32_t most = clip_jobs;
        for (int32_t i = layer->setup.machine; i != LB_NONE && i < layer->setup.state_end; i++) {
            int32_t jobs = 0, depth = measure_node(layer->graph->states[i].playable.node, &jobs);
            most = jobs > most ? jobs : most;
            deepest = depth > deepest ? depth : deepest;
        }
        *job_count += LB_MOST_PLAYS * (most + 2 + clip_jobs + 2) + 4;
    }
    *pose_count = stack_poses + deepest;
}

void lb_pose_state(lb_animator *animator, const lb_animator_state *state, lb_pose *pose) {
    lb_run_jobs(animator->jobs, lb_plan_jobs(animator, state, animator->jobs), animator->workspace, pose);
    if (state->inertia_elapsed < state->inertia_duration) {
        lb_inertia_apply(lb_state_offsets(animator, state), state->inertia_elapsed, state->inertia_duration, pose);
    }
}

lb_result lb_animator_set_stretch(lb_animator *animator, const lb_stretch_def *def, float distance) {
    return lb_choose_stretch_step(def, distance, lb_workspace_stretch_step(animator->workspace)) ? LB_OK
                                                                                                 : LB_ERROR_ARGUMENT;
}

lb_result lb_animator_pose(lb_animator *animator, lb_pose *pose) {
    if (!lb_skeleton_matches(animator->skeleton, pose->skeleton->signature, &pose->skeleton->shape)) {
        return LB_ERROR_ARGUMENT;
    }
    if (animator->rigging) {
        lb_pose_rigged(animator, pose);
    } else {
        lb_pose_state(animator, animator->state, pose);
    }
    return LB_OK;
}

static const lb_pose *previous_pose(lb_animator *animator) {
    if (animator->rigging) {
        return lb_previous_rigged_pose(animator);
    }
    lb_pose_state(animator, animator->previous, animator->poses[0]);
    return animator->poses[0];
}

lb_result lb_animator_pose_between(lb_animator *animator, float share, lb_pose *pose) {
    if (!animator->previous || !isfinite(share) || lb_animator_pose(animator, pose) != LB_OK) {
        return LB_ERROR_ARGUMENT;
    }
    if (share < 1) {
        const lb_blend_input inputs[] = {
            {.pose = pose, .weight = 1},
            {.pose = previous_pose(animator), .weight = 1 - share, .mode = LB_BLEND_OVERRIDE}};
        lb_pose_blend(pose, inputs, 2);
    }
    return LB_OK;
}
