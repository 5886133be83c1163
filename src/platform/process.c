#include "platform/process.h"

#include "platform/path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

struct lb_process {
    const char *name;
    /// 0 when nothing runs.
    pid_t id;
    /// A socket, because writing to a pipe that nobody reads would raise SIGPIPE in the host. -1 once closed.
    int input;
    /// A file, which cannot fill up and stall the program as a pipe can.
    FILE *printed;
};

static void close_input(lb_process *process) {
    if (process->input >= 0) {
        close(process->input);
        process->input = -1;
    }
}

// False where the status is lost, as in a host that ignores SIGCHLD.
static bool reap(lb_process *process, int *status) {
    pid_t ended = 0;
    do {
        ended = waitpid(process->id, status, 0);
    } while (ended < 0 && errno == EINTR);
    process->id = 0;
    return ended > 0;
}

static void end_process(void *object) {
    lb_process *process = object;
    if (process->id > 0) {
        kill(process->id, SIGKILL);
        reap(process, NULL);
    }
    close_input(process);
    if (process->printed) {
        fclose(process->printed);
    }
}

// Returns 0 or an errno value.
static int spawn(lb_process *process, const char *const *arguments, int input) {
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) {
        return failure;
    }
    const int sources[] = {input, fileno(process->printed), fileno(process->printed)};
    for (int stream = 0; stream < 3 && !failure; stream++) {
        failure = posix_spawn_file_actions_adddup2(&actions, sources[stream], stream);
    }
    pid_t id = 0;
    failure = failure ? failure : posix_spawnp(&id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    process->id = failure ? 0 : id;
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static int connect_and_spawn(lb_process *process, const char *const *arguments) {
    int ends[2];
    process->printed = tmpfile();
    if (!process->printed || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return errno;
    }
    process->input = ends[0];
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(fileno(process->printed), F_SETFD, FD_CLOEXEC);
    int failure = spawn(process, arguments, ends[1]);
    close(ends[1]);
    return failure;
}

lb_process *lb_process_start(lb_arena *arena, const char *const *arguments, lb_error *error) {
    lb_process *process = LB_NEW(arena, lb_process, 1, error);
    const char *name = process ? lb_arena_string(arena, arguments[0], error) : NULL;
    if (!name) {
        return NULL;
    }
    *process = (lb_process){.name = name, .input = -1};
    if (!lb_arena_defer(arena, end_process, process, error)) {
        return NULL;
    }
    int failure = connect_and_spawn(process, arguments);
    if (failure == ENOENT && process->input >= 0) {
        lb_error_set(error, LB_ERROR_UNSUPPORTED, "%s is not installed, or is not on the PATH", name);
    } else if (failure) {
        lb_error_set(error, LB_ERROR_SYSTEM, "cannot start %s: %s", name, strerror(failure));
    }
    return failure ? NULL : process;
}

bool lb_process_write(lb_process *process, lb_bytes bytes, lb_error *error) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t sent = send(process->input, bytes.data + done, bytes.size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return lb_process_finish(process, error) &&
                   lb_fail(error, LB_ERROR_SYSTEM, "%s ended before it had read all its input", process->name);
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool lb_process_finish(lb_process *process, lb_error *error) {
    close_input(process);
    int status = 0;
    if (process->id <= 0 || !reap(process, &status)) {
        return lb_fail(error, LB_ERROR_SYSTEM, "cannot learn how %s ended", process->name);
    }
    if (WIFSIGNALED(status)) {
        return lb_fail(error, LB_ERROR_SYSTEM, "%s was ended by signal %d", process->name, WTERMSIG(status));
    }
    if (WEXITSTATUS(status) == 0) {
        return true;
    }
    char line[400] = "";
    rewind(process->printed);
    size_t length = fgets(line, sizeof line, process->printed) ? strcspn(line, "\r\n") : 0;
    return lb_fail(error, LB_ERROR_SYSTEM, "%s failed with status %d%s%.*s", process->name, WEXITSTATUS(status),
                   length ? ": " : "", (int)length, line);
}

void lb_process_printed(lb_process *process, lb_buffer *out) {
    char piece[512];
    rewind(process->printed);
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, process->printed);
        lb_buffer_append(out, piece, size);
    }
}

const char *lb_own_program(lb_arena *arena, lb_error *error) {
    const char *own = lb_real_path(arena, "/proc/self/exe", error);
    return own && strncmp(own, "/proc/", strlen("/proc/")) == 0 ? "" : own;
}

/// Where the system does not say which program is running, there is none: "".
static const char *program_beside(lb_arena *arena, const char *name, lb_error *error) {
    const char *own = lb_own_program(arena, error);
    if (!own || !own[0]) {
        return own;
    }
    return lb_arena_format(arena, error, "%.*s/%s", (int)(strrchr(own, '/') - own), own, name);
}

bool lb_process_become(lb_arena *arena, const char *const *arguments, lb_error *error) {
    const char *beside = program_beside(arena, arguments[0], error);
    if (!beside) {
        return false;
    }
    execv(beside, (char *const *)arguments);
    if (errno == ENOENT) {
        execvp(arguments[0], (char *const *)arguments);
    }
    if (errno == ENOENT) {
        return lb_fail(error, LB_ERROR_UNSUPPORTED, "%s is not installed beside this program or along PATH",
                       arguments[0]);
    }
    return lb_fail(error, LB_ERROR_SYSTEM, "cannot start %s: %s", arguments[0], strerror(errno));
}
