// Measures what keeping unsaved work costs: the first copy of a document, a later edit of one key, and reading it back.
// Usage: bench_studio_recovery FILE JOURNAL
#include "base/jobs.h"
#include "clip/choice.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "session/files.h"
#include "session/journal/journal.h"

#include <stdio.h>

static void keep_session(void *place, st_session *session) {
    *(st_session **)place = session;
}

static bool time_entry(const char *title, st_session *session, st_journal *journal, const char *path, lb_error *error) {
    const st_journal_entry entry = {(lb_document *)st_session_document(session), .title = title};
    uint64_t size = st_stamp_of(path).size;
    double start = lb_clock_seconds();
    bool succeeded = st_journal_write(journal, &entry, error);
    printf("%-12s %8.1f ms %10.3f MB\n", title, (lb_clock_seconds() - start) * 1000,
           (double)(st_stamp_of(path).size - size) / 1e6);
    return succeeded;
}

static bool measure(st_session *session, st_journal *journal, const char *path, lb_error *error) {
    const lb_doc_clip *clip = st_session_clip(session);
    if (!clip || clip->track_count == 0) {
        return lb_fail(error, LB_ERROR_ARGUMENT, "the file has no keys");
    }
    if (!time_entry("First copy", session, journal, path, error)) {
        return false;
    }
    st_edit *edit = st_edit_new("Add Key");
    st_edit_add(edit, "add-key");
    st_edit_set(edit, "at", "%.17g", clip->duration / 2 + 0.5 / clip->frame_rate);
    st_edit_curve(edit, clip, (st_curve){0, 0});
    st_session_apply(session, edit);
    st_finish_jobs();
    if (!time_entry("One key", session, journal, path, error)) {
        return false;
    }
    st_journal_entry entry;
    double start = lb_clock_seconds();
    bool succeeded = st_journal_read(path, &entry, error);
    printf("%-12s %8.1f ms\n", "Reading back", (lb_clock_seconds() - start) * 1000);
    lb_destroy_document(entry.document);
    return succeeded;
}

int main(int count, char **arguments) {
    if (count != 3 || lb_file_exists(arguments[2])) {
        fprintf(stderr, "usage: %s FILE JOURNAL, where JOURNAL is a new file on the disk to measure\n", arguments[0]);
        return 2;
    }
    st_session *session = NULL;
    st_open_file(arguments[1], keep_session, (void *)&session);
    st_finish_jobs();
    if (!session) {
        return 1;
    }
    lb_error error;
    st_journal *journal = st_journal_new(arguments[2]);
    bool succeeded = measure(session, journal, arguments[2], &error);
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
    }
    st_journal_free(journal);
    st_session_free(session);
    (void)remove(arguments[2]);
    return !succeeded;
}
