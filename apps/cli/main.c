// The limber command: finds the command, reads its flags, runs it and reports how it ended.
#include "console.h"
#include "flags.h"
#include "help.h"
#include "interrupt.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_help_flag(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static bool asks_for_help(char *const *arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (is_help_flag(*arguments)) {
            return true;
        }
    }
    return false;
}

static void write_help(const lb_command *command, char *const *arguments, lb_buffer *out) {
    if (command->write_help) {
        command->write_help(arguments, out);
    } else {
        lb_write_command_help(command, out);
    }
}

static bool run_command(const lb_command *command, char *const *arguments, lb_invocation *call) {
    if (asks_for_help(arguments)) {
        write_help(command, arguments, &call->out);
        return true;
    }
    lb_common_options common = {0};
    const void *options = lb_read_command_line(command, arguments, &common, call);
    if (!options) {
        return false;
    }
    lb_console console = lb_console_make(common.quiet);
    call->context.listener = lb_console_listener(&console);
    bool succeeded = command->run(options, call);
    call->context.listener = (lb_listener){0};
    lb_console_clear(&console);
    return succeeded;
}

/// `arguments` has at least one. Sets `command` once it is known.
static bool run(char *const *arguments, const lb_command **command, lb_invocation *call) {
    if (strcmp(arguments[0], "--version") == 0) {
        lb_buffer_printf(&call->out, "limber %s\n", lb_version());
        return true;
    }
    bool is_help = is_help_flag(arguments[0]) || strcmp(arguments[0], "help") == 0;
    if (is_help && (!arguments[1] || is_help_flag(arguments[1]) || strcmp(arguments[1], "help") == 0)) {
        lb_write_overview(&call->out);
        return true;
    }
    if (!is_help && arguments[0][0] == '-') {
        return lb_fail_usage(call, "the command comes first, before %s", arguments[0]);
    }
    *command = lb_find_command(arguments[is_help ? 1 : 0], call);
    if (*command && is_help) {
        write_help(*command, arguments + 2, &call->out);
        return true;
    }
    return *command && run_command(*command, arguments + 1, call);
}

static bool print_results(const lb_buffer *out, lb_error *error) {
    if (!lb_buffer_check(out, error)) {
        return false;
    }
    fwrite(lb_buffer_string(out), 1, out->size, stdout);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return lb_fail(error, LB_ERROR_SYSTEM, "cannot write to standard output: %s", strerror(errno));
    }
    return true;
}

static lb_exit_status report_failure(const lb_command *command, const lb_invocation *call) {
    fprintf(stderr, "error: %s\n", call->error->message);
    if (!call->is_wrong_usage) {
        return LB_EXIT_FAILED;
    }
    fprintf(stderr, "See \"limber %s%s--help\".\n", command ? command->name : "", command ? " " : "");
    return LB_EXIT_USAGE;
}

static lb_exit_status run_and_report(char *const *arguments, lb_invocation *call) {
    if (!arguments[0]) {
        lb_write_overview(&call->out);
        fputs(lb_buffer_string(&call->out), stderr);
        return LB_EXIT_USAGE;
    }
    const lb_command *command = NULL;
    call->arena = lb_arena_create(NULL, call->error);
    bool succeeded = call->arena && run(arguments, &command, call);
    bool printed = print_results(&call->out, succeeded ? call->error : NULL);
    if (!succeeded || !printed) {
        return report_failure(command, call);
    }
    return call->has_findings ? LB_EXIT_FAILED : LB_EXIT_DONE;
}

int main(int count, char **arguments) {
    lb_error error = {0};
    lb_invocation call = {.context = {.error = &error}, .error = &error, .out = lb_buffer_make(NULL)};
    lb_exit_status status = run_and_report(count > 0 ? arguments + 1 : arguments, &call);
    lb_arena_release(call.arena);
    lb_buffer_free(&call.out);
    lb_deliver_interrupt();
    return (int)status;
}
