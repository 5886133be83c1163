// The runs of effects, as the simulation has them.
#include "runtime/effects/player.h"

#include "core/hash.h"
#include "runtime/playback/blend_space.h"
#include "runtime/playback/crossing.h"

/// One play's move through the manifest of one of its clips.
typedef struct sweep {
    lb_effect_player *player;
    const lb_passage *passage;
    const lb_playable *playable;
    lb_effect_source source;
    lb_clip_move move;
    /// Whether the cycle in hand has begun or ended any.
    bool is_eventful;
} sweep;

static const lb_effect_def *def_of(const lb_effect_run *run) {
    return &run->manifest->effects[run->index].def;
}

static double age_at(const lb_effect_run *run, double position) {
    const lb_effect_def *def = def_of(run);
    if (lb_is_endless(def)) {
        return fabs(position - run->entry) * run->clip_duration;
    }
    double share = run->is_returning ? run->cycle + 1 - position : position - run->cycle;
    return lb_clamp(share * run->clip_duration - def->start, 0, def->duration);
}

static void move_run(const sweep *work, lb_effect_run *run, double position) {
    const lb_passage *passage = work->passage;
    const lb_animator *animator = work->player->animator;
    double share = lb_clamp((position - work->move.from) / (work->move.to - work->move.from), 0, 1);
    run->age = age_at(run, position);
    run->reached = lb_max(run->reached, lb_way_into(run, run->age));
    run->last_offset = work->player->elapsed + animator->clock + share * passage->seconds;
    run->play_weight = (float)(passage->weights[0] + (passage->weights[1] - passage->weights[0]) * share);
    run->last_tick = animator->state->tick + 1;
    run->is_met = true;
}

static bool is_of_play(const lb_effect_run *run, const lb_passage *passage) {
    return run->serial == passage->before->serial && run->layer == passage->layer && !run->is_stale;
}

// One that is alive is the same run whichever way the play has turned since, and an endless one in any cycle.
static lb_effect_run *find_run(const sweep *work, lb_run_state state, int32_t index, double cycle) {
    const lb_effect_player *player = work->player;
    for (lb_effect_run *run = player->runs; run < player->runs + player->run_count; run++) {
        if (run->state == state && run->index == index && is_of_play(run, work->passage) &&
            run->source.key == work->source.key && (run->cycle == cycle || lb_is_endless(def_of(run))) &&
            (state == LB_RUN_ALIVE || run->turns == work->passage->after->turns)) {
            return run;
        }
    }
    return NULL;
}

// The oldest history gives way.
static lb_effect_run *add_run(lb_effect_player *player) {
    if (player->run_count == player->def.capacity) {
        int32_t oldest = 0;
        while (oldest < player->run_count && !lb_is_history(&player->runs[oldest])) {
            oldest++;
        }
        if (oldest == player->run_count) {
            player->has_lost = true;
            return NULL;
        }
        memmove(&player->runs[oldest], &player->runs[oldest + 1],
                (size_t)(--player->run_count - oldest) * sizeof(lb_effect_run));
    }
    return &player->runs[player->run_count++];
}

static bool is_of_state(const sweep *work) {
    return work->passage->before->source != work->playable->id &&
           work->playable != &work->player->animator->layers[work->passage->layer].idle;
}

static lb_effect_run new_run(const sweep *work, int32_t index, double cycle, bool is_late) {
    const lb_passage *passage = work->passage;
    // An idle action or a state may come into one effect twice in a cycle, as it is covered and uncovered.
    uint32_t tick = is_late && !work->move.is_fresh ? work->player->animator->state->tick + 1 : 0;
    const uint32_t identity[] = {passage->before->serial,
                                 passage->after->turns,
                                 work->playable->id,
                                 work->source.leaf.node->manifest->effects[index].id,
                                 (uint32_t)index ^ work->source.key,
                                 (uint32_t)(int64_t)fmod(cycle, 0x1p32),
                                 tick};
    return (lb_effect_run){.serial = passage->before->serial,
                           .turns = passage->after->turns,
                           .layer = passage->layer,
                           .index = index,
                           .action = work->playable->id,
                           .source = work->source,
                           .slot = LB_NONE,
                           .manifest = work->source.leaf.node->manifest,
                           .id = lb_hash(identity, sizeof identity, 0),
                           .clip_duration = work->source.leaf.node->clip->duration,
                           .reported = -1,
                           .is_of_state = is_of_state(work)};
}

// A run that a rollback undid is taken up again, with what the host knows of it.
static lb_effect_run *begin_run(sweep *work, int32_t index, double cycle, const lb_placed_span *at) {
    bool is_late = lb_is_before(&work->move, at->entry, work->move.from);
    lb_effect_run *run = find_run(work, LB_RUN_UNDONE, index, cycle);
    if (!run) {
        run = add_run(work->player);
        if (!run) {
            return NULL;
        }
        *run = new_run(work, index, cycle, is_late);
    }
    const lb_effect_def *def = def_of(run);
    run->state = LB_RUN_ALIVE;
    run->cycle = cycle;
    run->entry = at->entry;
    run->is_returning = lb_is_returning(&work->move, cycle);
    run->is_reversed = def->duration > 0 && (work->move.direction < 0) != run->is_returning;
    run->reached = 0;
    move_run(work, run, is_late ? work->move.from : at->entry);
    run->first_age = is_late || run->is_reversed ? run->age : 0;
    run->first_offset = run->last_offset;
    run->first_tick = work->player->animator->state->tick;
    work->is_eventful = true;
    return run;
}

// Forwards, what lasts on from a cycle that was never played is left out. So is what a clip of a blend is already
// inside when it becomes the heaviest: the clip that was the heaviest has given that footstep, and plays it out.
static bool is_entered(const sweep *work, bool is_endless, double cycle, const lb_placed_span *at) {
    const lb_clip_move *move = &work->move;
    if (at->entry == at->exit) {
        // A state that starts in step with another takes up a move that has reached this very place already.
        lb_clip_move onward = *move;
        onward.is_fresh &= !(work->passage->before->flags & LB_PLAY_TAKES_OVER);
        return lb_passes_instant(&onward, at);
    }
    bool is_behind =
        at->opens_cycle ? lb_is_before(move, at->entry, move->from) : !lb_is_before(move, move->from, at->entry);
    if (is_behind && work->source.key != 0 && !is_endless && !move->is_fresh) {
        return false;
    }
    return lb_overlaps_span(move, at) && (move->direction < 0 || lb_is_before(move, move->from, cycle + 1));
}

static void finish_run(sweep *work, lb_effect_run *run, double exit) {
    move_run(work, run, exit);
    if (run->is_reversed == ((work->move.direction < 0) != run->is_returning) || def_of(run)->duration == 0) {
        run->reached = INFINITY;
    }
    run->state = LB_RUN_ENDED;
    run->has_finished = true;
    run->last_tick--;
    work->is_eventful = true;
}

// The time of the marker that a start is the rounding of, if there is one.
static double exact_start(const lb_clip *clip, float start) {
    for (int32_t i = 0; i < lb_clip_marker_count(clip); i++) {
        double time = lb_clip_marker(clip, i)->time;
        if ((float)time == start) {
            return time;
        }
    }
    return start;
}

static void pass_effect(sweep *work, int32_t index, double cycle) {
    const lb_clip_move *move = &work->move;
    const lb_effect_def *def = &work->source.leaf.node->manifest->effects[index].def;
    bool is_endless = lb_is_endless(def);
    double duration = is_endless ? lb_max(work->source.leaf.node->clip->duration - def->start, 0) : def->duration;
    const lb_clip *clip = work->source.leaf.node->clip;
    bool is_striding = move->loop == LB_LOOP_REPEAT && is_of_state(work) && lb_clip_stride(clip)->count > 0;
    lb_placed_span at;
    if (!lb_place_span(move, is_striding ? exact_start(clip, def->start) : def->start, duration, cycle,
                       lb_is_returning(move, cycle), &at) ||
        lb_is_before(move, at.exit, move->from) || lb_is_before(move, move->to, at.entry)) {
        return;
    }
    // A marker may open one clip's cycle and lie inside another's. So that a change of clip just there neither loses a
    // footstep nor doubles it, all the effects of such clips start on being left, as one that opens a cycle does.
    at.opens_cycle |= is_striding && !at.closes_cycle;
    lb_effect_run *run = find_run(work, LB_RUN_ALIVE, index, cycle);
    run = !run && is_entered(work, is_endless, cycle, &at) ? begin_run(work, index, cycle, &at) : run;
    if (run && !is_endless && !lb_is_before(move, move->to, at.exit)) {
        finish_run(work, run, at.exit);
    } else if (run) {
        run->is_met = true;
    }
}

static void sweep_cycle(sweep *work, double cycle) {
    const lb_clip_move *move = &work->move;
    bool is_turned = lb_is_returning(move, cycle);
    double from = is_turned ? cycle + 1 - move->from : move->from - cycle;
    double to = is_turned ? cycle + 1 - move->to : move->to - cycle, seconds = work->source.leaf.node->clip->duration;
    int32_t range[2];
    lb_effects_between(work->source.leaf.node->manifest, (lb_min(from, to) - 2 * LB_END_SLACK) * seconds,
                       seconds > 0 ? (lb_max(from, to) + 2 * LB_END_SLACK) * seconds : INFINITY, range);
    for (int32_t i = range[0]; i < range[1]; i++) {
        pass_effect(work, from < to ? i : range[0] + range[1] - 1 - i, cycle);
    }
}

static void sweep_cycles(sweep *work) {
    double cycles[2];
    lb_cycles_of_move(&work->move, cycles);
    // Several cycles in a row begin nothing only if there is no room, or if none ever will.
    const int32_t most_quiet = 4;
    for (int32_t i = 0, quiet = 0; i <= cycles[1] - cycles[0] && quiet < most_quiet; i++) {
        work->is_eventful = false;
        sweep_cycle(work, work->move.direction > 0 ? cycles[0] + i : cycles[1] - i);
        quiet = work->is_eventful ? 0 : quiet + 1;
    }
}

// An action is heard whatever its weight; an idle action or a state, only while some of it shows.
static bool is_heard(const lb_effect_player *player, const lb_passage *passage) {
    return !player->is_muted && (passage->before->source == passage->pace->playable->id || passage->weights[0] != 0 ||
                                 passage->weights[1] != 0);
}

// In the clip's own cycles. One that runs on its own time sets `loop`.
static double position_of(const lb_effect_source *source, const lb_play *play, lb_loop *loop) {
    return !source->is_on_phase ? lb_overlay_position(source->leaf.node, play->seconds, loop)
           : source->by_markers ? lb_striding_position(&source->leaf, play->phase)
                                : play->phase;
}

static sweep sweep_of(lb_effect_player *player, const lb_passage *passage, const lb_effect_source *source) {
    const lb_playable *playable = passage->pace->playable;
    lb_loop loop = playable->loop;
    double from = position_of(source, passage->before, &loop), to = position_of(source, passage->after, &loop);
    return (sweep){
        player, passage, playable, *source, lb_move_through(source->leaf.node->clip, loop, from, to, passage->before),
        false};
}

// The clip that a node plays under any overlays, if no parameter chooses it or its side. Otherwise NULL.
static const lb_pose_node *fixed_clip(const lb_pose_node *node) {
    while (node->kind == LB_NODE_ADDITIVE || node->kind == LB_NODE_MASK ||
           (node->kind == LB_NODE_MIRROR && node->parameters[0] == LB_NONE)) {
        node = node->inputs[0];
    }
    return node->kind == LB_NODE_CLIP ? node : NULL;
}

void lb_pass_effects(lb_effect_player *player, const lb_passage *passage, const lb_leaf *leaf, uint32_t branch,
                     bool is_on_phase) {
    const lb_playable *playable = passage->pace->playable;
    lb_effect_source source = {*leaf, 0, is_on_phase, playable->by_markers};
    if (branch != 0 || leaf->node != fixed_clip(playable->node)) {
        const uint32_t identity[] = {branch, leaf->node->clip_id, leaf->mirrored};
        source.key = (uint32_t)lb_hash(identity, sizeof identity, leaf->node->manifest->signature) | 1;
    }
    sweep work = sweep_of(player, passage, &source);
    if (is_heard(player, passage) && work.move.from != work.move.to) {
        sweep_cycles(&work);
    }
    for (lb_effect_run *run = player->runs; run < player->runs + player->run_count; run++) {
        run->is_leading |= run->state == LB_RUN_ALIVE && is_of_play(run, passage) && run->source.key == source.key;
    }
}

// Once its clip is no longer the heaviest, a run goes on to its end, if it has one.
static void carry_run(lb_effect_player *player, const lb_passage *passage, lb_effect_run *run) {
    sweep work = sweep_of(player, passage, &run->source);
    bool is_endless = lb_is_endless(def_of(run)), has_moved = work.move.from != work.move.to;
    bool is_kept = is_heard(player, passage) && (run->is_leading || !is_endless);
    if (is_kept && has_moved && !run->is_leading) {
        pass_effect(&work, run->index, run->cycle);
    }
    if (run->state != LB_RUN_ALIVE) {
        return;
    }
    if (is_kept && !has_moved) {
        run->last_tick = player->animator->state->tick + 1;
    } else if (is_kept && (run->is_met || is_endless)) {
        const lb_play *after = passage->after;
        lb_loop loop = work.playable->loop;
        bool may_complete = !lb_loop_wraps(loop) || after->flags & (LB_PLAY_IS_HANDED_OVER | LB_PLAY_IS_ENDING);
        move_run(&work, run, work.move.to);
        run->has_finished = may_complete && loop != LB_LOOP_HOLD && after->phase == lb_floor(after->phase);
    } else {
        run->state = LB_RUN_ENDED;
        run->has_finished = false;
        run->last_tick = player->animator->state->tick;
    }
}

void lb_end_effects_passage(lb_effect_player *player, const lb_passage *passage) {
    for (lb_effect_run *run = player->runs; run < player->runs + player->run_count; run++) {
        if (run->state == LB_RUN_ALIVE && is_of_play(run, passage)) {
            carry_run(player, passage, run);
            run->is_met = run->is_leading = false;
        }
    }
}

const lb_play *lb_find_live_play(const lb_animator *animator, int32_t layer, uint32_t serial) {
    const lb_stack *stacks = lb_state_layers(animator->state)[layer].stacks;
    for (const lb_stack *stack = stacks; stack < stacks + LB_STACK_KIND_COUNT; stack++) {
        for (const lb_play *play = stack->plays; play < stack->plays + stack->count; play++) {
            if (play->serial == serial && play->flags & LB_PLAY_IS_LIVE) {
                return play;
            }
        }
    }
    return NULL;
}

void lb_end_orphaned_runs(lb_effect_player *player) {
    for (lb_effect_run *run = player->runs; run < player->runs + player->run_count; run++) {
        if (run->state == LB_RUN_ALIVE &&
            (player->is_muted || !lb_find_live_play(player->animator, run->layer, run->serial))) {
            run->state = LB_RUN_ENDED;
        }
    }
}

void lb_end_effects_tick(lb_effect_player *player, double seconds) {
    lb_end_orphaned_runs(player);
    player->elapsed += seconds;
}

static void rewind_run(const lb_animator *animator, lb_effect_run *run) {
    uint32_t tick = animator->state->tick;
    const lb_play *play = lb_find_live_play(animator, run->layer, run->serial);
    run->first_offset = run->last_offset = 0;
    run->is_met = run->is_leading = false;
    if (lb_is_tick_since(run->first_tick, tick)) {
        run->state = LB_RUN_UNDONE;
    } else if (run->state == LB_RUN_ALIVE || (run->state == LB_RUN_ENDED && lb_is_tick_since(run->last_tick, tick))) {
        run->state = play && !run->is_stale ? LB_RUN_ALIVE : LB_RUN_ENDED;
        run->last_tick = tick;
        run->has_finished = run->has_finished && !play;
        run->age = play ? age_at(run, position_of(&run->source, play, &(lb_loop){0})) : run->age;
        run->reached = play ? lb_way_into(run, run->age) : run->reached;
    }
}

void lb_rewind_effects(lb_effect_player *player) {
    player->elapsed = 0;
    for (int32_t i = 0; i < player->run_count; i++) {
        rewind_run(player->animator, &player->runs[i]);
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < player->play_count; i++) {
        player->plays[kept] = player->plays[i];
        kept += lb_is_tick_since(player->animator->state->tick, player->plays[i].tick);
    }
    player->play_count = kept;
}

// A clip under a node, which may be NULL, with which a run can go on.
static const lb_pose_node *find_source(const lb_pose_node *node, const lb_effect_run *run) {
    if (!node || node->kind == LB_NODE_CLIP) {
        const lb_manifest *manifest = node ? node->manifest : NULL;
        bool is_same = manifest && manifest->signature == run->manifest->signature &&
                       manifest->count == run->manifest->count && node->clip->duration == run->clip_duration &&
                       (run->source.key == 0 || node->clip_id == run->source.leaf.node->clip_id);
        return is_same ? node : NULL;
    }
    const lb_pose_node *found = NULL;
    for (int32_t i = 0; !found && node->space && i < node->space->sample_count; i++) {
        found = find_source(node->space->samples[i].node, run);
    }
    for (int32_t i = 0; !found && i < lb_node_input_count(node->kind); i++) {
        found = find_source(node->inputs[i], run);
    }
    return found;
}

static const lb_pose_node *find_source_in(const lb_playable *playable, const lb_effect_run *run) {
    if (playable->id != run->action || !playable->node || playable->by_markers != run->source.by_markers) {
        return NULL;
    }
    return find_source(run->source.key == 0 ? fixed_clip(playable->node) : playable->node, run);
}

static const lb_pose_node *find_new_source(const lb_animator *animator, const lb_effect_run *run) {
    if (run->is_of_state) {
        const lb_layer *layer = lb_has_layer(animator, run->layer) ? &animator->layers[run->layer] : NULL;
        const lb_pose_node *found = NULL;
        for (int32_t i = layer ? layer->setup.machine + 1 : 0; layer && !found && i < layer->setup.state_end; i++) {
            found = find_source_in(&layer->graph->states[i].playable, run);
        }
        return found;
    }
    const lb_action *action = lb_library_action(animator->library, run->action);
    return action ? find_source_in(&action->playable, run) : NULL;
}

void lb_rebind_effects(lb_effect_player *player) {
    player->registry = lb_library_registry(player->animator->library, player->def.registry);
    for (lb_effect_run *run = player->runs; run < player->runs + player->run_count; run++) {
        const lb_pose_node *node = run->is_stale ? NULL : find_new_source(player->animator, run);
        if (node) {
            run->source.leaf.node = node;
            run->manifest = node->manifest;
        } else {
            run->is_stale = true;
            run->has_finished = run->has_finished && run->state != LB_RUN_ALIVE;
            run->state = run->state == LB_RUN_ALIVE ? LB_RUN_ENDED : run->state;
        }
    }
}
