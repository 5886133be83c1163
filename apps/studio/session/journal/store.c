#include "session/journal/store.h"

#include "core/hash.h"
#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char magic[16] = "Limber journal\n";

/// Its data follows it. Zeroes, which a file system may leave after a power cut, fail the hash.
typedef struct record {
    uint64_t hash, size, is_root;
} record;

typedef struct known_piece {
    /// First, as the key of the set.
    uint64_t hash;
    uint64_t place;
} known_piece;

struct st_store {
    char *path;
    FILE *file;
    uint64_t size;
    GHashTable *known;
    /// The errno of the first failure.
    int failure;
};

static void append(st_store *store, const void *data, size_t size) {
    if (!store->failure && size > 0 && fwrite(data, 1, size, store->file) != size) {
        store->failure = errno;
    }
    store->size += size;
}

static uint64_t hash_of(lb_bytes data, uint64_t is_root) {
    return lb_hash(data.data, data.size, 2 * (uint64_t)data.size + is_root + 1);
}

st_store *st_store_create(const char *path, lb_error *error) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!file) {
        lb_fail_system(error, path, "write");
        if (descriptor >= 0) {
            close(descriptor);
        }
        return NULL;
    }
    st_store *store = g_new(st_store, 1);
    *store =
        (st_store){g_strdup(path), file, .known = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    append(store, magic, sizeof magic);
    return store;
}

void st_store_close(st_store *store) {
    if (store) {
        (void)fclose(store->file);
        g_hash_table_unref(store->known);
        g_free(store->path);
        g_free(store);
    }
}

uint64_t st_store_put(st_store *store, lb_bytes piece) {
    const known_piece fresh = {hash_of(piece, false), store->size};
    const known_piece *known = g_hash_table_lookup(store->known, &fresh);
    if (known) {
        return known->place;
    }
    g_hash_table_add(store->known, g_memdup2(&fresh, sizeof fresh));
    append(store, &(record){fresh.hash, piece.size, false}, sizeof(record));
    append(store, piece.data, piece.size);
    return fresh.place;
}

bool st_store_commit(st_store *store, lb_bytes root, lb_error *error) {
    append(store, &(record){hash_of(root, true), root.size, true}, sizeof(record));
    append(store, root.data, root.size);
    if (!store->failure && (fflush(store->file) != 0 || fsync(fileno(store->file)) != 0)) {
        store->failure = errno;
    }
    errno = store->failure;
    return !store->failure || lb_fail_system(error, store->path, "write");
}

uint64_t st_store_size(const st_store *store) {
    return store->size;
}

static lb_bytes read_record(lb_bytes file, uint64_t place, record *heading) {
    if (place < sizeof magic || place > file.size || file.size - place < sizeof *heading) {
        return (lb_bytes){0};
    }
    memcpy(heading, file.data + place, sizeof *heading);
    size_t start = (size_t)place + sizeof *heading;
    return heading->size <= file.size - start ? (lb_bytes){file.data + start, (size_t)heading->size} : (lb_bytes){0};
}

lb_bytes st_store_piece(lb_bytes file, uint64_t place) {
    return read_record(file, place, &(record){0});
}

bool st_store_find_root(lb_bytes *file, lb_bytes *root, lb_error *error) {
    if (file->size >= sizeof magic && memcmp(file->data, magic, sizeof magic) != 0) {
        return lb_fail(error, LB_ERROR_INVALID, "this is not a journal of unsaved work");
    }
    *root = (lb_bytes){0};
    size_t end = 0;
    for (size_t place = sizeof magic;;) {
        record heading = {0};
        lb_bytes data = read_record(*file, place, &heading);
        if (!data.data || heading.hash != hash_of(data, heading.is_root)) {
            file->size = end;
            return true;
        }
        place += sizeof heading + data.size;
        if (heading.is_root) {
            *root = data;
            end = place;
        }
    }
}
