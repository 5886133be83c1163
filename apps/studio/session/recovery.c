// Keeping unsaved work on disk, and offering it after a crash. Each session has NAME.journal, and locks NAME.lock for
// as long as its process lives.
#include "base/messages.h"
#include "platform/file.h"
#include "session/files.h"
#include "session/history.h"
#include "session/inside.h"
#include "session/journal/journal.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>

#define MOST_NAMES_SHOWN 8

typedef struct st_recovery {
    /// NULL until a session takes it, and after that has closed.
    st_session *session;
    /// The files' path, without an extension.
    char *stem;
    int lock;
    st_journal *journal;
    /// What is being written, or was found. Its document owns its strings.
    st_journal_entry entry;
    bool is_writing, is_behind, has_failed;
    lb_error error;
} st_recovery;

/// NULL until st_offer_recovery().
static char *folder;

static st_recovery *create_recovery(const char *name) {
    char *stem = g_build_filename(folder, name, NULL);
    g_autofree char *path = g_strconcat(stem, ".journal", NULL);
    return g_memdup2(&(st_recovery){.stem = stem, .lock = -1, .journal = st_journal_new(path)}, sizeof(st_recovery));
}

static bool take_lock(st_recovery *recovery, lb_error *error) {
    g_autofree char *path = g_strconcat(recovery->stem, ".lock", NULL);
    if (recovery->lock < 0 && g_mkdir_with_parents(folder, 0700) == 0) {
        recovery->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    }
    return (recovery->lock >= 0 && flock(recovery->lock, LOCK_EX | LOCK_NB) == 0) ||
           lb_fail_system(error, path, "lock");
}

static void free_recovery(st_recovery *recovery, bool removes_files) {
    static const char *const endings[] = {".journal", ".journal.new", ".lock"};
    for (size_t i = 0; removes_files && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *path = g_strconcat(recovery->stem, endings[i], NULL);
        (void)g_unlink(path);
    }
    if (recovery->lock >= 0) {
        g_close(recovery->lock, NULL);
    }
    st_journal_free(recovery->journal);
    lb_destroy_document(recovery->entry.document);
    g_free(recovery->stem);
    g_free(recovery);
}

static bool write_entry(void *user, const lb_context *context) {
    st_recovery *recovery = user;
    return take_lock(recovery, context->error) && st_journal_write(recovery->journal, &recovery->entry, context->error);
}

static void end_writing(void *user, const lb_error *error) {
    st_recovery *recovery = user;
    recovery->is_writing = false;
    g_clear_pointer(&recovery->entry.document, lb_destroy_document);
    if (!recovery->session) {
        free_recovery(recovery, true);
        return;
    }
    if (error && !recovery->has_failed) {
        st_log_note(LB_NOTE_WARNING, error->message);
        st_say("The changes to %s cannot be kept for recovery, so save often. The messages say why.",
               recovery->session->title);
    }
    recovery->has_failed = error != NULL;
    if (recovery->is_behind) {
        st_keep_for_recovery(recovery->session);
    }
}

static bool describe(const st_session *session, st_journal_entry *entry, lb_error *error) {
    *entry =
        (st_journal_entry){.stamp = session->stamp, .clip = session->clip, .time = g_get_real_time() / G_USEC_PER_SEC};
    if (!st_session_is_modified(session)) {
        return true;
    }
    entry->document = lb_document_snapshot(session->document, NULL, error);
    if (!entry->document) {
        return false;
    }
    lb_arena *arena = entry->document->arena;
    entry->path = session->path ? lb_arena_string(arena, session->path, error) : NULL;
    entry->unread = session->unread ? lb_arena_string(arena, session->unread, error) : NULL;
    entry->title = lb_arena_string(arena, session->title, error);
    return entry->title != NULL;
}

void st_keep_for_recovery(st_session *session) {
    if (!session->recovery && folder && st_session_is_modified(session)) {
        g_autofree char *name = g_uuid_string_random();
        session->recovery = create_recovery(name);
        session->recovery->session = session;
    }
    st_recovery *recovery = session->recovery;
    if (!recovery) {
        return;
    }
    recovery->is_behind = recovery->is_writing;
    if (recovery->is_writing) {
        return;
    }
    recovery->is_writing = true;
    if (describe(session, &recovery->entry, &recovery->error)) {
        st_start_job(&(st_job_def){NULL, write_entry, end_writing, recovery});
    } else {
        end_writing(recovery, &recovery->error);
    }
}

void st_forget_recovery(st_session *session) {
    st_recovery *recovery = g_steal_pointer(&session->recovery);
    if (recovery && recovery->is_writing) {
        recovery->session = NULL;
    } else if (recovery) {
        free_recovery(recovery, true);
    }
}

typedef struct offer {
    st_opened *opened;
    void *user;
    GPtrArray *found;
} offer;

static void end_offer(offer *work, bool removes_files) {
    for (guint i = 0; i < work->found->len; i++) {
        free_recovery(work->found->pdata[i], removes_files);
    }
    g_ptr_array_unref(work->found);
    g_free(work);
}

// Work that cannot be read is kept: it is still the user's.
static void examine(offer *work, const char *name) {
    st_recovery *recovery = create_recovery(name);
    g_autofree char *path = g_strconcat(recovery->stem, ".journal", NULL);
    if (!take_lock(recovery, &recovery->error)) {
        free_recovery(recovery, false);
    } else if (lb_file_exists(path) &&
               (!st_journal_read(path, &recovery->entry, &recovery->error) || recovery->entry.document)) {
        g_ptr_array_add(work->found, recovery);
    } else {
        free_recovery(recovery, true);
    }
}

static bool look_for_work(void *user, const lb_context *context) {
    (void)context;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        g_autofree char *name = g_strndup(file, strcspn(file, "."));
        if (g_uuid_string_is_valid(name) && g_hash_table_add(seen, g_strdup(name))) {
            examine(user, name);
        }
    }
    return true;
}

// The session goes on with the same files, so the work is on disk at every moment.
static st_session *take_back(st_recovery *recovery) {
    st_journal_entry entry = recovery->entry;
    recovery->entry.document = NULL;
    st_session *session = st_session_new(entry.document, entry.path);
    st_session_set_clip(session, entry.clip);
    g_free(session->title);
    session->title = g_strdup(entry.title);
    session->unread = g_strdup(entry.unread);
    session->stamp = entry.stamp;
    session->history.first_label = "Recovered";
    session->saved_state = ST_NO_STATE;
    session->recovery = recovery;
    recovery->session = session;
    return session;
}

static void answer(void *user, int choice) {
    offer *work = user;
    while (choice == 1 && work->found->len > 0) {
        st_recovery *recovery = g_ptr_array_steal_index(work->found, 0);
        work->opened(work->user, take_back(recovery));
    }
    end_offer(work, choice == 0);
}

static int compare_times(gconstpointer a, gconstpointer b) {
    int64_t one = (*(st_recovery *const *)a)->entry.time, other = (*(st_recovery *const *)b)->entry.time;
    return (one > other) - (one < other);
}

static void end_looking(void *user, const lb_error *error) {
    (void)error;
    offer *work = user;
    g_autoptr(GString) text = g_string_new("The studio ended before the changes to these were saved:\n");
    g_ptr_array_sort(work->found, compare_times);
    for (guint i = 0; i < work->found->len;) {
        st_recovery *recovery = work->found->pdata[i];
        if (!recovery->entry.document) {
            st_log_note(LB_NOTE_WARNING, recovery->error.message);
            st_say("Some unsaved work of an earlier run cannot be read. The messages say why.");
            free_recovery(g_ptr_array_steal_index(work->found, i), false);
        } else if (i++ < MOST_NAMES_SHOWN) {
            g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(recovery->entry.time);
            g_autofree char *when = time ? g_date_time_format(time, "%-d %b, %H:%M") : g_strdup("?");
            g_string_append_printf(text, "\n%s (%s)", recovery->entry.title, when);
        }
    }
    if (work->found->len == 0) {
        end_offer(work, false);
        return;
    }
    if (work->found->len > MOST_NAMES_SHOWN) {
        g_string_append_printf(text, "\nand %u more", work->found->len - MOST_NAMES_SHOWN);
    }
    g_string_append(text, "\n\nIf you cancel, they are offered again next time.");
    st_ask(&(st_question){"Recover unsaved work?", text->str, {"Discard", "Recover"}, 1u << 0}, answer, work);
}

void st_offer_recovery(st_opened *opened, void *user) {
    folder = folder ? folder : g_build_filename(g_get_user_state_dir(), "limber", "recovery", NULL);
    const offer work = {opened, user, g_ptr_array_new()};
    st_start_job(&(st_job_def){NULL, look_for_work, end_looking, g_memdup2(&work, sizeof work)});
}
