// Noticing that another program has changed or removed a session's file.
#include "base/messages.h"
#include "session/inside.h"

#include <gio/gio.h>
#include <stdlib.h>

/// How long a file must rest before it is looked at, since programs write in several steps.
#define REST_MILLISECONDS 400

typedef struct st_disk_watch {
    GFileMonitor *monitor;
    guint timer;
    /// The last version that the user heard of, if `has_noticed`.
    st_stamp noticed;
    bool has_noticed;
} st_disk_watch;

static gboolean look(gpointer data);

static void look_soon(st_session *session) {
    g_clear_handle_id(&session->disk->timer, g_source_remove);
    session->disk->timer = g_timeout_add(REST_MILLISECONDS, look, session);
}

static void answer(void *user, int choice) {
    st_session *session = user;
    session->is_asking_of_disk = false;
    if (choice == 1 && !session->is_closed) {
        st_reload(session);
    }
    st_session_release(session);
}

static gboolean look(gpointer data) {
    st_session *session = data;
    st_disk_watch *watch = session->disk;
    watch->timer = 0;
    if (st_session_is_busy(session)) {
        look_soon(session);
        return G_SOURCE_REMOVE;
    }
    st_stamp now = st_stamp_of(session->path);
    if (st_stamps_equal(now, session->stamp) || (watch->has_noticed && st_stamps_equal(now, watch->noticed))) {
        return G_SOURCE_REMOVE;
    }
    watch->noticed = now;
    watch->has_noticed = true;
    bool has_work = st_session_is_modified(session) || st_session_is_previewing(session);
    bool is_gone = st_stamps_equal(now, (st_stamp){0});
    if (is_gone || has_work) {
        st_session_set_saved(session, ST_NO_STATE);
    }
    if (is_gone) {
        st_say("%s was moved or deleted. Save to write it again.", session->title);
    } else if (!has_work) {
        st_reload(session);
    } else if (!session->is_asking_of_disk) {
        session->is_asking_of_disk = true;
        g_autofree char *heading = g_strdup_printf("%s has changed on disk", session->title);
        const st_question question = {heading,
                                      "It also has unsaved changes here. If you reload it, Undo brings them back.",
                                      {"Keep Mine", "Reload"},
                                      0};
        st_ask(&question, answer, st_session_hold(session));
    }
    return G_SOURCE_REMOVE;
}

void st_stop_watching_disk(st_session *session) {
    st_disk_watch *watch = g_steal_pointer(&session->disk);
    if (watch) {
        g_clear_handle_id(&watch->timer, g_source_remove);
        g_signal_handlers_disconnect_by_data(watch->monitor, session);
        g_file_monitor_cancel(watch->monitor);
        g_object_unref(watch->monitor);
        g_free(watch);
    }
}

// Where a file cannot be watched, saving still compares it.
void st_watch_disk(st_session *session) {
    st_stop_watching_disk(session);
    char *target = session->path ? realpath(session->path, NULL) : NULL;
    g_autoptr(GFile) file = session->path ? g_file_new_for_path(target ? target : session->path) : NULL;
    GFileMonitor *monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    free(target);
    if (monitor) {
        session->disk = g_memdup2(&(st_disk_watch){.monitor = monitor}, sizeof(st_disk_watch));
        g_file_monitor_set_rate_limit(monitor, REST_MILLISECONDS / 2);
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(look_soon), session);
    }
}
