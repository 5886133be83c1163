// A player's update: telling the host how the runs differ from what it has.
#include "runtime/effects/player.h"

#include "core/scalar.h"
#include "runtime/playback/placement.h"

/// Seconds. A method this near before where a play came into its effect is still called.
#define JOIN_SLACK 1e-6

/// One run that there is something to tell of.
typedef struct telling {
    lb_effect_player *player;
    lb_effect_run *run;
    const lb_linked_effect *effect;
    const lb_effect_scene *scene;
} telling;

static const lb_linked_effect *with_overrides(lb_effect_player *player, const lb_effect_run *run) {
    lb_linked_effect *copy = &player->overridden[player->overridden_count];
    const lb_linked_effect *effect =
        lb_apply_overrides(player->registry, &run->manifest->effects[run->index], copy, &player->room);
    for (int32_t i = 0; i < player->set_count; i++) {
        effect = lb_apply_overrides(player->sets[i], effect, copy, &player->room);
    }
    for (const lb_play_overrides *play = player->plays; play < player->plays + player->play_count; play++) {
        if (play->serial == run->serial && play->layer == run->layer) {
            effect = lb_apply_overrides(play->set, effect, copy, &player->room);
        }
    }
    if (run->source.leaf.mirrored && (effect->def.pan != 0 || effect->def.turns_with_character)) {
        *copy = *effect;
        copy->def.pan = 0 - copy->def.pan;
        copy->def.direction.x = copy->def.turns_with_character ? 0 - copy->def.direction.x : copy->def.direction.x;
        effect = copy;
    }
    player->overridden_count += effect == copy;
    return effect;
}

// Until slots are given out, a command has the index of its run in place of one.
static lb_effect_command *tell(const telling *work, lb_effect_step step, double age, double offset) {
    lb_effect_player *player = work->player;
    const lb_effect_run *run = work->run;
    lb_effect_command command = {.effect = lb_effect_moment(work->effect, &run->origin, age, work->scene),
                                 .step = step,
                                 .offset = (float)lb_min(offset, player->elapsed),
                                 .slot = (int32_t)(run - player->runs),
                                 .manifest = run->manifest,
                                 .action = run->action,
                                 .layer = run->layer,
                                 .play_weight = run->play_weight};
    command.effect.id = run->id;
    command.effect.index = run->index;
    command.effect.is_over = step == LB_EFFECT_STOP;
    int32_t at = player->command_count++;
    for (; at > 0 && player->commands[at - 1].offset > command.offset; at--) {
        player->commands[at] = player->commands[at - 1];
    }
    player->commands[at] = command;
    return &player->commands[at];
}

static double age_of_change(const lb_effect_def *def, const lb_effect_change *change) {
    double age = change->in_seconds ? change->at : (double)change->at * def->duration;
    return lb_is_endless(def) ? age : lb_min(age, def->duration);
}

// What a play came in too late for is caught up with, if it is a property.
static void tell_changes(const telling *work, double since) {
    lb_effect_player *player = work->player;
    lb_effect_run *run = work->run;
    const lb_effect_def *def = &work->effect->def;
    double joined = lb_way_into(run, run->first_age), from = lb_max(run->reported, joined);
    double to = lb_way_into(run, run->age);
    for (int32_t i = 0; i < def->change_count && run->reached > run->reported; i++) {
        double age = age_of_change(def, &def->changes[i]), way = lb_way_into(run, age);
        if (way <= run->reported || way > run->reached || (def->changes[i].calls && way < joined - JOIN_SLACK)) {
            continue;
        }
        if (player->change_count == player->def.change_capacity) {
            player->has_lost = true;
            break;
        }
        player->change_count++;
        double share = to > from ? lb_clamp((way - from) / (to - from), 0, 1) : 0;
        double offset = lb_min(since + (run->last_offset - since) * share, run->last_offset);
        tell(work, LB_EFFECT_CHANGE, age, offset)->change = &def->changes[i];
    }
    run->reported = lb_max(run->reported, run->reached);
}

static void tell_stop(const telling *work) {
    lb_effect_run *run = work->run;
    const lb_effect_def *def = &work->effect->def;
    bool is_left = !def->stop_at_end || (def->duration == 0 && !lb_is_endless(def));
    lb_effect_ending ending = run->state == LB_RUN_UNDONE ? LB_EFFECT_CANCELLED
                              : !run->has_finished        ? LB_EFFECT_INTERRUPTED
                              : is_left                   ? LB_EFFECT_RELEASED
                                                          : LB_EFFECT_FINISHED;
    tell(work, LB_EFFECT_STOP, run->age, run->last_offset)->ending = ending;
    run->told = ending == LB_EFFECT_RELEASED ? LB_TOLD_RELEASE : LB_TOLD_STOP;
}

static void tell_start(const telling *work) {
    lb_effect_run *run = work->run;
    run->origin = lb_begin_effect(run->manifest, work->effect, run->id + (uint32_t)work->player->def.seed,
                                  run->source.leaf.mirrored, work->scene);
    tell(work, LB_EFFECT_START, run->first_age, run->first_offset);
}

// What was released is the host's, even if a rollback brings it back to life.
static bool has_news(const lb_effect_run *run) {
    switch (run->state) {
    case LB_RUN_ALIVE:
        return run->told != LB_TOLD_RELEASE;
    case LB_RUN_ENDED:
        return run->told < LB_TOLD_STOP;
    default:
        return run->told == LB_TOLD_START || run->told == LB_TOLD_RELEASE;
    }
}

static void tell_run(lb_effect_player *player, lb_effect_run *run, const lb_effect_scene *scene) {
    const telling work = {player, run, with_overrides(player, run), scene};
    double since = run->told == LB_TOLD_NOTHING ? run->first_offset : 0;
    if (run->state != LB_RUN_UNDONE) {
        run->asset = run->told == LB_TOLD_START ? run->asset : work.effect->asset;
        if (run->told == LB_TOLD_NOTHING) {
            tell_start(&work);
        } else if (run->told == LB_TOLD_STOP) {
            since = run->last_offset;
            tell(&work, LB_EFFECT_RESUME, run->age, since);
        }
        run->told = LB_TOLD_START;
        tell_changes(&work, since);
    }
    if (run->state == LB_RUN_ALIVE) {
        tell(&work, LB_EFFECT_UPDATE, run->age, player->elapsed);
    } else {
        tell_stop(&work);
    }
}

// One that has an object to use again; or else an empty one; or else any.
static int32_t take_slot(lb_effect_player *player, const lb_effect_def *def, lb_id asset, bool *is_reused) {
    int32_t best = 0, best_rank = -1;
    for (int32_t i = 0; i < player->def.capacity && best_rank < 2; i++) {
        const lb_effect_slot *slot = &player->slots[i];
        bool fits = def->pooled && slot->kind == def->kind && slot->asset == asset;
        int32_t rank = slot->is_busy ? -1 : !slot->has_object ? 1 : fits ? 2 : 0;
        best = rank > best_rank ? i : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    *is_reused = best_rank == 2;
    player->slots[best] = (lb_effect_slot){asset, def->kind, .is_busy = true};
    return best;
}

static void give_slot(lb_effect_player *player, lb_effect_command *command) {
    lb_effect_run *run = &player->runs[command->slot];
    const lb_effect_def *def = command->effect.def;
    if (command->step == LB_EFFECT_START || command->step == LB_EFFECT_RESUME) {
        run->slot = take_slot(player, def, run->asset, &command->pools);
    }
    command->slot = run->slot;
    if (command->step == LB_EFFECT_STOP && run->slot != LB_NONE) {
        bool lingers =
            command->ending == LB_EFFECT_RELEASED || (command->ending == LB_EFFECT_INTERRUPTED && def->fade_out > 0);
        command->pools = def->pooled && def->kind != LB_EFFECT_SCRIPT && !lingers;
        player->slots[run->slot].is_busy = false;
        player->slots[run->slot].has_object = command->pools;
        run->slot = LB_NONE;
    }
}

static void forget_old_runs(lb_effect_player *player) {
    uint32_t horizon = player->animator->state->tick - (uint32_t)player->def.rollback_ticks;
    int32_t kept = 0;
    for (int32_t i = 0; i < player->run_count; i++) {
        lb_effect_run *run = &player->runs[i];
        run->first_offset = run->last_offset = 0;
        if (run->state == LB_RUN_UNDONE || run->is_stale ||
            (run->state == LB_RUN_ENDED && !lb_is_tick_since(run->last_tick, horizon))) {
            continue;
        }
        if (kept++ != i) {
            player->runs[kept - 1] = *run;
        }
    }
    player->run_count = kept;
}

static void publish(const lb_effect_player *player) {
    for (int32_t i = 0; i < player->command_count; i++) {
        const lb_effect_def *def = player->commands[i].effect.def;
        if (def->kind == LB_EFFECT_SCRIPT) {
            // A command's definition is the first member of a linked effect.
            lb_publish_effect(player->def.bus, ((const lb_linked_effect *)def)->asset, player->def.owner,
                              &player->commands[i]);
        }
    }
}

lb_result lb_effect_player_update(lb_effect_player *player, const lb_matrix *model, const lb_placement *placement) {
    lb_effect_scene scene = {player->animator->state->placement, model};
    player->command_count = player->change_count = player->overridden_count = 0;
    if (placement && !lb_placement_accept(&scene.placement, placement)) {
        return LB_ERROR_ARGUMENT;
    }
    player->room.values.used = player->room.changes.used = 0;
    player->room.overflowed = false;
    lb_end_orphaned_runs(player);
    for (lb_effect_run *run = player->runs; run < player->runs + player->run_count; run++) {
        if (has_news(run)) {
            tell_run(player, run, &scene);
        }
    }
    for (int32_t i = 0; i < player->command_count; i++) {
        give_slot(player, &player->commands[i]);
    }
    forget_old_runs(player);
    bool has_lost = player->has_lost || player->room.overflowed;
    player->has_lost = false;
    player->elapsed = 0;
    if (player->def.bus) {
        publish(player);
    }
    return has_lost ? LB_ERROR_LIMIT : LB_OK;
}

const lb_effect_command *lb_effect_player_commands(const lb_effect_player *player, int32_t *count) {
    *count = player->command_count;
    return player->commands;
}
