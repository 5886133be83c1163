// One pass up through the layers.
#include "author/composition/evaluation/parts.h"
#include "core/scalar.h"

#include <string.h>

static void copy_pose(lb_pose *to, const lb_pose *from) {
    memcpy(to->rows, from->rows, from->skeleton->shape.size * sizeof(float));
}

static void lay_over(lb_pose *pose, lb_blend_input input) {
    if (input.mode == LB_BLEND_OVERRIDE && input.weight >= 1 && !input.mask) {
        input.mode = LB_BLEND_MIX;
        lb_pose_blend(pose, &input, 1);
    } else {
        const lb_blend_input inputs[] = {{.pose = pose, .weight = 1}, input};
        lb_pose_blend(pose, inputs, 2);
    }
}

static float share_at(const lb_live_block *live, double time) {
    return lb_acts_at(live, time) && lb_clip_is_present(live, time) ? lb_clip_share(live, time) : 0;
}

static void play_clip(const lb_evaluator *evaluator, const lb_live_block *live, double time, lb_blend_input input,
                      lb_pose *pose) {
    input.clip = live->clip.view;
    input.time = lb_clip_time(live, time);
    input.mode = live->clip.adds ? LB_BLEND_ADD : LB_BLEND_OVERRIDE;
    if (live->clip.base) {
        lb_pose_sample(evaluator->difference, input.clip, input.time);
        lb_pose_subtract(evaluator->difference, live->clip.base);
        input.clip = NULL;
        input.pose = evaluator->difference;
    }
    lay_over(pose, input);
}

// Several clips of an override layer are blended first, so that the layer's weight and mask count once.
static void play_clips(lb_evaluator *evaluator, lb_block_list clips, double time) {
    const lb_comp_layer *layer = clips.items[0]->layer;
    const lb_mask *layer_mask = clips.items[0]->layer_mask;
    int32_t playing = 0;
    for (int32_t i = 0; i < clips.count; i++) {
        playing += lb_acts_at(clips.items[i], time);
    }
    bool is_apart = playing > 1 && layer->mode == LB_LAYER_OVERRIDES && (layer->weight < 1 || layer_mask);
    if (is_apart) {
        copy_pose(evaluator->layer_pose, evaluator->pose);
    }
    for (int32_t i = 0; i < clips.count; i++) {
        const lb_live_block *live = clips.items[i];
        const lb_blend_input input = {.weight = share_at(live, time) * (is_apart ? 1 : layer->weight),
                                      .mask = is_apart ? live->own_mask : live->mask};
        if (input.weight > 0) {
            play_clip(evaluator, live, time, input, is_apart ? evaluator->layer_pose : evaluator->pose);
        }
    }
    if (is_apart) {
        lay_over(evaluator->pose, (lb_blend_input){.pose = evaluator->layer_pose,
                                                   .weight = layer->weight,
                                                   .mode = LB_BLEND_OVERRIDE,
                                                   .mask = layer_mask});
    }
}

static void apply_node(lb_evaluator *evaluator, const lb_live_block *live, const lb_pass *pass,
                       lb_placement placement) {
    const lb_comp_block *block = live->block;
    double end = lb_block_end(block), time = lb_max(pass->time, block->start);
    float weight = live->layer->weight * lb_block_level(block, time) * lb_block_rise(block, lb_min(time, end)) *
                   (live->node.lasts ? 1 : lb_block_fall(block, time));
    lb_line_list lines = {evaluator->lines, evaluator->line_count, evaluator->line_room};
    lb_node_call call = {evaluator,
                         block,
                         live->node.setup,
                         .time = time,
                         .pose = evaluator->pose,
                         .placement = placement,
                         .weight = weight,
                         .mask = live->mask,
                         .lines = lines.capacity > 0 ? &lines : NULL};
    if (live->node.state_size > 0) {
        bool has_begun = lb_acts_at(live, pass->since);
        call.state = pass->is_step ? live->state : live->trial;
        call.elapsed = has_begun ? pass->time - pass->since : 0;
        if (!has_begun) {
            memset(call.state, 0, live->node.state_size);
        } else if (!pass->is_step) {
            memcpy(call.state, live->state, live->node.state_size);
        }
    }
    if (weight > 0 || call.state) {
        live->type->apply(&call);
    }
    evaluator->line_count = lines.count < lines.capacity ? lines.count : lines.capacity;
}

static bool covers_all(const lb_live_block *live, double time) {
    return live->type->plays_clip && !live->clip.adds && !live->mask && live->layer->weight >= 1 &&
           share_at(live, time) >= 1;
}

// Leaves out what lies above the stop, and what can be seen neither in the pose nor in a simulation.
static lb_block_list needed_blocks(const lb_evaluator *evaluator, const lb_pass *pass) {
    lb_block_list near = lb_blocks_near(evaluator, pass->time);
    while (near.count > 0 && (near.items[near.count - 1]->rank >= pass->stop ||
                              (pass->is_unseen && !lb_simulates(near.items[near.count - 1], pass->time)))) {
        near.count--;
    }
    int32_t first = 0;
    for (int32_t i = 0; i < near.count && !lb_simulates(near.items[i], pass->time); i++) {
        first = covers_all(near.items[i], pass->time) ? i : first;
    }
    return first > 0 ? (lb_block_list){near.items + first, near.count - first} : near;
}

void lb_run_layers(lb_evaluator *evaluator, const lb_pass *pass, lb_placement placement) {
    const lb_block_list blocks = needed_blocks(evaluator, pass);
    evaluator->line_count = 0;
    evaluator->line_room = pass->is_unseen ? 0 : evaluator->def.line_capacity;
    lb_pose_reset(evaluator->pose);
    for (int32_t i = 0, end; i < blocks.count; i = end) {
        const lb_live_block *live = blocks.items[i];
        end = i + 1;
        if (live->type->plays_clip) {
            while (end < blocks.count && blocks.items[end]->layer == live->layer &&
                   blocks.items[end]->type->plays_clip) {
                end++;
            }
            play_clips(evaluator, (lb_block_list){blocks.items + i, end - i}, pass->time);
        } else if (lb_acts_at(live, pass->time)) {
            apply_node(evaluator, live, pass, placement);
        }
    }
}
