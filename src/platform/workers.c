#include "platform/workers.h"

#include "platform/file.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

typedef struct worker {
    pid_t id;
    int32_t task;
    lb_buffer messages;
} worker;

struct lb_workers {
    worker *all;
    /// For each, its channel, which is -1 while it is free.
    struct pollfd *channels;
    int32_t most, busy;
};

/// Returns the signal that ended it, or 0.
static int reap(lb_workers *workers, int32_t index) {
    int status = 0;
    close(workers->channels[index].fd);
    while (waitpid(workers->all[index].id, &status, 0) < 0 && errno == EINTR) {
    }
    workers->channels[index].fd = -1;
    workers->busy--;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void end_workers(void *object) {
    lb_workers *workers = object;
    for (int32_t i = 0; i < workers->most; i++) {
        if (workers->channels[i].fd >= 0) {
            kill(workers->all[i].id, SIGTERM);
        }
    }
    for (int32_t i = 0; i < workers->most; i++) {
        if (workers->channels[i].fd >= 0) {
            reap(workers, i);
        }
        lb_buffer_free(&workers->all[i].messages);
    }
}

lb_workers *lb_create_workers(int32_t most, lb_arena *arena, lb_error *error) {
    lb_workers *workers = LB_NEW(arena, lb_workers, 1, error);
    worker *all = workers ? LB_NEW(arena, worker, (size_t)most, error) : NULL;
    struct pollfd *channels = all ? LB_NEW(arena, struct pollfd, (size_t)most, error) : NULL;
    if (!channels) {
        return NULL;
    }
    *workers = (lb_workers){all, channels, most, 0};
    for (int32_t i = 0; i < most; i++) {
        channels[i] = (struct pollfd){.fd = -1, .events = POLLIN};
        all[i].messages = lb_buffer_make(lb_arena_allocator(arena));
    }
    return lb_arena_defer(arena, end_workers, workers, error) ? workers : NULL;
}

int32_t lb_busy_workers(const lb_workers *workers) {
    return workers->busy;
}

static void become_worker(const lb_workers *workers, pid_t parent) {
    for (int32_t i = 0; i < workers->most; i++) {
        if (workers->channels[i].fd >= 0) {
            close(workers->channels[i].fd);
        }
    }
    (void)signal(SIGTERM, SIG_DFL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != parent) {
        lb_worker_leave();
    }
}

bool lb_start_worker(lb_workers *workers, int32_t task, void (*work)(void *user, int32_t task, int channel), void *user,
                     lb_error *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        return lb_fail_system(error, "a worker", "start");
    }
    pid_t parent = getpid(), id = fork();
    if (id == 0) {
        close(ends[0]);
        become_worker(workers, parent);
        work(user, task, ends[1]);
        lb_worker_leave();
    }
    bool has_started = id > 0 || lb_fail_system(error, "a worker", "start");
    close(ends[1]);
    if (!has_started) {
        close(ends[0]);
        return false;
    }
    int32_t index = 0;
    while (workers->channels[index].fd >= 0) {
        index++;
    }
    lb_buffer_free(&workers->all[index].messages);
    workers->all[index].id = id;
    workers->all[index].task = task;
    workers->channels[index].fd = ends[0];
    workers->busy++;
    return true;
}

static void send_bytes(int channel, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(channel, bytes + done, size - done);
        if (count < 0 && errno != EINTR) {
            lb_worker_leave();
        }
        done += count > 0 ? (size_t)count : 0;
    }
}

void lb_worker_send(int channel, char letter, const char *text) {
    send_bytes(channel, &letter, 1);
    send_bytes(channel, text, strlen(text) + 1);
}

void lb_worker_leave(void) {
    _exit(0);
}

bool lb_wait_for_worker(lb_workers *workers, int milliseconds, lb_worker_end *end) {
    if (poll(workers->channels, (nfds_t)workers->most, milliseconds) <= 0) {
        return false;
    }
    for (int32_t i = 0; i < workers->most; i++) {
        if (!workers->channels[i].revents) {
            continue;
        }
        worker *own = &workers->all[i];
        char piece[4096];
        ssize_t count = read(workers->channels[i].fd, piece, sizeof piece);
        if (count > 0) {
            lb_buffer_append(&own->messages, piece, (size_t)count);
        } else if (count == 0 || errno != EINTR) {
            *end = (lb_worker_end){own->task, reap(workers, i), lb_buffer_bytes(&own->messages)};
            return true;
        }
    }
    return false;
}
