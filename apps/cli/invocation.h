// One run of a command: what it was given, and where its results, notes and error go.
#ifndef LB_CLI_INVOCATION_H
#define LB_CLI_INVOCATION_H

#include "author/context.h"
#include "core/buffer.h"

typedef enum lb_exit_status {
    LB_EXIT_DONE = 0,
    /// Also for findings, such as a difference past its tolerance.
    LB_EXIT_FAILED = 1,
    LB_EXIT_USAGE = 2
} lb_exit_status;

typedef struct lb_invocation {
    /// Lives as long as the command. Whatever the command opens is closed with it.
    lb_arena *arena;
    /// Its listener prints notes and progress on standard error.
    lb_context context;
    /// The same as the context's.
    lb_error *error;
    /// The arguments that are not flags.
    const char **operands;
    int32_t operand_count;
    /// The rows of the flags that were typed.
    const struct lb_field **given;
    size_t given_count;
    /// Goes to standard output when the command ends, even if it fails.
    lb_buffer out;
    bool is_wrong_usage;
    /// Whether a command that ran to its end exits with LB_EXIT_FAILED all the same.
    bool has_findings;
    /// Set by lb_begin_output(): how documents are saved, and the receipt if one was asked for.
    const lb_save_def *saving;
    struct lb_receipt *receipt;
} lb_invocation;

/// Like lb_fail(), for a mistake that shows in the command line alone.
#define lb_fail_usage(call, ...) ((call)->is_wrong_usage = true, lb_fail((call)->error, LB_ERROR_ARGUMENT, __VA_ARGS__))

#endif
