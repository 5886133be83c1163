// Other programs, started with no shell and fed through their standard input.
#ifndef LB_PLATFORM_PROCESS_H
#define LB_PLATFORM_PROCESS_H

#include "core/arena.h"
#include "core/buffer.h"

typedef struct lb_process lb_process;

/// Starts `arguments[0]`, looking along PATH. The list ends in NULL, and each item reaches the program as it is.
/// What the program prints is kept for error messages. If it still runs when `arena` dies, it is killed.
/// A program that is not installed gives LB_ERROR_UNSUPPORTED.
lb_process *lb_process_start(lb_arena *arena, const char *const *arguments, lb_error *error);

/// Waits until the program has room for the bytes. If it has stopped reading, the error says how it ended.
bool lb_process_write(lb_process *process, lb_bytes bytes, lb_error *error);

/// Ends the program's input and waits for it. Unless its status is 0, the error has the first thing that it printed.
bool lb_process_finish(lb_process *process, lb_error *error);

/// Appends what a finished program printed, on both of its streams.
void lb_process_printed(lb_process *process, lb_buffer *out);

/// The path of this program, or "" where the system does not say.
const char *lb_own_program(lb_arena *arena, lb_error *error);

/// Replaces this program with `arguments[0]`, looking beside it and then along PATH. It returns only on failure.
bool lb_process_become(lb_arena *arena, const char *const *arguments, lb_error *error);

#endif
