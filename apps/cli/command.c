#include "command.h"

#include "core/names.h"

#include <string.h>

extern const lb_command lb_studio_command;
extern const lb_command lb_info_command;
extern const lb_command lb_pose_command;
extern const lb_command lb_convert_command;
extern const lb_command lb_edit_command;
extern const lb_command lb_retarget_command;
extern const lb_command lb_bake_command;
extern const lb_command lb_check_command;
extern const lb_command lb_diff_command;
extern const lb_command lb_render_command;
extern const lb_command lb_rig_command;
extern const lb_command lb_pack_command;
extern const lb_command lb_batch_command;
extern const lb_command lb_metadata_command;
extern const lb_command lb_run_command;
extern const lb_command lb_bench_command;
extern const lb_command lb_demo_command;
extern const lb_command lb_schema_command;

// clang-format off
const lb_command *const lb_commands[] = {
    &lb_studio_command,
    &lb_info_command,
    &lb_pose_command,
    &lb_convert_command,
    &lb_edit_command,
    &lb_retarget_command,
    &lb_bake_command,
    &lb_check_command,
    &lb_diff_command,
    &lb_render_command,
    &lb_rig_command,
    &lb_pack_command,
    &lb_batch_command,
    &lb_metadata_command,
    &lb_run_command,
    &lb_bench_command,
    &lb_demo_command,
    &lb_schema_command,
    NULL,
};
// clang-format on

static const lb_field common_fields[] = {
    {LB_FIELD(lb_common_options, quiet, BOOL), .help = "Prints no notes, warnings or progress; only errors."},
};

static const lb_table common_table = LB_TABLE("common", lb_common_options, common_fields, "Flags of every command.");

const lb_flag_group lb_common_flags[] = {{"General", &common_table, 0}, {0}};

const lb_command *lb_find_command(const char *name, lb_invocation *call) {
    lb_suggestion suggestion = {.typed = name};
    for (const lb_command *const *command = lb_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
        lb_suggestion_offer(&suggestion, (*command)->name);
    }
    if (suggestion.best) {
        (void)lb_fail_usage(call, "there is no command \"%s\"; did you mean \"%s\"?", name, suggestion.best);
    } else {
        (void)lb_fail_usage(call, "there is no command \"%s\"", name);
    }
    return NULL;
}
