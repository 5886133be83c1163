// Simulations move in fixed steps, and a time between two steps is a trial from the earlier. So no result depends on
// the times that were asked for before it.
#include "author/composition/evaluation/parts.h"
#include "core/scalar.h"

#include <string.h>

#define MOST_KEPT_BYTES ((size_t)1 << 31)

static double step_time(int32_t step) {
    return (double)step / LB_STEP_RATE;
}

// The first step at or after a time.
static int32_t step_at(double time) {
    return (int32_t)ceil((time - LB_SAME_TIME) * LB_STEP_RATE);
}

bool lb_add_simulation(lb_evaluator *evaluator, lb_live_block *live, lb_error *error) {
    size_t size = live->node.state_size;
    live->first_kept = step_at(live->from) / LB_KEPT_STEPS;
    int32_t last = step_at(lb_max(live->from, lb_min(live->until, evaluator->duration))) / LB_KEPT_STEPS;
    size_t count = (size_t)(last - live->first_kept) + 1;
    if (count > MOST_KEPT_BYTES / size) {
        return lb_fail(error, LB_ERROR_LIMIT, "it is too long to simulate: its kept states would pass 2 GB");
    }
    live->state = lb_arena_allocate(evaluator->arena, 1, size, error);
    live->trial = live->state ? lb_arena_allocate(evaluator->arena, 1, size, error) : NULL;
    live->kept = live->trial ? lb_arena_allocate(evaluator->arena, count, size, error) : NULL;
    evaluator->step = -1;
    evaluator->farthest_step = (int32_t)lb_min(evaluator->farthest_step, step_at(live->from) - 1);
    return live->kept != NULL;
}

static bool simulates_at(const lb_evaluator *evaluator, double time) {
    const lb_block_list near = lb_blocks_near(evaluator, time);
    for (int32_t i = 0; i < near.count; i++) {
        if (lb_simulates(near.items[i], time)) {
            return true;
        }
    }
    return false;
}

// Between the states and their places for the evaluator's step, which is one that is kept.
static void exchange(const lb_evaluator *evaluator, bool keeps) {
    double time = step_time(evaluator->step);
    const lb_block_list near = lb_blocks_near(evaluator, time);
    for (int32_t i = 0; i < near.count; i++) {
        const lb_live_block *live = near.items[i];
        if (lb_simulates(live, time)) {
            size_t size = live->node.state_size;
            char *kept = live->kept + (size_t)(evaluator->step / LB_KEPT_STEPS - live->first_kept) * size;
            memcpy(keeps ? kept : live->state, keeps ? live->state : kept, size);
        }
    }
}

static void count_step(lb_evaluator *evaluator) {
    if (++evaluator->step > evaluator->farthest_step) {
        evaluator->farthest_step = evaluator->step;
        if (evaluator->step % LB_KEPT_STEPS == 0) {
            exchange(evaluator, true);
        }
    }
}

static void go_to_step(lb_evaluator *evaluator, int32_t step) {
    int32_t reached = step < evaluator->farthest_step ? step : evaluator->farthest_step;
    int32_t kept = reached < 0 ? -1 : reached - reached % LB_KEPT_STEPS;
    if (evaluator->step > step || evaluator->step < kept) {
        evaluator->step = kept;
        if (kept >= 0) {
            exchange(evaluator, false);
        }
    }
    for (; evaluator->step < step; count_step(evaluator)) {
        const lb_pass pass = {step_time(evaluator->step + 1), step_time(evaluator->step), INT32_MAX, .is_step = true,
                              .is_unseen = true};
        if (simulates_at(evaluator, pass.time)) {
            lb_run_layers(evaluator, &pass, lb_placement_before(evaluator, NULL, pass.time));
        }
    }
}

static lb_composed evaluate(lb_evaluator *evaluator, const lb_live_block *stop, double time) {
    time = time > 0 ? lb_min(time, evaluator->duration) : 0;
    int32_t step = step_at(time);
    bool is_on_step = step_time(step) - time <= LB_SAME_TIME;
    lb_pass pass = {is_on_step ? step_time(step) : time, step_time(step - 1), stop ? stop->rank : INT32_MAX,
                    .is_step = false};
    if (simulates_at(evaluator, pass.time)) {
        go_to_step(evaluator, step - 1);
        pass.is_step = is_on_step && !stop;
    }
    lb_placement placement = lb_placement_before(evaluator, NULL, pass.time);
    lb_run_layers(evaluator, &pass, placement);
    if (pass.is_step) {
        count_step(evaluator);
    }
    if (stop && stop->type->steer) {
        placement = lb_placement_before(evaluator, stop->block, pass.time);
    }
    return (lb_composed){evaluator->pose, placement, evaluator->lines, evaluator->line_count};
}

lb_composed lb_evaluate(lb_evaluator *evaluator, double time) {
    return evaluate(evaluator, NULL, time);
}

lb_composed lb_evaluate_below(lb_evaluator *evaluator, const lb_comp_block *block, double time) {
    return evaluate(evaluator, lb_find_live_block(evaluator, block), time);
}
