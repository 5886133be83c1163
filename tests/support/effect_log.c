#include "support/effect_log.h"

#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void open_effect_log(effect_log *log, const lb_library *library, lb_animator *animator,
                     const lb_effect_player_def *def) {
    *log = (effect_log){.animator = animator, .player = lb_animator_effects(animator)};
    lb_error error;
    require_success((log->player || lb_animator_add_effects(animator, def, &log->player, &error) == LB_OK) &&
                        lb_create_pose(lb_library_skeleton(library), NULL, &log->pose, &error) == LB_OK,
                    &error);
}

void close_effect_log(effect_log *log) {
    lb_destroy_pose(log->pose);
}

static void write_down(effect_log *log, const lb_effect_command *command) {
    static const char *const marks[] = {"+", "", "", "-", "~"};
    static const char *const endings[] = {" finished", " released", " interrupted", " cancelled"};
    size_t length = strlen(log->text);
    (void)snprintf(log->text + length, sizeof log->text - length, "%.3f %s%s%s%s, ", log->clock + command->offset,
                   marks[command->step], command->effect.def->name, command->change ? "." : "",
                   command->change                   ? command->change->value.name
                   : command->step == LB_EFFECT_STOP ? endings[command->ending]
                                                     : "");
}

static void follow_slot(effect_log *log, const lb_effect_command *command) {
    if (command->slot == LB_NONE) {
        require(command->step == LB_EFFECT_STOP && command->ending == LB_EFFECT_CANCELLED);
        return;
    }
    require(command->slot >= 0 && command->slot < MOST_LOGGED_SLOTS);
    bool begins = command->step == LB_EFFECT_START || command->step == LB_EFFECT_RESUME;
    assert_int_equal(log->slots[command->slot], begins ? 0 : command->effect.id);
    log->slots[command->slot] = command->step == LB_EFFECT_STOP ? 0 : command->effect.id;
}

lb_result hear_effects(effect_log *log, double seconds) {
    require(lb_animator_pose(log->animator, log->pose) == LB_OK);
    lb_result result = lb_effect_player_update(log->player, lb_pose_to_model(log->pose), NULL);
    log->commands = lb_effect_player_commands(log->player, &log->count);
    int32_t unmoved = 0;
    for (int32_t i = 0; i < log->count; i++) {
        const lb_effect_command *command = &log->commands[i];
        assert_true(command->offset >= (i > 0 ? command[-1].offset : 0));
        follow_slot(log, command);
        if (command->step == LB_EFFECT_UPDATE) {
            unmoved--;
        } else {
            write_down(log, command);
        }
    }
    for (int32_t i = 0; i < MOST_LOGGED_SLOTS; i++) {
        unmoved += log->slots[i] != 0;
    }
    assert_int_equal(unmoved, 0);
    log->clock += seconds;
    return result;
}

void play_effects(effect_log *log, double seconds, double rate) {
    for (long step = lround(seconds * rate); step > 0; step--) {
        require(lb_animator_advance(log->animator, 1 / rate) == LB_OK);
        require(hear_effects(log, 1 / rate) == LB_OK);
    }
}

const lb_effect_command *last_command(const effect_log *log, const char *name) {
    for (int32_t i = log->count - 1; i >= 0; i--) {
        if (strcmp(log->commands[i].effect.def->name, name) == 0) {
            return &log->commands[i];
        }
    }
    fail_at(__FILE__, __LINE__, "there is no command for \"%s\"", name);
}
