// Copies of this process that each do one piece of work, so that a crash ends only that piece.
#ifndef LB_PLATFORM_WORKERS_H
#define LB_PLATFORM_WORKERS_H

#include "core/arena.h"
#include "core/buffer.h"

typedef struct lb_workers lb_workers;

/// Room for `most` at once. When `arena` dies, those that still run are asked to end, and waited for.
lb_workers *lb_create_workers(int32_t most, lb_arena *arena, lb_error *error);

int32_t lb_busy_workers(const lb_workers *workers);

/// Calls `work` in a copy of this process, which must have one thread and a free worker. The copy ends when `work`
/// returns, or when this process does.
bool lb_start_worker(lb_workers *workers, int32_t task, void (*work)(void *user, int32_t task, int channel), void *user,
                     lb_error *error);

/// For a worker: sends a letter and a text.
void lb_worker_send(int channel, char letter, const char *text);

/// For a worker: ends it at once.
_Noreturn void lb_worker_leave(void);

typedef struct lb_worker_end {
    int32_t task;
    /// The signal that ended it, or 0.
    int signal;
    /// Each letter and text that it sent, and a zero. Valid until the next worker starts.
    lb_bytes messages;
} lb_worker_end;

/// Waits for a worker to end. False if none has within about `milliseconds`.
bool lb_wait_for_worker(lb_workers *workers, int milliseconds, lb_worker_end *end);

#endif
