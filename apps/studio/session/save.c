// Saving. Files are first written beside their places, so that what they would lose is known before any is replaced.
#include "base/messages.h"
#include "io/formats.h"
#include "session/files.h"
#include "session/history.h"
#include "session/inside.h"

#include <string.h>

#define MOST_LOSSES_SHOWN 4

typedef struct saving {
    st_session *session;
    st_finished *finished;
    void *user;
    char *path;
    /// Whether the file is the session's own.
    bool is_own_file;
    /// What is being saved.
    uint64_t state;
    int32_t clip;
    /// Whether the file cannot hold all the clips, so that the session's work stays unsaved.
    bool is_partial;
    lb_saved_files files;
    /// A line for each thing that writing leaves out or resamples.
    GString *losses;
    bool is_newer_on_disk, is_written;
} saving;

static void end_saving(saving *work, bool is_done) {
    if (work->finished) {
        work->finished(work->user, is_done);
    }
    lb_arena_release(work->files.arena);
    g_string_free(work->losses, TRUE);
    st_session_release(work->session);
    g_free(work->path);
    g_free(work);
}

static bool put_in_place(void *user, const lb_context *context) {
    saving *work = user;
    for (int32_t i = 0; i < work->files.count; i++) {
        if (!lb_pending_file_commit(work->files.items[i].pending, context->error)) {
            return false;
        }
    }
    work->is_written = true;
    return true;
}

static void begin_writing(void *user) {
    saving *work = user;
    work->state = st_history_state(work->session);
    work->clip = work->session->clip;
    work->is_own_file = work->session->path && (strcmp(work->path, work->session->path) == 0 ||
                                                lb_is_same_file(work->path, work->session->path));
}

static bool choose_clips(saving *work, lb_save_def *def, lb_error *error) {
    const lb_document *document = work->session->document;
    const lb_format *format = lb_format_to_write(work->path, error);
    if (!format) {
        return false;
    }
    if (document->origin.is_imported && lb_is_same_file(document->origin.path, work->path)) {
        return lb_fail(error, LB_ERROR_ARGUMENT,
                       "%s: its import asset would be applied again to what replaced it; choose another name",
                       work->path);
    }
    if (lb_format_takes_one_clip(format) && document->clip_count > 1) {
        def->clip = work->clip;
        lb_note(&(lb_context){.listener = def->listener, .error = error}, LB_NOTE_DROPPED,
                "a %s file holds one clip, so all but \"%s\" are left out", format->extension,
                document->clips[work->clip]->name);
    }
    if (st_loses_model_edits(work->session, format)) {
        lb_note(&(lb_context){.listener = def->listener, .error = error}, LB_NOTE_DROPPED,
                "the changes to the lent model's skeleton are left out; a .glb file would keep them");
    }
    work->is_partial = def->clip != LB_NONE || (format->traits & LB_FORMAT_HOLDS_NO_CLIP && document->clip_count > 0);
    return true;
}

static const char *unread_of(const saving *work) {
    return work->is_own_file && work->session->unread ? work->session->unread : "";
}

static bool write_beside(void *user, const lb_context *context) {
    saving *work = user;
    const st_session *session = work->session;
    lb_save_def def = lb_default_save_def();
    st_losses losses = {context->listener, work->path, work->losses};
    def.listener = st_listen_for_losses(&losses);
    work->files.arena = lb_arena_create(NULL, context->error);
    work->files.waiting = work->files.arena;
    if (!work->files.arena || !choose_clips(work, &def, context->error) ||
        !lb_save_files(session->document, work->path, &def, &work->files, context->error) ||
        !lb_progress(context, "saving", 1, 1)) {
        return false;
    }
    bool exists = lb_file_exists(work->path);
    bool is_accepted = work->is_own_file && g_strcmp0(session->accepted_losses, work->losses->str) == 0;
    bool loses = (work->losses->len > 0 && !is_accepted) || unread_of(work)[0];
    work->is_newer_on_disk = exists && work->is_own_file && !st_stamps_equal(st_stamp_of(work->path), session->stamp);
    return work->is_newer_on_disk || (exists && loses) || put_in_place(work, context);
}

static void record_saving(saving *work) {
    st_session *session = work->session;
    if (work->is_own_file || !work->is_partial) {
        st_session_set_path(session, work->path);
        g_clear_pointer(&session->unread, g_free);
        session->options = lb_default_load_def();
        session->are_gaps_mended = true;
        g_free(session->accepted_losses);
        session->accepted_losses = g_strdup(work->losses->str);
        st_session_set_saved(session, work->is_partial ? ST_NO_STATE : work->state);
    }
    st_say(st_session_is_previewing(session) ? "Saved %s without the preview, which has not been applied.%s"
           : work->is_partial                ? "Saved %s, which cannot hold every clip.%s"
           : work->losses->len > 0           ? "Saved %s. The messages list what its format changed or left out.%s"
                                             : "Saved %s.%s",
           lb_path_name(work->path), session->key_pose ? " The unkeyed pose is not in it: K keys it." : "");
}

static void choose_path(saving *work);
static void end_writing(void *user, const lb_error *error);

static void enqueue(saving *work, bool (*step)(void *user, const lb_context *context), void (*begin)(void *user)) {
    g_autofree char *title = g_strdup_printf("Saving %s", lb_path_name(work->path));
    st_session_enqueue(work->session, &(st_task){{title, step, end_writing, work}, begin});
}

// Choice 0 is Save As, and 1 is Replace.
static void answer_replacing(void *user, int choice) {
    saving *work = user;
    if (choice == 1) {
        enqueue(work, put_in_place, NULL);
    } else if (choice == 0 && !work->session->is_closed) {
        g_clear_pointer(&work->files.arena, lb_arena_release);
        work->files = (lb_saved_files){0};
        g_string_truncate(work->losses, 0);
        choose_path(work);
    } else {
        end_saving(work, false);
    }
}

static void ask_before_replacing(saving *work) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (work->is_newer_on_disk) {
        g_string_append(text, "Another program has changed the file. Replacing it loses those changes.");
    }
    g_autofree char *all = g_strconcat(unread_of(work), work->losses->str, NULL);
    g_auto(GStrv) losses = g_strsplit(g_strchomp(all), "\n", -1);
    guint count = g_strv_length(losses);
    if (count > 0) {
        g_string_append_printf(text, "%sSaving changes or leaves out the following.", text->len ? "\n\n" : "");
    }
    for (guint i = 0; i < count && i < MOST_LOSSES_SHOWN; i++) {
        g_string_append_printf(text, "\n\n%c%s.", g_ascii_toupper(losses[i][0]), losses[i] + (losses[i][0] != 0));
    }
    if (count > MOST_LOSSES_SHOWN) {
        g_string_append_printf(text, "\n\nThe messages list %u more.", count - MOST_LOSSES_SHOWN);
    }
    g_autofree char *name = g_utf8_make_valid(lb_path_name(work->path), -1);
    g_autofree char *heading = g_strdup_printf("Replace %s?", name), *body = g_utf8_make_valid(text->str, -1);
    st_ask(&(st_question){heading, body, {"Save As…", "Replace"}, 1u << 1}, answer_replacing, work);
}

static void offer_another_place(saving *work, const lb_error *error) {
    g_autofree char *name = g_utf8_make_valid(lb_path_name(work->path), -1);
    g_autofree char *heading = g_strdup_printf("Cannot save %s", name), *cause = g_utf8_make_valid(error->message, -1);
    st_log_note(LB_NOTE_WARNING, cause);
    st_ask(&(st_question){heading, cause, {"Save As…"}, 0}, answer_replacing, work);
}

// Cancelling may come too late, and the file is then saved all the same.
static void end_writing(void *user, const lb_error *error) {
    saving *work = user;
    if (work->is_written && !work->session->is_closed) {
        record_saving(work);
    } else if (error && error->code != LB_ERROR_CANCELLED && !work->session->is_closed) {
        offer_another_place(work, error);
        return;
    } else if (error) {
        st_report(error, "Cannot save %s", lb_path_name(work->path));
    } else {
        ask_before_replacing(work);
        return;
    }
    end_saving(work, work->is_written);
}

static const char *usual_extension(const lb_document *document) {
    size_t count;
    const lb_format *formats = lb_formats(&count);
    for (size_t i = 0; i < count; i++) {
        bool fits = document->clip_count == 0 || !(formats[i].traits & LB_FORMAT_HOLDS_NO_CLIP);
        if (formats[i].write && fits && strcmp(formats[i].name, document->format) == 0) {
            return formats[i].extension;
        }
    }
    return document->model->node_count > 0 ? ".glb" : ".clip.json";
}

static void take_path(void *user, const char *path) {
    saving *work = user;
    if (!path) {
        end_saving(work, false);
        return;
    }
    // Whoever chose the path was asked about replacing that file, and not one with a longer name.
    g_autofree char *longer = g_strconcat(path, usual_extension(work->session->document), NULL);
    bool is_bare = !strchr(lb_path_name(path), '.') && !lb_file_exists(longer);
    g_free(work->path);
    work->path = g_canonicalize_filename(is_bare ? longer : path, NULL);
    enqueue(work, write_beside, begin_writing);
}

static bool can_save_in_place(const st_session *session) {
    const lb_format *format = session->path ? lb_format_to_write(session->path, NULL) : NULL;
    const lb_document *document = session->document;
    return format && !(format->traits & LB_FORMAT_HOLDS_NO_CLIP && document->clip_count > 0) &&
           !(document->origin.is_imported && lb_is_same_file(document->origin.path, session->path));
}

static char *suggest_path(const st_session *session) {
    if (can_save_in_place(session)) {
        return g_strdup(session->path);
    }
    const char *start = session->path ? session->path : session->title;
    const lb_format *format = lb_format_to_read(start, NULL);
    int length = (int)(strlen(start) - (format ? strlen(format->extension) : 0));
    return g_strdup_printf("%.*s%s%s", length, start, session->path ? "-edited" : "",
                           usual_extension(session->document));
}

static void choose_path(saving *work) {
    g_autofree char *suggestion = suggest_path(work->session);
    st_ask_path("Save As", ST_PATH_TO_SAVE, suggestion, take_path, work);
}

static saving *begin_saving(st_session *session, st_finished *finished, void *user) {
    const saving work = {st_session_hold(session), finished, user, .losses = g_string_new(NULL)};
    return g_memdup2(&work, sizeof work);
}

void st_save(st_session *session, bool is_save_as, st_finished *finished, void *user) {
    saving *work = begin_saving(session, finished, user);
    if (is_save_as || !can_save_in_place(session)) {
        choose_path(work);
    } else {
        take_path(work, session->path);
    }
}

typedef struct new_file {
    st_session *session;
    st_opened *opened;
    void *user;
} new_file;

static void end_new_file(void *user, bool is_done) {
    g_autofree new_file *work = user;
    if (work->opened && is_done && work->session->path) {
        st_open_file(work->session->path, work->opened, work->user);
    } else if (work->opened) {
        work->opened(work->user, NULL);
    }
    st_session_free(work->session);
}

void st_save_new(lb_document *document, const char *title, const char *suggestion, st_opened *opened, void *user) {
    const new_file work = {st_session_new(document, NULL), opened, user};
    st_ask_path(title, ST_PATH_TO_SAVE, suggestion, take_path,
                begin_saving(work.session, end_new_file, g_memdup2(&work, sizeof work)));
}
