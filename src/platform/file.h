// Files and paths. Paths are UTF-8.
#ifndef LB_PLATFORM_FILE_H
#define LB_PLATFORM_FILE_H

#include "core/arena.h"
#include "core/buffer.h"

/// The largest file that is read: 4 GiB less a byte, which is also the most that a GLB can be.
#define LB_MAX_FILE_SIZE ((size_t)UINT32_MAX)

/// Appends a regular file to `contents`. A folder, a device, a pipe or too large a file is refused before any is read.
/// An error names the path.
bool lb_read_file(const char *path, lb_buffer *contents, lb_error *error);

/// Replaces a file whole: writes a temporary file beside it, syncs it and renames it. On failure the old file is as it
/// was. The old file's permissions are kept, and a symbolic link is written through. An error names the path.
bool lb_write_file(const char *path, lb_bytes contents, lb_error *error);

/// The same in steps, for output that another program writes, or for several files that belong together.
typedef struct lb_pending_file {
    /// Where to write. It exists and is empty after lb_pending_file_begin().
    const char *temporary;
    const char *target;
    /// Whether it has no name yet, so that nothing is left if the process dies; and then, its descriptor.
    bool is_nameless;
    int descriptor;
} lb_pending_file;

/// The temporary file is removed when `arena` dies, unless it was committed.
lb_pending_file *lb_pending_file_begin(lb_arena *arena, const char *path, lb_error *error);
bool lb_pending_file_write(lb_pending_file *file, lb_bytes contents, lb_error *error);
bool lb_pending_file_commit(lb_pending_file *file, lb_error *error);

/// Is told of the files that this process depends on, for one that does a single job.
typedef struct lb_file_watcher {
    /// Before a file is read or looked for, and after one is put in place.
    void (*used)(void *user, const char *path);
    void (*written)(void *user, const char *path);
    void *user;
    /// Names temporary files in place of the process's id, so that the job's next run replaces any that it left.
    /// No two processes may use one tag at once. Where the system can, a file has no name at all until it is whole.
    uint64_t tag;
} lb_file_watcher;

/// Call while there is one thread. The watcher is not copied, and NULL ends the watching.
void lb_watch_files(const lb_file_watcher *watcher);

/// From now on, a write that would change a file which this process has read fails, and leaves it as it is. For a
/// process that does a single job. Call while there is one thread, and read on no other. False forgets them all.
void lb_spare_inputs(bool spares);

/// Counts a file as read, if it is there and inputs are spared.
bool lb_spare_file(const char *path, lb_error *error);

/// As lb_read_file(), for an earlier output that is about to be replaced, and so is no input.
bool lb_read_old_output(const char *path, lb_buffer *contents, lb_error *error);

/// Hashes a regular file's contents, unwatched. False if there is none, or it cannot be read.
bool lb_hash_file(const char *path, uint64_t *hash);

/// A file that is not there is no failure.
bool lb_remove_file(const char *path, lb_error *error);

/// Waits until no other process holds this slot of a lock file, and holds it until this one ends. Where the file
/// system has no locks it does nothing.
void lb_lock_slot(const char *path, uint32_t slot);

/// Fails with errno's cause, as in "PATH: cannot ACTION: CAUSE".
bool lb_fail_system(lb_error *error, const char *path, const char *action);

bool lb_file_exists(const char *path);

/// Whether two paths lead to one existing file.
bool lb_is_same_file(const char *a, const char *b);

/// The part of a path after its last slash.
const char *lb_path_name(const char *path);

/// `relative` as seen from the folder that holds `path`.
char *lb_path_beside(lb_arena *arena, const char *path, const char *relative, lb_error *error);

#endif
