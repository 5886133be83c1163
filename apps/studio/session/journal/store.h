// A file that only grows: pieces of data, each stored once and known by its place, and roots that refer to them.
// A crash may cut it anywhere. Reading stops at the first record that is not whole.
#ifndef ST_SESSION_JOURNAL_STORE_H
#define ST_SESSION_JOURNAL_STORE_H

#include "core/buffer.h"

#include <glib.h>

typedef struct st_store st_store;

/// Makes the file, empty, for its owner alone to read.
st_store *st_store_create(const char *path, lb_error *error);

/// Accepts NULL.
void st_store_close(st_store *store);

/// The place of a piece with these bytes, which is never 0. A failure to write waits for st_store_commit().
uint64_t st_store_put(st_store *store, lb_bytes piece);

/// Adds a root, and waits until all is on the disk.
bool st_store_commit(st_store *store, lb_bytes root, lb_error *error);
uint64_t st_store_size(const st_store *store);

/// Finds the last whole root in a file's contents, which has no data if there is none, and cuts `file` after it.
bool st_store_find_root(lb_bytes *file, lb_bytes *root, lb_error *error);

/// It has no data if `place` is not within the file.
lb_bytes st_store_piece(lb_bytes file, uint64_t place);

#endif
