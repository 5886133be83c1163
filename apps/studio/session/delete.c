// Deleting a file: to the trash where there is one.
#include "base/messages.h"
#include "platform/file.h"
#include "session/files.h"
#include "session/inside.h"

#include <gio/gio.h>

typedef struct deletion {
    char *path, *name;
    st_finished *finished;
    void *user;
    bool is_for_good;
} deletion;

static void end_deletion(deletion *work, bool is_done) {
    if (work->finished) {
        work->finished(work->user, is_done);
    }
    g_free(work->path);
    g_free(work->name);
    g_free(work);
}

static bool remove_file(void *user, const lb_context *context) {
    const deletion *work = user;
    g_autoptr(GFile) file = g_file_new_for_path(work->path);
    g_autoptr(GError) failure = NULL;
    if (work->is_for_good ? g_file_delete(file, NULL, &failure) : g_file_trash(file, NULL, &failure)) {
        return true;
    }
    bool has_no_trash = !work->is_for_good && g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);
    return lb_fail(context->error, has_no_trash ? LB_ERROR_UNSUPPORTED : LB_ERROR_SYSTEM, "%s", failure->message);
}

static void ask(deletion *work);

static void end_removing(void *user, const lb_error *error) {
    deletion *work = user;
    if (error && error->code == LB_ERROR_UNSUPPORTED) {
        work->is_for_good = true;
        ask(work);
        return;
    }
    if (error) {
        st_report(error, "Cannot delete %s", work->name);
    } else {
        st_say(work->is_for_good ? "Deleted %s." : "Moved %s to the trash.", work->name);
    }
    end_deletion(work, !error);
}

static void answer(void *user, int choice) {
    if (choice == 0) {
        st_start_job(&(st_job_def){NULL, remove_file, end_removing, user});
    } else {
        end_deletion(user, false);
    }
}

static void ask(deletion *work) {
    g_autofree char *heading =
        g_strdup_printf(work->is_for_good ? "Delete %s for good?" : "Move %s to the trash?", work->name);
    const st_question question = {heading,
                                  work->is_for_good ? "Its disk has no trash, so this cannot be undone."
                                                    : "Files that it refers to stay.",
                                  {work->is_for_good ? "Delete" : "Move to Trash"},
                                  1u << 0};
    st_ask(&question, answer, work);
}

void st_delete_file(const char *path, st_finished *finished, void *user) {
    const deletion work = {g_strdup(path), g_utf8_make_valid(lb_path_name(path), -1), finished, .user = user};
    ask(g_memdup2(&work, sizeof work));
}
