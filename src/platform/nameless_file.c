// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's own switch for O_TMPFILE.
#define _GNU_SOURCE
#include "platform/nameless_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int lb_create_nameless_file(const char *folder, unsigned mode, char path[LB_NAMELESS_PATH_CAPACITY]) {
#ifdef O_TMPFILE
    int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
#else
    (void)folder, (void)mode;
    int descriptor = -1;
#endif
    (void)snprintf(path, LB_NAMELESS_PATH_CAPACITY, "/proc/self/fd/%d", descriptor);
    if (descriptor >= 0 && access(path, F_OK) != 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}
