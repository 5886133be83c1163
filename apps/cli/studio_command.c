// limber studio: starts the desktop editor, a program of its own so that the other commands need no GTK.
#include "command.h"
#include "platform/process.h"

static bool run_studio(const void *flags, lb_invocation *call) {
    (void)flags;
    const char **arguments =
        lb_arena_allocate(call->arena, (size_t)call->operand_count + 3, sizeof *arguments, call->error);
    if (!arguments) {
        return false;
    }
    arguments[0] = "limber-studio";
    arguments[1] = "--";
    for (int32_t i = 0; i < call->operand_count; i++) {
        arguments[i + 2] = call->operands[i];
    }
    arguments[call->operand_count + 2] = NULL;
    return lb_process_become(call->arena, arguments, call->error);
}

const lb_command lb_studio_command = {
    .name = "studio",
    .synopsis = "[FILE]...",
    .summary = "Opens the desktop editor.",
    .details = "Each FILE opens in a tab, and a folder is listed in the Files panel. With none, the start page offers "
               "the demo and recent files. It needs a display, and OpenGL 3.3 to show the character.",
    .most_operands = INT32_MAX,
    .groups = (const lb_flag_group[]){{0}},
    .examples = (const lb_example[]){{"studio hero.glb#Walk", "Opens a model at one of its clips."},
                                     {"studio takes", "Browses a folder."},
                                     {0}},
    .run = run_studio,
};
