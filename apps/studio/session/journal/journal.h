// A file of a session's unsaved work. It holds the whole document, so it needs no other file; and each entry adds only
// what is new, so a small edit to a long take costs little. For one thread at a time.
#ifndef ST_SESSION_JOURNAL_JOURNAL_H
#define ST_SESSION_JOURNAL_JOURNAL_H

#include "author/document.h"
#include "session/disk.h"

typedef struct st_journal st_journal;

typedef struct st_journal_entry {
    /// NULL where nothing is unsaved.
    lb_document *document;
    /// As the session has them. All but the title may be NULL.
    const char *path, *title, *unread;
    st_stamp stamp;
    int32_t clip;
    /// Seconds since 1970.
    int64_t time;
} st_journal_entry;

/// A file that is there already stays until the first entry has been written.
st_journal *st_journal_new(const char *path);
void st_journal_free(st_journal *journal);

/// It keeps the entry's document alive, which must not change. After a failure the file still holds the last entry.
bool st_journal_write(st_journal *journal, const st_journal_entry *entry, lb_error *error);

/// The last whole entry, or a zeroed one. The caller destroys its document, which owns the strings.
bool st_journal_read(const char *path, st_journal_entry *entry, lb_error *error);

#endif
