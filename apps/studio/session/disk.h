// Telling one version of a file from another.
#ifndef ST_SESSION_DISK_H
#define ST_SESSION_DISK_H

#include <stdbool.h>
#include <stdint.h>

/// All zero for a file that is not there.
typedef struct st_stamp {
    uint64_t size, seconds, microseconds, inode;
} st_stamp;

/// From any thread.
st_stamp st_stamp_of(const char *path);
bool st_stamps_equal(st_stamp a, st_stamp b);

#endif
