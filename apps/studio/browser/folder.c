#include "browser/folder.h"

#include "base/jobs.h"
#include "shell/state.h"

#include <gio/gio.h>

enum {
    /// A batch that writes many files causes one listing in this time.
    REFRESH_MILLISECONDS = 250
};

typedef struct request {
    char *path, *search;
    st_listing listing;
} request;

static st_folder folder;
static st_job *job;
static GFileMonitor *monitor;
static guint refreshing;

static bool list(void *user, const lb_context *context) {
    request *asked = user;
    return st_list_folder(asked->path, asked->search, context, &asked->listing);
}

static bool is_same(const st_listing *a, const st_listing *b) {
    return a->names && b->names && a->is_cut_short == b->is_cut_short &&
           g_strv_equal((const char *const *)a->names, (const char *const *)b->names);
}

static void show_listing(st_listing listing, const char *failure) {
    g_strfreev(folder.listing.names);
    g_free(folder.failure);
    folder.listing = listing;
    folder.failure = g_strdup(failure);
    st_announce(folder.changes, ST_FILE_CHANGED);
}

static void take_listing(void *user, const lb_error *error) {
    request *asked = user;
    bool is_current = !error || error->code != LB_ERROR_CANCELLED;
    job = is_current ? NULL : job;
    if (is_current && !is_same(&asked->listing, &folder.listing)) {
        show_listing(asked->listing, error ? error->message : NULL);
    } else {
        g_strfreev(asked->listing.names);
    }
    g_free(asked->path);
    g_free(asked->search);
    g_free(asked);
}

static void start_listing(void) {
    st_cancel_job(job);
    request *asked = g_new(request, 1);
    *asked = (request){.path = g_strdup(folder.path), .search = g_strdup(folder.search)};
    job = st_start_job(&(st_job_def){.work = list, .done = take_listing, .user = asked});
}

static gboolean refresh(gpointer unused) {
    (void)unused;
    if (job) {
        return G_SOURCE_CONTINUE;
    }
    refreshing = 0;
    start_listing();
    return G_SOURCE_REMOVE;
}

static void notice_change(GFileMonitor *source, GFile *file, GFile *other, GFileMonitorEvent event) {
    (void)source;
    (void)file;
    (void)other;
    if (!refreshing && (event == G_FILE_MONITOR_EVENT_CREATED || event == G_FILE_MONITOR_EVENT_DELETED)) {
        refreshing = g_timeout_add(REFRESH_MILLISECONDS, refresh, NULL);
    }
}

void st_leave_folder(void) {
    st_cancel_job(g_steal_pointer(&job));
    g_clear_handle_id(&refreshing, g_source_remove);
    if (monitor) {
        g_file_monitor_cancel(monitor);
    }
    g_clear_object(&monitor);
}

void st_go_to_folder(const char *path) {
    char *whole = g_canonicalize_filename(path, NULL);
    st_leave_folder();
    g_free(folder.path);
    g_free(folder.search);
    folder.path = whole;
    folder.search = g_strdup("");
    folder.changes = folder.changes ? folder.changes : st_changes_new();
    show_listing((st_listing){0}, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(whole);
    monitor = g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor) {
        g_signal_connect(monitor, "changed", G_CALLBACK(notice_change), NULL);
    }
    st_remember_text("folder", whole);
    start_listing();
}

void st_search_folder(const char *search) {
    if (strcmp(search, st_browsed_folder()->search) != 0) {
        g_free(folder.search);
        folder.search = g_strdup(search);
        start_listing();
    }
}

const st_folder *st_browsed_folder(void) {
    if (!folder.path) {
        g_autofree char *last = st_recall_text("folder");
        st_go_to_folder(last && g_file_test(last, G_FILE_TEST_IS_DIR) ? last : ".");
    }
    return &folder;
}
