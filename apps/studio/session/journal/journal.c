#include "session/journal/journal.h"

#include "platform/file.h"
#include "session/journal/coder.h"

#include <glib/gstdio.h>

/// The file is begun again once it is this many times its first size, and this many bytes more.
#define MOST_GROWTH 4
#define SPARE_BYTES (32u << 20)

struct st_journal {
    char *path;
    st_store *store;
    uint64_t first_size;
    /// The last document that was written, and the places of its parts.
    lb_arena *held;
    GHashTable *places;
};

static GHashTable *create_places(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

st_journal *st_journal_new(const char *path) {
    return g_memdup2(&(st_journal){g_strdup(path), .places = create_places()}, sizeof(st_journal));
}

void st_journal_free(st_journal *journal) {
    st_store_close(journal->store);
    g_hash_table_unref(journal->places);
    lb_arena_release(journal->held);
    g_free(journal->path);
    g_free(journal);
}

static void code_entry(st_coder *coder, st_journal_entry *entry) {
    st_code_string(coder, &entry->path);
    st_code_string(coder, &entry->title);
    st_code_string(coder, &entry->unread);
    st_code_bytes(coder, &entry->stamp, sizeof entry->stamp);
    st_code_bytes(coder, &entry->clip, sizeof entry->clip);
    st_code_bytes(coder, &entry->time, sizeof entry->time);
    st_code_document(coder, entry->document);
}

// An empty root says that nothing is unsaved. The pieces stay, for the next edit to share.
static bool append_entry(st_journal *journal, st_journal_entry entry, lb_error *error) {
    if (!entry.document) {
        return st_store_commit(journal->store, (lb_bytes){(const uint8_t *)"", 0}, error);
    }
    error->code = LB_OK;
    st_coder coder = {error, journal->store, lb_buffer_make(NULL), journal->places, .places = create_places()};
    code_entry(&coder, &entry);
    bool succeeded = st_is_sound(&coder) && lb_buffer_check(&coder.piece, error) &&
                     st_store_commit(journal->store, lb_buffer_bytes(&coder.piece), error);
    lb_buffer_free(&coder.piece);
    g_hash_table_unref(journal->places);
    journal->places = coder.places;
    lb_arena_retain(entry.document->arena);
    lb_arena_release(journal->held);
    journal->held = entry.document->arena;
    return succeeded;
}

static bool begin_again(st_journal *journal, const st_journal_entry *entry, lb_error *error) {
    g_autofree char *fresh = g_strconcat(journal->path, ".new", NULL);
    st_store_close(journal->store);
    g_hash_table_remove_all(journal->places);
    journal->store = st_store_create(fresh, error);
    if (!journal->store || !append_entry(journal, *entry, error) ||
        (g_rename(fresh, journal->path) != 0 && !lb_fail_system(error, journal->path, "replace"))) {
        (void)g_unlink(fresh);
        return false;
    }
    journal->first_size = st_store_size(journal->store);
    return true;
}

bool st_journal_write(st_journal *journal, const st_journal_entry *entry, lb_error *error) {
    bool has_room = journal->store && st_store_size(journal->store) < MOST_GROWTH * journal->first_size + SPARE_BYTES;
    bool succeeded = has_room ? append_entry(journal, *entry, error) : begin_again(journal, entry, error);
    if (!succeeded) {
        g_clear_pointer(&journal->store, st_store_close);
    }
    return succeeded;
}

static bool read_entry(lb_bytes file, st_journal_entry *entry, lb_error *error) {
    lb_bytes root;
    if (!st_store_find_root(&file, &root, error)) {
        return false;
    }
    if (root.size == 0) {
        return true;
    }
    entry->document = lb_document_create(NULL, error);
    if (!entry->document) {
        return false;
    }
    error->code = LB_OK;
    st_coder coder = {error, .file = file, .rest = root, .arena = entry->document->arena};
    code_entry(&coder, entry);
    if (!st_is_sound(&coder)) {
        lb_destroy_document(entry->document);
        *entry = (st_journal_entry){0};
    }
    return st_is_sound(&coder);
}

bool st_journal_read(const char *path, st_journal_entry *entry, lb_error *error) {
    *entry = (st_journal_entry){0};
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &failure);
    if (!file) {
        return lb_fail(error, LB_ERROR_SYSTEM, "%s", failure->message);
    }
    lb_bytes contents = {(const uint8_t *)g_mapped_file_get_contents(file), g_mapped_file_get_length(file)};
    return read_entry(contents, entry, error) || lb_fail_in(error, "%s", path);
}
