#include "platform/file.h"

#include "core/hash.h"
#include "platform/nameless_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_TEMPORARY_NAMES 1000
#define MOST_LINKS 40
#define HASHED_AT_ONCE 65536

static const lb_file_watcher *current_watcher;

void lb_watch_files(const lb_file_watcher *watcher) {
    current_watcher = watcher;
}

static void tell_of_use(const char *path) {
    if (current_watcher) {
        current_watcher->used(current_watcher->user, path);
    }
}

typedef struct file_identity {
    uint64_t device, inode;
} file_identity;

static bool spares_inputs;
static lb_buffer spared;

void lb_spare_inputs(bool spares) {
    if (spares && !spares_inputs) {
        spared = lb_buffer_make(NULL);
    } else if (!spares && spares_inputs) {
        lb_buffer_free(&spared);
    }
    spares_inputs = spares;
}

static bool identify(const char *path, file_identity *identity) {
    struct stat status;
    if (!spares_inputs || stat(path, &status) != 0) {
        return false;
    }
    *identity = (file_identity){(uint64_t)status.st_dev, (uint64_t)status.st_ino};
    return true;
}

bool lb_spare_file(const char *path, lb_error *error) {
    file_identity identity;
    if (!identify(path, &identity)) {
        return true;
    }
    lb_buffer_append(&spared, &identity, sizeof identity);
    return lb_buffer_check(&spared, error);
}

static bool is_spared(const char *path) {
    file_identity identity;
    bool is_there = identify(path, &identity);
    for (size_t at = 0; is_there && at < spared.size; at += sizeof identity) {
        if (memcmp(spared.data + at, &identity, sizeof identity) == 0) {
            return true;
        }
    }
    return false;
}

// A texture or a skeleton that is written back as it was does no harm.
static bool may_write(const lb_pending_file *file, lb_error *error) {
    uint64_t old, written;
    return !is_spared(file->target) ||
           (lb_hash_file(file->target, &old) && lb_hash_file(file->temporary, &written) && old == written) ||
           lb_fail(error, LB_ERROR_ARGUMENT, "%s: is an input, which would be lost; choose another output",
                   file->target);
}

bool lb_fail_system(lb_error *error, const char *path, const char *action) {
    char cause[128];
    if (strerror_r(errno, cause, sizeof cause) != 0) {
        cause[0] = '\0';
    }
    return lb_fail(error, LB_ERROR_SYSTEM, "%s: cannot %s: %s", path, action, cause);
}

static bool check_regular(const struct stat *status, const char *path, lb_error *error) {
    return S_ISREG(status->st_mode) ||
           lb_fail(error, LB_ERROR_SYSTEM, "%s: is %s", path,
                   S_ISDIR(status->st_mode) ? "a folder, not a file" : "not a regular file");
}

static bool read_open_file(int descriptor, const char *path, lb_buffer *contents, lb_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return lb_fail_system(error, path, "read");
    }
    if (!check_regular(&status, path, error)) {
        return false;
    }
    if ((uint64_t)status.st_size > LB_MAX_FILE_SIZE) {
        return lb_fail(error, LB_ERROR_LIMIT, "%s: is %lld bytes; the limit is 4 GiB", path, (long long)status.st_size);
    }
    size_t end = contents->size + (size_t)status.st_size;
    lb_buffer_reserve(contents, (size_t)status.st_size);
    if (!lb_buffer_check(contents, error)) {
        return lb_fail_in(error, "%s", path);
    }
    while (contents->size < end) {
        ssize_t count = read(descriptor, contents->data + contents->size, end - contents->size);
        if (count == 0) {
            break;
        }
        if (count < 0 && errno != EINTR) {
            return lb_fail_system(error, path, "read");
        }
        contents->size += count > 0 ? (size_t)count : 0;
        contents->data[contents->size] = 0;
    }
    return true;
}

bool lb_read_old_output(const char *path, lb_buffer *contents, lb_error *error) {
    tell_of_use(path);
    // Merely opening a device or a pipe can block or have effects, so look first.
    struct stat status;
    if (stat(path, &status) == 0 && !check_regular(&status, path, error)) {
        return false;
    }
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return lb_fail_system(error, path, "open");
    }
    bool succeeded = read_open_file(descriptor, path, contents, error);
    close(descriptor);
    return succeeded;
}

bool lb_read_file(const char *path, lb_buffer *contents, lb_error *error) {
    return lb_read_old_output(path, contents, error) && lb_spare_file(path, error);
}

bool lb_hash_file(const char *path, uint64_t *hash) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    unsigned char piece[HASHED_AT_ONCE];
    *hash = 0;
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, file);
        *hash = lb_hash(piece, size, *hash);
    }
    bool is_read = !ferror(file);
    return fclose(file) == 0 && is_read;
}

bool lb_remove_file(const char *path, lb_error *error) {
    return unlink(path) == 0 || errno == ENOENT || lb_fail_system(error, path, "remove");
}

void lb_lock_slot(const char *path, uint32_t slot) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    struct flock range = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = slot & INT32_MAX, .l_len = 1};
    if (descriptor >= 0 && fcntl(descriptor, F_SETLKW, &range) != 0) {
        close(descriptor);
    }
}

static void discard(void *object) {
    const lb_pending_file *file = object;
    if (file->is_nameless) {
        close(file->descriptor);
    } else if (file->temporary) {
        unlink(file->temporary);
    }
}

static void name_watched_temporary(const lb_pending_file *file, char name[PATH_MAX]) {
    const char *own = lb_path_name(file->target);
    (void)snprintf(name, PATH_MAX, "%.*s.limber-%llx.tmp", (int)(own - file->target), file->target,
                   (unsigned long long)lb_hash(own, strlen(own), current_watcher->tag));
}

static bool create_watched_temporary(lb_pending_file *file, lb_arena *arena, mode_t mode, lb_error *error) {
    char name[PATH_MAX], way[LB_NAMELESS_PATH_CAPACITY];
    name_watched_temporary(file, name);
    unlink(name);
    const char *folder = lb_path_beside(arena, file->target, ".", error);
    if (!folder) {
        return false;
    }
    file->descriptor = lb_create_nameless_file(folder, mode, way);
    file->is_nameless = file->descriptor >= 0;
    file->temporary = lb_arena_string(arena, file->is_nameless ? way : name, error);
    if (file->is_nameless || !file->temporary) {
        return file->temporary != NULL;
    }
    int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return (descriptor >= 0 && close(descriptor) == 0) || lb_fail_system(error, file->target, "write");
}

// A link cannot replace a file, so one that is in the way is replaced from a second name.
static bool put_in_place(const lb_pending_file *file) {
    if (!file->is_nameless) {
        return rename(file->temporary, file->target) == 0;
    }
    if (linkat(AT_FDCWD, file->temporary, AT_FDCWD, file->target, AT_SYMLINK_FOLLOW) == 0) {
        return true;
    }
    char name[PATH_MAX];
    name_watched_temporary(file, name);
    return linkat(AT_FDCWD, file->temporary, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0 && rename(name, file->target) == 0;
}

static bool create_temporary(lb_pending_file *file, lb_arena *arena, const char *path, lb_error *error) {
    int folder_length = (int)(lb_path_name(file->target) - file->target);
    unsigned tag = (unsigned)lb_hash(file->target, strlen(file->target), 0);
    // New contents are never open to more people than the old ones are.
    struct stat old;
    mode_t mode = stat(file->target, &old) == 0 ? (old.st_mode & 0666) | 0600 : 0666;
    if (current_watcher) {
        return create_watched_temporary(file, arena, mode, error);
    }
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES; attempt++) {
        char *name = lb_arena_format(arena, error, "%.*s.limber-%ld-%x-%d.tmp", folder_length, file->target,
                                     (long)getpid(), tag, attempt);
        if (!name) {
            return false;
        }
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0) {
            close(descriptor);
            file->temporary = name;
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return lb_fail_system(error, path, "write");
}

// Where a chain of symbolic links ends, whether or not a file is there yet.
static const char *follow_links(lb_arena *arena, const char *path, lb_error *error) {
    const char *end = lb_arena_string(arena, path, error);
    for (int followed = 0; end; followed++) {
        char link[PATH_MAX];
        ssize_t length = readlink(end, link, sizeof link - 1);
        if (length <= 0) {
            break;
        }
        if (followed == MOST_LINKS) {
            lb_error_set(error, LB_ERROR_SYSTEM, "%s: cannot write: its symbolic links go round in a circle", path);
            return NULL;
        }
        link[length] = '\0';
        end = lb_path_beside(arena, link[0] == '/' ? "" : end, link, error);
    }
    return end;
}

lb_pending_file *lb_pending_file_begin(lb_arena *arena, const char *path, lb_error *error) {
    struct stat status;
    if (stat(path, &status) == 0) {
        if (!check_regular(&status, path, error)) {
            return NULL;
        }
        if (access(path, W_OK) != 0) {
            lb_fail_system(error, path, "write");
            return NULL;
        }
    }
    lb_pending_file *file = LB_NEW(arena, lb_pending_file, 1, error);
    if (!file || !lb_arena_defer(arena, discard, file, error)) {
        return NULL;
    }
    file->target = follow_links(arena, path, error);
    return file->target && create_temporary(file, arena, path, error) ? file : NULL;
}

bool lb_pending_file_write(lb_pending_file *file, lb_bytes contents, lb_error *error) {
    int descriptor = open(file->temporary, O_WRONLY | O_APPEND | O_CLOEXEC);
    bool succeeded = descriptor >= 0;
    for (size_t done = 0; succeeded && done < contents.size;) {
        ssize_t count = write(descriptor, contents.data + done, contents.size - done);
        succeeded = count >= 0 || errno == EINTR;
        done += count > 0 ? (size_t)count : 0;
    }
    succeeded = succeeded || lb_fail_system(error, file->target, "write");
    if (descriptor >= 0 && close(descriptor) != 0 && succeeded) {
        return lb_fail_system(error, file->target, "write");
    }
    return succeeded && may_write(file, error);
}

bool lb_pending_file_commit(lb_pending_file *file, lb_error *error) {
    int descriptor = open(file->temporary, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return lb_fail_system(error, file->target, "write");
    }
    struct stat old;
    if (stat(file->target, &old) == 0) {
        // Some file systems have no permissions to keep, so this may fail.
        fchmod(descriptor, old.st_mode & 0777);
    }
    bool synced = fsync(descriptor) == 0 || lb_fail_system(error, file->target, "write");
    close(descriptor);
    if (!synced) {
        return false;
    }
    if (!put_in_place(file)) {
        return lb_fail_system(error, file->target, "replace");
    }
    file->temporary = NULL;
    if (current_watcher) {
        current_watcher->written(current_watcher->user, file->target);
    }
    return true;
}

bool lb_write_file(const char *path, lb_bytes contents, lb_error *error) {
    lb_arena *arena = lb_arena_create(NULL, error);
    lb_pending_file *file = arena ? lb_pending_file_begin(arena, path, error) : NULL;
    bool succeeded = file && lb_pending_file_write(file, contents, error) && lb_pending_file_commit(file, error);
    lb_arena_release(arena);
    return succeeded;
}

bool lb_file_exists(const char *path) {
    tell_of_use(path);
    return access(path, F_OK) == 0;
}

bool lb_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *lb_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *lb_path_beside(lb_arena *arena, const char *path, const char *relative, lb_error *error) {
    return lb_arena_format(arena, error, "%.*s%s", (int)(lb_path_name(path) - path), path, relative);
}
